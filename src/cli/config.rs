//! `inarow config`: which file is in use, and the settings in force.

use super::{Flags, Printer, Result, output};
use crate::store::{Store, shown};

pub(super) const HELP: &str = "\
The output is itself a config file. The first of these is used: --config, INAROW_CONFIG,
./config.toml, and inarow/config.toml in your config folder.

Example:
  inarow config --config tournament.toml";

pub(super) fn run(flags: &Flags) -> Result {
    let config = flags.config()?;
    Printer(config.settings.language()).warn_of_all(&config.warnings);
    let file = config
        .path
        .as_deref()
        .map_or("none found".to_owned(), shown);
    let data = Store::locate()
        .folder()
        .map_or("none found".to_owned(), shown);
    output::say(format_args!(
        "# Config file: {file}\n# Data folder: {data}\n"
    ))?;
    Ok(output::print(config.in_force())?)
}
