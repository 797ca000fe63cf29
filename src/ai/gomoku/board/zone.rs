//! Relevance zones: where one more stone of the defender's could upset a win by fours.

use super::cell::{Cell, CellSet, Direction};
use super::pattern::Pattern;
use super::shape::SHAPE_REACH;
use super::tactics::{DOUBLE_THREE_PLIES, ForcedPlay};
use super::{Board, Threat};
use crate::games::gomoku::{Rule, Stone};

impl Board {
    /// The zone of the win that `line` gives the side to move. A defending stone outside it cannot
    /// stop the win.
    pub(crate) fn relevance_zone(&mut self, line: &[Cell]) -> CellSet {
        // Under Caro a four can have two answers, and `line` follows only one of them.
        if self.rule() == Rule::Caro {
            return self.empty;
        }
        let attacker = self.to_move();
        let mut zone = self.counter_fours(attacker.other());
        for &cell in line {
            let attacks = self.to_move() == attacker;
            if attacks {
                zone = zone.union(&self.points_that_forbid(cell));
            }
            zone.insert(cell);
            self.play(cell);
            if !attacks {
                zone = zone.union(&self.counter_fours(attacker.other()));
            }
        }
        let finish = self.zone_of_last_moves(attacker);
        line.iter().for_each(|_| self.undo());
        zone.union(&finish).intersection(&self.empty)
    }

    /// The points where a white stone could make `cell` a foul, by turning a false three into a
    /// real one.
    fn points_that_forbid(&self, cell: Cell) -> CellSet {
        match self.has_fouls(self.to_move()) && self.may_be_double_three(cell) {
            true => self.points_deciding_foul(cell, Stone::White),
            false => CellSet::default(),
        }
    }

    /// The points where the defender could make a four. Fouls are included, since they may be legal
    /// earlier.
    fn counter_fours(&self, defender: Stone) -> CellSet {
        let is_four = |threat| threat >= Threat::Four || threat == Threat::Foul;
        self.near()
            .iter()
            .filter(|&cell| is_four(self.threat(cell, defender)))
            .collect()
    }

    fn zone_of_last_moves(&self, attacker: Stone) -> CellSet {
        let fours = self.fours(attacker);
        match (self.forced_play(), self.find(attacker, Threat::Five)) {
            // A fork is quick enough only while the defender cannot make a four.
            (
                ForcedPlay::Win {
                    cell,
                    plies: DOUBLE_THREE_PLIES,
                },
                _,
            ) => self
                .threatening_lines(cell)
                .union(&self.points_making_threes(attacker.other())),
            (ForcedPlay::Win { cell, .. }, _) => self
                .threatening_lines(cell)
                .union(&self.points_that_forbid(cell)),
            (ForcedPlay::Lost, _) if self.count(attacker, Threat::Five) > 1 => *fours,
            (ForcedPlay::Lost, Some(trap)) => {
                fours.union(&self.points_deciding_foul(trap, Stone::Black))
            }
            _ => self.empty,
        }
    }

    fn points_making_threes(&self, stone: Stone) -> CellSet {
        let makes_three = |&cell: &Cell| {
            let patterns = self.spot(cell).patterns(stone);
            Direction::ALL
                .into_iter()
                .any(|direction| patterns.get(direction) >= Pattern::Three)
        };
        self.active().iter().filter(makes_three).collect()
    }

    /// `cell`, and its empty neighbours along each line in which the mover makes an open three or more.
    fn threatening_lines(&self, cell: Cell) -> CellSet {
        let patterns = self.spot(cell).patterns(self.to_move());
        let strong = Direction::ALL
            .into_iter()
            .filter(|&direction| patterns.get(direction) >= Pattern::OpenThree);
        let neighbours = strong.flat_map(|direction| {
            let steps = self
                .lines
                .window(cell, direction)
                .empty_neighbours(SHAPE_REACH);
            steps.map(move |steps| cell.step(direction, steps))
        });
        neighbours.chain([cell]).collect()
    }
}
