use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::*;
use crate::ai::Random;
use crate::ai::gomoku::{Engine, Proof};
use crate::ai::{Budget, Cancel};
use crate::coach::threats::tests::board;
use crate::coach::{Coach, Judgement, Try, after};
use crate::games::Outcome;
use crate::games::Seat;
use crate::games::gomoku::{Rule, Stone};

fn budget() -> Budget {
    Budget::nodes(2_000_000)
}

/// The position that the puzzle's line wins from. In a defence, the solver has passed.
fn start_of_win(puzzle: &Puzzle) -> Gomoku {
    let solver = puzzle.position.stone_to_move();
    with_turn(
        &puzzle.position,
        if puzzle.defences.is_empty() {
            solver
        } else {
            solver.other()
        },
    )
}

fn judge(before: &Gomoku, goal: Goal, point: Point, known: &[AnyMove], nodes: u64) -> Judgement {
    let attempt = Try {
        before: before.clone().into(),
        goal,
        mv: point.into(),
        known: known.to_vec(),
    };
    Coach::default().judge(&attempt, &Budget::nodes(nodes), &Cancel::default())
}

/// The threat wins if it is ignored, and so does the opponent after every move that is rejected.
fn assert_defence_proved(puzzle: &Puzzle) {
    assert_proved(puzzle);
    for point in puzzle.position.legal_moves() {
        let end = match judge(&puzzle.position, puzzle.exercise().goal, point, &[], 0) {
            Judgement::Wrong { refutation } => refutation
                .into_iter()
                .try_fold(after(&puzzle.position, point).unwrap(), |game, mv| {
                    after(&game, mv.try_into().ok()?)
                }),
            _ => None,
        };
        let expected = (!puzzle.defences.contains(&point)).then_some(Outcome::Win(Seat::Second));
        assert_eq!(
            end.and_then(|end| end.outcome()),
            expected,
            "{} {point:?}",
            puzzle.id
        );
    }
}

#[test]
fn every_defence_is_proved() {
    let defences = Vec::from_iter(
        puzzles()
            .iter()
            .filter(|puzzle| !puzzle.defences.is_empty()),
    );
    assert!(defences.len() >= 150);
    defences.into_iter().for_each(assert_defence_proved);
}

/// The win is forced, no shorter one exists, and each move of the main line keeps to it.
fn assert_proved(puzzle: &Puzzle) {
    let (mut engine, never) = (Engine::default(), Cancel::default());
    let mut game = start_of_win(puzzle);
    for (played, &point) in puzzle.line.iter().enumerate() {
        let left = (puzzle.line.len() - played) as u32;
        let proof = match game.to_move() {
            Seat::First => engine.prove_win(&game, left, &budget(), &never),
            Seat::Second => engine.prove_loss(&game, left, &budget(), &never),
        };
        assert!(
            matches!(&proof, Proof::Win(line) if line.len() == left as usize),
            "puzzle {} after {played} moves: {proof:?}",
            puzzle.id
        );
        game.play(point).unwrap();
    }
}

#[test]
fn a_sample_of_the_puzzles_is_proved() {
    puzzles()
        .sample(&mut Random::seed_from_u64(5), 20)
        .for_each(assert_proved);
}

#[test]
#[ignore = "slow"]
fn every_puzzle_is_proved() {
    puzzles().iter().for_each(assert_proved);
}

#[test]
fn the_collection_is_large_graded_and_free_of_mirrors() {
    let ids: HashSet<_> = puzzles().iter().map(|puzzle| &puzzle.id).collect();
    assert_eq!(ids.len(), puzzles().len());
    for grade in Grade::EASIEST_FIRST {
        assert!(
            puzzles()
                .iter()
                .filter(|puzzle| puzzle.grade == grade)
                .count()
                >= 40
        );
    }
    for puzzle in puzzles() {
        assert!(
            puzzle
                .grade
                .set()
                .stones()
                .contains(&puzzle.position.stones().count())
        );
        let end = puzzle
            .line
            .iter()
            .try_fold(start_of_win(puzzle), |game, &point| after(&game, point));
        assert_eq!(end.unwrap().outcome(), Some(Outcome::Win(Seat::First)));
    }
}

#[test]
fn an_id_outlives_turning_mirroring_and_shifting() {
    let id = |black, white| fingerprint(&board(Rule::Freestyle, black, white));
    assert_eq!(id("a1 b1 c2", "a2"), "9c302f4aa6ecd3f1");
    for (black, white) in [("o1 n1 m2", "o2"), ("a1 a2 b3", "b1"), ("h8 i8 j7", "h7")] {
        assert_eq!(id(black, white), id("a1 b1 c2", "a2"));
    }
    assert_ne!(id("a1 b1 a2", "c2"), id("a1 b1 c2", "a2"));
}

#[test]
fn each_puzzle_has_its_day() {
    let days = 20_000..20_000 + puzzles().len() as u64;
    let chosen: Vec<_> = days.map(puzzle_of_the_day).collect();
    assert_eq!(chosen.iter().collect::<HashSet<_>>().len(), puzzles().len());
    assert!(
        chosen
            .windows(2)
            .all(|pair| puzzles()[pair[0]].grade != puzzles()[pair[1]].grade)
    );
}

