//! A server's stored rooms, names and ratings, in `server/` of the data folder.
//!
//! ```text
//! names.jsonl    one line for each name that a key has taken
//! ladder.jsonl   one line for each rated game
//! invitations.jsonl   one line for each browser that has been invited
//! rooms/         each game under way: a save, whose first line says who plays it
//!                Beside it are its quick copies, which are written first but are not synced.
//! groups/        each party and tournament, with its quick copies
//! guests/KEY/    a data folder and a config.toml for each key
//! visitors/      the same for those without a key, for as long as they stay
//! ```

use std::fs;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::files::{self, FolderLock};
use super::game_file::read_text;
use super::journal::{append, line_of, read_lines};
use super::subfolder::file_stem;
use super::{
    ClubWrite, Group, RatedGame, Store, StoreError, StoredRoom, Write, groups, quick_copy,
};
use crate::formats::as_text::Text;
use crate::formats::save;
use crate::games::GameKind;
use crate::group::Member;
use crate::referee::ByPlayer;
use crate::text::{Phrase, joined, printable_name, tr};

/// Format 1 has no free seats, secrets or revisions.
const ROOM_FORMAT: u32 = 2;
const HOST_KEY: &str = "host_key";
const NAMES: &str = "names.jsonl";
const LADDER: &str = "ladder.jsonl";
const INVITATIONS: &str = "invitations.jsonl";
const FOLDER: &str = "server";
const PARTY_FOLDER: &str = "party";
const ROOMS: &str = "rooms";
const VISITORS: &str = "visitors";
/// Begins a room's first line. It is a TOML comment, so the file also opens as an ordinary save.
const ROOM_LINE: &str = "# Room ";

impl Write for ClubWrite {
    fn supersedes(&self, earlier: &Self) -> bool {
        matches!(
            (self, earlier),
            (Self::Room(_), Self::Room(_)) | (Self::Group(_), Self::Group(_))
        ) && self.id() == earlier.id()
    }

    fn key(&self) -> u64 {
        xxh3_64(self.id().unwrap_or_default().as_bytes())
    }

    /// Whether this write must wait for `earlier`. Ratings depend on the order of results, and a
    /// game is written as room, result, archive, so that a restart can finish the sequence. A
    /// tournament's result is written before its room is removed.
    fn depends_on(&self, earlier: &Self) -> bool {
        matches!(
            (self, earlier),
            (Self::Result(_), Self::Result(_)) | (Self::Archive(_), Self::Group(_))
        ) || self.id() == earlier.id()
    }

    fn rescue(&self) -> Option<Phrase> {
        let (file, text) = match self {
            Self::Name(member) => (NAMES.to_owned(), line_of(member)),
            Self::Result(result) => (LADDER.to_owned(), line_of(LadderEntry::from(result))),
            Self::Room(room) | Self::Archive(room) => {
                (format!("{ROOMS}/{}", room_name(room)), room_text(room))
            }
            // A party's cards and calls are not worth typing in again.
            Self::Group(stored) if matches!(stored.group, Group::Tournament(_)) => {
                (groups::file_name(&stored.id), groups::text(stored))
            }
            Self::Group(_) | Self::EndGroup(_) => return None,
        };
        let what = match self {
            Self::Name(_) | Self::Result(_) => {
                tr!("serve.rescued_line", file = format!("server/{file}"))
            }
            _ => {
                tr!("serve.rescued_file", file = format!("server/{file}"))
            }
        };
        Some(joined![what, "\n\n", text.trim_end(), "\n"])
    }
}

#[derive(Deserialize, Serialize)]
struct RoomLine {
    format: u32,
    name: String,
    players: [Option<Member>; 2],
    #[serde(default)]
    revision: u64,
}

impl From<&RatedGame> for LadderEntry {
    fn from(result: &RatedGame) -> Self {
        Self {
            id: result.id.clone(),
            game: Text(result.game),
            players: result.players.clone(),
            score: result.score,
        }
    }
}

