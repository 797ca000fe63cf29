//! A position with something to find in it. Puzzles, lessons and one's own mistakes are all of this kind.

use super::forced_win::{NODES_TO_PROVE, horizon, own_horizon};
use super::threats::Threats;
use super::{Coach, Highlight, Hint, Reason, after};
use crate::ai::gomoku::Proof;
use crate::ai::{Budget, Cancel};
use crate::games::gomoku::Gomoku;
use crate::games::{AnyGame, AnyMove, AnyView, Game, GameKind, History, Outcome, Seat, Visibility};
use crate::text::{Phrase, tr};

/// The longest Gomoku win that counts as an answer, in moves of both sides.
pub(super) const MAX_ANSWER: u32 = 24;
/// A refutation that proves nothing is cut to this length, which a person can follow on the board.
const MAX_REFUTATION: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Exercise {
    /// The game up to the position. The side to move solves it.
    pub(crate) history: History<AnyGame>,
    pub(crate) goal: Goal,
    /// A right move. For a win, the play against the toughest defence may follow.
    pub(crate) line: Vec<AnyMove>,
}

/// A position that the player got wrong in a game of their own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OwnPuzzle {
    pub(crate) id: String,
    pub(crate) exercise: Exercise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Win by force, however slowly.
    Win,
    /// Win by force within this many moves of both sides.
    WinWithin(u32),
    /// Leave the opponent no forced win within this many moves of both sides.
    Defend(u32),
    MakeFour,
    MakeOpenThree,
}

/// A move that is tried in an exercise.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Try {
    pub(crate) before: AnyGame,
    pub(crate) goal: Goal,
    pub(crate) mv: AnyMove,
    /// A line that is known to reach the goal from `before`. It may be empty.
    pub(crate) known: Vec<AnyMove>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    Solved,
    /// The move still wins by force. `line` starts with the defence, after which `win_in` moves of
    /// both sides are left.
    Continue {
        line: Vec<AnyMove>,
        win_in: u32,
    },
    /// The refutation starts with the opponent's answer. It may be empty.
    Wrong {
        refutation: Vec<AnyMove>,
    },
}

impl Exercise {
    pub(crate) fn position(&self) -> &AnyGame {
        self.history.position()
    }

    pub(crate) fn solver(&self) -> Seat {
        self.position().to_move()
    }

    /// How many moves the solver makes in `line`.
    pub(crate) fn own_moves(&self) -> usize {
        self.line.len().div_ceil(2)
    }

    /// The lines that the exercise is about.
    pub(crate) fn highlight(&self) -> Highlight {
        let view = self.position().view(Visibility::Everything);
        match (self.goal, &view) {
            // A call cannot block, so the right one is on none of the lines that matter.
            (Goal::Defend(_), AnyView::Bingo(cards)) => {
                Highlight::of_fullest_lines(cards, self.solver().other())
            }
            (Goal::Defend(_), _) => Highlight::of_lines(&view, self.solver().other(), self.line[0]),
            _ => Highlight::of_lines(&view, self.solver(), self.line[0]),
        }
    }

    /// The hint for a goal that is not to win, which the engine's best move might miss.
    pub(crate) fn known_hint(&self) -> Option<Hint> {
        let reason = match self.goal {
            Goal::Win | Goal::WinWithin(_) => return None,
            Goal::Defend(_) => Reason::Defends,
            Goal::MakeFour => Reason::Four,
            Goal::MakeOpenThree => Reason::OpenThree,
        };
        Some(Hint {
            mv: self.line[0],
            reason,
        })
    }
}

impl Goal {
    /// To stop every win that a person can be expected to see coming.
    pub(super) fn defend(game: GameKind) -> Self {
        Self::Defend(horizon(game))
    }
    /// Whether reaching the goal only makes the opponent's win in `game` slower, for all that is known.
    pub(crate) fn may_only_delay(self, game: GameKind) -> bool {
        matches!(self, Self::Defend(plies) if plies < horizon(game))
    }

    /// What is left of the goal after a move of each side.
    pub(crate) fn after_a_turn(self) -> Self {
        match self {
            Self::WinWithin(plies) => Self::WinWithin(plies.saturating_sub(2)),
            same => same,
        }
    }

    /// Says why `tried`, which led to `reached`, misses the goal. `name` gives a move's name.
    pub(crate) fn explain_miss(
        self,
        reached: &AnyGame,
        tried: AnyMove,
        refutation: &[AnyMove],
        name: impl Fn(AnyMove) -> String,
    ) -> Phrase {
        let end = refutation
            .iter()
            .try_fold(reached.clone(), |game, &mv| after(&game, mv));
        let is_lost = end.is_some_and(|end| end.outcome() == Some(Outcome::Win(reached.to_move())));
        let void_row = reached
            .as_gomoku()
            .and_then(|game| game.explain_void_row(tried));
        let sentence = match (self, refutation) {
            _ if let Some(explanation) = void_row => return explanation,
            (_, []) if is_lost => tr!("miss.finishes_theirs"),
            _ if reached.outcome() == Some(Outcome::Draw) => tr!("miss.draws"),
            (_, [win]) if is_lost => tr!("miss.loses_at_once", reply = name(*win)),
            _ if is_lost => tr!("miss.loses"),
            (Self::MakeFour, _) => tr!("miss.no_four"),
            (Self::MakeOpenThree, _) => tr!("miss.no_open_three"),
            (Self::WinWithin(1), _) => tr!("miss.no_line"),
            (Self::WinWithin(_), [reply, ..]) => tr!("miss.too_slow", reply = name(*reply)),
            (_, [reply, ..]) => tr!("miss.refuted", reply = name(*reply)),
            (_, []) => tr!("miss.no_win"),
        };
        sentence.with("tried", name(tried))
    }
}

