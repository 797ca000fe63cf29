//! Explains in words why a move was bad.

use crate::ai::tictactoe::winning_squares;
use crate::coach::after;
use crate::coach::threats::{Threats, five_points};
use crate::document::BadMove;
use crate::games::gomoku::Gomoku;
use crate::games::{AnyGame, AnyMove, Game, History, Point};
use crate::referee::Severity;
use crate::text::{Phrase, joined, tr};

/// Describes a bad move: its mark, its reason and the better move. `name` gives a move's name.
pub(super) fn explain(
    history: &History<AnyGame>,
    bad_move: &BadMove,
    name: impl Fn(AnyMove) -> String,
) -> Phrase {
    let played = name(history.moves()[bad_move.index]);
    let better = name(bad_move.better[0]);
    let reached = history.position_after(bad_move.index + 1);
    if let AnyGame::Bingo(_) = reached {
        let sentence = match (
            bad_move.missed_win,
            bad_move.punishment.is_empty()
                && reached.outcome().is_none_or(|end| end.winner().is_none()),
        ) {
            (true, true) => tr!("review.call_let_win_go"),
            (true, false) => tr!("review.call_lost_won_game"),
            (false, _) => tr!("review.call_lost_game"),
        };
        return sentence.with("played", played).with("better", better);
    }
    let verdict = match bad_move.severity {
        Severity::Mistake => tr!("review.mistake", played = played),
        Severity::Blunder => tr!("review.blunder", played = played),
    };
    let allowed = bad_move
        .punishment
        .first()
        .and_then(|&reply| Some(what_reply_gains(&reached, reply)?.with("point", name(reply))));
    let ends_game = after(&history.position_after(bad_move.index), bad_move.better[0])
        .is_some_and(|end| end.outcome().is_some());
    let advice = match (bad_move.missed_win, ends_game) {
        (true, true) => tr!("review.wins_at_once"),
        (true, false) => tr!("review.wins_by_force"),
        (false, _) => tr!("review.better_was"),
    };
    let reason = allowed
        .map(|allowed| joined![allowed, ' '])
        .unwrap_or_default();
    joined![verdict, ' ', reason, advice.with("better", better)]
}

/// Says what the opponent gains by `reply`. The caller fills in `{point}`.
fn what_reply_gains(position: &AnyGame, reply: AnyMove) -> Option<Phrase> {
    let (next, point) = (after(position, reply)?, Point::try_from(reply).ok()?);
    Some(match &next {
        AnyGame::Gomoku(_) if next.outcome().is_some() => tr!("review.allows_five"),
        AnyGame::Gomoku(game) => allowed_threat(game, point),
        _ if next.outcome().is_some() => tr!("review.allows_three"),
        AnyGame::TicTacToe(game) if winning_squares(game, position.to_move()).len() > 1 => {
            tr!("review.allows_fork")
        }
        AnyGame::TicTacToe(_) | AnyGame::Bingo(_) => tr!("review.allows_forced_win"),
    })
}

fn allowed_threat(game: &Gomoku, point: Point) -> Phrase {
    let cannot_block = five_points(game, game.stone_to_move().other())
        .iter()
        .any(|&block| game.check(block).is_err());
    match Threats::through(game, point) {
        Threats {
            open_four: true, ..
        } => tr!("review.allows_open_four"),
        Threats { fours: 2.., .. } => tr!("review.allows_double_four"),
        Threats { fours: 1, .. } if cannot_block => tr!("review.allows_foul_trap"),
        Threats {
            fours: 1,
            open_threes: 1..,
            ..
        } => tr!("review.allows_four_three"),
        Threats {
            open_threes: 2.., ..
        } => tr!("review.allows_double_three"),
        _ => tr!("review.allows_forced_win"),
    }
}
