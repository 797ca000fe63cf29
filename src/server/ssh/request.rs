//! The words that may follow the host's name on an `ssh` line.

use crate::group::tournament::Export;
use crate::lobby::{ClientMessage, RoomId, validate_name};
use crate::server::ServerKind;
use crate::text::{Phrase, tr};

pub(super) enum Request {
    /// The arcade, with the first message to the lobby.
    Visit(ClientMessage),
    /// A file of the tournament with this name.
    Export(Export, String),
}

fn first_word(text: &str) -> (&str, &str) {
    text.trim().split_once(' ').unwrap_or((text.trim(), ""))
}

impl Request {
    pub(super) fn parse(command: &str, server: &ServerKind) -> Result<Self, Phrase> {
        let name = |typed: &str| validate_name(typed).map(str::to_owned);
        Ok(Self::Visit(match (server, first_word(command)) {
            (ServerKind::Table(room), ("", _)) => ClientMessage::Enter(room.clone()),
            (ServerKind::Party, ("", _)) => ClientMessage::EnterParty(String::new()),
            (ServerKind::Table(_) | ServerKind::Party, _) => return Err(tr!("door.no_commands")),
            (_, ("", _)) => ClientMessage::Return,
            (_, ("party", "")) => ClientMessage::OpenParty,
            (_, (_, "")) => return Err(tr!("door.usage")),
            (_, ("party", party)) => ClientMessage::EnterParty(name(party)?),
            (_, ("tournament", tournament)) => ClientMessage::EnterTournament(name(tournament)?),
            (_, (what, tournament)) if let Ok(what) = what.parse() => {
                return Ok(Self::Export(what, name(tournament)?));
            }
            (_, ("watch", rest)) => match first_word(rest) {
                (game, room)
                    if let Ok(game) = game.parse()
                        && !room.is_empty() =>
                {
                    ClientMessage::Watch(RoomId::new(game, &name(room)?))
                }
                _ => return Err(tr!("door.usage")),
            },
            (ServerKind::Club(_, settings), (game, room)) => {
                let game = game.parse().map_err(|_| tr!("door.usage"))?;
                ClientMessage::EnterOrOpen(name(room)?, settings.options(game))
            }
        }))
    }
}
