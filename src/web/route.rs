//! The page's addresses, relative to its home page.

use std::fmt;

use percent_encoding::percent_decode_str;

use crate::games::GameKind;
use crate::lobby::{GroupId, RoomId, in_address};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    Home,
    Ladder,
    NewGame(GameKind),
    /// A room, which is opened if there is none of its name.
    Room(RoomId),
    /// A room that must exist already.
    Table(RoomId),
    Watch(RoomId),
    NewTournament,
    Group(GroupId),
    /// The player's stored games, and one of them by its file's name.
    Games,
    Game(String),
}

impl Route {
    pub(crate) fn parse(path: &str) -> Option<Self> {
        let parts = path.split('/').filter(|part| !part.is_empty());
        let parts: Vec<_> = parts
            .map(|part| percent_decode_str(part).decode_utf8().ok())
            .collect::<Option<_>>()?;
        let room = |game: &str, name| Some(RoomId::new(game.parse().ok()?, name));
        Some(match Vec::from_iter(parts.iter().map(|part| &**part))[..] {
            [] => Self::Home,
            ["ladder"] => Self::Ladder,
            ["tournament"] => Self::NewTournament,
            ["tournament", name] => Self::Group(GroupId::Tournament(name.to_owned())),
            ["party", name] => Self::Group(GroupId::Party(name.to_owned())),
            ["games"] => Self::Games,
            ["games", file] => Self::Game(file.to_owned()),
            [game] => Self::NewGame(game.parse().ok()?),
            [game, name] => Self::Room(room(game, name)?),
            ["table", game, name] => Self::Table(room(game, name)?),
            ["watch", game, name] => Self::Watch(room(game, name)?),
            _ => return None,
        })
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (prefix, room) = match self {
            Self::Home => return Ok(()),
            Self::Ladder => return f.write_str("ladder"),
            Self::NewGame(game) => return game.fmt(f),
            Self::Games => return f.write_str("games"),
            Self::Game(file) => return write!(f, "games/{}", in_address(file)),
            Self::NewTournament => return f.write_str("tournament"),
            Self::Group(group) => return f.write_str(&group.path()),
            Self::Room(room) => ("", room),
            Self::Table(room) => ("table/", room),
            Self::Watch(room) => ("watch/", room),
        };
        write!(f, "{prefix}{}/{}", room.game, in_address(&room.name))
    }
}