impl Coach {
    /// Any move that reaches the goal is accepted, not only the known one.
    pub(crate) fn judge(&mut self, attempt: &Try, budget: &Budget, cancel: &Cancel) -> Judgement {
        let (solver, plies) = (attempt.before.to_move(), own_horizon(attempt.before.kind()));
        let Some(reached) = after(&attempt.before, attempt.mv) else {
            return Judgement::Wrong {
                refutation: Vec::new(),
            };
        };
        let made = || match (&reached, attempt.mv) {
            (AnyGame::Gomoku(game), AnyMove::Place(point)) => Threats::through(game, point),
            _ => Threats::default(),
        };
        match (attempt.goal, &attempt.known[..]) {
            _ if reached.outcome() == Some(Outcome::Win(solver)) => Judgement::Solved,
            // The known line needs no search, so it is accepted on however slow a machine.
            (Goal::Win | Goal::WinWithin(_), [first, rest @ ..])
                if *first == attempt.mv && !rest.is_empty() =>
            {
                Judgement::still_winning(rest.to_vec())
            }
            (Goal::Win, _) if let Some(game) = reached.as_gomoku() => {
                self.judge_any_win(game, budget, cancel)
            }
            (Goal::Win, _) => self.judge_quick_win(&reached, plies, cancel),
            (Goal::WinWithin(plies), _) => self.judge_quick_win(&reached, plies, cancel),
            (Goal::Defend(plies), _) => self
                .refute_defence(&reached, attempt.mv, plies)
                .map_or(Judgement::Solved, |refutation| Judgement::Wrong {
                    refutation,
                }),
            (Goal::MakeFour, _) if made().fours > 0 => Judgement::Solved,
            (Goal::MakeOpenThree, _) if made().open_threes > 0 => Judgement::Solved,
            (Goal::MakeFour | Goal::MakeOpenThree, _) => Judgement::Wrong {
                refutation: Vec::new(),
            },
        }
    }

    /// The opponent's win within `plies` after the defence `mv`. A four delays any win by itself, so it
    /// must hold as far as the horizon.
    pub(super) fn refute_defence(
        &mut self,
        reached: &AnyGame,
        mv: AnyMove,
        plies: u32,
    ) -> Option<Vec<AnyMove>> {
        let is_four = matches!((reached, mv), (AnyGame::Gomoku(game), AnyMove::Place(point)) if Threats::through(game, point).fours > 0);
        let plies = if is_four {
            horizon(reached.kind())
        } else {
            plies
        };
        self.forced_win(reached, reached.to_move(), plies, NODES_TO_PROVE)
    }

    /// The forced win of the side to move, if it is within the horizon.
    pub(super) fn punishment(&mut self, reached: &AnyGame) -> Option<Vec<AnyMove>> {
        self.forced_win(
            reached,
            reached.to_move(),
            horizon(reached.kind()),
            NODES_TO_PROVE,
        )
    }

    fn judge_quick_win(&mut self, reached: &AnyGame, plies: u32, cancel: &Cancel) -> Judgement {
        const NODES_FOR_A_REPLY: u64 = 2_000;
        if let Some(line) = self.forced_win(
            reached,
            reached.to_move().other(),
            plies - 1,
            NODES_TO_PROVE,
        ) {
            return Judgement::still_winning(line);
        }
        let refutation = self.punishment(reached).unwrap_or_else(|| {
            // When the win was one move away, the opponent's answer is beside the point.
            let reply = (plies > 1)
                .then(|| self.assess(reached, &Budget::nodes(NODES_FOR_A_REPLY), cancel));
            reply.into_iter().flat_map(|it| it.line).take(1).collect()
        });
        Judgement::Wrong { refutation }
    }

    fn judge_any_win(&mut self, reached: &Gomoku, budget: &Budget, cancel: &Cancel) -> Judgement {
        let half = Budget {
            time: budget.time / 2,
            ..*budget
        };
        if let Proof::Win(line) = self.gomoku.prove_loss(reached, MAX_ANSWER, &half, cancel) {
            return Judgement::still_winning(line.into_iter().map(AnyMove::from).collect());
        }
        // The search also tries quiet moves, which the prover leaves out.
        let best = self.gomoku.analyze(reached, &half, cancel).best;
        let line = best.line.into_iter().map(AnyMove::from);
        match best.loss_in {
            Some(plies) => Judgement::Continue {
                line: line.collect(),
                win_in: plies - 1,
            },
            None => Judgement::Wrong {
                refutation: line.take(MAX_REFUTATION).collect(),
            },
        }
    }
}

impl Judgement {
    /// For a move after which `line` leads to the win.
    fn still_winning(line: Vec<AnyMove>) -> Self {
        match line.len() as u32 {
            0 => Self::Solved,
            plies => Self::Continue {
                line,
                win_in: plies - 1,
            },
        }
    }
}
