//! What the app is started with.

use std::net::SocketAddr;

use crate::coach::Statistics;
use crate::document::Document;
use crate::formats::Opened;
use crate::games::GameKind;
use crate::lobby::ClientMessage;
use crate::players::PlayerSpec;
use crate::referee::ByPlayer;
use crate::store::{LoadedConfig, MenuState, Store};
use crate::text::{Language, Phrase};

/// Everything that the command line hands to the screen.
pub(crate) struct Launch {
    pub(crate) store: Store,
    pub(crate) config: LoadedConfig,
    pub(crate) seed: u64,
    pub(crate) start: Start,
    /// Warnings to show on the first screen.
    pub(crate) notes: Vec<Phrase>,
}

/// The first screen.
pub(crate) enum Start {
    Menu,
    /// The menu, until the lobby's answer to this message leads to a room.
    Online(ClientMessage),
    /// A party, with the address of its page if one was asked for.
    Party(Option<SocketAddr>),
    /// A new game. Without `players`, the settings say who plays and who starts.
    New {
        game: GameKind,
        players: Option<ByPlayer<PlayerSpec>>,
    },
    Open(Opened),
    /// A game that was given as text rather than as a file.
    Pasted(Opened),
}

/// Whose machine the app runs on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum AppMode {
    /// The player's own machine.
    #[default]
    Home,
    /// A server started with `inarow serve`.
    Club,
    /// The machine of a friend, who has invited the player to one game or to a party.
    Friend,
}

/// Facts that the app cannot find out itself, because it reads neither the disk nor the clock.
#[derive(Default)]
pub(crate) struct Environment {
    pub(crate) seed: u64,
    /// The game that Continue brings back.
    pub(crate) latest: Option<Document>,
    pub(crate) menu: MenuState,
    /// The results so far, which the level of the first game may depend on.
    pub(crate) statistics: Statistics,
    /// The names of the built-in and the user's themes.
    pub(crate) themes: Vec<String>,
    /// Days since 1970, in local time.
    pub(crate) today: u64,
    pub(crate) warnings: Vec<Phrase>,
    /// The system's language, which is used unless the settings name another.
    pub(crate) language: Language,
    pub(crate) mode: AppMode,
    /// The login name, with its secret, that gets a visitor their seat back.
    pub(crate) return_name: Option<String>,
    /// The address of the server's home page, if it has one.
    pub(crate) page_address: Option<String>,
    /// The user is a guest without a key, whose files are deleted when they leave.
    pub(crate) is_visitor: bool,
    /// The message to show if a guest has no space left for another game.
    pub(crate) store_is_full: Option<Phrase>,
}
