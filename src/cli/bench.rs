//! `inarow bench`: the engine's speed, and the node count that fingerprints its search.

use serde_json::json;

use super::Result;
use super::output;
use crate::ai::gomoku::bench::{self, Backend};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Searches fixed positions on one thread, once with each set of instructions that this processor has.
The node count is the same on every machine, and changes only when the search or its weights do.

Example:
  inarow bench --depth 10")]
pub(super) struct Args {
    /// How deep to search each position
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..=30))]
    depth: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result {
    let runs: Vec<_> = Backend::available()
        .map(|backend| (backend.name(), bench::run(args.depth, backend)))
        .collect();
    let nodes = runs[0].1.nodes;
    if runs.iter().any(|(_, run)| run.nodes != nodes) {
        return Err(format!("the instruction sets disagree: {runs:?}").into());
    }
    if args.json {
        let speeds: serde_json::Map<_, _> = runs
            .iter()
            .map(|(name, run)| ((*name).to_owned(), run.nodes_per_second().into()))
            .collect();
        let fastest = runs[0].1.nodes_per_second();
        let object = json!({ "depth": args.depth, "nodes": nodes, "nodes_per_second": fastest, "by_instructions": speeds });
        return Ok(output::say(object)?);
    }
    output::say(format_args!("{nodes} nodes at depth {}", args.depth))?;
    for (name, run) in runs {
        output::say(format_args!("{} nodes/s ({name})", run.nodes_per_second()))?;
    }
    Ok(())
}
