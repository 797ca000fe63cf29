//! Puts one submission through the checks.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::comparison::{Comparison, is_str};
use super::format_error::{FormatError, corrected};
use super::script::Script;
use super::shrink::shrink;
use super::{Check, CheckList, Program, QUIT, Student};
use crate::ai::Cancel;
use crate::players::{Code, Fault, Python, Returned, SpawnOptions, WorkingFolder};
use crate::text::{Phrase, ToPhrase, tr};

/// An import may take 1/4 of a submission's time, and a call 1/10.
const IMPORT_SHARE: u32 = 4;
const CALL_SHARE: u32 = 10;
/// After one hang, the time limit is divided by this, since the code will probably hang again.
const AFTER_A_HANG: u32 = 10;
/// How many shorter scripts are tried, for each command of a script that failed.
const TRIES_A_COMMAND: usize = 12;

pub(crate) struct Grader {
    pub(crate) checks: CheckList,
    pub(crate) python: Python,
    /// The time limit for grading one submission.
    pub(crate) time_limit: Duration,
}

pub(crate) struct Marks<'a> {
    /// One for each marked check that failed.
    pub(crate) failures: Vec<Finding<'a>>,
    /// Differences in unmarked checks, which cost no marks.
    pub(crate) differences: Vec<Finding<'a>>,
}

impl Marks<'_> {
    pub(crate) fn has_passed(&self, check: &Check) -> bool {
        self.failures
            .iter()
            .all(|failure| failure.check.id != check.id)
    }
}

/// A script whose last command was not answered as we answer it.
pub(crate) struct Finding<'a> {
    pub(crate) check: &'a Check,
    /// The script. It is empty if the submission could not be run at all.
    pub(crate) commands: Vec<String>,
    pub(crate) expected: String,
    pub(crate) got: StudentAnswer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum StudentAnswer {
    /// The answer, without its last newline.
    Text(String),
    /// `operation` returned this instead of a `str`.
    NoText(String),
    Fault(Phrase),
}

/// A script up to the command that went wrong.
struct WrongAnswer {
    script: Script,
    answer: Result<Returned, Fault>,
    /// The kind of formatting error, if it is one that the other checks forgive.
    format_error: Option<FormatError>,
}

impl Grader {
    /// Grades one program. An error means that the machine failed, and not the student.
    pub(crate) fn grade(&self, program: &Program, stop: &Cancel) -> Result<Marks<'_>, Fault> {
        let mut exam = GradingRun {
            python: self.python.with_own_hosts(),
            code: Code::Submission(Arc::clone(&program.bundle)),
            stop,
            time_limit: self.time_limit,
            time_left: self.time_limit,
            has_hung: false,
            misprints_boards: false,
            format_errors: Vec::new(),
        };
        match exam.start(WorkingFolder::Empty) {
            Err(fault @ Fault::NoWorkspace(_)) => return Err(fault),
            Err(fault) => return Ok(self.no_marks(&tr!("grade.no_import", reason = fault))),
            Ok(_) => {}
        }
        let mut format_errors: Vec<(&Check, WrongAnswer)> = Vec::new();
        // Shrinking comes last, so that it never takes the time that a mark needs.
        let mut misses = Vec::new();
        let mut could_not_run = Vec::new();
        for check in &self.checks.marked {
            if exam.time_left.is_zero() {
                let why = tr!("grade.out_of_time", seconds = self.time_limit.as_secs());
                could_not_run.push(Finding::could_not_run(check, &why));
            } else if let Some(miss) = exam.run_check(check, |_, _| true)? {
                exam.misprints_boards |= check.comparison == Comparison::Layout;
                misses.push((check, miss));
            }
            for miss in exam.format_errors.drain(..) {
                let is_home = miss
                    .format_error
                    .is_some_and(|format_error| format_error.own_check() == check.id);
                match format_errors
                    .iter_mut()
                    .find(|(_, earlier)| earlier.format_error == miss.format_error)
                {
                    Some(earlier) if is_home => *earlier = (check, miss),
                    Some(_) => {}
                    None => format_errors.push((check, miss)),
                }
            }
        }
        for (check, miss) in format_errors {
            if !misses.iter().any(|(failed, _)| failed.id == check.id) {
                misses.push((check, miss));
            }
        }
        misses.sort_by_key(|(failed, _)| {
            self.checks
                .marked
                .iter()
                .position(|check| check.id == failed.id)
        });
        let mut differences = Vec::new();
        for check in &self.checks.unmarked {
            let is_last = |script: &Script, miss: &WrongAnswer| script.steps == miss.script.steps;
            if !exam.time_left.is_zero() && misses.len() < self.checks.marked.len() {
                differences.extend(
                    exam.run_check(check, is_last)?
                        .map(|miss| miss.finding(check)),
                );
            }
        }
        // Shrinking a script that hangs is slow, so that is done only for the first failure.
        let shortest =
            |(at, (check, miss)): (usize, (_, WrongAnswer))| match at > 0 && miss.is_hang() {
                true => miss.finding(check),
                false => exam.shortest(check, miss).finding(check),
            };
        let failures = misses.into_iter().enumerate().map(shortest);
        Ok(Marks {
            failures: failures.chain(could_not_run).collect(),
            differences,
        })
    }

    pub(crate) fn no_marks(&self, why: &Phrase) -> Marks<'_> {
        let checks = self.checks.marked.iter();
        Marks {
            failures: checks
                .map(|check| Finding::could_not_run(check, why))
                .collect(),
            differences: Vec::new(),
        }
    }
}

