//! Writes a review into its game, as marks, comments and variations.

use std::collections::BTreeSet;

use super::Review;
use crate::games::Game;
use crate::referee::{Marking, NodeId, Record};
use crate::text::{Language, ToPhrase};

impl Review {
    /// Adds the marks, reasons and better lines to the game that was reviewed. Doing it twice adds
    /// nothing more.
    pub(crate) fn annotate(&self, record: &mut Record, language: Language) {
        let Some(history) = record.public_history().cloned() else {
            return;
        };
        let nodes = Vec::from_iter(
            [NodeId::START]
                .into_iter()
                .chain(record.tree().main_nodes()),
        );
        let marked = self.bad_moves.iter().map(|bad_move| bad_move.index);
        for index in BTreeSet::from_iter(marked.chain(self.turning_point())) {
            let node = nodes[index + 1];
            let reason = self.comment_on(&history, index, |mv| history.position().move_name(mv));
            let reason = record
                .kind()
                .words(reason.unwrap_or_default())
                .plain_text(language);
            let comment = record.tree().comment(node).unwrap_or_default();
            if !comment.contains(&reason) {
                record.set_comment(node, format!("{comment}\n{reason}").trim().to_owned());
            }
            let Some(bad_move) = self.bad_move(index) else {
                continue;
            };
            let marking = Marking {
                severity: Some(bad_move.severity),
                ..record.tree().marking(node).clone()
            };
            record.set_marking(node, &marking);
            for (from, line) in [
                (nodes[index], &bad_move.better),
                (node, &bad_move.punishment),
            ] {
                // The engine's lines are legal, and a stored review's have been checked.
                let _ = record.add_variation(from, line);
            }
        }
    }
}
