//! The games of a collection, with a field to search them by player.

use ratatui::layout::Rect;

use crate::app::collection::{Collection, EXPLORE};
use crate::formats::Listing;
use crate::keys::Action;
use crate::text::{joined, tr};
use crate::ui::canvas::{Canvas, centre, row, split_left, split_top};
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::{list, text_field};

const MAX_WIDTH: u16 = 130;
const MIN_WIDTH_FOR_DETAILS: u16 = 52;
const SCORE_WIDTH: u16 = 5;
const MOVES_WIDTH: u16 = 6;
const DATE_WIDTH: u16 = 12;

pub(super) fn draw(canvas: &mut Canvas, screen: &Collection) {
    let (theme, listings) = (canvas.theme, &screen.catalogue.listings);
    let (shown, total) = (screen.matches.len(), listings.len());
    let count = tr!("collection.count", shown = shown, total = total);
    frame::title(canvas, tr!("file.which_game"), count);
    let status = if screen.matches.is_empty() {
        tr!("collection.none")
    } else {
        tr!("collection.advice")
    };
    frame::status(canvas, status, theme.muted);
    let body = frame::body(canvas);
    let (field, table) = split_top(centre(body, MAX_WIDTH.min(body.width - 1), body.height), 3);
    let inside = canvas.panel(field, tr!("collection.search"));
    text_field::draw(canvas, inside, &screen.search, theme.text);

    let number_width = listings.len().to_string().len() as u16 + 1;
    let (heading, rows) = split_top(table, 1);
    let [_, black, white, _, moves, date, event] =
        columns(split_left(heading, list::INDENT).1, number_width);
    for (place, title) in [
        (black, tr!("stone.black")),
        (white, tr!("stone.white")),
        (moves, tr!("sidebar.moves")),
        (date, tr!("collection.date")),
        (event, tr!("collection.event")),
    ] {
        canvas.name(place, title, theme.heading());
    }
    let selected = screen.selection.row();
    let shown = list::page(screen.matches.len(), selected, rows.height);
    for (y, index) in (0..).zip(shown.clone()) {
        let line = list::entry_row(canvas, row(rows, y), index, index == selected);
        let game = screen.matches[index];
        draw_listing(canvas, columns(line, number_width), game, &listings[game]);
    }
    list::draw_scroll_marks(
        canvas,
        rows,
        shown.start.checked_sub(1),
        Some(shown.end).filter(|&next| next < screen.matches.len()),
    );

    let open = KeyHint::new(Action::Choose, tr!("keys.open"));
    let explore = KeyHint::new(EXPLORE, tr!("keys.explore"));
    key_bar::draw(
        canvas,
        [KeyHint::choose_row(), open, explore, KeyHint::back()],
    );
}

/// The number, both players, the score, the length, the date and the event, each with a gap after it.
fn columns(mut line: Rect, number_width: u16) -> [Rect; 7] {
    // The names come first, where there is no room for the rest.
    let details = u16::from(line.width >= MIN_WIDTH_FOR_DETAILS);
    let words = line
        .width
        .saturating_sub(number_width + SCORE_WIDTH + details * (MOVES_WIDTH + DATE_WIDTH));
    let name = words * (4 - details) / 8;
    [
        number_width,
        name,
        name,
        SCORE_WIDTH,
        details * MOVES_WIDTH,
        details * DATE_WIDTH,
        words - 2 * name,
    ]
    .map(|width| {
        let column;
        (column, line) = split_left(line, width);
        split_left(column, width.saturating_sub(1)).0
    })
}

fn draw_listing(canvas: &mut Canvas, places: [Rect; 7], game: usize, listing: &Listing) {
    let (text, muted) = (canvas.theme.text, canvas.theme.muted);
    let name = |name: &String| {
        if name.is_empty() {
            joined!["?"]
        } else {
            joined![name]
        }
    };
    let cells = [
        (joined![game + 1], muted),
        (name(&listing.names[0]), text),
        (name(&listing.names[1]), text),
        (joined![listing.score()], text),
        (joined![listing.moves.len()], muted),
        (joined![listing.date], muted),
        (joined![listing.event], muted),
    ];
    for (place, (words, colour)) in places.into_iter().zip(cells) {
        canvas.name(place, words, colour);
    }
}
