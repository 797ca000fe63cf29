//! Points and tie-breaks. Rounds that were not played count as in FIDE's tie-break rules of 2023.

use std::cmp::Reverse;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Round, System, Tournament};
use crate::referee::Player;
use crate::text::verbatim;

/// A score, in quarters of a point, so that every tie-break is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub(crate) struct Points(u32);

verbatim!(Points);

impl Points {
    pub(super) const ZERO: Self = Self(0);
    pub(super) const DRAW: Self = Self(2);
    pub(super) const WIN: Self = Self(4);

    pub(super) fn halves(self) -> u32 {
        self.0 / 2
    }

    fn times(self, other: Self) -> Self {
        Self(self.0 * other.0 / Self::WIN.0)
    }
}

impl std::iter::Sum for Points {
    fn sum<All: Iterator<Item = Self>>(all: All) -> Self {
        Self(all.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f64::from(self.0) / f64::from(Self::WIN.0)).fmt(f)
    }
}

/// One round of one player.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Game {
    /// The opponent's index, and the player's own side. A bye has neither.
    pub(super) against: Option<(usize, Player)>,
    /// `None` while the game goes on.
    pub(super) points: Option<Points>,
    pub(super) was_played: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Standing {
    pub(super) entrant: usize,
    /// It counts from 1. Players who are level on everything share it.
    pub(crate) place: usize,
    pub(crate) points: Points,
    /// Buchholz and Sonneborn-Berger in a Swiss. Sonneborn-Berger and the games between the tied players in a round robin.
    pub(crate) tie_breaks: [Points; 2],
    /// One for each round. It is `None` where the player was not in the tournament.
    pub(super) games: Vec<Option<Game>>,
}

impl Tournament {
    /// Everybody, the leader first.
    pub(crate) fn standings(&self) -> Vec<Standing> {
        let mut games = vec![vec![None; self.rounds.len()]; self.entrants.len()];
        let is_swiss = matches!(self.rules.system, System::Swiss { .. });
        for (round, Round { pairings, bye, .. }) in self.rounds.iter().enumerate() {
            for (pairing, side) in pairings
                .iter()
                .flat_map(|pairing| Player::BOTH.map(|side| (pairing, side)))
            {
                games[pairing.players[side]][round] = Some(Game {
                    against: Some((pairing.players[side.other()], side)),
                    points: pairing.result.map(|result| result.points_of(side)),
                    was_played: pairing.result.is_some_and(|result| result.was_played()),
                });
            }
            if let &Some(entrant) = bye {
                let points = Some(if is_swiss { Points::WIN } else { Points::ZERO });
                games[entrant][round] = Some(Game {
                    against: None,
                    points,
                    was_played: false,
                });
            }
        }
        rank(games, is_swiss)
    }
}

pub(super) fn rank(games: Vec<Vec<Option<Game>>>, is_swiss: bool) -> Vec<Standing> {
    let standing = |(entrant, games): (usize, Vec<Option<Game>>)| Standing {
        entrant,
        place: 0,
        points: games.iter().flatten().filter_map(|game| game.points).sum(),
        tie_breaks: Default::default(),
        games,
    };
    let mut all = Vec::from_iter(games.into_iter().enumerate().map(standing));
    let tie_breaks = if is_swiss {
        swiss_tie_breaks(&all)
    } else {
        round_robin_tie_breaks(&all)
    };
    all.iter_mut()
        .zip(tie_breaks)
        .for_each(|(standing, own)| standing.tie_breaks = own);
    let merit = |standing: &Standing| Reverse((standing.points, standing.tie_breaks));
    all.sort_by_key(merit);
    let mut place = 1;
    for level in all.chunk_by_mut(|one, other| merit(one) == merit(other)) {
        level.iter_mut().for_each(|standing| standing.place = place);
        place += level.len();
    }
    all
}

fn swiss_tie_breaks(all: &[Standing]) -> Vec<[Points; 2]> {
    // To their opponents, each round after somebody has left counts as a draw.
    let adjusted = |standing: &Standing| {
        let is_missed = |game: &&Option<Game>| {
            game.is_none_or(|game| !game.was_played && game.points == Some(Points::ZERO))
        };
        Points(
            standing.points.0
                + Points::DRAW.0 * standing.games.iter().rev().take_while(is_missed).count() as u32,
        )
    };
    let scores = Vec::from_iter(all.iter().map(adjusted));
    let of = |standing: &Standing| {
        // A round without a game counts as one against somebody with the player's own score.
        let rounds = standing.games.iter().filter_map(|game| match game {
            Some(Game {
                against: Some((opponent, _)),
                points,
                was_played: true,
            }) => Some((scores[*opponent], (*points)?)),
            Some(game) => Some((standing.points, game.points?)),
            None => Some((standing.points, Points::ZERO)),
        });
        [
            rounds.clone().map(|(score, _)| score).sum(),
            rounds.map(|(score, points)| score.times(points)).sum(),
        ]
    };
    all.iter().map(of).collect()
}

fn round_robin_tie_breaks(all: &[Standing]) -> Vec<[Points; 2]> {
    let results = |standing: &Standing| {
        Vec::from_iter(
            standing
                .games
                .iter()
                .flatten()
                .filter_map(|game| Some((game.against?.0, game.points?))),
        )
    };
    let sonneborn_berger = |standing: &Standing| {
        results(standing)
            .into_iter()
            .map(|(opponent, points)| all[opponent].points.times(points))
            .sum()
    };
    let first: Vec<Points> = all.iter().map(sonneborn_berger).collect();
    let of = |standing: &Standing| {
        let is_level = |&(opponent, _): &(usize, Points)| {
            (all[opponent].points, first[opponent]) == (standing.points, first[standing.entrant])
        };
        [
            first[standing.entrant],
            results(standing)
                .into_iter()
                .filter(is_level)
                .map(|(_, points)| points)
                .sum(),
        ]
    };
    all.iter().map(of).collect()
}
