//! Slips in the form of an answer. Each shows in many checks, and costs one mark.

use super::script::{Exchange, Gist};
use super::student::QUERIES;
use crate::players::Returned;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slip {
    /// The answer is printed instead of returned.
    Printed,
    /// A refusal in other words, such as `Invalid operation`.
    Wording,
    /// The winner as `b` or `Black`.
    WinnerName,
    /// `0`, `1` or the like in place of `None`, `False` or `True`.
    Constant,
}

impl Slip {
    /// The check that pays for it, if the slip shows there.
    pub(super) fn home(self) -> &'static str {
        match self {
            Self::Printed | Self::Constant => "return-types",
            Self::Wording => "invalid-command",
            Self::WinnerName => "win-in-a-row",
        }
    }
}

/// What the student meant by `answer`, and the slips that had to be corrected to tell.
pub(super) fn corrected(ours: &Exchange, mut answer: Returned) -> (Returned, Vec<Slip>) {
    let mut slips = Vec::new();
    let is_query = QUERIES.contains(&ours.command.as_str());
    let printed = std::mem::take(&mut answer.printed);
    if !printed.trim().is_empty()
        && (!is_query || printed.trim() == ours.expected && ours.expected != "None")
    {
        (answer.is_str, answer.text) = (super::likeness::is_str(printed.trim()), printed);
        slips.push(Slip::Printed);
    }
    let said = answer.text.trim().to_lowercase();
    let slip = match (&ours.gist, ours.expected.as_str(), said.as_str()) {
        _ if answer.text.trim_end() == ours.expected => None,
        (Gist::Refusal(_), _, words)
            if answer.is_str && !words.is_empty() && !words.contains('\n') =>
        {
            Some(Slip::Wording)
        }
        (Gist::Answer(_), "B", "b" | "black") | (Gist::Answer(_), "W", "w" | "white") => {
            Some(Slip::WinnerName)
        }
        (Gist::Answer(_), "None" | "False", "" | "0" | "none" | "false")
        | (Gist::Answer(_), "True", "1" | "true") => Some(Slip::Constant),
        _ => None,
    };
    if let Some(slip) = slip {
        (answer.is_str, answer.text) = (
            super::likeness::is_str(&ours.expected),
            ours.expected.clone(),
        );
        slips.push(slip);
    }
    (answer, slips)
}
