//! The opening rules that clubs use in Gomoku to remove Black's advantage.
//!
//! Stones always alternate in colour, starting with Black. The rules only change who owns which.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::{Player, Refusal};
use crate::games::gomoku::{Gomoku, Rule, Setup};
use crate::games::{AnyGame, Point, Seat};
use crate::text::{Phrase, tr};

/// An even number, so that the opener still plays Black and moves first.
pub(crate) const BALANCED_STONES: usize = 4;
/// The fifth stones that Black may offer under Taraguchi-10.
pub(crate) const OFFERS: usize = 10;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Display,
    EnumString,
    VariantArray,
    Deserialize,
    Serialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum OpeningRule {
    #[default]
    None,
    /// The game begins with a few stones that the engine rates about even.
    Balanced,
    Swap2,
    #[strum(to_string = "taraguchi10", serialize = "taraguchi-10")]
    Taraguchi10,
}

/// What a player may do in an opening besides placing a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) enum Choice {
    /// Play this side from now on.
    Take(Seat),
    /// Swap2: place two more stones, and hand the choice back.
    AddTwo,
    /// Taraguchi-10: keep Black, and offer ten fifth stones.
    OfferTen,
    /// One of the ten fifth stones on offer.
    Offer(Point),
}

/// A choice that has been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Decision {
    /// How many moves had been played when the choice was made.
    pub(crate) after: usize,
    pub(crate) by: Player,
    pub(crate) choice: Choice,
    pub(crate) milliseconds: u32,
}

/// What the player to act must do.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) enum Phase {
    Move,
    /// Bingo: write the numbers of one's card.
    Fill,
    /// Swap2: place this many more stones, in alternating colours. Then the opponent chooses.
    Propose(usize),
    /// Taraguchi-10: place a stone no further than this from the centre.
    PlaceWithin(u8),
    Choose(Vec<Choice>),
    /// Taraguchi-10: offer one more fifth stone. These are on offer already.
    Offer(Vec<Point>),
    /// Taraguchi-10: choose one of these fifth stones.
    Pick(Vec<Point>),
}

impl OpeningRule {
    pub(crate) fn label(self) -> Phrase {
        match self {
            Self::None => tr!("value.none"),
            Self::Balanced => tr!("opening.balanced"),
            Self::Swap2 => tr!("opening.swap2"),
            Self::Taraguchi10 => tr!("opening.taraguchi"),
        }
    }

    /// The board and rule that this opening requires, if it requires any.
    pub(crate) fn board(self) -> Option<Setup> {
        (self == Self::Taraguchi10).then(|| Setup::new(Setup::DEFAULT_SIZE, Rule::Renju))
    }

    pub(crate) fn suits_board(self, start: &AnyGame) -> bool {
        let is_fit = |game: &Gomoku| {
            *game.setup() == self.board().unwrap_or(Setup::new(game.size(), game.rule()))
        };
        self == Self::None || start.as_gomoku().is_some_and(is_fit)
    }

    /// Whether the players choose their colours.
    pub(crate) fn has_choices(self) -> bool {
        matches!(self, Self::Swap2 | Self::Taraguchi10)
    }

    /// How many moves belong to the opening.
    pub(super) fn length(self, decisions: &[Decision]) -> usize {
        match self {
            Self::None => 0,
            Self::Balanced => BALANCED_STONES,
            Self::Swap2 if !includes(decisions, Choice::AddTwo) => 3,
            Self::Swap2 | Self::Taraguchi10 => 5,
        }
    }

