//! Instant warnings for a beginner. Nothing here searches.

use super::Highlight;
use crate::games::{AnyView, BoardView, Point, Seat};
use crate::text::{Phrase, tr};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Warning {
    pub(crate) message: Phrase,
    /// Where to block or to win, or else where the opponent threatens to play. In Bingo, cells of the card of the side to move.
    pub(crate) points: Vec<Point>,
    /// Whose lines run through those points.
    pub(crate) seat: Seat,
    pub(crate) remedy: Remedy,
}

/// What the player should do about a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    Block,
    Attack,
    AvoidCall,
    /// Nothing helps any more.
    Undo,
}

impl Remedy {
    pub(crate) fn advice(self) -> Phrase {
        match self {
            Self::Block => tr!("guide.block"),
            Self::Attack => tr!("guide.attack"),
            Self::AvoidCall => tr!("guide.avoid_call"),
            Self::Undo => tr!("guide.undo"),
        }
    }
}

impl Warning {
    /// A warning about `points`, or `None` if there are none.
    pub(super) fn about(
        seat: Seat,
        points: Vec<Point>,
        message: Phrase,
        remedy: Remedy,
    ) -> Option<Self> {
        (!points.is_empty()).then_some(Self {
            message,
            points,
            seat,
            remedy,
        })
    }

    /// The lines that the warning is about.
    pub(crate) fn highlights(&self, view: &AnyView) -> Vec<Highlight> {
        let moves = self
            .points
            .iter()
            .filter_map(|&cell| view.move_at(cell, view.to_move()));
        moves
            .map(|mv| Highlight::of_lines(view, self.seat, mv))
            .collect()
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

    fn said(position: impl Into<AnyGame>) -> String {
        let position = position.into().view(Visibility::Everything);
        let Some(Warning {
            message, points, ..
        }) = guide(&position)
        else {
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
            (
                "",
                "g9 h9 i9",
                "White has three in a line, with room at both ends. f9 j9",
            ),
            (
                "",
                "g9 h9 j9",
                "White has three in a line, with room at both ends. f9 i9 k9",
            ),
            (
                "",
                "g9 h9 i9 c2 c3 c4",
                "White has two threes at once, and one stone cannot block both. f9 j9 c5",
            ),
            ("f9", "g9 h9 i9", ""),
            (
                "c3 d3 e3",
                "g9 h9 i9",
                "Never mind their line: you are faster. b3 f3",
            ),
            (
                "f9",
                "g9 h9 i9 j9 c2 c3 c4",
                "White needs one more for five. k9",
            ),
            (
                "",
                "g9 h9 i9 j9",
                "White is about to make five, and you cannot stop it. f9 k9",
            ),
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
                seat: Seat::Second,
                remedy: Remedy::AvoidCall,
                points: vec![game.card(Seat::First).cell_of(row[4])],
            };
            assert_eq!(
                guide(&AnyGame::from(game).view(Visibility::Own(Seat::First))),
                (!hidden).then_some(expected)
            );
        }
    }
}
