//! A game in a room, with people at other screens. This side has only the views that the room sends.

use std::time::Duration;

use strum::VariantArray;

use super::draws::ask_consent;
use super::source::{Captions, GameSource, SourceEvent};
use super::{Play, Score};
use crate::app::invitation::InvitationPage;
use crate::app::popup::{Choice, Dialog, ask};
use crate::app::{AppMode, Input, Screen, Session, Transition};
use crate::document::{Document, FileId, ReviewResult};
use crate::keys::{Action, Keymap};
use crate::lobby::{ChatPhrase, ClientMessage, Proposal, Response, RoomCommand, RoomView};
use crate::referee::{Command, GameView, Player};
use crate::text::{Phrase, tr};

/// Chat reuses the comment key, which has no other use during a game.
pub(crate) const SAY: Action = Action::Comment;

struct RemoteGame {
    room: RoomView,
    /// When `room` arrived. Its clocks have been running since.
    received: Duration,
    mode: AppMode,
    /// The user's own file and review of the game, which the room knows nothing of.
    file: Option<FileId>,
    review: Option<ReviewResult>,
}

impl Play {
    pub(in crate::app) fn in_room(room: RoomView, file: Option<FileId>, session: &Session) -> Self {
        let source = RemoteGame {
            room,
            received: session.now,
            mode: session.mode,
            file,
            review: None,
        };
        Self::new(source, session)
    }
}

impl GameSource for RemoteGame {
    fn view(&self, now: Duration) -> GameView {
        let mut view = self.room.game.clone();
        view.clocks = view
            .clocks
            .map(|it| it.after(now.saturating_sub(self.received)));
        view
    }

    fn document(&self) -> Option<Document> {
        Some(Document {
            file: self.file.clone(),
            review: self.review.clone(),
            ..self.room.finished.clone()?
        })
    }

    fn score(&self, _: &Session) -> Score {
        let home = self.room.game.player_in(self.room.game.home);
        Score {
            home: self.room.wins[home],
            guest: self.room.wins[home.other()],
            drawn: self.room.draws,
        }
    }

    fn allows(&self, action: Action) -> bool {
        use Action::*;
        let (allowed, is_finished) = (self.room.allowed, self.room.finished.is_some());
        match action {
            Hint | Redo | Pause | ChangePlayers => false,
            MainMenu => self.mode == AppMode::Club && allowed.resign,
            Review | Analyse => is_finished,
            Save | SaveAs | Open => is_finished && self.mode != AppMode::Friend,
            Invite => self.mode == AppMode::Home,
            Undo | Pass | TypeMove => allowed.play,
            Draw => allowed.draw,
            GiveUp => allowed.resign,
            SAY => allowed.say,
            NewGame => allowed.rematch,
            ClaimWin => allowed.claim_win,
            CallOff => allowed.call_off,
            HandOver => allowed.hand_over,
            SitDown => allowed.sit_down,
            _ => true,
        }
    }

    fn send(&mut self, _: Player, command: Command, session: &mut Session) {
        session.send_to_lobby(ClientMessage::InRoom(RoomCommand::Play(command)));
    }

    fn handle(
        &mut self,
        input: &Input,
        view: &GameView,
        session: &mut Session,
    ) -> Option<Transition> {
        use Action::*;
        let command = match *input {
            Input::Room(ref command) => command.clone(),
            // These keys have another meaning while a card is being written.
            Input::Action(Undo | Redo) if view.is_filling() => return None,
            Input::Action(action) if !self.allows(action) => {
                session.warn(refusal_reason(action, &self.room));
                return Some(Transition::Stay);
            }
            Input::Action(SAY) => return Some(chat_menu()),
            Input::Action(Invite) => {
                return Some(Screen::Invitation(InvitationPage::new(false, session)).open());
            }
            Input::Action(LeaveTable) => return Some(self.ask_to_leave(session)),
            Input::Confirmed(LeaveTable) => return Some(self.leave(session)),
            Input::Action(Undo) if let Some(asker) = self.room.undo_asked_by() => {
                let answers = [RoomCommand::AllowUndo, RoomCommand::Decline].map(Input::Room);
                let text = tr!("table.asks_undo", name = view.name(asker).short);
                return Some(ask_consent(Undo.label(), text, answers));
            }
            Input::Action(HandOver) => return Some(ask(HandOver, tr!("friend.ask_hand_over"))),
            Input::Action(SitDown) => {
                session.send_to_lobby(ClientMessage::Enter(self.room.id.clone()));
                return Some(Transition::Stay);
            }
            Input::Confirmed(HandOver) => RoomCommand::HandOver,
            Input::Action(ClaimWin) => RoomCommand::ClaimWin,
            Input::Action(CallOff) => RoomCommand::CallOff,
            Input::Action(NewGame) => RoomCommand::Rematch,
            _ => return None,
        };
        session.send_to_lobby(ClientMessage::InRoom(command));
        Some(Transition::Stay)
    }

