//! What each key and click does during a game and after it.

use super::{Play, SAY, suggested_name};
use crate::app::invitation::ask_who_may_come;
use crate::app::keys::{Action, LEFT, RIGHT};
use crate::app::popup::{Choice, Dialog, Prompt, Purpose};
use crate::app::review::{self, Reviewing};
use crate::app::selection::Pick;
use crate::app::setup::Setup;
use crate::app::study::Study;
use crate::app::{Answer, Controller, Input, Next, Selection, Session, StoreRequest, Task};
use crate::games::{AnyMove, Digits};
use crate::referee::{Command, Phase, Record, TimeControl};
use crate::text::{Phrase, tr};

impl Controller for Play {
    fn answer(&mut self, answer: Answer, _: &mut Session) {
        match (answer, self.record().phase()) {
            (Answer::Hint(hint), _) => self.hint = hint,
            (Answer::Choice(advised), Phase::Choose(choices)) => {
                self.choice = Selection::at(
                    choices
                        .iter()
                        .position(|&choice| choice == advised)
                        .unwrap_or(0),
                );
                self.is_choice_advised = true;
            }
            _ => {}
        }
    }

    fn take_review(&mut self, reviewed: &Record, _: &mut Session) {
        if let Some(appraisal) = reviewed
            .appraisal
            .clone()
            .filter(|_| reviewed.moves() == self.record().moves())
        {
            self.table.game.keep_appraisal(appraisal);
        }
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Next {
        if let Some(next) = self.handle_at_table(&input, session) {
            return next;
        }
        let under_way = !self.is_over() && !self.record().moves().is_empty();
        match input {
            Input::Action(Action::Back) if self.filling.lifted.is_some() => {
                self.filling.lifted = None
            }
            Input::Action(Action::Back) if self.cursor.digits.is_empty() => {
                return self.menu(session).show();
            }
            Input::Action(Action::NewGame) if under_way => {
                return ask(Action::NewGame, self.new_game_question(session));
            }
            Input::Action(Action::NewGame) | Input::Confirmed(Action::NewGame) => {
                return self.again(session).begin();
            }
            Input::Action(Action::GiveUp) if self.has_player_to_help() => {
                return ask(Action::GiveUp, tr!("play.ask_give_up"));
            }
            Input::Confirmed(Action::GiveUp) => self.act(Command::Resign, session),
            Input::Action(Action::ChangePlayers) => {
                return Setup::new(self.record().kind(), session).open();
            }
            Input::Action(Action::Invite) => return self.ask_side_to_keep(),
            Input::KeepSide(seat) => {
                self.stop_clocks(session);
                return ask_who_may_come(self.record().clone(), seat, session);
            }
            Input::Action(Action::Save) => session.send(StoreRequest::Save(self.record().clone())),
            Input::Action(Action::SaveAs) => {
                return Prompt::show(Purpose::SaveName, suggested_name(self.record()));
            }
            Input::Typed(Purpose::SaveName, name) => {
                session.send(StoreRequest::SaveAs {
                    record: self.record().clone(),
                    name,
                    replace: false,
                });
            }
            Input::Command(player, command) => self.command(player, command, session),
            Input::Action(Action::Pause | Action::Choose) if self.is_covered() => {
                self.toggle_pause(session)
            }
            _ if self.is_covered() => {}
            input if self.own_phase() == Some(Phase::Fill) => self.handle_filling(&input, session),
            Input::Action(Action::Review) => return self.review(session),
            Input::Action(Action::Analyse) => return self.analyse(session),
            Input::Action(Action::Undo) => self.act(Command::Undo, session),
            Input::Action(Action::Redo) => self.act(Command::Redo, session),
            input if self.is_over() => return self.handle_afterwards(&input, session),
            input if self.is_watched() => self.handle_watching(&input, session),
            input => return self.handle_turn(&input, session),
        }
        Next::Stay
    }
}

pub(super) fn ask(action: Action, question: Phrase) -> Next {
    Dialog::question(action.label(), question, Input::Confirmed(action)).show()
}

impl Play {
    fn handle_filling(&mut self, input: &Input, session: &mut Session) {
        if self.handing_over {
            if *input == Input::Action(Action::Choose) {
                self.take_keyboard(session);
            }
            return;
        }
        let before = self.filling.sheet;
        match self.filling.handle(input, session) {
            Some(card) => self.act(Command::Fill(Box::new(card)), session),
            None if self.filling.sheet != before => {
                self.act(Command::Draft(self.filling.sheet), session)
            }
            None => {}
        }
    }

