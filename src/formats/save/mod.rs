//! Our own saved games: a setup and its moves, in TOML.

mod annotations;
mod match_table;
pub(crate) mod optional;
mod review;
mod setup;
mod source;
mod tree;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::as_text::{self, Text};
use super::error::ReadError;
use crate::document::Document;
use crate::games::{BySeat, Game, GameKind, Seat};
use crate::referee::{ByPlayer, Ending, Participant, Phase, Record, Refusal, TimeControl};
use crate::text::{Language, Phrase, ToPhrase, printable, printable_name};

/// Most saves are written in this format. Format 1 is a subset of it, and is only read.
const DEFAULT_FORMAT: u32 = 2;
/// It adds `[tree]` and the double forfeit, and is written only where one of them is needed.
const NEWEST_FORMAT: u32 = 3;
/// The size limit for everything but the `[tree]`. A full board takes 10 KB, and parsing TOML needs
/// up to eighty times the text's size in memory.
const MAX_TOML_BYTES: usize = 1 << 20;
/// Room for the largest library that can be opened.
pub(crate) const MAX_BYTES: usize = 1 << 30;
/// A tree of more moves is always written as a `[tree]`.
const MAX_MOVES_AS_TOML: usize = 5_000;

#[derive(Deserialize, Serialize)]
struct Save {
    #[serde(skip_deserializing)]
    format: u32,
    game: Text<GameKind>,
    id: Option<Text>,
    started: Option<Text>,
    players: Option<[Text<Participant>; 2]>,
    names: Option<[Text; 2]>,
    assisted: Option<bool>,
    analysis: Option<bool>,
    moves: Vec<Text>,
    milliseconds: Option<Vec<u32>>,
    prescribed_moves: Option<usize>,
    setup: Option<setup::Setup>,
    #[serde(rename = "match")]
    match_table: Option<match_table::MatchTable>,
    end: Option<End>,
    source: Option<source::Source>,
    variations: Option<Vec<annotations::Variation>>,
    comments: Option<Vec<annotations::Comment>>,
    #[serde(default, deserialize_with = "none_if_invalid")]
    review: Option<review::Review>,
    #[serde(skip_serializing)]
    tree: Option<tree::Table>,
}

fn none_if_invalid<'de, T: Deserialize<'de>, D: serde::Deserializer<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    Ok(toml::Value::deserialize(from)?.try_into().ok())
}

#[derive(Deserialize, Serialize)]
struct End {
    reason: Option<Text<Reason>>,
    loser: Option<Text<Seat>>,
    /// What the loser of a forfeit did, in words.
    fault: Option<Text>,
    /// In a double forfeit, `fault` is the first side's and this is the other's.
    second_fault: Option<Text>,
}

#[derive(Display, EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
enum Reason {
    Resignation,
    Forfeit,
    DoubleForfeit,
    Time,
    Agreement,
}

pub(crate) fn write(document: &Document) -> String {
    write_for(document, Language::English)
}

/// Writes a save. `language` is used for the reason of a forfeit, the only sentence in it.
pub(crate) fn write_for(document: &Document, language: Language) -> String {
    let record = &document.record;
    let to_text = |save: &Save| toml::to_string(save).expect("TOML has a form for every field");
    let mut save = without_annotations(document, language);
    if record.tree().moves() <= MAX_MOVES_AS_TOML {
        let (variations, comments) = annotations::of(record);
        save.variations = (!variations.is_empty()).then_some(variations);
        save.comments = (!comments.is_empty()).then_some(comments);
        // Half the limit leaves room for a line above it, and for what a person adds.
        if let text = to_text(&save)
            && text.len() <= MAX_TOML_BYTES / 2
        {
            return text;
        }
    }
    (save.format, save.variations, save.comments) = (NEWEST_FORMAT, None, None);
    let mut text = to_text(&save);
    tree::append(&mut text, record);
    text
}

