//! The symmetries of a square board, used to find equivalent moves and to name renju's 26 openings.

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

/// Where each of the eight symmetries of a square board takes `point`.
fn symmetric_points(size: Size, point: Point) -> [Point; 8] {
    std::array::from_fn(|symmetry| {
        let flipped = |bit: usize, at: u8| {
            if symmetry & bit == 0 {
                at
            } else {
                (size.rows() - 1).wrapping_sub(at)
            }
        };
        let (row, column) = (flipped(1, point.row), flipped(2, point.column));
        if symmetry & 4 == 0 {
            Point::new(row, column)
        } else {
            Point::new(column, row)
        }
    })
}

impl Gomoku {
    /// Whether a rotation or reflection of the position takes one point to the other.
    pub(crate) fn are_symmetric(&self, one: Point, other: Point) -> bool {
        let image = |point, symmetry: usize| symmetric_points(self.size(), point)[symmetry];
        let keeps_stones = |symmetry| {
            self.stones()
                .all(|(at, stone)| self.stone_at(image(at, symmetry)) == Some(stone))
        };
        (0..8).any(|symmetry| image(one, symmetry) == other && keeps_stones(symmetry))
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
    let mut turned = symmetric_points(size, second)
        .into_iter()
        .zip(symmetric_points(size, third));
    turned.find_map(|(second, third)| {
        let names = (size.point_name(second), size.point_name(third));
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
    fn points_are_alike_only_by_a_symmetry_of_the_stones() {
        for (moves, are_symmetric) in [("h8 h9 h7 h6", true), ("h8 h9 h7 i6", false)] {
            let game = played(renju(), moves).position().clone();
            let [left, right] = ["g8", "i8"].map(|name| game.parse_move(name).unwrap());
            assert_eq!(game.are_symmetric(left, right), are_symmetric);
        }
    }
}
