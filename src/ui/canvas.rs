//! The few ways to put something on the screen. All are safe at any size and position.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::animation::Animations;
use super::look::{Look, Theme};
use super::{Picture, View};
use crate::app::{Input, Session};
use crate::games::GameKind;
use crate::keys::Keymap;
use crate::text::wrap;
use crate::text::{Language, ToPhrase};

pub(crate) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    view: &'a mut View,
    pub(super) look: Look,
    pub(super) theme: Theme,
    language: Language,
    pub(super) keys: &'a Keymap,
    /// How many rows the status line has taken.
    pub(super) status_rows: u16,
    /// The game being shown. Some messages are worded differently for Bingo.
    pub(super) subject: Option<GameKind>,
    pub(super) picture: Option<Picture>,
}

/// An area of this size, or as much of it as fits, in the middle of `area`.
pub(super) fn centre(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    let x = area.x + (area.width - width) / 2;
    Rect::new(x, area.y + (area.height - height) / 2, width, height)
}

/// One row of `area`; empty if it has no such row.
pub(super) fn row(area: Rect, index: u16) -> Rect {
    let height = u16::from(index < area.height);
    Rect::new(area.x, area.y.saturating_add(index), area.width, height)
}

/// The first `width` columns of `area`, and the rest.
pub(super) fn split_left(area: Rect, width: u16) -> (Rect, Rect) {
    let width = width.min(area.width);
    let rest = Rect::new(area.x + width, area.y, area.width - width, area.height);
    (Rect { width, ..area }, rest)
}

/// The first `height` rows of `area`, and the rest.
pub(super) fn split_top(area: Rect, height: u16) -> (Rect, Rect) {
    let height = height.min(area.height);
    let rest = Rect::new(area.x, area.y + height, area.width, area.height - height);
    (Rect { height, ..area }, rest)
}

/// All but the last `height` rows of `area`, and those.
pub(super) fn split_bottom(area: Rect, height: u16) -> (Rect, Rect) {
    split_top(area, area.height.saturating_sub(height))
}

impl<'a> Canvas<'a> {
    pub(super) fn new(
        buffer: &'a mut Buffer,
        view: &'a mut View,
        look: Look,
        session: &'a Session,
    ) -> Self {
        Self {
            buffer,
            view,
            look,
            theme: look.theme,
            language: session.language(),
            keys: &session.settings.keys,
            status_rows: 0,
            subject: None,
            picture: None,
        }
    }

    /// `text` in the user's language.
    pub(super) fn translate(&self, text: impl ToPhrase) -> String {
        match self.subject {
            Some(game) => game.words(text).in_language(self.language).into_owned(),
            None => text.in_language(self.language).into_owned(),
        }
    }

    pub(super) fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Whether the window has no room for a column beside a board, so that things go below it.
    pub(super) fn is_narrow(&self) -> bool {
        const WIDE_ENOUGH: u16 = 72;
        self.area().width < WIDE_ENOUGH
    }

    pub(super) fn animations(&self) -> &Animations {
        &self.view.animations
    }

    pub(super) fn cell(&mut self, x: u16, y: u16) -> Option<&mut Cell> {
        self.buffer.cell_mut((x, y))
    }

    /// Makes a click on `area` send `input` to the app.
    pub(super) fn target(&mut self, area: Rect, input: impl Into<Option<Input>>) {
        self.view.targets.push((area, input.into()));
    }

    /// Blanks `area` to one colour.
    pub(super) fn fill(&mut self, area: Rect, background: Color) {
        let text = self.theme.text;
        for position in area.intersection(self.area()).positions() {
            // A wide character that straddles the left edge would paint over the first column.
            if position.x == area.x
                && let Some(before) = position
                    .x
                    .checked_sub(1)
                    .and_then(|x| self.cell(x, position.y))
                && before.symbol().width() > 1
            {
                before.set_char(' ');
            }
            let cell = &mut self.buffer[position];
            cell.reset();
            cell.set_fg(text).set_bg(background);
        }
    }

    pub(super) fn restyle(&mut self, area: Rect, style: impl Into<Style>) {
        self.buffer.set_style(area, style);
    }

    /// The columns that `text` takes on this terminal.
    pub(super) fn width(&self, text: impl ToPhrase) -> u16 {
        let text = &*self.translate(text);
        let columns: usize = wrap::displayed(text)
            .graphemes(true)
            .map(|symbol| self.advance(symbol))
            .sum();
        u16::try_from(columns).unwrap_or(u16::MAX)
    }

    fn advance(&self, symbol: &str) -> usize {
        symbol.width() + usize::from(self.look.glyphs.is_wider_than_expected(symbol))
    }

