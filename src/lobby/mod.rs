//! People who play each other from different screens: their names, rooms and ratings.
//!
//! A [`ClientMessage`] goes in with the time, and [`Output`]s come out. Nothing here waits, or touches
//! the disk or the network.

mod admission;
mod commands;
mod dealer;
mod ladder;
mod listing;
mod names;
mod protocol;
mod room;
mod room_view;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use dealer::{Dealer, NewGame};
use ladder::Ladder;
pub(crate) use listing::{LadderRow, Listing, Summary};
use names::NameRegistry;
pub(crate) use names::proper_name;
pub(crate) use protocol::{
    Allowed, ChatPhrase, ClientMessage, Presence, Proposal, RoomCommand, RoomId, RoomView,
    ServerMessage,
};
pub(crate) use room::MAX_ABSENCE;
use room::{Audience, Room};

use crate::games::Point;
use crate::games::bingo::Card;
use crate::games::gomoku::Gomoku;
use crate::referee::{ByPlayer, First};
use crate::store::{ClubWrite, Member, RatedGame, StoredRoom};
use crate::text::{Phrase, tr};

const MAX_ROOMS: usize = 5000;
const MAX_GAMES_AT_ONCE: usize = 10;
/// Changes to the listing are gathered for so long, since everybody in the lobby gets each.
const LISTING_DELAY: Duration = Duration::from_millis(500);

/// One connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GuestId(u64);

/// To be carried out in order: a move is kept before anybody is told of it.
#[derive(Debug)]
pub(crate) enum Output {
    /// Once it is done, [`Lobby::written`] is to be called.
    Write(ClubWrite),
    Tell(GuestId, ServerMessage),
    /// The connection is to end, for this reason.
    Dismiss(GuestId, Phrase),
}

struct Guest {
    member: Member,
    room: Option<RoomId>,
    /// Why they may begin no more games, if they may not.
    store_is_full: Option<Phrase>,
}

/// Every `now` is the time on one steady clock that starts at zero.
pub(crate) struct Lobby {
    register: NameRegistry,
    ladder: Ladder,
    rooms: BTreeMap<RoomId, Room>,
    guests: BTreeMap<GuestId, Guest>,
    arrivals: u64,
    /// Who is looking at the listing, and when they are due a new one.
    browsers: BTreeSet<GuestId>,
    listing_due: Option<Duration>,
    /// Who has yet to hear that their game ended, and its room; the oldest first.
    missed: VecDeque<(Member, String)>,
    /// At a friend's table, how many people have come by its invitation.
    invitees: Option<usize>,
    dealer: Dealer,
    outputs: Vec<Output>,
}

impl Lobby {
    pub(crate) fn new(dealer: Dealer) -> Self {
        Self {
            register: NameRegistry::default(),
            ladder: Ladder::default(),
            rooms: BTreeMap::new(),
            guests: BTreeMap::new(),
            arrivals: 0,
            browsers: BTreeSet::new(),
            listing_due: None,
            missed: VecDeque::new(),
            invitees: None,
            dealer,
            outputs: Vec::new(),
        }
    }

    /// As it was left, with everybody away.
    pub(crate) fn restore(
        names: Vec<Member>,
        results: &[RatedGame],
        rooms: Vec<StoredRoom>,
        dealer: Dealer,
    ) -> Self {
        let mut lobby = Self {
            register: names.into_iter().collect(),
            ladder: results.iter().collect(),
            ..Self::new(dealer)
        };
        for kept in rooms {
            // Its file may be behind its unsynced copy.
            lobby
                .outputs
                .push(Output::Write(ClubWrite::Room(Box::new(kept.clone()))));
            if kept.document.record.is_over() {
                lobby.conclude(kept);
            } else {
                let id = lobby.free_room(RoomId::new(kept.document.record.kind(), &kept.name));
                lobby.rooms.insert(id.clone(), Room::restore(id, kept));
            }
        }
        lobby
    }

    pub(crate) fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    /// Notes why the guest may begin no more games, or that they may.
    pub(crate) fn set_store_is_full(&mut self, guest: GuestId, why: Option<Phrase>) {
        self.guests
            .entry(guest)
            .and_modify(|it| it.store_is_full = why);
    }

