//! The moves that proof-number search tries in a position.

use super::number_search::ProofNumberSearch;
use super::numbers::{Child, ProofNumbers};
use crate::ai::gomoku::board::{Cell, CellSet, ForcedPlay, OPEN_FOUR_PLIES, Threat};
use crate::ai::gomoku::vcf::{self, VcfSearch};

/// A move that makes nothing by itself may still complete a threat, if it is this near the last.
const QUIET_REACH: usize = 2;

/// The result of expanding a position.
pub(super) enum Expansion {
    Settled(ProofNumbers),
    Moves(Vec<Child>, Option<Postponed>),
}

/// Defences that are tried only after every direct block has failed.
pub(super) enum Postponed {
    /// Against an open three: the fours that do not stop it.
    CounterFours,
    /// Against this threat: every move in its relevance zone.
    Zone(Fours),
}

/// A win by fours.
pub(super) struct Fours {
    /// Its moves, without the last few, which are obvious.
    line: Vec<Cell>,
    plies: usize,
}

impl Postponed {
    /// The length of the game if the defender ignores the threat.
    pub(super) fn plies(&self) -> usize {
        1 + match self {
            Self::CounterFours => OPEN_FOUR_PLIES,
            Self::Zone(threat) => threat.plies,
        }
    }
}

impl ProofNumberSearch<'_> {
    /// Finds the moves to try. A win by fours is looked for only if the position `is_new`.
    pub(super) fn expand(&mut self, is_new: bool) -> Expansion {
        let board = &self.prover.board;
        let attacks = board.to_move() == self.attacker;
        let holds = Expansion::Settled(if attacks {
            ProofNumbers::fails(0)
        } else {
            ProofNumbers::succeeds(0, None)
        });
        let blocks = match board.forced_play() {
            _ if board.has_no_legal_move() => return holds,
            ForcedPlay::Win { cell, plies } => {
                return Expansion::Settled(ProofNumbers::succeeds(plies, Some(cell)));
            }
            ForcedPlay::Lost => return Expansion::Settled(ProofNumbers::fails(2)),
            ForcedPlay::Block(blocks) => {
                let child = |cell| Child::new(cell, ProofNumbers::open(1, 1));
                return Expansion::Moves(blocks.iter().map(child).collect(), None);
            }
            ForcedPlay::Free if attacks => None,
            ForcedPlay::Free => match self.blocks() {
                None => return holds,
                blocks => blocks,
            },
        };
        match (is_new.then(|| self.win_by_fours()).flatten(), blocks) {
            (Some(win), _) => {
                Expansion::Settled(ProofNumbers::succeeds(win.plies, win.line.first().copied()))
            }
            (None, None) => Expansion::Moves(self.estimate_attacks(&self.attacks()), None),
            (None, Some((blocks, postponed))) => {
                Expansion::Moves(self.estimate_defences(&blocks), Some(postponed))
            }
        }
    }

    fn win_by_fours(&mut self) -> Option<Fours> {
        if let ForcedPlay::Win { plies, .. } = self.prover.board.forced_play() {
            return Some(Fours {
                line: Vec::new(),
                plies,
            });
        }
        let mut vcf = VcfSearch::new(&mut self.prover.board);
        let plies = vcf.win_within(vcf::LONGEST);
        self.prover.time.count(vcf.nodes);
        plies.map(|plies| Fours {
            line: vcf.line().collect(),
            plies,
        })
    }

    /// The moves that may threaten something.
    fn attacks(&self) -> CellSet {
        let board = &self.prover.board;
        let last_attack = board.recent_move(1);
        let may_threaten = |&cell: &Cell| {
            board.threat(cell, self.attacker) >= Threat::Lead
                || last_attack.is_none_or(|last| {
                    last.may_share_a_five_with(cell) && last.distance(cell) <= QUIET_REACH
                })
        };
        board
            .defences()
            .unwrap_or_else(|| board.near().iter().filter(may_threaten).collect())
    }

    /// The points that block the attacker's threat, if there is a threat.
    fn blocks(&mut self) -> Option<(CellSet, Postponed)> {
        if let Some(blocks) = self.prover.board.blocks() {
            return Some((blocks, Postponed::CounterFours));
        }
        self.prover.board.pass();
        let threat = self
            .win_by_fours()
            .map(|threat| (self.move_after(&threat.line), threat));
        self.prover.board.pass();
        let (finish, threat) = threat?;
        Some((
            threat.line.iter().copied().chain(finish).collect(),
            Postponed::Zone(threat),
        ))
    }

    /// The attacker's obvious move at the end of `line`.
    fn move_after(&mut self, line: &[Cell]) -> Option<Cell> {
        self.prover.time.count(line.len() as u64);
        let board = &mut self.prover.board;
        line.iter().for_each(|&cell| board.play(cell));
        let next = match board.forced_play() {
            ForcedPlay::Win { cell, .. } => Some(cell),
            _ => board.find(self.attacker, Threat::Five),
        };
        line.iter().for_each(|_| board.undo());
        next
    }

    pub(super) fn postponed_defences(&mut self, postponed: &Postponed) -> CellSet {
        let board = &mut self.prover.board;
        let cells = match postponed {
            Postponed::CounterFours => *board.fours(board.to_move()),
            Postponed::Zone(threat) => {
                self.prover.time.count(threat.line.len() as u64);
                board.pass();
                let zone = board.relevance_zone(&threat.line);
                board.pass();
                zone
            }
        };
        cells
            .iter()
            .filter(|&cell| board.allows(cell, board.to_move()))
            .collect()
    }
}
