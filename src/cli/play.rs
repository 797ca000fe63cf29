//! The menu, the three games and `inarow open`: on the screen if there is one, else line by line.

use std::io::{self, IsTerminal};

use super::flags::{self, Flags};
use super::game_file::GameFile;
use super::{Printer, Result, plain};
use crate::app::{Launch, Start};
use crate::games::GameKind;
use crate::players::PlayerSpec;
use crate::referee::ByPlayer;
use crate::runtime::Host;
use crate::store::{LoadedConfig, Store};
use crate::terminal;

#[cfg(feature = "ssh")]
const HOST: Option<Host> = Some(crate::server::host);
#[cfg(not(feature = "ssh"))]
const HOST: Option<Host> = None;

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

pub(super) fn menu(flags: &Flags) -> Result {
    launch(flags.config()?, Start::Menu, flags)
}

pub(super) fn new_game(game: GameKind, args: &Args, flags: &Flags) -> Result {
    let config = flags.config()?;
    let players = args.p1.clone().zip(args.p2.clone());
    let players = players.map(|(first, second)| ByPlayer([first, second]));
    let named = players.as_ref().map_or(&[][..], |both| &both.0);
    flags.check_game(game, named, &config.settings)?;
    launch(config, Start::New { game, players }, flags)
}

pub(super) fn open(source: &GameFile, flags: &Flags) -> Result {
    let config = flags.config()?;
    let opened = source.read_and_list(source.game.is_none() && has_screen(flags), flags)?;
    let start = if source.is_text() {
        Start::Pasted(opened)
    } else {
        Start::Open(opened)
    };
    launch(config, start, flags)
}

pub(super) fn launch(config: LoadedConfig, start: Start, flags: &Flags) -> Result {
    // The screen shows them too, but on stderr they can still be read after it has closed.
    let printer = Printer(config.settings.language());
    printer.warn_of_all(&config.warnings);
    if has_screen(flags) {
        let launch = Launch {
            store: Store::locate(),
            notes: config.warnings.clone(),
            config,
            seed: flags.seed(),
            start,
        };
        return Ok(terminal::run(launch, HOST)?);
    }
    let console = plain::Console::new(config.settings, Store::locate(), flags.seed());
    match start {
        Start::Menu | Start::Online(_) | Start::Party(_) => console.menu(),
        Start::New { game, players } => console.new_game(game, players),
        Start::Open(opened) | Start::Pasted(opened) => {
            printer.warn_of_all(&opened.notes);
            console.resume(opened.document)
        }
    }
}

pub(super) fn has_screen(flags: &Flags) -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    !flags.plain && !is_dumb && io::stdin().is_terminal() && io::stdout().is_terminal()
}
