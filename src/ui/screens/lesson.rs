//! One step of a lesson: the board with its idea drawn, and a sentence or two.

use ratatui::style::Color;

use super::attempt;
use crate::app::Session;
use crate::app::attempt::Stage;
use crate::app::lesson::LessonScreen;
use crate::coach::LessonHelp;
use crate::games::BoardView;
use crate::keys::Action;
use crate::text::{Phrase, joined, tr};
use crate::ui::boards::Scene;
use crate::ui::canvas::{Canvas, split_top};
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::{confetti, frame, sidebar};

pub(super) fn draw(canvas: &mut Canvas, screen: &LessonScreen, session: &Session) {
    let (lesson, theme) = (screen.lesson(), canvas.theme);
    let room = frame::title(canvas, lesson.title(), "");
    canvas.text_right(
        room,
        joined![screen.step_index + 1, '/', lesson.steps.len()],
        theme.muted,
    );

    // A narrow window has room for the task or for the answer to a move, but not for both.
    let feedback = feedback(canvas, screen, session);
    let task = (feedback.is_none() || !canvas.is_narrow() && !screen.is_finished())
        .then(|| (screen.step().text.clone(), theme.text));
    let paragraphs = Vec::from_iter(task.into_iter().chain(feedback));
    let rows_in = |canvas: &Canvas, width| {
        paragraphs
            .iter()
            .map(|(text, _)| canvas.rows_needed(text, width) + 1)
            .sum::<u16>()
    };

    let (view, choices) = (screen.attempt.view(), screen.choices());
    let mut scene = attempt::scene(&screen.attempt, &view);
    draw_idea(&mut scene, screen);
    let rows_below = rows_in(canvas, frame::body(canvas).width) + choices.len() as u16;
    let area = sidebar::draw_board_and_split(canvas, &scene, rows_below.max(MIN_ROWS_BELOW));
    let (mut words, rest) = match canvas.is_narrow() {
        true => split_top(split_top(area, 1).1, rows_below - choices.len() as u16 - 1),
        false => {
            let (panel, rest) = split_top(area, rows_in(canvas, area.width.saturating_sub(4)) + 1);
            (canvas.focused_panel(panel, tr!("lessons.lesson")), rest)
        }
    };
    for (text, colour) in paragraphs {
        words = split_top(canvas.paragraph(words, text, colour), 1).1;
    }
    let label = |action: &Action| match action {
        Action::NewGame => tr!("lessons.play", name = session.level(lesson.game()).name()),
        other => other.label(),
    };
    sidebar::choices(
        canvas,
        rest,
        choices.iter().map(label).collect(),
        screen.afterwards.row(),
        theme.good,
    );

    let hints = match screen.attempt.stage {
        _ if screen.is_finished() => attempt::choosing_keys(),
        Stage::Solved => vec![KeyHint::new(Action::Choose, tr!("keys.go_on"))],
        Stage::Failed(_) => vec![KeyHint::new(Action::Choose, tr!("keys.try_again"))],
        _ => attempt::playing_keys(),
    };
    key_bar::draw(canvas, hints.into_iter().chain([KeyHint::menu()]));
    if screen.is_finished() {
        confetti::draw(canvas, frame::body(canvas));
    }
}

/// The rows that are kept for words below the board, so that it does not move with each sentence.
const MIN_ROWS_BELOW: u16 = 5;

/// Adds the step's help to the board, until its first move is made.
fn draw_idea(scene: &mut Scene, screen: &LessonScreen) {
    let (step, attempt) = (screen.step(), &screen.attempt);
    if attempt.moves().is_empty() && step.help >= LessonHelp::Lines {
        scene.highlights.push(step.exercise.highlight());
    }
    if attempt.moves().is_empty() && step.help == LessonHelp::Answers {
        let cells = step
            .answers
            .iter()
            .filter_map(|&mv| scene.position.cell_of(mv, step.exercise.solver()));
        scene.warned = cells.collect();
    }
}

fn feedback(canvas: &Canvas, screen: &LessonScreen, session: &Session) -> Option<(Phrase, Color)> {
    let words = attempt::feedback(canvas, &screen.attempt, session);
    match screen.attempt.stage {
        _ if screen.is_finished() => Some((
            joined![tr!("lessons.well_done"), ' ', screen.lesson().summary()],
            canvas.theme.good,
        )),
        Stage::Solved => Some((tr!("lessons.right"), canvas.theme.good)),
        Stage::Failed(_) => {
            words.map(|(why, colour)| (joined![why, ' ', tr!("lessons.take_back")], colour))
        }
        _ => words,
    }
}
