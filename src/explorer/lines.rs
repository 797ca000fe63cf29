//! The games that count, packed side by side. A search reads all of them for every step on the board,
//! and following each listing's pointers would take several times as long.

use std::ops::Range;

use indexmap::IndexSet;

use crate::formats::Listing;
use crate::games::gomoku::{PositionMatcher, Setup, Symmetry};
use crate::games::{AnyMove, Outcome};

#[derive(Default)]
pub(super) struct Lines {
    lines: Vec<Line>,
    /// Each different setup once. Most collections have just one.
    setups: IndexSet<Setup>,
    moves: Vec<AnyMove>,
}

struct Line {
    game: usize,
    setup: usize,
    moves: Range<usize>,
    result: Option<Outcome>,
}

/// A game that reaches the position.
pub(super) struct Hit {
    /// Its index in the catalogue.
    pub(super) game: usize,
    /// The move that was played there, as the game has it.
    pub(super) next: Option<AnyMove>,
    /// It turns the game to fit the position.
    pub(super) symmetry: Symmetry,
    pub(super) result: Option<Outcome>,
}

impl Lines {
    /// Packs the Gomoku games of these indexes, in their order.
    pub(super) fn new(listings: &[Listing], games: Vec<usize>) -> Self {
        let mut packed = Self::default();
        for game in games {
            let Listing {
                setup: Some(setup),
                moves,
                result,
                ..
            } = &listings[game]
            else {
                continue;
            };
            let (setup, start) = (
                packed.setups.insert_full(setup.clone()).0,
                packed.moves.len(),
            );
            packed.moves.extend(moves);
            packed.lines.push(Line {
                game,
                setup,
                moves: start..packed.moves.len(),
                result: *result,
            });
        }
        packed
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    /// Each game's setup.
    pub(super) fn setups(&self) -> impl Iterator<Item = &Setup> {
        self.lines.iter().map(|line| &self.setups[line.setup])
    }

    pub(super) fn find(&self, matcher: &PositionMatcher) -> impl Iterator<Item = Hit> {
        let starts = Vec::from_iter(self.setups.iter().map(|setup| matcher.start(setup)));
        self.lines.iter().filter_map(move |line| {
            let moves = &self.moves[line.moves.clone()];
            let (played, symmetry) = matcher.find(starts[line.setup]?, moves)?;
            Some(Hit {
                game: line.game,
                next: moves.get(played).copied(),
                symmetry,
                result: line.result,
            })
        })
    }
}
