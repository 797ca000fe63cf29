//! Bingo as a duel: each call is marked on both cards, and the first card with enough full
//! rows, columns or diagonals wins. If one call brings both cards there, it is a draw.
//!
//! ```
//! use inarow::games::bingo::{Bingo, Setup};
//! use inarow::games::{Game, Outcome, Seat};
//!
//! let mut game = Bingo::new(Setup::deal(7));
//! let top_row = game.card(Seat::Second).numbers()[..5].to_vec();
//! for number in top_row {
//!     game.play(number)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Win(Seat::Second)));
//! # Ok::<(), inarow::games::IllegalMove>(())
//! ```

mod calls;
mod card;
mod draft;
mod view;

use std::ops::RangeInclusive;

pub use card::Card;
pub(crate) use card::LINES;
pub(crate) use draft::CardDraft;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
pub(crate) use view::View;

use super::game::HistoryOnly;
pub use super::number::Number;
pub(crate) use super::number::NumberSet;
use super::profile::{Digits, PlainWords, Profile, Visibility};
use super::{BySeat, Game, GameKind, IllegalMove, Outcome, ParseMoveError, Seat, SetupError};
use crate::text::tr;

/// How many full lines a game may be played to.
pub(crate) const LINES_TO_WIN: RangeInclusive<u8> = 1..=5;

pub(super) static PROFILE: Profile = Profile {
    name: tr!("game.bingo"),
    goal: tr!("goal.bingo"),
    rules: tr!("help.bingo"),
    won_by: tr!("result.won_bingo"),
    drawn_by: tr!("result.both_cards"),
    jargon: Some("bingo"),
    plain: PlainWords {
        question: tr!("plain.ask_bingo"),
        help: tr!("plain.help_bingo"),
    },
    digits: Digits::SpellMove,
    is_drawn_by_best_play: true,
};

/// What is fixed before the first call.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    cards: BySeat<Card>,
    lines: u8,
    hidden: bool,
}

impl Setup {
    /// These two cards, face up, with one line to win.
    pub fn new(first: Card, second: Card) -> Self {
        Self {
            cards: BySeat::new(first, second),
            lines: 1,
            hidden: false,
        }
    }

    /// Two shuffled cards, face up, with one line to win.
    pub fn deal(seed: u64) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        Self::new(Card::shuffled(&mut rng), Card::shuffled(&mut rng))
    }

    /// The same, with this many lines to win: 1 to 5.
    pub fn with_lines(self, lines: u8) -> Result<Self, SetupError> {
        LINES_TO_WIN
            .contains(&lines)
            .then_some(Self { lines, ..self })
            .ok_or(SetupError::Lines)
    }

    /// The same, with each card face down to the other player or not.
    pub fn with_hidden(self, hidden: bool) -> Self {
        Self { hidden, ..self }
    }

    /// The full lines that win.
    pub fn lines(&self) -> u8 {
        self.lines
    }

    /// Whether each card is face down to the other player until the end.
    pub fn hidden(&self) -> bool {
        self.hidden
    }
}

/// A position in Bingo.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bingo {
    // Boxed to keep a position small beside those of the other games.
    setup: Box<Setup>,
    called: NumberSet,
    outcome: Option<Outcome>,
}

impl Bingo {
    /// The position before the first call.
    pub fn new(setup: Setup) -> Self {
        Self {
            setup: Box::new(setup),
            called: NumberSet::default(),
            outcome: None,
        }
    }

    /// What was fixed before the first call.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The card that `seat` holds.
    pub fn card(&self, seat: Seat) -> &Card {
        &self.setup.cards[seat]
    }

    /// How many lines are full on the card that `seat` holds.
    pub fn full_lines(&self, seat: Seat) -> usize {
        self.card(seat).full_lines(self.called).count()
    }

    /// The start of the same game, with another card in `seat`.
    pub(crate) fn with_card(&self, seat: Seat, card: Card) -> Self {
        let mut setup = (*self.setup).clone();
        setup.cards[seat] = card;
        Self::new(setup)
    }

    pub(crate) fn called(&self) -> NumberSet {
        self.called
    }

    #[inline]
    pub(crate) fn view(&self, visibility: Visibility) -> View {
        let shows = |seat| match visibility {
            Visibility::Everything => true,
            Visibility::Own(own) => own == seat || !self.setup.hidden,
            Visibility::Public => !self.setup.hidden,
        };
        View {
            cards: BySeat::from_fn(|seat| shows(seat).then(|| self.card(seat).clone())),
            lines: self.setup.lines,
            called: self.called,
            outcome: self.outcome,
        }
    }

