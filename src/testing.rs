//! Helpers shared by the unit tests of every layer.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use strum::VariantArray;

use crate::ai::{Ai, Budget, Cancel};
use crate::games::bingo::{self, Bingo};
use crate::games::gomoku::{self, Gomoku, Rule};
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::games::{AnyGame, Game, History, Size, Visibility};
use crate::referee::{Difficulty, Opponent};

/// Property tests try the same cases on every run.
pub(crate) fn proptest_config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Plays the space-separated `moves` from `start`.
pub(crate) fn played<G: Game>(start: G, moves: &str) -> History<G> {
    let mut history = History::new(start);
    for name in moves.split_whitespace() {
        let mv = history.position().parse_move(name).unwrap();
        history.play(mv).unwrap();
    }
    history
}

/// A whole game between two levels below the expert, which `seed` decides.
pub(crate) fn game_between(start: AnyGame, levels: [Difficulty; 2], seed: u64) -> History<AnyGame> {
    let mut players = [0, 1].map(|at| Ai::new(Opponent::Level(levels[at]), 2 * seed + at as u64));
    let mut history = History::new(start);
    while history.outcome().is_none() {
        let (view, last) = (
            history.position().view(Visibility::Everything),
            history.moves().last().copied(),
        );
        let player = &mut players[history.moves().len() % 2];
        history
            .play(
                player
                    .choose(&view, last, &Budget::nodes(3_000), &Cancel::default())
                    .unwrap(),
            )
            .unwrap();
    }
    history
}

/// The starting position of any game under any setup.
pub(crate) fn any_start() -> impl Strategy<Value = AnyGame> {
    let bingo = (any::<u64>(), 1..=5u8, any::<bool>()).prop_map(|(seed, lines, hidden)| {
        let setup = bingo::Setup::deal(seed).with_lines(lines).unwrap();
        Bingo::new(setup.with_hidden(hidden)).into()
    });
    let tictactoe =
        prop::sample::select(vec![Mark::X, Mark::O]).prop_map(|mark| TicTacToe::new(mark).into());
    let gomoku = (
        1..=9usize,
        1..=9usize,
        prop::sample::select(Rule::VARIANTS.to_vec()),
    )
        .prop_map(|(rows, columns, rule)| {
            Gomoku::new(gomoku::Setup::new(Size::new(rows, columns).unwrap(), rule)).into()
        });
    prop_oneof![bingo, tictactoe, gomoku]
}

/// Any game after some legal moves; many are finished.
pub(crate) fn any_history() -> impl Strategy<Value = History<AnyGame>> {
    let picks = prop::collection::vec(any::<prop::sample::Index>(), 0..70);
    (any_start(), picks).prop_map(|(start, picks)| {
        let mut history = History::new(start);
        for pick in picks {
            let legal = history.position().legal_moves();
            if !legal.is_empty() {
                history.play(*pick.get(&legal)).unwrap();
            }
        }
        history
    })
}

/// Somebody at a server who has a key.
pub(crate) fn member(name: &str, key: &str) -> crate::group::Member {
    crate::group::Member {
        name: name.to_owned(),
        key: Some(key.to_owned()),
        secret: None,
    }
}

/// Somebody at a server who has no key, and knows `secret`.
pub(crate) fn visitor(name: &str, secret: &str) -> crate::group::Member {
    crate::group::Member {
        name: name.to_owned(),
        key: None,
        secret: Some(secret.to_owned()),
    }
}

/// It deals the same cards on every run.
pub(crate) fn dealer() -> crate::lobby::Dealer {
    crate::lobby::Dealer::new(1, crate::store::new_identity)
}
