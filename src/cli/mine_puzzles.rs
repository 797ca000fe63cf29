//! `inarow mine-puzzles`: prints a new file of puzzles for `assets/`. For developers.

use indicatif::ProgressBar;

use super::{Flags, Result, output};
use crate::coach::{PuzzleMiner, PuzzleSet};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// How many puzzles of each grade to find
    #[arg(long, value_name = "N", default_value_t = 64)]
    per_grade: usize,
    /// Which puzzles to find: wins, warm-ups or defences
    #[arg(long, default_value_t)]
    set: PuzzleSet,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let seed = flags.seed();
    let rule = flags.overrides.rule.unwrap_or_default();
    let mine = PuzzleMiner::new(args.set, args.per_grade, rule, seed);
    output::say(format_args!(
        "# Made by: inarow mine-puzzles --set {} --per-grade {} --rule {rule} --seed {seed}\n\
         # Each line gives the moves that lead to a position, {}.",
        args.set,
        args.per_grade,
        args.set.layout()
    ))?;
    let progress = ProgressBar::new(mine.wanted() as u64);
    for entry in progress.wrap_iter(mine) {
        output::say(entry)?;
    }
    Ok(())
}
