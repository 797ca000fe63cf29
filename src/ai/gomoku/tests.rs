//! The engine as the rest of the program uses it, and helpers for the tests of its parts.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use proptest::prelude::*;
use rand::SeedableRng;

use strum::VariantArray;

use super::search::Tuning;
use super::*;
use crate::games::gomoku::{Setup, Stone};
use crate::games::{Outcome, Seat};
use crate::testing::{played, proptest_config};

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

fn choose(game: &Gomoku, level: Difficulty, random: &mut Random) -> Option<Point> {
    Engine::default().choose(
        game,
        level,
        &Budget::nodes(1_000),
        &Cancel::default(),
        random,
        &mut |_| (),
    )
}

/// The moves of a whole game between two levels, and how it ended.
fn play_out(mut game: Gomoku, levels: [Difficulty; 2], seed: u64) -> (Vec<Point>, Outcome) {
    let (mut moves, mut random) = (Vec::new(), Random::seed_from_u64(seed));
    while let Some(point) = choose(&game, levels[moves.len() % 2], &mut random) {
        game.play(point).unwrap();
        moves.push(point);
    }
    (moves, game.outcome().unwrap())
}

const FINGERPRINT_DEPTH: u32 = 11;

#[test]
fn the_search_has_its_known_fingerprint() {
    assert_eq!(
        bench::run(FINGERPRINT_DEPTH, bench::Backend::fastest()).nodes,
        301_586
    );
}

#[test]
fn the_fingerprint_reaches_every_technique() {
    fn nodes(tuning: &Tuning) -> impl Iterator<Item = u64> {
        bench::each_position(FINGERPRINT_DEPTH, bench::Backend::fastest(), tuning)
            .map(|run| run.nodes)
    }
    let shipped: Vec<_> = nodes(&Tuning::SHIPPED).collect();
    for at in 0..Tuning::SHIPPED.clone().parameters().len() {
        let (name, step, _) = Tuning::SHIPPED.clone().parameters().swap_remove(at);
        let shows = |by: i32| {
            let mut changed = Tuning::SHIPPED;
            *changed.parameters()[at].2 += by;
            nodes(&changed).ne(shipped.iter().copied())
        };
        assert!(
            [-2, 2, -4, 4].into_iter().any(|steps| shows(steps * step)),
            "{name} changes nothing"
        );
    }
}

#[test]
fn games_on_tiny_and_thin_boards_come_to_an_end() {
    for size in ["1", "1x26", "26x1", "2", "4", "3x9", "5", "6"] {
        for &rule in Rule::VARIANTS {
            let game = Gomoku::new(Setup::new(size.parse().unwrap(), rule));
            let (moves, outcome) =
                play_out(game.clone(), [Difficulty::EXPERT, Difficulty::EASY], 1);
            assert!(
                outcome != Outcome::Draw || moves.len() + 2 >= game.size().area(),
                "{size} {rule:?}"
            );
        }
    }
}

#[test]
fn the_best_move_on_an_empty_board_is_the_centre() {
    for (&rule, nodes) in Rule::VARIANTS.iter().zip([1, 300, 5_000]) {
        let game = Gomoku::new(Setup::new(Setup::DEFAULT_SIZE, rule));
        let analysis = Engine::default().analyze(&game, &Budget::nodes(nodes), &Cancel::default());
        assert_eq!(analysis.best.line[0], Point::new(7, 7), "{rule:?}");
    }
}

#[test]
fn a_seed_repeats_a_game_and_another_seed_does_not() {
    for level in [Difficulty::BEGINNER, Difficulty::MEDIUM, Difficulty::HARD] {
        let game = |seed| play_out(Gomoku::default(), [level, Difficulty::EASY], seed).0;
        assert_eq!(game(1), game(1));
        assert_eq!((0..5).map(game).collect::<HashSet<_>>().len(), 5);
    }
}

#[test]
fn every_level_finishes_its_own_five() {
    let game = diagram(
        Rule::Freestyle,
        Stone::Black,
        &["O X X X X .", "X O O O O ."],
    );
    let mut random = Random::seed_from_u64(0);
    for level in Difficulty::all().flat_map(|level| [level; 20]) {
        assert_eq!(choose(&game, level, &mut random), Some(Point::new(4, 9)));
    }
}

