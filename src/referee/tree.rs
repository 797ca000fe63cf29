//! A tree of moves with their variations and comments. It does not check the rules.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::iter::successors;
use std::num::NonZero;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{Marking, Player};
use crate::games::AnyMove;

/// A move, with the player who made it and the time that it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Step {
    pub(crate) by: Player,
    pub(crate) mv: AnyMove,
    /// The time since the step before, without pauses. It is 0 if unknown.
    pub(crate) milliseconds: u32,
}

/// A position in a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct NodeId(NonZero<u32>);

impl NodeId {
    /// The position before the first move.
    pub(crate) const START: Self = Self(NonZero::<u32>::MIN);

    fn at(index: usize) -> Self {
        Self(NonZero::<u32>::MIN.saturating_add(index as u32))
    }

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Opening libraries have millions of nodes, so a node links by index and allocates nothing.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The move that leads here. Like `parent`, it is `None` only at the start.
    step: Option<Step>,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    /// An index into [`Tree::markings`].
    marking: u32,
}

/// Copy-on-write nodes: clones of a tree share them until one clone changes.
#[derive(Clone, Debug)]
struct Nodes(Arc<Vec<Node>>);

impl Index<NodeId> for Nodes {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id.index()]
    }
}

impl IndexMut<NodeId> for Nodes {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut Arc::make_mut(&mut self.0)[id.index()]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Nodes,
    comments: Arc<BTreeMap<NodeId, String>>,
    /// Each different marking once, since a library labels millions of moves with a few letters.
    /// The first is the empty one.
    markings: Arc<IndexSet<Marking>>,
    /// The number of moves in all lines.
    moves: usize,
    /// The last position of the main line. Variations may go on from there.
    tip: NodeId,
}

/// Moves in a row: the main line, or a variation.
pub(crate) struct Line {
    pub(crate) from: NodeId,
    /// The position after each move.
    pub(crate) nodes: Vec<NodeId>,
}

impl Tree {
    pub(super) fn new() -> Self {
        /// The initial capacity, which is enough for a short game.
        const DEFAULT_NODES: usize = 32;
        let mut nodes = Vec::with_capacity(DEFAULT_NODES);
        nodes.push(Node::default());
        Self {
            nodes: Nodes(Arc::new(nodes)),
            comments: Arc::default(),
            markings: Arc::new(IndexSet::from([Marking::default()])),
            moves: 0,
            tip: NodeId::START,
        }
    }

    pub(crate) fn main_line(&self) -> impl Iterator<Item = Step> {
        let path = self.path_to(self.tip).into_iter();
        path.filter_map(|node| self.nodes[node].step)
    }

    /// The number of moves in all lines.
    pub(crate) fn moves(&self) -> usize {
        self.moves
    }

    /// The positions that have no move after them.
    pub(crate) fn leaves(&self) -> impl Iterator<Item = NodeId> {
        let is_leaf =
            |&node: &NodeId| node != NodeId::START && self.nodes[node].first_child.is_none();
        self.subtree(NodeId::START).filter(is_leaf)
    }

    pub(crate) fn marking(&self, node: NodeId) -> &Marking {
        &self.markings[self.nodes[node].marking as usize]
    }

    pub(super) fn set_marking(&mut self, node: NodeId, marking: &Marking) {
        let known = self.markings.get_index_of(marking);
        let index = known.unwrap_or_else(|| {
            Arc::make_mut(&mut self.markings)
                .insert_full(marking.clone())
                .0
        });
        self.nodes[node].marking = index as u32;
    }

