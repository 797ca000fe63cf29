//! The list of the games in a file that holds several.

use super::{Opened, ReadError, ReadOptions};
use crate::games::{Outcome, Seat};

/// The games of one file. It keeps the bytes, since a paste or a pipe cannot be read twice.
#[derive(Debug, PartialEq)]
pub(crate) struct Catalogue {
    pub(crate) listings: Vec<Listing>,
    pub(super) bytes: Vec<u8>,
    pub(super) options: ReadOptions,
}

impl Catalogue {
    /// Opens game number `game`, counted from 0.
    pub(crate) fn open(&self, game: usize) -> Result<Opened, ReadError> {
        let mut opened = super::read(
            &self.bytes,
            &ReadOptions {
                game,
                lists: false,
                ..self.options
            },
        )?;
        // The first note only says which game this is.
        opened.notes.drain(..usize::from(opened.games_in_file > 1));
        Ok(opened)
    }

    /// The indexes of the games whose players' names contain every word of `search`.
    pub(crate) fn search(&self, search: &str) -> Vec<usize> {
        let search = search.to_lowercase();
        let matches = |&at: &usize| {
            let names = self.listings[at].names.join(" ").to_lowercase();
            search.split_whitespace().all(|word| names.contains(word))
        };
        (0..self.listings.len()).filter(matches).collect()
    }
}

/// One game of a file that holds several. Its text is safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Listing {
    /// The names of Black and White.
    pub(crate) names: [String; 2],
    /// The stated result. Black is the first seat.
    pub(crate) result: Option<Outcome>,
    pub(crate) moves: usize,
    pub(crate) date: String,
    pub(crate) event: String,
}

impl Listing {
    /// No list is longer than this, however many games a file holds.
    pub(super) const MOST: usize = 1_000_000;

    /// `1-0`, `0-1` or `1/2`.
    pub(crate) fn score(&self) -> &'static str {
        match self.result {
            Some(Outcome::Win(Seat::First)) => "1-0",
            Some(Outcome::Win(Seat::Second)) => "0-1",
            Some(Outcome::Draw) => "1/2",
            None => "",
        }
    }
}
