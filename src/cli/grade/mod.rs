//! `inarow grade`: students' simulators against our rules.

mod feedback;
mod findings;
mod report;
mod sheet;
mod versions;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueHint;
use report::{Graded, Report};
use sheet::MarkSheet;

use super::game_file::would_overwrite;
use super::progress::Progress;
use super::spreadsheet::CsvFile;
use super::submissions::Confinement;
use super::{Flags, Printer, Result, flags, interrupt, output, wrong_usage};
use crate::arena;
use crate::classroom::{CheckList, Grader, Inbox, Roster, Submission, Weights};
use crate::formats::MAX_FILE_BYTES;
use crate::players::{Python, SIMULATOR_FILE};
use crate::store::{self, shown};
use crate::text::{Phrase, joined, tr};

/// A student and an assistant who give no seed get the same marks.
const DEFAULT_SEED: u64 = 0;
/// Two jobs share each core, so that a submission that hangs does not leave a core idle.
const JOBS_A_CORE: usize = 2;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
On Linux and macOS, submissions are confined: they reach no file of yours, no network and no
other program. On Windows they run with your own rights, and a class needs --unconfined.
--seed chooses other random scripts.

Examples:
  inarow grade stu/simulator.py
  inarow grade class --csv marks.csv
  inarow grade download.zip --roster roster.xlsx --weights weights.toml --csv marks.csv --feedback pages")]
pub(super) struct Args {
    /// A simulator's file or module, a student's folder or archive, or a class's: a folder, or a course site's .zip
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    csv: CsvFile,
    /// The class list, as CSV or a workbook. Its columns go into --csv, and so do missing students
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    roster: Option<PathBuf>,
    /// What each check is worth, in lines such as: win-in-a-row = 2
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    weights: Option<PathBuf>,
    /// Write each student a page, as DIR/NAME.txt
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    feedback: Option<PathBuf>,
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
    let weights = args
        .weights
        .as_deref()
        .map(|file| read_file(file, |bytes| Weights::read(bytes, &checks)))
        .transpose()?;
    let mut roster = args
        .roster
        .as_deref()
        .map(|file| read_file(file, |bytes| Roster::read(bytes, printer.0)))
        .transpose()?;
    args.check_outputs()?;
    let stop = interrupt::stop_flag()?;
    let mut inbox = Inbox::new(SIMULATOR_FILE, printer.0, stop.clone());
    let mut submissions = Submission::find_all(&args.paths, &mut inbox)?;
    printer.warn_of_all(
        inbox
            .skipped
            .iter()
            .map(|path| tr!("grade.skipped", path = shown(path))),
    );
    if let Some(roster) = &mut roster {
        submissions = roster.match_up(submissions)?;
    }
    let layout = sheet::Layout::new(&checks, roster.as_ref(), weights.is_some());
    let open_sheet = || MarkSheet::open(&args.csv, &layout, printer);
    let mut superseded = Vec::new();
    if let Some(sheet) = open_sheet()? {
        sheet.lend_names(&mut submissions);
        superseded = sheet.take_superseded(&mut submissions);
        printer.warn_of_all(sheet.spare_earlier_marks(&mut submissions));
    }
    let handed_in = submissions.iter().filter(|it| !it.is_missing()).count();
    let grader = Grader {
        checks,
        python: args
            .confinement
            .apply(Python::default(), handed_in, printer)?,
        time_limit: Duration::from_secs(args.time_limit.into()),
    };
    let jobs = if args.jobs == 0 {
        JOBS_A_CORE * arena::cores()
    } else {
        args.jobs
    };

    let count = submissions.len() as u64;
    let mut progress = Progress::new(count);
    let mut report = Report::new(&grader.checks, weights.unwrap_or_default(), printer.0);
    let mut worked = Ok(());
    let grade = |index: u64| {
        let submission = &submissions[index as usize];
        let copies = match &submission.programs[..] {
            [] if submission.is_missing() => Ok(vec![grader.no_marks(&tr!("roster.missing"))]),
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
    let kept = |it: &Submission| tr!("grade.superseded", name = it.name);
    let mut warnings = Vec::from_iter(superseded.iter().map(kept));
    let mut write_files = || -> Result {
        if done < submissions.len() {
            return Err(tr!("grade.interrupted", done = done, total = count).into());
        }
        // It is read again, since it may have been edited while the class was being graded.
        if let Some(mut sheet) = open_sheet()? {
            warnings.extend(sheet.fill(&report, &submissions));
            superseded
                .iter()
                .for_each(|it| sheet.rescore(&it.name, &report));
            sheet.write(&args.csv)?;
        }
        if let Some(folder) = &args.feedback {
            warnings.extend(feedback::write_pages(folder, &report)?);
        }
        Ok(())
    };
    let written = write_files();
    let printed = match args.json {
        true => output::say(report.json()),
        false => output::print(report.text()),
    };
    // These come last, so that they are still on the screen.
    printer.warn_of_all(
        report
            .needs_attention(roster.is_some())
            .into_iter()
            .chain(warnings),
    );
    written?;
    Ok(printed?)
}

impl Args {
    /// Finds out before the grading whether its results have somewhere to go.
    fn check_outputs(&self) -> Result {
        let inputs = self.paths.iter().chain(&self.roster).chain(&self.weights);
        if let Some(sheet) = self
            .csv
            .csv
            .as_ref()
            .filter(|sheet| inputs.clone().any(|input| would_overwrite(input, sheet)))
        {
            return wrong_usage!("usage.same_file", file = shown(sheet));
        }
        Ok(self
            .feedback
            .iter()
            .try_for_each(|folder| store::create_folder(folder))?)
    }
}

/// Reads a roster or the weights. An error names the file.
fn read_file<T>(file: &Path, read: impl FnOnce(&[u8]) -> Result<T, Phrase>) -> Result<T> {
    let bytes = store::read_bytes(file, MAX_FILE_BYTES as u64)?;
    Ok(read(&bytes).map_err(|why| joined![shown(file), ": ", why])?)
}
