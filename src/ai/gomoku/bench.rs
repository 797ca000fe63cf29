//! A fixed set of searches. Their speed measures the machine, and their node count shows whether
//! the search has changed.

use std::time::{Duration, Instant};

use super::board::Board;
pub(crate) use super::net::Backend;
use super::net::Network;
use super::search::{self, Memory, Request, Tuning};
use super::time_manager::TimeManager;
use crate::ai::Cancel;
use crate::games::Size;
use crate::games::gomoku::Rule;

const TABLE_BYTES: usize = 16 << 20;

/// Positions from the engine's own games: the side of the board, the rule and the moves.
const POSITIONS: [(u8, Rule, &str); 12] = [
    (15, Rule::Freestyle, "i4 m7 i10 k6 k5 l7"),
    (15, Rule::Freestyle, "m10 m9 j7 k8 k6 l5 j9 k10 k9 j8 l8"),
    (
        15,
        Rule::Freestyle,
        "k9 j6 i5 h5 k6 k8 j7 i8 h8 g7 l7 m8 j8 k7 m9 l9",
    ),
    (15, Rule::Freestyle, "k13 m12 h12 h10 i10 j11 i12 i11 k11"),
    (15, Rule::Freestyle, "c6 f8 d7 f9 e6 f7"),
    (
        15,
        Rule::Freestyle,
        "i13 k13 k10 k11 i11 i10 j11 i12 g10 f11 g9",
    ),
    (
        15,
        Rule::Freestyle,
        "f10 f13 d13 g10 h11 i11 i8 j9 k9 h8 g7 f7 j6 k6 h5 g5 f4",
    ),
    (15, Rule::Freestyle, "m7 m4 i4 i7 i3 i5 k7 l6 h6 k6 l5"),
    (15, Rule::Standard, "d12 e12 e10 f10 g11"),
    (15, Rule::Renju, "m9 l10 j8 k7 k10 j11 k12 k9 i11 l7"),
    (
        15,
        Rule::Renju,
        "k8 k12 l12 k9 j11 k11 k13 j9 l9 k10 m11 j14 l11 l10 n10 o9 m10",
    ),
    (
        20,
        Rule::Freestyle,
        "f12 g13 f14 e14 c16 e16 e15 f15 g16 g12 g14 h11",
    ),
];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Measurement {
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
}

impl Measurement {
    pub(crate) fn nodes_per_second(self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64()) as u64
    }
}

/// Searches every position to `depth` on one thread.
pub(crate) fn run(depth: u32, backend: Backend) -> Measurement {
    let add = |total: Measurement, one: Measurement| Measurement {
        nodes: total.nodes + one.nodes,
        time: total.time + one.time,
    };
    each_position(depth, backend, &Tuning::SHIPPED).fold(Measurement::default(), add)
}

pub(super) fn each_position(
    depth: u32,
    backend: Backend,
    tuning: &Tuning,
) -> impl Iterator<Item = Measurement> {
    let request = Request {
        backend,
        tuning,
        max_depth: depth,
        ..Request::new(Network::shipped())
    };
    POSITIONS.into_iter().map(move |(side, rule, moves)| {
        let size = Size::square(side);
        let mut board = Board::new(size, rule);
        for name in moves.split_whitespace() {
            board.play(
                size.parse_point(name)
                    .expect("the tests run every position")
                    .into(),
            );
        }
        let mut memory = Memory::new(TABLE_BYTES);
        let mut time = TimeManager::for_nodes(u64::MAX, &Cancel::default());
        let start = Instant::now();
        search::run(&board, &request, &mut memory, &mut time);
        Measurement {
            nodes: time.nodes(),
            time: start.elapsed(),
        }
    })
}
