//! A game as one viewer may see it. Screens draw only this, and a room sends only this.

use serde::{Deserialize, Serialize};

use super::{
    Act, ByPlayer, Clocks, Difficulty, Ending, GameOptions, Opponent, Participant, Phase, Player,
    Record, StatedResult,
};
use crate::games::bingo::CardDraft;
use crate::games::{AnyMove, AnyView, GameKind, Outcome, Seat};

/// A game as one viewer may see it. No field could hold another player's hidden card.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct GameView {
    pub(crate) id: Option<String>,
    pub(crate) options: GameOptions,
    pub(crate) players: ByPlayer<Participant>,
    pub(crate) names: ByPlayer<String>,
    /// The side of the board that each player holds.
    pub(crate) seats: ByPlayer<Seat>,
    /// False under Swap2 until somebody has taken a colour.
    pub(crate) has_sides: bool,

    /// The player whose secrets it shows.
    pub(crate) viewer: Option<Player>,
    /// The players that the viewer's keyboard or browser acts for.
    pub(crate) controlled: ByPlayer<bool>,
    /// The player who is called "you".
    pub(crate) reader: Option<Player>,
    /// The side that is drawn in the home colour, and whose Bingo card is at the left.
    pub(crate) home: Seat,

    pub(crate) position: AnyView,
    pub(crate) moves: Vec<AnyMove>,
    pub(crate) acts: Vec<Act>,
    /// Who has yet to write their Bingo card, and what the viewer has written so far.
    pub(crate) unfilled: ByPlayer<bool>,
    pub(crate) draft: CardDraft,

    /// Whose turn it is, or would be if the game were not over, and what they must do.
    pub(crate) to_act: Player,
    pub(crate) phase: Phase,
    /// Nobody can act yet, because the stones of a balanced opening are still being chosen.
    pub(crate) awaits_opening: bool,
    pub(crate) may_pass: bool,
    pub(crate) draw_offer: Option<Player>,
    pub(crate) clocks: Option<Clocks>,
    pub(crate) is_paused: bool,

    pub(crate) outcome: Option<Outcome>,
    pub(crate) ending: Option<Ending>,
    /// The result in another program's file, if nothing else ends the game.
    pub(crate) stated: Option<StatedResult>,
    pub(crate) is_drawn_by_passes: bool,
}

impl Record {
    /// The game as `viewer` may see it. With `None`, as an onlooker may.
    pub(crate) fn view(&self, viewer: Option<Player>) -> GameView {
        let reader = self.sole_person();
        GameView {
            id: self.id.clone(),
            options: self.options(),
            players: self.players,
            names: self.names.clone(),
            seats: ByPlayer::from_fn(|player| self.seat_of(player)),
            has_sides: self.has_sides(),
            viewer,
            controlled: ByPlayer::from_fn(|player| self.is_person(player)),
            reader,
            home: reader.map_or(Seat::First, |person| self.seat_of(person)),
            position: self.position_for(viewer),
            moves: self.moves().to_vec(),
            acts: self.acts(),
            unfilled: self.unfilled,
            draft: viewer.map(|own| self.drafts[own]).unwrap_or_default(),
            to_act: self.to_act(),
            phase: self.phase(),
            awaits_opening: false,
            may_pass: self.allows_passes(),
            draw_offer: None,
            clocks: None,
            is_paused: false,
            outcome: self.outcome(),
            ending: self.ending.clone(),
            stated: self.stated_result_only(),
            is_drawn_by_passes: self.is_drawn_by_passes(),
        }
    }

    /// The view for a list of games, where anybody may be looking: two people's cards stay hidden.
    pub(crate) fn preview(&self) -> GameView {
        self.view(self.sole_person())
    }
}

impl GameView {
    /// The same view for readers who did not play: nobody is called "you".
    pub(crate) fn for_others(mut self) -> Self {
        (self.reader, self.home) = (None, Seat::First);
        self
    }

    pub(crate) fn kind(&self) -> GameKind {
        self.position.kind()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    pub(crate) fn player_in(&self, seat: Seat) -> Player {
        Player::BOTH[usize::from(self.seats[Player::Opener] != seat)]
    }

    /// Whether the viewer only watches.
    pub(crate) fn is_watched(&self) -> bool {
        !self.controlled.0.contains(&true)
    }

    /// Whether the viewer plays, and the game is not over.
    pub(crate) fn is_playing(&self) -> bool {
        !self.is_over() && !self.is_watched()
    }

    pub(crate) fn is_own_turn(&self) -> bool {
        !self.is_over() && !self.awaits_opening && self.controlled[self.to_act]
    }

    /// The player that the viewer's next command is given for.
    pub(crate) fn acting_player(&self) -> Player {
        match self.is_own_turn() {
            true => self.to_act,
            false => self.player_in(self.home),
        }
    }

    /// What the viewer must do now, if anything. People at two screens write their cards at once.
    pub(crate) fn own_phase(&self) -> Option<&Phase> {
        match self.is_playing() && self.unfilled[self.acting_player()] {
            true => Some(&Phase::Fill),
            false => self.is_own_turn().then_some(&self.phase),
        }
    }

    pub(crate) fn is_filling(&self) -> bool {
        self.own_phase() == Some(&Phase::Fill)
    }

    /// Whether two people are changing places at one keyboard. No hidden card shows meanwhile.
    pub(crate) fn is_handing_over(&self) -> bool {
        self.viewer.is_none() && self.is_own_turn()
    }

    /// Whether the board must be hidden, so that nobody can study it while the clocks are stopped.
    pub(crate) fn is_covered(&self) -> bool {
        self.is_paused && !self.is_watched()
    }

    /// The viewer's player who has a draw offer to answer.
    pub(crate) fn asked_for_draw(&self) -> Option<Player> {
        Some(self.draw_offer?.other()).filter(|&asked| self.controlled[asked])
    }

    /// The level of the computer, in a game between it and one person.
    pub(crate) fn opponent_level(&self) -> Option<Difficulty> {
        match self.players[self.reader?.other()] {
            Participant::Computer(Opponent::Level(level)) => Some(level),
            _ => None,
        }
    }
}
