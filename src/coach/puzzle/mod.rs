//! Gomoku puzzles: the side to move wins by force.

mod kind;
mod mine;
mod progress;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use kind::Kind;
pub(crate) use kind::idea;
pub(crate) use mine::PuzzleMiner;
pub(crate) use progress::PuzzleProgress;

use super::threats::with_turn;
use super::{Coach, after};
use crate::ai::gomoku::Proof;
use crate::ai::{Budget, Cancel};
use crate::games::gomoku::{Gomoku, Rule, Setup};
use crate::games::{Game, Outcome, Point};

/// For each grade, how many of the solver's own moves its puzzles take.
const GRADES: [RangeInclusive<usize>; 5] = [2..=2, 3..=3, 4..=4, 5..=6, 7..=10];

/// The longest win that counts as an answer, in moves of both sides.
const MAX_ANSWER: u32 = 24;
/// A refutation is cut to this length, which a person can follow on the board.
const MAX_REFUTATION: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Puzzle {
    /// An id that is the same for every turned, mirrored or shifted copy of the position.
    pub(crate) id: String,
    /// The difficulty, from 1 to 5.
    pub(crate) grade: u8,
    pub(crate) kind: Kind,
    /// All its stones are set-up stones, so the person who solves it is the first seat.
    pub(crate) position: Gomoku,
    /// The shortest win against the toughest defence, ending with the five.
    pub(crate) line: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleAnswer {
    /// The move made five.
    Solved,
    /// The move still wins by force. After `defence`, `win_in` moves of both sides are left.
    Continue { defence: Point, win_in: u32 },
    /// The move does not win. The refutation starts with the opponent's defence.
    Wrong { refutation: Vec<Point> },
}

impl Puzzle {
    /// `None` if no grade has wins of this length.
    fn new(position: &Gomoku, line: Vec<Point>) -> Option<Self> {
        let grade = GRADES
            .iter()
            .position(|moves| moves.contains(&line.len().div_ceil(2)))?;
        Some(Self {
            id: match position.rule() {
                Rule::Freestyle => fingerprint(position),
                rule => format!(
                    "{}-{rule}-{}",
                    fingerprint(position),
                    position.stone_to_move()
                ),
            },
            kind: Kind::of(position, &line),
            grade: grade as u8 + 1,
            position: with_turn(position, position.stone_to_move()),
            line,
        })
    }

    /// Reads `h8 i9 ... | j10 k11 ...`: the moves to the position, then the winning line.
    fn parse(text: &str, rule: Rule) -> Option<Self> {
        let (game, line) = text.split_once('|')?;
        let mut position = Gomoku::new(Setup::new(Setup::DEFAULT_SIZE, rule));
        for name in game.split_whitespace() {
            position.play(position.parse_move(name).ok()?).ok()?;
        }
        let line = line
            .split_whitespace()
            .map(|name| position.parse_move(name).ok());
        Self::new(&position, line.collect::<Option<_>>()?)
    }

    /// How many moves the player needs to win.
    pub(crate) fn own_moves(&self) -> usize {
        self.line.len().div_ceil(2)
    }

    /// How hard it is, on the scale of a solver's rating.
    pub(crate) fn rating(&self) -> f64 {
        const PER_MOVE: f64 = 160.0;
        const FOR_RENJU: f64 = 60.0;
        let for_kind = match self.kind {
            Kind::Fours => 0.0,
            Kind::Threats => 100.0,
            Kind::Foul => 200.0,
        };
        let longer = (self.own_moves() - GRADES[0].start()) as f64;
        progress::FIRST_RATING
            + PER_MOVE * longer
            + for_kind
            + FOR_RENJU * f64::from(self.position.rule() == Rule::Renju)
    }

    /// The rest of the main line, if `game` lies on it with the defender to move.
    fn line_from(&self, game: &Gomoku) -> Option<&[Point]> {
        let played = game
            .stones()
            .count()
            .checked_sub(self.position.stones().count())?;
        let (done, rest) = self
            .line
            .split_at_checked(played)
            .filter(|_| played % 2 == 1)?;
        let reached = done
            .iter()
            .try_fold(self.position.clone(), |game, &point| after(&game, point))?;
        (reached == *game).then_some(rest)
    }
}

/// Every puzzle, easiest grade first.
pub(crate) fn puzzles() -> &'static [Puzzle] {
    static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let files = [
            (include_str!("../../../assets/puzzles.txt"), Rule::Freestyle),
            (
                include_str!("../../../assets/puzzles-renju.txt"),
                Rule::Renju,
            ),
        ];
        let mut puzzles = Vec::new();
        for (text, rule) in files {
            let entries = text.lines().filter(|line| !line.starts_with('#'));
            puzzles.extend(
                entries
                    .map(|entry| Puzzle::parse(entry, rule).expect("the tests read every puzzle")),
            );
        }
        puzzles.sort_by_key(|puzzle| puzzle.grade);
        puzzles
    });
    &PUZZLES
}

/// The index in [`puzzles`] of the day's puzzle. None repeats until all have been used.
pub(crate) fn puzzle_of_the_day(days_since_epoch: u64) -> usize {
    /// A prime, so that it shares no factor with the number of puzzles.
    const STRIDE: u64 = 7993;
    let count = puzzles().len() as u64;
    (days_since_epoch % count * STRIDE % count) as usize
}

impl Coach {
    /// Judges the solver's move. Any move that still wins by force is accepted.
    pub(crate) fn answer_puzzle(
        &mut self,
        before: &Gomoku,
        tried: Point,
        budget: &Budget,
        cancel: &Cancel,
    ) -> PuzzleAnswer {
        let Some(game) = after(before, tried) else {
            return PuzzleAnswer::Wrong {
                refutation: Vec::new(),
            };
        };
        if game.outcome() == Some(Outcome::Win(before.to_move())) {
            return PuzzleAnswer::Solved;
        }
        // The main line needs no search, so it is accepted on however slow a machine.
        if let Some(rest) = puzzles().iter().find_map(|puzzle| puzzle.line_from(&game)) {
            return PuzzleAnswer::still_winning(rest, rest.len() as u32);
        }
        let half = Budget {
            time: budget.time / 2,
            ..*budget
        };
        if let Proof::Win(line) = self.gomoku.prove_loss(&game, MAX_ANSWER, &half, cancel) {
            return PuzzleAnswer::still_winning(&line, line.len() as u32);
        }
        // The search also tries quiet moves, which the prover leaves out.
        let mut best = self.gomoku.analyze(&game, &half, cancel).best;
        if let Some(moves) = best.loss_in {
            return PuzzleAnswer::still_winning(&best.line, moves);
        }
        best.line.truncate(MAX_REFUTATION);
        PuzzleAnswer::Wrong {
            refutation: best.line,
        }
    }
}

impl PuzzleAnswer {
    /// The answer to a move that still wins. `line` starts with the defence, and the win takes
    /// `moves`.
    fn still_winning(line: &[Point], moves: u32) -> Self {
        match line.first() {
            Some(&defence) => Self::Continue {
                defence,
                win_in: moves - 1,
            },
            None => Self::Solved,
        }
    }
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
