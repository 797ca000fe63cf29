//! The commands that seated players send, some of which need the opponent's consent.

use std::time::Duration;

use super::room::{Audience, Room};
use super::{Dealer, GuestId, Output, Presence, Proposal, RoomCommand, ServerMessage};
use crate::games::bingo::Card;
use crate::referee::{ByPlayer, Command, Match, MatchEvent, Player, Refusal};
use crate::text::{Phrase, ToPhrase, tr};

const BETWEEN_REMARKS: Duration = Duration::from_secs(1);

impl Room {
    /// A player who leaves resigns. Before their first move it only frees the seat, and `card`
    /// replaces the Bingo card that they have seen.
    pub(super) fn leave(&mut self, guest: GuestId, card: Card, now: Duration) {
        match self.player(guest).filter(|_| !self.is_over()) {
            Some(player)
                if self.is_open()
                    || self.computer().is_some() && !self.record().has_acted(player) =>
            {
                self.is_called_off = true
            }
            Some(player) if self.record().has_acted(player) => {
                _ = self.apply(player, Command::Resign, now)
            }
            Some(player) if self.tournament.is_none() => self.free_seat(player, card),
            Some(_) | None => {}
        }
    }

    pub(super) fn handle(
        &mut self,
        guest: GuestId,
        command: RoomCommand,
        dealer: &mut Dealer,
        now: Duration,
        told: &mut Vec<Output>,
    ) -> Result<(), Phrase> {
        let player = self.player(guest).ok_or(tr!("table.only_watching"))?;
        let opponent = self.presence(now)[player.other()];
        let allowed = self.allowed(Some(player), now);
        match command {
            RoomCommand::Play(command @ (Command::Undo | Command::TakeAdvice)) if allowed.hint => {
                _ = self.apply(player, command, now)?
            }
            RoomCommand::Play(Command::Undo) if self.is_open() => self.take_back(player, now)?,
            RoomCommand::Play(Command::Undo) => {
                self.acts_to_take_back(player)?;
                self.propose(player, Proposal::Undo)?;
            }
            RoomCommand::AllowUndo if self.proposal == Some((player.other(), Proposal::Undo)) => {
                self.take_back(player.other(), now)?
            }
            RoomCommand::AllowUndo => return Err(tr!("table.lapsed")),
            RoomCommand::Play(command) => {
                if self.command(player, command, now)? == MatchEvent::DrawDeclined {
                    self.decline(player, told);
                }
            }
            RoomCommand::Rematch if opponent != Presence::Present => {
                return Err(tr!("table.needs_opponent"));
            }
            RoomCommand::Rematch if allowed.rematch => self.rematch(player, dealer, now)?,
            RoomCommand::Decline => {
                if self.proposal.take_if(|(by, _)| *by != player).is_some() {
                    self.decline(player, told);
                }
            }
            RoomCommand::Say(remark) => {
                let occupant = self.occupants[player].as_mut();
                if let Some(occupant) = occupant.filter(|occupant| occupant.may_speak_at <= now) {
                    occupant.may_speak_at = now + BETWEEN_REMARKS;
                    told.extend(
                        self.present()
                            .map(|guest| Output::Tell(guest, ServerMessage::Said(player, remark))),
                    );
                }
            }
            RoomCommand::ClaimWin if allowed.claim_win => {
                let forfeit = Command::Forfeit(tr!("table.stayed_away"));
                self.apply(player.other(), forfeit, now)?;
            }
            RoomCommand::ClaimWin => return Err(tr!("table.no_claim")),
            RoomCommand::CallOff if allowed.call_off => self.is_called_off = true,
            RoomCommand::CallOff => return Err(tr!("table.no_call_off")),
            RoomCommand::Rematch | RoomCommand::HandOver => return Err(tr!("table.not_here")),
        }
        Ok(())
    }

    /// Passes a command to the match, if it is one that a person may give.
    fn command(
        &mut self,
        player: Player,
        command: Command,
        now: Duration,
    ) -> Result<MatchEvent, Phrase> {
        use Command::*;
        match command {
            Resign | OfferDraw | AcceptDraw | DeclineDraw if self.is_open() => {
                Err(tr!("table.needs_opponent"))
            }
            OfferDraw if self.game.turn().draw_offer != Some(player.other()) => {
                self.check_offer(player)?;
                self.apply(player, command, now)
            }
            Move(_) | Choose(_) | Draft(_) | Fill(_) | Resign | OfferDraw | AcceptDraw
            | DeclineDraw => self.apply(player, command, now),
            Undo | Redo | Forfeit(_) | TakeAdvice => Err(tr!("table.not_here")),
        }
    }

    pub(super) fn apply(
        &mut self,
        player: Player,
        command: Command,
        now: Duration,
    ) -> Result<MatchEvent, Phrase> {
        let event = self.game.apply(player, command, now);
        let event = event.map_err(|refusal| refusal.to_phrase())?;
        self.turn_number += 1;
        if !matches!(
            event,
            MatchEvent::Advised
                | MatchEvent::Drafted
                | MatchEvent::DrawOffered
                | MatchEvent::DrawDeclined
        ) {
            self.begin_turn(now);
        }
        self.mark_changed(Audience::EverybodyAndTheDisk);
        Ok(event)
    }

    /// How many acts must be undone to take back the latest one of `player`.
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

    /// Starts a rematch. The players change seats, so that they take turns to open.
    fn rematch(
        &mut self,
        player: Player,
        dealer: &mut Dealer,
        now: Duration,
    ) -> Result<(), Phrase> {
        if self.computer().is_none() && self.proposal != Some((player.other(), Proposal::Rematch)) {
            return self.propose(player, Proposal::Rematch);
        }
        let wins;
        (wins, self.draws) = self.score();
        let players = ByPlayer::from_fn(|player| self.record().players[player.other()]);
        let home = if self.computer().is_some() {
            player.other()
        } else {
            Player::Opener
        };
        self.game = Match::begin(dealer.deal(self.record().options(), players, home), now);
        self.turn_number += 1;
        let occupants = Player::BOTH.map(|player| (player, self.occupants[player].take()));
        for (player, occupant) in occupants {
            if let Some(mut occupant) = occupant {
                occupant.wins = wins[player];
                self.sit(player.other(), occupant);
            }
        }
        self.begin_turn(now);
        self.mark_changed(Audience::EverybodyAndTheDisk);
        Ok(())
    }

    fn propose(&mut self, player: Player, proposal: Proposal) -> Result<(), Phrase> {
        self.check_offer(player)?;
        // If the opponent has already proposed something, that must be answered first.
        self.proposal.get_or_insert((player, proposal));
        self.mark_changed(Audience::Everybody);
        Ok(())
    }

    pub(super) fn check_offer(&self, player: Player) -> Result<(), Phrase> {
        match &self.occupants[player] {
            Some(occupant) if occupant.was_declined => Err(tr!("table.declined_already")),
            _ => Ok(()),
        }
    }

    /// Handles `player` declining what the opponent offered.
    pub(super) fn decline(&mut self, player: Player, told: &mut Vec<Output>) {
        if let Some(offerer) = &mut self.occupants[player.other()] {
            offerer.was_declined = true;
        }
        self.mark_changed(Audience::Everybody);
        let others = self
            .present()
            .filter(|&other| self.player(other) != Some(player));
        told.extend(others.map(|other| Output::Tell(other, ServerMessage::Declined(player))));
    }
}
