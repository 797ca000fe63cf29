//! The one moment of a finished game that a player can learn most from.
//!
//! It looks only for short forced wins that were missed or allowed. Those have a reason that can be
//! drawn on the board, and are found in a fraction of a second.

use std::cmp::Reverse;

use super::forced_win::{NODES_TO_PROVE, horizon, own_horizon};
use super::threats::{Threats, five_points, open_four_points};
use super::{Coach, Exercise, Goal, Highlight, Hint, Reason, after};
use crate::ai::tictactoe::winning_squares;
use crate::ai::{Budget, Cancel};
use crate::games::{AnyGame, AnyMove, BoardView, Game, History, Outcome, Seat, Visibility};
use crate::text::{Phrase, tr};

/// The longest win, in moves of both sides, that it is a mistake to miss or to allow.
const LONGEST: u32 = 9;
/// After a won game, only a mistake about a win this short is worth more than praise.
const LONGEST_AFTER_A_WIN: usize = 3;
/// A defence counts if it holds this much longer than the move that was played. A beginner who leaves
/// a three open should hear of it, even if an expert could have won after the block too.
const DEFENCE_MARGIN: u32 = 4;
const NODES_TO_SCAN: u64 = 3_000;
const NODES_TO_FIND_A_DEFENCE: u64 = 8_000;
/// At most this many suspect moves are checked, and this many mistakes of a game are kept.
const MAX_SUSPECTS: usize = 12;
const MAX_MISTAKES: usize = 3;
/// If a lost game has no short mistake, this many moves are searched for a longer win.
const MAX_DEEP_LOOKS: usize = 4;

/// What a game has to teach.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Takeaway {
    /// The most instructive first.
    pub(crate) mistakes: Vec<Mistake>,
    /// The index of the move that won the game, and what it did.
    pub(crate) winning_move: Option<(usize, Hint)>,
}

/// A move that missed or allowed a short forced win.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mistake {
    pub(crate) kind: MistakeKind,
    pub(crate) played: AnyMove,
    /// The position before it, with what there was to find.
    pub(crate) exercise: Exercise,
    /// The opponent's win that it allowed, if it did.
    pub(crate) punishment: Vec<AnyMove>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum MistakeKind {
    MissedLine,
    MissedOpenFour,
    MissedFork,
    MissedAttack,
    /// The opponent needed one more stone or mark, and was not blocked.
    LeftLastPlace,
    LeftOpenThree,
    AllowedFork,
    AllowedAttack,
    LeftThemOneCall,
}

/// A forced win near one of the player's moves, before it is checked that they could have done better.
#[derive(Clone)]
struct Suspect {
    index: usize,
    line: Vec<AnyMove>,
    is_own_win: bool,
}

impl Mistake {
    /// The move's index in the game, from 0.
    pub(crate) fn index(&self) -> usize {
        self.exercise.history.moves().len()
    }

    /// The lines that the player should have seen.
    pub(crate) fn highlight(&self) -> Highlight {
        let (view, them) = (
            self.exercise.position().view(Visibility::Everything),
            self.exercise.solver().other(),
        );
        match self.punishment.first() {
            Some(&threat) => Highlight::of_lines(&view, them, threat),
            None => self.exercise.highlight(),
        }
    }

    /// Says what went wrong, without giving the answer away. `name` gives a move's name.
    pub(crate) fn describe(&self, name: impl Fn(AnyMove) -> String) -> Phrase {
        let sentence = match self.kind {
            MistakeKind::MissedLine => tr!("takeaway.missed_line"),
            MistakeKind::MissedOpenFour => tr!("takeaway.missed_open_four"),
            MistakeKind::MissedFork => tr!("takeaway.missed_fork"),
            MistakeKind::MissedAttack => tr!("takeaway.missed_attack"),
            MistakeKind::LeftLastPlace => tr!("takeaway.left_last_place"),
            MistakeKind::LeftOpenThree => tr!("takeaway.left_open_three"),
            MistakeKind::AllowedFork => tr!("takeaway.allowed_fork"),
            MistakeKind::AllowedAttack => tr!("takeaway.allowed_attack"),
            MistakeKind::LeftThemOneCall => tr!("takeaway.left_them_one_call"),
        };
        sentence.with("played", name(self.played))
    }
}