fn without_annotations(document: &Document, language: Language) -> Save {
    let record = &document.record;
    let times = Vec::from_iter(record.tree().main_line().map(|step| step.milliseconds));
    // Times are left out without a date or a clock, so that the same seed gives the same bytes.
    let has_times = record.started.is_some() || record.regulations().clock != TimeControl::None;
    let in_seats = Seat::BOTH.map(|seat| record.player_in(seat));
    let in_words = |fault: &Phrase| Text(fault.in_language(language).into_owned());
    let both_faults = match record.ending() {
        Some(Ending::DoubleForfeit(faults)) => Some(in_seats.map(|player| &faults[player])),
        _ => None,
    };
    Save {
        format: both_faults.map_or(DEFAULT_FORMAT, |_| NEWEST_FORMAT),
        prescribed_moves: (record.prescribed > 0).then_some(record.prescribed),
        analysis: document.is_analysis.then_some(true),
        source: source::Source::of(record),
        match_table: match_table::MatchTable::of(record, &document.turn, has_times),
        review: (document.review()).map(|it| review::Review::of(it, record.secret_history())),
        game: Text(record.kind()),
        id: record.id.clone().map(Text),
        started: record.started.clone().map(Text),
        players: Some(in_seats.map(|player| Text(record.players[player]))),
        names: (record.names != ByPlayer::default())
            .then(|| in_seats.map(|player| Text(record.names[player].clone()))),
        assisted: record.assisted.then_some(true),
        moves: record.move_names().into_iter().map(Text).collect(),
        milliseconds: (has_times && times.iter().any(|&ms| ms > 0)).then_some(times),
        setup: Some(setup::Setup::of(record.secret_history().position())),
        end: record.ending().map(|ending| End {
            reason: Some(Text(match ending {
                Ending::Resignation(_) => Reason::Resignation,
                Ending::Forfeit(..) => Reason::Forfeit,
                Ending::DoubleForfeit(_) => Reason::DoubleForfeit,
                Ending::Time(_) => Reason::Time,
                Ending::Agreement => Reason::Agreement,
            })),
            loser: ending.loser().map(|loser| Text(record.seat_of(loser))),
            fault: ending
                .fault()
                .or(both_faults.map(|faults| faults[0]))
                .map(in_words),
            second_fault: both_faults.map(|faults| in_words(faults[1])),
        }),
        variations: None,
        comments: None,
        tree: None,
    }
}

/// Whether a text that begins with `head` is a save that may hold a `[tree]`.
pub(super) fn may_be_large(head: &str) -> bool {
    let mut keys = head.lines().filter_map(|line| line.split_once('='));
    keys.any(|(key, value)| key.trim() == "format" && value.trim().parse() == Ok(NEWEST_FORMAT))
}

/// Whether `text` is meant as a save, however damaged.
pub(super) fn recognises(text: &str) -> bool {
    text.lines()
        .filter_map(|line| line.split_once('='))
        .any(|(key, _)| ["format", "game", "moves"].contains(&key.trim().trim_matches(['"', '\''])))
}

