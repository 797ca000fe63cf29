//! Games as people and websites write them: moves by name, perhaps numbered, with a result, with
//! PlayOK's tags, inside a link, or several to a file.

use std::collections::{HashMap, HashSet};

use super::collection::Collection;
use super::move_string::{NO_MOVES, NamedPoint, normalise_line, not_a_move, points_in_word, words};
use super::transcript::{MAX_MOVES, Transcript};
use super::{ReadError, ReadOptions, decode_foreign, link};
use crate::games::gomoku::Setup;
use crate::games::{AnyMove, BySeat, Outcome, Seat, Size};
use crate::referee::{Details, StatedResult};
use crate::text::tr;

/// The boards that are tried, smallest first, when nobody has named one.
const DEFAULT_SIZES: [Size; 3] = [
    Setup::DEFAULT_SIZE,
    Size::square(20),
    Size::square(Size::MAX_SIDE),
];
/// The words that PlayOK writes for a choice of colours in Swap2.
const CHOICES: [&str; 3] = ["white", "black", "--"];
const TAGS: [&str; 6] = ["black", "white", "result", "gametype", "date", "event"];
/// A line with fewer moves is taken for a game only if the lines make no legal game together.
const MIN_GAME: usize = 3;
/// A move that is further than this from every stone is taken to start another game.
const FAR: u8 = 3;

/// The text between two clear signs that a game begins or ends.
#[derive(Default)]
struct Sheet {
    tags: HashMap<String, String>,
    /// The moves, line by line. `None` is a pass.
    lines: Vec<Vec<Option<NamedPoint>>>,
    is_numbered: bool,
    /// The choices of colour before the last move, and all of them.
    choices: (usize, usize),
    result: Option<Outcome>,
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Collection, ReadError> {
    if text.trim() == NO_MOVES {
        return Ok(Collection::of(
            Sheet::default().transcript(&[], options),
            options,
        ));
    }
    let mut collection = Collection::default();
    add_games(text, &mut collection, options)?;
    match collection.games {
        0 => Err(ReadError::UnknownFormat),
        _ => Ok(collection),
    }
}

fn add_games(
    text: &str,
    collection: &mut Collection,
    options: &ReadOptions,
) -> Result<(), ReadError> {
    let (mut draft, lines) = (Sheet::default(), text.lines().count());
    for (number, line) in (1..).zip(text.lines()) {
        options.progress.report(0..100, number, lines)?;
        let mut before_comment = line
            .split_whitespace()
            .take_while(|word| !word.starts_with('#'));
        match (
            tag_in(line),
            before_comment.find(|word| link::is_link(word)),
        ) {
            (Some((name, value)), _) => {
                draft.close(collection, options);
                draft.tags.extend(
                    TAGS.contains(&name.as_str())
                        .then(|| (name, value.to_owned())),
                );
            }
            (None, Some(link)) if let Some(file) = link::file_in(link) => {
                draft.close(collection, options);
                add_games(&decode_foreign(&file, options.reader), collection, options)
                    .map_err(|_| ReadError::NoMovesInLink)?;
            }
            (None, Some(link)) => {
                draft.close(collection, options);
                let moves = link::moves_in(link).ok_or(ReadError::NoMovesInLink)?;
                draft.read_line(&moves, number, collection, options)?;
                draft.close(collection, options);
            }
            _ => draft.read_line(&normalise_line(line), number, collection, options)?,
        }
    }
    draft.close(collection, options);
    Ok(())
}

/// The name, in lower case, and the value of `[Black "alpha"]`.
fn tag_in(line: &str) -> Option<(String, &str)> {
    let (name, value) = line
        .trim()
        .strip_prefix('[')?
        .strip_suffix(']')?
        .split_once('"')?;
    let name = name.trim();
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_name.then(|| {
        (
            name.to_ascii_lowercase(),
            value.trim_end().trim_end_matches('"'),
        )
    })
}

/// The result that `word` states, such as `1-0`. The first seat is the sheet's first column.
fn result_in(word: &str) -> Option<Outcome> {
    match word.replace([':', '–'], "-").as_str() {
        "1-0" => Some(Outcome::Win(Seat::First)),
        "0-1" => Some(Outcome::Win(Seat::Second)),
        "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" => Some(Outcome::Draw),
        _ => None,
    }
}

impl Sheet {
    fn read_line(
        &mut self,
        line: &str,
        number: usize,
        collection: &mut Collection,
        options: &ReadOptions,
    ) -> Result<(), ReadError> {
        if self.result.is_some() && !line.trim().is_empty()
            || self.is_numbered && line.trim_start().starts_with("1.")
        {
            self.close(collection, options);
        }
        let mut moves = Vec::new();
        for token in line.split_whitespace().filter(|&token| token != "*") {
            if let Some(result) = result_in(token) {
                self.result = Some(result);
            } else if CHOICES.contains(&token) && !(self.lines.is_empty() && moves.is_empty()) {
                self.choices.1 += 1;
            } else {
                self.is_numbered |= token.starts_with(|c: char| c.is_ascii_digit());
                for word in words(token) {
                    let is_first =
                        collection.games == 0 && self.lines.is_empty() && moves.is_empty();
                    match word {
                        AnyMove::PASS_NAME => moves.push(None),
                        _ => moves.extend(
                            points_in_word(word)
                                .ok_or_else(|| not_a_move(word, number, is_first))?
                                .into_iter()
                                .map(Some),
                        ),
                    }
                    moves.truncate(MAX_MOVES);
                    self.choices.0 = self.choices.1;
                }
            }
        }
        self.lines.extend((!moves.is_empty()).then_some(moves));
        Ok(())
    }

