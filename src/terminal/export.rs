//! One position as a file to pass on: a picture, or a diagram in text.

use png::Compression;

use crate::formats::{self, ExportFormat, Format, Written, plain};
use crate::games::BySeat;
use crate::referee::Record;
use crate::store::{self, Settings};
use crate::text::{ToPhrase, tr};
use crate::ui::{self, Drawing, Fonts, Themes};

/// Writes the position at the end of `record`.
pub(crate) fn export(record: &Record, format: ExportFormat, settings: &Settings) -> Written {
    let mut notes = Vec::new();
    let mut poster = || {
        ui::poster(
            record,
            settings,
            &Themes::with(store::user_themes(), &mut notes),
        )
    };
    let mut written = match format {
        ExportFormat::Png => as_png(&poster()),
        ExportFormat::Svg => Written::of_text(poster().svg().to_string(), Vec::new()),
        ExportFormat::Diagram => as_diagram(record, settings),
    };
    written.notes.extend(notes);
    written
}

/// Renders a PNG. The machine's fonts are loaded only if a name is in another script.
fn as_png(poster: &Drawing) -> Written {
    let borrowed = store::fonts_covering(poster.characters_lacking_in(&Fonts::built_in()));
    let fonts = Fonts::with(&borrowed);
    let characters = String::from_iter(poster.characters_lacking_in(&fonts));
    let notes = [
        (!characters.is_empty()).then(|| tr!("export.no_font", characters = characters)),
        poster.needs_shaping().then(|| tr!("export.no_shaping")),
    ];
    let pixels = poster.render(poster.size.into(), &fonts);
    Written {
        bytes: ui::png(
            &pixels.expect("a poster is not empty"),
            Compression::Balanced,
        ),
        notes: notes.into_iter().flatten().collect(),
    }
}

/// The other games have no diagram of their own, so they are written as `show` prints them.
fn as_diagram(record: &Record, settings: &Settings) -> Written {
    formats::write(&record.clone().into(), Format::Diagram).unwrap_or_else(|_| {
        let view = record.position_for(None);
        let sides = BySeat::from_fn(|seat| plain::side(&view, seat));
        let text = plain::position(&view, &sides, '*').plain_text(settings.language());
        Written::of_text(text, Vec::new())
    })
}
