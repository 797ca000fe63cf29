//! The solver's search: the attacker needs one move that wins, and the defender one that holds.

use std::cmp::Reverse;

use super::table::{SolverTable, pack, unpack};
use super::{ANY_LENGTH, full_line};
use crate::ai::gomoku::board::{
    Board, Cell, CellSet, DOUBLE_THREE_PLIES, ForcedPlay, OPEN_FOUR_PLIES, Threat,
};
use crate::ai::gomoku::time_manager::TimeManager;

/// Marks a position that has no win of any length.
const NEVER: usize = ANY_LENGTH + 2;

/// Which moves the attacker may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Forcing {
    Fours,
    /// Also open threes, and any move that threatens to win by fours.
    Threats,
}

pub(crate) struct OutOfBudget;

/// What the table stores for a position with the attacker to move.
#[derive(Clone, Copy)]
struct TableEntry {
    /// There is no win in fewer moves than this.
    shortest: usize,
    /// A move that has won before.
    winner: Option<Cell>,
}

/// A proved win.
pub(super) struct Win {
    /// The moves of both sides up to the five.
    pub(super) plies: usize,
    /// The moves in reverse order, without the last few, which are obvious.
    backwards: Vec<Cell>,
}

impl Win {
    fn from_threats(plies: usize) -> Self {
        Self {
            plies,
            backwards: Vec::new(),
        }
    }

    fn after(mut self, cell: Cell) -> Self {
        self.plies += 1;
        self.backwards.push(cell);
        self
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = Cell> {
        self.backwards.iter().rev().copied()
    }
}

type Answer = Result<Option<Win>, OutOfBudget>;

pub(super) struct Prover<'a> {
    pub(super) board: Board,
    pub(super) memory: &'a mut SolverTable,
    pub(super) time: &'a mut TimeManager,
    /// How often the length limit has cut a line short. A failure with no such cut is final.
    cut_short: u64,
}

impl<'a> Prover<'a> {
    pub(super) fn new(
        board: Board,
        memory: &'a mut SolverTable,
        time: &'a mut TimeManager,
    ) -> Self {
        Self {
            board,
            memory,
            time,
            cut_short: 0,
        }
    }

    /// The shortest win for the side to move, by allowing ever longer ones.
    pub(super) fn attack(&mut self, forcing: Forcing, limit: usize) -> Answer {
        let mut plies = self.entry(forcing).shortest | 1;
        while plies < limit.saturating_sub(1) {
            let cut_before = self.cut_short;
            let win = self.attack_once(forcing, plies)?;
            if win.is_some() || self.cut_short == cut_before {
                return Ok(win);
            }
            self.cut_short = cut_before;
            plies += 2;
        }
        self.attack_once(forcing, limit)
    }

    /// Any win within `limit` for the side to move.
    pub(super) fn attack_once(&mut self, forcing: Forcing, limit: usize) -> Answer {
        let blocks = match self.board.forced_play() {
            ForcedPlay::Win { plies, .. } => return Ok(self.within(limit, plies)),
            ForcedPlay::Lost => return Ok(None),
            ForcedPlay::Block(blocks) => Some(blocks),
            ForcedPlay::Free => None,
        };
        let entry = self.entry(forcing);
        if limit < entry.shortest.max(OPEN_FOUR_PLIES) {
            self.cut_short += u64::from(entry.shortest != NEVER);
            return Ok(None);
        }
        let cut_before = self.cut_short;
        let moves = blocks.map_or_else(
            || self.forcing_moves(forcing, limit, entry.winner),
            |blocks| blocks.iter().collect(),
        );
        for cell in moves {
            if let Some(win) = self.after(cell, |prover| prover.defend(forcing, limit - 1))? {
                let winner = Some(cell);
                self.store_entry(forcing, TableEntry { winner, ..entry });
                return Ok(Some(win));
            }
        }
        let shortest = if self.cut_short == cut_before {
            NEVER
        } else {
            limit + 1
        };
        self.store_entry(forcing, TableEntry { shortest, ..entry });
        Ok(None)
    }

    /// The attacker's moves, the most promising first.
    fn forcing_moves(&mut self, forcing: Forcing, limit: usize, winner: Option<Cell>) -> Vec<Cell> {
        let (board, us) = (&self.board, self.board.to_move());
        let (among, min_threat) = match forcing {
            Forcing::Fours => (*board.fours(us), Threat::Four),
            Forcing::Threats => {
                let min_threat = if limit < DOUBLE_THREE_PLIES {
                    Threat::Four
                } else {
                    Threat::Lead
                };
                self.cut_short += u64::from(min_threat != Threat::Lead);
                (board.defences().unwrap_or(*board.near()), min_threat)
            }
        };
        let mut moves: Vec<_> = (among.iter())
            .filter(|&cell| board.threat(cell, us) >= min_threat && board.allows(cell, us))
            .collect();
        let last_attack = board.recent_move(1);
        moves.sort_by_key(|&cell| {
            let distance = last_attack.map_or(0, |last| last.distance(cell));
            (
                Some(cell) != winner,
                Reverse(board.threat(cell, us)),
                distance,
            )
        });
        moves
    }

