//! Saved, unfinished and finished games, with a preview of the selected one.

use chrono::{DateTime, Local};
use ratatui::layout::{Margin, Rect};

use super::{list_and_preview, preview_panel};
use crate::app::keys::Action;
use crate::app::saved::SavedGames;
use crate::app::{Input, Session};
use crate::games::Game;
use crate::store::{GameFile, Shelf};
use crate::text::{Phrase, ToPhrase, joined, tr};
use crate::ui::boards::{self, Scene};
use crate::ui::canvas::{Canvas, row, split_left, split_top};
use crate::ui::widgets::frame::{self, KeyHint};
use crate::ui::widgets::{labels, list};

/// A file's name, and a line about its game.
const ROWS_AN_ENTRY: u16 = 2;

pub(super) fn draw(canvas: &mut Canvas, screen: &SavedGames, session: &Session) {
    let files = screen.files.as_deref().unwrap_or_default();
    let count = if files.is_empty() {
        Phrase::default()
    } else {
        tr!("saved.count", count = files.len())
    };
    frame::title(canvas, tr!("saved.title"), &count);

    let body = split_top(frame::body(canvas), 1).1;
    let (left, preview) =
        list_and_preview(body, (body.width * 2 / 5).clamp(body.width.min(72) / 2, 52));
    let (rows, selected) = (files.len() + 1, screen.selection.row());
    let shown = list::page(rows, selected, left.height / ROWS_AN_ENTRY);
    for (place, index) in (0..).zip(shown.clone()) {
        let lines = [0, 1].map(|line| row(left, place * ROWS_AN_ENTRY + line));
        let first = list::entry_row(canvas, lines[0], index, index == selected);
        canvas.target(lines[1], Input::Row(index));
        match index.checked_sub(1) {
            Some(file) => draw_file(
                canvas,
                [first, split_left(lines[1], list::INDENT).1],
                screen,
                &files[file],
            ),
            None => drop(canvas.text(first, tr!("saved.other_file"), canvas.theme.accent)),
        }
    }
    list::more_marks(
        canvas,
        left,
        shown.start.checked_sub(1),
        Some(shown.end).filter(|&next| next < rows),
    );
    draw_preview(canvas, preview, screen);

    frame::status(canvas, session, "", canvas.theme.text);
    frame::keys(
        canvas,
        [
            KeyHint::choose_row(),
            KeyHint::new(Action::Choose, tr!("keys.open")),
            KeyHint::back(),
        ],
    );
}

fn draw_file(
    canvas: &mut Canvas,
    [first, second]: [Rect; 2],
    screen: &SavedGames,
    file: &GameFile,
) {
    let theme = canvas.theme;
    let record = screen
        .preview(file)
        .and_then(|preview| preview.as_ref().ok());
    let game = record.map(|record| record.history.position().kind().label());
    let name = match (file.shelf, &game) {
        (Shelf::Autosave, Some(game)) => tr!("saved.autosave", game = game),
        (Shelf::Finished, Some(game)) => game.clone(),
        _ => file.name.to_phrase(),
    };
    canvas.name(
        Rect {
            width: first.width.saturating_sub(1),
            ..first
        },
        &name,
        theme.text,
    );
    let when = DateTime::<Local>::from(file.modified).format("%Y-%m-%d %H:%M  ");
    let rest = canvas.name(second, when.to_string(), theme.muted);
    match screen.preview(file) {
        Some(Ok(record)) => canvas.name(
            rest,
            labels::standing(record, boards::home_of(record)),
            theme.muted,
        ),
        Some(Err(_)) => canvas.name(rest, tr!("saved.unreadable"), theme.bad),
        None => rest,
    };
}

fn draw_preview(canvas: &mut Canvas, area: Rect, screen: &SavedGames) {
    let (text, colour) = match screen.selected().map(|file| screen.preview(file)) {
        Some(Some(Ok(record))) => {
            let (position, home) = (record.history.position(), boards::home_of(record));
            let title = canvas.translate(joined![
                position.kind().label(),
                ' ',
                labels::variant(position)
            ]);
            let picture = preview_panel(
                canvas,
                area,
                title.trim_end(),
                labels::pairing(record, home),
            );
            return boards::draw(canvas, picture, &Scene::preview(record));
        }
        Some(Some(Err(why))) => (why.clone(), canvas.theme.bad),
        None if screen.files.as_ref().is_some_and(Vec::is_empty) => {
            (tr!("saved.none"), canvas.theme.text)
        }
        None if screen.files.is_some() => (tr!("saved.about_other_file"), canvas.theme.text),
        _ => (Phrase::default(), canvas.theme.text),
    };
    let inside = canvas.panel(area, "");
    canvas.paragraph(inside.inner(Margin::new(0, 1)), &text, colour);
}
