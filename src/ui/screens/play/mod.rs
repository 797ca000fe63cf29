//! A game: title and score, the board, what is beside it, a status line and the keys.

mod card_editor;
mod opening;
mod pause;
mod result;
mod score;
mod status;

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::app::Session;
use crate::app::play::{Play, SAY};
use crate::coach::Warning;
use crate::games::{AnyView, BoardView, BySeat, Digits, IllegalMove, Visibility};
use crate::keys::{Action, LEFT, RIGHT};
use crate::referee::{OpeningRule, Phase, Variant};
use crate::text::{Phrase, joined, tr};
use crate::ui::boards::{self, Scene};
use crate::ui::canvas::{Canvas, split_top};
use crate::ui::widgets::clock::ClockDisplay;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::sidebar::{self, MoveList};
use crate::ui::widgets::{confetti, face, frame, labels};

pub(super) fn draw(canvas: &mut Canvas, play: &Play, session: &Session) {
    let view = &play.view;
    match canvas.is_narrow() {
        true => score::draw_players_as_title(canvas, play),
        false => {
            let room = frame::title(canvas, view.kind().label(), subtitle(play, session));
            score::draw_right(canvas, room, play, session);
        }
    }
    if view.is_filling() {
        return card_editor::draw(canvas, play, session);
    }
    let (warning, mistake) = (play.warning(session), result::mistake_shown(canvas, play));
    let position = mistake.map_or_else(
        || play.shown_position(),
        |it| it.exercise.position().view(Visibility::Everything),
    );
    let mut scene = match mistake {
        Some(mistake) => result::scene_of_mistake(play, mistake, &position),
        None => scene(play, &position, warning.as_ref()),
    };
    if canvas.is_narrow() {
        scene.names = BySeat::from_fn(|seat| view.name_in(seat).short);
    }
    if view.is_covered() {
        return pause::draw(canvas, play, &scene, session);
    }

    // The result panel says it all where it has to take the status line's place.
    let is_said = view.is_over()
        && (canvas.is_narrow() || !matches!(position, AnyView::Gomoku(_) | AnyView::TicTacToe(_)));
    let (status, colour) = status::of(canvas, play, warning.as_ref(), session);
    draw_status(
        canvas,
        play,
        session,
        if is_said { Phrase::default() } else { status },
        colour,
    );
    draw_body(canvas, play, &scene, warning.as_ref(), session);
    key_bar::draw(canvas, key_hints(play));
    if result::shows_confetti(play) {
        confetti::draw(canvas, frame::body(canvas));
    }
}

fn scene<'a>(play: &'a Play, position: &'a AnyView, warning: Option<&Warning>) -> Scene<'a> {
    let view = &play.view;
    let has_cursor = view.is_playing() && !matches!(view.own_phase(), Some(Phase::Choose(_)));
    Scene {
        cursor: has_cursor.then(|| (play.cursor.point, play.cursor_seat())),
        clock_displays: ClockDisplay::both(view),
        ..Scene::within(view, position, play.replay.unwrap_or(view.moves.len()))
            .advised(view, play.hint, warning)
    }
}

/// Draws the board or the cards, and what goes beside or below them.
fn draw_body(
    canvas: &mut Canvas,
    play: &Play,
    scene: &Scene,
    warning: Option<&Warning>,
    session: &Session,
) {
    let (view, body) = (&play.view, frame::body(canvas));
    let result_rows = view
        .is_over()
        .then(|| result::rows_below(canvas, body.width, play, session));
    let room_for_cards = match result_rows {
        Some(_) => frame::body_above_notices(canvas, session),
        // The row that is kept for a longer status line is seldom used, so Bingo's letters may share it.
        None => Rect {
            height: body.height + u16::from(canvas.status_rows < 2 && !canvas.is_narrow()),
            ..body
        },
    };
    if let Some(band) =
        boards::draw_bingo_game(canvas, room_for_cards, scene, &view.moves, result_rows)
    {
        if view.is_over() {
            result::draw_below(canvas, band, play, session);
        }
        return;
    }
    let rows_below = result_rows.unwrap_or_else(|| opening::rows_needed(canvas, view, body.width));
    let area = sidebar::draw_board_and_split(canvas, scene, rows_below);
    match (canvas.is_narrow(), view.is_over()) {
        (true, true) => result::draw_below(canvas, area, play, session),
        (true, false) => _ = opening::draw(canvas, area, play),
        (false, _) => draw_sidebar(canvas, area, play, scene, warning, session),
    }
}

/// Draws the status line with the source's captions above it.
fn draw_status(canvas: &mut Canvas, play: &Play, session: &Session, status: Phrase, colour: Color) {
    let (theme, captions) = (canvas.theme, play.captions(session));
    let reminder = captions.reminder.map(|it| (it, theme.muted)).into_iter();
    let news = reminder.chain(captions.news.map(|it| (it, theme.accent)));
    frame::statuses(canvas, news.chain([(status, colour)]));
}

/// The variant unless it is the usual one, with renju's opening by name once it has one.
fn subtitle(play: &Play, session: &Session) -> Phrase {
    let view = &play.view;
    let rule = Some(view.options.opening()).filter(|&rule| rule != OpeningRule::None);
    let opening = view.opening_name().filter(|_| !view.is_covered());
    let parts = [
        (view.options.variant != Variant::usual(view.kind())).then(|| view.position.variant()),
        opening.or(rule.map(OpeningRule::label)),
        play.captions(session).subtitle,
    ];
    Phrase::list(parts.into_iter().flatten(), " · ")
}

