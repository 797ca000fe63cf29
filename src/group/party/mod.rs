//! Bingo for a roomful: with a caller and 75 balls, or our own game with everybody calling in turn.
//!
//! Each number is drawn only when it is called, so there is no order of draws to give away.

mod calling;
mod card;
mod players;
mod rules;
#[cfg(test)]
pub(crate) mod tests;
mod view;

use std::time::Duration;

pub(crate) use card::{COLUMN_NUMBERS, Cells, FREE, PartyCard, Pattern, printed_numbers};
pub(crate) use players::MAX_PLAYERS;
use players::{Player, Who};
use rand::Rng;
pub(crate) use rules::Rules;
use serde::{Deserialize, Serialize};
pub(crate) use view::{Hall, Row, View};

use super::Member;
use crate::games::bingo::{Card, CardDraft};
use crate::text::{Phrase, fold_to_ascii, printable_name, tr};

/// After a win the host cannot go on for this long, so that a claim over a slow connection still counts.
const TIME_FOR_CLAIMS: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) enum Command {
    /// Asks for a card, under this name.
    Join(String),
    /// Gives the card back, and the score with it.
    Quit,
    /// Marks the cell of one's own card that holds this number, or takes the mark away.
    Mark(u8),
    MarkForMe(bool),
    Claim,
    /// Calls a number on one's turn.
    Call(u8),
    Draft(CardDraft),
    Fill(Box<Card>),
    Host(HostCommand),
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) enum HostCommand {
    SetRules(Rules),
    AddComputer,
    /// Takes away the card of the player with this name.
    Remove(String),
    /// Deals new cards, and begins a round.
    Deal,
    /// Stops waiting for cards that are being written, and fills them in at random.
    Begin,
    Draw,
    /// Passes the turn on.
    Skip,
    Pause(bool),
    /// Checks the printed card with this number. If it has won, its holder may be given a name.
    Check(u32, Option<String>),
    /// Goes on to a harder pattern with the same cards.
    GoOn(Pattern),
    /// Goes back to the invitation and the rules, and keeps the score.
    Gather,
    End,
}

impl HostCommand {
    /// Reads what was typed, as in `#100012 Grandma`. Text without a number stands for a card that does not exist.
    pub(crate) fn check(typed: &str) -> Self {
        let is_of_number = |c: char| matches!(fold_to_ascii(c), '0'..='9' | '#' | ' ');
        let (number, name) =
            typed.split_at(typed.find(|c| !is_of_number(c)).unwrap_or(typed.len()));
        let digits = String::from_iter(
            number
                .chars()
                .map(fold_to_ascii)
                .filter(char::is_ascii_digit),
        );
        Self::Check(
            digits.parse().unwrap_or(0),
            Some(name.to_owned()).filter(|name| !name.is_empty()),
        )
    }
}

