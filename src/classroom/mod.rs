//! The assignment: a Gomoku simulator in Python. Here are ours, a way to drive a student's, and
//! the checks that compare the two.

mod checks;
mod grader;
mod likeness;
mod random;
mod script;
mod shrink;
mod simulator;
mod slip;
mod student;
mod submission;

pub(crate) use checks::{Check, Paper};
pub(crate) use grader::{Finding, Got, Grader, Marks};
pub(crate) use simulator::{INVALID, Invalid, QUIT, Simulator};
pub(crate) use student::Student;
pub(crate) use submission::{Program, Submission, agents_in};
