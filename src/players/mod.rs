//! Who plays a match: people, levels, agents and engines. Students' simulators run as agents do.

mod agent;
mod bundle;
mod command_line;
mod engine;
mod fault;
mod group;
mod lineup;
mod module;
mod names;
mod process;
mod program;
mod python;
mod sandbox;
mod spec;
mod stopwatch;
mod swap2;
mod table;
mod workspace;

pub(crate) use bundle::{Bundle, is_within, visible_entries};
pub(crate) use fault::Fault;
pub(crate) use group::{end_all_processes, see_all_processes_out};
pub(crate) use lineup::{Lineup, Programs};
pub(crate) use module::{Module, is_python_file};
pub(crate) use names::{AGENT_FILE, SIMULATOR_FILE, STUDENT_PACKAGE, submission_names, told_apart};
pub(crate) use program::{START_UP, ProgramOptions};
pub(crate) use python::{Code, ModuleProcess, SpawnOptions, Python, Returned, WorkingFolder};
pub(crate) use sandbox::{Denial, USUAL_MEMORY_MB};
pub(crate) use spec::PlayerSpec;
pub(crate) use stopwatch::Timekeeper;
pub(crate) use table::{Matchup, Table};