/// Replays the moves through the rules, so no file yields an illegal position.
pub(crate) fn read(text: &str) -> Result<Document, ReadError> {
    let (save, lines) = match tree::locate(text).filter(|_| text.len() > MAX_TOML_BYTES) {
        Some(lines) => (
            parse(&[&text[..lines.start], &text[lines.end..]].concat())?,
            Some(&text[lines]),
        ),
        None => (parse(text)?, None),
    };
    let players = save.players.map(|both| both.map(|player| player.0));
    let players = players.unwrap_or([Participant::Human; 2]);
    if let Some(stranger) = players.iter().find(|player| !player.plays(save.game.0)) {
        return Err(ReadError::WrongPlayer(*stranger, save.game.0));
    }
    let start = save.setup.unwrap_or_default().start(save.game.0)?;
    let match_table = save.match_table.unwrap_or_default();
    let mut record = match_table.begin(Record::new(start, ByPlayer(players)))?;
    let mut times = save.milliseconds.into_iter().flatten();
    for (number, Text(name)) in (1..).zip(&save.moves) {
        match_table.replay_choices(&mut record)?;
        let parsed = record.secret_history().position().parse_move(name);
        let mv = parsed.map_err(|error| ReadError::illegal_move(number, name, error))?;
        let played = match record.phase() {
            Phase::Offer(_) => Err(Refusal::NotOffered),
            _ => record.play(mv, times.next().unwrap_or(0)),
        };
        played.map_err(|error| ReadError::illegal_move(number, name, error))?;
    }
    let mut turn = match_table.finish(&mut record)?;
    annotations::add(&mut record, save.variations, save.comments)?;
    if let Some(tree) = &save.tree {
        record = tree::add(record, lines.unwrap_or(&tree.lines))?;
    }
    if let Some(end) = (save.end).filter(|end| end.reason.is_some() || end.loser.is_some()) {
        let loser = end
            .loser
            .map(|seat| record.player_in(seat.0))
            .ok_or(ReadError::Missing("loser"));
        let ending = match end.reason.ok_or(ReadError::Missing("reason"))?.0 {
            Reason::Resignation => Ending::Resignation(loser?),
            Reason::Forfeit => Ending::Forfeit(
                loser?,
                end.fault.map(|fault| printable(&fault.0).to_phrase()),
            ),
            Reason::DoubleForfeit => {
                let faults = BySeat([end.fault, end.second_fault]);
                Ending::DoubleForfeit(ByPlayer::from_fn(|player| {
                    let fault = faults[record.seat_of(player)].as_ref();
                    fault
                        .map(|fault| printable(&fault.0).to_phrase())
                        .unwrap_or_default()
                }))
            }
            Reason::Time => Ending::Time(loser?),
            Reason::Agreement => Ending::Agreement,
        };
        record.end(ending).map_err(|_| ReadError::EndedTwice)?;
        turn.draw_offer = None;
    }
    let names = save
        .names
        .map(|both| both.map(|name| printable_name(&name.0)));
    // The file lists the players by the sides that they have come to hold.
    let (names, players) = (BySeat(names.unwrap_or_default()), BySeat(players));
    record.names = ByPlayer::from_fn(|player| names[record.seat_of(player)].clone());
    record.players = ByPlayer::from_fn(|player| players[record.seat_of(player)]);
    record.id = save.id.map(|id| printable(&id.0));
    record.started = save.started.map(|time| printable(&time.0));
    record.assisted = save.assisted == Some(true);
    record.prescribed = save.prescribed_moves.unwrap_or(0);
    record.is_face_up = save.analysis == Some(true);
    save.source.unwrap_or_default().add_to(&mut record);
    Ok(Document {
        turn,
        review: save
            .review
            .and_then(|it| it.result(record.secret_history())),
        is_analysis: record.is_face_up,
        ..record.into()
    })
}

fn parse(text: &str) -> Result<Save, ReadError> {
    /// Read by itself, since a newer format may give any other key another shape.
    #[derive(Deserialize)]
    struct Version {
        #[serde(with = "as_text")]
        format: std::num::NonZero<u32>,
    }
    if text.len() > MAX_TOML_BYTES {
        return Err(ReadError::TooLarge(MAX_TOML_BYTES));
    }
    let damaged = |error| ReadError::toml(text, &error);
    let table = toml::de::DeTable::parse(text).map_err(damaged)?;
    let version = Version::deserialize(toml::Deserializer::from(table.clone())).map_err(damaged)?;
    match version.format.get() {
        ..=NEWEST_FORMAT => Save::deserialize(toml::Deserializer::from(table)).map_err(damaged),
        newer => Err(ReadError::Newer(newer)),
    }
}
