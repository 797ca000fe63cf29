use proptest::prelude::*;

use super::*;
use crate::ai::gomoku::tests::{any_game, corpus_rows, position};
use crate::games::{Game, Point};
use crate::testing::proptest_config;

/// Everything that a board knows about its empty points.
fn knowledge(board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
    let describe = |cell: Cell| (cell, *board.spot(cell), board.threats[cell.index()]);
    let points: Vec<_> = board.empty_cells().map(describe).collect();
    (points, board.now, board.lines.clone(), board.to_move)
}

fn after(game: &Gomoku, point: Point) -> Gomoku {
    let mut game = game.clone();
    game.play(point).unwrap();
    game
}

fn fives(game: &Gomoku, stone: Stone) -> usize {
    let wins = |&point: &Point| game.stone_at(point).is_none() && game.wins_at(point, stone);
    game.size().points().filter(wins).count()
}

/// By the plain rules, where a stone of the other colour leaves `attacker` without a five.
fn points_stopping_fives(game: &Gomoku, attacker: Stone) -> Vec<Point> {
    let empty = || {
        game.size()
            .points()
            .filter(|&point| game.stone_at(point).is_none())
    };
    let fives: Vec<_> = empty()
        .filter(|&point| game.wins_at(point, attacker))
        .collect();
    let is_near = |&point: &Point| Cell::from(point).distance(fives[0].into()) <= 5;
    let stops = |&point: &Point| {
        let blocked = game.with_stone(point, attacker.other());
        fives
            .iter()
            .all(|&five| five == point || !blocked.wins_at(five, attacker))
    };
    empty().filter(is_near).filter(stops).collect()
}

/// By the plain board, the strength of the link from `cell` to the point `steps` away.
fn link_strength(
    game: &Gomoku,
    cell: Cell,
    direction: Direction,
    steps: isize,
    stone: Stone,
) -> usize {
    let [down, right] = match direction {
        Direction::Across => [0, 1],
        Direction::Down => [1, 0],
        Direction::Falling => [1, 1],
        Direction::Rising => [-1, 1],
    };
    let stone_at = |steps: isize| {
        let row = u8::try_from(cell.row() as isize + steps * down).ok()?;
        let column = u8::try_from(cell.column() as isize + steps * right).ok()?;
        let point = Point::new(row, column);
        game.size().contains(point).then(|| game.stone_at(point))
    };
    let stones_in_five = |first: isize| -> Option<usize> {
        let own = |steps| stone_at(steps).filter(|&seen| seen != Some(stone.other()));
        (first..first + 5)
            .map(|steps| Some(own(steps)?.iter().count()))
            .sum()
    };
    let fives: Vec<_> = (steps.max(0) - 4..=steps.min(0))
        .filter_map(stones_in_five)
        .collect();
    match fives.iter().max().filter(|_| stone_at(steps) == Some(None)) {
        Some(best) => {
            let is_open = fives.iter().filter(|&five| five == best).count() > 1;
            (1 + 2 * best + usize::from(is_open)).min(Link::STRENGTHS - 1)
        }
        None => 0,
    }
}

#[test]
fn a_four_prepares_another_only_if_that_one_builds_something_too() {
    let prepares = |black| {
        let game = position(Rule::Freestyle, black, "e8 i7 j11", Stone::Black);
        Board::from(&game).prepares_a_four(game.parse_move("j8").unwrap().into())
    };
    assert!(prepares("f8 g8 h8 j9 j10 l6 m6"));
    assert!(!prepares("f8 g8 h8 j9 j10"));
}

