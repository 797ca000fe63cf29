//! The moves of a game with their variations and comments. It knows no rules.

use std::collections::BTreeMap;
use std::iter::successors;
use std::num::NonZero;
use std::ops::{Index, IndexMut};

use super::Player;
use crate::games::AnyMove;

/// Who did what, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) by: Player,
    pub(crate) mv: AnyMove,
    /// Since the step before, not counting any time for which the game was put away; 0 if unknown.
    pub(crate) milliseconds: u32,
}

/// A position in a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct NodeId(NonZero<u32>);

impl NodeId {
    /// The position before the first move.
    pub(crate) const START: Self = Self(NonZero::<u32>::MIN);
}

/// Opening libraries have millions of these, so they link by number and own nothing.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// With `parent`, `None` at the start only.
    step: Option<Step>,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

#[derive(Clone, Debug)]
struct Nodes(Vec<Node>);

impl Index<NodeId> for Nodes {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id.0.get() as usize - 1]
    }
}

impl IndexMut<NodeId> for Nodes {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.0[id.0.get() as usize - 1]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Nodes,
    comments: BTreeMap<NodeId, String>,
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
        /// Room for a short game, so that it need not grow several times on the way.
        const USUAL_NODES: usize = 32;
        let mut nodes = Vec::with_capacity(USUAL_NODES);
        nodes.push(Node::default());
        Self {
            nodes: Nodes(nodes),
            comments: BTreeMap::new(),
            tip: NodeId::START,
        }
    }

    pub(crate) fn main_line(&self) -> impl Iterator<Item = Step> {
        let path = self.path_to(self.tip).into_iter();
        path.filter_map(|node| self.nodes[node].step)
    }

    /// The moves in all lines.
    pub(crate) fn moves(&self) -> usize {
        self.lines().iter().map(|line| line.nodes.len()).sum()
    }

    pub(crate) fn comment(&self, node: NodeId) -> Option<&str> {
        self.comments.get(&node).map(String::as_str)
    }

    pub(super) fn set_comment(&mut self, node: NodeId, text: String) {
        self.comments.insert(node, text);
    }

    /// The steps into these positions.
    pub(crate) fn steps(&self, nodes: &[NodeId]) -> impl Iterator<Item = Step> {
        nodes.iter().filter_map(|&node| self.nodes[node].step)
    }

    /// The position after each of the moves that lead to `node`.
    pub(super) fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        let upwards = successors(Some(node), |&node| self.nodes[node].parent);
        let mut path: Vec<_> = upwards.filter(|&node| node != NodeId::START).collect();
        path.reverse();
        path
    }

    /// The main line, then each variation after the line that it leaves. Each move is in one.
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
                lines.extend(others.map(|first| Line {
                    from,
                    nodes: successors(Some(first), |&node| self.nodes[node].first_child).collect(),
                }));
            }
            searched += 1;
        }
        lines
    }

    /// Whether there is more here than one line of bare moves.
    pub(crate) fn is_annotated(&self) -> bool {
        !self.comments.is_empty() || self.lines().len() > 1
    }

    /// Whether every move and comment of `other` is here too, with its main line still main.
    pub(super) fn covers(&self, other: &Self) -> bool {
        let main_line = self.path_to(self.tip);
        let mut twins = vec![(NodeId::START, NodeId::START)];
        while let Some((ours, theirs)) = twins.pop() {
            let lacks_comment = other
                .comment(theirs)
                .is_some_and(|text| self.comment(ours) != Some(text));
            let is_demoted =
                theirs == other.tip && ours != NodeId::START && !main_line.contains(&ours);
            if lacks_comment || is_demoted {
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
        if let Some(known) = self.child(parent, step.mv) {
            return known;
        }
        self.nodes.0.push(Node {
            step: Some(step),
            parent: Some(parent),
            ..Node::default()
        });
        let added = self.newest();
        match self.children(parent).last() {
            Some(sibling) => self.nodes[sibling].next_sibling = Some(added),
            None => self.nodes[parent].first_child = Some(added),
        }
        added
    }

    /// Makes the main line one step longer.
    pub(super) fn advance(&mut self, step: Step) {
        self.tip = self.add(self.tip, step);
        self.nodes[self.tip].step = Some(step);
    }

    /// Makes the main line one step shorter. A move that has a comment or a sequel stays, as a
    /// variation; a bare one is forgotten.
    pub(super) fn retreat(&mut self) -> Option<Step> {
        let left = self.tip;
        let node = self.nodes[left];
        let parent = node.parent?;
        self.tip = parent;
        if node.first_child.is_none() && self.comment(left).is_none() {
            let before = self
                .children(parent)
                .take_while(|&child| child != left)
                .last();
            match before {
                Some(sibling) => self.nodes[sibling].next_sibling = node.next_sibling,
                None => self.nodes[parent].first_child = node.next_sibling,
            }
            if left == self.newest() {
                self.nodes.0.pop();
            }
        }
        node.step
    }

    fn newest(&self) -> NodeId {
        let count = u32::try_from(self.nodes.0.len())
            .ok()
            .and_then(NonZero::new);
        NodeId(count.expect("there is always the start, and no file holds four billion moves"))
    }

    fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.nodes[parent].first_child, |&child| {
            self.nodes[child].next_sibling
        })
    }

    fn child(&self, parent: NodeId, mv: AnyMove) -> Option<NodeId> {
        let plays = |&child: &NodeId| self.nodes[child].step.is_some_and(|step| step.mv == mv);
        self.children(parent).find(plays)
    }
}

/// The same moves and comments, however their nodes are numbered.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.covers(other) && other.covers(self)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn eleven_million_moves_fit_in_a_quarter_of_a_gigabyte() {
        assert!(11_000_000 * size_of::<super::Node>() <= 250_000_000);
    }
}
