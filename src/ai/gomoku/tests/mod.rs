//! The engine as the rest of the program uses it, and helpers for the tests of its parts.

mod analysis;
mod balance;
mod fingerprint;
mod play;
mod problems;
mod threads;

use std::collections::HashMap;

use proptest::prelude::*;
use rand::SeedableRng;

use super::*;
use crate::games::gomoku::{Setup, Stone};
use crate::games::{Outcome, Seat};
use crate::testing::proptest_config;

/// A 15x15 position from lists of points.
pub(super) fn position(rule: Rule, black: &str, white: &str, to_move: Stone) -> Gomoku {
    let size = Setup::DEFAULT_SIZE;
    let points = |list: &str| -> Vec<Point> {
        let names = list
            .split([' ', ','])
            .filter(|name| !["", "-"].contains(name));
        names.map(|name| size.parse_point(name).unwrap()).collect()
    };
    Gomoku::new(
        Setup::new(size, rule)
            .with_stones(&points(black), &points(white), to_move)
            .unwrap(),
    )
}

/// A 15x15 position from a picture of its middle, with `X` for Black and `O` for White.
pub(super) fn diagram(rule: Rule, to_move: Stone, rows: &[&str]) -> Gomoku {
    const MARGIN: u8 = 4;
    let points = |mark: &'static str| -> Vec<Point> {
        let in_row = |(row, text): (u8, &&str)| -> Vec<Point> {
            let marked = (MARGIN..)
                .zip(text.split(' '))
                .filter(|&(_, seen)| seen == mark);
            marked.map(|(column, _)| Point::new(row, column)).collect()
        };
        (MARGIN..).zip(rows).flat_map(in_row).collect()
    };
    let setup = Setup::new(Setup::DEFAULT_SIZE, rule);
    Gomoku::new(
        setup
            .with_stones(&points("X"), &points("O"), to_move)
            .unwrap(),
    )
}

/// An unfinished game with stones crowded around one point. Some have far more of one colour,
/// which makes for many threats and fouls.
fn crowded_game(
    sides: std::ops::RangeInclusive<usize>,
    stones: std::ops::Range<usize>,
) -> impl Strategy<Value = Gomoku> {
    let stones = prop::collection::vec((0..9usize, 0..9usize, 0..100), stones);
    let rule = prop::sample::select(vec![
        Rule::Freestyle,
        Rule::Standard,
        Rule::Renju,
        Rule::Renju,
        Rule::Caro,
        Rule::Caro,
    ]);
    let parts = (
        (sides.clone(), sides),
        rule,
        stones,
        0..26usize,
        40..80,
        any::<bool>(),
    );
    let games = parts.prop_map(
        |((rows, columns), rule, stones, corner, black_percent, white_moves)| {
            let empty = Setup::new(Size::new(rows, columns).unwrap(), rule);
            let first = Stone::BOTH[usize::from(white_moves)];
            let mut lists = [Vec::new(), Vec::new()];
            let mut game = Gomoku::new(empty.clone());
            for (down, right, colour) in stones {
                let point = Point::new(
                    ((corner + down) % rows) as u8,
                    ((corner + right) % columns) as u8,
                );
                let stone = Stone::BOTH[usize::from(colour >= black_percent)];
                if game.stone_at(point).is_none() && !game.wins_at(point, stone) {
                    lists[stone as usize].push(point);
                    game = Gomoku::new(
                        empty
                            .clone()
                            .with_stones(&lists[0], &lists[1], first)
                            .unwrap(),
                    );
                }
            }
            game
        },
    );
    games.prop_filter("the game is over", |game| game.outcome().is_none())
}

pub(super) fn any_game() -> impl Strategy<Value = Gomoku> {
    crowded_game(1..=26, 0..45)
}

/// Small enough for brute force.
pub(super) fn small_game() -> impl Strategy<Value = Gomoku> {
    crowded_game(6..=7, 18..36)
}

pub(super) fn assert_ends_in_five(game: &Gomoku, line: &[Point], winner: Seat) {
    let mut game = game.clone();
    line.iter().for_each(|&point| game.play(point).unwrap());
    assert_eq!(game.outcome(), Some(Outcome::Win(winner)));
}

/// The rows of a table in the folder of outside data, by column name.
pub(super) fn corpus_rows(file: &str) -> Vec<HashMap<String, String>> {
    let folder = std::env::var("INAROW_CORPUS").expect("INAROW_CORPUS names the folder");
    let text = std::fs::read_to_string(std::path::Path::new(&folder).join(file)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    let rows: Vec<_> = lines
        .map(|fields| header.clone().zip(fields).collect())
        .collect();
    assert!(!rows.is_empty());
    rows
}