    /// Tells people of what may be said only now that it is on the disk.
    pub(crate) fn written(&mut self, write: &ClubWrite, now: Duration) {
        match write {
            ClubWrite::Result(result) => {
                for (member, change) in result
                    .players
                    .iter()
                    .zip(self.ladder.rate(result).into_iter().flatten())
                {
                    let told = self.connection_of(member);
                    self.outputs.extend(
                        told.map(|guest| Output::Tell(guest, ServerMessage::Notice(change))),
                    );
                }
                self.relist(now);
            }
            ClubWrite::Archive(kept)
                if kept.document.record.is_over() || kept.document.record.has_work() =>
            {
                for member in kept
                    .players
                    .0
                    .iter()
                    .flatten()
                    .filter(|it| it.key.is_some())
                {
                    if self.connection_of(member).is_none() {
                        self.missed.push_back((member.clone(), kept.name.clone()));
                    }
                }
                self.missed
                    .drain(..self.missed.len().saturating_sub(MAX_ROOMS));
            }
            ClubWrite::Archive(_) | ClubWrite::Name(_) | ClubWrite::Room(_) => {}
        }
    }

    /// A second connection replaces the first, which may have died unnoticed.
    pub(crate) fn arrive(&mut self, member: Member, now: Duration) -> GuestId {
        if let Some(earlier) = self.connection_of(&member) {
            self.depart(earlier, now);
            self.outputs
                .push(Output::Dismiss(earlier, tr!("door.replaced")));
        }
        self.arrivals += 1;
        let id = GuestId(self.arrivals);
        self.guests.insert(
            id,
            Guest {
                member,
                room: None,
                store_is_full: None,
            },
        );
        self.relist(now);
        id
    }

    /// The connection has ended. A seat in a game under way is kept.
    pub(crate) fn depart(&mut self, guest: GuestId, now: Duration) {
        self.stand_up(guest, now);
        self.guests.remove(&guest);
        self.relist(now);
    }

    pub(crate) fn receive(&mut self, guest: GuestId, message: ClientMessage, now: Duration) {
        let handled = self.handle(guest, message, now);
        self.refuse_if_failed(guest, handled);
    }

    fn refuse_if_failed(&mut self, guest: GuestId, result: Result<(), Phrase>) {
        let refusal = |why| Output::Tell(guest, ServerMessage::Refusal(why));
        self.outputs.extend(result.err().map(refusal));
    }

    /// The empty board, if the guest's game waits for a balanced opening. That takes a search, so
    /// the caller runs it on another thread and then calls [`Self::place_opening`].
    pub(crate) fn opening_wanted(&self, guest: GuestId) -> Option<Gomoku> {
        let id = self.guests.get(&guest)?.room.as_ref()?;
        self.rooms.get(id)?.game.opening_wanted()
    }

    pub(crate) fn place_opening(&mut self, guest: GuestId, stones: &[Point], now: Duration) {
        if let Some(id) = self.guests.get(&guest).and_then(|it| it.room.clone()) {
            self.in_room(&id, now, |room, _, _| {
                room.game.place_opening(stones);
                room.changed(Audience::EverybodyAndTheDisk);
            });
        }
    }

