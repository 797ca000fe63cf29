//! The engine's answer to `SWAP2BOARD`.

use super::position::Position;
use crate::ai::gomoku::OpeningTurn;
use crate::formats::gomocup::Owner;
use crate::games::gomoku::Gomoku;
use crate::games::{AnyMove, Game, Point};
use crate::referee::{Choice, Command, Phase};

/// What the engine does with the stones of an opening.
pub(super) enum Answer {
    TakeBlack,
    /// Take White, and then place a stone as usual.
    TakeWhite,
    Propose(Vec<Point>),
}

impl Answer {
    /// The lines that Yixin-Board expects, when the board held so many `stones`.
    pub(super) fn for_yixin_board(&self, stones: usize) -> String {
        let choice = if stones == 3 { "SWAP1" } else { "SWAP2" };
        match self {
            Self::TakeBlack => format!("MESSAGE SWAP2 {choice} YES"),
            Self::TakeWhite => format!("MESSAGE SWAP2 {choice} NO"),
            Self::Propose(points) => {
                let line = |(number, point): (usize, &Point)| {
                    format!("MESSAGE SWAP2 MOVE{number} {} {}", point.column, point.row)
                };
                Vec::from_iter((stones + 1..).zip(points).map(line)).join("\n")
            }
        }
    }
}

/// The position after the opening stones. The engine counts as Black until it takes White, so that
/// a `TURN` can follow.
pub(super) fn position(
    empty: Position,
    stones: &[Point],
    is_black: bool,
) -> Result<Position, String> {
    let owners = if is_black {
        [Owner::Engine, Owner::Opponent]
    } else {
        [Owner::Opponent, Owner::Engine]
    };
    (stones.iter().zip(owners.into_iter().cycle())).try_fold(empty, |position, (&point, owner)| {
        position.with(point, owner)
    })
}

pub(super) fn answer(turn: OpeningTurn, stones: usize) -> Result<Answer, String> {
    let OpeningTurn {
        engine,
        plan,
        game,
        mut budget,
        cancel,
        random,
    } = turn;
    let mut game: Gomoku = game.clone();
    let mut act = |game: &Gomoku, phase: &Phase, budget| {
        OpeningTurn {
            engine,
            plan,
            game,
            budget,
            cancel,
            random,
        }
        .act(phase)
    };
    let phase = match stones {
        0 => Phase::Propose(3),
        3 => Phase::Choose(vec![Choice::BLACK, Choice::WHITE, Choice::AddTwo]),
        5 => Phase::Choose(vec![Choice::BLACK, Choice::WHITE]),
        _ => return Err("SWAP2BOARD takes 0, 3 or 5 stones".to_owned()),
    };
    let count = match phase {
        Phase::Propose(count) => count,
        _ => {
            // The choice and the stones that may follow it share one turn.
            budget = budget.divided_by(2);
            match act(&game, &phase, budget) {
                Some(Command::Choose(Choice::AddTwo)) => 2,
                Some(Command::Choose(Choice::WHITE)) => return Ok(Answer::TakeWhite),
                _ => return Ok(Answer::TakeBlack),
            }
        }
    };
    let place = |left| match act(&game, &Phase::Propose(left), budget)? {
        Command::Move(AnyMove::Place(point)) => game.play(point).ok().map(|()| point),
        _ => None,
    };
    let points = (1..=count).rev().map(place).collect::<Option<_>>();
    points
        .map(Answer::Propose)
        .ok_or_else(|| "there is no room".to_owned())
}
