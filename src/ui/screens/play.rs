//! A game: title and score, the board, what is beside it, a status line and the keys.

use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::{Color, Style};

use crate::app::keys::{Action, LEFT, RIGHT};
use crate::app::play::{AFTERWARDS, Play, seat_names};
use crate::app::{Input, Session};
use crate::games::{AnyGame, Game, GameKind, Outcome, Seat};
use crate::text::{Phrase, joined, tr};
use crate::ui::boards::{self, Scene};
use crate::ui::canvas::{Canvas, centre, row, split_bottom, split_left, split_top};
use crate::ui::widgets::frame::{self, KeyHint};
use crate::ui::widgets::labels;
use crate::ui::widgets::sidebar::{self, MoveList};
use crate::ui::wrap::elide;

/// The rows below the Bingo cards, and the columns there that the choices take.
const STRIP_HEIGHT: u16 = 3;
const CHOICES_WIDTH: u16 = 20;
const LONGEST_NAME_IN_SCORE: usize = 12;

pub(super) fn draw(canvas: &mut Canvas, play: &Play, session: &Session) {
    let room = frame::title(
        canvas,
        play.kind().label(),
        labels::variant(play.position()),
    );
    draw_score(canvas, room, play, session);

    let history = &play.record.history;
    let shown = play.replay.unwrap_or(history.moves().len());
    let position = history.position_after(shown);
    let warning = play.warning(session);
    let has_cursor = !play.is_over() && !play.is_watched();
    let scene = Scene {
        cursor: has_cursor.then(|| (play.cursor.point, play.viewer())),
        hint: play.hint.as_ref().map(|hint| hint.mv),
        warned: warning
            .as_ref()
            .map(|warning| warning.points.clone())
            .unwrap_or_default(),
        face_up: play.face_up(),
        ..Scene::within(&play.record, play.home, &position, shown)
    };
    if play.kind() == GameKind::Bingo {
        draw_cards_and_calls(canvas, play, &scene, shown);
    } else {
        let beside = sidebar::beside_board(canvas, &scene);
        draw_sidebar(canvas, beside, play, shown);
    }

    let (status, colour) = status(
        canvas,
        play,
        warning.map(|warning| warning.message),
        session,
    );
    frame::status(canvas, session, &status, colour);
    frame::keys(canvas, key_hints(play));
}

fn draw_score(canvas: &mut Canvas, area: Rect, play: &Play, session: &Session) {
    let (theme, score) = (canvas.theme, play.score(session));
    let names = seat_names(&play.record, play.home);
    let name = |seat: Seat| elide(&canvas.translate(&names[seat].short), LONGEST_NAME_IN_SCORE);
    // "Player 1 1 – 0" would read as eleven.
    let gap = if name(play.home).ends_with(|c: char| c.is_ascii_digit()) {
        "  "
    } else {
        " "
    };
    let mut parts = vec![
        (name(play.home), Style::from(theme.home)),
        (
            format!("{gap}{} – {}{gap}", score.home, score.guest),
            Style::from(theme.text).bold(),
        ),
        (name(play.home.other()), Style::from(theme.guest)),
    ];
    if score.drawn > 0 {
        parts.push((
            format!(
                " · {}",
                canvas.translate(tr!("play.drawn", count = score.drawn))
            ),
            Style::from(theme.muted),
        ));
    }
    let width: u16 = parts.iter().map(|(text, _)| canvas.width(text)).sum();
    let mut rest = split_left(area, area.width.saturating_sub(width).max(1)).1;
    for (text, style) in parts {
        rest = canvas.text(rest, &text, style);
    }
}

fn result_colour(canvas: &Canvas, play: &Play) -> Color {
    match play.record.history.outcome() {
        Some(Outcome::Win(seat)) if play.is_person(seat) => canvas.theme.good,
        Some(Outcome::Win(seat)) if play.is_person(seat.other()) => canvas.theme.bad,
        _ => canvas.theme.accent,
    }
}

