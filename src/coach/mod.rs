//! Hints with reasons, reviews, lessons, puzzles and a player's progress.

mod assessment;
mod auto_level;
mod bingo;
mod evaluation;
mod exercise;
mod forced_win;
mod gomoku;
mod guide;
mod hint;
mod lesson;
mod lines;
mod puzzle;
mod review;
mod statistics;
mod takeaway;
mod threats;
mod tictactoe;

pub(crate) use assessment::{Assessment, chance_of};
pub(crate) use auto_level::AutoLevel;
pub(crate) use bingo::calls_to_win;
pub(crate) use evaluation::Evaluation;
pub(crate) use exercise::{Exercise, Goal, Judgement, OwnPuzzle, Try};
pub(crate) use forced_win::horizon;
pub(crate) use guide::{Remedy, Warning};
pub(crate) use hint::{Advice, Hint, Reason};
pub(crate) use lesson::{Help as LessonHelp, Lesson, Step as LessonStep, lesson_for, lessons};
pub(crate) use lines::Highlight;
pub(crate) use puzzle::{
    Grade, Puzzle, PuzzleMiner, PuzzleProgress, PuzzleSet, idea, puzzle_of_the_day, puzzles,
};
pub(crate) use review::{Finding, Review, Scope};
pub(crate) use statistics::{GameResult, Statistics, Tally, Verdict};
pub(crate) use takeaway::{Mistake, MistakeKind, Takeaway};

use crate::ai::bingo::BingoPlayer;
use rand::SeedableRng;

use crate::ai::gomoku::{Engine, OpeningPlan, OpeningTurn};
use crate::ai::{Budget, Cancel, Random};
use crate::games::{AnyGame, AnyMove, AnyView, Game};
use crate::referee::{Command, Phase, Situation};

/// Gives hints and reviews. It holds the engines and their tables, and is cheap to make.
#[derive(Default)]
pub(crate) struct Coach {
    bingo: BingoPlayer,
    gomoku: Engine,
    opening: OpeningPlan,
}

/// The opponent's most urgent threat against the side to move. A player who can win at once
/// is not sent off to defend.
pub(crate) fn guide(view: &AnyView) -> Option<Warning> {
    if view.outcome().is_some() {
        return None;
    }
    match view {
        AnyView::Bingo(view) => bingo::warning(view),
        AnyView::TicTacToe(game) => tictactoe::warning(game),
        AnyView::Gomoku(game) => gomoku::warning(game),
    }
}

impl Coach {
    /// A hint for whatever the player to act must do.
    pub(crate) fn advise(
        &mut self,
        situation: &Situation,
        budget: &Budget,
        cancel: &Cancel,
    ) -> Option<Advice> {
        let budget = budget.under(situation.clock);
        if situation.phase == Phase::Fill {
            return None;
        }
        let Some(game) = situation
            .view
            .as_gomoku()
            .filter(|_| situation.phase != Phase::Move)
        else {
            return self
                .hint(&situation.view, &budget, cancel)
                .map(Advice::Move);
        };
        let random = &mut Random::seed_from_u64(situation.moves.len() as u64);
        let mut turn = OpeningTurn {
            engine: &mut self.gomoku,
            plan: &mut self.opening,
            game,
            budget,
            cancel,
            random,
        };
        let reason = match situation.phase {
            Phase::Offer(_) => Reason::StrongOffer,
            Phase::Pick(_) => Reason::WeakestOffer,
            _ => Reason::KeepsEven,
        };
        match turn.act(&situation.phase)? {
            Command::Move(mv) => Some(Advice::Move(Hint { mv, reason })),
            Command::Choose(choice) => Some(Advice::Choice(choice)),
            _ => None,
        }
    }

    /// The best move with its reason. `None` if the game is over, or if it was cancelled too early.
    pub(crate) fn hint(
        &mut self,
        view: &AnyView,
        budget: &Budget,
        cancel: &Cancel,
    ) -> Option<Hint> {
        if view.outcome().is_some() {
            return None;
        }
        match view {
            AnyView::Bingo(view) => bingo::hint(&mut self.bingo, view, cancel),
            AnyView::TicTacToe(game) => tictactoe::hint(game),
            AnyView::Gomoku(game) if game.must_pass() => Some(Hint {
                mv: AnyMove::Pass,
                reason: Reason::MustPass,
            }),
            AnyView::Gomoku(game) => {
                gomoku::hint(game, &self.gomoku.analyze(game, budget, cancel).best)
            }
        }
    }

    /// Judges a position. The result is exact in Bingo and Tic-Tac-Toe.
    pub(crate) fn assess(
        &mut self,
        position: &AnyGame,
        budget: &Budget,
        cancel: &Cancel,
    ) -> Assessment {
        if let Some(outcome) = position.outcome() {
            return Assessment::proved(outcome, Vec::new());
        }
        match position {
            AnyGame::Bingo(game) => bingo::assess(&mut self.bingo, game, cancel),
            AnyGame::TicTacToe(game) => tictactoe::assess(game),
            AnyGame::Gomoku(game) => {
                gomoku::assess(game, &self.gomoku.analyze(game, budget, cancel).best)
            }
        }
    }
}

/// The position that `mv` leads to, if it is legal.
fn after<G: Game>(position: &G, mv: G::Move) -> Option<G> {
    let mut next = position.clone();
    next.play(mv).is_ok().then_some(next)
}
