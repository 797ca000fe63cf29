//! A round: the calls, the players, one's own card, and the cards that have won.

use ratatui::layout::{Rect, Size};

use super::{calls, fitting_code, players};
use crate::app::party::PartyScreen;
use crate::group::party::{Stage, View};
use crate::text::{Phrase, tr};
use crate::ui::boards::ShownCard;
use crate::ui::canvas::{Canvas, centre, row, split_bottom, split_left, split_top};

/// From this size on, the board lies across the screen under the ball.
const STAGE: Size = Size::new(110, 30);
const SIDE_WIDTH: u16 = 37;
const LIST_WIDTH: u16 = 19;
const UPRIGHT_BOARD_WIDTH: u16 = 20;
/// The smallest card on which a marked number still has room for its star.
const SMALL_CARD: Size = Size::new(22, 7);

fn split_right(area: Rect, width: u16) -> (Rect, Rect) {
    let (left, right) = split_left(area, area.width.saturating_sub(width));
    (
        Rect {
            width: left.width.saturating_sub(1),
            ..left
        },
        right,
    )
}

pub(super) fn draw(canvas: &mut Canvas, body: Rect, party: &PartyScreen, link: Option<&str>) {
    match () {
        _ if canvas.is_narrow() => draw_narrow(canvas, body, party),
        _ if body.width >= STAGE.width && body.height >= STAGE.height => {
            draw_stage(canvas, body, party, link)
        }
        _ => draw_columns(canvas, body, party, link),
    }
}

/// After a win, a player's own card stays in view only while they may still claim with it.
fn shows_own_card(view: &View) -> bool {
    view.card().is_some() && (view.hall.stage == Stage::Calling || view.may_claim())
}

/// Draws the QR code in the top right corner of `room` if it fits, and returns the rows below it.
fn draw_code(canvas: &mut Canvas, room: Rect, link: Option<&str>) -> Rect {
    let Some(code) = link.and_then(|link| fitting_code(canvas, link, room)) else {
        return room;
    };
    let (corner, rest) = split_top(room, code.size(1).height);
    code.draw(canvas, split_right(corner, code.size(1).width).1, 1);
    split_top(rest, 1).1
}

fn draw_stage(canvas: &mut Canvas, body: Rect, party: &PartyScreen, link: Option<&str>) {
    let (view, hall) = (&party.view, &*party.view.hall);
    let (main, side) = split_right(body, SIDE_WIDTH + 4);
    let below_code = draw_code(canvas, side, link);
    let list = canvas.panel(below_code, tr!("sidebar.players"));
    players::draw(canvas, list, view);

    let is_won = hall.stage == Stage::Won;
    let (mut top, board) = split_bottom(
        main,
        if is_won {
            0
        } else {
            calls::flat_height(hall, main.width, 2 * main.height / 5)
        },
    );
    top.height -= 1;
    if shows_own_card(view) {
        let own;
        (top, own) = split_right(
            top,
            ShownCard::size(Size::new(top.width / 2, top.height)).width + 2,
        );
        draw_own_card(canvas, own, party);
    }
    if is_won {
        return draw_winners(canvas, top, view);
    }
    calls::draw_board(canvas, board, hall, true);
    calls::draw_latest(canvas, top, hall);
}

fn draw_columns(canvas: &mut Canvas, body: Rect, party: &PartyScreen, link: Option<&str>) {
    let (view, hall) = (&party.view, &*party.view.hall);
    let is_won = hall.stage == Stage::Won;
    let (main, side) = split_right(
        centre(body, STAGE.width, body.height),
        if is_won && !shows_own_card(view) {
            LIST_WIDTH + 5
        } else {
            SIDE_WIDTH
        },
    );
    let mut list = side;
    if shows_own_card(view) {
        draw_own_card(canvas, side, party);
    } else if !is_won {
        list = draw_code(canvas, side, link);
    }
    let is_side_free = !shows_own_card(view) && list == side;
    if is_side_free {
        let inside = canvas.panel(
            side,
            if is_won {
                tr!("party.scores")
            } else {
                tr!("sidebar.players")
            },
        );
        players::draw(canvas, inside, view);
    }
    if is_won {
        return draw_winners(canvas, main, view);
    }
    let (left, board) = split_right(main, UPRIGHT_BOARD_WIDTH);
    calls::draw_board(canvas, board, hall, false);
    let (ball, below) = split_top(
        left,
        if is_side_free {
            left.height
        } else {
            (left.width / 2 + 2).min(2 * left.height / 3)
        },
    );
    calls::draw_latest(canvas, ball, hall);
    players::draw(canvas, below, view);
}

/// There is room for one card or for the board, under a line of the latest calls.
fn draw_narrow(canvas: &mut Canvas, body: Rect, party: &PartyScreen) {
    const LATEST_CALLS: usize = 7;
    let (view, hall) = (&party.view, &*party.view.hall);
    let latest = hall
        .calls
        .iter()
        .rev()
        .take(LATEST_CALLS)
        .map(|&number| hall.rules.call_name(number).replace(' ', ""));
    canvas.name(
        row(body, 0),
        Phrase::list(latest, "  "),
        canvas.theme.heading(),
    );
    let rest = split_top(body, 1).1;
    if shows_own_card(view) {
        draw_own_card(canvas, rest, party);
    } else if hall.stage == Stage::Won {
        draw_winners(canvas, rest, view);
    } else {
        let (list, board) = split_right(rest, UPRIGHT_BOARD_WIDTH);
        calls::draw_board(canvas, board, hall, false);
        players::draw(canvas, split_top(list, 1).1, view);
    }
}

fn draw_own_card(canvas: &mut Canvas, room: Rect, party: &PartyScreen) {
    if let Some(((card, marks), hand)) = party.view.card().zip(party.view.hand.as_ref()) {
        let cursor = party.is_playing().then_some(party.card_editor.cursor);
        ShownCard {
            owner: &hand.name,
            card,
            marks,
            winning: 0,
            cursor,
            colour: canvas.theme.home,
        }
        .draw(canvas, room);
    }
}

/// The word BINGO over as many of the winning cards as fit side by side.
fn draw_winners(canvas: &mut Canvas, area: Rect, view: &View) {
    let hall = &*view.hall;
    let count = (hall.winners.len() as u16)
        .min(area.width / (SMALL_CARD.width + 1))
        .max(1);
    let banner_rows = (area.height / 5).max(3);
    let size = ShownCard::size(Size::new(
        area.width / count - 1,
        area.height.saturating_sub(banner_rows),
    ));
    let (banner, cards) = split_top(
        centre(area, area.width, banner_rows + size.height),
        banner_rows,
    );
    calls::draw_banner(canvas, banner);
    let mut rest = centre(cards, count * (size.width + 1), size.height);
    for winner in hall.winners.iter().take(count.into()) {
        let place;
        (place, rest) = split_left(rest, size.width + 1);
        let (card, winning) = (winner.card, hall.winning_cells(winner));
        ShownCard {
            owner: &winner.name,
            card,
            marks: card.called(&hall.calls),
            winning,
            cursor: None,
            colour: canvas.theme.good,
        }
        .draw(canvas, place);
    }
}
