//! How near one card is to winning, judged by that card alone.

use crate::games::bingo::{Card, Number, NumberSet};

/// A way to win is this many times as promising as one that lacks one more number.
const WEIGHT_OF_A_MARK: u64 = 8;

/// Ways to win that trail the nearest by this many numbers or more all weigh the same.
const HOPELESS_LAG: usize = 8;

/// Every way to win: for each choice of enough lines, the numbers that it still lacks.
#[derive(Clone, Debug)]
pub(crate) struct CardChances(Vec<NumberSet>);

impl CardChances {
    pub(crate) fn of(card: &Card, called: NumberSet, lines_to_win: u8) -> Self {
        Self::from_lines(card.lines(), called, lines_to_win)
    }

    /// The prospects of a player who notices only these `lines`.
    pub(super) fn from_lines(lines: &[NumberSet], called: NumberSet, lines_to_win: u8) -> Self {
        let mut ways = Vec::new();
        let wanted = lines.len().min(lines_to_win.into());
        collect_ways(lines, wanted, NumberSet::ALL.minus(called), &mut |spare| {
            ways.push(NumberSet::ALL.minus(called).minus(spare));
        });
        Self(ways)
    }

    /// The fewest calls that win.
    pub(crate) fn calls_to_win(&self) -> usize {
        self.0.iter().map(|way| way.len()).min().unwrap_or_default()
    }

    /// The calls that win at once.
    pub(crate) fn winning_calls(&self) -> NumberSet {
        let last_gaps = self.0.iter().filter(|way| way.len() == 1);
        last_gaps.flat_map(|way| way.iter()).collect()
    }

    /// For each number's index, how much calling it helps: the weight of the wins that need it.
    pub(super) fn call_weights(&self) -> [u64; Number::COUNT] {
        let nearest = self.calls_to_win();
        let mut call_weights = [0; Number::COUNT];
        for way in &self.0 {
            let lead = HOPELESS_LAG.saturating_sub(way.len() - nearest);
            for number in way.iter() {
                call_weights[number.index()] += WEIGHT_OF_A_MARK.pow(lead as u32);
            }
        }
        call_weights
    }
}

/// For each way to choose `wanted` lines, reports the numbers of `spare` that they do not use.
fn collect_ways(
    lines: &[NumberSet],
    wanted: usize,
    spare: NumberSet,
    report: &mut impl FnMut(NumberSet),
) {
    if wanted == 0 {
        return report(spare);
    }
    for (index, &line) in lines.iter().enumerate() {
        collect_ways(&lines[index + 1..], wanted - 1, spare.minus(line), report);
    }
}
