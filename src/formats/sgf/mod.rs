//! The Smart Game Format, as Gomoku programs really write it.

mod syntax;

#[cfg(test)]
pub(super) use syntax::MAX_DEPTH;
use syntax::Property;

use super::error::excerpt;
use super::transcript::{MAX_MOVES, Transcript, points_played, rule_named_in};
use super::{ReadError, ReadOptions, Written, gomocup};
use crate::games::gomoku::{Gomoku, Setup, Stone};
use crate::games::{BySeat, Outcome, Point, Seat, SetupError, Size};
use crate::referee::{Ending, Record};
use crate::text::tr;

const GO_SIDES: [u8; 3] = [9, 13, 19];
const GO_DEFAULT: Size = Size::square(19);
const GO_RULES: [&str; 6] = ["japanese", "chinese", "korean", "aga", "nz", "goe"];

pub(super) fn recognises(text: &str) -> bool {
    syntax::next_game(text, 0).is_some()
}

/// The chosen game, and how many the file holds.
pub(super) fn read(text: &str, options: &ReadOptions) -> Result<(Transcript, usize), ReadError> {
    let scan = syntax::scan(text, options.game)?;
    if options.game >= scan.games {
        return Err(ReadError::NoSuchGame(scan.games));
    }
    let line = MainLine(&scan.main_line);
    let mut transcript = line.transcript(options)?;
    if scan.games > 1 {
        let number = options.game + 1;
        let note = tr!("read.several_games", count = scan.games, number = number);
        transcript.notes.insert(0, note);
    }
    if scan.has_variations {
        transcript.notes.push(tr!("read.variations"));
    }
    if line.get("C").is_some() {
        transcript.notes.push(tr!("read.comments"));
    }
    Ok((transcript, scan.games))
}

struct MainLine<'a>(&'a [Property<'a>]);

impl MainLine<'_> {
    fn get(&self, name: &str) -> Option<&str> {
        let found = self.0.iter().find(|property| is_named(property, name));
        found.map(|property| property.value.trim())
    }

    fn transcript(&self, options: &ReadOptions) -> Result<Transcript, ReadError> {
        let may_be_go = match self.get("GM") {
            None | Some("" | "1") => true,
            // 4 is Gomoku. 5 is Nine Men's Morris, but renju servers took it.
            Some("4" | "5") => false,
            Some(other) => return Err(ReadError::OtherGame(excerpt(other))),
        };
        let size = match self.get("SZ") {
            Some(sides) => read_size(sides)?,
            None => options.size.unwrap_or(Setup::DEFAULT_SIZE),
        };
        let mut transcript = Transcript::new(size, Vec::new());
        transcript.rule = self.get("RU").and_then(|name| match name.parse() {
            Ok(bits) => gomocup::read_rule(bits),
            Err(_) => rule_named_in(name),
        });
        self.read_stones(&mut transcript)?;
        let rule_known = options.rule.or(transcript.rule).is_some();
        if may_be_go && !rule_known && self.looks_like_go(&transcript)? {
            return Err(ReadError::Go);
        }
        let name = |stone| {
            self.get(&format!("P{}", letter(stone)))
                .map(syntax::unescape)
        };
        let first = transcript.first;
        transcript.names = BySeat([first, first.other()].map(|s| name(s).unwrap_or_default()));
        Ok(transcript)
    }

    /// `GM[1]` means Go, but most Gomoku files say it too.
    fn looks_like_go(&self, transcript: &Transcript) -> Result<bool, ReadError> {
        let size = transcript.size;
        let rules = self.get("RU").unwrap_or_default().to_ascii_lowercase();
        let on_go_board = match self.get("SZ") {
            Some(_) => GO_SIDES.map(Size::square).contains(&size),
            None => {
                let needs_go_board = |&at: &Point| GO_DEFAULT.contains(at) && !size.contains(at);
                transcript.moves.iter().any(needs_go_board)
            }
        };
        let replay = transcript.under_likeliest_rule()?;
        let ends_as_gomoku = replay.refusal.is_none() && replay.history.outcome().is_some();
        Ok((on_go_board || GO_RULES.contains(&rules.as_str())) && !ends_as_gomoku)
    }

    fn read_stones(&self, transcript: &mut Transcript) -> Result<(), ReadError> {
        let mut set_up = Vec::new();
        let mut first = None;
        for property in self.0 {
            let played = transcript.moves.len();
            let number = played + 1;
            if let Some((_, stone)) = SET_UP.iter().find(|(name, _)| is_named(property, name)) {
                if played > 0 {
                    transcript.notes.push(tr!("read.edited", number = number));
                    break;
                }
                for point in read_area(property.value)? {
                    set_up.push((point, *stone));
                }
                if set_up.len() > SET_UP.len() * MAX_MOVES {
                    return Err(SetupError::StoneOffBoard.into());
                }
            } else if let Some(stone) = Stone::BOTH
                .into_iter()
                .find(|&s| is_named(property, letter(s)))
            {
                let opener = *first.get_or_insert(stone);
                let Some(point) = read_point(property.value) else {
                    let text = excerpt(&format!("{}[{}]", letter(stone), property.value));
                    transcript
                        .notes
                        .push(tr!("read.no_point", number = number, text = text));
                    break;
                };
                if (stone == opener) != (Seat::after(played) == Seat::First) {
                    transcript
                        .notes
                        .push(tr!("read.out_of_turn", number = number));
                    break;
                }
                transcript.moves.push(point);
                if number == MAX_MOVES {
                    break;
                }
            }
        }
        for (point, stone) in set_up {
            transcript.black.retain(|&other| other != point);
            transcript.white.retain(|&other| other != point);
            match stone {
                Some(Stone::Black) => transcript.black.push(point),
                Some(Stone::White) => transcript.white.push(point),
                None => {}
            }
        }
        transcript.first = first.unwrap_or(match self.get("PL") {
            Some("W" | "w" | "2") => Stone::White,
            None if transcript.black.len() > transcript.white.len() => Stone::White,
            _ => Stone::Black,
        });
        Ok(())
    }
}

