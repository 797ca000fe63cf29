//! Gomoku: five in a row, under the freestyle, standard, renju or Caro [`Rule`].
//!
//! ```
//! use inarow::games::gomoku::{Foul, Gomoku, Rule, Setup};
//! use inarow::games::{Game, IllegalMove};
//!
//! // 10  . . X
//! //  9  . . X
//! //  8  X X *   <- two open threes at once
//! //     f g h
//! let mut game = Gomoku::new(Setup::new("15".parse()?, Rule::Renju));
//! for name in ["f8", "a1", "g8", "a3", "h9", "a5", "h10", "a7"] {
//!     game.play(game.parse_move(name)?)?;
//! }
//! let fork = game.parse_move("h8")?;
//! assert_eq!(game.play(fork), Err(IllegalMove::Forbidden(Foul::DoubleThree)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod matcher;
mod renju;
mod setup;
mod symmetry;
#[cfg(test)]
mod tests;

use board::Board;
pub(crate) use matcher::PositionMatcher;
use serde::{Deserialize, Serialize};
pub use setup::{Rule, Setup, Stone};
pub(crate) use symmetry::{Symmetry, opening_name};

pub use super::foul::Foul;
use super::game::HistoryOnly;
use super::profile::{BoardView, Digits, PlainWords, Profile};
use super::{
    AnyMove, Direction, Game, GameKind, IllegalMove, Outcome, ParseMoveError, Point, Seat, Size,
};
use crate::text::{Phrase, joined, tr};

/// The length of a winning row.
pub(crate) const FIVE: usize = 5;

pub(super) static PROFILE: Profile = Profile {
    name: tr!("game.gomoku"),
    goal: tr!("goal.gomoku"),
    rules: tr!("help.gomoku"),
    won_by: tr!("result.won_gomoku"),
    drawn_by: tr!("result.no_room"),
    jargon: None,
    plain: PlainWords {
        question: tr!("plain.ask_gomoku"),
        help: tr!("plain.help_gomoku"),
    },
    digits: Digits::Unused,
    is_drawn_by_best_play: false,
};

/// A row that is long enough, and yet does not win under the rule in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum VoidRow {
    Overline,
    BlockedFive,
}

/// A position in Gomoku.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Gomoku {
    setup: Setup,
    board: Board,
    to_move: Seat,
    outcome: Option<Outcome>,
}

impl Gomoku {
    /// The position before the first move. Set-up stones may already have decided it.
    pub fn new(setup: Setup) -> Self {
        let mut board = Board::new(setup.size());
        for stone in Stone::BOTH {
            for &point in setup.stones(stone) {
                board.set(point, Some(stone));
            }
        }
        let mut game = Self {
            setup,
            board,
            to_move: Seat::First,
            outcome: None,
        };
        // If both sides have five, the side that would have moved last wins.
        let winner = [Seat::Second, Seat::First].into_iter().find(|&seat| {
            let stone = game.stone_of(seat);
            game.setup
                .stones(stone)
                .iter()
                .any(|&point| game.wins_at(point, stone))
        });
        game.outcome = game.compute_outcome(winner);
        game
    }

    /// What was fixed before the first move.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The stone on `point`, if any.
    pub fn stone_at(&self, point: Point) -> Option<Stone> {
        self.board.get(point)
    }

    /// The colour that `seat` plays.
    pub fn stone_of(&self, seat: Seat) -> Stone {
        match seat {
            Seat::First => self.setup.first(),
            Seat::Second => self.setup.first().other(),
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.setup.size()
    }

    pub(crate) fn rule(&self) -> Rule {
        self.setup.rule()
    }

    pub(crate) fn stone_to_move(&self) -> Stone {
        self.stone_of(self.to_move)
    }

    /// Every stone on the board, row by row.
    pub(crate) fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.size()
            .points()
            .filter_map(|point| Some((point, self.stone_at(point)?)))
    }

    /// The same position with one more stone. The turn and the outcome stay as they are.
    #[cfg(test)]
    pub(crate) fn with_stone(&self, point: Point, stone: Stone) -> Self {
        let mut game = self.clone();
        game.board.set(point, Some(stone));
        game
    }