    /// Writes `text` from a cell to at most the screen's edge, and returns the next free column.
    pub(super) fn put(&mut self, mut x: u16, y: u16, text: &str, style: impl Into<Style>) -> u16 {
        let style = style.into();
        let text = wrap::displayed(text);
        for symbol in text
            .graphemes(true)
            .filter(|symbol| !symbol.contains(char::is_control))
        {
            let end = x.saturating_add(self.advance(symbol) as u16);
            if end > self.area().right() {
                break;
            }
            for column in x..end {
                if let Some(cell) = self.cell(column, y) {
                    cell.set_symbol(if column == x { symbol } else { " " })
                        .set_style(style);
                }
            }
            x = end;
        }
        x
    }

    /// Writes a message at the left of `area`'s first row, and returns the rest of that row.
    pub(super) fn text(
        &mut self,
        area: Rect,
        text: impl ToPhrase,
        style: impl Into<Style>,
    ) -> Rect {
        let text = &*self.translate(text);
        if !text.is_empty() && (area.is_empty() || self.width(text) > area.width) {
            self.view.cut_off.push(text.to_owned());
        }
        self.name(area, text, style)
    }

    /// Like [`text`](Self::text), for a name or a path, which may be shortened to fit.
    pub(super) fn name(
        &mut self,
        area: Rect,
        name: impl ToPhrase,
        style: impl Into<Style>,
    ) -> Rect {
        if area.is_empty() {
            return area;
        }
        let name = self.translate(name);
        let name = wrap::elide(&name, area.width.into());
        let end = self.put(area.x, area.y, &name, style);
        split_left(area, end - area.x).1
    }

    pub(super) fn text_centred(
        &mut self,
        area: Rect,
        text: impl ToPhrase,
        style: impl Into<Style>,
    ) {
        let text = &*self.translate(text);
        self.text(centre(area, self.width(text), area.height), text, style);
    }

    /// Writes at the right of `area`'s first row, and returns the rest of that row.
    pub(super) fn text_right(
        &mut self,
        area: Rect,
        text: impl ToPhrase,
        style: impl Into<Style>,
    ) -> Rect {
        let text = &*self.translate(text);
        let (rest, place) = split_left(area, area.width.saturating_sub(self.width(text)));
        self.text(place, text, style);
        rest
    }

    pub(super) fn rows_needed(&self, text: impl ToPhrase, width: u16) -> u16 {
        u16::try_from(self.lines(text, width).len()).unwrap_or(u16::MAX)
    }

    pub(super) fn lines(&self, text: impl ToPhrase, width: u16) -> Vec<String> {
        let text = &*self.translate(text);
        let spill = self.width(text).saturating_sub(wrap::width(text) as u16);
        wrap::wrap(text, width.saturating_sub(spill).into())
    }

    /// Wraps `text` into `area`, and gives the rows below it.
    pub(super) fn paragraph(
        &mut self,
        area: Rect,
        text: impl ToPhrase,
        style: impl Into<Style>,
    ) -> Rect {
        let style = style.into();
        let mut rest = area;
        for line in self.lines(text, area.width) {
            self.text(rest, &line, style);
            rest = split_top(rest, 1).1;
        }
        rest
    }

    /// Like [`paragraph`](Self::paragraph), with each line in the middle.
    pub(super) fn paragraph_centred(
        &mut self,
        area: Rect,
        text: impl ToPhrase,
        style: impl Into<Style>,
    ) -> Rect {
        let (style, mut rest) = (style.into(), area);
        for line in self.lines(text, area.width) {
            self.text_centred(rest, line, style);
            rest = split_top(rest, 1).1;
        }
        rest
    }

    /// Draws a titled box, and gives the area inside it.
    pub(super) fn panel(&mut self, area: Rect, title: impl ToPhrase) -> Rect {
        self.framed(area, title, self.theme.border, self.theme.muted.into())
    }

    /// Like [`panel`](Self::panel), for the box that has the user's attention.
    pub(super) fn focused_panel(&mut self, area: Rect, title: impl ToPhrase) -> Rect {
        self.framed(area, title, self.theme.accent, self.theme.heading())
    }

    pub(super) fn framed(
        &mut self,
        area: Rect,
        title: impl ToPhrase,
        border: Color,
        title_style: Style,
    ) -> Rect {
        let area = area.intersection(self.area());
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(border)
            .render(area, self.buffer);
        let title = self.translate(title);
        if !title.is_empty() {
            self.name(
                row(area, 0).inner(Margin::new(1, 0)),
                format!(" {title} "),
                title_style,
            );
        }
        area.inner(Margin::new(2, 1))
    }
}
