//! Turns the tokens of one SGF game into a transcript.

use std::num::NonZero;

use super::letter;
use super::syntax::{Property, Token, unescape};
use crate::formats::error::excerpt;
use crate::formats::transcript::{MAX_MOVES, Transcript, rule_in_title, rule_named_in};
use crate::formats::{ReadError, ReadOptions, gomocup};
use crate::games::gomoku::{Setup, Stone};
use crate::games::{AnyMove, BySeat, Outcome, Point, SetupError, Size};
use crate::referee::{Cause, Details, Marking, Severity, StatedResult};
use crate::text::{Phrase, printable_name, tr};

const GO_SIDES: [u8; 3] = [9, 13, 19];
const GO_DEFAULT: Size = Size::square(19);
const GO_RULES: [&str; 6] = ["japanese", "chinese", "korean", "aga", "nz", "goe"];
/// `tt` is a pass on a board that is too small to have that point.
const OLD_PASS: Point = Point::new(19, 19);

/// The properties that describe the whole game.
const HEADERS: [&str; 11] = [
    "GM", "GN", "SZ", "RU", "PL", "PB", "PW", "RE", "DT", "EV", "GC",
];
const SET_UP: [(&str, Option<Stone>); 3] = [
    ("AB", Some(Stone::Black)),
    ("AW", Some(Stone::White)),
    ("AE", None),
];

/// Where in the tree the reader is.
#[derive(Clone, Copy, Default)]
struct Place {
    depth: usize,
    /// How many entries there are up to the move that leads here.
    entry: usize,
    /// Whether this line had a bad move, so that the rest of it is skipped.
    is_broken: bool,
}

pub(super) fn is_set_up(property: Property) -> bool {
    SET_UP.iter().any(|(name, _)| property.is(name))
}

