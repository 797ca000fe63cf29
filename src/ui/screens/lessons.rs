//! The course of each game, with a tick on every finished lesson.

use ratatui::layout::Rect;

use crate::app::Session;
use crate::app::lessons::LessonList;
use crate::coach::lessons;
use crate::games::{GameKind, Visibility};
use crate::keys::Action;
use crate::text::{joined, tr};
use crate::ui::boards::{self, BoardRole, Scene};
use crate::ui::canvas::{Canvas, split_top};
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::list::Line;
use crate::ui::widgets::preview::Preview;

const LIST_WIDTH: u16 = 32;

pub(super) fn finished(session: &Session) -> usize {
    lessons()
        .iter()
        .filter(|lesson| session.puzzle_progress.has_finished(lesson))
        .count()
}

pub(super) fn draw(canvas: &mut Canvas, list: &LessonList, session: &Session) {
    frame::title(
        canvas,
        tr!("lessons.title"),
        tr!(
            "lessons.finished",
            finished = finished(session),
            total = lessons().len()
        ),
    );
    let (tabs, body) = split_top(frame::body(canvas), 2);
    frame::tabs(
        canvas,
        tabs,
        &Vec::from_iter(GameKind::all().map(GameKind::label)),
        list.tab.row(),
    );

    let course = list.course();
    let line = |(number, &index): (usize, &usize)| {
        let lesson = &lessons()[index];
        let tick = if session.puzzle_progress.has_finished(lesson) {
            "✓"
        } else {
            " "
        };
        Line::plain(joined![format!("{tick}{number:>2} "), lesson.title()])
    };
    let lines = Vec::from_iter((1..).zip(&course).map(line));
    let selected = course[list.selection.row()];
    let preview = Preview::new(lessons()[selected].title(), lessons()[selected].summary());
    let picture = preview.draw_with_list(canvas, body, LIST_WIDTH, &lines, list.selection.row());
    draw_position(canvas, picture, selected);

    let start = KeyHint::new(Action::Choose, tr!("keys.start"));
    key_bar::draw(
        canvas,
        [
            KeyHint::choose_row(),
            start,
            KeyHint::sideways(tr!("keys.game")),
            KeyHint::back(),
        ],
    );
}

/// Draws the first position of a lesson.
pub(super) fn draw_position(canvas: &mut Canvas, area: Rect, index: usize) {
    let exercise = &lessons()[index].steps[0].exercise;
    let view = exercise.position().view(Visibility::Everything);
    let scene = Scene {
        highlights: vec![exercise.highlight()],
        ..Scene::of(&view)
    };
    boards::draw(canvas, area, &scene.shown(BoardRole::Bare));
}
