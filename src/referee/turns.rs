//! Whose turn it is in a record, and taking turns: moves, an opening's choices, undo and redo.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::tree::Step;
use super::{
    BALANCED_STONES, Cards, Choice, Clocks, Decision, OpeningRule, Phase, Player, Record, Refusal,
};
use crate::games::bingo::{Card, CardDraft};
use crate::games::{AnyGame, AnyMove, Game, GameKind, History, IllegalMove, Seat};

/// One thing that a player has done in their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) enum Act {
    Step(Step),
    Decision(Decision),
}

impl Act {
    pub(crate) fn by(self) -> Player {
        match self {
            Self::Step(Step { by, .. }) | Self::Decision(Decision { by, .. }) => by,
        }
    }

    fn milliseconds(self) -> u32 {
        match self {
            Self::Step(Step { milliseconds, .. })
            | Self::Decision(Decision { milliseconds, .. }) => milliseconds,
        }
    }
}

impl Record {
    /// The side of the board that `player` holds.
    pub(crate) fn seat_of(&self, player: Player) -> Seat {
        let taken = |decision: &Decision| match decision.choice {
            Choice::Take(seat) if decision.by == player => Some(seat),
            Choice::Take(seat) => Some(seat.other()),
            _ => None,
        };
        self.decisions
            .iter()
            .rev()
            .find_map(taken)
            .unwrap_or(player.first_seat())
    }

    pub(crate) fn player_in(&self, seat: Seat) -> Player {
        match self.seat_of(Player::Opener) == seat {
            true => Player::Opener,
            false => Player::Responder,
        }
    }

    /// Whether the players have their colours. Under Swap2 they have none until one is chosen.
    pub(crate) fn has_sides(&self) -> bool {
        let is_taking = |decision: &Decision| matches!(decision.choice, Choice::Take(_));
        self.regulations.opening != OpeningRule::Swap2 || self.decisions.iter().any(is_taking)
    }

    #[inline]
    fn turn(&self) -> (Player, Phase) {
        if let Some(player) = Player::BOTH
            .into_iter()
            .find(|&player| self.unfilled[player])
        {
            return (player, Phase::Fill);
        }
        let to_move = || self.player_in(self.history.position().to_move());
        if !self.regulations.opening.has_choices() {
            return (to_move(), Phase::Move);
        }
        let (phase, player) = (self.regulations.opening).phase(self.moves().len(), &self.decisions);
        (player.unwrap_or_else(to_move), phase)
    }

    /// Whose turn it is, or would be if the game were not over.
    pub(crate) fn to_act(&self) -> Player {
        self.turn().0
    }

    pub(crate) fn phase(&self) -> Phase {
        self.turn().1
    }

    pub(crate) fn decisions(&self) -> &[Decision] {
        &self.decisions
    }

    /// How many of the first moves belong to the opening rule. A review does not judge them.
    pub(crate) fn opening_length(&self) -> usize {
        let by_rule = self.regulations.opening.length(&self.decisions);
        by_rule.max(self.prescribed)
    }

    /// How many moves were on the board before anybody acted.
    fn given_moves(&self) -> usize {
        BALANCED_STONES * usize::from(self.regulations.opening == OpeningRule::Balanced)
    }

    /// The moves and opening choices, in the order in which they were made.
    pub(crate) fn acts(&self) -> Vec<Act> {
        let mut acts = Vec::from_iter(
            self.tree
                .main_line()
                .skip(self.given_moves())
                .map(Act::Step),
        );
        for &decision in self.decisions.iter().rev() {
            acts.insert(decision.after, Act::Decision(decision));
        }
        acts
    }

    /// The clocks after the present turn has taken this many milliseconds.
    pub(super) fn clocks_after(&self, milliseconds: u32) -> Option<Clocks> {
        let time = |milliseconds: u32| Duration::from_millis(milliseconds.into());
        self.regulations.clock.allowance()?;
        let acts = self
            .acts()
            .into_iter()
            .map(|act| (act.by(), time(act.milliseconds())));
        self.regulations
            .clock
            .clocks(acts, (self.to_act(), time(milliseconds)))
    }

    pub(super) fn have_clocks_started(&self) -> bool {
        self.clocks_after(0)
            .is_some_and(|clocks| clocks.running.is_some())
    }

