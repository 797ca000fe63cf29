//! Opening, entering and leaving rooms, and what follows each change to one.

use std::time::Duration;

use super::group_room::unused_name;
use super::room::{Audience, Room};
use super::{
    Dealer, Guest, GuestId, Lobby, MAX_ROOMS, NewGame, Output, RoomId, ServerMessage, ladder,
};
use crate::group::Member;
use crate::group::tournament::Board;
use crate::referee::ByPlayer;
use crate::store::{ClubWrite, StoredRoom};
use crate::text::{Phrase, tr};

pub(super) const MAX_GAMES_AT_ONCE: usize = 10;

impl Lobby {
    /// Sends a guest back to their latest unfinished game, or else to their party.
    pub(super) fn return_to_game(&mut self, guest: GuestId, now: Duration) -> Result<(), Phrase> {
        let member = &self.guests[&guest].member;
        let latest = self.live_rooms(member).max_by_key(|room| room.turn_since);
        let Some(id) = latest.map(|room| room.id().clone()) else {
            return self
                .party_of(member)
                .map_or(Ok(()), |name| self.enter_party(guest, &name, now));
        };
        self.enter(guest, &id, true, now)?;
        let why = ServerMessage::Notice(tr!("lobby.back", room = id.name));
        self.outputs.push(Output::Tell(guest, why));
        Ok(())
    }

    pub(super) fn open(
        &mut self,
        guest: GuestId,
        id: RoomId,
        game: NewGame,
        now: Duration,
    ) -> Result<(), Phrase> {
        let unbegun = self
            .live_rooms(&self.guests[&guest].member)
            .filter(|room| !room.is_worth_storing());
        for id in Vec::from_iter(
            unbegun
                .filter(|room| room.present().next().is_none())
                .map(|room| room.id().clone()),
        ) {
            self.call_off(&id, now);
        }
        self.check_games_of(guest)?;
        if self.rooms.len() >= MAX_ROOMS {
            return Err(tr!("lobby.too_many_rooms", count = MAX_ROOMS));
        }
        let (document, seat) = self.dealer.set_up(game)?;
        let players = ByPlayer::from_fn(|player| {
            (player == seat).then(|| self.guests[&guest].member.clone())
        });
        let mut room = Room::open(id.clone(), document, players, now);
        room.is_private = self.is_private();
        room.mark_changed(Audience::EverybodyAndTheDisk);
        self.rooms.insert(id.clone(), room);
        self.enter(guest, &id, true, now)
    }

    pub(super) fn enter(
        &mut self,
        guest: GuestId,
        id: &RoomId,
        want_seat: bool,
        now: Duration,
    ) -> Result<(), Phrase> {
        let &Guest {
            ref member,
            ref room,
            reconnects,
            ..
        } = &self.guests[&guest];
        let (member, is_elsewhere) = (member.clone(), room.as_ref() != Some(id));
        let wanted = self.rooms.get(id).ok_or(tr!("lobby.closed"))?;
        if want_seat && wanted.is_open() && wanted.seat_of(&member).is_none() {
            self.check_games_of(guest)?;
        }
        if is_elsewhere {
            self.exit_room(guest, now);
        }
        self.listing_viewers.remove(&guest);
        self.guests
            .entry(guest)
            .and_modify(|it| it.room = Some(id.clone()));
        self.in_room(id, now, |room, _, outputs| {
            room.enter(guest, &member, want_seat, now, outputs);
            room.expect_back(guest, reconnects);
        });
        self.note_arrival(guest, id, now);
        self.schedule_listing(now);
        Ok(())
    }

    /// Closes a room without a result.
    pub(super) fn call_off(&mut self, id: &RoomId, now: Duration) {
        self.in_room(id, now, |room, _, _| room.is_called_off = true);
    }

    /// Takes the guest out of wherever they are, because they have chosen to go.
    pub(super) fn step_away(&mut self, guest: GuestId, now: Duration) {
        if let Some(id) = self.guests[&guest].room.clone() {
            self.in_room(&id, now, |room, _, _| room.expect_back(guest, false));
        }
        self.exit_room(guest, now);
    }

    pub(super) fn exit_room(&mut self, guest: GuestId, now: Duration) {
        self.exit_group(guest, now);
        self.listing_viewers.remove(&guest);
        let room = self.guests.get_mut(&guest).and_then(|it| it.room.take());
        if let Some(id) = room {
            self.in_room(&id, now, |room, _, _| room.exit(guest, now));
            self.schedule_listing(now);
        }
    }