#[derive(Clone)]
pub(super) struct Reader<'a> {
    /// How many books and chapters lie around this game.
    nesting: usize,
    /// The headers of those books, which are used where the game has none of its own.
    outer_headers: [Option<&'a str>; HEADERS.len()],
    transcript: Transcript,
    headers: [Option<&'a str>; HEADERS.len()],
    set_up: Vec<(Point, Option<Stone>)>,
    bad_set_up: bool,
    first: Option<Stone>,
    place: Place,
    forks: Vec<Place>,
    is_main_line: bool,
    /// The current node's comments. They wait until the node ends, since its move may come after
    /// them.
    comments: Vec<&'a str>,
    /// The current node's marking, which waits likewise.
    marking: Marking,
}

impl<'a> Reader<'a> {
    pub(super) fn new() -> Self {
        Self {
            transcript: Transcript::new(Setup::DEFAULT_SIZE, None::<AnyMove>),
            headers: Default::default(),
            set_up: Vec::new(),
            bad_set_up: false,
            first: None,
            place: Place::default(),
            forks: Vec::new(),
            is_main_line: true,
            comments: Vec::new(),
            marking: Marking::default(),
            nesting: 0,
            outer_headers: Default::default(),
        }
    }

    pub(super) fn nesting(&self) -> usize {
        self.nesting
    }

    /// The reader that each problem of a book starts from. The book's own comment is not repeated.
    pub(super) fn reader_for_problems(self) -> Self {
        Self {
            nesting: self.nesting + 1,
            outer_headers: HEADERS.map(|name| self.header(name).filter(|_| name != "GC")),
            set_up: self.set_up,
            bad_set_up: self.bad_set_up,
            ..Self::new()
        }
    }

    pub(super) fn take(&mut self, token: Token<'a>) {
        if !matches!(token, Token::Property(_)) {
            let comments = self.comments.drain(..).filter(|_| !self.place.is_broken);
            let placed = comments.map(|comment| (self.place.entry, unescape(comment)));
            self.transcript.comments.extend(placed);
            self.place_marking();
        }
        match token {
            Token::Open(_) => self.forks.push(self.place),
            Token::Close => {
                (self.place, self.is_main_line) = (self.forks.pop().unwrap_or_default(), false)
            }
            Token::Node => {}
            Token::Property(property) => self.take_property(property),
        }
    }

    fn place_marking(&mut self) {
        let (marking, transcript) = (std::mem::take(&mut self.marking), &mut self.transcript);
        if let Some(at) = self.place.entry.checked_sub(1)
            && !marking.is_empty()
            && !self.place.is_broken
        {
            transcript.markings.push(marking);
            transcript.entries[at].marking = NonZero::new(transcript.markings.len() as u32);
        }
    }

    fn take_property(&mut self, property: Property<'a>) {
        if let Some(stone) = Stone::BOTH
            .into_iter()
            .find(|&stone| property.is(letter(stone)))
        {
            self.take_move(stone, property.value);
        } else if property.is("C") {
            self.comments.push(property.value);
        } else if property.is("N") {
            self.marking.label = printable_name(&unescape(property.value));
        } else if property.is("HO") {
            self.marking.is_marked = true;
        } else if property.is("BM") {
            self.marking.severity = Some(match property.value.trim() {
                "2" => Severity::Blunder,
                _ => Severity::Mistake,
            });
        } else if let Some(&(_, stone)) = SET_UP.iter().find(|(name, _)| property.is(name)) {
            self.take_set_up(stone, property.value);
        } else if let Some(at) = HEADERS
            .iter()
            .position(|name| self.is_main_line && property.is(name))
        {
            self.headers[at].get_or_insert(property.value.trim());
        }
    }

    fn take_move(&mut self, stone: Stone, value: &str) {
        let (depth, first) = (self.place.depth, *self.first.get_or_insert(stone));
        let mv = if value.trim().is_empty() {
            Some(AnyMove::Pass)
        } else {
            read_point(value).map(AnyMove::from)
        };
        match mv {
            None => {
                let text = excerpt(&format!("{}[{value}]", letter(stone)));
                self.skip_rest_of_line(tr!("read.no_point", number = depth + 1, text = text));
            }
            Some(_) if (stone == first) != depth.is_multiple_of(2) => {
                self.skip_rest_of_line(tr!("read.out_of_turn", number = depth + 1))
            }
            Some(mv) if !self.place.is_broken => {
                self.transcript.push(depth, mv);
                self.transcript.main_length += usize::from(self.is_main_line);
                self.place = Place {
                    depth: depth + 1,
                    entry: self.transcript.entries.len(),
                    is_broken: depth + 1 == MAX_MOVES,
                };
                return;
            }
            Some(_) => {}
        }
        self.transcript.left_out += usize::from(!self.is_main_line);
    }

    fn take_set_up(&mut self, stone: Option<Stone>, value: &str) {
        if self.place.depth > 0 || !self.is_main_line {
            return self.skip_rest_of_line(tr!("read.edited", number = self.place.depth + 1));
        }
        match read_area(value) {
            Ok(points) if self.set_up.len() <= SET_UP.len() * MAX_MOVES => self
                .set_up
                .extend(points.into_iter().map(|point| (point, stone))),
            _ => self.bad_set_up = true,
        }
    }

    fn skip_rest_of_line(&mut self, why: Phrase) {
        if !std::mem::replace(&mut self.place.is_broken, true) && self.is_main_line {
            self.transcript.notes.push(why);
        }
    }

    fn header(&self, name: &str) -> Option<&'a str> {
        let at = HEADERS.iter().position(|&known| known == name)?;
        self.headers[at].or(self.outer_headers[at])
    }

    fn text(&self, name: &str) -> String {
        self.header(name).map(unescape).unwrap_or_default()
    }

    pub(super) fn finish(mut self, options: &ReadOptions) -> Result<Transcript, ReadError> {
        let may_be_go = match self.header("GM") {
            None | Some("" | "1") => true,
            // Game type 4 is Gomoku. Type 5 is really Nine Men's Morris, but renju servers use it.
            Some("4" | "5") => false,
            Some(other) => return Err(ReadError::OtherGame(format!("GM[{}]", excerpt(other)))),
        };
        self.transcript.size = match self.header("SZ") {
            Some(sides) => read_size(sides)?,
            None => options.size.unwrap_or(Setup::DEFAULT_SIZE),
        };
        self.read_rule();
        self.place_set_up()?;
        if may_be_go && options.rule.or(self.transcript.rule).is_none() && self.looks_like_go()? {
            return Err(ReadError::Go);
        }
        let first = self.transcript.first;
        self.transcript.names =
            BySeat([first, first.other()].map(|stone| self.text(&format!("P{}", letter(stone)))));
        self.transcript.details = Details {
            date: self.text("DT"),
            event: self.text("EV"),
            about: self.text("GC"),
        };
        self.transcript.stated = self.result();
        let is_anonymous = ["PB", "PW", "RE"]
            .iter()
            .all(|name| self.header(name).is_none());
        self.transcript.is_problem = self.nesting > 0
            || is_anonymous && !self.set_up.is_empty() && self.transcript.main_length > 0;
        self.transcript.comments.sort_by_key(|&(entry, _)| entry);
        Ok(self.transcript)
    }

    fn read_rule(&mut self) {
        let Some(name) = self.header("RU").filter(|name| !name.is_empty()) else {
            self.transcript.rule = self.header("GN").and_then(rule_in_title);
            return;
        };
        self.transcript.rule = name
            .parse()
            .map_or_else(|_| rule_named_in(name), gomocup::read_rule);
        let name = name.to_ascii_lowercase();
        if self.transcript.rule.is_none()
            && !name.contains("gomoku")
            && !GO_RULES.contains(&name.as_str())
        {
            self.transcript
                .notes
                .push(tr!("read.unknown_rule", rule = excerpt(&self.text("RU"))));
        }
    }

    fn place_set_up(&mut self) -> Result<(), SetupError> {
        if self.bad_set_up {
            return Err(SetupError::StoneOffBoard);
        }
        let to_play = self.header("PL");
        let transcript = &mut self.transcript;
        for &(point, stone) in &self.set_up {
            transcript.black.retain(|&other| other != point);
            transcript.white.retain(|&other| other != point);
            match stone {
                Some(Stone::Black) => transcript.black.push(point),
                Some(Stone::White) => transcript.white.push(point),
                None => {}
            }
        }
        transcript.first = self.first.unwrap_or(match to_play {
            Some("W" | "w" | "2") => Stone::White,
            None if transcript.black.len() > transcript.white.len() => Stone::White,
            _ => Stone::Black,
        });
        if !transcript.size.contains(OLD_PASS) {
            let passes = transcript
                .entries
                .iter_mut()
                .filter(|entry| entry.mv == OLD_PASS.into());
            passes.for_each(|entry| entry.mv = AnyMove::Pass);
        }
        Ok(())
    }

    /// `B+R`, `W+Time`, `0`, `Draw`, or the same in Chinese.
    fn result(&self) -> Option<StatedResult> {
        let text = self.header("RE")?.to_uppercase();
        let outcome = match text.chars().next()? {
            _ if text == "1-0" => Outcome::Win(self.transcript.seat_of(Stone::Black)),
            _ if text == "0-1" => Outcome::Win(self.transcript.seat_of(Stone::White)),
            _ if text.starts_with("1/2") => Outcome::Draw,
            'B' | '黑' => Outcome::Win(self.transcript.seat_of(Stone::Black)),
            'W' | '白' => Outcome::Win(self.transcript.seat_of(Stone::White)),
            '0' | 'D' | 'J' | '和' | '平' => Outcome::Draw,
            _ => return None,
        };
        let cause = match text.split_once('+').map(|(_, how)| how.trim()) {
            Some("R" | "RESIGN") => Some(Cause::Resignation),
            Some("T" | "TIME") => Some(Cause::Time),
            Some("F" | "FORFEIT") => Some(Cause::Forfeit),
            Some("FOUL") => Some(Cause::Foul),
            _ => None,
        };
        Some(StatedResult { outcome, cause })
    }

    /// `GM[1]` means Go, but most Gomoku files say it too.
    fn looks_like_go(&self) -> Result<bool, ReadError> {
        let size = self.transcript.size;
        let rules = self.header("RU").unwrap_or_default().to_ascii_lowercase();
        let on_go_board = match self.header("SZ") {
            Some(_) => GO_SIDES.map(Size::square).contains(&size),
            None => {
                let needs_go_board = |mv| matches!(mv, AnyMove::Place(at) if GO_DEFAULT.contains(at) && !size.contains(at));
                self.transcript.main_line().any(needs_go_board)
            }
        };
        if !on_go_board && !GO_RULES.contains(&rules.as_str()) {
            return Ok(false);
        }
        let replay = self.transcript.replay_likeliest_rule()?;
        Ok(replay.refusal.is_some() || replay.history.outcome().is_none())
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
