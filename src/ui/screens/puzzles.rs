//! The puzzle of the day and the five grades, with progress through each.

use ratatui::layout::Rect;

use super::{list_and_preview, preview_panel};
use crate::app::Session;
use crate::app::keys::Action;
use crate::app::puzzles::{PuzzleList, Row, of_grade};
use crate::coach::{Puzzle, puzzles};
use crate::games::AnyView;
use crate::text::{Phrase, joined, tr};
use crate::ui::boards::{self, BoardRole, Scene};
use crate::ui::canvas::{Canvas, centre, row, split_left};
use crate::ui::widgets::frame::{self, KeyHint};
use crate::ui::widgets::list::{self, Line};

const LIST_WIDTH: u16 = 35;
const BAR_WIDTH: usize = 18;

pub(super) fn draw(canvas: &mut Canvas, screen: &PuzzleList, session: &Session) {
    let is_solved = |index: usize| session.puzzle_progress.is_solved(&puzzles()[index].id);
    let solved = (0..puzzles().len())
        .filter(|&index| is_solved(index))
        .count();
    let room = frame::title(
        canvas,
        tr!("puzzles.title"),
        tr!("puzzles.solved", solved = solved, total = puzzles().len()),
    );

    canvas.text_right(room, rating(session), canvas.theme.text);

    // Each grade has a row for its bar, and every entry a gap.
    let (mut lines, mut bars) = (Vec::new(), Vec::new());
    for entry in Row::all() {
        let offered = screen.offered(entry, session);
        let tick = match &puzzles()[offered].id {
            id if session.puzzle_progress.is_solved(id) => " ✓",
            id if session.puzzle_progress.was_tried(id) => " ×",
            _ => "",
        };
        match entry {
            Row::ForYou => lines.push(Line::plain(tr!("puzzles.for_you"))),
            Row::OfTheDay => lines.push(Line::plain(joined![tr!("puzzles.of_the_day"), tick])),
            Row::Grade(grade) => {
                let number = joined![tr!("puzzles.number", number = offered + 1), tick];
                lines.extend([Line::adjustable(grade_name(grade), number), Line::Gap]);
                bars.push((grade, lines.len() as u16 - 1));
            }
        }
        lines.push(Line::Gap);
    }
    lines.pop();
    let (left, preview) = list_and_preview(
        frame::body(canvas),
        LIST_WIDTH.max(list::width(canvas, &lines)),
    );
    let left = centre(left, left.width, lines.len() as u16);
    list::draw(canvas, left, &lines, screen.selection.row());
    for (grade, y) in bars {
        let place = split_left(row(left, y), list::INDENT).1;
        draw_progress(
            canvas,
            place,
            of_grade(grade).filter(|&index| is_solved(index)).count(),
            of_grade(grade).len(),
        );
    }
    let offered = screen.offered(screen.selected(), session);
    draw_preview(
        canvas,
        preview,
        &tr!("puzzles.number", number = offered + 1),
        offered,
    );

    frame::status(canvas, session, "", canvas.theme.text);
    let solve = KeyHint::new(Action::Choose, tr!("keys.solve"));
    let puzzle = KeyHint::sideways(tr!("keys.puzzle"));
    let rule = KeyHint::new(Action::Focus, tr!("keys.rule"));
    let hints = [KeyHint::choose_row(), puzzle, solve, rule, KeyHint::back()];
    frame::keys(canvas, hints);
}

fn draw_progress(canvas: &mut Canvas, area: Rect, solved: usize, total: usize) {
    let filled = (solved * BAR_WIDTH).div_ceil(total.max(1));
    let rest = canvas.text(area, "━".repeat(filled), canvas.theme.good);
    let rest = canvas.text(rest, "·".repeat(BAR_WIDTH - filled), canvas.theme.border);
    canvas.text(rest, format!(" {solved}/{total}"), canvas.theme.muted);
}

pub(super) fn grade_name(grade: usize) -> Phrase {
    match grade {
        1 => tr!("puzzles.grade_1"),
        2 => tr!("puzzles.grade_2"),
        3 => tr!("puzzles.grade_3"),
        4 => tr!("puzzles.grade_4"),
        _ => tr!("puzzles.grade_5"),
    }
}

pub(super) fn rating(session: &Session) -> Phrase {
    tr!("puzzles.rating", rating = session.puzzle_progress.rating())
}

/// The puzzle's rule, and the kind of win that it is.
pub(super) fn kind(puzzle: &Puzzle) -> Phrase {
    joined![puzzle.position.rule().label(), " · ", puzzle.kind.label()]
}

pub(super) fn task(puzzle: &Puzzle) -> Phrase {
    tr!(
        "puzzles.task",
        side = puzzle.position.stone_to_move().label(),
        count = puzzle.own_moves()
    )
}

pub(super) fn draw_preview(canvas: &mut Canvas, area: Rect, title: &Phrase, index: usize) {
    let puzzle = &puzzles()[index];
    let picture = preview_panel(
        canvas,
        area,
        title,
        joined![task(puzzle), "\n", kind(puzzle)],
    );
    let position = AnyView::Gomoku(puzzle.position.clone());
    boards::draw(
        canvas,
        picture,
        &Scene::of(&position).shown(BoardRole::Bare),
    );
}