fn draw_sidebar(canvas: &mut Canvas, area: Rect, play: &Play, shown: usize) {
    let turn = (!play.is_over()).then(|| play.position().to_move());
    let mut rest = sidebar::players(canvas, area, &play.record, play.home, turn);
    if play.is_over() {
        let (panel, below) = split_top(rest, AFTERWARDS.len() as u16 + 4);
        let colour = result_colour(canvas, play);
        let inside = canvas.framed(panel, "", colour, Style::new());
        let headline = elide(
            &canvas.translate(labels::standing(&play.record, play.home)),
            inside.width.into(),
        );
        canvas.text_centred(inside, &headline, Style::from(colour).bold());
        sidebar::choices(
            canvas,
            split_top(inside, 2).1,
            &AFTERWARDS,
            play.afterwards.row(),
        );
        rest = below;
    }
    let moves = play.record.history.moves();
    MoveList {
        position: play.position(),
        moves,
        home: play.home,
        current: play.is_over().then_some(shown),
        flaw: &|_| None,
    }
    .draw(canvas, rest);
}

fn draw_cards_and_calls(canvas: &mut Canvas, play: &Play, scene: &Scene, shown: usize) {
    // The strip's last row is seldom used, so it may share the row that is kept for notices.
    let body = Rect {
        y: 2,
        ..frame::body(canvas)
    };
    let cards = boards::measure(
        canvas,
        scene,
        Size::new(body.width, body.height - STRIP_HEIGHT),
    );
    let both = centre(
        body,
        cards.width.max(body.width.min(78)),
        cards.height + STRIP_HEIGHT + 1,
    );
    let (above, strip) = split_bottom(both, STRIP_HEIGHT);
    boards::draw(canvas, split_top(above, cards.height).0, scene);

    let (calls, choices) = split_left(
        strip,
        strip.width - if play.is_over() { CHOICES_WIDTH } else { 0 },
    );
    draw_calls(canvas, calls.inner(Margin::new(2, 0)), play, shown);
    if play.is_over() {
        sidebar::choices(canvas, choices, &AFTERWARDS, play.afterwards.row());
    }
}

/// The calls in order, each in its caller's colour, and the first caller's bold as well.
fn draw_calls(canvas: &mut Canvas, area: Rect, play: &Play, shown: usize) {
    const CALL_WIDTH: u16 = 4;
    let label = joined![tr!("bingo.calls"), ' '];
    canvas.text(area, &label, canvas.theme.muted);
    let room = split_left(area, canvas.width(&label)).1;
    let per_row = (room.width / CALL_WIDTH).max(1);
    for (index, name) in (0..).zip(play.record.history.move_names()) {
        let line = split_left(row(room, index / per_row), index % per_row * CALL_WIDTH).1;
        let (seat, number) = (Seat::after(index.into()), usize::from(index) + 1);
        let style = Style::from(boards::seat_colour(canvas, seat, play.home));
        let style = if seat == Seat::First {
            style.bold()
        } else {
            style
        };
        let is_current = play.replay.is_some() && number == shown;
        canvas.text(
            line,
            format!("{}{name:>2}", if is_current { "▸" } else { " " }),
            style,
        );
        if play.is_over() {
            canvas.target(split_left(line, CALL_WIDTH).0, Input::Position(number));
        }
    }
}