    fn handle(
        &mut self,
        guest: GuestId,
        message: ClientMessage,
        now: Duration,
    ) -> Result<(), Phrase> {
        let Some(Guest { room, .. }) = self.guests.get(&guest) else {
            return Ok(());
        };
        match (message, room.clone()) {
            (ClientMessage::Browse, _) => {
                self.browsers.insert(guest);
                let listing = ServerMessage::Listing(self.listing());
                self.outputs.push(Output::Tell(guest, listing));
            }
            (ClientMessage::StopBrowsing, _) => _ = self.browsers.remove(&guest),
            (ClientMessage::Return, _) => {
                self.return_to_game(guest, now)?;
                self.tell_what_was_missed(guest);
            }
            (ClientMessage::Enter(id), _) => self.enter(guest, &id, true, now)?,
            (ClientMessage::Watch(id), _) => self.enter(guest, &id, false, now)?,
            (ClientMessage::EnterOrOpen(..) | ClientMessage::Open(..), _)
                if self.invitees.is_some() =>
            {
                return Err(tr!("table.not_here"));
            }
            (ClientMessage::EnterOrOpen(name, options), _) => {
                let id = RoomId::new(options.variant.game(), proper_name(&name)?);
                match self.rooms.contains_key(&id) {
                    true => self.enter(guest, &id, true, now)?,
                    false => self.open(guest, id, NewGame::Dealt(options, First::Human), now)?,
                }
            }
            (ClientMessage::Open(name, options, first), _) => {
                let id = self.free_room(RoomId::new(options.variant.game(), proper_name(&name)?));
                self.open(guest, id, NewGame::Dealt(options, first), now)?;
            }
            (ClientMessage::Leave, room) => {
                if let Some(id) = room {
                    self.in_room(&id, now, |room, dealer, _| {
                        room.leave(guest, Card::shuffled(&mut dealer.random), now);
                        room.exit(guest, now);
                    });
                }
                self.stand_up(guest, now);
                self.return_to_game(guest, now)?;
            }
            (ClientMessage::InRoom(RoomCommand::HandOver), Some(id)) => {
                self.hand_over(guest, &id, now)?
            }
            (ClientMessage::InRoom(command), Some(id)) => {
                if command == RoomCommand::Rematch {
                    self.check_games_of(guest)?;
                }
                let handled = self.in_room(&id, now, |room, dealer, outputs| {
                    room.handle(guest, command, dealer, now, outputs)
                });
                handled.transpose()?;
            }
            (ClientMessage::InRoom(_), None) => return Err(tr!("lobby.closed")),
        }
        Ok(())
    }

    /// Whoever has a game under way belongs at its table, out of reach of the coach.
    fn return_to_game(&mut self, guest: GuestId, now: Duration) -> Result<(), Phrase> {
        let member = &self.guests[&guest].member;
        let latest = self.live_rooms(member).max_by_key(|room| room.turn_since);
        let Some(id) = latest.map(|room| room.id().clone()) else {
            return Ok(());
        };
        self.enter(guest, &id, true, now)?;
        let why = ServerMessage::Notice(tr!("lobby.back", room = id.name));
        self.outputs.push(Output::Tell(guest, why));
        Ok(())
    }

    fn tell_what_was_missed(&mut self, guest: GuestId) {
        let member = &self.guests[&guest].member;
        self.missed.retain(|(absent, room)| {
            let news = || {
                Output::Tell(
                    guest,
                    ServerMessage::Notice(tr!("lobby.missed", room = room)),
                )
            };
            self.outputs.extend(absent.is(member).then(news));
            !absent.is(member)
        });
    }

    fn open(
        &mut self,
        guest: GuestId,
        id: RoomId,
        game: NewGame,
        now: Duration,
    ) -> Result<(), Phrase> {
        self.check_games_of(guest)?;
        if self.rooms.len() >= MAX_ROOMS {
            return Err(tr!("lobby.too_many_rooms", count = MAX_ROOMS));
        }
        let (document, seat) = self.dealer.set_up(game)?;
        let players = ByPlayer::from_fn(|player| {
            (player == seat).then(|| self.guests[&guest].member.clone())
        });
        let mut room = Room::open(id.clone(), document, players, now);
        room.is_private = self.invitees.is_some();
        room.changed(Audience::EverybodyAndTheDisk);
        self.rooms.insert(id.clone(), room);
        self.enter(guest, &id, true, now)
    }

    fn enter(
        &mut self,
        guest: GuestId,
        id: &RoomId,
        want_seat: bool,
        now: Duration,
    ) -> Result<(), Phrase> {
        let Guest { member, room, .. } = &self.guests[&guest];
        let (member, is_elsewhere) = (member.clone(), room.as_ref() != Some(id));
        let wanted = self.rooms.get(id).ok_or(tr!("lobby.closed"))?;
        if want_seat && wanted.is_open() && wanted.seat_of(&member).is_none() {
            self.check_games_of(guest)?;
        }
        if is_elsewhere {
            self.stand_up(guest, now);
        }
        self.browsers.remove(&guest);
        self.guests
            .entry(guest)
            .and_modify(|it| it.room = Some(id.clone()));
        self.in_room(id, now, |room, _, outputs| {
            room.enter(guest, &member, want_seat, now, outputs)
        });
        self.relist(now);
        Ok(())
    }

