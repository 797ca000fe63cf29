//! What each key and click does during a game and after it.

use super::{AFTERWARDS, Play, suggested_name};
use crate::app::keys::{Action, LEFT, RIGHT};
use crate::app::popup::{Choice, Dialog, Prompt, Purpose};
use crate::app::review::{self, Reviewing};
use crate::app::selection::Pick;
use crate::app::setup::Setup;
use crate::app::study::Study;
use crate::app::{Answer, Controller, Input, Next, Session, StoreRequest, Task};
use crate::games::Digits;
use crate::referee::{Command, Record};
use crate::text::{Phrase, tr};

impl Controller for Play {
    fn answer(&mut self, answer: Answer, _: &mut Session) {
        if let Answer::Hint(hint) = answer {
            self.hint = hint;
        }
    }

    fn take_review(&mut self, reviewed: &Record) {
        if let Some(appraisal) = reviewed
            .appraisal
            .clone()
            .filter(|_| reviewed.moves() == self.record().moves())
        {
            self.table.game.keep_appraisal(appraisal);
        }
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Next {
        let under_way = !self.is_over() && !self.record().moves().is_empty();
        match input {
            Input::Action(Action::Back) if self.cursor.digits.is_empty() => {
                return self.menu().show();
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
            Input::Action(Action::Review) => return self.review(session),
            Input::Action(Action::Analyse) => return self.analyse(session),
            Input::Action(Action::Undo) => self.act(Command::Undo, session),
            Input::Action(Action::Redo) => self.act(Command::Redo, session),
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
            input if self.is_over() => return self.handle_afterwards(&input, session),
            input if self.is_watched() => self.handle_watching(&input, session),
            input => return self.handle_turn(&input, session),
        }
        Next::Stay
    }
}

fn ask(action: Action, question: Phrase) -> Next {
    Dialog::question(action.label(), question, Input::Confirmed(action)).show()
}

impl Play {
    fn handle_turn(&mut self, input: &Input, session: &mut Session) -> Next {
        // A hint now would be for the one who has not yet taken the keyboard.
        if self.handing_over && *input == Input::Action(Action::Hint) {
            return Next::Stay;
        }
        if std::mem::take(&mut self.handing_over) && *input == Input::Action(Action::Choose) {
            return Next::Stay;
        }
        match input {
            Input::Action(Action::TypeMove) => return Prompt::show(Purpose::Move, String::new()),
            Input::Action(Action::Hint) if self.awaits_person() => {
                self.take_advice(session);
                session.think(Task::Hint(self.view()));
            }
            Input::Action(Action::Hint) => session.warn(tr!("play.not_your_turn")),
            _ => match self.cursor.handle(
                input,
                &self.view(),
                self.record().seat_of(self.at_keyboard()),
            ) {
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
        match (
            self.afterwards.handle(input, AFTERWARDS.len()),
            AFTERWARDS[self.afterwards.row()],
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
    fn menu(&self) -> Dialog {
        use Action::*;
        let applies = |action: &Action| match action {
            Hint | TypeMove | GiveUp => self.has_player_to_help(),
            Pause => self.is_watched() && !self.is_over(),
            Numbers => self.record().kind().profile().digits != Digits::SpellMove,
            _ => true,
        };
        let actions = [
            Resume,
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
            GiveUp,
            Settings,
            Help,
            MainMenu,
            Quit,
        ];
        Dialog::menu(
            self.record().kind().label(),
            actions
                .into_iter()
                .filter(applies)
                .map(Choice::from)
                .collect(),
        )
    }
}
