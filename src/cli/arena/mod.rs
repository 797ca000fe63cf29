//! `inarow arena`: a match between two programs.

mod report;

use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use clap::ValueHint;
use indicatif::{ProgressBar, ProgressStyle};
use report::Report;

use super::flags::{self, Flags};
use super::{Failure, Voice, interrupt, output};
use crate::ai::{Budget, Cancel};
use crate::arena::{Contest, Played, Sprt};
use crate::cli::Result;
use crate::formats::{self, MAX_FILE_BYTES, save};
use crate::games::{AnyGame, GameKind, Point};
use crate::players::{PlayerSpec, Terms};
use crate::store::{self, Settings, shown};
use crate::text::{joined, tr};

const USUAL_GAMES: u64 = 100;
/// A test that is still undecided after this many games is about too small a difference.
const MOST_SPRT_GAMES: u64 = 20_000;
const MOST_JOBS: usize = 256;
const REDRAW_EVERY: Duration = Duration::from_millis(100);

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  inarow arena bingo expert greedy --games 1000
  inarow arena tictactoe agent:mine.py medium --seed 7 --json
  inarow arena gomoku expert engine:./pbrain-wine --think-ms 100 --openings openings.txt
  inarow arena gomoku 'engine:inarow engine --threads 2' expert --jobs 1 --sprt")]
