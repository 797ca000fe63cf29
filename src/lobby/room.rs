//! One room: its game, players and watchers, and how long each player has been waiting.

use std::time::Duration;

use super::{GuestId, Output, Presence, Proposal, RoomId, ServerMessage};
use crate::document::Document;
use crate::games::Outcome;
use crate::games::bingo::Card;
use crate::group::Member;
use crate::group::tournament::Board;
use crate::referee::{ByPlayer, Match, Phase, Player, Record};
use crate::store::{ClubWrite, StoredRoom};

/// After waiting this long for an absent opponent, a player may claim the win.
pub(crate) const MAX_ABSENCE: Duration = Duration::from_mins(5);
/// After waiting this long for a move while no clock runs, a player may call the game off.
const MAX_MOVE_WAIT: Duration = Duration::from_mins(5);
/// Like `MAX_MOVE_WAIT`, for the first moves of a timed game, before its clocks start.
const MAX_FIRST_MOVE_WAIT: Duration = Duration::from_mins(1);
/// If neither player comes back within this time, the game is moved to their saved games.
const ABANDON_AFTER: Duration = Duration::from_hours(7 * 24);

/// A room with nothing to store waits this long for a browser that has lost its connection.
const WAIT_FOR_BROWSER: Duration = Duration::from_mins(30);

pub(super) struct Occupant {
    pub(super) member: Member,
    guest: Option<GuestId>,
    /// When the player last arrived or left.
    since: Duration,
    pub(super) wins: usize,
    pub(super) may_speak_at: Duration,
    /// Their offer was declined, and nobody has moved since.
    pub(super) was_declined: bool,
    /// If they are away, it is because their browser has lost its connection.
    is_expected_back: bool,
}

impl Occupant {
    fn away(member: Member, since: Duration) -> Self {
        Self {
            member,
            guest: None,
            since,
            wins: 0,
            may_speak_at: since,
            was_declined: false,
            is_expected_back: false,
        }
    }
}

/// Who must be told of a change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Audience {
    Nobody,
    Players,
    Everybody,
    EverybodyAndTheDisk,
}

pub(super) struct Room {
    id: RoomId,
    pub(super) game: Match,
    pub(super) occupants: ByPlayer<Option<Occupant>>,
    watchers: Vec<GuestId>,
    /// The draws in earlier games of this room. Each occupant counts their own wins.
    pub(super) draws: usize,
    pub(super) proposal: Option<(Player, Proposal)>,
    pub(super) is_called_off: bool,
    /// It is a host's table for one friend, and not a room of a server.
    pub(super) is_private: bool,
    /// The name of the tournament that the game is a part of, and its board there.
    pub(super) tournament: Option<(String, Board)>,
    /// When the present turn began, or the second player sat down.
    pub(super) turn_since: Duration,
    /// Increases whenever an answer of the computer would be outdated.
    pub(super) turn_number: u64,
    /// The latest turn number that the computer has been asked about.
    pub(super) asked_computer: Option<u64>,
    unpublished: Audience,
    /// Increases each time that the room is stored. It is zero until the first time.
    revision: u64,
    deadline: Option<Duration>,
}

impl Room {
    pub(super) fn open(
        id: RoomId,
        document: Document,
        players: ByPlayer<Option<Member>>,
        now: Duration,
    ) -> Self {
        let mut room = Self {
            id,
            game: Match::restore(document.record, document.turn, now),
            occupants: ByPlayer([None, None]),
            watchers: Vec::new(),
            draws: 0,
            proposal: None,
            is_called_off: false,
            is_private: false,
            tournament: None,
            turn_since: now,
            turn_number: 0,
            asked_computer: None,
            unpublished: Audience::Nobody,
            revision: 0,
            deadline: Some(now),
        };
        for (seat, member) in Player::BOTH.into_iter().zip(players.0) {
            member
                .into_iter()
                .for_each(|member| room.sit(seat, Occupant::away(member, now)));
        }
        room
    }

