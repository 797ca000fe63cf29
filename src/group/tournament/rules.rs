//! What an organiser chooses.

use serde::{Deserialize, Serialize};

use crate::group::Setting;
use crate::referee::GameOptions;
use crate::text::{Phrase, ToPhrase, tr};

pub(super) const MAX_ROUNDS: usize = 15;
const WAITS: [u8; 7] = [1, 2, 5, 10, 15, 30, 0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum System {
    Swiss {
        rounds: u8,
    },
    /// Everybody meets everybody, once or twice.
    RoundRobin {
        cycles: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Rules {
    pub(crate) options: GameOptions,
    pub(crate) system: System,
    /// A player who has not come after this long forfeits. With zero, nobody does.
    pub(crate) wait_minutes: u8,
}

impl System {
    const SWISS: Self = Self::Swiss { rounds: 5 };

    pub(super) fn max_entrants(self) -> usize {
        match self {
            Self::Swiss { .. } => 256,
            Self::RoundRobin { .. } => 32,
        }
    }

    pub(crate) fn label(self) -> Phrase {
        match self {
            Self::Swiss { .. } => tr!("contest.swiss"),
            Self::RoundRobin { cycles: 1 } => tr!("contest.round_robin"),
            Self::RoundRobin { .. } => tr!("contest.double_round_robin"),
        }
    }
}

impl Rules {
    pub(crate) fn usual(options: GameOptions) -> Self {
        Self {
            options,
            system: System::SWISS,
            wait_minutes: 5,
        }
    }

    pub(crate) fn settings(self) -> Vec<Setting<Self>> {
        let is_swiss = matches!(self.system, System::Swiss { .. });
        let systems = [
            if is_swiss { self.system } else { System::SWISS },
            System::RoundRobin { cycles: 1 },
            System::RoundRobin { cycles: 2 },
        ];
        let about = if is_swiss {
            tr!("contest.about_swiss")
        } else {
            tr!("contest.about_round_robin")
        };
        let rounds = (1..=MAX_ROUNDS as u8).map(|rounds| {
            (
                rounds.to_phrase(),
                Self {
                    system: System::Swiss { rounds },
                    ..self
                },
            )
        });
        let wait = |minutes| {
            if minutes == 0 {
                tr!("contest.no_limit")
            } else {
                tr!("contest.minutes", count = minutes)
            }
        };
        let settings = [
            Some(Setting::new(
                "system",
                (tr!("contest.system"), about),
                self,
                systems.map(|system| (system.label(), Self { system, ..self })),
            )),
            is_swiss.then(|| {
                Setting::new(
                    "rounds",
                    (tr!("contest.rounds"), tr!("contest.about_rounds")),
                    self,
                    rounds,
                )
            }),
            Some(Setting::new(
                "wait",
                (tr!("contest.wait"), tr!("contest.about_wait")),
                self,
                WAITS.map(|wait_minutes| {
                    (
                        wait(wait_minutes),
                        Self {
                            wait_minutes,
                            ..self
                        },
                    )
                }),
            )),
        ];
        settings.into_iter().flatten().collect()
    }

    pub(crate) fn are_valid(self) -> bool {
        self.options.variant.is_playable()
            && self.settings().iter().all(|setting| setting.offers(self))
    }
}