impl Coach {
    /// What the player in `seat` can learn from a finished game. The first `opening` moves were not
    /// freely chosen.
    pub(crate) fn takeaway(
        &mut self,
        history: &History<AnyGame>,
        seat: Seat,
        opening: usize,
        cancel: &Cancel,
    ) -> Takeaway {
        let has_won = history.outcome() == Some(Outcome::Win(seat));
        let own_moves =
            (opening..history.moves().len()).filter(|&index| Seat::after(index) == seat);
        let suspects = (own_moves.clone().take_while(|_| !cancel.is_cancelled()))
            .filter_map(|index| self.suspect(history, index))
            .filter(|suspect| !has_won || suspect.line.len() <= LONGEST_AFTER_A_WIN);
        let mut suspects = Vec::from_iter(suspects);
        // The shortest win is the easiest to see, and the latest the best remembered.
        suspects.sort_by_key(|suspect| (suspect.line.len(), Reverse(suspect.index)));
        suspects.truncate(MAX_SUSPECTS);
        let checked = suspects
            .iter()
            .filter_map(|suspect| self.confirm(history, suspect, DEFENCE_MARGIN, cancel));
        let mut mistakes = Vec::from_iter(checked.take(MAX_MISTAKES));
        if mistakes.is_empty() && history.outcome() == Some(Outcome::Win(seat.other())) {
            mistakes.extend(self.slower_mistake(history, own_moves.clone(), &suspects, cancel));
        }
        let mut latest_first = own_moves
            .rev()
            .take(LONGEST_AFTER_A_WIN)
            .filter(|_| has_won);
        Takeaway {
            mistakes,
            winning_move: latest_first.find_map(|index| {
                let mv = history.moves()[index];
                Some((
                    index,
                    Hint {
                        mv,
                        reason: double_threat(&history.position_after(index), mv)?,
                    },
                ))
            }),
        }
    }

    /// For a game that was already lost at each of its `suspects`: a threat that was left unanswered
    /// all the same, or else the move that allowed the last attack.
    fn slower_mistake(
        &mut self,
        history: &History<AnyGame>,
        own_moves: impl DoubleEndedIterator<Item = usize>,
        suspects: &[Suspect],
        cancel: &Cancel,
    ) -> Option<Mistake> {
        if let Some(mistake) = suspects
            .iter()
            .find_map(|suspect| self.confirm(history, suspect, 0, cancel))
        {
            return Some(mistake);
        }
        let is_suspect = |index: &usize| suspects.iter().any(|suspect| suspect.index == *index);
        own_moves
            .rev()
            .skip_while(is_suspect)
            .take(MAX_DEEP_LOOKS)
            .find_map(|index| {
                let suspect = self.allowed_win(history, index, u32::MAX, NODES_TO_PROVE)?;
                self.confirm(history, &suspect, 0, cancel)
            })
    }

    fn suspect(&mut self, history: &History<AnyGame>, index: usize) -> Option<Suspect> {
        let (before, reached) = (
            history.position_after(index),
            history.position_after(index + 1),
        );
        let (seat, own_plies) = (before.to_move(), own_horizon(before.kind()));
        if let Some(line) = self.forced_win(&before, seat, LONGEST.min(own_plies), NODES_TO_SCAN) {
            let still_wins = self
                .forced_win(&reached, seat, own_plies - 1, NODES_TO_SCAN)
                .is_some();
            let was_in_view = line.len() == 1 || is_open_to_mover(&before);
            return (!still_wins && was_in_view).then_some(Suspect {
                index,
                line,
                is_own_win: true,
            });
        }
        self.allowed_win(history, index, LONGEST, NODES_TO_SCAN)
    }

    fn allowed_win(
        &mut self,
        history: &History<AnyGame>,
        index: usize,
        longest: u32,
        nodes: u64,
    ) -> Option<Suspect> {
        let reached = history.position_after(index + 1);
        let plies = longest.min(horizon(reached.kind()));
        let line = self
            .forced_win(&reached, Seat::after(index).other(), plies, nodes)
            .filter(|line| !line.is_empty() && is_open_to_mover(&history.position_after(index)))?;
        Some(Suspect {
            index,
            line,
            is_own_win: false,
        })
    }

