//! The help pages.

use super::{Controller, Input, Selection, Session, Transition};
use crate::games::GameKind;
use crate::games::gomoku::Rule;
use crate::keys::Action;
use crate::keys::{DOWN, UP};
use crate::referee::{GameView, OpeningRule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Game(GameKind),
    Keys,
    Shapes,
    Renju,
    Caro,
    Swap2,
    Taraguchi,
    Balanced,
}

impl Page {
    pub(crate) fn all() -> Vec<Self> {
        let rest = [
            Self::Keys,
            Self::Shapes,
            Self::Renju,
            Self::Caro,
            Self::Swap2,
            Self::Taraguchi,
            Self::Balanced,
        ];
        GameKind::all().map(Self::Game).chain(rest).collect()
    }
}

pub(crate) struct Help {
    pub(crate) tab: Selection,
    /// Counts steps down. A page that needs several screens shows them in turn, round and round.
    pub(crate) scroll: isize,
    /// The rule that the Gomoku page explains.
    pub(crate) rule: Rule,
}

impl Help {
    /// The help at the rules of `subject`, or at the opening rule that `game` is in the middle of.
    pub(super) fn about(subject: Option<GameKind>, game: Option<&GameView>, rule: Rule) -> Self {
        let opening = game.and_then(|view| view.instructions().map(|_| view.options.opening()));
        let page = match opening {
            Some(OpeningRule::Swap2) => Page::Swap2,
            Some(OpeningRule::Taraguchi10) => Page::Taraguchi,
            _ => subject.map_or(Page::Keys, Page::Game),
        };
        Self {
            tab: Selection::of(&Page::all(), &page),
            scroll: 0,
            rule,
        }
    }

    pub(crate) fn page(&self) -> Page {
        Page::all()[self.tab.row()]
    }
}

impl Controller for Help {
    fn handle(&mut self, input: Input, _: &mut Session) -> Transition {
        match input {
            Input::Action(Action::Back | Action::Choose) => return Transition::Back,
            Input::Action(DOWN | Action::PageDown) => self.scroll += 1,
            Input::Action(UP | Action::PageUp) => self.scroll -= 1,
            input => {
                self.tab.handle_tabs(&input, Page::all().len());
                self.scroll = 0;
            }
        }
        Transition::Stay
    }
}