    /// The foul that Black would commit at `point`, whoever is to move.
    pub(crate) fn foul_at(&self, point: Point) -> Option<Foul> {
        let can_foul = self.rule() == Rule::Renju
            && self.size().contains(point)
            && self.stone_at(point).is_none()
            && renju::could_be_foul(&self.board, point);
        can_foul.then(|| renju::foul(&mut self.board.clone(), point))?
    }

    /// Black's forbidden points, whoever is to move.
    pub(crate) fn forbidden_points(&self) -> Vec<Point> {
        self.size()
            .points()
            .filter(|&point| self.foul_at(point).is_some())
            .collect()
    }

    /// Whether a `stone` on `point` is, or would be, part of a winning row.
    pub(crate) fn wins_at(&self, point: Point, stone: Stone) -> bool {
        let wins = |&line| self.wins_along(point, line, stone);
        Direction::LINES.iter().any(wins)
    }

    /// Like [`Gomoku::wins_at`], for one line.
    pub(crate) fn wins_along(&self, point: Point, line: Direction, stone: Stone) -> bool {
        let length = self.board.row_length(point, line, stone);
        self.rule().is_winning_length(stone, length)
            && !self.is_blocked_under_caro(point, line, stone)
    }

    fn is_blocked_under_caro(&self, point: Point, line: Direction, stone: Stone) -> bool {
        self.rule() == Rule::Caro && self.board.blocked_ends(point, line, stone) == 2
    }

    /// Under Caro, the empty point where the opponent would block the row through `point` at its
    /// second end.
    pub(crate) fn last_open_end(
        &self,
        point: Point,
        line: Direction,
        stone: Stone,
    ) -> Option<Point> {
        let is_half_blocked =
            self.rule() == Rule::Caro && self.board.blocked_ends(point, line, stone) == 1;
        let [one, other] = self.board.open_ends(point, line, stone);
        one.or(other).filter(|_| is_half_blocked)
    }

    /// Why the stone on `point` has not won, if it is in a row of five or more.
    fn void_row_at(&self, point: Point) -> Option<VoidRow> {
        let stone = self.stone_at(point).filter(|_| self.outcome.is_none())?;
        Direction::LINES.into_iter().find_map(|line| {
            match self.board.row_length(point, line, stone) {
                ..FIVE => None,
                FIVE => Some(VoidRow::BlockedFive),
                _ => Some(VoidRow::Overline),
            }
        })
    }

    /// [`Gomoku::void_row_at`] the point of `mv`, in words.
    pub(crate) fn explain_void_row(&self, mv: AnyMove) -> Option<Phrase> {
        let point = mv.try_into().ok()?;
        let name = self.size().point_name(point);
        Some(match self.void_row_at(point)? {
            VoidRow::Overline => tr!("void_row.overline"),
            VoidRow::BlockedFive => tr!("void_row.blocked_five", point = name),
        })
    }

    /// Each winning row, from one end to the other.
    pub(crate) fn winning_rows(&self) -> Vec<Vec<Point>> {
        let Some(Outcome::Win(winner)) = self.outcome else {
            return Vec::new();
        };
        let stone = self.stone_of(winner);
        let is_own = |point: &Point| self.stone_at(*point) == Some(stone);
        let row_from = |start: Point, line: Direction| {
            let onward = |&point: &Point| self.size().step(point, line).filter(is_own);
            let row: Vec<Point> = std::iter::successors(Some(start), onward).collect();
            let length = self.board.row_length(start, line, stone);
            (row.len() == length && self.wins_along(start, line, stone)).then_some(row)
        };
        let starts = self.size().points().filter(is_own);
        starts
            .flat_map(|start| Direction::LINES.map(|line| row_from(start, line)))
            .flatten()
            .collect()
    }

    /// Whether every row of five points holds both colours, so that nobody can win any more.
    pub(crate) fn is_dead(&self) -> bool {
        !Stone::BOTH
            .into_iter()
            .any(|stone| self.can_still_make_five(stone))
    }

