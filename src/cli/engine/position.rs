//! The board as a manager describes it: stones that are ours or theirs, of no stated colour.

use crate::formats::gomocup::{self, Owner};
use crate::games::gomoku::{FIVE, Gomoku, Rule, Setup, Stone};
use crate::games::{Point, Size};

/// The stones that the manager has sent. Its methods' errors are the text that follows `ERROR`.
#[derive(Clone)]
pub(super) struct Position {
    size: Size,
    stones: Vec<(Point, Owner)>,
}

impl Position {
    pub(super) fn new(width: i64, height: i64) -> Result<Self, String> {
        let side = |length| usize::try_from(length).ok().filter(|&side| side >= FIVE);
        let size = side(height)
            .zip(side(width))
            .and_then(|(rows, columns)| Size::new(rows, columns).ok())
            .ok_or_else(|| format!("each side of the board is {FIVE} to {}", Size::MAX_SIDE))?;
        Ok(Self {
            size,
            stones: Vec::new(),
        })
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    /// The stones' points, in the order in which they were played.
    pub(super) fn points(&self) -> Vec<Point> {
        self.stones.iter().map(|&(point, _)| point).collect()
    }

    pub(super) fn without_stones(self) -> Self {
        Self {
            stones: Vec::new(),
            ..self
        }
    }

    pub(super) fn with(mut self, point: Point, owner: Owner) -> Result<Self, String> {
        if !self.size.contains(point) {
            return Err("that point is off the board".to_owned());
        }
        if self.stones.iter().any(|&(at, _)| at == point) {
            return Err(format!("{} is taken", gomocup::write_point(point)));
        }
        self.stones.push((point, owner));
        Ok(self)
    }

    pub(super) fn without(mut self, point: Point) -> Result<Self, String> {
        let place = self.stones.iter().position(|&(at, _)| at == point);
        self.stones.remove(place.ok_or("no stone is there")?);
        Ok(self)
    }

    /// The game with the engine to move.
    pub(super) fn game(&self, rule: Rule) -> Result<Gomoku, String> {
        let [own, theirs] = self.counts();
        let colour = match theirs.checked_sub(own) {
            Some(0) => Stone::Black,
            Some(1) => Stone::White,
            // Somebody passed. Colour matters only in renju, where stones come in playing order.
            _ => self.colour_by_order(),
        };
        self.game_as(colour, rule, colour)
    }

    /// Black's forbidden points, whoever is to move.
    pub(super) fn forbidden_points(&self, rule: Rule) -> Result<Vec<Point>, String> {
        Ok(self
            .game_as(self.colour_by_order(), rule, Stone::Black)?
            .forbidden_points())
    }

    fn counts(&self) -> [usize; 2] {
        [Owner::Engine, Owner::Opponent].map(|owner| self.points_of(owner).len())
    }

    fn points_of(&self, wanted: Owner) -> Vec<Point> {
        let owned = self.stones.iter().filter(|&&(_, owner)| owner == wanted);
        owned.map(|&(point, _)| point).collect()
    }

    fn colour_by_order(&self) -> Stone {
        match self.stones[..] {
            [(_, Owner::Engine), ..] => Stone::Black,
            _ => Stone::White,
        }
    }

    fn game_as(&self, colour: Stone, rule: Rule, to_move: Stone) -> Result<Gomoku, String> {
        let [black, white] = match colour {
            Stone::Black => [Owner::Engine, Owner::Opponent],
            Stone::White => [Owner::Opponent, Owner::Engine],
        }
        .map(|owner| self.points_of(owner));
        let setup = Setup::new(self.size, rule).with_stones(&black, &white, to_move);
        setup.map(Gomoku::new).map_err(|error| error.to_string())
    }
}
