//! Proof and disproof numbers: how many more positions would have to be won to prove a position,
//! and how many held to refute it.

use super::table::{SolverTable, pack, unpack};
use crate::ai::gomoku::board::Cell;
use crate::ai::gomoku::score;
use crate::ai::gomoku::search::Variation;
use crate::games::gomoku::Stone;

pub(super) const IMPOSSIBLE: u32 = u16::MAX as u32;
/// Siblings share most of their positions, so a plain sum would count those over and over. The
/// hardest counts in full, and the others by this fraction.
const SIBLING_DIVISOR: u32 = 3;
/// These are XORed into the hash, so that entries differ from the prover's and for each attacker.
const SALTS: [u64; 2] = [0x2545_F491_4F6C_DD1D, 0x9FB2_1C65_1E98_DF25];

/// The proof and disproof numbers of a position, for the side to move.
#[derive(Clone, Copy)]
pub(super) struct ProofNumbers {
    pub(super) to_succeed: u32,
    pub(super) to_fail: u32,
    /// Once the attacker's win is proved: its length, and the move that starts it.
    pub(super) plies: usize,
    pub(super) best: Option<Cell>,
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) cell: Cell,
    pub(super) numbers: ProofNumbers,
    /// How unlikely an attack looks. It is zero for a defence.
    pub(super) cost: u32,
}

impl Child {
    pub(super) fn new(cell: Cell, numbers: ProofNumbers) -> Self {
        Self {
            cell,
            numbers,
            cost: 0,
        }
    }
}

impl ProofNumbers {
    pub(super) fn open(to_succeed: u32, to_fail: u32) -> Self {
        Self {
            to_succeed,
            to_fail,
            plies: 0,
            best: None,
        }
    }

    pub(super) fn succeeds(plies: usize, best: Option<Cell>) -> Self {
        Self {
            plies,
            best,
            ..Self::open(0, IMPOSSIBLE)
        }
    }

    pub(super) fn fails(plies: usize) -> Self {
        Self {
            plies,
            ..Self::open(IMPOSSIBLE, 0)
        }
    }

    /// A parent's numbers: it is proved if any child fails, and refuted if every child succeeds.
    pub(super) fn of_parent(children: &[Child]) -> Self {
        let plies_by = |child: &Child| child.numbers.plies + 1;
        let wins = children.iter().filter(|child| child.numbers.to_fail == 0);
        if let Some(quickest) = wins.min_by_key(|child| plies_by(child)) {
            return Self::succeeds(plies_by(quickest), Some(quickest.cell));
        }
        let efforts = || children.iter().map(|child| child.numbers.to_succeed);
        let hardest = efforts().max().unwrap_or(0);
        if hardest == 0 {
            return Self::fails(children.iter().map(plies_by).max().unwrap_or(0));
        }
        let to_fail = hardest + (efforts().sum::<u32>() - hardest).div_ceil(SIBLING_DIVISOR);
        let easiest = children.iter().map(|child| child.numbers.to_fail).min();
        Self::open(easiest.unwrap_or(IMPOSSIBLE), to_fail.min(IMPOSSIBLE - 1))
    }

    pub(super) fn win(self) -> Option<Variation> {
        let first = self.best.filter(|_| self.to_succeed == 0)?;
        Some(Variation {
            line: vec![first],
            score: score::win_in(self.plies),
        })
    }

    pub(super) fn from_table(memory: &SolverTable, hash: u64, attacker: Stone) -> Option<Self> {
        let [to_succeed, to_fail, plies, best] = memory.get(hash ^ SALTS[attacker as usize])?;
        Some(Self {
            plies: plies.into(),
            best: unpack(best),
            ..Self::open(to_succeed.into(), to_fail.into())
        })
    }

    pub(super) fn store(self, memory: &mut SolverTable, hash: u64, attacker: Stone) {
        let words = [
            self.to_succeed as u16,
            self.to_fail as u16,
            self.plies as u16,
            pack(self.best),
        ];
        memory.set(hash ^ SALTS[attacker as usize], words);
    }
}
