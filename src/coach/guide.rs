//! Instant warnings for a beginner. Nothing here searches.

use super::threats::{five_points, open_four_points};
use crate::ai::bingo::prospects;
use crate::ai::tictactoe::winning_squares;
use crate::games::bingo::Bingo;
use crate::games::gomoku::Gomoku;
use crate::games::tictactoe::TicTacToe;
use crate::games::{AnyGame, Game, Point, Seat};
use crate::text::{Phrase, tr};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Warning {
    pub(crate) message: Phrase,
    /// Where the opponent threatens to play. In Bingo, cells of the card of the side to move.
    pub(crate) points: Vec<Point>,
}

/// The opponent's most urgent threat against the side to move. A player who can win at once
/// is not sent off to defend.
pub(crate) fn guide(position: &AnyGame) -> Option<Warning> {
    match position {
        _ if position.outcome().is_some() => None,
        AnyGame::Bingo(game) => bingo_warning(game),
        AnyGame::TicTacToe(game) => tictactoe_warning(game),
        AnyGame::Gomoku(game) => gomoku_warning(game),
    }
}

/// The fewest calls that would finish the card of `seat`.
pub(crate) fn calls_to_win(game: &Bingo, seat: Seat) -> usize {
    prospects(game, seat).calls_to_win()
}

fn warning(points: Vec<Point>, message: Phrase) -> Option<Warning> {
    (!points.is_empty()).then_some(Warning { message, points })
}

fn bingo_warning(game: &Bingo) -> Option<Warning> {
    if game.setup().hidden() {
        return None;
    }
    let caller = game.to_move();
    let [own, theirs] =
        [caller, caller.other()].map(|seat| prospects(game, seat).finishing_calls());
    if !own.minus(theirs).is_empty() {
        return None;
    }
    let cells = theirs
        .iter()
        .map(|number| game.card(caller).cell_of(number));
    let numbers: Vec<_> = theirs.iter().map(|number| number.to_string()).collect();
    let message = tr!(
        "guide.their_card",
        count = numbers.len(),
        numbers = numbers.join(", ")
    );
    warning(cells.collect(), message)
}

fn tictactoe_warning(game: &TicTacToe) -> Option<Warning> {
    if !winning_squares(game, game.to_move()).is_empty() {
        return None;
    }
    let opponent = game.to_move().other();
    warning(
        winning_squares(game, opponent),
        tr!("guide.two_in_a_row", mark = game.mark_of(opponent)),
    )
}

fn gomoku_warning(game: &Gomoku) -> Option<Warning> {
    let (own, theirs) = (game.stone_to_move(), game.stone_to_move().other());
    if !five_points(game, own).is_empty() {
        return None;
    }
    warning(
        five_points(game, theirs),
        tr!("guide.four", colour = theirs.label()),
    )
    .or_else(|| {
        warning(
            open_four_points(game, theirs),
            tr!("guide.open_three", colour = theirs.label()),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::threats::tests::board;
    use crate::games::bingo::Setup;
    use crate::games::gomoku::Rule;
    use crate::games::tictactoe::Mark;
    use crate::testing::played;
    use crate::text::ToPhrase;

    fn said(position: impl Into<AnyGame>) -> String {
        let position = position.into();
        let Some(Warning { message, points }) = guide(&position) else {
            return String::new();
        };
        points
            .into_iter()
            .fold(message.in_english(), |text, point| {
                text + " " + &position.move_name(point.into())
            })
    }

    #[test]
    fn fours_and_open_threes_are_pointed_out() {
        for (black, white, expected) in [
            ("", "g9 h9", ""),
            ("", "g9 h9 i9", "White has an open three. f9 j9"),
            ("", "g9 h9 j9", "White has an open three. i9"),
            ("f9", "g9 h9 i9", ""),
            ("f9", "g9 h9 i9 j9 c2 c3 c4", "White has a four. k9"),
            ("a1 a2 a3 a4", "g9 h9 i9 j9", ""),
        ] {
            assert_eq!(said(board(Rule::Freestyle, black, white)), expected);
        }
        let game = played(TicTacToe::new(Mark::O), "a1 b2 a2");
        assert_eq!(said(game.position().clone()), "O has two in a row. a3");
    }

    #[test]
    fn a_hidden_card_gives_no_warning() {
        for hidden in [false, true] {
            let mut game = Bingo::new(Setup::deal(7).with_hidden(hidden));
            let row = game.card(Seat::Second).numbers()[..5].to_vec();
            row[..4]
                .iter()
                .for_each(|&number| game.play(number).unwrap());
            assert_eq!(calls_to_win(&game, Seat::Second), 1);
            let expected = Warning {
                message: tr!("guide.their_card", count = 1u8, numbers = row[4]),
                points: vec![game.card(Seat::First).cell_of(row[4])],
            };
            assert_eq!(guide(&game.into()), (!hidden).then_some(expected));
        }
    }
}
