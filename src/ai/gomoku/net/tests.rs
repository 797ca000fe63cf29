use proptest::prelude::*;

use super::*;
use crate::ai::gomoku::board::{Board, Cell};
use crate::ai::gomoku::tests::any_game;
use crate::games::Point;
use crate::games::gomoku::{Gomoku, Setup, Stone};
use crate::testing::proptest_config;

fn opinion(evaluator: &mut Evaluator, board: &Board) -> (Estimate, Vec<(Cell, Logit)>) {
    let mut rated = Vec::new();
    evaluator.rate_moves(board, board.near(), &mut rated);
    (evaluator.estimate(board), rated)
}

fn fresh_opinion(backend: Backend, board: &Board) -> (Estimate, Vec<(Cell, Logit)>) {
    opinion(
        &mut Evaluator::new(Network::shipped(), backend, board),
        board,
    )
}

#[test]
fn a_damaged_weights_file_is_refused() {
    let bytes = Network::SHIPPED_FILE;
    assert!(Network::decode(bytes).is_some());
    assert!(Network::decode(&bytes[1..]).is_none());
    assert!(Network::decode(&bytes[..bytes.len() - 1]).is_none());
    assert!(Network::decode(&[bytes, &[0, 0]].concat()).is_none());
}

proptest! {
    #![proptest_config(proptest_config(60))]

    #[test]
    fn vector_and_portable_code_give_the_same_numbers(game in any_game()) {
        let board = Board::from(&game);
        for backend in Backend::available() {
            prop_assert_eq!(fresh_opinion(backend, &board), fresh_opinion(Backend::Portable, &board));
        }
    }

    #[test]
    fn following_moves_and_undos_equals_starting_afresh(
        game in any_game(),
        steps in any::<[(bool, bool, prop::sample::Index); 24]>(),
    ) {
        let mut board = Board::from(&game);
        let mut evaluator = Evaluator::new(Network::shipped(), Backend::fastest(), &board);
        for (undoes, looks, pick) in steps {
            if board.room() == 0 || undoes && board.stones() > 0 {
                board.undo();
            } else {
                board.play(*pick.get(&board.empty_cells().collect::<Vec<_>>()));
            }
            if looks {
                prop_assert_eq!(opinion(&mut evaluator, &board), fresh_opinion(Backend::fastest(), &board));
            }
        }
    }

    #[test]
    fn a_mirrored_position_has_the_same_value(game in any_game()) {
        let mirror = |point: Point| Point::new(point.row, game.size().columns() - 1 - point.column);
        let [black, white] = Stone::BOTH.map(|colour| {
            let own = game.stones().filter(|&(_, stone)| stone == colour);
            own.map(|(point, _)| mirror(point)).collect::<Vec<_>>()
        });
        let setup = Setup::new(game.size(), game.rule()).with_stones(&black, &white, game.stone_to_move());
        let [plain, mirrored] = [game, Gomoku::new(setup.unwrap())]
            .map(|game| fresh_opinion(Backend::fastest(), &Board::from(&game)).0);
        prop_assert_eq!(plain, mirrored);
    }
}
