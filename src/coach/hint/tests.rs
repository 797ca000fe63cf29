use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::ai::bingo::chances_of;
use crate::ai::gomoku::Candidate;
use crate::ai::{Budget, Cancel};
use crate::coach::Coach;
use crate::coach::threats::tests::board;
use crate::coach::threats::with_turn;
use crate::games::bingo::{Bingo, Number};
use crate::games::bingo::{Card, Setup};
use crate::games::gomoku::Gomoku;
use crate::games::gomoku::{self, Rule};
use crate::games::tictactoe::Mark;
use crate::games::tictactoe::TicTacToe;
use crate::games::{AnyGame, Visibility};
use crate::games::{Seat, Size};
use crate::testing::{played, proptest_config};
use crate::text::ToPhrase;

fn hint(position: impl Into<AnyGame>) -> Option<Hint> {
    let position = position.into();
    Coach::default().hint(
        &position.view(Visibility::Own(position.to_move())),
        &Budget::nodes(3_000),
        &Cancel::default(),
    )
}

fn sentence(position: impl Into<AnyGame>) -> String {
    let position = position.into();
    let Hint { mv, reason } = hint(position.clone()).unwrap();
    reason.describe(&position.move_name(mv)).in_english()
}

/// The moves that win at once, by playing each.
fn winning_moves<G: Game>(game: &G) -> Vec<G::Move> {
    let wins =
        |&mv: &G::Move| after(game, mv).unwrap().outcome() == Some(Outcome::Win(game.to_move()));
    game.legal_moves().into_iter().filter(wins).collect()
}

/// Plays the picked moves, passing over any that would end the game.
fn unfinished<G: Game>(start: G, picks: &[prop::sample::Index]) -> G {
    picks.iter().fold(start, |game, pick| {
        let next = after(&game, *pick.get(&game.legal_moves()));
        next.filter(|next| next.outcome().is_none()).unwrap_or(game)
    })
}

