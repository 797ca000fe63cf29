//! The lobby: the names, rooms, parties, tournaments and ratings of people who play from different screens.
//!
//! A [`ClientMessage`] goes in with the time, and [`Output`]s come out. Nothing here waits, or touches
//! the disk or the network.

mod admission;
mod commands;
mod computer;
mod dealer;
mod group_room;
mod ladder;
mod listing;
mod names;
mod news;
mod parties;
mod protocol;
mod room;
mod room_view;
mod rounds;
mod seating;
#[cfg(test)]
mod tests;
mod tournaments;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use computer::ComputerTurn;
pub(crate) use dealer::{Dealer, NewGame};
pub(crate) use group_room::{GroupId, in_address};
use ladder::Ladder;
pub(crate) use listing::{GroupSummary, LadderRow, Listing, Summary};
use names::NameRegistry;
pub(crate) use names::{MAX_NAME, UNNAMED, validate_name};
pub(crate) use news::Response;
use parties::PartyRoom;
pub(crate) use protocol::{
    Allowed, ChatPhrase, ClientMessage, Presence, Proposal, RoomCommand, RoomId, RoomView,
    ServerMessage,
};
use room::{Audience, Room};
use tournaments::TournamentRoom;

use crate::games::Point;
use crate::games::bingo::Card;
use crate::games::gomoku::Gomoku;
use crate::group::Member;
use crate::referee::First;
use crate::store::{ClubWrite, RatedGame, StoredGroup, StoredRoom};
use crate::text::{Phrase, tr};

const MAX_ROOMS: usize = 5000;
/// Changes to the list of rooms are batched for this long, because each list goes to everybody.
const LISTING_DELAY: Duration = Duration::from_millis(500);

/// Identifies one connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GuestId(u64);

/// What the lobby asks its owner to do. The order matters: a move is stored before it is sent.
#[derive(Debug)]
pub(crate) enum Output {
    /// Write this to disk, and then call [`Lobby::written`].
    Write(ClubWrite),
    Tell(GuestId, ServerMessage),
    /// Close this connection, and show the reason.
    Dismiss(GuestId, Phrase),
    /// Find the computer's command, and then call [`Lobby::computer_acts`].
    Think(Box<ComputerTurn>),
}

struct Guest {
    member: Member,
    /// A guest is in a room or in a group, and never in both.
    room: Option<RoomId>,
    group: Option<GroupId>,
    /// The message to show if this guest has no space left for another game.
    store_is_full: Option<Phrase>,
    /// The guest is a browser, whose connection ends whenever a phone sleeps or a page is reloaded.
    reconnects: bool,
}

/// All rooms and connections. Each `now` is the time on one monotonic clock that starts at zero.
pub(crate) struct Lobby {
    names: NameRegistry,
    ladder: Ladder,
    rooms: BTreeMap<RoomId, Room>,
    parties: BTreeMap<String, PartyRoom>,
    tournaments: BTreeMap<String, TournamentRoom>,
    guests: BTreeMap<GuestId, Guest>,
    arrivals: u64,
    /// The guests who are looking at the list of rooms, and when to send them a new one.
    listing_viewers: BTreeSet<GuestId>,
    listing_due: Option<Duration>,
    /// Members who were away when their game ended, each with its room. The oldest is first.
    missed: VecDeque<(Member, String)>,
    /// In a private lobby, how many people have used the invitation.
    invitees: Option<usize>,
    /// The secrets that the friend had before they came back by the plain invitation.
    earlier_secrets: Vec<Member>,
    dealer: Dealer,
    outputs: Vec<Output>,
}

impl Lobby {
    pub(crate) fn new(dealer: Dealer) -> Self {
        Self {
            names: NameRegistry::default(),
            ladder: Ladder::default(),
            rooms: BTreeMap::new(),
            parties: BTreeMap::new(),
            tournaments: BTreeMap::new(),
            guests: BTreeMap::new(),
            arrivals: 0,
            listing_viewers: BTreeSet::new(),
            listing_due: None,
            missed: VecDeque::new(),
            invitees: None,
            earlier_secrets: Vec::new(),
            dealer,
            outputs: Vec::new(),
        }
    }

    /// Restores a lobby from the disk, with every player away.
    pub(crate) fn restore(
        names: Vec<Member>,
        results: &[RatedGame],
        rooms: Vec<StoredRoom>,
        groups: Vec<StoredGroup>,
        dealer: Dealer,
    ) -> Self {
        let mut lobby = Self {
            names: names.into_iter().collect(),
            ladder: results.iter().collect(),
            ..Self::new(dealer)
        };
        groups
            .into_iter()
            .for_each(|stored| lobby.restore_group(stored));
        for stored in rooms {
            // Write it again, since its synced file may be older than its quick copy.
            lobby
                .outputs
                .push(Output::Write(ClubWrite::Room(Box::new(stored.clone()))));
            if stored.document.record.is_over() {
                let board = lobby.board_of(&stored.document.record);
                lobby.finish_game(stored, board, Duration::ZERO);
            } else {
                let id = lobby.free_room(RoomId::new(stored.document.record.kind(), &stored.name));
                lobby.rooms.insert(id.clone(), Room::restore(id, stored));
            }
        }
        lobby.restore_boards();
        lobby
    }

