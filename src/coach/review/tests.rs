use std::time::Instant;

use super::*;
use crate::ai::Ai;
use crate::coach::after;
use crate::coach::threats::tests::board;
use crate::games::Sight;
use crate::games::bingo::{Bingo, Setup};
use crate::games::gomoku::{Gomoku, Rule};
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::referee::{Difficulty, Opponent};
use crate::testing::played;

fn budget() -> Budget {
    Budget::nodes(20_000)
}

fn reviewed(history: &History<AnyGame>) -> Review {
    let mut review = Review::new(history, history.outcome());
    let record = |moves_played, assessment| review.record(moves_played, assessment);
    Coach::default().review_within(history, &budget(), &Cancel::default(), record);
    assert!(review.is_complete());
    review
}

fn flaws(review: &Review) -> Vec<(usize, Flaw)> {
    (0..review.moves.len())
        .filter_map(|index| Some((index, review.flaw(index)?)))
        .collect()
}

/// The opponents' game from `start`, cut off after `moves` moves.
fn game_between(opponent: Opponent, start: AnyGame, moves: usize, seed: u64) -> History<AnyGame> {
    let (mut history, mut ai) = (History::new(start), Ai::new(opponent, seed));
    while let Some(mv) = ai
        .choose(
            &history.position().view(Sight::Everything),
            &budget(),
            &Cancel::default(),
        )
        .filter(|_| history.moves().len() < moves)
    {
        history.play(mv).unwrap();
    }
    history
}

#[test]
fn the_review_lands_on_a_planted_blunder() {
    // Black blocks a four and stands well, but then its o1 ignores White's open three.
    let start = board(Rule::Freestyle, "h8 i9 j8 k10", "a1 b1 c1 d1 c8 c9");
    let history = played(start.into(), "e1 c10 o1 c7 c6 c11");
    let review = reviewed(&history);
    let blunder = 2;
    assert_eq!(
        (review.costliest(), review.flaw(blunder)),
        (Some(blunder), Some(Flaw::Blunder))
    );
    let (before, better) = (
        history.position_after(blunder),
        review.better_line(blunder)[0],
    );
    assert!(["c7", "c11"].contains(&before.move_name(better).as_str()));
    assert_eq!(
        review.assessment(blunder + 1).unwrap().forced,
        Some(Outcome::Win(Seat::Second))
    );
    assert_eq!(review.flaw(blunder + 2), None, "the game was lost already");

    let retry = |name| {
        Coach::default().judge_retry(
            &before,
            before.parse_move(name).unwrap(),
            &budget(),
            &Cancel::default(),
        )
    };
    assert_eq!(
        ["c7", "o1", "m13", "c8"].map(retry),
        [true, false, false, false]
    );
}

#[test]
fn tictactoe_verdicts_are_exact() {
    // An edge loses to the centre; then the first player lets the win go, and gets it back.
    let history = played(TicTacToe::new(Mark::X).into(), "b2 b3 b1 a3 c3 c1 a1");
    let review = reviewed(&history);
    assert_eq!(
        flaws(&review),
        [1, 2, 5].map(|index| (index, Flaw::Blunder))
    );
    assert_eq!(review.costliest(), Some(5));
    assert_eq!(history.position().move_name(review.better_line(5)[0]), "a1");
    assert!(review.better_line(0).is_empty());
}

#[test]
fn bingo_lines_end_as_the_verdict_says_and_the_loser_has_a_blunder() {
    for seed in 0..4 {
        let history = game_between(
            Opponent::Greedy,
            Bingo::new(Setup::deal(seed)).into(),
            usize::MAX,
            seed,
        );
        let review = reviewed(&history);
        for moves_played in 0..=history.moves().len() {
            let Assessment { line, forced, .. } = review.assessment(moves_played).unwrap();
            let end = line
                .iter()
                .try_fold(history.position_after(moves_played), |game, &mv| {
                    after(&game, mv)
                });
            assert_eq!(end.unwrap().outcome(), *forced);
        }
        if let Some(loser) = review.loser {
            let worst = review.costliest().unwrap();
            assert_eq!(
                (Seat::after(worst), review.flaw(worst)),
                (loser, Some(Flaw::Blunder))
            );
        }
    }
}

#[test]
fn marks_follow_the_chances_lost() {
    let history = played(AnyGame::from(Gomoku::default()), "a1");
    let best = history.position_after(0).parse_move("h8").unwrap();
    let (won, lost) = (
        Some(Outcome::Win(Seat::First)),
        Some(Outcome::Win(Seat::Second)),
    );
    for (before, after, line_length, flaw) in [
        ((0.6, None), (0.5, None), 15, None),
        ((0.6, None), (0.4, None), 15, Some(Flaw::Mistake)),
        ((0.6, None), (0.2, None), 15, Some(Flaw::Blunder)),
        ((1.0, won), (0.9, None), 15, Some(Flaw::Blunder)),
        ((1.0, won), (0.99, None), 15, None),
        ((0.1, None), (0.0, lost), 15, Some(Flaw::Blunder)),
        ((1.0, won), (0.99, None), 3, Some(Flaw::Blunder)),
        ((0.01, None), (0.0, lost), 15, None),
        ((0.01, None), (0.0, lost), 3, Some(Flaw::Blunder)),
        ((1.0, won), (1.0, won), 3, None),
        ((0.0, lost), (0.0, lost), 3, None),
    ] {
        let mut review = Review::new(&history, history.outcome());
        for (moves_played, (chance, forced)) in [before, after].into_iter().enumerate() {
            assert_eq!(
                (review.progress(), review.flaw(0)),
                ((moves_played, 2), None)
            );
            review.record(
                moves_played,
                Assessment {
                    chance,
                    line: vec![best; line_length],
                    forced,
                },
            );
        }
        assert_eq!(review.flaw(0), flaw, "{before:?} {after:?}");
    }
}

#[test]
fn a_cancelled_review_reports_nothing() {
    let cancel = Cancel::default();
    cancel.cancel();
    let mut reports = 0;
    Coach::default().review(
        &played(Gomoku::default().into(), "h8 i9"),
        1,
        &cancel,
        |_, _| reports += 1,
    );
    assert_eq!(reports, 0);
}

#[test]
#[ignore = "a benchmark: run it with --release --ignored --nocapture"]
fn benchmark_reviewing_sixty_moves() {
    const MOVES: usize = 60;
    let start = played(AnyGame::from(Gomoku::default()), "b2 d5")
        .position()
        .clone();
    let games = (0..).map(|seed| {
        game_between(
            Opponent::Level(Difficulty::HARD),
            start.clone(),
            MOVES,
            seed,
        )
    });
    for history in games
        .filter(|history| history.moves().len() == MOVES)
        .take(3)
    {
        let (mut review, started) = (Review::new(&history, history.outcome()), Instant::now());
        Coach::default().review(&history, 0, &Cancel::default(), |moves_played, found| {
            review.record(moves_played, found)
        });
        assert!(review.is_complete());
        println!("{:.2?}, marking {:?}", started.elapsed(), flaws(&review));
    }
}
