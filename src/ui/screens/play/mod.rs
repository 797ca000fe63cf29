//! A game: title and score, the board, what is beside it, a status line and the keys.

mod card_editor;
mod opening;
mod pause;
mod result;
mod score;

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::app::keys::{Action, LEFT, RIGHT};
use crate::app::play::{Play, SAY};
use crate::app::{Session, WorkerSlot};
use crate::games::{AnyMove, BoardView, Digits, IllegalMove};
use crate::referee::{Act, Choice, Decision, GameView, OpeningRule, Phase};
use crate::text::{Phrase, joined, tr};
use crate::ui::boards::{self, Scene};
use crate::ui::canvas::{Canvas, split_top};
use crate::ui::widgets::clock::ClockDisplay;
use crate::ui::widgets::frame::{self, KeyHint};
use crate::ui::widgets::sidebar::{self, MoveList};
use crate::ui::widgets::{confetti, labels};

pub(super) fn draw(canvas: &mut Canvas, play: &Play, session: &Session) {
    let (view, position) = (&play.view, play.shown_position());
    let room = frame::title(canvas, view.kind().label(), subtitle(play, session));
    score::draw_right(canvas, room, play, session);
    if view.is_filling() {
        return card_editor::draw(canvas, play, session);
    }

    let warning = play.warning(session);
    let has_cursor = view.is_playing() && !matches!(view.own_phase(), Some(Phase::Choose(_)));
    let phase = if view.is_over() {
        &Phase::Move
    } else {
        &view.phase
    };
    let scene = Scene {
        cursor: has_cursor.then(|| (play.cursor.point, play.cursor_seat())),
        zone: match *phase {
            Phase::PlaceWithin(reach) => Some(reach),
            _ => None,
        },
        offers: phase.offers().to_vec(),
        clock_displays: ClockDisplay::both(view),
        hint: play.hint.as_ref().map(|hint| hint.mv),
        warned: warning.iter().flat_map(|it| it.points.clone()).collect(),
        ..Scene::within(view, &position, play.replay.unwrap_or(view.moves.len()))
    };
    if view.is_covered() {
        return pause::draw(canvas, play, &scene, session);
    }
    let (status, colour) = status(canvas, play, warning.map(|it| it.message), session);
    // The row that is kept for notices is seldom used, so Bingo's letters may share it.
    let body = frame::body(canvas);
    let whole = Rect {
        height: body.height + 1,
        ..body
    };
    let replay = view.is_over().then_some(&view.moves[..]);
    let band = boards::draw_bingo_game(canvas, whole, &scene, replay);
    if band.is_none() {
        let beside = sidebar::draw_board_and_split(canvas, &scene);
        draw_sidebar(canvas, beside, play, &scene, session);
    }
    if let Some(band) = band.filter(|_| play.view.is_over()) {
        let news = draw_status(canvas, play, session, Phrase::default(), colour);
        result::draw_below_cards(canvas, band, news.y, play, session);
    } else {
        draw_status(canvas, play, session, status, colour);
    }
    frame::keys(canvas, key_hints(play));
    if result::shows_confetti(play) {
        confetti::draw(canvas, body);
    }
}

/// Draws the status line with the source's captions above it, and returns their area.
fn draw_status(
    canvas: &mut Canvas,
    play: &Play,
    session: &Session,
    status: Phrase,
    colour: Color,
) -> Rect {
    let (theme, captions) = (canvas.theme, play.captions(session));
    let reminder = captions.reminder.map(|it| (it, theme.muted)).into_iter();
    let news = reminder.chain(captions.news.map(|it| (it, theme.accent)));
    frame::statuses(canvas, session, news.chain([(status, colour)]))
}

/// The variant, with renju's opening by name once it has one.
fn subtitle(play: &Play, session: &Session) -> Phrase {
    let view = &play.view;
    let rule = Some(view.options.opening()).filter(|&rule| rule != OpeningRule::None);
    let opening = view.opening_name().filter(|_| !view.is_covered());
    let parts = [
        Some(view.position.variant()).filter(|it| *it != Phrase::default()),
        opening.or(rule.map(OpeningRule::label)),
        play.captions(session).subtitle,
    ];
    Phrase::list(parts.into_iter().flatten(), " · ")
}

