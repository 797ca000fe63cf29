//! Whether a move deserves a mark, by how it compares with a better one.

use crate::coach::Assessment;
use crate::document::BadMove;
use crate::games::Seat;
use crate::referee::Severity;

/// The drops in winning chance that make a move suspicious, a mistake and a blunder.
pub(super) const SUSPICIOUS_COST: f32 = 0.08;
pub(super) const MISTAKE_COST: f32 = 0.15;
const BLUNDER_COST: f32 = 0.30;
/// A person should see a win of up to this many moves of both sides.
const SHORT_WIN: usize = 9;
/// A win of up to this many moves is visible on the board, as an open three or a four-three.
const PLAIN_WIN: usize = 5;
const OBVIOUS_WIN: usize = 3;
/// In a lost game, a move is marked only if another defence lasts this many moves longer.
pub(super) const MUCH_LONGER: usize = 5;

/// The move that was played and a better one, from the same position.
#[derive(Clone, Copy)]
pub(super) struct Comparison<'a> {
    pub(super) mover: Seat,
    pub(super) played: &'a Assessment,
    pub(super) better: &'a Assessment,
    /// If the game is lost anyway: whether allowing any short win is marked, or only a plain one.
    pub(super) is_strict: bool,
}

impl Comparison<'_> {
    pub(super) fn cost(self) -> f32 {
        self.better.chance_of(self.mover) - self.played.chance_of(self.mover)
    }

    /// Whether the move allows or misses a short win, whatever the chances were before.
    fn is_decisive(self) -> bool {
        let (us, them) = (self.mover, self.mover.other());
        let allows_win = self
            .played
            .win_for(them)
            .is_some_and(|moves| moves <= SHORT_WIN + 1);
        let misses_win = self
            .better
            .win_for(us)
            .is_some_and(|moves| moves <= OBVIOUS_WIN);
        allows_win && self.better.win_for(them).is_none()
            || misses_win && self.played.win_for(us).is_none()
    }

    /// Whether the move makes a lost game end much sooner. A person might not have found the longer
    /// win.
    fn loses_much_sooner(self) -> bool {
        let lengths = [self.played, self.better].map(|line| line.win_for(self.mover.other()));
        let [Some(played), Some(better)] = lengths else {
            return false;
        };
        let within_reach = if self.is_strict { SHORT_WIN } else { PLAIN_WIN };
        played <= within_reach + 1 && better > played + MUCH_LONGER
    }

    pub(super) fn misses_short_win(self) -> bool {
        let is_short = |line: &Assessment| {
            line.win_for(self.mover)
                .is_some_and(|moves| moves <= SHORT_WIN)
        };
        is_short(self.better) && !is_short(self.played)
    }

    fn has_two_moves(self) -> bool {
        self.better
            .line
            .first()
            .is_some_and(|better| Some(better) != self.played.line.first())
    }

    pub(super) fn is_suspicious(self) -> bool {
        self.has_two_moves()
            && (self.cost() >= SUSPICIOUS_COST || self.is_decisive() || self.loses_much_sooner())
    }

    /// The mark of move `index`, if it deserves one.
    pub(super) fn bad_move(self, index: usize) -> Option<BadMove> {
        let severity = match self.cost() {
            _ if !self.has_two_moves() => return None,
            BLUNDER_COST.. => Severity::Blunder,
            _ if self.is_decisive() => Severity::Blunder,
            MISTAKE_COST.. => Severity::Mistake,
            _ if self.loses_much_sooner() => Severity::Mistake,
            _ => return None,
        };
        let is_punished = self.played.win_for(self.mover.other()).is_some();
        Some(BadMove {
            index,
            severity,
            better: self.better.line.clone(),
            missed_win: self.better.win_for(self.mover).is_some(),
            punishment: self
                .played
                .line
                .iter()
                .skip(1)
                .copied()
                .filter(|_| is_punished)
                .collect(),
        })
    }
}