    pub(crate) fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    /// Sets or clears the reason why the guest cannot begin another game.
    pub(crate) fn set_store_is_full(&mut self, guest: GuestId, why: Option<Phrase>) {
        self.guests
            .entry(guest)
            .and_modify(|it| it.store_is_full = why);
    }

    /// Sends the messages that had to wait until `write` was on the disk.
    pub(crate) fn written(&mut self, write: &ClubWrite, now: Duration) {
        match write {
            ClubWrite::Result(result) => {
                let changes = self.ladder.rate(result).into_iter().flatten();
                for (member, change) in result.players.iter().zip(changes) {
                    let tell = |guest| Output::Tell(guest, ServerMessage::Notice(change));
                    self.outputs.extend(self.connection_of(member).map(tell));
                }
                self.schedule_listing(now);
            }
            ClubWrite::Archive(stored)
                if stored.document.record.is_over() || stored.document.record.has_work() =>
            {
                for member in stored.players.0.iter().flatten() {
                    if member.key.is_some() && self.connection_of(member).is_none() {
                        self.missed.push_back((member.clone(), stored.name.clone()));
                    }
                }
                self.missed
                    .drain(..self.missed.len().saturating_sub(MAX_ROOMS));
            }
            _ => {}
        }
    }

    /// Adds a connection. It replaces the member's earlier one, which may have died unnoticed.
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
                group: None,
                store_is_full: None,
                reconnects: false,
            },
        );
        self.schedule_listing(now);
        id
    }

    /// Removes a connection. The guest keeps any seat in a game under way.
    pub(crate) fn depart(&mut self, guest: GuestId, now: Duration) {
        self.exit_room(guest, now);
        self.guests.remove(&guest);
        self.schedule_listing(now);
    }

    pub(crate) fn receive(&mut self, guest: GuestId, message: ClientMessage, now: Duration) {
        let handled = self.handle(guest, message, now);
        self.refuse_if_failed(guest, handled);
    }

    fn refuse_if_failed(&mut self, guest: GuestId, result: Result<(), Phrase>) {
        let refusal = |why| Output::Tell(guest, ServerMessage::Refusal(why));
        self.outputs.extend(result.err().map(refusal));
    }

    /// The empty board, if the guest's game or round waits for a balanced opening. That takes a search,
    /// so the caller runs it on another thread and then calls [`Self::place_opening`].
    pub(crate) fn opening_wanted(&self, guest: GuestId) -> Option<Gomoku> {
        self.rooms_around(guest)
            .into_iter()
            .find_map(|id| self.rooms.get(id)?.game.opening_wanted())
    }

    /// All the games of a tournament's round begin with the same stones.
    pub(crate) fn place_opening(&mut self, guest: GuestId, stones: &[Point], now: Duration) {
        for id in Vec::from_iter(self.rooms_around(guest).into_iter().cloned()) {
            self.in_room(&id, now, |room, _, _| {
                room.game.place_opening(stones);
                room.mark_changed(Audience::EverybodyAndTheDisk);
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
                self.listing_viewers.insert(guest);
                let listing = ServerMessage::Listing(self.listing());
                let own = self
                    .live_rooms(&self.guests[&guest].member)
                    .map(|room| room.summary(&self.ladder));
                let own = ServerMessage::OwnRooms(own.collect());
                self.outputs
                    .extend([listing, own].map(|message| Output::Tell(guest, message)));
            }
            (ClientMessage::StopBrowsing, _) => _ = self.listing_viewers.remove(&guest),
            (ClientMessage::Return, _) => {
                self.return_to_game(guest, now)?;
                self.send_missed_result(guest);
            }
            (ClientMessage::Enter(id), _) => self.enter(guest, &id, true, now)?,
            (ClientMessage::Watch(id), _) => self.enter(guest, &id, false, now)?,
            (
                ClientMessage::EnterOrOpen(..)
                | ClientMessage::Open(..)
                | ClientMessage::Challenge(..)
                | ClientMessage::OpenParty
                | ClientMessage::OpenTournament(..)
                | ClientMessage::Rename(_),
                _,
            ) if self.is_private() => {
                return Err(tr!("table.not_here"));
            }
            (ClientMessage::EnterOrOpen(name, options), _) => {
                let id = RoomId::new(options.variant.game(), validate_name(&name)?);
                let member = &self.guests[&guest].member;
                if self
                    .rooms
                    .get(&id)
                    .is_some_and(|room| room.makes_way_for(member))
                {
                    self.call_off(&id, now);
                }
                match self.rooms.contains_key(&id) {
                    true => self.enter(guest, &id, true, now)?,
                    false => self.open(guest, id, NewGame::Dealt(options, First::Human), now)?,
                }
            }
            (ClientMessage::Open(name, options, first), _) => {
                let id = self.free_room(RoomId::new(options.variant.game(), validate_name(&name)?));
                self.open(guest, id, NewGame::Dealt(options, first), now)?;
            }
            (ClientMessage::Challenge(level, options, first), _) => {
                let name = self.dealer.made_up_name();
                let id = self.free_room(RoomId::new(options.variant.game(), &name));
                self.open(
                    guest,
                    id,
                    NewGame::AgainstComputer(level, options, first),
                    now,
                )?;
            }
            (ClientMessage::Rename(name), _) => self.rename(guest, &name, now)?,
            (ClientMessage::StepAway, _) => self.step_away(guest, now),
            (ClientMessage::Leave, room) => {
                if let Some(id) = room {
                    self.in_room(&id, now, |room, dealer, _| {
                        room.expect_back(guest, false);
                        room.leave(guest, Card::shuffled(&mut dealer.random), now);
                        room.exit(guest, now);
                    });
                }
                self.exit_room(guest, now);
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
            (ClientMessage::OpenParty, _) => self.open_party(guest, now)?,
            (ClientMessage::EnterParty(name), _) => self.enter_party(guest, &name, now)?,
            (ClientMessage::InParty(command), _) => self.handle_party(guest, command, now)?,
            (ClientMessage::OpenTournament(name, rules), _) => {
                self.open_tournament(guest, &name, rules, now)?
            }
            (ClientMessage::EnterTournament(name), _) => {
                self.enter_tournament(guest, &name, now)?
            }
            (ClientMessage::InTournament(command), _) => {
                self.handle_tournament(guest, command, now)?
            }
            (ClientMessage::Export(what, language), _) => {
                let (name, text) = self.export(&self.tournament_of(guest)?, what, language)?;
                self.outputs
                    .push(Output::Tell(guest, ServerMessage::File(name, text)));
            }
        }
        Ok(())
    }

    fn send_missed_result(&mut self, guest: GuestId) {
        let member = &self.guests[&guest].member;
        self.missed.retain(|(absent, room)| {
            let notice = || ServerMessage::Notice(tr!("lobby.missed", room = room));
            let news = || Output::Tell(guest, notice());
            self.outputs.extend(absent.is(member).then(news));
            !absent.is(member)
        });
    }

    /// When [`Self::tick`] must next be called. `None` if nothing is waiting for a time.
    pub(crate) fn deadline(&self) -> Option<Duration> {
        let rooms = self.rooms.values().filter_map(Room::deadline);
        let parties = self.parties.values().filter_map(PartyRoom::deadline);
        let tournaments = self
            .tournaments
            .values()
            .filter_map(TournamentRoom::deadline);
        rooms
            .chain(parties)
            .chain(tournaments)
            .chain(self.listing_due)
            .min()
    }

    pub(crate) fn tick(&mut self, now: Duration) {
        let is_due = |room: &&Room| room.deadline().is_some_and(|due| due <= now);
        let due = self.rooms.values().filter(is_due);
        for id in Vec::from_iter(due.map(|room| room.id().clone())) {
            self.in_room(&id, now, |_, _, _| ());
        }
        self.tick_parties(now);
        self.tick_tournaments(now);
        if self.listing_due.take_if(|due| *due <= now).is_some() && !self.listing_viewers.is_empty()
        {
            let listing = self.listing();
            let tell = |&guest| Output::Tell(guest, ServerMessage::Listing(Arc::clone(&listing)));
            self.outputs.extend(self.listing_viewers.iter().map(tell));
        }
    }

    /// Stores every room with its clocks stopped, before the server shuts down.
    pub(crate) fn close(&mut self, now: Duration) {
        let live = self.rooms.values_mut().filter(|room| !room.is_over());
        let stored = live.filter_map(|room| room.stored(now));
        self.outputs
            .extend(stored.map(|stored| Output::Write(ClubWrite::Room(Box::new(stored)))));
    }

    fn schedule_listing(&mut self, now: Duration) {
        self.listing_due.get_or_insert(now + LISTING_DELAY);
    }

    fn connection_of(&self, member: &Member) -> Option<GuestId> {
        let mut guests = self.guests.iter();
        guests.find_map(|(&id, guest)| guest.member.is(member).then_some(id))
    }
}
