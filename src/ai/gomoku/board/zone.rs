//! Relevance zones: where one more stone of the defender's could upset a win by fours.

use super::cell::{Cell, CellSet, Direction};
use super::pattern::Pattern;
use super::shape::SHAPE_REACH;
use super::tactics::{DOUBLE_THREE_PLIES, Urgency};
use super::{Board, Threat};
use crate::games::gomoku::Stone;

impl Board {
    /// The side to move wins by `line`, which stops where the rest is obvious. An enemy stone
    /// outside the zone changes nothing.
    pub(crate) fn zone_of(&mut self, line: &[Cell]) -> CellSet {
        let attacker = self.to_move();
        let mut zone = self.counter_fours(attacker.other());
        for &cell in line {
            let attacks = self.to_move() == attacker;
            if attacks {
                zone = zone.union(&self.forbidders_of(cell));
            }
            zone.insert(cell);
            self.play(cell);
            if !attacks {
                zone = zone.union(&self.counter_fours(attacker.other()));
            }
        }
        let finish = self.zone_of_finish(attacker);
        line.iter().for_each(|_| self.undo());
        zone.union(&finish).intersection(&self.empty)
    }

    /// Under renju a white stone may make one of Black's false threes real.
    fn forbidders_of(&self, cell: Cell) -> CellSet {
        match self.has_fouls(self.to_move()) && self.may_be_double_three(cell) {
            true => self.deciders_of_foul(cell, Stone::White),
            false => CellSet::default(),
        }
    }

    /// A foul counts too: it is legal if it comes before the stone that would make it one.
    fn counter_fours(&self, defender: Stone) -> CellSet {
        let is_four = |threat| threat >= Threat::Four || threat == Threat::Foul;
        self.near()
            .iter()
            .filter(|&cell| is_four(self.threat(cell, defender)))
            .collect()
    }

    fn zone_of_finish(&self, attacker: Stone) -> CellSet {
        let fours = self.fours(attacker);
        match (self.urgency(), self.find(attacker, Threat::Five)) {
            // A fork is quick enough only while the defender cannot make a four.
            (
                Urgency::Win {
                    cell,
                    plies: DOUBLE_THREE_PLIES,
                },
                _,
            ) => self
                .threatening_lines(cell)
                .union(&self.three_makers(attacker.other())),
            (Urgency::Win { cell, .. }, _) => self
                .threatening_lines(cell)
                .union(&self.forbidders_of(cell)),
            (Urgency::Lost, _) if self.count(attacker, Threat::Five) > 1 => *fours,
            (Urgency::Lost, Some(trap)) => fours.union(&self.deciders_of_foul(trap, Stone::Black)),
            _ => self.empty,
        }
    }

    fn three_makers(&self, stone: Stone) -> CellSet {
        let makes_three = |&cell: &Cell| {
            let patterns = self.spot(cell).patterns(stone);
            Direction::ALL
                .into_iter()
                .any(|direction| patterns.get(direction) >= Pattern::Three)
        };
        self.near().iter().filter(makes_three).collect()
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
