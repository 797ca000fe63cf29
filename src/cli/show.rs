//! `inarow show`: a game's board, moves and result.

use serde_json::{Value, json};

use super::Result;
use super::game_file::GameFile;
use super::plain::Narrator;
use super::{Flags, Voice, output};
use crate::formats::{Format, Opened};
use crate::games::Outcome;
use crate::referee::Player;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  inarow show final.psq --rule renju
  inarow show collection.sgf --game 2 --json
  echo h8i9j10 | inarow show -")]
pub(super) struct Args {
    #[command(flatten)]
    source: GameFile,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let settings = flags.settings_or_defaults();
    let opened = args.source.read(flags)?;
    let voice = Voice(settings.language());
    voice.warn_of_all(&opened.notes);
    match args.json {
        true => output::say(json(&opened))?,
        false => voice.print(Narrator::new(&opened.record, &settings).whole_game())?,
    }
    Ok(())
}

fn json(opened: &Opened) -> Value {
    let record = &opened.record;
    // Other programs' files know their players only by name.
    let players = Player::BOTH.map(|player| match opened.format {
        Format::Save => record.players[player].to_string(),
        _ => record.name_or_kind(player),
    });
    let mut object = json!({
        "game": record.kind().to_string(),
        "players": players,
        "names": record.names.0,
        "moves": record.move_names(),
        "result": match record.outcome() {
            Some(Outcome::Win(seat)) => seat.to_string(),
            Some(Outcome::Draw) => "draw".to_owned(),
            None => "unfinished".to_owned(),
        },
    "tree_moves": record.tree().moves(),
        "games_in_file": opened.games_in_file,
    });
    if let Some(game) = record.view_for(None).as_gomoku() {
        object["size"] = game.size().to_string().into();
        object["rule"] = game.rule().to_string().into();
    }
    object
}
