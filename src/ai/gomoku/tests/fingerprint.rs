//! The node count that pins the search, and how much of the search it covers.

use super::*;
use crate::ai::gomoku::search::Tuning;

const FINGERPRINT_DEPTH: u32 = 11;

#[test]
fn the_search_has_its_known_fingerprint() {
    assert_eq!(
        bench::run(FINGERPRINT_DEPTH, bench::Backend::fastest()).nodes,
        656_407
    );
}

#[test]
fn the_fingerprint_reaches_every_technique() {
    fn nodes(tuning: &Tuning) -> impl Iterator<Item = u64> {
        bench::each_position(FINGERPRINT_DEPTH, bench::Backend::fastest(), tuning)
            .map(|run| run.nodes)
    }
    let shipped: Vec<_> = nodes(&Tuning::SHIPPED).collect();
    for at in 0..Tuning::SHIPPED.clone().parameters().len() {
        let (name, step, _) = Tuning::SHIPPED.clone().parameters().swap_remove(at);
        let shows = |by: i32| {
            let mut changed = Tuning::SHIPPED;
            *changed.parameters()[at].2 += by;
            nodes(&changed).ne(shipped.iter().copied())
        };
        assert!(
            [-2, 2, -4, 4].into_iter().any(|steps| shows(steps * step)),
            "{name} changes nothing"
        );
    }
}
