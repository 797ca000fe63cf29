//! Who is at a party, and the card that each holds.

use std::time::Duration;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Cells, Party, PartyCard, Stage};
use crate::games::bingo::{Card, CardDraft};
use crate::group::Member;
use crate::text::{Phrase, tr};

pub(crate) const MAX_PLAYERS: usize = 250;
/// How many cards are tried for a latecomer, in search of one that has not won already.
const TRIES_FOR_A_FAIR_CARD: usize = 1000;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Who {
    Person(Member),
    /// The computer player with this number.
    Computer(u32),
    /// Whoever holds the printed card with this number. They are known once that card has won.
    Printed(u32),
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(super) struct Player {
    pub(super) name: String,
    pub(super) who: Who,
    pub(super) card: Option<PartyCard>,
    pub(super) draft: CardDraft,
    pub(super) marks: Cells,
    pub(super) is_automatic: bool,
    pub(super) has_won: bool,
    pub(super) score: u32,
    #[serde(skip)]
    pub(super) is_present: bool,
    /// When they last arrived or left.
    #[serde(skip)]
    pub(super) since: Duration,
    #[serde(skip)]
    pub(super) may_claim_at: Duration,
}

impl Player {
    pub(super) fn is_computer(&self) -> bool {
        matches!(self.who, Who::Computer(_))
    }

    pub(super) fn is_away(&self) -> bool {
        matches!(self.who, Who::Person(_)) && !self.is_present
    }

    pub(super) fn can_call(&self) -> bool {
        self.is_present || self.is_computer()
    }

    /// Whether they still owe a card, while cards are being written.
    pub(super) fn is_writing(&self) -> bool {
        self.card.is_none() && matches!(self.who, Who::Person(_))
    }

    pub(super) fn give_back_card(&mut self) {
        (self.card, self.draft, self.marks) = (None, CardDraft::default(), 0);
    }

    pub(super) fn mark(&mut self, number: u8) {
        let cell = self
            .card
            .and_then(|card| card.0.iter().position(|&it| it == number));
        self.marks ^= cell.map_or(0, |cell| 1 << cell);
    }

    pub(super) fn set_automatic(&mut self, is_on: bool, calls: &[u8]) {
        // The marks that were made for the player stay.
        if let Some(card) = self.card.filter(|_| self.is_automatic) {
            self.marks = card.called(calls);
        }
        self.is_automatic = is_on;
    }
}

impl Party {
    pub(super) fn index_of(&self, member: &Member) -> Option<usize> {
        self.players
            .iter()
            .position(|player| matches!(&player.who, Who::Person(it) if it.is(member)))
    }

    pub(crate) fn set_present(&mut self, member: &Member, is_present: bool, now: Duration) {
        if let Some(own) = self.index_of(member) {
            (self.players[own].is_present, self.players[own].since) = (is_present, now);
        }
    }

    /// Whether `member` is the host or has a card.
    pub(crate) fn includes(&self, member: &Member) -> bool {
        self.host.is(member) || self.index_of(member).is_some()
    }

    /// Follows a change of the name that `member`'s key goes by. Returns whether anything changed.
    pub(crate) fn rename(&mut self, member: &Member) -> bool {
        let is_free = self.named(&member.name).is_none();
        let mut has_changed = self.host.update(member);
        for player in &mut self.players {
            if let Who::Person(known) = &mut player.who
                && known.update(member)
            {
                has_changed = true;
                if is_free {
                    player.name = member.name.clone();
                }
            }
        }
        has_changed
    }

    pub(super) fn named(&self, name: &str) -> Option<usize> {
        self.players
            .iter()
            .position(|player| player.name.to_lowercase() == name.to_lowercase())
    }

    pub(super) fn add(
        &mut self,
        name: String,
        who: Who,
        random: &mut impl Rng,
        now: Duration,
    ) -> Result<(), Phrase> {
        if self.players.len() >= MAX_PLAYERS {
            return Err(tr!("party.is_full", count = MAX_PLAYERS));
        } else if let Some(namesake) = self.named(&name) {
            return Err(match self.players[namesake].is_away() {
                true => tr!("party.namesake_is_away", name = name),
                false => tr!("web.name_taken", name = name),
            });
        }
        let own = self.seat(name, who, now);
        if self.stage != Stage::Gathering {
            self.give_card(own, random);
            let latecomer = &mut self.players[own];
            latecomer.marks = latecomer.card.map_or(0, |card| card.called(&self.calls));
        }
        Ok(())
    }

    /// Adds a player with no card, and returns their index.
    pub(super) fn seat(&mut self, name: String, who: Who, now: Duration) -> usize {
        self.players.push(Player {
            name,
            is_present: matches!(who, Who::Person(_)),
            who,
            card: None,
            draft: CardDraft::default(),
            marks: 0,
            is_automatic: false,
            has_won: false,
            score: 0,
            since: now,
            may_claim_at: now,
        });
        self.players.len() - 1
    }

    pub(super) fn add_computer(
        &mut self,
        random: &mut impl Rng,
        now: Duration,
    ) -> Result<(), Phrase> {
        let name = |number: u32| format!("CPU {number}");
        let number = (1..)
            .find(|&number| self.named(&name(number)).is_none())
            .expect("no party holds every name");
        self.add(name(number), Who::Computer(number), random, now)
    }

    pub(super) fn remove(&mut self, player: usize, now: Duration) {
        self.players.remove(player);
        if player == self.turn && !self.rules.has_caller() {
            self.since = now;
        }
        self.turn = (self.turn - usize::from(player < self.turn)) % self.players.len().max(1);
    }

    fn is_taken(&self, card: PartyCard) -> bool {
        self.players.iter().any(|player| player.card == Some(card))
    }

    /// Deals a card, unless the player writes their own or holds one on paper.
    pub(super) fn give_card(&mut self, player: usize, random: &mut impl Rng) {
        self.players[player].card = match self.players[player].who {
            Who::Printed(number) => PartyCard::printed(number).filter(|_| self.rules.has_caller()),
            Who::Person(_) if self.stage == Stage::Writing => None,
            Who::Person(_) | Who::Computer(_) => Some(self.new_card(random)),
        };
    }

    /// A card that nobody holds. If it can be helped, the calls so far have not made it win.
    fn new_card(&self, random: &mut impl Rng) -> PartyCard {
        let any = || {
            if self.rules.has_caller() {
                PartyCard::of_75(random)
            } else {
                PartyCard::from(&Card::shuffled(random))
            }
        };
        let is_fair = |(tried, card): &(usize, PartyCard)| {
            *tried >= TRIES_FOR_A_FAIR_CARD || self.pattern.to_go(card.called(&self.calls)) > 0
        };
        let mut cards = std::iter::repeat_with(any)
            .filter(|&card| !self.is_taken(card))
            .enumerate();
        cards.find(is_fair).expect("the cards never run out").1
    }

    pub(super) fn hand_in(&mut self, player: usize, card: PartyCard) -> Result<(), Phrase> {
        match self.stage == Stage::Writing && self.players[player].is_writing() {
            false => return Err(tr!("party.not_now")),
            true if self.is_taken(card) => return Err(tr!("party.same_card")),
            true => self.players[player].card = Some(card),
        }
        Ok(())
    }

    /// Fills in the rest of each card that is still being written.
    pub(super) fn finish_cards(&mut self, random: &mut impl Rng) {
        for player in 0..self.players.len() {
            if self.players[player].is_writing() {
                let mut draft = self.players[player].draft;
                draft.shuffle_the_rest(random);
                let written = draft
                    .card()
                    .map(|card| PartyCard::from(&card))
                    .filter(|&card| !self.is_taken(card));
                self.players[player].card = Some(written.unwrap_or_else(|| self.new_card(random)));
            }
        }
    }
}
