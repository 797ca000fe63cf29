//! Values as people who edit a save write them: `17` as readily as `"17"`, in any letter case.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use toml::Value;

use crate::formats::error::{ReadError, excerpt};

#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Lenient<T>(pub(super) T);

pub(super) type Word = Lenient<String>;

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match Value::deserialize(deserializer)? {
            Value::String(text) => text,
            other @ (Value::Integer(_) | Value::Datetime(_)) => other.to_string(),
            other => {
                return Err(Error::custom(format_args!(
                    "unexpected {}",
                    other.type_str()
                )));
            }
        };
        text.trim().parse().map(Self).map_err(Error::custom)
    }
}

pub(super) fn word(value: impl Display) -> Word {
    Lenient(value.to_string())
}

impl Word {
    /// What this value of `key` means.
    pub(super) fn read<T: FromStr>(
        &self,
        key: &'static str,
        example: &'static str,
    ) -> Result<T, ReadError> {
        self.0.parse().map_err(|_| self.refused(key, example))
    }

    pub(super) fn refused(&self, key: &'static str, example: &'static str) -> ReadError {
        let found = format!("\"{}\"", excerpt(&self.0));
        ReadError::WrongValue {
            key,
            found,
            example,
        }
    }
}
