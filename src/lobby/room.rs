//! One table: who sits at it, who watches, and what needs both players' consent.

use std::time::Duration;

use super::{Attendance, Company, GuestId, News, Output, Proposal, RoomId, TableView, Wish};
use crate::games::Outcome;
use crate::referee::{ByPlayer, Command, Happening, Match, Player, Record, Refusal};
use crate::store::{KeptRoom, Member};
use crate::text::{Phrase, ToPhrase, tr};

/// After this, the opponent may claim the win.
pub(crate) const LONGEST_ABSENCE: Duration = Duration::from_mins(5);
/// An unfinished game that neither player comes back to goes to their saved games.
const LONGEST_DESERTION: Duration = Duration::from_hours(7 * 24);
const BETWEEN_REMARKS: Duration = Duration::from_secs(1);

struct Sitter {
    member: Member,
    guest: Option<GuestId>,
    away_since: Duration,
    wins: usize,
    may_speak_at: Duration,
}

impl Sitter {
    fn away(member: Member, since: Duration) -> Self {
        Self {
            member,
            guest: None,
            away_since: since,
            wins: 0,
            may_speak_at: since,
        }
    }

    fn attendance(&self, now: Duration) -> Attendance {
        match self.guest {
            Some(_) => Attendance::Present,
            None if now < self.away_since + LONGEST_ABSENCE => Attendance::Away,
            None => Attendance::LongAway,
        }
    }
}

/// How far the news of a change must go.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Nobody,
    Players,
    Everybody,
    EverybodyAndTheDisk,
}

pub(super) struct Room {
    id: RoomId,
    game: Match,
    sitters: ByPlayer<Option<Sitter>>,
    watchers: Vec<GuestId>,
    /// Of the games before this one, as are the sitters' wins.
    draws: usize,
    proposal: Option<(Player, Proposal)>,
    unpublished: Reach,
    last_change: Duration,
    deadline: Option<Duration>,
}

impl Room {
    pub(super) fn open(
        id: RoomId,
        record: Record,
        (seat, member): (Player, Member),
        now: Duration,
    ) -> Self {
        let mut room = Self {
            id,
            game: Match::adjourned(record, now),
            sitters: ByPlayer([None, None]),
            watchers: Vec::new(),
            draws: 0,
            proposal: None,
            unpublished: Reach::Nobody,
            last_change: now,
            deadline: Some(now + LONGEST_DESERTION),
        };
        room.sit(seat, Sitter::away(member, now));
        room
    }

    pub(super) fn restore(id: RoomId, kept: KeptRoom) -> Self {
        let ByPlayer([opener, responder]) = kept.players;
        let mut room = Self::open(id, kept.record, (Player::Opener, opener), Duration::ZERO);
        room.sit(Player::Responder, Sitter::away(responder, Duration::ZERO));
        room
    }

