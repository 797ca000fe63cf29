//! Handling the replies to requests to the disk.

use std::path::Path;

use super::menu::Menu;
use super::play::SourceEvent;
use super::popup::{Dialog, Prompt};
use super::{App, Input, Screen, StoreReply, StoreRequest, Transition};
use crate::document::{Document, FileId, GameFolder};
use crate::explorer::Explorer;
use crate::store::{shown, slot_of};
use crate::text::tr;

impl App {
    pub(super) fn handle_store_reply(&mut self, reply: StoreReply) -> Transition {
        let session = &mut self.session;
        match (reply, self.screens.last_mut()) {
            (StoreReply::Saved(id, saved), _) => {
                session.taken_name = None;
                session.tell(tr!("file.saved", file = shown(&saved.path)));
                saved.notes.iter().for_each(|note| session.warn(note));
                if let Some(file) = saved.file {
                    self.set_file_of(&file, |document| document.record.id == id);
                }
            }
            (StoreReply::Renamed { from, to }, front) => {
                let name = Path::new(&to.file_name);
                session.tell(match from.subfolder {
                    GameFolder::Autosave => tr!("file.saved", file = shown(name)),
                    GameFolder::Saved | GameFolder::Analysis | GameFolder::Finished => {
                        tr!("file.renamed", name = shown(name))
                    }
                });
                if let Some(Screen::Saved(saved)) = front {
                    saved.refresh(Some(to.clone()), session);
                }
                self.set_file_of(&to, |document| document.file.as_ref() == Some(&from));
            }
            (StoreReply::Deleted(file), front) => {
                session.tell(tr!("file.deleted"));
                if let Some(Screen::Saved(saved)) = front {
                    saved.refresh(None, session);
                }
                if let Some(play) = &mut self.game
                    && file == slot_of(play.view.kind())
                {
                    play.notify(SourceEvent::AutosaveDeleted, session);
                }
                if file.subfolder == GameFolder::Autosave {
                    session.forget_latest();
                }
            }
            (StoreReply::SettingWritten(file), _) => {
                session.tell(tr!("file.setting_written", file = shown(&file)))
            }
            (StoreReply::Failed(why), _) => session.warn(why),
            (StoreReply::AutosaveFailed(why), _) => {
                session.cannot_autosave = true;
                session.warn(why);
            }
            (StoreReply::AutosaveRecovered, _) => {
                session.cannot_autosave = false;
                session.clear_warnings();
                session.tell(tr!("file.recovered"));
                // Read these again, since they were loaded before the delayed writes were done.
                session.send(StoreRequest::FindLatest);
                session.send(StoreRequest::LoadProgress);
            }
            (StoreReply::Full(why), _) => session.store_is_full = why,
            (StoreReply::NameTaken { why, replace }, _) => {
                session.taken_name = replace.typed();
                return Dialog::question(tr!("file.replace"), why, Input::Store(replace)).show();
            }
            (StoreReply::Latest(latest), _) => {
                let is_untouched = self.menu.selected == Menu::new(session).selected;
                // Keep a game that was begun after the request was sent, as it is newer.
                session.latest = session.latest.take().or(latest.map(|document| *document));
                if is_untouched {
                    self.menu = Menu::new(session);
                }
            }
            (StoreReply::Progress(statistics, puzzles, own_puzzles), _) => {
                session.own_puzzles = own_puzzles;
                session.statistics = *statistics;
                session.puzzle_progress = puzzles;
            }
            (StoreReply::CustomGame(custom), _) => _ = session.custom_game.get_or_insert(custom),
            (StoreReply::Listed(files), Some(Screen::Saved(saved))) => saved.list(files, session),
            (StoreReply::Previewed(file, preview), Some(Screen::Saved(saved))) => {
                saved.set_preview(file, preview)
            }
            (StoreReply::Opened(source, opened), _) => return self.show_opened(&source, opened),
            (StoreReply::Collection(catalogue), front) => {
                catalogue.notes.iter().for_each(|note| session.warn(note));
                let same = session
                    .explorer
                    .take()
                    .filter(|old| old.catalogue().name == catalogue.name);
                session.explorer = Some(Explorer::new(
                    catalogue,
                    same.map(|old| old.filter().clone()).unwrap_or_default(),
                ));
                if let Some(Screen::Study(study)) = front {
                    study.search(session);
                }
            }
            (StoreReply::ReadingOver(progress), _) => session
                .readings
                .retain(|reading| reading.progress != progress),
            (StoreReply::Mistyped(typed, why), _) if self.popup.is_none() => {
                return Prompt::resume(typed, Some(why));
            }
            (StoreReply::Mistyped(_, why), _) => session.warn(why),
            (StoreReply::Unreadable(why), _) => {
                return Dialog::message(tr!("file.cannot_open"), why).show();
            }
            // The player has left the screen that asked.
            (StoreReply::Listed(_) | StoreReply::Previewed(..), _) => {}
        }
        Transition::Stay
    }

    /// Sets `file` as the file of each open game that passes `belongs`: on the analysis board, in
    /// play, or under Continue.
    fn set_file_of(&mut self, file: &FileId, belongs: impl Fn(&Document) -> bool) {
        for screen in &mut self.screens {
            if let Screen::Study(study) = screen
                && belongs(&study.document)
            {
                study.document.file = Some(file.clone());
            }
        }
        let played = self.game.as_ref().and_then(|play| play.document());
        let played = played.filter(&belongs);
        // Continue may hold another branch of the game in play, with a file of its own.
        let is_same_branch = |latest: &Document| played.as_ref().is_none_or(|it| it == latest);
        if let Some(latest) = &mut self.session.latest
            && belongs(latest)
            && is_same_branch(latest)
        {
            latest.file = Some(file.clone());
        }
        if played.is_some() {
            self.notify_game(SourceEvent::SavedAs(file.clone()));
        }
    }
}
