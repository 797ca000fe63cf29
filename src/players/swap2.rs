//! Turns an engine's answer to `SWAP2BOARD` into commands for the referee.

use crate::formats::gomocup::Reply;
use crate::games::Game;
use crate::games::gomoku::Gomoku;
use crate::referee::{Choice, Command, Phase};
use crate::text::{Phrase, ToPhrase, tr};

pub(super) const FIRST_STONES: usize = 3;

pub(super) fn begins_an_answer(phase: &Phase) -> bool {
    matches!(phase, Phase::Propose(FIRST_STONES) | Phase::Choose(_))
}

pub(super) fn acts(reply: &Reply, game: &Gomoku, phase: &Phase) -> Result<Vec<Command>, Phrase> {
    let points = match reply {
        Reply::Move(point) => &[*point][..],
        Reply::Points(points) => points,
        _ => &[],
    };
    let choice = match (phase, reply, points.len()) {
        (Phase::Propose(_), _, FIRST_STONES) => None,
        (Phase::Choose(_), Reply::Swap, _) => Some(Choice::BLACK),
        (Phase::Choose(_), _, 1) => Some(Choice::WHITE),
        (Phase::Choose(choices), _, 2) if choices.contains(&Choice::AddTwo) => Some(Choice::AddTwo),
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
