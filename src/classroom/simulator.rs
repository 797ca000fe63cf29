//! Our simulator, which is also what students' simulators are compared with.

use std::collections::HashMap;
use std::path::Path;

use crate::formats::{Format, ReadOptions, excerpt, lettered, save};
use crate::games::gomoku::{Gomoku, Rule, Setup};
use crate::games::{GameKind, Outcome, SetupError, Size};
use crate::referee::{ByPlayer, Participant, Record};
use crate::store::{self, shown};
use crate::text::ToPhrase;

pub(crate) const INVALID: &str = "invalid operation\n";
pub(crate) const QUIT: &str = "quit";
const NO_GAME: &str = "there is no game yet; start one with new 15 15";

/// Why an operation is invalid, in English.
pub(crate) struct Invalid(pub(crate) String);

impl<T: ToPhrase> From<T> for Invalid {
    fn from(reason: T) -> Self {
        Self(reason.in_english())
    }
}

type CommandResult<T> = Result<T, Invalid>;

/// Where `save` and `load` go.
enum Saves {
    /// Saves go to files. The flag says whether `save` may replace any file.
    Disk {
        force: bool,
    },
    Memory(HashMap<String, Record>),
}

pub(crate) struct Simulator {
    /// The game of Gomoku, once one has been started.
    record: Option<Record>,
    saves: Saves,
    /// A message for stderr about the last command that worked.
    pub(crate) news: Option<String>,
}

impl Simulator {
    pub(crate) fn on_disk(force: bool) -> Self {
        Self {
            record: None,
            saves: Saves::Disk { force },
            news: None,
        }
    }

    /// A simulator that keeps its saves in memory.
    pub(super) fn in_memory() -> Self {
        Self {
            saves: Saves::Memory(HashMap::new()),
            ..Self::on_disk(false)
        }
    }

    /// Forgets everything but the saves, as if the simulator had been started again.
    pub(super) fn restart(&mut self) {
        self.record = None;
    }

    pub(super) fn position(&self) -> Option<&Gomoku> {
        self.record
            .as_ref()?
            .secret_history()
            .position()
            .as_gomoku()
    }

    /// Runs a command and returns its output. An error says why it is invalid, and nothing changes.
    pub(crate) fn execute(&mut self, line: &str) -> CommandResult<String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word, rest.trim_start()) {
            ("new", sides) => self.start(sides)?,
            ("move", _) => self.play(line)?,
            ("undo", "") => self.undo()?,
            ("save" | "load", "") => return Err(format!("{word} needs a file's name").into()),
            ("save", name) => self.save(name)?,
            ("load", name) => self.load(name)?,
            ("winner", "") => {
                return Ok(match self.record()?.outcome() {
                    Some(Outcome::Win(seat)) => {
                        format!("{}\n", lettered::stone_letter(self.game()?.stone_of(seat)))
                    }
                    _ => "None\n".to_owned(),
                });
            }
            ("draw", "") => {
                let is_drawn = self.record()?.outcome() == Some(Outcome::Draw);
                return Ok(if is_drawn { "True\n" } else { "False\n" }.to_owned());
            }
            _ => return Err(format!(
                "\"{}\" is none of: new 5 7, move B C d, undo, save NAME, load NAME, winner, draw, quit",
                excerpt(line)
            ).into()),
        }
        Ok(lettered::board(self.game()?))
    }

    fn record(&mut self) -> CommandResult<&mut Record> {
        Ok(self.record.as_mut().ok_or(NO_GAME)?)
    }

    fn game(&self) -> CommandResult<&Gomoku> {
        Ok(self.position().ok_or(NO_GAME)?)
    }

    fn start(&mut self, sides: &str) -> CommandResult<()> {
        let [rows, columns] = sides.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err("new takes the rows and the columns, as in new 5 7".into());
        };
        let side = |text: &str| text.parse().map_err(|_| SetupError::Size);
        let size = side(rows).and_then(|rows| Size::new(rows, side(columns)?));
        let size = size.map_err(|_| "rows and columns are numbers from 1 to 26")?;
        let start = Gomoku::new(Setup::new(size, Rule::Freestyle));
        self.record = Some(Record::new(start.into(), ByPlayer([Participant::Human; 2])));
        Ok(())
    }

    fn play(&mut self, line: &str) -> CommandResult<()> {
        let due = self.game()?.stone_to_move();
        let (stone, point) = lettered::read_move(line)
            .ok_or("move takes B or W, a capital for the row and a small letter for the column")?;
        let record = self.record()?;
        if stone != due && !record.is_over() {
            return Err(format!("it is {}'s turn", due.label().in_english()).into());
        }
        record.play(point.into(), 0)?;
        self.news = record.outcome().map(|outcome| match outcome {
            Outcome::Win(_) => format!("{} wins.", stone.label().in_english()),
            Outcome::Draw => "The game is a draw.".to_owned(),
        });
        Ok(())
    }

    fn undo(&mut self) -> CommandResult<()> {
        let record = self.record()?;
        if record.moves().is_empty() {
            return Err("there is nothing to undo".into());
        }
        // A resignation in a loaded game is not a move, so it is undone with the move before it.
        if record.ending().is_some() {
            record.undo();
        }
        record.undo();
        Ok(())
    }

    fn save(&mut self, name: &str) -> CommandResult<()> {
        let record = self.record.as_ref().ok_or(NO_GAME)?;
        match &mut self.saves {
            Saves::Disk { force } => {
                // The assignment lets a save replace one of the same game, or any that the
                // simulator made.
                let is_earlier = |old: Record| {
                    old.id.is_none() && !old.tree().is_annotated()
                        || old.id.is_some() && old.id == record.id
                };
                let may_replace = *force || read_save(Path::new(name)).is_ok_and(is_earlier);
                store::write_output(
                    Path::new(name),
                    save::write(&record.clone().into()),
                    may_replace,
                )?;
            }
            Saves::Memory(saves) => drop(saves.insert(name.to_owned(), record.clone())),
        }
        Ok(())
    }

    fn load(&mut self, name: &str) -> CommandResult<()> {
        self.record = Some(match &self.saves {
            Saves::Disk { .. } => read_save(Path::new(name))?,
            Saves::Memory(saves) => saves.get(name).ok_or("there is no such save")?.clone(),
        });
        let rule = self.game()?.rule();
        if rule != Rule::Freestyle {
            self.news = Some(format!("This game keeps its own rule, {rule}."));
        }
        Ok(())
    }
}

fn read_save(file: &Path) -> CommandResult<Record> {
    let opened = store::read_game(file, &ReadOptions::default())?;
    match (opened.format, opened.document.record.kind()) == (Format::Save, GameKind::Gomoku) {
        true => Ok(opened.document.record),
        false => Err(format!("{} is not a saved game of Gomoku", shown(file)).into()),
    }
}