#[test]
fn lines_are_classified_by_what_one_more_stone_makes() {
    use pattern::Pattern::*;
    for (rule, black, white, expected) in [
        (Rule::Freestyle, "g8", "", OpenTwo),
        (Rule::Freestyle, "f8 g8", "", OpenThree),
        (Rule::Freestyle, "f8 g8", "e8", Three),
        (Rule::Freestyle, "f8 g8", "e8 j8", Dead),
        (Rule::Freestyle, "e8 f8 g8", "d8", Four),
        (Rule::Freestyle, "e8 f8 g8", "", OpenFour),
        (Rule::Standard, "c8 e8 f8 g8", "", Four),
        (Rule::Standard, "e8 g8 i8 k8", "", OpenFour),
        (Rule::Renju, "e8 g8 i8 k8", "", TwoFours),
        (Rule::Freestyle, "e8 f8 g8 i8 j8", "", Five),
        (Rule::Standard, "e8 f8 g8 i8 j8", "", Overline),
        (Rule::Caro, "e8 f8 g8 i8 j8", "", Overline),
        (Rule::Caro, "e8 f8 g8 i8", "d8", Five),
        (Rule::Caro, "e8 f8 g8 i8", "d8 j8", Dead),
        (Rule::Caro, "e8 f8 g8", "", OpenFour),
        (Rule::Caro, "e8 f8 g8", "c8", Four),
        (Rule::Caro, "f8 g8", "d8 k8", Three),
    ] {
        let board = Board::from(&position(rule, black, white, Stone::Black));
        let patterns = board.spot(Cell::new(7, 7)).patterns(Stone::Black);
        assert_eq!(
            patterns.get(Direction::Across),
            expected,
            "{rule:?} {black} / {white}"
        );
    }
}

proptest! {
    #![proptest_config(proptest_config(150))]

    #[test]
    fn fives_fours_and_fouls_are_those_of_the_plain_rules(game in any_game()) {
        let (board, us) = (Board::from(&game), game.stone_to_move());
        for cell in board.empty_cells() {
            let point = Point::from(cell);
            prop_assert_eq!(board.allows(cell, Stone::Black), game.foul_at(point).is_none());
            for stone in Stone::BOTH {
                prop_assert_eq!(board.threat(cell, stone) == Threat::Five, game.wins_at(point, stone));
            }
            if fives(&game, us) == 0 && board.allows(cell, us) && board.near().contains(cell) {
                let threat = board.threat(cell, us);
                let next = after(&game, point);
                prop_assert_eq!(threat >= Threat::Four, fives(&next, us) > 0);
                if threat >= Threat::Four {
                    prop_assert_eq!(threat >= Threat::OpenFour, points_stopping_fives(&next, us).is_empty());
                }
            }
        }
    }

    #[test]
    fn the_answers_to_a_four_are_those_of_the_plain_rules(game in any_game()) {
        let us = game.stone_to_move();
        if fives(&game, us) == 0 && fives(&game, us.other()) > 0 {
            let mut expected = points_stopping_fives(&game, us.other());
            expected.retain(|&point| game.check(point).is_ok());
            let blocks: Vec<_> = match Board::from(&game).forced_play() {
                ForcedPlay::Block(blocks) => blocks.iter().map(Point::from).collect(),
                _ => Vec::new(),
            };
            prop_assert_eq!(blocks, expected);
        }
    }

    #[test]
    fn links_are_those_of_the_fives_that_hold_both_points(game in any_game()) {
        let (board, table, us) = (Board::from(&game), LinkTable::new(), game.stone_to_move());
        for cell in board.empty_cells() {
            for direction in Direction::ALL {
                let links = table.get(&board, cell, direction);
                for (sign, links) in [-1, 1].into_iter().zip(links) {
                    for (distance, link) in (1..).zip(links) {
                        let plain = |stone| link_strength(&game, cell, direction, sign * distance, stone);
                        prop_assert_eq!(link.strengths(), [us, us.other()].map(plain));
                    }
                }
            }
        }
    }

    #[test]
    fn what_moves_keep_up_equals_what_the_stones_say(game in any_game()) {
        let board = Board::from(&game);
        for cell in board.empty_cells() {
            let spot = board.tables.point_lines(&board.lines, cell);
            prop_assert_eq!(*board.spot(cell), spot);
            prop_assert_eq!(board.threats[cell.index()], board.tables.threats(&spot));
            let near = game.stones().any(|(point, _)| cell.may_share_a_five_with(point.into()));
            prop_assert_eq!(board.near().contains(cell), near);
            let is_active = board.threats[cell.index()] != [Threat::Quiet; 2];
            prop_assert_eq!(board.active().contains(cell), is_active);
        }
        for stone in Stone::BOTH {
            let making = |wanted: &dyn Fn(Threat) -> bool| -> CellSet {
                board.empty_cells().filter(|&cell| wanted(board.threat(cell, stone))).collect()
            };
            prop_assert_eq!(*board.fours(stone), making(&|threat| threat >= Threat::Four));
            for kind in [Threat::DoubleThree, Threat::FourThree, Threat::OpenFour, Threat::Five] {
                prop_assert_eq!(board.count(stone, kind), making(&|threat| threat == kind).iter().count());
            }
        }
    }

    #[test]
    fn undoing_restores_everything(game in any_game(), picks in any::<[prop::sample::Index; 5]>()) {
        let mut board = Board::from(&game);
        let mut earlier = Vec::new();
        for pick in picks.iter().take(board.room()) {
            earlier.push(knowledge(&board));
            board.play(*pick.get(&board.empty_cells().collect::<Vec<_>>()));
        }
        for expected in earlier.into_iter().rev() {
            board.undo();
            prop_assert_eq!(knowledge(&board), expected);
        }
    }

    #[test]
    fn every_move_that_is_no_defence_loses_to_an_open_four(game in any_game()) {
        let mut board = Board::from(&game);
        let defences = board.defences().filter(|_| board.forced_play() == ForcedPlay::Free);
        let moves: Vec<_> = board.legal_cells().collect();
        for cell in moves.into_iter().filter(|&cell| defences.is_some_and(|all| !all.contains(cell))) {
            board.play(cell);
            let loses = matches!(board.forced_play(), ForcedPlay::Win { plies: OPEN_FOUR_PLIES, .. });
            prop_assert!(loses, "{cell:?}");
            board.undo();
        }
    }
}

