//! The database of renju.net: XML, with tables of rules, tournaments, players and games.

use std::borrow::Cow;
use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use super::collection::Collection;
use super::error::{excerpt, line_at};
use super::transcript::Transcript;
use super::{ReadError, ReadOptions, ReadProgress, move_string};
use crate::games::gomoku::{Rule, Setup};
use crate::games::{AnyMove, BySeat, Outcome, Seat, Size};
use crate::referee::{Details, StatedResult};
use crate::text::tr;

pub(super) fn recognises(head: &str) -> bool {
    head.trim_start().starts_with('<') && head.contains("<database")
}

/// A game as it is in the file, with ids for its players, rule and tournament.
#[derive(Default)]
struct Game {
    black: String,
    white: String,
    rule: String,
    tournament: String,
    black_score: String,
    moves: String,
    info: String,
}

#[derive(Default)]
struct Database {
    players: HashMap<String, String>,
    rules: HashMap<String, Rule>,
    tournaments: HashMap<String, Details>,
    games: Vec<Game>,
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Collection, ReadError> {
    let mut database = Database::default();
    let damage = database.fill(text, &options.progress).err();
    options.progress.report(50..100, 0, 1)?;
    // Damage after the chosen game does not prevent opening that game.
    if let Some(at) = damage
        && database.games.len() <= options.game + 1
    {
        let rest = &text[text.floor_char_boundary(at)..];
        return Err(ReadError::unexpected(
            line_at(text, at),
            rest.lines().next().unwrap_or_default(),
        ));
    }
    let mut collection = Collection::default();
    for game in &database.games {
        options
            .progress
            .report(50..100, collection.games, database.games.len())?;
        match collection.wants_next(options) {
            true => collection.add(database.transcript(game), options),
            false => collection.games += 1,
        }
    }
    collection.is_cut_short = damage.is_some();
    Ok(collection)
}

/// The values of the attributes of these names; empty for one that is missing.
fn attributes<const N: usize>(element: &BytesStart, names: [&str; N]) -> [String; N] {
    let mut values = [const { String::new() }; N];
    for attribute in element
        .attributes()
        .with_checks(false)
        .map_while(Result::ok)
    {
        if let Some(at) = names.iter().position(|&name| name == attribute.key.0) {
            values[at] = unescaped(&attribute.value).trim().to_owned();
        }
    }
    values
}

/// Decodes XML entities. An unknown one is left as it is.
fn unescaped(text: &str) -> Cow<'_, str> {
    escape::unescape(text).unwrap_or(text.into())
}

impl Database {
    /// Reads all tables. The error is the offset at which the XML is damaged, or the reading cancelled.
    fn fill(&mut self, text: &str, progress: &ReadProgress) -> Result<(), usize> {
        let mut reader = Reader::from_str(text);
        loop {
            let at = reader.buffer_position() as usize;
            progress.report(0..50, at, text.len()).map_err(|_| at)?;
            match reader.read_event().map_err(|_| at)? {
                Event::Start(element) if matches!(element.name().0, "move" | "info") => {
                    let content = reader.read_text(element.name()).map_err(|_| at)?;
                    if let Some(game) = self.games.last_mut() {
                        let field = if element.name().0 == "move" {
                            &mut game.moves
                        } else {
                            &mut game.info
                        };
                        *field = unescaped(&content.xml10_content()).into_owned();
                    }
                }
                Event::Start(element) | Event::Empty(element) => self.add(&element),
                Event::End(element) if element.name().0 == "database" => return Ok(()),
                Event::Eof => return Err(at),
                _ => {}
            }
        }
    }

    fn add(&mut self, element: &BytesStart) {
        match element.name().0 {
            "player" => {
                let [id, name, surname] = attributes(element, ["id", "name", "surname"]);
                self.players
                    .insert(id, format!("{name} {surname}").trim().to_owned());
            }
            "rule" => {
                let [id, name] = attributes(element, ["id", "name"]);
                // Tournament Gomoku is played for exactly five.
                let is_gomoku = name.to_ascii_lowercase().contains("gomoku");
                self.rules.insert(
                    id,
                    if is_gomoku {
                        Rule::Standard
                    } else {
                        Rule::Renju
                    },
                );
            }
            "tournament" => {
                let [id, event, date] = attributes(element, ["id", "name", "start"]);
                let about = String::new();
                self.tournaments.insert(id, Details { date, event, about });
            }
            "game" => {
                let [black, white, rule, tournament, black_score] =
                    attributes(element, ["black", "white", "rule", "tournament", "bresult"]);
                self.games.push(Game {
                    black,
                    white,
                    rule,
                    tournament,
                    black_score,
                    ..Game::default()
                });
            }
            _ => {}
        }
    }

    fn transcript(&self, game: &Game) -> Transcript {
        const SIZE: Size = Setup::DEFAULT_SIZE;
        let read = |word: &str| match word {
            "--" | AnyMove::PASS_NAME => Some(vec![AnyMove::Pass]),
            _ => Some(
                move_string::points_in_word(word)?
                    .into_iter()
                    .map(|point| point.on(SIZE).into())
                    .collect(),
            ),
        };
        let moves = game.moves.to_ascii_lowercase();
        let mut transcript =
            Transcript::new(SIZE, moves.split_whitespace().map_while(read).flatten());
        if let Some(word) = moves
            .split_whitespace()
            .nth(transcript.main_length)
            .filter(|word| read(word).is_none())
        {
            transcript.notes.push(tr!(
                "read.no_point",
                number = transcript.main_length + 1,
                text = excerpt(word)
            ));
        }
        transcript.rule = Some(self.rules.get(&game.rule).copied().unwrap_or(Rule::Renju));
        transcript.names = BySeat(
            [&game.black, &game.white].map(|id| self.players.get(id).cloned().unwrap_or_default()),
        );
        let outcome = match game.black_score.as_str() {
            "1" => Some(Outcome::Win(Seat::First)),
            "0" => Some(Outcome::Win(Seat::Second)),
            "0.5" => Some(Outcome::Draw),
            _ => None,
        };
        transcript.stated = outcome.map(StatedResult::from);
        let tournament = self
            .tournaments
            .get(&game.tournament)
            .cloned()
            .unwrap_or_default();
        transcript.details = Details {
            about: game.info.clone(),
            ..tournament
        };
        transcript
    }
}
