//! What each key and click does on the analysis board.

use strum::VariantArray;

use super::{EXPLORE, Editor, Focus, Study};
use crate::app::play::Play;
use crate::app::popup::{Choice, Dialog, Prompt, Purpose};
use crate::app::review::{ReviewScreen, step_through};
use crate::app::saving::handle_saving;
use crate::app::selection::cycle;
use crate::app::{Answer, Controller, Effect, Input, Selection, Session, Transition};
use crate::document::ReviewResult;
use crate::formats::{self, Format};
use crate::games::gomoku::Rule;
use crate::games::{BoardView, Game, GameKind, Seat};
use crate::keys::{Action, DOWN, LEFT, RIGHT, UP};
use crate::referee::{Difficulty, NodeId, Opponent, Record};
use crate::text::{ToPhrase, printable, tr};

impl Controller for Study {
    fn show(&mut self, session: &mut Session) {
        self.refresh(session);
    }

    fn answer(&mut self, answer: Answer, _: &mut Session) {
        if let Answer::Evaluated(evaluation) = answer {
            self.evaluation = Some(evaluation);
        }
    }

    fn take_review(&mut self, review: ReviewResult, session: &mut Session) {
        if self.document.review.as_ref() != Some(&review) {
            self.document.review = Some(review);
            self.autosave(session);
        }
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        if self.editor.is_some() {
            return self.handle_editing(&input, session);
        }
        handle_saving(
            &input,
            || Some(self.document.clone()),
            Some(&self.history),
            session,
        )
        .or_else(|| self.handle_explorer(&input, session))
        .or_else(|| self.handle_tree(&input, session))
        .or_else(|| self.handle_leaving(&input, session))
        .unwrap_or_else(|| self.handle_moving(&input, session))
    }
}

impl Study {
    /// Handles the inputs that edit or save the variations and comments.
    fn handle_tree(&mut self, input: &Input, session: &mut Session) -> Option<Transition> {
        let (node, tree) = (self.node(), self.record().tree());
        let comment = tree.comment(node).unwrap_or_default().to_owned();
        match input {
            Input::Action(Action::Comment) => return Some(Prompt::show(Purpose::Comment, comment)),
            Input::Action(Action::ReadComment) => {
                return Some(Dialog::message(Action::Comment.label(), comment.to_phrase()).show());
            }
            Input::Typed(Purpose::Comment, text) => {
                let lines = Vec::from_iter(text.lines().map(printable));
                self.document.record.set_comment(node, lines.join("\n"));
                self.autosave(session);
            }
            Input::Action(Action::Promote) if self.is_on_main_line() => {
                session.tell(tr!("study.main_already"))
            }
            Input::Action(Action::Promote) => {
                let end = self.node_after(usize::MAX);
                self.document.record.promote(end);
                session.tell(tr!("study.promoted"));
                self.autosave(session);
            }
            Input::Action(Action::Delete) if node == NodeId::START => {
                session.warn(tr!("study.nothing_to_delete"))
            }
            Input::Action(Action::Delete) => {
                let question = tr!("study.ask_delete", count = tree.moves_from(node));
                let delete = Input::Confirmed(Action::Delete);
                return Some(Dialog::question(tr!("study.delete"), question, delete).show());
            }
            Input::Confirmed(Action::Delete) => self.delete(session),
            Input::Action(Action::Copy) => self.copy(session),
            Input::Action(Action::CopyDiagram) => self.copy_diagram(session),
            // Each of these would begin another analysis.
            Input::Action(Action::ChangeRule | Action::NewGame | Action::SetUp)
                if !session.check_space() => {}
            Input::Action(Action::ChangeRule) => self.change_rule(session),
            _ => return None,
        }
        Some(Transition::Stay)
    }

