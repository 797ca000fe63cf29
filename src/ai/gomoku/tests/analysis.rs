//! Best moves, their lines and their chances.

use std::collections::HashSet;

use strum::VariantArray;

use super::*;
use crate::testing::played;

#[test]
fn the_best_move_on_an_empty_board_is_the_centre() {
    for (&rule, nodes) in Rule::VARIANTS.iter().zip([1, 300, 5_000]) {
        let game = Gomoku::new(Setup::new(Setup::DEFAULT_SIZE, rule));
        let analysis = Engine::default().analyze(&game, &Budget::nodes(nodes), &Cancel::default());
        assert_eq!(analysis.best.line[0], Point::new(7, 7), "{rule:?}");
    }
}

#[test]
fn a_win_is_as_long_as_its_toughest_defence() {
    let game = position(
        Rule::Freestyle,
        "k11 f8 g7 h5 e6 i9",
        "f7 g6 h6 h9 i8",
        Stone::White,
    );
    let Proof::Win(shortest) =
        Engine::default().prove_win(&game, 15, &Budget::nodes(2_000_000), &Cancel::default())
    else {
        panic!("no win was found")
    };
    assert_eq!(shortest.len(), 11);
    let lengths = [4_000, 8_000, 50_000].map(|nodes| {
        Engine::default()
            .analyze(&game, &Budget::nodes(nodes), &Cancel::default())
            .best
            .win_in
    });
    assert!(
        lengths[2].is_some() && lengths.iter().flatten().all(|&moves| moves >= 11),
        "{lengths:?}"
    );
}

#[test]
fn a_loss_is_no_longer_than_the_quickest_win_against_each_defence() {
    let game = position(
        Rule::Freestyle,
        "d8 h12 e9 i13 b6 j14",
        "l11 m11 m10 l12 c7 g11",
        Stone::Black,
    );
    let (budget, cancel) = (Budget::nodes(300_000), Cancel::default());
    for count in [1, 3] {
        let analysis = Engine::default().analyze_top(&game, count, &budget, &cancel, &mut |_| ());
        assert_eq!(analysis.best.loss_in, Some(8));
        assert_ends_in_five(&game, &analysis.best.line, game.to_move().other());
    }
}

#[test]
fn several_best_moves_are_ranked_by_one_finished_depth() {
    let game = position(Rule::Freestyle, "h8 j10", "i9", Stone::White);
    let ranked = |analysis: &Analysis| -> Vec<_> {
        let scored = |candidate: &Candidate| (candidate.line.clone(), candidate.score);
        analysis.candidates().map(scored).collect()
    };
    for nodes in (2_000..20_000).step_by(2_000) {
        let (budget, mut last_finished) = (Budget::nodes(nodes), Vec::new());
        let progress = &mut |report| last_finished = ranked(&report);
        let answer = Engine::default().analyze_top(&game, 2, &budget, &Cancel::default(), progress);
        assert_eq!(ranked(&answer), last_finished, "at {nodes} nodes");
    }
}

fn crowded_draw() -> Gomoku {
    let moves = "d2 a4 e3 d3 d1 g5 e5 e4 g6 f7 f8 e6 d5 c5 d7 d6 h4 h7 c6 i5 i7 h9 h5 g8 i10 h3 e10 \
                 h8 h10 g4 i9 i8 g10 f10 j5 e8 c9 d9 i2 j3 b4 e9 g3 c7 d8 f4 a6 k5 f5 g9 f9 j8 k8 k10 \
                 h2 d4 c4 b5 e1 c1 b10";
    let setup = Setup::new(Size::new(11, 11).unwrap(), Rule::Freestyle);
    played(Gomoku::new(setup), moves).position().clone()
}

/// The correction history once learnt from its own corrections, and ran such a game up to 95%.
#[test]
fn a_dead_draw_stays_even_while_one_engine_plays_it_out() {
    let (mut board, mut memory) = (Board::from(&crowded_draw()), Memory::new(1 << 20));
    while board.room() > 10 {
        let mut time = TimeManager::for_nodes(10_000, &Cancel::default());
        let report = search::run(
            &board,
            &Request::new(Network::shipped()),
            &mut memory,
            &mut time,
        );
        let best = Candidate::from(report.best());
        assert!((42..=58).contains(&best.percent()), "{best:?}");
        board.play(report.best().first_move());
    }
}

#[test]
fn a_crowded_board_without_a_win_is_called_even() {
    let mut assert_even = |analysis: Analysis| {
        for candidate in analysis.candidates() {
            assert!((45..=55).contains(&candidate.percent()), "{candidate:?}");
        }
    };
    let (budget, cancel) = (Budget::nodes(20_000), Cancel::default());
    let answer =
        Engine::default().analyze_top(&crowded_draw(), 3, &budget, &cancel, &mut assert_even);
    assert_even(answer);
}

proptest! {
    #![proptest_config(proptest_config(100))]

    #[test]
    fn analysis_is_legal_and_repeats(game in any_game(), nodes in 1..3_000u64) {
        let mut engine = Engine::default();
        let mut analyze = || engine.analyze(&game, &Budget::nodes(nodes), &Cancel::default());
        let analysis = analyze();
        prop_assert_eq!(&analysis, &analyze());
        prop_assert!(!analysis.best.line.is_empty());
        let mut end = game.clone();
        for &point in &analysis.best.line {
            prop_assert_eq!(end.play(point), Ok(()));
        }
        if let Some(moves) = analysis.best.win_in {
            prop_assert_eq!(analysis.best.line.len() as u32, moves);
            prop_assert_eq!(end.outcome(), Some(Outcome::Win(game.to_move())));
        }
    }

    #[test]
    fn the_top_moves_are_distinct_legal_and_in_order(game in any_game(), count in 2..6usize, nodes in 1..6_000u64) {
        let mut reports = Vec::new();
        let last = Engine::default().analyze_top(&game, count, &Budget::nodes(nodes), &Cancel::default(), &mut |report| reports.push(report));
        for analysis in reports.iter().chain([&last]) {
            let firsts: HashSet<_> = analysis.candidates().map(|candidate| candidate.line[0]).collect();
            prop_assert_eq!(firsts.len(), analysis.candidates().count());
            prop_assert!(analysis.candidates().is_sorted_by_key(|candidate| -candidate.score));
            for candidate in analysis.candidates() {
                let mut end = game.clone();
                prop_assert!(candidate.line.iter().all(|&point| end.play(point).is_ok()));
            }
        }
        prop_assert_eq!(last.candidates().count(), count.min(game.legal_moves().len()));
        for candidate in last.candidates().filter(|candidate| candidate.win_in.is_some()) {
            assert_ends_in_five(&game, &candidate.line, game.to_move());
        }
    }
}

#[test]
fn an_estimate_is_reported_further_from_even_and_a_proof_as_it_is() {
    let reported = |score| {
        Candidate::from(&search::Variation {
            line: Vec::new(),
            score,
        })
    };
    let behind = reported(-150);
    assert_eq!((behind.score, behind.percent()), (-180, 29));
    assert_eq!(score::uncalibrated(behind.score), -150);
    assert_eq!(score::uncalibrated(i32::MIN), score::loss_in(0));
    assert_eq!(reported(score::DRAW).percent(), 50);
    let surest = reported(score::MAX_ESTIMATE);
    assert_eq!((surest.percent(), surest.win_in), (99, None));
    assert_eq!(reported(score::win_in(9)).win_in, Some(9));
    assert_eq!(reported(score::loss_in(8)).loss_in, Some(8));
}
