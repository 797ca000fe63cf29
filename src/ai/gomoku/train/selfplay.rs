//! The engine's games against itself, which are all that it learns from.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::duel::{EngineVersion, is_dead_draw};
use super::opening::{Variant, balanced_opening};
use crate::ai::gomoku::board::{Board, Cell, ForcedPlay};
use crate::ai::gomoku::net::{Backend, Evaluator, LAYER_SHIFT, Logit, Network};
use crate::ai::gomoku::score::{self, Score};
use crate::ai::gomoku::search::{self, Memory, Request};
use crate::ai::gomoku::time_manager::TimeManager;
use crate::ai::{Cancel, Random};
use crate::games::gomoku::Rule;
use crate::games::{Point, Size};

const FORMAT: u32 = 1;
const TABLE_BYTES: usize = 1 << 20;
/// A game stops as a draw with this many stones, or with this few points left. The network has to
/// see crowded boards to learn that they are drawn, but the very last moves teach nothing.
const MAX_STONES: usize = 240;
const MIN_ROOM: usize = 24;
/// A game that looks dead goes on with this many times fewer nodes.
const DEAD_DRAW_SAVING: u64 = 8;
/// A game stops once the five is this near: the search sees the rest without the network.
const OBVIOUS_PLIES: u32 = 7;
/// How often a move is drawn from the policy instead. A search meets many poor moves, and the
/// network has to know what follows them. Each game takes one of these rates: only the careful
/// games last long enough to show late positions.
const EXPLORATION: [f64; 4] = [0.2, 0.14, 0.06, 0.02];
const EXPLORATION_TEMPERATURE: f64 = 1.5;

/// One game, as a line of a games file. Points are numbered 32 to a row from the top left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlayedGame {
    format: u32,
    pub(crate) seed: u64,
    size: String,
    rule: String,
    pub(super) opening: Vec<usize>,
    pub(super) turns: Vec<Turn>,
}

/// The move played, the move that the search liked best, and its score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Turn(pub(super) usize, pub(super) usize, pub(super) Score);

impl PlayedGame {
    pub(super) fn new(seed: u64, variant: Variant, opening: &[Point], turns: Vec<Turn>) -> Self {
        Self {
            format: FORMAT,
            seed,
            size: variant.size.to_string(),
            rule: variant.rule.to_string(),
            opening: opening
                .iter()
                .map(|&point| Cell::from(point).index())
                .collect(),
            turns,
        }
    }

    /// `None` if the game is of another version or names no board or rule.
    pub(super) fn variant(&self) -> Option<Variant> {
        let size: Size = self.size.parse().ok()?;
        let rule = self.rule.trim().parse::<Rule>().ok()?;
        (self.format == FORMAT).then_some(Variant { size, rule })
    }

    pub(crate) fn positions(&self) -> usize {
        self.turns.len()
    }
}

/// The game that belongs to `seed`, at `nodes` a move.
pub(crate) fn play_game(player: EngineVersion, seed: u64, nodes: u64) -> PlayedGame {
    let network = player.network;
    let random = &mut Random::seed_from_u64(seed);
    let variant = Variant::draw(random);
    let opening = balanced_opening(variant, network, random);
    let mut board = variant.board_after(&opening);
    let mut memory = Memory::new(TABLE_BYTES);
    let request = Request {
        tuning: player.tuning,
        ..Request::new(network)
    };
    let exploration = EXPLORATION[random.random_range(0..EXPLORATION.len())];
    let mut turns = Vec::new();
    while board.stones() < MAX_STONES && board.room() > MIN_ROOM && !board.has_no_legal_move() {
        let forced_play = board.forced_play();
        let is_forced = forced_play.only_block().is_some();
        let nodes = match () {
            () if is_forced => 0,
            () if is_dead_draw(&board, &turns) => nodes / DEAD_DRAW_SAVING,
            () => nodes,
        };
        let mut time = TimeManager::for_nodes(nodes, &Cancel::default());
        let report = search::run(&board, &request, &mut memory, &mut time);
        let (best, score) = (report.best().first_move(), report.best().score);
        let explores = forced_play == ForcedPlay::Free
            && !score::is_proof(score)
            && random.random_bool(exploration);
        let played = explores
            .then(|| explore(&board, network, random))
            .flatten()
            .unwrap_or(best);
        turns.push(Turn(played.index(), best.index(), score));
        if score::plies_to_win(score.abs()).is_some_and(|plies| plies <= OBVIOUS_PLIES) {
            break;
        }
        board.play(played);
    }
    PlayedGame::new(seed, variant, &opening, turns)
}

fn explore(board: &Board, network: &Network, random: &mut Random) -> Option<Cell> {
    let mut rated = Vec::new();
    let cells = board.defences().unwrap_or(*board.near());
    Evaluator::new(network, Backend::fastest(), board).rate_moves(board, &cells, &mut rated);
    rated.retain(|&(cell, _)| board.allows(cell, board.to_move()));
    let scale = f64::from(1 << LAYER_SHIFT) * EXPLORATION_TEMPERATURE;
    let weight = |&(_, logit): &(Cell, Logit)| (f64::from(logit) / scale).exp();
    rated
        .choose_weighted(random, weight)
        .ok()
        .map(|&(cell, _)| cell)
}
