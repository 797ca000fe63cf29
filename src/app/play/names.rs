//! What the screen calls the players, and a game.

use crate::games::{BySeat, Seat};
use crate::referee::{Participant, Player, Record};
use crate::text::{Phrase, ToPhrase, joined, tr};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayerName {
    pub(crate) short: Phrase,
    /// With the computer's level.
    pub(crate) full: Phrase,
    /// The one person in the game, who is spoken to as "you".
    pub(crate) is_you: bool,
}

/// By the side of the board that each holds.
pub(crate) fn player_names(record: &Record, home: Seat) -> BySeat<PlayerName> {
    names(record, home, record.addressee())
}

/// For readers of whom none is "you".
pub(crate) fn names_for_others(record: &Record) -> BySeat<PlayerName> {
    names(record, Seat::First, None)
}

fn names(record: &Record, home: Seat, reader: Option<Player>) -> BySeat<PlayerName> {
    BySeat::from_fn(|seat| {
        let holder = record.player_in(seat);
        let (player, other) = (record.players[holder], record.players[holder.other()]);
        let number = if seat == home { 1 } else { 2 };
        let is_you = reader == Some(holder);
        let short = match (player, other) {
            _ if !record.names[holder].is_empty() => record.names[holder].to_phrase(),
            _ if is_you => tr!("seat.you"),
            (Participant::Computer(_), Participant::Computer(_)) => {
                tr!("seat.computer_number", number = number)
            }
            (Participant::Computer(_), _) => tr!("seat.computer"),
            _ if record.reader.is_some() => tr!("table.opponent"),
            _ => tr!("seat.player_number", number = number),
        };
        let full = match player {
            Participant::Computer(opponent) => joined![short, " · ", opponent.label()],
            _ => short.clone(),
        };
        PlayerName {
            short,
            full,
            is_you,
        }
    })
}

/// For its file.
pub(in crate::app) fn suggested_name(record: &Record) -> String {
    let day = record
        .started
        .as_deref()
        .and_then(|started| started.split('T').next());
    let day: String = day
        .unwrap_or_default()
        .chars()
        .filter(|c| c.is_ascii_digit() || *c == '-')
        .collect();
    format!("{} {day}", record.kind())
        .trim_end()
        .replace(' ', "-")
}
