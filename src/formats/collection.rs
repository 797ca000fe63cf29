//! Gathers the games of one file while it is read.

use super::transcript::Transcript;
use super::{Listing, ReadOptions};

#[derive(Default)]
pub(super) struct Collection {
    /// The game that was asked for.
    pub(super) chosen: Option<Transcript>,
    pub(super) games: usize,
    pub(super) listings: Vec<Listing>,
    /// The file is damaged, and any games after the damage are left out.
    pub(super) is_cut_short: bool,
}

impl Collection {
    pub(super) fn of(transcript: Transcript, options: &ReadOptions) -> Self {
        let mut collection = Self::default();
        collection.add(transcript, options);
        collection
    }

    /// Whether the next game needs reading, or only counting.
    pub(super) fn wants_next(&self, options: &ReadOptions) -> bool {
        self.games == options.game || options.lists && self.games < Listing::MOST
    }

    pub(super) fn add(&mut self, transcript: Transcript, options: &ReadOptions) {
        if options.lists && self.games < Listing::MOST {
            self.listings.push(transcript.listing(options.rule));
        }
        if self.games == options.game {
            self.chosen = Some(transcript);
        }
        self.games += 1;
    }
}
