//! The menu, the three games and `inarow open`: on the screen if there is one, else line by line.

use std::io::{self, IsTerminal};

use super::flags::{self, Flags};
use super::game_file::GameFile;
use super::plain;
use crate::app::{Launch, Start};
use crate::games::{BySeat, GameKind};
use crate::players::PlayerSpec;
use crate::store::{LoadedConfig, Store};
use crate::terminal;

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
    if has_screen(flags) {
        return on_screen(flags.config()?, Start::Menu, flags);
    }
    plain::Console::new(flags.settings()?, flags.seed()).menu()
}

pub(super) fn new_game(game: GameKind, args: &Args, flags: &Flags) -> anyhow::Result<()> {
    let players = args.p1.clone().zip(args.p2.clone());
    let players = players.map(|(first, second)| BySeat::new(first, second));
    if let Some(BySeat(players)) = &players {
        flags::check_players(game, players)?;
    }
    if has_screen(flags) {
        return on_screen(flags.config()?, Start::New { game, players }, flags);
    }
    plain::Console::new(flags.settings()?, flags.seed()).new_game(game, players)
}

pub(super) fn open(source: &GameFile, flags: &Flags) -> anyhow::Result<()> {
    if has_screen(flags) {
        let config = flags.config()?;
        let start = Start::Open {
            file: source.file.clone(),
            opened: source.read(flags)?,
        };
        return on_screen(config, start, flags);
    }
    let settings = flags.settings()?;
    let opened = source.read(flags)?;
    opened.notes.iter().for_each(super::output::warn);
    plain::Console::new(settings, flags.seed()).resume(opened.record)
}

fn on_screen(config: LoadedConfig, start: Start, flags: &Flags) -> anyhow::Result<()> {
    // Also on stderr, where they can still be read after the screen has closed.
    config.warnings.iter().for_each(super::output::warn);
    terminal::run(Launch {
        store: Store::locate(),
        notes: config.warnings.clone(),
        config,
        seed: flags.seed(),
        start,
    })
}

fn has_screen(flags: &Flags) -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    !flags.plain && !is_dumb && io::stdin().is_terminal() && io::stdout().is_terminal()
}
