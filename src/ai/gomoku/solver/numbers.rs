//! Depth-first proof-number search, for wins by threats that are too long to reach by length.
//!
//! Each position has two numbers: how many more positions would have to be won to prove it, and
//! how many held to refute it. The search always works where the least is missing.

use super::memory::{pack, unpack};
use super::prover::{Forcing, OutOfBudget, Prover};
use crate::ai::gomoku::board::{Cell, CellSet, Threat, Urgency};
use crate::ai::gomoku::net::{Backend, Evaluator, Logit, Network};
use crate::games::gomoku::Stone;

const IMPOSSIBLE: u32 = u16::MAX as u32;
/// How long a win by fours is looked for at each position.
const FOURS_PLIES: usize = 15;
/// A child is worked on until it is this much worse than the next best, which saves switching.
const PERSISTENCE_DIVISOR: u32 = 2;
/// How far behind the best move, in the policy's eyes, makes one step of doubt.
const LOGIT_PER_DOUBT: u32 = 700;
/// Wins that are hard to see start with moves that the policy dislikes, so doubt has a limit.
const MOST_DOUBT: u32 = 6;
/// Set these entries apart from the prover's, and each attacker's from the other's.
const SALTS: [u64; 2] = [0x2545_F491_4F6C_DD1D, 0x9FB2_1C65_1E98_DF25];

/// The work left to settle a position, for the side to move.
#[derive(Clone, Copy)]
struct Numbers {
    to_succeed: u32,
    to_fail: u32,
    /// Once the attacker's win is proved: its length, and the move that starts it.
    plies: usize,
    best: Option<Cell>,
}

impl Numbers {
    fn open(to_succeed: u32, to_fail: u32) -> Self {
        Self {
            to_succeed,
            to_fail,
            plies: 0,
            best: None,
        }
    }

    fn succeeds(plies: usize) -> Self {
        Self {
            plies,
            ..Self::open(0, IMPOSSIBLE)
        }
    }

    fn fails(plies: usize) -> Self {
        Self {
            plies,
            ..Self::open(IMPOSSIBLE, 0)
        }
    }

    /// One move that the opponent fails against is enough; to fail, all must be answered.
    fn of_parent(children: &[(Cell, Self)]) -> Self {
        let to_succeed = children
            .iter()
            .map(|(_, child)| child.to_fail)
            .min()
            .unwrap_or(IMPOSSIBLE);
        let to_fail: u32 = children.iter().map(|(_, child)| child.to_succeed).sum();
        let decisive = match (to_succeed, to_fail) {
            (0, _) => children
                .iter()
                .filter(|(_, child)| child.to_fail == 0)
                .min_by_key(|(_, child)| child.plies),
            (_, 0) => children.iter().rev().max_by_key(|(_, child)| child.plies),
            _ => return Self::open(to_succeed, to_fail.min(IMPOSSIBLE - 1)),
        };
        let settled = if to_succeed == 0 {
            Self::succeeds
        } else {
            Self::fails
        };
        Self {
            best: decisive.map(|&(cell, _)| cell),
            ..settled(decisive.map_or(0, |(_, child)| child.plies + 1))
        }
    }
}

/// What a first look at a position shows.
enum Expansion {
    Settled(Numbers),
    /// `complete` is false if these are only the likely defences.
    Moves {
        cells: Vec<Cell>,
        complete: bool,
    },
}

/// A proved win, of which perhaps only the first moves are still remembered.
pub(in crate::ai::gomoku) struct LongWin {
    pub(in crate::ai::gomoku) plies: usize,
    pub(in crate::ai::gomoku) line: Vec<Cell>,
}

pub(super) struct NumberSearch<'a> {
    prover: Prover<'a>,
    attacker: Stone,
    root_stones: usize,
    /// It only orders the work, and has no say in what is proved.
    evaluator: Evaluator<'a>,
}

