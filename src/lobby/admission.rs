//! Checking a guest's name, and giving a seat back to a visitor who has no key.

use std::time::Duration;

use super::{GuestId, Lobby, NewGame, Output, Room, RoomId};
use crate::store::{ClubWrite, Member};
use crate::text::{Phrase, tr};

impl Lobby {
    /// Makes this a private lobby, with one room for `host` and whoever has their invitation.
    pub(crate) fn host(&mut self, host: GuestId, game: NewGame, now: Duration) {
        self.invitees = Some(0);
        let opened = self.open(host, RoomId::new(game.kind(), ""), game, now);
        self.refuse_if_failed(host, opened);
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
        match room.absent_visitor() {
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
        let (Some((seat, _)), Some(&watcher)) = (room.absent_visitor(), room.watchers().last())
        else {
            return Ok(());
        };
        room.reassign(seat, self.guests[&watcher].member.clone());
        self.earlier_secrets.clear();
        self.enter(watcher, id, true, now)
    }
}
