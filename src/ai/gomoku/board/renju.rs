//! Black's forbidden points under renju.

use super::Board;
use super::cell::{Cell, CellSet, Direction};
use super::lines::{EMPTY, Lines, bits_of};
use super::pattern::Pattern;
use super::shape::SHAPE_REACH;
use super::tables::Tables;
use super::threat::Threat;
use crate::games::gomoku::{Rule, Stone};

impl Board {
    /// Whether the rule forbids some points to `stone`.
    pub(crate) fn has_fouls(&self, stone: Stone) -> bool {
        self.rule == Rule::Renju && stone == Stone::Black
    }

    /// Whether `stone` may be put on the empty `cell`.
    #[inline(always)]
    pub(crate) fn allows(&self, cell: Cell, stone: Stone) -> bool {
        !self.has_fouls(stone) || !self.is_foul(cell)
    }

    /// Whether two open threes meet on `cell`. Then distant stones may decide whether it is a foul.
    pub(super) fn may_be_double_three(&self, cell: Cell) -> bool {
        self.spot(cell)
            .patterns(Stone::Black)
            .count(Pattern::OpenThree)
            > 1
    }

    /// The points on which one more `stone` would change whether `cell` is a foul.
    pub(super) fn points_deciding_foul(&self, cell: Cell, stone: Stone) -> CellSet {
        let mut referee = FoulChecker {
            tables: self.tables,
            lines: self.lines.clone(),
        };
        let verdict = referee.is_foul(cell);
        let decides = |&other: &Cell| {
            referee.lines.toggle(other, stone);
            let is_changed = referee.is_foul(cell) != verdict;
            referee.lines.toggle(other, stone);
            is_changed
        };
        self.empty_cells()
            .filter(|&other| other != cell)
            .filter(decides)
            .collect()
    }

    fn is_foul(&self, cell: Cell) -> bool {
        match self.threat(cell, Stone::Black) {
            Threat::Foul => true,
            Threat::DoubleThree | Threat::FourThree | Threat::OpenFour => {
                self.may_be_double_three(cell)
                    && FoulChecker {
                        tables: self.tables,
                        lines: self.lines.clone(),
                    }
                    .is_foul(cell)
            }
            _ => false,
        }
    }
}

/// Decides whether a point is a foul, by trying black stones on a copy of the lines.
struct FoulChecker {
    tables: &'static Tables,
    lines: Lines,
}

impl FoulChecker {
    fn is_foul(&mut self, cell: Cell) -> bool {
        let patterns = self
            .tables
            .point_lines(&self.lines, cell)
            .patterns(Stone::Black);
        match self.tables.threat(patterns, Stone::Black) {
            Threat::Five => false,
            Threat::Foul => true,
            _ if patterns.count(Pattern::OpenThree) < 2 => false,
            _ => {
                self.lines.toggle(cell, Stone::Black);
                let real_threes = (Direction::ALL.into_iter())
                    .filter(|&direction| patterns.get(direction) == Pattern::OpenThree)
                    .filter(|&direction| self.is_real_three(cell, direction))
                    .count();
                self.lines.toggle(cell, Stone::Black);
                real_threes > 1
            }
        }
    }

    /// Whether the three through `cell` can become a straight four by a legal move.
    fn is_real_three(&mut self, cell: Cell, direction: Direction) -> bool {
        let window = self.lines.window(cell, direction);
        [-1, 1].into_iter().any(|sign| {
            let gap = (1..=SHAPE_REACH as isize)
                .map(|steps| sign * steps)
                .find(|&steps| window.at(steps) != bits_of(Stone::Black))
                .filter(|&steps| window.at(steps) == EMPTY)
                .map(|steps| cell.step(direction, steps));
            gap.is_some_and(|gap| {
                // A move that makes five ends the game before the four can matter.
                let patterns = self
                    .tables
                    .point_lines(&self.lines, gap)
                    .patterns(Stone::Black);
                patterns.get(direction) == Pattern::OpenFour
                    && patterns.count(Pattern::Five) == 0
                    && !self.is_foul(gap)
            })
        })
    }
}
