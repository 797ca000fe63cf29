//! Cutting a failing script down to the commands that matter.

use super::script::{Script, Step};

/// How many neighbouring steps are taken out at a time. Even runs keep the colours as they were.
const RUNS: [usize; 7] = [64, 32, 16, 8, 4, 2, 1];

/// Shortens a script that fails at its last step, so that it still fails in the same way.
/// `still_fails` may return false when time is up.
pub(super) fn shrink(script: Script, still_fails: impl FnMut(&Script) -> bool) -> Script {
    let mut shrinker = Shrinker {
        best: script,
        still_fails,
    };
    loop {
        let length = shrinker.best.steps.len();
        RUNS.into_iter().for_each(|run| shrinker.drop_runs(run));
        shrinker.drop_a_move_of_each_colour();
        if shrinker.best.steps.len() == length {
            return shrinker.best;
        }
    }
}

struct Shrinker<F> {
    best: Script,
    still_fails: F,
}

impl<F: FnMut(&Script) -> bool> Shrinker<F> {
    fn drop_runs(&mut self, run: usize) {
        let mut at = 0;
        while at + run < self.best.steps.len() {
            let mut steps = self.best.steps.clone();
            steps.drain(at..at + run);
            if !self.keep_if_failing(steps) {
                at += (run / 2).max(1);
            }
        }
    }

    /// Removes one move of each colour. The moves between them swap in pairs, so each keeps its
    /// colour.
    fn drop_a_move_of_each_colour(&mut self) {
        let mut first = 0;
        while first < self.best.steps.len() {
            let before_last = &self.best.steps[first..self.best.steps.len() - 1];
            let is_move = |step: &&Step| matches!(step, Step::Move(_));
            let moves = before_last.iter().take_while(is_move).count();
            let was_cut = (first + 3..first + moves).step_by(2).any(|second| {
                let mut steps = self.best.steps.clone();
                let (pairs, _) = steps[first + 1..second].as_chunks_mut::<2>();
                pairs.iter_mut().for_each(|pair| pair.reverse());
                steps.remove(second);
                steps.remove(first);
                self.keep_if_failing(steps)
            });
            first += usize::from(!was_cut);
        }
    }

    /// Keeps `steps` if they still fail. Our own simulator rules out most candidates first, which
    /// is quick.
    fn keep_if_failing(&mut self, steps: Vec<Step>) -> bool {
        let candidate = Script::from_iter(steps);
        let [ours, theirs] = [&self.best, &candidate].map(|script| script.exchanges.last());
        let asks_the_same = ours.map(|last| &last.kind) == theirs.map(|last| &last.kind);
        let is_better =
            asks_the_same && !candidate.is_unspecified && (self.still_fails)(&candidate);
        if is_better {
            self.best = candidate;
        }
        is_better
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_keeps_its_five_stones_and_just_enough_replies() {
        let text = "new 9 9; Aa; new 9 9; Ia Ac Ea Ae; draw; Eb Cg Hh; undo; Gc Ag Ec Ai Ii Ca Ed Cc; save a; Ee; winner";
        let shortest = shrink(Step::parse_all(text).into_iter().collect(), |_| true);
        let commands = shortest.exchanges.iter().map(|line| line.command.as_str());
        let black: Vec<&str> = commands
            .filter_map(|line| line.strip_prefix("move B "))
            .collect();
        assert_eq!(black, ["E a", "E b", "E c", "E d", "E e"]);
        assert_eq!(shortest.steps.len(), 11);
    }
}
