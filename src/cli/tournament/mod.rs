//! `inarow tournament`: everyone against everyone.

mod folder;
mod report;

use std::collections::HashMap;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use clap::ValueHint;
use clap::builder::{OsStringValueParser, TypedValueParser};
use folder::Folder;
use report::Report;

use super::contest::{ContestArgs, Forfeits};
use super::flags::{self, Flags};
use super::progress::Progress;
use super::spreadsheet::{CsvFile, Sheet};
use super::submissions::Confinement;
use super::{Printer, Result, interrupt, output, wrong_usage};
use crate::arena::{Crosstable, Entrant};
use crate::classroom::{self, Program};
use crate::games::GameKind;
use crate::players::{AGENT_FILE, Bundle, PlayerSpec, numbered_duplicates, submission_names};
use crate::store::shown;
use crate::text::{joined, printable_name, tr};

/// Fitting the ratings takes time in proportion to the cube of the number of players.
const MAX_PLAYERS: usize = 1000;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Agents are confined: they reach no file of yours, no network and no other program.
With --save-games, a later run plays only the games that are missing, or whose agents have changed.

Examples:
  inarow tournament gomoku class beginner easy --csv ranks.csv --save-games games
  inarow tournament tictactoe 1 3 5 7 --games 100 --seed 1")]
pub(super) struct Args {
    /// bingo, tictactoe or gomoku
    #[arg(value_parser = flags::game)]
    game: GameKind,
    /// Each a FILE.py, a class's folder, agent:MODULE, a difficulty, random, greedy (Bingo) or engine:COMMAND (Gomoku)
    #[arg(required = true, value_parser = OsStringValueParser::new().try_map(Entry::parse), value_hint = ValueHint::FilePath)]
    players: Vec<Entry>,
    /// Games for each two players, with seats swapped every game
    #[arg(long, value_name = "N", default_value = "2", value_parser = flags::count)]
    games: u32,
    #[command(flatten)]
    csv: CsvFile,
    #[command(flatten)]
    confinement: Confinement,
    #[command(flatten)]
    conditions: ContestArgs,
}

#[derive(Clone, Debug)]
struct TypedPlayer {
    text: String,
    spec: PlayerSpec,
    /// An agent's files, once they have been found.
    program: Option<Program>,
}

/// The players that one argument names.
#[derive(Clone, Debug)]
struct Entry(Vec<TypedPlayer>);

impl Entry {
    fn parse(typed: OsString) -> Result<Self, &'static str> {
        let text = typed.to_string_lossy().into_owned();
        let specs = match flags::player(&text) {
            // A folder from an archive may have a name that is not Unicode.
            Ok(PlayerSpec::Agent(_)) if typed.to_str().is_none() => {
                vec![(PlayerSpec::Agent(typed.into()), None)]
            }
            Err(_) if Path::new(&typed).is_dir() => {
                let agents = classroom::agents_in(Path::new(&typed));
                agents
                    .into_iter()
                    .map(|agent| (PlayerSpec::Agent(agent.path.clone()), Some(agent)))
                    .collect()
            }
            spec => vec![(spec?, None)],
        };
        if specs.is_empty() {
            return Err("this folder holds no agent.py");
        }
        let player = |(spec, program)| TypedPlayer {
            program,
            text: text.clone(),
            spec,
        };
        Ok(Self(specs.into_iter().map(player).collect()))
    }
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let settings = flags.settings()?;
    let printer = Printer(settings.language());
    let players = with_programs(Vec::from_iter(
        args.players.iter().flat_map(|entry| entry.0.clone()),
    ));
    if !(2..=MAX_PLAYERS).contains(&players.len()) {
        return wrong_usage!("tournament.too_many", most = MAX_PLAYERS);
    }
    let folder = args.conditions.save_games.as_deref();
    let seed = flags.seed.or_else(|| folder::seed_in(folder?));
    let seed = seed.unwrap_or_else(|| flags.seed());
    let start = |seed| settings.new_game(args.game, seed);
    let entrants = entrants(&players);
    open_sheet(&args.csv, &entrants, printer)?;
    let rounds = args.games.into();
    let mut contest = (args.conditions).plan(entrants, rounds, (&settings, flags), &start, seed)?;
    let submissions: HashMap<_, _> = players.iter().filter_map(TypedPlayer::submission).collect();
    contest.program_options.python =
        args.confinement
            .apply(contest.program_options.python, submissions.len(), printer)?;
    (
        contest.program_options.submissions,
        contest.tests_idle_winners,
    ) = (Arc::new(submissions), true);
    let (folder, notices) = folder
        .map(|path| Folder::open(path, &contest))
        .transpose()?
        .unzip();
    let folder = folder.as_ref();
    printer.warn_of_all(notices.unwrap_or_default());
    let stop = interrupt::stop_flag()?;

    let mut progress = Progress::new(contest.games());
    let started = Instant::now();
    let mut crosstable = Crosstable::new(contest.entrants.len());
    let (mut games, mut forfeits) = (0, Forfeits::default());
    let mut saved = Ok(());
    let load_saved = |index| folder?.load_saved(index);
    contest.play(&stop, load_saved, |played| {
        games += 1;
        crosstable.add(&played);
        forfeits.add(&played, printer.0);
        progress.step(String::new);
        if let Some(folder) = folder.filter(|_| !played.was_saved) {
            saved = folder.save_game(played, printer.0);
        }
        match saved {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    });
    drop(progress);
    for (player, entrant) in players.iter().zip(&contest.entrants) {
        let notes = player
            .program
            .iter()
            .flat_map(|it| it.note.iter().cloned().chain(it.bundle.notes()));
        printer.warn_of_all(notes.map(|note| joined![entrant.name, ": ", note]));
    }

    let report = Report {
        game: args.game,
        contest: &contest,
        games,
        standings: crosstable.standings(),
        crosstable,
        forfeits,
        time: started.elapsed(),
    };
    if report.was_interrupted() {
        printer.warn(tr!("arena.interrupted", count = games));
        printer.warn_of_all(folder.map(|_| tr!("tournament.resumable")));
    }
    // The sheet and the report are both attempted, so that if one fails the other has the results.
    let write_sheet = || -> Result {
        let Some(mut sheet) = open_sheet(&args.csv, &contest.entrants, printer)? else {
            return Ok(());
        };
        report.fill(&mut sheet);
        args.csv.write(&sheet)
    };
    let written = match &args.csv.csv {
        Some(file) if report.was_interrupted() => {
            Err(tr!("tournament.unwritten", file = shown(file)).into())
        }
        _ => write_sheet(),
    };
    let printed = match args.conditions.json {
        true => output::say(report.json()),
        false => printer.print(report.text(printer.0)),
    };
    saved.and(written)?;
    Ok(printed?)
}

