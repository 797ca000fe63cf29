//! What a puzzle's win is made of, and what its next move does.

use crate::coach::threats::Threats;
use crate::coach::{Hint, Reason};
use crate::games::gomoku::{Gomoku, Stone};
use crate::games::{AnyGame, AnyMove, Game, Point};
use crate::text::{Phrase, tr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Every move makes a four.
    Fours,
    /// Some move makes only a three, or a quieter threat.
    Threats,
    /// White's last four can be blocked only by a foul.
    Foul,
    /// The opponent threatens to win with this many moves of their own.
    Defence(usize),
}

impl Kind {
    /// The kind of win that `line` is. The line ends with the five.
    pub(super) fn of(position: &Gomoku, line: &[Point]) -> Self {
        let (mut game, attacker) = (position.clone(), position.stone_to_move());
        let (mut are_all_fours, mut is_trap) = (true, false);
        for turn in line.windows(3).step_by(2) {
            let played = game.play(turn[0]);
            // A four has been made if the next move of either side would complete it.
            let fives: Vec<_> = turn[1..]
                .iter()
                .filter(|&&point| game.wins_at(point, attacker))
                .collect();
            are_all_fours &= !fives.is_empty();
            is_trap =
                attacker == Stone::White && fives == [&turn[2]] && game.foul_at(turn[2]).is_some();
            if played.and(game.play(turn[1])).is_err() {
                break;
            }
        }
        match (is_trap, are_all_fours) {
            (true, _) => Self::Foul,
            (false, true) => Self::Fours,
            (false, false) => Self::Threats,
        }
    }

    pub(crate) fn label(self) -> Phrase {
        match self {
            Self::Fours => tr!("puzzles.by_fours"),
            Self::Threats => tr!("puzzles.by_threats"),
            Self::Foul => tr!("puzzles.by_foul"),
            Self::Defence(count) => tr!("puzzles.threat", count = count),
        }
    }
}

/// A first hint: says what the move would do, without saying where it is.
pub(crate) fn idea(position: &AnyGame, hint: Hint) -> Phrase {
    match (position, hint.mv) {
        _ if hint.reason == Reason::Defends => tr!("idea.defend"),
        (AnyGame::Gomoku(game), AnyMove::Place(point)) => idea_of_stone(game, point),
        _ => tr!("idea.lines"),
    }
}

fn idea_of_stone(game: &Gomoku, point: Point) -> Phrase {
    let own = game.stone_to_move();
    match Threats::if_placed(game, point, own) {
        _ if game.wins_at(point, own) => tr!("idea.five"),
        _ if game.wins_at(point, own.other()) => tr!("idea.block"),
        Threats {
            open_four: true, ..
        } => tr!("idea.open_four"),
        made if made.count() > 1 => tr!("idea.two_threats"),
        Threats { fours: 1.., .. } => tr!("idea.four"),
        Threats {
            open_threes: 1.., ..
        } => tr!("idea.three"),
        _ => tr!("idea.quiet"),
    }
}
