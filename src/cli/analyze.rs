//! `inarow analyze`: what the engine makes of one Gomoku position.

use std::num::NonZero;
use std::path::PathBuf;

use clap::{ValueEnum, ValueHint};
use serde_json::{Value, json};

use super::Result;
use super::game_file::GameFile;

use super::{Failure, Flags, Voice, output};
use crate::ai::gomoku::{Analysis, Engine};
use crate::ai::{Budget, Cancel};
use crate::formats::{excerpt, move_string, plain};
use crate::games::gomoku::{Gomoku, Setup, Stone};
use crate::games::{AnyGame, Game, History, Outcome, Point, Size};
use crate::store::Settings;
use crate::text::{Phrase, tr};

/// Stands for a list without stones.
const NO_STONES: &str = "-";

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  inarow analyze final.psq --think-ms 5000
  inarow analyze --moves h8i9j10 --json
  inarow analyze --black h8,i7 --white i9 --to-move white --rule renju")]
pub(super) struct Args {
    /// A save, .psq, .sgf or move string, whose last position is analysed; - reads stdin
    #[arg(value_hint = ValueHint::FilePath, conflicts_with_all = ["moves", "black", "white", "to_move"])]
    file: Option<PathBuf>,
    /// Which game to take from a file that holds several
    #[arg(long, value_name = "N", default_value = "1")]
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
    /// Print one JSON object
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
    let voice = Voice(settings.language());
    let history = match &args.file {
        Some(file) => {
            let opened = GameFile {
                file: file.clone(),
                game: args.game,
            }
            .read(flags)?;
            voice.warn_of_all(&opened.notes);
            opened.record.whole_history().clone()
        }
        None => args.history(&settings)?,
    };
    let position = history.position();
    let not_gomoku = || tr!("analyze.not_gomoku", game = position.kind().label());
    let game = position.as_gomoku().ok_or_else(not_gomoku)?;
    let budget = args
        .nodes
        .map_or_else(|| settings.budget(), |nodes| Budget::nodes(nodes.get()));
    let analysis = Engine::default().analyze(game, &budget, &Cancel::default());
    if args.json {
        return Ok(output::say(to_json(game, &analysis))?);
    }
    output::print(plain::stones(game))?;
    Ok(voice.say(Phrase::list(in_words(game, &analysis), "\n"))?)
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

fn names(game: &Gomoku, points: &[Point]) -> Vec<String> {
    points.iter().map(|&point| game.move_name(point)).collect()
}

fn to_json(game: &Gomoku, analysis: &Analysis) -> Value {
    /// Four decimals are more than the estimate is good for.
    const PRECISION: f64 = 1e4;
    let line = names(game, &analysis.line);
    json!({
        "to_move": match game.stone_to_move() {
            Stone::Black => "black",
            Stone::White => "white",
        },
        "best": line.first(),
        "line": line,
        "win_chance": (f64::from(analysis.win_chance) * PRECISION).round() / PRECISION,
        "win_in": analysis.win_in,
        "loss_in": analysis.loss_in,
        "forbidden": names(game, &game.forbidden_points()),
        "depth": analysis.depth,
        "nodes": analysis.nodes,
    })
}

fn in_words(game: &Gomoku, analysis: &Analysis) -> Vec<Phrase> {
    let Some(&best) = analysis.line.first() else {
        return vec![match game.outcome() {
            Some(Outcome::Win(seat)) => tr!("analyze.won", colour = game.stone_of(seat).label()),
            _ => tr!("analyze.drawn"),
        }];
    };
    let colour = game.stone_to_move().label();
    // Only a proof deserves 0 or 100.
    let percent = (analysis.win_chance * 100.0).round().clamp(1.0, 99.0);
    let mut lines = vec![
        tr!(
            "analyze.best",
            colour = colour,
            point = game.move_name(best)
        ),
        match (analysis.win_in, analysis.loss_in) {
            (Some(moves), _) => tr!("analyze.win_in", colour = colour, count = moves),
            (_, Some(moves)) => tr!("analyze.loss_in", colour = colour, count = moves),
            _ => tr!("analyze.chance", colour = colour, percent = percent),
        },
        tr!(
            "analyze.line",
            moves = names(game, &analysis.line).join(" ")
        ),
    ];
    let forbidden = names(game, &game.forbidden_points());
    if !forbidden.is_empty() {
        lines.push(tr!("analyze.forbidden", points = forbidden.join(" ")));
    }
    lines.push(tr!(
        "analyze.effort",
        nodes = analysis.nodes,
        depth = analysis.depth
    ));
    lines
}
