//! Stones on a grid, and the rows that they form.

use serde::{Deserialize, Serialize};

use super::Stone;
use crate::games::{Direction, Point, Size};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(super) struct Board {
    size: Size,
    points: Vec<Option<Stone>>,
}

impl Board {
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            points: vec![None; size.area()],
        }
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn get(&self, point: Point) -> Option<Stone> {
        self.size
            .contains(point)
            .then(|| self.points[self.size.index(point)])?
    }

    pub(super) fn set(&mut self, point: Point, stone: Option<Stone>) {
        self.points[self.size.index(point)] = stone;
    }

    /// The contents of the points beyond `point`, nearest first. It steps by index, because opening
    /// a large library calls it a hundred million times.
    pub(super) fn beyond(
        &self,
        point: Point,
        direction: Direction,
    ) -> impl Iterator<Item = Option<Stone>> {
        let room = |at: u8, side: u8, step: i8| match step {
            0 => u8::MAX,
            ..0 => at,
            _ => side - 1 - at,
        };
        let steps = match self.size.contains(point) {
            true => room(point.row, self.size.rows(), direction.down).min(room(
                point.column,
                self.size.columns(),
                direction.right,
            )),
            false => 0,
        };
        let start = self.size.index(point);
        let stride = isize::from(direction.down) * isize::from(self.size.columns())
            + isize::from(direction.right);
        (1..isize::from(steps) + 1)
            .map(move |step| self.points[start.wrapping_add_signed(step * stride)])
    }

    /// How long the row through `point` is, or would be with a `stone` there.
    pub(super) fn row_length(&self, point: Point, line: Direction, stone: Stone) -> usize {
        let run = |direction| {
            self.beyond(point, direction)
                .take_while(|&next| next == Some(stone))
                .count()
        };
        1 + run(line) + run(line.reversed())
    }

    /// How many ends of the row through `point` hold a stone of the other colour.
    pub(super) fn blocked_ends(&self, point: Point, line: Direction, stone: Stone) -> usize {
        let is_blocked = |&direction: &Direction| {
            let end = self
                .beyond(point, direction)
                .find(|&next| next != Some(stone));
            end == Some(Some(stone.other()))
        };
        [line, line.reversed()]
            .into_iter()
            .filter(is_blocked)
            .count()
    }

    /// The empty points, at most two, at the ends of the row through `point`.
    pub(super) fn open_ends(
        &self,
        point: Point,
        line: Direction,
        stone: Stone,
    ) -> [Option<Point>; 2] {
        [line, line.reversed()].map(|direction| {
            let mut ray = self.size.ray(point, direction);
            let end = ray.find(|&next| self.get(next) != Some(stone));
            end.filter(|&end| self.get(end).is_none())
        })
    }
}
