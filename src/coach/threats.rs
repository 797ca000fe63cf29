//! Finds fours and open threes by the plain rules, so that the coach's words about them are true.

use super::after;
use crate::games::gomoku::{FIVE, Gomoku, Setup, Stone};
use crate::games::{Direction, Point};

/// What one stone makes in the four lines through it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Threats {
    /// Four in a row that can become five at either end.
    pub(super) open_four: bool,
    /// The points that would now complete a five: one for each four.
    pub(super) fours: usize,
    pub(super) open_threes: usize,
}

impl Threats {
    /// The threats made by the stone that is on `point`.
    pub(super) fn through(game: &Gomoku, point: Point) -> Self {
        let mut threats = Self::default();
        let Some(stone) = game.stone_at(point) else {
            return threats;
        };
        let again = with_turn(game, stone);
        for line in Direction::LINES {
            let points_completing_five = points_completing_five(game, point, line, stone);
            let opens_four = |next| {
                after(&again, next).is_some_and(|game| is_open_four(&game, point, line, stone))
            };
            threats.open_four |= is_open_four(game, point, line, stone);
            threats.fours += points_completing_five.len();
            if points_completing_five.is_empty() && ends(game, point, line, stone).any(opens_four) {
                threats.open_threes += 1;
            }
        }
        threats
    }

    /// The threats that a `stone` would make on `point`, whoever is to move.
    pub(super) fn if_placed(game: &Gomoku, point: Point, stone: Stone) -> Self {
        let placed = after(&with_turn(game, stone), point);
        placed.map_or_else(Self::default, |game| Self::through(&game, point))
    }

    pub(super) fn count(self) -> usize {
        self.fours + self.open_threes
    }
}

/// Where a `stone` would make five.
pub(super) fn five_points(game: &Gomoku, stone: Stone) -> Vec<Point> {
    let makes_five = |&point: &Point| game.stone_at(point).is_none() && game.wins_at(point, stone);
    game.size().points().filter(makes_five).collect()
}

/// Where a `stone` would turn an open three into an open four.
pub(super) fn open_four_points(game: &Gomoku, stone: Stone) -> Vec<Point> {
    let turn = with_turn(game, stone);
    let opens_four = |point: Point, line: Direction| {
        row(game, point, line, stone).len() == FIVE - 1
            && after(&turn, point).is_some_and(|game| is_open_four(&game, point, line, stone))
    };
    let points = game.size().points();
    points
        .filter(|&point| {
            Direction::LINES
                .into_iter()
                .any(|line| opens_four(point, line))
        })
        .collect()
}

/// The same stones as a starting position, with `stone` to move.
pub(super) fn with_turn(game: &Gomoku, stone: Stone) -> Gomoku {
    let [black, white] = Stone::BOTH.map(|colour| {
        let stones = game.stones().filter(|&(_, stone)| stone == colour);
        stones.map(|(point, _)| point).collect::<Vec<_>>()
    });
    let setup = Setup::new(game.size(), game.rule()).with_stones(&black, &white, stone);
    Gomoku::new(setup.expect("the stones come from a board of this size"))
}

/// The unbroken row through `point` if a `stone` were placed there.
fn row(game: &Gomoku, point: Point, line: Direction, stone: Stone) -> Vec<Point> {
    let run = |direction| {
        game.size()
            .ray(point, direction)
            .take_while(|&on| game.stone_at(on) == Some(stone))
    };
    run(line.reversed())
        .chain([point])
        .chain(run(line))
        .collect()
}

/// The empty points, at most two, that end the row through `point`.
fn ends(game: &Gomoku, point: Point, line: Direction, stone: Stone) -> impl Iterator<Item = Point> {
    let end = move |direction| {
        game.size()
            .ray(point, direction)
            .find(|&on| game.stone_at(on) != Some(stone))
    };
    let ends = [line, line.reversed()].into_iter().filter_map(end);
    ends.filter(|&end| game.stone_at(end).is_none())
}

/// The points that would make a five of the row through `point`. Two of them count as one if a
/// single stone stops both, as it can under Caro.
fn points_completing_five(
    game: &Gomoku,
    point: Point,
    line: Direction,
    stone: Stone,
) -> Vec<Point> {
    let wins = |&end: &Point| game.wins_along(end, line, stone);
    let mut points: Vec<_> = ends(game, point, line, stone).filter(wins).collect();
    let mut far_ends = points
        .iter()
        .filter_map(|&end| game.last_open_end(end, line, stone));
    if let Some(stops_both) = far_ends.find(|end| points.contains(end)) {
        points = vec![stops_both];
    }
    points
}

fn is_open_four(game: &Gomoku, point: Point, line: Direction, stone: Stone) -> bool {
    row(game, point, line, stone).len() == FIVE - 1
        && points_completing_five(game, point, line, stone).len() == 2
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::games::Game;
    use crate::games::gomoku::Rule;

    /// A 15x15 board with these stones and Black to move.
    pub(in crate::coach) fn board(rule: Rule, black: &str, white: &str) -> Gomoku {
        let size = Setup::DEFAULT_SIZE;
        let points = |names: &str| -> Vec<_> {
            names
                .split_whitespace()
                .map(|name| size.parse_point(name).unwrap())
                .collect()
        };
        Gomoku::new(
            Setup::new(size, rule)
                .with_stones(&points(black), &points(white), Stone::Black)
                .unwrap(),
        )
    }

    #[test]
    fn shapes_are_named_as_players_name_them() {
        for (rule, black, white, expected) in [
            (Rule::Freestyle, "f8 g8", "", (false, 0, 1)),
            (Rule::Freestyle, "e8 f8", "", (false, 0, 1)),
            (Rule::Freestyle, "f8 g8", "e8", (false, 0, 0)),
            (Rule::Freestyle, "f8 g8", "d8 j8", (false, 0, 0)),
            (Rule::Freestyle, "f8 j8", "", (false, 0, 0)),
            (Rule::Freestyle, "e8 f8 g8", "", (true, 2, 0)),
            (Rule::Freestyle, "e8 f8 g8 h9 h10", "d8", (false, 1, 1)),
            (Rule::Freestyle, "e8 g8 i8 k8", "", (false, 2, 0)),
            (Rule::Standard, "c8 e8 f8 g8", "", (false, 1, 0)),
            (Rule::Freestyle, "f8 g8 h9 h10", "", (false, 0, 2)),
            (Rule::Renju, "f8 g8 h9 h10", "", (false, 0, 0)),
            (Rule::Caro, "e8 f8 g8", "", (true, 2, 0)),
            (Rule::Caro, "e8 f8 g8", "c8", (false, 1, 0)),
            (Rule::Caro, "e8 f8 g8", "d8 j8", (false, 0, 0)),
        ] {
            let game = board(rule, black, white);
            let made = Threats::if_placed(&game, game.parse_move("h8").unwrap(), Stone::Black);
            assert_eq!(
                (made.open_four, made.fours, made.open_threes),
                expected,
                "{black} | {white}"
            );
        }
    }
}
