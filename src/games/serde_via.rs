//! Serde support for types whose values must be validated.

/// Serializes `$type` as the simpler `$plain`. Deserializing fails if `$check` gives `None`, so a
/// client cannot send an invalid value.
macro_rules! serde_via {
    ($type:ty, $plain:ty, $simplify:expr, $check:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let simplify: fn(&Self) -> $plain = $simplify;
                simplify(self).serialize(to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let check: fn($plain) -> Option<Self> = $check;
                let invalid = || serde::de::Error::custom(concat!("invalid ", stringify!($type)));
                check(<$plain>::deserialize(from)?).ok_or_else(invalid)
            }
        }
    };
}
pub(crate) use serde_via;
