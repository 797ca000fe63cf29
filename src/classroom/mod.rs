//! The course assignment, which is a Gomoku simulator in Python: our own simulator, a way to run a
//! student's, the checks that compare the two, and the class that hands them in.

mod archive;
mod checks;
mod comparison;
mod directory;
mod format_error;
mod grader;
mod inbox;
mod program;
mod random;
mod roster;
mod script;
mod shrink;
mod simulator;
mod site_name;
mod student;
mod submission;
mod weights;

pub(crate) use archive::is_archive;
pub(crate) use checks::{Check, CheckList};
pub(crate) use directory::Directory;
pub(crate) use grader::{Finding, Grader, Marks, StudentAnswer};
pub(crate) use inbox::Inbox;
pub(crate) use program::Program;
pub(crate) use roster::Roster;
pub(crate) use simulator::{INVALID, Invalid, QUIT, Simulator};
pub(crate) use student::Student;
pub(crate) use submission::Submission;
pub(crate) use weights::Weights;
