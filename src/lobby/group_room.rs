//! What a party and a tournament have in common in the lobby: a name, a file, and people who look on.

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::{ClientMessage, GuestId, Lobby, Output};
use crate::store::{ClubWrite, Group, StoredGroup};
use crate::text::{Phrase, tr};

/// A party or a tournament, by its name in lower case.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) enum GroupId {
    Party(String),
    Tournament(String),
}

impl GroupId {
    pub(crate) fn name(&self) -> &str {
        let (Self::Party(name) | Self::Tournament(name)) = self;
        name
    }

    /// The word that stands before the name, in an address and in an `ssh` command.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Party(_) => "party",
            Self::Tournament(_) => "tournament",
        }
    }

    pub(crate) fn label(&self) -> Phrase {
        match self {
            Self::Party(_) => tr!("party.title"),
            Self::Tournament(_) => tr!("contest.title"),
        }
    }

    /// The address of its page, relative to the home page.
    pub(crate) fn path(&self) -> String {
        format!("{}/{}", self.kind(), in_address(self.name()))
    }

    pub(crate) fn way_in(self) -> ClientMessage {
        match self {
            Self::Party(name) => ClientMessage::EnterParty(name),
            Self::Tournament(name) => ClientMessage::EnterTournament(name),
        }
    }
}

/// A name as a part of a web address.
pub(crate) fn in_address(name: &str) -> impl fmt::Display {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(name, ESCAPED)
}

pub(super) struct GroupRoom {
    id: String,
    pub(super) name: String,
    revision: u64,
    pub(super) present: BTreeSet<GuestId>,
}

impl GroupRoom {
    pub(super) fn new(id: String, name: String, revision: u64) -> Self {
        Self {
            id,
            name,
            revision,
            present: BTreeSet::new(),
        }
    }

    pub(super) fn write(&mut self, group: Group) -> Output {
        self.revision = self.revision.saturating_add(1);
        let stored = StoredGroup {
            id: self.id.clone(),
            name: self.name.clone(),
            revision: self.revision,
            group,
        };
        Output::Write(ClubWrite::Group(Box::new(stored)))
    }

    pub(super) fn delete(&self) -> Output {
        Output::Write(ClubWrite::EndGroup(self.id.clone()))
    }
}

impl Lobby {
    pub(super) fn restore_group(
        &mut self,
        StoredGroup {
            id,
            name,
            revision,
            group,
        }: StoredGroup,
    ) {
        match group {
            Group::Party(party) => {
                let name = unused_name(&name, |name| self.parties.contains_key(name));
                self.restore_party(GroupRoom::new(id, name, revision), party)
            }
            Group::Tournament(tournament) => {
                let name = unused_name(&name, |name| self.tournaments.contains_key(name));
                self.restore_tournament(GroupRoom::new(id, name, revision), tournament)
            }
        }
    }

    /// Takes the guest out of wherever they are, and notes that they are now in `group`.
    pub(super) fn move_to_group(&mut self, guest: GuestId, group: GroupId, now: Duration) {
        self.step_away(guest, now);
        self.guests
            .entry(guest)
            .and_modify(|it| it.group = Some(group));
    }

    pub(super) fn exit_group(&mut self, guest: GuestId, now: Duration) {
        match self.guests.get_mut(&guest).and_then(|it| it.group.take()) {
            Some(GroupId::Party(name)) => self.exit_party(guest, &name, now),
            Some(GroupId::Tournament(name)) => {
                _ = self
                    .tournaments
                    .get_mut(&name)
                    .map(|it| it.room.present.remove(&guest))
            }
            None => {}
        }
    }
}

/// `wanted` in lower case, with a number added if that `is_taken`.
pub(super) fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let wanted = wanted.to_lowercase();
    let mut names =
        std::iter::once(wanted.clone()).chain((2u64..).map(|copy| format!("{wanted}-{copy}")));
    names
        .find(|name| !is_taken(name))
        .expect("no lobby holds every name")
}