    /// Adds the sheet's games to `collection`, if it has any moves, and starts a new sheet.
    fn close(&mut self, collection: &mut Collection, options: &ReadOptions) {
        if self.lines.is_empty() {
            return;
        }
        let draft = std::mem::take(self);
        let layout = draft.layout(options);
        let games: Vec<_> = match layout.is_game_a_line {
            true => draft.lines.chunks(1).collect(),
            false => vec![&draft.lines[..]],
        };
        for (lines, later) in games.iter().zip((0..games.len()).rev()) {
            if !collection.wants_next(options) {
                collection.games += 1;
                continue;
            }
            let mut transcript = draft.transcript(lines, options);
            transcript.stated = transcript.stated.filter(|_| later == 0);
            transcript.notes.extend(match layout {
                Layout { is_sure: true, .. } => None,
                Layout {
                    is_game_a_line: true,
                    ..
                } => Some(tr!("read.lines_as_games")),
                Layout {
                    is_game_a_line: false,
                    ..
                } => Some(tr!("read.lines_as_one_game")),
            });
            collection.add(transcript, options);
        }
    }

    /// Decides whether the lines are one long game, or one game each.
    fn layout(&self, options: &ReadOptions) -> Layout {
        let lengths: Vec<_> = self.lines.iter().map(Vec::len).collect();
        let surely = |is_game_a_line| Layout {
            is_game_a_line,
            is_sure: true,
        };
        let is_plain = !self.is_numbered && self.tags.is_empty();
        if !is_plain || lengths.len() < 2 || lengths.iter().all(|&length| length == 1) {
            return surely(false);
        }
        let is_legal = |lines: &[_]| self.transcript(lines, options).is_legal(options.rule);
        match (is_legal(&self.lines), self.lines.chunks(1).all(is_legal)) {
            (false, true) => return surely(true),
            (true, false) => return surely(false),
            (true, true) if lengths.iter().any(|&length| length < MIN_GAME) => {
                return surely(false);
            }
            _ => {}
        }
        let (mut earlier, mut starts_afresh, mut all_start_far) = (HashSet::new(), false, true);
        for line in &self.lines {
            let points = || line.iter().flatten().copied();
            // A single repeated point late in a line is more likely a typing error than a new game.
            let repeated: Vec<_> = points()
                .enumerate()
                .filter(|(_, point)| earlier.contains(point))
                .collect();
            starts_afresh |= repeated.len() > 1 || repeated.iter().any(|&(at, _)| at < MIN_GAME);
            all_start_far = all_start_far
                && points()
                    .take(1)
                    .all(|first| earlier.iter().all(|&point| first.distance(point) > FAR));
            earlier.extend(points());
        }
        // Wrapping leaves lines of about one length, and the last no longer.
        let slack = 1 + lengths[0] / 4;
        let is_even = lengths.iter().all(|&length| length <= lengths[0] + slack)
            && lengths
                .iter()
                .rev()
                .skip(1)
                .all(|&length| length + slack >= lengths[0]);
        Layout {
            is_game_a_line: starts_afresh || all_start_far,
            is_sure: starts_afresh || is_even && !all_start_far,
        }
    }

    fn transcript(&self, lines: &[Vec<Option<NamedPoint>>], options: &ReadOptions) -> Transcript {
        let tag = |name: &str| {
            self.tags
                .get(name)
                .filter(|&value| value != "?")
                .cloned()
                .unwrap_or_default()
        };
        let moves = || lines.iter().flatten().take(MAX_MOVES);
        let stated_size = tag("gametype")
            .split(',')
            .nth(1)
            .and_then(|side| side.trim().parse().ok());
        let holds_all = |size: &Size| {
            moves()
                .flatten()
                .all(|point| size.contains(point.on(*size)))
        };
        let known_size = stated_size.or(options.size);
        let size = known_size
            .or_else(|| DEFAULT_SIZES.into_iter().find(holds_all))
            .unwrap_or(Setup::DEFAULT_SIZE);

        let mut transcript = Transcript::new(
            size,
            moves().map(|mv| mv.map_or(AnyMove::Pass, |point| point.on(size).into())),
        );
        if known_size.is_none() && size != Setup::DEFAULT_SIZE {
            transcript.notes.push(tr!("read.size_guessed", size = size));
        }
        // Tags and results refer to columns, and a choice of colours takes up a place in a column.
        let column_of = |seat: Seat| {
            if self.choices.0 % 2 == 1 {
                seat.other()
            } else {
                seat
            }
        };
        let names = BySeat::new(tag("black"), tag("white"));
        transcript.names = BySeat::from_fn(|seat| names[column_of(seat)].clone());
        transcript.stated = self
            .result
            .or(result_in(&tag("result")))
            .map(|result| match result {
                Outcome::Win(column) => StatedResult::from(Outcome::Win(column_of(column))),
                Outcome::Draw => StatedResult::from(Outcome::Draw),
            });
        transcript.details = Details {
            date: tag("date").replace('.', "-"),
            event: tag("event"),
            about: String::new(),
        };
        transcript
    }
}

#[derive(Clone, Copy)]
struct Layout {
    is_game_a_line: bool,
    is_sure: bool,
}