#[test]
#[ignore = "reads INAROW_CORPUS"]
fn corpus_forbidden_points() {
    for row in corpus_rows("renju-forbidden.tsv") {
        let game = position(Rule::Renju, &row["black"], &row["white"], Stone::Black);
        let board = Board::from(&game);
        for point in board.empty_cells().map(Point::from) {
            let listed = |column: &str| {
                row[column]
                    .split(',')
                    .any(|name| name == game.move_name(point))
            };
            if listed("forbidden") || listed("allowed") || row["list_is_complete"] == "yes" {
                let verdicts = [
                    game.foul_at(point).is_some(),
                    !board.allows(point.into(), Stone::Black),
                ];
                assert_eq!(
                    verdicts,
                    [listed("forbidden"); 2],
                    "{} {}",
                    row["id"],
                    game.move_name(point)
                );
            }
        }
    }
}

#[test]
#[ignore = "reads INAROW_CORPUS"]
fn corpus_outcomes() {
    for row in corpus_rows("outcomes.tsv") {
        let mover = if row["mover"] == "B" {
            Stone::Black
        } else {
            Stone::White
        };
        let game = position(
            row["rule"].parse::<Rule>().unwrap(),
            &row["black"],
            &row["white"],
            mover,
        );
        let point = game.parse_move(&row["move"]).unwrap();
        let board = Board::from(&game);
        let wins = row["winner"] == row["mover"];
        let fouls = !wins && ["B", "W"].contains(&row["winner"].as_str());
        let plain = (
            game.wins_at(point, mover),
            mover == Stone::Black && game.foul_at(point).is_some(),
        );
        let fast = (
            board.makes_five(point.into()),
            !board.allows(point.into(), mover),
        );
        assert_eq!([plain, fast], [(wins, fouls); 2], "{row:?}");
    }
}
