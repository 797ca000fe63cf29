//! Our own saved games: a setup and its moves, in TOML.

mod annotations;
mod setup;
mod value;

use annotations::{Comment, Variation};
use serde::{Deserialize, Serialize};
use setup::Setup;
use value::{Lenient, Word, word};

use super::error::{ReadError, line_at};
use crate::games::{Game, GameKind};
use crate::referee::{ByPlayer, Ending, Participant, Record};
use crate::text::{printable, printable_name};

/// A game without variations or comments, which every release can read.
const PLAIN_FORMAT: i64 = 1;
const NEWEST_FORMAT: i64 = 2;
/// A full board takes 10 KB, and parsing TOML takes up to eighty times its size in memory.
pub(crate) const MAX_BYTES: usize = 1 << 20;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Save {
    format: Option<Lenient<i64>>,
    game: Option<Word>,
    id: Option<Word>,
    started: Option<Word>,
    players: Option<[Word; 2]>,
    names: Option<[Word; 2]>,
    assisted: Option<bool>,
    moves: Option<Vec<Word>>,
    milliseconds: Option<Vec<u32>>,
    setup: Setup,
    end: Option<End>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Variation>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<Comment>,
}

#[derive(Deserialize, Serialize)]
struct End {
    reason: Option<Word>,
    loser: Option<Word>,
}

pub(crate) fn write(record: &Record) -> String {
    let (variations, comments) = annotations::of(record);
    let is_plain = variations.is_empty() && comments.is_empty();
    let times: Vec<_> = record
        .tree()
        .main_line()
        .map(|step| step.milliseconds)
        .collect();
    let save = Save {
        format: Some(Lenient(if is_plain {
            PLAIN_FORMAT
        } else {
            NEWEST_FORMAT
        })),
        game: Some(word(record.kind())),
        id: record.id.as_ref().map(word),
        started: record.started.as_ref().map(word),
        players: Some(record.players.0.map(word)),
        names: (record.names != ByPlayer::default()).then(|| record.names.0.each_ref().map(word)),
        assisted: record.assisted.then_some(true),
        moves: Some(record.move_names().into_iter().map(Lenient).collect()),
        // A game without a date is one that a seed repeats, to the byte.
        milliseconds: (record.started.is_some() && times.iter().any(|&ms| ms > 0)).then_some(times),
        setup: Setup::of(record.whole_history().position()),
        end: record.ending().map(|ending| End {
            reason: Some(word(match ending {
                Ending::Resignation(_) => "resignation",
                Ending::Forfeit(..) => "forfeit",
            })),
            loser: Some(word(record.seat_of(ending.loser()))),
        }),
        variations,
        comments,
    };
    toml::to_string(&save).expect("TOML has a form for every field")
}

/// Whether `text` is meant as a save, however damaged.
pub(super) fn recognises(text: &str) -> bool {
    text.lines()
        .filter_map(|line| line.split_once('='))
        .any(|(key, _)| ["format", "game", "moves"].contains(&key.trim().trim_matches(['"', '\''])))
}

/// Replays the moves through the rules, so no file yields an illegal position.
pub(crate) fn read(text: &str) -> Result<Record, ReadError> {
    let save = parse(text)?;
    let game = save.game.ok_or(ReadError::Missing("game"))?;
    let kind = game.read("game", "bingo, tictactoe, gomoku")?;
    let players = save.players.unwrap_or([Participant::Human; 2].map(word));
    let [opener, responder] = players.map(|player| participant(&player, kind));
    let moves = save.moves.ok_or(ReadError::Missing("moves"))?;
    let mut record = Record::new(save.setup.start(kind)?, ByPlayer([opener?, responder?]));
    let mut times = save.milliseconds.into_iter().flatten();
    for (number, Lenient(name)) in (1..).zip(&moves) {
        let parsed = record.whole_history().position().parse_move(name);
        let mv = parsed.map_err(|error| ReadError::illegal_move(number, name, error))?;
        let played = record.play(mv, times.next().unwrap_or(0));
        played.map_err(|error| ReadError::illegal_move(number, name, error))?;
    }
    annotations::add(&mut record, save.variations, save.comments)?;
    if let Some(end) = save
        .end
        .filter(|end| end.reason.is_some() || end.loser.is_some())
    {
        let ending = ending(end, &record)?;
        record.end(ending).map_err(|_| ReadError::EndedTwice)?;
    }
    if let Some(names) = save.names {
        record.names = ByPlayer(names.map(|name| printable_name(&name.0)));
    }
    record.id = save.id.map(|id| printable(&id.0));
    record.started = save.started.map(|time| printable(&time.0));
    record.assisted = save.assisted == Some(true);
    Ok(record)
}

fn parse(text: &str) -> Result<Save, ReadError> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<Lenient<i64>>,
    }
    if text.len() > MAX_BYTES {
        return Err(ReadError::TooLarge(MAX_BYTES));
    }
    let damaged = |error: toml::de::Error| ReadError::Syntax {
        line: line_at(text, error.span().map_or(0, |span| span.start)),
        detail: printable(error.message()),
    };
    // The version is read by itself, since a newer one may give any other key another shape.
    let table = toml::de::DeTable::parse(text).map_err(damaged)?;
    let deserializer = || toml::Deserializer::from(table.clone());
    match Version::deserialize(deserializer())
        .map_err(damaged)?
        .format
    {
        None => Err(ReadError::Missing("format")),
        Some(Lenient(PLAIN_FORMAT..=NEWEST_FORMAT)) => {
            Save::deserialize(deserializer()).map_err(damaged)
        }
        Some(Lenient(newer)) if newer > NEWEST_FORMAT => Err(ReadError::Newer(newer)),
        Some(Lenient(other)) => Err(word(other).refused("format", "1")),
    }
}

fn participant(player: &Word, game: GameKind) -> Result<Participant, ReadError> {
    let known = player
        .0
        .parse()
        .ok()
        .filter(|kind: &Participant| kind.plays(game));
    known.ok_or_else(|| player.refused("players", "human, medium"))
}

fn ending(end: End, record: &Record) -> Result<Ending, ReadError> {
    let reason = end.reason.ok_or(ReadError::Missing("reason"))?;
    let loser = end.loser.ok_or(ReadError::Missing("loser"))?;
    let loser = record.player_in(loser.read("loser", "first, second")?);
    match reason.0.to_ascii_lowercase().as_str() {
        "resignation" => Ok(Ending::Resignation(loser)),
        "forfeit" => Ok(Ending::Forfeit(loser, None)),
        _ => Err(reason.refused("reason", "resignation, forfeit")),
    }
}
