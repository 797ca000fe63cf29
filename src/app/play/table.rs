//! A game with people at other screens. The lobby referees it, and this screen follows.

use strum::VariantArray;

use super::Play;
use super::controls::ask;
use super::draws::ask_consent;
use crate::app::invitation::InvitationPage;
use crate::app::keys::Action;
use crate::app::popup::{Choice, Dialog};
use crate::app::{Input, Next, Screen, Session, AppMode};
use crate::games::{AnyGame, GameKind, Seat, BoardView};
use crate::lobby::{Presence, LONGEST_ABSENCE, Proposal, ChatPhrase, Request, TableView, RoomCommand};
use crate::players::{Matchup, Table};
use crate::referee::{Command, Phase, Match, Player, Record, Regulations};
use crate::store::Settings;
use crate::text::{Phrase, joined, tr};

/// The key that has nothing else to do here.
pub(crate) const SAY: Action = Action::Comment;

pub(in crate::app) fn game_between_people(
    game: GameKind,
    settings: &Settings,
    session: &mut Session,
) -> Box<Record> {
    let start = |seed| settings.new_game(game, seed);
    deal(start, settings.regulations(game), session)
}

fn deal(
    start: impl FnOnce(u64) -> AnyGame,
    regulations: Regulations,
    session: &mut Session,
) -> Box<Record> {
    let matchup = Matchup::in_order(Matchup::PEOPLE);
    let table = Table::new(
        start,
        regulations,
        &matchup,
        &mut session.random,
        session.now,
    );
    Box::new(table.game.into_record())
}

impl Play {
    pub(in crate::app) fn at_table(view: TableView, session: &mut Session) -> Self {
        let game = Match::following(view.record, view.is_paused, session.now);
        let table = Table::following(game, &mut session.random);
        let mut play = Self {
            company: Some(view.company),
            paused: view.is_paused,
            ..Self::at(table, Matchup::in_order(Matchup::PEOPLE), session)
        };
        play.begin_turn();
        play
    }

    pub(in crate::app) fn follow(&mut self, mut view: TableView, session: &mut Session) {
        let stage = |play: &Self| {
            let is_filling = play.own_phase() == Some(Phase::Fill);
            (!is_filling).then(|| (play.record().acts().len(), play.is_over()))
        };
        let (before, drafts) = (stage(self), self.record().drafts);
        if view.record.moves() == self.record().moves() {
            view.record.appraisal = self.record().appraisal.clone();
        }
        view.record.file = self.record().file.clone();
        self.table.game = Match::following(view.record, view.is_paused, session.now);
        (self.company, self.paused) = (Some(view.company), view.is_paused);
        if stage(self) != before {
            self.begin_turn();
            session.clear_warnings();
        }
        // A server keeps its guests' games by itself.
        if session.mode == AppMode::Home && (stage(self) != before || self.record().drafts != drafts)
        {
            session.autosave(self.record());
        }
    }

    fn opponent(&self) -> Option<Presence> {
        Some(self.company.as_ref()?.presence[self.record().reader?.other()])
    }

    /// What the opponent is waiting for an answer to.
    fn proposed(&self) -> Option<Proposal> {
        let (by, proposal) = self.company.as_ref()?.proposal?;
        self.is_person(by.other()).then_some(proposal)
    }

    /// Whether `input` would accept an offer that no longer stands.
    pub(in crate::app) fn has_lapsed(&self, input: &Input) -> bool {
        match input {
            Input::RoomCommand(RoomCommand::AllowUndo) => self.proposed() != Some(Proposal::Undo),
            Input::Command(_, Command::AcceptDraw) => self.asked_for_draw().is_none(),
            _ => false,
        }
    }