    /// Checks whether the player to act may play or offer `mv`.
    pub(crate) fn check(&self, mv: AnyMove) -> Result<(), Refusal> {
        let position = self.history.position();
        if self.ending.is_some() || self.stated.is_some() {
            return Err(IllegalMove::GameOver.into());
        }
        match (self.phase(), mv, position.as_gomoku()) {
            (Phase::Move, ..) => {}
            (Phase::Fill, ..) => return Err(Refusal::CardNotFilled),
            (phase, AnyMove::Place(point), Some(game)) => phase.check_placement(game, point)?,
            _ => return Err(Refusal::NoPass),
        }
        Ok(position.check(mv)?)
    }

    /// Adds a move to the main line. While fifth stones are being offered, it offers the move instead.
    pub(crate) fn play(&mut self, mv: AnyMove, milliseconds: u32) -> Result<Act, Refusal> {
        self.check(mv)?;
        let act = match (self.turn(), mv) {
            ((_, Phase::Offer(_)), AnyMove::Place(point)) => {
                self.decision(Choice::Offer(point), milliseconds)
            }
            ((by, _), _) => Act::Step(Step {
                by,
                mv,
                milliseconds,
            }),
        };
        self.advance(act)
    }

    pub(crate) fn choose(&mut self, choice: Choice, milliseconds: u32) -> Result<Act, Refusal> {
        match self.phase() {
            _ if self.is_over() => Err(IllegalMove::GameOver.into()),
            Phase::Choose(choices) if choices.contains(&choice) => {
                self.advance(self.decision(choice, milliseconds))
            }
            _ => Err(Refusal::NoSuchChoice),
        }
    }

    fn decision(&self, choice: Choice, milliseconds: u32) -> Act {
        Act::Decision(Decision {
            after: self.moves().len(),
            by: self.to_act(),
            choice,
            milliseconds,
        })
    }

    /// Sets the Bingo card of `player`. Two people may finish their cards in either order.
    pub(super) fn fill(&mut self, player: Player, card: Card) -> Result<(), Refusal> {
        match self.history.position() {
            _ if self.is_over() => return Err(IllegalMove::GameOver.into()),
            AnyGame::Bingo(game) if self.unfilled[player] => {
                self.history = History::new(game.with_card(self.seat_of(player), card).into());
            }
            _ => return Err(Refusal::NoSuchChoice),
        }
        (self.unfilled[player], self.drafts[player]) = (false, CardDraft::default());
        Ok(())
    }

    /// Notes the numbers that `player` has written so far.
    pub(super) fn draft(&mut self, player: Player, draft: CardDraft) -> Result<(), Refusal> {
        if !self.unfilled[player] {
            return Err(Refusal::NoSuchChoice);
        }
        self.drafts[player] = draft;
        Ok(())
    }

    /// Prepares a seat for a new player. In Bingo it gets a new `card`, as the old one was seen.
    pub(super) fn free_seat(&mut self, player: Player, card: Card) {
        self.names[player].clear();
        if let AnyGame::Bingo(start) = self.history.position_after(0) {
            let mut history = History::new(start.with_card(self.seat_of(player), card).into());
            if self.moves().iter().all(|&mv| history.play(mv).is_ok()) {
                self.history = history;
            }
            self.unfilled[player] = self.regulations.cards == Cards::Own && self.moves().is_empty();
            self.drafts[player] = CardDraft::default();
        }
    }

    /// Whether a player has made a move or a choice, or has written on a card.
    pub(crate) fn has_work(&self) -> bool {
        let has_written = |&player: &Player| {
            self.drafts[player] != CardDraft::default()
                || self.regulations.cards == Cards::Own && !self.unfilled[player]
        };
        !self.acts().is_empty()
            || self.kind() == GameKind::Bingo && Player::BOTH.iter().any(has_written)
    }

    pub(crate) fn has_acted(&self, player: Player) -> bool {
        self.acts().iter().any(|act| act.by() == player)
    }

    /// Takes back the ending, or else the latest act. Returns whether there was one.
    pub(crate) fn undo(&mut self) -> bool {
        let ended_off_the_board = self.ending.is_some() || self.stated_result_only().is_some();
        (self.ending, self.stated) = (None, None);
        let moves = self.moves().len();
        if ended_off_the_board || self.decisions.pop_if(|it| it.after == moves).is_some() {
            return true;
        }
        if moves > self.given_moves() {
            self.tree.pop_main_move();
            self.history.undo();
            self.prescribed = self.prescribed.min(moves - 1);
        }
        self.moves().len() < moves
    }

    pub(super) fn advance(&mut self, act: Act) -> Result<Act, Refusal> {
        match act {
            Act::Step(step) => {
                self.history.play(step.mv)?;
                self.tree.advance(step);
            }
            Act::Decision(decision) => self.decisions.push(decision),
        }
        Ok(act)
    }
}
