//! A server's tables, and its ladders.

use ratatui::layout::Rect;

use crate::app::Session;
use crate::app::lobby::{Entry, LobbyPage, WATCH};
use crate::games::{GameKind, Seat};
use crate::keys::Action;
use crate::lobby::{LadderRow, Summary};
use crate::referee::Variant;
use crate::text::wrap::elide;
use crate::text::{Phrase, ToPhrase, joined, tr};
use crate::ui::boards;
use crate::ui::canvas::{Canvas, centre, row, split_left, split_top};
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::labels;
use crate::ui::widgets::list::{self, Line};
use crate::ui::widgets::preview::Preview;

const LIST_WIDTH: u16 = 36;
const LADDER_WIDTH: u16 = 52;
const MAX_ROOM: usize = 18;
const MAX_PLAYER: usize = 24;

pub(super) fn draw(canvas: &mut Canvas, page: &LobbyPage, session: &Session) {
    let guests = tr!("lobby.guests", count = page.listing.guests);
    let room = frame::title(canvas, tr!("lobby.title"), guests);
    let own_name = elide(&session.settings.player.name, MAX_PLAYER);
    let own_name = elide(&own_name, room.width.saturating_sub(1).into());
    canvas.text_right(room, own_name, canvas.theme.home);

    if page.ladder().is_some() {
        frame::status(canvas, tr!("ladder.about"), canvas.theme.muted);
    }
    let (tabs, body) = split_top(frame::body(canvas), 2);
    let ladders = GameKind::all().map(|game| tr!("ladder.of", game = game.label()));
    let labels = Vec::from_iter([tr!("lobby.tables")].into_iter().chain(ladders));
    frame::tabs(canvas, tabs, &labels, page.tab.row());
    let enter = match page.ladder() {
        Some(game) => {
            draw_ladder(
                canvas,
                body,
                page.listing.ladder(game),
                page.ladder_row.row(),
            );
            None
        }
        None => Some(draw_tables(canvas, body, page)),
    };
    let is_open = |room| {
        page.table(room)
            .is_some_and(|table| table.is_open && !page.is_own(table))
    };
    let has_free_seat = page.ladder().is_none()
        && matches!(&page.entries()[page.row()], Entry::Table(room) if is_open(room));
    let hints = [
        Some(KeyHint::choose_row()),
        enter.map(|label| KeyHint::new(Action::Choose, label)),
        has_free_seat.then(|| KeyHint::new(WATCH, tr!("lobby.key_watch"))),
        Some(KeyHint::sideways(tr!("keys.page"))),
        Some(KeyHint::back()),
    ];
    key_bar::draw(canvas, hints);
}

/// Draws the list of tables, and returns the label for Enter.
fn draw_tables(canvas: &mut Canvas, area: Rect, page: &LobbyPage) -> Phrase {
    let mut lines = Vec::new();
    for (heading, entries) in page
        .sections()
        .into_iter()
        .filter(|(_, entries)| !entries.is_empty())
    {
        lines.extend(
            heading
                .into_iter()
                .flat_map(|heading| [Line::Gap, Line::Heading(heading)]),
        );
        lines.extend(entries.iter().map(line));
    }

    let (gomoku, bingo) = (
        Variant::usual(GameKind::Gomoku),
        Variant::usual(GameKind::Bingo),
    );
    let mut enter = tr!("keys.open");
    let (preview, variant) = match &page.entries()[page.row()] {
        Entry::Table(room) if let Some(table) = page.table(room) => {
            enter = if table.is_open || page.is_own(table) {
                tr!("keys.play")
            } else {
                tr!("lobby.key_watch")
            };
            (
                Preview::new(room.game.label(), describe_table(table)),
                table.options.variant,
            )
        }
        Entry::Group(id)
            if let Some(group) = page.listing.groups.iter().find(|group| group.id == *id) =>
        {
            let caption = joined![group.progress, "\n", labels::group_terms(group)];
            (
                Preview::new(id.label(), caption),
                group.options.map_or(bingo, |it| it.variant),
            )
        }
        Entry::RoomByName => (
            Preview::new(tr!("lobby.by_name"), tr!("lobby.about_by_name")),
            gomoku,
        ),
        Entry::NewParty => (Preview::new(tr!("party.host"), tr!("party.about")), bingo),
        Entry::NewTournament => (
            Preview::new(tr!("contest.new"), tr!("contest.about")),
            gomoku,
        ),
        _ => (
            Preview::new(tr!("lobby.new_table"), tr!("lobby.about_new_table")),
            gomoku,
        ),
    };
    let picture = preview.draw_with_list(canvas, area, LIST_WIDTH, &lines, page.row());
    boards::draw_opening(canvas, picture, &variant.start(0, Seat::First), false);
    enter
}

fn line(entry: &Entry) -> Line {
    match entry {
        Entry::NewTable => Line::plain(tr!("lobby.new_table")),
        Entry::RoomByName => Line::plain(tr!("lobby.by_name")),
        Entry::NewParty => Line::plain(tr!("party.host")),
        Entry::NewTournament => Line::plain(tr!("contest.new")),
        Entry::Table(room) => {
            Line::noted(elide(&room.name, MAX_ROOM).to_phrase(), room.game.label())
        }
        Entry::Group(id) => Line::noted(elide(id.name(), MAX_ROOM).to_phrase(), id.label()),
    }
}

fn describe_table(table: &Summary) -> Phrase {
    let players = table.players.iter().map(|(name, rating)| {
        let rating = rating.map(|rating| format!(" ({rating})"));
        joined![elide(name, MAX_PLAYER), rating.unwrap_or_default()]
    });
    let watchers = (table.watchers > 0).then(|| tr!("table.watchers", count = table.watchers));
    let terms = Phrase::list(labels::options(table.options).chain(watchers), " · ");
    Phrase::list(players.chain([terms]), "\n")
}

fn draw_ladder(canvas: &mut Canvas, area: Rect, rows: &[LadderRow], selected: usize) {
    const PLACE_WIDTH: u16 = 5;
    const FIGURE_WIDTH: u16 = 9;
    let (theme, area) = (canvas.theme, centre(area, LADDER_WIDTH, area.height));
    if rows.is_empty() {
        canvas.paragraph_centred(
            centre(area, area.width, 3),
            tr!("ladder.empty"),
            theme.muted,
        );
        return;
    }
    let draw_row = |canvas: &mut Canvas, area, cells: [Phrase; 4], colour| {
        let (place, rest) = split_left(area, PLACE_WIDTH);
        let (name, figures) = split_left(rest, rest.width.saturating_sub(2 * FIGURE_WIDTH));
        let (rating, games) = split_left(figures, FIGURE_WIDTH);
        canvas.name(place, &cells[0], theme.muted);
        canvas.name(name, &cells[1], colour);
        canvas.text_right(rating, &cells[2], colour);
        canvas.text_right(games, &cells[3], colour);
    };
    let (head, body) = split_top(area, 1);
    let headings = [
        Phrase::default(),
        tr!("setting.name"),
        tr!("ladder.rating"),
        tr!("ladder.games"),
    ];
    draw_row(
        canvas,
        split_left(head, list::INDENT).1,
        headings,
        theme.accent,
    );
    for (y, at) in (0..).zip(list::page(rows.len(), selected, body.height)) {
        let line = list::entry_row(canvas, row(body, y), at, at == selected);
        let entry = &rows[at];
        let cells = [
            (at + 1).to_phrase(),
            entry.name.to_phrase(),
            entry.rating.to_phrase(),
            entry.games.to_phrase(),
        ];
        draw_row(canvas, line, cells, theme.text);
    }
}
