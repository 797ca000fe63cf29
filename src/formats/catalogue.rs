//! The list of the games in a collection: a file that holds several, or a folder.

use std::path::Path;
use std::sync::Arc;

use super::ReadOptions;
use crate::games::gomoku::{Setup, Stone};
use crate::games::{AnyMove, Outcome, Seat};
use crate::referee::Record;
use crate::text::Phrase;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Catalogue {
    pub(crate) name: Phrase,
    pub(crate) listings: Vec<Listing>,
    /// What was left out.
    pub(crate) notes: Vec<Phrase>,
    /// The whole tree, if the collection is one library.
    pub(crate) library: Option<Record>,
    /// What was pasted or piped, since that cannot be read twice. It is empty for a file.
    pub(crate) bytes: Vec<u8>,
    pub(crate) options: ReadOptions,
}

impl Catalogue {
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

/// One game of a collection. Its text is safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Listing {
    pub(crate) file: Option<Arc<Path>>,
    /// Its place in that file, from 0.
    pub(crate) number: usize,
    /// The id that all saves of one game share.
    pub(crate) id: Option<String>,
    /// The names of Black and White.
    pub(crate) names: [String; 2],
    /// The result on the board, or else the stated one. Black is the first seat.
    pub(crate) result: Option<Outcome>,
    /// The start of a game of Gomoku. Other games have none.
    pub(crate) setup: Option<Setup>,
    /// Whether the setup's rule is stated, and not guessed.
    pub(crate) has_rule: bool,
    /// The legal moves of the main line.
    pub(crate) moves: Box<[AnyMove]>,
    pub(crate) date: String,
    pub(crate) event: String,
}

impl Listing {
    /// No list is longer than this, however many games there are.
    pub(crate) const MOST: usize = 1_000_000;

    /// The same listing with Black first, if its names and result are in the order of the seats.
    pub(super) fn by_colour(mut self) -> Self {
        if self
            .setup
            .as_ref()
            .is_some_and(|setup| setup.first() == Stone::White)
        {
            self.names.reverse();
            if let Some(Outcome::Win(winner)) = &mut self.result {
                *winner = winner.other();
            }
        }
        self
    }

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