#[derive(Deserialize, Serialize)]
struct LadderEntry {
    id: String,
    game: Text<GameKind>,
    players: [Member; 2],
    score: f64,
}

/// The server's folder. It holds a lock, so that no second server can use the same folder.
pub(crate) struct ClubStore {
    pub(super) folder: PathBuf,
    _lock: FolderLock,
}

impl Store {
    /// The path and text of this machine's SSH host key. It is made on first use, readable by its
    /// owner only.
    pub(crate) fn host_key(
        &self,
        make: impl FnOnce() -> String,
    ) -> Result<(PathBuf, String), StoreError> {
        let (_lock, folder) = (self.lock()?, self.folder()?);
        let path = folder.join(HOST_KEY);
        let write = || -> io::Result<()> {
            let mut private = tempfile::NamedTempFile::new_in(folder)?;
            private.write_all(make().as_bytes())?;
            files::put_in_place(private, &path)
        };
        if path.symlink_metadata().is_err() {
            write().map_err(|error| StoreError::writing(&path, error))?;
        }
        let text = read_text(&path)?;
        Ok((path, text))
    }

    /// A running server reads the file at each arrival, so this does not need the server's lock.
    pub(crate) fn add_invitation(&self, member: &Member) -> Result<(), StoreError> {
        let (_lock, folder) = (self.lock()?, self.folder()?.join(FOLDER));
        files::create_folder(&folder)?;
        append(&folder.join(INVITATIONS), member)
    }

    pub(crate) fn club(&self) -> Result<ClubStore, StoreError> {
        ClubStore::open(self.folder()?.join(FOLDER))
    }

    /// The store of a party on this machine. It is apart from a server's, so that both can run.
    pub(crate) fn party(&self) -> Result<ClubStore, StoreError> {
        ClubStore::open(self.folder()?.join(PARTY_FOLDER))
    }
}

impl ClubStore {
    fn open(folder: PathBuf) -> Result<Self, StoreError> {
        let lock = FolderLock::take(&folder)?;
        // Remove the visitors' files that a killed server left. A failure here does no harm.
        let _ = fs::remove_dir_all(folder.join(VISITORS));
        for inner in [ROOMS, groups::FOLDER, VISITORS].map(|name| folder.join(name)) {
            files::remove_temp_files(&inner, Default::default());
            files::create_folder(&inner)?;
        }
        Ok(Self {
            folder,
            _lock: lock,
        })
    }
    pub(crate) fn guest_folder(&self, key: &str) -> PathBuf {
        self.folder.join("guests").join(key)
    }

    pub(crate) fn visitors_folder(&self) -> PathBuf {
        self.folder.join(VISITORS)
    }

    pub(crate) fn names(&self) -> Result<Vec<Member>, StoreError> {
        read_lines(&self.folder.join(NAMES))
    }

    pub(crate) fn invitations(&self) -> Result<Vec<Member>, StoreError> {
        read_lines(&self.folder.join(INVITATIONS))
    }

    pub(crate) fn results(&self) -> Result<Vec<RatedGame>, StoreError> {
        let entries = read_lines::<LadderEntry>(&self.folder.join(LADDER))?;
        let result = |entry: LadderEntry| RatedGame {
            id: entry.id,
            game: entry.game.0,
            players: entry.players.map(safe_to_print),
            score: entry.score.clamp(0.0, 1.0),
        };
        Ok(entries.into_iter().map(result).collect())
    }

    /// Reads each room from its file, or from its quick copy if that is newer. An unreadable room
    /// gives an error and stays on disk, and the others still load.
    pub(crate) fn rooms(&self) -> Result<Vec<Result<StoredRoom, StoreError>>, StoreError> {
        quick_copy::read_newest(&self.folder.join(ROOMS), parse_room, |room| room.revision)
    }

