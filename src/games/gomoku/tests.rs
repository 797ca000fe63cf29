use proptest::prelude::*;

use super::*;
use crate::games::SetupError;
use crate::testing::{played, proptest_config};

/// A position drawn with `X` for Black, `O` for White and `*` for the point in question.
fn drawn(rule: Rule, to_move: Stone, rows: &[&str]) -> (Gomoku, Point) {
    let size = Size::new(rows.len(), rows[0].len()).unwrap();
    let find = |wanted: u8| -> Vec<Point> {
        let drawn =
            |point: &Point| rows[usize::from(point.row)].as_bytes()[usize::from(point.column)];
        size.points()
            .filter(|point| drawn(point) == wanted)
            .collect()
    };
    let setup = Setup::new(size, rule)
        .with_stones(&find(b'X'), &find(b'O'), to_move)
        .unwrap();
    (Gomoku::new(setup), find(b'*')[0])
}

fn foul(rows: &[&str]) -> Option<Foul> {
    let (game, point) = drawn(Rule::Renju, Stone::Black, rows);
    game.foul_at(point)
}

#[test]
fn five_wins_along_each_line() {
    for moves in [
        "a1 o9 b1 o8 c1 o7 e1 o6 d1",
        "o15 a1 o14 a2 o13 a3 o12 a4 o11",
        "a1 o9 b2 o8 c3 o7 d4 o6 e5",
        "a15 o9 b14 o8 c13 o7 d12 o6 e11",
    ] {
        let history = played(Gomoku::default(), moves);
        assert_eq!(
            history.outcome(),
            Some(Outcome::Win(Seat::First)),
            "{moves}"
        );
        assert_eq!(history.position().winning_rows().concat().len(), 5);
    }
}

#[test]
fn a_row_does_not_wrap_round_the_edge() {
    assert_eq!(
        played(Gomoku::default(), "m8 a1 n8 a2 o8 a3 a7 a4 b7").outcome(),
        None
    );
}

#[test]
fn six_in_a_row_depends_on_the_rule() {
    let outcome = |rule, stone, row| {
        let (mut game, point) = drawn(rule, stone, &[row]);
        game.play(point).map(|()| game.outcome())
    };
    let win = Ok(Some(Outcome::Win(Seat::First)));
    assert_eq!(outcome(Rule::Freestyle, Stone::Black, "XX*XXX."), win);
    assert_eq!(outcome(Rule::Standard, Stone::Black, "XX*XXX."), Ok(None));
    assert_eq!(outcome(Rule::Standard, Stone::White, "OO*OOO."), Ok(None));
    assert_eq!(outcome(Rule::Renju, Stone::White, "OO*OOO."), win);
    assert_eq!(
        outcome(Rule::Renju, Stone::Black, "XX*XXX."),
        Err(IllegalMove::Forbidden(Foul::Overline))
    );
}

#[test]
fn two_fours_within_one_line_are_a_foul() {
    assert_eq!(foul(&["X.X*X.X"]), Some(Foul::DoubleFour));
    assert_eq!(foul(&["XX.*X.XX"]), Some(Foul::DoubleFour));
    assert_eq!(foul(&[".XX*X."]), None);
}

#[test]
fn a_three_that_cannot_become_a_straight_four_does_not_count() {
    let fork = |row| {
        foul(&[
            "........", "........", "....X...", "....X...", row, "........", "........",
        ])
    };
    assert_eq!(fork("..XX*..."), Some(Foul::DoubleThree));
    assert_eq!(fork(".OXX*..."), None);
    assert_eq!(fork("O.XX*.O."), None);
}

#[test]
fn five_overrides_a_foul() {
    assert_eq!(
        foul(&["XX*XXX", "..X...", "..X...", "..X...", "..X..."]),
        None
    );
}

#[test]
fn black_with_no_legal_point_draws() {
    let (mut game, last_free) = drawn(Rule::Renju, Stone::White, &["XXX.XX*"]);
    game.play(last_free).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Draw));
}

#[test]
fn a_full_board_is_a_draw_even_at_one_point() {
    let tiny = Gomoku::new(Setup::new(Size::square(1), Rule::Freestyle));
    assert_eq!(played(tiny, "a1").outcome(), Some(Outcome::Draw));
}

#[test]
fn set_up_stones_are_checked_and_judged() {
    let corner = [Point::new(14, 0)];
    let shared = Setup::default().with_stones(&corner, &corner, Stone::Black);
    assert_eq!(shared, Err(SetupError::StoneRepeated("a1".into())));
    let (game, _) = drawn(Rule::Freestyle, Stone::White, &["XXXXX*"]);
    assert_eq!(game.outcome(), Some(Outcome::Win(Seat::Second)));
}

#[test]
fn under_caro_only_the_opponent_at_both_ends_blocks_a_five() {
    for (row, void_row) in [
        (".XX*XX.", None),
        ("OXX*XX.", None),
        ("XX*XXO.", None),
        ("O.XX*XXO", None),
        ("OXX*XXO", Some(VoidRow::BlockedFive)),
        (".XX*XXX", Some(VoidRow::Overline)),
    ] {
        let (mut game, point) = drawn(Rule::Caro, Stone::Black, &[row]);
        game.play(point).unwrap();
        assert_eq!(
            game.outcome() == Some(Outcome::Win(Seat::First)),
            void_row.is_none(),
            "{row}"
        );
        assert_eq!(
            game.void_row_at(point),
            void_row.filter(|_| game.outcome().is_none()),
            "{row}"
        );
    }
}

/// Caro's rule as its sentence says it, tried on every five points of a grid of letters.
fn has_caro_five(grid: &[Vec<char>], own: char, other: char) -> bool {
    let at = |row: isize, column: isize| grid.get(row as usize)?.get(column as usize).copied();
    let starts = (0..grid.len() as isize)
        .flat_map(|row| (0..grid[0].len() as isize).map(move |column| (row, column)));
    starts.into_iter().any(|(row, column)| {
        [(0, 1), (1, 0), (1, 1), (1, -1)]
            .into_iter()
            .any(|(down, right)| {
                let step = |steps: isize| at(row + steps * down, column + steps * right);
                let ends = [step(-1), step(5)];
                (0..5).all(|steps| step(steps) == Some(own))
                    && !ends.contains(&Some(own))
                    && ends != [Some(other); 2]
            })
    })
}

proptest! {
    #![proptest_config(proptest_config(400))]

    #[test]
    fn caro_games_end_as_a_plain_reference_says(
        (side, order) in (7..=12_u8).prop_flat_map(|side| {
            (Just(side), Just(Vec::from_iter(Size::square(side).points())).prop_shuffle())
        }),
    ) {
        let mut game = Gomoku::new(Setup::new(Size::square(side), Rule::Caro));
        let mut grid = vec![vec!['.'; side.into()]; side.into()];
        let turns = [(Seat::First, 'X', 'O'), (Seat::Second, 'O', 'X')].into_iter().cycle();
        for (point, (seat, own, other)) in order.into_iter().zip(turns) {
            game.play(point).unwrap();
            grid[usize::from(point.row)][usize::from(point.column)] = own;
            prop_assert_eq!(game.outcome() == Some(Outcome::Win(seat)), has_caro_five(&grid, own, other));
            if game.outcome().is_some() {
                break;
            }
        }
    }
}
