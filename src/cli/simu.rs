//! `inarow simu`: the Gomoku simulator. Its stdout is exact to the byte, and never translated.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use clap::ValueHint;

use super::game_file::is_same_file;
use super::input::Lines;
use super::{Flags, UsageError, output};
use crate::formats::{Format, Participant, ReadOptions, Record, excerpt, lettered, save};
use crate::games::gomoku::{Gomoku, Rule, Setup};
use crate::games::{AnyGame, BySeat, History, Outcome, SetupError, Size};
use crate::store::{self, shown};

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

pub(super) fn run(args: &Args, flags: &Flags) -> anyhow::Result<()> {
    if flags.rule.is_some_and(|rule| rule != Rule::Freestyle) {
        bail!(UsageError("the simulator plays freestyle only".to_owned()));
    }
    let [input, output] = [&args.input, &args.output]
        .map(|file| file.as_deref().filter(|&file| file != Path::new("-")));
    let mut lines = match input {
        Some(file) => Lines::new(open_script(file, output)?),
        None => Lines::new(io::stdin()),
    };
    let sink: Box<dyn Write> = match output {
        Some(file) => {
            Box::new(File::create(file).with_context(|| format!("cannot write {}", shown(file)))?)
        }
        None => Box::new(io::stdout()),
    };
    let mut sink = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, sink);
    let prompts = input.is_none() && io::stdin().is_terminal();
    // Where a person sees both streams, each remark must follow its answer.
    let keeps_order = io::stderr().is_terminal();
    let mut simulator = Simulator::default();
    for number in 1u64.. {
        if lines.may_wait() {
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
            Err(reason) => (INVALID.to_owned(), Some(format!("line {number}: {reason}"))),
        };
        sink.write_all(text.as_bytes())?;
        if let Some(remark) = remark {
            if keeps_order {
                sink.flush()?;
            }
            output::warn(remark);
        }
    }
    Ok(sink.flush()?)
}

fn open_script(file: &Path, output: Option<&Path>) -> anyhow::Result<File> {
    let unreadable = || format!("cannot read {}", shown(file));
    let script = File::open(file).with_context(unreadable)?;
    ensure!(!file.is_dir(), "{}: it is a folder", unreadable());
    if file.is_file() && output.is_some_and(|output| is_same_file(file, output)) {
        bail!(UsageError(
            "-o would overwrite the commands in -i".to_owned()
        ));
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

#[derive(Default)]
struct Simulator {
    /// Always a game of Gomoku.
    record: Option<Record>,
    /// For stderr, after a command that worked.
    news: Option<String>,
}

impl Simulator {
    /// What the command prints. An error is the reason why it is invalid, and changes nothing.
    fn obey(&mut self, line: &str) -> anyhow::Result<String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word, rest.trim_start()) {
            ("new", sides) => self.start(sides)?,
            ("move", _) => self.play(line)?,
            ("undo", "") => self.undo()?,
            ("save" | "load", "") => bail!("{word} needs a file's name"),
            ("save", name) => {
                store::write_atomically(Path::new(name), save::write(self.record()?))?
            }
            ("load", name) => self.load(Path::new(name))?,
            ("winner", "") => {
                return Ok(match self.record()?.history.outcome() {
                    Some(Outcome::Win(seat)) => {
                        format!("{}\n", lettered::stone_letter(self.game()?.stone_of(seat)))
                    }
                    _ => "None\n".to_owned(),
                });
            }
            ("draw", "") => {
                let is_drawn = self.record()?.history.outcome() == Some(Outcome::Draw);
                return Ok(if is_drawn { "True\n" } else { "False\n" }.to_owned());
            }
            _ => bail!(
                "\"{}\" is none of: new 5 7, move B C d, undo, save NAME, load NAME, winner, draw, quit",
                excerpt(line)
            ),
        }
        Ok(lettered::board(self.game()?))
    }

    fn record(&mut self) -> anyhow::Result<&mut Record> {
        let record = self.record.as_mut();
        record.context("there is no game yet; start one with new 15 15")
    }

    fn game(&mut self) -> anyhow::Result<&Gomoku> {
        match self.record()?.history.position() {
            AnyGame::Gomoku(game) => Ok(game),
            _ => unreachable!("only Gomoku is started or loaded"),
        }
    }

    fn start(&mut self, sides: &str) -> anyhow::Result<()> {
        let [rows, columns] = sides.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!("new takes the rows and the columns, as in new 5 7");
        };
        let side = |text: &str| text.parse().map_err(|_| SetupError::Size);
        let size = side(rows).and_then(|rows| Size::new(rows, side(columns)?));
        let size = size.map_err(|_| anyhow!("rows and columns are numbers from 1 to 26"))?;
        let history = History::new(Gomoku::new(Setup::new(size, Rule::Freestyle)).into());
        self.record = Some(Record::new(history, BySeat([Participant::Human; 2])));
        Ok(())
    }

    fn play(&mut self, line: &str) -> anyhow::Result<()> {
        let due = self.game()?.stone_to_move();
        let (stone, point) = lettered::read_move(line).context(
            "move takes B or W, a capital for the row and a small letter for the column",
        )?;
        let history = &mut self.record()?.history;
        if stone != due && history.outcome().is_none() {
            bail!("it is {}'s turn", due.label());
        }
        history.play(point.into())?;
        self.news = history.outcome().map(|outcome| match outcome {
            Outcome::Win(_) => format!("{} wins.", stone.label()),
            Outcome::Draw => "The game is a draw.".to_owned(),
        });
        Ok(())
    }

    fn undo(&mut self) -> anyhow::Result<()> {
        let history = &mut self.record()?.history;
        ensure!(!history.moves().is_empty(), "there is nothing to undo");
        // A loaded resignation is no move, and goes with the move before it.
        if history.concession().is_some() {
            history.undo();
        }
        history.undo();
        Ok(())
    }

    fn load(&mut self, file: &Path) -> anyhow::Result<()> {
        let opened = store::read_game(file, &ReadOptions::default())?;
        let (Format::Save, AnyGame::Gomoku(game)) =
            (opened.format, opened.record.history.position())
        else {
            bail!("{} is not a saved game of Gomoku", shown(file));
        };
        if game.rule() != Rule::Freestyle {
            self.news = Some(format!(
                "This game keeps its own rule, {}.",
                game.rule().key()
            ));
        }
        self.record = Some(opened.record);
        Ok(())
    }
}
