//! A tournament: its standings, and the boards of each round.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::app::Session;
use crate::app::tournament::{Row, TournamentScreen};
use crate::group::tournament::{BoardRow, Standing, View};
use crate::keys::Action;
use crate::text::wrap::elide;
use crate::text::{Phrase, ToPhrase, joined, tr};
use crate::ui::canvas::{Canvas, centre, row, split_bottom, split_left, split_top};
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::qr::QrCode;
use crate::ui::widgets::{confetti, frame, labels, list};

const LIST_WIDTH: u16 = 60;
/// The least width of the standings or the QR code beside the list, and of the list beside them.
const SIDE_WIDTH: u16 = 37;
const GAP: u16 = 3;
const NUMBER_WIDTH: u16 = 4;
const FIGURE_WIDTH: u16 = 6;
const MAX_TITLE: usize = 20;

pub(super) fn draw(canvas: &mut Canvas, screen: &TournamentScreen, session: &Session) {
    let (theme, view, table) = (canvas.theme, &screen.view, &*screen.view.table);
    frame::title(
        canvas,
        elide(&table.title, MAX_TITLE),
        joined![
            table.rules.system.label(),
            " · ",
            labels::game_and_options(table.rules.options)
        ],
    );
    let link = session
        .link_to(&screen.id())
        .filter(|_| table.rounds.is_empty());
    let lines = [
        (
            table.headline(),
            if table.is_finished {
                theme.good
            } else {
                theme.accent
            },
        ),
        (
            view.detail(),
            if view.breaches.is_empty() {
                theme.text
            } else {
                theme.warning
            },
        ),
    ];
    let reminder = session
        .return_name
        .as_ref()
        .map(|name| tr!("table.way_back", name = name));
    let more = reminder.or(link.as_ref().map(|link| tr!("party.join_at", link = link)));
    frame::statuses(
        canvas,
        lines.into_iter().chain(
            more.filter(|_| !canvas.is_narrow())
                .map(|line| (line, theme.muted)),
        ),
    );

    let whole = frame::body(canvas);
    let code = link.and_then(|link| QrCode::of(&link, canvas));
    let code = code.filter(|code| {
        code.size(1).height <= whole.height && code.size(1).width + GAP + SIDE_WIDTH <= whole.width
    });
    let side_width = match &code {
        Some(code) => code.size(1).width,
        None if screen.round().is_some() && whole.width >= 2 * SIDE_WIDTH + GAP => {
            (whole.width / 2 - GAP).clamp(SIDE_WIDTH, LIST_WIDTH)
        }
        None => 0,
    };
    let beside = if side_width > 0 { side_width + GAP } else { 0 };
    let both = centre(whole, LIST_WIDTH + beside, whole.height);
    let (main, side) = split_left(both, both.width - beside);
    let side = split_left(side, GAP).1;

    let (tabs, body) = split_top(main, 2);
    let rounds = (1..=table.rounds.len()).map(|round| tr!("contest.round", round = round));
    frame::tabs(
        canvas,
        tabs,
        &Vec::from_iter([tr!("contest.standings")].into_iter().chain(rounds)),
        screen.tab.row(),
    );
    draw_list(canvas, body, screen);
    match code {
        Some(code) => code.draw(canvas, side, 1),
        None if side_width > 0 => {
            let inside = canvas.panel(side, tr!("contest.standings"));
            draw_headings(canvas, row(inside, 0), view);
            (1..inside.height)
                .zip(&table.standings)
                .for_each(|(y, standing)| draw_standing(canvas, row(inside, y), standing, view));
        }
        None => {}
    }
    confetti::draw(canvas, whole);
    let hints = [
        Some(KeyHint::choose_row()),
        Some(KeyHint::new(Action::Choose, tr!("keys.open"))),
        (!table.rounds.is_empty()).then(|| KeyHint::sideways(tr!("keys.page"))),
        Some(KeyHint::menu()),
    ];
    key_bar::draw(canvas, hints);
}