impl<'a> NumberSearch<'a> {
    pub(super) fn new(prover: Prover<'a>) -> Self {
        Self {
            attacker: prover.board.to_move(),
            root_stones: prover.board.stones(),
            evaluator: Evaluator::new(Network::shipped(), Backend::fastest(), &prover.board),
            prover,
        }
    }

    pub(super) fn solve(mut self) -> Option<LongWin> {
        let root = self.work(Numbers::open(IMPOSSIBLE, IMPOSSIBLE)).ok()?;
        let mut line = Vec::new();
        let mut next = root.best.filter(|_| root.to_succeed == 0);
        while let Some(cell) = next {
            line.push(cell);
            next = self
                .recall(self.prover.board.hash_after(cell))
                .and_then(|known| known.best);
            self.prover.board.play(cell);
        }
        (!line.is_empty()).then_some(LongWin {
            plies: root.plies,
            line,
        })
    }

    /// Works on the current position until one of its numbers reaches that of `limit`.
    fn work(&mut self, limit: Numbers) -> Result<Numbers, OutOfBudget> {
        let numbers = match self.expand()? {
            Expansion::Settled(numbers) => numbers,
            Expansion::Moves { cells, complete } => {
                let mut children = self.children(&cells);
                let numbers = self.work_on(&mut children, limit)?;
                if numbers.to_fail == 0 && !complete {
                    self.add_unlikely_defences(&mut children)?;
                    self.work_on(&mut children, limit)?
                } else {
                    numbers
                }
            }
        };
        let words = [
            numbers.to_succeed as u16,
            numbers.to_fail as u16,
            numbers.plies as u16,
            pack(numbers.best),
        ];
        self.prover
            .memory
            .set(self.key(self.prover.board.hash()), words);
        Ok(numbers)
    }

    fn work_on(
        &mut self,
        children: &mut [(Cell, Numbers)],
        limit: Numbers,
    ) -> Result<Numbers, OutOfBudget> {
        loop {
            let numbers = Numbers::of_parent(children);
            if numbers.to_succeed >= limit.to_succeed || numbers.to_fail >= limit.to_fail {
                return Ok(numbers);
            }
            let effort = |at: &usize| children[*at].1.to_fail;
            let easiest = (0..children.len()).min_by_key(effort).unwrap_or(0);
            let runner_up = (0..children.len())
                .filter(|&at| at != easiest)
                .map(|at| effort(&at))
                .min();
            let patience =
                runner_up.map_or(IMPOSSIBLE, |next| next + next / PERSISTENCE_DIVISOR + 1);
            let (cell, child) = children[easiest];
            let spare = limit.to_fail - numbers.to_fail;
            let child_limit = Numbers::open(
                (child.to_succeed + spare).min(IMPOSSIBLE),
                patience.min(limit.to_succeed),
            );
            children[easiest].1 = self.work_after(cell, child_limit)?;
        }
    }

    fn work_after(&mut self, cell: Cell, limit: Numbers) -> Result<Numbers, OutOfBudget> {
        self.prover.play(cell)?;
        let numbers = self.work(limit);
        self.prover.board.undo();
        numbers
    }

    /// Gives every other legal move one look, which for most is enough to find it lost.
    fn add_unlikely_defences(
        &mut self,
        children: &mut Vec<(Cell, Numbers)>,
    ) -> Result<(), OutOfBudget> {
        let likely: CellSet = children.iter().map(|&(cell, _)| cell).collect();
        let others: Vec<_> = self
            .prover
            .board
            .legal_cells()
            .filter(|&cell| !likely.contains(cell))
            .collect();
        for cell in others {
            let numbers = match self.recall(self.prover.board.hash_after(cell)) {
                Some(known) => known,
                None => self.work_after(cell, Numbers::open(1, 1))?,
            };
            children.push((cell, numbers));
        }
        Ok(())
    }

