//! Finds puzzles in the engine's own games. Budgets count nodes, so a seed gives the same puzzles.

use std::collections::{BTreeMap, HashSet};

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::{Grade, Kind, Puzzle, PuzzleSet};
use crate::ai::gomoku::{Proof, Turn};
use crate::ai::{Budget, Cancel, Random};
use crate::coach::exercise::MAX_ANSWER;
use crate::coach::forced_win::horizon;
use crate::coach::threats::{Threats, five_points, with_turn};
use crate::coach::{Coach, after};
use crate::games::gomoku::{Gomoku, Rule, Setup, Stone};
use crate::games::{Game, GameKind, History, Point};
use crate::referee::Difficulty;

const MAX_RIGHT_MOVES: usize = 3;
/// Under renju, one puzzle in this many ends in a foul.
const PUZZLES_PER_FOUL: usize = 5;

/// Games start from this many random stones, at most this far from the centre.
const OPENING_STONES: usize = 4;
const OPENING_REACH: u8 = 3;

/// A puzzle needs a threat: after a pass, the opponent must win within this many plies.
const MAX_THREAT: u32 = 9;

const NODES_TO_SEE_THREAT: u64 = 500;
const NODES_TO_FIND: u64 = 30_000;
const NODES_FOR_QUIET_MOVE: u64 = 1_000;
/// A wrong defence must be refuted this quickly, and a right one must keep this chance in a search.
const NODES_TO_REFUTE: u64 = 1_500;
const NODES_TO_TRUST_DEFENCE: u64 = 300_000;
const MIN_CHANCE: f32 = 0.15;

/// An iterator of new puzzles, as lines for the puzzle file. It ends when every grade is full.
pub(crate) struct PuzzleMiner {
    set: PuzzleSet,
    rule: Rule,
    /// How many more puzzles each grade needs: ordinary ones, and those that end in a foul.
    room: BTreeMap<Grade, [usize; 2]>,
    ids: HashSet<String>,
    coach: Coach,
    random: Random,
    never: Cancel,
}

impl Iterator for PuzzleMiner {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        while self.wanted() > 0 {
            let game = self.play_a_game();
            if let Some((moves_played, puzzle)) = self.best_puzzle_in(&game) {
                *self.remaining_for(&puzzle) -= 1;
                self.ids.insert(puzzle.id);
                let parts = [
                    &game.moves()[..moves_played],
                    &puzzle.line,
                    &puzzle.defences,
                ];
                let names = |points: &[Point]| {
                    Vec::from_iter(points.iter().map(|&point| puzzle.position.move_name(point)))
                        .join(" ")
                };
                let parts = parts.into_iter().filter(|part| !part.is_empty());
                return Some(Vec::from_iter(parts.map(names)).join(" | "));
            }
        }
        None
    }
}

impl PuzzleMiner {
    pub(crate) fn new(set: PuzzleSet, per_grade: usize, rule: Rule, seed: u64) -> Self {
        let fouls = if (set, rule) == (PuzzleSet::Wins, Rule::Renju) {
            per_grade / PUZZLES_PER_FOUL
        } else {
            0
        };
        Self {
            rule,
            set,
            room: set
                .grades()
                .map(|grade| (grade, [per_grade - fouls, fouls]))
                .collect(),
            ids: HashSet::new(),
            coach: Coach::default(),
            random: Random::seed_from_u64(seed),
            never: Cancel::default(),
        }
    }

    pub(crate) fn wanted(&self) -> usize {
        self.room.values().flatten().sum()
    }

    fn remaining_for(&mut self, puzzle: &Puzzle) -> &mut usize {
        &mut self.room.entry(puzzle.grade).or_default()[usize::from(puzzle.kind == Kind::Foul)]
    }

    /// Plays a game between medium players, who miss more wins than strong ones do. Only beginners
    /// leave a win within a warm-up's few stones.
    fn play_a_game(&mut self) -> History<Gomoku> {
        let mut game = History::new(Gomoku::new(Setup::new(Setup::DEFAULT_SIZE, self.rule)));
        let centre = game.position().size().centre();
        let is_central = |point: &Point| point.distance(centre) <= OPENING_REACH;
        let central: Vec<_> = game.position().size().points().filter(is_central).collect();
        let (level, scattered) = match self.set {
            PuzzleSet::WarmUps => (Difficulty::BEGINNER, 1),
            PuzzleSet::Wins | PuzzleSet::Defences => (Difficulty::MEDIUM, OPENING_STONES),
        };
        let mut opening: Vec<_> = central
            .sample(&mut self.random, scattered)
            .copied()
            .collect();
        let budget = Budget::nodes(NODES_TO_FIND);
        while game.moves().len() <= *self.set.stones().end() {
            let next = opening.pop().or_else(|| {
                self.coach.gomoku.choose(
                    Turn::new(game.position(), level),
                    &budget,
                    &self.never,
                    &mut self.random,
                    &mut |_| (),
                )
            });
            if next.is_none_or(|point| game.play(point).is_err()) {
                break;
            }
        }
        game
    }

