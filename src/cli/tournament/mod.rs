//! `inarow tournament`: everyone against everyone.

mod entries;
mod folder;
mod report;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use clap::ValueHint;
use clap::builder::{OsStringValueParser, TypedValueParser};
use entries::{Entry, Player};
use folder::Folder;
use report::Report;

use super::contest::{ContestArgs, Forfeits};
use super::flags::{self, Flags};
use super::progress::Progress;
use super::spreadsheet::{CsvFile, Sheet};
use super::submissions::Confinement;
use super::{Printer, Result, interrupt, output, wrong_usage};
use crate::arena::{Crosstable, Entrant};
use crate::classroom::Inbox;
use crate::games::GameKind;
use crate::players::AGENT_FILE;
use crate::store::shown;
use crate::text::{joined, tr};

/// Fitting the ratings takes time in proportion to the cube of the number of players.
const MAX_PLAYERS: usize = 1000;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
On Linux and macOS, agents are confined: they reach no file of yours, no network and no other
program. On Windows they need --unconfined, and run with your own rights.
With --save-games, a later run plays only the games that are missing, or whose agents have changed.

Examples:
  inarow tournament gomoku class beginner easy --csv ranks.csv --save-games games
  inarow tournament tictactoe 1 3 5 7 --games 100 --seed 1")]
pub(super) struct Args {
    /// bingo, tictactoe or gomoku
    #[arg(value_parser = flags::game)]
    game: GameKind,
    /// Each a FILE.py, a class's folder or .zip, agent:MODULE, a difficulty, random, greedy (Bingo) or engine:COMMAND (Gomoku)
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

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let settings = flags.settings()?;
    let printer = Printer(settings.language());
    let stop = interrupt::stop_flag()?;
    let mut inbox = Inbox::new(AGENT_FILE, printer.0, stop.clone());
    let players = entries::players(&args.players, &mut inbox, printer)?;
    if !(2..=MAX_PLAYERS).contains(&players.len()) {
        return wrong_usage!("tournament.too_many", most = MAX_PLAYERS);
    }
    let folder = args.conditions.save_games.as_deref();
    let seed = flags.seed.or_else(|| folder::seed_in(folder?));
    let seed = seed.unwrap_or_else(|| flags.seed());
    let start = |seed| settings.new_game(args.game, seed);
    let entrants = entries::entrants(&players);
    open_sheet(&args.csv, &entrants, printer)?;
    let rounds = args.games.into();
    let mut contest = (args.conditions).plan(entrants, rounds, (&settings, flags), &start, seed)?;
    let submissions: HashMap<_, _> = players.iter().filter_map(Player::submission).collect();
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
        let notes = player.program.iter().flat_map(|it| it.notes());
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