fn draw_sidebar(
    canvas: &mut Canvas,
    mut area: Rect,
    play: &Play,
    scene: &Scene,
    warning: Option<&Warning>,
    session: &Session,
) {
    /// The rows that the other panels need beside an opponent's card, in play and at the end.
    const ROWS_IN_PLAY: u16 = 14;
    const ROWS_AT_END: u16 = 32;
    let view = &play.view;
    let needed = if view.is_over() {
        ROWS_AT_END
    } else {
        ROWS_IN_PLAY
    };
    let has_card = area.height >= needed + face::HEIGHT
        && area.width >= 30
        && opening::rows_needed(canvas, view, area.width) == 0;
    if let Some(level) = view.opponent_level().filter(|_| has_card) {
        area = face::draw_card(canvas, area, level, view.kind(), 1);
    }
    let rest = sidebar::players(canvas, area, view, scene);
    if opening::draw(canvas, rest, play).is_some() {
        return;
    }
    let rest = match view.is_over() {
        true => result::draw_in_sidebar(canvas, rest, play, session),
        false => draw_next_move(canvas, rest, scene, warning),
    };
    MoveList {
        view,
        current: view.is_over().then_some(scene.moves.len()),
        severity: &|_| None,
    }
    .draw(canvas, rest);
}

/// Draws what matters now and what Enter would do, and returns the room below.
fn draw_next_move(
    canvas: &mut Canvas,
    area: Rect,
    scene: &Scene,
    warning: Option<&Warning>,
) -> Rect {
    let (theme, position) = (canvas.theme, scene.position);
    let (aim, colour) = match warning {
        Some(warning) => (warning.remedy.advice(), theme.warning),
        None => (labels::goal(position.kind(), position.rule()), theme.text),
    };
    let (panel, rest) = split_top(
        area,
        canvas.rows_needed(&aim, area.width.saturating_sub(4)) + 3,
    );
    let inside = canvas.panel(panel, tr!("sidebar.now", number = scene.moves.len() + 1));
    let below = canvas.paragraph(inside, aim, colour);
    let mover = position.to_move();
    let aimed = scene
        .cursor
        .filter(|&(_, seat)| seat == mover)
        .and_then(|(cell, seat)| position.move_at(cell, seat));
    let enter = match aimed.map(|mv| (mv, position.check(mv))) {
        Some((mv, Ok(()))) => {
            tr!("sidebar.press").with("move", boards::move_label(canvas, position, mv))
        }
        Some((_, Err(IllegalMove::Forbidden(foul)))) => joined!["× ", foul.label()],
        _ => tr!("play.turn_of", name = position.side_name(mover)),
    };
    canvas.name(below, enter, theme.muted);
    rest
}

fn key_hints(play: &Play) -> Vec<KeyHint> {
    use Action::*;
    let view = &play.view;
    let hint = |action, label| play.allows(action).then(|| KeyHint::new(action, label));
    let hint_if = |applies: bool, action, label| hint(action, label).filter(|_| applies);
    let (undo, save) = (hint(Undo, tr!("keys.undo")), hint(Save, tr!("keys.save")));
    let say = hint(SAY, tr!("table.key_say"));
    let help = hint(Help, tr!("keys.rules"));
    let choose = [
        Some(KeyHint::choose_row()),
        hint(Choose, tr!("keys.confirm")),
    ];
    let mut hints = Vec::new();
    if view.is_over() {
        hints.extend(choose);
        hints.push(hint_if(
            play.mistake().is_some(),
            TryAgain,
            tr!("keys.try_again"),
        ));
        hints.extend([say, Some(KeyHint::sideways(tr!("keys.step")))]);
        hints.extend([
            hint(Review, tr!("keys.review")),
            hint(Analyse, tr!("keys.analyse")),
        ]);
        hints.extend([undo, save].into_iter().filter(|_| play.allows(Undo)));
    } else if view.is_watched() && play.allows(Pause) {
        hints.push(
            hint_if(view.is_paused, Choose, tr!("keys.go_on")).or(hint(Choose, tr!("keys.pause"))),
        );
        hints.extend([
            hint(RIGHT, tr!("keys.step")),
            hint(LEFT, tr!("keys.undo")),
            save,
        ]);
    } else if view.is_watched() {
        hints.push(help);
    } else {
        hints.extend(match view.own_phase() {
            Some(Phase::Choose(_)) => choose,
            _ => [
                Some(KeyHint::move_cursor()),
                hint(Choose, tr!("keys.place")),
            ],
        });
        hints.push(hint_if(play.origin.is_some(), Analyse, tr!("keys.analyse")));
        let advice =
            hint(Hint, tr!("keys.hint")).or(Some(KeyHint::new(Draw, tr!("table.key_draw"))));
        hints.extend([
            undo,
            hint(Pause, tr!("keys.pause")),
            help,
            advice,
            save.or(say),
        ]);
        let digits = view.kind().profile().digits;
        hints.push(match digits {
            Digits::SpellMove => Some(KeyHint::digits(
                &format!("1-{}", view.position.grid().area()),
                tr!("keys.type"),
            )),
            _ if play.allows(Redo) => Some(KeyHint::new(Redo, tr!("keys.redo"))),
            _ => Some(KeyHint::new(GiveUp, tr!("table.key_give_up"))),
        });
        hints.push(hint_if(
            digits == Digits::Unused,
            Numbers,
            tr!("keys.numbers"),
        ));
    }
    Vec::from_iter(hints.into_iter().flatten().chain([KeyHint::menu()]))
}
