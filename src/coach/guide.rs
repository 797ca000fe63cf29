//! Instant warnings for a beginner. Nothing here searches.

use crate::games::Point;
use crate::text::Phrase;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Warning {
    pub(crate) message: Phrase,
    /// Where the opponent threatens to play, or the player wins. In Bingo, cells of the card of the side to move.
    pub(crate) points: Vec<Point>,
}

impl Warning {
    /// A warning about `points`, or `None` if there are none.
    pub(super) fn about(points: Vec<Point>, message: Phrase) -> Option<Self> {
        (!points.is_empty()).then_some(Self { message, points })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::threats::tests::board;
    use crate::coach::{calls_to_win, guide};
    use crate::games::bingo::Bingo;
    use crate::games::bingo::Setup;
    use crate::games::gomoku::Rule;
    use crate::games::tictactoe::Mark;
    use crate::games::tictactoe::TicTacToe;
    use crate::games::{AnyGame, Game, Seat, Visibility};
    use crate::testing::played;
    use crate::text::ToPhrase;
    use crate::text::tr;

    fn said(position: impl Into<AnyGame>) -> String {
        let position = position.into().view(Visibility::Everything);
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
            (
                "c3 d3 e3",
                "g9 h9 i9",
                "Never mind their three: yours makes an open four first. b3 f3",
            ),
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
            assert_eq!(
                calls_to_win(&game.view(Visibility::Everything), Seat::Second),
                Some(1)
            );
            let expected = Warning {
                message: tr!(
                    "guide.their_card",
                    count = 1u8,
                    numbers = Phrase::list([row[4]], ", ")
                ),
                points: vec![game.card(Seat::First).cell_of(row[4])],
            };
            assert_eq!(
                guide(&AnyGame::from(game).view(Visibility::Own(Seat::First))),
                (!hidden).then_some(expected)
            );
        }
    }
}
