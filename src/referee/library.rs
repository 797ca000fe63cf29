//! Looking positions up in a record's tree, as in an opening library.

use super::{NodeId, Record};
use crate::games::gomoku::{Gomoku, PositionMatcher, Symmetry};

/// A tree with this many lines is a library, whatever file it came from.
const MIN_LINES: usize = 30;

/// A node that holds the position that was looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Occurrence {
    pub(crate) node: NodeId,
    /// It turns the tree's moves to fit that position.
    pub(crate) symmetry: Symmetry,
}

impl Record {
    /// Whether this is a book of positions, and not one game with a few variations.
    pub(crate) fn is_library(&self) -> bool {
        let is_large = || self.tree.leaves().nth(MIN_LINES - 1).is_some();
        self.history.position().as_gomoku().is_some() && (self.is_from_library || is_large())
    }

    /// Each place where the tree has `position`, however it is turned and in whatever order it
    /// arose. They come in the tree's order, so the main line is first.
    pub(crate) fn find(&self, position: &Gomoku) -> Vec<Occurrence> {
        let matcher = PositionMatcher::new(position);
        let start = self
            .history
            .position()
            .as_gomoku()
            .and_then(|game| matcher.start(game.setup()));
        let mut waiting = Vec::from_iter(start.map(|line| (NodeId::START, line)));
        let mut found = Vec::new();
        while let Some((node, line)) = waiting.pop() {
            if let Some(symmetry) = matcher.fit(line) {
                found.push(Occurrence { node, symmetry });
                continue;
            }
            let follow = |child| Some((child, matcher.play(line, self.tree.move_into(child)?)?));
            let older = waiting.len();
            waiting.extend(self.tree.children(node).filter_map(follow));
            waiting[older..].reverse();
        }
        found
    }
}
