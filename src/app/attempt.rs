//! A player's try at one exercise, in a puzzle or in a lesson. The computer plays the best defence.

use super::popup::{Prompt, Purpose};
use super::{Answer, Cursor, Input, Session, Task, Transition, WorkerSlot};
use crate::coach::{Exercise, Goal, Hint, Judgement, Try};
use crate::games::{AnyGame, AnyMove, AnyView, Game, GameKind, History, Visibility};
use crate::keys::Action;
use crate::referee::{ByPlayer, Participant, Record};
use crate::text::tr;

pub(crate) struct Attempt {
    pub(crate) exercise: Exercise,
    pub(crate) history: History<AnyGame>,
    /// What is left of the exercise's goal, and of a line that reaches it.
    pub(crate) goal: Goal,
    known: Vec<AnyMove>,
    pub(crate) cursor: Cursor,
    pub(crate) stage: Stage,
    pub(crate) hint: Option<Hint>,
    /// The first hint for a move gives only its idea, and the second the move.
    pub(crate) shows_move: bool,
    /// How many more moves the solver needs, including the last.
    pub(crate) moves_left: usize,
    /// A move or the answer was given away.
    pub(crate) helped: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stage {
    Choosing,
    Judging,
    Solved,
    /// The last move was wrong. It holds the play that refutes it.
    Failed(Vec<AnyMove>),
    /// The player asked for the answer.
    Answered,
}

impl Attempt {
    pub(super) fn new(exercise: Exercise) -> Self {
        let view = exercise.position().view(Visibility::Everything);
        let mut cursor = Cursor::centred(&view);
        cursor.move_to_free_place(&view, exercise.line.first().copied());
        Self {
            history: exercise.history.clone(),
            goal: exercise.goal,
            known: exercise.line.clone(),
            cursor,
            stage: Stage::Choosing,
            hint: None,
            shows_move: false,
            moves_left: exercise.own_moves(),
            helped: false,
            exercise,
        }
    }

    pub(crate) fn kind(&self) -> GameKind {
        self.history.position().kind()
    }

    pub(crate) fn view(&self) -> AnyView {
        self.history.position().view(Visibility::Everything)
    }

    pub(crate) fn record(&self) -> Record {
        Record::of(&self.history, ByPlayer([Participant::Human; 2]))
    }

    /// The moves that have been made in the exercise itself.
    pub(crate) fn moves(&self) -> &[AnyMove] {
        &self.history.moves()[self.exercise.history.moves().len()..]
    }

    pub(crate) fn is_over(&self) -> bool {
        !matches!(self.stage, Stage::Choosing | Stage::Judging)
    }

    pub(super) fn restart(&mut self, session: &mut Session) {
        session.stop_thinking(WorkerSlot::Coach);
        *self = Self {
            helped: self.helped,
            cursor: self.cursor.clone(),
            ..Self::new(self.exercise.clone())
        };
    }

    /// Takes back a wrong move, and only that one.
    pub(super) fn take_back(&mut self) {
        self.history.undo();
        self.stage = Stage::Choosing;
    }

    pub(super) fn give_up(&mut self, session: &mut Session) {
        self.restart(session);
        (self.helped, self.stage) = (true, Stage::Answered);
    }

    /// Asks the coach about the move that is waiting to be judged, if there is one.
    pub(super) fn ask_for_judgement(&self, session: &mut Session) {
        if let (Stage::Judging, [earlier @ .., mv]) = (&self.stage, self.history.moves()) {
            let attempt = Try {
                before: self.history.position_after(earlier.len()),
                goal: self.goal,
                mv: *mv,
                known: self.known.clone(),
            };
            session.think(Task::Judge {
                attempt,
                min_delay: session.min_delay(),
            });
        }
    }

    pub(super) fn take_answer(&mut self, answer: Answer) {
        match answer {
            Answer::Hint(hint) => self.hint = hint,
            Answer::Judged(Judgement::Solved) => self.stage = Stage::Solved,
            Answer::Judged(Judgement::Wrong { refutation }) => {
                self.stage = Stage::Failed(refutation)
            }
            Answer::Judged(Judgement::Continue { line, win_in }) => {
                let defence = line
                    .split_first()
                    .filter(|(defence, _)| self.history.play(**defence).is_ok());
                // In Bingo the defender may have no call left but the one that loses.
                self.stage = match defence.is_some() && self.history.outcome().is_none() {
                    true => Stage::Choosing,
                    false => Stage::Solved,
                };
                let rest = defence.map_or(&[][..], |(_, rest)| rest);
                self.known = Vec::from_iter(
                    rest.iter()
                        .copied()
                        .filter(|_| rest.len() == win_in as usize),
                );
                (self.goal, self.moves_left) =
                    (self.goal.after_a_turn(), win_in.div_ceil(2) as usize);
            }
            _ => {}
        }
    }

    /// Handles an input while the attempt is not over.
    pub(super) fn handle(&mut self, input: &Input, session: &mut Session) -> Transition {
        match input {
            Input::Action(Action::TypeMove) => return Prompt::show(Purpose::Move, String::new()),
            Input::Action(Action::Hint) if self.stage == Stage::Choosing => self.give_hint(session),
            _ => match self
                .cursor
                .handle(input, &self.view(), self.exercise.solver())
            {
                Some(_) if self.stage == Stage::Judging => session.warn(tr!("play.not_your_turn")),
                Some(Ok(mv)) => self.play(mv, session),
                Some(Err(unreadable)) => session.warn(unreadable),
                None => {}
            },
        }
        Transition::Stay
    }

    fn give_hint(&mut self, session: &mut Session) {
        if self.hint.is_some() || session.is_thinking(WorkerSlot::Coach) {
            (self.helped, self.shows_move) = (true, true);
        } else if let Some(hint) = self.exercise.known_hint() {
            self.hint = Some(hint);
        } else {
            session.think(Task::Hint(self.view()));
        }
    }

    fn play(&mut self, mv: AnyMove, session: &mut Session) {
        match self.history.play(mv) {
            Ok(()) => {
                (self.stage, self.hint, self.shows_move) = (Stage::Judging, None, false);
                self.ask_for_judgement(session);
            }
            Err(illegal) => session.warn(illegal),
        }
    }
}