    /// Every comment and label, in no particular order.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let labels = self.markings.iter().map(|marking| &marking.label);
        self.comments.values().chain(labels).map(String::as_str)
    }

    /// Whether another variation comes after the one that starts with `node`.
    pub(crate) fn has_next_sibling(&self, node: NodeId) -> bool {
        self.nodes[node].next_sibling.is_some()
    }

    pub(crate) fn comment(&self, node: NodeId) -> Option<&str> {
        self.comments.get(&node).map(String::as_str)
    }

    /// An empty text removes the comment.
    pub(super) fn set_comment(&mut self, node: NodeId, text: String) {
        let comments = Arc::make_mut(&mut self.comments);
        match text.is_empty() {
            true => comments.remove(&node),
            false => comments.insert(node, text),
        };
    }

    /// Adds a paragraph to the comment, unless the comment already says exactly that.
    pub(super) fn append_comment(&mut self, node: NodeId, text: String) {
        match Arc::make_mut(&mut self.comments).entry(node) {
            Entry::Vacant(entry) if !text.is_empty() => _ = entry.insert(text),
            Entry::Occupied(mut entry) if *entry.get() != text => {
                entry.get_mut().extend(["\n", &text]);
            }
            _ => {}
        }
    }

    /// Every position after the start, depth first, each with the number of moves before its own.
    pub(crate) fn depth_first(&self) -> impl Iterator<Item = (usize, NodeId)> {
        let first = self.nodes[NodeId::START].first_child;
        let mut waiting = Vec::from_iter(first.map(|node| (0, node)));
        std::iter::from_fn(move || {
            let (depth, id) = waiting.pop()?;
            let node = self.nodes[id];
            waiting.extend(node.next_sibling.map(|sibling| (depth, sibling)));
            waiting.extend(node.first_child.map(|child| (depth + 1, child)));
            Some((depth, id))
        })
    }

    /// The position after each move of the main line.
    pub(crate) fn main_nodes(&self) -> Vec<NodeId> {
        self.path_to(self.tip)
    }

    /// The move that leads to `node`; `None` at the start.
    pub(crate) fn move_into(&self, node: NodeId) -> Option<AnyMove> {
        Some(self.nodes[node].step?.mv)
    }

    /// The positions after `node`, following the first child each time.
    pub(crate) fn continuation(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.nodes[node].first_child, |&node| {
            self.nodes[node].first_child
        })
    }

    /// How many moves removing `node` would delete, including its own.
    pub(crate) fn moves_from(&self, node: NodeId) -> usize {
        self.subtree(node).count()
    }

    fn subtree(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![root];
        std::iter::from_fn(move || {
            waiting
                .pop()
                .inspect(|&node| waiting.extend(self.children(node)))
        })
    }

    /// The step that leads to each of `nodes`.
    pub(crate) fn steps(&self, nodes: &[NodeId]) -> impl Iterator<Item = Step> {
        nodes.iter().filter_map(|&node| self.nodes[node].step)
    }

    /// The position after each of the moves that lead to `node`.
    pub(crate) fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        let upwards = successors(Some(node), |&node| self.nodes[node].parent);
        let mut path: Vec<_> = upwards.filter(|&node| node != NodeId::START).collect();
        path.reverse();
        path
    }

    /// The main line, then each variation after the line that it leaves. No move is in two.
    pub(crate) fn lines(&self) -> Vec<Line> {
        let mut lines = vec![Line {
            from: NodeId::START,
            nodes: self.path_to(self.tip),
        }];
        let mut searched = 0;
        while let Some(line) = lines.get(searched) {
            let start = (searched == 0).then_some(NodeId::START);
            let forks: Vec<_> = start.into_iter().chain(line.nodes.clone()).collect();
            for (index, &from) in forks.iter().enumerate() {
                let others = self
                    .children(from)
                    .filter(|child| forks.get(index + 1) != Some(child));
                lines.extend(others.map(|first| {
                    Line {
                        from,
                        nodes: std::iter::once(first)
                            .chain(self.continuation(first))
                            .collect(),
                    }
                }));
            }
            searched += 1;
        }
        lines
    }

    /// Whether the tree has any variation, comment or marking.
    pub(crate) fn is_annotated(&self) -> bool {
        let main_line = self.main_nodes();
        let has_marking = |&node: &NodeId| !self.marking(node).is_empty();
        !self.comments.is_empty()
            || self.moves > main_line.len()
            || main_line.iter().any(has_marking)
    }

    /// Whether every move and comment of `other` is here too, with its main line still main.
    pub(super) fn covers(&self, other: &Self) -> bool {
        let main_line = self.path_to(self.tip);
        let mut twins = vec![(NodeId::START, NodeId::START)];
        while let Some((ours, theirs)) = twins.pop() {
            let lacks_comment = other
                .comment(theirs)
                .is_some_and(|text| self.comment(ours) != Some(text));
            let marking = other.marking(theirs);
            let lacks_marking = !marking.is_empty() && marking != self.marking(ours);
            let is_demoted =
                theirs == other.tip && ours != NodeId::START && !main_line.contains(&ours);
            if lacks_comment || lacks_marking || is_demoted {
                return false;
            }
            for child in other.children(theirs) {
                match other.nodes[child]
                    .step
                    .and_then(|step| self.child(ours, step.mv))
                {
                    Some(twin) => twins.push((twin, child)),
                    None => return false,
                }
            }
        }
        true
    }

    /// The position that `step` leads to from `parent`. A new one comes after its siblings.
    pub(super) fn add(&mut self, parent: NodeId, step: Step) -> NodeId {
        let mut youngest = None;
        for child in self.children(parent) {
            if self.move_into(child) == Some(step.mv) {
                return child;
            }
            youngest = Some(child);
        }
        let nodes = Arc::make_mut(&mut self.nodes.0);
        let added = NodeId::at(nodes.len());
        nodes.push(Node {
            step: Some(step),
            parent: Some(parent),
            ..Node::default()
        });
        match youngest {
            Some(sibling) => nodes[sibling.index()].next_sibling = Some(added),
            None => nodes[parent.index()].first_child = Some(added),
        }
        self.moves += 1;
        added
    }

    pub(super) fn reserve(&mut self, moves: usize) {
        Arc::make_mut(&mut self.nodes.0).reserve(moves);
    }

    /// Makes the main line one step longer.
    pub(super) fn advance(&mut self, step: Step) {
        self.tip = self.add(self.tip, step);
        if self.nodes[self.tip].step != Some(step) {
            self.nodes[self.tip].step = Some(step);
        }
        self.put_first(self.tip);
    }

    /// Makes the main line end at `node`.
    pub(super) fn set_main_line_end(&mut self, node: NodeId) {
        self.path_to(node)
            .into_iter()
            .for_each(|node| self.put_first(node));
        self.tip = node;
    }

    /// Takes the last move off the main line. It stays as a variation if it has a comment or later
    /// moves, and is deleted otherwise.
    pub(super) fn pop_main_move(&mut self) {
        let (left, node) = (self.tip, self.nodes[self.tip]);
        self.tip = node.parent.unwrap_or(left);
        if node.first_child.is_none() && self.comment(left).is_none() {
            self.remove(left);
        }
    }

    /// Removes the move into `node`, and all that follows it.
    pub(super) fn remove(&mut self, node: NodeId) {
        let Some(parent) = self.nodes[node].parent else {
            return;
        };
        for gone in Vec::from_iter(self.subtree(node)) {
            self.moves -= 1;
            self.set_comment(gone, String::new());
            if gone == self.tip {
                self.tip = parent;
            }
        }
        self.unlink(node, parent);
        if node.index() + 1 == self.nodes.0.len() {
            Arc::make_mut(&mut self.nodes.0).pop();
        }
    }

    /// Makes `node` the first of its siblings, which is where the main line's move must be.
    fn put_first(&mut self, node: NodeId) {
        if let Some(parent) = self.nodes[node]
            .parent
            .filter(|&parent| self.nodes[parent].first_child != Some(node))
        {
            self.unlink(node, parent);
            self.nodes[node].next_sibling = self.nodes[parent].first_child.replace(node);
        }
    }

    fn unlink(&mut self, node: NodeId, parent: NodeId) {
        let after = self.nodes[node].next_sibling;
        match self
            .children(parent)
            .take_while(|&child| child != node)
            .last()
        {
            Some(before) => self.nodes[before].next_sibling = after,
            None => self.nodes[parent].first_child = after,
        }
    }

    /// The positions one move after `parent`, with the main line's first.
    pub(crate) fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.nodes[parent].first_child, |&child| {
            self.nodes[child].next_sibling
        })
    }

    pub(crate) fn child(&self, parent: NodeId, mv: AnyMove) -> Option<NodeId> {
        let plays = |&child: &NodeId| self.nodes[child].step.is_some_and(|step| step.mv == mv);
        self.children(parent).find(plays)
    }
}

/// Trees are equal if they have the same moves and comments, however their nodes are numbered.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.covers(other) && other.covers(self)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn ten_million_moves_fit_in_a_quarter_of_a_gigabyte() {
        assert!(10_000_000 * size_of::<super::Node>() <= 250_000_000);
    }
}
