//! The files that an organiser takes away: the crosstable, and all the games.

use serde::{Deserialize, Serialize};

use super::standings::Game;
use super::{Board, GameResult, Points, Table, Tournament};
use crate::document::Document;
use crate::formats::{self, Format, spreadsheet};
use crate::referee::Player;
use crate::text::{Language, ToPhrase, tr};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, strum::EnumString, strum::Display,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Export {
    Crosstable,
    Games,
}

impl Tournament {
    /// The file's name and its text.
    pub(crate) fn export(&self, name: &str, what: Export, language: Language) -> (String, String) {
        let (extension, text) = match what {
            Export::Crosstable => ("csv", crosstable(&self.table(name), language)),
            Export::Games => {
                let games = self
                    .boards()
                    .filter_map(|(board, _)| self.game_at(board, language));
                (
                    Format::for_sharing(self.rules.options.variant.game()).extension(),
                    formats::write_several(games),
                )
            }
        };
        (format!("{name}.{extension}"), text)
    }

    /// The game as it was played, with a note if the organiser has entered another result.
    fn game_at(&self, board: Board, language: Language) -> Option<Document> {
        let pairing = self.pairing(board)?;
        let mut game = formats::save::read(pairing.save.as_ref()?).ok()?;
        let record = &mut game.record;
        record.details.event = format!("{} {}.{}", self.title, board.round + 1, board.number + 1);
        record.details.date = record
            .started
            .iter()
            .flat_map(|time| time.chars().take_while(|&c| c != 'T'))
            .collect();
        if pairing.result != GameResult::of_game(record) {
            let note = tr!(
                "contest.board_decided",
                result = self.result_in_words(board)?
            );
            record.details.about = note.plain_text(language);
        }
        Some(game)
    }
}

/// One row for each player. A cell such as `4f1` says: against number 4, moving first, one point.
fn crosstable(table: &Table, language: Language) -> String {
    let mut row_of = vec![0; table.standings.len()];
    (1..)
        .zip(&table.standings)
        .for_each(|(row, standing)| row_of[standing.entrant] = row);
    let cell = |game: &Option<Game>| {
        let Some(Game {
            against,
            points,
            was_played,
        }) = *game
        else {
            return String::new();
        };
        let result = match (points, was_played || against.is_none()) {
            (None, _) => "",
            (Some(Points::WIN), true) => "1",
            (Some(Points::DRAW), _) => "½",
            (Some(_), true) => "0",
            (Some(Points::WIN), false) => "+",
            (Some(_), false) => "-",
        };
        match against {
            Some((opponent, side)) => format!(
                "{}{}{result}",
                row_of[opponent],
                if side == Player::Opener { 'f' } else { 's' }
            ),
            None => format!("bye {result}"),
        }
    };
    let rounds = (1..=table.rounds.len()).map(|round| tr!("contest.round", round = round));
    let headings = [
        tr!("contest.number"),
        tr!("contest.place"),
        tr!("setting.name"),
    ]
    .into_iter()
    .chain(rounds)
    .chain([tr!("contest.points")])
    .chain(table.tie_breaks().map(|(_, name)| name));
    let mut rows = vec![Vec::from_iter(headings.map(|it| it.plain_text(language)))];
    for standing in &table.standings {
        let front = [
            row_of[standing.entrant].to_string(),
            standing.place.to_string(),
            spreadsheet::text(table.name_of(standing)),
        ];
        let scores = [standing.points]
            .into_iter()
            .chain(standing.tie_breaks)
            .map(|points| points.to_string());
        rows.push(
            front
                .into_iter()
                .chain(standing.games.iter().map(cell))
                .chain(scores)
                .collect(),
        );
    }
    spreadsheet::write(&rows, b',')
}
