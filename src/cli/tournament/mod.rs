//! `inarow tournament`: everyone against everyone.

mod folder;
mod report;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::ValueHint;
use clap::builder::{OsStringValueParser, TypedValueParser};
use folder::Folder;
use report::Report;

use super::contest::{Conditions, Forfeits};
use super::flags::{self, Flags};
use super::progress::Progress;
use super::{Failure, Result, Voice, interrupt, output, spreadsheet};
use crate::arena::{Crosstable, Entrant};
use crate::classroom;
use crate::games::GameKind;
use crate::players::{Module, PlayerSpec, submission_names, told_apart};
use crate::store::shown;
use crate::text::{printable_name, tr};

/// The fit of the ratings takes time in the cube of this.
const MOST_PLAYERS: usize = 1000;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Agents run with your permissions. With --save-games, the same command resumes a stopped tournament.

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
    /// Write the standings to this file, for a spreadsheet
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    csv: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
}

#[derive(Clone, Debug)]
struct TypedPlayer {
    text: String,
    spec: PlayerSpec,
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
                vec![PlayerSpec::Agent(typed.into())]
            }
            Err(_) if Path::new(&typed).is_dir() => {
                let agents = classroom::agents_in(Path::new(&typed));
                agents.into_iter().map(PlayerSpec::Agent).collect()
            }
            spec => vec![spec?],
        };
        if specs.is_empty() {
            return Err("this folder holds no agent.py");
        }
        let player = |spec| TypedPlayer {
            text: text.clone(),
            spec,
        };
        Ok(Self(specs.into_iter().map(player).collect()))
    }
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let settings = flags.settings()?;
    let voice = Voice(settings.language());
    spreadsheet::check(args.csv.as_deref())?;
    let players = Vec::from_iter(args.players.iter().flat_map(|entry| entry.0.clone()));
    if !(2..=MOST_PLAYERS).contains(&players.len()) {
        return Err(Failure::Usage(tr!(
            "tournament.too_many",
            most = MOST_PLAYERS
        )));
    }
    let folder = args.conditions.save_games.as_deref().map(Folder);
    let seed = flags.seed.or_else(|| folder?.seed());
    let seed = seed.unwrap_or_else(|| flags.seed());
    let start = |seed| settings.new_game(args.game, seed);
    let entrants = entrants(&players);
    let contest = args.conditions.plan(
        entrants,
        args.games.into(),
        (&settings, flags),
        &start,
        seed,
    )?;
    if let Some(folder) = folder {
        voice.warn_of_all(folder.take_stock(&contest)?);
    }
    let stop = interrupt::stop_flag()?;

    let mut progress = Progress::new(contest.games());
    let started = Instant::now();
    let mut crosstable = Crosstable::new(contest.entrants.len());
    let (mut games, mut forfeits) = (0, Forfeits::default());
    let mut saved = Ok(());
    let recall = |index| folder?.recall(&contest, index);
    contest.play(&stop, recall, |played| {
        games += 1;
        crosstable.add(&played);
        forfeits.add(&played, voice.0);
        progress.step(String::new);
        if let Some(folder) = folder.filter(|_| !played.is_recalled) {
            saved = folder.keep(&contest, played, voice.0);
        }
        match saved {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    });
    drop(progress);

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
        voice.warn(tr!("arena.interrupted", count = games));
        voice.warn_of_all(folder.map(|_| tr!("tournament.resumable")));
    }
    // Whichever of the two fails, the other still holds the results.
    let written = match &args.csv {
        Some(file) if report.was_interrupted() => {
            Err(tr!("tournament.unwritten", file = shown(file)).into())
        }
        Some(file) => spreadsheet::write(file, report.rows()),
        None => Ok(()),
    };
    let printed = match args.conditions.json {
        true => output::say(report.json()),
        false => voice.print(report.text(voice.0)),
    };
    saved.and(written)?;
    Ok(printed?)
}

/// Agents are named as submissions are, and the others as they were typed.
fn entrants(players: &[TypedPlayer]) -> Vec<Entrant> {
    let file = |player: &TypedPlayer| match &player.spec {
        PlayerSpec::Agent(named) => Module::find(named).map(|module| module.file),
        PlayerSpec::Human | PlayerSpec::BuiltIn(_) | PlayerSpec::Engine(_) => None,
    };
    let files: Vec<Option<PathBuf>> = players.iter().map(file).collect();
    let mut submissions = submission_names(&Vec::from_iter(files.iter().flatten())).into_iter();
    let names = players.iter().zip(&files).map(|(player, file)| {
        let submission = file.as_ref().and_then(|_| submissions.next());
        submission.unwrap_or_else(|| printable_name(&player.text))
    });
    let specs = players.iter().map(|player| player.spec.clone());
    let named = specs.zip(told_apart(names));
    named.map(|(spec, name)| Entrant { spec, name }).collect()
}
