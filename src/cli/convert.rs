//! `inarow convert`: a game from one format into another.

use std::path::PathBuf;

use clap::ValueHint;

use super::game_file::GameFile;
use super::{Flags, Printer, Result, wrong_usage};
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
    /// The file to write: .toml, .psq, .sgf or .txt (a move string)
    #[arg(value_hint = ValueHint::FilePath)]
    out: PathBuf,
    /// Replace OUT if it holds something else
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let printer = Printer(flags.settings_or_defaults().language());
    let Some(format) = Format::from_extension(&args.out)
        .filter(|format| ![Format::Lib, Format::Rif].contains(format))
    else {
        return wrong_usage!("usage.extension", file = shown(&args.out));
    };
    args.source.refuse_as_output(&args.out)?;
    let opened = args.source.read(flags)?;
    let written = formats::write(&opened.document, format)?;
    store::write_output(&args.out, written.text, args.force)?;
    printer.warn_of_all(opened.notes.iter().chain(&written.notes));
    Ok(())
}
