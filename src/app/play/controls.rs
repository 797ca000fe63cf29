//! What each key and click does during a game and after it.

use super::{CardEditor, Play, SAY, SourceEvent};
use crate::app::popup::{Choice, Dialog, Prompt, Purpose, ask};
use crate::app::review::ReviewScreen;
use crate::app::saving::handle_saving;
use crate::app::selection::Pick;
use crate::app::study::Study;
use crate::app::{Answer, Controller, Input, Selection, Session, Transition};
use crate::document::{Document, ReviewResult};
use crate::games::{AnyMove, BoardView, Digits};
use crate::keys::Action;
use crate::referee::{Command, Phase};
use crate::text::{Phrase, tr};

impl Controller for Play {
    fn show(&mut self, session: &mut Session) {
        self.ask_for_takeaway(session);
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        match (answer, &self.view.phase) {
            (Answer::Hint(hint), _) => self.hint = hint,
            (Answer::Takeaway(takeaway), _) if self.view.is_over() => {
                self.take_takeaway(takeaway, session)
            }
            (Answer::Choice(advised), Phase::Choose(choices)) => {
                (self.choice, self.is_choice_advised) = (Selection::of(choices, &advised), true);
            }
            _ => {}
        }
    }

    fn take_review(&mut self, review: ReviewResult, session: &mut Session) {
        self.notify(SourceEvent::Reviewed(review), session);
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        let handled = self.source.handle(&input, &self.view, session);
        if let Some(next) =
            handled.or_else(|| handle_saving(&input, || self.document(), None, session))
        {
            self.refresh(session);
            return next;
        }
        match input {
            Input::Action(Action::Back) if self.card_editor.swap_from.is_some() => {
                self.card_editor.swap_from = None
            }
            Input::Action(Action::Back) if self.cursor.digits.is_empty() => {
                return self.menu().show();
            }
            Input::Action(Action::GiveUp) if self.view.is_playing() => {
                return ask(Action::GiveUp, tr!("play.ask_give_up"));
            }
            Input::Confirmed(Action::GiveUp) => self.act(Command::Resign, session),
            Input::Command(player, command) => self.send(player, command, session),
            _ if self.view.is_covered() => {}
            input if self.view.is_filling() => self.handle_card_editor(&input, session),
            Input::Action(Action::Review) => {
                return self.review(session).unwrap_or(Transition::Stay);
            }
            Input::Action(Action::Analyse) => {
                return self.analyse(session).unwrap_or(Transition::Stay);
            }
            Input::Action(Action::Undo) => self.act(Command::Undo, session),
            Input::Action(Action::Redo) => self.act(Command::Redo, session),
            input if self.view.is_over() => return self.handle_finished(&input, session),
            input if self.view.is_playing() => return self.handle_turn(&input, session),
            _ => {}
        }
        Transition::Stay
    }
}

impl Play {
    /// What `action` is called in this game.
    pub(crate) fn label(&self, action: Action) -> Phrase {
        self.source.label(action)
    }

    fn handle_card_editor(&mut self, input: &Input, session: &mut Session) {
        if self.view.is_handing_over() {
            if *input == Input::Action(Action::Choose) {
                self.notify(SourceEvent::KeyboardTaken, session);
            }
            return;
        }
        if *input == Input::Action(Action::Choose) && self.card_editor.is_cursor_blocked() {
            session.warn(tr!(
                "card.taken",
                key = session.settings.keys.caption(CardEditor::SWAP)
            ));
        }
        let before = self.card_editor.draft;
        match self.card_editor.handle(input, &mut session.random) {
            Some(card) => self.act(Command::Fill(Box::new(card)), session),
            None if self.card_editor.draft != before => {
                self.act(Command::Draft(self.card_editor.draft), session)
            }
            None => {}
        }
    }

