//! The main search: alpha-beta, guided and pruned by the network.

mod fours;
mod moves;
mod node;
mod root;
mod table;
mod tuning;

pub(super) use table::Table;

use super::board::{Board, Cell};
use super::net::{Backend, Evaluator, Logit, Network};
use super::score::{self, Score};
use super::watch::Watch;
use crate::ai::Cancel;
use moves::History;

/// No line is followed further than this.
const MAX_PLY: usize = 160;
const MAX_DEPTH: u32 = 100;
/// How many moves ahead a search at full strength sees wins by continuous fours.
const FULL_SIGHT: usize = 41;

/// How to search.
#[derive(Clone)]
pub(super) struct Request<'a> {
    pub(super) network: &'a Network,
    pub(super) backend: Backend,
    pub(super) threads: usize,
    pub(super) max_depth: u32,
    /// How many moves ahead each node sees wins by continuous fours.
    pub(super) sight: usize,
    /// A liking or dislike for some first moves, by [`Cell::index`]. It may be empty.
    pub(super) biases: Vec<Score>,
    /// A win that is already proved. The search then looks only for a quicker one.
    pub(super) win_to_beat: Option<Score>,
}

impl<'a> Request<'a> {
    /// Full strength on one thread.
    pub(super) fn new(network: &'a Network) -> Self {
        Self {
            network,
            backend: Backend::fastest(),
            threads: 1,
            max_depth: MAX_DEPTH,
            sight: FULL_SIGHT,
            biases: Vec::new(),
            win_to_beat: None,
        }
    }

    fn bias_of(&self, cell: Cell) -> Score {
        self.biases.get(cell.index()).copied().unwrap_or(0)
    }
}

/// What a search found.
#[derive(Clone, Debug)]
pub(super) struct Report {
    /// The best move and what is expected to follow.
    pub(super) line: Vec<Cell>,
    pub(super) score: Score,
    /// The last iteration that was finished.
    pub(super) depth: u32,
}

/// Searches a position in which the side to move has a legal move.
///
/// Extra threads search the same position and help only by filling the table (lazy SMP).
pub(super) fn run(board: &Board, request: &Request, table: &Table, watch: &mut Watch) -> Report {
    table.start_search();
    let dismissed = Cancel::default();
    let search = |mut watch: Watch, first_depth: u32| {
        let report = Searcher::new(board, request, table, &mut watch).deepen(request, first_depth);
        if score::is_win(report.score) {
            dismissed.cancel();
        }
        (report, watch)
    };
    std::thread::scope(|scope| {
        // A thread that the system refuses is simply done without.
        let helpers: Vec<_> = (1..request.threads as u32)
            .filter_map(|number| {
                let watch = watch.for_helper(&dismissed);
                let work = move || search(watch, 1 + number);
                std::thread::Builder::new().spawn_scoped(scope, work).ok()
            })
            .collect();
        let mut best;
        (best, *watch) = search(watch.clone(), 1);
        dismissed.cancel();
        for (report, helper_watch) in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
            watch.count(helper_watch.nodes());
            if report.outranks(&best) {
                best = report;
            }
        }
        best
    })
}

impl Report {
    fn outranks(&self, other: &Self) -> bool {
        if score::is_win(self.score) || score::is_win(other.score) {
            self.score > other.score
        } else {
            self.depth > other.depth
        }
    }
}

/// What the search keeps for each distance from the root.
#[derive(Clone, Default)]
struct Level {
    /// The best line from here, at a principal node.
    line: Vec<Cell>,
    /// The moves not yet tried, packed.
    queue: Vec<i32>,
    estimate: Score,
    /// The move that last caused a cut-off here.
    killer: Option<Cell>,
}

/// One thread's search.
struct Searcher<'a> {
    board: Board,
    root_stones: usize,
    evaluator: Evaluator<'a>,
    table: &'a Table,
    watch: &'a mut Watch,
    sight: usize,
    /// Whether an earlier iteration proved that every move loses.
    is_lost: bool,
    stack: Vec<Level>,
    history: History,
    /// Scratch space for the policy.
    rated: Vec<(Cell, Logit)>,
}

impl<'a> Searcher<'a> {
    fn new(board: &Board, request: &Request<'a>, table: &'a Table, watch: &'a mut Watch) -> Self {
        Self {
            board: board.clone(),
            root_stones: board.stones(),
            evaluator: Evaluator::new(request.network, request.backend, board),
            table,
            watch,
            sight: request.sight,
            is_lost: false,
            stack: vec![Level::default(); MAX_PLY + 1],
            history: History::default(),
            rated: Vec::new(),
        }
    }

    /// Moves since the root.
    fn ply(&self) -> usize {
        self.board.stones() - self.root_stones
    }
}