    fn expand(&mut self) -> Result<Expansion, OutOfBudget> {
        let attacks = self.prover.board.to_move() == self.attacker;
        if self.prover.board.is_stalled() {
            return Ok(Expansion::Settled(if attacks {
                Numbers::fails(0)
            } else {
                Numbers::succeeds(0)
            }));
        }
        match self.prover.board.urgency() {
            Urgency::Win { plies, .. } => Ok(Expansion::Settled(Numbers::succeeds(plies))),
            Urgency::Lost => Ok(Expansion::Settled(Numbers::fails(2))),
            Urgency::Block(cell) => Ok(Expansion::Moves {
                cells: vec![cell],
                complete: true,
            }),
            Urgency::Free => match self.prover.attack_once(Forcing::Fours, FOURS_PLIES)? {
                Some(win) => Ok(Expansion::Settled(Numbers::succeeds(win.plies))),
                None if attacks => {
                    let cells = self
                        .prover
                        .forcing_moves(Forcing::Threats, FOURS_PLIES, None);
                    Ok(Expansion::Moves {
                        cells,
                        complete: true,
                    })
                }
                None => self.expand_defences(),
            },
        }
    }

    fn expand_defences(&mut self) -> Result<Expansion, OutOfBudget> {
        let us = self.attacker.other();
        let (cells, complete) = match self.prover.board.defences() {
            Some(defences) => (defences, true),
            None => match self.prover.threat(FOURS_PLIES)? {
                Some(in_the_way) => (self.prover.board.fours(us).union(&in_the_way), false),
                None => return Ok(Expansion::Settled(Numbers::succeeds(0))),
            },
        };
        let cells: Vec<_> = cells
            .iter()
            .filter(|&cell| self.prover.board.allows(cell, us))
            .collect();
        Ok(Expansion::Moves {
            complete: complete && !cells.is_empty(),
            cells,
        })
    }

    /// What is known of the position after each move, or else a guess.
    fn children(&mut self, cells: &[Cell]) -> Vec<(Cell, Numbers)> {
        let guesses = if self.prover.board.to_move() == self.attacker {
            self.efforts_of_attacks(cells)
        } else {
            cells.iter().map(|&cell| (cell, 1)).collect()
        };
        let child = |(cell, effort)| {
            let known = self.recall(self.prover.board.hash_after(cell));
            (cell, known.unwrap_or(Numbers::open(1, effort)))
        };
        guesses.into_iter().map(child).collect()
    }

    /// The weaker a threat and the less the policy likes it, the more work it is expected to be.
    fn efforts_of_attacks(&mut self, cells: &[Cell]) -> Vec<(Cell, u32)> {
        let board = &self.prover.board;
        let mut rated = Vec::with_capacity(cells.len());
        match *cells {
            [only] => rated.push((only, 0)),
            _ => {
                let cells = cells.iter().copied().collect();
                self.evaluator.rate_moves(board, &cells, &mut rated);
            }
        }
        // Keeps the search from following one long line while short ones are untried.
        let plies = (board.stones() - self.root_stones) as u32;
        let top = rated.iter().map(|&(_, logit)| logit).max().unwrap_or(0);
        let effort = |(cell, logit): (Cell, Logit)| {
            let doubt = (top.abs_diff(logit) / LOGIT_PER_DOUBT).min(MOST_DOUBT);
            let defences = likely_defences(board.threat(cell, self.attacker));
            (cell, defences + doubt + plies)
        };
        rated.into_iter().map(effort).collect()
    }

    fn key(&self, hash: u64) -> u64 {
        hash ^ SALTS[self.attacker as usize]
    }

    fn recall(&self, hash: u64) -> Option<Numbers> {
        let [to_succeed, to_fail, plies, best] = self.prover.memory.get(self.key(hash))?;
        Some(Numbers {
            plies: plies.into(),
            best: unpack(best),
            ..Numbers::open(to_succeed.into(), to_fail.into())
        })
    }
}

fn likely_defences(threat: Threat) -> u32 {
    match threat {
        Threat::DoubleThree | Threat::FourAndLead | Threat::FourThree => 1,
        Threat::OpenThreeAndLead => 2,
        Threat::OpenThree | Threat::Four | Threat::TwoLeads => 4,
        _ => 6,
    }
}