    /// The phase after this many `stones`, and who must act if that is not the colour to move.
    pub(super) fn phase(self, stones: usize, decisions: &[Decision]) -> (Phase, Option<Player>) {
        let has_decided = decisions
            .last()
            .is_some_and(|latest| latest.after == stones);
        match self {
            Self::None | Self::Balanced => (Phase::Move, None),
            Self::Swap2 => match (stones, has_decided, includes(decisions, Choice::AddTwo)) {
                (..3, ..) => (Phase::Propose(3 - stones), Some(Player::Opener)),
                (3, false, _) => (
                    Phase::Choose(vec![Choice::BLACK, Choice::WHITE, Choice::AddTwo]),
                    Some(Player::Responder),
                ),
                (..5, _, true) => (Phase::Propose(5 - stones), Some(Player::Responder)),
                (5, false, true) => (
                    Phase::Choose(vec![Choice::BLACK, Choice::WHITE]),
                    Some(Player::Opener),
                ),
                _ => (Phase::Move, None),
            },
            Self::Taraguchi10 => match (stones, has_decided, includes(decisions, Choice::OfferTen))
            {
                (4, _, true) => offer_phase(decisions),
                (6.., ..) | (5, true, _) | (5, _, true) => (Phase::Move, None),
                (4, false, _) => (
                    Phase::Choose(vec![Choice::BLACK, Choice::WHITE, Choice::OfferTen]),
                    None,
                ),
                (1.., false, _) => (Phase::Choose(vec![Choice::BLACK, Choice::WHITE]), None),
                _ => (Phase::PlaceWithin(stones as u8), None),
            },
        }
    }
}

fn includes(decisions: &[Decision], choice: Choice) -> bool {
    decisions.iter().any(|decision| decision.choice == choice)
}

fn offer_phase(decisions: &[Decision]) -> (Phase, Option<Player>) {
    let offer = |decision: &Decision| match decision.choice {
        Choice::Offer(point) => Some(point),
        _ => None,
    };
    let offers = Vec::from_iter(decisions.iter().filter_map(offer));
    match offers.len() {
        ..OFFERS => (Phase::Offer(offers), None),
        _ => (
            Phase::Pick(offers),
            decisions.last().map(|black| black.by.other()),
        ),
    }
}

impl Phase {
    /// Checks `point` against the opening rule only. The game's own rules are checked separately.
    pub(crate) fn check_placement(&self, game: &Gomoku, point: Point) -> Result<(), Refusal> {
        match self {
            Self::Fill => Err(Refusal::CardNotFilled),
            Self::Choose(_) => Err(Refusal::MustChoose),
            &Self::PlaceWithin(reach) if point.distance(game.size().centre()) > reach => {
                Err(Refusal::OutsideSquare(2 * reach + 1))
            }
            Self::Offer(offers) if offers.contains(&point) => Err(Refusal::OfferedAlready),
            Self::Offer(offers) if offers.iter().any(|&offer| game.are_symmetric(offer, point)) => {
                Err(Refusal::MirrorsAnOffer)
            }
            Self::Pick(offers) if !offers.contains(&point) => Err(Refusal::NotOffered),
            _ => Ok(()),
        }
    }

    /// The fifth stones on offer.
    pub(crate) fn offers(&self) -> &[Point] {
        match self {
            Self::Offer(offers) | Self::Pick(offers) => offers,
            _ => &[],
        }
    }
}

impl Choice {
    pub(crate) const BLACK: Self = Self::Take(Seat::First);
    pub(crate) const WHITE: Self = Self::Take(Seat::Second);
    const WORDS: [(&str, Self); 4] = [
        ("black", Self::BLACK),
        ("white", Self::WHITE),
        ("two", Self::AddTwo),
        ("ten", Self::OfferTen),
    ];

    /// The word for this choice in a save and in plain play.
    pub(crate) fn word(self) -> String {
        match (self, Self::WORDS.iter().find(|(_, choice)| *choice == self)) {
            (Self::Offer(point), _) => Setup::DEFAULT_SIZE.point_name(point),
            (_, known) => known
                .map(|(word, _)| (*word).to_owned())
                .unwrap_or_default(),
        }
    }

    /// Parses the word for a choice. An offer has no word, because it is written as a move.
    pub(crate) fn named(text: &str) -> Option<Self> {
        let known = Self::WORDS
            .iter()
            .find(|(word, _)| text.trim().eq_ignore_ascii_case(word));
        known.map(|&(_, choice)| choice)
    }
}
