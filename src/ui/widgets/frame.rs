//! What surrounds every screen: a title bar, a status line and a key bar.

use std::ops::Range;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Color;

use crate::app::keys::{Action, DOWN, LEFT, RIGHT, UP};
use crate::app::{Input, Session, Tone};
use crate::text::{Phrase, ToPhrase, joined, tr};
use crate::ui::canvas::{Canvas, centre, row, split_bottom, split_left, split_top};
use crate::ui::look::Glyphs;

const BETWEEN_KEYS: u16 = 3;
const TIGHT_BETWEEN_KEYS: u16 = 2;
/// Notices may cover this much of the screen above the status line.
const MAX_NOTICE_ROWS: usize = 6;

/// The area inside the frame. One row above the status line is kept free for notices.
pub(crate) fn body(canvas: &Canvas) -> Rect {
    const ROOMY_HEIGHT: u16 = 28;
    let top = if canvas.area().height < ROOMY_HEIGHT {
        1
    } else {
        2
    };
    split_bottom(split_top(canvas.area(), top).1, 3)
        .0
        .inner(Margin::new(1, 0))
}

/// Draws the title bar, and gives the room left in it.
pub(crate) fn title(canvas: &mut Canvas, title: impl ToPhrase, detail: impl ToPhrase) -> Rect {
    let bar = row(canvas.area(), 0);
    canvas.fill(bar, canvas.theme.surface);
    let rest = canvas.text(bar.inner(Margin::new(1, 0)), title, canvas.theme.heading());
    let detail = canvas.translate(detail);
    if detail.is_empty() {
        rest
    } else {
        canvas.text(rest, format!(" · {detail}"), canvas.theme.muted)
    }
}

/// Draws the status line, and any notices above it.
pub(crate) fn status(canvas: &mut Canvas, session: &Session, text: impl ToPhrase, colour: Color) {
    statuses(canvas, session, [(text.to_phrase(), colour)]);
}

/// Like [`status`], with several lines in their own colours. Returns the area that they take.
pub(crate) fn statuses(
    canvas: &mut Canvas,
    session: &Session,
    texts: impl IntoIterator<Item = (Phrase, Color)>,
) -> Rect {
    let room = split_bottom(canvas.area(), 1).0;
    let width = room.width.saturating_sub(2);
    let mut lines = Vec::new();
    for (tone, notice) in &session.notices {
        let colour = match tone {
            Tone::Warning => canvas.theme.warning,
            Tone::News => canvas.theme.good,
        };
        let wrapped = canvas.lines(notice, width).into_iter();
        lines.extend(wrapped.map(|line| (line, colour)));
    }
    lines.truncate(MAX_NOTICE_ROWS);
    for (text, colour) in texts {
        let wrapped = canvas.lines(text, width).into_iter();
        lines.extend(wrapped.map(|line| (line, colour)));
    }
    let area = split_bottom(room, lines.len() as u16).1;
    canvas.fill(area, canvas.theme.background);
    for (index, (line, colour)) in (0..).zip(lines) {
        canvas.text(row(area, index).inner(Margin::new(1, 0)), &line, colour);
    }
    area
}

/// `text` followed by a spinner.
pub(crate) fn with_spinner(canvas: &Canvas, text: impl ToPhrase) -> Phrase {
    let frames = if canvas.look.glyphs == Glyphs::Unicode {
        "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
    } else {
        "|/-\\"
    };
    match canvas
        .animations()
        .spinner()
        .and_then(|frame| frames.chars().nth(frame % frames.chars().count()))
    {
        Some(frame) => joined![text, ' ', frame],
        None => joined![text, '…'],
    }
}

/// One entry of the key bar.
pub(crate) struct KeyHint {
    /// The caption of each key, with the action that a click on it sends.
    keys: Vec<(String, Option<Action>)>,
    label: Phrase,
}

impl KeyHint {
    pub(crate) fn new(action: Action, label: Phrase) -> Self {
        Self::several(&[action], label)
    }

