//! `inarow simu`: the Gomoku simulator. Its stdout is exact to the byte, and never translated.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ValueHint;

use super::game_file::would_overwrite;
use super::input::Lines;
use super::{Failure, Flags, output, wrong_usage};
use crate::ai::Cancel;
use crate::classroom::{INVALID, Invalid, QUIT, Simulator, Student};
use crate::cli::Result;
use crate::formats::excerpt;
use crate::players::{
    Code, Module, ModuleProcess, Python, START_TIMEOUT, SpawnOptions, WorkingFolder,
};
use crate::store::{StoreError, shown};
use crate::text::{ToPhrase, printable, tr};

const PROMPT: &str = ">>> ";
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

Examples:
  inarow simu -i game.in -o game.out
  inarow simu -s stu.simulator -i game.in")]
pub(super) struct Args {
    /// A student's simulator in place of ours: a file, or a module such as stu.simulator
    #[arg(short, long, value_name = "SIMULATOR", value_hint = ValueHint::FilePath)]
    simulator: Option<PathBuf>,
    /// Read commands from this file instead of stdin
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    input: Option<PathBuf>,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Let -o and save replace a file that holds something else
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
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
    let mut student = match &args.simulator {
        Some(named) => Some(load(named, output, flags)?),
        None => None,
    };
    let sink: Box<dyn Write> = match output {
        Some(file) if file.is_file() && !args.force && !is_simulator_output(file) => {
            return Err(StoreError::NeedsForce(file.to_owned()).into());
        }
        Some(file) => Box::new(
            File::create(file).map_err(|error| format!("cannot write {}: {error}", shown(file)))?,
        ),
        None => Box::new(io::stdout()),
    };
    let mut sink = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, sink);
    let mut remarks = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, io::stderr());
    let prompts = input.is_none() && io::stdin().is_terminal();
    // On a terminal, stdout is flushed before each message on stderr, to keep them in order.
    let keeps_order = io::stderr().is_terminal();
    let mut simulator = Simulator::on_disk(args.force);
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
            Some(line) if line != QUIT => line,
            _ => break,
        };
        let (text, remark) = match &mut student {
            Some(student) => {
                // Flush first, so that the student's output comes after the earlier answers.
                sink.flush()?;
                (ask(student, &line, number)?, None)
            }
            None => match simulator.execute(&line) {
                Ok(text) => (text, simulator.news.take()),
                Err(Invalid(why)) => (INVALID.to_owned(), Some(format!("line {number}: {why}"))),
            },
        };
        sink.write_all(text.as_bytes())?;
        if let Some(remark) = remark {
            // A failure to write to stderr is no reason to stop.
            let _ = writeln!(remarks, "{remark}");
            if keeps_order {
                sink.flush()?;
                let _ = remarks.flush();
            }
        }
    }
    Ok(sink.flush()?)
}

/// Whether `file` holds only a simulator's output, so that it is safe to replace.
fn is_simulator_output(file: &Path) -> bool {
    let is_answer = |line: &str| {
        let is_board = line
            .split_whitespace()
            .all(|word| word.len() == 1 && word.starts_with(char::is_alphabetic));
        is_board || [INVALID.trim_end(), "None", "True", "False"].contains(&line)
    };
    File::open(file).is_ok_and(|file| {
        BufReader::new(file)
            .lines()
            .all(|line| line.is_ok_and(|line| is_answer(&line)))
    })
}

/// What the student's code prints goes to stderr, as its tracebacks do.
fn load(named: &Path, output: Option<&Path>, flags: &Flags) -> Result<Student> {
    let module =
        Module::find(named).ok_or_else(|| tr!("seat.no_simulator", file = shown(named)))?;
    if output.is_some_and(|output| would_overwrite(&module.file, output)) {
        return wrong_usage!("grade.overwrite");
    }
    Python::interpreter()?;
    let options = SpawnOptions {
        folder: WorkingFolder::Copy,
        seed: flags.seed(),
        time_to_load: START_TIMEOUT,
    };
    let python = Python::new(Some(|line| output::warn(line)));
    let guest = python.load(&Code::Own(module), options, &Cancel::default());
    Ok(Student(
        guest.map_err(|fault| tr!("grade.no_import", reason = fault))?,
    ))
}

/// Sends one command to the student's simulator, and returns the answer with a final newline.
fn ask(student: &mut Student, command: &str, number: u64) -> Result<String> {
    let answer = student.execute(
        command,
        ModuleProcess::DEFAULT_TIME_LIMIT,
        &Cancel::default(),
    );
    let answer = answer.map_err(|fault| {
        tr!(
            "grade.at_line",
            number = number,
            command = excerpt(command),
            reason = fault
        )
    })?;
    let text = answer.text.strip_suffix('\n').unwrap_or(&answer.text);
    let lines = text
        .split('\n')
        .map(|line| printable(line.strip_suffix('\r').unwrap_or(line)));
    Ok(lines.map(|line| line + "\n").collect())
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
