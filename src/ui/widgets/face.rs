//! An opponent's card: its face, its name, its stars and how it plays.

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::games::GameKind;
use crate::referee::Difficulty;
use crate::text::joined;
use crate::ui::canvas::{Canvas, row, split_left, split_top};

pub(crate) const WIDTH: u16 = 12;
const PIXEL_ROWS: usize = 10;
pub(crate) const HEIGHT: u16 = PIXEL_ROWS as u16 / 2;
const GAP: u16 = 1;

/// The lines of `assets/faces.txt` that belong to `level`.
fn lines_of(level: Difficulty) -> Vec<&'static str> {
    let lines = include_str!("../../../assets/faces.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let lines = Vec::from_iter(lines);
    let face = lines
        .split(|line| line.is_empty())
        .nth(level.level().into());
    face.unwrap_or_default().to_vec()
}

/// A face looks the same in every theme.
fn colour(letter: char) -> Option<Color> {
    Some(Color::from_u32(match letter {
        'k' => 0x2b2230,
        'w' => 0xfbf8f2,
        'c' => 0xf6e3bb,
        't' => 0xdfb27c,
        'b' => 0x96603a,
        'y' => 0xffd447,
        'o' => 0xf2882d,
        'r' => 0xe04a3f,
        'p' => 0xf7a3b5,
        'g' => 0x9bd66a,
        'G' => 0x3f8a4b,
        's' => 0xd5d9e0,
        'S' => 0x79818f,
        'A' => 0x79b8e0,
        'M' => 0x5fb493,
        'V' => 0x4d4a8c,
        'N' => 0x2f4770,
        _ => return None,
    }))
}

/// Draws the face at the top left of `area`, with each pixel `scale` wide.
fn draw_face(canvas: &mut Canvas, area: Rect, level: Difficulty, scale: u16) {
    if !canvas.look.can_shade() {
        for (y, line) in (1..).zip(&lines_of(level)[PIXEL_ROWS + 1..]) {
            canvas.name(row(area, y), *line, canvas.theme.guest);
        }
        return;
    }
    for (x, y, colour) in pixels_of(level) {
        canvas.fill_pixels(
            Rect::new(area.x + x * scale, 2 * area.y + y * scale, scale, scale),
            colour,
        );
    }
}

/// The column, the row and the colour of each pixel of a face.
pub(crate) fn pixels_of(level: Difficulty) -> impl Iterator<Item = (u16, u16, Color)> {
    let lines = lines_of(level);
    let background = lines[0].chars().find_map(colour).unwrap_or_default();
    let rows = (0..).zip(lines.into_iter().skip(1).take(PIXEL_ROWS));
    rows.flat_map(move |(y, line)| {
        (0..)
            .zip(line.chars())
            .map(move |(x, letter)| (x, y, colour(letter).unwrap_or(background)))
    })
}

/// Draws a star for each level up to this one.
pub(crate) fn draw_stars(canvas: &mut Canvas, area: Rect, level: Difficulty) {
    let (earned, all) = (usize::from(level.level()), Difficulty::all().count());
    if canvas.width("★".repeat(earned) + &"☆".repeat(all - earned)) <= area.width {
        let rest = canvas.name(area, "★".repeat(earned), canvas.theme.star);
        canvas.name(rest, "☆".repeat(all - earned), canvas.theme.muted);
    }
}

/// Draws the card at the top of `area`, with a face of this `scale`, and gives the room below.
pub(crate) fn draw_card(
    canvas: &mut Canvas,
    area: Rect,
    level: Difficulty,
    game: GameKind,
    scale: u16,
) -> Rect {
    let scale = if canvas.look.can_shade() { scale } else { 1 };
    let (card, below) = split_top(area, scale * HEIGHT);
    draw_face(canvas, card, level, scale);
    let words = split_left(card, scale * (WIDTH + GAP)).1;
    let (heading, words) = split_top(split_top(words, 2 * (scale - 1)).1, scale);
    let rest = canvas.name(heading, joined![level.name(), ' '], canvas.theme.strong());
    draw_stars(canvas, rest, level);
    canvas.paragraph(words, level.habits(game), canvas.theme.muted);
    below
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_has_a_whole_face() {
        for level in Difficulty::all() {
            let lines = lines_of(level);
            assert_eq!(lines.len(), 1 + PIXEL_ROWS + 3);
            for line in &lines[1..=PIXEL_ROWS] {
                assert_eq!(line.len(), usize::from(WIDTH), "{level}");
                assert!(
                    line.chars()
                        .all(|letter| letter == '.' || colour(letter).is_some())
                );
            }
        }
    }
}