fn draw_list(canvas: &mut Canvas, area: Rect, screen: &TournamentScreen) {
    let (view, rows, selected) = (&screen.view, screen.rows(), screen.selection.row());
    let buttons = Vec::from_iter(rows.iter().map_while(Row::label));
    for (at, label) in buttons.iter().enumerate() {
        let line = list::entry_row(canvas, row(area, at as u16), at, at == selected);
        canvas.name(line, label, canvas.theme.heading());
    }
    let (head, mut body) = split_top(
        split_top(area, buttons.len() as u16 + 1).1,
        u16::from(screen.round().is_none()),
    );
    if screen.round().is_none() && !view.table.standings.is_empty() {
        draw_headings(canvas, split_left(head, list::INDENT).1, view);
    }
    if let Some(name) = screen
        .round()
        .and_then(|round| view.table.rounds[round].1.as_ref())
    {
        let foot;
        (body, foot) = split_bottom(
            split_top(body, (rows.len() - buttons.len() + 1) as u16).0,
            1,
        );
        canvas.name(
            split_left(foot, list::INDENT + NUMBER_WIDTH).1,
            tr!("contest.bye", name = name),
            canvas.theme.muted,
        );
    }
    let page = list::page(
        rows.len() - buttons.len(),
        selected.saturating_sub(buttons.len()),
        body.height,
    );
    let (first, end) = (page.start + buttons.len(), page.end + buttons.len());
    for (y, at) in (0..).zip(first..end) {
        let line = list::entry_row(canvas, row(body, y), at, at == selected);
        match rows[at] {
            Row::Standing(standing) => draw_standing(canvas, line, standing, view),
            Row::Board(board) => draw_board(canvas, line, board, view),
            _ => {}
        }
    }
    list::draw_scroll_marks(
        canvas,
        body,
        (page.start > 0).then(|| first - 1),
        (end < rows.len()).then_some(end),
    );
}

fn draw_cells(
    canvas: &mut Canvas,
    area: Rect,
    [place, name, figures @ ..]: [Phrase; 5],
    colour: Color,
) {
    let (number, mut rest) = split_left(area, NUMBER_WIDTH);
    canvas.name(number, place, canvas.theme.muted);
    let styles = [
        Style::from(colour).bold(),
        canvas.theme.muted.into(),
        canvas.theme.muted.into(),
    ];
    for (figure, style) in figures.into_iter().zip(styles).rev() {
        let (own, width);
        width = FIGURE_WIDTH.max(canvas.width(&figure));
        (rest, own) = split_left(rest, rest.width.saturating_sub(width));
        canvas.text_right(own, figure, style);
    }
    canvas.name(rest, name, colour);
}

fn draw_headings(canvas: &mut Canvas, area: Rect, view: &View) {
    let [first, second] = view.table.tie_breaks().map(|(short, _)| short.to_phrase());
    draw_cells(
        canvas,
        area,
        [
            Phrase::default(),
            tr!("setting.name"),
            tr!("contest.points"),
            first,
            second,
        ],
        canvas.theme.accent,
    );
}

fn draw_standing(canvas: &mut Canvas, area: Rect, standing: &Standing, view: &View) {
    let (theme, table) = (canvas.theme, &view.table);
    let (name, colour) = match table.name_of(standing) {
        name if !table.is_playing(standing) => (tr!("contest.withdrawn", name = name), theme.muted),
        name if table.is_finished && standing.place == 1 => (joined!["★ ", name], theme.star),
        name => (
            name.to_phrase(),
            if view.is_own(standing) {
                theme.home
            } else {
                theme.text
            },
        ),
    };
    let place = if table.rounds.is_empty() {
        Phrase::default()
    } else {
        standing.place.to_phrase()
    };
    let [first, second] = standing.tie_breaks.map(|points| points.to_phrase());
    draw_cells(
        canvas,
        area,
        [place, name, standing.points.to_phrase(), first, second],
        colour,
    );
}

fn draw_board(canvas: &mut Canvas, area: Rect, board: &BoardRow, view: &View) {
    const SCORE_WIDTH: u16 = 7;
    let theme = canvas.theme;
    let (number, rest) = split_left(area, NUMBER_WIDTH);
    canvas.name(number, board.board.number + 1, theme.muted);
    let (opener, rest) = split_left(rest, rest.width.saturating_sub(SCORE_WIDTH) / 2);
    let (score, responder) = split_left(rest, SCORE_WIDTH);
    let colour = if view.plays_at(board) {
        theme.home
    } else {
        theme.text
    };
    canvas.name(opener, &board.names.0[0], colour);
    canvas.text_centred(
        score,
        board.score(),
        if board.is_live {
            theme.good
        } else {
            theme.accent
        },
    );
    canvas.name(responder, &board.names.0[1], colour);
}