    /// Whether `action` has a place here, given whether this is a table and how it stands.
    pub(super) fn table_allows(&self, action: Action, session: &Session) -> bool {
        use Action::*;
        let Some(company) = &self.company else {
            return !matches!(
                action,
                SAY | SitDown | ClaimWin | CallOff | HandOver | LeaveTable
            );
        };
        match action {
            Hint | Redo | Pause | ChangePlayers | MainMenu => false,
            Review | Analyse => self.is_over(),
            Save | SaveAs | Open => self.is_over() && session.mode != AppMode::Friend,
            NewGame => self.is_over() && !self.is_watched(),
            Draw | GiveUp if self.opponent() == Some(Presence::Awaited) => false,
            Undo | Draw | GiveUp | Pass | TypeMove => !self.is_over() && !self.is_watched(),
            SAY => !self.is_watched(),
            ClaimWin => !self.is_over() && self.opponent() == Some(Presence::LongAway),
            Invite => session.invitation.is_some(),
            SitDown => self.is_watched() && company.presence.0.contains(&Presence::Awaited),
            // A friend's table is not rated, and either player may just leave it.
            CallOff => company.may_call_off && session.mode == AppMode::Club,
            HandOver => {
                let is_away = matches!(
                    self.opponent(),
                    Some(Presence::Away | Presence::LongAway)
                );
                session.mode == AppMode::Home && is_away && company.watchers > 0
            }
            _ => true,
        }
    }

    /// `None` where a table makes no difference.
    pub(super) fn handle_at_table(&mut self, input: &Input, session: &mut Session) -> Option<Next> {
        self.company.as_ref()?;
        let is_filling = self.own_phase() == Some(Phase::Fill);
        let wish = match *input {
            Input::RoomCommand(ref wish) => wish.clone(),
            // These have another meaning on a card.
            Input::Action(Action::Undo | Action::Redo) if is_filling => return None,
            Input::Action(action) if !self.table_allows(action, session) => {
                session.warn(self.why_not(action));
                return Some(Next::Stay);
            }
            Input::Action(SAY) => return Some(phrases()),
            Input::Action(Action::Invite) => {
                return Some(Screen::Invitation(InvitationPage::new(false)).open());
            }
            Input::Action(Action::LeaveTable) => return Some(self.ask_to_leave(session)),
            Input::Confirmed(Action::LeaveTable) => return Some(Next::Menu),
            Input::Action(Action::Undo) if self.proposed() == Some(Proposal::Undo) => {
                let answers = [RoomCommand::AllowUndo, RoomCommand::Decline];
                let asker = self.name_of(self.table.home.other()).short;
                let text = tr!("table.asks_undo", name = asker);
                return Some(ask_consent(
                    Action::Undo.label(),
                    text,
                    answers.map(Input::RoomCommand),
                ));
            }
            Input::Action(Action::ClaimWin) => RoomCommand::Claim,
            Input::Action(Action::CallOff) => RoomCommand::CallOff,
            Input::Action(Action::HandOver) => {
                return Some(ask(Action::HandOver, tr!("friend.ask_hand_over")));
            }
            Input::Confirmed(Action::HandOver) => RoomCommand::HandOver,
            Input::Action(Action::SitDown) => {
                session.ask_lobby(Request::Enter(self.company.as_ref()?.room.clone()));
                return Some(Next::Stay);
            }
            Input::Action(Action::NewGame) => {
                let start = |seed| self.record().rematch(seed);
                RoomCommand::Rematch(deal(start, self.record().regulations(), session))
            }
            // Only the lobby starts the clocks, and a watcher steps through no live game.
            Input::Action(Action::Choose | Action::Step(_))
                if (self.paused || self.is_watched()) && !self.is_over() =>
            {
                return Some(Next::Stay);
            }
            _ => return None,
        };
        session.ask_lobby(Request::AtTable(wish));
        Some(Next::Stay)
    }

    fn why_not(&self, action: Action) -> Phrase {
        use Action::*;
        match action {
            Hint | Review | Analyse | Save | SaveAs | Open | NewGame if !self.is_over() => {
                tr!("table.not_while_live")
            }
            _ if self.is_watched() => tr!("table.only_watching"),
            Draw | GiveUp if !self.is_over() => tr!("table.needs_opponent"),
            Undo | Draw | GiveUp | Pass | TypeMove => tr!("table.result_stands"),
            _ => tr!("table.not_here"),
        }
    }