    /// Rebuilds the position from a view. `None` if the view hides a card.
    pub(crate) fn seen_in(view: &View) -> Option<Self> {
        let [first, second] = view.cards.0.clone();
        let setup = Setup {
            lines: view.lines,
            ..Setup::new(first?, second?)
        };
        Some(Self {
            setup: Box::new(setup),
            called: view.called,
            outcome: view.outcome,
        })
    }

    fn compute_outcome(&self) -> Option<Outcome> {
        match Seat::BOTH.map(|seat| self.full_lines(seat) >= usize::from(self.setup.lines)) {
            [true, true] => Some(Outcome::Draw),
            [true, false] => Some(Outcome::Win(Seat::First)),
            [false, true] => Some(Outcome::Win(Seat::Second)),
            [false, false] => None,
        }
    }
}

impl Game for Bingo {
    type Move = Number;

    fn kind(&self) -> GameKind {
        GameKind::Bingo
    }

    fn to_move(&self) -> Seat {
        Seat::after(self.called.len())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn legal_moves(&self) -> Vec<Number> {
        calls::legal(self.called, self.outcome)
    }

    fn check(&self, number: Number) -> Result<(), IllegalMove> {
        calls::check(number, self.called, self.outcome)
    }

    fn play(&mut self, number: Number) -> Result<(), IllegalMove> {
        self.check(number)?;
        self.called = self.called.with(number);
        self.outcome = self.compute_outcome();
        Ok(())
    }

    fn move_name(&self, number: Number) -> String {
        number.to_string()
    }

    fn parse_move(&self, text: &str) -> Result<Number, ParseMoveError> {
        calls::parse(text)
    }

    fn take_back(&mut self, latest: Number, _: HistoryOnly) {
        self.called = self.called.without(latest);
        self.outcome = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::played;

    fn counting_card() -> Card {
        Card::new(&Number::all().map(Number::get)).unwrap()
    }

    /// The first seat holds 1 to 25 in order, and the second a card that shares no line with it.
    fn duel(lines: u8) -> Bingo {
        let other = Setup::deal(1).cards[Seat::Second].clone();
        Bingo::new(
            Setup::new(counting_card(), other)
                .with_lines(lines)
                .unwrap(),
        )
    }

    #[test]
    fn rows_columns_and_both_diagonals_win_whoever_calls() {
        for calls in [
            "6 7 8 9 10",
            "5 10 15 20 25",
            "1 7 13 19 25",
            "5 9 13 17 21",
            "12 1 2 3 4 5",
        ] {
            assert_eq!(
                played(duel(1), calls).outcome(),
                Some(Outcome::Win(Seat::First)),
                "{calls}"
            );
        }
        assert_eq!(played(duel(1), "5 6 12 18 24").outcome(), None);
    }

    #[test]
    fn one_call_may_pass_the_target() {
        let history = played(duel(2), "2 3 4 5 6 11 16 21 7 13 19 25 1");
        assert_eq!(history.position().full_lines(Seat::First), 3);
        assert_eq!(history.outcome(), Some(Outcome::Win(Seat::First)));
    }

    #[test]
    fn finishing_both_cards_at_once_is_a_draw() {
        let twins = Bingo::new(Setup::new(counting_card(), counting_card()));
        assert_eq!(played(twins, "1 2 3 4 5").outcome(), Some(Outcome::Draw));
    }

    #[test]
    fn each_wrong_call_has_a_message_of_its_own() {
        let history = played(duel(1), "17");
        let game = history.position();
        let repeated = game.parse_move("17").unwrap();
        assert_eq!(
            game.check(repeated).unwrap_err().to_string(),
            "17 has already been called."
        );
        for text in ["0", "26", "-4", "99999999999"] {
            assert_eq!(
                game.parse_move(text),
                Err(ParseMoveError::OutOfRange(text.into()))
            );
        }
        assert_eq!(
            game.parse_move("ten"),
            Err(ParseMoveError::NotANumber("ten".into()))
        );
    }

    #[test]
    fn a_card_needs_each_number_once() {
        assert_eq!(Card::new(&[1; 25]), Err(SetupError::Card));
        assert_eq!(Card::new(&[1, 2, 3]), Err(SetupError::Card));
    }
}
