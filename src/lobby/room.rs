//! One table: who sits at it, who watches, and how long each has kept the other waiting.

use std::time::Duration;

use super::{Attendance, Company, GuestId, News, Output, Proposal, RoomId, TableView};
use crate::games::Outcome;
use crate::games::bingo::Card;
use crate::referee::{ByPlayer, Duty, Match, Player, Record};
use crate::store::{ClubWrite, KeptRoom, Member};

/// After waiting this long for an absent opponent, a player may claim the win.
pub(crate) const LONGEST_ABSENCE: Duration = Duration::from_mins(5);
/// After waiting this long for a move while no clock runs, a player may call the game off.
const LONGEST_SILENCE: Duration = Duration::from_mins(5);
/// The same for the first moves of a timed game, which come before its clocks start.
const LONGEST_FIRST_MOVE: Duration = Duration::from_mins(1);
/// An unfinished game that neither player comes back to goes to their saved games.
const LONGEST_DESERTION: Duration = Duration::from_hours(7 * 24);

pub(super) struct Sitter {
    pub(super) member: Member,
    guest: Option<GuestId>,
    /// When they last came or went.
    since: Duration,
    pub(super) wins: usize,
    pub(super) may_speak_at: Duration,
    /// An offer of theirs was declined, and nobody has moved since.
    pub(super) was_declined: bool,
}

impl Sitter {
    fn away(member: Member, since: Duration) -> Self {
        Self {
            member,
            guest: None,
            since,
            wins: 0,
            may_speak_at: since,
            was_declined: false,
        }
    }
}

/// How far the news of a change must go.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    Nobody,
    Players,
    Everybody,
    EverybodyAndTheDisk,
}

pub(super) struct Room {
    id: RoomId,
    pub(super) game: Match,
    pub(super) sitters: ByPlayer<Option<Sitter>>,
    watchers: Vec<GuestId>,
    /// Of the games before this one, as are the sitters' wins.
    pub(super) draws: usize,
    pub(super) proposal: Option<(Player, Proposal)>,
    pub(super) is_called_off: bool,
    /// When the present turn began, or the second player sat down.
    pub(super) turn_since: Duration,
    unpublished: Reach,
    /// Zero until the room is first kept.
    revision: u64,
    deadline: Option<Duration>,
}

impl Room {
    pub(super) fn open(
        id: RoomId,
        record: Record,
        players: ByPlayer<Option<Member>>,
        now: Duration,
    ) -> Self {
        let mut room = Self {
            id,
            game: Match::adjourned(record, now),
            sitters: ByPlayer([None, None]),
            watchers: Vec::new(),
            draws: 0,
            proposal: None,
            is_called_off: false,
            turn_since: now,
            unpublished: Reach::Nobody,
            revision: 0,
            deadline: Some(now),
        };
        for (seat, member) in Player::BOTH.into_iter().zip(players.0) {
            member
                .into_iter()
                .for_each(|member| room.sit(seat, Sitter::away(member, now)));
        }
        room
    }

    pub(super) fn restore(id: RoomId, kept: KeptRoom) -> Self {
        Self {
            revision: kept.revision.max(1),
            ..Self::open(id, kept.record, kept.players, Duration::ZERO)
        }
    }

    pub(super) fn sit(&mut self, seat: Player, sitter: Sitter) {
        if !sitter.member.name.is_empty() {
            self.game.name(seat, &sitter.member.name);
        }
        self.sitters[seat] = Some(sitter);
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
        self.seated().count() < Player::BOTH.len()
    }

