//! Games between two versions of the engine, for the gate and the tuner.

use rand::SeedableRng;

use super::opening::{Variant, balanced_opening};
use super::selfplay::{PlayedGame, Turn};
use crate::ai::gomoku::board::Board;
use crate::ai::gomoku::net::Network;
use crate::ai::gomoku::resources::MemoryAndThreads;
use crate::ai::gomoku::score::{self, Score};
use crate::ai::gomoku::search::{self, Memory, Request, Tuning};
use crate::ai::gomoku::time_manager::TimeManager;
use crate::ai::{Budget, Cancel, Random};

/// A game that gets this far is called a draw.
const MAX_STONES: usize = 140;
/// A game is also a draw once it has this many stones and so many even scores in a row.
const DEAD_DRAW_STONES: usize = 60;
const DEAD_DRAW_TURNS: usize = 12;
pub(super) const LEVEL: Score = 25;

/// One version of the engine.
#[derive(Clone, Copy)]
pub(crate) struct EngineVersion<'a> {
    pub(crate) network: &'a Network,
    pub(crate) tuning: &'a Tuning,
}

/// Two games from one opening, with the colours swapped.
pub(crate) struct GamePair {
    /// The challenger's points, from 0 to 2.
    pub(crate) points: f64,
    pub(crate) games: [PlayedGame; 2],
}

/// Plays the opening that belongs to `seed`, with `budget` for each move. Unless a `variant` is
/// given, the seed chooses it.
pub(crate) fn play_pair(
    challenger: EngineVersion,
    champion: EngineVersion,
    seed: u64,
    variant: Option<Variant>,
    budget: &Budget,
) -> GamePair {
    let random = &mut Random::seed_from_u64(seed);
    let variant = variant.unwrap_or_else(|| Variant::draw(random));
    let opening = balanced_opening(variant, champion.network, random);
    let [(first, there), (second, back)] = [[challenger, champion], [champion, challenger]]
        .map(|sides| play_out(variant.board_after(&opening), sides, budget));
    GamePair {
        points: first + 1.0 - second,
        games: [there, back].map(|turns| PlayedGame::new(seed, variant, &opening, turns)),
    }
}

/// The points of the side that moves first, and the moves.
fn play_out(mut board: Board, sides: [EngineVersion; 2], budget: &Budget) -> (f64, Vec<Turn>) {
    let mut memories = sides.map(|_| Memory::new(MemoryAndThreads::for_budget(budget).table_bytes));
    let mut turns = Vec::new();
    while board.stones() < MAX_STONES && !board.has_no_legal_move() && !is_dead_draw(&board, &turns)
    {
        let side = turns.len() % 2;
        let is_forced = board.forced_play().only_block().is_some();
        let mut time = TimeManager::without_reserve(
            &if is_forced { Budget::nodes(0) } else { *budget },
            &Cancel::default(),
        );
        let request = Request {
            tuning: sides[side].tuning,
            ..Request::new(sides[side].network)
        };
        let report = search::run(&board, &request, &mut memories[side], &mut time);
        let (cell, score) = (report.best().first_move(), report.best().score);
        turns.push(Turn(cell.index(), cell.index(), score));
        if score::is_win(score) {
            return (f64::from(side == 0), turns);
        }
        board.play(cell);
    }
    (0.5, turns)
}

pub(super) fn is_dead_draw(board: &Board, turns: &[Turn]) -> bool {
    let latest = turns.last_chunk::<DEAD_DRAW_TURNS>();
    board.stones() >= DEAD_DRAW_STONES
        && latest.is_some_and(|latest| latest.iter().all(|turn| turn.2.abs() <= LEVEL))
}
