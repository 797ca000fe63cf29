//! Editing a record's variations and comments. Every new move is checked against the rules.
//!
//! A variation from a file may hold a foul, because renju books show how Black is trapped. The foul
//! and later moves are in the tree, but have no position.

use super::tree::{NodeId, Step};
use super::{Ending, Marking, Player, Record, Refusal, Regulations};
use crate::games::gomoku::{Gomoku, Rule, Setup, Stone};
use crate::games::{AnyGame, AnyMove, Game, History, IllegalMove, Seat};

impl Record {
    /// The same game without its clock and opening rule, so that any move can be tried in analysis.
    pub(crate) fn without_regulations(mut self) -> Self {
        if self.seat_of(Player::Opener) != Seat::First {
            self.players.0.reverse();
            self.names.0.reverse();
            if let Some(
                Ending::Resignation(loser) | Ending::Forfeit(loser, _) | Ending::Time(loser),
            ) = &mut self.ending
            {
                *loser = loser.other();
            }
        }
        self.decisions.clear();
        self.is_face_up = true;
        self.under(Regulations::default())
    }

    /// The same tree under another Gomoku rule. `None` if a move is illegal or the result changes.
    pub(crate) fn under_rule(&self, rule: Rule) -> Option<Self> {
        let old = self.history.position().as_gomoku()?.setup();
        let [black, white] = Stone::BOTH.map(|stone| old.stones(stone));
        let start = Gomoku::new(
            Setup::new(old.size(), rule)
                .with_stones(black, white, old.first())
                .ok()?,
        );
        let mut builder =
            RecordBuilder::new(Self::new(start.into(), self.players), self.tree.moves());
        let (mut waiting, mut tip) = (vec![(NodeId::START, 0)], NodeId::START);
        let old_tip = self.tree.main_nodes().pop();
        while let Some((node, depth)) = waiting.pop() {
            if let Some(mv) = self.tree.move_into(node) {
                if builder.has_foul_within(depth - 1) {
                    return None;
                }
                builder.play(depth - 1, mv).ok()?;
                builder.mark(self.tree.marking(node));
            }
            if let Some(text) = self.tree.comment(node) {
                builder.comment(builder.node(), text.to_owned());
            }
            if Some(node) == old_tip {
                tip = builder.node();
            }
            let children = Vec::from_iter(self.tree.children(node));
            waiting.extend(children.into_iter().rev().map(|child| (child, depth + 1)));
        }
        let Self { tree, history, .. } = builder.finish(tip);
        let is_alike =
            history.moves() == self.moves() && history.outcome() == self.history.outcome();
        is_alike.then(|| Self {
            tree,
            history,
            ..self.clone()
        })
    }

    /// A game of these moves between the same players. It has a result only if it is the whole game.
    pub(crate) fn with_moves(&self, history: &History<AnyGame>) -> Self {
        if *history == self.history {
            return self.clone();
        }
        let Self {
            players,
            names,
            details,
            ..
        } = self.clone().without_regulations();
        Self {
            names,
            details,
            is_face_up: self.is_face_up || self.is_over(),
            unfilled: self.unfilled,
            ..Self::of(history, players)
        }
    }

    /// The game as it stood after this many moves.
    pub(crate) fn truncated(&self, moves: usize) -> Self {
        self.with_moves(&self.history.truncated(moves))
    }

    /// The game up to `node`, including hidden cards. It stops before a foul.
    fn history_to(&self, node: NodeId) -> History<AnyGame> {
        let mut history = self.history.truncated(0);
        for step in self.tree.steps(&self.tree.path_to(node)) {
            if history.play(step.mv).is_err() {
                break;
            }
        }
        history
    }

    /// The game up to `node`, or `None` while a card is still hidden.
    pub(crate) fn public_history_to(&self, node: NodeId) -> Option<History<AnyGame>> {
        self.public_history().map(|_| self.history_to(node))
    }

    /// Adds `moves` as a variation after `from`, and returns their nodes. An error gives the index
    /// of the illegal move, and changes nothing.
    pub(crate) fn add_variation(
        &mut self,
        from: NodeId,
        moves: &[AnyMove],
    ) -> Result<Vec<NodeId>, (usize, IllegalMove)> {
        let mut history = self.history_to(from);
        let path = self.tree.path_to(from);
        let unplayed = self.tree.steps(&path[history.moves().len()..]);
        let mut unplayed = Vec::from_iter(unplayed.map(|step| step.mv));
        let mut steps = Vec::new();
        for (index, &mv) in moves.iter().enumerate() {
            steps.push(self.step_after(path.len() + index, mv));
            extend_line(&mut history, &mut unplayed, mv).map_err(|illegal| (index, illegal))?;
        }
        let mut node = from;
        let add = |step| {
            node = self.tree.add(node, step);
            node
        };
        Ok(steps.into_iter().map(add).collect())
    }

