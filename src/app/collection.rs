//! The games of a file that holds several, searched by player.

use std::sync::Arc;

use super::selection::Pick;
use super::{Controller, Input, Selection, Session, Source, StoreRequest, Transition};
use crate::formats::Catalogue;
use crate::keys::Action;

/// The longest search text, which is longer than any two names.
const MAX_SEARCH: usize = 100;

pub(crate) struct Collection {
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) search: String,
    /// The indexes in the catalogue of the games that match the search.
    pub(crate) matches: Vec<usize>,
    pub(crate) selection: Selection,
}

impl Collection {
    pub(super) fn new(catalogue: Arc<Catalogue>) -> Self {
        Self {
            matches: (0..catalogue.listings.len()).collect(),
            catalogue,
            search: String::new(),
            selection: Selection::default(),
        }
    }

    pub(super) fn add_to_search(&mut self, text: &str) {
        let room = MAX_SEARCH.saturating_sub(self.search.chars().count());
        self.search
            .extend(text.chars().filter(|c| !c.is_control()).take(room));
        self.matches = self.catalogue.search(&self.search);
        self.selection = Selection::default();
    }
}

impl Controller for Collection {
    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        match input {
            Input::Action(Action::Back) if self.search.is_empty() => return Transition::Back,
            Input::Action(Action::Back) => {
                self.search.clear();
                self.add_to_search("");
            }
            Input::Action(Action::Erase) => {
                self.search.pop();
                self.add_to_search("");
            }
            Input::Character(c) => self.add_to_search(&c.to_string()),
            input => {
                if self.selection.handle(&input, self.matches.len()) == Some(Pick::Chosen) {
                    let game = self.matches[self.selection.row()];
                    session.send(StoreRequest::Open(Source::Listed(
                        Arc::clone(&self.catalogue),
                        game,
                    )));
                }
            }
        }
        Transition::Stay
    }
}
