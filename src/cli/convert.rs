//! `inarow convert`: a game from one format into another.

use std::path::{Path, PathBuf};

use clap::ValueHint;

use super::game_file::GameFile;
use super::{Flags, Printer, Result, wrong_usage};
use crate::document::Document;
use crate::formats::{self, Format};
use crate::store::{self, shown};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Whatever the new format cannot carry is said on stderr.

Examples:
  inarow convert final.psq final.sgf
  inarow convert openings.lib openings.sgf
  inarow convert moves.txt game.toml --size 20 --rule standard")]
pub(super) struct Args {
    #[command(flatten)]
    source: GameFile,
    /// The file to write: .toml, .psq, .sgf, .lib or .txt (a move string)
    #[arg(value_hint = ValueHint::FilePath)]
    out: PathBuf,
    /// Replace OUT if it holds something else
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let printer = Printer(flags.settings_or_defaults().language());
    let format = output_format(&args.source, &args.out)?;
    let opened = args.source.read(flags)?;
    printer.warn_of_all(&opened.notes);
    write_game(&opened.document, (&args.out, format), args.force, printer)
}

/// The format that `out` names. It is an error if we cannot write that, or if `out` is the source.
pub(super) fn output_format(source: &GameFile, out: &Path) -> Result<Format> {
    source.refuse_as_output(out)?;
    match Format::from_extension(out).filter(|format| format.is_writable()) {
        Some(format) => Ok(format),
        None => wrong_usage!("usage.extension", file = shown(out)),
    }
}

/// Writes a game, and says what its format cannot hold.
pub(super) fn write_game(
    document: &Document,
    (out, format): (&Path, Format),
    force: bool,
    printer: Printer,
) -> Result {
    let written = formats::write_for(document, format, printer.0)?;
    store::write_output(out, written.bytes, force)?;
    printer.warn_of_all(&written.notes);
    Ok(())
}