    pub(super) fn restore(id: RoomId, stored: StoredRoom) -> Self {
        Self {
            revision: stored.revision.max(1),
            ..Self::open(id, stored.document, stored.players, Duration::ZERO)
        }
    }

    pub(super) fn sit(&mut self, seat: Player, occupant: Occupant) {
        if !occupant.member.name.is_empty() {
            self.game.set_name(seat, &occupant.member.name);
        }
        self.occupants[seat] = Some(occupant);
    }

    pub(super) fn id(&self) -> &RoomId {
        &self.id
    }

    pub(super) fn record(&self) -> &Record {
        self.game.record()
    }

    pub(super) fn is_over(&self) -> bool {
        self.record().is_over()
    }

    pub(super) fn is_open(&self) -> bool {
        self.seated().count() < self.seats_for_people().count()
    }

    fn seats_for_people(&self) -> impl Iterator<Item = Player> {
        Player::BOTH
            .into_iter()
            .filter(|&player| self.record().is_person(player))
    }

    /// Whether the lobby lists the room. A free seat is not listed while nobody is there to play,
    /// and a tournament lists its own games.
    pub(super) fn is_listed(&self) -> bool {
        !self.is_over()
            && self.computer().is_none()
            && self.tournament.is_none()
            && (!self.is_open() || self.empty_since().is_none())
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    pub(super) fn watchers(&self) -> &[GuestId] {
        &self.watchers
    }

    fn seated(&self) -> impl Iterator<Item = (Player, &Occupant)> {
        let seats = Player::BOTH.into_iter();
        seats.filter_map(|player| Some((player, self.occupants[player].as_ref()?)))
    }

    pub(super) fn members(&self) -> impl Iterator<Item = &Member> {
        self.seated().map(|(_, occupant)| &occupant.member)
    }

    /// The first player who is away, if any.
    pub(super) fn absent_player(&self) -> Option<(Player, &Member)> {
        self.seated().find_map(|(player, occupant)| {
            occupant
                .guest
                .is_none()
                .then_some((player, &occupant.member))
        })
    }

    pub(super) fn is_away(&self, player: Player) -> bool {
        self.occupants[player]
            .as_ref()
            .is_some_and(|it| it.guest.is_none())
    }

    /// Gives an occupied seat to `member`.
    pub(super) fn reassign(&mut self, seat: Player, member: Member) {
        if let Some(occupant) = self.occupants[seat].take() {
            self.sit(seat, Occupant { member, ..occupant });
            self.mark_changed(Audience::EverybodyAndTheDisk);
        }
    }

    pub(super) fn seat_of(&self, member: &Member) -> Option<Player> {
        self.seated()
            .find_map(|(player, occupant)| occupant.member.is(member).then_some(player))
    }

    pub(super) fn player(&self, guest: GuestId) -> Option<Player> {
        self.seated()
            .find_map(|(player, occupant)| (occupant.guest == Some(guest)).then_some(player))
    }

    pub(super) fn players_present(&self) -> impl Iterator<Item = GuestId> {
        self.seated().filter_map(|(_, occupant)| occupant.guest)
    }

    pub(super) fn present(&self) -> impl Iterator<Item = GuestId> {
        self.players_present().chain(self.watchers.iter().copied())
    }

    /// When the last player left, if none is here.
    fn empty_since(&self) -> Option<Duration> {
        let left = self.seated().map(|(_, occupant)| occupant.since).max();
        left.filter(|_| self.players_present().next().is_none())
    }

    pub(super) fn is_worth_storing(&self) -> bool {
        self.seated().count() == Player::BOTH.len() || self.record().has_work()
    }

    /// When the room closes if no player comes back. `None` while one is here.
    fn closes_at(&self) -> Option<Duration> {
        let wait = match self.seated().any(|(_, occupant)| occupant.is_expected_back) {
            _ if !self.is_over() && self.is_worth_storing() => ABANDON_AFTER,
            true => WAIT_FOR_BROWSER,
            false => Duration::ZERO,
        };
        Some(self.empty_since()? + wait)
    }

    pub(super) fn should_close(&self, now: Duration) -> bool {
        self.is_called_off
            || self.seated().next().is_none()
            || self.closes_at().is_some_and(|due| due <= now)
    }

    /// Whether a newcomer who asks for this room's name gets a fresh room instead.
    pub(super) fn makes_way_for(&self, member: &Member) -> bool {
        self.is_over() && self.empty_since().is_some() && self.seat_of(member).is_none()
    }

    pub(super) fn expect_back(&mut self, guest: GuestId, is_expected: bool) {
        if let Some(occupant) = self
            .player(guest)
            .and_then(|it| self.occupants[it].as_mut())
        {
            occupant.is_expected_back = is_expected;
        }
    }

    pub(super) fn document(&self, now: Duration) -> Document {
        Document {
            turn: self.game.turn_at(now),
            ..self.record().clone().into()
        }
    }

    /// The room as it should be stored. `None` if nothing worth storing has happened yet.
    pub(super) fn stored(&mut self, now: Duration) -> Option<StoredRoom> {
        (self.revision > 0 || self.is_worth_storing()).then(|| {
            self.revision += 1;
            StoredRoom {
                name: self.id.name.clone(),
                players: self
                    .occupants
                    .map(|seat| seat.as_ref().map(|occupant| occupant.member.clone())),
                document: self.document(now),
                revision: self.revision,
            }
        })
    }

    /// Puts the guest in their own seat, in a free one if they `want_seat`, or among watchers.
    pub(super) fn enter(
        &mut self,
        guest: GuestId,
        member: &Member,
        want_seat: bool,
        now: Duration,
        told: &mut Vec<Output>,
    ) {
        let free = self
            .seats_for_people()
            .find(|&player| want_seat && self.occupants[player].is_none());
        self.watchers.retain(|&watcher| watcher != guest);
        match self.seat_of(member).or(free) {
            Some(seat) => {
                let mut occupant = self.occupants[seat].take().unwrap_or_else(|| {
                    self.turn_since = now;
                    self.mark_changed(Audience::EverybodyAndTheDisk);
                    Occupant::away(member.clone(), now)
                });
                self.mark_changed(Audience::Everybody);
                (occupant.guest, occupant.since) = (Some(guest), now);
                self.sit(seat, occupant);
                if self.players_present().count() == self.seats_for_people().count() {
                    self.game.go_on(now);
                }
            }
            None => {
                self.watchers.push(guest);
                self.mark_changed(Audience::Players);
            }
        }
        told.push(Output::Tell(
            guest,
            ServerMessage::Entered(self.view(guest, now)),
        ));
    }

    /// Removes the guest from the room. A seat stays reserved for them.
    pub(super) fn exit(&mut self, guest: GuestId, now: Duration) {
        self.watchers.retain(|&watcher| watcher != guest);
        self.mark_changed(Audience::Players);
        if let Some(occupant) = self
            .player(guest)
            .and_then(|it| self.occupants[it].as_mut())
        {
            (occupant.guest, occupant.since) = (None, now);
            // A page that is reloaded is back in a moment.
            self.proposal = self.proposal.filter(|_| occupant.is_expected_back);
            self.mark_changed(Audience::Everybody);
            if self.computer().is_some() && !self.is_over() {
                self.game.pause(now);
                self.turn_number += 1;
                self.mark_changed(Audience::EverybodyAndTheDisk);
            }
        }
    }

    /// Frees a seat. In Bingo its next holder gets `card`.
    pub(super) fn free_seat(&mut self, player: Player, card: Card) {
        self.game.free_seat(player, card);
        (self.occupants[player], self.proposal, self.draws) = (None, None, 0);
        if let Some(other) = &mut self.occupants[player.other()] {
            (other.wins, other.was_declined) = (0, false);
        }
        self.mark_changed(Audience::EverybodyAndTheDisk);
    }

    /// Checks the clocks, and whether a player has now waited too long.
    pub(super) fn tick(&mut self, now: Duration) {
        if self.game.tick(now) {
            self.begin_turn(now);
            self.mark_changed(Audience::EverybodyAndTheDisk);
        } else if self.deadline.is_some_and(|due| due <= now) {
            self.mark_changed(Audience::Players);
        }
    }

    /// Starts a new turn, which cancels any proposal and any earlier refusal.
    pub(super) fn begin_turn(&mut self, now: Duration) {
        (self.proposal, self.turn_since) = (None, now);
        for occupant in self.occupants.0.iter_mut().flatten() {
            occupant.was_declined = false;
        }
    }

    pub(super) fn mark_changed(&mut self, audience: Audience) {
        self.unpublished = self.unpublished.max(audience);
    }

    pub(super) fn publish(&mut self, now: Duration, outputs: &mut Vec<Output>) {
        let audience = std::mem::replace(&mut self.unpublished, Audience::Nobody);
        if audience == Audience::EverybodyAndTheDisk {
            outputs.extend(
                self.stored(now)
                    .map(|stored| Output::Write(ClubWrite::Room(Box::new(stored)))),
            );
        }
        let tell = |guest| Output::Tell(guest, ServerMessage::Room(self.view(guest, now)));
        match audience {
            Audience::Nobody => return,
            Audience::Players => outputs.extend(self.players_present().map(tell)),
            Audience::Everybody | Audience::EverybodyAndTheDisk => {
                outputs.extend(self.present().map(tell))
            }
        }

        let clocks = self.game.clocks(now);
        let flag = clocks.and_then(|clocks| Some(now + clocks.left[clocks.running?]));
        let waits = Player::BOTH
            .into_iter()
            .flat_map(|player| [self.long_away_at(player), self.may_call_off_at(player, now)]);
        self.deadline = waits
            .flatten()
            .filter(|&due| due > now)
            .chain(flag)
            .chain(self.closes_at())
            .min();
    }

    /// When `player` will have been away for too long. Only time that the opponent spent here counts.
    fn long_away_at(&self, player: Player) -> Option<Duration> {
        let absent = self.occupants[player]
            .as_ref()
            .filter(|it| it.guest.is_none())?;
        let waiting = self.occupants[player.other()]
            .as_ref()
            .filter(|it| it.guest.is_some())?;
        Some(absent.since.max(waiting.since) + MAX_ABSENCE)
    }

    /// When `player` may call off the game, if they are waiting for a move and no clock is running.
    pub(super) fn may_call_off_at(&self, player: Player, now: Duration) -> Option<Duration> {
        let waiting = self.occupants[player]
            .as_ref()
            .filter(|it| it.guest.is_some() && !self.is_open())?;
        if self.game.waiting_for() != Some(player.other()) || self.record().unfilled[player] {
            return None;
        }
        let wait = match self.game.clocks(now) {
            Some(clocks) if clocks.running.is_some() => return None,
            // Writing a card or planning an opening takes longer than a first move does.
            Some(_) if self.record().phase() == Phase::Move && !self.game.is_paused() => {
                MAX_FIRST_MOVE_WAIT
            }
            _ => MAX_MOVE_WAIT,
        };
        Some(self.turn_since.max(waiting.since) + wait)
    }

    pub(super) fn presence(&self, now: Duration) -> ByPlayer<Presence> {
        ByPlayer::from_fn(|player| match &self.occupants[player] {
            None if self.record().is_person(player) => Presence::Vacant,
            None => Presence::Present,
            Some(Occupant { guest: Some(_), .. }) => Presence::Present,
            Some(_) if self.long_away_at(player).is_some_and(|due| due <= now) => {
                Presence::LongAway
            }
            Some(_) => Presence::Away,
        })
    }

    /// Each player's wins and the number of draws, including this game.
    pub(super) fn score(&self) -> (ByPlayer<usize>, usize) {
        let mut wins = self.occupants.map(|it| it.as_ref().map_or(0, |it| it.wins));
        match self.record().outcome() {
            Some(Outcome::Win(seat)) => wins[self.record().player_in(seat)] += 1,
            Some(Outcome::Draw) => return (wins, self.draws + 1),
            None => {}
        }
        (wins, self.draws)
    }
}
