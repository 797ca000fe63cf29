//! The analysis board, where the user explores and edits variations beside the engine.

mod controls;
mod editor;
mod explorer;
mod library;

pub(crate) use editor::Editor;
pub(crate) use explorer::{CHOOSE_GAMES, EXPLORE, ExplorerPanel};
use rand::RngExt;

use super::{Cursor, Screen, Session, StoreRequest, Task, Transition, WorkerSlot};
use crate::coach::{Evaluation, Review};
use crate::document::Document;
use crate::games::gomoku::Symmetry;
use crate::games::{AnyGame, AnyMove, AnyView, Game, GameKind, History, Seat, Visibility};
use crate::referee::{ByPlayer, GameView, NodeId, Participant, Record, TurnState};
use crate::store::new_identity;

pub(crate) struct Study {
    pub(crate) document: Document,
    /// The line being shown: the positions up to the current one, and those that follow it.
    line: Vec<NodeId>,
    /// The game up to the position shown.
    pub(crate) history: History<AnyGame>,
    is_library: bool,
    /// How the tree's moves are turned on the board. Only a library is ever turned.
    orientation: Symmetry,
    pub(crate) cursor: Cursor,
    pub(crate) focus: Focus,
    pub(crate) engine_is_on: bool,
    /// The engine's evaluation of the position shown.
    pub(crate) evaluation: Option<Evaluation>,
    pub(crate) editor: Option<Editor>,
    pub(crate) explorer: Option<ExplorerPanel>,
}

/// Which part of the screen the arrow keys control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Focus {
    Board,
    Explorer,
    Moves,
}

impl Study {
    /// Opens `document` after this many `moves`. A played game is copied, and stays unchanged.
    pub(super) fn of(mut document: Document, moves: usize) -> Self {
        let (mut record, identity) = (document.record.without_regulations(), new_identity());
        let board = Some(identity.id.clone());
        if !document.is_analysis || record.id.is_none() {
            record.set_identity(identity);
        }
        document.file.take_if(|_| document.fingerprint.is_none());
        let history = record
            .public_history_to(NodeId::START)
            .expect("a study has no secrets");
        let mut study = Self {
            line: record.tree().continuation(NodeId::START).collect(),
            cursor: Cursor::centred(&history.position().view(Visibility::Everything)),
            is_library: record.is_library(),
            orientation: Symmetry::default(),
            explorer: None,
            history,
            document: Document {
                record,
                turn: TurnState::default(),
                is_live: false,
                is_analysis: true,
                board,
                ..document
            },
            focus: Focus::Board,
            engine_is_on: true,
            evaluation: None,
            editor: None,
        };
        study.move_to(study.node_after(moves));
        study
    }

    /// Opens a game with the marks, reasons and better lines of its review.
    pub(super) fn annotated(
        mut document: Document,
        review: &Review,
        moves: usize,
        session: &Session,
    ) -> Self {
        // The review's lines do not make a library of a game.
        let is_library = document.record.is_library();
        review.annotate(&mut document.record, session.language());
        Self {
            is_library,
            ..Self::of(document, moves)
        }
    }

    /// Writes this board's own review into it, and shows the main line after this many `moves`.
    pub(super) fn add_review(&mut self, moves: usize, session: &mut Session) {
        let before = self.document.record.clone();
        Review::of(&self.document).annotate(&mut self.document.record, session.language());
        (self.line, self.orientation) = (self.record().tree().main_nodes(), Symmetry::default());
        self.move_to(self.node_after(moves));
        if before != self.document.record {
            self.autosave(session);
        }
    }

    pub(super) fn blank(game: GameKind, session: &mut Session) -> Self {
        Self::from_position(session.settings.new_game(game, session.random.random()))
    }

    fn from_position(start: AnyGame) -> Self {
        Self::of(
            Record::new(start, ByPlayer([Participant::Human; 2])).into(),
            0,
        )
    }

