//! Choosing a lesson from the course of one game.

use strum::VariantArray;

use super::lesson::LessonScreen;
use super::selection::Pick;
use super::{Controller, Input, Selection, Session, Transition};
use crate::coach::lessons;
use crate::games::GameKind;
use crate::keys::{Action, LEFT, RIGHT};

pub(crate) struct LessonList {
    pub(crate) tab: Selection,
    pub(crate) selection: Selection,
}

impl LessonList {
    pub(super) fn new() -> Self {
        Self {
            tab: Selection::of(GameKind::VARIANTS, &lessons()[0].game()),
            selection: Selection::default(),
        }
    }

    /// The indexes in [`lessons`] of the selected game's course.
    pub(crate) fn course(&self) -> Vec<usize> {
        let game = GameKind::VARIANTS[self.tab.row()];
        (0..lessons().len())
            .filter(|&index| lessons()[index].game() == game)
            .collect()
    }
}

impl Controller for LessonList {
    /// Selects the first lesson that is not finished.
    fn show(&mut self, session: &mut Session) {
        let is_open = |index: usize| !session.puzzle_progress.has_finished(&lessons()[index]);
        self.selection = Selection::at(self.course().into_iter().position(is_open).unwrap_or(0));
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        match input {
            Input::Action(Action::Back) => return Transition::Back,
            Input::Action(LEFT | RIGHT) | Input::Tab(_) => {
                self.tab.handle_tabs(&input, GameKind::VARIANTS.len());
                self.show(session);
            }
            _ if self.selection.handle(&input, self.course().len()) == Some(Pick::Chosen) => {
                return LessonScreen::open(self.course()[self.selection.row()]);
            }
            _ => {}
        }
        Transition::Stay
    }
}
