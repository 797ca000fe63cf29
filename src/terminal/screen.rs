//! Turns frames into escape sequences.
//!
//! Ratatui's own back end asks the process's terminal for its size, and names even the first
//! sixteen colours by codes that only 256-colour terminals know. On Windows, crossterm's commands
//! may act on the process's own console. Neither will do for a guest's screen.

use std::fmt;
use std::io::{self, Write};

use anstyle::{Ansi256Color, Effects, Reset, RgbColor, Style};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Modifier};

use super::pictures::{PlacedImage, Protocol};

/// The largest area that is drawn. A window may claim any size, and each cell costs memory.
const LARGEST: Rect = Rect::new(0, 0, 1000, 500);

/// Starts a synchronized update, so that the terminal shows no gap while a picture arrives.
const BEGIN_SYNCHRONIZED_UPDATE: &[u8] = b"\x1b[?2026h";
const SHOW_FRAME: &[u8] = b"\x1b[?2026l";
const CLEAR_SCREEN: &[u8] = b"\x1b[2J";

/// Moves the cursor to a column and a row, counted from 0.
pub(super) struct MoveTo(pub(super) u16, pub(super) u16);

impl fmt::Display for MoveTo {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\x1b[{};{}H", self.1 + 1, self.0 + 1)
    }
}

pub(super) struct Screen<W> {
    output: W,
    pub(super) size: Size,
    /// The last frame, unless something else may have been written since.
    pub(super) shown: Option<Buffer>,
    image: Option<PlacedImage>,
}

impl<W: Write> Screen<W> {
    pub(super) fn new(output: W, size: Size) -> Self {
        Self {
            output,
            size,
            shown: None,
            image: None,
        }
    }

    /// Sends what differs from the last frame, in one write so that no half frame is seen.
    pub(super) fn draw(
        &mut self,
        paint: impl FnOnce(&mut Buffer) -> Option<PlacedImage>,
    ) -> io::Result<()> {
        let mut frame = Buffer::empty(LARGEST.intersection(self.size.into()));
        let mut image = paint(&mut frame);
        let has_pictures = image.is_some() || self.image.is_some();
        let mut shown = self.shown.take().filter(|shown| shown.area == frame.area);
        let mut bytes = Vec::new();
        match (self.image.take(), &mut image) {
            (None, None) => {}
            (Some(old), Some(new)) if shown.is_some() && new.fits_over(&old) => new.take_over(old),
            (old, _) => {
                old.map_or(Ok(()), |old| old.remove(&mut bytes))?;
                shown = None;
            }
        }
        if shown.is_none() {
            bytes.extend(CLEAR_SCREEN);
            // The terminal's own background would show wherever a picture falls short of its cells.
            for row in image.iter().flat_map(PlacedImage::rows) {
                let (pen, width) = (style(&frame[row.as_position()]), row.width.into());
                write!(bytes, "{}{pen}{:width$}{Reset}", MoveTo(row.x, row.y), "")?;
            }
        }
        let shown = shown.unwrap_or_else(|| Buffer::empty(frame.area));
        write_changes(&mut bytes, &shown, &frame)?;
        if let Some(image) = &mut image {
            image.send(&mut bytes)?;
        }
        if has_pictures && !bytes.is_empty() {
            bytes = [BEGIN_SYNCHRONIZED_UPDATE, &bytes, SHOW_FRAME].concat();
        }
        (self.shown, self.image) = (Some(frame), image);
        self.write(&bytes)
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.output.write_all(bytes)?;
        self.output.flush()
    }

    pub(super) fn shows_sixel(&self) -> bool {
        self.image
            .as_ref()
            .is_some_and(|image| image.protocol == Protocol::Sixel)
    }

    /// Deletes the picture. Call this before the terminal is restored.
    pub(super) fn remove_picture(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.image
            .take()
            .map_or(Ok(()), |old| old.remove(&mut bytes))?;
        self.write(&bytes)
    }
}

fn write_changes(bytes: &mut Vec<u8>, shown: &Buffer, frame: &Buffer) -> io::Result<()> {
    let (mut cursor, mut pen) = (None, Style::new());
    for (column, row, cell) in shown.diff_iter(frame) {
        if cursor.replace((column + 1, row)) != Some((column, row)) {
            write!(bytes, "{}", MoveTo(column, row))?;
        }
        let wanted = style(cell);
        match wanted.get_fg_color() {
            _ if wanted == pen => {}
            // Only the text colour changes, which is by far the most common case.
            Some(ink) if wanted == pen.fg_color(Some(ink)) => write!(bytes, "{}", ink.render_fg())?,
            _ => write!(bytes, "{Reset}{wanted}")?,
        }
        pen = wanted;
        bytes.extend(cell.symbol().bytes());
    }
    pen.write_reset_to(bytes)
}

fn style(cell: &Cell) -> Style {
    let has = |modifier| cell.modifier.contains(modifier);
    let effects = Effects::new()
        .set(Effects::BOLD, has(Modifier::BOLD))
        .set(Effects::DIMMED, has(Modifier::DIM))
        .set(Effects::ITALIC, has(Modifier::ITALIC))
        .set(Effects::UNDERLINE, has(Modifier::UNDERLINED))
        .set(Effects::INVERT, has(Modifier::REVERSED))
        .set(Effects::STRIKETHROUGH, has(Modifier::CROSSED_OUT));
    Style::new()
        .fg_color(colour(cell.fg))
        .bg_color(colour(cell.bg))
        | effects
}

fn colour(colour: Color) -> Option<anstyle::Color> {
    match colour {
        Color::Rgb(red, green, blue) => Some(RgbColor(red, green, blue).into()),
        Color::Indexed(index @ ..16) => Ansi256Color(index).into_ansi().map(Into::into),
        Color::Indexed(index) => Some(Ansi256Color(index).into()),
        // Themes have no named colours.
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;

    fn sent(screen: &mut Screen<Vec<u8>>, text: &str, style: Style) -> String {
        screen
            .draw(|frame| {
                frame.set_string(0, 0, text, style);
                None
            })
            .unwrap();
        String::from_utf8(std::mem::take(&mut screen.output)).unwrap()
    }

    #[test]
    fn the_first_sixteen_colours_go_by_their_own_codes() {
        let mut screen = Screen::new(Vec::new(), Size::new(1, 1));
        let on_black = |index| Style::new().fg(Color::Indexed(index)).bg(Color::Indexed(0));
        assert!(sent(&mut screen, "x", on_black(11)).contains("\x1b[93m\x1b[40mx"));
        assert!(sent(&mut screen, "x", on_black(16)).contains("\x1b[38;5;16m\x1b[40mx"));
    }

    #[test]
    fn only_what_changed_is_sent() {
        let mut screen = Screen::new(Vec::new(), Size::new(9, 1));
        assert_eq!(
            sent(&mut screen, "five", Style::new()),
            "\x1b[2J\x1b[1;1Hfive"
        );
        assert_eq!(sent(&mut screen, "fire", Style::new()), "\x1b[1;3Hr");
        assert_eq!(sent(&mut screen, "fire", Style::new()), "");
    }

    #[test]
    fn an_absurd_window_is_drawn_in_part() {
        let mut screen = Screen::new(Vec::new(), Size::MAX);
        screen
            .draw(|frame| {
                assert_eq!(frame.area, LARGEST);
                None
            })
            .unwrap();
    }
}
