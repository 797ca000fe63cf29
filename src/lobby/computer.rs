//! Games against the computer. The lobby only says when it must act, and its owner does the thinking.

use std::time::Duration;

use super::room::Room;
use super::{Lobby, RoomId};
use crate::referee::{Command, MatchEvent, Opponent, Participant, Player, Situation};

/// What the computer is asked in one room.
#[derive(Debug)]
pub(crate) struct ComputerTurn {
    pub(crate) room: RoomId,
    pub(crate) number: u64,
    pub(crate) player: Player,
    pub(crate) opponent: Opponent,
    pub(crate) situation: Situation,
}

impl Room {
    pub(super) fn computer(&self) -> Option<(Player, Opponent)> {
        Player::BOTH
            .into_iter()
            .find_map(|player| match self.record().players[player] {
                Participant::Computer(opponent) => Some((player, opponent)),
                Participant::Human | Participant::External => None,
            })
    }

    /// The computer's turn, if it is due and has not been given out yet. It waits for an absent player.
    pub(super) fn turn_for_computer(&mut self, now: Duration) -> Option<Box<ComputerTurn>> {
        let (player, opponent) = self.computer()?;
        self.game
            .program_to_ask()
            .zip(self.players_present().next())?;
        let number = self.turn_number;
        (self.asked_computer.replace(number) != Some(number)).then(|| {
            Box::new(ComputerTurn {
                room: self.id().clone(),
                number,
                player,
                opponent,
                situation: self.game.situation(player, now),
            })
        })
    }
}

impl Lobby {
    /// Takes the answer to the [`ComputerTurn`] of this `number`. An outdated one is dropped.
    pub(crate) fn computer_acts(
        &mut self,
        id: &RoomId,
        number: u64,
        command: Command,
        now: Duration,
    ) {
        self.in_room(id, now, |room, _, told| {
            if let Some((player, _)) = room.computer().filter(|_| room.turn_number == number)
                && room.apply(player, command, now) == Ok(MatchEvent::DrawDeclined)
            {
                room.decline(player, told);
            }
        });
    }
}
