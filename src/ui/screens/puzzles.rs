//! The puzzle of the day and the grades, with progress through each.

use ratatui::layout::Rect;

use crate::app::Session;
use crate::app::puzzles::{PuzzleList, Row, of_grade};
use crate::coach::{Exercise, Goal, Grade, Puzzle, puzzles};
use crate::games::gomoku::Rule;
use crate::games::{AnyView, BoardView, Visibility};
use crate::keys::Action;
use crate::text::{Phrase, joined, tr};
use crate::ui::boards::{self, BoardRole, Scene};
use crate::ui::canvas::Canvas;
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::list::Line;
use crate::ui::widgets::preview::Preview;

const LIST_WIDTH: u16 = 35;

pub(super) fn draw(canvas: &mut Canvas, screen: &PuzzleList, session: &Session) {
    let progress = &session.puzzle_progress;
    let solved = |among| progress.solved_among(among);
    let count = tr!(
        "puzzles.solved",
        solved = solved(puzzles()),
        total = puzzles().len()
    );
    let room = frame::title(
        canvas,
        tr!("puzzles.title"),
        if canvas.is_narrow() {
            Phrase::default()
        } else {
            count
        },
    );
    canvas.text_right(room, rating(session), canvas.theme.text);

    let mut lines = Vec::new();
    for entry in Row::all() {
        let offered = screen.offered(entry, session);
        let tick = match &puzzles()[offered].id {
            id if progress.is_solved(id) => " ✓",
            id if progress.was_tried(id) => " ×",
            _ => "",
        };
        match entry {
            Row::ForYou => lines.push(Line::plain(tr!("puzzles.for_you"))),
            Row::OfTheDay => lines.extend([
                Line::plain(joined![tr!("puzzles.of_the_day"), tick]),
                Line::Gap,
            ]),
            Row::Grade(grade) => {
                let own = &puzzles()[of_grade(grade)];
                lines.push(Line::adjustable(
                    grade.label(),
                    joined![solved(own), '/', own.len(), tick],
                ));
            }
        }
    }
    let offered = screen.offered(screen.selected(), session);
    let picture = preview(offered).draw_with_list(
        canvas,
        frame::body(canvas),
        LIST_WIDTH,
        &lines,
        screen.selection.row(),
    );
    draw_position(canvas, picture, offered);

    let solve = KeyHint::new(Action::Choose, tr!("keys.solve"));
    let puzzle = KeyHint::sideways(tr!("keys.puzzle"));
    let rule = KeyHint::new(Action::Focus, tr!("keys.rule"));
    key_bar::draw(
        canvas,
        [KeyHint::choose_row(), solve, puzzle, rule, KeyHint::back()],
    );
}

pub(super) fn rating(session: &Session) -> Phrase {
    tr!("puzzles.rating", rating = session.puzzle_progress.rating())
}

/// The kind of win that the puzzle is about, and its rule unless that is the plain one.
pub(super) fn kind(puzzle: &Puzzle) -> Phrase {
    match puzzle.position.rule() {
        _ if puzzle.grade == Grade::WarmUp => Phrase::default(),
        Rule::Freestyle => puzzle.kind.label(),
        rule => joined![rule.label(), " · ", puzzle.kind.label()],
    }
}

pub(super) fn task(exercise: &Exercise) -> Phrase {
    let side = exercise
        .position()
        .view(Visibility::Everything)
        .side_name(exercise.solver());
    match exercise.goal {
        Goal::Defend(_) => tr!("puzzles.defend", side = side),
        _ => tr!("puzzles.task", side = side, count = exercise.own_moves()),
    }
}

pub(super) fn preview(index: usize) -> Preview {
    let puzzle = &puzzles()[index];
    Preview::new(
        tr!("puzzles.number", number = index + 1),
        joined![task(&puzzle.exercise()), "\n", kind(puzzle)],
    )
}

pub(super) fn draw_position(canvas: &mut Canvas, area: Rect, index: usize) {
    let position = AnyView::Gomoku(puzzles()[index].position.clone());
    boards::draw(canvas, area, &Scene::of(&position).shown(BoardRole::Bare));
}
