//! What surrounds every screen: a title bar, a status line and notices.

use std::ops::Range;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Color;

use crate::app::{Input, Session, Tone};
use crate::text::{Phrase, ToPhrase, joined};
use crate::ui::canvas::{Canvas, centre, row, split_bottom, split_left, split_top};
use crate::ui::look::Glyphs;

/// Notices may cover this much of the screen above the status line.
const MAX_NOTICE_ROWS: usize = 6;
/// The rows that are kept for the status line, so that a longer one does not move the board.
const USUAL_STATUS_ROWS: u16 = 2;

/// The area inside the frame. It ends above the status line, so draw that first.
pub(crate) fn body(canvas: &Canvas) -> Rect {
    const ROOMY_HEIGHT: u16 = 28;
    let top = 1 + u16::from(canvas.area().height >= ROOMY_HEIGHT);
    let status_rows = match canvas.status_rows {
        0 if canvas.is_narrow() => 0,
        rows => rows.max(USUAL_STATUS_ROWS),
    };
    split_bottom(split_top(canvas.area(), top).1, status_rows + 1)
        .0
        .inner(Margin::new(1, 0))
}

/// Like [`body`], down to the very top of the status line and any notices.
pub(crate) fn body_above_notices(canvas: &Canvas, session: &Session) -> Rect {
    let body = body(canvas);
    let taken = 1 + canvas.status_rows + notice_lines(canvas, session).len() as u16;
    Rect {
        height: canvas.area().bottom().saturating_sub(body.y + taken),
        ..body
    }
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
        canvas.name(rest, format!(" · {detail}"), canvas.theme.muted)
    }
}

pub(crate) fn status(canvas: &mut Canvas, text: impl ToPhrase, colour: Color) {
    statuses(canvas, [(text.to_phrase(), colour)]);
}

/// Like [`status`], with several lines in their own colours.
pub(crate) fn statuses(canvas: &mut Canvas, texts: impl IntoIterator<Item = (Phrase, Color)>) {
    let lines = wrapped(canvas, texts);
    canvas.status_rows = lines.len() as u16;
    draw_lines_above(canvas, 1, lines);
}

/// Draws the notices over whatever is above the status line.
pub(crate) fn notices(canvas: &mut Canvas, session: &Session) {
    draw_lines_above(
        canvas,
        1 + canvas.status_rows,
        notice_lines(canvas, session),
    );
}

fn notice_lines(canvas: &Canvas, session: &Session) -> Vec<(String, Color)> {
    let coloured = |(tone, notice): &(Tone, Phrase)| match tone {
        Tone::Warning => (notice.clone(), canvas.theme.warning),
        Tone::News => (notice.clone(), canvas.theme.good),
    };
    let mut lines = wrapped(canvas, session.notices.iter().map(coloured));
    lines.truncate(MAX_NOTICE_ROWS);
    lines
}

fn wrapped(
    canvas: &Canvas,
    texts: impl IntoIterator<Item = (Phrase, Color)>,
) -> Vec<(String, Color)> {
    let width = canvas.area().width.saturating_sub(2);
    let lines = |(text, colour)| {
        canvas
            .lines(text, width)
            .into_iter()
            .map(move |line| (line, colour))
    };
    texts
        .into_iter()
        .flat_map(lines)
        .filter(|(line, _)| !line.is_empty())
        .collect()
}

/// Draws `lines` just above the last `rows` of the screen.
fn draw_lines_above(canvas: &mut Canvas, rows: u16, lines: Vec<(String, Color)>) {
    let area = split_bottom(split_bottom(canvas.area(), rows).0, lines.len() as u16).1;
    canvas.fill(area, canvas.theme.background);
    for (index, (line, colour)) in (0..).zip(lines) {
        canvas.text(row(area, index).inner(Margin::new(1, 0)), &line, colour);
    }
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

/// Draws a row of tabs in the middle of `area`'s first row: as many as fit, around the selected one.
pub(crate) fn tabs(canvas: &mut Canvas, area: Rect, labels: &[Phrase], selected: usize) {
    tabs_from(canvas, area, labels, selected, 0);
}

/// Like [`tabs`], for the part of a longer row that begins with tab number `first`.
pub(crate) fn tabs_from(
    canvas: &mut Canvas,
    area: Rect,
    labels: &[Phrase],
    selected: usize,
    first: usize,
) {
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
            Input::Tab(first + index),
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
