//! Searching on several threads, and being cancelled.

use std::time::Duration;

use super::*;

#[test]
fn a_cancelled_search_on_two_threads_still_blocks_an_open_three() {
    let game = diagram(Rule::Freestyle, Stone::White, &["X X X", "O . .", ". . O"]);
    let cancel = Cancel::default();
    cancel.cancel();
    let analysis = Engine::default().analyze(&game, &Budget::new(Duration::MAX, 2), &cancel);
    assert!(
        Board::from(&game)
            .defences()
            .unwrap()
            .contains(analysis.best.line[0].into())
    );
}

proptest! {
    #![proptest_config(proptest_config(100))]

    /// Threads interleave differently every time, and all of this must hold regardless.
    #[test]
    fn threads_reach_the_depth_asked_for_and_agree_on_the_winner(
        game in any_game(),
        threads in 2..=4usize,
        max_depth in 1..=6u32,
    ) {
        let board = Board::from(&game);
        let search = |threads| {
            let request = Request { threads, max_depth, ..Request::new(Network::shipped()) };
            let mut time = TimeManager::for_nodes(u64::MAX, &Cancel::default());
            search::run(&board, &request, &mut Memory::new(1 << 18), &mut time)
        };
        let (together, alone) = (search(threads), search(1));
        let mut end = game.clone();
        for &cell in &together.best().line {
            prop_assert_eq!(end.play(cell.into()), Ok(()));
        }
        prop_assert!(!together.best().line.is_empty());
        if !score::is_proof(together.best().score) {
            prop_assert!(together.depth >= max_depth.min(board.room() as u32));
        } else if score::is_proof(alone.best().score) {
            prop_assert_eq!(score::is_win(together.best().score), score::is_win(alone.best().score));
        }
    }
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_cancelling() {
    const TRIES: u32 = 20;
    let game = diagram(Rule::Freestyle, Stone::White, &["X . O", ". . X", "O . X"]);
    let delay = |attempt: u32| {
        let (mut engine, cancel) = (Engine::default(), Cancel::default());
        std::thread::scope(|scope| {
            let search = scope.spawn(|| {
                engine.analyze(&game, &Budget::new(Duration::from_millis(400), 2), &cancel)
            });
            std::thread::sleep(Duration::from_millis(15) * attempt);
            let start = std::time::Instant::now();
            cancel.cancel();
            assert!(!search.join().unwrap().best.line.is_empty());
            start.elapsed()
        })
    };
    println!(
        "slowest of {TRIES} stops: {:?}",
        (0..TRIES).map(delay).max().unwrap()
    );
}
