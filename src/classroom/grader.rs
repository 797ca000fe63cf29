//! Puts one submission through the checks.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::likeness::{Likeness, is_str};
use super::script::Script;
use super::shrink::shrink;
use super::slip::{Slip, corrected};
use super::{Check, Paper, Program, QUIT, Student};
use crate::ai::Cancel;
use crate::players::{Code, Fault, Python, Returned, SpawnOptions, WorkingFolder};
use crate::text::{Phrase, ToPhrase, tr};

/// The parts of a submission's time that one import and one call may take.
const IMPORT_SHARE: u32 = 4;
const CALL_SHARE: u32 = 10;
/// One that has hung once will do so again, and is given this much less time.
const AFTER_A_HANG: u32 = 10;
/// How many shorter scripts are tried, for each command of a script that failed.
const TRIES_A_COMMAND: usize = 12;

pub(crate) struct Grader {
    pub(crate) paper: Paper,
    pub(crate) python: Python,
    /// For the whole of one submission.
    pub(crate) time_limit: Duration,
}

pub(crate) struct Marks<'a> {
    /// One for each marked check that failed.
    pub(crate) failures: Vec<Finding<'a>>,
    /// These cost nothing.
    pub(crate) differences: Vec<Finding<'a>>,
}

/// A script whose last command was not answered as we answer it.
pub(crate) struct Finding<'a> {
    pub(crate) check: &'a Check,
    /// None, where the submission could not be asked.
    pub(crate) commands: Vec<String>,
    pub(crate) expected: String,
    pub(crate) got: Got,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Got {
    /// Without its last newline.
    Text(String),
    /// `operation` returned this instead of a `str`.
    NoText(String),
    Fault(Phrase),
}

/// A script up to the command that went wrong.
struct Miss {
    script: Script,
    answer: Result<Returned, Fault>,
    /// What went wrong, if it is a slip that the other checks forgive.
    slip: Option<Slip>,
}

impl Grader {
    /// An error is the machine's, and no student's. After `stop` the marks mean nothing.
    pub(crate) fn grade(&self, program: &Program, stop: &Cancel) -> Result<Marks<'_>, Fault> {
        let mut exam = Exam {
            python: self.python.with_own_hosts(),
            code: Code::Submission(Arc::clone(&program.bundle)),
            stop,
            time_limit: self.time_limit,
            time_left: self.time_limit,
            has_hung: false,
            misprints_boards: false,
            slips: Vec::new(),
        };
        match exam.start(WorkingFolder::Empty) {
            Err(fault @ Fault::NoWorkspace(_)) => return Err(fault),
            Err(fault) => return Ok(self.no_marks(&tr!("grade.no_import", reason = fault))),
            Ok(_) => {}
        }
        let mut slips: Vec<(&Check, Miss)> = Vec::new();
        // Shrinking comes last, so that it never takes the time that a mark needs.
        let mut misses = Vec::new();
        let mut unasked = Vec::new();
        for check in &self.paper.marked {
            if exam.time_left.is_zero() {
                let why = tr!("grade.out_of_time", seconds = self.time_limit.as_secs());
                unasked.push(Finding::unasked(check, &why));
            } else if let Some(miss) = exam.sit(check, |_, _| true)? {
                exam.misprints_boards |= check.likeness == Likeness::Layout;
                misses.push((check, miss));
            }
            for miss in exam.slips.drain(..) {
                let is_home = miss.slip.is_some_and(|slip| slip.home() == check.id);
                match slips
                    .iter_mut()
                    .find(|(_, earlier)| earlier.slip == miss.slip)
                {
                    Some(earlier) if is_home => *earlier = (check, miss),
                    Some(_) => {}
                    None => slips.push((check, miss)),
                }
            }
        }
        for (check, miss) in slips {
            if !misses.iter().any(|(failed, _)| failed.id == check.id) {
                misses.push((check, miss));
            }
        }
        misses.sort_by_key(|(failed, _)| {
            self.paper
                .marked
                .iter()
                .position(|check| check.id == failed.id)
        });
        let mut differences = Vec::new();
        for check in &self.paper.unmarked {
            let is_last = |script: &Script, miss: &Miss| script.steps == miss.script.steps;
            if !exam.time_left.is_zero() && misses.len() < self.paper.marked.len() {
                differences.extend(exam.sit(check, is_last)?.map(|miss| miss.finding(check)));
            }
        }
        // Each try at a hang takes a whole time limit, so only the first failure is worth that.
        let shortest = |(at, (check, miss)): (usize, (_, Miss))| match at > 0 && miss.is_hang() {
            true => miss.finding(check),
            false => exam.shortest(check, miss).finding(check),
        };
        let failures = misses.into_iter().enumerate().map(shortest);
        Ok(Marks {
            failures: failures.chain(unasked).collect(),
            differences,
        })
    }

    pub(crate) fn no_marks(&self, why: &Phrase) -> Marks<'_> {
        let checks = self.paper.marked.iter();
        Marks {
            failures: checks.map(|check| Finding::unasked(check, why)).collect(),
            differences: Vec::new(),
        }
    }
}

/// One submission being graded.
struct Exam<'a> {
    python: Python,
    code: Code,
    stop: &'a Cancel,
    time_limit: Duration,
    time_left: Duration,
    has_hung: bool,
    /// That has cost a mark already, so the other checks look only at the stones.
    misprints_boards: bool,
    /// The first sight of each slip in the present check.
    slips: Vec<Miss>,
}

