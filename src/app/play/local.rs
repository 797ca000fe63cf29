//! A game that is refereed on this machine: against the computer, or between people at one keyboard.

use std::time::Duration;

use super::source::{GameSource, SourceEvent};
use super::start::MenuGame;
use super::{SAY, Score};
use crate::app::invitation::invite;
use crate::app::popup::{Choice, Dialog, ask};
use crate::app::setup::Setup;
use crate::app::{AppMode, Input, Session, Task, Transition, WorkerSlot};
use crate::document::Document;
use crate::games::{BoardView, Seat};
use crate::keys::{Action, LEFT, RIGHT};
use crate::lobby::NewGame;
use crate::players::{LocalMatch, Matchup, PlayerSpec};
use crate::referee::{ByPlayer, Command, GameView, MatchEvent, Player, Record, TimeControl};
use crate::text::{Phrase, joined, tr};

/// Between two computers, the delay before a move is this many times longer, to be easy to follow.
const WATCHING_SLOWDOWN: u32 = 2;

pub(super) struct LocalGame {
    local: LocalMatch,
    pub(super) matchup: Matchup,
    /// What the menu was set to when this game began.
    pub(super) menu_game: MenuGame,
    /// The clocks are stopped, or two computers wait to be told to go on.
    is_paused: bool,
    /// See [`GameView::is_handing_over`].
    is_handing_over: bool,
    can_host: bool,
}

impl LocalGame {
    pub(super) fn new(local: LocalMatch, matchup: Matchup, session: &Session) -> Self {
        Self {
            menu_game: MenuGame::current(local.record().kind(), session),
            local,
            matchup,
            is_paused: false,
            is_handing_over: false,
            can_host: cfg!(feature = "ssh") && session.mode == AppMode::Home,
        }
    }

    /// Starts paused, for a game that was opened from a file.
    pub(super) fn start_paused(mut self) -> Self {
        self.is_paused = self.is_watched() || self.local.game.is_paused();
        self.begin_turn();
        self
    }

    pub(super) fn record(&self) -> &Record {
        self.local.record()
    }

    fn people(&self) -> ByPlayer<bool> {
        self.local
            .lineup
            .specs
            .map(|spec| *spec == PlayerSpec::Human)
    }

    fn is_watched(&self) -> bool {
        self.people().0 == [false; 2]
    }

    fn begin_turn(&mut self) {
        let is_over = self.record().is_over();
        let has_secrets = self.record().variant().has_secrets();
        self.is_handing_over = self.people().0 == [true; 2] && has_secrets && !is_over;
        self.is_paused &= !is_over;
    }

    /// Stores the changed game, and asks the computer to go on with it.
    fn after_change(&mut self, session: &mut Session) {
        if self.is_handing_over {
            self.local.game.pause(session.now);
        }
        session.stop_thinking(WorkerSlot::Opponent);
        let home = self.record().seat_of(self.local.home);
        session
            .scores
            .record_result(self.record(), &self.matchup, home);
        session.autosave(self.local.document());
        self.go_on(session);
    }

    fn stop_clocks(&mut self, session: &mut Session) {
        let clocks = self.local.game.clocks(session.now);
        if clocks.is_some_and(|clocks| clocks.running.is_some()) {
            self.pause(session);
            self.after_change(session);
        }
    }

    fn pause(&mut self, session: &Session) {
        self.is_paused = true;
        self.local.game.pause(session.now);
    }

    fn toggle_pause(&mut self, session: &mut Session) {
        self.is_paused = !self.is_paused;
        self.local.is_live |= self.is_watched();
        match self.is_paused || self.is_handing_over {
            true => self.local.game.pause(session.now),
            false => self.local.game.go_on(session.now),
        }
        session.stop_thinking(WorkerSlot::Opponent);
        if self.local.game.is_paused() {
            session.autosave(self.local.document());
        }
        self.go_on(session);
    }

    /// Lets two computers play one more move, and then pauses them.
    fn step(&mut self, session: &mut Session) {
        self.pause(session);
        self.local.is_live = true;
        if !session.is_thinking(WorkerSlot::Opponent) {
            self.ask_computer(Duration::ZERO, session);
        }
    }

    fn go_on(&self, session: &mut Session) {
        if !self.is_paused {
            let slowdown = if self.is_watched() {
                WATCHING_SLOWDOWN
            } else {
                1
            };
            self.ask_computer(session.min_delay() * slowdown, session);
        }
    }

    /// Asks for a balanced opening or the computer's move, if the game waits for one.
    fn ask_computer(&self, min_delay: Duration, session: &mut Session) {
        let LocalMatch { game, lineup, .. } = &self.local;
        if let Some(board) = game.opening_wanted() {
            session.think(Task::Opening(board, lineup.opening_seed()));
        } else if let Some(player) = game.program_to_ask() {
            let situation = game.situation(player, session.now);
            session.think(Task::Move {
                lineup: lineup.clone(),
                player,
                min_delay: situation.affordable_pause(min_delay),
                situation,
            });
        }
    }

    fn ask_for_hint(&mut self, view: &GameView, session: &mut Session) {
        if !view.is_own_turn() {
            session.warn(tr!("play.not_your_turn"));
        } else if !self.is_handing_over {
            self.send(view.to_act, Command::TakeAdvice, session);
            let situation = self.local.game.situation(view.to_act, session.now);
            session.think(Task::Advise(situation));
        }
    }

