//! An opening in plain words, the same for the screen and for plain play.

use super::tree::Step;
use super::{Act, Choice, Decision, Phase, OFFERS, OpeningRule, Record};
use crate::games::{Game, Seat, Visibility, BoardView};
use crate::text::{Phrase, tr};

impl Record {
    pub(crate) fn side_name(&self, seat: Seat) -> Phrase {
        self.history.position().view(Visibility::Public).side_name(seat)
    }

    /// What the player to act must do, unless that is just to move.
    pub(crate) fn briefing(&self) -> Option<Phrase> {
        let (stones, is_swap2) = (
            self.moves().len(),
            self.regulations.opening == OpeningRule::Swap2,
        );
        Some(match self.phase() {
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

    /// The same for those who wait, as a sentence that takes the `{name}` of the player to act.
    pub(crate) fn briefing_for_others(&self) -> Option<Phrase> {
        Some(match self.phase() {
            Phase::Move => return None,
            Phase::Fill => tr!("waiting.fill"),
            Phase::Propose(_) => tr!("waiting.propose"),
            Phase::PlaceWithin(_) => tr!("waiting.place"),
            Phase::Choose(_) => tr!("waiting.choose"),
            Phase::Offer(_) => tr!("waiting.offer"),
            Phase::Pick(_) => tr!("waiting.pick"),
        })
    }

    /// What a choice is called by the player to act, and what it means.
    pub(crate) fn describe(&self, choice: Choice) -> (Phrase, Phrase) {
        let seat = match choice {
            Choice::Take(seat) => seat,
            Choice::AddTwo => return (tr!("choice.add_two"), tr!("choice.about_add_two")),
            Choice::OfferTen | Choice::Offer(_) => {
                return (tr!("choice.offer_ten"), tr!("choice.about_offer_ten"));
            }
        };
        let label = match self.seat_of(self.to_act()) == seat {
            _ if !self.has_sides() => tr!("choice.play"),
            true => tr!("choice.keep"),
            false => tr!("choice.swap"),
        };
        let meaning = match self.history.position().to_move() == seat {
            true => tr!("choice.about_moving"),
            false => tr!("choice.about_waiting"),
        };
        (
            label.with("side", self.side_name(seat)),
            meaning.with("side", self.side_name(seat)),
        )
    }

    /// What was chosen, as a sentence that takes the `{name}` of the chooser and, for an offer, its `{move}`.
    pub(crate) fn announce(&self, choice: Choice) -> Phrase {
        match choice {
            Choice::Take(seat) => tr!("chosen.side", side = self.side_name(seat)),
            Choice::AddTwo => tr!("chosen.add_two"),
            Choice::OfferTen => tr!("chosen.offer_ten"),
            Choice::Offer(_) => tr!("chosen.offer"),
        }
    }

    /// Whether this move is the one that was kept of the ten on offer.
    pub(crate) fn was_picked(&self, step: Step) -> bool {
        let is_offer = |made: &Decision| matches!(made.choice, Choice::Offer(_));
        let offered = self.decisions.last().filter(|made| is_offer(made));
        offered.is_some_and(|made| self.moves().get(made.after) == Some(&step.mv))
    }

    pub(crate) fn latest_act(&self) -> Option<Act> {
        self.acts().pop()
    }
}
