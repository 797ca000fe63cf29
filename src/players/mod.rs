//! Who plays a match: people, levels, agents and engines.

mod agent;
mod command_line;
mod engine;
mod fault;
mod lineup;
mod process;
mod program;
mod spec;
mod table;

use fault::Fault;
pub(crate) use lineup::{Lineup, Programs};
pub(crate) use process::end_all_processes;
pub(crate) use program::Terms;
pub(crate) use spec::PlayerSpec;
pub(crate) use table::{Matchup, Table};
