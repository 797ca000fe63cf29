//! The command line: one file a subcommand.
//!
//! A subcommand is an `Args` struct and a `run(&Args, &Flags) -> anyhow::Result<()>`.

mod engine;
mod flags;
mod input;
mod output;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use flags::Flags;

/// Bingo, Tic-Tac-Toe and Gomoku in the terminal. Without a command, opens the menu.
#[derive(Debug, Parser)]
#[command(name = "inarow", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Speak the Gomocup protocol on stdin and stdout; expert unless told otherwise
    Engine,
}

/// A mistake in the arguments that clap could not see. It ends the program with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(String);

const WRONG_USAGE: u8 = 2;

pub(crate) fn run() -> ExitCode {
    let Err(error) = dispatch(&Cli::parse()) else {
        return ExitCode::SUCCESS;
    };
    if output::is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    output::warn(format_args!("inarow: {error:#}"));
    if error.is::<UsageError>() {
        ExitCode::from(WRONG_USAGE)
    } else {
        ExitCode::FAILURE
    }
}

fn dispatch(cli: &Cli) -> anyhow::Result<()> {
    let flags = &cli.flags;
    match &cli.command {
        Some(Command::Engine) => engine::run(flags),
        None if engine::is_engine_name() => engine::run(flags),
        None => Ok(()),
    }
}
