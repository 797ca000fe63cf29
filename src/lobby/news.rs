//! What every front end says about a room: who is missing, and what has been proposed.

use super::room::MAX_ABSENCE;
use super::{Presence, Proposal, RoomView};
use crate::referee::Player;
use crate::text::{Phrase, tr};

/// What the reader of a room's news can do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Response {
    Answer(Proposal),
    SitDown,
    ClaimWin,
    CallOff,
    HandOver,
}

impl RoomView {
    /// The round that the game is a part of, and who is watching it.
    pub(crate) fn subtitle(&self) -> Option<Phrase> {
        let round = self
            .tournament
            .as_ref()
            .map(|(_, board)| tr!("contest.round", round = board.round + 1));
        let watchers = match self.game.is_watched() {
            true => Some(tr!("table.watching")),
            false => (self.watchers > 0).then(|| tr!("table.watchers", count = self.watchers)),
        };
        (round.is_some() || watchers.is_some())
            .then(|| Phrase::list(round.into_iter().chain(watchers), " · "))
    }

    pub(crate) fn news(&self) -> Option<(Phrase, Option<Response>)> {
        let Self { game, allowed, .. } = self;
        let name = |player| game.name(player).short;
        let waiting = |by: Player| (tr!("table.asked", name = name(by.other())), None);
        let proposal = self.proposal.map(|(by, proposal)| match proposal {
            _ if game.controlled[by] => waiting(by),
            Proposal::Undo => (
                tr!("table.asks_undo", name = name(by)),
                Some(Response::Answer(proposal)),
            ),
            Proposal::Rematch => (
                tr!("table.asks_rematch", name = name(by)),
                Some(Response::Answer(proposal)),
            ),
        });
        (allowed.call_off && !allowed.claim_win)
            .then(|| {
                (
                    tr!("table.silent", name = name(game.to_act)),
                    Some(Response::CallOff),
                )
            })
            .or(Player::BOTH.into_iter().find_map(|it| self.absence_of(it)))
            .or(proposal.map(|(text, response)| (text, response.filter(|_| !game.is_watched()))))
            .or(game
                .draw_offer
                .filter(|&by| game.controlled[by])
                .map(waiting))
    }

    fn absence_of(&self, player: Player) -> Option<(Phrase, Option<Response>)> {
        let Self { game, allowed, .. } = self;
        let (name, minutes) = (game.name(player).short, MAX_ABSENCE.as_secs() / 60);
        Some(match self.presence[player] {
            Presence::Present => return None,
            _ if game.is_over() && self.tournament.is_some() => return None,
            _ if self.tournament.is_some() && game.acts.iter().all(|act| act.by() != player) => {
                (tr!("contest.not_come_yet", name = name), None)
            }
            Presence::Vacant if game.is_watched() => {
                (tr!("table.seat_is_free"), Some(Response::SitDown))
            }
            // Only a host's table has no name.
            Presence::Vacant if self.id.name.is_empty() => (tr!("friend.awaiting"), None),
            Presence::Vacant => (tr!("table.awaiting", room = self.id.name), None),
            _ if game.is_over() => (tr!("table.has_left", name = name), None),
            _ if allowed.claim_win => (
                tr!("table.long_away", name = name, minutes = minutes),
                Some(Response::ClaimWin),
            ),
            _ if allowed.hand_over => (tr!("friend.may_hand_over"), Some(Response::HandOver)),
            Presence::Away | Presence::LongAway => (tr!("table.away", name = name), None),
        })
    }
}
