//! What players ask for at their table, and which of it needs the opponent's consent.

use std::time::Duration;

use super::room::{Reach, Room};
use super::{Attendance, GuestId, News, Output, Proposal, Wish};
use crate::games::bingo::Card;
use crate::referee::{Command, Happening, Match, Player, Record, Refusal};
use crate::text::{Phrase, ToPhrase, tr};

const BETWEEN_REMARKS: Duration = Duration::from_secs(1);

impl Room {
    /// A player who leaves resigns. Before their first move they only get up, and `card` replaces
    /// the Bingo card that they have seen.
    pub(super) fn leave(&mut self, guest: GuestId, card: Card, now: Duration) {
        match self.player(guest).filter(|_| !self.is_over()) {
            Some(_) if self.is_open() => self.is_called_off = true,
            Some(player) if self.record().has_acted(player) => {
                _ = self.apply(player, Command::Resign, now)
            }
            Some(player) => self.vacate(player, card),
            None => {}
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
            Wish::Command(Command::Undo) if self.is_open() => self.take_back(player, now)?,
            Wish::Command(Command::Undo) => {
                self.acts_to_take_back(player)?;
                self.propose(player, Proposal::Undo)?;
            }
            Wish::AllowUndo if self.proposal == Some((player.other(), Proposal::Undo)) => {
                self.take_back(player.other(), now)?
            }
            Wish::AllowUndo => return Err(tr!("table.lapsed")),
            Wish::Command(command) => {
                if self.command(player, command, now)? == Happening::DrawDeclined {
                    self.decline(guest, player, told);
                }
            }
            Wish::Rematch(_) if opponent != Attendance::Present => {
                return Err(tr!("table.needs_opponent"));
            }
            Wish::Rematch(record) => self.rematch(player, *record, now)?,
            Wish::Decline => {
                if self.proposal.take_if(|(by, _)| *by != player).is_some() {
                    self.decline(guest, player, told);
                }
            }
            Wish::Say(remark) => {
                let sitter = self.sitters[player].as_mut();
                if let Some(sitter) = sitter.filter(|sitter| sitter.may_speak_at <= now) {
                    sitter.may_speak_at = now + BETWEEN_REMARKS;
                    told.extend(
                        self.present()
                            .map(|guest| Output::Tell(guest, News::Said(player, remark))),
                    );
                }
            }
            Wish::Claim if opponent == Attendance::LongAway => {
                self.apply(
                    player.other(),
                    Command::Forfeit(tr!("table.stayed_away")),
                    now,
                )?;
            }
            Wish::Claim => return Err(tr!("table.no_claim")),
            Wish::CallOff
                if self
                    .may_call_off_at(player, now)
                    .is_some_and(|due| due <= now) =>
            {
                self.is_called_off = true
            }
            Wish::CallOff => return Err(tr!("table.no_call_off")),
            Wish::HandOver => return Err(tr!("table.not_here")),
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
            OfferDraw if self.record().draw_offer != Some(player.other()) => {
                self.check_offer(player)?;
                self.apply(player, command, now)
            }
            Move(_) | Choose(_) | Draft(_) | Fill(_) | Resign | OfferDraw | AcceptDraw
            | DeclineDraw => self.apply(player, command, now),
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
        if !matches!(
            happening,
            Happening::Drafted | Happening::DrawOffered | Happening::DrawDeclined
        ) {
            self.begin_turn(now);
        }
        self.changed(Reach::EverybodyAndTheDisk);
        Ok(happening)
    }

    /// How many acts go if `player` takes back their latest.
    fn acts_to_take_back(&self, player: Player) -> Result<usize, Phrase> {
        if self.is_over() {
            return Err(tr!("table.result_stands"));
        }
        let later = self
            .record()
            .acts()
            .iter()
            .rev()
            .position(|act| act.by() == player);
        Ok(1 + later.ok_or(Refusal::NothingToUndo.to_phrase())?)
    }

    fn take_back(&mut self, player: Player, now: Duration) -> Result<(), Phrase> {
        (0..self.acts_to_take_back(player)?)
            .try_for_each(|_| self.apply(player, Command::Undo, now).map(drop))
    }

    /// The players change seats, so that each opens in turn.
    fn rematch(&mut self, player: Player, record: Record, now: Duration) -> Result<(), Phrase> {
        if !self.is_over() || record.kind() != self.id().game {
            return Ok(());
        }
        if self.proposal != Some((player.other(), Proposal::Rematch)) {
            return self.propose(player, Proposal::Rematch);
        }
        let wins;
        (wins, self.draws) = self.score();
        self.game = Match::begin(record, now);
        let sitters = Player::BOTH.map(|player| (player, self.sitters[player].take()));
        for (player, sitter) in sitters {
            if let Some(mut sitter) = sitter {
                sitter.wins = wins[player];
                self.sit(player.other(), sitter);
            }
        }
        self.begin_turn(now);
        self.changed(Reach::EverybodyAndTheDisk);
        Ok(())
    }

    fn propose(&mut self, player: Player, proposal: Proposal) -> Result<(), Phrase> {
        self.check_offer(player)?;
        // A request of the opponent's is answered first, and not pushed aside.
        self.proposal.get_or_insert((player, proposal));
        self.changed(Reach::Everybody);
        Ok(())
    }

    fn check_offer(&self, player: Player) -> Result<(), Phrase> {
        match &self.sitters[player] {
            Some(sitter) if sitter.was_declined => Err(tr!("table.declined_already")),
            _ => Ok(()),
        }
    }

    /// `player` has turned down what the opponent offered.
    fn decline(&mut self, guest: GuestId, player: Player, told: &mut Vec<Output>) {
        if let Some(offerer) = &mut self.sitters[player.other()] {
            offerer.was_declined = true;
        }
        self.changed(Reach::Everybody);
        let others = self.present().filter(|&other| other != guest);
        told.extend(others.map(|other| Output::Tell(other, News::Declined(player))));
    }
}
