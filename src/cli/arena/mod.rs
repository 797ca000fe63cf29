//! `inarow arena`: a match between two programs.

mod report;

use std::ops::ControlFlow;
use std::time::Instant;

use report::Report;

use super::contest::{self, ContestArgs, Forfeits};
use super::flags::{self, Flags};
use super::progress::Progress;
use super::{Printer, Result, interrupt, output, wrong_usage};
use crate::arena::{Entrant, Sprt, Tally};
use crate::formats::save;
use crate::games::GameKind;
use crate::players::{PlayerSpec, submission_names};
use crate::text::tr;

const DEFAULT_GAMES: u64 = 100;
/// An SPRT stops here. If it is still undecided, the difference is too small to matter.
const MAX_SPRT_GAMES: u64 = 20_000;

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
    /// A difficulty, random, greedy (Bingo), FILE.py, agent:MODULE or engine:COMMAND (Gomoku)
    #[arg(value_parser = flags::player)]
    p1: PlayerSpec,
    /// The opponent, likewise
    #[arg(value_parser = flags::player)]
    p2: PlayerSpec,
    /// Games to play, in pairs with seats swapped [default: 100, or up to 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = flags::count)]
    games: Option<u32>,
    /// Stop once it is decided whether P1 leads by --elo1 rather than by --elo0
    #[arg(long)]
    sprt: bool,
    /// The lead that counts as none
    #[arg(long, value_name = "ELO", default_value = "0", requires = "sprt", allow_negative_numbers = true, value_parser = elo)]
    elo0: f64,
    /// The lead that counts as stronger
    #[arg(long, value_name = "ELO", default_value = "20", requires = "sprt", allow_negative_numbers = true, value_parser = elo)]
    elo1: f64,
    #[command(flatten)]
    conditions: ContestArgs,
}

fn elo(text: &str) -> Result<f64, String> {
    const MAX_WIDTH: f64 = 1000.0;
    flags::number_in(-MAX_WIDTH..=MAX_WIDTH, text)
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let settings = flags.settings()?;
    let printer = Printer(settings.language());
    let (elo0, elo1) = (args.elo0, args.elo1);
    if elo0 >= elo1 {
        return wrong_usage!("usage.elo_order");
    }
    let sprt = args.sprt.then_some(Sprt { elo0, elo1 });
    let games = match args.games {
        Some(games) => games.into(),
        None if args.sprt => MAX_SPRT_GAMES,
        None => DEFAULT_GAMES,
    };
    let start = |seed| settings.new_game(args.game, seed);
    let entrants = entrants([&args.p1, &args.p2]);
    let contest =
        args.conditions
            .plan(entrants, games, (&settings, flags), &start, flags.seed())?;
    let stop = interrupt::stop_flag()?;

    let mut progress = Progress::new(games);
    let started = Instant::now();
    let (mut tally, mut forfeits) = (Tally::default(), Forfeits::default());
    let mut saved = Ok(());
    contest.play(
        &stop,
        |_| None,
        |played| {
            let number = played.index + 1;
            tally.add(&played);
            progress.step(|| format!("+{} ={} -{}", tally.wins, tally.draws, tally.losses));
            for (side, reason) in forfeits.add(&played, printer.0) {
                let player = &contest.entrants[side].spec;
                let line = tr!(
                    "arena.forfeit",
                    number = number,
                    player = player,
                    reason = reason
                );
                progress.suspend(|| printer.warn(line));
            }
            if let Some(folder) = &args.conditions.save_games {
                let digits = games.to_string().len().max(4);
                let stem = format!("{}-{number:0digits$}", args.game);
                saved = contest::save_game(
                    folder,
                    &stem,
                    &save::write_for(&played.record.clone().into(), printer.0),
                );
            }
            match saved.is_err() || sprt.is_some_and(|test| test.verdict(&tally).is_some()) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        },
    );
    drop(progress);

    let report = Report {
        game: args.game,
        contest: &contest,
        sprt,
        tally: &tally,
        forfeits: &forfeits,
        time: started.elapsed(),
    };
    if report.was_interrupted() {
        printer.warn(tr!("arena.interrupted", count = tally.games()));
    }
    match args.conditions.json {
        true => output::say(report.json())?,
        false => printer.print(report.table(printer.0))?,
    }
    saved
}

/// Names each outside player by its file, or by its folder if both files have the same name.
fn entrants(players: [&PlayerSpec; 2]) -> Vec<Entrant> {
    let mut names = Vec::from(players.map(|player| player.outside_name().unwrap_or_default()));
    if let [PlayerSpec::Agent(first), PlayerSpec::Agent(second)] = players
        && first != second
        && names[0] == names[1]
    {
        names = submission_names(&[first, second]);
    }
    let specs = players.into_iter().cloned();
    specs
        .zip(names)
        .map(|(spec, name)| Entrant { spec, name })
        .collect()
}