/// The state of grading one submission.
struct GradingRun<'a> {
    python: Python,
    code: Code,
    stop: &'a Cancel,
    time_limit: Duration,
    time_left: Duration,
    has_hung: bool,
    /// Whether it prints boards wrongly. That has cost a mark, so other checks compare only the
    /// stones.
    misprints_boards: bool,
    /// The first occurrence of each formatting error in the current check.
    format_errors: Vec<WrongAnswer>,
}

impl GradingRun<'_> {
    /// Runs a check's scripts, and returns the first wrong answer that `counts`.
    fn run_check(
        &mut self,
        check: &Check,
        counts: fn(&Script, &WrongAnswer) -> bool,
    ) -> Result<Option<WrongAnswer>, Fault> {
        for script in &check.scripts {
            let miss = self.run(script, self.comparison(check), None);
            if let Some(WrongAnswer {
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

    fn comparison(&self, check: &Check) -> Comparison {
        match check.comparison {
            Comparison::Text if self.misprints_boards => Comparison::Stones,
            comparison => comparison,
        }
    }

    /// Runs one script in a fresh process. Every formatting error but the `wanted` one is forgiven.
    fn run(
        &mut self,
        script: &Script,
        comparison: Comparison,
        wanted: Option<FormatError>,
    ) -> Option<WrongAnswer> {
        let (mut student, mut folder) = (None, WorkingFolder::Empty);
        for (at, exchange) in script.exchanges.iter().enumerate() {
            if exchange.command == QUIT {
                student = None;
                continue;
            }
            let miss = |answer, format_error| WrongAnswer {
                script: script.steps[..=at].iter().cloned().collect(),
                answer,
                format_error,
            };
            let answer = match self.ask(&mut student, folder, &exchange.command) {
                Ok(answer) => answer,
                fault => return Some(miss(fault, None)),
            };
            folder = WorkingFolder::AsLeft;
            let (meant, format_errors) = corrected(exchange, answer.clone());
            // If the answer was printed instead of returned, the other errors are in the printed
            // text.
            let shown = |format_error| match format_error != FormatError::Printed
                && format_errors.contains(&FormatError::Printed)
            {
                true => Returned {
                    text: answer.printed.clone(),
                    is_str: true,
                    printed: String::new(),
                },
                false => answer.clone(),
            };
            for &format_error in &format_errors {
                if wanted == Some(format_error) {
                    return Some(miss(Ok(shown(format_error)), wanted));
                } else if self
                    .format_errors
                    .iter()
                    .all(|seen| seen.format_error != Some(format_error))
                {
                    self.format_errors
                        .push(miss(Ok(shown(format_error)), Some(format_error)));
                }
            }
            if !comparison.answers_match(exchange, &meant) {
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
        let answer = self.timed(limit, || student.execute(command, limit, stop));
        self.has_hung |= answer.as_ref().is_err_and(is_hang);
        answer
    }

    fn start(&mut self, folder: WorkingFolder) -> Result<Student, Fault> {
        let options = SpawnOptions {
            folder,
            seed: 0,
            time_to_load: self.time_limit / IMPORT_SHARE,
        };
        let (limit, stop) = (options.time_to_load, self.stop);
        let process = self.python.start(&self.code, options, stop)?;
        self.timed(limit, || process.import(limit, stop).map(Student))
    }

    /// Runs `work` and charges its time, up to `limit`. Any more means that we were suspended.
    fn timed<T>(&mut self, limit: Duration, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.time_left = self.time_left.saturating_sub(started.elapsed().min(limit));
        result
    }

    fn shortest(&mut self, check: &Check, mut miss: WrongAnswer) -> WrongAnswer {
        let mut tries = 0..TRIES_A_COMMAND * miss.script.steps.len();
        shrink(miss.script.clone(), |script| {
            let may_try = tries.next().is_some() && !self.time_left.is_zero();
            let (time_left, started) = (self.time_left, Instant::now());
            let again =
                may_try.then(|| self.run(script, self.comparison(check), miss.format_error));
            // No mark depends on this, so here the time that Python takes to start counts too.
            self.time_left = time_left.saturating_sub(started.elapsed());
            let is_alike = |again: &WrongAnswer| {
                let fails_alike = again.answer.as_ref().err() == miss.answer.as_ref().err();
                again.script.steps == script.steps
                    && again.format_error == miss.format_error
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

impl WrongAnswer {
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
            Err(fault) => StudentAnswer::Fault(fault.to_phrase()),
            Ok(Returned {
                text,
                is_str: false,
                ..
            }) if is_operation => StudentAnswer::NoText(text),
            // If only the type is wrong, the answer is shown in quotes, as Python would show it.
            Ok(Returned {
                text, is_str: true, ..
            }) if text.trim() == expected && !is_str(&expected) => {
                StudentAnswer::Text(format!("'{text}'"))
            }
            Ok(Returned { text, .. }) => {
                StudentAnswer::Text(text.strip_suffix('\n').unwrap_or(&text).to_owned())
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
    fn could_not_run(check: &'a Check, why: &Phrase) -> Self {
        Self {
            check,
            commands: Vec::new(),
            expected: String::new(),
            got: StudentAnswer::Fault(why.clone()),
        }
    }
}
