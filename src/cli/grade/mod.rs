//! `inarow grade`: students' simulators against our rules.

mod findings;
mod report;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use report::Report;

use super::progress::Progress;
use super::{Flags, Result, Voice, flags, interrupt, output, spreadsheet};
use crate::arena;
use crate::classroom::{Grader, Paper, Submission};
use crate::players::Python;
use crate::store::shown;
use crate::text::tr;

/// A student and an assistant who give no seed get the same marks.
const USUAL_SEED: u64 = 0;
/// So that a submission which hangs does not have a core to itself.
const JOBS_A_CORE: usize = 2;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Submissions run with your permissions. --seed chooses other random scripts.

Examples:
  inarow grade stu/simulator.py
  inarow grade class --csv marks.csv")]
pub(super) struct Args {
    /// A simulator's file or module, a student's folder, or a folder of students' folders
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Write the marks to this file, for a spreadsheet
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    csv: Option<PathBuf>,
    /// Seconds for one submission; its import may take a quarter of that, and a call a tenth
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = flags::count)]
    time_limit: u32,
    /// Submissions to grade at once; 0 is two for each core
    #[arg(long, value_name = "N", default_value = "0", value_parser = flags::jobs)]
    jobs: usize,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let voice = Voice(flags.settings_or_defaults().language());
    spreadsheet::check(args.csv.as_deref())?;
    let (submissions, strays) = Submission::find_all(&args.paths)?;
    voice.warn_of_all(
        strays
            .iter()
            .map(|path| tr!("grade.skipped", path = shown(path))),
    );
    Python::interpreter()?;
    let grader = Grader {
        paper: Paper::new(flags.seed.unwrap_or(USUAL_SEED)),
        python: Python::default(),
        time_limit: Duration::from_secs(args.time_limit.into()),
    };
    let jobs = if args.jobs == 0 {
        JOBS_A_CORE * arena::cores()
    } else {
        args.jobs
    };
    let stop = interrupt::stop_flag()?;

    let count = submissions.len() as u64;
    let mut progress = Progress::new(count);
    let mut report = Report::new(&grader.paper, voice.0);
    let mut worked = Ok(());
    let grade = |index: u64| {
        let submission = &submissions[index as usize];
        let marks = grader.grade(submission, &stop);
        (!stop.is_cancelled()).then_some((submission, marks))
    };
    arena::in_order(
        count,
        jobs,
        &stop,
        grade,
        |(submission, marks)| match marks {
            Ok(marks) => {
                report.graded.push((submission, marks));
                progress.step(String::new);
                ControlFlow::Continue(())
            }
            Err(error) => {
                worked = Err(tr!("grade.no_scratch", cause = error.to_string()));
                ControlFlow::Break(())
            }
        },
    );
    drop(progress);
    worked?;

    // Some of a class's marks must not replace all of them.
    let done = report.graded.len();
    let written = match &args.csv {
        _ if done < submissions.len() => {
            Err(tr!("grade.interrupted", done = done, total = count).into())
        }
        Some(file) => spreadsheet::write(file, report.rows()),
        None => Ok(()),
    };
    let printed = match args.json {
        true => output::say(report.json()),
        false => output::print(report.text()),
    };
    written?;
    Ok(printed?)
}
