//! The names that people give to saved games.

use super::StoreError;
use crate::document::{FileId, GameFolder};
use crate::formats::Format;

/// The file and format for a name that the user typed. The name must be valid on every system.
pub(super) fn from_typed_name(name: &str) -> Result<(FileId, Format), StoreError> {
    const MAX_BYTES: usize = 240;
    let name = name.trim();
    let is_reserved = name.starts_with('.') || cfg!(windows) && is_windows_device(name);
    if !(1..=MAX_BYTES).contains(&name.len())
        || is_reserved
        || name.contains(is_forbidden_in_file_name)
    {
        return Err(StoreError::BadName);
    }
    let (file_name, format) = match Format::from_extension(name) {
        Some(format) => (name.into(), format),
        None => (format!("{name}.toml").into(), Format::Save),
    };
    Ok((
        FileId {
            subfolder: GameFolder::Saved,
            file_name,
        },
        format,
    ))
}

/// Whether Windows, macOS or Linux forbids this character in a file name.
pub(crate) fn is_forbidden_in_file_name(c: char) -> bool {
    c.is_control() || r#"/\:*?"<>|"#.contains(c)
}

fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end();
    matches!(
        stem.to_ascii_uppercase().as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    )
}