    fn can_still_make_five(&self, stone: Stone) -> bool {
        let is_open = |start: Point, line: Direction| {
            let row = std::iter::once(self.stone_at(start)).chain(self.board.beyond(start, line));
            let usable = row.take_while(|&held| held != Some(stone.other()));
            usable.take(FIVE).count() == FIVE
        };
        let mut starts = self.size().points();
        starts.any(|start| Direction::LINES.iter().any(|&line| is_open(start, line)))
    }

    pub(super) fn check_pass(&self) -> Result<(), IllegalMove> {
        self.outcome.map_or(Ok(()), |_| Err(IllegalMove::GameOver))
    }

    /// Whether the game goes on although the side to move has no legal move. That happens under
    /// renju, when every empty point is forbidden to Black. Black then has to [`pass`](Self::pass).
    pub fn must_pass(&self) -> bool {
        self.rule() == Rule::Renju
            && self.outcome.is_none()
            && self.playable_points().next().is_none()
    }

    /// Hands the turn over without placing a stone.
    pub fn pass(&mut self) -> Result<(), IllegalMove> {
        self.check_pass()?;
        self.to_move = self.to_move.other();
        self.outcome = self.compute_outcome(None);
        Ok(())
    }

    pub(super) fn take_back_pass(&mut self) {
        (self.to_move, self.outcome) = (self.to_move.other(), None);
    }

    fn check_point(&self, point: Point) -> Result<(), IllegalMove> {
        if !self.board.size().contains(point) {
            return Err(IllegalMove::OffBoard);
        }
        if self.stone_at(point).is_some() {
            return Err(IllegalMove::Taken);
        }
        let foul = (self.stone_to_move() == Stone::Black).then(|| self.foul_at(point));
        foul.flatten()
            .map_or(Ok(()), |foul| Err(IllegalMove::Forbidden(foul)))
    }

    fn playable_points(&self) -> impl Iterator<Item = Point> {
        self.size()
            .points()
            .filter(|&point| self.check_point(point).is_ok())
    }

    /// Without a winner, the game is drawn once the side to move has nowhere to play. If only fouls
    /// are in the way and the opponent can still win, the side to move must pass instead.
    fn compute_outcome(&self, winner: Option<Seat>) -> Option<Outcome> {
        let stuck = || {
            self.playable_points().next().is_none()
                && (self.rule() != Rule::Renju
                    || !self.can_still_make_five(self.stone_to_move().other()))
        };
        winner
            .map(Outcome::Win)
            .or_else(|| stuck().then_some(Outcome::Draw))
    }
}

impl Default for Gomoku {
    fn default() -> Self {
        Self::new(Setup::default())
    }
}

impl Game for Gomoku {
    type Move = Point;

    fn kind(&self) -> GameKind {
        GameKind::Gomoku
    }

    fn to_move(&self) -> Seat {
        self.to_move
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn legal_moves(&self) -> Vec<Point> {
        match self.outcome {
            Some(_) => Vec::new(),
            None => self.playable_points().collect(),
        }
    }

    fn check(&self, point: Point) -> Result<(), IllegalMove> {
        match self.outcome {
            Some(_) => Err(IllegalMove::GameOver),
            None => self.check_point(point),
        }
    }

    fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        self.check(point)?;
        let (mover, stone) = (self.to_move, self.stone_to_move());
        self.board.set(point, Some(stone));
        self.to_move = mover.other();
        self.outcome = self.compute_outcome(self.wins_at(point, stone).then_some(mover));
        Ok(())
    }

    fn move_name(&self, point: Point) -> String {
        self.size().point_name(point)
    }

    fn parse_move(&self, text: &str) -> Result<Point, ParseMoveError> {
        self.size().parse_point(text)
    }

    fn take_back(&mut self, latest: Point, _: HistoryOnly) {
        self.board.set(latest, None);
        self.to_move = self.to_move.other();
        self.outcome = None;
    }
}

impl BoardView for Gomoku {
    fn grid(&self) -> Size {
        self.size()
    }

    fn side_name(&self, seat: Seat) -> Phrase {
        self.stone_of(seat).label()
    }

    fn variant(&self) -> Phrase {
        let size = self.size();
        joined![self.rule().label(), ' ', size.rows(), '×', size.columns()]
    }
}