    fn handle_turn(&mut self, input: &Input, session: &mut Session) -> Transition {
        if self.view.is_handing_over() {
            self.notify(SourceEvent::KeyboardTaken, session);
            if *input == Input::Action(Action::Choose) {
                return Transition::Stay;
            }
        }
        let (phase, seat) = (self.view.own_phase().cloned(), self.cursor_seat());
        let is_free_to_pass = self.view.may_pass && !self.view.must_pass();
        match (input, phase) {
            (Input::Action(Action::TypeMove), _) => {
                return Prompt::show(Purpose::Move, String::new());
            }
            (Input::Action(Action::Draw), _) => return self.offer_or_answer_draw(session),
            (Input::Action(Action::Pass), Some(Phase::Move)) if is_free_to_pass => {
                return ask(Action::Pass, tr!("play.ask_pass"));
            }
            (Input::Action(Action::Pass) | Input::Confirmed(Action::Pass), _) => {
                self.act(Command::Move(AnyMove::Pass), session)
            }
            (_, Some(Phase::Choose(choices))) => {
                let before = self.choice;
                match self.choice.handle(input, choices.len()) {
                    Some(Pick::Chosen) => {
                        self.act(Command::Choose(choices[self.choice.row()]), session)
                    }
                    _ => self.is_choice_advised &= self.choice == before,
                }
            }
            _ => match self.cursor.handle(input, &self.view.position, seat) {
                Some(Ok(mv)) => self.act(Command::Move(mv), session),
                Some(Err(unreadable)) => session.warn(unreadable),
                None => {}
            },
        }
        Transition::Stay
    }

    /// The game to review or analyse. If it is not over, this marks it as assisted.
    fn show_to_coach(&mut self, session: &mut Session) -> Option<Document> {
        if !self.view.is_over() {
            self.act(Command::TakeAdvice, session);
        }
        self.document()
    }

    fn review(&mut self, session: &mut Session) -> Option<Transition> {
        let mut document = self.document()?;
        if !self.view.moves.is_empty() && document.record.public_history().is_some() {
            document = self.show_to_coach(session)?;
        }
        Some(ReviewScreen::open(document, self.view.clone(), session))
    }

    fn analyse(&mut self, session: &mut Session) -> Option<Transition> {
        if let Some(mut study) = self.origin.take() {
            study.take_game(&self.view.moves, session);
            return Some(Transition::Return(study));
        }
        if !self
            .document()?
            .record
            .position_for(None)
            .is_fully_visible()
        {
            session.warn(tr!("review.cards_hidden"));
            return None;
        }
        let shown = self.replay.unwrap_or(self.view.moves.len());
        Some(Study::of(self.show_to_coach(session)?, shown).open())
    }

    /// The Esc menu. It leads to every action that applies, so that arrows and Enter reach everything.
    fn menu(&self) -> Dialog {
        use Action::*;
        let view = &self.view;
        let applies = |action: &Action| match action {
            _ if !self.allows(*action) => false,
            Undo | Redo | Hint | TypeMove | Review | Analyse | Draw | Pass
                if view.is_covered() || view.is_filling() =>
            {
                false
            }
            Hint | TypeMove | GiveUp | Draw => view.is_playing(),
            Pass => view.is_playing() && view.may_pass,
            TryAgain => self.mistake().is_some(),
            Numbers => view.kind().profile().digits != Digits::SpellMove,
            _ => true,
        };
        let for_the_moment: &[Action] = match view.is_over() {
            true => &[NewGame, TryAgain, Review, Save, Undo, Help],
            false => &[Pause, Undo, Hint, NewGame, Help, Save, Review],
        };
        let groups: [&[Action]; 4] = [
            &[Resume, SitDown, ClaimWin, CallOff, HandOver, SAY],
            for_the_moment,
            &[GiveUp, Draw, Pass, Redo, TypeMove, ChangePlayers, Invite],
            &[Analyse, Numbers, SaveAs, Open, Settings],
        ];
        let choices = |actions: &[Action]| {
            let choice = |action| Choice::new(self.label(action), Input::Action(action));
            actions
                .iter()
                .copied()
                .filter(applies)
                .map(choice)
                .collect()
        };
        Dialog::actions(
            view.kind().label(),
            choices(&groups.concat()),
            choices(&[MainMenu, LeaveTable, Quit]),
        )
    }
}
