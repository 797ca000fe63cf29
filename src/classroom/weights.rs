//! What each check is worth.

use std::collections::HashMap;

use toml::{Table, Value};
use unicode_normalization::UnicodeNormalization;

use super::{Check, CheckList};
use crate::formats::{decode_text, excerpt, line_at};
use crate::text::{Phrase, printable, tr};

const MAX_WEIGHT: f64 = 1e6;

/// The weights that a file names. Every other check is worth 1.
#[derive(Default)]
pub(crate) struct Weights(HashMap<&'static str, f64>);

impl Weights {
    /// Reads lines such as `win-in-a-row = 2`.
    pub(crate) fn read(bytes: &[u8], checks: &CheckList) -> Result<Self, Phrase> {
        let text = String::from_iter(decode_text(bytes).nfkc());
        let table: Table = text.parse().map_err(|error: toml::de::Error| {
            let line = line_at(&text, error.span().unwrap_or_default().start);
            tr!(
                "weights.syntax",
                line = line,
                detail = printable(error.message())
            )
        })?;
        let mut weights = Self::default();
        weights.add(table, checks)?;
        match checks.marked.iter().any(|check| weights.of(check.id) > 0.0) {
            true => Ok(weights),
            false => Err(tr!("weights.all_zero")),
        }
    }

    /// Lines may be grouped under headings such as `[weights]`.
    fn add(&mut self, table: Table, checks: &CheckList) -> Result<(), Phrase> {
        for (name, value) in table {
            let weight = match &value {
                Value::Table(group) => {
                    self.add(group.clone(), checks)?;
                    continue;
                }
                Value::Integer(whole) => Some(*whole as f64),
                Value::String(text) => text.trim().parse().ok(),
                other => other.as_float(),
            };
            let id = id_of(&name, checks)?;
            let weight = weight.filter(|weight| (0.0..=MAX_WEIGHT).contains(weight));
            let weight = weight.ok_or_else(|| {
                tr!(
                    "weights.wrong_value",
                    check = id,
                    value = excerpt(&value.to_string())
                )
            })?;
            if self.0.insert(id, weight).is_some() {
                return Err(tr!("weights.twice", check = id));
            }
        }
        Ok(())
    }

    pub(crate) fn of(&self, check: &str) -> f64 {
        self.0.get(check).copied().unwrap_or(1.0)
    }

    /// The weighted share of the checks that were passed, from 0 to 100 and to two decimals.
    pub(crate) fn score(&self, checks: &CheckList, has_passed: impl Fn(&Check) -> bool) -> f64 {
        let weights = || {
            checks
                .marked
                .iter()
                .map(|check| (self.of(check.id), has_passed(check)))
        };
        let earned = weights().fold(
            0.0,
            |sum, (weight, has_passed)| if has_passed { sum + weight } else { sum },
        );
        (1e4 * earned / weights().map(|(weight, _)| weight).sum::<f64>()).round() / 100.0
    }
}

/// The check that `name` stands for, in any letter case and with `_` or a space for `-`.
fn id_of(name: &str, checks: &CheckList) -> Result<&'static str, Phrase> {
    let wanted = name.trim().to_lowercase().replace(['_', ' '], "-");
    if checks.unmarked.iter().any(|check| check.id == wanted) {
        return Err(tr!("weights.unmarked", check = wanted));
    }
    let nearest = checks
        .marked
        .iter()
        .map(|check| check.id)
        .min_by_key(|id| strsim::levenshtein(id, &wanted));
    match nearest.unwrap_or_default() {
        id if id == wanted => Ok(id),
        nearest => Err(tr!(
            "weights.unknown",
            check = excerpt(name),
            nearest = nearest
        )),
    }
}