    fn notify(&mut self, event: SourceEvent, session: &mut Session) {
        match event {
            SourceEvent::RoomChanged(room) => (self.room, self.received) = (*room, session.now),
            SourceEvent::SavedAs(file) => self.file = Some(file),
            SourceEvent::Reviewed(review) => self.review = Some(review),
            _ => {}
        }
    }

    fn label(&self, action: Action) -> Phrase {
        match action {
            SAY => tr!("table.say"),
            Action::LeaveTable if self.room.tournament.is_some() => tr!("contest.back"),
            Action::NewGame => tr!("play.play_again"),
            _ => action.label(),
        }
    }

    fn captions(&self, session: &Session) -> Captions {
        let return_name = session
            .return_name
            .as_ref()
            .filter(|_| self.room.game.is_playing());
        Captions {
            subtitle: self.room.subtitle(),
            news: self.room_status(&session.settings.keys),
            reminder: return_name.map(|name| tr!("table.way_back", name = name)),
        }
    }

    fn room(&self) -> Option<&RoomView> {
        Some(&self.room)
    }
}

impl RemoteGame {
    fn room_status(&self, keys: &Keymap) -> Option<Phrase> {
        let (news, response) = self.room.news()?;
        let answer_with = |action| tr!("table.how_to_answer", key = keys.caption(action));
        let how = response.map(|response| match response {
            Response::Answer(Proposal::Undo) => answer_with(Action::Undo),
            Response::Answer(Proposal::Rematch) => answer_with(Action::NewGame),
            Response::SitDown => tr!("table.how_to_sit"),
            Response::ClaimWin => tr!("table.how_to_claim"),
            Response::CallOff => tr!("table.how_to_call_off"),
            Response::HandOver => tr!("friend.how_to_hand_over"),
        });
        Some(Phrase::list([news].into_iter().chain(how), " "))
    }

    /// From a tournament's game the way leads to its standings, and gives nothing up.
    fn leave(&self, session: &mut Session) -> Transition {
        if let Some((name, _)) = &self.room.tournament {
            session.send_to_lobby(ClientMessage::EnterTournament(name.clone()));
            return Transition::Stay;
        } else if self.mode == AppMode::Club {
            session.send_to_lobby(ClientMessage::Leave);
        }
        Transition::Menu
    }

    fn ask_to_leave(&self, session: &mut Session) -> Transition {
        let game = &self.room.game;
        let has_acted = game.acts.iter().any(|act| game.controlled[act.by()]);
        let question = match self.mode {
            _ if !self.room.allowed.resign || self.room.tournament.is_some() => {
                return self.leave(session);
            }
            AppMode::Home if session.cannot_autosave => tr!("friend.ask_leave_unsaved"),
            AppMode::Home => tr!("friend.ask_leave"),
            AppMode::Club if has_acted => tr!("table.ask_leave"),
            AppMode::Club | AppMode::Friend => return self.leave(session),
        };
        ask(Action::LeaveTable, question)
    }
}

fn refusal_reason(action: Action, room: &RoomView) -> Phrase {
    use Action::*;
    let view = &room.game;
    match action {
        Hint | Review | Analyse | Save | SaveAs | Open | NewGame if !view.is_over() => {
            tr!("table.not_while_live")
        }
        _ if view.is_watched() => tr!("table.only_watching"),
        Draw if room.allowed.resign => tr!("table.declined_already"),
        Draw | GiveUp if !view.is_over() => tr!("table.needs_opponent"),
        Undo | Draw | GiveUp | Pass | TypeMove => tr!("table.result_stands"),
        _ => tr!("table.not_here"),
    }
}

fn chat_menu() -> Transition {
    let choice = |&it: &ChatPhrase| Choice::new(it.words(), Input::Room(RoomCommand::Say(it)));
    let choices = ChatPhrase::VARIANTS.iter().map(choice).collect();
    Dialog::menu(tr!("table.say"), choices).show()
}
