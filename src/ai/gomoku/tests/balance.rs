//! Finding the moves that leave a game even.

use super::*;

#[test]
fn balancing_keeps_to_a_limit_on_depth() {
    let game = position(Rule::Freestyle, "h8", "i9", Stone::Black);
    let balanced = |nodes| {
        let budget = Budget {
            max_depth: Some(1),
            ..Budget::nodes(nodes)
        };
        let random = &mut Random::seed_from_u64(0);
        let found = Engine::default().balance(
            &game,
            &BalanceTarget::even(1),
            &budget,
            &Cancel::default(),
            random,
        );
        found.map(|found| (found.line, found.score)).unwrap()
    };
    assert_eq!(balanced(500_000), balanced(1_000_000));
}

#[test]
fn a_balancing_pair_evens_out_a_lopsided_opening() {
    let game = position(Rule::Freestyle, "h8 i7", "k12", Stone::White);
    let chance = |game: &Gomoku| {
        Engine::default()
            .analyze(game, &Budget::nodes(10_000), &Cancel::default())
            .best
            .win_chance
    };
    assert!(chance(&game) < 0.25, "{}", chance(&game));
    let random = &mut Random::seed_from_u64(0);
    let pair = Engine::default().balance(
        &game,
        &BalanceTarget::even(2),
        &Budget::nodes(100_000),
        &Cancel::default(),
        random,
    );
    let mut evened = game.clone();
    pair.unwrap()
        .line
        .iter()
        .for_each(|&point| evened.play(point).unwrap());
    assert!((0.3..0.7).contains(&chance(&evened)), "{}", chance(&evened));
}

proptest! {
    #![proptest_config(proptest_config(100))]

    #[test]
    fn balancing_moves_are_legal_and_keep_to_their_area(game in any_game(), moves in 1..=3usize) {
        let aim = BalanceTarget { is_allowed: &|point| point.row % 2 == 0, ..BalanceTarget::even(moves) };
        let random = &mut Random::seed_from_u64(0);
        if let Some(found) = Engine::default().balance(&game, &aim, &Budget::nodes(500), &Cancel::default(), random) {
            let mut end = game.clone();
            prop_assert_eq!(found.line.len(), moves);
            prop_assert!(found.line.iter().all(|&point| point.row % 2 == 0 && end.play(point).is_ok()));
            prop_assert_eq!(end.outcome(), None);
        }
    }
}
