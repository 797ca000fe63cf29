//! What the threat counts decide without a search. Every answer here is exact.

use super::Board;
use super::cell::{Cell, CellSet, Direction};
use super::pattern::Pattern;
use super::shape::SHAPE_REACH;
use super::threat::Threat;
use crate::games::gomoku::{Rule, Stone};

/// How many moves of both sides lead from each of these threats to the five.
pub(crate) const FIVE_PLIES: usize = 1;
pub(crate) const OPEN_FOUR_PLIES: usize = 3;
pub(crate) const DOUBLE_THREE_PLIES: usize = 5;

/// The most pressing fact for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ForcedPlay {
    /// This move wins, with the five on the last of `plies` moves.
    Win { cell: Cell, plies: usize },
    /// The opponent makes five next, whatever is played.
    Lost,
    /// The opponent has a four, and these are the only answers.
    Block(Blocks),
    /// Neither side can make a five soon.
    Free,
}

/// The answers to a four. Only under Caro can there be two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Blocks {
    pub(crate) first: Cell,
    pub(crate) second: Option<Cell>,
}

impl Blocks {
    pub(crate) fn iter(self) -> impl Iterator<Item = Cell> {
        std::iter::once(self.first).chain(self.second)
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        self.iter().any(|block| block == cell)
    }
}

impl ForcedPlay {
    /// The answer to a four, if there is exactly one.
    pub(crate) fn only_block(self) -> Option<Cell> {
        match self {
            Self::Block(Blocks {
                first,
                second: None,
            }) => Some(first),
            _ => None,
        }
    }
}

impl Board {
    #[inline]
    pub(crate) fn forced_play(&self) -> ForcedPlay {
        let (us, them) = (self.to_move(), self.to_move().other());
        if let Some(cell) = self.find(us, Threat::Five) {
            return ForcedPlay::Win {
                cell,
                plies: FIVE_PLIES,
            };
        }
        if let Some(cell) = self.find(them, Threat::Five) {
            return self
                .blocks_of_four(cell)
                .map_or(ForcedPlay::Lost, ForcedPlay::Block);
        }
        if let Some(cell) = self.find(us, Threat::OpenFour) {
            return ForcedPlay::Win {
                cell,
                plies: OPEN_FOUR_PLIES,
            };
        }
        match self.unanswerable_fork() {
            Some(cell) => ForcedPlay::Win {
                cell,
                plies: DOUBLE_THREE_PLIES,
            },
            None => ForcedPlay::Free,
        }
    }

    /// The moves that stop every five of the opponent's, one of which is on `five`.
    #[inline]
    fn blocks_of_four(&self, five: Cell) -> Option<Blocks> {
        let (us, them) = (self.to_move(), self.to_move().other());
        if self.rule() == Rule::Caro {
            return self.blocks_of_caro_four(them);
        }
        (self.count(them, Threat::Five) == 1 && self.allows(five, us)).then_some(Blocks {
            first: five,
            second: None,
        })
    }

    /// Under Caro, a five that is blocked at one end can also be stopped at the other.
    #[inline(never)]
    fn blocks_of_caro_four(&self, attacker: Stone) -> Option<Blocks> {
        let blocks = self.points_stopping_all(attacker, Threat::Five)?;
        let mut blocks = blocks.iter();
        Some(Blocks {
            first: blocks.next()?,
            second: blocks.next(),
        })
    }

    /// A four-three or a double three against an opponent who has no four to answer with.
    fn unanswerable_fork(&self) -> Option<Cell> {
        let us = self.to_move();
        if self.has_fouls(us) || self.can_make_four(us.other()) {
            return None;
        }
        self.find(us, Threat::FourThree)
            .or_else(|| self.find(us, Threat::DoubleThree))
    }

    /// An allowed point where `stone` makes `threat`, which is a double three or more.
    #[inline(always)]
    pub(crate) fn find(&self, stone: Stone, threat: Threat) -> Option<Cell> {
        if self.count(stone, threat) == 0 {
            return None;
        }
        let among = if threat >= Threat::Four {
            self.fours(stone)
        } else {
            self.active()
        };
        among
            .iter()
            .find(|&cell| self.threat(cell, stone) == threat && self.allows(cell, stone))
    }

