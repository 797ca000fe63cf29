//! Who is at a party, and how near each is.

use ratatui::layout::Rect;

use super::calls;
use crate::group::party::{Row, Stage, View};
use crate::text::tr;
use crate::ui::canvas::{Canvas, centre, row, split_left, split_top};

fn name_and_score(row: &Row) -> String {
    match row.score {
        0 => row.name.clone(),
        score => format!("{} ★{score}", row.name),
    }
}

/// The names in columns. If they do not all fit, those who came last are shown.
pub(super) fn draw_names(canvas: &mut Canvas, area: Rect, view: &View) {
    const COLUMN_WIDTH: u16 = 13;
    let (columns, players) = ((area.width / COLUMN_WIDTH).max(1), &view.hall.players);
    let hidden = players
        .len()
        .saturating_sub(usize::from(columns * area.height));
    for (at, (index, player)) in (0..).zip(players.iter().enumerate().skip(hidden)) {
        let place = split_left(row(area, at / columns), at % columns * COLUMN_WIDTH).1;
        let colour = if player.is_away {
            canvas.theme.muted
        } else {
            calls::colour(canvas, index)
        };
        canvas.name(
            split_left(place, COLUMN_WIDTH - 1).0,
            name_and_score(player),
            colour,
        );
    }
}

/// A row for each player.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, view: &View) {
    let (theme, players) = (canvas.theme, &view.hall.players);
    let shown = if players.len() > area.height.into() {
        area.height.saturating_sub(1)
    } else {
        area.height
    };
    let caller = players
        .iter()
        .position(|it| view.hall.turn.as_ref() == Some(&it.name));
    // In a long list, the player whose turn it is comes to the top.
    let first = caller.filter(|_| players.len() > shown.into()).unwrap_or(0);
    for (y, player) in (0..shown).zip(players[first..].iter().chain(&players[..first])) {
        let has_turn = view.hall.turn.as_ref() == Some(&player.name);
        let progress = canvas.translate(player.progress());
        let colour = if player.to_go.is_some_and(|count| count <= 1) {
            theme.good
        } else {
            theme.muted
        };
        let rest = canvas.text_right(row(area, y), format!(" {progress}"), colour);
        let rest = match player.score {
            0 => rest,
            score => canvas.text_right(rest, format!(" ★{score}"), theme.star),
        };
        let colour = if view.is_me(&player.name) {
            theme.home
        } else {
            theme.text
        };
        canvas.name(
            rest,
            format!("{}{}", if has_turn { "▸" } else { "" }, player.name),
            colour,
        );
    }
    if let more @ 1.. = players.len().saturating_sub(shown.into()) {
        canvas.name(
            row(area, shown),
            tr!("party.more", count = more),
            theme.muted,
        );
    }
}

/// The list in the middle of the screen, while cards are written and when the party is over.
pub(super) fn draw_alone(canvas: &mut Canvas, body: Rect, view: &View) {
    const WIDTH: u16 = 36;
    let banner_rows = if body.height >= 34 { 9 } else { 5 };
    let (banner, list) = split_top(
        centre(
            body,
            body.width,
            banner_rows + 2 + view.hall.players.len() as u16,
        ),
        banner_rows,
    );
    calls::draw_banner(canvas, banner);
    let title = if view.hall.stage == Stage::Ended {
        tr!("party.scores")
    } else {
        tr!("sidebar.players")
    };
    let inside = canvas.panel(centre(list, WIDTH, list.height), title);
    draw(canvas, inside, view);
}
