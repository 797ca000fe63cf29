//! The best move, and a true reason for it.

mod reason;
#[cfg(test)]
mod tests;

pub(crate) use reason::Reason;

use super::threats::{Threats, company, five_points, open_four_points};
use super::{Coach, Verdict, after, calls_to_win};
use crate::ai::bingo::prospects;
use crate::ai::gomoku::Analysis;
use crate::ai::{Budget, Cancel, tictactoe};
use crate::games::bingo::{Bingo, Number};
use crate::games::gomoku::Gomoku;
use crate::games::tictactoe::TicTacToe;
use crate::games::{AnyGame, AnyMove, Game, Outcome, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    pub(crate) mv: AnyMove,
    pub(crate) reason: Reason,
}

impl Coach {
    /// `None` once the game is over, or if cancelled before anything is known.
    pub(crate) fn hint(
        &mut self,
        position: &AnyGame,
        budget: &Budget,
        cancel: &Cancel,
    ) -> Option<Hint> {
        let (mv, reason) = match position {
            _ if position.outcome().is_some() => return None,
            AnyGame::Bingo(game) => {
                let number = *self.bingo.best_calls(game, cancel).first()?;
                (number.into(), self.bingo_reason(game, number, cancel)?)
            }
            AnyGame::TicTacToe(game) => {
                let square = *tictactoe::best_moves(game).first()?;
                (square.into(), tictactoe_reason(game, square)?)
            }
            AnyGame::Gomoku(game) => {
                let analysis = self.gomoku.analyze(game, budget, cancel);
                let point = *analysis.line.first()?;
                (point.into(), gomoku_reason(game, point, &analysis)?)
            }
        };
        Some(Hint { mv, reason })
    }

    fn bingo_reason(&mut self, game: &Bingo, number: Number, cancel: &Cancel) -> Option<Reason> {
        let (caller, next) = (game.to_move(), after(game, number)?);
        let left = calls_to_win(&next, caller);
        let nearer = (left < calls_to_win(game, caller)).then_some(Reason::Nearer(left));
        if game.setup().hidden() {
            return Some(match left {
                0 => Reason::FinishesCard,
                _ => nearer.unwrap_or(Reason::MostPromising),
            });
        }
        let solved = solved_reason(game, number, |game| {
            self.bingo.perfect_outcome(game, cancel)
        })?;
        let [own, theirs] =
            [caller, caller.other()].map(|seat| prospects(game, seat).finishing_calls());
        let avoids = theirs.minus(own).iter().next().map(Reason::Avoids);
        Some(match solved {
            _ if next.outcome() == Some(Outcome::Draw) => Reason::FinishesBothCards,
            Reason::HoldsDraw => avoids.or(nearer).unwrap_or(solved),
            _ => solved,
        })
    }
}

/// What can be said of a best move in any game whose outcome under perfect play is known.
fn solved_reason<G: Game>(
    game: &G,
    best: G::Move,
    mut perfect_outcome: impl FnMut(&G) -> Option<Outcome>,
) -> Option<Reason> {
    let mut verdict = |mv| {
        Some(Verdict::of(
            perfect_outcome(&after(game, mv)?)?,
            game.to_move(),
        ))
    };
    Some(match verdict(best)? {
        Verdict::Won if after(game, best)?.outcome().is_some() => Reason::Wins,
        Verdict::Won => Reason::ForcesWin,
        Verdict::Lost => Reason::Resists,
        Verdict::Drawn => {
            let mut others = game.legal_moves();
            others.retain(|&other| other != best);
            if !others.is_empty()
                && others
                    .into_iter()
                    .all(|other| verdict(other) == Some(Verdict::Lost))
            {
                Reason::OnlyDefence
            } else {
                Reason::HoldsDraw
            }
        }
    })
}

fn tictactoe_reason(game: &TicTacToe, square: Point) -> Option<Reason> {
    let mover = game.to_move();
    let solved = solved_reason(game, square, |game| Some(tictactoe::perfect_outcome(game)))?;
    let threats = tictactoe::winning_squares(&after(game, square)?, mover).len();
    let blocks = tictactoe::winning_squares(game, mover.other()).contains(&square);
    Some(match solved {
        Reason::Wins | Reason::Resists => solved,
        _ if threats > 1 => Reason::TwoThreats,
        _ if blocks => Reason::BlocksTwoInARow,
        Reason::HoldsDraw if threats == 1 => Reason::MakesTwoInARow,
        _ => solved,
    })
}

/// The most pressing of the things that are true of a stone on `point`.
fn gomoku_reason(game: &Gomoku, point: Point, analysis: &Analysis) -> Option<Reason> {
    let (own, theirs) = (game.stone_to_move(), game.stone_to_move().other());
    let next = after(game, point)?;
    let made = Threats::through(&next, point);
    let blocks_four = game.wins_at(point, theirs);
    let loses_at_once = !five_points(&next, theirs).is_empty();
    let blocks_three =
        !open_four_points(game, theirs).is_empty() && open_four_points(&next, theirs).is_empty();
    let (friends, foes) = (company(game, point, own), company(game, point, theirs));
    let own_moves_to_win = analysis.win_in.map(|moves| moves.div_ceil(2) as usize);

    let reasons = [
        (game.wins_at(point, own), Reason::Wins),
        (blocks_four && loses_at_once, Reason::BlocksFourInVain),
        (blocks_four, Reason::BlocksFour),
        (loses_at_once, Reason::Resists),
        (made.open_four, Reason::OpenFour),
        (made.count() > 1, Reason::TwoThreats),
        (
            own_moves_to_win.is_some(),
            Reason::ForcesWinIn(own_moves_to_win.unwrap_or_default()),
        ),
        (blocks_three, Reason::BlocksOpenThree),
        (made.fours > 0, Reason::Four),
        (made.open_threes > 0, Reason::OpenThree),
        (
            Threats::if_placed(game, point, theirs).count() > 1,
            Reason::StopsTwoThreats,
        ),
        (analysis.loss_in.is_some(), Reason::Resists),
        (foes > friends, Reason::Hinders),
        (friends > 0, Reason::Builds),
    ];
    let first_true = reasons.into_iter().find(|&(is_true, _)| is_true);
    Some(first_true.map_or(Reason::BestFound, |(_, reason)| reason))
}