    fn handle_turn(&mut self, input: &Input, session: &mut Session) -> Next {
        // A hint now would be for the one who has not yet taken the keyboard.
        if self.handing_over && *input == Input::Action(Action::Hint) {
            return Next::Stay;
        }
        if self.take_keyboard(session) && *input == Input::Action(Action::Choose) {
            return Next::Stay;
        }
        match input {
            Input::Action(Action::TypeMove) => return Prompt::show(Purpose::Move, String::new()),
            Input::Action(Action::Hint) if self.awaits_person() => {
                self.take_advice(session);
                session.think(Task::Advise(
                    self.table.game.situation(self.at_keyboard(), session.now),
                ));
            }
            Input::Action(Action::Hint) => session.warn(tr!("play.not_your_turn")),
            Input::Action(Action::Pause) if self.clocks(session.now).is_some() => {
                self.toggle_pause(session)
            }
            Input::Action(Action::Draw) => return self.talk_of_draw(session),
            Input::Action(Action::Pass)
                if self.may_pass()
                    && self.own_phase() == Some(Phase::Move)
                    && !self.record().must_pass() =>
            {
                return ask(Action::Pass, tr!("play.ask_pass"));
            }
            Input::Action(Action::Pass) | Input::Confirmed(Action::Pass) => {
                self.act(Command::Move(AnyMove::Pass), session)
            }
            _ if let Some(Phase::Choose(choices)) = self.own_phase() => {
                let before = self.choice;
                match self.choice.handle(input, choices.len()) {
                    Some(Pick::Chosen) => {
                        self.act(Command::Choose(choices[self.choice.row()]), session)
                    }
                    _ => self.is_choice_advised &= self.choice == before,
                }
            }
            _ => match self.cursor.handle(input, &self.view(), self.cursor_seat()) {
                Some(Ok(mv)) => self.act(Command::Move(mv), session),
                Some(Err(unreadable)) => session.warn(unreadable),
                None => {}
            },
        }
        Next::Stay
    }

    fn handle_watching(&mut self, input: &Input, session: &mut Session) {
        match *input {
            Input::Action(Action::Pause | Action::Choose) => self.toggle_pause(session),
            Input::Action(RIGHT) => self.step(session),
            Input::Action(LEFT) => self.act(Command::Undo, session),
            _ => {}
        }
    }

    fn handle_afterwards(&mut self, input: &Input, session: &mut Session) -> Next {
        let total = self.record().moves().len();
        if let Some(shown) = review::step_through(input, self.replay.unwrap_or(total), total) {
            self.replay = (shown < total).then_some(shown);
            return Next::Stay;
        }
        let steps = self.next_steps();
        match (
            self.afterwards.handle(input, steps.len()),
            steps[self.afterwards.row()],
        ) {
            (Some(Pick::Chosen), Action::MainMenu) => Next::Menu,
            (Some(Pick::Chosen), action) => self.handle(Input::Action(action), session),
            _ => Next::Stay,
        }
    }

    fn review(&mut self, session: &mut Session) -> Next {
        if !self.record().moves().is_empty() && self.record().open_history().is_some() {
            self.take_advice(session);
        }
        Reviewing::open(self.record(), self.home(), session)
    }

    fn analyse(&mut self, session: &mut Session) -> Next {
        if let Some(mut study) = self.origin.take() {
            study.take_game(self.record().moves(), session);
            return Next::Return(study);
        }
        if self.record().open_history().is_none() {
            session.warn(tr!("review.cards_hidden"));
            return Next::Stay;
        }
        self.take_advice(session);
        Study::of(
            self.record().clone(),
            self.replay.unwrap_or(self.record().moves().len()),
        )
        .open()
    }

    /// It says what becomes of this game.
    fn new_game_question(&self, session: &Session) -> Phrase {
        match (self.record().is_live, session.cannot_autosave) {
            (false, _) => tr!("play.ask_new_game_opened"),
            (true, false) => tr!("play.ask_new_game"),
            (true, true) => tr!("play.ask_new_game_unsaved"),
        }
    }

    fn has_player_to_help(&self) -> bool {
        !self.is_over() && !self.is_watched()
    }

    /// Offers every action that applies, so that arrows, Enter and Esc reach everything.
    fn menu(&self, session: &Session) -> Dialog {
        use Action::*;
        let applies = |action: &Action| match action {
            _ if !self.table_allows(*action, session) => false,
            Invite if self.company.is_none() => self.could_take_a_friend(session),
            Undo | Redo | Hint | TypeMove | Review | Analyse | Draw | Pass
                if self.is_covered() || self.own_phase() == Some(Phase::Fill) =>
            {
                false
            }
            Hint | TypeMove | GiveUp | Draw => self.has_player_to_help(),
            Pass => self.has_player_to_help() && self.may_pass(),
            Pause => {
                (self.is_watched() || self.record().regulations().clock != TimeControl::None)
                    && !self.is_over()
            }
            Numbers => self.record().kind().profile().digits != Digits::SpellMove,
            _ => true,
        };
        let actions = [
            Resume,
            SitDown,
            ClaimWin,
            CallOff,
            HandOver,
            SAY,
            Pause,
            Undo,
            Redo,
            Hint,
            TypeMove,
            Review,
            Analyse,
            Numbers,
            Save,
            SaveAs,
            Open,
            NewGame,
            ChangePlayers,
            Invite,
            Pass,
            Draw,
            GiveUp,
            Settings,
            Help,
            MainMenu,
            LeaveTable,
            Quit,
        ];
        let choice = |action| match action {
            SAY => Choice::new(tr!("table.say"), Input::Action(SAY)),
            NewGame if self.company.is_some() => {
                Choice::new(tr!("play.play_again"), Input::Action(NewGame))
            }
            action => action.into(),
        };
        Dialog::menu(
            self.record().kind().label(),
            actions.into_iter().filter(applies).map(choice).collect(),
        )
    }
}