impl Exam<'_> {
    /// The first miss that `counts`.
    fn sit(
        &mut self,
        check: &Check,
        counts: fn(&Script, &Miss) -> bool,
    ) -> Result<Option<Miss>, Fault> {
        for script in &check.scripts {
            let miss = self.run(script, self.likeness(check), None);
            if let Some(Miss {
                answer: Err(fault @ Fault::NoWorkspace(_)),
                ..
            }) = miss
            {
                return Err(fault);
            }
            if miss.as_ref().is_some_and(|miss| counts(script, miss)) {
                return Ok(miss);
            }
        }
        Ok(None)
    }

    fn likeness(&self, check: &Check) -> Likeness {
        match check.likeness {
            Likeness::Text if self.misprints_boards => Likeness::Stones,
            likeness => likeness,
        }
    }

    /// In a process of its own and on a clean copy. Every slip is forgiven, but for the `wanted` one.
    fn run(&mut self, script: &Script, likeness: Likeness, wanted: Option<Slip>) -> Option<Miss> {
        let (mut student, mut folder) = (None, WorkingFolder::Empty);
        for (at, exchange) in script.exchanges.iter().enumerate() {
            if exchange.command == QUIT {
                student = None;
                continue;
            }
            let miss = |answer, slip| Miss {
                script: script.steps[..=at].iter().cloned().collect(),
                answer,
                slip,
            };
            let answer = match self.ask(&mut student, folder, &exchange.command) {
                Ok(answer) => answer,
                fault => return Some(miss(fault, None)),
            };
            folder = WorkingFolder::AsLeft;
            let (meant, slips) = corrected(exchange, answer.clone());
            // Where the answer was printed, any other slip is in what was printed.
            let shown = |slip| match slip != Slip::Printed && slips.contains(&Slip::Printed) {
                true => Returned {
                    text: answer.printed.clone(),
                    is_str: true,
                    printed: String::new(),
                },
                false => answer.clone(),
            };
            for &slip in &slips {
                if wanted == Some(slip) {
                    return Some(miss(Ok(shown(slip)), wanted));
                } else if self.slips.iter().all(|seen| seen.slip != Some(slip)) {
                    self.slips.push(miss(Ok(shown(slip)), Some(slip)));
                }
            }
            if !likeness.holds(exchange, &meant) {
                return Some(miss(Ok(meant), None));
            }
        }
        None
    }

    fn ask(
        &mut self,
        student: &mut Option<Student>,
        folder: WorkingFolder,
        command: &str,
    ) -> Result<Returned, Fault> {
        let student = match student {
            Some(student) => student,
            None => student.insert(self.start(folder)?),
        };
        let limit = self.time_limit / CALL_SHARE / if self.has_hung { AFTER_A_HANG } else { 1 };
        let stop = self.stop;
        let answer = self.timed(limit, || student.obey(command, limit, stop));
        self.has_hung |= answer.as_ref().is_err_and(is_hang);
        answer
    }

    fn start(&mut self, folder: WorkingFolder) -> Result<Student, Fault> {
        let options = SpawnOptions {
            folder,
            seed: 0,
            time_to_load: self.time_limit / IMPORT_SHARE,
        };
        let (python, code, stop) = (self.python.clone(), self.code.clone(), self.stop);
        self.timed(options.time_to_load, || {
            python.load(&code, options, stop).map(Student)
        })
    }

    /// Time past `limit` was not the student's: we were suspended.
    fn timed<T>(&mut self, limit: Duration, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.time_left = self.time_left.saturating_sub(started.elapsed().min(limit));
        result
    }

    fn shortest(&mut self, check: &Check, mut miss: Miss) -> Miss {
        let mut tries = 0..TRIES_A_COMMAND * miss.script.steps.len();
        shrink(miss.script.clone(), |script| {
            let may_try = tries.next().is_some() && !self.time_left.is_zero();
            let again = may_try.then(|| self.run(script, self.likeness(check), miss.slip));
            let is_alike = |again: &Miss| {
                let fails_alike = again.answer.as_ref().err() == miss.answer.as_ref().err();
                again.script.steps == script.steps
                    && again.slip == miss.slip
                    && (fails_alike || again.is_hang() && miss.is_hang())
            };
            again
                .flatten()
                .filter(is_alike)
                .map(|again| miss = again)
                .is_some()
        });
        miss
    }
}

fn is_hang(fault: &Fault) -> bool {
    matches!(
        fault,
        Fault::TimedOut(_) | Fault::Flooded | Fault::Denied(_, None)
    )
}

impl Miss {
    fn is_hang(&self) -> bool {
        self.answer.as_ref().is_err_and(is_hang)
    }

    fn finding(self, check: &Check) -> Finding<'_> {
        let exchanges = self.script.exchanges;
        let expected = exchanges
            .last()
            .map_or("", |last| &last.expected)
            .to_owned();
        let is_operation = expected.len() > 1 && is_str(&expected);
        let got = match self.answer {
            Err(fault) => Got::Fault(fault.to_phrase()),
            Ok(Returned {
                text,
                is_str: false,
                ..
            }) if is_operation => Got::NoText(text),
            // Quoted, as Python would show it, where the type is all that is wrong.
            Ok(Returned {
                text, is_str: true, ..
            }) if text.trim() == expected && !is_str(&expected) => Got::Text(format!("'{text}'")),
            Ok(Returned { text, .. }) => {
                Got::Text(text.strip_suffix('\n').unwrap_or(&text).to_owned())
            }
        };
        Finding {
            check,
            commands: exchanges.into_iter().map(|line| line.command).collect(),
            expected,
            got,
        }
    }
}

impl<'a> Finding<'a> {
    fn unasked(check: &'a Check, why: &Phrase) -> Self {
        Self {
            check,
            commands: Vec::new(),
            expected: String::new(),
            got: Got::Fault(why.clone()),
        }
    }
}