    pub(crate) fn several(actions: &[Action], label: Phrase) -> Self {
        Self {
            keys: actions
                .iter()
                .map(|&action| (action.caption(), Some(action)))
                .collect(),
            label,
        }
    }

    pub(crate) fn digits(range: &str, label: Phrase) -> Self {
        Self {
            keys: vec![(range.to_owned(), None)],
            label,
        }
    }

    pub(crate) fn move_cursor() -> Self {
        Self::several(&[LEFT, UP, DOWN, RIGHT], tr!("keys.move"))
    }

    pub(crate) fn choose_row() -> Self {
        Self::several(&[UP, DOWN], tr!("keys.choose"))
    }

    pub(crate) fn sideways(label: Phrase) -> Self {
        Self::several(&[LEFT, RIGHT], label)
    }

    pub(crate) fn back() -> Self {
        Self::new(Action::Back, tr!("keys.back"))
    }

    pub(crate) fn menu() -> Self {
        Self::new(Action::Back, tr!("keys.menu"))
    }

    fn width(&self, canvas: &Canvas) -> u16 {
        let keys = self.keys.iter().map(|(key, _)| canvas.width(key));
        keys.sum::<u16>() + 1 + canvas.width(&self.label)
    }
}

/// Draws the key bar. Where room is short, hints drop out from the end, but never the last one.
pub(crate) fn keys(canvas: &mut Canvas, hints: impl IntoIterator<Item: Into<Option<KeyHint>>>) {
    let bar = split_bottom(canvas.area(), 1).1;
    canvas.fill(bar, canvas.theme.surface);
    let mut rest = bar.inner(Margin::new(1, 0));
    let mut hints: Vec<KeyHint> = hints.into_iter().filter_map(Into::into).collect();
    let fits = |hints: &[KeyHint], gap| {
        let widths = hints.iter().map(|hint| hint.width(canvas) + gap);
        widths.sum::<u16>() <= rest.width + gap
    };
    while hints.len() > 1 && !fits(&hints, TIGHT_BETWEEN_KEYS) {
        hints.remove(hints.len() - 2);
    }
    let gap = if fits(&hints, BETWEEN_KEYS) {
        BETWEEN_KEYS
    } else {
        TIGHT_BETWEEN_KEYS
    };
    for hint in hints {
        if let [(_, Some(action))] = hint.keys[..] {
            canvas.target(
                split_left(rest, hint.width(canvas)).0,
                Input::Action(action),
            );
        }
        for (key, action) in &hint.keys {
            canvas.target(
                split_left(rest, canvas.width(key)).0,
                action.map(Input::Action),
            );
            rest = canvas.text(rest, key, canvas.theme.heading());
        }
        rest = canvas.text(rest, joined![' ', hint.label], canvas.theme.muted);
        rest = split_left(rest, gap).1;
    }
}

/// Draws a row of tabs in the middle of `area`'s first row: as many as fit, around the selected one.
pub(crate) fn tabs(canvas: &mut Canvas, area: Rect, labels: &[Phrase], selected: usize) {
    let width_of = |tabs: &Range<usize>| {
        labels[tabs.clone()]
            .iter()
            .map(|label| canvas.width(label) + 2)
            .sum::<u16>()
    };
    let mut shown = 0..labels.len();
    while width_of(&shown) > area.width && shown.len() > 1 {
        match selected - shown.start >= shown.end - selected {
            true => shown.start += 1,
            false => shown.end -= 1,
        }
    }
    let mut rest = centre(row(area, 0), width_of(&shown), 1);
    for (index, label) in shown.clone().zip(&labels[shown]) {
        let theme = canvas.theme;
        canvas.target(
            split_left(rest, canvas.width(label) + 2).0,
            Input::Tab(index),
        );
        rest = if index == selected {
            canvas.text(
                rest,
                joined!['[', label, ']'],
                theme.highlight(theme.accent, theme.selection).bold(),
            )
        } else {
            canvas.text(rest, joined![' ', label, ' '], theme.muted)
        };
    }
}
