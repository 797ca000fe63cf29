//! A book of problems: one SGF game whose branches each set up a position of their own.

use super::reader::is_set_up;
use super::syntax::Token;

/// Watches the tokens of a game or a branch, to tell whether it is a book.
#[derive(Default)]
pub(super) struct BookDetector {
    depth: usize,
    /// The depth of the bracket in which the current line made its first move.
    first_move_at: Option<usize>,
    /// The offsets of the branches that leave the trunk before any move.
    branches: Vec<usize>,
    sets_up_in_a_branch: bool,
}

impl BookDetector {
    pub(super) fn take(&mut self, token: Token) {
        match token {
            Token::Open(at) => {
                self.depth += 1;
                if self.depth == 2 && self.first_move_at.is_none() {
                    self.branches.push(at);
                }
            }
            Token::Close => {
                self.first_move_at.take_if(|depth| *depth == self.depth);
                self.depth -= 1;
            }
            Token::Property(property) if self.first_move_at.is_none() => {
                if property.is("B") || property.is("W") {
                    self.first_move_at = Some(self.depth);
                }
                self.sets_up_in_a_branch |= self.depth > 1 && is_set_up(property);
            }
            Token::Property(_) | Token::Node => {}
        }
    }

    /// The offset of each problem or chapter, if this is a book.
    pub(super) fn parts(self) -> Option<Vec<usize>> {
        self.sets_up_in_a_branch.then_some(self.branches)
    }
}
