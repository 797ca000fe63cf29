//! `inarow grade`: students' simulators against our rules.

mod findings;
mod report;
mod sheet;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use report::{Graded, Report};

use super::progress::Progress;
use super::spreadsheet::CsvFile;
use super::submissions::Confinement;
use super::{Flags, Printer, Result, flags, interrupt, output};
use crate::arena;
use crate::classroom::{CheckList, Grader, Submission};
use crate::players::Python;
use crate::store::shown;
use crate::text::tr;

/// A student and an assistant who give no seed get the same marks.
const DEFAULT_SEED: u64 = 0;
/// Two jobs share each core, so that a submission that hangs does not leave a core idle.
const JOBS_A_CORE: usize = 2;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Submissions are confined: they reach no file of yours, no network and no other program.
--seed chooses other random scripts.

Examples:
  inarow grade stu/simulator.py
  inarow grade class --csv marks.csv")]
pub(super) struct Args {
    /// A simulator's file or module, a student's folder, or a folder of students' folders
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    csv: CsvFile,
    #[command(flatten)]
    confinement: Confinement,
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
    let printer = Printer(flags.settings_or_defaults().language());
    let checks = CheckList::new(flags.seed.unwrap_or(DEFAULT_SEED));
    let headings = sheet::headings(&checks);
    let open_sheet = || args.csv.open(&headings, sheet::MARKER_COLUMN, printer);
    open_sheet()?;
    let (submissions, is_unspecified) = Submission::find_all(&args.paths)?;
    printer.warn_of_all(
        is_unspecified
            .iter()
            .map(|path| tr!("grade.skipped", path = shown(path))),
    );
    let grader = Grader {
        checks,
        python: args
            .confinement
            .apply(Python::default(), submissions.len(), printer)?,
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
    let mut report = Report::new(&grader.checks, printer.0);
    let mut worked = Ok(());
    let grade = |index: u64| {
        let submission = &submissions[index as usize];
        let copies = match &submission.programs[..] {
            [] => Ok(vec![grader.no_marks(&tr!("grade.no_file"))]),
            programs => programs
                .iter()
                .map(|program| grader.grade(program, &stop))
                .collect(),
        };
        (!stop.is_cancelled()).then(|| copies.map(|copies| Graded { submission, copies }))
    };
    arena::in_order(count, jobs, &stop, grade, |graded| match graded {
        Ok(graded) => {
            report.graded.push(graded);
            progress.step(String::new);
            ControlFlow::Continue(())
        }
        Err(error) => {
            worked = Err(error);
            ControlFlow::Break(())
        }
    });
    drop(progress);
    worked?;

    // After an interruption, a partial result must not replace the whole class's marks.
    let done = report.graded.len();
    let write_sheet = || -> Result {
        if done < submissions.len() {
            return Err(tr!("grade.interrupted", done = done, total = count).into());
        }
        // It is read again, since it may have been edited while the class was being graded.
        let Some(mut sheet) = open_sheet()? else {
            return Ok(());
        };
        printer.warn_of_all(sheet::fill(&mut sheet, &report));
        args.csv.write(&sheet)
    };
    let written = write_sheet();
    let printed = match args.json {
        true => output::say(report.json()),
        false => output::print(report.text()),
    };
    written?;
    Ok(printed?)
}
