//! The look-up tables of one rule, built on first use.

use std::sync::OnceLock;

use strum::VariantArray;

use super::cell::{Cell, Direction};
use super::lines::{HALF_BITS, Lines, WINDOW_REACH, Window};
use super::pattern::{Classifier, Pattern, WinCondition};
use super::shape::{Half, SHAPE_REACH, Shape};
use super::spot::{LineState, PointLines};
use super::threat::{Patterns, Threat, ThreatTable};
use crate::games::gomoku::{Rule, Stone};

/// Room for every pair of halves. Any `u16` is an index, which avoids bounds checks.
const READINGS: usize = 1 << u16::BITS;

pub(super) struct Tables {
    /// How far along a line a stone changes patterns. It is one point further if an overline does
    /// not win.
    pub(super) reach: usize,
    /// The row and the column of each half in `readings`. Their sum is the index.
    before: [u16; 1 << HALF_BITS],
    after: [u16; 1 << HALF_BITS],
    readings: Box<[LineState; READINGS]>,
    threats: [ThreatTable; 2],
}

impl Tables {
    pub(super) fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Tables>; Rule::VARIANTS.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Self::build(rule))
    }

    fn build(rule: Rule) -> Self {
        let (goals, reach) = match rule {
            Rule::Freestyle => ([WinCondition::FiveOrMore; 2], SHAPE_REACH),
            Rule::Standard => ([WinCondition::ExactlyFive; 2], WINDOW_REACH),
            Rule::Caro => ([WinCondition::CaroFive; 2], WINDOW_REACH),
            Rule::Renju => (
                [WinCondition::RenjuFive, WinCondition::FiveOrMore],
                WINDOW_REACH,
            ),
        };
        let halves = Half::all(reach);
        let number = |half: Half| half.number_in(&halves) as u16;
        let row = |half: Half| number(half) * halves.len() as u16;
        Self {
            reach,
            before: std::array::from_fn(|bits| row(Half::mirrored(bits as u32, reach))),
            after: std::array::from_fn(|bits| number(Half::new(bits as u32, reach))),
            readings: read_all_pairs(&halves, goals),
            threats: goals.map(|goal| ThreatTable::new(goal == WinCondition::RenjuFive)),
        }
    }

    #[inline(always)]
    pub(super) fn read(&self, window: Window) -> LineState {
        let (before, after) = (self.before[window.before()], self.after[window.after()]);
        self.readings[usize::from(before + after)]
    }

    pub(super) fn pattern(&self, window: Window, stone: Stone) -> Pattern {
        self.read(window).pattern(stone)
    }

    pub(super) fn point_lines(&self, lines: &Lines, cell: Cell) -> PointLines {
        PointLines(Direction::ALL.map(|direction| self.read(lines.window(cell, direction))))
    }

    #[inline(always)]
    pub(super) fn threats(&self, spot: &PointLines) -> [Threat; 2] {
        let threat = |stone| self.threat(spot.patterns(stone), stone);
        [threat(Stone::Black), threat(Stone::White)]
    }

    pub(super) fn threat(&self, patterns: Patterns, stone: Stone) -> Threat {
        self.threats[stone as usize].get(patterns)
    }
}

fn read_all_pairs(halves: &[Half], goals: [WinCondition; 2]) -> Box<[LineState; READINGS]> {
    let mut classifiers = goals.map(Classifier::new);
    let shape_halves = Half::all(SHAPE_REACH);
    let sides: Vec<_> = halves
        .iter()
        .map(|half| {
            (
                Stone::BOTH.map(|s| half.shortened().seen_by(s).number_in(&shape_halves)),
                Stone::BOTH.map(|s| half.run(s)),
            )
        })
        .collect();

    let mut readings = vec![LineState::default(); READINGS];
    for (row, (first, before)) in readings.chunks_mut(halves.len()).zip(&sides) {
        for (reading, (second, after)) in row.iter_mut().zip(&sides) {
            let mut pattern = |at: usize| {
                classifiers[at]
                    .between(before[at], after[at])
                    .unless_too_weak()
            };
            let shape = |at: usize| Shape::between(first[at], second[at]);
            *reading = LineState::new([0, 1].map(|at| (shape(at), pattern(at))));
        }
    }
    readings.try_into().expect("it has that length")
}

/// What a black and a white stone make of each shape in freestyle, by [`Shape::index`].
#[cfg(feature = "train")]
pub(crate) fn patterns_of_shapes() -> Vec<[Pattern; 2]> {
    let halves = Half::all(SHAPE_REACH);
    let mut classifier = Classifier::new(WinCondition::FiveOrMore);
    let patterns = |[low, high]: [usize; 2]| {
        Stone::BOTH.map(|stone| classifier.between(halves[low].run(stone), halves[high].run(stone)))
    };
    Shape::all_halves().map(patterns).collect()
}