    /// Writes a quick copy, of the writes that have one. That is not synced, so it survives a crash of
    /// the server but not a power cut.
    pub(crate) fn copy(&self, write: &ClubWrite) -> Result<(), StoreError> {
        match write {
            ClubWrite::Room(room) => {
                quick_copy::write(&self.room_path(room), room.revision, &room_text(room))
            }
            ClubWrite::Group(stored) => quick_copy::write(
                &self.group_path(&stored.id),
                stored.revision,
                &groups::text(stored),
            ),
            _ => Ok(()),
        }
    }

    /// Writes and syncs, so that the data survives a power cut.
    pub(crate) fn write(&self, write: &ClubWrite) -> Result<(), StoreError> {
        match write {
            ClubWrite::Name(member) => append(&self.folder.join(NAMES), member),
            ClubWrite::Result(result) => {
                append(&self.folder.join(LADDER), LadderEntry::from(result))
            }
            ClubWrite::Room(room) => self.write_room(room),
            ClubWrite::Archive(room) => self.archive(room),
            ClubWrite::Group(stored) => {
                files::write_atomically(&self.group_path(&stored.id), groups::text(stored))
            }
            ClubWrite::EndGroup(id) => self.remove_group(id),
        }
    }

    fn write_room(&self, room: &StoredRoom) -> Result<(), StoreError> {
        let (path, record) = (self.room_path(room), &room.document.record);
        let is_earlier = |text: String| {
            parse_room(&path, &text).is_ok_and(|old| {
                old.document.record.id == record.id && old.revision <= room.revision
            })
        };
        // The file is not an earlier state of this room, so keep it rather than overwrite it.
        if path.is_file() && !read_text(&path).is_ok_and(is_earlier) {
            let stem = format!("{}-set-aside", file_stem(record));
            let names = files::numbered_names(&stem);
            let aside = names
                .map(|name| self.folder.join(name))
                .find(|aside| !aside.exists());
            files::rename(&path, &aside.expect("no folder holds every name"))?;
        }
        files::write_atomically(&path, room_text(room))
    }

    /// Copies the game to each player's saved games. The room's files are removed last, so that all
    /// of it can be repeated after a crash.
    fn archive(&self, room: &StoredRoom) -> Result<(), StoreError> {
        for key in room
            .players
            .0
            .iter()
            .flatten()
            .filter_map(|it| it.key.as_ref())
        {
            let own = Store::at(self.guest_folder(key));
            if room.document.record.is_over() {
                own.autosave(&room.document)?;
            } else if room.document.record.has_work() {
                own.save(&room.document)?;
            }
        }
        quick_copy::remove(&self.room_path(room))?;
        files::remove(&self.room_path(room))
    }

    fn room_path(&self, room: &StoredRoom) -> PathBuf {
        self.folder.join(ROOMS).join(room_name(room))
    }
}

fn room_name(room: &StoredRoom) -> String {
    format!("{}.toml", file_stem(&room.document.record))
}

fn room_text(room: &StoredRoom) -> String {
    let line = RoomLine {
        format: ROOM_FORMAT,
        name: room.name.clone(),
        players: room.players.0.clone(),
        revision: room.revision,
    };
    let line = serde_json::to_string(&line).expect("JSON has a form for every field");
    format!("{ROOM_LINE}{line}\n{}", save::write(&room.document))
}

fn parse_room(path: &Path, text: &str) -> Result<StoredRoom, StoreError> {
    let line = text.lines().find_map(|line| line.strip_prefix(ROOM_LINE));
    let line = line
        .and_then(|line| serde_json::from_str::<RoomLine>(line).ok())
        .filter(|line| (1..=ROOM_FORMAT).contains(&line.format))
        .ok_or_else(|| StoreError::damaged(path, tr!("serve.no_room_line")))?;
    let document = save::read(text).map_err(|error| StoreError::damaged(path, error))?;
    Ok(StoredRoom {
        name: printable_name(&line.name),
        players: ByPlayer(line.players.map(|seat| seat.map(safe_to_print))),
        document,
        revision: line.revision,
    })
}

/// Cleans a member's name, because somebody may have edited the file that it comes from.
fn safe_to_print(member: Member) -> Member {
    Member {
        name: printable_name(&member.name),
        ..member
    }
}