    /// Picks only one puzzle from a game, so that none overlap: a foul, or else the hardest.
    fn best_puzzle_in(&mut self, game: &History<Gomoku>) -> Option<(usize, Puzzle)> {
        let positions = self
            .set
            .stones()
            .filter(|&moves_played| moves_played < game.moves().len());
        let mut wins: Vec<_> = positions
            .filter_map(|moves_played| {
                Some((
                    moves_played,
                    self.puzzle_at(&game.position_after(moves_played))?,
                ))
            })
            .collect();
        wins.sort_by_key(|(_, puzzle)| (puzzle.kind == Kind::Foul, puzzle.winning_moves()));
        wins.into_iter()
            .rev()
            .find_map(|(moves_played, puzzle)| match self.set {
                PuzzleSet::Defences => Some((moves_played, self.with_defences(puzzle)?)),
                PuzzleSet::WarmUps => Some((moves_played, puzzle)),
                PuzzleSet::Wins => self
                    .has_few_answers(&puzzle)
                    .then_some((moves_played, puzzle)),
            })
    }

    /// The puzzle here, if there is one that is wanted. A defence has no answers yet.
    fn puzzle_at(&mut self, position: &Gomoku) -> Option<Puzzle> {
        let opponent = position.stone_to_move().other();
        let is_wanted = |(_, [plain, fouls]): &(&Grade, &[usize; 2])| {
            *plain > 0 || *fouls > 0 && opponent == Stone::Black
        };
        let (hardest_wanted, _) = self.room.iter().rfind(is_wanted)?;
        let longest = (2 * hardest_wanted.winning_moves().end() - 1) as u32;
        // If a four must be blocked, the first move is too obvious.
        if !five_points(position, opponent).is_empty() {
            return None;
        }
        let passed = with_turn(position, opponent);
        let line = match self.set {
            PuzzleSet::WarmUps => self.win(position, longest, NODES_TO_FIND)?,
            // A slow move must lose, so that wrong answers are punished.
            PuzzleSet::Wins => self
                .win(&passed, MAX_THREAT, NODES_TO_SEE_THREAT)
                .and_then(|_| self.win(position, longest, NODES_TO_FIND))?,
            PuzzleSet::Defences => self
                .win(&passed, longest, NODES_TO_SEE_THREAT)
                .filter(|_| self.win(position, MAX_ANSWER, NODES_TO_FIND).is_none())?,
        };
        let puzzle = Puzzle::new(self.set, position, line, Vec::new())?;
        (*self.remaining_for(&puzzle) > 0 && !self.ids.contains(&puzzle.id)).then_some(puzzle)
    }

    fn win(&mut self, game: &Gomoku, plies: u32, nodes: u64) -> Option<Vec<Point>> {
        match self
            .coach
            .gomoku
            .prove_win(game, plies, &Budget::nodes(nodes), &self.never)
        {
            Proof::Win(line) => Some(line),
            Proof::NoWin | Proof::Unknown => None,
        }
    }

    /// The puzzle with its defences, if there are few, they really hold, and all else is refuted.
    fn with_defences(&mut self, puzzle: Puzzle) -> Option<Puzzle> {
        let (mut defences, plies) = (Vec::new(), horizon(GameKind::Gomoku));
        for point in puzzle.position.legal_moves() {
            let next = after(&puzzle.position, point)?;
            if self.win(&next, plies, NODES_TO_REFUTE).is_none() {
                let only_delays = Threats::through(&next, point).fours > 0;
                (defences.len() < MAX_RIGHT_MOVES && !only_delays)
                    .then(|| defences.push((point, next)))?;
            }
        }
        let mut holds = |(_, next): &(Point, Gomoku)| {
            let budget = Budget::nodes(NODES_TO_TRUST_DEFENCE);
            self.coach.punishment(&next.clone().into()).is_none()
                && 1.0
                    - self
                        .coach
                        .gomoku
                        .analyze(next, &budget, &self.never)
                        .best
                        .win_chance
                    >= MIN_CHANCE
        };
        let is_sound = !defences.is_empty() && defences.iter().all(&mut holds);
        let defences = defences.into_iter().map(|(point, _)| point).collect();
        is_sound.then_some(Puzzle { defences, ..puzzle })
    }

    /// Whether few first moves win. An undecided four or open three counts as winning.
    fn has_few_answers(&mut self, puzzle: &Puzzle) -> bool {
        let Puzzle { position, line, .. } = puzzle;
        let wins = |&point: &Point| {
            let Some(next) = after(position, point) else {
                return false;
            };
            let is_threat = Threats::through(&next, point).count() > 0;
            let (longest, nodes) = match is_threat {
                true => (MAX_ANSWER, NODES_TO_FIND),
                false => (line.len() as u32 + 1, NODES_FOR_QUIET_MOVE),
            };
            match self
                .coach
                .gomoku
                .prove_loss(&next, longest, &Budget::nodes(nodes), &self.never)
            {
                Proof::Win(_) => true,
                Proof::Unknown => is_threat,
                Proof::NoWin => false,
            }
        };
        let others = position
            .legal_moves()
            .into_iter()
            .filter(|&point| point != line[0]);
        others.filter(wins).nth(MAX_RIGHT_MOVES - 1).is_none()
    }
}