fn draw_sidebar(canvas: &mut Canvas, area: Rect, play: &Play, scene: &Scene, session: &Session) {
    let rest = sidebar::players(canvas, area, &play.view, scene);
    if !play.view.is_over() && opening::draw(canvas, rest, play).is_some() {
        return;
    }
    let rest = match play.view.is_over() {
        true => result::draw_in_sidebar(canvas, rest, play, session),
        false => draw_next_move(canvas, rest, scene),
    };
    MoveList {
        view: &play.view,
        current: play.view.is_over().then_some(scene.moves.len()),
        severity: &|_| None,
    }
    .draw(canvas, rest);
}

/// Draws what Enter would do and the game's goal, and returns the room below.
fn draw_next_move(canvas: &mut Canvas, area: Rect, scene: &Scene) -> Rect {
    let (theme, position) = (canvas.theme, scene.position);
    let goal = &position.kind().profile().goal;
    let goal_rows = canvas.rows_needed(goal, area.width.saturating_sub(4));
    let (panel, rest) = split_top(area, goal_rows + 3);
    let inside = canvas.panel(panel, tr!("sidebar.now", number = scene.moves.len() + 1));
    let (first_row, below) = split_top(inside, 1);
    let mover = position.to_move();
    let advice = match scene.cursor.filter(|&(_, seat)| seat == mover) {
        Some((cell, seat)) => match position
            .move_at(cell, seat)
            .map(|mv| (mv, position.check(mv)))
        {
            Some((mv, Ok(()))) => {
                tr!("sidebar.press").with("move", boards::move_label(canvas, position, mv))
            }
            Some((_, Err(IllegalMove::Forbidden(foul)))) => joined!["× ", foul.label()],
            _ => tr!("sidebar.pick"),
        },
        None => tr!("play.turn_of", name = position.side_name(mover)),
    };
    canvas.name(first_row, advice, theme.strong());
    canvas.paragraph(below, goal, theme.muted);
    rest
}

fn status(
    canvas: &Canvas,
    play: &Play,
    warning: Option<Phrase>,
    session: &Session,
) -> (Phrase, Color) {
    let (theme, view) = (canvas.theme, &play.view);
    if let Some(replaying) = result::replay_status(play) {
        return (replaying, theme.text);
    }
    if view.is_over() {
        return (
            labels::ending_and_verdict(view),
            result::colour(canvas, play),
        );
    }
    let (mover, with_spinner) = (view.name(view.to_act), |text| {
        (frame::with_spinner(canvas, text), theme.muted)
    });
    let turn = match mover.is_you {
        true => tr!("play.your_turn"),
        false if view.phase == Phase::Fill => tr!("waiting.fill", name = mover.short),
        false => tr!("play.turn_of", name = mover.short),
    };
    let after_last_turn =
        |text: Phrase| Phrase::list(last_turn(canvas, view).into_iter().chain([text]), " ");
    match (&play.hint, warning) {
        _ if view.awaits_opening => with_spinner(tr!("play.finding_opening")),
        _ if view.is_handing_over() => (tr!("play.hand_over", name = mover.short), theme.accent),
        _ if !play.cursor.digits.is_empty() => (
            tr!("play.typing", digits = play.cursor.digits),
            theme.accent,
        ),
        _ if session.is_thinking(WorkerSlot::Coach) => with_spinner(tr!("play.finding_hint")),
        _ if session.is_thinking(WorkerSlot::Opponent) => {
            with_spinner(tr!("play.thinking", name = mover.short))
        }
        _ if view.is_paused => (joined![tr!("play.paused"), ' ', turn], theme.accent),
        (Some(hint), _) => {
            let mv = boards::move_label(canvas, &view.position, hint.mv);
            (
                tr!("play.hint", reason = hint.reason.describe(&mv)),
                theme.good,
            )
        }
        (None, _) if let Some(asked) = view.asked_for_draw() => {
            let offered = tr!("draw.offered", name = view.name(asked.other()).short);
            (
                joined![offered, ' ', tr!("draw.how_to_answer")],
                theme.accent,
            )
        }
        (None, _) if let Some(prompt) = opening::prompt(play) => {
            let is_news = view.acts.last().is_some_and(|act| act.by() != view.to_act);
            match is_news && !matches!(view.phase, Phase::Pick(_)) {
                true => (after_last_turn(prompt), theme.accent),
                false => (prompt, theme.accent),
            }
        }
        (None, Some(warning)) => (joined![warning, ' ', turn], theme.warning),
        (None, None) => (after_last_turn(turn), theme.text),
    }
}

