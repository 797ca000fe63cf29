//! People who play each other from different screens: their names, rooms and ratings.
//!
//! A [`Request`] goes in with the time, and [`Output`]s come out. Nothing here waits, or touches
//! the disk or the network.

mod admission;
mod ladder;
mod listing;
mod names;
mod news;
mod room;
#[cfg(test)]
mod tests;
mod wishes;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use ladder::Ladder;
pub(crate) use listing::{Listing, LadderRow, Summary};
use names::NameRegistry;
pub(crate) use names::proper_name;
pub(crate) use news::{
    Presence, RoomView, Invitation, News, Proposal, ChatPhrase, Request, RoomId, TableView, RoomCommand,
};
use rand::SeedableRng;
pub(crate) use room::LONGEST_ABSENCE;
use room::Room;

use crate::ai::Random;
use crate::games::bingo::Card;
use crate::referee::{ByPlayer, Player, Record};
use crate::store::{ClubWrite, StoredRoom, Member, RatedGame};
use crate::text::{Phrase, tr};

const MOST_ROOMS: usize = 5000;
const MOST_GAMES_AT_ONCE: usize = 10;
/// Changes to the listing are gathered for so long, since everybody in the lobby gets each.
const LISTING_DELAY: Duration = Duration::from_millis(500);

/// One connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GuestId(u64);

/// To be carried out in order: a move is kept before anybody is told of it.
#[derive(Debug)]
pub(crate) enum Output {
    /// Once it is done, [`Lobby::written`] is to be called.
    Write(ClubWrite),
    Tell(GuestId, News),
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
    guests: HashMap<GuestId, Guest>,
    arrivals: u64,
    /// Who is looking at the listing, and when they are due a new one.
    browsers: HashSet<GuestId>,
    listing_due: Option<Duration>,
    /// Who has yet to hear that their game ended, and its room; the oldest first.
    missed: VecDeque<(Member, String)>,
    /// At a friend's table, how many people have come by its invitation.
    invitees: Option<usize>,
    random: Random,
    outputs: Vec<Output>,
}