    /// A win against every defence, if the attacker's last move threatens anything.
    fn defend(&mut self, forcing: Forcing, limit: usize) -> Answer {
        if self.board.forced_play() != ForcedPlay::Free {
            return self.defend_against_four(forcing, limit);
        }
        if forcing == Forcing::Fours {
            return Ok(None);
        }
        if let Some(defences) = self.board.defences() {
            return self.refute_all(&defences, &CellSet::default(), limit);
        }
        let Some(in_the_way) = self.threat(limit - 1)? else {
            return Ok(None);
        };
        self.refute_all(&self.board.empty_cells().collect(), &in_the_way, limit)
    }

    /// If the opponent threatens to win by fours within `limit`: the points that the win uses.
    fn threat(&mut self, limit: usize) -> Result<Option<CellSet>, OutOfBudget> {
        self.board.pass();
        let win = self.attack_once(Forcing::Fours, limit);
        let line = win.map(|win| full_line(&mut self.board, &win?));
        self.board.pass();
        Ok(line?.map(CellSet::from_iter))
    }

    /// Like [`Prover::defend`], but also after a move that threatens nothing.
    pub(super) fn defend_against_anything(&mut self, limit: usize) -> Answer {
        if limit == 0 || self.board.forced_play() != ForcedPlay::Free {
            return self.defend_against_four(Forcing::Threats, limit);
        }
        let replies = self
            .board
            .defences()
            .unwrap_or_else(|| self.board.empty_cells().collect());
        self.refute_all(&replies, &CellSet::default(), limit)
    }

    fn defend_against_four(&mut self, forcing: Forcing, limit: usize) -> Answer {
        match self.board.forced_play() {
            ForcedPlay::Lost => Ok(self
                .within(limit, 2)
                .filter(|_| !self.board.has_no_legal_move())),
            ForcedPlay::Block(blocks) if limit > 0 => {
                let mut longest = None;
                for cell in blocks.iter() {
                    let Some(win) = self.after(cell, |prover| match forcing {
                        Forcing::Fours => prover.attack_once(forcing, limit - 1),
                        Forcing::Threats => prover.attack(forcing, limit - 1),
                    })?
                    else {
                        return Ok(None);
                    };
                    longest = longest
                        .filter(|other: &Win| other.plies >= win.plies)
                        .or(Some(win));
                }
                Ok(longest)
            }
            _ => Ok(None),
        }
    }

    /// Wins against each of `replies`, and gives the line of the toughest.
    fn refute_all(&mut self, replies: &CellSet, in_the_way: &CellSet, limit: usize) -> Answer {
        let (board, us) = (&self.board, self.board.to_move());
        let mut replies: Vec<_> = replies
            .iter()
            .filter(|&cell| board.allows(cell, us))
            .collect();
        if replies.is_empty() {
            replies.extend(board.best_losing_move());
        }
        replies.sort_by_cached_key(|&cell| {
            let blocks = board.threat(cell, us.other());
            Reverse((in_the_way.contains(cell), blocks, board.threat(cell, us)))
        });
        let mut wins = Vec::new();
        for cell in replies {
            match self.after(cell, |prover| prover.attack_fours_first(limit - 1))? {
                Some(win) => wins.push((cell, win)),
                None => return Ok(None),
            }
        }
        self.longest_defence(wins)
    }

    /// Most replies ignore the threat, and fours alone refute those far more cheaply.
    fn attack_fours_first(&mut self, limit: usize) -> Answer {
        match self.attack(Forcing::Fours, limit)? {
            Some(win) => Ok(Some(win)),
            None => self.attack(Forcing::Threats, limit),
        }
    }

    /// Finds the longest defence, by shortening the longest of `wins` until that is not possible.
    fn longest_defence(&mut self, mut wins: Vec<(Cell, Win)>) -> Answer {
        // Among equally long defences the first is taken, which is the most natural one.
        while let Some(at) = (0..wins.len()).min_by_key(|&at| Reverse(wins[at].1.plies)) {
            let (cell, limit) = (wins[at].0, wins[at].1.plies.saturating_sub(3));
            match self.after(cell, |prover| prover.attack(Forcing::Threats, limit))? {
                Some(shorter) => wins[at].1 = shorter,
                None => return Ok(Some(wins.swap_remove(at).1)),
            }
        }
        Ok(None)
    }

    pub(super) fn play(&mut self, cell: Cell) -> Result<(), OutOfBudget> {
        if self.time.should_stop() {
            return Err(OutOfBudget);
        }
        self.time.count(1);
        self.board.play(cell);
        Ok(())
    }

    fn after(&mut self, cell: Cell, go_on: impl FnOnce(&mut Self) -> Answer) -> Answer {
        self.play(cell)?;
        let answer = go_on(self);
        self.board.undo();
        Ok(answer?.map(|win| win.after(cell)))
    }

    fn within(&mut self, limit: usize, plies: usize) -> Option<Win> {
        self.cut_short += u64::from(plies > limit);
        (plies <= limit).then(|| Win::from_threats(plies))
    }

    fn key(&self, forcing: Forcing) -> u64 {
        match forcing {
            Forcing::Fours => self.board.hash(),
            Forcing::Threats => !self.board.hash(),
        }
    }

    fn entry(&self, forcing: Forcing) -> TableEntry {
        let [shortest, winner, ..] = self.memory.get(self.key(forcing)).unwrap_or_default();
        TableEntry {
            shortest: shortest.into(),
            winner: unpack(winner),
        }
    }

    fn store_entry(&mut self, forcing: Forcing, entry: TableEntry) {
        self.memory.set(
            self.key(forcing),
            [entry.shortest as u16, pack(entry.winner), 0, 0],
        );
    }
}
