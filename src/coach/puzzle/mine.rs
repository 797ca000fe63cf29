//! Finds puzzles in the engine's own games. Budgets count nodes, so a seed gives the same puzzles.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::{GRADES, Kind, MAX_ANSWER, Puzzle};
use crate::ai::gomoku::{Engine, Proof};
use crate::ai::{Budget, Cancel, Random};
use crate::coach::after;
use crate::coach::threats::{Threats, five_points, with_turn};
use crate::games::gomoku::{Gomoku, Rule, Setup, Stone};
use crate::games::{Game, History, Point};
use crate::referee::Difficulty;

/// Enough stones to hide the answer, and few enough to take in at a glance.
pub(super) const STONES: RangeInclusive<usize> = 10..=40;
const MAX_WINNING_MOVES: usize = 3;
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

/// An iterator of new puzzles, as lines for the puzzle file. It ends when every grade is full.
pub(crate) struct PuzzleMiner {
    rule: Rule,
    /// How many more puzzles each grade needs: ordinary ones, and those that end in a foul.
    room: [[usize; 2]; GRADES.len()],
    ids: HashSet<String>,
    engine: Engine,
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
                let line: Vec<_> = puzzle
                    .line
                    .iter()
                    .map(|&point| puzzle.position.move_name(point))
                    .collect();
                return Some(format!(
                    "{} | {}",
                    game.move_names()[..moves_played].join(" "),
                    line.join(" ")
                ));
            }
        }
        None
    }
}

impl PuzzleMiner {
    pub(crate) fn new(per_grade: usize, rule: Rule, seed: u64) -> Self {
        let fouls = if rule == Rule::Renju {
            per_grade / PUZZLES_PER_FOUL
        } else {
            0
        };
        Self {
            rule,
            room: [[per_grade - fouls, fouls]; GRADES.len()],
            ids: HashSet::new(),
            engine: Engine::default(),
            random: Random::seed_from_u64(seed),
            never: Cancel::default(),
        }
    }

    pub(crate) fn wanted(&self) -> usize {
        self.room.as_flattened().iter().sum()
    }

    fn remaining_for(&mut self, puzzle: &Puzzle) -> &mut usize {
        &mut self.room[usize::from(puzzle.grade) - 1][usize::from(puzzle.kind == Kind::Foul)]
    }

    /// Plays a game between medium players, who miss more wins than strong ones do.
    fn play_a_game(&mut self) -> History<Gomoku> {
        let mut game = History::new(Gomoku::new(Setup::new(Setup::DEFAULT_SIZE, self.rule)));
        let centre = game.position().size().centre();
        let is_central = |point: &Point| point.distance(centre) <= OPENING_REACH;
        let central: Vec<_> = game.position().size().points().filter(is_central).collect();
        let mut opening: Vec<_> = central
            .sample(&mut self.random, OPENING_STONES)
            .copied()
            .collect();
        let budget = Budget::nodes(NODES_TO_FIND);
        while game.moves().len() < *STONES.end() {
            let next = opening.pop().or_else(|| {
                self.engine.choose(
                    game.position(),
                    Difficulty::MEDIUM,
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
        let positions = STONES.filter(|&moves_played| moves_played < game.moves().len());
        let mut wins: Vec<_> = positions
            .filter_map(|moves_played| {
                Some((
                    moves_played,
                    self.puzzle_at(&game.position_after(moves_played))?,
                ))
            })
            .collect();
        wins.sort_by_key(|(_, puzzle)| (puzzle.kind == Kind::Foul, puzzle.own_moves()));
        wins.into_iter()
            .rev()
            .find(|(_, puzzle)| self.has_few_answers(puzzle))
    }

    /// A puzzle here, if there is a win and a slow move would lose, so that wrong answers are
    /// punished.
    fn puzzle_at(&mut self, position: &Gomoku) -> Option<Puzzle> {
        let opponent = position.stone_to_move().other();
        let may_end_in_foul = opponent == Stone::Black;
        let hardest_wanted = self
            .room
            .iter()
            .rposition(|&[plain, fouls]| plain > 0 || fouls > 0 && may_end_in_foul)?;
        let longest = (2 * GRADES[hardest_wanted].end() - 1) as u32;
        let mut win = |game: &Gomoku, moves, nodes| match self.engine.prove_win(
            game,
            moves,
            &Budget::nodes(nodes),
            &self.never,
        ) {
            Proof::Win(line) => Some(line),
            Proof::NoWin | Proof::Unknown => None,
        };
        // If a four must be blocked, the first move is too obvious.
        if !five_points(position, opponent).is_empty() {
            return None;
        }
        win(
            &with_turn(position, opponent),
            MAX_THREAT,
            NODES_TO_SEE_THREAT,
        )?;
        let puzzle = Puzzle::new(position, win(position, longest, NODES_TO_FIND)?)?;
        (*self.remaining_for(&puzzle) > 0 && !self.ids.contains(&puzzle.id)).then_some(puzzle)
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
                .engine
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
        others.filter(wins).nth(MAX_WINNING_MOVES - 1).is_none()
    }
}