    /// Plays `mv` after `from`. It extends the main line at its unfinished end, or else starts a
    /// variation.
    pub(crate) fn explore(&mut self, from: NodeId, mv: AnyMove) -> Result<NodeId, Refusal> {
        self.history_to(from).position().check(mv)?;
        let is_tip = self.tree.main_nodes().last().unwrap_or(&NodeId::START) == &from;
        if is_tip && !self.is_over() && self.tree.children(from).next().is_none() {
            self.play(mv, 0)?;
        }
        Ok(self
            .add_variation(from, &[mv])
            .map_err(|(_, illegal)| illegal)?[0])
    }

    /// An empty text removes the comment.
    pub(crate) fn set_comment(&mut self, node: NodeId, text: String) {
        self.tree.set_comment(node, text);
    }

    pub(crate) fn set_marking(&mut self, node: NodeId, marking: &Marking) {
        self.tree.set_marking(node, marking);
    }

    /// Makes the line through `node` the main one, up to its end.
    pub(crate) fn promote(&mut self, node: NodeId) {
        self.set_main_line_end(self.tree.continuation(node).last().unwrap_or(node));
    }

    /// Removes the move into `node` and all that follows. If that was the main line, the first
    /// variation becomes the main line.
    pub(crate) fn prune(&mut self, node: NodeId) {
        let was_main = self.tree.main_nodes().contains(&node);
        self.tree.remove(node);
        if was_main {
            self.promote(self.tree.main_nodes().pop().unwrap_or(NodeId::START));
        }
    }

    /// Makes the main line end at `end`, and drops the result of the old main line.
    fn set_main_line_end(&mut self, end: NodeId) {
        let history = self.history_to(end);
        let legal = &self.tree.path_to(end)[..history.moves().len()];
        self.tree
            .set_main_line_end(legal.last().copied().unwrap_or(NodeId::START));
        if history.moves() != self.history.moves() {
            self.history = history;
            (self.ending, self.stated) = (None, None);
        }
    }

    fn step_after(&self, moves: usize, mv: AnyMove) -> Step {
        Step {
            by: self.player_in(Seat::after(moves)),
            mv,
            milliseconds: 0,
        }
    }
}

/// Adds `mv` to a line. A foul, and every move after it, goes to `unplayed` instead of `history`.
fn extend_line(
    history: &mut History<AnyGame>,
    unplayed: &mut Vec<AnyMove>,
    mv: AnyMove,
) -> Result<(), IllegalMove> {
    if unplayed.is_empty() {
        match history.play(mv) {
            Err(IllegalMove::Forbidden(_)) => {}
            played => return played,
        }
    } else if mv != AnyMove::Pass && unplayed.contains(&mv) {
        return Err(IllegalMove::Taken);
    } else if let Err(illegal) = history.position().check(mv)
        && !matches!(illegal, IllegalMove::Forbidden(_))
    {
        return Err(illegal);
    }
    unplayed.push(mv);
    Ok(())
}

/// Builds a record depth first, in the order of a file, without replaying any line twice.
pub(crate) struct RecordBuilder {
    record: Record,
    history: History<AnyGame>,
    /// The moves of the current line from its foul on.
    unplayed: Vec<AnyMove>,
    path: Vec<NodeId>,
}

impl RecordBuilder {
    /// Reserves space for this many `moves`.
    pub(crate) fn new(mut record: Record, moves: usize) -> Self {
        record.tree.reserve(moves);
        Self {
            history: record.history.truncated(0),
            record,
            unplayed: Vec::new(),
            path: Vec::new(),
        }
    }

    pub(crate) fn node(&self) -> NodeId {
        self.path.last().copied().unwrap_or(NodeId::START)
    }

    /// Whether one of the first `depth` moves of the current line is a foul.
    pub(crate) fn has_foul_within(&self, depth: usize) -> bool {
        self.history.moves().len() < self.path.len().min(depth)
    }

    /// Plays `mv` after the first `depth` moves of the current line.
    pub(crate) fn play(&mut self, depth: usize, mv: AnyMove) -> Result<(), IllegalMove> {
        self.path.truncate(depth);
        while self.history.moves().len() > depth {
            self.history.undo();
        }
        self.unplayed.truncate(depth - self.history.moves().len());
        extend_line(&mut self.history, &mut self.unplayed, mv)?;
        let (parent, step) = (self.node(), self.record.step_after(self.path.len(), mv));
        self.path.push(self.record.tree.add(parent, step));
        Ok(())
    }

    /// The number of moves in the current line.
    pub(crate) fn depth(&self) -> usize {
        self.path.len()
    }

    /// Adds a paragraph to the comment on `node`.
    pub(crate) fn comment(&mut self, node: NodeId, text: String) {
        self.record.tree.append_comment(node, text);
    }

    /// Gives the latest move a marking. An empty one changes nothing.
    pub(crate) fn mark(&mut self, marking: &Marking) {
        if !marking.is_empty() {
            self.record.tree.set_marking(self.node(), marking);
        }
    }

    /// Returns the record. Its main line ends at `tip`, and any later moves become a variation.
    pub(crate) fn finish(mut self, tip: NodeId) -> Record {
        self.record.set_main_line_end(tip);
        self.record
    }
}
