//! Swiss pairing, as the cheapest perfect matching of the players.
//!
//! Each pair has a cost for every rule. Those are weighted so that no number of faults against a
//! lesser rule outweighs one against a greater. In an odd field, one more vertex stands for the bye.

use integer_blossom::min_weight_perfect_matching;

use super::standings::Game;
use super::{Pairing, Points, Round, Status, Tournament};
use crate::referee::Player;
use crate::text::{Phrase, tr};

/// Nobody opens more than this many times running, or more often than their opponents by more than this.
const MAX_OPENING_LEAD: i32 = 2;

/// What pairing needs to know of a player.
struct Candidate {
    entrant: usize,
    points: Points,
    /// Everybody whom they have been paired with.
    opponents: Vec<usize>,
    /// Their side in each game that was played, the latest first.
    sides: Vec<Player>,
    has_had_bye: bool,
    /// How many players have the same points.
    group_size: usize,
}

/// The costs of a pair, the gravest first.
#[derive(Default)]
struct Cost {
    repeats: usize,
    second_byes: usize,
    wrong_openings: usize,
    /// How many who have had no bye stand below the one who gets it.
    bye_too_high: usize,
    score_gap: usize,
    same_preference: usize,
    /// How far the two are from being half a score group apart, as in the Dutch system.
    order: usize,
}

impl Cost {
    fn total(self) -> i128 {
        // Each number of bits holds that cost summed over the largest field.
        let costs = [
            (self.repeats, 11),
            (self.second_byes, 2),
            (self.wrong_openings, 8),
            (self.bye_too_high, 9),
            (self.score_gap, 20),
            (self.same_preference, 14),
            (self.order, 24),
        ];
        costs
            .into_iter()
            .fold(0, |total, (cost, bits)| (total << bits) + cost as i128)
    }
}

impl Candidate {
    /// How many more games they have opened than not.
    fn opening_lead(&self) -> i32 {
        self.sides
            .iter()
            .map(|&side| if side == Player::Opener { 1 } else { -1 })
            .sum()
    }

    fn may_open(&self) -> bool {
        self.opening_lead() < MAX_OPENING_LEAD
            && !self
                .sides
                .starts_with(&[Player::Opener; MAX_OPENING_LEAD as usize])
    }

    /// Above zero if it is their turn to open, and below if it is not.
    fn wish_to_open(&self) -> i32 {
        let latest = self
            .sides
            .iter()
            .take_while(|&side| Some(side) == self.sides.first());
        let run: i32 = latest
            .map(|&side| if side == Player::Opener { 1 } else { -1 })
            .sum();
        -(2 * self.opening_lead() + run).clamp(-7, 7)
    }
}

/// The players who are left, the highest in the standings first.
fn candidates(tournament: &Tournament) -> Vec<Candidate> {
    let mut standings = tournament.standings();
    standings.retain(|it| tournament.entrants[it.entrant].status == Status::Playing);
    let candidate = |standing: &super::Standing| {
        let games = || standing.games.iter().rev().flatten();
        let side_if_played = |game: &Game| Some(game.against?.1).filter(|_| game.was_played);
        Candidate {
            entrant: standing.entrant,
            points: standing.points,
            opponents: games().filter_map(|game| Some(game.against?.0)).collect(),
            sides: games().filter_map(side_if_played).collect(),
            has_had_bye: games().any(|game| game.against.is_none()),
            group_size: standings
                .iter()
                .filter(|other| other.points == standing.points)
                .count(),
        }
    };
    standings.iter().map(candidate).collect()
}

/// The cost of pairing the players at two places. The place after the last is the bye.
fn cost(field: &[Candidate], higher: usize, lower: usize) -> Cost {
    let one = &field[higher];
    let Some(other) = field.get(lower) else {
        return Cost {
            second_byes: one.has_had_bye.into(),
            bye_too_high: field[higher + 1..]
                .iter()
                .filter(|it| !it.has_had_bye)
                .count(),
            ..Cost::default()
        };
    };
    let best_distance = if one.points == other.points {
        one.group_size / 2
    } else {
        1
    };
    Cost {
        repeats: one
            .opponents
            .iter()
            .filter(|&&met| met == other.entrant)
            .count(),
        wrong_openings: (!one.may_open() && !other.may_open()).into(),
        score_gap: one.points.halves().abs_diff(other.points.halves()).pow(2) as usize,
        same_preference: (one.wish_to_open() * other.wish_to_open()).max(0) as usize,
        order: (lower - higher).abs_diff(best_distance).pow(2),
        ..Cost::default()
    }
}

/// The best next round, and each rule that it breaks.
pub(super) fn pair(tournament: &Tournament) -> (Round, Vec<Phrase>) {
    let field = candidates(tournament);
    let places = field.len().next_multiple_of(2);
    let cell = |at| {
        if at / places < at % places {
            cost(&field, at / places, at % places).total()
        } else {
            0
        }
    };
    let mates =
        min_weight_perfect_matching(&Vec::from_iter((0..places * places).map(cell)), places);

    let (mut round, mut breaches) = (Round::default(), Vec::new());
    let name = |player: &Candidate| &tournament.entrants[player.entrant].name;
    for (higher, lower) in mates
        .into_iter()
        .enumerate()
        .filter(|(higher, lower)| higher < lower)
    {
        let (one, cost) = (&field[higher], cost(&field, higher, lower));
        let Some(other) = field.get(lower) else {
            round.bye = Some(one.entrant);
            match cost {
                Cost {
                    second_byes: 1.., ..
                } => breaches.push(tr!("contest.second_bye", name = name(one))),
                Cost {
                    bye_too_high: 1.., ..
                } => breaches.push(tr!("contest.bye_too_high", name = name(one))),
                _ => {}
            }
            continue;
        };
        // Between equals, the higher player opens on every other board.
        let claim = |player: &Candidate, wins_ties: bool| {
            (player.may_open(), player.wish_to_open(), wins_ties)
        };
        let is_even = round.pairings.len().is_multiple_of(2);
        let (opener, responder) = if claim(one, is_even) > claim(other, !is_even) {
            (one, other)
        } else {
            (other, one)
        };
        breaches.extend(
            (cost.repeats > 0)
                .then(|| tr!("contest.meet_again", one = name(one), other = name(other))),
        );
        breaches.extend(
            (cost.wrong_openings > 0).then(|| tr!("contest.opens_too_often", name = name(opener))),
        );
        round
            .pairings
            .push(Pairing::between(opener.entrant, responder.entrant));
    }
    (round, breaches)
}
