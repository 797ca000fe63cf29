//! The two kinds of party, and what the host may choose for each.

use serde::{Deserialize, Serialize};

use super::Pattern;
use crate::games::bingo::LINES_TO_WIN;
use crate::group::Setting;
use crate::text::{Phrase, ToPhrase, tr};

/// The patterns of a game with a caller, the easiest first.
const PATTERNS: [Pattern; 4] = [
    Pattern::Lines(1),
    Pattern::Corners,
    Pattern::Cross,
    Pattern::Full,
];
const PACES: [u8; 7] = [0, 2, 3, 5, 8, 12, 20];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Rules {
    /// 75 balls, drawn every so many seconds. With zero seconds, the host draws each.
    Caller { pattern: Pattern, seconds: u8 },
    /// The numbers 1 to 25, which the players call in turn.
    Turns { lines: u8, own_cards: bool },
}

impl Rules {
    pub(super) const CALLER: Self = Self::Caller {
        pattern: Pattern::Lines(1),
        seconds: 0,
    };
    const TURNS: Self = Self::Turns {
        lines: 1,
        own_cards: false,
    };

    pub(crate) fn has_caller(self) -> bool {
        matches!(self, Self::Caller { .. })
    }

    pub(crate) fn highest_number(self) -> u8 {
        if self.has_caller() { 75 } else { 25 }
    }

    pub(crate) fn pattern(self) -> Pattern {
        match self {
            Self::Caller { pattern, .. } => pattern,
            Self::Turns { lines, .. } => Pattern::Lines(lines),
        }
    }

    /// Whether the game moves on by itself, so that there is something to pause.
    pub(super) fn is_timed(self) -> bool {
        !matches!(self, Self::Caller { seconds: 0, .. })
    }

    /// The patterns that the same cards can go on to after `pattern`.
    pub(super) fn harder_than(self, pattern: Pattern) -> Vec<Pattern> {
        let all = match self {
            Self::Caller { .. } => PATTERNS.to_vec(),
            Self::Turns { .. } => LINES_TO_WIN.map(Pattern::Lines).collect(),
        };
        all.into_iter()
            .skip_while(|&it| it != pattern)
            .skip(1)
            .collect()
    }

    /// Which fifth of all the numbers `number` is in. With 75 balls, that is its column on every card.
    pub(crate) fn column_of(self, number: u8) -> usize {
        usize::from(number.saturating_sub(1) / (self.highest_number() / 5))
    }

    pub(crate) fn letter_of(self, number: u8) -> Option<char> {
        "BINGO"
            .chars()
            .nth(self.column_of(number))
            .filter(|_| self.has_caller())
    }

    /// A number as it is called out, such as `G 52`.
    pub(crate) fn call_name(self, number: u8) -> String {
        self.letter_of(number)
            .map_or_else(|| number.to_string(), |letter| format!("{letter} {number}"))
    }

    pub(crate) fn label(self) -> Phrase {
        if self.has_caller() {
            tr!("party.caller")
        } else {
            tr!("party.turns")
        }
    }

    pub(crate) fn about(self) -> Phrase {
        if self.has_caller() {
            tr!("party.about_caller")
        } else {
            tr!("party.about_turns")
        }
    }

    pub(crate) fn settings(self) -> Vec<Setting<Self>> {
        let kind = |usual: Self| {
            (
                usual.label(),
                if usual.has_caller() == self.has_caller() {
                    self
                } else {
                    usual
                },
            )
        };
        let kind = Setting::new(
            "kind",
            (tr!("setup.game"), self.about()),
            self,
            [Self::CALLER, Self::TURNS].map(kind),
        );
        let goal = (tr!("party.to_win"), tr!("party.about_to_win"));
        match self {
            Self::Caller { pattern, seconds } => {
                let pace = |seconds| {
                    if seconds == 0 {
                        tr!("party.by_host")
                    } else {
                        tr!("party.every", seconds = seconds)
                    }
                };
                vec![
                    kind,
                    Setting::new(
                        "pattern",
                        goal,
                        self,
                        PATTERNS.map(|pattern| {
                            (pattern.to_phrase(), Self::Caller { pattern, seconds })
                        }),
                    ),
                    Setting::new(
                        "calls",
                        (tr!("party.calls"), tr!("party.about_calls")),
                        self,
                        PACES.map(|seconds| (pace(seconds), Self::Caller { pattern, seconds })),
                    ),
                ]
            }
            Self::Turns { lines, own_cards } => {
                let cards = [(tr!("party.dealt"), false), (tr!("party.own_cards"), true)];
                vec![
                    kind,
                    Setting::new(
                        "pattern",
                        goal,
                        self,
                        LINES_TO_WIN.map(|lines| {
                            (
                                Pattern::Lines(lines).to_phrase(),
                                Self::Turns { lines, own_cards },
                            )
                        }),
                    ),
                    Setting::new(
                        "cards",
                        (tr!("party.cards"), tr!("party.about_cards")),
                        self,
                        cards.map(|(label, own_cards)| (label, Self::Turns { lines, own_cards })),
                    ),
                ]
            }
        }
    }

    pub(super) fn are_valid(self) -> bool {
        self.settings().iter().all(|setting| setting.offers(self))
    }
}

impl ToPhrase for Pattern {
    fn to_phrase(&self) -> Phrase {
        match *self {
            Self::Lines(count) => tr!("party.lines", count = count),
            Self::Corners => tr!("party.corners"),
            Self::Cross => tr!("party.cross"),
            Self::Full => tr!("party.full"),
        }
    }
}
