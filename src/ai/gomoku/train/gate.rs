//! The match that new weights must win before they are shipped.

use rand::SeedableRng;

use super::opening::{Variant, balanced_opening};
use crate::ai::gomoku::board::{Board, Urgency};
use crate::ai::gomoku::net::Network;
use crate::ai::gomoku::score;
use crate::ai::gomoku::search::{self, Request, Table};
use crate::ai::gomoku::watch::Watch;
use crate::ai::{Cancel, Random};

const TABLE_BYTES: usize = 2 << 20;
/// A game that gets this far is called a draw.
const MOST_STONES: usize = 140;

/// The challenger's points, from 0 to 2, in both colours of the opening that belongs to `seed`.
pub(crate) fn gate_pair(challenger: &Network, champion: &Network, seed: u64, nodes: u64) -> f64 {
    let random = &mut Random::seed_from_u64(seed);
    let variant = Variant::draw(random);
    let board = variant.board_after(&balanced_opening(variant, champion, random));
    play_out(board.clone(), [challenger, champion], nodes) + 1.0
        - play_out(board, [champion, challenger], nodes)
}

/// The points of the network that moves first.
fn play_out(mut board: Board, networks: [&Network; 2], nodes: u64) -> f64 {
    let tables = [Table::new(TABLE_BYTES), Table::new(TABLE_BYTES)];
    for side in [0, 1].into_iter().cycle() {
        if board.stones() >= MOST_STONES || board.is_stalled() {
            break;
        }
        if let Urgency::Block(cell) = board.urgency() {
            board.play(cell);
            continue;
        }
        let mut watch = Watch::for_nodes(nodes, &Cancel::default());
        let report = search::run(
            &board,
            &Request::new(networks[side]),
            &tables[side],
            &mut watch,
        );
        if score::is_win(report.score) {
            return f64::from(side == 0);
        }
        board.play(report.line[0]);
    }
    0.5
}