impl Lobby {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            register: NameRegistry::default(),
            ladder: Ladder::default(),
            rooms: BTreeMap::new(),
            guests: HashMap::new(),
            arrivals: 0,
            browsers: HashSet::new(),
            listing_due: None,
            missed: VecDeque::new(),
            invitees: None,
            random: Random::seed_from_u64(seed),
            outputs: Vec::new(),
        }
    }

    /// As it was left, with everybody away.
    pub(crate) fn restore(
        names: Vec<Member>,
        results: &[RatedGame],
        rooms: Vec<StoredRoom>,
        seed: u64,
    ) -> Self {
        let mut lobby = Self {
            register: names.into_iter().collect(),
            ladder: results.iter().collect(),
            ..Self::new(seed)
        };
        for kept in rooms {
            // Its file may be behind its unsynced copy.
            lobby
                .outputs
                .push(Output::Write(ClubWrite::Room(Box::new(kept.clone()))));
            if kept.record.is_over() {
                lobby.conclude(kept);
            } else {
                let id = lobby.free_room(RoomId::new(kept.record.kind(), &kept.name));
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
                    self.outputs
                        .extend(told.map(|guest| Output::Tell(guest, News::Notice(change))));
                }
                self.relist(now);
            }
            ClubWrite::Archive(kept) if kept.record.is_over() || kept.record.has_work() => {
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
                    .drain(..self.missed.len().saturating_sub(MOST_ROOMS));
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

    pub(crate) fn ask(&mut self, guest: GuestId, request: Request, now: Duration) {
        if let Err(refusal) = self.grant(guest, request, now) {
            self.outputs
                .push(Output::Tell(guest, News::Refusal(refusal)));
        }
    }

    fn grant(&mut self, guest: GuestId, request: Request, now: Duration) -> Result<(), Phrase> {
        let Some(Guest { room, .. }) = self.guests.get(&guest) else {
            return Ok(());
        };
        match (request, room.clone()) {
            (Request::Browse, _) => {
                self.browsers.insert(guest);
                let listing = News::Listing(self.listing());
                self.outputs.push(Output::Tell(guest, listing));
            }
            (Request::StopBrowsing, _) => _ = self.browsers.remove(&guest),
            (Request::Return, _) => {
                self.return_to_game(guest, now)?;
                self.tell_what_was_missed(guest);
            }
            (Request::Enter(id), _) => self.enter(guest, &id, true, now)?,
            (Request::Watch(id), _) => self.enter(guest, &id, false, now)?,
            (Request::Meet(name, record), _) => {
                let id = RoomId::new(record.kind(), &name);
                match self.rooms.contains_key(&id) {
                    true => self.enter(guest, &id, true, now)?,
                    false => self.open(guest, id, *record, Player::Opener, now)?,
                }
            }
            (Request::Open(name, record, seat), _) => {
                let id = self.free_room(RoomId::new(record.kind(), &name));
                self.open(guest, id, *record, seat, now)?;
            }
            (Request::Leave, room) => {
                if let Some(id) = room {
                    let card = Card::shuffled(&mut self.random);
                    self.in_room(&id, now, |room, _| {
                        room.leave(guest, card, now);
                        room.exit(guest, now);
                    });
                }
                self.stand_up(guest, now);
                self.return_to_game(guest, now)?;
            }
            (Request::AtTable(RoomCommand::HandOver), Some(id)) if self.invitees.is_some() => {
                self.hand_over(guest, &id, now)?
            }
            (Request::AtTable(wish), Some(id)) => {
                if let RoomCommand::Rematch(_) = wish {
                    self.check_games_of(guest)?;
                }
                let granted = self.in_room(&id, now, |room, out| room.hear(guest, wish, now, out));
                granted.transpose()?;
            }
            (Request::AtTable(_), None) => return Err(tr!("lobby.closed")),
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
        let why = News::Notice(tr!("lobby.back", room = id.name));
        self.outputs.push(Output::Tell(guest, why));
        Ok(())
    }

    fn tell_what_was_missed(&mut self, guest: GuestId) {
        let member = &self.guests[&guest].member;
        self.missed.retain(|(absent, room)| {
            let news = || Output::Tell(guest, News::Notice(tr!("lobby.missed", room = room)));
            self.outputs.extend(absent.is(member).then(news));
            !absent.is(member)
        });
    }

    fn open(
        &mut self,
        guest: GuestId,
        id: RoomId,
        record: Record,
        seat: Player,
        now: Duration,
    ) -> Result<(), Phrase> {
        self.check_games_of(guest)?;
        if self.rooms.len() >= MOST_ROOMS {
            return Err(tr!("lobby.too_many_rooms", count = MOST_ROOMS));
        }
        let players = ByPlayer::from_fn(|player| {
            (player == seat).then(|| self.guests[&guest].member.clone())
        });
        let mut room = Room::open(id.clone(), record, players, now);
        room.changed(room::Audience::EverybodyAndTheDisk);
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
        self.in_room(id, now, |room, out| {
            room.enter(guest, &member, want_seat, now, out)
        });
        self.relist(now);
        Ok(())
    }

    fn stand_up(&mut self, guest: GuestId, now: Duration) {
        self.browsers.remove(&guest);
        let room = self.guests.get_mut(&guest).and_then(|it| it.room.take());
        if let Some(id) = room {
            self.in_room(&id, now, |room, _| room.exit(guest, now));
            self.relist(now);
        }
    }

    /// Every change to a room goes through here, to be kept, shown and rated.
    fn in_room<T>(
        &mut self,
        id: &RoomId,
        now: Duration,
        change: impl FnOnce(&mut Room, &mut Vec<Output>) -> T,
    ) -> Option<T> {
        let room = self.rooms.get_mut(id)?;
        let (was_over, mut told) = (room.is_over(), Vec::new());
        room.tick(now);
        let result = change(room, &mut told);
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
                        .push(Output::Tell(guest, News::Closed(why.clone())));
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
            self.in_room(&id, now, |_, _| ());
        }
        if self.listing_due.take_if(|due| *due <= now).is_some() && !self.browsers.is_empty() {
            let listing = self.listing();
            let tell = |&guest| Output::Tell(guest, News::Listing(Arc::clone(&listing)));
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
            MOST_GAMES_AT_ONCE.. => Err(tr!("lobby.too_many_games", count = MOST_GAMES_AT_ONCE)),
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
