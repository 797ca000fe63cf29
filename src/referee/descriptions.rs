//! The players' names and the opening's instructions, as every front end shows them.

use super::tree::Step;
use super::{
    Act, Choice, Decision, GameView, OFFERS, OpeningRule, Opponent, Participant, Phase, Player,
};
use crate::games::gomoku::{self, Gomoku};
use crate::games::{AnyMove, BoardView, Seat};
use crate::text::{Phrase, ToPhrase, joined, tr};

pub(crate) struct PlayerName {
    pub(crate) short: Phrase,
    /// The short name, followed by the level if it is a computer's.
    pub(crate) full: Phrase,
    pub(crate) is_you: bool,
}

impl GameView {
    pub(crate) fn name(&self, player: Player) -> PlayerName {
        use Participant::{Computer, Human};
        let number = 1 + u8::from(self.seats[player] != self.home);
        let is_you = self.reader == Some(player);
        let short = match (self.players[player], self.players[player.other()]) {
            _ if !self.names[player].is_empty() => self.names[player].to_phrase(),
            _ if is_you => tr!("seat.you"),
            (Computer(Opponent::Level(level)), other) if other != self.players[player] => {
                level.name()
            }
            (Computer(_), Computer(_)) => tr!("seat.computer_number", number = number),
            (Computer(_), _) => tr!("seat.computer"),
            (Human, Human) if self.reader.is_some() => tr!("table.opponent"),
            _ => tr!("seat.player_number", number = number),
        };
        let full = match self.players[player] {
            Computer(Opponent::Level(level)) => {
                joined![short, " · ", tr!("level.numbered", level = level.level())]
            }
            Computer(opponent) => joined![short, " · ", opponent.label()],
            _ => short.clone(),
        };
        PlayerName {
            short,
            full,
            is_you,
        }
    }

    /// The name of the player who holds `seat`.
    pub(crate) fn name_in(&self, seat: Seat) -> PlayerName {
        self.name(self.player_in(seat))
    }

    /// Which of renju's 26 openings this is.
    pub(crate) fn opening_name(&self) -> Option<Phrase> {
        gomoku::opening_name(self.position.as_gomoku()?, &self.moves)
    }

    /// Why a row of five or more that one of the last two moves made has not won. The earlier move
    /// counts too, because a computer answers before anybody could read this.
    pub(crate) fn void_row(&self) -> Option<Phrase> {
        self.moves
            .iter()
            .rev()
            .take(2)
            .find_map(|&mv| self.void_row_by(mv))
    }

    pub(crate) fn void_row_by(&self, mv: AnyMove) -> Option<Phrase> {
        self.position.as_gomoku()?.explain_void_row(mv)
    }

    pub(crate) fn must_pass(&self) -> bool {
        self.position.as_gomoku().is_some_and(Gomoku::must_pass)
    }

    /// What the player to act must do, unless that is an ordinary move.
    pub(crate) fn instructions(&self) -> Option<Phrase> {
        let stones = self.moves.len();
        let is_swap2 = self.options.opening() == OpeningRule::Swap2;
        Some(match &self.phase {
            Phase::Move if self.must_pass() => tr!("briefing.must_pass"),
            Phase::Move | Phase::Fill => return None,
            Phase::Propose(_) if stones < 3 => tr!("briefing.place_three"),
            Phase::Propose(_) => tr!("briefing.place_two"),
            Phase::Choose(_) if is_swap2 && stones == 3 => tr!("briefing.choose_after_three"),
            Phase::Choose(_) if is_swap2 => tr!("briefing.choose_after_five"),
            Phase::Choose(_) => tr!("briefing.may_swap"),
            Phase::PlaceWithin(0) => tr!("briefing.place_centre"),
            Phase::PlaceWithin(reach) => tr!("briefing.place_within", side = 2 * reach + 1),
            Phase::Offer(offers) => tr!("briefing.offer", left = OFFERS - offers.len()),
            Phase::Pick(_) => tr!("briefing.pick"),
        })
    }

    /// Tells those who wait what the player to act is doing, unless that is an ordinary move.
    pub(crate) fn waiting_message(&self) -> Option<Phrase> {
        let message = match self.phase {
            Phase::Move => return None,
            Phase::Fill => tr!("waiting.fill"),
            Phase::Propose(_) => tr!("waiting.propose"),
            Phase::PlaceWithin(_) => tr!("waiting.place"),
            Phase::Choose(_) => tr!("waiting.choose"),
            Phase::Offer(_) => tr!("waiting.offer"),
            Phase::Pick(_) => tr!("waiting.pick"),
        };
        Some(message.with("name", self.name(self.to_act).short))
    }

    /// A label and an explanation for one of the choices of the player to act.
    pub(crate) fn describe_choice(&self, choice: Choice) -> (Phrase, Phrase) {
        let seat = match choice {
            Choice::Take(seat) => seat,
            Choice::AddTwo => return (tr!("choice.add_two"), tr!("choice.about_add_two")),
            Choice::OfferTen | Choice::Offer(_) => {
                return (tr!("choice.offer_ten"), tr!("choice.about_offer_ten"));
            }
        };
        let label = match self.seats[self.to_act] == seat {
            _ if !self.has_sides => tr!("choice.play"),
            true => tr!("choice.keep"),
            false => tr!("choice.swap"),
        };
        let meaning = match self.position.to_move() == seat {
            true => tr!("choice.about_moving"),
            false => tr!("choice.about_waiting"),
        };
        let side = self.position.side_name(seat);
        (label.with("side", &side), meaning.with("side", &side))
    }

    /// Says what was chosen. The caller fills in the chooser's `{name}`, and an offer's `{move}`.
    pub(crate) fn announce_choice(&self, choice: Choice) -> Phrase {
        match choice {
            Choice::Take(seat) => tr!("chosen.side", side = self.position.side_name(seat)),
            Choice::AddTwo => tr!("chosen.add_two"),
            Choice::OfferTen => tr!("chosen.offer_ten"),
            Choice::Offer(_) => tr!("chosen.offer"),
        }
    }

    /// Whether `step` is the fifth stone that was picked from the ten on offer in Taraguchi-10.
    pub(crate) fn was_picked(&self, step: Step) -> bool {
        self.acts.windows(2).any(|pair| {
            let is_offer = |made: Decision| matches!(made.choice, Choice::Offer(_));
            matches!(*pair, [Act::Decision(made), Act::Step(next)] if is_offer(made) && next == step)
        })
    }
}
