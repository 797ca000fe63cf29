//! For `#[serde(with = "save::optional")]`: an optional document, as the text of its save.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::document::Document;
use crate::text::ToPhrase;

pub(crate) fn serialize<S: Serializer>(game: &Option<Document>, to: S) -> Result<S::Ok, S::Error> {
    game.as_ref().map(super::write).serialize(to)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<Document>, D::Error> {
    let read = Option::<String>::deserialize(from)?.map(|text| super::read(&text));
    read.transpose()
        .map_err(|why| Error::custom(why.in_english()))
}
