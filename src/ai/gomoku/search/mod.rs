//! The main search: alpha-beta, guided and pruned by the network.

mod history;
mod memory;
mod moves;
mod node;
mod policy_cache;
mod report;
mod root;
mod selectivity;
mod soft_limit;
mod table;
mod table_access;
mod threads;
mod tuning;

pub(super) use memory::Memory;
pub(super) use report::{Report, Variation};
pub(crate) use tuning::Tuning;

use std::ops::ControlFlow;

use super::board::{Board, Cell};
use super::net::{Backend, Evaluator, Logit, Network};
use super::score::Score;
use super::time_manager::TimeManager;
use super::vcf;
use history::History;
use policy_cache::PolicyCache;
use selectivity::LateMove;
use table::Table;
use threads::SharedState;

/// No line is followed further than this.
const MAX_PLY: usize = 160;
const MAX_DEPTH: u32 = 100;

/// The options of one search.
#[derive(Clone)]
pub(super) struct Request<'a> {
    pub(super) network: &'a Network,
    pub(super) tuning: &'a Tuning,
    pub(super) backend: Backend,
    pub(super) threads: usize,
    pub(super) max_depth: u32,
    /// How many moves ahead each node sees wins by continuous fours.
    pub(super) vcf_plies: usize,
    /// How many of the best moves get a score and a line.
    pub(super) variations: usize,
    /// A bonus or penalty for each root move, by [`Cell::index`]. It may be empty.
    pub(super) biases: Vec<Score>,
    /// A win that is already proved. The search then looks only for a quicker one.
    pub(super) win_to_beat: Option<Score>,
    /// Moves that are proved to win, and need no search.
    pub(super) known_wins: Vec<Variation>,
    /// Root moves that are not searched. At least one legal move must be left.
    pub(super) excluded: Vec<Cell>,
}

impl<'a> Request<'a> {
    /// Full strength on one thread.
    pub(super) fn new(network: &'a Network) -> Self {
        Self {
            network,
            tuning: &Tuning::SHIPPED,
            backend: Backend::fastest(),
            threads: 1,
            max_depth: MAX_DEPTH,
            vcf_plies: vcf::LONGEST,
            variations: 1,
            biases: Vec::new(),
            win_to_beat: None,
            known_wins: Vec::new(),
            excluded: Vec::new(),
        }
    }

    fn bias_of(&self, cell: Cell) -> Score {
        self.biases.get(cell.index()).copied().unwrap_or(0)
    }
}

/// A callback for each finished iteration. It may use some of the budget, and may end the search.
pub(super) type Observer<'a> = &'a mut dyn FnMut(&Report, &mut TimeManager) -> ControlFlow<()>;

fn keep_searching(_: &Report, _: &mut TimeManager) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Searches a position in which the side to move has a legal move.
pub(super) fn run(
    board: &Board,
    request: &Request,
    memory: &mut Memory,
    time: &mut TimeManager,
) -> Report {
    run_observed(board, request, memory, time, &mut keep_searching)
}

pub(super) fn run_observed(
    board: &Board,
    request: &Request,
    memory: &mut Memory,
    time: &mut TimeManager,
    observer: Observer,
) -> Report {
    memory.touch_pages(time);
    let Memory {
        table,
        policies,
        history,
        ..
    } = memory;
    table.start_search();
    let shared = SharedState::new(request.threads);
    let search = |history: &mut History, time: &mut TimeManager, observer: Observer| {
        let report = Searcher::new(board, request, table, policies, history, &shared, time)
            .iterative_deepening(request, observer);
        shared.stop_all();
        report
    };
    std::thread::scope(|scope| {
        // If the system refuses to start a helper thread, the search goes on without it.
        let helpers: Vec<_> = (1..request.threads)
            .filter_map(|_| {
                let (mut history, mut time) = (history.clone(), time.for_helper());
                let work = move || {
                    (
                        search(&mut history, &mut time, &mut keep_searching),
                        time.nodes(),
                    )
                };
                std::thread::Builder::new().spawn_scoped(scope, work).ok()
            })
            .collect();
        let mut best = search(history, time, observer);
        for (report, nodes) in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
            time.count(nodes);
            best = best.merge(report);
        }
        best
    })
}

/// What the search keeps for each distance from the root.
#[derive(Clone, Default)]
struct StackEntry {
    /// The best line from here, at a principal node.
    line: Vec<Cell>,
    /// The moves not yet tried, packed.
    queue: Vec<i32>,
    /// The moves that were put off because another thread was searching them.
    deferred: Vec<LateMove>,
    estimate: Score,
}

/// One thread's search.
struct Searcher<'a> {
    board: Board,
    root_stones: usize,
    evaluator: Evaluator<'a>,
    tuning: &'a Tuning,
    table: &'a Table,
    policies: &'a PolicyCache,
    history: &'a mut History,
    shared: &'a SharedState,
    time: &'a mut TimeManager,
    vcf_plies: usize,
    /// The depth that the root is being searched to.
    iteration: u32,
    /// The longest line that was tried.
    reach: usize,
    stack: Vec<StackEntry>,
    /// Scratch space for the policy.
    rated: Vec<(Cell, Logit)>,
    ratings: Vec<u8>,
}

impl<'a> Searcher<'a> {
    fn new(
        board: &Board,
        request: &Request<'a>,
        table: &'a Table,
        policies: &'a PolicyCache,
        history: &'a mut History,
        shared: &'a SharedState,
        time: &'a mut TimeManager,
    ) -> Self {
        Self {
            board: board.clone(),
            root_stones: board.stones(),
            evaluator: Evaluator::new(request.network, request.backend, board),
            tuning: request.tuning,
            table,
            policies,
            history,
            shared,
            time,
            vcf_plies: request.vcf_plies,
            iteration: 0,
            reach: 0,
            stack: vec![StackEntry::default(); MAX_PLY + 2],
            rated: Vec::new(),
            ratings: Vec::new(),
        }
    }

    /// Whether the budget has run out, or another thread has finished this iteration. Scores mean
    /// nothing from then on.
    fn is_stopped(&self) -> bool {
        self.time.has_stopped() || self.shared.has_finished(self.iteration)
    }

    /// The number of moves from the root to this node.
    fn ply(&self) -> usize {
        self.board.stones() - self.root_stones
    }
}
