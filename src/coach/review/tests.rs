use super::judge::Comparison;
use super::knowledge::{Knowledge, Search};
use super::*;
use crate::ai::{Ai, Budget, Cancel};
use crate::coach::threats::tests::board;
use crate::coach::{Assessment, Coach, after};
use crate::games::bingo::{Bingo, Setup};
use crate::games::gomoku::{Gomoku, Rule};
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::games::{AnyGame, AnyMove, Game, History, Outcome, Visibility};
use crate::referee::Record;
use crate::referee::{ByPlayer, Difficulty, Opponent, Participant};
use crate::testing::played;
use crate::text::ToPhrase;

fn budget() -> Budget {
    Budget::nodes(20_000)
}

fn unreviewed(history: &History<AnyGame>) -> Review {
    Review::of(&Record::of(history, ByPlayer([Participant::Human; 2])).into())
}

fn reviewed(history: &History<AnyGame>, budget: &Budget) -> Review {
    let mut review = unreviewed(history);
    Coach::default().review(
        history,
        Scope::default(),
        budget,
        &Cancel::default(),
        |finding| review.add_finding(finding),
    );
    assert!(review.is_finished());
    review
}

fn flaws(review: &Review) -> Vec<(usize, Severity)> {
    Vec::from_iter(
        review
            .bad_moves()
            .iter()
            .map(|bad_move| (bad_move.index, bad_move.severity)),
    )
}

fn in_words(history: &History<AnyGame>, bad_move: &BadMove) -> String {
    explain(history, bad_move, |mv| history.position().move_name(mv)).in_english()
}

