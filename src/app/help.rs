//! The help pages.

use super::keys::Action;
use super::{Controller, Input, Next, Selection, Session};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Keys,
    Bingo,
    TicTacToe,
    Gomoku,
    Shapes,
    Renju,
}

impl Page {
    pub(crate) const ALL: [Self; 6] = [
        Self::Keys,
        Self::Bingo,
        Self::TicTacToe,
        Self::Gomoku,
        Self::Shapes,
        Self::Renju,
    ];
}

#[derive(Default)]
pub(crate) struct Help {
    pub(crate) tab: Selection,
}

impl Help {
    pub(crate) fn page(&self) -> Page {
        Page::ALL[self.tab.row()]
    }
}

impl Controller for Help {
    fn handle(&mut self, input: Input, _: &mut Session) -> Next {
        self.tab.handle_tabs(&input, Page::ALL.len());
        match input {
            Input::Action(Action::Back | Action::Choose) => Next::Back,
            _ => Next::Stay,
        }
    }
}
