use super::*;
use crate::coach::{Judgement, Try};
use crate::games::bingo::{self, Bingo, Card};
use crate::games::gomoku::Gomoku;
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::referee::Difficulty;
use crate::testing::{game_between, played};
use crate::text::ToPhrase;

fn takeaway(history: &History<AnyGame>, seat: Seat) -> Takeaway {
    Coach::default().takeaway(history, seat, 0, &Cancel::default())
}

/// The first mistake's move number, its kind and the lit places.
fn summary(
    start: impl Into<AnyGame>,
    moves: &str,
    seat: Seat,
) -> Option<(usize, MistakeKind, usize)> {
    let found = takeaway(&played(start.into(), moves), seat);
    let mistake = found.mistakes.first()?;
    Some((
        mistake.index() + 1,
        mistake.kind,
        mistake.highlight().cells.len(),
    ))
}

#[test]
fn the_move_that_lost_is_named_and_not_the_hopeless_one_after_it() {
    let moves = "h8 g7 a1 g8 o15 g9 c3 g10 g11 g6";
    assert_eq!(
        summary(Gomoku::default(), moves, Seat::First),
        Some((7, MistakeKind::LeftOpenThree, 3))
    );
    let found = takeaway(&played(Gomoku::default().into(), moves), Seat::First);
    let name = |mv| found.mistakes[0].exercise.position().move_name(mv);
    assert_eq!(
        found.mistakes[0].describe(name).in_english(),
        "They had three in a line with room at both ends, and c3 did not block it."
    );
}

#[test]
fn a_four_that_only_delays_two_threes_is_no_defence() {
    let moves = "h8 g9 i9 f6 j10 g7 g8 f9 j8 f8 f7 e9 h9 d10 h6 c11";
    let history = played(Gomoku::default().into(), moves);
    assert!(takeaway(&history, Seat::First).mistakes[0].index() < 12);
}

#[test]
fn a_missed_five_comes_before_a_longer_mistake() {
    let moves = "h8 a1 h9 a2 h10 a3 h11 h12 o1 a4 o3 a5";
    assert_eq!(
        summary(Gomoku::default(), moves, Seat::First),
        Some((11, MistakeKind::MissedLine, 4))
    );
}

#[test]
fn a_clean_win_is_praised_for_its_winning_move() {
    let found = takeaway(
        &played(TicTacToe::new(Mark::X).into(), "a1 b2 c3 a3 c1 b1 c2"),
        Seat::First,
    );
    assert!(found.mistakes.is_empty());
    assert_eq!(
        found.winning_move.map(|(index, hint)| (index, hint.reason)),
        Some((4, Reason::TwoThreats))
    );
}

#[test]
fn tictactoe_and_bingo_have_their_own_mistakes() {
    let empty = || TicTacToe::new(Mark::X);
    assert_eq!(
        summary(empty(), "a1 b2 a2 c3 a3", Seat::Second),
        Some((4, MistakeKind::LeftLastPlace, 2))
    );
    let in_order = Vec::from_iter(1..=25);
    let jumbled = Vec::from_iter((0..25).map(|at| at * 7 % 25 + 1));
    let cards = bingo::Setup::new(Card::new(&jumbled).unwrap(), Card::new(&in_order).unwrap());
    let calls = "1 2 3 12 4 5";
    assert_eq!(
        summary(Bingo::new(cards.clone()), calls, Seat::First),
        Some((5, MistakeKind::LeftThemOneCall, 3))
    );
    assert_eq!(
        summary(Bingo::new(cards.with_hidden(true)), calls, Seat::First),
        None
    );
}

/// The games that level 2 loses to level 5, with each colour in turn.
fn lost_games() -> impl Iterator<Item = (History<AnyGame>, Seat)> {
    (0..).filter_map(|seed| {
        let (seat, mut levels) = (Seat::after(seed as usize), [Difficulty::MEDIUM; 2]);
        levels[seat as usize] = Difficulty::new(2)?;
        let history = game_between(Gomoku::default().into(), levels, seed);
        (history.outcome() == Some(Outcome::Win(seat.other()))).then_some((history, seat))
    })
}

#[test]
fn nine_in_ten_lost_games_have_a_mistake_that_the_solver_confirms() {
    let mut concrete = 0;
    for (history, seat) in lost_games().take(100) {
        let Some(Mistake {
            exercise, played, ..
        }) = takeaway(&history, seat).mistakes.into_iter().next()
        else {
            continue;
        };
        let is_wrong = |mv| {
            let attempt = Try {
                before: exercise.position().clone(),
                goal: exercise.goal,
                mv,
                known: Vec::new(),
            };
            let judgement =
                Coach::default().judge(&attempt, &Budget::nodes(20_000), &Cancel::default());
            matches!(judgement, Judgement::Wrong { .. })
        };
        concrete += usize::from(is_wrong(played) && !is_wrong(exercise.line[0]));
    }
    assert!(concrete >= 90, "{concrete}");
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_takeaways() {
    let (mut slowest, mut kinds) = (std::time::Duration::ZERO, std::collections::BTreeMap::new());
    for (history, seat) in lost_games().take(100) {
        let started = std::time::Instant::now();
        let found = takeaway(&history, seat);
        slowest = slowest.max(started.elapsed());
        *kinds
            .entry(format!("{:?}", found.mistakes.first().map(|it| it.kind)))
            .or_insert(0) += 1;
    }
    println!("slowest {slowest:?}, {kinds:?}");
    assert!(kinds.len() > 1);
}
