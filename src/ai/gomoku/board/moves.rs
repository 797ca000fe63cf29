//! Making and unmaking moves: the innermost loop of the engine.

use super::Board;
use super::cell::{Cell, CellSet, Direction};
use super::spot::Reading;
use super::threat::{Tally, Threat};
use crate::games::gomoku::Stone;

/// The part of a board that is cheaper to copy than to undo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Summary {
    pub(super) hash: u64,
    pub(super) tallies: [Tally; 2],
    pub(super) threat_keys: [u32; 2],
    /// For each colour, the empty points where it makes a four or better.
    pub(super) fours: [CellSet; 2],
    /// The empty points that share a possible five with some stone.
    pub(super) near: CellSet,
}

/// More than the 41 points that a move can touch, and a power of two to spare bounds checks.
const LOG_LENGTH: usize = 64;

/// A reading that a move overwrote.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reread {
    old: Reading,
    pub(crate) cell: Cell,
    direction: u16,
}

/// A point whose threats a move may have changed, and what they were.
#[derive(Clone, Copy, Default)]
struct Regraded {
    cell: Cell,
    old: [Threat; 2],
}

/// What it takes to undo one move. Steps are used again, so the logs are never cleared.
#[derive(Clone)]
pub(super) struct Step {
    pub(super) cell: Cell,
    stone: Stone,
    pub(super) before: Summary,
    reread: [Reread; LOG_LENGTH],
    regraded: [Regraded; LOG_LENGTH],
    lengths: Lengths,
}

#[derive(Clone, Copy, Default)]
struct Lengths {
    reread: usize,
    regraded: usize,
}

impl Step {
    #[cold]
    fn add_blank_to(steps: &mut Vec<Self>) {
        steps.push(Self {
            cell: Cell::default(),
            stone: Stone::Black,
            before: Summary::default(),
            reread: [Reread::default(); LOG_LENGTH],
            regraded: [Regraded::default(); LOG_LENGTH],
            lengths: Lengths::default(),
        });
    }

    /// The covered point, and every empty one whose lines changed.
    pub(super) fn reread(&self) -> &[Reread] {
        &self.reread[..self.lengths.reread]
    }
}

impl Board {
    /// Puts a stone of the side to move on an empty cell.
    pub(crate) fn play(&mut self, cell: Cell) {
        debug_assert!(self.empty.contains(cell));
        if self.steps.len() == self.stones {
            Step::add_blank_to(&mut self.steps);
        }
        let (stone, hash) = (self.to_move, self.hash_after(cell));
        let step = &mut self.steps[self.stones];
        (step.cell, step.stone) = (cell, stone);
        step.before = self.now;

        self.lines.toggle(cell, stone);
        self.empty.remove(cell);
        self.reread_lines(cell);
        self.regrade_points(cell);
        self.now.near.insert_star(cell);
        self.now.near = self.now.near.intersection(&self.empty);
        self.now.hash = hash;
        self.to_move = stone.other();
        self.stones += 1;
    }

    /// Looks up every line through `played` afresh, and notes whose patterns changed.
    #[inline(always)]
    fn reread_lines(&mut self, played: Cell) {
        let (tables, spots, lines) = (self.tables, &mut *self.spots, &self.lines);
        let step = &mut self.steps[self.stones];
        step.reread[0] = Reread {
            old: spots[played.index()].0[0],
            cell: played,
            direction: 0,
        };
        let mut lengths = Lengths {
            reread: 1,
            regraded: 0,
        };
        for direction in Direction::ALL {
            let line = lines.through(played, direction);
            for steps in line.window(0).empty_neighbours(tables.reach) {
                let cell = played.step(direction, steps);
                let new = tables.read(line.window(steps));
                let old = std::mem::replace(&mut spots[cell.index()].0[direction as usize], new);
                step.reread[lengths.reread % LOG_LENGTH] = Reread {
                    old,
                    cell,
                    direction: direction as u16,
                };
                lengths.reread += 1;
                // Always written and seldom kept, since a branch here could not be predicted.
                step.regraded[lengths.regraded % LOG_LENGTH].cell = cell;
                lengths.regraded += usize::from(new.has_other_patterns_than(old));
            }
        }
        step.lengths = lengths;
    }

    #[inline(always)]
    fn regrade_points(&mut self, played: Cell) {
        let (tables, threats, now) = (self.tables, &mut *self.threats, &mut self.now);
        let step = &mut self.steps[self.stones];
        for (at, threat) in threats[played.index()].into_iter().enumerate() {
            now.tallies[at].replace(threat, Threat::Quiet);
            now.threat_keys[at] ^= threat_key(played, threat);
            now.fours[at].remove(played);
        }
        for point in &mut step.regraded[..step.lengths.regraded] {
            let new = tables.threats(&self.spots[point.cell.index()]);
            point.old = std::mem::replace(&mut threats[point.cell.index()], new);
            for (at, (was, is)) in point.old.into_iter().zip(new).enumerate() {
                now.tallies[at].replace(was, is);
                now.threat_keys[at] ^= threat_key(point.cell, was) ^ threat_key(point.cell, is);
                now.fours[at].toggle_if(point.cell, (was >= Threat::Four) != (is >= Threat::Four));
            }
        }
    }

    /// Takes back the last move.
    pub(crate) fn undo(&mut self) {
        self.stones -= 1;
        let (step, spots, threats) = (
            &self.steps[self.stones],
            &mut *self.spots,
            &mut *self.threats,
        );
        for point in step.reread() {
            spots[point.cell.index()].0[usize::from(point.direction) % Direction::ALL.len()] =
                point.old;
        }
        for point in &step.regraded[..step.lengths.regraded] {
            threats[point.cell.index()] = point.old;
        }
        self.lines.toggle(step.cell, step.stone);
        self.empty.insert(step.cell);
        self.to_move = step.stone;
        self.now = step.before;
    }

    /// Takes back every move.
    #[cfg(feature = "train")]
    pub(crate) fn clear(&mut self) {
        while self.stones > 0 {
            self.undo();
        }
    }
}

/// A scrambled number for a point where a stone makes an open three or better, and else zero.
#[inline(always)]
fn threat_key(cell: Cell, threat: Threat) -> u32 {
    const SCRAMBLE: u32 = 0x9E37_79B1;
    let is_forcing = u32::from(threat >= Threat::OpenThree);
    ((cell.index() * Threat::COUNT + threat as usize) as u32 * is_forcing).wrapping_mul(SCRAMBLE)
}
