//! Config, saves and statistics on disk.
//!
//! The data folder holds:
//!
//! ```text
//! autosave/       the game under way, one file for each kind of game
//! saves/          games saved on request, and unfinished ones that a new game displaced
//! analysis/       what was done on the analysis board, one file for each visit
//! finished/       every game played to its end
//! results.jsonl   one line for each finished game against a level
//! puzzles.jsonl   one line for each try at a puzzle, and for each finished lesson
//! mistakes.jsonl  one line for each position that the player got wrong
//! menu.toml       the menu's selected row and levels
//! custom.toml     the last custom game
//! host_key        what SSH clients know this machine by
//! server/         what `inarow serve` keeps
//! party/          the party that is hosted on this machine, laid out like `server/`
//! ```

mod analysis;
mod autosave;
mod club;
mod club_data;
mod collection;
mod config;
mod custom;
mod error;
#[cfg(test)]
pub(crate) mod faults;
mod files;
mod folders;
mod fonts;
mod game_file;
mod groups;
mod guard;
mod journal;
mod menu;
mod mistakes;
mod names;
mod opening;
mod queue;
mod quick_copy;
mod saves;
mod settings;
mod subfolder;
#[cfg(test)]
mod tests;
mod themes;
mod variant;

use std::path::{Path, PathBuf};

pub(crate) use analysis::AnalysisFile;
pub(crate) use autosave::{rescue, slot_of};
use chrono::{Local, SecondsFormat};
pub(crate) use club::ClubStore;
pub(crate) use club_data::{ClubWrite, Group, PartyLink, RatedGame, StoredGroup, StoredRoom};
pub(crate) use config::{Change, ConfigError, KEYS, Key, LoadedConfig};
pub(crate) use custom::CustomGame;
pub(crate) use error::{StoreError, shown};
pub(crate) use files::{
    create_folder, read_bytes, remove_old_temp_files, write_atomically, write_with_unique_name,
};
pub(crate) use fonts::{Font, fonts_covering};
pub(crate) use game_file::{read_game, read_save};
pub(crate) use guard::write_output;
pub(crate) use menu::{ChosenLevel, MenuChange, MenuState};
pub(crate) use names::{safe_file_name, with_format};
pub(crate) use queue::{Write, WriteQueue, Writer};
pub(crate) use saves::SavedFile;
pub(crate) use settings::{
    Coordinates, DisplaySettings, GlyphChoice, Guide, Overrides, PictureChoice, Settings,
};
pub(crate) use subfolder::GameFile;
pub(crate) use themes::{UserTheme, user_themes};

use crate::referee::Identity;

/// The user's data folder. Creating a `Store` does not touch the disk.
#[derive(Clone, Debug)]
pub(crate) struct Store {
    folder: Option<PathBuf>,
}

impl Store {
    /// `INAROW_DATA_DIR`, or else `inarow` in the user's data folder.
    pub(crate) fn locate() -> Self {
        Self {
            folder: folders::data_folder(),
        }
    }

    pub(crate) fn at(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(folder.into()),
        }
    }

    pub(crate) fn folder(&self) -> Result<&Path, StoreError> {
        self.folder.as_deref().ok_or(StoreError::NoHome)
    }

    fn lock(&self) -> Result<files::FolderLock, StoreError> {
        files::FolderLock::take(self.folder()?)
    }
}

/// A new id and start time for a game. It ignores `--seed`, so that every id is unique.
pub(crate) fn new_identity() -> Identity {
    let now = Local::now();
    Identity {
        id: format!(
            "{}-{:08x}",
            now.format("%Y%m%d-%H%M%S"),
            rand::random::<u32>()
        ),
        started: now.to_rfc3339_opts(SecondsFormat::Secs, false),
    }
}
