//! What a server keeps, in `server/` of the data folder.
//!
//! ```text
//! names.jsonl    one line for each name that a key has taken
//! ladder.jsonl   one line for each rated game
//! rooms/         each game under way: a save, whose first line says who plays it
//! guests/KEY/    a data folder and a config.toml for each key
//! visitors/      the same for those without a key, for as long as they stay
//! ```

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::files::{self, FolderLock};
use super::game_file::read_text;
use super::journal::{append, read_lines};
use super::shelf::file_stem;
use super::{Store, StoreError};
use crate::formats::as_text::Text;
use crate::formats::save;
use crate::games::GameKind;
use crate::referee::{ByPlayer, Record};
use crate::text::{printable_name, tr};

const FORMAT: u32 = 1;
const HOST_KEY: &str = "host_key";
const NAMES: &str = "names.jsonl";
const LADDER: &str = "ladder.jsonl";
const ROOMS: &str = "rooms";
const VISITORS: &str = "visitors";
/// Begins a room's first line. To everything else that reads saves, it is a comment.
const ROOM_LINE: &str = "# Room ";

/// Somebody at a server.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Member {
    pub(crate) name: String,
    /// The SHA-256 fingerprint of their SSH key, in hexadecimal. A visitor has none.
    pub(crate) key: Option<String>,
}