/// Earlier standings are updated only if all their players are still here.
fn open_sheet(file: &CsvFile, entrants: &[Entrant], printer: Printer) -> Result<Option<Sheet>> {
    let sheet = file.open(&report::FIELDS, "elo", printer)?;
    let is_here = |(_, name): (usize, &str)| entrants.iter().any(|entrant| entrant.name == name);
    match sheet
        .as_ref()
        .is_none_or(|sheet| sheet.names().all(is_here))
    {
        true => Ok(sheet),
        false => Err(file.needs_force()),
    }
}

impl TypedPlayer {
    fn agent(&self) -> Option<&PathBuf> {
        match &self.spec {
            PlayerSpec::Agent(named) => Some(named),
            PlayerSpec::Human | PlayerSpec::BuiltIn(_) | PlayerSpec::Engine(_) => None,
        }
    }

    fn submission(&self) -> Option<(PathBuf, Arc<Bundle>)> {
        Some((
            self.agent()?.clone(),
            Arc::clone(&self.program.as_ref()?.bundle),
        ))
    }
}

/// Finds the files of the agents that were named by themselves.
fn with_programs(mut players: Vec<TypedPlayer>) -> Vec<TypedPlayer> {
    let neighbours = Program::places_of(&Vec::from_iter(
        players.iter().filter_map(TypedPlayer::agent).cloned(),
    ));
    for player in players.iter_mut().filter(|player| player.program.is_none()) {
        player.program = player
            .agent()
            .and_then(|named| Program::named(named, &neighbours));
    }
    players
}

/// An agent is named by the part of its path that is unique, and a level as it was typed.
fn entrants(players: &[TypedPlayer]) -> Vec<Entrant> {
    // A student's name must not change just because an upload has renamed their file.
    let file = |player: &TypedPlayer| {
        let Program { bundle, note, .. } = player.program.as_ref()?;
        Some(note.as_ref().map_or(bundle.source.clone(), |_| {
            bundle.source.with_file_name(AGENT_FILE)
        }))
    };
    let files: Vec<Option<PathBuf>> = players.iter().map(file).collect();
    let mut submissions = submission_names(&Vec::from_iter(files.iter().flatten())).into_iter();
    let names = players.iter().zip(&files).map(|(player, file)| {
        let submission = file.as_ref().and_then(|_| submissions.next());
        submission.unwrap_or_else(|| printable_name(&player.text))
    });
    let specs = players.iter().map(|player| player.spec.clone());
    let named = specs.zip(numbered_duplicates(names));
    named.map(|(spec, name)| Entrant { spec, name }).collect()
}
