//! Errors in the format of an answer. Each appears in many checks, but costs only one mark.

use super::script::{CommandKind, Exchange};
use super::student::QUERIES;
use crate::players::Returned;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FormatError {
    /// The answer is printed instead of returned.
    Printed,
    /// A refusal in other words, such as `Invalid operation`.
    Wording,
    /// The winner as `b` or `Black`.
    WinnerName,
    /// `0`, `1` or the like in place of `None`, `False` or `True`.
    Constant,
}

impl FormatError {
    /// The id of the check that loses a mark for this error.
    pub(super) fn own_check(self) -> &'static str {
        match self {
            Self::Printed | Self::Constant => "return-types",
            Self::Wording => "invalid-command",
            Self::WinnerName => "win-in-a-row",
        }
    }
}

/// The answer with its formatting errors corrected, and a list of those errors.
pub(super) fn corrected(ours: &Exchange, mut answer: Returned) -> (Returned, Vec<FormatError>) {
    let mut format_errors = Vec::new();
    let is_query = QUERIES.contains(&ours.command.as_str());
    let printed = std::mem::take(&mut answer.printed);
    if !printed.trim().is_empty()
        && (!is_query || printed.trim() == ours.expected && ours.expected != "None")
    {
        (answer.is_str, answer.text) = (super::comparison::is_str(printed.trim()), printed);
        format_errors.push(FormatError::Printed);
    }
    let said = answer.text.trim().to_lowercase();
    let format_error = match (&ours.kind, ours.expected.as_str(), said.as_str()) {
        _ if answer.text.trim_end() == ours.expected => None,
        (CommandKind::Refusal(_), _, words)
            if answer.is_str && !words.is_empty() && !words.contains('\n') =>
        {
            Some(FormatError::Wording)
        }
        (CommandKind::Answer(_), "B", "b" | "black")
        | (CommandKind::Answer(_), "W", "w" | "white") => Some(FormatError::WinnerName),
        (CommandKind::Answer(_), "None" | "False", "" | "0" | "none" | "false")
        | (CommandKind::Answer(_), "True", "1" | "true") => Some(FormatError::Constant),
        _ => None,
    };
    if let Some(format_error) = format_error {
        answer.is_str = super::comparison::is_str(&ours.expected);
        answer.text = ours.expected.clone();
        format_errors.push(format_error);
    }
    (answer, format_errors)
}