impl Member {
    pub(crate) fn visitor(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            key: None,
        }
    }

    /// Letter case does not make another person.
    pub(crate) fn is(&self, other: &Self) -> bool {
        let letters = |name| str::chars(name).flat_map(char::to_lowercase);
        self.key == other.key && letters(&self.name).eq(letters(&other.name))
    }

    /// Somebody may have edited the file that it comes from.
    fn safe_to_print(self) -> Self {
        Self {
            name: printable_name(&self.name),
            ..self
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KeptRoom {
    pub(crate) name: String,
    pub(crate) players: ByPlayer<Member>,
    pub(crate) record: Record,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RatedGame {
    pub(crate) id: String,
    pub(crate) game: GameKind,
    pub(crate) players: [Member; 2],
    /// The first player's: 1, 0.5 or 0.
    pub(crate) score: f64,
}

#[derive(Deserialize, Serialize)]
struct RoomLine {
    format: u32,
    name: String,
    players: [Member; 2],
}

#[derive(Deserialize, Serialize)]
struct LadderEntry {
    id: String,
    game: Text<GameKind>,
    players: [Member; 2],
    score: f64,
}

/// While it lives, no second server can use the folder.
pub(crate) struct ClubStore {
    folder: PathBuf,
    _lock: FolderLock,
}

impl Store {
    /// The file of this machine's host key, and its text. It is made once, and only its owner may
    /// read it.
    pub(crate) fn host_key(
        &self,
        make: impl FnOnce() -> String,
    ) -> Result<(PathBuf, String), StoreError> {
        let (_lock, folder) = (self.lock()?, self.folder()?);
        let path = folder.join(HOST_KEY);
        let write = || -> io::Result<()> {
            let mut private = tempfile::NamedTempFile::new_in(folder)?;
            private.write_all(make().as_bytes())?;
            private.as_file().sync_all()?;
            Ok(private.persist_noclobber(&path).map(drop)?)
        };
        if path.symlink_metadata().is_err() {
            write().map_err(|error| StoreError::writing(&path, error))?;
        }
        let text = read_text(&path)?;
        Ok((path, text))
    }

    pub(crate) fn club(&self) -> Result<ClubStore, StoreError> {
        let folder = self.folder()?.join("server");
        let lock = FolderLock::take(&folder)?;
        // What a killed server left behind. If it stays, it does no harm.
        let _ = fs::remove_dir_all(folder.join(VISITORS));
        files::remove_drafts(&folder.join(ROOMS), Default::default());
        files::create_folder(&folder.join(ROOMS))?;
        files::create_folder(&folder.join(VISITORS))?;
        Ok(ClubStore {
            folder,
            _lock: lock,
        })
    }
}

impl ClubStore {
    pub(crate) fn guest_folder(&self, key: &str) -> PathBuf {
        self.folder.join("guests").join(key)
    }

    pub(crate) fn visitors_folder(&self) -> PathBuf {
        self.folder.join(VISITORS)
    }

    pub(crate) fn names(&self) -> Result<Vec<Member>, StoreError> {
        read_lines(&self.folder.join(NAMES))
    }

    pub(crate) fn keep_name(&self, member: &Member) -> Result<(), StoreError> {
        append(&self.folder.join(NAMES), member)
    }

    pub(crate) fn results(&self) -> Result<Vec<RatedGame>, StoreError> {
        let entries = read_lines::<LadderEntry>(&self.folder.join(LADDER))?;
        let result = |entry: LadderEntry| RatedGame {
            id: entry.id,
            game: entry.game.0,
            players: entry.players.map(Member::safe_to_print),
            score: entry.score.clamp(0.0, 1.0),
        };
        Ok(entries.into_iter().map(result).collect())
    }

    pub(crate) fn keep_result(&self, result: RatedGame) -> Result<(), StoreError> {
        let entry = LadderEntry {
            id: result.id,
            game: Text(result.game),
            players: result.players,
            score: result.score,
        };
        append(&self.folder.join(LADDER), entry)
    }

    /// A file that cannot be read is left where it is, and costs that room alone.
    pub(crate) fn rooms(&self) -> Result<Vec<Result<KeptRoom, StoreError>>, StoreError> {
        let entries = files::entries(&self.folder.join(ROOMS))?;
        Ok(entries.iter().map(|it| read_room(&it.path())).collect())
    }

    pub(crate) fn keep_room(&self, room: &KeptRoom) -> Result<(), StoreError> {
        let line = RoomLine {
            format: FORMAT,
            name: room.name.clone(),
            players: room.players.0.clone(),
        };
        let line = serde_json::to_string(&line).expect("JSON has a form for every field");
        let text = format!("{ROOM_LINE}{line}\n{}", save::write(&room.record));
        files::write_without_waiting(&self.room_path(room), text)
    }

    /// Hands the game to each player's key. The room's file goes last, so that after a crash or a
    /// failure the next start does it again.
    pub(crate) fn archive(&self, room: &KeptRoom, most_games: usize) -> Result<(), StoreError> {
        for key in room.players.0.iter().filter_map(|it| it.key.as_ref()) {
            let own = Store::at(self.guest_folder(key));
            match own.check_room_for_a_game(most_games) {
                Err(StoreError::Full(_)) => {}
                Err(error) => return Err(error),
                Ok(()) if room.record.is_over() => own.autosave(&room.record)?,
                Ok(()) => drop(own.save(&room.record)?),
            }
        }
        let path = self.room_path(room);
        fs::remove_file(&path).map_err(|error| StoreError::writing(&path, error))
    }

    fn room_path(&self, room: &KeptRoom) -> PathBuf {
        let name = format!("{}.toml", file_stem(&room.record));
        self.folder.join(ROOMS).join(name)
    }
}

fn read_room(path: &Path) -> Result<KeptRoom, StoreError> {
    let text = read_text(path)?;
    let line = text.lines().find_map(|line| line.strip_prefix(ROOM_LINE));
    let line = line
        .and_then(|line| serde_json::from_str::<RoomLine>(line).ok())
        .filter(|line| line.format == FORMAT)
        .ok_or_else(|| StoreError::damaged(path, tr!("serve.no_room_line")))?;
    Ok(KeptRoom {
        name: printable_name(&line.name),
        players: ByPlayer(line.players.map(Member::safe_to_print)),
        record: save::read(&text).map_err(|error| StoreError::damaged(path, error))?,
    })
}
