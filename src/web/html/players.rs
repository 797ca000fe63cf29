//! The two players, with their clocks and their score.

use maud::{Markup, html};

use super::{Words, board, face};
use crate::games::BoardView;
use crate::referee::{ByPlayer, Clocks, GameView, Opponent, Participant, Player};
use crate::text::tr;
use crate::ui::Scene;

/// What a room adds to the players of its game.
#[derive(Default)]
pub(super) struct Standing {
    pub(super) clocks: Option<Clocks>,
    pub(super) wins: ByPlayer<usize>,
    pub(super) is_absent: ByPlayer<bool>,
}

pub(super) fn both(words: Words, game: &GameView, scene: &Scene, standing: &Standing) -> Markup {
    let home = game.player_in(game.home);
    html! {
        div.players {
            @for player in [home, home.other()] {
                @let is_to_act = !game.is_over() && game.to_act == player;
                div.player.home[player == home].active[is_to_act].absent[standing.is_absent[player]] {
                    @if let Participant::Computer(Opponent::Level(level)) = game.players[player] { (face(level)) }
                    @if game.has_sides {
                        @let seat = game.seats[player];
                        span class={ "badge " (board::piece(scene, seat)) } role="img" aria-label=(words.of(game.position.side_name(seat))) {}
                    }
                    b { (words.of(game.name(player).short)) }
                    @if standing.wins.0 != [0; 2] {
                        span.wins role="img" aria-label=(words.of(tr!("web.wins", count = standing.wins[player]))) { (standing.wins[player]) }
                    }
                    @if let Some(clocks) = &standing.clocks { (clock(clocks, player)) }
                }
            }
        }
    }
}

/// The script counts a running clock down from `data-left`, and warns from `data-low` on.
fn clock(clocks: &Clocks, player: Player) -> Markup {
    let left = (clocks.running == Some(player)).then(|| clocks.left[player].as_millis());
    html! {
        span.clock.low[clocks.is_low(player)] role="timer" data-left=[left] data-low=(clocks.warning_time().as_millis()) { (clocks.display_time(player)) }
    }
}