    /// Runs `change` on a room, and then stores it, sends its views and rates a finished game.
    pub(super) fn in_room<T>(
        &mut self,
        id: &RoomId,
        now: Duration,
        change: impl FnOnce(&mut Room, &mut Dealer, &mut Vec<Output>) -> T,
    ) -> Option<T> {
        let room = self.rooms.get_mut(id)?;
        let (was_over, mut told) = (room.is_over(), Vec::new());
        room.tick(now);
        let result = change(room, &mut self.dealer, &mut told);
        room.publish(now, &mut self.outputs);
        self.outputs.append(&mut told);
        self.outputs
            .extend(room.turn_for_computer(now).map(Output::Think));

        let has_turned = room.is_over() != was_over;
        let closes = room.should_close(now);
        let ends_here = if room.is_over() { has_turned } else { closes };
        let board = room.tournament.clone();
        if let Some(stored) = ends_here.then(|| room.stored(now)).flatten() {
            self.finish_game(stored, board, now);
        }
        if closes && let Some(room) = self.rooms.remove(id) {
            self.empty_room(&room, now);
        }
        if has_turned || closes {
            self.schedule_listing(now);
        }
        Some(result)
    }

    /// Tells those who are in a room that it has closed.
    fn empty_room(&mut self, room: &Room, now: Duration) {
        for guest in room.present() {
            self.guests.entry(guest).and_modify(|it| it.room = None);
            let message = match &room.tournament {
                // Watchers may go on looking at a finished game.
                _ if room.is_over() => continue,
                Some((name, board)) if self.enter_tournament(guest, name, now).is_ok() => {
                    let result = self.tournaments[name].tournament.result_in_words(*board);
                    ServerMessage::Notice(result.map_or(tr!("table.called_off"), |it| {
                        tr!("contest.board_decided", result = it)
                    }))
                }
                _ if room.is_open() => ServerMessage::Closed(tr!("lobby.closed")),
                _ => ServerMessage::Closed(tr!("table.called_off")),
            };
            self.outputs.push(Output::Tell(guest, message));
        }
    }

    pub(super) fn finish_game(
        &mut self,
        stored: StoredRoom,
        board: Option<(String, Board)>,
        now: Duration,
    ) {
        if let Some(board) = board {
            self.record_game(board, stored.document.record.clone(), now);
        }
        let result = ladder::result_of(&stored).filter(|result| !self.ladder.has_counted(result));
        let writes = result
            .map(ClubWrite::Result)
            .into_iter()
            .chain([ClubWrite::Archive(Box::new(stored))]);
        self.outputs.extend(writes.map(Output::Write));
    }

    /// Whether `member` has a seat, a card or an entry that would be kept for them if they left now.
    pub(crate) fn holds_a_seat(&self, member: &Member) -> bool {
        let mut running = self
            .tournaments
            .values()
            .filter(|it| !it.tournament.is_finished());
        self.live_rooms(member).any(Room::is_worth_storing)
            || self.party_of(member).is_some()
            || running.any(|it| it.tournament.index_of(member).is_some())
    }

    pub(super) fn live_rooms(&self, member: &Member) -> impl Iterator<Item = &Room> {
        let is_theirs = move |room: &&Room| !room.is_over() && room.seat_of(member).is_some();
        self.rooms.values().filter(is_theirs)
    }

    /// Refuses a new game if the guest has no space to store it.
    pub(super) fn check_games_of(&self, guest: GuestId) -> Result<(), Phrase> {
        let Guest {
            member,
            store_is_full,
            ..
        } = &self.guests[&guest];
        store_is_full.clone().map_or(Ok(()), Err)?;
        match self.live_rooms(member).count() {
            MAX_GAMES_AT_ONCE.. => Err(tr!("lobby.too_many_games", count = MAX_GAMES_AT_ONCE)),
            _ => Ok(()),
        }
    }

    /// A room id that is not in use: `wanted`, with a number added if needed.
    pub(super) fn free_room(&self, wanted: RoomId) -> RoomId {
        let name = unused_name(&wanted.name, |name| {
            self.rooms.contains_key(&RoomId::new(wanted.game, name))
        });
        RoomId { name, ..wanted }
    }
}
