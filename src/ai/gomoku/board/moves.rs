//! Making and unmaking moves: the innermost loop of the engine.

use super::Board;
use super::cell::{Cell, CellSet, Direction};
use super::spot::LineState;
use super::threat::{Threat, ThreatTotals};
use crate::games::gomoku::Stone;

/// The part of a board that undo restores from a copy, since that is cheaper than reversing it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Summary {
    pub(super) hash: u64,
    pub(super) totals: ThreatTotals,
    /// For each colour, the empty points where it makes a four or better.
    pub(super) fours: [CellSet; 2],
    /// The empty points that share a possible five with some stone.
    pub(super) near: CellSet,
    /// The empty points where either colour makes something.
    pub(super) active: CellSet,
}

/// A move touches at most 41 points. A power of two avoids bounds checks.
const LOG_LENGTH: usize = 64;

/// The old state of one line of a point, kept so that the move that changed it can be undone.
#[derive(Clone, Copy, Default)]
struct LineUndo {
    old: LineState,
    cell: Cell,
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
        let mut lengths = Lengths::default();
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
        let (tables, spots, threats) = (self.tables, &*self.spots, &mut *self.threats);
        let step = &mut self.steps[self.stones];
        let Summary { fours, active, .. } = &mut self.now;
        let mut totals = step.before.totals;
        let mut replace = |cell: Cell, old: [Threat; 2], new: [Threat; 2]| {
            totals.replace(cell, old, new);
            active.toggle_if(cell, Threat::are_quiet(old) != Threat::are_quiet(new));
            for (at, fours) in fours.iter_mut().enumerate() {
                fours.toggle_if(cell, (old[at] >= Threat::Four) != (new[at] >= Threat::Four));
            }
        };
        replace(played, threats[played.index()], [Threat::Quiet; 2]);
        for point in &mut step.threat_undos[..step.lengths.threat_undos] {
            let new = tables.threats(&spots[point.cell.index()]);
            point.old = std::mem::replace(&mut threats[point.cell.index()], new);
            replace(point.cell, point.old, new);
        }
        self.now.totals = totals;
    }

    /// Takes back the last move.
    pub(crate) fn undo(&mut self) {
        self.stones -= 1;
        let step = &self.steps[self.stones];
        let spots = &mut *self.spots;
        let threats = &mut *self.threats;
        for point in &step.line_undos[..step.lengths.line_undos] {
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
