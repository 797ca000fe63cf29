//! The symmetries of a board, used to find equivalent moves and to name renju's 26 openings.

use super::Stone;
use super::{Gomoku, Rule, Setup};
use crate::games::{AnyMove, Point, Size};
use crate::text::{Phrase, tr};

/// The second and third stones of each opening, the direct ones first. The first is h8.
static OPENINGS: [(&str, &str, Phrase); 26] = [
    ("h9", "h10", tr!("renju_opening.kansei")),
    ("h9", "i10", tr!("renju_opening.keigetsu")),
    ("h9", "j10", tr!("renju_opening.sosei")),
    ("h9", "i9", tr!("renju_opening.kagetsu")),
    ("h9", "j9", tr!("renju_opening.zangetsu")),
    ("h9", "i8", tr!("renju_opening.ugetsu")),
    ("h9", "j8", tr!("renju_opening.kinsei")),
    ("h9", "h7", tr!("renju_opening.shogetsu")),
    ("h9", "i7", tr!("renju_opening.kyugetsu")),
    ("h9", "j7", tr!("renju_opening.shingetsu")),
    ("h9", "h6", tr!("renju_opening.zuisei")),
    ("h9", "i6", tr!("renju_opening.sangetsu")),
    ("h9", "j6", tr!("renju_opening.yusei")),
    ("i9", "j10", tr!("renju_opening.chosei")),
    ("i9", "j9", tr!("renju_opening.kyogetsu")),
    ("i9", "j8", tr!("renju_opening.kosei")),
    ("i9", "j7", tr!("renju_opening.suigetsu")),
    ("i9", "j6", tr!("renju_opening.ryusei")),
    ("i9", "i8", tr!("renju_opening.ungetsu")),
    ("i9", "i7", tr!("renju_opening.hogetsu")),
    ("i9", "i6", tr!("renju_opening.rangetsu")),
    ("i9", "h7", tr!("renju_opening.gingetsu")),
    ("i9", "h6", tr!("renju_opening.myojo")),
    ("i9", "g7", tr!("renju_opening.shagetsu")),
    ("i9", "g6", tr!("renju_opening.meigetsu")),
    ("i9", "f6", tr!("renju_opening.suisei")),
];

/// A rotation or a reflection of the board. The default leaves it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Symmetry(pub(super) u8);

impl Symmetry {
    const FLIP_ROWS: u8 = 1;
    const FLIP_COLUMNS: u8 = 2;
    /// Rows and columns are swapped after the flips.
    const TRANSPOSE: u8 = 4;

    /// The eight symmetries of a square board, or the four of any other. The identity is first.
    pub(crate) fn all(size: Size) -> impl Iterator<Item = Self> {
        let is_square = size.rows() == size.columns();
        (0..if is_square { 8 } else { 4 }).map(Self)
    }

    fn has(self, step: u8) -> bool {
        self.0 & step != 0
    }

    pub(crate) fn inverse(self) -> Self {
        let flips_one = self.has(Self::FLIP_ROWS) != self.has(Self::FLIP_COLUMNS);
        match self.has(Self::TRANSPOSE) && flips_one {
            true => Self(self.0 ^ Self::FLIP_ROWS ^ Self::FLIP_COLUMNS),
            false => self,
        }
    }

    pub(crate) fn apply(self, size: Size, point: Point) -> Point {
        let flipped = |flip, at: u8, side: u8| match self.has(flip) {
            true => (side - 1).wrapping_sub(at),
            false => at,
        };
        let row = flipped(Self::FLIP_ROWS, point.row, size.rows());
        let column = flipped(Self::FLIP_COLUMNS, point.column, size.columns());
        match self.has(Self::TRANSPOSE) {
            true => Point::new(column, row),
            false => Point::new(row, column),
        }
    }

    pub(crate) fn apply_to_move(self, size: Size, mv: AnyMove) -> AnyMove {
        Point::try_from(mv).map_or(mv, |point| self.apply(size, point).into())
    }