    pub(super) fn open(self) -> Transition {
        Screen::Study(Box::new(self)).open()
    }

    pub(crate) fn record(&self) -> &Record {
        &self.document.record
    }

    /// The end of the main line, with its players' names.
    pub(crate) fn game(&self) -> GameView {
        GameView {
            home: Seat::First,
            ..self.record().view(None)
        }
    }

    pub(crate) fn view(&self) -> AnyView {
        self.history.position().view(Visibility::Everything)
    }

    /// The positions from the start up to and including the one shown.
    pub(crate) fn path(&self) -> &[NodeId] {
        &self.line[..self.history.moves().len()]
    }

    pub(crate) fn node(&self) -> NodeId {
        self.node_after(self.history.moves().len())
    }

    /// The position after this many moves of the line, or its last one.
    fn node_after(&self, moves: usize) -> NodeId {
        self.line[..moves.min(self.line.len())]
            .last()
            .copied()
            .unwrap_or(NodeId::START)
    }

    /// Shows `node`. Going back keeps the rest of the line, so that going forward follows it again.
    fn move_to(&mut self, node: NodeId) {
        let tree = self.document.record.tree();
        let path = tree.path_to(node);
        if !self.line.starts_with(&path) {
            self.line = path.into_iter().chain(tree.continuation(node)).collect();
        }
        let line = self.record().public_history_to(node);
        self.history = self.as_shown(line.expect("a study has no secrets"));
        self.evaluation = None;
    }

    fn go_to(&mut self, node: NodeId, session: &mut Session) {
        if node != self.node() {
            self.move_to(node);
            self.refresh(session);
        }
        let unreached = self
            .line
            .get(self.path().len())
            .filter(|_| node != self.node());
        let foul = unreached.and_then(|&next| self.move_into(next));
        if let Some(Err(forbidden)) = foul.map(|mv| self.history.position().check(mv)) {
            session.warn(forbidden);
        }
    }

    /// Asks the collection and the engine about the position shown.
    fn refresh(&mut self, session: &mut Session) {
        self.search(session);
        match self.engine_is_on && self.editor.is_none() && self.history.outcome().is_none() {
            true => session.think(Task::Evaluate(self.history.position().clone())),
            false => session.stop_thinking(WorkerSlot::Coach),
        }
    }

    fn play(&mut self, mv: AnyMove, session: &mut Session) {
        if self.transpose(mv, session) {
            return;
        }
        let moves_before = self.record().tree().moves();
        match self
            .document
            .record
            .explore(self.node(), self.as_stored(mv))
        {
            Ok(node) => self.go_to(node, session),
            Err(illegal) => session.warn(illegal),
        }
        if self.record().tree().moves() > moves_before {
            self.autosave(session);
        }
    }

    /// Adds a game that was played from this position as a variation, and shows its end.
    pub(super) fn take_game(&mut self, moves: &[AnyMove], session: &mut Session) {
        let moves = Vec::from_iter(moves.iter().map(|&mv| self.as_stored(mv)));
        let explore = |node, &mv| self.document.record.explore(node, mv);
        if let Ok(end) = moves.iter().try_fold(NodeId::START, explore) {
            self.move_to(end);
            self.autosave(session);
        }
    }

    fn autosave(&self, session: &mut Session) {
        session.send(StoreRequest::AutosaveAnalysis(self.document.clone()));
    }

    /// Plays pasted moves from the start, if all of them are moves of this game.
    pub(super) fn take_moves(&mut self, text: &str, session: &mut Session) -> bool {
        let mut position = self.history.position_after(0);
        let play = |name| {
            position
                .parse_move(name)
                .ok()
                .filter(|&mv| position.play(mv).is_ok())
        };
        let moves: Option<Vec<_>> = text.split_whitespace().map(play).collect();
        moves
            .inspect(|moves| self.take_game(moves, session))
            .inspect(|_| self.refresh(session))
            .is_some()
    }
}
