//! The analysis board as an opening library, in which a position is the same however it is turned
//! and in whatever order it arose.
//!
//! The tree is never turned. The board shows it through [`Study::orientation`].

use super::Study;
use crate::app::Session;
use crate::formats::{Format, Opened};
use crate::games::gomoku::{Gomoku, Symmetry};
use crate::games::{AnyGame, AnyMove, Game, History};
use crate::referee::{NodeId, Occurrence};
use crate::text::tr;

impl Study {
    /// The move that leads to `node`, as the board shows it.
    pub(crate) fn move_into(&self, node: NodeId) -> Option<AnyMove> {
        Some(self.turned(self.orientation, self.record().tree().move_into(node)?))
    }

    /// The moves that the tree has from the position shown, each with its node.
    pub(crate) fn branches(&self) -> Vec<(AnyMove, NodeId)> {
        let tree = self.record().tree();
        let here = Occurrence {
            node: self.node(),
            symmetry: self.orientation,
        };
        let elsewhere = self
            .in_library(self.history.position())
            .into_iter()
            .filter(|it| it.node != here.node);
        let branches = |Occurrence { node, symmetry }| {
            tree.children(node).filter_map(move |child| {
                Some((self.turned(symmetry, tree.move_into(child)?), child))
            })
        };
        [here]
            .into_iter()
            .chain(elsewhere)
            .flat_map(branches)
            .collect()
    }

    /// The move in the tree that the board shows as `mv`.
    pub(super) fn as_stored(&self, mv: AnyMove) -> AnyMove {
        self.turned(self.orientation.inverse(), mv)
    }

    fn turned(&self, symmetry: Symmetry, mv: AnyMove) -> AnyMove {
        let game = self.history.position().as_gomoku();
        game.map_or(mv, |game| symmetry.apply_to_move(game.size(), mv))
    }

    /// A line of the tree, as the board shows it.
    pub(super) fn as_shown(&self, line: History<AnyGame>) -> History<AnyGame> {
        let Some(game) = line
            .position()
            .as_gomoku()
            .filter(|_| self.orientation != Symmetry::default())
        else {
            return line;
        };
        let mut shown =
            History::new(Gomoku::new(self.orientation.apply_to_setup(game.setup())).into());
        for &mv in line.moves() {
            shown
                .play(self.turned(self.orientation, mv))
                .expect("the rules are the same in every direction");
        }
        shown
    }

    /// Where the tree has `position`, if it is a library.
    fn in_library(&self, position: &AnyGame) -> Vec<Occurrence> {
        let game = position.as_gomoku().filter(|_| self.is_library);
        game.map(|game| self.record().find(game))
            .unwrap_or_default()
    }

    /// Shows `position` if the library has it, by preference where its moves go on.
    fn go_to_position(&mut self, position: &AnyGame, session: &mut Session) -> bool {
        let is_leaf =
            |found: &Occurrence| self.record().tree().children(found.node).next().is_none();
        let Some(found) = self.in_library(position).into_iter().min_by_key(is_leaf) else {
            return false;
        };
        self.orientation = found.symmetry;
        self.move_to(found.node);
        self.refresh(session);
        true
    }

    /// Follows `mv` to another line of the library, if this line lacks it and that has its position.
    pub(super) fn transpose(&mut self, mv: AnyMove, session: &mut Session) -> bool {
        let mut next = self.history.position().clone();
        let is_new = self
            .record()
            .tree()
            .child(self.node(), self.as_stored(mv))
            .is_none();
        let is_found = is_new && next.play(mv).is_ok() && self.go_to_position(&next, session);
        if is_found {
            session.tell(tr!("study.transposed"));
        }
        is_found
    }

    /// Shows the position of pasted moves or a pasted diagram, if the library has it.
    pub(in crate::app) fn look_up(&mut self, pasted: &Opened, session: &mut Session) -> bool {
        let is_position = matches!(pasted.format, Format::MoveString | Format::Diagram)
            && pasted.games_in_file == 1;
        let line = pasted
            .document
            .record
            .public_history()
            .filter(|_| is_position && self.editor.is_none());
        let is_found = line.is_some_and(|line| self.go_to_position(line.position(), session));
        if line.is_some() && self.is_library && !is_found {
            session.tell(tr!("explorer.not_in_library"));
        }
        is_found
    }
}
