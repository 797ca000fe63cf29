//! Which rows of the network's tables learn together.
//!
//! Most rows are rare. So each is learnt as a sum: a part of its own, which is pulled towards zero,
//! and parts that it shares with similar rows. Only the sums are shipped.

use rand::RngExt;

use super::graph::{Row, flat};
use super::layer::add_scaled;
use crate::ai::Random;
use crate::ai::gomoku::board::{
    LINK_REACH, Link, Pattern, SHAPE_HALVES, Shape, patterns_of_shapes,
};
use crate::ai::gomoku::net::POINT_SHIFT;
use crate::ai::gomoku::net::features::{
    DIAGONAL_ROWS, GATE_KINDS, GATES, ROWS, THREAT_KINDS, THREAT_PAIRS, THREAT_ROWS,
};

/// The largest number that a byte of the network holds.
pub(super) const MAX_ENTRY: f32 = i8::MAX as f32 / (1 << POINT_SHIFT) as f32;

pub(super) struct Sharing {
    /// Each pair is a row and one of its parts.
    pub(super) pairs: Vec<(usize, usize)>,
    /// The parts before this one belong to few rows.
    pub(super) rare: usize,
}

impl Sharing {
    /// A line shares parts with the same line in other directions, with lines that have one of its
    /// halves, and with lines of the same patterns. A pair of threats shares a part across rules.
    pub(super) fn of_embeddings() -> Self {
        const HALF_PARTS: usize = ROWS + Shape::COUNT;
        const PATTERN_PARTS: usize = HALF_PARTS + SHAPE_HALVES;
        const THREAT_PARTS: usize = PATTERN_PARTS + Pattern::ALL.len() * Pattern::ALL.len();
        let mut pairs: Vec<_> = (0..ROWS).map(|row| (row, row)).collect();
        let shapes = Shape::all_halves().zip(patterns_of_shapes());
        for (shape, ([low, high], [own, other])) in shapes.enumerate() {
            let patterns = PATTERN_PARTS + own as usize * Pattern::ALL.len() + other as usize;
            for part in [ROWS + shape, HALF_PARTS + low, HALF_PARTS + high, patterns] {
                pairs.extend([(shape, part), (DIAGONAL_ROWS + shape, part)]);
            }
        }
        let across_rules = |kind| (THREAT_ROWS + kind, THREAT_PARTS + kind % THREAT_PAIRS);
        pairs.extend((0..THREAT_KINDS).map(across_rules));
        pairs.sort_unstable();
        Self {
            pairs,
            rare: HALF_PARTS,
        }
    }

    /// A gate shares a part with the other gates of its link, and for each colour one with the gates
    /// of that strength and distance. Where there is no link, the gates have no parts and stay zero.
    pub(super) fn of_gates() -> Self {
        let mut pairs = Vec::new();
        for link in Link::all().filter(|&link| link != Link::default()) {
            let [own, other] = link.strengths();
            for kind in 0..GATE_KINDS {
                let gate = link.index() * GATE_KINDS + kind;
                let [own, other] = [own, Link::STRENGTHS + other].map(|strength| {
                    GATES + Link::COUNT + strength * LINK_REACH + kind % LINK_REACH
                });
                pairs.extend([gate, GATES + link.index(), own, other].map(|part| (gate, part)));
            }
        }
        Self { pairs, rare: GATES }
    }

    /// The biases of a pair of threats share a part across rules.
    pub(super) fn of_biases() -> Self {
        let parts = |kind| [(kind, kind), (kind, THREAT_KINDS + kind % THREAT_PAIRS)];
        Self {
            pairs: (0..THREAT_KINDS).flat_map(parts).collect(),
            rare: THREAT_KINDS,
        }
    }

    pub(super) fn parts(&self) -> usize {
        self.pairs
            .iter()
            .map(|&(_, part)| part + 1)
            .max()
            .unwrap_or(0)
    }

    pub(super) fn add_parts(&self, rows: &mut [Row], parts: &[Row]) {
        for &(row, part) in &self.pairs {
            add_scaled(&mut rows[row].0, &parts[part].0, 1.0);
        }
    }

    /// Adds to `rows` shared parts that are random around `mean`.
    pub(super) fn randomise(&self, rows: &mut [Row], mean: f32, random: &mut Random) {
        const REACH: f32 = 0.04;
        let mut parts = vec![Row::default(); self.parts()];
        flat(&mut parts[self.rare..]).fill_with(|| mean + random.random_range(-REACH..REACH));
        self.add_parts(rows, &parts);
    }
}
