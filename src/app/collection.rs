//! The games of a file or a folder that holds several, searched by player.

use std::sync::Arc;

use super::selection::Pick;
use super::study::Study;
use super::{Controller, Input, Selection, Session, Source, TextField, Transition};
use crate::explorer::{Explorer, Filter};
use crate::formats::Catalogue;
use crate::keys::{Action, LEFT, RIGHT};

/// Exploring uses Tab, since the letters go to the search.
pub(crate) const EXPLORE: Action = Action::Focus;

pub(crate) struct Collection {
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) search: TextField,
    /// The indexes in the catalogue of the games that match the search.
    pub(crate) matches: Vec<usize>,
    pub(crate) selection: Selection,
}

impl Collection {
    /// From now on, the analysis board searches these games too.
    pub(super) fn new(catalogue: Arc<Catalogue>, session: &mut Session) -> Self {
        catalogue.notes.iter().for_each(|note| session.warn(note));
        session.explorer = Some(Explorer::new(Arc::clone(&catalogue), Filter::default()));
        Self {
            matches: (0..catalogue.listings.len()).collect(),
            catalogue,
            search: TextField::default(),
            selection: Selection::default(),
        }
    }

    pub(super) fn edit_search(&mut self, edit: impl FnOnce(&mut TextField)) {
        edit(&mut self.search);
        self.matches = self.catalogue.search(self.search.text());
        self.selection = Selection::default();
    }

    /// Opens an empty board, with the games of the player whose name has been typed.
    fn explore(&self, session: &mut Session) -> Transition {
        let filter = Filter {
            player: self.search.text().trim().to_owned(),
            ..Filter::default()
        };
        let explorer = session
            .explorer
            .insert(Explorer::new(Arc::clone(&self.catalogue), filter));
        Study::exploring(explorer.usual_setup()).open()
    }
}

impl Controller for Collection {
    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        match input {
            Input::Action(Action::Back) if self.search.text().is_empty() => {
                return Transition::Back;
            }
            Input::Action(Action::Back) => {
                self.edit_search(|search| *search = TextField::default())
            }
            Input::Action(EXPLORE) => return self.explore(session),
            Input::Action(LEFT | RIGHT) => self.search.handle(&input),
            Input::Character(_) | Input::Action(Action::Erase | Action::Delete) => {
                self.edit_search(|search| search.handle(&input))
            }
            input => {
                if self.selection.handle(&input, self.matches.len()) == Some(Pick::Chosen) {
                    let game = self.matches[self.selection.row()];
                    session.open(Source::Listed(Arc::clone(&self.catalogue), game));
                }
            }
        }
        Transition::Stay
    }
}