    /// The question before a new game, which says what will happen to this one.
    fn new_game_question(&self, session: &Session) -> Phrase {
        match (self.local.is_live, session.cannot_autosave) {
            (false, _) => tr!("play.ask_new_game_opened"),
            (true, false) => tr!("play.ask_new_game"),
            (true, true) => tr!("play.ask_new_game_unsaved"),
        }
    }
}

impl GameSource for LocalGame {
    fn view(&self, now: Duration) -> GameView {
        let (controlled, home) = (self.people(), self.local.home);
        let mut candidates = self.local.game.waiting_for().into_iter().chain([home]);
        let viewer = candidates.find(|&player| controlled[player] && !self.is_handing_over);
        GameView {
            controlled,
            home: self.record().seat_of(home),
            is_paused: self.is_paused,
            ..self.local.game.view(viewer, now)
        }
    }

    fn document(&self) -> Option<Document> {
        Some(self.local.document())
    }

    fn score(&self, session: &Session) -> Score {
        session.scores.of(self.record().kind(), &self.matchup)
    }

    fn allows(&self, action: Action) -> bool {
        use Action::*;
        let (is_over, clock) = (self.record().is_over(), self.record().regulations().clock);
        match action {
            Invite => self.can_host && self.people().0 == [true; 2] && !is_over,
            Pause => !is_over && (self.is_watched() || clock != TimeControl::None),
            SAY | SitDown | ClaimWin | CallOff | HandOver | LeaveTable => false,
            _ => true,
        }
    }

    fn send(&mut self, player: Player, command: Command, session: &mut Session) {
        // A game that was only opened gets its own file at a person's first command.
        let needs_file = !self.local.is_live && self.people()[player];
        if command == Command::TakeAdvice && self.record().assisted
            || needs_file && !session.check_space()
        {
            return;
        }
        let players = self.record().players;
        match self.local.apply(player, command, session.now) {
            Err(refusal) => return session.warn(refusal),
            Ok(MatchEvent::Advised | MatchEvent::Drafted) => {
                return session.autosave(self.local.document());
            }
            Ok(MatchEvent::DrawOffered) => {}
            Ok(MatchEvent::DrawDeclined) => {
                let name = self.view(session.now).name(player).short;
                session.tell(tr!("draw.declined", name = name));
            }
            Ok(MatchEvent::Undone { .. }) => {
                self.is_paused = false;
                if self.is_watched() {
                    self.pause(session);
                }
                self.local
                    .stand_ins(players)
                    .for_each(|notice| session.warn(notice));
                self.begin_turn();
            }
            Ok(_) => self.begin_turn(),
        }
        self.after_change(session);
    }

    fn handle(
        &mut self,
        input: &Input,
        view: &GameView,
        session: &mut Session,
    ) -> Option<Transition> {
        use Action::*;
        let is_under_way = !view.is_over() && !view.moves.is_empty();
        let is_watching = view.is_watched() && !view.is_over();
        let is_at_board = view.is_playing() && !view.is_covered() && !view.is_filling();
        match *input {
            Input::Action(NewGame) if is_under_way => {
                return Some(ask(NewGame, self.new_game_question(session)));
            }
            Input::Action(NewGame) | Input::Confirmed(NewGame) => {
                return Some(self.play_again(view, session).begin());
            }
            Input::PlayAgainst(level) => {
                return Some(self.play_against(level, view, session).begin());
            }
            Input::Action(ChangePlayers) => return Some(Setup::new(view.kind(), session).open()),
            Input::Action(Invite) => return Some(ask_side_to_keep(view)),
            Input::KeepSide(player) => {
                self.stop_clocks(session);
                let game = self::NewGame::Stored(Box::new(self.local.document()), player);
                return Some(invite(game, session));
            }
            Input::Action(Pause | Choose) if view.is_covered() || is_watching => {
                self.toggle_pause(session)
            }
            Input::Action(Pause) if is_at_board && self.allows(Pause) => self.toggle_pause(session),
            Input::Action(RIGHT) if is_watching => self.step(session),
            Input::Action(LEFT) if is_watching => self.send(view.to_act, Command::Undo, session),
            Input::Action(Hint) if is_at_board => self.ask_for_hint(view, session),
            _ => return None,
        }
        Some(Transition::Stay)
    }

    fn notify(&mut self, event: SourceEvent, session: &mut Session) {
        match event {
            SourceEvent::Shown => self.go_on(session),
            SourceEvent::TimePassed if self.local.game.tick(session.now) => {
                self.begin_turn();
                self.after_change(session);
            }
            SourceEvent::Leaving => self.stop_clocks(session),
            SourceEvent::KeyboardTaken => {
                self.is_handing_over = false;
                self.local.game.go_on(session.now);
            }
            SourceEvent::OpeningFound(stones) => {
                self.local.game.place_opening(&stones);
                self.go_on(session);
            }
            SourceEvent::SavedAs(file) => self.local.file = Some(file),
            SourceEvent::Reviewed(review) => self.local.review = Some(review),
            SourceEvent::AutosaveDeleted => self.local.is_live = false,
            SourceEvent::TimePassed | SourceEvent::RoomChanged(_) => {}
        }
    }
}

fn ask_side_to_keep(view: &GameView) -> Transition {
    let side = |seat| {
        let name = joined![
            view.name_in(seat).short,
            " · ",
            view.position.side_name(seat)
        ];
        Choice::new(name, Input::KeepSide(view.player_in(seat)))
    };
    Dialog {
        text: tr!("friend.ask_side"),
        ..Dialog::menu(Action::Invite.label(), Seat::BOTH.map(side).into())
    }
    .show()
}
