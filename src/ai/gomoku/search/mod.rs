//! The main search: alpha-beta, guided and pruned by the network.

mod fours;
mod moves;
mod node;
mod root;
mod table;
mod team;
mod tuning;

pub(super) use table::Table;

use super::board::{Board, Cell};
use super::net::{Backend, Evaluator, Logit, Network};
use super::score::{self, Score};
use super::watch::Watch;
use moves::History;
use team::Team;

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
    /// The last iteration that spoke for the best move, finished or not.
    chosen_at: u32,
}

impl Report {
    /// The result of a search that finished `depth` and went no further.
    pub(super) fn new(line: Vec<Cell>, score: Score, depth: u32) -> Self {
        Self {
            line,
            score,
            depth,
            chosen_at: depth,
        }
    }

    /// Of two threads' reports, the better founded: the quicker win, any proof, or the later word.
    fn merge(self, other: Self) -> Self {
        let rank = |report: &Self| {
            let win = Some(report.score).filter(|&score| score::is_win(score));
            let is_proof = score::is_proof(report.score);
            (win, is_proof, report.chosen_at, report.depth, report.score)
        };
        Self {
            depth: self.depth.max(other.depth),
            ..std::cmp::max_by_key(other, self, rank)
        }
    }
}

/// Searches a position in which the side to move has a legal move.
pub(super) fn run(board: &Board, request: &Request, table: &Table, watch: &mut Watch) -> Report {
    table.start_search();
    let team = Team::default();
    let search = |thread: usize, watch: &mut Watch| {
        let report = Searcher::new(board, request, table, &team, watch).deepen(request, thread);
        team.disband();
        report
    };
    std::thread::scope(|scope| {
        // A thread that the system refuses is simply done without.
        let helpers: Vec<_> = (1..request.threads)
            .filter_map(|thread| {
                let mut watch = watch.for_helper();
                let work = move || (search(thread, &mut watch), watch.nodes());
                std::thread::Builder::new().spawn_scoped(scope, work).ok()
            })
            .collect();
        let mut best = search(0, watch);
        for (report, nodes) in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
            watch.count(nodes);
            best = best.merge(report);
        }
        best
    })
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
    team: &'a Team,
    watch: &'a mut Watch,
    sight: usize,
    /// The depth that the root is being searched to.
    iteration: u32,
    /// Whether an earlier iteration proved that every move loses.
    is_lost: bool,
    stack: Vec<Level>,
    history: History,
    /// Scratch space for the policy.
    rated: Vec<(Cell, Logit)>,
}

impl<'a> Searcher<'a> {
    fn new(
        board: &Board,
        request: &Request<'a>,
        table: &'a Table,
        team: &'a Team,
        watch: &'a mut Watch,
    ) -> Self {
        Self {
            board: board.clone(),
            root_stones: board.stones(),
            evaluator: Evaluator::new(request.network, request.backend, board),
            table,
            team,
            watch,
            sight: request.sight,
            iteration: 0,
            is_lost: false,
            stack: vec![Level::default(); MAX_PLY + 1],
            history: History::default(),
            rated: Vec::new(),
        }
    }

    /// Whether the budget has run out, or another thread has finished this iteration. Scores mean
    /// nothing from then on.
    fn is_stopped(&self) -> bool {
        self.watch.expired() || self.team.has_finished(self.iteration)
    }

    /// Moves since the root.
    fn ply(&self) -> usize {
        self.board.stones() - self.root_stones
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merging_prefers_a_proof_and_then_the_later_iteration() {
        let unfinished = Report {
            chosen_at: 9,
            ..Report::new(Vec::new(), -40, 7)
        };
        let worst_first = [
            Report::new(Vec::new(), 90, 7),
            Report::new(Vec::new(), 20, 8),
            unfinished,
            Report::new(Vec::new(), score::loss_in(12), 5),
            Report::new(Vec::new(), score::win_in(15), 6),
            Report::new(Vec::new(), score::win_in(9), 4),
        ];
        for (at, worse) in worst_first.iter().enumerate() {
            for better in &worst_first[at + 1..] {
                for (one, other) in [(worse, better), (better, worse)] {
                    let merged = one.clone().merge(other.clone());
                    assert_eq!(merged.score, better.score);
                    assert_eq!(merged.depth, one.depth.max(other.depth));
                }
            }
        }
    }
}
