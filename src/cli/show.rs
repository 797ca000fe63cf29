//! `inarow show`: a game's board, moves and result.

use serde_json::{Value, json};

use super::game_file::GameFile;
use super::plain::Narrator;
use super::{Flags, Printer, Result, output, table};
use crate::formats::{Catalogue, Format, Listing, Opened};
use crate::games::{Outcome, Seat};
use crate::referee::Player;
use crate::text::{Language, ToPhrase};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  inarow show final.psq --rule renju
  inarow show collection.sgf --game 2 --json
  inarow show renjunet.rif --list --player nakamura
  echo h8i9j10 | inarow show -")]
pub(super) struct Args {
    #[command(flatten)]
    source: GameFile,
    /// List the games of the file or folder instead
    #[arg(long, conflicts_with = "game")]
    list: bool,
    /// List only the games of players with this in their names
    #[arg(long, value_name = "NAME", conflicts_with = "game")]
    player: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let settings = flags.settings_or_defaults();
    let opened = args
        .source
        .read_and_list(args.list || args.player.is_some(), flags)?;
    let printer = Printer(settings.language());
    if let Some(catalogue) = &opened.catalogue {
        printer.warn_of_all(&catalogue.notes);
        return list(catalogue, args);
    }
    printer.warn_of_all(&opened.notes);
    match args.json {
        true => output::say(json(&opened))?,
        false => printer.print(Narrator::new(&opened.document.record, &settings).whole_game())?,
    }
    Ok(())
}

fn list(catalogue: &Catalogue, args: &Args) -> Result {
    let found = catalogue.search(args.player.as_deref().unwrap_or_default());
    let listings = found
        .into_iter()
        .map(|at| (at + 1, &catalogue.listings[at]));
    if args.json {
        let object = |(number, game): (usize, &Listing)| {
            json!({
                "game": number,
                "names": game.names,
                "stated_result": game.result.map(result_name),
                "moves": game.moves.len(),
                "date": game.date,
                "event": game.event,
            })
        };
        return Ok(output::say(
            json!({ "games": Vec::from_iter(listings.map(object)) }),
        )?);
    }
    let row = |(number, game): (usize, &Listing)| listing_row(number.to_string(), game);
    Ok(output::print(table::aligned(
        &Vec::from_iter(listings.map(row)),
        &[1, 2, 3, 5, 6],
    ))?)
}

/// A game's row in a table, after a first cell that tells where it is.
pub(super) fn listing_row(place: String, game: &Listing) -> Vec<String> {
    let [black, white] = game.names.clone();
    vec![
        place,
        black,
        white,
        game.score().to_owned(),
        game.moves.len().to_string(),
        game.date.clone(),
        game.event.clone(),
    ]
}

pub(super) fn result_name(outcome: Outcome) -> String {
    outcome
        .winner()
        .map_or("draw".to_owned(), |seat| seat.to_string())
}

fn json(opened: &Opened) -> Value {
    let record = &opened.document.record;
    // Other programs' files know their players only by name.
    let in_seats = Seat::BOTH.map(|seat| record.player_in(seat));
    let players = in_seats.map(|player| match opened.format {
        Format::Save => record.players[player].to_string(),
        _ => record.name_or_kind(player),
    });
    let mut object = json!({
        "game": record.kind().to_string(),
        "players": players,
        "names": in_seats.map(|player| &record.names[player]),
        "opener": record.seat_of(Player::Opener).to_string(),
        "clock": record.regulations().clock.to_string(),
        "moves": record.move_names(),
        "result": record.outcome_ignoring_stated().map_or("unfinished".to_owned(), result_name),
        "stated_result": record.stated.map(|stated| result_name(stated.outcome)),
        "tree_moves": record.tree().moves(),
        "tree_lines": record.tree().leaves().count(),
        "games_in_file": opened.games_in_file,
    });
    if let Some(game) = record.position_for(None).as_gomoku() {
        object["size"] = game.size().to_string().into();
        object["rule"] = game.rule().to_string().into();
        object["opening_rule"] = record.regulations().opening.to_string().into();
        object["opening"] = record
            .view(None)
            .opening_name()
            .map(|name| name.in_language(Language::English).into_owned())
            .into();
    }
    object
}