    /// The mistake, unless no move would have held out for `margin` more moves.
    fn confirm(
        &mut self,
        history: &History<AnyGame>,
        suspect: &Suspect,
        margin: u32,
        cancel: &Cancel,
    ) -> Option<Mistake> {
        let Suspect {
            index,
            line,
            is_own_win,
        } = suspect.clone();
        let (before, played) = (history.position_after(index), history.moves()[index]);
        let plies = (line.len() as u32 + margin).min(horizon(before.kind()));
        let (kind, goal, line, punishment) = match is_own_win {
            true => (missed_kind(&before, &line), Goal::Win, line, Vec::new()),
            false => (
                allowed_kind(&before, played, &line)?,
                Goal::Defend(plies),
                vec![self.defence(&before, plies, cancel)?],
                line,
            ),
        };
        let exercise = Exercise {
            history: history.truncated(index),
            goal,
            line,
        };
        Some(Mistake {
            kind,
            played,
            exercise,
            punishment,
        })
    }

    /// A move after which the opponent has no forced win within `plies`.
    fn defence(&mut self, position: &AnyGame, plies: u32, cancel: &Cancel) -> Option<AnyMove> {
        let candidates = match position.as_gomoku() {
            Some(_) => Vec::from_iter(
                self.assess(position, &Budget::nodes(NODES_TO_FIND_A_DEFENCE), cancel)
                    .line
                    .first()
                    .copied(),
            ),
            None => position.legal_moves(),
        };
        candidates.into_iter().find(|&mv| {
            after(position, mv).is_some_and(|next| self.refute_defence(&next, mv, plies).is_none())
        })
    }
}

/// Nobody can be blamed for what depends on a card that they could not see.
fn is_open_to_mover(position: &AnyGame) -> bool {
    position
        .view(Visibility::Own(position.to_move()))
        .is_fully_visible()
}

/// Why `mv` cannot be answered, if it makes an open four or two threats.
fn double_threat(before: &AnyGame, mv: AnyMove) -> Option<Reason> {
    match (
        after(before, mv).filter(|next| next.outcome().is_none())?,
        mv,
    ) {
        (AnyGame::Gomoku(game), AnyMove::Place(point)) => match Threats::through(&game, point) {
            made if made.open_four => Some(Reason::OpenFour),
            made => (made.count() > 1).then_some(Reason::TwoThreats),
        },
        (AnyGame::TicTacToe(game), _) => {
            (winning_squares(&game, before.to_move()).len() > 1).then_some(Reason::TwoThreats)
        }
        _ => None,
    }
}

fn missed_kind(before: &AnyGame, win: &[AnyMove]) -> MistakeKind {
    match double_threat(before, win[0]) {
        _ if win.len() == 1 => MistakeKind::MissedLine,
        Some(Reason::OpenFour) => MistakeKind::MissedOpenFour,
        Some(_) => MistakeKind::MissedFork,
        None => MistakeKind::MissedAttack,
    }
}

fn allowed_kind(before: &AnyGame, played: AnyMove, win: &[AnyMove]) -> Option<MistakeKind> {
    let reached = after(before, played)?;
    let is_left = |game: &AnyGame| {
        game.as_gomoku().is_some_and(|game| {
            let theirs = game.stone_of(reached.to_move());
            five_points(game, theirs).is_empty() && !open_four_points(game, theirs).is_empty()
        })
    };
    Some(match (before, win) {
        (AnyGame::Bingo(_), _) => MistakeKind::LeftThemOneCall,
        (_, [_]) => MistakeKind::LeftLastPlace,
        _ if is_left(&reached) => MistakeKind::LeftOpenThree,
        _ if double_threat(&reached, win[0]).is_some() => MistakeKind::AllowedFork,
        _ => MistakeKind::AllowedAttack,
    })
}

#[cfg(test)]
mod tests;