pub(super) struct Args {
    /// bingo, tictactoe or gomoku
    #[arg(value_parser = flags::game)]
    game: GameKind,
    /// A difficulty, random, greedy (Bingo), agent:FILE.py or engine:COMMAND (Gomoku)
    #[arg(value_parser = flags::player)]
    p1: PlayerSpec,
    /// The opponent, likewise
    #[arg(value_parser = flags::player)]
    p2: PlayerSpec,
    /// Games to play, in pairs with seats swapped [default: 100, or up to 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = |text: &str| flags::number_in(1..=u32::MAX, text))]
    games: Option<u32>,
    /// Gomoku openings, one a line, as h8i9j10 or as Gomocup offsets
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    openings: Option<PathBuf>,
    /// Games to play at once; 0 uses all cores
    #[arg(long, value_name = "N", default_value = "0", value_parser = |text: &str| flags::number_in(0..=MOST_JOBS, text))]
    jobs: usize,
    /// Write each game into this folder as a save
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    save_games: Option<PathBuf>,
    /// Stop once it is decided whether P1 leads by --elo1 rather than by --elo0
    #[arg(long)]
    sprt: bool,
    /// The lead that counts as none
    #[arg(long, value_name = "ELO", default_value = "0", requires = "sprt", allow_negative_numbers = true, value_parser = elo)]
    elo0: f64,
    /// The lead that counts as stronger
    #[arg(long, value_name = "ELO", default_value = "20", requires = "sprt", allow_negative_numbers = true, value_parser = elo)]
    elo1: f64,
    /// Milliseconds a move for engine: players [default: --think-ms]
    #[arg(long, value_name = "N", value_parser = flags::milliseconds)]
    engine_ms: Option<u32>,
    /// Milliseconds without an answer after which an agent or engine forfeits [default: 5000 for
    /// an agent, 2000 past its time for an engine]
    #[arg(long, value_name = "N", value_parser = flags::milliseconds)]
    forfeit_ms: Option<u32>,
    /// Show on stderr what agents and engines print
    #[arg(long)]
    echo: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

fn elo(text: &str) -> Result<f64, String> {
    const WIDEST: f64 = 1000.0;
    flags::number_in(-WIDEST..=WIDEST, text)
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let settings = flags.settings()?;
    let voice = Voice(settings.language());
    let start = |seed| settings.new_game(args.game, seed);
    let contest = plan(args, &settings, &start, flags.seed())?;
    if let Some(folder) = &args.save_games {
        fs::create_dir_all(folder).map_err(|error| cannot_save(folder, &error))?;
        store::sweep_drafts(folder);
    }
    let stop = Cancel::default();
    let stopper = stop.clone();
    interrupt::on_interrupt(move |_| stopper.cancel())?;

    let bar = progress_bar(contest.games);
    let started = Instant::now();
    let mut redrawn = started;
    let mut saved = Ok(());
    let tally = contest.play(&stop, |played, tally| {
        if let Some(line) = report::forfeit(&contest, played) {
            bar.suspend(|| voice.warn(line));
        }
        if redrawn.elapsed() > REDRAW_EVERY {
            redrawn = Instant::now();
            bar.set_position(tally.games());
            bar.set_message(format!(
                "+{} ={} -{}",
                tally.wins, tally.draws, tally.losses
            ));
        }
        if let Some(folder) = &args.save_games {
            saved =
                save_game(folder, &contest, played).map_err(|error| cannot_save(folder, &error));
        }
        match saved {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    });
    bar.finish_and_clear();

    let report = Report {
        game: args.game,
        contest: &contest,
        tally: &tally,
        time: started.elapsed(),
    };
    if report.was_interrupted() {
        voice.warn(tr!("arena.interrupted", count = tally.games()));
    }
    match args.json {
        true => output::say(report.json())?,
        false => voice.print(report.table(voice.0))?,
    }
    saved
}

fn plan<'a>(
    args: &Args,
    settings: &Settings,
    start: &'a (dyn Fn(u64) -> AnyGame + Sync),
    seed: u64,
) -> Result<Contest<'a>> {
    let players = [args.p1.clone(), args.p2.clone()];
    if players.contains(&PlayerSpec::Human) {
        return Err(Failure::Usage(tr!(
            "usage.no_humans",
            game = args.game.to_string()
        )));
    }
    if args.elo0 >= args.elo1 {
        return Err(Failure::Usage(tr!("usage.elo_order")));
    }
    flags::check_players(args.game, &players)?;
    // The games share the cores, so each search gets one unless it was granted more.
    let threads = settings.ai.threads.max(1);
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let duration = |milliseconds: u32| Duration::from_millis(milliseconds.into());
    let (elo0, elo1) = (args.elo0, args.elo1);
    Ok(Contest {
        players,
        terms: Terms {
            budget: Budget {
                threads,
                ..settings.budget()
            },
            engine_time: args.engine_ms.map(duration),
            time_limit: args.forfeit_ms.map(duration),
            echo: args.echo.then_some(|line| output::warn(line)),
        },
        start,
        openings: match &args.openings {
            Some(file) => read_openings(file, &start(seed))?,
            None => Vec::new(),
        },
        games: match args.games {
            Some(games) => games.into(),
            None if args.sprt => MOST_SPRT_GAMES,
            None => USUAL_GAMES,
        },
        jobs: match args.jobs {
            0 => (cores / threads).max(1),
            jobs => jobs,
        },
        seed,
        sprt: args.sprt.then_some(Sprt { elo0, elo1 }),
    })
}

fn read_openings(file: &Path, start: &AnyGame) -> Result<Vec<Vec<Point>>> {
    let AnyGame::Gomoku(start) = start else {
        return Err(Failure::Usage(tr!("usage.openings")));
    };
    let bytes = store::read_bytes(file, MAX_FILE_BYTES as u64)?;
    Ok(
        formats::openings::read(&bytes, start)
            .map_err(|error| joined![shown(file), ": ", error])?,
    )
}

fn cannot_save(folder: &Path, error: &io::Error) -> Failure {
    let what = tr!("arena.cannot_save", path = shown(folder));
    joined![what, ": ", error.to_string()].into()
}

/// It draws only where stderr is a terminal.
fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}  {msg}  {elapsed_precise}");
    let bar = ProgressBar::new(games).with_style(style.expect("the template is sound"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(REDRAW_EVERY);
    }
    bar
}

/// Never over a file that is already there, such as a game of an earlier match.
fn save_game(folder: &Path, contest: &Contest, played: &Played) -> io::Result<()> {
    let digits = contest.games.to_string().len().max(4);
    let stem = format!("{}-{:0digits$}", played.record.kind(), played.index + 1);
    store::write_beside_others(folder, &stem, &save::write(&played.record))
}
