//! `inarow export`: one position of a game, as a picture or as a diagram in text.

use std::path::PathBuf;

use clap::ValueHint;

use super::game_file::GameFile;
use super::{Flags, Printer, Result, wrong_usage};
use crate::formats::ExportFormat;
use crate::store::{self, shown};
use crate::terminal;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
A picture has the colours of display.theme, and is light where that is \"auto\".

Examples:
  inarow export final.psq final.png
  inarow export final.psq problem.txt --move 24
  echo h8i9j10 | inarow export - opening.svg")]
pub(super) struct Args {
    #[command(flatten)]
    source: GameFile,
    /// The file to write: .png, .svg, or .txt for a diagram
    #[arg(value_hint = ValueHint::FilePath)]
    out: PathBuf,
    /// Show the position after this move; 0 is the start [default: the last]
    #[arg(long = "move", value_name = "N")]
    after: Option<usize>,
    /// Replace OUT if it holds something else
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let settings = flags.settings_or_defaults();
    let printer = Printer(settings.language());
    let Some(format) = ExportFormat::from_extension(&args.out) else {
        return wrong_usage!("usage.picture_extension", file = shown(&args.out));
    };
    args.source.refuse_as_output(&args.out)?;
    let opened = args.source.read(flags)?;
    let record = &opened.document.record;
    let moves = record.moves().len();
    if let Some(number) = args.after.filter(|&number| number > moves) {
        return wrong_usage!("usage.no_such_move", number = number, last = moves);
    }
    let written = terminal::export(
        &record.truncated(args.after.unwrap_or(moves)),
        format,
        &settings,
    );
    printer.warn_of_all(opened.notes.iter().chain(&written.notes));
    Ok(store::write_output(&args.out, written.bytes, args.force)?)
}
