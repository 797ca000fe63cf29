//! One puzzle.

use ratatui::layout::Rect;

use super::attempt;
use super::puzzles::{kind, rating, task};
use crate::app::Session;
use crate::app::attempt::Stage;
use crate::app::puzzle::{PuzzleScreen, Source};
use crate::coach::{Goal, puzzles};
use crate::keys::Action;
use crate::text::{Phrase, joined, tr};
use crate::ui::boards;
use crate::ui::canvas::{Canvas, split_left, split_top};
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::sidebar::{self, MoveList};
use crate::ui::widgets::{confetti, frame};

pub(super) fn draw(canvas: &mut Canvas, screen: &PuzzleScreen, session: &Session) {
    let (attempt, theme) = (&screen.attempt, canvas.theme);
    draw_title(canvas, screen, session);
    let (status, colour) =
        attempt::feedback(canvas, attempt, session).unwrap_or_else(|| match attempt.stage {
            Stage::Solved if attempt.helped && screen.source != Source::LastGame => {
                (tr!("puzzles.solved_with_help"), theme.good)
            }
            Stage::Solved => (tr!("puzzles.well_done"), theme.good),
            _ if canvas.is_narrow() => (task(&attempt.exercise), theme.text),
            _ if attempt.goal.may_only_delay(attempt.kind()) => {
                (tr!("puzzles.begin_delay"), theme.text)
            }
            _ if matches!(attempt.goal, Goal::Defend(_)) => {
                (tr!("puzzles.begin_defence"), theme.text)
            }
            _ => (tr!("puzzles.begin"), theme.text),
        });
    frame::status(canvas, &status, colour);

    let (view, choices) = (attempt.view(), screen.choices(session));
    let mut rest = sidebar::draw_board_and_split(
        canvas,
        &attempt::scene(attempt, &view),
        choices.len() as u16,
    );
    if !canvas.is_narrow() {
        rest = draw_goal(canvas, rest, screen);
    }
    let labels = choices.iter().map(|action| action.label()).collect();
    let rest = sidebar::choices(canvas, rest, labels, screen.afterwards.row(), colour);
    MoveList {
        view: &attempt.record().view(None),
        current: None,
        severity: &|_| None,
    }
    .draw(canvas, rest);

    let mut hints = if attempt.is_over() {
        attempt::choosing_keys()
    } else {
        attempt::playing_keys()
    };
    if !attempt.is_over() {
        hints.extend([
            KeyHint::new(Action::TryAgain, tr!("keys.try_again")),
            KeyHint::new(Action::GiveUp, tr!("keys.answer")),
        ]);
    }
    key_bar::draw(canvas, hints.into_iter().chain([KeyHint::menu()]));
    if attempt.stage == Stage::Solved {
        confetti::draw(canvas, frame::body(canvas));
    }
}

fn draw_title(canvas: &mut Canvas, screen: &PuzzleScreen, session: &Session) {
    let Source::Collection { index, .. } = screen.source else {
        let title = if screen.source == Source::LastGame {
            Action::TryAgain.label()
        } else {
            tr!("menu.mistakes")
        };
        frame::title(canvas, title, screen.attempt.kind().label());
        return;
    };
    let (puzzle, theme) = (&puzzles()[index], canvas.theme);
    let grade = if canvas.is_narrow() {
        Phrase::default()
    } else {
        puzzle.grade.label()
    };
    let room = frame::title(canvas, tr!("puzzles.number", number = index + 1), grade);
    let room = match screen.rating_change {
        0 => room,
        change => canvas.text_right(
            room,
            format!(" {change:+}"),
            if change > 0 { theme.good } else { theme.bad },
        ),
    };
    let room = canvas.text_right(room, rating(session), theme.text);
    if session.puzzle_progress.is_solved(&puzzle.id) && !canvas.is_narrow() {
        canvas.text_right(room, joined!["✓ ", tr!("puzzles.done"), "   "], theme.good);
    }
}

/// Draws the panel with the task, and gives the room below.
fn draw_goal(canvas: &mut Canvas, area: Rect, screen: &PuzzleScreen) -> Rect {
    const BADGE_WIDTH: u16 = 5;
    let (task, solver) = (
        task(&screen.attempt.exercise),
        screen.attempt.exercise.solver(),
    );
    let kind = match screen.source {
        Source::Collection { index, .. } => kind(&puzzles()[index]),
        Source::Own(_) | Source::LastGame => tr!("puzzles.from_your_game"),
    };
    let width = area.width.saturating_sub(4 + BADGE_WIDTH);
    let (panel, rest) = split_top(
        area,
        canvas.rows_needed(&task, width) + canvas.rows_needed(&kind, width) + 2,
    );
    let inside = canvas.panel(panel, tr!("puzzles.goal"));
    boards::badge(canvas, inside, &screen.attempt.view(), solver, solver);
    let below = canvas.paragraph(
        split_left(inside, BADGE_WIDTH).1,
        task,
        canvas.theme.strong(),
    );
    canvas.paragraph(below, kind, canvas.theme.muted);
    rest
}
