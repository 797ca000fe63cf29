use proptest::prelude::*;

use crate::ai::gomoku::board::{Board, Cell, ForcedPlay};
use crate::ai::gomoku::tests::{any_game, assert_ends_in_five, diagram, small_game};
use crate::ai::gomoku::vcf::{self, VcfSearch};
use crate::ai::gomoku::{Engine, Proof};
use crate::ai::{Budget, Cancel};
use crate::games::gomoku::{Gomoku, Rule, Stone};
use crate::games::{Game, Outcome};
use crate::testing::proptest_config;

const PLENTY: u64 = 2_000_000;

fn prove_win(game: &Gomoku, max_moves: u32) -> Proof {
    Engine::default().prove_win(game, max_moves, &Budget::nodes(PLENTY), &Cancel::default())
}

/// There is a win in `moves`, and none that is shorter.
fn assert_wins_in(game: &Gomoku, moves: u32) {
    let Proof::Win(line) = prove_win(game, moves + 4) else {
        panic!("no win was found")
    };
    assert_eq!(line.len() as u32, moves);
    assert_ends_in_five(game, &line, game.to_move());
    assert_eq!(prove_win(game, moves - 1), Proof::NoWin);
}

/// Tries everything, by the plain rules alone.
fn wins_by_brute_force(game: &Gomoku, moves: u32) -> bool {
    let after = |game: &Gomoku, point| {
        let mut next = game.clone();
        next.play(point).unwrap();
        next
    };
    let legal = game.legal_moves();
    legal
        .iter()
        .any(|&point| game.wins_at(point, game.stone_to_move()))
        || moves >= 3
            && legal.iter().map(|&point| after(game, point)).any(|next| {
                let loses = |reply| wins_by_brute_force(&after(&next, reply), moves - 2);
                next.outcome().is_none() && next.legal_moves().into_iter().all(loses)
            })
}

#[test]
fn a_four_three_wins_in_five() {
    let rows = ["O X X X . .", ". . . . X .", ". . . . X ."];
    assert_wins_in(&diagram(Rule::Freestyle, Stone::Black, &rows), 5);
}

#[test]
fn a_double_three_wins_unless_it_is_a_foul() {
    let rows = ["X X . .", ". . X O", ". O X O", ". . . ."];
    assert_wins_in(&diagram(Rule::Standard, Stone::Black, &rows), 5);
    assert_eq!(
        prove_win(&diagram(Rule::Renju, Stone::Black, &rows), 5),
        Proof::NoWin
    );
}

#[test]
fn white_wins_by_a_four_whose_only_answer_is_a_foul() {
    let rows = [
        ". . . . . . . X",
        ". . . . . X X .",
        "X O O O . . . .",
        ". . . . . X . .",
    ];
    assert_wins_in(&diagram(Rule::Renju, Stone::White, &rows), 3);
    assert_eq!(
        prove_win(&diagram(Rule::Freestyle, Stone::White, &rows), 3),
        Proof::NoWin
    );
}

#[test]
fn under_caro_a_four_with_an_enemy_one_point_away_is_not_open() {
    let rows = ["O . X X X . . O"];
    assert_wins_in(&diagram(Rule::Standard, Stone::Black, &rows), 3);
    assert_eq!(
        prove_win(&diagram(Rule::Caro, Stone::Black, &rows), 9),
        Proof::NoWin
    );
}

#[test]
fn a_lost_side_spends_its_fours_before_it_gives_in() {
    let game = diagram(
        Rule::Freestyle,
        Stone::White,
        &[
            "X X X . . . .",
            ". . X . . . .",
            ". . X . . . .",
            ". . . . . . .",
            ". . . . . . .",
            ". . . . . . .",
            ". . . X O O O",
        ],
    );
    let proof = Engine::default().prove_loss(&game, 12, &Budget::nodes(PLENTY), &Cancel::default());
    let Proof::Win(line) = proof else {
        panic!("{proof:?}")
    };
    assert_eq!(line.len(), 6);
    assert_ends_in_five(&game, &line, game.to_move().other());
}

#[test]
fn running_out_of_nodes_is_not_taken_for_a_refutation() {
    let game = diagram(Rule::Freestyle, Stone::Black, &["X X O", "O X .", ". O ."]);
    assert_eq!(
        Engine::default().prove_win(&game, 25, &Budget::nodes(5), &Cancel::default()),
        Proof::Unknown
    );
}

proptest! {
    #![proptest_config(proptest_config(120))]

    #[test]
    fn short_wins_are_exactly_those_of_brute_force(game in small_game()) {
        let wins = matches!(prove_win(&game, 5), Proof::Win(_));
        prop_assert_eq!(wins, wins_by_brute_force(&game, 5));
    }

    #[test]
    fn an_announced_length_holds_against_every_defence(game in small_game()) {
        let analyze = |game: &Gomoku, nodes| Engine::default().analyze(game, &Budget::nodes(nodes), &Cancel::default()).best;
        let best = analyze(&game, 5_000);
        if let Some(moves) = best.win_in {
            assert_ends_in_five(&game, &best.line, game.to_move());
            let mut next = game.clone();
            next.play(best.line[0]).unwrap();
            for reply in next.legal_moves() {
                let mut defended = next.clone();
                defended.play(reply).unwrap();
                prop_assert_ne!(defended.outcome(), Some(Outcome::Draw));
                prop_assert!(analyze(&defended, 100_000).win_in.is_some_and(|rest| rest + 2 <= moves));
            }
        }
    }
}

proptest! {
    #![proptest_config(proptest_config(3_000))]

    #[test]
    fn no_stone_outside_its_zone_upsets_a_win_by_fours(game in any_game()) {
        let mut board = Board::from(&game);
        let line = match board.forced_play() {
            ForcedPlay::Win { .. } => Some(Vec::new()),
            ForcedPlay::Free => {
                let mut vcf = VcfSearch::new(&mut board);
                vcf.win_within(vcf::LONGEST).map(|_| vcf.line().collect())
            }
            ForcedPlay::Block(_) | ForcedPlay::Lost => None,
        };
        let Some(line) = line else {
            return Ok(());
        };
        let zone = board.relevance_zone(&line);
        board.pass();
        for stray in Vec::from_iter(board.legal_cells().filter(|&cell| !zone.contains(cell))) {
            board.play(stray);
            prop_assert!(still_wins(&mut board, &line), "after {stray:?}");
            board.undo();
        }
    }
}

/// Whether each of the attacker's moves in `line` is still legal and forcing, up to an obvious win.
fn still_wins(board: &mut Board, line: &[Cell]) -> bool {
    let (four, rest) = match (board.forced_play(), line) {
        (ForcedPlay::Win { .. }, _) => return true,
        (ForcedPlay::Block(blocks), [four, rest @ ..]) if blocks.contains(*four) => (*four, rest),
        (ForcedPlay::Free, [four, rest @ ..]) if board.allows(*four, board.to_move()) => {
            (*four, rest)
        }
        _ => return false,
    };
    board.play(four);
    let wins = match (board.forced_play(), rest) {
        (ForcedPlay::Lost, _) => true,
        (forced, [block, rest @ ..]) if forced.only_block() == Some(*block) => {
            board.play(*block);
            let wins = still_wins(board, rest);
            board.undo();
            wins
        }
        _ => false,
    };
    board.undo();
    wins
}
