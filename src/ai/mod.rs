//! Opponents and analysis: a position and a budget go in, a move comes out.

mod attention;
pub(crate) mod bingo;
mod budget;
pub(crate) mod gomoku;
pub(crate) mod tictactoe;

pub(crate) use budget::{Budget, Cancel};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::games::bingo::{Bingo, NumberSet};
use crate::games::{AnyMove, AnyView, Game, Outcome};
use crate::referee::{Command, Difficulty, Opponent, Phase, Situation};

/// The nodes for judging a draw offer, and for each opening step of a level below the expert.
const NODES_TO_JUDGE: u64 = 60_000;

/// The generator behind every choice. Its sequence is the same on every machine.
pub(crate) type Random = rand_pcg::Pcg64Mcg;

/// A built-in opponent, with what it remembers from move to move.
pub(crate) struct Ai {
    opponent: Opponent,
    random: Random,
    bingo: bingo::BingoPlayer,
    gomoku: gomoku::Engine,
    plan: gomoku::OpeningPlan,
    has_offered_draw: bool,
}

impl Ai {
    pub(crate) fn new(opponent: Opponent, seed: u64) -> Self {
        Self {
            opponent,
            random: Random::seed_from_u64(seed),
            bingo: bingo::BingoPlayer::default(),
            gomoku: gomoku::Engine::default(),
            plan: gomoku::OpeningPlan::default(),
            has_offered_draw: false,
        }
    }

    /// The move, choice or answer that `situation` calls for. `None` if the game is over.
    pub(crate) fn act(
        &mut self,
        situation: &Situation,
        budget: &Budget,
        cancel: &Cancel,
    ) -> Option<Command> {
        let (view, timed) = (&situation.view, budget.under(situation.clock));
        let counted = || Budget::nodes(NODES_TO_JUDGE).under(situation.clock);
        match view.as_gomoku() {
            _ if situation.is_offered_draw => {
                Some(match self.is_better(situation, &counted(), cancel) {
                    true => Command::DeclineDraw,
                    false => Command::AcceptDraw,
                })
            }
            Some(game) if situation.phase != Phase::Move => {
                let budget = if self.opponent == Opponent::Level(Difficulty::EXPERT) {
                    timed
                } else {
                    counted()
                };
                let Self {
                    gomoku: engine,
                    plan,
                    random,
                    ..
                } = self;
                gomoku::OpeningTurn {
                    engine,
                    plan,
                    game,
                    budget,
                    cancel,
                    random,
                }
                .act(&situation.phase)
            }
            Some(game)
                if !self.has_offered_draw
                    && self.opponent != Opponent::Random
                    && game.is_dead() =>
            {
                self.has_offered_draw = true;
                Some(Command::OfferDraw)
            }
            _ => self
                .choose(view, situation.moves.last().copied(), &timed, cancel)
                .map(Command::Move),
        }
    }

    fn is_better(&mut self, situation: &Situation, budget: &Budget, cancel: &Cancel) -> bool {
        /// A smaller lead is within the noise of the search.
        const LEAD: f32 = 0.02;
        /// When the other card is hidden, we count as ahead if we need no more calls than this.
        const NEAR_BINGO: usize = 2;
        let (seat, win) = (situation.seat, Outcome::Win(situation.seat));
        match &situation.view {
            AnyView::Bingo(view) => match Bingo::seen_in(view) {
                Some(game) => self.bingo.perfect_outcome(&game, cancel) == Some(win),
                None => bingo::visible_chances(view, seat)
                    .is_some_and(|own| own.calls_to_win() <= NEAR_BINGO),
            },
            AnyView::TicTacToe(game) => tictactoe::perfect_outcome(game) == win,
            AnyView::Gomoku(game) if game.is_dead() => false,
            AnyView::Gomoku(game) => {
                // A new engine is used, so that the one playing the game keeps its table.
                let chance = gomoku::Engine::default()
                    .analyze(game, budget, cancel)
                    .best
                    .win_chance;
                (if game.to_move() == seat {
                    chance
                } else {
                    1.0 - chance
                }) > 0.5 + LEAD
            }
        }
    }

    /// A legal move, or `None` if the game is over. Cancelling gives the best move found so far.
    pub(crate) fn choose(
        &mut self,
        view: &AnyView,
        last_move: Option<AnyMove>,
        budget: &Budget,
        cancel: &Cancel,
    ) -> Option<AnyMove> {
        let random = &mut self.random;
        if view.outcome().is_some() {
            return None;
        }
        let level = match self.opponent {
            Opponent::Level(level) => level,
            Opponent::Greedy if let AnyView::Bingo(view) = view => {
                let card = view.card(view.to_move())?;
                return bingo::greedy_call(card, view.called).map(AnyMove::from);
            }
            Opponent::Random if let AnyView::Bingo(view) = view => {
                let mut open = NumberSet::ALL.minus(view.called).iter();
                return open
                    .nth(random.random_range(..open.len()))
                    .map(AnyMove::from);
            }
            Opponent::Random | Opponent::Greedy => {
                return view.legal_moves().choose(random).copied();
            }
        };
        Some(match view {
            AnyView::Bingo(view) => self.bingo.choose(view, level, cancel, random)?.into(),
            AnyView::TicTacToe(game) => tictactoe::choose(game, level, random)?.into(),
            AnyView::Gomoku(game) => {
                let last_move = last_move.and_then(|mv| mv.try_into().ok());
                let turn = gomoku::Turn {
                    game,
                    level,
                    last_move,
                };
                self.gomoku
                    .choose(turn, budget, cancel, random, &mut |_| ())?
                    .into()
            }
        })
    }
}
