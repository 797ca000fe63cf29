//! `inarow analyze`: what the engine makes of one Gomoku position.

mod report;

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ValueEnum, ValueHint};
use report::{as_text, progress_as_text, to_json};

use super::game_file::GameFile;

use super::{Failure, Flags, Printer, Result, interrupt, output};
use crate::ai::gomoku::{Analysis, Engine};
use crate::ai::{Budget, Cancel};
use crate::formats::{excerpt, move_string, plain};
use crate::games::gomoku::{Gomoku, Setup, Stone};
use crate::games::{AnyGame, Game, History, Point, Size};
use crate::store::Settings;
use crate::text::{Phrase, tr};

/// The argument that means an empty list of stones.
const NO_STONES: &str = "-";

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  inarow analyze final.psq --think-ms 5000
  inarow analyze --moves h8i9j10 --json
  inarow analyze --moves h8i9j10 --top 3 --live
  inarow analyze --black h8,i7 --white i9 --to-move white --rule renju")]
pub(super) struct Args {
    /// A game file of any kind, whose last position is analysed; - reads stdin
    #[arg(value_hint = ValueHint::FilePath, conflicts_with_all = ["moves", "black", "white", "to_move"])]
    file: Option<PathBuf>,
    /// Which game to take from a file that holds several
    #[arg(long, value_name = "N", default_value = "1", requires = "file")]
    game: NonZero<usize>,
    /// The moves so far, as in h8i9j10
    #[arg(long, conflicts_with_all = ["black", "white", "to_move"])]
    moves: Option<String>,
    /// Black's stones, as in h8,i7; - is none
    #[arg(long, value_name = "POINTS")]
    black: Option<String>,
    /// White's stones, likewise
    #[arg(long, value_name = "POINTS")]
    white: Option<String>,
    /// Whose turn it is [default: white if Black has more stones, else black]
    #[arg(long, value_name = "COLOUR", ignore_case = true)]
    to_move: Option<Colour>,
    /// Search this many positions instead of watching the clock, for an answer that repeats
    #[arg(long, value_name = "N")]
    nodes: Option<NonZero<u64>>,
    /// Give this many best moves, each with its chance and its line
    #[arg(long, value_name = "N", default_value = "1")]
    top: NonZero<usize>,
    /// Report each depth as it is finished, until Ctrl-C or the limit of --think-ms or --nodes
    #[arg(long)]
    live: bool,
    /// Print one JSON object; with --live, one a line
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Colour {
    #[value(alias = "b")]
    Black,
    #[value(alias = "w")]
    White,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let settings = flags.settings()?;
    let printer = Printer(settings.language());
    let history = match &args.file {
        Some(file) => {
            let opened = GameFile {
                file: file.clone(),
                game: Some(args.game),
            }
            .read(flags)?;
            printer.warn_of_all(&opened.notes);
            opened.document.record.secret_history().clone()
        }
        None => args.history(&settings)?,
    };
    let position = history.position();
    let not_gomoku = || tr!("analyze.not_gomoku", game = position.kind().label());
    let game = position.as_gomoku().ok_or_else(not_gomoku)?;
    let budget = match args.nodes {
        Some(nodes) => Budget::nodes(nodes.get()),
        None if args.live && flags.overrides.think_ms.is_none() => Budget {
            time: Duration::MAX,
            ..settings.budget()
        },
        None => settings.budget(),
    };
    let stop = if args.live {
        interrupt::stop_flag()?
    } else {
        Cancel::default()
    };
    let mut report = |analysis: Analysis| {
        let said = match (args.live, args.json) {
            (false, _) => Ok(()),
            (true, true) => output::say(to_json(game, &analysis)),
            (true, false) => printer.say(progress_as_text(game, &analysis, printer.0)),
        };
        said.unwrap_or_else(|_| stop.cancel());
    };
    let analysis = Engine::default().analyze_top(game, args.top.get(), &budget, &stop, &mut report);
    if args.json {
        return Ok(output::say(to_json(game, &analysis))?);
    }
    output::print(plain::stones(game))?;
    Ok(printer.say(Phrase::list(as_text(game, &analysis, printer.0), "\n"))?)
}

impl Args {
    /// The position that the flags describe; with none of them, the empty board.
    fn history(&self, settings: &Settings) -> Result<History<AnyGame>> {
        let size = settings.gomoku.size;
        let (black, white) = (points(&self.black, size)?, points(&self.white, size)?);
        let first = match self.to_move {
            Some(Colour::White) => Stone::White,
            None if black.len() > white.len() => Stone::White,
            Some(Colour::Black) | None => Stone::Black,
        };
        let setup = Setup::new(size, settings.gomoku.rule).with_stones(&black, &white, first)?;
        let mut history = History::new(AnyGame::from(Gomoku::new(setup)));
        for (number, point) in (1..).zip(points(&self.moves, size)?) {
            history.play(point.into()).map_err(|reason| {
                let point = size.point_name(point);
                tr!(
                    "analyze.illegal_move",
                    number = number,
                    point = point,
                    reason = reason
                )
            })?;
        }
        Ok(history)
    }
}

fn points(list: &Option<String>, size: Size) -> Result<Vec<Point>> {
    match list.as_deref().map(str::trim) {
        None | Some("" | NO_STONES) => Ok(Vec::new()),
        Some(text) => move_string::points(text, size)
            .map_err(|_| Failure::Usage(tr!("analyze.not_points", text = excerpt(text)))),
    }
}
