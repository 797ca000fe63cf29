//! The kinds of value that keys take.

use std::fmt::Display;
use std::iter::once;
use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::VariantArray;
use toml_edit::Value;

use crate::games::Size;
use crate::games::bingo::LINES_TO_WIN;
use crate::referee::Difficulty;
use crate::store::settings::{AUTO, Settings};
use crate::store::themes;
use crate::text::{Language, Phrase, ToPhrase, tr};

pub(super) struct Values<T> {
    /// What the settings screen steps through. `None` stands for the themes.
    pub(super) offered: Option<Vec<T>>,
    /// What the file may hold, where that is more than is offered.
    pub(super) allowed: Option<Phrase>,
    pub(super) read: fn(&str) -> Option<T>,
    pub(super) write: fn(T) -> String,
    pub(super) show: fn(T) -> Phrase,
}

/// Values that parse and display as the file has them.
fn plain<T: FromStr + Display>(
    offered: impl IntoIterator<Item = T>,
    show: fn(T) -> Phrase,
) -> Values<T> {
    Values {
        offered: Some(offered.into_iter().collect()),
        allowed: None,
        read: |text| text.parse().ok(),
        write: |value| value.to_string(),
        show,
    }
}

pub(super) fn one_of<T: VariantArray + FromStr + Display + Copy>(
    show: fn(T) -> Phrase,
) -> Values<T> {
    plain(T::VARIANTS.iter().copied(), show)
}

pub(super) fn level() -> Values<Difficulty> {
    Values {
        allowed: Some(tr!(
            "config.allowed_levels",
            least = Difficulty::BEGINNER.level(),
            most = Difficulty::EXPERT.level(),
            names = listed(Difficulty::NAMED.map(|(name, _)| name)),
        )),
        ..plain(Difficulty::all(), Difficulty::label)
    }
}

pub(super) fn own_level() -> Values<Option<Difficulty>> {
    Values {
        offered: or_none(Difficulty::all()),
        allowed: level().allowed,
        read: |text| (text.parse().ok().map(Some)).or(text.is_empty().then_some(None)),
        write: |level| level.map_or_else(String::new, |level| level.to_string()),
        show: |level| level.map_or_else(|| tr!("value.shared"), Difficulty::label),
    }
}

pub(super) fn think_ms() -> Values<u32> {
    let steps = [100, 200, 500, 1000, 1500, 2000, 3000, 5000, 10_000, 30_000];
    let show = |ms| tr!("value.seconds", seconds = f64::from(ms) / 1000.0);
    Values {
        allowed: numbers(Settings::THINK_MS),
        read: |text| number_in(Settings::THINK_MS, text),
        ..plain(steps, show)
    }
}

pub(super) fn threads() -> Values<usize> {
    Values {
        allowed: numbers(Settings::THREADS),
        read: |text| number_in(Settings::THREADS, text).or((text == AUTO).then_some(0)),
        ..plain([0, 1, 2, 3, 4, 6, 8, 16], |threads| match threads {
            0 => tr!("value.auto"),
            _ => threads.to_phrase(),
        })
    }
}

pub(super) fn lines() -> Values<u8> {
    Values {
        allowed: numbers(LINES_TO_WIN),
        read: |text| number_in(LINES_TO_WIN, text),
        ..plain(LINES_TO_WIN, |lines| lines.to_phrase())
    }
}

pub(super) fn size() -> Values<Size> {
    let (least, most) = Settings::BOARD_SIDES.into_inner();
    Values {
        offered: Some(Settings::BOARD_SIDES.map(Size::square).collect()),
        allowed: Some(tr!("config.allowed_sizes", least = least, most = most)),
        read: |text| text.parse().ok().filter(Settings::offers_size),
        write: |size| match size.rows() == size.columns() {
            true => size.rows().to_string(),
            false => size.to_string(),
        },
        show: |size| format!("{}×{}", size.rows(), size.columns()).to_phrase(),
    }
}

pub(super) fn switch() -> Values<bool> {
    Values {
        read: |text| match text {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        },
        ..plain([true, false], |on| match on {
            true => tr!("value.on"),
            false => tr!("value.off"),
        })
    }
}

pub(super) fn language() -> Values<Option<Language>> {
    Values {
        offered: or_none(Language::ALL),
        allowed: None,
        read: |text| (Language::from_tag(text).map(Some)).or((text == AUTO).then_some(None)),
        write: |language| language.map_or(AUTO, Language::tag).to_owned(),
        show: |language| language.map_or_else(|| tr!("value.auto"), |l| l.own_name().to_phrase()),
    }
}

pub(super) fn theme() -> Values<String> {
    Values {
        offered: None,
        ..plain([], |name: String| themes::label(&name))
    }
}

/// Whole numbers and switches stand bare in the file, and all else in quotes.
pub(super) fn to_toml(text: &str) -> Value {
    match (text.parse::<i64>(), text.parse::<bool>()) {
        (Ok(number), _) if number.to_string() == text => number.into(),
        (_, Ok(switch)) => switch.into(),
        _ => text.into(),
    }
}

pub(super) fn listed(values: impl IntoIterator<Item: AsRef<str>>) -> Phrase {
    let written = |text: &str| to_toml(text).to_string();
    Phrase::list(values.into_iter().map(|v| written(v.as_ref())), ", ")
}

fn or_none<T>(values: impl IntoIterator<Item = T>) -> Option<Vec<Option<T>>> {
    Some(once(None).chain(values.into_iter().map(Some)).collect())
}

fn number_in<T: FromStr + PartialOrd>(range: RangeInclusive<T>, text: &str) -> Option<T> {
    text.parse().ok().filter(|number| range.contains(number))
}

fn numbers(range: RangeInclusive<impl ToPhrase>) -> Option<Phrase> {
    let (least, most) = range.into_inner();
    Some(tr!("config.allowed_numbers", least = least, most = most))
}