    /// Whether the side to move ends the game by playing the empty `cell`.
    pub(crate) fn makes_five(&self, cell: Cell) -> bool {
        self.threat(cell, self.to_move()) == Threat::Five
    }

    /// Whether a four on `cell` prepares, along another of its lines, a four that builds something
    /// too. If not, a win by fours cannot go on from there.
    pub(crate) fn prepares_a_four(&self, cell: Cell) -> bool {
        let us = self.to_move();
        let patterns = self.spot(cell).patterns(us);
        Direction::ALL.into_iter().any(|direction| {
            let needed = match patterns.get(direction) {
                Pattern::Three => Threat::TwoLeads,
                Pattern::OpenTwo => Threat::Four,
                _ => return false,
            };
            let window = self.lines.window(cell, direction);
            (window.empty_neighbours(SHAPE_REACH))
                .any(|steps| self.threat(cell.step(direction, steps), us) >= needed)
        })
    }

    /// Whether the opponent may be about to make an open four.
    pub(crate) fn is_threatened(&self) -> bool {
        self.count(self.to_move().other(), Threat::OpenFour) > 0
    }

    /// If the opponent is about to make an open four: every move that stops it, and our own fours.
    /// Any other move loses. The set may hold points that are forbidden to us.
    pub(crate) fn defences(&self) -> Option<CellSet> {
        Some(self.blocks()?.union(self.fours(self.to_move())))
    }

    /// As [`Board::defences`], without the fours that only delay.
    pub(crate) fn blocks(&self) -> Option<CellSet> {
        if !self.is_threatened() {
            return None;
        }
        self.points_stopping_all(self.to_move().other(), Threat::OpenFour)
    }

    /// The points where one stone stops `attacker` from making `threat` anywhere. `None` if the
    /// attacker has no point that is sure to make it.
    #[inline]
    fn points_stopping_all(&self, attacker: Stone, threat: Threat) -> Option<CellSet> {
        (self.fours(attacker).iter())
            .filter(|&cell| self.threat(cell, attacker) == threat)
            .filter(|&cell| !(self.has_fouls(attacker) && self.may_be_double_three(cell)))
            .map(|cell| self.points_stopping(cell, attacker, threat))
            .reduce(|all, more| all.intersection(&more))
    }

    /// The points where a defending stone stops `attacker` from making `threat` on `target`.
    fn points_stopping(&self, target: Cell, attacker: Stone, threat: Threat) -> CellSet {
        let mut points = CellSet::default();
        points.insert(target);
        let patterns = self.spot(target).patterns(attacker);
        for direction in Direction::ALL {
            if patterns.get(direction) < Pattern::Four {
                continue;
            }
            let window = self.lines.window(target, direction);
            for steps in window.empty_neighbours(self.tables.reach) {
                let left = self
                    .tables
                    .pattern(window.with(steps, attacker.other()), attacker);
                let left = self.tables.threat(patterns.with(direction, left), attacker);
                points.insert_if(target.step(direction, steps), left < threat);
            }
        }
        points
    }

    /// Every point that the side to move may play.
    pub(crate) fn legal_cells(&self) -> impl Iterator<Item = Cell> {
        self.empty_cells()
            .filter(|&cell| self.allows(cell, self.to_move()))
    }

    /// The move to make when every move loses. It blocks the worst threat.
    pub(crate) fn best_losing_move(&self) -> Option<Cell> {
        self.legal_cells()
            .max_by_key(|&cell| self.threat(cell, self.to_move().other()))
    }

    /// Whether the side to move has no legal move.
    #[inline]
    pub(crate) fn has_no_legal_move(&self) -> bool {
        /// With more empty points than this, at least one of them is surely legal.
        const CRAMPED: usize = 32;
        self.room() <= CRAMPED && self.legal_cells().next().is_none()
    }
}
