//! The `[match]` table of a save: its clock, its opening rule, and how far both have come.

use serde::{Deserialize, Serialize};

use crate::formats::as_text::Text;
use crate::formats::error::ReadError;
use crate::games::bingo::CardDraft;
use crate::games::{Game, GameKind, Seat};
use crate::referee::{
    ByPlayer, Cards, Choice, OpeningRule, Phase, Player, Record, Refusal, Regulations, TimeControl,
    TurnState,
};
use crate::text::ToPhrase;

#[derive(Default, PartialEq, Deserialize, Serialize)]
pub(super) struct MatchTable {
    clock: Option<Text<TimeControl>>,
    opening_rule: Option<Text<OpeningRule>>,
    cards: Option<Text<Cards>>,
    /// The sides that have yet to write their cards.
    unfilled: Option<Vec<Text<Seat>>>,
    /// What each side has written of its card, row by row, with 0 for an empty square.
    written: Option<[Vec<u8>; 2]>,
    draw_offered_by: Option<Text<Seat>>,
    turn_milliseconds: Option<u32>,
    choices: Option<Vec<Decision>>,
}

#[derive(PartialEq, Deserialize, Serialize)]
struct Decision {
    after: usize,
    choice: Text,
    milliseconds: Option<u32>,
}

fn unless_default<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

impl MatchTable {
    /// The table for this game, or `None` if it would be empty.
    pub(super) fn of(record: &Record, turn: &TurnState, has_times: bool) -> Option<Self> {
        let Regulations {
            clock,
            opening,
            cards,
        } = record.regulations();
        let unfilled = Seat::BOTH
            .into_iter()
            .filter(|&seat| record.unfilled[record.player_in(seat)]);
        let decisions = record.decisions().iter().map(|made| Decision {
            after: made.after,
            choice: Text(made.choice.word()),
            milliseconds: has_times.then_some(made.milliseconds),
        });
        unless_default(Self {
            clock: unless_default(clock).map(Text),
            opening_rule: unless_default(opening).map(Text),
            cards: unless_default(cards).map(Text),
            unfilled: unless_default(unfilled.map(Text).collect()),
            written: unless_default(record.drafts).map(|drafts| drafts.map(CardDraft::values).0),
            draw_offered_by: turn.draw_offer.map(|player| Text(record.seat_of(player))),
            turn_milliseconds: unless_default(turn.milliseconds),
            choices: unless_default(decisions.collect()),
        })
    }

    /// Applies the table's regulations to a record that has no moves yet.
    pub(super) fn begin(&self, record: Record) -> Result<Record, ReadError> {
        let opening = self.opening_rule.map_or(OpeningRule::None, |rule| rule.0);
        if !opening.suits_board(record.secret_history().position()) {
            return Err(ReadError::UnsuitableOpening(opening));
        }
        let clock = self.clock.map_or(TimeControl::None, |clock| clock.0);
        let cards = self.cards.map_or(Cards::Dealt, |cards| cards.0);
        let mut record = record.under(Regulations {
            clock,
            opening,
            cards,
        });
        let is_listed = |seat| {
            self.unfilled
                .iter()
                .flatten()
                .any(|listed| listed.0 == seat)
        };
        record.unfilled = ByPlayer::from_fn(|player| {
            record.kind() == GameKind::Bingo && is_listed(player.first_seat())
        });
        for (player, values) in Player::BOTH.into_iter().zip(self.written.iter().flatten()) {
            record.drafts[player] = CardDraft::from_values(values).unwrap_or_default();
        }
        Ok(record)
    }

    /// Replays the opening choices that were made after the record's last move.
    pub(super) fn replay_choices(&self, record: &mut Record) -> Result<(), ReadError> {
        let (moves, made) = (record.moves().len(), record.decisions().len());
        for due in self
            .choices
            .iter()
            .flatten()
            .skip(made)
            .take_while(|due| due.after == moves)
        {
            let (word, taken) = (&due.choice.0, due.milliseconds.unwrap_or(0));
            let offer = record.secret_history().position().parse_move(word);
            let chosen = match (Choice::named(word), offer, record.phase()) {
                (Some(choice), ..) => record.choose(choice, taken),
                (_, Ok(offer), Phase::Offer(_)) => record.play(offer, taken),
                _ => Err(Refusal::NoSuchChoice),
            };
            chosen.map_err(|why| ReadError::illegal_choice(moves, word, why.to_phrase()))?;
        }
        Ok(())
    }

    /// Replays the last choices, and returns the state of the turn.
    pub(super) fn finish(&self, record: &mut Record) -> Result<TurnState, ReadError> {
        self.replay_choices(record)?;
        if let Some(stray) = self.choices.iter().flatten().nth(record.decisions().len()) {
            return Err(ReadError::illegal_choice(
                stray.after,
                &stray.choice.0,
                Refusal::NoSuchChoice.to_phrase(),
            ));
        }
        let offer = self.draw_offered_by.filter(|_| !record.is_over());
        Ok(TurnState {
            draw_offer: offer.map(|seat| record.player_in(seat.0)),
            milliseconds: self.turn_milliseconds.unwrap_or(0),
            undone: Vec::new(),
        })
    }
}
