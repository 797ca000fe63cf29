//! A server's lobby: its tables, parties and tournaments, and a ladder for each game.

use std::sync::Arc;

use super::popup::{Prompt, Purpose};
use super::selection::Pick;
use super::setup::Setup;
use super::{Controller, Input, Selection, Session, Transition};
use crate::games::GameKind;
use crate::keys::{Action, LEFT, RIGHT};
use crate::lobby::{ClientMessage, GroupId, Listing, RoomId, Summary, validate_name};
use crate::text::{Phrase, tr};

/// Watching reuses the review key, which has no other use on this screen.
pub(crate) const WATCH: Action = Action::Review;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Entry {
    #[default]
    NewTable,
    RoomByName,
    Table(RoomId),
    NewParty,
    NewTournament,
    Group(GroupId),
}

#[derive(Default)]
pub(crate) struct LobbyPage {
    pub(crate) listing: Arc<Listing>,
    /// The rooms in which the user has a game under way.
    own_rooms: Vec<Summary>,
    /// The selected tab: the rooms first, and then each game's ladder.
    pub(crate) tab: Selection,
    /// The selection is an entry rather than a row number, because rooms come and go.
    selected: Entry,
    pub(crate) ladder_row: Selection,
}

impl LobbyPage {
    /// The entries under each heading. The first two entries have none.
    pub(crate) fn sections(&self) -> [(Option<Phrase>, Vec<Entry>); 5] {
        let entry = |table: &Summary| Entry::Table(table.room.clone());
        let others = |is_open| {
            self.listing
                .tables
                .iter()
                .filter(move |it| it.is_open == is_open && !self.is_own(it))
                .map(entry)
                .collect()
        };
        let groups = self
            .listing
            .groups
            .iter()
            .map(|group| Entry::Group(group.id.clone()));
        [
            (None, vec![Entry::NewTable, Entry::RoomByName]),
            (
                Some(tr!("menu.continue")),
                self.own_rooms.iter().map(entry).collect(),
            ),
            (Some(tr!("lobby.open_tables")), others(true)),
            (Some(tr!("lobby.games_to_watch")), others(false)),
            (
                Some(tr!("lobby.groups")),
                [Entry::NewParty, Entry::NewTournament]
                    .into_iter()
                    .chain(groups)
                    .collect(),
            ),
        ]
    }

    pub(crate) fn entries(&self) -> Vec<Entry> {
        self.sections()
            .into_iter()
            .flat_map(|(_, entries)| entries)
            .collect()
    }

    pub(crate) fn is_own(&self, table: &Summary) -> bool {
        self.own_rooms.iter().any(|own| own.room == table.room)
    }

    pub(crate) fn table(&self, room: &RoomId) -> Option<&Summary> {
        self.listing
            .tables
            .iter()
            .chain(&self.own_rooms)
            .find(|table| table.room == *room)
    }

    pub(super) fn set_own_rooms(&mut self, rooms: Vec<Summary>) {
        if let (Entry::NewTable, Some(first)) = (&self.selected, rooms.first()) {
            self.selected = Entry::Table(first.room.clone());
        }
        self.own_rooms = rooms;
    }

    pub(crate) fn row(&self) -> usize {
        Selection::of(&self.entries(), &self.selected).row()
    }

    /// The game whose ladder is shown, if a ladder tab is selected.
    pub(crate) fn ladder(&self) -> Option<GameKind> {
        GameKind::all().nth(self.tab.row().checked_sub(1)?)
    }

    fn handle_tables(&mut self, input: &Input, session: &mut Session) -> Transition {
        let (entries, mut selection) = (self.entries(), Selection::at(self.row()));
        let pick = selection.handle(input, entries.len());
        self.selected = entries[selection.row()].clone();
        match (pick, &self.selected) {
            (Some(Pick::Chosen), Entry::NewTable) => {
                let name = session.settings.player.name.clone();
                return Setup::of_table(name, session).open();
            }
            (Some(Pick::Chosen), Entry::RoomByName) => {
                return Prompt::show(Purpose::Room, String::new());
            }
            (Some(Pick::Chosen), Entry::NewTournament) => {
                return Setup::of_tournament(session).open();
            }
            (Some(Pick::Chosen), Entry::NewParty) => {
                session.send_to_lobby(ClientMessage::OpenParty)
            }
            (Some(Pick::Chosen), Entry::Group(group)) => {
                session.send_to_lobby(group.clone().way_in())
            }
            (None, Entry::Table(room)) if *input == Input::Action(WATCH) => {
                session.send_to_lobby(ClientMessage::Watch(room.clone()))
            }
            (Some(Pick::Chosen), Entry::Table(room)) => {
                session.send_to_lobby(ClientMessage::Enter(room.clone()))
            }
            _ => {}
        }
        Transition::Stay
    }

    /// Enters the room with the typed name, or opens the form that creates it.
    fn go_to(&self, typed: &str, session: &mut Session) -> Transition {
        let name = match validate_name(typed) {
            Ok(name) => name,
            Err(why) => {
                session.warn(why);
                return Transition::Stay;
            }
        };
        let mut rooms = self.listing.tables.iter().map(|table| &table.room);
        let Some(room) = rooms.find(|&room| *room == RoomId::new(room.game, name)) else {
            return Setup::of_table(name.to_owned(), session).open();
        };
        session.send_to_lobby(ClientMessage::Enter(room.clone()));
        Transition::Stay
    }
}

impl Controller for LobbyPage {
    fn show(&mut self, session: &mut Session) {
        session.send_to_lobby(ClientMessage::Browse);
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        match (&input, self.ladder()) {
            (Input::Action(Action::Back), _) => {
                session.send_to_lobby(ClientMessage::StopBrowsing);
                return Transition::Back;
            }
            (Input::Action(LEFT | RIGHT) | Input::Tab(_), _) => {
                self.tab.handle_tabs(&input, 1 + GameKind::all().count());
                self.ladder_row = Selection::default();
            }
            (Input::Typed(Purpose::Room, name), _) => return self.go_to(name, session),
            (_, Some(game)) => {
                _ = self
                    .ladder_row
                    .handle(&input, self.listing.ladder(game).len())
            }
            (_, None) => return self.handle_tables(&input, session),
        }
        Transition::Stay
    }
}
