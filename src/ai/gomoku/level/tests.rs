//! How the weak levels err, and how their styles show.

use rand::SeedableRng;

use super::*;
use crate::ai::gomoku::tests::position;
use crate::games::gomoku::{Gomoku, Rule, Stone};
use crate::games::{Game, Point};

/// Black's three, with its latest stone first, and White's three scattered stones.
const SOLID_STRAIGHT: (&str, &str) = ("h8 g8 i8", "g10 j6 d5");
const BROKEN_STRAIGHT: (&str, &str) = ("h8 g8 j8", "g10 j6 d5");
const SOLID_DIAGONAL: (&str, &str) = ("h8 g7 i9", "g10 j6 d9");
const BROKEN_DIAGONAL: (&str, &str) = ("h8 g7 j10", "g10 j6 d9");

fn choose(game: &Gomoku, level: u8, last_move: Option<Point>, random: &mut Random) -> Cell {
    let level = Difficulty::new(level).unwrap();
    let turn = Turn {
        game,
        level,
        last_move,
    };
    Level::of(level)
        .unwrap()
        .choose(turn, &Cancel::default(), random)
        .unwrap()
}

/// In how many of `tries` the level leaves the three unblocked, after Black has played `last`.
fn oversights(level: u8, (black, white): (&str, &str), last: &str, tries: usize) -> usize {
    let game = position(Rule::Freestyle, &format!("{black} m2"), white, Stone::White);
    let (blocks, last) = (
        Board::from(&game).blocks().unwrap(),
        game.parse_move(last).ok(),
    );
    let random = &mut Random::seed_from_u64(level.into());
    (0..tries)
        .filter(|_| !blocks.contains(choose(&game, level, last, random)))
        .count()
}

#[test]
fn broken_diagonal_and_old_threes_are_overlooked_more_often() {
    for level in 1..=4 {
        let plainest = oversights(level, SOLID_STRAIGHT, "h8", 1_000);
        assert!(plainest > 0, "level {level}");
        for (three, last) in [
            (BROKEN_STRAIGHT, "h8"),
            (SOLID_DIAGONAL, "h8"),
            (SOLID_STRAIGHT, "m2"),
        ] {
            assert!(
                oversights(level, three, last, 1_000) > plainest,
                "level {level}: {three:?}"
            );
        }
    }
}

#[test]
fn medium_overlooks_no_three() {
    assert_eq!(oversights(5, BROKEN_DIAGONAL, "m2", 200), 0);
}

#[test]
fn a_style_shows_in_the_moves() {
    let game = position(Rule::Freestyle, "h8 i9 g10 k6", "h9 g8 j7 j8", Stone::Black);
    let (board, random) = (Board::from(&game), &mut Random::seed_from_u64(0));
    let glance = |style| Glance {
        style,
        temperature: 2.0,
    };
    let mut count = |player: Style, judged: Style| {
        let moves = (0..300).filter_map(|_| glance(player).choose(&board, &board, random));
        moves.filter(|&cell| judged.likes(&board, cell)).count()
    };
    for [style, other] in [
        [Style::Attack, Style::Build],
        [Style::Block, Style::Attack],
        [Style::Build, Style::Attack],
    ] {
        assert!(count(style, style) > count(other, style), "{style:?}");
    }
}

#[test]
#[ignore = "prints a table for docs/performance.md"]
fn benchmark_oversights() {
    for level in 1..=4 {
        let threes = [
            SOLID_STRAIGHT,
            BROKEN_STRAIGHT,
            SOLID_DIAGONAL,
            BROKEN_DIAGONAL,
        ];
        let new = threes.map(|three| oversights(level, three, "h8", 10_000) / 100);
        let old = oversights(level, SOLID_STRAIGHT, "m2", 10_000) / 100;
        println!("level {level}: {new:?}%, old {old}%");
        assert!(new[0] < new[3]);
    }
}
