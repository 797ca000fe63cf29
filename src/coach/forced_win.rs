//! Short forced wins in any of the games. Budgets count nodes, so the answers never vary.

use super::{Coach, after};
use crate::ai::gomoku::{Engine, Proof};
use crate::ai::{Budget, Cancel};
use crate::games::{AnyGame, AnyMove, Game, GameKind, Outcome, Seat};

pub(super) const NODES_TO_PROVE: u64 = 30_000;

/// The longest win that a person can be expected to see coming, in moves of both sides. In Bingo
/// the perfect result changes with almost every call, so only the next one counts.
pub(crate) fn horizon(game: GameKind) -> u32 {
    match game {
        GameKind::Bingo => 1,
        GameKind::TicTacToe => 5,
        GameKind::Gomoku => 13,
    }
}

/// The same for the player's own win. In Bingo, whoever first comes within one call wins the race.
pub(super) fn own_horizon(game: GameKind) -> u32 {
    horizon(game).max(3)
}

impl Coach {
    /// The quickest win of `seat` against the toughest defence, if one within `plies` is proved.
    pub(super) fn forced_win(
        &mut self,
        position: &AnyGame,
        seat: Seat,
        plies: u32,
        nodes: u64,
    ) -> Option<Vec<AnyMove>> {
        let Some(game) = position.as_gomoku().filter(|game| game.outcome().is_none()) else {
            return minimax(position, seat, plies);
        };
        let prove = if game.to_move() == seat {
            Engine::prove_win
        } else {
            Engine::prove_loss
        };
        match prove(
            &mut self.gomoku,
            game,
            plies,
            &Budget::nodes(nodes),
            &Cancel::default(),
        ) {
            Proof::Win(line) => Some(line.into_iter().map(AnyMove::from).collect()),
            Proof::NoWin | Proof::Unknown => None,
        }
    }
}

fn minimax(position: &AnyGame, seat: Seat, plies: u32) -> Option<Vec<AnyMove>> {
    if let Some(outcome) = position.outcome() {
        return (outcome == Outcome::Win(seat)).then(Vec::new);
    }
    let plies = plies.checked_sub(1)?;
    let lines = position.legal_moves().into_iter().map(|mv| {
        let mut line = minimax(&after(position, mv)?, seat, plies)?;
        line.insert(0, mv);
        Some(line)
    });
    match position.to_move() == seat {
        true => lines.flatten().min_by_key(Vec::len),
        false => lines
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .max_by_key(Vec::len),
    }
}
