//! What a puzzle and a lesson share: the board of an attempt, and the words about its last move.

use ratatui::style::Color;

use crate::app::attempt::{Attempt, Stage};
use crate::app::{Session, WorkerSlot};
use crate::coach::{Goal, Highlight, idea};
use crate::games::{AnyMove, AnyView, BySeat};
use crate::keys::Action;
use crate::text::{Phrase, joined, tr};
use crate::ui::boards::{self, Scene};
use crate::ui::canvas::Canvas;
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::KeyHint;

pub(super) fn scene<'a>(attempt: &'a Attempt, view: &'a AnyView) -> Scene<'a> {
    let (solver, exercise) = (attempt.exercise.solver(), &attempt.exercise);
    let hint = attempt.hint.filter(|_| attempt.shows_move);
    let line = match &attempt.stage {
        Stage::Failed(refutation) => refutation,
        Stage::Answered => &exercise.line,
        Stage::Choosing | Stage::Judging | Stage::Solved => &[][..],
    };
    let highlights = match (&attempt.stage, hint) {
        (Stage::Failed(line), _)
            if matches!(attempt.goal, Goal::Defend(_))
                && let Some(&threat) = line.first() =>
        {
            vec![Highlight::of_lines(view, solver.other(), threat)]
        }
        (Stage::Answered, _) => vec![exercise.highlight()],
        (_, hint) => hint.map(|hint| hint.highlights(view)).unwrap_or_default(),
    };
    Scene {
        home: solver,
        cursor: (!attempt.is_over()).then_some((attempt.cursor.point, solver)),
        moves: attempt.history.moves(),
        hint: hint.map(|hint| hint.mv),
        names: BySeat::from_fn(|seat| {
            if seat == solver {
                tr!("seat.you")
            } else {
                tr!("table.opponent")
            }
        }),
        line,
        highlights,
        ..Scene::of(view)
    }
}

/// What there is to say of the last move or hint. `None` before either, and once it is solved.
pub(super) fn feedback(
    canvas: &Canvas,
    attempt: &Attempt,
    session: &Session,
) -> Option<(Phrase, Color)> {
    let (theme, view) = (canvas.theme, attempt.view());
    let name = |mv: AnyMove| boards::move_label(canvas, &view, mv);
    let last = attempt.moves().last().copied();
    Some(match (&attempt.stage, attempt.hint) {
        (Stage::Solved, _) => return None,
        (Stage::Failed(refutation), _) => (
            attempt
                .goal
                .explain_miss(attempt.history.position(), last?, refutation, name),
            theme.bad,
        ),
        (Stage::Answered, _) => match attempt.exercise.known_hint() {
            Some(hint) => (hint.reason.describe(&name(hint.mv)), theme.accent),
            None => (
                tr!("puzzles.answer", first = name(attempt.exercise.line[0])),
                theme.accent,
            ),
        },
        (Stage::Judging, _) => (
            frame::with_spinner(canvas, tr!("review.judging")),
            theme.muted,
        ),
        _ if !attempt.cursor.digits.is_empty() => (
            tr!("play.typing", digits = attempt.cursor.digits),
            theme.accent,
        ),
        _ if session.is_thinking(WorkerSlot::Coach) => (
            frame::with_spinner(canvas, tr!("play.finding_hint")),
            theme.muted,
        ),
        (_, Some(hint)) if !attempt.shows_move => (
            joined![
                idea(attempt.history.position(), hint),
                ' ',
                tr!("idea.ask_again")
            ],
            theme.good,
        ),
        (_, Some(hint)) => (
            tr!("play.hint", reason = hint.reason.describe(&name(hint.mv))),
            theme.good,
        ),
        (Stage::Choosing, None) => (
            tr!(
                "puzzles.go_on",
                defence = name(last?),
                count = attempt.moves_left
            ),
            theme.text,
        ),
    })
}

/// The keys while a move is being chosen.
pub(super) fn playing_keys() -> Vec<KeyHint> {
    vec![
        KeyHint::move_cursor(),
        KeyHint::new(Action::Choose, tr!("keys.place")),
        KeyHint::new(Action::Hint, tr!("keys.hint")),
    ]
}

/// The keys while one of several next steps is being chosen.
pub(super) fn choosing_keys() -> Vec<KeyHint> {
    vec![
        KeyHint::choose_row(),
        KeyHint::new(Action::Choose, tr!("keys.confirm")),
    ]
}