#[test]
fn a_main_line_is_accepted_without_any_search() {
    let puzzle = puzzles()
        .iter()
        .rfind(|it| it.grade == Grade::Masterpieces)
        .unwrap();
    let (mut game, line) = (puzzle.position.clone(), puzzle.exercise().line);
    for (played, moves) in (0..).step_by(2).zip(puzzle.line.chunks(2)) {
        let expected = match &line[played + 1..] {
            [] => Judgement::Solved,
            rest => Judgement::Continue {
                line: rest.to_vec(),
                win_in: rest.len() as u32 - 1,
            },
        };
        assert_eq!(
            judge(&game, Goal::Win, moves[0], &line[played..], 0),
            expected
        );
        moves.iter().for_each(|&point| game.play(point).unwrap());
    }
}

#[test]
fn any_winning_move_is_accepted_and_a_wrong_one_is_refuted() {
    let game = board(Rule::Freestyle, "g8 h8 i8", "c3 c4 c5");
    let point = |name| game.parse_move(name).unwrap();
    let answer = |name| judge(&game, Goal::Win, point(name), &[], 20_000);
    for name in ["f8", "j8"] {
        assert!(matches!(
            answer(name),
            Judgement::Continue { win_in: 1, .. }
        ));
    }
    let Judgement::Wrong { refutation } = answer("m13") else {
        panic!("a slow move was accepted");
    };
    let end = refutation
        .into_iter()
        .try_fold(after(&game, point("m13")).unwrap(), |game, mv| {
            after(&game, mv.try_into().ok()?)
        });
    assert_eq!(end.unwrap().outcome(), Some(Outcome::Win(Seat::Second)));
}

#[test]
fn a_mined_puzzle_reads_back_and_is_proved() {
    for (set, rule) in [
        (PuzzleSet::Wins, Rule::Freestyle),
        (PuzzleSet::Wins, Rule::Renju),
        (PuzzleSet::WarmUps, Rule::Freestyle),
        (PuzzleSet::Defences, Rule::Freestyle),
    ] {
        let entry = PuzzleMiner::new(set, 1, rule, 9).next().unwrap();
        let puzzle = Puzzle::parse(&entry, set, rule).unwrap();
        match set {
            PuzzleSet::Defences => assert_defence_proved(&puzzle),
            PuzzleSet::Wins | PuzzleSet::WarmUps => assert_proved(&puzzle),
        }
    }
}

#[test]
fn renju_has_its_share_with_fouls_among_them() {
    let renju = || {
        puzzles()
            .iter()
            .filter(|puzzle| puzzle.position.rule() == Rule::Renju)
    };
    assert!(renju().count() >= 200);
    for kind in [Kind::Fours, Kind::Threats, Kind::Foul] {
        assert!(
            renju().filter(|puzzle| puzzle.kind == kind).count() >= 30,
            "{kind:?}"
        );
    }
}

#[test]
fn a_kind_is_told_from_the_line() {
    for (rule, black, white, line, kind) in [
        (
            Rule::Freestyle,
            "g8 h8 i8",
            "c3 c4",
            "j8 k8 f8",
            Kind::Fours,
        ),
        (
            Rule::Freestyle,
            "g8 h8 i9 i10",
            "c3 c4",
            "i8 j8 i7 i6 i11",
            Kind::Threats,
        ),
    ] {
        let game = board(rule, black, white);
        let line = Vec::from_iter(line.split(' ').map(|name| game.parse_move(name).unwrap()));
        assert_eq!(Kind::of(&game, &line), kind);
    }
    let trap = board(Rule::Renju, "f8 g8 h9 h10 c3", "d4 e5 f6");
    let line = ["g7", "a1", "h8"].map(|name| trap.parse_move(name).unwrap());
    assert_eq!(Kind::of(&with_turn(&trap, Stone::White), &line), Kind::Foul);
}

#[test]
fn a_newcomer_starts_with_a_warm_up_and_the_puzzles_follow_the_rating() {
    let mut progress = PuzzleProgress::default();
    let try_next = |progress: &mut PuzzleProgress, solved| {
        let puzzle = &puzzles()[progress.next(None)];
        assert!(!progress.was_tried(&puzzle.id));
        progress.record(&puzzle.id, solved);
        puzzle.winning_moves()
    };
    let climb = Vec::from_iter((0..25).map(|_| try_next(&mut progress, true)));
    assert!(
        puzzles()[PuzzleProgress::default().next(None)].grade == Grade::WarmUp && climb[24] >= 5,
        "{climb:?}"
    );
    let fall = Vec::from_iter((0..25).map(|_| try_next(&mut progress, false)));
    assert!(fall[24] <= 3, "{fall:?}");
}

#[test]
fn only_the_first_try_moves_the_rating() {
    let (mut progress, id) = (PuzzleProgress::default(), &puzzles()[0].id);
    progress.record(id, false);
    let rating = progress.rating();
    progress.record(id, true);
    assert!(rating < PuzzleProgress::default().rating());
    assert_eq!((progress.rating(), progress.is_solved(id)), (rating, true));
}
