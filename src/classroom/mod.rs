//! The course assignment, which is a Gomoku simulator in Python: our own simulator, a way to run a
//! student's, and the checks that compare the two.

mod checks;
mod comparison;
mod format_error;
mod grader;
mod random;
mod script;
mod shrink;
mod simulator;
mod student;
mod submission;

pub(crate) use checks::{Check, CheckList};
pub(crate) use grader::{Finding, Grader, Marks, StudentAnswer};
pub(crate) use simulator::{INVALID, Invalid, QUIT, Simulator};
pub(crate) use student::Student;
pub(crate) use submission::{Program, Submission, agents_in};
