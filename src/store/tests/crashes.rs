//! Two copies of the program share a data folder, while writes fail and copies are killed.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::Index;

use super::{against_medium, gomoku, new_store};
use crate::document::Document;
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::games::{Game, GameKind, History};
use crate::referee::NodeId;
use crate::store::faults::Fault;
use crate::store::{AnalysisFile, Store, StoreError};
use crate::testing::proptest_config;

#[derive(Clone, Debug)]
enum Edit {
    Play(Index),
    NewGame,
    Continue,
    SaveGame,
    OpenAnalysis(Index),
    AddMove(Index, Index),
    Comment(Index),
    SaveAnalysis,
    SaveAnalysisAs(&'static str),
}

fn any_edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        8 => any::<Index>().prop_map(Edit::Play),
        1 => Just(Edit::NewGame),
        2 => Just(Edit::Continue),
        1 => Just(Edit::SaveGame),
        3 => any::<Index>().prop_map(Edit::OpenAnalysis),
        4 => any::<(Index, Index)>().prop_map(|(node, mv)| Edit::AddMove(node, mv)),
        4 => any::<Index>().prop_map(Edit::Comment),
        1 => Just(Edit::SaveAnalysis),
        1 => prop::sample::select(vec!["a", "b.sgf"]).prop_map(Edit::SaveAnalysisAs),
    ]
}

/// What one running copy has in memory. Tic-Tac-Toe ends soon, and Gomoku can be saved as `.sgf`.
struct Window {
    game: Document,
    analysis: Document,
    file: Option<AnalysisFile>,
}

impl Window {
    fn new() -> Self {
        let mut analysis = gomoku("h8");
        analysis.is_analysis = true;
        Self {
            game: against_medium(History::new(TicTacToe::new(Mark::X).into())),
            analysis,
            file: None,
        }
    }

    /// Gives the record that the player is then told is kept, if any.
    fn edit(
        &mut self,
        edit: Edit,
        step: usize,
        store: &Store,
    ) -> Result<Option<&Document>, StoreError> {
        let nodes = Vec::from_iter(
            self.analysis
                .record
                .tree()
                .depth_first()
                .map(|(_, node)| node),
        );
        match edit {
            Edit::Play(pick) if !self.game.record.is_over() => {
                let moves = self.game.record.secret_history().position().legal_moves();
                self.game.record.play(*pick.get(&moves), 0).unwrap();
                store.autosave(&self.game)?;
                return Ok(Some(&self.game));
            }
            Edit::SaveGame => {
                self.game.file = store.save(&self.game)?.file;
                return Ok(Some(&self.game));
            }
            Edit::Play(_) | Edit::NewGame => {
                self.game = Self::new().game;
                return Ok(None);
            }
            Edit::Continue => {
                self.game = store.latest_autosave()?.unwrap_or(Self::new().game);
                return Ok(None);
            }
            Edit::OpenAnalysis(pick) => {
                let mut analyses = stored(store);
                analyses.retain(|record| record.kind() == GameKind::Gomoku);
                if !analyses.is_empty() {
                    self.analysis = pick.get(&analyses).clone();
                    self.file = AnalysisFile::of(&self.analysis);
                }
                return Ok(None);
            }
            Edit::AddMove(node, pick) => {
                let node = *node.get(&nodes);
                let moves = self
                    .analysis
                    .record
                    .public_history_to(node)
                    .unwrap()
                    .position()
                    .legal_moves();
                self.analysis
                    .record
                    .explore(node, *pick.get(&moves))
                    .unwrap();
                store.autosave_analysis(&self.analysis, &mut self.file)?
            }
            Edit::Comment(node) => {
                let node = *node.get(&nodes);
                let old = self
                    .analysis
                    .record
                    .tree()
                    .comment(node)
                    .unwrap_or_default();
                self.analysis
                    .record
                    .set_comment(node, format!("{old}note{step};"));
                store.autosave_analysis(&self.analysis, &mut self.file)?
            }
            Edit::SaveAnalysis => store.save_analysis(&self.analysis, &mut self.file)?,
            Edit::SaveAnalysisAs(name) => {
                store.save_analysis_as(&self.analysis, &mut self.file, name, false)?
            }
        };
        Ok(Some(&self.analysis))
    }
}

/// Every file has to open.
fn stored(store: &Store) -> Vec<Document> {
    let mut files = store.list_games().unwrap();
    files.sort_by_key(|file| (file.id.subfolder, file.id.file_name.clone()));
    Vec::from_iter(
        files
            .iter()
            .map(|file| store.open(&file.id, &Default::default()).unwrap().document),
    )
}

/// Each move with the line that leads to it, and each note with its place.
fn work_in(record: &Document) -> BTreeSet<String> {
    let tree = record.record.tree();
    let at = |node: NodeId| {
        let line = Vec::from_iter(tree.steps(&tree.path_to(node)).map(|step| step.mv));
        let place = format!("{} {line:?}", record.kind());
        let notes = tree.comment(node).unwrap_or_default().split(';');
        Vec::from_iter(notes.map(|note| format!("{place} {note}")))
    };
    tree.depth_first().flat_map(|(_, node)| at(node)).collect()
}

proptest! {
    #![proptest_config(proptest_config(60))]

    #[test]
    fn every_move_and_comment_that_was_called_kept_is_in_a_file_that_opens(
        steps in prop::collection::vec((0..2usize, any_edit(), Fault::any()), 30..70),
    ) {
        let (_folder, store) = new_store();
        let mut windows = [Window::new(), Window::new()];
        let mut promised = BTreeSet::new();
        for (step, (who, edit, fault)) in steps.into_iter().enumerate() {
            match fault.during(|| windows[who].edit(edit, step, &store).map(|kept| kept.map(work_in))) {
                Some(Ok(kept)) => promised.extend(kept.unwrap_or_default()),
                Some(Err(_)) => {}
                None => windows[who] = Window::new(),
            }
            let on_disk = BTreeSet::from_iter(stored(&store).iter().flat_map(work_in));
            let lost = Vec::from_iter(promised.difference(&on_disk));
            prop_assert!(lost.is_empty(), "step {step} lost {lost:?}");
        }
    }
}
