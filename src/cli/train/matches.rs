//! The steps that play one version of the engine against another: the gate and the tuner.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::ProgressIterator;
use parking_lot::Mutex;

use super::files::{self, GameLog};
use crate::ai::Budget;
use crate::ai::gomoku::train::{self, EngineVersion, PlayedGame, Tuner, Variant};

#[derive(Debug, clap::Args)]
struct MatchOptions {
    /// Openings, each played with both colours
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(2..))]
    pairs: u64,
    /// Nodes a move
    #[arg(long, default_value_t = 5_000)]
    nodes: u64,
    /// Milliseconds a move, in place of --nodes
    #[arg(long, conflicts_with = "nodes", value_parser = clap::value_parser!(u64).range(1..))]
    ms: Option<u64>,
    /// Pairs to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    jobs: u8,
    /// Add the games to this file, to learn from
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub(super) struct Gate {
    challenger: PathBuf,
    /// Play against these instead of the shipped weights
    #[arg(long)]
    champion: Option<PathBuf>,
    /// Give the challenger this tuning instead of the shipped one
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// The tuning file of the champion
    #[arg(long, value_name = "FILE")]
    champion_tuning: Option<PathBuf>,
    /// Fail unless the lead is greater than its 95% margin
    #[arg(long)]
    clearly: bool,
    #[command(flatten)]
    options: MatchOptions,
}

#[derive(Debug, clap::Args)]
pub(super) struct Tune {
    pub(super) out: PathBuf,
    /// Play with these instead of the shipped weights
    #[arg(long)]
    weights: Option<PathBuf>,
    /// Start from this instead of the shipped tuning
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    #[command(flatten)]
    options: MatchOptions,
}

impl MatchOptions {
    /// Calls `play` for each seed from `first_seed` on, with the budget for one move.
    fn run(
        &self,
        first_seed: u64,
        play: impl Fn(u64, &Budget) -> Result<[PlayedGame; 2]> + Sync,
    ) -> Result<()> {
        let timed = |ms| Budget::new(Duration::from_millis(ms), 1);
        let budget = self.ms.map_or(Budget::nodes(self.nodes), timed);
        let seeds = Mutex::new(
            (first_seed..first_seed.saturating_add(self.pairs)).progress_count(self.pairs),
        );
        let log = self.record.as_deref().map(GameLog::open).transpose()?;
        let log = Mutex::new(log.map(|(log, _)| log));
        let job = || {
            for seed in std::iter::from_fn(|| seeds.lock().next()) {
                let games = play(seed, &budget)?;
                if let Some(log) = &mut *log.lock() {
                    games.iter().try_for_each(|game| log.add(game))?;
                }
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            let jobs: Vec<_> = (0..self.jobs).map(|_| scope.spawn(job)).collect();
            jobs.into_iter().try_for_each(|job| {
                job.join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }
}

impl Gate {
    pub(super) fn run(&self, seed: u64, variant: Option<Variant>) -> Result<()> {
        /// A 95% interval is this many standard errors wide on each side.
        const CONFIDENCE: f64 = 1.96;
        let challenger = EngineVersion {
            network: files::network(Some(&self.challenger))?,
            tuning: &files::tuning(self.tuning.as_deref())?,
        };
        let champion = EngineVersion {
            network: files::network(self.champion.as_deref())?,
            tuning: &files::tuning(self.champion_tuning.as_deref())?,
        };
        let scores = Mutex::new(Vec::new());
        self.options.run(seed, |seed, budget| {
            let pair = train::play_pair(challenger, champion, seed, variant, budget);
            scores.lock().push(pair.points / 2.0);
            Ok(pair.games)
        })?;
        let scores = scores.lock();
        let count = scores.len() as f64;
        let mean = scores.iter().sum::<f64>() / count;
        let variance = scores
            .iter()
            .map(|score| (score - mean).powi(2))
            .sum::<f64>()
            / (count - 1.0);
        let margin = CONFIDENCE * (variance / count).sqrt();
        let (percent, margin, games) = (100.0 * mean, 100.0 * margin, 2 * scores.len());
        writeln!(stdout(), "{percent:.1}% ± {margin:.1} over {games} games")?;
        ensure!(mean > 0.5, "the challenger did not win");
        ensure!(
            !self.clearly || mean - margin > 0.5,
            "the challenger's lead may be luck"
        );
        Ok(())
    }
}

impl Tune {
    pub(super) fn run(&self, seed: u64, variant: Option<Variant>) -> Result<()> {
        let network = files::network(self.weights.as_deref())?;
        let tuner = Mutex::new(Tuner::new(
            files::tuning(self.tuning.as_deref())?,
            self.options.pairs,
        ));
        self.options.run(seed, |seed, budget| {
            let probe = tuner.lock().probe(seed);
            let [plus, minus] =
                [&probe.plus, &probe.minus].map(|tuning| EngineVersion { network, tuning });
            let pair = train::play_pair(plus, minus, seed, variant, budget);
            let mut tuner = tuner.lock();
            tuner.learn(&probe, pair.points);
            // The tuning is written after every pair, so that a stopped run loses nothing.
            files::write_tuning(&self.out, tuner.tuning())?;
            Ok(pair.games)
        })
    }
}
