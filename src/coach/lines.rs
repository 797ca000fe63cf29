//! The lines that a move belongs to, so that the board can show what the coach is talking about.

use super::threats::{Threats, five_points};
use crate::games::bingo::{Number, NumberSet, View};
use crate::games::gomoku::{FIVE, Gomoku, Stone};
use crate::games::tictactoe::{LINES, TicTacToe};
use crate::games::{AnyMove, AnyView, Direction, Point, Seat};

/// Places to light up. In Bingo they are on the card of `seat`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Highlight {
    pub(crate) seat: Seat,
    pub(crate) cells: Vec<Point>,
}

impl Highlight {
    /// What `seat` already has in its strongest lines through the place of `mv`.
    pub(crate) fn of_lines(view: &AnyView, seat: Seat, mv: AnyMove) -> Self {
        let cells = match (view, mv) {
            (AnyView::Gomoku(game), AnyMove::Place(point)) => {
                strongest_stones(game, point, game.stone_of(seat))
            }
            (AnyView::TicTacToe(game), AnyMove::Place(square)) => {
                strongest_marks(game, square, seat)
            }
            (AnyView::Bingo(view), mv) if let Ok(number) = mv.try_into() => {
                strongest_stars(view, Some(number), seat)
            }
            _ => Vec::new(),
        };
        Self { seat, cells }
    }

    /// The stars of the fullest unfinished lines on the Bingo card of `seat`.
    pub(super) fn of_fullest_lines(view: &View, seat: Seat) -> Self {
        Self {
            seat,
            cells: strongest_stars(view, None, seat),
        }
    }
}

/// The stones of one colour that could still become a five together with some point.
pub(super) struct Lead {
    pub(super) direction: Direction,
    pub(super) stones: Vec<Point>,
}

/// The best lead of `stone` along each line through `point` that has one, the longest first.
pub(super) fn leads_through(game: &Gomoku, point: Point, stone: Stone) -> Vec<Lead> {
    let along = |direction: Direction| {
        let reach = |direction| game.size().ray(point, direction).take(FIVE - 1);
        let mut stretch: Vec<_> = reach(direction.reversed()).collect();
        stretch.reverse();
        stretch.extend([point].into_iter().chain(reach(direction)));
        let held = |five: &[Point], stone| {
            Vec::from_iter(
                five.iter()
                    .copied()
                    .filter(|&on| game.stone_at(on) == Some(stone)),
            )
        };
        let open = stretch
            .windows(FIVE)
            .filter(|five| held(five, stone.other()).is_empty());
        let stones = open.map(|five| held(five, stone)).max_by_key(Vec::len)?;
        (!stones.is_empty()).then_some(Lead { direction, stones })
    };
    let mut leads = Vec::from_iter(Direction::LINES.into_iter().filter_map(along));
    leads.sort_by_key(|lead| std::cmp::Reverse(lead.stones.len()));
    leads
}

fn strongest_stones(game: &Gomoku, point: Point, stone: Stone) -> Vec<Point> {
    /// The fewest stones that one more can turn into a threat.
    const TWO: usize = 2;
    let leads = leads_through(game, point, stone);
    let is_fork = !five_points(game, stone).contains(&point)
        && Threats::if_placed(game, point, stone).count() > 1;
    let least = if is_fork {
        TWO
    } else {
        leads.first().map_or(0, |best| best.stones.len())
    };
    leads
        .into_iter()
        .filter(|lead| lead.stones.len() >= least)
        .flat_map(|lead| lead.stones)
        .collect()
}

fn strongest_marks(game: &TicTacToe, square: Point, seat: Seat) -> Vec<Point> {
    let is_open = |line: &&[Point; 3]| {
        line.contains(&square) && line.iter().all(|&on| game.owner(on) != Some(seat.other()))
    };
    let marks = |line: &[Point; 3]| {
        Vec::from_iter(
            line.iter()
                .copied()
                .filter(|&on| game.owner(on) == Some(seat)),
        )
    };
    longest(LINES.iter().filter(is_open).map(marks).collect())
}

fn strongest_stars(view: &View, through: Option<Number>, seat: Seat) -> Vec<Point> {
    let Some(card) = view.card(seat) else {
        return Vec::new();
    };
    let stars = |line: &NumberSet| {
        Vec::from_iter(
            line.iter()
                .filter(|&it| view.called.contains(it))
                .map(|it| card.cell_of(it)),
        )
    };
    let is_wanted = |line: &&NumberSet| {
        through.map_or(!line.minus(view.called).is_empty(), |number| {
            line.contains(number)
        })
    };
    longest(card.lines().iter().filter(is_wanted).map(stars).collect())
}

/// The places of all the longest `lines`.
fn longest(mut lines: Vec<Vec<Point>>) -> Vec<Point> {
    let most = lines.iter().map(Vec::len).max().unwrap_or(0);
    lines.retain(|line| line.len() == most);
    lines.concat()
}
