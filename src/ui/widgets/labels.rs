//! Games and results in the player's words.

use crate::app::play::player_names;
use crate::coach::Tally;
use crate::games::{Outcome, Seat};
use crate::referee::{Ending, Record};
use crate::text::{Phrase, tr};

pub(in crate::ui) fn tally(tally: &Tally) -> Phrase {
    tr!(
        "statistics.tally",
        won = tally.won,
        drawn = tally.drawn,
        lost = tally.lost
    )
}

pub(in crate::ui) fn pairing(record: &Record, home: Seat) -> Phrase {
    let names = player_names(record, home);
    tr!(
        "seat.versus",
        home = names[home].full,
        guest = names[home.other()].full
    )
}

/// How a game ended, or how far it has come.
pub(in crate::ui) fn standing(record: &Record, home: Seat) -> Phrase {
    let names = player_names(record, home);
    match record.outcome() {
        Some(Outcome::Win(seat)) if names[seat].is_you => tr!("result.you_win"),
        Some(Outcome::Win(seat)) => tr!("result.wins", name = names[seat].short),
        Some(Outcome::Draw) => tr!("result.draw"),
        None => tr!("result.unfinished", count = record.moves().len()),
    }
}

/// Why a game ended, where the board does not show it.
pub(in crate::ui) fn ending(record: &Record, home: Seat) -> Option<Phrase> {
    let ending = record.ending()?;
    let loser = &player_names(record, home)[record.seat_of(ending.loser())];
    Some(match ending {
        Ending::Resignation(_) if loser.is_you => tr!("result.you_gave_up"),
        Ending::Resignation(_) => tr!("result.gave_up", name = loser.short),
        Ending::Forfeit(_, why) => {
            let forfeited = tr!("result.forfeited", name = loser.short);
            Phrase::list([&forfeited].into_iter().chain(why), " ")
        }
    })
}
