//! What a move in a tree may carry beside its comment.

use strum::{Display, EnumString};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Marking {
    /// A short text that is shown on the move's point. It is safe to print.
    pub(crate) label: String,
    /// Whether a library's author has marked the move.
    pub(crate) is_marked: bool,
    pub(crate) severity: Option<Severity>,
}

/// How bad a move is. It displays as its mark, such as `??`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Display, EnumString)]
pub(crate) enum Severity {
    #[strum(serialize = "?")]
    Mistake,
    #[strum(serialize = "??")]
    Blunder,
}

impl Marking {
    pub(crate) fn is_empty(&self) -> bool {
        self.label.is_empty() && !self.is_marked && self.severity.is_none()
    }
}
