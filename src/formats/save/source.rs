//! The `[source]` table of a save: details from the other program's file that the game came from.

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use crate::formats::as_text::Text;
use crate::formats::transcript::printable_lines;
use crate::games::{Outcome, Seat};
use crate::referee::{Cause, Details, Record, StatedResult};
use crate::text::printable_name;

#[derive(Default, PartialEq, Deserialize, Serialize)]
pub(super) struct Source {
    result: Option<Text<Winner>>,
    cause: Option<Text<Cause>>,
    date: Option<Text>,
    event: Option<Text>,
    about: Option<Text>,
    library: Option<bool>,
    code_page: Option<Text>,
}

#[derive(PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Winner {
    First,
    Second,
    Draw,
}

impl Source {
    /// The table for this game, or `None` if it would be empty.
    pub(super) fn of(record: &Record) -> Option<Self> {
        let text = |text: &String| (!text.is_empty()).then(|| Text(text.clone()));
        let winner = |stated: StatedResult| match stated.outcome {
            Outcome::Win(Seat::First) => Winner::First,
            Outcome::Win(Seat::Second) => Winner::Second,
            Outcome::Draw => Winner::Draw,
        };
        let source = Self {
            result: record.stated_result_only().map(winner).map(Text),
            cause: record
                .stated_result_only()
                .and_then(|stated| stated.cause)
                .map(Text),
            date: text(&record.details.date),
            event: text(&record.details.event),
            about: text(&record.details.about),
            library: record.is_from_library.then_some(true),
            code_page: record.code_page.map(|page| Text(page.name().to_owned())),
        };
        (source != Self::default()).then_some(source)
    }

    pub(super) fn add_to(self, record: &mut Record) {
        record.stated = self.result.map(|Text(winner)| StatedResult {
            outcome: match winner {
                Winner::First => Outcome::Win(Seat::First),
                Winner::Second => Outcome::Win(Seat::Second),
                Winner::Draw => Outcome::Draw,
            },
            cause: self.cause.map(|cause| cause.0),
        });
        record.is_from_library = self.library == Some(true);
        record.code_page = self
            .code_page
            .and_then(|name| Encoding::for_label(name.0.as_bytes()));
        let [date, event, about] = [self.date, self.event, self.about]
            .map(|text| text.map(|text| text.0).unwrap_or_default());
        record.details = Details {
            date: printable_name(&date),
            event: printable_name(&event),
            about: printable_lines(&about),
        };
    }
}