    /// A free seat is not offered while there is nobody to play.
    pub(super) fn is_listed(&self) -> bool {
        !self.is_open() || self.empty_since().is_none()
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    pub(super) fn watchers(&self) -> &[GuestId] {
        &self.watchers
    }

    fn seated(&self) -> impl Iterator<Item = (Player, &Sitter)> {
        let seats = Player::BOTH.into_iter();
        seats.filter_map(|player| Some((player, self.sitters[player].as_ref()?)))
    }

    pub(super) fn members(&self) -> impl Iterator<Item = &Member> {
        self.seated().map(|(_, sitter)| &sitter.member)
    }

    /// A player without a key who is away.
    pub(super) fn absent_visitor(&self) -> Option<(Player, &Member)> {
        let mut absent = self.seated().filter(|(_, sitter)| sitter.guest.is_none());
        absent.find_map(|(player, Sitter { member, .. })| {
            member.key.is_none().then_some((player, member))
        })
    }

    /// Makes `member` the owner of a seat that somebody holds.
    pub(super) fn reassign(&mut self, seat: Player, member: Member) {
        if let Some(sitter) = &mut self.sitters[seat] {
            sitter.member = member;
            self.changed(Reach::EverybodyAndTheDisk);
        }
    }

    pub(super) fn seat_of(&self, member: &Member) -> Option<Player> {
        self.seated()
            .find_map(|(player, sitter)| sitter.member.is(member).then_some(player))
    }

    pub(super) fn player(&self, guest: GuestId) -> Option<Player> {
        self.seated()
            .find_map(|(player, sitter)| (sitter.guest == Some(guest)).then_some(player))
    }

    fn players_present(&self) -> impl Iterator<Item = GuestId> {
        self.seated().filter_map(|(_, sitter)| sitter.guest)
    }

    pub(super) fn present(&self) -> impl Iterator<Item = GuestId> {
        self.players_present().chain(self.watchers.iter().copied())
    }

    /// Since when no player has been here.
    fn empty_since(&self) -> Option<Duration> {
        let left = self.seated().map(|(_, sitter)| sitter.since).max();
        left.filter(|_| self.players_present().next().is_none())
    }

    pub(super) fn is_worth_keeping(&self) -> bool {
        !self.is_open() || self.record().has_work()
    }

    pub(super) fn should_close(&self, now: Duration) -> bool {
        let is_deserted =
            |since| self.is_over() || !self.is_worth_keeping() || now >= since + LONGEST_DESERTION;
        self.is_called_off
            || self.seated().next().is_none()
            || self.empty_since().is_some_and(is_deserted)
    }

    /// The room as the disk should have it; `None` if there has never been anything to keep.
    pub(super) fn kept(&mut self, now: Duration) -> Option<KeptRoom> {
        (self.revision > 0 || self.is_worth_keeping()).then(|| {
            self.revision += 1;
            KeptRoom {
                name: self.id.name.clone(),
                players: self
                    .sitters
                    .map(|seat| seat.as_ref().map(|sitter| sitter.member.clone())),
                record: self.game.record_at(now),
                revision: self.revision,
            }
        })
    }

    /// To their own seat; else to a free one if they `want_seat`; else among the watchers.
    pub(super) fn enter(
        &mut self,
        guest: GuestId,
        member: &Member,
        want_seat: bool,
        now: Duration,
        told: &mut Vec<Output>,
    ) {
        let free = Player::BOTH
            .into_iter()
            .find(|&player| want_seat && self.sitters[player].is_none());
        self.watchers.retain(|&watcher| watcher != guest);
        match self.seat_of(member).or(free) {
            Some(seat) => {
                let sitter = self.sitters[seat].take().unwrap_or_else(|| {
                    self.turn_since = now;
                    self.changed(Reach::EverybodyAndTheDisk);
                    Sitter::away(member.clone(), now)
                });
                self.changed(Reach::Everybody);
                self.sit(
                    seat,
                    Sitter {
                        guest: Some(guest),
                        since: now,
                        ..sitter
                    },
                );
                if self.players_present().count() == Player::BOTH.len() {
                    self.game.go_on(now);
                }
            }
            None => {
                self.watchers.push(guest);
                self.changed(Reach::Players);
            }
        }
        told.push(Output::Tell(guest, News::Seated(self.view(guest, now))));
    }

    /// The guest is gone, but any seat stays theirs.
    pub(super) fn exit(&mut self, guest: GuestId, now: Duration) {
        self.watchers.retain(|&watcher| watcher != guest);
        self.changed(Reach::Players);
        if let Some(sitter) = self.player(guest).and_then(|it| self.sitters[it].as_mut()) {
            (sitter.guest, sitter.since, self.proposal) = (None, now, None);
            self.changed(Reach::Everybody);
        }
    }

    /// Frees a seat. In Bingo its next holder gets `card`.
    pub(super) fn vacate(&mut self, player: Player, card: Card) {
        self.game.vacate(player, card);
        (self.sitters[player], self.proposal, self.draws) = (None, None, 0);
        if let Some(other) = &mut self.sitters[player.other()] {
            (other.wins, other.was_declined) = (0, false);
        }
        self.changed(Reach::EverybodyAndTheDisk);
    }

    /// Lets a flag fall, or a wait grow long.
    pub(super) fn tick(&mut self, now: Duration) {
        if self.game.tick(now) {
            self.begin_turn(now);
            self.changed(Reach::EverybodyAndTheDisk);
        } else if self.deadline.is_some_and(|due| due <= now) {
            self.changed(Reach::Players);
        }
    }

    /// The game has moved on, so what was proposed or declined no longer counts.
    pub(super) fn begin_turn(&mut self, now: Duration) {
        (self.proposal, self.turn_since) = (None, now);
        for sitter in self.sitters.0.iter_mut().flatten() {
            sitter.was_declined = false;
        }
    }

    pub(super) fn changed(&mut self, reach: Reach) {
        self.unpublished = self.unpublished.max(reach);
    }

    pub(super) fn publish(&mut self, now: Duration, outputs: &mut Vec<Output>) {
        let reach = std::mem::replace(&mut self.unpublished, Reach::Nobody);
        if reach == Reach::EverybodyAndTheDisk {
            outputs.extend(
                self.kept(now)
                    .map(|kept| Output::Write(ClubWrite::Room(Box::new(kept)))),
            );
        }
        let tell = |guest| Output::Tell(guest, News::Table(self.view(guest, now)));
        match reach {
            Reach::Nobody => return,
            Reach::Players => outputs.extend(self.players_present().map(tell)),
            Reach::Everybody | Reach::EverybodyAndTheDisk => {
                outputs.extend(self.present().map(tell))
            }
        }

        let clocks = self.game.clocks(now);
        let flag = clocks.and_then(|clocks| Some(now + clocks.left[clocks.running?]));
        let waits = Player::BOTH
            .into_iter()
            .flat_map(|player| [self.long_away_at(player), self.may_call_off_at(player, now)]);
        let desertion = self.empty_since().map(|since| since + LONGEST_DESERTION);
        self.deadline = waits
            .flatten()
            .filter(|&due| due > now)
            .chain(flag)
            .chain(desertion)
            .min();
    }

    /// When `player` will have been away for too long. Only time that the opponent spent here counts.
    fn long_away_at(&self, player: Player) -> Option<Duration> {
        let absent = self.sitters[player]
            .as_ref()
            .filter(|it| it.guest.is_none())?;
        let waiting = self.sitters[player.other()]
            .as_ref()
            .filter(|it| it.guest.is_some())?;
        Some(absent.since.max(waiting.since) + LONGEST_ABSENCE)
    }

    /// From when `player` may call the game off, if they are waiting and no clock will end that.
    pub(super) fn may_call_off_at(&self, player: Player, now: Duration) -> Option<Duration> {
        let waiting = self.sitters[player]
            .as_ref()
            .filter(|it| it.guest.is_some() && !self.is_open())?;
        if self.game.waiting_for() != Some(player.other()) || self.record().unfilled[player] {
            return None;
        }
        let wait = match self.game.clocks(now) {
            Some(clocks) if clocks.running.is_some() => return None,
            // Writing a card or planning an opening takes longer than a first move does.
            Some(_) if self.record().duty() == Duty::Move && !self.game.is_paused() => {
                LONGEST_FIRST_MOVE
            }
            _ => LONGEST_SILENCE,
        };
        Some(self.turn_since.max(waiting.since) + wait)
    }

    pub(super) fn attendance(&self, now: Duration) -> ByPlayer<Attendance> {
        ByPlayer::from_fn(|player| match &self.sitters[player] {
            None => Attendance::Awaited,
            Some(Sitter { guest: Some(_), .. }) => Attendance::Present,
            Some(_) if self.long_away_at(player).is_some_and(|due| due <= now) => {
                Attendance::LongAway
            }
            Some(_) => Attendance::Away,
        })
    }

    /// The wins and the draws, with this game's.
    pub(super) fn score(&self) -> (ByPlayer<usize>, usize) {
        let mut wins = self.sitters.map(|it| it.as_ref().map_or(0, |it| it.wins));
        match self.record().outcome() {
            Some(Outcome::Win(seat)) => wins[self.record().player_in(seat)] += 1,
            Some(Outcome::Draw) => return (wins, self.draws + 1),
            None => {}
        }
        (wins, self.draws)
    }

    fn view(&self, guest: GuestId, now: Duration) -> Box<TableView> {
        let (mut record, (wins, draws)) = (self.game.record_at(now), self.score());
        record.reader = self.player(guest);
        let call_off_at = record
            .reader
            .and_then(|reader| self.may_call_off_at(reader, now));
        Box::new(TableView {
            record,
            is_paused: self.game.is_paused(),
            company: Company {
                room: self.id.clone(),
                attendance: self.attendance(now),
                wins,
                draws,
                watchers: self.watchers.len(),
                proposal: self.proposal,
                may_call_off: call_off_at.is_some_and(|due| due <= now),
            },
        })
    }
}
