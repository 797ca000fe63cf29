//! Messages from the lobby, and entering and leaving it.

use super::invitation::InvitationPage;
use super::lobby::LobbyPage;
use super::party::{self as party_screen, PartyScreen};
use super::play::{Play, SourceEvent};
use super::tournament::TournamentScreen;
use super::{App, AppMode, Effect, Screen, Transition};
use crate::group::party;
use crate::lobby::{ClientMessage, Presence, RoomView, ServerMessage};
use crate::referee::Player;
use crate::text::{Phrase, tr};

impl App {
    /// The room that the game is played in, if it is a remote one.
    pub(super) fn room(&self) -> Option<&RoomView> {
        self.game.as_ref()?.room()
    }

    pub(super) fn is_in_group(&self) -> bool {
        matches!(
            self.screens.first(),
            Some(Screen::Party(_) | Screen::Tournament(_))
        )
    }

    /// The reason why the user cannot open another game now, if there is one.
    pub(super) fn reason_to_stay(&self) -> Option<Phrase> {
        match self.room() {
            _ if matches!(self.screens.first(), Some(Screen::Party(_))) => {
                Some(tr!("party.not_now"))
            }
            _ if self.session.mode == AppMode::Friend => Some(tr!("table.not_here")),
            Some(room) if !room.game.is_over() => Some(tr!("table.not_while_live")),
            _ => None,
        }
    }

    pub(super) fn leave_lobby(&mut self) {
        // A host does not resign by leaving. The game has been autosaved, and waits under Continue.
        if self.session.invitation.take().is_some() {
            self.session.effect(Effect::StopHosting);
            self.session.forget_latest();
        } else if self.room().is_some() || self.is_in_group() {
            self.session.send_to_lobby(ClientMessage::StepAway);
        } else if self.screens.iter().any(|it| matches!(it, Screen::Lobby(_))) {
            self.session.send_to_lobby(ClientMessage::StopBrowsing);
        }
    }

    pub(super) fn handle_server_message(&mut self, message: ServerMessage) -> Transition {
        let notice = match message {
            ServerMessage::Entered(room) => return self.enter_room(*room),
            ServerMessage::Room(room) => return self.update_room(room),
            ServerMessage::EnteredParty(view) => return self.enter_party(view),
            ServerMessage::EnteredTournament(view) => {
                return Transition::Enter(Box::new(Screen::Tournament(TournamentScreen::new(
                    view,
                ))));
            }
            ServerMessage::Party(view)
                if let Some(Screen::Party(screen)) = self.screens.first_mut() =>
            {
                screen.update(view, &mut self.session);
                None
            }
            ServerMessage::Tournament(view)
                if let Some(Screen::Tournament(screen)) = self.screens.first_mut() =>
            {
                screen.update(view);
                None
            }
            ServerMessage::Party(_)
            | ServerMessage::Tournament(_)
            | ServerMessage::File(..)
            | ServerMessage::Renamed(_) => None,
            ServerMessage::Said(player, phrase) => self
                .name_of(player)
                .map(|name| tr!("table.says", name = name, words = phrase.words())),
            ServerMessage::Declined(player) => self
                .name_of(player)
                .map(|name| tr!("table.declined", name = name)),
            ServerMessage::Notice(notice) => Some(notice),
            ServerMessage::OwnRooms(rooms) => {
                if let Some(page) = self.lobby_page() {
                    page.set_own_rooms(rooms);
                }
                None
            }
            ServerMessage::Closed(why) => {
                self.session.tell(why);
                return Transition::Menu;
            }
            ServerMessage::Refusal(why) => {
                self.session.warn(why);
                None
            }
            ServerMessage::Listing(listing) => {
                if let Some(page) = self.lobby_page() {
                    page.listing = listing;
                }
                None
            }
        };
        // A key press clears old notices, but a watcher presses no keys, so clear them here.
        if let Some(notice) = notice {
            self.session.clear_notices();
            self.session.tell(notice);
        }
        Transition::Stay
    }

    fn name_of(&self, player: Player) -> Option<Phrase> {
        Some(self.room()?.game.name(player).short)
    }

    fn lobby_page(&mut self) -> Option<&mut LobbyPage> {
        self.screens.iter_mut().find_map(|screen| match screen {
            Screen::Lobby(page) => Some(page),
            _ => None,
        })
    }

    /// Somebody who comes by a host's invitation has no name yet, and is asked for one at once.
    fn enter_party(&mut self, view: party::View) -> Transition {
        let needs_name = self.session.mode == AppMode::Friend && view.may_join();
        self.apply_transition(Transition::Enter(Box::new(Screen::Party(Box::new(
            PartyScreen::new(view),
        )))));
        if needs_name {
            party_screen::join(&mut self.session)
        } else {
            Transition::Stay
        }
    }

    fn enter_room(&mut self, room: RoomView) -> Transition {
        let has_free_seat = room.has_free_seat();
        // A stored game that the user is now hosting keeps its file.
        let hosted = self.game.as_ref().and_then(|play| play.document());
        let file = hosted.and_then(|it| it.file.filter(|_| it.record.id == room.game.id));
        let play = Play::in_room(room, file, &self.session);
        if !has_free_seat || self.session.invitation.is_none() {
            return play.begin();
        }
        self.apply_transition(play.begin());
        Screen::Invitation(InvitationPage::new(true, &self.session)).open()
    }

    fn update_room(&mut self, room: Box<RoomView>) -> Transition {
        let Some(before) = self.room().filter(|it| it.id == room.id) else {
            return Transition::Stay;
        };
        if before.game.id != room.game.id {
            self.session.clear_notices();
            return self.enter_room(*room);
        }
        let is_complete = |room: &RoomView| room.presence.0 == [Presence::Present; 2];
        let has_friend_come = is_complete(&room) && !is_complete(before);
        if self.notify_game(SourceEvent::RoomChanged(room)) {
            self.session.clear_warnings();
        }
        match self.screens.last() {
            Some(Screen::Invitation(_)) if has_friend_come => Transition::Back,
            _ => Transition::Stay,
        }
    }
}
