//! Commands for a simulator, with our answer to each.

use std::collections::HashSet;

use super::student::QUERIES;
use super::{INVALID, Invalid, QUIT, Simulator};
use crate::formats::lettered;
use crate::games::gomoku::{Gomoku, Stone};
use crate::games::{Game, Point};

/// No script saves under this name.
pub(super) const NEVER_SAVED: &str = "no-such-save";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// A move by whoever is to play, so that a script stays valid when steps are removed.
    Move(Point),
    /// Any other command. After `quit`, the script goes on in a fresh process.
    Say(String),
}

impl Step {
    /// Reads `new 5 5; Aa Bc; winner`, in which `Bc` is a move to row B, column c.
    pub(super) fn parse_all(text: &str) -> Vec<Self> {
        let steps = |part: &str| match points(part) {
            Some(points) => points.into_iter().map(Self::Move).collect(),
            None => vec![Self::Say(part.to_owned())],
        };
        text.split("; ").flat_map(steps).collect()
    }
}

/// Reads `Aa Bc`.
pub(super) fn points(text: &str) -> Option<Vec<Point>> {
    let point = |word: &str| match *word.as_bytes() {
        [row @ b'A'..=b'Z', column @ b'a'..=b'z'] => Some(Point::new(row - b'A', column - b'a')),
        _ => None,
    };
    text.split(' ').map(point).collect()
}

#[derive(Clone, Debug)]
pub(super) struct Exchange {
    pub(super) command: String,
    /// Our simulator's answer, without its last newline.
    pub(super) expected: String,
    pub(super) kind: CommandKind,
}

/// The kind of thing that a command tests, apart from the stones on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum CommandKind {
    Board,
    Answer(String),
    Refusal(String),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Script {
    pub(super) steps: Vec<Step>,
    /// The command and the answer of each step.
    pub(super) exchanges: Vec<Exchange>,
    /// Whether some step relies on behaviour that the assignment leaves open.
    pub(super) is_unspecified: bool,
}

impl FromIterator<Step> for Script {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        let mut recorder = Recorder::new();
        steps.into_iter().for_each(|step| recorder.add(step));
        recorder.script
    }
}

/// Writes a script by running it on our simulator.
pub(super) struct Recorder {
    pub(super) script: Script,
    simulator: Simulator,
    saved: HashSet<String>,
    is_loaded: bool,
}

impl Recorder {
    pub(super) fn new() -> Self {
        Self {
            script: Script::default(),
            simulator: Simulator::in_memory(),
            saved: HashSet::new(),
            is_loaded: false,
        }
    }

    pub(super) fn position(&self) -> Option<&Gomoku> {
        self.simulator.position()
    }

    /// Whether the assignment leaves open what this step would do next.
    pub(super) fn would_be_unspecified(&self, step: &Step) -> bool {
        let Step::Say(command) = step else {
            return self.position().is_some_and(|game| game.outcome().is_some());
        };
        match command.strip_prefix("load ") {
            // A student's code may still have saves from an earlier script, so loading those is
            // left open.
            Some(name) => name != NEVER_SAVED && !self.saved.contains(name),
            None if QUERIES.contains(&command.as_str()) => self.position().is_none(),
            None => command == "undo" && self.is_loaded,
        }
    }

    pub(super) fn add(&mut self, step: Step) {
        self.script.is_unspecified |= self.would_be_unspecified(&step);
        let command = match &step {
            Step::Say(command) => command.clone(),
            Step::Move(point) => {
                let stone = self.position().map_or(Stone::Black, Gomoku::stone_to_move);
                let (colour, point) = (lettered::stone_letter(stone), lettered::point_name(*point));
                format!("move {colour} {point}")
            }
        };
        let (kind, mut expected) = self.execute(&command);
        expected.pop();
        self.script.steps.push(step);
        self.script.exchanges.push(Exchange {
            command,
            expected,
            kind,
        });
    }

    fn execute(&mut self, command: &str) -> (CommandKind, String) {
        if command == QUIT {
            self.simulator.restart();
            return (CommandKind::Answer(String::new()), String::new());
        }
        let answer = match self.simulator.execute(command) {
            Ok(answer) if QUERIES.contains(&command) => {
                return (CommandKind::Answer(answer.clone()), answer);
            }
            Ok(board) => board,
            Err(Invalid(reason)) => return (CommandKind::Refusal(reason), INVALID.to_owned()),
        };
        match command.split_once(' ') {
            Some(("save", name)) => drop(self.saved.insert(name.to_owned())),
            Some(("load", _)) => self.is_loaded = true,
            Some(("new", _)) => self.is_loaded = false,
            _ => {}
        }
        (CommandKind::Board, answer)
    }
}
