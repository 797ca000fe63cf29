//! Stones on a grid, and the rows that they form.

use super::Stone;
use crate::games::{Direction, Point, Size};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

    /// The unbroken stones of one colour beyond `point`, in one direction.
    pub(super) fn run(
        &self,
        point: Point,
        direction: Direction,
        stone: Stone,
    ) -> impl Iterator<Item = Point> {
        self.size
            .ray(point, direction)
            .take_while(move |&next| self.get(next) == Some(stone))
    }

    /// How long the row through `point` is, or would be with a `stone` there.
    pub(super) fn row_length(&self, point: Point, line: Direction, stone: Stone) -> usize {
        1 + self.run(point, line, stone).count() + self.run(point, line.reversed(), stone).count()
    }

    /// The empty points, at most two, at the ends of that row.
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
