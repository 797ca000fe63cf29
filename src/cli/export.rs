//! `inarow export`: a picture of a game.

use std::path::PathBuf;

use clap::ValueHint;
use png::Compression;

use super::game_file::GameFile;
use super::{Flags, Printer, Result, wrong_usage};
use crate::store::{self, shown};
use crate::text::tr;
use crate::ui::{self, Drawing, Fonts, Themes};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The picture has the colours of display.theme, and is light where that is \"auto\".

Examples:
  inarow export final.psq final.png
  echo h8i9j10 | inarow export - opening.svg")]
pub(super) struct Args {
    #[command(flatten)]
    source: GameFile,
    /// The picture to write: .png or .svg
    #[arg(value_hint = ValueHint::FilePath)]
    out: PathBuf,
    /// Replace OUT if it holds something else
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let settings = flags.settings_or_defaults();
    let printer = Printer(settings.language());
    let extension = args
        .out
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase();
    if extension != "png" && extension != "svg" {
        return wrong_usage!("usage.picture_extension", file = shown(&args.out));
    }
    args.source.refuse_as_output(&args.out)?;
    let mut opened = args.source.read(flags)?;
    let themes = Themes::with(store::user_themes(), &mut opened.notes);
    printer.warn_of_all(&opened.notes);
    let poster = ui::poster(&opened.document.record, &settings, &themes);
    let file = match extension == "png" {
        true => as_png(&poster, printer),
        false => poster.svg().to_string().into_bytes(),
    };
    Ok(store::write_output(&args.out, file, args.force)?)
}

/// Renders a PNG. The machine's fonts are loaded only if a name is in another script.
fn as_png(poster: &Drawing, printer: Printer) -> Vec<u8> {
    let borrowed = store::fonts_covering(poster.characters_lacking_in(&Fonts::built_in()));
    let fonts = Fonts::with(&borrowed);
    let characters = String::from_iter(poster.characters_lacking_in(&fonts));
    if !characters.is_empty() {
        printer.warn(tr!("export.no_font", characters = characters));
    }
    if poster.needs_shaping() {
        printer.warn(tr!("export.no_shaping"));
    }
    let pixels = poster.render(poster.size.into(), &fonts);
    ui::png(
        &pixels.expect("a poster is not empty"),
        Compression::Balanced,
    )
}
