//! Choosing a move, at every level.

use std::collections::HashSet;

use strum::VariantArray;

use super::*;

fn choose(game: &Gomoku, level: Difficulty, random: &mut Random) -> Option<Point> {
    Engine::default().choose(
        Turn::new(game, level),
        &Budget::nodes(1_000),
        &Cancel::default(),
        random,
        &mut |_| (),
    )
}

/// The moves of a whole game between two levels, and how it ended.
fn play_out(mut game: Gomoku, levels: [Difficulty; 2], seed: u64) -> (Vec<Point>, Outcome) {
    let (mut moves, mut random) = (Vec::new(), Random::seed_from_u64(seed));
    while let Some(point) = choose(&game, levels[moves.len() % 2], &mut random) {
        game.play(point).unwrap();
        moves.push(point);
    }
    (moves, game.outcome().unwrap())
}

#[test]
fn games_on_tiny_and_thin_boards_come_to_an_end() {
    for size in ["1", "1x26", "26x1", "2", "4", "3x9", "5", "6"] {
        for &rule in Rule::VARIANTS {
            let game = Gomoku::new(Setup::new(size.parse().unwrap(), rule));
            let (moves, outcome) =
                play_out(game.clone(), [Difficulty::EXPERT, Difficulty::EASY], 1);
            assert!(
                outcome != Outcome::Draw || moves.len() + 2 >= game.size().area(),
                "{size} {rule:?}"
            );
        }
    }
}

#[test]
fn a_seed_repeats_a_game_and_another_seed_does_not() {
    for level in [Difficulty::BEGINNER, Difficulty::MEDIUM, Difficulty::HARD] {
        let game = |seed| play_out(Gomoku::default(), [level, Difficulty::EASY], seed).0;
        assert_eq!(game(1), game(1));
        assert_eq!((0..5).map(game).collect::<HashSet<_>>().len(), 5);
    }
}

#[test]
fn every_level_finishes_its_own_five() {
    let game = diagram(
        Rule::Freestyle,
        Stone::Black,
        &["O X X X X .", "X O O O O ."],
    );
    let mut random = Random::seed_from_u64(0);
    for level in Difficulty::all().flat_map(|level| [level; 20]) {
        assert_eq!(choose(&game, level, &mut random), Some(Point::new(4, 9)));
    }
}

#[test]
fn black_moves_on_when_the_only_defence_is_a_foul() {
    let rows = [
        ". . . . . . . X",
        ". . . . . X X .",
        "X O O O O . . .",
        ". . . . . X . .",
    ];
    let game = diagram(Rule::Renju, Stone::Black, &rows);
    assert_eq!(
        play_out(game.clone(), [Difficulty::EXPERT; 2], 0).1,
        Outcome::Win(Seat::Second)
    );
    let analysis = Engine::default().analyze(&game, &Budget::nodes(1_000), &Cancel::default());
    assert_eq!(analysis.best.loss_in, Some(2));
}
