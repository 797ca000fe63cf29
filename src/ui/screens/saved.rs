//! Saved, unfinished and finished games, with a preview of the selected one.

use chrono::{DateTime, Local};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Color;

use crate::app::saved::{RENAME, SavedGames};
use crate::app::{AppMode, Input, Session};
use crate::games::BoardView;
use crate::keys::Action;
use crate::store::GameFile;
use crate::text::{Phrase, joined, tr};
use crate::ui::boards;
use crate::ui::canvas::{Canvas, row, split_left, split_top};
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::preview::{self, Preview};
use crate::ui::widgets::{labels, list};

/// Each entry has three rows: the title and date, the players, and the result and length.
const ROWS_AN_ENTRY: u16 = 3;
/// A list this tall has room for a blank row between entries.
const ROOMY_HEIGHT: u16 = 28;

pub(super) fn draw(canvas: &mut Canvas, screen: &SavedGames, session: &Session) {
    let files = screen.files.as_deref().unwrap_or_default();
    let count = if files.is_empty() {
        Phrase::default()
    } else {
        tr!("saved.count", count = files.len())
    };
    frame::title(canvas, tr!("saved.title"), &count);

    let remark = remark(canvas, screen, session.mode);
    if canvas.is_narrow() {
        frame::statuses(canvas, remark.clone());
    }
    let body = split_top(frame::body(canvas), 1).1;
    let (left, preview) = match canvas.is_narrow() {
        true => (body, Rect::ZERO),
        false => preview::split(body, (body.width * 2 / 5).clamp(body.width.min(76) / 2, 52)),
    };
    let (rows, selected) = (files.len() + 1, screen.selection.row());
    let pitch = ROWS_AN_ENTRY + u16::from(left.height >= ROOMY_HEIGHT);
    let shown = list::page(rows, selected, left.height / pitch);
    for (place, index) in (0..).zip(shown.clone()) {
        let lines = [0, 1, 2].map(|line| row(left, place * pitch + line));
        let first = list::entry_row(canvas, lines[0], index, index == selected);
        canvas.target(lines[1].union(lines[2]), Input::Row(index));
        let [_, second, third] = lines.map(|line| split_left(line, list::INDENT + 1).1);
        match index.checked_sub(1) {
            Some(file) => draw_file(canvas, [first, second, third], screen, &files[file]),
            None if session.mode != AppMode::Home => {
                canvas.text(first, tr!("guest.other_game"), canvas.theme.accent);
            }
            None => _ = canvas.text(first, tr!("saved.other_file"), canvas.theme.accent),
        }
    }
    list::draw_scroll_marks(
        canvas,
        left,
        shown.start.checked_sub(1),
        Some(shown.end).filter(|&next| next < rows),
    );
    if !preview.is_empty() {
        draw_preview(canvas, preview, screen, remark);
    }

    let has_game = screen.selected().is_some();
    let hints = [
        Some(KeyHint::choose_row()),
        Some(KeyHint::new(Action::Choose, tr!("keys.open"))),
        has_game.then(|| KeyHint::new(RENAME, tr!("keys.rename"))),
        has_game.then(|| KeyHint::new(Action::Delete, tr!("keys.delete"))),
        Some(KeyHint::back()),
    ];
    key_bar::draw(canvas, hints);
}

fn draw_file(
    canvas: &mut Canvas,
    [first, second, third]: [Rect; 3],
    screen: &SavedGames,
    file: &GameFile,
) {
    let theme = canvas.theme;
    let modified = DateTime::<Local>::from(file.modified);
    let title = canvas.text_right(
        first,
        modified.format(" %Y-%m-%d ").to_string(),
        theme.muted,
    );
    canvas.name(title, screen.title(file), theme.strong());
    let players = canvas.text_right(second, modified.format(" %H:%M ").to_string(), theme.muted);
    match screen.preview(file) {
        Some(Ok(document)) => {
            let game = document.record.preview();
            canvas.name(players, labels::pairing(&game), theme.muted);
            let result = match game.is_over() {
                true => labels::verdict(&game),
                false => tr!("saved.unfinished"),
            };
            let length = labels::length(&game);
            canvas.name(third, joined![length, " · ", result], theme.muted);
        }
        Some(Err(_)) => drop(canvas.name(players, tr!("saved.unreadable"), theme.bad)),
        None => {}
    }
}

/// What is said in place of a picture, if the selected row has no game.
fn remark(canvas: &Canvas, screen: &SavedGames, mode: AppMode) -> Option<(Phrase, Color)> {
    let text = match screen.selected().map(|file| screen.preview(file)) {
        Some(preview) => return Some((preview?.as_ref().err()?.clone(), canvas.theme.bad)),
        None if screen.files.as_ref()?.is_empty() => {
            tr!("saved.none", key = canvas.keys.caption(Action::Save))
        }
        None if mode != AppMode::Home => tr!("guest.moves_or_link"),
        None => tr!("saved.about_other_file"),
    };
    Some((text, canvas.theme.text))
}

fn draw_preview(
    canvas: &mut Canvas,
    area: Rect,
    screen: &SavedGames,
    remark: Option<(Phrase, Color)>,
) {
    if let Some(Ok(document)) = screen.selected().and_then(|file| screen.preview(file)) {
        let game = document.record.preview();
        let title = canvas.translate(joined![game.kind().label(), ' ', game.position.variant()]);
        let picture = Preview::new(title.trim_end(), labels::pairing(&game)).draw(canvas, area);
        return boards::draw_preview(canvas, picture, &game);
    }
    let inside = canvas.panel(area, "");
    if let Some((text, colour)) = remark {
        canvas.paragraph(inside.inner(Margin::new(0, 1)), &text, colour);
    }
}
