//! Who a guest is: their name, and the seat that a visitor without a key gets back.

use std::time::Duration;

use super::{
    Guest, GuestId, Lobby, NewGame, Output, Room, RoomId, ServerMessage, UNNAMED, validate_name,
};
use crate::group::Member;
use crate::store::ClubWrite;
use crate::text::{Phrase, tr};

impl Lobby {
    /// Makes this a private lobby, with one room for `host` and whoever has their invitation.
    pub(crate) fn host(&mut self, host: GuestId, game: NewGame, now: Duration) {
        self.invitees = Some(0);
        let opened = self.open(host, RoomId::new(game.kind(), ""), game, now);
        self.refuse_if_failed(host, opened);
    }
    /// Whether this is a host's lobby, for one table or one party.
    pub(crate) fn is_private(&self) -> bool {
        self.invitees.is_some()
    }

    /// Checks that the member may use their name. A member with a key then owns it permanently.
    pub(crate) fn admit(&mut self, member: &Member) -> Result<(), Phrase> {
        let is_namesake = |other: &Member| {
            other.key.is_none() && other.has_name(&member.name) && !other.is(member)
        };
        if self.guests.values().any(|guest| is_namesake(&guest.member)) {
            return Err(tr!("door.name_in_use", name = member.name));
        }
        for room in self.rooms.values_mut().filter(|room| !room.is_over()) {
            let Some(holder) = room.members().find(|&it| is_namesake(it)) else {
                continue;
            };
            // Rooms of format 1 have no secrets, so such a seat goes by its name one last time.
            match room
                .seat_of(holder)
                .filter(|_| holder.secret.is_none() && member.key.is_none())
            {
                Some(seat) => room.reassign(seat, member.clone()),
                None => return Err(tr!("door.seat_is_held", name = member.name)),
            }
        }
        if self.names.claim(member)? {
            self.outputs
                .push(Output::Write(ClubWrite::Name(member.clone())));
        }
        Ok(())
    }

    /// Adds the connection of the browser with this `key`. It keeps the name that it took last. A new
    /// one is `invited_as` a name if that is free, and otherwise gets one that is made from its key.
    pub(crate) fn arrive_by_browser(
        &mut self,
        key: String,
        invited_as: Option<String>,
        now: Duration,
    ) -> (GuestId, Member) {
        const KEY_DIGITS: usize = 4;
        let known = self.names.latest_of(&key).cloned();
        let name = match (&mut self.invitees, &known) {
            (Some(invitees), _) => {
                *invitees += 1;
                String::new()
            }
            (None, Some(name)) => name.clone(),
            (None, None) => format!(
                "{UNNAMED}{}",
                String::from_iter(key.chars().take(KEY_DIGITS))
            ),
        };
        let guest = self.arrive(
            Member {
                name,
                key: Some(key),
                secret: None,
            },
            now,
        );
        self.guests
            .entry(guest)
            .and_modify(|it| it.reconnects = true);
        // A crash may have come between storing a new name and storing the rooms.
        self.update_seats(guest, now);
        if let Some(name) = invited_as.filter(|_| known.is_none()) {
            self.rename(guest, &name, now).ok();
        }
        (guest, self.guests[&guest].member.clone())
    }

    pub(super) fn rename(
        &mut self,
        guest: GuestId,
        typed: &str,
        now: Duration,
    ) -> Result<(), Phrase> {
        let Guest {
            member, reconnects, ..
        } = &self.guests[&guest];
        // Several people may share an SSH key, and are told apart by their names.
        if !reconnects {
            return Err(tr!("table.not_here"));
        }
        let renamed = Member {
            name: validate_name(typed)?.to_owned(),
            ..member.clone()
        };
        let is_namesake =
            |other: &Member| other.key != renamed.key && other.has_name(&renamed.name);
        let is_in_use = self.rooms.values().flat_map(Room::members).any(is_namesake)
            || self.guests.values().any(|guest| is_namesake(&guest.member));
        if is_in_use || !self.names.is_free_for(&renamed) {
            return Err(tr!("web.name_taken", name = renamed.name));
        }
        if renamed != *member {
            self.names.claim(&renamed)?;
            self.names.record(&renamed);
            self.outputs
                .push(Output::Write(ClubWrite::Name(renamed.clone())));
        }
        self.outputs.push(Output::Tell(
            guest,
            ServerMessage::Renamed(renamed.name.clone()),
        ));
        self.guests
            .entry(guest)
            .and_modify(|it| it.member = renamed);
        self.update_seats(guest, now);
        self.schedule_listing(now);
        Ok(())
    }

    /// Puts a browser's present name on every seat that its key holds.
    fn update_seats(&mut self, guest: GuestId, now: Duration) {
        let member = self.guests[&guest].member.clone();
        let outdated = |room: &Room| {
            let earlier = room
                .members()
                .find(|it| it.key == member.key && **it != member)?;
            Some((room.id().clone(), room.seat_of(earlier)?))
        };
        for (id, seat) in Vec::from_iter(self.rooms.values().filter_map(outdated)) {
            self.in_room(&id, now, |room, _, _| room.reassign(seat, member.clone()));
        }
        self.rename_in_parties(&member, now);
        self.rename_in_tournaments(&member, now);
    }

    /// Decides whether somebody with the invitation is the friend who holds the seat. They are if
    /// nobody else has used the invitation, or if no card is hidden and all the others are
    /// watching.
    pub(crate) fn admit_invitee(&mut self, member: Member) -> Member {
        let invitees = self.invitees.get_or_insert(0);
        let room = self.rooms.values_mut().next();
        let Some(room) = room.filter(|room| room.seat_of(&member).is_none()) else {
            return member;
        };
        if self.earlier_secrets.iter().any(|it| it.is(&member)) {
            let friend = room.members().find(|it| it.key.is_none());
            return friend.cloned().unwrap_or(member);
        }
        let are_others_watching = room.watchers().len() + 1 == *invitees;
        match room
            .absent_player()
            .filter(|(_, holder)| holder.key.is_none())
        {
            Some((seat, holder)) if *invitees == 1 => {
                self.earlier_secrets.push(holder.clone());
                room.reassign(seat, member.clone());
            }
            Some((_, holder)) if are_others_watching && !room.record().variant().has_secrets() => {
                return holder.clone();
            }
            _ => *invitees += 1,
        }
        member
    }

    /// Gives an absent friend's seat to the newest watcher.
    pub(super) fn hand_over(
        &mut self,
        host: GuestId,
        id: &RoomId,
        now: Duration,
    ) -> Result<(), Phrase> {
        let may_hand_over = |room: &&mut Room| room.allowed(room.player(host), now).hand_over;
        let room = self.rooms.get_mut(id).filter(may_hand_over);
        let room = room.ok_or(tr!("table.not_here"))?;
        let (Some((seat, _)), Some(&watcher)) = (room.absent_player(), room.watchers().last())
        else {
            return Ok(());
        };
        room.reassign(seat, self.guests[&watcher].member.clone());
        self.earlier_secrets.clear();
        self.enter(watcher, id, true, now)
    }
}