    fn sit(&mut self, seat: Player, sitter: Sitter) {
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

    pub(super) fn last_change(&self) -> Duration {
        self.last_change
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    pub(super) fn watchers(&self) -> usize {
        self.watchers.len()
    }

    fn seated(&self) -> impl Iterator<Item = (Player, &Sitter)> {
        let seats = Player::BOTH.into_iter();
        seats.filter_map(|player| Some((player, self.sitters[player].as_ref()?)))
    }

    pub(super) fn members(&self) -> impl Iterator<Item = &Member> {
        self.seated().map(|(_, sitter)| &sitter.member)
    }

    pub(super) fn seat_of(&self, member: &Member) -> Option<Player> {
        self.seated()
            .find_map(|(player, sitter)| sitter.member.is(member).then_some(player))
    }

    fn player(&self, guest: GuestId) -> Option<Player> {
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
        let left = self.seated().map(|(_, sitter)| sitter.away_since).max();
        left.filter(|_| self.players_present().next().is_none())
    }

    pub(super) fn is_deserted(&self, now: Duration) -> bool {
        self.empty_since().is_some_and(|since| {
            self.is_over() || self.is_open() || now >= since + LONGEST_DESERTION
        })
    }

    /// There is nothing to keep until two people sit here.
    pub(super) fn kept(&self, now: Duration) -> Option<KeptRoom> {
        let member = |player| Some(self.sitters[player].as_ref()?.member.clone());
        Some(KeptRoom {
            name: self.id.name.clone(),
            players: ByPlayer([member(Player::Opener)?, member(Player::Responder)?]),
            record: self.game.record_at(now),
        })
    }

    pub(super) fn enter(
        &mut self,
        guest: GuestId,
        member: &Member,
        now: Duration,
        told: &mut Vec<Output>,
    ) {
        let free = Player::BOTH
            .into_iter()
            .find(|&player| self.sitters[player].is_none());
        match self.seat_of(member).or(free) {
            Some(seat) => {
                let sitter = self.sitters[seat].take();
                self.changed(match sitter {
                    Some(_) => Reach::Everybody,
                    None => Reach::EverybodyAndTheDisk,
                });
                let sitter = Sitter {
                    guest: Some(guest),
                    ..sitter.unwrap_or_else(|| Sitter::away(member.clone(), now))
                };
                self.sit(seat, sitter);
                if self.players_present().count() == Player::BOTH.len() {
                    self.game.go_on(now);
                }
            }
            None if self.watchers.contains(&guest) => {}
            None => {
                self.watchers.push(guest);
                self.changed(Reach::Players);
            }
        }
        told.push(Output::Tell(guest, News::Seated(self.view(guest, now))));
    }

    pub(super) fn exit(&mut self, guest: GuestId, now: Duration) {
        self.watchers.retain(|&watcher| watcher != guest);
        self.changed(Reach::Players);
        if let Some(sitter) = self.player(guest).and_then(|it| self.sitters[it].as_mut()) {
            (sitter.guest, sitter.away_since, self.proposal) = (None, now, None);
            self.changed(Reach::Everybody);
        }
    }

    /// Resigns for a player who leaves, if there is a game and an opponent to resign to.
    pub(super) fn give_up(&mut self, guest: GuestId, now: Duration) {
        if let Some(player) = self.player(guest) {
            let _ = self.command(player, Command::Resign, now);
        }
    }

    pub(super) fn hear(
        &mut self,
        guest: GuestId,
        wish: Wish,
        now: Duration,
        told: &mut Vec<Output>,
    ) -> Result<(), Phrase> {
        let player = self.player(guest).ok_or(tr!("table.only_watching"))?;
        let opponent = self.attendance(now)[player.other()];
        match wish {
            Wish::Command(Command::Undo) => self.undo(player, now)?,
            Wish::Command(command) => {
                if self.command(player, command, now)? == Happening::DrawDeclined {
                    self.tell_all(|| News::Declined(player), told);
                }
            }
            Wish::Rematch(_) if opponent != Attendance::Present => {
                return Err(tr!("table.needs_opponent"));
            }
            Wish::Rematch(record) => self.rematch(player, *record, now),
            Wish::Decline => {
                if self.proposal.take_if(|(by, _)| *by != player).is_some() {
                    self.changed(Reach::Everybody);
                    self.tell_all(|| News::Declined(player), told);
                }
            }
            Wish::Say(remark) => {
                let sitter = self.sitters[player].as_mut();
                if let Some(sitter) = sitter.filter(|sitter| sitter.may_speak_at <= now) {
                    sitter.may_speak_at = now + BETWEEN_REMARKS;
                    self.tell_all(|| News::Said(player, remark), told);
                }
            }
            Wish::Claim if opponent == Attendance::LongAway => {
                let forfeit = Command::Forfeit(tr!("table.stayed_away"));
                self.apply(player.other(), forfeit, now)?;
            }
            Wish::Claim => return Err(tr!("table.no_claim")),
        }
        Ok(())
    }

    /// Passes on what a person may ask of the referee.
    fn command(
        &mut self,
        player: Player,
        command: Command,
        now: Duration,
    ) -> Result<Happening, Phrase> {
        use Command::*;
        match command {
            Resign | OfferDraw | AcceptDraw | DeclineDraw if self.is_open() => {
                Err(tr!("table.needs_opponent"))
            }
            Move(_) | Choose(_) | Fill(_) | Resign | OfferDraw | AcceptDraw | DeclineDraw => {
                self.apply(player, command, now)
            }
            Undo | Redo | Forfeit(_) | TakeAdvice => Err(tr!("table.not_here")),
        }
    }

    fn apply(
        &mut self,
        player: Player,
        command: Command,
        now: Duration,
    ) -> Result<Happening, Phrase> {
        let happening = self.game.apply(player, command, now);
        let happening = happening.map_err(|refusal| refusal.to_phrase())?;
        (self.proposal, self.last_change) = (None, now);
        self.changed(Reach::EverybodyAndTheDisk);
        Ok(happening)
    }

    /// Asks to take back the player's latest act, or lets the opponent take back theirs.
    fn undo(&mut self, player: Player, now: Duration) -> Result<(), Phrase> {
        let is_consent = self.proposal == Some((player.other(), Proposal::Undo));
        let asker = if is_consent { player.other() } else { player };
        let acts = self.record().acts();
        let later = acts.iter().rev().position(|act| act.by() == asker);
        let later = later.ok_or(Refusal::NothingToUndo.to_phrase())?;
        if self.is_over() {
            return Err(tr!("table.result_stands"));
        }
        if is_consent || self.is_open() {
            return (0..=later).try_for_each(|_| self.apply(asker, Command::Undo, now).map(drop));
        }
        self.propose(player, Proposal::Undo);
        Ok(())
    }

    /// The players change seats, so that each opens in turn.
    fn rematch(&mut self, player: Player, record: Record, now: Duration) {
        if !self.is_over() || record.kind() != self.id.game {
            return;
        }
        if self.proposal.take() != Some((player.other(), Proposal::Rematch)) {
            return self.propose(player, Proposal::Rematch);
        }
        let wins;
        (wins, self.draws) = self.score();
        self.game = Match::begin(record, now);
        let sitters = Player::BOTH.map(|player| (player, self.sitters[player].take()));
        for (player, sitter) in sitters {
            if let Some(sitter) = sitter {
                let wins = wins[player];
                self.sit(player.other(), Sitter { wins, ..sitter });
            }
        }
        self.changed(Reach::EverybodyAndTheDisk);
    }

    fn propose(&mut self, player: Player, proposal: Proposal) {
        self.proposal = Some((player, proposal));
        self.changed(Reach::Everybody);
    }

    /// Lets a flag fall, or an absence grow long.
    pub(super) fn tick(&mut self, now: Duration) {
        if self.game.tick(now) {
            self.proposal = None;
            self.changed(Reach::EverybodyAndTheDisk);
        } else if self.deadline.is_some_and(|due| due <= now) {
            self.changed(Reach::Players);
        }
    }

    fn changed(&mut self, reach: Reach) {
        self.unpublished = self.unpublished.max(reach);
    }

    pub(super) fn publish(&mut self, now: Duration, outputs: &mut Vec<Output>) {
        let tell = |guest| Output::Tell(guest, News::Table(self.view(guest, now)));
        if self.unpublished == Reach::EverybodyAndTheDisk {
            outputs.extend(self.kept(now).map(|kept| Output::KeepRoom(Box::new(kept))));
        }
        match self.unpublished {
            Reach::Nobody => return,
            Reach::Players => outputs.extend(self.players_present().map(tell)),
            Reach::Everybody | Reach::EverybodyAndTheDisk => {
                outputs.extend(self.present().map(tell))
            }
        }
        self.unpublished = Reach::Nobody;

        let clocks = self.game.clocks(now);
        let flag = clocks.and_then(|clocks| Some(now + clocks.left[clocks.running?]));
        let absences = self
            .seated()
            .filter(|(_, sitter)| sitter.attendance(now) == Attendance::Away)
            .map(|(_, sitter)| sitter.away_since + LONGEST_ABSENCE);
        let desertion = self.empty_since().map(|since| since + LONGEST_DESERTION);
        self.deadline = absences.chain(flag).chain(desertion).min();
    }

    fn tell_all(&self, news: impl Fn() -> News, told: &mut Vec<Output>) {
        told.extend(self.present().map(|guest| Output::Tell(guest, news())));
    }

    fn attendance(&self, now: Duration) -> ByPlayer<Attendance> {
        let of = |sitter: &Option<Sitter>| sitter.as_ref().map(|it| it.attendance(now));
        self.sitters
            .map(|sitter| of(sitter).unwrap_or(Attendance::Awaited))
    }

    /// The wins and the draws, with this game's.
    fn score(&self) -> (ByPlayer<usize>, usize) {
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
            },
        })
    }
}
