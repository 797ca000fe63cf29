//! The `MESSAGE` lines that tell a manager how a search is going.

use std::time::Duration;

use crate::ai::gomoku::{Analysis, Candidate};
use crate::formats::gomocup;
use crate::games::{Point, Size};

/// What has been learnt of the manager from its commands.
#[derive(Clone, Copy, Default)]
pub(super) struct Manager {
    /// Whether it has sent a command that starts with `yx`.
    pub(super) speaks_yixin: bool,
    /// Whether it has asked for `show_detail`.
    pub(super) wants_detail: bool,
    /// Whether its points are `row,column`, as Yixin-Board's are, rather than `x,y`.
    pub(super) puts_rows_first: bool,
}

impl Manager {
    /// The `MESSAGE` lines for a search. The best line comes last, as clients show only that.
    pub(super) fn progress(self, analysis: &Analysis, size: Size, time: Duration) -> String {
        let depths = format!(
            "{}-{}",
            analysis.depth,
            analysis.reach.max(analysis.depth as usize)
        );
        let moves = |candidate: &Candidate| {
            Vec::from_iter(candidate.line.iter().map(|&point| self.name(point, size))).join(" ")
        };
        let mut lines = Vec::new();
        if let Some(&best) = analysis.best.line.first()
            && (self.speaks_yixin || self.wants_detail)
        {
            lines.push(format!(
                "MESSAGE REALTIME BEST {}",
                gomocup::write_point(best)
            ));
        }
        if !analysis.other_candidates.is_empty() {
            lines.extend((1..).zip(analysis.candidates()).map(|(rank, candidate)| {
                format!(
                    "MESSAGE ({rank}) {} | {depths} | {}",
                    eval(candidate),
                    moves(candidate)
                )
            }));
        }
        let (best, seconds) = (&analysis.best, time.as_secs_f64());
        lines.push(format!(
            "MESSAGE Depth {depths} | Eval {} | Time {seconds:.2}s | {}",
            eval(best),
            moves(best)
        ));
        lines.join("\n")
    }

    /// A point's name as this manager writes it. For most of them `a1` is `0,0`.
    fn name(self, point: Point, size: Size) -> String {
        let (letter, number) = match self.puts_rows_first {
            true => (point.row, size.columns() - point.column),
            false => (point.column, point.row + 1),
        };
        format!("{}{number}", char::from(b'a' + letter))
    }
}

fn eval(candidate: &Candidate) -> String {
    match (candidate.win_in, candidate.loss_in) {
        (Some(moves), _) => format!("+M{moves}"),
        (_, Some(moves)) => format!("-M{moves}"),
        (None, None) => candidate.score.to_string(),
    }
}