impl From<HostCommand> for Command {
    fn from(command: HostCommand) -> Self {
        Self::Host(command)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    Gathering,
    Writing,
    Calling,
    /// Nothing more is called, but others may still claim.
    Won,
    Ended,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Party {
    host: Member,
    rules: Rules,
    players: Vec<Player>,
    round: u32,
    stage: Stage,
    /// What wins now. It is that of the rules, until the host goes on to a harder one.
    pattern: Pattern,
    calls: Vec<u8>,
    /// The index of the player who calls next, if they call in turn.
    turn: usize,
    is_paused: bool,
    /// When the last call was made, the turn was passed on, or the game was won or resumed.
    #[serde(skip)]
    since: Duration,
}

impl Party {
    pub(crate) fn new(host: Member) -> Self {
        Self {
            host,
            rules: Rules::CALLER,
            players: Vec::new(),
            round: 0,
            stage: Stage::Gathering,
            pattern: Rules::CALLER.pattern(),
            calls: Vec::new(),
            turn: 0,
            is_paused: false,
            since: Duration::ZERO,
        }
    }

    pub(crate) fn host(&self) -> &Member {
        &self.host
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn stage(&self) -> Stage {
        self.stage
    }

    pub(crate) fn player_count(&self) -> usize {
        self.players.len()
    }

    pub(crate) fn end(&mut self) {
        self.clear_cards(Stage::Ended, self.since);
    }

    /// Whether a party that was read from a file makes sense.
    pub(crate) fn is_valid(&self) -> bool {
        let is_number = |number: &u8| (1..=self.rules.highest_number()).contains(number);
        self.rules.are_valid()
            && (self.pattern == self.rules.pattern()
                || self
                    .rules
                    .harder_than(self.rules.pattern())
                    .contains(&self.pattern))
            && self.calls.iter().all(is_number)
            && self.turn < self.players.len().max(1)
            && self
                .players
                .iter()
                .map(|player| &player.name)
                .chain([&self.host.name])
                .all(|name| printable_name(name) == *name)
    }

    /// Waits for the host after a restart, so that nobody misses a call while they reconnect.
    pub(crate) fn pause_after_restart(&mut self) {
        self.is_paused = self.stage == Stage::Calling && self.rules.is_timed();
    }

    pub(crate) fn handle(
        &mut self,
        by: &Member,
        command: Command,
        random: &mut impl Rng,
        now: Duration,
    ) -> Result<(), Phrase> {
        match (command, self.index_of(by)) {
            (Command::Host(command), _) if self.host.is(by) => {
                self.handle_host(command, random, now)?
            }
            (Command::Host(_), _) => return Err(tr!("party.only_host")),
            (Command::Join(name), None) => self.add(name, Who::Person(by.clone()), random, now)?,
            (Command::Join(_), Some(_)) => {}
            (_, None) => return Err(tr!("party.no_card")),
            (Command::Quit, Some(own)) => self.remove(own, now),
            (Command::Mark(number), Some(own)) => self.players[own].mark(number),
            (Command::MarkForMe(is_on), Some(own)) => {
                self.players[own].set_automatic(is_on, &self.calls)
            }
            (Command::Claim, Some(own)) => self.claim(own, now)?,
            (Command::Call(number), Some(own)) => self.call_in_turn(own, number, now)?,
            (Command::Draft(draft), Some(own)) => self.players[own].draft = draft,
            (Command::Fill(card), Some(own)) => self.hand_in(own, PartyCard::from(&*card))?,
        }
        self.settle(now);
        Ok(())
    }

    fn handle_host(
        &mut self,
        command: HostCommand,
        random: &mut impl Rng,
        now: Duration,
    ) -> Result<(), Phrase> {
        use HostCommand::*;
        match (command, self.stage) {
            (Deal | GoOn(_) | Gather, Stage::Won) if now < self.since + TIME_FOR_CLAIMS => {
                return Err(tr!("party.others_may_claim"));
            }
            (SetRules(rules), Stage::Gathering) if rules.are_valid() => {
                (self.rules, self.pattern) = (rules, rules.pattern())
            }
            (SetRules(rules @ Rules::Caller { pattern, .. }), _)
                if self.rules.has_caller()
                    && pattern == self.rules.pattern()
                    && rules.are_valid() =>
            {
                (self.rules, self.since) = (rules, now);
                self.is_paused &= rules.is_timed();
            }
            (AddComputer, _) => self.add_computer(random, now)?,
            (Remove(name), _) => self
                .players
                .iter()
                .position(|it| it.name == name)
                .into_iter()
                .for_each(|at| self.remove(at, now)),
            (Deal, Stage::Gathering | Stage::Won) => self.deal(random, now)?,
            // A key that was pressed twice, or just before the win was shown.
            (Deal, Stage::Writing | Stage::Calling) | (Draw, Stage::Won) => {}
            (Begin, Stage::Writing) => self.finish_cards(random),
            (Draw, Stage::Calling) if self.rules.has_caller() => self.draw(random, now)?,
            (Skip, Stage::Calling) if !self.rules.has_caller() => self.pass_turn(now),
            (Pause(is_paused), Stage::Calling) if self.rules.is_timed() => {
                (self.is_paused, self.since) = (is_paused, now)
            }
            (Check(number, name), Stage::Calling | Stage::Won) if self.rules.has_caller() => {
                self.check_printed(number, name, now)?
            }
            (GoOn(pattern), Stage::Won)
                if self.rules.harder_than(self.pattern).contains(&pattern) =>
            {
                self.aim_for(pattern, Stage::Calling, now)
            }
            (Gather, _) => self.clear_cards(Stage::Gathering, now),
            (End, _) => self.end(),
            _ => return Err(tr!("party.not_now")),
        }
        Ok(())
    }

    fn aim_for(&mut self, pattern: Pattern, stage: Stage, now: Duration) {
        (self.pattern, self.stage, self.is_paused, self.since) = (pattern, stage, false, now);
        self.players
            .iter_mut()
            .for_each(|player| player.has_won = false);
    }

    fn clear_cards(&mut self, stage: Stage, now: Duration) {
        self.aim_for(self.rules.pattern(), stage, now);
        self.calls.clear();
        self.players.iter_mut().for_each(Player::give_back_card);
    }

    fn deal(&mut self, random: &mut impl Rng, now: Duration) -> Result<(), Phrase> {
        // With a caller, everybody may be playing on paper.
        if !self.rules.has_caller() && !self.players.iter().any(Player::can_call) {
            return Err(tr!("party.nobody_joined"));
        }
        let is_written = matches!(
            self.rules,
            Rules::Turns {
                own_cards: true,
                ..
            }
        );
        self.clear_cards(
            if is_written {
                Stage::Writing
            } else {
                Stage::Calling
            },
            now,
        );
        (0..self.players.len()).for_each(|player| self.give_card(player, random));
        // Calling first is an advantage, so each round begins with the next player.
        self.turn = self.round as usize % self.players.len().max(1);
        self.round = self.round.saturating_add(1);
        Ok(())
    }

    /// Does what follows from any change: begins once all cards are written, and claims for those
    /// whose cards are marked for them.
    fn settle(&mut self, now: Duration) {
        if self.stage == Stage::Writing && !self.players.iter().any(Player::is_writing) {
            (self.stage, self.since) = (Stage::Calling, now);
        }
        for player in 0..self.players.len() {
            if self.is_marked_automatically(&self.players[player]) && self.has_pattern(player) {
                self.declare_winner(player, now);
            }
        }
    }
}
