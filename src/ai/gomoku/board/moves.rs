//! Making and unmaking moves: the innermost loop of the engine.

use super::Board;
use super::cell::{Cell, CellSet, Direction};
use super::spot::LineState;
use super::threat::{Threat, ThreatCounts};
use crate::games::gomoku::Stone;

/// The part of a board that undo restores from a copy, since that is cheaper than reversing it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Summary {
    pub(super) hash: u64,
    pub(super) tallies: [ThreatCounts; 2],
    pub(super) threat_keys: [u32; 2],
    /// For each colour, the empty points where it makes a four or better.
    pub(super) fours: [CellSet; 2],
    /// The empty points that share a possible five with some stone.
    pub(super) near: CellSet,
}

/// A move touches at most 41 points. A power of two avoids bounds checks.
const LOG_LENGTH: usize = 64;

/// The old state of one line of a point, kept so that the move that changed it can be undone.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineUndo {
    old: LineState,
    pub(crate) cell: Cell,
    direction: u16,
}

/// The old threats of a point, kept so that the move that changed them can be undone.
#[derive(Clone, Copy, Default)]
struct ThreatUndo {
    cell: Cell,
    old: [Threat; 2],
}

/// All that is needed to undo one move. These records are reused, so their logs are never cleared.
#[derive(Clone)]
pub(super) struct Step {
    pub(super) cell: Cell,
    stone: Stone,
    pub(super) before: Summary,
    line_undos: [LineUndo; LOG_LENGTH],
    threat_undos: [ThreatUndo; LOG_LENGTH],
    lengths: Lengths,
}

#[derive(Clone, Copy, Default)]
struct Lengths {
    line_undos: usize,
    threat_undos: usize,
}

impl Step {
    #[cold]
    fn add_blank_to(steps: &mut Vec<Self>) {
        steps.push(Self {
            cell: Cell::default(),
            stone: Stone::Black,
            before: Summary::default(),
            line_undos: [LineUndo::default(); LOG_LENGTH],
            threat_undos: [ThreatUndo::default(); LOG_LENGTH],
            lengths: Lengths::default(),
        });
    }

    /// The point of the move, and every empty point whose lines it changed.
    pub(super) fn line_undos(&self) -> &[LineUndo] {
        &self.line_undos[..self.lengths.line_undos]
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
        self.update_lines(cell);
        self.update_threats(cell);
        self.now.near.insert_star(cell);
        self.now.near = self.now.near.intersection(&self.empty);
        self.now.hash = hash;
        self.to_move = stone.other();
        self.stones += 1;
    }

    /// Updates the points on every line through `played`, and notes those whose patterns changed.
    #[inline(always)]
    fn update_lines(&mut self, played: Cell) {
        let (tables, spots, lines) = (self.tables, &mut *self.spots, &self.lines);
        let step = &mut self.steps[self.stones];
        step.line_undos[0] = LineUndo {
            old: spots[played.index()].0[0],
            cell: played,
            direction: 0,
        };
        let mut lengths = Lengths {
            line_undos: 1,
            threat_undos: 0,
        };
        for direction in Direction::ALL {
            let line = lines.through(played, direction);
            for steps in line.window(0).empty_neighbours(tables.reach) {
                let cell = played.step(direction, steps);
                let new = tables.read(line.window(steps));
                let old = std::mem::replace(&mut spots[cell.index()].0[direction as usize], new);
                step.line_undos[lengths.line_undos % LOG_LENGTH] = LineUndo {
                    old,
                    cell,
                    direction: direction as u16,
                };
                lengths.line_undos += 1;
                // The entry is always written but only counted if needed, because a branch here
                // would be slow.
                step.threat_undos[lengths.threat_undos % LOG_LENGTH].cell = cell;
                lengths.threat_undos += usize::from(new.has_other_patterns_than(old));
            }
        }
        step.lengths = lengths;
    }

    #[inline(always)]
    fn update_threats(&mut self, played: Cell) {
        let (tables, threats, now) = (self.tables, &mut *self.threats, &mut self.now);
        let step = &mut self.steps[self.stones];
        for (at, threat) in threats[played.index()].into_iter().enumerate() {
            now.tallies[at].replace(threat, Threat::Quiet);
            now.threat_keys[at] ^= threat_key(played, threat);
            now.fours[at].remove(played);
        }
        for point in &mut step.threat_undos[..step.lengths.threat_undos] {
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
        let step = &self.steps[self.stones];
        let spots = &mut *self.spots;
        let threats = &mut *self.threats;
        for point in step.line_undos() {
            spots[point.cell.index()].0[usize::from(point.direction) % Direction::ALL.len()] =
                point.old;
        }
        for point in &step.threat_undos[..step.lengths.threat_undos] {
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

/// A hash value for a point where a stone makes an open three or better. Otherwise zero.
#[inline(always)]
fn threat_key(cell: Cell, threat: Threat) -> u32 {
    const SCRAMBLE: u32 = 0x9E37_79B1;
    let is_forcing = u32::from(threat >= Threat::OpenThree);
    ((cell.index() * Threat::COUNT + threat as usize) as u32 * is_forcing).wrapping_mul(SCRAMBLE)
}
