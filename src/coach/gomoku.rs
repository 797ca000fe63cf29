//! Warnings, hints and assessments for Gomoku, based on the engine.

use super::hint::{Hint, Reason};
use super::threats::{Threats, five_points, most_stones_in_a_five, open_four_points};
use super::{Assessment, Warning, after, chance_of};
use crate::ai::gomoku::Candidate;
use crate::games::gomoku::Gomoku;
use crate::games::{AnyMove, Game, Outcome, Point};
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
        // A player who can make an open four need not defend, since theirs comes one move sooner.
        let threats = open_four_points(game, theirs);
        let own_win = open_four_points(game, own);
        Warning::about(own_win, tr!("guide.own_open_three")).filter(|_| !threats.is_empty())
    })
    .or_else(|| {
        Warning::about(
            open_four_points(game, theirs),
            tr!("guide.open_three", colour = theirs.label()),
        )
    })
}

pub(super) fn assess(game: &Gomoku, candidate: &Candidate) -> Assessment {
    let mover = game.to_move();
    let winner = candidate
        .win_in
        .map(|_| mover)
        .or(candidate.loss_in.map(|_| mover.other()));
    Assessment {
        chance: chance_of(mover, candidate.win_chance),
        line: candidate.line.iter().copied().map(AnyMove::from).collect(),
        forced: winner.map(Outcome::Win),
        length: candidate.win_in.or(candidate.loss_in).unwrap_or(0) as usize,
    }
}

pub(super) fn hint(game: &Gomoku, best: &Candidate) -> Option<Hint> {
    let point = *best.line.first()?;
    Some(Hint {
        mv: point.into(),
        reason: reason(game, point, best)?,
    })
}

/// The most important true reason for playing on `point`.
pub(super) fn reason(game: &Gomoku, point: Point, best: &Candidate) -> Option<Reason> {
    let (own, theirs) = (game.stone_to_move(), game.stone_to_move().other());
    let next = after(game, point)?;
    let made = Threats::through(&next, point);
    let blocks_four = five_points(&next, theirs).len() < five_points(game, theirs).len();
    let loses_at_once = !five_points(&next, theirs).is_empty();
    let blocks_three =
        !open_four_points(game, theirs).is_empty() && open_four_points(&next, theirs).is_empty();
    let friends = most_stones_in_a_five(game, point, own);
    let foes = most_stones_in_a_five(game, point, theirs);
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
