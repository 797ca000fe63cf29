//! The coach at Gomoku, where it rests on the engine.

use super::hint::{Hint, Reason};
use super::threats::{Threats, company, five_points, open_four_points};
use super::{Assessment, Warning, after};
use crate::ai::gomoku::Candidate;
use crate::games::gomoku::Gomoku;
use crate::games::{AnyMove, Game, Outcome, Point, Seat};
use crate::text::tr;

pub(super) fn warning(game: &Gomoku) -> Option<Warning> {
    let (own, theirs) = (game.stone_to_move(), game.stone_to_move().other());
    if !five_points(game, own).is_empty() {
        return None;
    }
    Warning::about(
        five_points(game, theirs),
        tr!("guide.four", colour = theirs.label()),
    )
    .or_else(|| {
        Warning::about(
            open_four_points(game, theirs),
            tr!("guide.open_three", colour = theirs.label()),
        )
    })
}

pub(super) fn assess(game: &Gomoku, best: Candidate) -> Assessment {
    let line = best.line.into_iter().map(AnyMove::from).collect();
    let mover = game.to_move();
    let chance = match (best.win_in, best.loss_in, mover) {
        (Some(_), ..) => return Assessment::proved(Outcome::Win(mover), line),
        (_, Some(_), _) => return Assessment::proved(Outcome::Win(mover.other()), line),
        (None, None, Seat::First) => best.win_chance,
        (None, None, Seat::Second) => 1.0 - best.win_chance,
    };
    Assessment {
        chance,
        line,
        forced: None,
    }
}

pub(super) fn hint(game: &Gomoku, best: &Candidate) -> Option<Hint> {
    let point = *best.line.first()?;
    Some(Hint {
        mv: point.into(),
        reason: reason(game, point, best)?,
    })
}

/// The most pressing of the things that are true of a stone on `point`.
pub(super) fn reason(game: &Gomoku, point: Point, best: &Candidate) -> Option<Reason> {
    let (own, theirs) = (game.stone_to_move(), game.stone_to_move().other());
    let next = after(game, point)?;
    let made = Threats::through(&next, point);
    let blocks_four = game.wins_at(point, theirs);
    let loses_at_once = !five_points(&next, theirs).is_empty();
    let blocks_three =
        !open_four_points(game, theirs).is_empty() && open_four_points(&next, theirs).is_empty();
    let (friends, foes) = (company(game, point, own), company(game, point, theirs));
    let own_moves_to_win = best.win_in.map(|moves| moves.div_ceil(2) as usize);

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
        (best.loss_in.is_some(), Reason::Resists),
        (foes > friends, Reason::Hinders),
        (friends > 0, Reason::Builds),
    ];
    let first_true = reasons.into_iter().find(|&(is_true, _)| is_true);
    Some(first_true.map_or(Reason::BestFound, |(_, reason)| reason))
}