fn status(
    canvas: &Canvas,
    play: &Play,
    warning: Option<Phrase>,
    session: &Session,
) -> (Phrase, Color) {
    let (theme, position) = (canvas.theme, play.position());
    let mover = &seat_names(&play.record, play.home)[position.to_move()];
    let total = play.record.history.moves().len();
    if let Some(shown) = play.replay {
        return (
            tr!("play.replaying", shown = shown, total = total),
            theme.text,
        );
    }
    if play.is_over() {
        let reasons = [
            labels::concession(&play.record, play.home),
            play.fault.clone(),
        ];
        let sentences = reasons
            .into_iter()
            .flatten()
            .chain([labels::standing(&play.record, play.home)]);
        return (Phrase::list(sentences, " "), result_colour(canvas, play));
    }
    let turn = match (mover.is_you, position) {
        (true, AnyGame::Bingo(_)) => tr!("play.your_call"),
        (true, _) => tr!("play.your_turn"),
        (false, _) => tr!("play.turn_of", name = mover.short),
    };
    match (&play.hint, warning) {
        _ if play.handing_over => (tr!("play.hand_over", name = mover.short), theme.accent),
        _ if !play.cursor.digits.is_empty() => (
            tr!("play.typing", digits = play.cursor.digits),
            theme.accent,
        ),
        _ if session.is_thinking() && play.awaits_person() => {
            (frame::busy(canvas, tr!("play.finding_hint")), theme.muted)
        }
        _ if session.is_thinking() => (
            frame::busy(canvas, tr!("play.thinking", name = mover.short)),
            theme.muted,
        ),
        _ if play.paused => (joined![tr!("play.paused"), ' ', turn], theme.accent),
        (Some(hint), _) => (
            tr!(
                "play.hint",
                reason = hint
                    .reason
                    .describe(&boards::move_label(canvas, position, hint.mv))
            ),
            theme.good,
        ),
        (None, Some(warning)) => (joined![warning, ' ', turn], theme.warning),
        (None, None) => (
            last_move(canvas, play).map_or(turn.clone(), |last| joined![last, ' ', turn]),
            theme.text,
        ),
    }
}

fn last_move(canvas: &Canvas, play: &Play) -> Option<Phrase> {
    let position = play.position();
    let mv = boards::move_label(canvas, position, *play.record.history.moves().last()?);
    let name = &seat_names(&play.record, play.home)[position.to_move().other()].short;
    Some(match position {
        AnyGame::Bingo(_) => tr!("play.called", name = name, number = mv),
        _ => tr!("play.played", name = name, point = mv),
    })
}

fn key_hints(play: &Play) -> Vec<KeyHint> {
    let undo = KeyHint::new(Action::Undo, tr!("keys.undo"));
    let save = KeyHint::new(Action::Save, tr!("keys.save"));
    if play.is_over() {
        let choose = KeyHint::new(Action::Choose, tr!("keys.confirm"));
        let review = KeyHint::new(Action::Review, tr!("keys.review"));
        return vec![
            KeyHint::choose_row(),
            choose,
            KeyHint::sideways(tr!("keys.step")),
            review,
            undo,
            save,
            KeyHint::menu(),
        ];
    }
    if play.is_watched() {
        let pause = KeyHint::new(
            Action::Choose,
            if play.paused {
                tr!("keys.go_on")
            } else {
                tr!("keys.pause")
            },
        );
        return vec![
            pause,
            KeyHint::new(RIGHT, tr!("keys.step")),
            KeyHint::new(LEFT, tr!("keys.undo")),
            save,
            KeyHint::menu(),
        ];
    }
    let (verb, extra) = match play.kind() {
        GameKind::Bingo => (tr!("keys.call"), KeyHint::digits("1-25", tr!("keys.type"))),
        GameKind::TicTacToe => (tr!("keys.place"), KeyHint::digits("1-9", tr!("keys.jump"))),
        GameKind::Gomoku => (
            tr!("keys.place"),
            KeyHint::new(Action::Redo, tr!("keys.redo")),
        ),
    };
    let (hint, help) = (
        KeyHint::new(Action::Hint, tr!("keys.hint")),
        KeyHint::new(Action::Help, tr!("keys.help")),
    );
    vec![
        KeyHint::move_cursor(),
        KeyHint::new(Action::Choose, verb),
        undo,
        save,
        hint,
        extra,
        help,
        KeyHint::menu(),
    ]
}
