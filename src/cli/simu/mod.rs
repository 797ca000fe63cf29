//! `inarow simu`: the Gomoku simulator. Its stdout is exact to the byte, and never translated.

mod simulator;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use simulator::{Invalid, Simulator};

use super::game_file::would_overwrite;
use super::input::Lines;
use super::{Failure, Flags, output};
use crate::cli::Result;
use crate::games::gomoku::Rule;
use crate::store::shown;
use crate::text::ToPhrase;

const PROMPT: &str = ">>> ";
const INVALID: &str = "invalid operation\n";
const OUTPUT_BUFFER_BYTES: usize = 64 << 10;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Commands, one a line:
  new 5 7       a new game of 5 rows and 7 columns
  move B C d    Black (W: White) plays row C, column d
  undo          take back one move
  save NAME     write that file; load NAME reads it
  winner        print B, W or None
  draw          print True or False
  quit          stop

Example:
  inarow simu -i game.in -o game.out")]
pub(super) struct Args {
    /// Read commands from this file instead of stdin
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    input: Option<PathBuf>,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    if flags.rule.is_some_and(|rule| rule != Rule::Freestyle) {
        return Err(Failure::Usage(
            "the simulator plays freestyle only".to_phrase(),
        ));
    }
    let [input, output] = [&args.input, &args.output]
        .map(|file| file.as_deref().filter(|&file| file != Path::new("-")));
    if output.is_some_and(|output| would_overwrite(input.unwrap_or(Path::new("-")), output)) {
        return Err(Failure::Usage(
            "-o would overwrite the commands that are being read".to_phrase(),
        ));
    }
    let mut lines = match input {
        Some(file) => Lines::new(open_script(file)?),
        None => Lines::new(io::stdin()),
    };
    let sink: Box<dyn Write> = match output {
        Some(file) => Box::new(
            File::create(file).map_err(|error| format!("cannot write {}: {error}", shown(file)))?,
        ),
        None => Box::new(io::stdout()),
    };
    let mut sink = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, sink);
    let mut remarks = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, io::stderr());
    let prompts = input.is_none() && io::stdin().is_terminal();
    // Where a person sees both streams, each remark must follow its answer.
    let keeps_order = io::stderr().is_terminal();
    let mut simulator = Simulator::default();
    for number in 1u64.. {
        if lines.may_wait() {
            let _ = remarks.flush();
            sink.flush()?;
        }
        if prompts {
            prompt()?;
        }
        let line = match lines.next()? {
            Some(line) if line.is_empty() => continue,
            Some(line) if line != "quit" => line,
            _ => break,
        };
        let (text, remark) = match simulator.obey(&line) {
            Ok(text) => (text, simulator.news.take()),
            Err(Invalid(reason)) => (INVALID.to_owned(), Some(format!("line {number}: {reason}"))),
        };
        sink.write_all(text.as_bytes())?;
        if let Some(remark) = remark {
            // A remark that nobody can read is no reason to stop.
            let _ = writeln!(remarks, "{remark}");
            if keeps_order {
                sink.flush()?;
                let _ = remarks.flush();
            }
        }
    }
    Ok(sink.flush()?)
}

fn open_script(file: &Path) -> Result<File> {
    let unreadable = |cause: &dyn Display| format!("cannot read {}: {cause}", shown(file));
    let script = File::open(file).map_err(|error| unreadable(&error))?;
    if file.is_dir() {
        return Err(unreadable(&"it is a folder").into());
    }
    Ok(script)
}

/// The prompt stays out of a transcript that is being redirected.
fn prompt() -> io::Result<()> {
    match io::stdout().is_terminal() {
        true => output::print(PROMPT),
        false => io::stderr().write_all(PROMPT.as_bytes()),
    }
}
