//! The explorer's panel: each next move with its results, and the games that reach the position.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::app::Session;
use crate::app::study::{CHOOSE_GAMES, ExplorerPanel, Focus, Study};
use crate::explorer::{Explorer, NextMove};
use crate::formats::Listing;
use crate::games::{BoardView, Game};
use crate::text::wrap::elide;
use crate::text::{Phrase, joined, tr};
use crate::ui::boards;
use crate::ui::canvas::{Canvas, row, split_left, split_top};
use crate::ui::widgets::list;

const BETWEEN_NAMES: &str = " - ";
const MOVE_WIDTH: u16 = 4;
const GAMES_WIDTH: u16 = 6;
const SCORE_WIDTH: u16 = 5;
/// A panel with fewer rows shows either the moves or the games, without headings.
const MIN_ROWS_FOR_BOTH: u16 = 6;
/// A narrower row has no room for a game's year.
const MIN_WIDTH_FOR_YEAR: u16 = 30;

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    study: &Study,
    panel: &ExplorerPanel,
    session: &Session,
) {
    let title = session
        .explorer
        .as_ref()
        .map_or(tr!("explorer.title"), Explorer::title);
    let title = elide(
        &canvas.translate(title),
        usize::from(area.width).saturating_sub(6),
    );
    let inside = match study.focus {
        Focus::Explorer => canvas.focused_panel(area, title),
        Focus::Board | Focus::Moves => canvas.panel(area, title),
    };
    let Some(explorer) = &session.explorer else {
        return;
    };
    let (next, games) = (&panel.findings.next, &panel.findings.games);
    if games.is_empty() {
        let advice = tr!("explorer.advice", key = canvas.keys.caption(CHOOSE_GAMES));
        canvas.paragraph(
            inside,
            joined![explorer.summary(&panel.findings), ' ', advice],
            canvas.theme.muted,
        );
        return;
    }
    let (moves_area, games_area) = match (inside.height >= MIN_ROWS_FOR_BOTH, panel.selected_move())
    {
        (true, _) => draw_headings(canvas, inside, study, explorer, panel),
        (false, Some(_)) => (inside, Rect::ZERO),
        (false, None) => (Rect::ZERO, inside),
    };
    let selected = (study.focus == Focus::Explorer).then(|| panel.selection.row());
    for (line, index) in rows(canvas, moves_area, 0..next.len(), selected) {
        draw_move(
            canvas,
            line,
            study,
            &next[index],
            explorer.catalogue().library.is_some(),
        );
    }
    for (line, index) in rows(
        canvas,
        games_area,
        next.len()..next.len() + games.len(),
        selected,
    ) {
        match explorer.catalogue().library {
            Some(_) => _ = canvas.text(line, tr!("explorer.open_library"), canvas.theme.text),
            None => draw_game(canvas, line, &explorer.catalogue().listings[games[index]]),
        }
    }
}

/// Shares `area` between the moves and the games, and gives the room under each one's heading.
fn draw_headings(
    canvas: &mut Canvas,
    area: Rect,
    study: &Study,
    explorer: &Explorer,
    panel: &ExplorerPanel,
) -> (Rect, Rect) {
    let (findings, muted) = (&panel.findings, canvas.theme.muted);
    let room = usize::from(area.height) - 2;
    let for_games = findings.games.len().min(room * 2 / 5);
    let (moves, games) = split_top(area, 1 + findings.next.len().min(room - for_games) as u16);
    let [(move_heading, moves), (game_heading, games)] =
        [moves, games].map(|part| split_top(part, 1));
    if explorer.catalogue().library.is_none() {
        let (count, rest) = split_left(move_heading, list::INDENT + MOVE_WIDTH + GAMES_WIDTH);
        canvas.text_right(count, tr!("explorer.games"), muted);
        let (rest, side) = (
            split_left(rest, 2).1,
            study.view().side_name(study.history.position().to_move()),
        );
        let whose = Some(tr!("explorer.score_of", side = side))
            .filter(|whose| canvas.width(whose) <= rest.width);
        canvas.text(rest, whose.unwrap_or(tr!("explorer.score")), muted);
        let total = explorer.game_count();
        canvas.text(
            game_heading,
            tr!(
                "collection.count",
                shown = findings.games.len(),
                total = total
            ),
            muted,
        );
    }
    (moves, games)
}