fn picks(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<prop::sample::Index>> {
    prop::collection::vec(any::<prop::sample::Index>(), count)
}

#[test]
fn gomoku_hints_speak_a_players_language() {
    for (black, white, expected) in [
        ("d8 e8 f8 g8", "c8 a1 a2 a3 a4", "h8 wins the game."),
        ("c8", "d8 e8 f8 g8", "h8 blocks a four."),
        (
            "e8 f8 h8",
            "a1 a2 a3",
            "g8 makes an open four, which cannot be stopped.",
        ),
        (
            "e8 f8 g8 h9 h10 h11",
            "d8 h12",
            "h8 makes two threats at once.",
        ),
    ] {
        assert_eq!(sentence(board(Rule::Freestyle, black, white)), expected);
    }
    let against_three = sentence(board(Rule::Freestyle, "g7 h10", "g8 h8 i8"));
    assert!(
        against_three.ends_with("8 blocks an open three."),
        "{against_three}"
    );
}

#[test]
fn tictactoe_hints_speak_a_players_language() {
    for (moves, expected) in [
        ("a1", "b2 is the only move that does not lose."),
        ("a1 b2 a2", "a3 blocks two in a row."),
        ("a1 b2 c3 a3", "c1 makes two threats at once."),
        ("a1 b1 a2 b2", "a3 wins the game."),
    ] {
        assert_eq!(
            sentence(played(TicTacToe::new(Mark::X), moves).position().clone()),
            expected
        );
    }
    assert_eq!(
        hint(
            played(TicTacToe::new(Mark::X), "a1 b1 a2 b2 a3")
                .position()
                .clone()
        ),
        None
    );
}

fn unproved() -> Candidate {
    Candidate {
        line: Vec::new(),
        win_chance: 0.5,
        win_in: None,
        loss_in: None,
        score: 0,
    }
}

#[test]
fn a_quiet_hint_says_and_shows_what_it_builds_or_stops() {
    for (black, white, expected, lit) in [
        (
            "g8",
            "a1",
            "h8 gives you 2 stones in a row, with room for five.",
            "g8",
        ),
        (
            "g8 h9",
            "a1",
            "h8 adds to 2 of your lines at once.",
            "g8 h9",
        ),
        (
            "a1",
            "h10 h11",
            "h8 cuts off a column in which they have 2 stones.",
            "h11 h10",
        ),
        (
            "i9",
            "g8",
            "h8 adds to your diagonal, and cuts off their row.",
            "i9 g8",
        ),
    ] {
        let game = board(Rule::Freestyle, black, white);
        let point = game.parse_move("h8").unwrap();
        let reason = crate::coach::gomoku::reason(&game, point, &unproved()).unwrap();
        assert_eq!(reason.describe("h8").in_english(), expected);
        let highlights = Hint {
            mv: point.into(),
            reason,
        }
        .highlights(&AnyView::Gomoku(game.clone()));
        let cells = highlights.iter().flat_map(|it| &it.cells);
        assert_eq!(
            Vec::from_iter(cells.map(|&cell| game.move_name(cell))).join(" "),
            lit
        );
    }
}

fn check_reasons_for_stones(game: Gomoku) {
    let (own, theirs) = (game.stone_to_move(), game.stone_to_move().other());
    let fives = |game: &Gomoku, stone| winning_moves(&with_turn(game, stone));
    let double_fives = |game: &Gomoku, stone| {
        let turn = with_turn(game, stone);
        turn.legal_moves()
            .into_iter()
            .filter(|&point| fives(&after(&turn, point).unwrap(), stone).len() > 1)
            .count()
    };
    let unproved = unproved();
    for point in game.legal_moves() {
        let next = after(&game, point).unwrap();
        let is_true = match crate::coach::gomoku::reason(&game, point, &unproved).unwrap() {
            Reason::Wins => next.outcome() == Some(Outcome::Win(game.to_move())),
            Reason::BlocksFour => {
                !fives(&game, theirs).is_empty() && winning_moves(&next).is_empty()
            }
            Reason::BlocksFourInVain => {
                (1..fives(&game, theirs).len()).contains(&winning_moves(&next).len())
            }
            Reason::Resists => !winning_moves(&next).is_empty(),
            Reason::OpenFour => fives(&next, own).len() > 1 && winning_moves(&next).is_empty(),
            Reason::Four => !fives(&next, own).is_empty() && winning_moves(&next).is_empty(),
            Reason::OpenThree => double_fives(&next, own) > 0,
            Reason::TwoThreats => fives(&next, own).len() + double_fives(&next, own) > 1,
            Reason::BlocksOpenThree => double_fives(&game, theirs) > 0,
            // A quiet reason must not pass over a new four.
            _ => fives(&next, own)
                .iter()
                .all(|five| fives(&game, own).contains(five)),
        };
        assert!(is_true, "{point:?}");
    }
}

fn check_reason_for_call(game: Bingo) {
    let Hint { mv, reason } = hint(game.clone()).unwrap();
    let (caller, best) = (game.to_move(), Number::try_from(mv).unwrap());
    let mut solver = crate::ai::bingo::BingoPlayer::default();
    solver.perfect_outcome(&game, &Cancel::default());
    let mut verdict = |number| {
        Verdict::of(
            solver
                .perfect_outcome(&after(&game, number).unwrap(), &Cancel::default())
                .unwrap(),
            caller,
        )
    };
    let outcome = |number| after(&game, number).unwrap().outcome();
    let is_true = match reason {
        Reason::Wins => outcome(best) == Some(Outcome::Win(caller)),
        Reason::ForcesWin => verdict(best) == Verdict::Won && winning_moves(&game).is_empty(),
        Reason::FinishesBothCards => {
            outcome(best) == Some(Outcome::Draw)
                && game
                    .legal_moves()
                    .into_iter()
                    .all(|number| verdict(number) != Verdict::Won)
        }
        Reason::Avoids(number) => {
            outcome(number) == Some(Outcome::Win(caller.other())) && verdict(best) == Verdict::Drawn
        }
        Reason::OnlyDefence => game
            .legal_moves()
            .into_iter()
            .all(|number| (verdict(number) == Verdict::Lost) != (number == best)),
        Reason::Resists => game
            .legal_moves()
            .into_iter()
            .all(|number| verdict(number) == Verdict::Lost),
        Reason::Nearer(left) => chances_of(&game, caller).calls_to_win() == left + 1,
        Reason::HoldsDraw => verdict(best) == Verdict::Drawn,
        _ => false,
    };
    assert!(is_true, "{reason:?}");
}

proptest! {
    #![proptest_config(proptest_config(150))]

    /// Every point is explained, not only the best, so that each reason turns up often.
    #[test]
    fn what_is_said_of_a_stone_is_true(
        rule in prop::sample::select(Rule::VARIANTS.to_vec()),
        picks in picks(8..36),
    ) {
        let game = unfinished(Gomoku::new(gomoku::Setup::new(Size::square(8), rule)), &picks);
        check_reasons_for_stones(game);
    }

    #[test]
    fn what_is_said_of_a_call_is_true(seed: u64, lines in 1..=3u8, picks in picks(10..20)) {
        let game = unfinished(Bingo::new(Setup::deal(seed).with_lines(lines).unwrap()), &picks);
        check_reason_for_call(game);
    }

    #[test]
    fn a_hint_does_not_depend_on_a_hidden_card(seed: u64, picks in picks(0..14)) {
        let game = unfinished(Bingo::new(Setup::deal(seed).with_hidden(true)), &picks);
        let [first, second]: [Card; 2] = Seat::BOTH.map(|seat| match seat == game.to_move() {
            true => game.card(seat).clone(),
            false => Bingo::new(Setup::deal(!seed)).card(seat).clone(),
        });
        let mut twin = Bingo::new(Setup::new(first, second).with_hidden(true));
        prop_assume!(game.called().iter().all(|number| twin.play(number).is_ok()) && twin.outcome().is_none());
        prop_assert_eq!(hint(game), hint(twin));
    }
}
