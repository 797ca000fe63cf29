//! Calls, turns and claims.

use std::time::Duration;

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};

use super::players::{Player, Who};
use super::{Cells, MAX_PLAYERS, Party, PartyCard, Rules, Stage};
use crate::text::{Phrase, tr};

const WAIT_AFTER_FALSE_CLAIM: Duration = Duration::from_secs(3);
const COMPUTER_THINKS: Duration = Duration::from_millis(1500);
/// A player whose connection drops on their turn has this long to come back.
const TIME_TO_RECONNECT: Duration = Duration::from_secs(5);
const TIME_TO_CALL: Duration = Duration::from_secs(60);

impl Party {
    /// When [`Self::tick`] has something to do.
    pub(crate) fn deadline(&self) -> Option<Duration> {
        if self.stage != Stage::Calling || self.is_paused {
            return None;
        }
        let wait = match self.rules {
            Rules::Caller { seconds, .. } if seconds == 0 || self.uncalled().next().is_none() => {
                return None;
            }
            Rules::Caller { seconds, .. } => Duration::from_secs(seconds.into()),
            Rules::Turns { .. } => match self.players.get(self.turn)? {
                player if player.is_computer() => COMPUTER_THINKS,
                // There is nobody to pass the turn to.
                _ if self.next_caller().is_none_or(|next| next == self.turn) => return None,
                player if player.is_present => TIME_TO_CALL,
                player => return Some(self.since.max(player.since + TIME_TO_RECONNECT)),
            },
        };
        Some(self.since + wait)
    }

    /// Draws a number, calls for a computer or skips a player, if that is due.
    pub(crate) fn tick(&mut self, random: &mut impl Rng, now: Duration) {
        match self.rules {
            _ if self.deadline().is_none_or(|due| now < due) => {}
            Rules::Caller { .. } => _ = self.draw(random, now),
            Rules::Turns { .. } => {
                self.calls.extend(self.computers_call(random));
                self.pass_turn(now);
            }
        }
        self.settle(now);
    }

    fn uncalled(&self) -> impl Iterator<Item = u8> {
        (1..=self.rules.highest_number()).filter(|number| !self.calls.contains(number))
    }

    pub(super) fn draw(&mut self, random: &mut impl Rng, now: Duration) -> Result<(), Phrase> {
        let number = self
            .uncalled()
            .choose(random)
            .ok_or(tr!("party.all_called"))?;
        self.calls.push(number);
        self.since = now;
        Ok(())
    }

    /// The number that does most for the card of the computer whose turn it is. It sees no other card.
    fn computers_call(&self, random: &mut impl Rng) -> Option<u8> {
        let card = self
            .players
            .get(self.turn)
            .filter(|player| player.is_computer())?
            .card?;
        let (called, mut numbers) = (card.called(&self.calls), Vec::from_iter(self.uncalled()));
        numbers.shuffle(random);
        let wanted = self.pattern.nearest(called);
        numbers
            .into_iter()
            .find(|&number| card.called(&[number]) & wanted != 0)
    }

    pub(super) fn call_in_turn(
        &mut self,
        player: usize,
        number: u8,
        now: Duration,
    ) -> Result<(), Phrase> {
        if self.rules.has_caller() || self.stage != Stage::Calling || self.is_paused {
            return Err(tr!("party.not_now"));
        } else if player != self.turn {
            return Err(tr!("play.not_your_turn"));
        } else if !self.uncalled().any(|it| it == number) {
            return Err(tr!("party.called_already", number = number));
        }
        self.calls.push(number);
        self.pass_turn(now);
        Ok(())
    }

    fn next_caller(&self) -> Option<usize> {
        let mut others =
            (1..=self.players.len()).map(|step| (self.turn + step) % self.players.len());
        others.find(|&next| self.players[next].can_call())
    }

    pub(super) fn pass_turn(&mut self, now: Duration) {
        (self.turn, self.since) = (self.next_caller().unwrap_or(self.turn), now);
    }

    pub(super) fn is_marked_automatically(&self, player: &Player) -> bool {
        player.is_automatic || player.is_computer() || !self.rules.has_caller()
    }

    /// The cells that `player` has marked, or has had marked.
    pub(super) fn marks_of(&self, player: &Player) -> Option<Cells> {
        Some(match self.is_marked_automatically(player) {
            true => player.card?.called(&self.calls),
            false => player.marks | player.card?.called(&[]),
        })
    }

    /// Whether the pattern has been called on the player's card. Marks play no part in that.
    pub(super) fn has_pattern(&self, player: usize) -> bool {
        self.players[player]
            .card
            .is_some_and(|card| self.pattern.to_go(card.called(&self.calls)) == 0)
    }

    pub(super) fn claim(&mut self, player: usize, now: Duration) -> Result<(), Phrase> {
        if !matches!(self.stage, Stage::Calling | Stage::Won) {
            return Err(tr!("party.not_now"));
        } else if now < self.players[player].may_claim_at {
            return Err(tr!("party.wait_to_claim"));
        } else if !self.has_pattern(player) {
            self.players[player].may_claim_at = now + WAIT_AFTER_FALSE_CLAIM;
            return Err(tr!("party.false_claim", pattern = self.pattern));
        }
        self.declare_winner(player, now);
        Ok(())
    }

    pub(super) fn check_printed(
        &mut self,
        number: u32,
        name: Option<String>,
        now: Duration,
    ) -> Result<(), Phrase> {
        let card = PartyCard::printed(number).ok_or(tr!("party.no_such_card"))?;
        let called = card.called(&self.calls);
        let lacking = self.pattern.nearest(called) & !called;
        if lacking != 0 {
            let numbers = (0..)
                .zip(card.0)
                .filter(|(cell, _)| lacking >> cell & 1 == 1)
                .map(|(_, number)| number);
            return Err(tr!(
                "party.card_lacks",
                card = number,
                numbers = Phrase::list(numbers, ", ")
            ));
        }
        let known = self
            .players
            .iter()
            .position(|player| player.who == Who::Printed(number));
        if let Some(name) = name
            .as_ref()
            .filter(|name| self.named(name).is_some_and(|it| Some(it) != known))
        {
            return Err(tr!("web.name_taken", name = name));
        }
        let holder = match known {
            Some(known) => known,
            None if self.players.len() >= 2 * MAX_PLAYERS => {
                return Err(tr!("party.is_full", count = MAX_PLAYERS));
            }
            None => self.seat(format!("#{number}"), Who::Printed(number), now),
        };
        self.players[holder].card = Some(card);
        if let Some(name) = name {
            self.players[holder].name = name;
        }
        self.declare_winner(holder, now);
        Ok(())
    }

    pub(super) fn declare_winner(&mut self, player: usize, now: Duration) {
        if self.stage == Stage::Calling {
            (self.stage, self.since, self.is_paused) = (Stage::Won, now, false);
        }
        let player = &mut self.players[player];
        player.score = player.score.saturating_add((!player.has_won).into());
        player.has_won = true;
    }
}
