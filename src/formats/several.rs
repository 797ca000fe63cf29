//! Several games in one file. Gomoku has `.sgf` for that, and the other games' saves follow one another.

use super::collection::Collection;
use super::{Format, Listing, ReadOptions, save, write};
use crate::document::Document;
use crate::games::{GameKind, Seat};
use crate::referee::Record;

/// Such a file begins with this line, and so does each later save in it.
const DIVIDER: &str = "# One of several games\n";

impl Format {
    /// The format in which a game is handed out: one that other programs open too, if there is any.
    pub(crate) fn for_sharing(game: GameKind) -> Self {
        match game {
            GameKind::Gomoku => Self::Sgf,
            GameKind::Bingo | GameKind::TicTacToe => Self::Save,
        }
    }
}

/// Writes games of one kind in the format that [`Format::for_sharing`] gives.
pub(crate) fn write_several(games: impl Iterator<Item = Document>) -> String {
    let text = |game: Document| {
        let format = Format::for_sharing(game.kind());
        let divider = if format == Format::Save { DIVIDER } else { "" };
        Some(format!(
            "{divider}{}\n",
            write(&game, format).ok()?.text().trim_end()
        ))
    };
    games.filter_map(text).collect()
}

/// The saves in `text`. Most files hold just one.
pub(super) fn saves_in(text: &str) -> Vec<&str> {
    let divider = DIVIDER.trim_end();
    match text.trim_start().strip_prefix(divider) {
        Some(rest) => rest.split(&format!("\n{divider}")).collect(),
        None => vec![text],
    }
}

/// Counts the saves in `text`, and lists them if there are several. A single one may be huge, so
/// it is left to the caller, who reads it anyway.
pub(super) fn collect(text: &str, options: &ReadOptions) -> Collection {
    let saves = saves_in(text);
    // A damaged save has an empty row, so that the others keep their numbers.
    let row = |save: &&str| {
        save::read(save)
            .map(|it| listing(&it.record))
            .unwrap_or_default()
    };
    Collection {
        games: saves.len(),
        listings: saves
            .iter()
            .filter(|_| options.lists && saves.len() > 1)
            .map(row)
            .collect(),
        ..Collection::default()
    }
}

pub(super) fn listing(record: &Record) -> Listing {
    let started = record
        .started
        .as_deref()
        .and_then(|time| time.split('T').next());
    let stated = Some(record.details.date.as_str()).filter(|date| !date.is_empty());
    let game = record.secret_history().position().as_gomoku();
    let listing = Listing {
        id: record.id.clone(),
        names: Seat::BOTH.map(|seat| record.name_or_kind(record.player_in(seat))),
        result: record.outcome(),
        setup: game.map(|game| game.setup().clone()),
        has_rule: true,
        moves: record.moves().into(),
        date: stated.or(started).unwrap_or_default().to_owned(),
        event: record.details.event.clone(),
        ..Listing::default()
    };
    listing.by_colour()
}