    /// Handles the inputs that lead to another screen or another board.
    fn handle_leaving(&mut self, input: &Input, session: &mut Session) -> Option<Transition> {
        Some(match *input {
            Input::Action(Action::Back) if self.cursor.digits.is_empty() => self.menu().show(),
            Input::Action(Action::Leave) => Transition::Back,
            Input::Action(Action::Review) => {
                ReviewScreen::open(self.document.clone(), self.game(), session)
            }
            Input::Action(Action::PlayOn(seat)) => self.level_dialog(seat, session).show(),
            Input::PlayOn(seat, level) => Transition::PlayOn(Box::new(Play::from_position(
                &self.history,
                seat,
                Opponent::Level(level),
                session,
            ))),
            Input::Action(Action::NewGame) => {
                let choice = |game: GameKind| Choice::new(game.label(), Input::NewBoard(game));
                let row = Selection::of(GameKind::VARIANTS, &self.document.kind()).row();
                let choices = GameKind::all().map(choice).collect();
                Dialog::menu(tr!("study.new_board"), choices)
                    .selecting(row)
                    .show()
            }
            Input::NewBoard(game) => {
                let blank = Self::blank(game, session);
                self.replace_by(blank, session)
            }
            Input::Action(Action::SetUp) => {
                self.editor = self.history.position().as_gomoku().map(Editor::of);
                if self.editor.is_none() {
                    session.warn(tr!("study.only_gomoku"));
                }
                self.refresh(session);
                Transition::Stay
            }
            _ => return None,
        })
    }

    fn handle_moving(&mut self, input: &Input, session: &mut Session) -> Transition {
        let along_line = match (input, self.focus) {
            (Input::Action(Action::Undo), _) => Some(&Input::Action(LEFT)),
            (Input::Action(Action::Redo), _) => Some(&Input::Action(RIGHT)),
            (Input::Action(LEFT | RIGHT), Focus::Board) => None,
            _ => Some(input),
        };
        if let Some(moves) =
            along_line.and_then(|input| step_through(input, self.path().len(), self.line.len()))
        {
            self.go_to(self.node_after(moves), session);
            return Transition::Stay;
        }
        match (input, self.focus) {
            (&Input::Node(node), _) => self.go_to(node, session),
            (Input::Action(Action::Focus), Focus::Board) if self.explorer.is_some() => {
                self.focus = Focus::Explorer
            }
            (Input::Action(Action::Focus), Focus::Board | Focus::Explorer) => {
                self.focus = Focus::Moves
            }
            (Input::Action(Action::Focus | Action::Choose), Focus::Moves) => {
                self.focus = Focus::Board
            }
            (Input::Action(UP), Focus::Moves) => self.switch_variation(-1, session),
            (Input::Action(DOWN), Focus::Moves) => self.switch_variation(1, session),
            (Input::Action(Action::Engine), _) => {
                (self.engine_is_on, self.evaluation) = (!self.engine_is_on, None);
                self.refresh(session);
            }
            (Input::Action(Action::Hint), _) => {
                let best = self
                    .evaluation
                    .as_ref()
                    .and_then(|found| found.moves.first()?.line.first().copied());
                best.into_iter().for_each(|mv| self.play(mv, session));
            }
            (Input::Action(Action::TypeMove), _) => {
                return Prompt::show(Purpose::Move, String::new());
            }
            _ => match self
                .cursor
                .handle(input, &self.view(), self.history.position().to_move())
            {
                Some(Ok(mv)) => self.play(mv, session),
                Some(Err(unreadable)) => session.warn(unreadable),
                None => {}
            },
        }
        Transition::Stay
    }

    fn handle_editing(&mut self, input: &Input, session: &mut Session) -> Transition {
        let Some(editor) = &mut self.editor else {
            return Transition::Stay;
        };
        match input {
            Input::Action(Action::TypeMove) => return Prompt::show(Purpose::Move, String::new()),
            Input::Action(Action::SetUp | Action::Back) if editor.is_changed() => {
                let board = Self::from_position(editor.game().into());
                board.autosave(session);
                return self.replace_by(board, session);
            }
            Input::Action(Action::SetUp | Action::Back) => {
                self.editor = None;
                self.refresh(session);
            }
            _ => editor.handle(input, &mut self.cursor, session),
        }
        Transition::Stay
    }

    /// Replaces this board. Its work has already been autosaved.
    fn replace_by(&mut self, other: Self, session: &mut Session) -> Transition {
        *self = Self {
            engine_is_on: self.engine_is_on,
            ..other
        };
        self.refresh(session);
        Transition::Stay
    }

    /// Changes to the next rule under which every move is legal.
    fn change_rule(&mut self, session: &mut Session) {
        let Some(rule) = self.history.position().as_gomoku().map(|game| game.rule()) else {
            return;
        };
        let mut others = (1..)
            .take(Rule::VARIANTS.len() - 1)
            .map(|step| cycle(Rule::VARIANTS, &rule, step));
        let Some(record) = others.find_map(|rule| self.record().under_rule(rule)) else {
            return session.warn(tr!("study.no_other_rule"));
        };
        self.replace_by(Self::of(record.into(), self.path().len()), session);
        self.autosave(session);
    }

