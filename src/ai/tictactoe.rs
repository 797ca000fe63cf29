//! Tic-Tac-Toe's opponents. The game is small enough to solve once and remember.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::LazyLock;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use super::attention::{NoticeChances, all_best};
use crate::games::tictactoe::{LINES, Mark, SIZE, TicTacToe};
use crate::games::{Game, Outcome, Point, Seat};
use crate::referee::Difficulty;

/// For the side to move: positive for a win and negative for a loss. A sooner end is further from
/// 0.
type Score = i8;

/// The score of a game that has just been lost. It is larger than the nine moves of any game.
const LOST: Score = -10;

type Squares = [Option<Seat>; 9];

static SCORES: LazyLock<HashMap<Squares, Score>> = LazyLock::new(|| {
    let mut scores = HashMap::new();
    solve(&TicTacToe::new(Mark::X), &mut scores);
    scores
});

fn owners_of_squares(game: &TicTacToe) -> Squares {
    let mut squares = Squares::default();
    for square in SIZE.points() {
        squares[SIZE.index(square)] = game.owner(square);
    }
    squares
}

fn after(game: &TicTacToe, square: Point) -> TicTacToe {
    let mut next = game.clone();
    next.play(square).expect("only legal moves are tried");
    next
}

fn solve(game: &TicTacToe, scores: &mut HashMap<Squares, Score>) -> Score {
    if let Some(&known) = scores.get(&owners_of_squares(game)) {
        return known;
    }
    let moves = game.legal_moves().into_iter();
    let best = moves
        .map(|square| -solve(&after(game, square), scores))
        .max();
    let score = match (best, game.outcome()) {
        (Some(best), _) => best - best.signum(),
        (None, Some(Outcome::Win(_))) => LOST,
        (None, _) => 0,
    };
    scores.insert(owners_of_squares(game), score);
    score
}

fn score(game: &TicTacToe) -> Score {
    SCORES[&owners_of_squares(game)]
}

/// How the game ends if both sides play perfectly.
pub(crate) fn perfect_outcome(game: &TicTacToe) -> Outcome {
    match score(game).cmp(&0) {
        Ordering::Greater => Outcome::Win(game.to_move()),
        Ordering::Less => Outcome::Win(game.to_move().other()),
        Ordering::Equal => Outcome::Draw,
    }
}

/// The quickest wins, or else draws, or else the slowest losses. Among equal ones, it keeps those
/// that give the opponent the most ways to go wrong.
pub(crate) fn best_moves(game: &TicTacToe) -> Vec<Point> {
    all_best(game.legal_moves(), |&square| {
        let next = after(game, square);
        let is_trap =
            |reply: &Point| perfect_outcome(&after(&next, *reply)) != perfect_outcome(&next);
        (
            -score(&next),
            next.legal_moves().into_iter().filter(is_trap).count(),
        )
    })
}

/// The empty squares that would give `seat` a line.
pub(crate) fn winning_squares(game: &TicTacToe, seat: Seat) -> Vec<Point> {
    let completes = |square: Point, line: &[Point; 3]| {
        line.contains(&square)
            && line
                .iter()
                .all(|&other| other == square || game.owner(other) == Some(seat))
    };
    SIZE.points()
        .filter(|&square| game.owner(square).is_none())
        .filter(|&square| LINES.iter().any(|line| completes(square, line)))
        .collect()
}

pub(super) fn choose(game: &TicTacToe, level: Difficulty, random: &mut Random) -> Option<Point> {
    let attention = NoticeChances::of(level);
    if random.random_bool(attention.foresight) {
        return best_moves(game).choose(random).copied();
    }
    let mover = game.to_move();
    for (seat, chance) in [(mover, attention.win), (mover.other(), attention.danger)] {
        let squares = winning_squares(game, seat);
        if !squares.is_empty() && random.random_bool(chance) {
            return squares.choose(random).copied();
        }
    }
    let moves = game.legal_moves();
    moves
        .choose_weighted(random, |&square| square_appeal(game, square))
        .ok()
        .copied()
}

/// How much a weak player likes a square: more for each open line through it that they have begun.
fn square_appeal(game: &TicTacToe, square: Point) -> usize {
    let marks = |line: &[Point; 3], seat| {
        line.iter()
            .filter(|&&on| game.owner(on) == Some(seat))
            .count()
    };
    let open = LINES
        .iter()
        .filter(|line| line.contains(&square) && marks(line, game.to_move().other()) == 0);
    let promise: usize = open.map(|line| 1 + marks(line, game.to_move())).sum();
    1 + promise * promise
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;

    use super::*;
    use crate::testing::played;

    fn position(moves: &str) -> TicTacToe {
        played(TicTacToe::new(Mark::O), moves).position().clone()
    }

    /// Tries every choice that the expert might make against every reply. Returns the games.
    fn assert_unbeaten(game: &TicTacToe, expert: Seat) -> usize {
        assert_ne!(
            game.outcome(),
            Some(Outcome::Win(expert.other())),
            "{game:?}"
        );
        let moves = if game.to_move() == expert {
            best_moves(game)
        } else {
            game.legal_moves()
        };
        let games = moves
            .iter()
            .map(|&square| assert_unbeaten(&after(game, square), expert));
        games.sum::<usize>().max(1)
    }

    #[test]
    fn the_expert_loses_no_line_of_play_from_either_seat() {
        assert_eq!(SCORES.len(), 5_478);
        assert_eq!(perfect_outcome(&position("")), Outcome::Draw);
        for seat in Seat::BOTH {
            assert!(assert_unbeaten(&position(""), seat) > 100);
        }
    }

    #[test]
    fn the_expert_wins_by_the_shortest_way() {
        // Several moves win here by a fork, but only c1 wins at once.
        let game = position("a3 b3 b2 a2");
        assert_eq!(best_moves(&game), [game.parse_move("c1").unwrap()]);
    }

    #[test]
    fn the_expert_opens_in_any_corner_where_seven_replies_lose() {
        let (game, mut random) = (position(""), Random::seed_from_u64(1));
        let mut open = || game.move_name(choose(&game, Difficulty::EXPERT, &mut random).unwrap());
        let openings: HashSet<_> = (0..40).map(|_| open()).collect();
        assert_eq!(openings, ["a1", "a3", "c1", "c3"].map(String::from).into());
    }
}
