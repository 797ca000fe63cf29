//! The files of parties and tournaments. Each is one JSON object, with quick copies beside it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::journal::{append, read_lines};
use super::{ClubStore, Group, PartyLink, StoreError, StoredGroup, files, quick_copy};
use crate::formats::ReadError;
use crate::text::{printable_name, tr};

pub(super) const FOLDER: &str = "groups";
const FORMAT: u32 = 1;
const LINKS: &str = "links.jsonl";

#[derive(Serialize)]
struct Versioned<'a> {
    format: u32,
    #[serde(flatten)]
    stored: &'a StoredGroup,
}

pub(super) fn file_name(id: &str) -> String {
    format!("{FOLDER}/{id}.json")
}

pub(super) fn text(stored: &StoredGroup) -> String {
    serde_json::to_string(&Versioned {
        format: FORMAT,
        stored,
    })
    .expect("JSON has a form for every field")
}

fn parse(path: &Path, text: &str) -> Result<StoredGroup, StoreError> {
    /// Read by itself, since a newer format may give any other key another shape.
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let damaged = |error: serde_json::Error| {
        StoreError::damaged(
            path,
            tr!("serve.no_group", cause = printable_name(&error.to_string())),
        )
    };
    if let Version {
        format: newer @ 2..,
    } = serde_json::from_str(text).map_err(damaged)?
    {
        return Err(StoreError::damaged(path, ReadError::Newer(newer)));
    }
    let stored: StoredGroup = serde_json::from_str(text).map_err(damaged)?;
    let is_valid = match &stored.group {
        Group::Party(party) => party.is_valid(),
        Group::Tournament(tournament) => tournament.is_valid(),
    };
    match path.file_stem().and_then(|stem| stem.to_str()) {
        Some(id) if is_valid && path.extension() == Some("json".as_ref()) => Ok(StoredGroup {
            id: id.to_owned(),
            name: printable_name(&stored.name),
            ..stored
        }),
        _ => Err(StoreError::damaged(path, tr!("serve.impossible_group"))),
    }
}

impl ClubStore {
    /// An unreadable file gives an error and stays on disk, and the others still load.
    pub(crate) fn groups(&self) -> Result<Vec<Result<StoredGroup, StoreError>>, StoreError> {
        quick_copy::read_newest(&self.folder.join(FOLDER), parse, |stored| stored.revision)
    }

    pub(super) fn group_path(&self, id: &str) -> PathBuf {
        self.folder.join(file_name(id))
    }

    pub(super) fn remove_group(&self, id: &str) -> Result<(), StoreError> {
        quick_copy::remove(&self.group_path(id))?;
        files::remove(&self.group_path(id))
    }

    /// The link of the latest party on this machine.
    pub(crate) fn party_link(&self) -> Result<Option<PartyLink>, StoreError> {
        Ok(read_lines(&self.folder.join(LINKS))?.pop())
    }

    pub(crate) fn set_party_link(&self, link: &PartyLink) -> Result<(), StoreError> {
        append(&self.folder.join(LINKS), link)
    }
}
