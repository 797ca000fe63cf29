//! The moves of a game, with undo.

use super::game::HistoryOnly;
use super::{Game, IllegalMove, Outcome};

/// A game from its starting position to now.
///
/// ```
/// use inarow::games::tictactoe::{Mark, TicTacToe};
/// use inarow::games::{History, Point};
///
/// let centre = Point::new(1, 1);
/// let mut history = History::new(TicTacToe::new(Mark::X));
/// history.play(centre)?;
/// assert!(history.undo());
/// assert_eq!(history.position().mark_at(centre), None);
/// # Ok::<(), inarow::games::IllegalMove>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct History<G: Game> {
    position: G,
    played: Vec<G::Move>,
}

impl<G: Game> History<G> {
    /// A game that begins at `start`.
    pub fn new(start: G) -> Self {
        Self {
            position: start,
            played: Vec::with_capacity(32),
        }
    }

    /// The position now.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The moves that led to it.
    pub fn moves(&self) -> &[G::Move] {
        &self.played
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome()
    }

    /// Plays `mv`. A refused move changes nothing.
    pub fn play(&mut self, mv: G::Move) -> Result<(), IllegalMove> {
        self.position.play(mv)?;
        self.played.push(mv);
        Ok(())
    }

    /// Takes back the latest move. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(latest) = self.played.pop() else {
            return false;
        };
        self.position.take_back(latest, HistoryOnly);
        true
    }

    /// The game as it stood after its first `moves` moves.
    pub(crate) fn truncated(&self, moves: usize) -> Self {
        let mut earlier = self.clone();
        while earlier.played.len() > moves {
            earlier.undo();
        }
        earlier
    }

    /// The position after the first `moves` moves; the starting one for 0.
    pub(crate) fn position_after(&self, moves: usize) -> G {
        self.truncated(moves).position
    }

    pub(crate) fn move_names(&self) -> Vec<String> {
        self.played
            .iter()
            .map(|&mv| self.position.move_name(mv))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::testing::{any_history, any_start, proptest_config};

    #[derive(Clone, Debug)]
    enum Step {
        Play(Index),
        Undo,
    }

    fn any_step() -> impl Strategy<Value = Step> {
        prop_oneof![5 => any::<Index>().prop_map(Step::Play), 2 => Just(Step::Undo)]
    }

    proptest! {
        #![proptest_config(proptest_config(300))]

        #[test]
        fn moves_and_undos_equal_a_fresh_replay(
            start in any_start(),
            steps in prop::collection::vec(any_step(), 0..150),
        ) {
            let mut history = History::new(start.clone());
            // The model: a line of moves, and how far along it the game stands.
            let (mut line, mut at) = (Vec::new(), 0);
            for step in steps {
                match step {
                    Step::Play(pick) => {
                        let legal = history.position().legal_moves();
                        if !legal.is_empty() {
                            history.play(*pick.get(&legal)).unwrap();
                            line.truncate(at);
                            line.push(*pick.get(&legal));
                            at += 1;
                        }
                    }
                    Step::Undo => {
                        prop_assert_eq!(history.undo(), at > 0);
                        at = at.saturating_sub(1);
                    }
                }
                let mut fresh = start.clone();
                line[..at].iter().for_each(|&mv| fresh.play(mv).unwrap());
                prop_assert_eq!(history.moves(), &line[..at]);
                prop_assert_eq!(history.position(), &fresh);
            }
        }

        #[test]
        fn a_game_goes_on_exactly_while_it_has_legal_moves(history in any_history()) {
            let position = history.position();
            prop_assert_eq!(position.outcome().is_some(), position.legal_moves().is_empty());
            for mv in position.legal_moves() {
                prop_assert_eq!(position.check(mv), Ok(()));
                prop_assert_eq!(position.parse_move(&position.move_name(mv)), Ok(mv));
            }
        }
    }
}
