//! Where this user's files belong.

use std::env;
use std::path::PathBuf;

use etcetera::{BaseStrategy, choose_base_strategy};

const PROGRAM: &str = "inarow";

/// The path in an environment variable. An empty one counts as unset.
pub(super) fn path_from_environment(variable: &str) -> Option<PathBuf> {
    let value = env::var_os(variable)?;
    (!value.is_empty()).then(|| value.into())
}

pub(super) fn config_folder() -> Option<PathBuf> {
    Some(choose_base_strategy().ok()?.config_dir().join(PROGRAM))
}

pub(super) fn data_folder() -> Option<PathBuf> {
    path_from_environment("INAROW_DATA_DIR")
        .or_else(|| Some(choose_base_strategy().ok()?.data_dir().join(PROGRAM)))
}
