//! The list of saved and finished games.

use std::collections::HashMap;

use super::popup::{Dialog, Prompt, Purpose};
use super::selection::Pick;
use super::{Controller, Input, Selection, Session, Source, StoreRequest, Transition};
use crate::document::{Document, FileId, GameFolder};
use crate::keys::Action;
use crate::store::GameFile;
use crate::text::{Phrase, ToPhrase, tr};

/// How many files on each side of the selection are read for previews. No window shows more rows.
const READ_AROUND: usize = 70;

/// Renaming reuses the redo key, `r`, which has no other use on this screen.
pub(crate) const RENAME: Action = Action::Redo;

/// The game in a file, or why it cannot be read.
pub(crate) type Preview = Result<Box<Document>, Phrase>;

/// The list of games. Row 0 asks for a path, and the files follow.
#[derive(Default)]
pub(crate) struct SavedGames {
    /// `None` until the disk has answered.
    pub(crate) files: Option<Vec<GameFile>>,
    pub(crate) selection: Selection,
    /// The previews that have been asked for. `None` while the file is being read.
    previews: HashMap<FileId, Option<Preview>>,
    /// The game to select once it is listed.
    to_select: Option<FileId>,
}

impl SavedGames {
    pub(crate) fn selected(&self) -> Option<&GameFile> {
        self.files
            .as_ref()?
            .get(self.selection.row().checked_sub(1)?)
    }

    pub(crate) fn preview(&self, file: &GameFile) -> Option<&Preview> {
        self.previews.get(&file.id)?.as_ref()
    }

    pub(super) fn list(&mut self, mut files: Vec<GameFile>, session: &mut Session) {
        // List the saved games first, or they would be lost among thousands of finished ones.
        files.sort_by_key(|file| file.id.subfolder);
        let to_select = self.to_select.take();
        let row = match files
            .iter()
            .position(|file| Some(&file.id) == to_select.as_ref())
        {
            Some(index) => index + 1,
            None => self.selection.row().max(1),
        };
        self.selection = Selection::at(row.min(files.len()));
        self.files = Some(files);
        self.read_nearby(session);
    }

    /// Lists the games again, and then selects `to_select` if it is among them.
    pub(super) fn refresh(&mut self, to_select: Option<FileId>, session: &mut Session) {
        self.previews.clear();
        self.to_select = to_select;
        session.send(StoreRequest::List);
    }

    /// The name that the player gave, or else the kind of game.
    pub(crate) fn title(&self, file: &GameFile) -> Phrase {
        let Some(Ok(document)) = self.preview(file) else {
            return file.name().to_phrase();
        };
        match file.chosen_name(&document.record) {
            Some(name) => name.to_phrase(),
            None if file.id.subfolder == GameFolder::Autosave => {
                tr!("saved.autosave", game = document.kind().label())
            }
            None if document.is_analysis => tr!("saved.analysis", game = document.kind().label()),
            None => document.kind().label(),
        }
    }

    /// Handles renaming, deleting, reviewing and analysing the selected game.
    fn handle_file_action(&self, input: &Input, session: &mut Session) -> Option<Transition> {
        let file = self.selected()?;
        Some(match input {
            Input::Action(RENAME) => {
                let name = match self.preview(file) {
                    Some(Ok(document)) => file.chosen_name(&document.record).unwrap_or_default(),
                    _ => file.name(),
                };
                Prompt::show(Purpose::NewName, name)
            }
            Input::Typed(Purpose::NewName, name) => {
                session.send(StoreRequest::Rename {
                    game: file.id.clone(),
                    name: name.clone(),
                });
                Transition::Stay
            }
            Input::Action(Action::Delete) => {
                let request = Box::new(StoreRequest::Delete(file.id.clone()));
                let question = tr!("saved.ask_delete", name = self.title(file));
                Dialog::question(Action::Delete.label(), question, Input::Store(request)).show()
            }
            _ => return None,
        })
    }

    pub(super) fn set_preview(&mut self, file: FileId, preview: Preview) {
        self.previews.insert(file, Some(preview));
    }

    fn read_nearby(&mut self, session: &mut Session) {
        let first = self.selection.row().saturating_sub(READ_AROUND);
        let nearby = self
            .files
            .iter()
            .flatten()
            .skip(first)
            .take(2 * READ_AROUND);
        let unread = nearby
            .map(|file| &file.id)
            .filter(|id| !self.previews.contains_key(*id));
        let unread: Vec<FileId> = unread.cloned().collect();
        if !unread.is_empty() {
            self.previews
                .extend(unread.iter().map(|id| (id.clone(), None)));
            session.send(StoreRequest::Preview(unread));
        }
    }
}

impl Controller for SavedGames {
    fn show(&mut self, session: &mut Session) {
        self.refresh(self.selected().map(|file| file.id.clone()), session);
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        match input {
            Input::Action(Action::Back) => return Transition::Back,
            Input::Typed(Purpose::FileToOpen, path) => {
                session.open(Source::Typed(path));
                return Transition::Stay;
            }
            _ => {}
        }
        if let Some(next) = self.handle_file_action(&input, session) {
            return next;
        }
        let Some(files) = &self.files else {
            return Transition::Stay;
        };
        let before = self.selection;
        let pick = self.selection.handle(&input, files.len() + 1);
        self.read_nearby(session);
        // The first click only selects a row, so that mouse users can see its preview.
        match (pick, self.selected()) {
            (Some(Pick::Chosen), None) => return Prompt::show(Purpose::FileToOpen, String::new()),
            (Some(Pick::Chosen), Some(file)) if self.selection == before => {
                session.open(Source::Stored(file.id.clone()));
            }
            _ => {}
        }
        Transition::Stay
    }
}