    pub(crate) fn apply_to_setup(self, setup: &Setup) -> Setup {
        let size = setup.size();
        let [black, white] = Stone::BOTH.map(|stone| {
            Vec::from_iter(setup.stones(stone).iter().map(|&at| self.apply(size, at)))
        });
        let turned = Setup::new(size, setup.rule()).with_stones(&black, &white, setup.first());
        turned.expect("a symmetry takes each point to a point of its own")
    }
}

impl Gomoku {
    /// The symmetries that leave every stone where it is.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all(self.size()).filter(|symmetry| {
            self.stones()
                .all(|(at, stone)| self.stone_at(symmetry.apply(self.size(), at)) == Some(stone))
        })
    }

    /// Whether a rotation or reflection of the position takes one point to the other.
    pub(crate) fn are_symmetric(&self, one: Point, other: Point) -> bool {
        self.symmetries()
            .any(|symmetry| symmetry.apply(self.size(), one) == other)
    }
}

/// The name of the opening that the first three `moves` of a renju game make.
pub(crate) fn opening_name(game: &Gomoku, moves: &[AnyMove]) -> Option<Phrase> {
    let size = Setup::DEFAULT_SIZE;
    let &[
        AnyMove::Place(first),
        AnyMove::Place(second),
        AnyMove::Place(third),
        ..,
    ] = moves
    else {
        return None;
    };
    if *game.setup() != Setup::new(size, Rule::Renju) || first != size.centre() {
        return None;
    }
    Symmetry::all(size).find_map(|symmetry| {
        let name = |point| size.point_name(symmetry.apply(size, point));
        let names = (name(second), name(third));
        let known = OPENINGS
            .iter()
            .find(|known| (known.0, known.1) == (&names.0, &names.1));
        known.map(|known| known.2.clone())
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::games::Game;
    use crate::testing::played;
    use crate::text::ToPhrase;

    fn renju() -> Gomoku {
        Gomoku::new(Setup::new(Setup::DEFAULT_SIZE, Rule::Renju))
    }

    #[test]
    fn every_opening_within_the_central_squares_has_one_of_26_names() {
        let (size, mut names) = (Setup::DEFAULT_SIZE, HashSet::new());
        let within = |reach| {
            size.points()
                .filter(move |point| (1..=reach).contains(&point.distance(size.centre())))
        };
        for second in within(1) {
            for third in within(2).filter(|&third| third != second) {
                let moves = [size.centre(), second, third].map(AnyMove::from);
                names.insert(opening_name(&renju(), &moves).unwrap().in_english());
            }
        }
        assert_eq!(names.len(), 26);
        let name = |moves| {
            let moves = Vec::from_iter(
                played(renju(), moves)
                    .moves()
                    .iter()
                    .map(|&point| point.into()),
            );
            opening_name(&renju(), &moves).map(|name| name.in_english())
        };
        assert_eq!(name("h8 g8 g7").as_deref(), Some("Kagetsu"));
        assert_eq!(name("h8 g7 g9").as_deref(), Some("Hogetsu"));
        assert_eq!(name("h8 h10 h9"), None);
    }

    #[test]
    fn each_symmetry_is_another_and_its_inverse_undoes_it() {
        for (size, count) in [("15", 8), ("6x9", 4)] {
            let (size, point) = (size.parse().unwrap(), Point::new(0, 2));
            let images: HashSet<_> = Symmetry::all(size)
                .map(|it| it.apply(size, point))
                .collect();
            assert_eq!(images.len(), count);
            for symmetry in Symmetry::all(size) {
                assert_eq!(
                    symmetry.inverse().apply(size, symmetry.apply(size, point)),
                    point
                );
            }
        }
    }

    #[test]
    fn points_are_alike_only_by_a_symmetry_of_the_stones() {
        for (moves, are_symmetric) in [("h8 h9 h7 h6", true), ("h8 h9 h7 i6", false)] {
            let game = played(renju(), moves).position().clone();
            let [left, right] = ["g8", "i8"].map(|name| game.parse_move(name).unwrap());
            assert_eq!(game.are_symmetric(left, right), are_symmetric);
        }
    }
}
