//! An engine's one line in answer to `SWAP2BOARD`, as the acts that the referee takes one by one.

use crate::formats::gomocup::Reply;
use crate::games::Game;
use crate::games::gomoku::Gomoku;
use crate::referee::{Choice, Command, Duty};
use crate::text::{Phrase, ToPhrase, tr};

pub(super) const FIRST_STONES: usize = 3;

pub(super) fn begins_an_answer(duty: &Duty) -> bool {
    matches!(duty, Duty::Propose(FIRST_STONES) | Duty::Choose(_))
}

pub(super) fn acts(reply: &Reply, game: &Gomoku, duty: &Duty) -> Result<Vec<Command>, Phrase> {
    let points = match reply {
        Reply::Move(point) => &[*point][..],
        Reply::Points(points) => points,
        _ => &[],
    };
    let choice = match (duty, reply, points.len()) {
        (Duty::Propose(_), _, FIRST_STONES) => None,
        (Duty::Choose(_), Reply::Swap, _) => Some(Choice::BLACK),
        (Duty::Choose(_), _, 1) => Some(Choice::WHITE),
        (Duty::Choose(choices), _, 2) if choices.contains(&Choice::AddTwo) => Some(Choice::AddTwo),
        _ => return Err(tr!("fault.not_swap2")),
    };
    let mut after = game.clone();
    points
        .iter()
        .try_for_each(|&point| after.play(point))
        .map_err(|illegal| illegal.to_phrase())?;
    let moves = points.iter().map(|&point| Command::Move(point.into()));
    Ok(choice
        .map(Command::Choose)
        .into_iter()
        .chain(moves)
        .collect())
}
