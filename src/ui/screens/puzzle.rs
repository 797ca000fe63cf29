//! One puzzle.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::puzzles::{grade_name, kind, rating, task};
use crate::app::keys::Action;
use crate::app::puzzle::{PuzzleScreen, Stage};
use crate::app::{Session, WorkerSlot};
use crate::coach::idea;
use crate::games::AnyMove;
use crate::text::{Phrase, joined, tr};
use crate::ui::boards::{self, Scene};
use crate::ui::canvas::{Canvas, split_left, split_top};
use crate::ui::widgets::confetti;
use crate::ui::widgets::frame::{self, KeyHint};
use crate::ui::widgets::sidebar::{self, MoveList};

pub(super) fn draw(canvas: &mut Canvas, screen: &PuzzleScreen, session: &Session) {
    let puzzle = screen.puzzle();
    let room = frame::title(
        canvas,
        tr!("puzzles.number", number = screen.index + 1),
        grade_name(puzzle.grade.into()),
    );
    let room = match screen.rating_change {
        0 => room,
        change @ 1.. => canvas.text_right(room, format!(" {change:+}"), canvas.theme.good),
        change => canvas.text_right(room, format!(" {change:+}"), canvas.theme.bad),
    };
    let room = canvas.text_right(room, rating(session), canvas.theme.text);
    if session.puzzle_progress.is_solved(&puzzle.id) {
        canvas.text_right(
            room,
            joined!["✓ ", tr!("puzzles.done"), "   "],
            canvas.theme.good,
        );
    }
    let line: &[AnyMove] = match &screen.stage {
        Stage::Failed(line) | Stage::Answered(line) => line,
        _ => &[],
    };
    let view = screen.view();
    let scene = Scene {
        cursor: screen
            .choices()
            .is_empty()
            .then(|| (screen.cursor.point, screen.solver())),
        moves: screen.history.moves(),
        hint: screen
            .hint
            .as_ref()
            .filter(|_| screen.shows_move)
            .map(|hint| hint.mv),
        line,
        ..Scene::of(&view)
    };
    let beside = sidebar::draw_board_and_split(canvas, &scene);
    let (status, colour) = status(canvas, screen, session);
    draw_sidebar(canvas, beside, screen, colour);
    frame::status(canvas, session, &status, colour);

    let hints = if screen.choices().is_empty() {
        let place = KeyHint::new(Action::Choose, tr!("keys.place"));
        let hint = KeyHint::new(Action::Hint, tr!("keys.hint"));
        let again = KeyHint::new(Action::TryAgain, tr!("keys.try_again"));
        vec![
            KeyHint::move_cursor(),
            place,
            hint,
            again,
            KeyHint::new(Action::GiveUp, tr!("keys.answer")),
            KeyHint::menu(),
        ]
    } else {
        vec![
            KeyHint::choose_row(),
            KeyHint::new(Action::Choose, tr!("keys.confirm")),
            KeyHint::menu(),
        ]
    };
    frame::keys(canvas, hints);
    if screen.stage == Stage::Solved {
        confetti::draw(canvas, frame::body(canvas));
    }
}

fn draw_sidebar(canvas: &mut Canvas, area: Rect, screen: &PuzzleScreen, colour: Color) {
    const BADGE_WIDTH: u16 = 5;
    let position = &screen.view();
    let (task, kind) = (task(screen.puzzle()), kind(screen.puzzle()));
    let width = area.width.saturating_sub(4 + BADGE_WIDTH);
    let (panel, mut rest) = split_top(
        area,
        canvas.rows_needed(&task, width) + canvas.rows_needed(&kind, width) + 2,
    );
    let inside = canvas.panel(panel, tr!("puzzles.goal"));
    boards::badge(canvas, inside, position, screen.solver(), screen.solver());
    let below = canvas.paragraph(
        split_left(inside, BADGE_WIDTH).1,
        task,
        canvas.theme.strong(),
    );
    canvas.paragraph(below, kind, canvas.theme.muted);
    if !screen.choices().is_empty() {
        let (panel, below) = split_top(rest, screen.choices().len() as u16 + 2);
        let inside = canvas.framed(panel, "", colour, Style::new());
        sidebar::choices(canvas, inside, screen.choices(), screen.afterwards.row());
        rest = below;
    }
    MoveList {
        view: &screen.record().view(None),
        current: None,
        severity: &|_| None,
    }
    .draw(canvas, rest);
}

fn status(canvas: &Canvas, screen: &PuzzleScreen, session: &Session) -> (Phrase, Color) {
    let theme = canvas.theme;
    let label = |mv: &AnyMove| boards::move_label(canvas, &screen.view(), *mv);
    let last = screen.history.moves().last().map(label);
    match (&screen.stage, &screen.hint, last) {
        (Stage::Solved, ..) if screen.helped => (tr!("puzzles.solved_with_help"), theme.good),
        (Stage::Solved, ..) => (tr!("puzzles.well_done"), theme.good),
        (Stage::Failed(line), _, tried) => match line.first() {
            Some(defence) => {
                let (tried, defence) = (tried.unwrap_or_default(), label(defence));
                let text = tr!("puzzles.refuted", tried = tried, defence = defence);
                (text, theme.bad)
            }
            None => (
                tr!("puzzles.no_win", tried = tried.unwrap_or_default()),
                theme.bad,
            ),
        },
        (Stage::Answered(line), ..) => {
            let first = line.first().map(label).unwrap_or_default();
            (tr!("puzzles.answer", first = first), theme.accent)
        }
        _ if session.is_thinking(WorkerSlot::Coach) && screen.stage == Stage::Choosing => (
            frame::with_spinner(canvas, tr!("play.finding_hint")),
            theme.muted,
        ),
        _ if session.is_thinking(WorkerSlot::Coach) => (
            frame::with_spinner(canvas, tr!("review.judging")),
            theme.muted,
        ),
        (_, Some(hint), _)
            if !screen.shows_move
                && let (Some(game), AnyMove::Place(point)) =
                    (screen.history.position().as_gomoku(), hint.mv) =>
        {
            (
                joined![idea(game, point), ' ', tr!("idea.ask_again")],
                theme.good,
            )
        }
        (_, Some(hint), _) => (
            tr!("play.hint", reason = hint.reason.describe(&label(&hint.mv))),
            theme.good,
        ),
        (_, None, Some(defence)) => {
            let count = screen.moves_left;
            let text = tr!("puzzles.go_on", defence = defence, count = count);
            (text, theme.text)
        }
        (_, None, None) => (tr!("puzzles.begin"), theme.text),
    }
}