/// Draws the pointer and the scroll marks for the panel's rows of these `numbers`. Gives the room
/// in each visible row, with its index among them.
fn rows(
    canvas: &mut Canvas,
    area: Rect,
    numbers: Range<usize>,
    selected: Option<usize>,
) -> Vec<(Rect, usize)> {
    if area.is_empty() {
        return Vec::new();
    }
    let current = selected
        .filter(|row| numbers.contains(row))
        .map_or(0, |row| row - numbers.start);
    let page = list::page(numbers.len(), current, area.height);
    let (above, below) = (
        page.start.checked_sub(1),
        Some(page.end).filter(|&next| next < numbers.len()),
    );
    let number = |index| numbers.start + index;
    list::draw_scroll_marks(canvas, area, above.map(number), below.map(number));
    let line = |(y, index)| {
        (
            list::entry_row(
                canvas,
                row(area, y),
                number(index),
                selected == Some(number(index)),
            ),
            index,
        )
    };
    (0..).zip(page).map(line).collect()
}

fn draw_move(canvas: &mut Canvas, line: Rect, study: &Study, next: &NextMove, is_library: bool) {
    let theme = canvas.theme;
    let (name, rest) = split_left(line, MOVE_WIDTH);
    canvas.name(
        name,
        boards::move_label(canvas, &study.view(), next.mv),
        theme.strong(),
    );
    if is_library {
        canvas.name(rest, &next.remark, theme.text);
        return;
    }
    let (games, rest) = split_left(rest, GAMES_WIDTH);
    canvas.text_right(games, next.games.to_string(), theme.text);
    let Some(score) = next.score() else {
        return;
    };
    let (percent, rest) = split_left(rest, SCORE_WIDTH + 1);
    canvas.text_right(percent, format!("{:.0}%", 100.0 * score), theme.text);
    // Wins, draws and losses differ in shape too, so that the bar needs no colour.
    let (mut bar, finished) = (split_left(rest, 1).1, next.wins + next.draws + next.losses);
    let width = usize::from(bar.width);
    let end = |games: usize| (games * width + finished / 2) / finished;
    let (wins, unbeaten) = (end(next.wins), end(next.wins + next.draws));
    for (sign, cells, colour) in [
        ("■", wins, theme.good),
        ("=", unbeaten - wins, theme.muted),
        ("─", width - unbeaten, theme.bad),
    ] {
        bar = canvas.name(bar, sign.repeat(cells), colour);
    }
}

fn draw_game(canvas: &mut Canvas, line: Rect, game: &Listing) {
    let year = game
        .date
        .get(..4)
        .filter(|_| line.width >= MIN_WIDTH_FOR_YEAR);
    let facts = Phrase::list(year.into_iter().chain([game.score()]), " ");
    let room = canvas.text_right(line, joined![' ', facts], canvas.theme.muted);
    let [black, white] = game
        .names
        .each_ref()
        .map(|name| if name.is_empty() { "?" } else { name });
    // Black's name may take more than half of the room if White's is short.
    let room_for_names = room.width.saturating_sub(canvas.width(BETWEEN_NAMES));
    let for_black = (room_for_names / 2).max(room_for_names.saturating_sub(canvas.width(white)));
    let (left, rest) = split_left(room, for_black.min(canvas.width(black)));
    canvas.name(left, black, canvas.theme.text);
    let rest = canvas.name(rest, BETWEEN_NAMES, canvas.theme.muted);
    canvas.name(rest, white, canvas.theme.text);
}
