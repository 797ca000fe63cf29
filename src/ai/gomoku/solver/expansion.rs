//! The moves that proof-number search tries in a position.

use super::number_search::NumberSearch;
use super::numbers::{Child, Numbers};
use crate::ai::gomoku::board::{Cell, CellSet, OPEN_FOUR_PLIES, Threat, Urgency};
use crate::ai::gomoku::vcf::{self, Vcf};

/// A move that makes nothing by itself may still complete a threat, if it is this near the last.
const QUIET_REACH: usize = 2;

/// What a look at a position shows.
pub(super) enum Expansion {
    Settled(Numbers),
    Moves(Vec<Child>, Option<Postponed>),
}

/// The defences that need no look until all that stand in the way have failed.
pub(super) enum Postponed {
    /// Against an open three: the fours that do not stop it.
    CounterFours,
    /// Against this threat: every move in its zone.
    Zone(Fours),
}

/// A win by fours.
pub(super) struct Fours {
    /// Up to where the rest is obvious.
    line: Vec<Cell>,
    plies: usize,
}

impl Postponed {
    /// How long a defence lasts that ignores the threat.
    pub(super) fn plies(&self) -> usize {
        1 + match self {
            Self::CounterFours => OPEN_FOUR_PLIES,
            Self::Zone(threat) => threat.plies,
        }
    }
}

impl NumberSearch<'_> {
    /// A position that has been seen before, and is still open, has no win by fours.
    pub(super) fn expand(&mut self, is_new: bool) -> Expansion {
        let board = &self.prover.board;
        let attacks = board.to_move() == self.attacker;
        let holds = Expansion::Settled(if attacks {
            Numbers::fails(0)
        } else {
            Numbers::succeeds(0, None)
        });
        let blocks = match board.urgency() {
            _ if board.is_stalled() => return holds,
            Urgency::Win { cell, plies } => {
                return Expansion::Settled(Numbers::succeeds(plies, Some(cell)));
            }
            Urgency::Lost => return Expansion::Settled(Numbers::fails(2)),
            Urgency::Block(cell) => {
                return Expansion::Moves(vec![Child::new(cell, Numbers::open(1, 1))], None);
            }
            Urgency::Free if attacks => None,
            Urgency::Free => match self.blocks() {
                None => return holds,
                blocks => blocks,
            },
        };
        match (is_new.then(|| self.win_by_fours()).flatten(), blocks) {
            (Some(win), _) => {
                Expansion::Settled(Numbers::succeeds(win.plies, win.line.first().copied()))
            }
            (None, None) => Expansion::Moves(self.guess_at_attacks(&self.attacks()), None),
            (None, Some((blocks, postponed))) => {
                Expansion::Moves(self.guess_at_defences(&blocks), Some(postponed))
            }
        }
    }

    fn win_by_fours(&mut self) -> Option<Fours> {
        if let Urgency::Win { plies, .. } = self.prover.board.urgency() {
            return Some(Fours {
                line: Vec::new(),
                plies,
            });
        }
        let mut vcf = Vcf::new(&mut self.prover.board);
        let plies = vcf.win_within(vcf::LONGEST);
        self.prover.watch.count(vcf.nodes);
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

    /// The points in the way of the attacker's threat, if there is one.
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
        self.prover.watch.count(line.len() as u64);
        let board = &mut self.prover.board;
        line.iter().for_each(|&cell| board.play(cell));
        let next = match board.urgency() {
            Urgency::Win { cell, .. } => Some(cell),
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
                self.prover.watch.count(threat.line.len() as u64);
                board.pass();
                let zone = board.zone_of(&threat.line);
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