    fn stand_up(&mut self, guest: GuestId, now: Duration) {
        self.browsers.remove(&guest);
        let room = self.guests.get_mut(&guest).and_then(|it| it.room.take());
        if let Some(id) = room {
            self.in_room(&id, now, |room, _, _| room.exit(guest, now));
            self.relist(now);
        }
    }

    /// Every change to a room goes through here, to be kept, shown and rated.
    fn in_room<T>(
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

        let has_turned = room.is_over() != was_over;
        let closes = room.should_close(now);
        let ends_here = if room.is_over() { has_turned } else { closes };
        if let Some(kept) = ends_here.then(|| room.kept(now)).flatten() {
            self.conclude(kept);
        }
        if closes && let Some(room) = self.rooms.remove(id) {
            let why = if room.is_open() {
                tr!("lobby.closed")
            } else {
                tr!("table.called_off")
            };
            for guest in room.present() {
                self.guests.entry(guest).and_modify(|it| it.room = None);
                // Watchers may go on looking at a finished game.
                if !room.is_over() {
                    self.outputs
                        .push(Output::Tell(guest, ServerMessage::Closed(why.clone())));
                }
            }
        }
        if has_turned || closes {
            self.relist(now);
        }
        Some(result)
    }

    fn conclude(&mut self, kept: StoredRoom) {
        let result = ladder::result_of(&kept).filter(|result| !self.ladder.has_counted(result));
        let writes = result
            .map(ClubWrite::Result)
            .into_iter()
            .chain([ClubWrite::Archive(Box::new(kept))]);
        self.outputs.extend(writes.map(Output::Write));
    }

    /// When [`Self::tick`] is next due; never, while nothing hangs on the time.
    pub(crate) fn deadline(&self) -> Option<Duration> {
        let rooms = self.rooms.values().filter_map(Room::deadline);
        rooms.chain(self.listing_due).min()
    }

    pub(crate) fn tick(&mut self, now: Duration) {
        let is_due = |room: &&Room| room.deadline().is_some_and(|due| due <= now);
        let due = self.rooms.values().filter(is_due);
        for id in Vec::from_iter(due.map(|room| room.id().clone())) {
            self.in_room(&id, now, |_, _, _| ());
        }
        if self.listing_due.take_if(|due| *due <= now).is_some() && !self.browsers.is_empty() {
            let listing = self.listing();
            let tell = |&guest| Output::Tell(guest, ServerMessage::Listing(Arc::clone(&listing)));
            self.outputs.extend(self.browsers.iter().map(tell));
        }
    }

    /// Keeps the reading of every clock.
    pub(crate) fn close(&mut self, now: Duration) {
        let live = self.rooms.values_mut().filter(|room| !room.is_over());
        let kept = live.filter_map(|room| room.kept(now));
        self.outputs
            .extend(kept.map(|kept| Output::Write(ClubWrite::Room(Box::new(kept)))));
    }

    fn relist(&mut self, now: Duration) {
        self.listing_due.get_or_insert(now + LISTING_DELAY);
    }

    fn listing(&self) -> Arc<Listing> {
        Arc::new(Listing::new(
            self.rooms.values(),
            &self.ladder,
            self.guests.len(),
        ))
    }

    fn connection_of(&self, member: &Member) -> Option<GuestId> {
        let mut guests = self.guests.iter();
        guests.find_map(|(&id, guest)| guest.member.is(member).then_some(id))
    }

    /// Whether a seat would be kept for `member` if they went now.
    pub(crate) fn holds_a_seat(&self, member: &Member) -> bool {
        self.live_rooms(member).any(Room::is_worth_keeping)
    }

    fn live_rooms(&self, member: &Member) -> impl Iterator<Item = &Room> {
        let is_theirs = move |room: &&Room| !room.is_over() && room.seat_of(member).is_some();
        self.rooms.values().filter(is_theirs)
    }

    /// Refuses a game that could not be kept, before it begins.
    fn check_games_of(&self, guest: GuestId) -> Result<(), Phrase> {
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

    /// `wanted`, or else the same with a number.
    fn free_room(&self, wanted: RoomId) -> RoomId {
        let numbered = |copy| RoomId::new(wanted.game, &format!("{}-{copy}", wanted.name));
        let mut ids = std::iter::once(wanted.clone()).chain((2u64..).map(numbered));
        ids.find(|id| !self.rooms.contains_key(id))
            .expect("no lobby holds every name")
    }
}