/// Describes the latest act. If the same player took a colour just before it, that comes first.
fn last_turn(canvas: &Canvas, view: &GameView) -> Option<Phrase> {
    let (&latest, earlier) = view.acts.split_last()?;
    let choice = earlier.last().copied().filter(|&act| {
        let is_unseen = act.by() == latest.by() && act.by() != view.acting_player();
        is_unseen && matches!(act, Act::Decision(made) if matches!(made.choice, Choice::Take(_)))
    });
    let acts = choice.into_iter().chain([latest]);
    let sentences = acts.map(|act| describe_act(canvas, view, act));
    Some(Phrase::list(sentences, " "))
}

fn describe_act(canvas: &Canvas, view: &GameView, act: Act) -> Phrase {
    let (sentence, mv) = match act {
        Act::Step(step) if view.was_picked(step) => (tr!("chosen.pick"), Some(step.mv)),
        Act::Step(step) if step.mv == AnyMove::Pass => (tr!("play.passed"), None),
        Act::Step(step) => (tr!("play.played"), Some(step.mv)),
        Act::Decision(Decision { choice, .. }) => match choice {
            Choice::Offer(point) => (view.announce_choice(choice), Some(point.into())),
            _ => (view.announce_choice(choice), None),
        },
    };
    let mv = mv.map(|mv| boards::move_label(canvas, &view.position, mv));
    sentence
        .with("name", view.name(act.by()).short)
        .with("move", mv.unwrap_or_default())
}

fn key_hints(play: &Play) -> Vec<KeyHint> {
    use Action::*;
    let view = &play.view;
    let hint = |action, label| play.allows(action).then(|| KeyHint::new(action, label));
    let hint_if = |applies: bool, action, label| hint(action, label).filter(|_| applies);
    let (undo, save) = (hint(Undo, tr!("keys.undo")), hint(Save, tr!("keys.save")));
    let say = hint(SAY, tr!("table.key_say"));
    let help = hint(Help, tr!("keys.help"));
    let choose = [
        Some(KeyHint::choose_row()),
        hint(Choose, tr!("keys.confirm")),
    ];
    let mut hints = Vec::new();
    if view.is_over() {
        hints.extend(choose);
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
        hints.extend([undo, hint(Pause, tr!("keys.pause")), save.or(say)]);
        hints
            .push(hint(Hint, tr!("keys.hint")).or(Some(KeyHint::new(Draw, tr!("table.key_draw")))));
        let (digits, cells) = (view.kind().profile().digits, view.position.grid().area());
        let extra = match digits {
            Digits::SpellMove => KeyHint::digits(&format!("1-{cells}"), tr!("keys.type")),
            Digits::PickCell => KeyHint::digits(&format!("1-{cells}"), tr!("keys.jump")),
            Digits::Unused if play.allows(Redo) => KeyHint::new(Redo, tr!("keys.redo")),
            Digits::Unused => KeyHint::new(GiveUp, tr!("table.key_give_up")),
        };
        // The help explains an opening, so during one it must not be the hint that is cut off.
        hints.extend(match view.instructions() {
            Some(_) => [help, Some(extra)],
            None => [Some(extra), help],
        });
        hints.push(hint_if(
            digits == Digits::Unused,
            Numbers,
            tr!("keys.numbers"),
        ));
    }
    Vec::from_iter(hints.into_iter().flatten().chain([KeyHint::menu()]))
}
