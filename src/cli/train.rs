//! `inarow train`: the steps that produce the Gomoku network. `docs/training.md` gives the recipe.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use indicatif::{ProgressBar, ProgressIterator};
use rand::SeedableRng;

use super::flags::Flags;
use crate::ai::Random;
use crate::ai::gomoku::train::{self, Model, Network, PlayedGame, Trainer, Variant};
use crate::games::gomoku::Setup;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    step: Step,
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
        #[arg(long)]
        games: u64,
        /// Nodes a move
        #[arg(long, default_value_t = 5_000)]
        nodes: u64,
    },
    /// Fit a new network to games, and write its quantised weights
    Fit {
        out: PathBuf,
        #[arg(required = true)]
        games: Vec<PathBuf>,
        #[arg(long, default_value_t = 4)]
        epochs: usize,
    },
    /// Match new weights against the shipped ones; fails unless they score more than half
    Gate {
        challenger: PathBuf,
        /// Play against these instead of the shipped weights
        #[arg(long)]
        champion: Option<PathBuf>,
        /// Openings, each played with both colours
        #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(2..))]
        pairs: u64,
        /// Nodes a move
        #[arg(long, default_value_t = 5_000)]
        nodes: u64,
    },
    /// Print balanced openings for --size and --rule, for matches that tune the engine
    Openings { count: usize },
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result<()> {
    let seed = flags.seed.unwrap_or(0);
    let seeds = |count: u64| seed..seed.saturating_add(count);
    match &args.step {
        Step::Primer { out } => write_weights(out, &Model::primer().quantised()),
        Step::Play {
            out,
            weights,
            games,
            nodes,
        } => play(out, network(weights.as_deref())?, seeds(*games), *nodes),
        Step::Fit { out, games, epochs } => fit(out, games, *epochs, seed),
        Step::Gate {
            challenger,
            champion,
            pairs,
            nodes,
        } => gate(
            network(Some(challenger))?,
            network(champion.as_deref())?,
            seeds(*pairs),
            *nodes,
        ),
        Step::Openings { count } => {
            let size = flags.size.unwrap_or(Setup::DEFAULT_SIZE);
            print_openings(
                Variant {
                    size,
                    rule: flags.rule.unwrap_or_default(),
                },
                *count,
                seed,
            )
        }
    }
}

type Seeds = std::ops::Range<u64>;

fn network(path: Option<&Path>) -> Result<&'static Network> {
    let Some(path) = path else {
        return Ok(Network::shipped());
    };
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let network = Network::decode(&bytes)
        .with_context(|| format!("{} holds no weights of this version", path.display()))?;
    Ok(Box::leak(Box::new(network)))
}

fn write_weights(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// The games of a file, and the length of the lines that hold them. A last line without its end
/// is what a stopped run left behind.
fn read_games(path: &Path) -> Result<(Vec<PlayedGame>, u64)> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
    let parse = |(at, line)| {
        serde_json::from_str(line)
            .with_context(|| format!("{}, line {}: not a game", path.display(), at + 1))
    };
    let games: Vec<_> = whole
        .lines()
        .enumerate()
        .map::<Result<_>, _>(|line: (usize, &str)| parse(line))
        .collect::<Result<_>>()?;
    Ok((games, whole.len() as u64))
}

fn play(out: &Path, network: &Network, seeds: Seeds, nodes: u64) -> Result<()> {
    let open = File::options().append(true).create(true).open(out);
    let mut file = open.with_context(|| format!("cannot write {}", out.display()))?;
    let (games, length) = read_games(out)?;
    file.set_len(length)?;
    let done: HashSet<_> = games.into_iter().map(|game| game.seed).collect();
    let mut positions = 0;
    for seed in seeds
        .clone()
        .progress_count(seeds.end - seeds.start)
        .filter(|seed| !done.contains(seed))
    {
        let game = train::play_game(network, seed, nodes);
        positions += game.positions();
        file.write_all((serde_json::to_string(&game)? + "\n").as_bytes())?;
    }
    Ok(writeln!(stdout(), "added {positions} positions")?)
}

fn fit(out: &Path, files: &[PathBuf], epochs: usize, seed: u64) -> Result<()> {
    let mut trainer = Trainer::new(seed);
    for path in files {
        for game in read_games(path)?.0 {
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
            "epoch {epoch}: value {:.4} (held out {:.4}), policy {:.4} (held out {:.4})",
            seen.value,
            unseen.value,
            seen.policy,
            unseen.policy
        )?;
    }
    write_weights(out, &trainer.weights())?;
    let error = trainer.quantising_error(network(Some(out))?);
    Ok(writeln!(
        stdout(),
        "quantising moves the win chance by {error:.4} on average"
    )?)
}

fn gate(challenger: &Network, champion: &Network, seeds: Seeds, nodes: u64) -> Result<()> {
    /// Standard errors to a 95% margin.
    const CONFIDENCE: f64 = 1.96;
    let pairs = seeds.end - seeds.start;
    let scores: Vec<_> = (seeds.progress_count(pairs))
        .map(|seed| train::gate_pair(challenger, champion, seed, nodes) / 2.0)
        .collect();
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    let variance = scores
        .iter()
        .map(|score| (score - mean).powi(2))
        .sum::<f64>()
        / (count - 1.0);
    let margin = CONFIDENCE * (variance / count).sqrt();
    writeln!(
        stdout(),
        "{:.1}% ± {:.1} over {} games",
        100.0 * mean,
        100.0 * margin,
        2 * pairs
    )?;
    ensure!(mean > 0.5, "the challenger did not win");
    Ok(())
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
