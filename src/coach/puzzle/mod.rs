//! Gomoku puzzles: the side to move wins by force, or must stop the opponent from doing so.

mod grade;
mod kind;
mod mine;
mod progress;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub(crate) use grade::{Grade, PuzzleSet};
use kind::Kind;
pub(crate) use kind::idea;
pub(crate) use mine::PuzzleMiner;
pub(crate) use progress::PuzzleProgress;

use super::threats::with_turn;
use super::{Exercise, Goal};
use crate::games::gomoku::{Gomoku, Rule, Setup};
use crate::games::{AnyMove, Game, GameKind, History, Point};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Puzzle {
    /// An id that is the same for every turned, mirrored or shifted copy of the position.
    pub(crate) id: String,
    pub(crate) grade: Grade,
    pub(crate) kind: Kind,
    /// All its stones are set-up stones, so the person who solves it is the first seat.
    pub(crate) position: Gomoku,
    /// The shortest win against the toughest defence, ending with the five. In a defence, it is the
    /// opponent's win after a pass.
    line: Vec<Point>,
    /// In a defence, every move that stops that win.
    defences: Vec<Point>,
}

impl Puzzle {
    /// `None` if no grade of the set has wins of this length.
    fn new(
        set: PuzzleSet,
        position: &Gomoku,
        line: Vec<Point>,
        defences: Vec<Point>,
    ) -> Option<Self> {
        let moves = line.len().div_ceil(2);
        Some(Self {
            id: match (set, position.rule()) {
                (PuzzleSet::Defences, _) => format!("{}-defence", fingerprint(position)),
                (_, Rule::Freestyle) => fingerprint(position),
                (_, rule) => format!(
                    "{}-{rule}-{}",
                    fingerprint(position),
                    position.stone_to_move()
                ),
            },
            grade: set
                .grades()
                .find(|grade| grade.winning_moves().contains(&moves))?,
            kind: match set {
                PuzzleSet::Defences => Kind::Defence(moves),
                PuzzleSet::Wins | PuzzleSet::WarmUps => Kind::of(position, &line),
            },
            position: with_turn(position, position.stone_to_move()),
            line,
            defences,
        })
    }

    /// Reads `h8 i9 ... | j10 k11 ... | g7`: the moves to the position, the winning line, and any
    /// defences.
    fn parse(text: &str, set: PuzzleSet, rule: Rule) -> Option<Self> {
        let mut position = Gomoku::new(Setup::new(Setup::DEFAULT_SIZE, rule));
        let mut parts = text.split('|');
        let [moves, line, defences] = std::array::from_fn(|_| {
            let names = parts.next().unwrap_or_default().split_whitespace();
            names
                .map(|name| position.parse_move(name).ok())
                .collect::<Option<Vec<_>>>()
        });
        moves?
            .into_iter()
            .try_for_each(|point| position.play(point))
            .ok()?;
        Self::new(set, &position, line?, defences?)
    }

    pub(crate) fn exercise(&self) -> Exercise {
        let (goal, line) = match &self.defences[..] {
            // A newcomer would be lost in a slower win.
            [] if self.grade == Grade::WarmUp => {
                (Goal::WinWithin(self.line.len() as u32), &self.line[..])
            }
            [] => (Goal::Win, &self.line[..]),
            defences => (Goal::defend(GameKind::Gomoku), &defences[..1]),
        };
        Exercise {
            history: History::new(self.position.clone().into()),
            goal,
            line: line.iter().copied().map(AnyMove::from).collect(),
        }
    }

    /// How many moves the winner needs.
    fn winning_moves(&self) -> usize {
        self.line.len().div_ceil(2)
    }

    /// How hard it is, on the scale of a solver's rating.
    fn rating(&self) -> f64 {
        const PER_MOVE: f64 = 160.0;
        const FOR_RENJU: f64 = 60.0;
        let for_kind = match self.kind {
            _ if self.grade == Grade::WarmUp => -160.0,
            Kind::Fours => 0.0,
            Kind::Defence(_) => 40.0,
            Kind::Threats => 100.0,
            Kind::Foul => 200.0,
        };
        progress::FIRST_RATING
            + PER_MOVE * (self.winning_moves() as f64 - 2.0)
            + for_kind
            + FOR_RENJU * f64::from(self.position.rule() == Rule::Renju)
    }
}

/// Every puzzle, grade by grade.
pub(crate) fn puzzles() -> &'static [Puzzle] {
    static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let files = [
            (
                include_str!("../../../assets/puzzles.txt"),
                PuzzleSet::Wins,
                Rule::Freestyle,
            ),
            (
                include_str!("../../../assets/puzzles-renju.txt"),
                PuzzleSet::Wins,
                Rule::Renju,
            ),
            (
                include_str!("../../../assets/puzzles-warm-up.txt"),
                PuzzleSet::WarmUps,
                Rule::Freestyle,
            ),
            (
                include_str!("../../../assets/puzzles-defence.txt"),
                PuzzleSet::Defences,
                Rule::Freestyle,
            ),
        ];
        let mut puzzles = Vec::new();
        for (text, set, rule) in files {
            let entries = text.lines().filter(|line| !line.starts_with('#'));
            puzzles.extend(entries.map(|entry| {
                Puzzle::parse(entry, set, rule).expect("the tests read every puzzle")
            }));
        }
        puzzles.sort_by_key(|puzzle| puzzle.grade);
        puzzles
    });
    &PUZZLES
}

/// The index in [`puzzles`] of the day's puzzle. None repeats until all have been used.
pub(crate) fn puzzle_of_the_day(days_since_epoch: u64) -> usize {
    /// A prime, so that it shares no factor with the number of puzzles.
    const STRIDE: u64 = 293;
    let count = puzzles().len() as u64;
    (days_since_epoch % count * STRIDE % count) as usize
}

/// A hash of the stones' pattern. Stored progress depends on it, so it must never change.
fn fingerprint(position: &Gomoku) -> String {
    const FNV_OFFSET: u64 = 0xCBF2_9CE4_8422_2325;
    const FNV_PRIME: u64 = 0x0100_0000_01B3;
    const SYMMETRIES: u8 = 8;
    let pattern = |symmetry: u8| {
        let mut stones: Vec<_> = position
            .stones()
            .map(|(Point { row, column }, stone)| {
                let flipped = |bit: u8, value: u8| if symmetry & bit == 0 { value } else { !value };
                let (row, column) = (flipped(1, row), flipped(2, column));
                let own = u8::from(stone == position.stone_to_move());
                if symmetry & 4 == 0 {
                    [row, column, own]
                } else {
                    [column, row, own]
                }
            })
            .collect();
        let [top, left] = [0, 1].map(|axis| {
            stones
                .iter()
                .map(|stone| stone[axis])
                .min()
                .unwrap_or_default()
        });
        stones = stones
            .iter()
            .map(|&[row, column, own]| [row - top, column - left, own])
            .collect();
        stones.sort_unstable();
        stones
    };
    let bytes = (0..SYMMETRIES)
        .map(pattern)
        .min()
        .unwrap_or_default()
        .concat();
    let hash = bytes.into_iter().fold(FNV_OFFSET, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)
    });
    format!("{hash:016x}")
}
