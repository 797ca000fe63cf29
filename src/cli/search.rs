//! `inarow search`: the games that reach a position, and what was played there.

use std::iter::once;
use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueHint;
use serde_json::{Value, json};

use super::game_file::{GameFile, read_options};
use super::progress::while_reading;
use super::show::{listing_row, result_name};
use super::{Failure, Flags, Printer, Result, output, table};
use crate::explorer::{Explorer, Filter, Findings, NextMove};
use crate::formats::{Catalogue, Listing, ReadOptions, move_string};
use crate::games::gomoku::{Gomoku, Rule, Setup, Stone};
use crate::games::{AnyGame, Game, Size};
use crate::store::{Store, shown};
use crate::text::{Language, Phrase, ToPhrase, joined, tr};

/// As text, no more games are listed unless `--all` is given.
const GAMES_LISTED: usize = 20;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
A position counts however it is turned or mirrored, and in whatever order its stones came.
--rule leaves out the games of other rules. --size is the board, by default the collection's usual one.

Examples:
  inarow search games --moves h8i9
  inarow search renjunet.rif --moves h8h9j10 --player nakamura --as white
  inarow search openings.lib --moves h8i9i7 --json")]
pub(super) struct Args {
    /// A file of games, a folder of them, or a library [default: your own games]
    #[arg(value_hint = ValueHint::AnyPath)]
    collection: Option<PathBuf>,
    /// The moves that lead to the position, as h8i9j10 [default: the empty board]
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// Count only this player's games
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Count only the games in which that player was black, or white
    #[arg(long = "as", value_name = "COLOUR", requires = "player")]
    colour: Option<Stone>,
    /// List every game, and not only the latest 20
    #[arg(long)]
    all: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let printer = Printer(flags.language());
    let catalogue = read_collection(args, flags)?;
    printer.warn_of_all(&catalogue.notes);
    let filter = Filter {
        player: args.player.clone().unwrap_or_default(),
        colour: args.colour,
        rule: flags.overrides.rule,
    };
    let explorer = Explorer::new(catalogue, filter);
    let size = flags
        .overrides
        .size
        .unwrap_or_else(|| explorer.usual_setup().size());
    let position = position_after(args.moves.as_deref().unwrap_or_default(), size)
        .map_err(|why| Failure::Usage(joined!["--moves: ", why]))?;
    let report = Report {
        findings: explorer.search(&position),
        position: position.into(),
        explorer,
    };
    Ok(match args.json {
        true => output::say(report.json()),
        false => {
            printer.print(report.text(if args.all { usize::MAX } else { GAMES_LISTED }, printer.0))
        }
    }?)
}

fn read_collection(args: &Args, flags: &Flags) -> Result<Arc<Catalogue>> {
    let options = ReadOptions {
        rule: None,
        lists: true,
        ..read_options(flags)
    };
    let Some(file) = args.collection.clone() else {
        return Ok(
            while_reading(&options.progress, || Store::locate().own_games(&options))?.into(),
        );
    };
    let opened = GameFile { file, game: None }.read_with(&options)?;
    Ok(opened.catalogue.unwrap_or_default())
}

/// The position after `moves`. Its rule does not matter to a search, so any that allows them will do.
fn position_after(moves: &str, size: Size) -> Result<Gomoku, Phrase> {
    let points = move_string::points(moves, size).map_err(|error| error.to_phrase())?;
    let replay = |rule| {
        let mut game = Gomoku::new(Setup::new(size, rule));
        for (number, &point) in (1..).zip(&points) {
            game.play(point)
                .map_err(|reason| tr!("explorer.illegal_move", number = number, reason = reason))?;
        }
        Ok(game)
    };
    replay(Rule::Standard).or_else(|why: Phrase| replay(Rule::Caro).map_err(|_| why))
}

struct Report {
    explorer: Explorer,
    position: AnyGame,
    findings: Findings,
}

impl Report {
    fn games(&self) -> impl Iterator<Item = &Listing> {
        self.findings
            .games
            .iter()
            .map(|&game| &self.explorer.catalogue().listings[game])
    }

    fn json(&self) -> Value {
        let game = |game: &Listing| {
            json!({
                "source": game.file.as_deref().map_or("-".into(), |file| file.to_string_lossy()),
                "game": game.number + 1,
                "players": game.names,
                "result": game.result.map_or("unfinished".to_owned(), result_name),
                "date": game.date,
                "event": game.event,
            })
        };
        let next = |next: &NextMove| {
            json!({
                "move": self.position.move_name(next.mv),
                "games": next.games,
                "score": next.score(),
                "wins": next.wins,
                "draws": next.draws,
                "losses": next.losses,
                "remark": next.remark,
            })
        };
        json!({
            "games": Vec::from_iter(self.games().map(game)),
            "next": Vec::from_iter(self.findings.next.iter().map(next)),
        })
    }

    fn text(&self, most_games: usize, language: Language) -> Phrase {
        let summary = self.explorer.summary(&self.findings);
        let parts = match self.explorer.catalogue().library {
            Some(_) => vec![self.library_moves()],
            None => vec![
                self.move_table(language),
                self.game_table(most_games, language),
            ],
        };
        let parts = parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .map(|part| joined!["\n", part]);
        joined![
            self.explorer.title(),
            ": ",
            summary,
            "\n",
            Phrase::list(parts, "")
        ]
    }

    fn library_moves(&self) -> String {
        let row = |next: &NextMove| vec![self.position.move_name(next.mv), next.remark.clone()];
        table::aligned(&Vec::from_iter(self.findings.next.iter().map(row)), &[0, 1])
    }

    fn move_table(&self, language: Language) -> String {
        let mover = self
            .position
            .as_gomoku()
            .map_or(Stone::Black, Gomoku::stone_to_move);
        let headings = [
            mover.label(),
            tr!("explorer.games"),
            tr!("explorer.score"),
            tr!("explorer.wins"),
            tr!("explorer.draws"),
            tr!("explorer.losses"),
        ];
        let row = |next: &NextMove| {
            let start = [
                self.position.move_name(next.mv),
                next.games.to_string(),
                next.score().map(table::percent).unwrap_or_default(),
            ];
            Vec::from_iter(
                start
                    .into_iter()
                    .chain([next.wins, next.draws, next.losses].map(|count| count.to_string())),
            )
        };
        let headings =
            (!self.findings.next.is_empty()).then(|| table::headings(headings, language));
        table::aligned(
            &Vec::from_iter(
                headings
                    .into_iter()
                    .chain(self.findings.next.iter().map(row)),
            ),
            &[0],
        )
    }

    /// Each row starts with the arguments that `inarow open` needs for that game.
    fn game_table(&self, most: usize, language: Language) -> String {
        let row = |game: &Listing| {
            let file = game.file.as_deref().map(shown).unwrap_or_default();
            let number = (game.number > 0).then(|| format!(" --game {}", game.number + 1));
            listing_row(file + &number.unwrap_or_default(), game)
        };
        let rows = Vec::from_iter(self.games().take(most).map(row));
        let unlisted = self.findings.games.len() - rows.len();
        let more = (unlisted > 0)
            .then(|| tr!("explorer.more", count = unlisted).plain_text(language) + "\n");
        once(table::aligned(&rows, &[0, 1, 2, 3, 5, 6]))
            .chain(more)
            .collect()
    }
}
