//! A Gomoku position drawn in text, as people post it and as `show` and `simu` print it.

mod grid;

use anstream::adapter::strip_str;
use grid::Grid;
use strum::VariantArray;

use super::collection::Collection;
use super::move_string::{normalise_line, points_in_word};
use super::transcript::Transcript;
use super::{ReadError, ReadOptions, Written};
use crate::games::gomoku::{Gomoku, Rule, Stone};
use crate::games::{AnyMove, Point, Size};
use crate::text::{Language, Phrase, ToPhrase};

/// No diagram is longer, so a longer text is not searched for one.
const MAX_BYTES: usize = 1 << 20;

pub(super) fn recognises(text: &str) -> bool {
    text.len() <= MAX_BYTES
        && !grid::find_all(&Vec::from_iter(strip_str(text).to_string().lines()))
            .is_ok_and(|grids| grids.is_empty())
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Collection, ReadError> {
    let text = strip_str(text).to_string();
    let lines = Vec::from_iter(text.lines());
    let grids = grid::find_all(&lines)?;
    let (mut collection, mut caption_start) = (Collection::default(), 0);
    for grid in &grids {
        // Among several diagrams, the words under one belong to the next.
        let below = if grids.len() == 1 {
            &lines[grid.lines.end..]
        } else {
            &[]
        };
        let caption = [&lines[caption_start..grid.lines.start], below].concat();
        collection.add(transcript(grid, &caption)?, options);
        caption_start = grid.lines.end;
    }
    Ok(collection)
}

fn transcript(grid: &Grid, caption: &[&str]) -> Result<Transcript, ReadError> {
    let size = Size::new(grid.rows.len(), grid.rows[0].len())?;
    let stone_at = |point: Point| {
        *grid
            .rows
            .get(usize::from(point.row))?
            .get(usize::from(point.column))?
    };
    let listed = caption
        .iter()
        .find_map(|line| listed_moves(line, size, stone_at));
    let (first, moves) = listed.unzip();
    let moves = moves.unwrap_or_default();
    let [black, white] = Stone::BOTH.map(|stone| {
        let is_set_up =
            |&point: &Point| stone_at(point) == Some(stone) && !moves.contains(&point.into());
        Vec::from_iter(size.points().filter(is_set_up))
    });
    let by_count = if black.len() > white.len() {
        Stone::White
    } else {
        Stone::Black
    };
    let stated = || caption.iter().find_map(|line| sole_colour_in(line));
    let mut transcript = Transcript::new(size, moves);
    transcript.first = first.or_else(stated).unwrap_or(by_count);
    transcript.rule = caption.iter().find_map(|line| rule_in(line));
    (transcript.black, transcript.white) = (black, white);
    Ok(transcript)
}

/// The moves in a line such as `Moves: h8 i9`, and the colour of the first, if they fit the stones.
fn listed_moves(
    line: &str,
    size: Size,
    stone_at: impl Fn(Point) -> Option<Stone>,
) -> Option<(Stone, Vec<AnyMove>)> {
    let mut moves = Vec::new();
    for word in normalise_line(line).split_once(':')?.1.split_whitespace() {
        match word {
            AnyMove::PASS_NAME => moves.push(AnyMove::Pass),
            _ => moves.extend(
                points_in_word(word)?
                    .into_iter()
                    .map(|point| AnyMove::from(point.on(size))),
            ),
        }
    }
    let fits = |&first: &Stone| {
        let mut turns = moves.iter().zip([first, first.other()].into_iter().cycle());
        turns.all(|(&mv, stone)| {
            Point::try_from(mv)
                .ok()
                .is_none_or(|point| stone_at(point) == Some(stone))
        })
    };
    let first = Stone::BOTH
        .into_iter()
        .find(fits)
        .filter(|_| !moves.is_empty())?;
    Some((first, moves))
}

/// Whether `line` has this word, in any of our languages.
fn mentions(line: &str, word: &Phrase) -> bool {
    Language::ALL
        .iter()
        .any(|&language| match word.plain_text(language) {
            word if word.is_ascii() => line
                .split(|c: char| !c.is_ascii_alphabetic())
                .any(|it| it.eq_ignore_ascii_case(&word)),
            word => line.contains(&word),
        })
}

fn rule_in(line: &str) -> Option<Rule> {
    let named = Rule::VARIANTS
        .iter()
        .filter(|rule| mentions(line, &rule.label()));
    named.copied().next()
}

/// The colour in a line such as `White to move`, `O to play` or `黑先`, unless it names both.
fn sole_colour_in(line: &str) -> Option<Stone> {
    let is_named = |stone: Stone, signs: [&str; 2]| {
        mentions(line, &stone.label()) || signs.iter().any(|sign| line.contains(sign))
    };
    match (
        is_named(Stone::Black, ["X to ", "黑"]),
        is_named(Stone::White, ["O to ", "白"]),
    ) {
        (true, false) => Some(Stone::Black),
        (false, true) => Some(Stone::White),
        _ => None,
    }
}

fn sign(stone: Stone) -> &'static str {
    match stone {
        Stone::Black => "X",
        Stone::White => "O",
    }
}

/// Writes the position, under a line with its rule and the side to move.
pub(super) fn write(game: &Gomoku) -> Written {
    let (size, stone) = (game.size(), game.stone_to_move());
    let mut text = format!(
        "{}, {} ({}) to move\n",
        game.rule().label().in_english(),
        stone.label().in_english(),
        sign(stone)
    );
    for row in 0..size.rows() {
        let points = (0..size.columns())
            .map(|column| game.stone_at(Point::new(row, column)).map_or(".", sign));
        text += &format!(
            "{:>2} {}\n",
            size.rows() - row,
            Vec::from_iter(points).join(" ")
        );
    }
    let letters = ('a'..)
        .take(size.columns().into())
        .flat_map(|letter| [' ', letter]);
    Written::of_text(
        format!("{text}  {}\n", String::from_iter(letters)),
        Vec::new(),
    )
}
