//! Frames in, bytes out.
//!
//! Ratatui's own back end asks the process's terminal for its size, and names even the first
//! sixteen colours by codes that only 256-colour terminals know.

use std::io::{self, Write};

use anstyle::{Ansi256Color, Effects, Reset, RgbColor, Style};
use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Modifier};

/// A window may claim any size, and each cell costs memory.
const LARGEST: Rect = Rect::new(0, 0, 1000, 500);

pub(super) struct Screen<W> {
    output: W,
    pub(super) size: Size,
    /// The last frame, unless something else may have been written since.
    pub(super) shown: Option<Buffer>,
}

impl<W: Write> Screen<W> {
    pub(super) fn new(output: W, size: Size) -> Self {
        Self {
            output,
            size,
            shown: None,
        }
    }

    /// Sends the cells that differ from the last frame, in one piece so that none is seen early.
    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let mut frame = Buffer::empty(LARGEST.intersection(self.size.into()));
        paint(&mut frame);
        let mut bytes = Vec::new();
        let shown = self.shown.take().filter(|shown| shown.area == frame.area);
        if shown.is_none() {
            queue!(bytes, Clear(ClearType::All))?;
        }
        let shown = shown.unwrap_or_else(|| Buffer::empty(frame.area));
        let (mut cursor, mut pen) = (None, Style::new());
        for (column, row, cell) in shown.diff_iter(&frame) {
            if cursor.replace((column + 1, row)) != Some((column, row)) {
                queue!(bytes, MoveTo(column, row))?;
            }
            let wanted = style(cell);
            match wanted.get_fg_color() {
                _ if wanted == pen => {}
                // The commonest change by far.
                Some(ink) if wanted == pen.fg_color(Some(ink)) => {
                    write!(bytes, "{}", ink.render_fg())?
                }
                _ => write!(bytes, "{Reset}{wanted}")?,
            }
            pen = wanted;
            bytes.extend(cell.symbol().bytes());
        }
        pen.write_reset_to(&mut bytes)?;
        self.shown = Some(frame);
        self.output.write_all(&bytes)?;
        self.output.flush()
    }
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
            .draw(|frame| frame.set_string(0, 0, text, style))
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
            .draw(|frame| assert_eq!(frame.area, LARGEST))
            .unwrap();
    }
}
