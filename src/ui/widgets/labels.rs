//! Games and results in the player's words.

use crate::app::play::seat_names;
use crate::coach::Tally;
use crate::formats::Record;
use crate::games::{AnyGame, ConcessionReason, GameKind, Outcome, Seat};
use crate::text::{Phrase, joined, tr};

/// What sets this game apart from others of its kind.
pub(in crate::ui) fn variant(position: &AnyGame) -> Phrase {
    match position {
        AnyGame::Bingo(game) => tr!("variant.bingo", count = game.setup().lines()),
        AnyGame::TicTacToe(_) => Phrase::default(),
        AnyGame::Gomoku(game) => joined![
            game.rule().label(),
            ' ',
            game.size().rows(),
            '×',
            game.size().columns()
        ],
    }
}

pub(in crate::ui) fn goal(game: GameKind) -> Phrase {
    match game {
        GameKind::Bingo => tr!("goal.bingo"),
        GameKind::TicTacToe => tr!("goal.tictactoe"),
        GameKind::Gomoku => tr!("goal.gomoku"),
    }
}

pub(in crate::ui) fn tally(tally: &Tally) -> Phrase {
    tr!(
        "statistics.tally",
        won = tally.won,
        drawn = tally.drawn,
        lost = tally.lost
    )
}

pub(in crate::ui) fn pairing(record: &Record, home: Seat) -> Phrase {
    let names = seat_names(record, home);
    tr!(
        "seat.versus",
        home = names[home].full,
        guest = names[home.other()].full
    )
}

/// How a game ended, or how far it has come.
pub(in crate::ui) fn standing(record: &Record, home: Seat) -> Phrase {
    let names = seat_names(record, home);
    match record.history.outcome() {
        Some(Outcome::Win(seat)) if names[seat].is_you => tr!("result.you_win"),
        Some(Outcome::Win(seat)) => tr!("result.wins", name = names[seat].short),
        Some(Outcome::Draw) => tr!("result.draw"),
        None => tr!("result.unfinished", count = record.history.moves().len()),
    }
}

/// Why a game ended, where the board does not show it.
pub(in crate::ui) fn concession(record: &Record, home: Seat) -> Option<Phrase> {
    let concession = record.history.concession()?;
    let loser = &seat_names(record, home)[concession.loser];
    Some(match concession.reason {
        ConcessionReason::Resignation if loser.is_you => tr!("result.you_gave_up"),
        ConcessionReason::Resignation => tr!("result.gave_up", name = loser.short),
        ConcessionReason::Forfeit => tr!("result.forfeited", name = loser.short),
    })
}
