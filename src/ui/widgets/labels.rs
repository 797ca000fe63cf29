//! Games and results in the player's words.

use crate::app::play::{PlayerName, player_names};
use crate::coach::Tally;
use crate::games::{BySeat, Outcome, Seat};
use crate::referee::{Cause, Ending, Participant, Record, StatedResult, TimeControl, Variant};
use crate::store::CustomGame;
use crate::text::wrap::elide;
use crate::text::{Phrase, ToPhrase, tr};

pub(in crate::ui) fn tally(tally: &Tally) -> Phrase {
    tr!(
        "statistics.tally",
        won = tally.won,
        drawn = tally.drawn,
        lost = tally.lost
    )
}

/// Who played a custom game, and at what.
pub(in crate::ui) fn custom_game(custom: &CustomGame) -> Phrase {
    let side = |at: usize| match (custom.sides[at], custom.names[at].as_str()) {
        (Participant::Computer(opponent), _) => opponent.label(),
        (_, "") => tr!("seat.player_number", number = at + 1),
        (_, name) => elide(name, 16).to_phrase(),
    };
    let parts = [
        Some(custom.variant.game().label()),
        (custom.variant != Variant::TicTacToe).then(|| custom.variant.label()),
        (custom.clock != TimeControl::None).then(|| custom.clock.label()),
        Some(tr!("seat.versus", home = side(0), guest = side(1))),
    ];
    Phrase::list(parts.into_iter().flatten(), " · ")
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
    verdict(record, &player_names(record, home))
}

pub(in crate::ui) fn verdict(record: &Record, names: &BySeat<PlayerName>) -> Phrase {
    match record.outcome() {
        Some(Outcome::Win(seat)) if names[seat].is_you => tr!("result.you_win"),
        Some(Outcome::Win(seat)) => tr!("result.wins", name = names[seat].short),
        Some(Outcome::Draw) => tr!("result.draw"),
        None => length(record),
    }
}

pub(in crate::ui) fn length(record: &Record) -> Phrase {
    let moves = tr!("result.unfinished", count = record.moves().len());
    record.kind().words(moves)
}

/// How a game was won or drawn.
pub(in crate::ui) fn manner(record: &Record, names: &BySeat<PlayerName>) -> Option<Phrase> {
    let profile = record.kind().profile();
    let on_the_board = match record.outcome()? {
        Outcome::Win(_) => profile.won_by.clone().with("count", record.moves().len()),
        Outcome::Draw if record.is_passed_out() => tr!("draw.passed_out"),
        Outcome::Draw => profile.drawn_by.clone(),
    };
    Some(ending(record, names).unwrap_or(on_the_board))
}

/// Why a game ended, where the board does not show it.
pub(in crate::ui) fn ending(record: &Record, names: &BySeat<PlayerName>) -> Option<Phrase> {
    if let Some(stated) = record.stated_only() {
        return Some(stated_ending(stated, names));
    }
    let ending = record.ending()?;
    if let Ending::DoubleForfeit(_) = ending {
        return Some(tr!("result.double_forfeit"));
    }
    let Some(loser) = ending.loser().map(|loser| &names[record.seat_of(loser)]) else {
        return Some(tr!("draw.agreed"));
    };
    Some(match ending {
        Ending::Time(_) => tr!("result.out_of_time", name = loser.short),
        Ending::Resignation(_) if loser.is_you => tr!("result.you_gave_up"),
        Ending::Resignation(_) | Ending::DoubleForfeit(_) | Ending::Agreement => {
            tr!("result.gave_up", name = loser.short)
        }
        Ending::Forfeit(_, why) => {
            let forfeited = tr!("result.forfeited", name = loser.short);
            Phrase::list([&forfeited].into_iter().chain(why), " ")
        }
    })
}

fn stated_ending(stated: StatedResult, names: &BySeat<PlayerName>) -> Phrase {
    let Some((winner, cause)) = stated.outcome.winner().zip(stated.cause) else {
        return tr!("result.stated");
    };
    let sentence = match cause {
        Cause::Resignation => tr!("result.gave_up"),
        Cause::Time => tr!("result.out_of_time"),
        Cause::Forfeit => tr!("result.forfeited"),
        Cause::Foul => tr!("result.fouled"),
    };
    sentence.with("name", &names[winner.other()].short)
}
