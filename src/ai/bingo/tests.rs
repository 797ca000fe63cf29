use std::time::Instant;

use proptest::prelude::*;
use rand::SeedableRng;

use super::*;
use crate::games::Visibility;
use crate::games::bingo::{Card, Setup};
use crate::testing::proptest_config;

fn after(game: &Bingo, number: Number) -> Bingo {
    let mut next = game.clone();
    next.play(number).unwrap();
    next
}

/// Makes up to `calls` random calls, none of which ends the game.
fn advanced(setup: Setup, calls: usize, seed: u64) -> Bingo {
    let (mut game, mut random) = (Bingo::new(setup), Random::seed_from_u64(seed));
    for _ in 0..calls {
        let mut next: Vec<_> = game
            .legal_moves()
            .into_iter()
            .map(|number| after(&game, number))
            .collect();
        next.retain(|next| next.outcome().is_none());
        game = next.choose(&mut random).unwrap_or(&game).clone();
    }
    game
}

fn minimax(game: &Bingo) -> Outcome {
    game.outcome().unwrap_or_else(|| {
        let mut best = Outcome::Win(game.to_move().other());
        for number in game.legal_moves() {
            match minimax(&after(game, number)) {
                Outcome::Win(winner) if winner == game.to_move() => return Outcome::Win(winner),
                Outcome::Win(_) => {}
                Outcome::Draw => best = Outcome::Draw,
            }
        }
        best
    })
}

/// The baseline as its definition words it, cell by cell.
fn plain_greedy(card: &Card, called: NumberSet) -> Option<Number> {
    let mut best = None;
    for number in NumberSet::ALL.minus(called).iter() {
        let mark = |row: usize, column: usize| {
            usize::from(
                called
                    .with(number)
                    .contains(card.numbers()[5 * row + column]),
            )
        };
        let cell = card.cell_of(number);
        let (row, column) = (cell.row.into(), cell.column.into());
        let marks: usize = (0..5)
            .map(|i| mark(row, i) + mark(i, column) + mark(i, i) + mark(i, (i + 4) % 5))
            .sum();
        if best.is_none_or(|(most, _)| marks > most) {
            best = Some((marks, number));
        }
    }
    best.map(|(_, number)| number)
}

#[test]
fn a_cancelled_expert_still_calls_and_keeps_no_half_solution() {
    let (game, cancel) = (Bingo::new(Setup::deal(3)), Cancel::default());
    cancel.cancel();
    let mut caller = BingoPlayer::default();
    assert_eq!(
        caller.best_calls(&game.view(Visibility::Everything), &cancel),
        [game.card(Seat::First).numbers()[12]]
    );
    assert_eq!(caller.perfect_outcome(&game, &cancel), None);
    assert_eq!(
        caller.perfect_outcome(&game, &Cancel::default()),
        Some(Outcome::Draw)
    );
}

#[test]
fn a_solution_serves_only_its_own_deal_from_its_own_position_on() {
    let game = advanced(Setup::deal(3), 10, 1);
    let solution = Solution::of(&game, &Cancel::default()).unwrap();
    assert!(solution.covers(&after(&game, game.legal_moves()[0])));
    assert!(!solution.covers(&advanced(Setup::deal(3), 9, 1)));
    assert!(!solution.covers(&advanced(Setup::deal(3).with_lines(2).unwrap(), 10, 1)));
}

#[test]
#[ignore = "a benchmark: run it with --release --ignored --nocapture"]
fn benchmark_solving_a_deal() {
    const DEALS: u64 = 20;
    for lines in 1..=5 {
        let time = |seed| {
            let game = Bingo::new(Setup::deal(seed).with_lines(lines).unwrap());
            let started = Instant::now();
            assert!(Solution::of(&game, &Cancel::default()).is_some());
            started.elapsed()
        };
        let mut times: Vec<_> = (0..DEALS).map(time).collect();
        times.sort();
        println!(
            "{lines} to win: median {:.1?}, worst {:.1?}",
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
}

proptest! {
    #![proptest_config(proptest_config(60))]

    #[test]
    fn the_solver_agrees_with_minimax_from_late_positions(seed: u64, lines in 1..=5u8) {
        let game = advanced(Setup::deal(seed).with_lines(lines).unwrap(), 12 + usize::from(lines), seed);
        let (mut caller, cancel) = (BingoPlayer::default(), Cancel::default());
        let outcome = minimax(&game);
        prop_assert_eq!(caller.perfect_outcome(&game, &cancel), Some(outcome));
        for next in game.legal_moves().into_iter().map(|number| after(&game, number)) {
            prop_assert_eq!(caller.solution.as_ref().unwrap().outcome(next.called()), minimax(&next));
        }
        for number in caller.best_calls(&game.view(Visibility::Everything), &cancel) {
            prop_assert_eq!(minimax(&after(&game, number)), outcome);
        }
    }

    #[test]
    fn shuffling_the_unseen_card_never_changes_a_call(seed: u64, lines in 1..=5u8, calls in 0..14usize) {
        let hide = |setup: Setup| setup.with_lines(lines).unwrap().with_hidden(true);
        let game = advanced(hide(Setup::deal(seed)), calls, seed);
        let [first, second] = Seat::BOTH.map(|seat| match seat == game.to_move() {
            true => game.card(seat).clone(),
            false => Card::shuffled(&mut Random::seed_from_u64(!seed)),
        });
        let mut twin = Bingo::new(hide(Setup::new(first, second)));
        prop_assume!(game.called().iter().all(|number| twin.play(number).is_ok()) && twin.outcome().is_none());
        for level in Difficulty::all() {
            let call = |game: &Bingo| BingoPlayer::default().choose(&game.view(Visibility::Own(game.to_move())), level, &Cancel::default(), &mut Random::seed_from_u64(seed));
            prop_assert_eq!(call(&game), call(&twin));
        }
    }

    #[test]
    fn greedy_follows_its_definition(seed: u64, calls in 0..20usize) {
        let game = advanced(Setup::deal(seed).with_lines(5).unwrap(), calls, seed);
        let card = game.card(game.to_move());
        prop_assert_eq!(greedy_call(card, game.called()), plain_greedy(card, game.called()));
    }

    #[test]
    fn finishing_calls_are_those_that_the_rules_say(seed: u64, lines in 1..=5u8, calls in 8..22usize) {
        let game = advanced(Setup::deal(seed).with_lines(lines).unwrap(), calls, seed);
        let finishes = |&number: &Number| after(&game, number).full_lines(Seat::First) >= lines.into();
        let expected: NumberSet = NumberSet::ALL.minus(game.called()).iter().filter(finishes).collect();
        let prospects = chances_of(&game, Seat::First);
        prop_assert_eq!(prospects.winning_calls(), expected);
        prop_assert_eq!(prospects.calls_to_win() == 1, !expected.is_empty());
    }
}
