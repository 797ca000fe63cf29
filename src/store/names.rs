//! The names that people give to saved games.

use std::path::PathBuf;

use super::StoreError;
use crate::document::{FileId, GameFolder};
use crate::formats::Format;

/// The saved game and format for a name that the user typed.
pub(super) fn from_typed_name(name: &str) -> Result<(FileId, Format), StoreError> {
    let (file, format) = with_format(checked(name)?.into())?;
    Ok((
        FileId {
            subfolder: GameFolder::Saved,
            file_name: file.into(),
        },
        format,
    ))
}

/// The format that `file` names. A file that names none is a save, and gets `.toml` added.
pub(crate) fn with_format(file: PathBuf) -> Result<(PathBuf, Format), StoreError> {
    // `.jpg` and `.sfg` are meant as formats, while the end of `round.2` or `ann.vs.bo` is not.
    let extension = file.extension().unwrap_or_default().as_encoded_bytes();
    let is_meant_as_format =
        (3..=4).contains(&extension.len()) && extension.iter().all(u8::is_ascii_alphabetic);
    match Format::from_extension(&file) {
        Some(format) => Ok((file, format)),
        None if is_meant_as_format => Err(StoreError::NoSuchFormat),
        None => Ok((
            file.with_added_extension(Format::Save.extension()),
            Format::Save,
        )),
    }
}

/// The name without spaces around it, if it is valid on every system.
pub(super) fn checked(name: &str) -> Result<&str, StoreError> {
    const MAX_BYTES: usize = 240;
    let name = name.trim();
    if cfg!(windows) && is_windows_device(name) {
        return Err(StoreError::DeviceName);
    }
    let is_valid = (1..=MAX_BYTES).contains(&name.len())
        && !name.starts_with('.')
        && !name.contains(is_forbidden_in_file_name);
    is_valid.then_some(name).ok_or(StoreError::BadName)
}

/// Any text as the name of a file or a folder that this system allows.
pub(crate) fn safe_file_name(text: &str) -> String {
    let mut name = text.replace(is_forbidden_in_file_name, "_");
    // Windows would take `aux.txt` for a device, and write nothing.
    if cfg!(windows) && is_windows_device(&name) {
        name.insert(0, '_');
    }
    name
}

/// Whether Windows, macOS or Linux forbids this character in a file name.
fn is_forbidden_in_file_name(c: char) -> bool {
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
