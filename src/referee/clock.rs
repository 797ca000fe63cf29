//! Time controls and the players' remaining time. The caller always passes in the current time.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{ByPlayer, Player};
use crate::games::serde_via;
use crate::text::{Phrase, tr};

const MINUTE: Duration = Duration::from_secs(60);
const ALLOWANCES: RangeInclusive<Duration> = Duration::from_millis(100)..=Duration::from_hours(24);
const INCREMENTS: RangeInclusive<Duration> = Duration::ZERO..=Duration::from_hours(1);

/// It displays as the command line writes it: `5`, `3+2`, `30s+1`, `10s/move`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TimeControl {
    #[default]
    None,
    /// A total for the whole game, with an increment after each turn.
    Game {
        base: Duration,
        increment: Duration,
    },
    Move(Duration),
}

serde_via!(TimeControl, String, TimeControl::to_string, |text| text
    .parse()
    .ok());

/// Both clocks at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Clocks {
    pub(crate) control: TimeControl,
    pub(crate) left: ByPlayer<Duration>,
    pub(crate) running: Option<Player>,
}

impl TimeControl {
    /// What each player starts with.
    pub(crate) fn allowance(self) -> Option<Duration> {
        match self {
            Self::None => None,
            Self::Game { base: time, .. } | Self::Move(time) => Some(time),
        }
    }

    /// The clocks after `acts`, each given as its player and duration, and after the time that
    /// `turn` has used since. The clocks start once both sides have acted.
    pub(super) fn clocks(
        self,
        acts: impl Iterator<Item = (Player, Duration)>,
        (turn, taken): (Player, Duration),
    ) -> Option<Clocks> {
        let mut left = ByPlayer([self.allowance()?; 2]);
        let mut has_acted = ByPlayer([false; 2]);
        for (player, taken) in acts {
            if let (Self::Game { increment, .. }, [true, true]) = (self, has_acted.0) {
                left[player] = left[player].saturating_sub(taken) + increment;
            }
            has_acted[player] = true;
        }
        let running = (has_acted.0 == [true; 2]).then_some(turn);
        if running.is_some() {
            left[turn] = left[turn].saturating_sub(taken);
        }
        Some(Clocks {
            control: self,
            left,
            running,
        })
    }

    pub(crate) fn label(self) -> Phrase {
        let time = |time: Duration| match is_whole_minutes(time) {
            true => tr!("clock.minutes", minutes = time.as_secs() / 60),
            false => tr!("value.seconds", seconds = time.as_secs_f64()),
        };
        match self {
            Self::None => tr!("value.none"),
            Self::Game { base, increment } if increment.is_zero() => time(base),
            Self::Game { base, increment } => {
                tr!("clock.plus", base = time(base), increment = time(increment))
            }
            Self::Move(each) => tr!("clock.a_move", time = time(each)),
        }
    }
}

impl Clocks {
    /// The clocks once `elapsed` has passed without anybody acting.
    pub(crate) fn after(mut self, elapsed: Duration) -> Self {
        if let Some(running) = self.running {
            self.left[running] = self.left[running].saturating_sub(elapsed);
        }
        self
    }
    /// The time left as the clock shows it. It is rounded up, so 0:00 means that time has run out.
    pub(crate) fn display_time(&self, player: Player) -> String {
        let seconds = self.left[player].as_millis().div_ceil(1000);
        match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
            (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
        }
    }

    pub(crate) fn is_low(&self, player: Player) -> bool {
        self.left[player] <= self.warning_time()
    }

    /// A clock with no more than this left is low.
    pub(crate) fn warning_time(&self) -> Duration {
        const MAX_WARNING: u64 = 20;
        let third = self.control.allowance().unwrap_or_default().as_secs() / 3;
        Duration::from_secs(third.min(MAX_WARNING))
    }

    /// How long it is until the running clock shows the next second.
    pub(crate) fn next_change(&self) -> Option<Duration> {
        let left = self.left[self.running?];
        Some(Duration::from_millis((u64::from(left.subsec_millis()) + 999) % 1000 + 1).min(left))
    }
}

fn is_whole_minutes(time: Duration) -> bool {
    time.as_millis().is_multiple_of(MINUTE.as_millis())
}

/// The text is not a time control, or it is outside the limits.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct UnknownTimeControl;

impl FromStr for TimeControl {
    type Err = UnknownTimeControl;

    fn from_str(text: &str) -> Result<Self, UnknownTimeControl> {
        let text = text.to_ascii_lowercase().replace(' ', "");
        if ["none", "off", "false"].contains(&text.as_str()) {
            return Ok(Self::None);
        }
        if let Some(each) = text.strip_suffix("/move") {
            return Ok(Self::Move(duration(each, MINUTE, ALLOWANCES)?));
        }
        let (base, increment) = text.split_once('+').unwrap_or((&text, "0"));
        Ok(Self::Game {
            base: duration(base, MINUTE, ALLOWANCES)?,
            increment: duration(increment, Duration::from_secs(1), INCREMENTS)?,
        })
    }
}

/// Parses a duration, rounded to whole milliseconds as in a record.
fn duration(
    text: &str,
    usual_unit: Duration,
    range: RangeInclusive<Duration>,
) -> Result<Duration, UnknownTimeControl> {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = match &text[number.len()..] {
        "" => usual_unit,
        "s" => Duration::from_secs(1),
        "m" | "min" => MINUTE,
        _ => return Err(UnknownTimeControl),
    };
    let count = number.parse::<f64>().ok().filter(|&count| count >= 0.0);
    let time =
        count.map(|count| Duration::from_millis((count * unit.as_millis() as f64).round() as u64));
    time.filter(|time| range.contains(time))
        .ok_or(UnknownTimeControl)
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        let written = |time: Duration| match is_whole_minutes(time) {
            true => (time.as_secs() / 60).to_string(),
            false => format!("{}s", seconds(time)),
        };
        match *self {
            Self::None => f.write_str("none"),
            Self::Game { base, increment } if increment.is_zero() => f.write_str(&written(base)),
            Self::Game { base, increment } => write!(f, "{}+{}", written(base), seconds(increment)),
            Self::Move(each) => write!(f, "{}s/move", seconds(each)),
        }
    }
}
