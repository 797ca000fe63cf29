//! The command line: one file a subcommand.
//!
//! A subcommand is an `Args` struct and a `run(&Args, &Flags) -> Result`.

mod analyze;
mod arena;
mod bench;
mod cards;
mod config;
mod contest;
mod convert;
mod engine;
mod export;
mod failure;
mod flags;
mod game_file;
mod grade;
mod input;
mod interrupt;
mod manual;
mod mine_puzzles;
mod output;
#[cfg(feature = "ssh")]
mod party;
mod plain;
mod play;
mod progress;
mod review;
mod search;
#[cfg(feature = "ssh")]
mod serve;
mod show;
mod simu;
mod spreadsheet;
mod submissions;
mod table;
mod tournament;
#[cfg(feature = "train")]
mod train;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use failure::{Failure, Result, wrong_usage};
use flags::Flags;
use flags::Group::*;
use output::Printer;

use crate::games::GameKind;
use crate::players;
use crate::terminal::keep_window_open;
use crate::text::{Language, joined};

const EXAMPLES: &str = "\
Examples:
  inarow                                 open the menu
  inarow gomoku --difficulty hard        play the computer
  inarow tictactoe human human --plain   two people, line by line
  inarow party                           host Bingo for a roomful
  inarow arena bingo agent:mine.py hard  match your own AI against ours
  inarow grade class --csv marks.csv     mark a class's simulators
  inarow open final.psq                  replay a tournament game

INAROW_DATA_DIR moves the saves and statistics; INAROW_CONFIG names a config file.
Exit status: 0 done, 1 failed, 2 wrong usage.";

/// Bingo, Tic-Tac-Toe and Gomoku in the terminal. Without a command, opens the menu.
#[derive(Debug, Parser)]
#[command(name = "inarow", version, max_term_width = 100, after_help = EXAMPLES, args = flags::all())]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play Bingo
    #[command(args = flags::of(&[Config, Seed, Difficulty, Bingo, Clock, Plain]))]
    Bingo(play::Args),
    /// Play Tic-Tac-Toe
    #[command(alias = "tic-tac-toe")]
    #[command(args = flags::of(&[Config, Seed, Difficulty, Clock, Plain]))]
    Tictactoe(play::Args),
    /// Play Gomoku
    #[command(args = flags::of(&[Config, Seed, Difficulty, ThinkMs, Threads, Size, Rule, Clock, OpeningRule, Plain]))]
    Gomoku(play::Args),
    /// Resume, replay or study a game: from a file, a link or its moves
    #[command(after_help = "Examples:\n  inarow open final.psq\n  inarow open h8i9j10")]
    #[command(args = flags::all())]
    Open(game_file::GameFile),
    /// Print a game's board, moves and result
    #[command(args = flags::of(&[Config, Size, Rule]))]
    Show(show::Args),
    /// Mark the mistakes of a game, and say why they were
    #[command(args = flags::of(&[Config, Threads, Size, Rule]))]
    Review(review::Args),
    /// Find the games that reach a Gomoku position, and what was played there
    #[command(args = flags::of(&[Config, Size, Rule]))]
    Search(search::Args),
    /// Convert a game to .toml, .psq, .sgf, .lib or .txt
    #[command(args = flags::of(&[Config, Size, Rule]))]
    Convert(convert::Args),
    /// Write a position as a picture or a text diagram: .png, .svg or .txt
    #[command(args = flags::of(&[Config, Size, Rule]))]
    Export(export::Args),
    /// Host Bingo for a group, who play on their phones
    #[cfg(feature = "ssh")]
    #[command(args = flags::of(&[Config, Plain]))]
    Party(party::Args),
    /// Write numbered Bingo cards to print: .html or .svg
    #[command(args = flags::of(&[Config, Seed]))]
    Cards(cards::Args),
    /// Serve the arcade to a club or a class, over SSH and in a browser
    #[cfg(feature = "ssh")]
    #[command(args = flags::of(&[Config, Threads, Size, Rule, Bingo, Clock, OpeningRule]))]
    Serve(serve::Args),
    /// Make links that let browsers into a server that has --authorized-keys
    #[cfg(feature = "ssh")]
    #[command(args = flags::of(&[Config]))]
    Invite(serve::InviteArgs),
    /// Run the Gomoku simulator: ours, or a student's
    #[command(args = flags::of(&[Config, Seed]))]
    Simu(simu::Args),
    /// Check students' simulators against our rules
    #[command(args = flags::of(&[Config, Seed]))]
    Grade(grade::Args),
    /// Play a match between two programs
    #[command(args = flags::of(&[Config, Seed, ThinkMs, Threads, Size, Rule, Bingo, Clock, OpeningRule]))]
    Arena(arena::Args),
    /// Play programs against each other, everyone against everyone
    #[command(args = flags::of(&[Config, Seed, ThinkMs, Threads, Size, Rule, Bingo, Clock, OpeningRule]))]
    Tournament(tournament::Args),
    /// Speak the Gomocup protocol; expert unless told otherwise
    #[command(after_help = engine::HELP, args = flags::of(&[Seed, Difficulty, ThinkMs, Threads, Rule]))]
    Engine,
    /// Show which config file is in use and the settings in force
    #[command(after_help = config::HELP)]
    #[command(args = flags::of(&[Config, Difficulty, ThinkMs, Threads, Size, Rule, Bingo, Clock, OpeningRule]))]
    Config,
    /// Find Gomoku puzzles in the engine's own games
    #[command(hide = true, args = flags::of(&[Seed, Rule]))]
    MinePuzzles(mine_puzzles::Args),
    /// Find the best move, and any forced win, in a Gomoku position
    #[command(args = flags::of(&[Config, ThinkMs, Threads, Size, Rule]))]
    Analyze(analyze::Args),
    /// Measure the Gomoku engine's speed
    Bench(bench::Args),
    /// Make the weights of the Gomoku network
    #[cfg(feature = "train")]
    #[command(args = flags::of(&[Seed, Size, Rule]).map(|flag| flag.global(true)))]
    Train(train::Args),
    /// Print a completion script for a shell
    Completions(manual::CompletionArgs),
    /// Print the man page
    #[command(after_help = "Example:\n  inarow man > ~/.local/share/man/man1/inarow.1")]
    Man,
}

