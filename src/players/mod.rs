//! Who plays a match: people, levels, agents and engines. Students' simulators run as agents do.

mod agent;
mod bundle;
mod command_line;
mod engine;
mod fault;
mod group;
mod lineup;
mod local_match;
mod module;
mod names;
mod process;
mod program;
mod python;
mod sandbox;
mod spec;
mod stopwatch;
mod swap2;
mod workspace;

pub(crate) use bundle::{Bundle, is_litter, is_within, visible_entries};
pub(crate) use command_line::expand_home;
pub(crate) use fault::Fault;
pub(crate) use group::{end_all_processes, wait_for_all_processes};
pub(crate) use lineup::{Lineup, Programs};
pub(crate) use local_match::{LocalMatch, Matchup};
pub(crate) use module::{Module, is_python_file};
pub(crate) use names::{
    AGENT_FILE, SIMULATOR_FILE, STUDENT_PACKAGE, numbered_duplicates, submission_names,
};
pub(crate) use program::{ProgramOptions, START_TIMEOUT};
pub(crate) use python::{Code, ModuleProcess, Python, Returned, SpawnOptions, WorkingFolder};
pub(crate) use sandbox::{DEFAULT_MEMORY_MB, Denial};
pub(crate) use spec::PlayerSpec;
pub(crate) use stopwatch::MatchClock;
