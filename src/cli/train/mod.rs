//! `inarow train`: the steps that produce the Gomoku network. `docs/dev/training.md` gives the recipe.

mod files;
mod matches;

use std::collections::HashSet;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Subcommand;
use indicatif::{ProgressBar, ProgressIterator};
use rand::SeedableRng;

use files::GameLog;

use super::flags::Flags;
use crate::ai::Random;
use crate::ai::gomoku::train::{self, EngineVersion, Model, Network, Trainer, Variant};
use crate::games::gomoku::Setup;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    step: Step,
    /// Replace the file that is to be written, if there is one
    #[arg(long, global = true)]
    force: bool,
}

#[derive(Debug, Subcommand)]
enum Step {
    /// Write the rule-of-thumb weights that play the first generation
    Primer { out: PathBuf },
    /// Add the self-play games with seeds from --seed on to a file, skipping those already in it
    Play {
        out: PathBuf,
        /// Play with these instead of the shipped weights
        #[arg(long)]
        weights: Option<PathBuf>,
        /// Search with this instead of the shipped tuning
        #[arg(long, value_name = "FILE")]
        tuning: Option<PathBuf>,
        #[arg(long)]
        games: u64,
        /// Nodes a move
        #[arg(long, default_value_t = 5_000)]
        nodes: u64,
    },
    /// Fit a network to games, and write its quantised weights
    Fit(Fit),
    /// Match new weights or a new tuning against the shipped ones; fails unless they score more than half
    Gate(matches::Gate),
    /// Tune the numbers of the search by playing, and write them to a file
    Tune(matches::Tune),
    /// Print balanced openings for --size and --rule, for matches that tune the engine
    Openings { count: usize },
}

#[derive(Debug, clap::Args)]
struct Fit {
    out: PathBuf,
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Carry on from these weights instead of starting afresh
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 4)]
    epochs: usize,
    /// The learning rate at its peak
    #[arg(long, default_value_t = 0.01)]
    rate: f32,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result<()> {
    let seed = flags.seed.unwrap_or(0);
    let (size, rule) = (flags.overrides.size, flags.overrides.rule);
    let variant = Variant {
        size: size.unwrap_or(Setup::DEFAULT_SIZE),
        rule: rule.unwrap_or_default(),
    };
    let chosen_variant = (size.is_some() || rule.is_some()).then_some(variant);
    if let Step::Primer { out }
    | Step::Fit(Fit { out, .. })
    | Step::Tune(matches::Tune { out, .. }) = &args.step
    {
        let is_taken = out.metadata().is_ok_and(|old| old.len() > 0);
        ensure!(
            args.force || !is_taken,
            "{} exists; add --force to replace it",
            out.display()
        );
    }
    match &args.step {
        Step::Primer { out } => files::write(out, Model::primer().quantised()),
        Step::Play {
            out,
            weights,
            tuning,
            games,
            nodes,
        } => {
            let player = EngineVersion {
                network: files::network(weights.as_deref())?,
                tuning: &files::tuning(tuning.as_deref())?,
            };
            play(out, player, seed..seed.saturating_add(*games), *nodes)
        }
        Step::Fit(args) => fit(args, seed),
        Step::Gate(gate) => gate.run(seed, chosen_variant),
        Step::Tune(tune) => tune.run(seed, chosen_variant),
        Step::Openings { count } => print_openings(variant, *count, seed),
    }
}

type Seeds = std::ops::Range<u64>;

fn play(out: &Path, player: EngineVersion, seeds: Seeds, nodes: u64) -> Result<()> {
    let (mut log, games) = GameLog::open(out)?;
    let done: HashSet<_> = games.into_iter().map(|game| game.seed).collect();
    let mut positions = 0;
    for seed in seeds
        .clone()
        .progress_count(seeds.end - seeds.start)
        .filter(|seed| !done.contains(seed))
    {
        let game = train::play_game(player, seed, nodes);
        positions += game.positions();
        log.add(&game)?;
    }
    Ok(writeln!(stdout(), "added {positions} positions")?)
}

fn fit(args: &Fit, seed: u64) -> Result<()> {
    let Fit {
        ref out,
        epochs,
        rate,
        ..
    } = *args;
    ensure!((0.0..1.0).contains(&rate), "the rate lies between 0 and 1");
    let start = args.from.as_deref().map(files::model).transpose()?;
    let mut trainer = Trainer::new(start, rate, seed);
    for path in &args.games {
        for game in files::read_games(path)?.0 {
            ensure!(
                trainer.add(&game),
                "{}: game {} cannot be replayed",
                path.display(),
                game.seed
            );
        }
    }
    ensure!(
        trainer.positions() > 0,
        "the files hold no positions to learn from"
    );
    writeln!(stdout(), "{} positions", trainer.positions())?;
    for epoch in 1..=epochs {
        let bar = ProgressBar::new(trainer.positions() as u64);
        let seen = trainer.run_epoch(epochs, |done| bar.inc(done as u64));
        bar.finish_and_clear();
        let unseen = trainer.held_out_losses();
        writeln!(
            stdout(),
            "epoch {epoch}: value {:.4} (held out {:.4}), draw {:.4} (held out {:.4}), policy {:.4} (held out {:.4})",
            seen.value,
            unseen.value,
            seen.draw,
            unseen.draw,
            seen.policy,
            unseen.policy
        )?;
    }
    files::write(out, trainer.weights())?;
    let error = trainer.quantising_error(files::network(Some(out))?);
    Ok(writeln!(
        stdout(),
        "quantising moves the win chance by {error:.4} on average"
    )?)
}

fn print_openings(variant: Variant, count: usize, seed: u64) -> Result<()> {
    let mut random = Random::seed_from_u64(seed);
    for _ in 0..count {
        let opening = train::balanced_opening(variant, Network::shipped(), &mut random);
        let names: String = opening
            .into_iter()
            .map(|point| variant.size.point_name(point))
            .collect();
        writeln!(stdout(), "{names}")?;
    }
    Ok(())
}
