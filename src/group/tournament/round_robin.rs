//! Everybody against everybody, by Berger's tables.

use super::{GameResult, Pairing, Round, Status, Tournament};

/// The rounds in which so many players all meet once.
pub(super) fn rounds_for(players: usize) -> usize {
    players.next_multiple_of(2).max(2) - 1
}

/// The pairs of one round, each with its opener first. An odd field is made even with one who is not there.
pub(super) fn berger(players: usize, round: usize) -> impl Iterator<Item = [usize; 2]> {
    // The last player stays put. The others sit in a ring, which turns by half its length each round.
    let ring = rounds_for(players);
    let (half, is_return) = (ring.div_ceil(2), round / ring % 2 == 1);
    let first = round * half % ring;
    let last_pair = if (round % ring).is_multiple_of(2) {
        [first, ring]
    } else {
        [ring, first]
    };
    let others = (1..half).map(move |step| [(first + step) % ring, (first + ring - step) % ring]);
    [last_pair]
        .into_iter()
        .chain(others)
        .map(move |[one, other]| {
            if is_return {
                [other, one]
            } else {
                [one, other]
            }
        })
}

pub(super) fn pair(tournament: &Tournament) -> Round {
    let (entrants, mut round) = (&tournament.entrants, Round::default());
    for [opener, responder] in berger(entrants.len(), tournament.rounds.len()) {
        if opener.max(responder) == entrants.len() {
            round.bye = Some(opener.min(responder));
        } else {
            let pairing = Pairing::between(opener, responder);
            let has_left = pairing
                .players
                .map(|&entrant| entrants[entrant].status != Status::Playing);
            round.pairings.push(Pairing {
                result: GameResult::of_absence(has_left),
                ..pairing
            });
        }
    }
    round
}