const WRONG_USAGE: u8 = 2;

pub(crate) fn run() -> ExitCode {
    let arguments = flags::move_flags_after_command(open_lone_file(env::args_os().collect()));
    let matches = Cli::command()
        .try_get_matches_from(arguments)
        .unwrap_or_else(|error| exit_with(&error));
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| exit_with(&error));
    let flags = Flags::from_matches(matches.subcommand().map_or(&matches, |(_, own)| own));
    interrupt::survive_file_size_limit();
    let result = dispatch(&cli, &flags);
    players::wait_for_all_processes();
    let (cause, status) = match result {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Usage(cause)) => (cause, ExitCode::from(WRONG_USAGE)),
        Err(Failure::Failed(cause)) => (cause, ExitCode::FAILURE),
    };
    Printer(flags.language()).warn(joined!["inarow: ", cause]);
    keep_window_open(flags.language());
    status
}

/// A file that is dropped on the program, or opened with it, comes as the only argument.
fn open_lone_file(mut words: Vec<OsString>) -> Vec<OsString> {
    if let [_, only] = &words[..]
        && Path::new(only).extension().is_some()
        && Path::new(only).is_file()
    {
        words.insert(1, "open".into());
    }
    words
}

/// Prints a usage error, or the help that was asked for, and exits.
fn exit_with(error: &clap::Error) -> ! {
    let _ = error.print();
    keep_window_open(Language::of_system());
    std::process::exit(error.exit_code())
}

fn dispatch(cli: &Cli, flags: &Flags) -> Result {
    match &cli.command {
        None if engine::is_engine_name() => engine::run(flags),
        None => play::menu(flags),
        Some(Command::Bingo(args)) => play::new_game(GameKind::Bingo, args, flags),
        Some(Command::Tictactoe(args)) => play::new_game(GameKind::TicTacToe, args, flags),
        Some(Command::Gomoku(args)) => play::new_game(GameKind::Gomoku, args, flags),
        Some(Command::Open(file)) => play::open(file, flags),
        Some(Command::Show(args)) => show::run(args, flags),
        Some(Command::Review(args)) => review::run(args, flags),
        Some(Command::Search(args)) => search::run(args, flags),
        Some(Command::Convert(args)) => convert::run(args, flags),
        Some(Command::Export(args)) => export::run(args, flags),
        #[cfg(feature = "ssh")]
        Some(Command::Party(args)) => party::run(args, flags),
        Some(Command::Cards(args)) => cards::run(args, flags),
        #[cfg(feature = "ssh")]
        Some(Command::Serve(args)) => serve::run(args, flags),
        #[cfg(feature = "ssh")]
        Some(Command::Invite(args)) => serve::invite(args),
        Some(Command::Simu(args)) => simu::run(args, flags),
        Some(Command::Arena(args)) => arena::run(args, flags),
        Some(Command::Grade(args)) => grade::run(args, flags),
        Some(Command::Tournament(args)) => tournament::run(args, flags),
        Some(Command::Engine) => engine::run(flags),
        Some(Command::Config) => config::run(flags),
        Some(Command::MinePuzzles(args)) => mine_puzzles::run(args, flags),
        Some(Command::Analyze(args)) => analyze::run(args, flags),
        Some(Command::Bench(args)) => bench::run(args),
        #[cfg(feature = "train")]
        Some(Command::Train(args)) => {
            train::run(args, flags).map_err(|error| format!("{error:#}").into())
        }
        Some(Command::Completions(args)) => manual::completions(args, Cli::command()),
        Some(Command::Man) => manual::man_page(Cli::command()),
    }
}
