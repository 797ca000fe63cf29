//! The records of China's student computer-games contests:
//! `{[C5][first][second][result][date and place][event];B(H,8);W(I,9)}`.

use super::collection::Collection;
use super::error::excerpt;
use super::move_string::points_in_word;
use super::transcript::{MAX_MOVES, Transcript};
use super::{ReadError, ReadOptions};
use crate::games::gomoku::Setup;
use crate::games::{AnyMove, BySeat, Outcome, Point, Seat, Size};
use crate::referee::{Details, StatedResult};
use crate::text::{fold_to_ascii, tr};

/// The contests' code for five in a row.
const GOMOKU: &str = "C5";

pub(super) fn recognises(text: &str) -> bool {
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with('#'));
    let signs = lines.flat_map(str::chars).filter(|c| !c.is_whitespace());
    signs.take(2).map(fold_to_ascii).eq(['{', '['])
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Collection, ReadError> {
    let text = String::from_iter(text.chars().map(fold_to_ascii));
    let (mut collection, mut rest) = (Collection::default(), text.as_str());
    while let Some((_, game)) = rest.split_once('{') {
        options
            .progress
            .report(0..100, text.len() - game.len(), text.len())?;
        let (fields, after) = split_fields(game);
        let (moves, is_closed);
        (moves, rest, is_closed) = after
            .split_once('}')
            .map_or((after, "", false), |(moves, rest)| (moves, rest, true));
        let mut transcript =
            read_game(&fields, moves, options.size.unwrap_or(Setup::DEFAULT_SIZE))?;
        transcript
            .notes
            .extend((!is_closed).then(|| tr!("read.cut_short")));
        collection.add(transcript, options);
    }
    Ok(collection)
}

/// The fields in brackets at the start of `text`, and what follows them.
fn split_fields(mut text: &str) -> (Vec<&str>, &str) {
    let mut fields = Vec::new();
    while let Some((field, rest)) = text
        .trim_start()
        .strip_prefix('[')
        .and_then(|it| it.split_once(']'))
    {
        fields.push(field.trim());
        text = rest;
    }
    (fields, text)
}

fn read_game(fields: &[&str], moves: &str, size: Size) -> Result<Transcript, ReadError> {
    let [game, first, second, result, occasion, event] =
        std::array::from_fn(|at| fields.get(at).copied().unwrap_or_default());
    if !game.eq_ignore_ascii_case(GOMOKU) {
        return Err(ReadError::OtherGame(excerpt(game)));
    }
    let mut transcript = Transcript::new(size, None::<AnyMove>);
    let moves = moves.split(';').map(str::trim).filter(|mv| !mv.is_empty());
    for (played, mv) in moves.enumerate().take(MAX_MOVES) {
        match read_move(mv, size) {
            Some((seat, point)) if seat == Seat::after(played) => {
                transcript.push(played, point.into())
            }
            wrong => {
                let note = wrong.map_or(tr!("read.no_point", text = excerpt(mv)), |_| {
                    tr!("read.out_of_turn")
                });
                transcript.notes.push(note.with("number", played + 1));
                break;
            }
        }
    }
    transcript.main_length = transcript.entries.len();
    transcript.names = BySeat([first, second].map(str::to_owned));
    transcript.stated = outcome(result).map(StatedResult::from);
    let day = occasion.split_whitespace().next().unwrap_or_default();
    transcript.details = Details {
        date: day.replace(['.', '/'], "-"),
        event: event.to_owned(),
        about: occasion.to_owned(),
    };
    Ok(transcript)
}

/// Reads `B(H,8)`, which may be followed by `MARK[1]`.
fn read_move(text: &str, size: Size) -> Option<(Seat, Point)> {
    let text = text.replace(char::is_whitespace, "").to_ascii_lowercase();
    let (colour, rest) = text.split_once('(')?;
    let (point, mark) = rest.split_once(')')?;
    let seat = match colour {
        _ if mark.contains('(') => return None,
        "b" => Seat::First,
        "w" => Seat::Second,
        _ => return None,
    };
    let [point] = points_in_word(&point.replace(',', ""))?[..] else {
        return None;
    };
    Some((seat, point.on(size)))
}

/// 先手胜 is a win for the first player, and 后手胜 for the second.
fn outcome(result: &str) -> Option<Outcome> {
    match result.chars().next()? {
        '先' | '黑' => Some(Outcome::Win(Seat::First)),
        '后' | '後' | '白' => Some(Outcome::Win(Seat::Second)),
        '和' | '平' => Some(Outcome::Draw),
        _ => None,
    }
}
