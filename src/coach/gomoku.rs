//! Warnings, hints and assessments for Gomoku, based on the engine.

use super::hint::{Hint, Reason};
use super::lines::leads_through;
use super::threats::{Threats, five_points, open_four_points};
use super::{Assessment, Remedy, Warning, after, chance_of};
use crate::ai::gomoku::Candidate;
use crate::games::gomoku::Gomoku;
use crate::games::{AnyMove, Game, Outcome, Point};
use crate::text::tr;

pub(super) fn warning(game: &Gomoku) -> Option<Warning> {
    let (own, theirs) = (game.stone_to_move(), game.stone_to_move().other());
    let (us, them, colour) = (game.to_move(), game.to_move().other(), theirs.label());
    if !five_points(game, own).is_empty() {
        return None;
    }
    let fives = five_points(game, theirs);
    let stops_all = |&point: &Point| {
        after(game, point).is_some_and(|next| five_points(&next, theirs).is_empty())
    };
    if let blocks @ [_, ..] = &Vec::from_iter(fives.iter().copied().filter(stops_all))[..] {
        return Warning::about(
            them,
            blocks.to_vec(),
            tr!("guide.four", colour = colour),
            Remedy::Block,
        );
    }
    if !fives.is_empty() {
        return Warning::about(
            them,
            fives,
            tr!("guide.unstoppable", colour = colour),
            Remedy::Undo,
        );
    }
    let threats = open_four_points(game, theirs);
    let &threat = threats.first()?;
    // A player who can make an open four need not defend, since theirs comes one move sooner.
    let attack = || {
        Warning::about(
            us,
            open_four_points(game, own),
            tr!("guide.own_open_three"),
            Remedy::Attack,
        )
    };
    let block = || {
        Warning::about(
            them,
            blocks_of_three(game, threat),
            tr!("guide.open_three", colour = colour),
            Remedy::Block,
        )
    };
    attack().or_else(block).or_else(|| {
        Warning::about(
            them,
            threats,
            tr!("guide.two_threes", colour = colour),
            Remedy::Undo,
        )
    })
}

/// The moves that leave the opponent no open four to make. They could make one at `threat`.
fn blocks_of_three(game: &Gomoku, threat: Point) -> Vec<Point> {
    const REACH: u8 = 4;
    let is_in_line = |point: &Point| {
        let (rows, columns) = (
            point.row.abs_diff(threat.row),
            point.column.abs_diff(threat.column),
        );
        point.distance(threat) <= REACH && (rows == 0 || columns == 0 || rows == columns)
    };
    let theirs = game.stone_to_move().other();
    let stops_all = |&point: &Point| {
        after(game, point).is_some_and(|next| open_four_points(&next, theirs).is_empty())
    };
    game.size()
        .points()
        .filter(is_in_line)
        .filter(stops_all)
        .collect()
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
    ];
    let first_true = reasons.into_iter().find(|&(is_true, _)| is_true);
    Some(first_true.map_or_else(|| quiet_reason(game, point), |(_, reason)| reason))
}

/// What a move that threatens nothing builds or stops.
fn quiet_reason(game: &Gomoku, point: Point) -> Reason {
    let own = leads_through(game, point, game.stone_to_move());
    let theirs = leads_through(game, point, game.stone_to_move().other());
    let [friends, foes] =
        [&own, &theirs].map(|leads| leads.first().map_or(0, |lead| lead.stones.len()));
    let built = own
        .iter()
        .filter(|lead| lead.stones.len() == friends)
        .count();
    match (own.first(), theirs.first()) {
        (_, Some(lead)) if foes > friends => Reason::Hinders(lead.direction.into(), foes),
        (Some(own), Some(theirs)) if foes == friends => Reason::BuildsAndHinders {
            own: own.direction.into(),
            theirs: theirs.direction.into(),
        },
        _ if built > 1 => Reason::BuildsSeveral(built),
        (Some(lead), _) => Reason::Builds(lead.direction.into(), friends + 1),
        (None, _) => Reason::BestFound,
    }
}