/// The opponents' game from `start`, cut off after `moves` moves.
fn game_between(opponent: Opponent, start: AnyGame, moves: usize, seed: u64) -> History<AnyGame> {
    let (mut history, mut ai) = (History::new(start), Ai::new(opponent, seed));
    while let Some(mv) = ai
        .choose(
            &history.position().view(Visibility::Everything),
            history.moves().last().copied(),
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
fn the_review_says_why_a_five_did_not_win() {
    let start = board(Rule::Caro, "f8 g8 h8 i8", "e8 k8 a1 a3");
    let history = played(AnyGame::from(start), "j8 a5");
    let comment = |index| {
        let name = |mv| history.position().move_name(mv);
        let comment = unreviewed(&history).comment_on(&history, index, name);
        comment.map(|comment| comment.in_english())
    };
    assert!(comment(0).unwrap().starts_with("The five at j8 is blocked"));
    assert_eq!(comment(1), None);
}

#[test]
fn the_review_lands_on_a_planted_blunder_and_says_why() {
    // Black blocks a four and stands well, but then its o1 ignores White's open three.
    let start = board(Rule::Freestyle, "h8 i9 j8 k10", "a1 b1 c1 d1 c8 c9");
    let history = played(start.into(), "e1 c10 o1 c7 c6 c11");
    let review = reviewed(&history, &budget());
    let bad_move = review
        .bad_move(review.most_instructive_move(None).unwrap())
        .unwrap();
    assert_eq!((bad_move.index, bad_move.severity), (2, Severity::Blunder));
    let words = in_words(&history, bad_move);
    assert!(words.contains("allows an open four at c"), "{words}");
    assert_eq!(review.bad_move(4), None, "the game was lost already");
    assert_eq!(review.summary(Seat::First).blunders, 1);

    let before = history.position_after(bad_move.index);
    assert!(["c7", "c11"].contains(&before.move_name(bad_move.better[0]).as_str()));
    let retry = |name| {
        let tried = before.parse_move(name).unwrap();
        Coach::default().judge_retry(
            &before,
            tried,
            bad_move.better[0],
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
fn a_review_is_the_same_on_any_number_of_threads() {
    let beginner = Opponent::Level(Difficulty::all().next().unwrap());
    let history = game_between(beginner, Gomoku::default().into(), 30, 3);
    let [alone, shared] = [1, 3].map(|threads| {
        reviewed(
            &history,
            &Budget {
                threads,
                ..Budget::nodes(5_000)
            },
        )
    });
    assert!(!alone.bad_moves().is_empty());
    assert_eq!(alone, shared);
}

#[test]
fn tictactoe_verdicts_are_exact() {
    // An edge loses to the centre; then the first player lets the win go, and gets it back.
    let history = played(TicTacToe::new(Mark::X).into(), "b2 b3 b1 a3 c3 c1 a1");
    let review = reviewed(&history, &budget());
    assert_eq!(
        flaws(&review),
        [1, 2, 5].map(|index| (index, Severity::Blunder))
    );
    assert_eq!(review.most_instructive_move(None), Some(5));
    let words = in_words(&history, review.bad_move(5).unwrap());
    assert!(words.ends_with("Better was a1."), "{words}");
}

#[test]
fn in_bingo_only_the_losers_deciding_calls_are_marked() {
    for seed in 0..4 {
        let start = Bingo::new(Setup::deal(seed)).into();
        let history = game_between(Opponent::Random, start, usize::MAX, seed);
        let review = reviewed(&history, &budget());
        assert!(review.bad_moves().len() <= 2, "{:?}", flaws(&review));
        for bad_move in review.bad_moves() {
            let mover = Seat::after(bad_move.index);
            assert_ne!(history.outcome(), Some(Outcome::Win(mover)));
            let end = (bad_move.better.iter())
                .try_fold(history.position_after(bad_move.index), |game, &mv| {
                    after(&game, mv)
                });
            assert_ne!(end.unwrap().outcome().unwrap(), Outcome::Win(mover.other()));
        }
        assert!(review.loser.is_none() || review.most_instructive_move(None).is_some());
    }
}

#[test]
fn marks_follow_the_chances_lost_and_the_short_wins() {
    let [a1, h8] =
        ["a1", "h8"].map(|name| AnyMove::from(Gomoku::default().parse_move(name).unwrap()));
    let [won, lost] = Seat::BOTH.map(|seat| Some(Outcome::Win(seat)));
    for (better, played, length, severity) in [
        ((0.6, None), (0.5, None), 15, None),
        ((0.6, None), (0.4, None), 15, Some(Severity::Mistake)),
        ((0.6, None), (0.2, None), 15, Some(Severity::Blunder)),
        ((1.0, won), (0.99, None), 15, None),
        ((1.0, won), (0.99, None), 3, Some(Severity::Blunder)),
        ((0.01, None), (0.0, lost), 15, None),
        ((0.01, None), (0.0, lost), 4, Some(Severity::Blunder)),
        ((1.0, won), (1.0, won), 3, None),
        ((0.0, lost), (0.0, lost), 4, None),
    ] {
        let assessed = |mv, (chance, forced)| Assessment {
            chance,
            line: vec![mv],
            forced,
            length,
        };
        let comparison = Comparison {
            mover: Seat::First,
            played: &assessed(a1, played),
            better: &assessed(h8, better),
            is_strict: true,
        };
        assert_eq!(
            comparison.bad_move(0).map(|bad_move| bad_move.severity),
            severity,
            "{better:?} {played:?}"
        );
    }
}

#[test]
fn a_position_whose_other_moves_all_lose_stays_lost_once_the_best_of_them_is_tested() {
    let [played, other, reply] =
        ["a1", "h8", "i9"].map(|name| AnyMove::from(Gomoku::default().parse_move(name).unwrap()));
    let loss = |mv, length| Assessment {
        chance: 0.0,
        line: vec![mv],
        forced: Some(Outcome::Win(Seat::Second)),
        length,
    };
    let moves = [played];
    let mut knowledge = Knowledge::new(&moves);
    knowledge.learn(Search::Glance(1), Some(loss(reply, 7)));
    for search in [Search::Others(0), Search::Test(0)] {
        knowledge.learn(search, Some(loss(other, 24)));
        assert_eq!(knowledge.values()[0], loss(other, 24), "{search:?}");
    }
}

#[test]
fn in_a_lost_game_the_move_that_allows_a_short_win_is_marked() {
    let history = played(
        AnyGame::from(Gomoku::default()),
        "h8 i8 i7 h9 j8 g10 j7 f10 j6 e10 g9 d10 k5",
    );
    // The loss takes about 150,000 nodes to prove. A player's review has up to 1.2 million.
    let review = reviewed(&history, &Budget::nodes(400_000));
    assert!(review.bad_move(7).is_some(), "{:?}", flaws(&review));
}

#[test]
fn in_a_lost_game_an_open_three_left_standing_is_marked() {
    let history = played(
        Gomoku::default().into(),
        "l12 d11 g8 e12 m12 e10 d13 e11 n12",
    );
    let review = reviewed(&history, &Budget::nodes(100_000));
    assert!(review.bad_move(8).is_some(), "{:?}", flaws(&review));
}

#[test]
fn a_quicker_loss_is_marked_if_it_is_plain_or_the_review_is_strict() {
    let lost_in = |name, length| Assessment {
        chance: 0.0,
        line: vec![Gomoku::default().parse_move(name).unwrap().into()],
        forced: Some(Outcome::Win(Seat::Second)),
        length,
    };
    for (played, better, is_strict, is_marked) in [
        (6, 12, false, true),
        (6, 10, true, false),
        (10, 30, false, false),
        (10, 16, true, true),
        (12, 30, true, false),
    ] {
        let comparison = Comparison {
            mover: Seat::First,
            played: &lost_in("a1", played),
            better: &lost_in("h8", better),
            is_strict,
        };
        assert_eq!(
            comparison.bad_move(0).is_some(),
            is_marked,
            "{played} {better}"
        );
    }
}

#[test]
fn a_cancelled_review_reports_nothing() {
    let cancel = Cancel::default();
    cancel.cancel();
    let history = played(Gomoku::default().into(), "h8 i9");
    Coach::default().review(&history, Scope::default(), &budget(), &cancel, |finding| {
        panic!("{finding:?}")
    });
}

fn graph(history: &History<AnyGame>, chances: &[f32], opening: usize) -> Review {
    let mut review = Review {
        opening,
        ..unreviewed(history)
    };
    for (moves, &chance) in chances.iter().enumerate() {
        review.add_finding(Finding::Chance { moves, chance });
    }
    review.add_finding(Finding::Finished);
    review
}

#[test]
fn the_turning_point_is_the_last_move_before_the_loser_stays_lost() {
    let history = played(Gomoku::default().into(), "h8 a1 i8 a3 j8 a5 k8 a7 l8");
    let recovers = [0.5, 0.5, 0.95, 0.6, 0.6, 0.6, 0.92, 0.92, 1.0, 1.0];
    assert_eq!(graph(&history, &recovers, 0).turning_point(), Some(5));
    let bad_from_the_start = [0.95, 0.95, 0.96, 0.96, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0];
    assert_eq!(
        graph(&history, &bad_from_the_start, 0).turning_point(),
        Some(3)
    );
    assert_eq!(
        graph(&history, &bad_from_the_start, 4).turning_point(),
        None
    );
    assert_eq!(
        graph(&history.truncated(5), &recovers[..6], 0).turning_point(),
        None
    );

    let comment = graph(&history, &recovers, 0).comment_on(&history, 5, |_| "a5".to_owned());
    assert!(
        comment
            .unwrap()
            .in_english()
            .ends_with("No better move is proved.")
    );
}

#[test]
fn the_graph_never_rises_for_the_side_that_moves_or_leaves_a_proved_loss() {
    let level = Opponent::Level(Difficulty::all().nth(5).unwrap());
    for seed in 0..3 {
        let history = game_between(level, Gomoku::default().into(), 40, seed);
        let review = reviewed(&history, &Budget::nodes(4_000));
        for index in 0..history.moves().len() {
            assert!(review.cost(index) > -0.001, "seed {seed}, move {index}");
        }
    }
}

#[test]
fn an_annotated_game_reads_back_from_sgf() {
    use crate::formats::{Format, ReadOptions, read, write};

    let start = board(Rule::Freestyle, "h8 i9 j8 k10", "a1 b1 c1 d1 c8 c9");
    let history = played(start.into(), "e1 c10 o1 c7 c6 c11");
    let review = reviewed(&history, &budget());
    let mut record = Record::of(&history, ByPlayer([Participant::Human; 2]));
    review.annotate(&mut record, crate::text::Language::English);
    let (tree, nodes) = (record.tree(), record.tree().main_nodes());
    assert!(
        tree.comment(nodes[review.turning_point().unwrap()])
            .unwrap()
            .contains("The game turned")
    );
    for bad_move in review.bad_moves() {
        assert_eq!(
            tree.marking(nodes[bad_move.index]).severity,
            Some(bad_move.severity)
        );
        assert!(
            tree.child(nodes[bad_move.index - 1], bad_move.better[0])
                .is_some()
        );
    }
    assert_eq!(record.moves(), history.moves());
    assert!(tree.leaves().count() > 1);
    let sgf = write(&record.clone().into(), Format::Sgf).unwrap().bytes;
    assert_eq!(
        read(&sgf, &ReadOptions::default())
            .unwrap()
            .document
            .record
            .tree(),
        tree
    );
}
