//! The menu, the three games and `inarow open`: on the screen if there is one, else line by line.

use std::io::{self, IsTerminal};

use super::flags::{self, Flags};
use super::game_file::GameFile;
use super::plain;
use crate::games::{BySeat, GameKind};
use crate::players::PlayerSpec;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Without players, you play the computer.

Examples:
  inarow bingo --lines 3 --hidden
  inarow tictactoe human human
  inarow gomoku expert human --rule renju
  inarow gomoku human agent:mine.py --plain")]
pub(super) struct Args {
    /// Moves first: human, a difficulty, random, greedy (Bingo), agent:FILE.py or engine:COMMAND
    /// (Gomoku)
    #[arg(value_parser = flags::player, requires = "p2")]
    p1: Option<PlayerSpec>,
    /// Moves second
    #[arg(value_parser = flags::player)]
    p2: Option<PlayerSpec>,
}

pub(super) fn menu(flags: &Flags) -> anyhow::Result<()> {
    plain::Console::new(flags.settings()?, flags.seed()).menu()
}

pub(super) fn new_game(game: GameKind, args: &Args, flags: &Flags) -> anyhow::Result<()> {
    let settings = flags.settings()?;
    let players = args.p1.clone().zip(args.p2.clone());
    let players = players.map(|(first, second)| BySeat::new(first, second));
    if let Some(BySeat(players)) = &players {
        flags::check_players(game, players)?;
    }
    plain::Console::new(settings, flags.seed()).new_game(game, players)
}

pub(super) fn open(source: &GameFile, flags: &Flags) -> anyhow::Result<()> {
    let settings = flags.settings()?;
    let opened = source.read(flags)?;
    opened.notes.iter().for_each(super::output::warn);
    plain::Console::new(settings, flags.seed()).resume(opened.record)
}

fn has_screen(flags: &Flags) -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    !flags.plain && !is_dumb && io::stdin().is_terminal() && io::stdout().is_terminal()
}
