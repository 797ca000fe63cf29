//! Games for more than two: a Bingo party, and a club's tournament.
//!
//! Both are pure. A command goes in with the time, and each person is given a view of their own.

mod member;
pub(crate) mod party;
mod setting;
pub(crate) mod tournament;

pub(crate) use member::Member;
pub(crate) use setting::{Offer, Setting};
