//! The screen for solving a puzzle, where the computer plays the best defence.

use super::keys::Action;
use super::popup::{Choice, Dialog, Prompt, Purpose};
use super::selection::Pick;
use super::study::Study;
use super::{
    Answer, Controller, Cursor, Input, Selection, Session, StoreRequest, Task, Transition,
    WorkerSlot,
};
use crate::coach::{Hint, Puzzle, PuzzleAnswer, puzzles};
use crate::games::{AnyGame, AnyMove, AnyView, Game, History, Seat, Visibility};
use crate::referee::{ByPlayer, NodeId, Participant, Record};
use crate::text::tr;

pub(crate) struct PuzzleScreen {
    /// The puzzle's index in [`puzzles`].
    pub(crate) index: usize,
    pub(crate) history: History<AnyGame>,
    pub(crate) cursor: Cursor,
    pub(crate) stage: Stage,
    pub(crate) hint: Option<Hint>,
    /// The first hint for a move gives only its idea, and the second the move.
    pub(crate) shows_move: bool,
    /// The next puzzle is picked to suit the player's rating, rather than in order.
    is_rated: bool,
    /// How much this attempt changed the rating.
    pub(crate) rating_change: i64,
    /// How many more moves the solver needs, including the one that makes five.
    pub(crate) moves_left: usize,
    pub(crate) afterwards: Selection,
    /// A move or the answer was given away, so solving it now does not count.
    pub(crate) helped: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stage {
    Choosing,
    Judging,
    Solved,
    /// The last move was wrong. It holds the defence that refutes it.
    Failed(Vec<AnyMove>),
    /// The player asked for the answer. It holds the winning line.
    Answered(Vec<AnyMove>),
}

impl PuzzleScreen {
    pub(super) fn new(index: usize, is_rated: bool) -> Self {
        let puzzle = &puzzles()[index];
        let start = AnyGame::from(puzzle.position.clone());
        Self {
            index,
            cursor: Cursor::centred(&start.view(Visibility::Everything)),
            history: History::new(start),
            stage: Stage::Choosing,
            hint: None,
            shows_move: false,
            is_rated,
            rating_change: 0,
            moves_left: puzzle.own_moves(),
            afterwards: Selection::default(),
            helped: false,
        }
    }

    pub(crate) fn puzzle(&self) -> &'static Puzzle {
        &puzzles()[self.index]
    }

    pub(crate) fn view(&self) -> AnyView {
        self.history.position().view(Visibility::Everything)
    }

    pub(crate) fn solver(&self) -> Seat {
        self.puzzle().position.to_move()
    }

