//! Several games in one file. Gomoku has `.sgf` for that, and the other games' saves follow one another.

use super::{Format, Listing, save, write};
use crate::document::Document;
use crate::games::{GameKind, Seat};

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
            write(&game, format).ok()?.text.trim_end()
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

/// A damaged save has an empty row, so that the others keep their numbers.
pub(super) fn listing(save: &str) -> Listing {
    let Ok(Document { record, .. }) = save::read(save) else {
        return Listing::default();
    };
    Listing {
        names: Seat::BOTH.map(|seat| record.names[record.player_in(seat)].clone()),
        result: record.outcome(),
        moves: record.moves().len(),
        date: record.details.date.clone(),
        event: record.details.event.clone(),
    }
}
