//! The list of saved and finished games.

use std::collections::HashMap;
use std::path::PathBuf;

use super::keys::Action;
use super::popup::{Prompt, Purpose};
use super::selection::Pick;
use super::{Controller, Errand, Input, Next, Selection, Session};
use crate::formats::Record;
use crate::store::{GameFile, Shelf};
use crate::text::Phrase;

/// Files this near the selected one are read; no window shows more rows.
const READ_AROUND: usize = 70;

/// The game in a file, or why it cannot be read.
pub(crate) type Preview = Result<Box<Record>, Phrase>;

/// Row 0 asks for a path, and the files follow.
#[derive(Default)]
pub(crate) struct SavedGames {
    /// `None` until the disk has answered.
    pub(crate) files: Option<Vec<GameFile>>,
    pub(crate) selection: Selection,
    /// `None` for a file that is being read.
    previews: HashMap<PathBuf, Option<Preview>>,
}

impl SavedGames {
    pub(crate) fn selected(&self) -> Option<&GameFile> {
        self.files
            .as_ref()?
            .get(self.selection.row().checked_sub(1)?)
    }

    pub(crate) fn preview(&self, file: &GameFile) -> Option<&Preview> {
        self.previews.get(&file.path)?.as_ref()
    }

    pub(super) fn list(&mut self, mut files: Vec<GameFile>, session: &mut Session) {
        // What the player saved on purpose must not sink among thousands of finished games.
        files.sort_by_key(|file| match file.shelf {
            Shelf::Saved => 0,
            Shelf::Autosave => 1,
            Shelf::Finished => 2,
        });
        self.selection = Selection::at(files.len().min(1));
        self.files = Some(files);
        self.read_nearby(session);
    }

    pub(super) fn remember(&mut self, file: PathBuf, preview: Preview) {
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
            .map(|file| &file.path)
            .filter(|path| !self.previews.contains_key(*path));
        let unread: Vec<PathBuf> = unread.cloned().collect();
        if !unread.is_empty() {
            self.previews
                .extend(unread.iter().map(|path| (path.clone(), None)));
            session.send(Errand::Preview(unread));
        }
    }
}

impl Controller for SavedGames {
    fn show(&mut self, session: &mut Session) {
        self.previews.clear();
        session.send(Errand::List);
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Next {
        match input {
            Input::Action(Action::Back) => return Next::Back,
            Input::Typed(Purpose::FileToOpen, path) => {
                let file = PathBuf::from(path);
                session.send(Errand::Open { file, game: None });
                return Next::Stay;
            }
            _ => {}
        }
        let Some(files) = &self.files else {
            return Next::Stay;
        };
        let before = self.selection;
        let pick = self.selection.handle(&input, files.len() + 1);
        self.read_nearby(session);
        // A first click only selects, so that the mouse can see previews too.
        match (pick, self.selected()) {
            (Some(Pick::Chosen), None) => return Prompt::show(Purpose::FileToOpen, String::new()),
            (Some(Pick::Chosen), Some(file)) if self.selection == before => {
                session.send(Errand::Open {
                    file: file.path.clone(),
                    game: None,
                });
            }
            _ => {}
        }
        Next::Stay
    }
}
