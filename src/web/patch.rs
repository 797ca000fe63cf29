//! The difference between two pages, so that a move costs a few hundred bytes.

use serde::Serialize;
use similar::{Algorithm, DiffOp, capture_diff_slices};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A page that has gained or lost more tokens than this is sent whole. Comparing takes the square of the difference.
const MAX_GROWTH: usize = 300;

/// A part of the new page. A page is cut into tokens after each `>`, here and in `page.js`.
#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Part {
    /// The index of a token of the old page, and how many to take from there.
    Kept(usize, usize),
    New(String),
}

/// The page that a browser has. Only a hash of each token is kept, which is smaller and quicker to compare.
pub(crate) struct ShownPage {
    hashes: Vec<u64>,
    /// It is secret, so that nobody can choose a name whose hash is that of another token.
    seed: u64,
}

impl ShownPage {
    pub(crate) fn blank(seed: u64) -> Self {
        Self {
            hashes: Vec::new(),
            seed,
        }
    }

    /// The parts that turn the page into `html`.
    pub(crate) fn change_to(&mut self, html: &str) -> Vec<Part> {
        let (mut starts, mut hashes) = (vec![0], Vec::with_capacity(self.hashes.len()));
        for token in html.as_bytes().split_inclusive(|&byte| byte == b'>') {
            starts.push(starts[hashes.len()] + token.len());
            hashes.push(xxh3_64_with_seed(token, self.seed));
        }
        if hashes.len().abs_diff(self.hashes.len()) > MAX_GROWTH {
            self.hashes.clear();
        }
        let changes = capture_diff_slices(Algorithm::Myers, &self.hashes, &hashes);
        self.hashes = hashes;
        let part = |change: DiffOp| match change {
            DiffOp::Equal { old_index, len, .. } => Some(Part::Kept(old_index, len)),
            DiffOp::Delete { .. } => None,
            DiffOp::Insert { .. } | DiffOp::Replace { .. } => {
                let tokens = change.new_range();
                Some(Part::New(
                    html[starts[tokens.start]..starts[tokens.end]].to_owned(),
                ))
            }
        };
        changes.into_iter().filter_map(part).collect()
    }
}