    fn is_on_main_line(&self) -> bool {
        self.line == self.record().tree().main_nodes()
    }

    /// Selects another variation at the last branch before this position, or else at the next one.
    fn switch_variation(&mut self, step: isize, session: &mut Session) {
        let shown = self.path().len();
        let fork = |moves: usize| {
            let choices = Vec::from_iter(self.record().tree().children(self.node_after(moves)));
            (choices.len() > 1).then(|| cycle(&choices, &self.line[moves], step))
        };
        match (0..shown)
            .rev()
            .chain(shown..self.line.len())
            .find_map(fork)
        {
            Some(node) => self.go_to(node, session),
            None => session.tell(tr!("study.no_variations")),
        }
    }

    fn delete(&mut self, session: &mut Session) {
        let before = self.node_after(self.path().len().saturating_sub(1));
        let node = self.node();
        self.document.record.prune(node);
        let tree = self.record().tree();
        self.line = tree
            .path_to(before)
            .into_iter()
            .chain(tree.continuation(before))
            .collect();
        self.move_to(before);
        self.refresh(session);
        self.autosave(session);
    }

    /// Copies the game, as a plain string of moves if possible, because websites accept that.
    fn copy(&self, session: &mut Session) {
        let shown = Record::of(&self.history, self.record().players).into();
        let text = formats::write(&shown, Format::MoveString)
            .or_else(|_| formats::write(&shown, Format::Sgf))
            .map_or_else(|_| self.history.move_names().join(" "), |it| it.text());
        session.effect(Effect::Copy(text.trim().to_owned()));
        session.tell(tr!("study.copied"));
    }

    fn copy_diagram(&self, session: &mut Session) {
        let shown = Record::of(&self.history, self.record().players).into();
        if let Ok(diagram) = formats::write(&shown, Format::Diagram) {
            session.effect(Effect::Copy(diagram.text()));
            session.tell(tr!("study.diagram_copied"));
        }
    }

    fn level_dialog(&self, seat: Seat, session: &Session) -> Dialog {
        let choice =
            |level: Difficulty| Choice::new(level.numbered_name(), Input::PlayOn(seat, level));
        let usual =
            Difficulty::all().position(|level| level == session.level(self.record().kind()));
        Dialog::menu(
            tr!("study.against"),
            Difficulty::all().map(choice).collect(),
        )
        .selecting(usual.unwrap_or(0))
    }

    /// The Esc menu. It leads to every action that applies, so that arrows and Enter reach everything.
    fn menu(&self) -> Dialog {
        use Action::*;
        let (view, node) = (self.view(), self.node());
        let applies = |action: &Action| match *action {
            PlayOn(_) | Hint => view.outcome().is_none(),
            ReadComment => self.record().tree().comment(node).is_some(),
            Promote => !self.is_on_main_line(),
            Delete => node != NodeId::START,
            SetUp | ChangeRule | EXPLORE | CopyDiagram => view.as_gomoku().is_some(),
            _ => true,
        };
        let choice = |action: Action| {
            let label = match action {
                PlayOn(seat) => tr!("review.play_on_as", side = view.side_name(seat)),
                Hint => tr!("study.play_best"),
                EXPLORE if self.explorer.is_some() => tr!("explorer.hide"),
                EXPLORE => tr!("explorer.title"),
                Resume => tr!("dialog.close"),
                Delete => tr!("study.delete"),
                NewGame => tr!("study.new_board"),
                Engine if self.engine_is_on => tr!("study.turn_engine_off"),
                Engine => tr!("study.turn_engine_on"),
                _ => action.label(),
            };
            Choice::new(label, Input::Action(action))
        };
        let groups: [&[Action]; 4] = [
            &[
                Resume,
                PlayOn(Seat::First),
                PlayOn(Seat::Second),
                ReadComment,
                Engine,
                Save,
            ],
            &[EXPLORE, Hint, Comment, Promote, Delete],
            &[SetUp, ChangeRule, NewGame, Review],
            &[Copy, CopyDiagram, SaveAs, Export, Open, Help],
        ];
        let choices = groups.concat().into_iter().filter(applies).map(choice);
        Dialog::actions(
            Analyse.label(),
            choices.collect(),
            [Leave, MainMenu].map(choice).into(),
        )
    }
}
