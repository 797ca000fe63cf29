//! The lobby's parties: who is at each, and who is told what.

use std::time::Duration;

use super::group_room::{GroupRoom, unused_name};
use super::{GroupId, GuestId, Lobby, Output, ServerMessage, validate_name};
use crate::group::Member;
use crate::group::party::{Command, HostCommand, Party, Stage};
use crate::store::Group;
use crate::text::{Phrase, tr};

const MAX_PARTIES: usize = 100;
/// A party that nobody has been at for this long is ended.
const ABANDON_AFTER: Duration = Duration::from_hours(24);

pub(super) struct PartyRoom {
    pub(super) room: GroupRoom,
    pub(super) party: Party,
    /// When somebody last left.
    left: Duration,
}

/// What has changed, which decides who is told.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// Only this guest's own card. The others' lists catch up at the next call, but the host's does at once.
    Card(GuestId),
    Presence,
    Game,
}

impl PartyRoom {
    /// Nothing is called to an empty room.
    pub(super) fn deadline(&self) -> Option<Duration> {
        match self.room.present.is_empty() {
            true => Some(self.left + ABANDON_AFTER),
            false => self.party.deadline(),
        }
    }
}

impl Lobby {
    /// Makes this a private lobby, with one party that has no name. Returns whether that is an
    /// earlier one which goes on.
    pub(crate) fn host_party(&mut self, host: Member) -> bool {
        self.invitees = Some(0);
        let goes_on = self.parties.contains_key("");
        if !goes_on {
            self.restore_party(
                GroupRoom::new(self.dealer.new_id(), String::new(), 0),
                Party::new(host),
            );
        }
        goes_on
    }

    pub(super) fn restore_party(&mut self, room: GroupRoom, mut party: Party) {
        party.pause_after_restart();
        self.parties.insert(
            room.name.clone(),
            PartyRoom {
                room,
                party,
                left: Duration::ZERO,
            },
        );
    }

    /// The name of a party that `member` hosts or has a card in.
    pub(super) fn party_of(&self, member: &Member) -> Option<String> {
        self.parties
            .values()
            .find(|it| it.party.includes(member))
            .map(|it| it.room.name.clone())
    }

    pub(super) fn open_party(&mut self, guest: GuestId, now: Duration) -> Result<(), Phrase> {
        let host = self.guests[&guest].member.clone();
        let name = match self.parties.values().find(|it| it.party.host().is(&host)) {
            Some(own) => own.room.name.clone(),
            None if self.parties.len() >= MAX_PARTIES => {
                return Err(tr!("lobby.too_many_rooms", count = MAX_PARTIES));
            }
            None => {
                let name = unused_name(&host.name, |name| self.parties.contains_key(name));
                self.restore_party(
                    GroupRoom::new(self.dealer.new_id(), name.clone(), 0),
                    Party::new(host),
                );
                self.publish_party(&name, Change::Game, now);
                name
            }
        };
        self.enter_party(guest, &name, now)
    }

    pub(super) fn enter_party(
        &mut self,
        guest: GuestId,
        name: &str,
        now: Duration,
    ) -> Result<(), Phrase> {
        let name = name.to_lowercase();
        if !self.parties.contains_key(&name) {
            return Err(tr!("party.closed"));
        }
        self.move_to_group(guest, GroupId::Party(name.clone()), now);
        let member = self.guests[&guest].member.clone();
        self.note_presence(&name, &member, true, now);
        if let Some(PartyRoom { room, party, .. }) = self.parties.get_mut(&name) {
            room.present.insert(guest);
            self.outputs.push(Output::Tell(
                guest,
                ServerMessage::EnteredParty(party.view(&name, &party.hall(), &member)),
            ));
        }
        Ok(())
    }

    pub(super) fn exit_party(&mut self, guest: GuestId, name: &str, now: Duration) {
        if let Some(it) = self.parties.get_mut(name) {
            it.room.present.remove(&guest);
            it.left = now;
        }
        self.note_presence(name, &self.guests[&guest].member.clone(), false, now);
    }

    fn note_presence(&mut self, name: &str, member: &Member, is_present: bool, now: Duration) {
        if let Some(it) = self
            .parties
            .get_mut(name)
            .filter(|it| it.party.includes(member))
        {
            it.party.set_present(member, is_present, now);
            self.publish_party(name, Change::Presence, now);
        }
    }

    pub(super) fn handle_party(
        &mut self,
        guest: GuestId,
        mut command: Command,
        now: Duration,
    ) -> Result<(), Phrase> {
        let Some(GroupId::Party(name)) = self.guests[&guest].group.clone() else {
            return Err(tr!("party.closed"));
        };
        if let Command::Host(HostCommand::Check(_, Some(typed))) = &mut command {
            *typed = validate_name(typed)?.to_owned();
        } else if let Command::Join(typed) = &mut command {
            *typed = validate_name(typed)?.to_owned();
            // On a server everybody plays under the name that is theirs.
            if !self.is_private() && !self.guests[&guest].member.has_name(typed) {
                self.rename(guest, typed, now)?;
            }
        }
        let party = &mut self
            .parties
            .get_mut(&name)
            .ok_or(tr!("party.closed"))?
            .party;
        let is_own_business = matches!(command, Command::Mark(_) | Command::Draft(_));
        party.handle(
            &self.guests[&guest].member,
            command,
            &mut self.dealer.random,
            now,
        )?;
        self.publish_party(
            &name,
            if is_own_business {
                Change::Card(guest)
            } else {
                Change::Game
            },
            now,
        );
        Ok(())
    }

    pub(super) fn tick_parties(&mut self, now: Duration) {
        let due = self
            .parties
            .values()
            .filter(|it| it.deadline().is_some_and(|due| due <= now));
        for name in Vec::from_iter(due.map(|it| it.room.name.clone())) {
            match self.parties.get_mut(&name) {
                Some(it) if it.room.present.is_empty() => it.party.end(),
                Some(it) => it.party.tick(&mut self.dealer.random, now),
                None => {}
            }
            self.publish_party(&name, Change::Game, now);
        }
    }

    pub(super) fn rename_in_parties(&mut self, member: &Member, now: Duration) {
        let changed = self
            .parties
            .values_mut()
            .filter_map(|it| it.party.rename(member).then(|| it.room.name.clone()));
        for name in Vec::from_iter(changed) {
            self.publish_party(&name, Change::Game, now);
        }
    }

    /// Stores the party and sends its views. One that has ended is removed, and its last view stays on the screens.
    fn publish_party(&mut self, name: &str, change: Change, now: Duration) {
        let Some(PartyRoom { room, party, .. }) = self.parties.get_mut(name) else {
            return;
        };
        let (hall, has_ended) = (party.hall(), party.stage() == Stage::Ended);
        match change {
            Change::Presence => {}
            _ if has_ended => self.outputs.push(room.delete()),
            Change::Card(_) | Change::Game => {
                self.outputs.push(room.write(Group::Party(party.clone())))
            }
        }
        for &guest in &room.present {
            let member = &self.guests[&guest].member;
            if !matches!(change, Change::Card(owner) if owner != guest && !party.host().is(member))
            {
                self.outputs.push(Output::Tell(
                    guest,
                    ServerMessage::Party(party.view(name, &hall, member)),
                ));
            }
        }
        if has_ended {
            for guest in self
                .parties
                .remove(name)
                .into_iter()
                .flat_map(|it| it.room.present)
            {
                self.guests.entry(guest).and_modify(|it| it.group = None);
            }
        }
        if change == Change::Game {
            self.schedule_listing(now);
        }
    }
}