#[test]
fn the_beginner_often_overlooks_an_open_three_and_the_medium_level_never() {
    let game = diagram(Rule::Freestyle, Stone::White, &["X X X", "O . .", ". . O"]);
    let defences = Board::from(&game).defences().unwrap();
    let mut random = Random::seed_from_u64(0);
    let mut oversights = |level| {
        let moves = (0..100).map(|_| choose(&game, level, &mut random).unwrap());
        moves
            .filter(|&point| !defences.contains(point.into()))
            .count()
    };
    assert!((35..85).contains(&oversights(Difficulty::BEGINNER)));
    assert_eq!(oversights(Difficulty::MEDIUM), 0);
}

#[test]
fn black_moves_on_when_the_only_defence_is_a_foul() {
    let rows = [
        ". . . . . . . X",
        ". . . . . X X .",
        "X O O O O . . .",
        ". . . . . X . .",
    ];
    let game = diagram(Rule::Renju, Stone::Black, &rows);
    assert_eq!(
        play_out(game.clone(), [Difficulty::EXPERT; 2], 0).1,
        Outcome::Win(Seat::Second)
    );
    let analysis = Engine::default().analyze(&game, &Budget::nodes(1_000), &Cancel::default());
    assert_eq!(analysis.best.loss_in, Some(2));
}

