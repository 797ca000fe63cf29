//! The help pages.

use super::keys::Action;
use super::{Controller, Input, Selection, Session, Transition};
use crate::games::GameKind;
use crate::referee::OpeningRule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Keys,
    Game(GameKind),
    Shapes,
    Renju,
    Swap2,
    Taraguchi,
    Balanced,
}

impl Page {
    pub(crate) fn all() -> Vec<Self> {
        let games = GameKind::all().map(Self::Game);
        [Self::Keys]
            .into_iter()
            .chain(games)
            .chain([
                Self::Shapes,
                Self::Renju,
                Self::Swap2,
                Self::Taraguchi,
                Self::Balanced,
            ])
            .collect()
    }
}

#[derive(Default)]
pub(crate) struct Help {
    pub(crate) tab: Selection,
}

impl Help {
    /// The help, opened at the page of this opening rule.
    pub(super) fn about(opening: Option<OpeningRule>) -> Self {
        let page = match opening {
            Some(OpeningRule::Swap2) => Page::Swap2,
            Some(OpeningRule::Taraguchi10) => Page::Taraguchi,
            _ => Page::Keys,
        };
        Self {
            tab: Selection::of(&Page::all(), &page),
        }
    }

    pub(crate) fn page(&self) -> Page {
        Page::all()[self.tab.row()]
    }
}

impl Controller for Help {
    fn handle(&mut self, input: Input, _: &mut Session) -> Transition {
        self.tab.handle_tabs(&input, Page::all().len());
        match input {
            Input::Action(Action::Back | Action::Choose) => Transition::Back,
            _ => Transition::Stay,
        }
    }
}