const SET_UP: [(&str, Option<Stone>); 3] = [
    ("AB", Some(Stone::Black)),
    ("AW", Some(Stone::White)),
    ("AE", None),
];

/// Old files spell `AB` as `AddBlack`, and some new ones as `ab`.
fn is_named(property: &Property, name: &str) -> bool {
    let capitals = property.name.bytes().filter(|b| !b.is_ascii_lowercase());
    capitals.eq(name.bytes()) || property.name.eq_ignore_ascii_case(name)
}

fn letter(stone: Stone) -> &'static str {
    match stone {
        Stone::Black => "B",
        Stone::White => "W",
    }
}

/// `15`, or `columns:rows`.
fn read_size(sides: &str) -> Result<Size, SetupError> {
    let (columns, rows) = sides.split_once(':').unwrap_or((sides, sides));
    let side = |text: &str| text.trim().parse().map_err(|_| SetupError::Size);
    Size::new(side(rows)?, side(columns)?)
}

fn read_point(value: &str) -> Option<Point> {
    let index =
        |letter: u8| (letter.is_ascii_alphabetic()).then(|| letter.to_ascii_lowercase() - b'a');
    match *value.trim().as_bytes() {
        [column, row] => Some(Point::new(index(row)?, index(column)?)),
        _ => None,
    }
}

/// Nothing, a point, or the rectangle between two as in `aa:cc`.
fn read_area(value: &str) -> Result<Vec<Point>, SetupError> {
    if value.trim().is_empty() {
        return Ok(Vec::new());
    }
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let corners = read_point(from).zip(read_point(to));
    let (from, to) = corners.ok_or(SetupError::StoneOffBoard)?;
    let row_of = |row| (from.column..=to.column).map(move |column| Point::new(row, column));
    Ok((from.row..=to.row).flat_map(row_of).collect())
}

pub(super) fn write(record: &Record, game: &Gomoku) -> Written {
    const MOVES_A_LINE: usize = 12;
    let value = |point: Point| {
        let [column, row] = [point.column, point.row].map(|index| char::from(b'a' + index));
        format!("[{column}{row}]")
    };
    let colour = |seat| letter(game.stone_of(seat));
    let sides = match (game.size().columns(), game.size().rows()) {
        (columns, rows) if columns == rows => rows.to_string(),
        (columns, rows) => format!("{columns}:{rows}"),
    };
    let (version, rule) = (env!("CARGO_PKG_VERSION"), game.rule().to_string());
    let mut text = format!("(;GM[4]FF[4]CA[UTF-8]AP[inarow:{version}]SZ[{sides}]RU[{rule}]\n");
    for seat in Seat::BOTH {
        let name = syntax::escape(&record.name_or_kind(record.player_in(seat)));
        text += &format!("P{}[{name}]", colour(seat));
    }
    let how = match record.ending() {
        Some(Ending::Resignation(_)) => "R",
        Some(Ending::Forfeit(..)) => "F",
        None => "",
    };
    match record.outcome() {
        Some(Outcome::Win(seat)) => text += &format!("RE[{}+{how}]", colour(seat)),
        Some(Outcome::Draw) => text += "RE[0]",
        None => {}
    }
    if *game.setup() != Setup::new(game.size(), game.rule()) {
        for stone in Stone::BOTH {
            let points: String = game
                .setup()
                .stones(stone)
                .iter()
                .map(|&p| value(p))
                .collect();
            if !points.is_empty() {
                text += &format!("A{}{points}", letter(stone));
            }
        }
        text += &format!("PL[{}]", colour(Seat::First));
    }
    for (played, point) in points_played(record).enumerate() {
        if played % MOVES_A_LINE == 0 {
            text.push('\n');
        }
        text += &format!(";{}{}", colour(Seat::after(played)), value(point));
    }
    text += ")\n";
    Written {
        text,
        notes: Vec::new(),
    }
}