#[test]
fn a_cancelled_search_on_two_threads_still_blocks_an_open_three() {
    let game = diagram(Rule::Freestyle, Stone::White, &["X X X", "O . .", ". . O"]);
    let cancel = Cancel::default();
    cancel.cancel();
    let analysis = Engine::default().analyze(&game, &Budget::new(Duration::MAX, 2), &cancel);
    assert!(
        Board::from(&game)
            .defences()
            .unwrap()
            .contains(analysis.best.line[0].into())
    );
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

#[test]
fn a_crowded_board_without_a_win_is_called_even() {
    let moves = "d2 a4 e3 d3 d1 g5 e5 e4 g6 f7 f8 e6 d5 c5 d7 d6 h4 h7 c6 i5 i7 h9 h5 g8 i10 h3 e10 \
                 h8 h10 g4 i9 i8 g10 f10 j5 e8 c9 d9 i2 j3 b4 e9 g3 c7 d8 f4 a6 k5 f5 g9 f9 j8 k8 k10 \
                 h2 d4 c4 b5 e1 c1 b10";
    let setup = Setup::new(Size::new(11, 11).unwrap(), Rule::Freestyle);
    let history = played(Gomoku::new(setup), moves);
    let mut assert_even = |analysis: Analysis| {
        for candidate in analysis.candidates() {
            assert!((45..=55).contains(&candidate.percent()), "{candidate:?}");
        }
    };
    let (budget, cancel) = (Budget::nodes(20_000), Cancel::default());
    let answer =
        Engine::default().analyze_top(history.position(), 3, &budget, &cancel, &mut assert_even);
    assert_even(answer);
}

#[test]
fn balancing_keeps_to_a_limit_on_depth() {
    let game = position(Rule::Freestyle, "h8", "i9", Stone::Black);
    let balanced = |nodes| {
        let budget = Budget {
            max_depth: Some(1),
            ..Budget::nodes(nodes)
        };
        let random = &mut Random::seed_from_u64(0);
        let found =
            Engine::default().balance(&game, &Aim::even(1), &budget, &Cancel::default(), random);
        found.map(|found| (found.line, found.score)).unwrap()
    };
    assert_eq!(balanced(500_000), balanced(1_000_000));
}

#[test]
fn a_balancing_pair_evens_out_a_lopsided_opening() {
    let game = position(Rule::Freestyle, "h8 i7", "k12", Stone::White);
    let chance = |game: &Gomoku| {
        Engine::default()
            .analyze(game, &Budget::nodes(10_000), &Cancel::default())
            .best
            .win_chance
    };
    assert!(chance(&game) < 0.25, "{}", chance(&game));
    let random = &mut Random::seed_from_u64(0);
    let pair = Engine::default().balance(
        &game,
        &Aim::even(2),
        &Budget::nodes(100_000),
        &Cancel::default(),
        random,
    );
    let mut evened = game.clone();
    pair.unwrap()
        .line
        .iter()
        .for_each(|&point| evened.play(point).unwrap());
    assert!((0.3..0.7).contains(&chance(&evened)), "{}", chance(&evened));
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

    #[test]
    fn balancing_moves_are_legal_and_keep_to_their_area(game in any_game(), moves in 1..=3usize) {
        let aim = Aim { is_allowed: &|point| point.row % 2 == 0, ..Aim::even(moves) };
        let random = &mut Random::seed_from_u64(0);
        if let Some(found) = Engine::default().balance(&game, &aim, &Budget::nodes(500), &Cancel::default(), random) {
            let mut end = game.clone();
            prop_assert_eq!(found.line.len(), moves);
            prop_assert!(found.line.iter().all(|&point| point.row % 2 == 0 && end.play(point).is_ok()));
            prop_assert_eq!(end.outcome(), None);
        }
    }

    /// Threads interleave differently every time, and all of this must hold regardless.
    #[test]
    fn threads_reach_the_depth_asked_for_and_agree_on_the_winner(
        game in any_game(),
        threads in 2..=4usize,
        max_depth in 1..=6u32,
    ) {
        let board = Board::from(&game);
        let search = |threads| {
            let request = Request { threads, max_depth, ..Request::new(Network::shipped()) };
            let mut watch = Watch::for_nodes(u64::MAX, &Cancel::default());
            search::run(&board, &request, &mut Memory::new(1 << 18), &mut watch)
        };
        let (together, alone) = (search(threads), search(1));
        let mut end = game.clone();
        for &cell in &together.best().line {
            prop_assert_eq!(end.play(cell.into()), Ok(()));
        }
        prop_assert!(!together.best().line.is_empty());
        if !score::is_proof(together.best().score) {
            prop_assert!(together.depth >= max_depth.min(board.room() as u32));
        } else if score::is_proof(alone.best().score) {
            prop_assert_eq!(score::is_win(together.best().score), score::is_win(alone.best().score));
        }
    }
}

/// The budget is what one core searches in about 100 ms.
#[test]
#[ignore = "reads INAROW_CORPUS"]
fn corpus_renju_wins_by_fours() {
    assert_solves(&renju_wins_by("fours"), 200_000, 99);
}

/// It takes minutes in a test build, so CI leaves it out.
#[test]
#[ignore = "a benchmark, which reads INAROW_CORPUS"]
fn benchmark_proving_renju_wins() {
    assert_solves(&renju_wins_by("threats"), 5_000_000, 80);
    assert_solves(&corpus_rows("renju-long-wins.tsv"), 500_000, 90);
}

fn renju_wins_by(kind: &str) -> Vec<HashMap<String, String>> {
    let mut problems = corpus_rows("renju-wins.tsv");
    problems.retain(|row| row["kind"] == kind);
    problems
}

fn assert_solves(problems: &[HashMap<String, String>], nodes: u64, least_percent: usize) {
    let solved = problems.iter().filter(|row| is_solved(row, nodes)).count();
    println!("{solved} of {} within {nodes} nodes", problems.len());
    assert!(100 * solved >= least_percent * problems.len());
}

fn is_solved(problem: &HashMap<String, String>, nodes: u64) -> bool {
    let to_move = if problem["to_move"] == "B" {
        Stone::Black
    } else {
        Stone::White
    };
    let game = position(Rule::Renju, &problem["black"], &problem["white"], to_move);
    let best = Engine::default()
        .analyze(&game, &Budget::nodes(nodes), &Cancel::default())
        .best;
    if best.win_in == Some(best.line.len() as u32) {
        assert_ends_in_five(&game, &best.line, game.to_move());
    }
    best.win_in.is_some()
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_cancelling() {
    const TRIES: u32 = 20;
    let game = diagram(Rule::Freestyle, Stone::White, &["X . O", ". . X", "O . X"]);
    let delay = |attempt: u32| {
        let (mut engine, cancel) = (Engine::default(), Cancel::default());
        std::thread::scope(|scope| {
            let search = scope.spawn(|| {
                engine.analyze(&game, &Budget::new(Duration::from_millis(400), 2), &cancel)
            });
            std::thread::sleep(Duration::from_millis(15) * attempt);
            let start = std::time::Instant::now();
            cancel.cancel();
            assert!(!search.join().unwrap().best.line.is_empty());
            start.elapsed()
        })
    };
    println!(
        "slowest of {TRIES} stops: {:?}",
        (0..TRIES).map(delay).max().unwrap()
    );
}
