//! For `#[serde(with = "as_text")]`: a value by its `Display` and `FromStr`. People who edit a file
//! write `17` as readily as `"17"`, so either is read.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use toml::Value;

pub(super) const INVALID: &str = "invalid value";

/// A value that serde reads and writes as text. It is for use inside a list or an option.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(transparent)]
pub(crate) struct Text<T: Display + FromStr = String>(#[serde(with = "self")] pub(crate) T);

pub(crate) fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

pub(crate) fn deserialize<'de, T: FromStr, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let parsed = of(Value::deserialize(from)?).and_then(|text| text.trim().parse().ok());
    parsed.ok_or_else(|| Error::custom(INVALID))
}

/// A single value without its quotes.
pub(crate) fn of(value: Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text),
        Value::Float(number) => Some(number.to_string()),
        Value::Array(_) | Value::Table(_) => None,
        other => Some(other.to_string()),
    }
}
