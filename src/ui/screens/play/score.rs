//! The running score.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::Session;
use crate::app::play::Play;
use crate::games::{BySeat, Seat};
use crate::text::wrap::elide;
use crate::text::{joined, tr};
use crate::ui::canvas::{Canvas, centre, row, split_left};
use crate::ui::widgets::clock::ClockDisplay;
use crate::ui::widgets::{frame, sidebar};

const MAX_NAME: u16 = 12;

/// In a narrow window the title bar shows the players and their clocks, each in one half.
pub(super) fn draw_players_as_title(canvas: &mut Canvas, play: &Play) {
    let (view, clocks) = (&play.view, ClockDisplay::both(&play.view));
    let bar = frame::title(canvas, "", "");
    let (left, right) = split_left(bar, bar.width / 2);
    for (seat, half) in [(view.home, left), (view.home.other(), right)] {
        sidebar::player(canvas, half, view, seat, clocks.as_ref());
    }
}

pub(super) fn draw_right(canvas: &mut Canvas, area: Rect, play: &Play, session: &Session) {
    let (parts, width) = parts(canvas, area.width.saturating_sub(1), play, session);
    draw(
        canvas,
        split_left(area, area.width.saturating_sub(width)).1,
        parts,
    );
}

pub(super) fn draw_centred(canvas: &mut Canvas, area: Rect, play: &Play, session: &Session) {
    let (parts, width) = parts(canvas, area.width, play, session);
    draw(canvas, centre(row(area, 0), width, 1), parts);
}

fn draw(canvas: &mut Canvas, mut area: Rect, parts: Vec<(String, Style)>) {
    for (text, style) in parts {
        area = canvas.name(area, &text, style);
    }
}

/// The pieces of the score and their total width. Draws are left out if `room` is too small.
fn parts(
    canvas: &Canvas,
    room: u16,
    play: &Play,
    session: &Session,
) -> (Vec<(String, Style)>, u16) {
    const FIGURES_WIDTH: u16 = 9;
    let (theme, score) = (canvas.theme, play.score(session));
    // A game that was already finished when it was opened has no score.
    if play.view.is_over() && score.home + score.guest + score.drawn == 0 {
        return (Vec::new(), 0);
    }
    let names = BySeat::from_fn(|seat| play.view.name_in(seat));
    let name = |seat: Seat| {
        let beside = canvas.width(&names[seat.other()].short).min(MAX_NAME);
        let both = room.saturating_sub(FIGURES_WIDTH);
        let longest = both.saturating_sub(beside).max(both / 2).min(MAX_NAME);
        elide(&canvas.translate(&names[seat].short), longest.into())
    };
    // "Player 1 1 – 0" would read as eleven.
    let ends_in_digit = name(play.view.home).ends_with(|c: char| c.is_ascii_digit());
    let gap = if ends_in_digit { "  " } else { " " };
    let figures = format!("{gap}{} – {}{gap}", score.home, score.guest);
    let mut parts = vec![
        (name(play.view.home), Style::from(theme.home)),
        (figures, theme.strong()),
        (name(play.view.home.other()), Style::from(theme.guest)),
    ];
    let mut width = parts.iter().map(|(text, _)| canvas.width(text)).sum();
    let draws = canvas.translate(joined![" · ", tr!("play.drawn", count = score.drawn)]);
    if score.drawn > 0 && width + canvas.width(&draws) <= room {
        width += canvas.width(&draws);
        parts.push((draws, theme.muted.into()));
    }
    (parts, width)
}
