//! Which Bingo numbers may still be called. This does not depend on the cards.

use std::num::IntErrorKind;

use crate::games::notation::excerpt;
use crate::games::number::{Number, NumberSet};
use crate::games::{IllegalMove, Outcome, ParseMoveError};
use crate::text::fold_to_ascii;

pub(super) fn legal(called: NumberSet, outcome: Option<Outcome>) -> Vec<Number> {
    match outcome {
        Some(_) => Vec::new(),
        None => NumberSet::ALL.minus(called).iter().collect(),
    }
}

pub(super) fn check(
    number: Number,
    called: NumberSet,
    outcome: Option<Outcome>,
) -> Result<(), IllegalMove> {
    if outcome.is_some() {
        Err(IllegalMove::GameOver)
    } else if called.contains(number) {
        Err(IllegalMove::AlreadyCalled(number))
    } else {
        Ok(())
    }
}

pub(super) fn parse(text: &str) -> Result<Number, ParseMoveError> {
    let folded: String = text.chars().map(fold_to_ascii).collect();
    let number = match folded.trim().parse::<i8>() {
        Ok(value) => u8::try_from(value).ok().and_then(Number::new),
        Err(error) => match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => None,
            _ => return Err(ParseMoveError::NotANumber(excerpt(text))),
        },
    };
    number.ok_or_else(|| ParseMoveError::OutOfRange(excerpt(text)))
}
