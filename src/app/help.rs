//! The help pages.

use super::keys::Action;
use super::{Controller, Input, Next, Selection, Session};
use crate::games::GameKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Keys,
    Game(GameKind),
    Shapes,
    Renju,
}

impl Page {
    pub(crate) fn all() -> Vec<Self> {
        let games = GameKind::all().map(Self::Game);
        [Self::Keys]
            .into_iter()
            .chain(games)
            .chain([Self::Shapes, Self::Renju])
            .collect()
    }
}

#[derive(Default)]
pub(crate) struct Help {
    pub(crate) tab: Selection,
}

impl Help {
    pub(crate) fn page(&self) -> Page {
        Page::all()[self.tab.row()]
    }
}

impl Controller for Help {
    fn handle(&mut self, input: Input, _: &mut Session) -> Next {
        self.tab.handle_tabs(&input, Page::all().len());
        match input {
            Input::Action(Action::Back | Action::Choose) => Next::Back,
            _ => Next::Stay,
        }
    }
}