    /// The actions that are offered once the attempt has ended.
    pub(crate) fn choices(&self) -> &'static [Action] {
        match self.stage {
            Stage::Choosing | Stage::Judging => &[],
            Stage::Solved => &[
                Action::NextPuzzle,
                Action::TryAgain,
                Action::Analyse,
                Action::Leave,
            ],
            Stage::Failed(_) => &[
                Action::TryAgain,
                Action::ShowAnswer,
                Action::NextPuzzle,
                Action::Analyse,
            ],
            Stage::Answered(_) => &[
                Action::TryAgain,
                Action::NextPuzzle,
                Action::Analyse,
                Action::Leave,
            ],
        }
    }

    pub(crate) fn record(&self) -> Record {
        Record::of(&self.history, ByPlayer([Participant::Human; 2]))
    }

    fn solution(&self) -> Vec<AnyMove> {
        self.puzzle().line.iter().map(|&it| it.into()).collect()
    }

    fn restart(&mut self, session: &mut Session) {
        session.stop_thinking(WorkerSlot::Coach);
        *self = Self {
            helped: self.helped,
            cursor: self.cursor.clone(),
            ..Self::new(self.index, self.is_rated)
        };
    }

    fn next_puzzle(&mut self, session: &mut Session) {
        let count = puzzles().len();
        let mut later = (1..=count).map(|ahead| (self.index + ahead) % count);
        let unsolved =
            later.find(|&index| !session.puzzle_progress.is_solved(&puzzles()[index].id));
        session.stop_thinking(WorkerSlot::Coach);
        let next = match self.is_rated {
            true => session.puzzle_progress.next(Some(self.index)),
            false => unsolved.unwrap_or((self.index + 1) % count),
        };
        *self = Self::new(next, self.is_rated);
    }

    /// Opens the analysis board, with the attempt as the main line and the answer as a variation.
    fn analyse(&mut self) -> Transition {
        self.helped = true;
        let mut record = self.record();
        record
            .add_variation(NodeId::START, &self.solution())
            .expect("the tests play every answer");
        Study::of(record.into(), 0).open()
    }

    fn attempt(&mut self, mv: AnyMove, session: &mut Session) {
        match self.history.play(mv) {
            Ok(()) => {
                (self.stage, self.hint, self.shows_move) = (Stage::Judging, None, false);
                self.show(session);
            }
            Err(illegal) => session.warn(illegal),
        }
    }

    fn finish(&mut self, stage: Stage, session: &mut Session) {
        let id = self.puzzle().id.clone();
        let solved = stage == Stage::Solved && !self.helped;
        let before = session.puzzle_progress.rating();
        session.puzzle_progress.record(&id, solved);
        self.rating_change = i64::from(session.puzzle_progress.rating()) - i64::from(before);
        session.send(StoreRequest::RecordPuzzle { id, solved });
        self.stage = stage;
    }

    fn handle_turn(&mut self, input: &Input, session: &mut Session) -> Transition {
        match input {
            Input::Action(Action::TypeMove) => return Prompt::show(Purpose::Move, String::new()),
            Input::Action(Action::Hint)
                if self.hint.is_some()
                    || session.is_thinking(WorkerSlot::Coach) && self.stage == Stage::Choosing =>
            {
                (self.helped, self.shows_move) = (true, true);
            }
            Input::Action(Action::Hint) if self.stage == Stage::Choosing => {
                session.think(Task::Hint(self.view()))
            }
            _ => match self.cursor.handle(input, &self.view(), self.solver()) {
                Some(_) if self.stage == Stage::Judging => session.warn(tr!("play.not_your_turn")),
                Some(Ok(mv)) => self.attempt(mv, session),
                Some(Err(unreadable)) => session.warn(unreadable),
                None => {}
            },
        }
        Transition::Stay
    }
}

impl Controller for PuzzleScreen {
    fn show(&mut self, session: &mut Session) {
        if self.stage == Stage::Judging
            && let [earlier @ .., AnyMove::Place(tried)] = self.history.moves()
            && let AnyGame::Gomoku(before) = self.history.position_after(earlier.len())
        {
            session.think(Task::Puzzle {
                before,
                tried: *tried,
                min_delay: session.min_delay(),
            });
        }
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        match answer {
            Answer::Hint(hint) => self.hint = hint,
            Answer::Puzzle(PuzzleAnswer::Solved) => self.finish(Stage::Solved, session),
            Answer::Puzzle(PuzzleAnswer::Wrong { refutation }) => {
                self.finish(
                    Stage::Failed(refutation.into_iter().map(AnyMove::from).collect()),
                    session,
                );
            }
            Answer::Puzzle(PuzzleAnswer::Continue { defence, win_in }) => {
                if let Err(illegal) = self.history.play(defence.into()) {
                    session.warn(illegal);
                }
                (self.stage, self.moves_left) = (Stage::Choosing, win_in.div_ceil(2) as usize);
            }
            _ => {}
        }
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        use Action::*;
        match input {
            Input::Action(Back) => {
                let actions = [
                    Resume, Hint, TryAgain, ShowAnswer, NextPuzzle, Help, Leave, MainMenu,
                ];
                // The answer is on the Give up key, so its row must show that key.
                let choice = |action: Action| match action {
                    ShowAnswer => Choice::new(action.label(), Input::Action(GiveUp)),
                    _ => action.into(),
                };
                return Dialog::menu(tr!("puzzles.title"), actions.map(choice).into()).show();
            }
            Input::Action(Analyse) if !self.choices().is_empty() => return self.analyse(),
            Input::Action(Leave) => return Transition::Back,
            Input::Action(TryAgain | Undo) => self.restart(session),
            Input::Action(NextPuzzle | NewGame) => self.next_puzzle(session),
            Input::Action(ShowAnswer | GiveUp) => {
                self.helped = true;
                self.restart(session);
                self.finish(Stage::Answered(self.solution()), session);
            }
            input if self.choices().is_empty() => return self.handle_turn(&input, session),
            input => {
                if self.afterwards.handle(&input, self.choices().len()) == Some(Pick::Chosen) {
                    return self.handle(
                        Input::Action(self.choices()[self.afterwards.row()]),
                        session,
                    );
                }
            }
        }
        Transition::Stay
    }
}
