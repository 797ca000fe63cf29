//! What each person in a room is shown.

use std::time::Duration;

use super::room::Room;
use super::{Allowed, GuestId, Presence, RoomView};
use crate::referee::{ByPlayer, GameView, Player};

impl Room {
    pub(super) fn view(&self, guest: GuestId, now: Duration) -> Box<RoomView> {
        let (viewer, (wins, draws)) = (self.player(guest), self.score());
        Box::new(RoomView {
            id: self.id().clone(),
            game: GameView {
                controlled: ByPlayer::from_fn(|player| viewer == Some(player)),
                reader: viewer,
                home: self.record().seat_of(viewer.unwrap_or(Player::Opener)),
                ..self.game.view(viewer, now)
            },
            finished: self.is_over().then(|| self.document(now)),
            presence: self.presence(now),
            wins,
            draws,
            watchers: self.watchers().len(),
            proposal: self.proposal,
            allowed: self.allowed(viewer, now),
            tournament: self.tournament.clone(),
        })
    }

    pub(super) fn allowed(&self, player: Option<Player>, now: Duration) -> Allowed {
        let Some(player) = player else {
            return Allowed {
                sit_down: self.is_open(),
                ..Allowed::default()
            };
        };
        let (play, opponent) = (!self.is_over(), self.presence(now)[player.other()]);
        let has_waited = self
            .may_call_off_at(player, now)
            .is_some_and(|due| due <= now);
        let resign = play && opponent != Presence::Vacant;
        let is_offered_draw = self.game.turn().draw_offer == Some(player.other());
        Allowed {
            play,
            undo: play && (self.computer().is_some() || self.check_offer(player).is_ok()),
            hint: play && self.computer().is_some(),
            resign,
            draw: resign && (is_offered_draw || self.check_offer(player).is_ok()),
            say: self.computer().is_none(),
            rematch: !play && self.tournament.is_none(),
            // In a tournament, the organiser's wait decides about somebody who has not begun.
            claim_win: play
                && opponent == Presence::LongAway
                && (self.tournament.is_none() || self.record().has_acted(player.other())),
            // A private game is not rated, so either player can simply leave it.
            call_off: has_waited && !self.is_private && self.tournament.is_none(),
            hand_over: self.is_private
                && self.absent_player().is_some()
                && !self.watchers().is_empty(),
            sit_down: false,
        }
    }
}
