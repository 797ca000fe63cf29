//! The rules for the names of guests and rooms, and which key owns each name.

use std::collections::HashMap;

use crate::group::Member;
use crate::text::wrap::width;
use crate::text::{Phrase, printable, tr};

pub(crate) const MAX_NAME: usize = 32;
/// How the name of a browser begins until its user chooses one.
pub(crate) const UNNAMED: &str = "guest-";
const MAX_NAMES: usize = 100_000;
/// The limit is high, because a whole class may share one account and so one key.
const MAX_NAMES_OF_A_KEY: usize = 1000;

/// Trims the name, and checks its length and that every character is visible.
pub(crate) fn validate_name(typed: &str) -> Result<&str, Phrase> {
    let name = typed.trim();
    let is_invisible =
        |c| matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}');
    let is_proper = name.chars().count() <= MAX_NAME
        && printable(name) == name
        && !name.contains(is_invisible)
        && width(name) > 0;
    is_proper
        .then_some(name)
        .ok_or(tr!("door.bad_name", count = MAX_NAME))
}

#[derive(Default)]
pub(super) struct NameRegistry {
    /// Maps each name, in lower case, to the key that owns it.
    owners: HashMap<String, String>,
    /// Maps each key to the name that it took last.
    latest: HashMap<String, String>,
}

impl FromIterator<Member> for NameRegistry {
    fn from_iter<Members: IntoIterator<Item = Member>>(members: Members) -> Self {
        let mut registry = Self::default();
        members
            .into_iter()
            .for_each(|member| registry.record(&member));
        registry
    }
}

impl NameRegistry {
    pub(super) fn record(&mut self, member: &Member) {
        if let Some(key) = &member.key {
            self.owners.insert(member.name.to_lowercase(), key.clone());
            self.latest.insert(key.clone(), member.name.clone());
        }
    }

    pub(super) fn latest_of(&self, key: &str) -> Option<&String> {
        self.latest.get(key)
    }

    pub(super) fn is_free_for(&self, member: &Member) -> bool {
        self.owners
            .get(&member.name.to_lowercase())
            .is_none_or(|owner| Some(owner) == member.key.as_ref())
    }

    /// Claims the member's name for their key. Returns whether the claim is new.
    pub(super) fn claim(&mut self, member: &Member) -> Result<bool, Phrase> {
        let name = member.name.to_lowercase();
        let key = match (self.owners.get(&name), &member.key) {
            (None, Some(key)) => key,
            (owner, key) if owner == key.as_ref() => return Ok(false),
            _ => return Err(tr!("door.name_taken", name = member.name)),
        };
        let held = self.owners.values().filter(|&owner| owner == key).count();
        if self.owners.len() >= MAX_NAMES || held >= MAX_NAMES_OF_A_KEY {
            return Err(tr!("door.no_more_names"));
        }
        self.record(member);
        Ok(true)
    }
}
