//! The stones that are on a Gomoku board when a game of a contest begins.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::ai::Random;
use crate::ai::gomoku::balanced_stones;
use crate::document::Fingerprint;
use crate::games::{AnyGame, Point, Size};

/// Too few stones to win or to foul with, and enough to make each game different.
const STONES: usize = 3;
/// How far from the centre a stone may stand.
const REACH: u8 = 4;
/// Black's two stones are at least this far apart, which removes the advantage of moving first.
const BLACK_GAP: u8 = 3;

pub(crate) enum Openings {
    None,
    Seeded,
    /// The stones of the `balanced` opening rule.
    Balanced,
    /// Openings from a file, which are used in order. There is at least one, and all are legal.
    Listed(Vec<Vec<Point>>),
}

impl Openings {
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let name = |point: &Point| format!("{},{} ", point.row, point.column);
        Fingerprint::of(match self {
            Self::None => "none".to_owned(),
            Self::Seeded => "seeded".to_owned(),
            Self::Balanced => "balanced".to_owned(),
            Self::Listed(all) => all
                .iter()
                .map(|moves| String::from_iter(moves.iter().map(name)) + "\n")
                .collect(),
        })
    }

    pub(super) fn choose(&self, start: &AnyGame, deal: u64, random: &mut Random) -> Vec<Point> {
        match (self, start.as_gomoku()) {
            (Self::None, _) | (_, None) => Vec::new(),
            (Self::Seeded, Some(game)) => seeded(game.size(), random),
            (Self::Balanced, Some(game)) => balanced_stones(game, random.next_u64()),
            (Self::Listed(all), _) => all[(deal % all.len() as u64) as usize].clone(),
        }
    }
}

/// Three scattered stones near the centre, on a board of at least 5x5.
fn seeded(size: Size, random: &mut Random) -> Vec<Point> {
    let is_central = |&point: &Point| point.distance(size.centre()) <= REACH;
    let central: Vec<Point> = size.points().filter(is_central).collect();
    loop {
        let stones: Vec<Point> = central.sample(random, STONES).copied().collect();
        if stones[0].distance(stones[2]) >= BLACK_GAP {
            return stones;
        }
    }
}
