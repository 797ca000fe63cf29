//! A game: title and score, the board, what is beside it, a status line and the keys.

use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::{Color, Style};

use crate::app::keys::{Action, LEFT, RIGHT};
use crate::app::play::{AFTERWARDS, Play, player_names};
use crate::app::{Input, Lane, Session};
use crate::games::{AnyView, Digits, Outcome, Seat, Visible};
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
    let record = play.record();
    let shown = play.replay.unwrap_or(record.moves().len());
    let position = record.earlier_view(shown, play.viewer());
    let room = frame::title(canvas, record.kind().label(), position.variant());
    draw_score(canvas, room, play, session);

    let warning = play.warning(session);
    let has_cursor = !play.is_over() && !play.is_watched();
    let scene = Scene {
        cursor: has_cursor.then(|| (play.cursor.point, record.seat_of(play.at_keyboard()))),
        hint: play.hint.as_ref().map(|hint| hint.mv),
        warned: warning
            .as_ref()
            .map(|warning| warning.points.clone())
            .unwrap_or_default(),
        ..Scene::within(play.record(), play.home(), &position, shown)
    };
    if boards::is_wide(record.kind()) {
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
    let names = player_names(play.record(), play.home());
    let name = |seat: Seat| elide(&canvas.translate(&names[seat].short), LONGEST_NAME_IN_SCORE);
    // "Player 1 1 – 0" would read as eleven.
    let gap = if name(play.home()).ends_with(|c: char| c.is_ascii_digit()) {
        "  "
    } else {
        " "
    };
    let mut parts = vec![
        (name(play.home()), Style::from(theme.home)),
        (
            format!("{gap}{} – {}{gap}", score.home, score.guest),
            Style::from(theme.text).bold(),
        ),
        (name(play.home().other()), Style::from(theme.guest)),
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
    let is_person = |seat| play.record().is_person(play.record().player_in(seat));
    match play.record().outcome() {
        Some(Outcome::Win(seat)) if is_person(seat) => canvas.theme.good,
        Some(Outcome::Win(seat)) if is_person(seat.other()) => canvas.theme.bad,
        _ => canvas.theme.accent,
    }
}

fn draw_sidebar(canvas: &mut Canvas, area: Rect, play: &Play, shown: usize) {
    let turn = (!play.is_over()).then(|| play.view().to_move());
    let mut rest = sidebar::players(canvas, area, play.record(), play.home(), turn);
    if play.is_over() {
        let (panel, below) = split_top(rest, AFTERWARDS.len() as u16 + 4);
        let colour = result_colour(canvas, play);
        let inside = canvas.framed(panel, "", colour, Style::new());
        let headline = elide(
            &canvas.translate(labels::standing(play.record(), play.home())),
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
    let moves = play.record().moves();
    MoveList {
        position: &play.view(),
        moves,
        home: play.home(),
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
    for (index, name) in (0..).zip(play.record().move_names()) {
        let line = split_left(row(room, index / per_row), index % per_row * CALL_WIDTH).1;
        let (seat, number) = (Seat::after(index.into()), usize::from(index) + 1);
        let style = Style::from(boards::seat_colour(canvas, seat, play.home()));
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
    let (theme, position) = (canvas.theme, &play.view());
    let mover = &player_names(play.record(), play.home())[position.to_move()];
    let total = play.record().moves().len();
    if let Some(shown) = play.replay {
        return (
            tr!("play.replaying", shown = shown, total = total),
            theme.text,
        );
    }
    if play.is_over() {
        let sentences = labels::ending(play.record(), play.home())
            .into_iter()
            .chain([labels::standing(play.record(), play.home())]);
        return (Phrase::list(sentences, " "), result_colour(canvas, play));
    }
    let turn = match mover.is_you {
        true => position.kind().profile().your_turn.clone(),
        false => tr!("play.turn_of", name = mover.short),
    };
    match (&play.hint, warning) {
        _ if play.handing_over => (tr!("play.hand_over", name = mover.short), theme.accent),
        _ if !play.cursor.digits.is_empty() => (
            tr!("play.typing", digits = play.cursor.digits),
            theme.accent,
        ),
        _ if session.is_thinking(Lane::Coach) => {
            (frame::busy(canvas, tr!("play.finding_hint")), theme.muted)
        }
        _ if session.is_thinking(Lane::Opponent) => (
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
            last_move(canvas, play, position).map_or(turn.clone(), |last| joined![last, ' ', turn]),
            theme.text,
        ),
    }
}

fn last_move(canvas: &Canvas, play: &Play, position: &AnyView) -> Option<Phrase> {
    let mv = boards::move_label(canvas, position, *play.record().moves().last()?);
    let name = &player_names(play.record(), play.home())[position.to_move().other()].short;
    let played = position.kind().profile().played.clone();
    Some(played.with("name", name).with("move", mv))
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
    let profile = play.record().kind().profile();
    let cells = format!("1-{}", play.view().grid().area());
    let extra = match profile.digits {
        Digits::SpellMove => KeyHint::digits(&cells, tr!("keys.type")),
        Digits::PickCell => KeyHint::digits(&cells, tr!("keys.jump")),
        Digits::Unused => KeyHint::new(Action::Redo, tr!("keys.redo")),
    };
    let (hint, help) = (
        KeyHint::new(Action::Hint, tr!("keys.hint")),
        KeyHint::new(Action::Help, tr!("keys.help")),
    );
    vec![
        KeyHint::move_cursor(),
        KeyHint::new(Action::Choose, profile.verb.clone()),
        undo,
        save,
        hint,
        extra,
        help,
        KeyHint::menu(),
    ]
}
