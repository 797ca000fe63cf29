//! News from the lobby, and leaving it.

use super::invitation::InvitationPage;
use super::play::{Play, game_between_people};
use super::{App, Effect, Destination, Next, Screen, AppMode};
use crate::lobby::{Presence, News, Request, TableView};
use crate::text::{Phrase, tr};

impl App {
    /// What takes a guest from the menu to where they asked to be.
    pub(crate) fn enter(&mut self, destination: Destination) -> Vec<Effect> {
        let request = match destination {
            Destination::Hall => Request::Return,
            Destination::Table(room) => Request::Enter(room),
            Destination::Watch(room) => Request::Watch(room),
            Destination::Room(game, name, settings) => Request::Meet(
                name,
                game_between_people(game, &settings, &mut self.session),
            ),
        };
        self.session.ask_lobby(request);
        self.session.take_effects()
    }

    /// The game, if it is played with people at other screens.
    pub(super) fn table(&self) -> Option<&Play> {
        self.game.as_deref().filter(|play| play.company.is_some())
    }

    /// Why no other game may be opened now, if none may.
    pub(super) fn reason_to_stay(&self) -> Option<Phrase> {
        match self.table() {
            _ if self.session.mode == AppMode::Friend => Some(tr!("table.not_here")),
            Some(play) if !play.is_over() => Some(tr!("table.not_while_live")),
            _ => None,
        }
    }

    pub(super) fn leave_lobby(&mut self) {
        if self.table().is_some() {
            self.session.ask_lobby(Request::Leave);
            self.session.invitation = None;
        } else if self.screens.iter().any(|it| matches!(it, Screen::Lobby(_))) {
            self.session.ask_lobby(Request::StopBrowsing);
        }
    }

    pub(super) fn hear_lobby(&mut self, news: News) -> Next {
        let name_of = |player| self.table().map(|play| play.name_of(player).short);
        let notice = match news {
            News::Seated(view) => return self.sit_down(*view),
            News::Table(view) => return self.follow(*view),
            News::Said(player, remark) => {
                name_of(player).map(|name| tr!("table.says", name = name, words = remark.words()))
            }
            News::Declined(player) => {
                name_of(player).map(|name| tr!("table.declined", name = name))
            }
            News::Notice(notice) => Some(notice),
            News::Closed(why) => {
                self.session.tell(why);
                return Next::Menu;
            }
            News::Refusal(why) => {
                self.session.warn(why);
                None
            }
            News::Listening(invitation) => {
                self.session.invitation = Some(invitation);
                None
            }
            News::Listing(listing) => {
                for screen in &mut self.screens {
                    if let Screen::Lobby(page) = screen {
                        page.listing = listing.clone();
                    }
                }
                None
            }
        };
        // A watcher presses no key that would clear the one before.
        if let Some(notice) = notice {
            self.session.clear_notices();
            self.session.tell(notice);
        }
        Next::Stay
    }

    fn sit_down(&mut self, view: TableView) -> Next {
        let is_awaiting = view.company.presence.0.contains(&Presence::Awaited);
        let play = Play::at_table(view, &mut self.session);
        if !is_awaiting || self.session.invitation.is_none() {
            return play.begin();
        }
        self.go(play.begin());
        Screen::Invitation(InvitationPage::new(true)).open()
    }

    fn follow(&mut self, view: TableView) -> Next {
        let Some(play) = &mut self.game else {
            return Next::Stay;
        };
        let Some(before) = play
            .company
            .clone()
            .filter(|it| it.room == view.company.room)
        else {
            return Next::Stay;
        };
        if play.record().id != view.record.id {
            self.session.clear_notices();
            return self.sit_down(view);
        }
        let is_complete = |presence: [_; 2]| presence == [Presence::Present; 2];
        let has_come = is_complete(view.company.presence.0) && !is_complete(before.presence.0);
        play.follow(view, &mut self.session);
        match self.screens.last() {
            Some(Screen::Invitation(_)) if has_come => Next::Back,
            _ => Next::Stay,
        }
    }
}