    fn ask_to_leave(&self, session: &Session) -> Next {
        let is_playing =
            !self.is_over() && self.opponent().is_some_and(|it| it != Presence::Awaited);
        let question = match session.mode {
            AppMode::Home if is_playing && session.cannot_autosave => tr!("friend.ask_leave_unsaved"),
            AppMode::Home if is_playing => tr!("friend.ask_leave"),
            AppMode::Club if is_playing && self.record().has_acted(self.table.home) => {
                tr!("table.ask_leave")
            }
            _ => return Next::Menu,
        };
        ask(Action::LeaveTable, question)
    }

    /// Whether a friend could take one side of this game, which two people play at this keyboard.
    pub(super) fn could_take_a_friend(&self, session: &Session) -> bool {
        cfg!(feature = "ssh")
            && session.mode == AppMode::Home
            && self.table.lineup.specs == Matchup::PEOPLE
            && !self.is_over()
    }

    pub(super) fn ask_side_to_keep(&self) -> Next {
        let side = |seat| {
            let player = self.record().player_in(seat);
            let name = joined![
                self.name_of(player).short,
                " · ",
                self.view().side_name(seat)
            ];
            Choice::new(name, Input::KeepSide(player))
        };
        Dialog {
            text: tr!("friend.ask_side"),
            ..Dialog::menu(Action::Invite.label(), Seat::BOTH.map(side).into())
        }
        .show()
    }

    /// Who is missing from the table, or what has been proposed at it.
    pub(crate) fn table_news(&self, session: &Session) -> Option<Phrase> {
        let company = self.company.as_ref()?;
        let name = |player| self.name_of(player).short;
        let absent = |player| match company.presence[player] {
            Presence::Present => None,
            Presence::Awaited if self.is_watched() => Some(tr!("table.seat_is_free")),
            Presence::Awaited if session.mode == AppMode::Club => {
                Some(tr!("table.awaiting", room = company.room.name))
            }
            Presence::Awaited => Some(tr!("friend.awaiting")),
            _ if self.is_over() => Some(tr!("table.has_left", name = name(player))),
            Presence::LongAway if !self.is_watched() => Some(tr!(
                "table.long_away",
                name = name(player),
                minutes = LONGEST_ABSENCE.as_secs() / 60
            )),
            _ if self.table_allows(Action::HandOver, session) => Some(tr!("friend.may_hand_over")),
            Presence::Away | Presence::LongAway => Some(tr!("table.away", name = name(player))),
        };
        let proposal = company.proposal.map(|(by, proposal)| {
            let (asks, key) = match proposal {
                Proposal::Undo => (tr!("table.asks_undo"), Action::Undo),
                Proposal::Rematch => (tr!("table.asks_rematch"), Action::NewGame),
            };
            match asks.with("name", name(by)) {
                _ if self.is_person(by) => tr!("table.asked", name = name(by.other())),
                asks if self.is_watched() => asks,
                asks => joined![asks, ' ', tr!("table.how_to_answer", key = key.caption())],
            }
        });
        let offered = self.record().draw_offer.filter(|&by| self.is_person(by));
        let offered = offered.map(|by| tr!("table.asked", name = name(by.other())));
        let silent = self.table_allows(Action::CallOff, session)
            && self.opponent() != Some(Presence::LongAway);
        let silent = silent.then(|| tr!("table.silent", name = name(self.table.home.other())));
        silent
            .or(Player::BOTH.into_iter().find_map(absent))
            .or(proposal)
            .or(offered)
    }

    /// How somebody without a key gets this seat back.
    pub(crate) fn way_back(&self, session: &Session) -> Option<Phrase> {
        let is_seated = self.company.is_some() && !self.is_watched() && !self.is_over();
        let name = session.return_name.as_ref().filter(|_| is_seated)?;
        Some(tr!("table.way_back", name = name))
    }
}

fn phrases() -> Next {
    let choice = |&remark: &ChatPhrase| Choice::new(remark.words(), Input::RoomCommand(RoomCommand::Say(remark)));
    Dialog::menu(
        tr!("table.say"),
        ChatPhrase::VARIANTS.iter().map(choice).collect(),
    )
    .show()
}
