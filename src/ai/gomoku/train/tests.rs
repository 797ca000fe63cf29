use rand::SeedableRng;

use super::sample::{Example, Sample, TrainingGames};
use super::selfplay::Turn;
use super::*;
use crate::ai::gomoku::board::Cell;
use crate::ai::gomoku::score::{self, Score};
use crate::ai::{Budget, Random};
use crate::games::gomoku::Rule;
use crate::games::{Point, Size};

fn player(network: &Network) -> EngineVersion<'_> {
    EngineVersion {
        network,
        tuning: &Tuning::SHIPPED,
    }
}

fn primer() -> Network {
    Network::decode(&Model::primer().quantised()).unwrap()
}

#[test]
fn a_seed_gives_the_same_game_and_its_line_reads_back() {
    let game = play_game(player(&primer()), 3, 200);
    assert_eq!(game, play_game(player(&primer()), 3, 200));
    assert_ne!(game, play_game(player(&primer()), 4, 200));
    let line = serde_json::to_string(&game).unwrap();
    assert_eq!(serde_json::from_str::<PlayedGame>(&line).unwrap(), game);
}

#[test]
fn games_of_format_1_are_read_and_broken_ones_refused() {
    let line = include_str!("../../../../tests/fixtures/self-play-1.jsonl");
    let accepts =
        |line: &str| Trainer::new(None, 0.01, 0).add(&serde_json::from_str(line).unwrap());
    assert!(accepts(line));
    assert!(!accepts(&line.replace("\"format\":1", "\"format\":2")));
    assert!(!accepts(&line.replace("15x15", "3x3")));
}

/// A game of 90 quiet moves, in all of which Black has `score`.
fn quiet_game(score: Score) -> PlayedGame {
    let variant = Variant {
        size: Size::square(15),
        rule: Rule::Freestyle,
    };
    // Stones in this order make rows of two at most.
    let is_black = |point: &Point| (point.column / 2 + point.row).is_multiple_of(2);
    let (black, white): (Vec<_>, Vec<_>) = variant.size.points().take(90).partition(is_black);
    let turn = |point: Point, score| {
        let cell = Cell::from(point).index();
        Turn(cell, cell, score)
    };
    let pairs = black.into_iter().zip(white);
    let turns = pairs.flat_map(|(black, white)| [turn(black, score), turn(white, -score)]);
    PlayedGame::new(1, variant, &[], turns.collect())
}

#[test]
fn on_a_crowded_board_the_result_is_the_target_rather_than_the_score() {
    const LEAD: Score = 400;
    let (mut games, mut example) = (TrainingGames::new(), Example::default());
    let samples = games.add(&quiet_game(LEAD)).unwrap();
    let mut target_after = |stones| {
        let sample = samples.iter().find(|sample| sample.stones() == stones);
        games.describe(*sample.unwrap(), 0, &mut example);
        example.target.expected
    };
    assert!((target_after(4) - score::win_chance(LEAD)).abs() < 0.001);
    assert!((target_after(58) - 0.5).abs() < 0.001);
}

#[test]
fn a_crowded_board_gives_every_lead_some_level_positions_and_no_proofs() {
    let kept = |score| {
        let samples = TrainingGames::new().add(&quiet_game(score)).unwrap();
        let is_late = |sample: &&Sample| (70..80).contains(&sample.stones());
        samples.iter().filter(is_late).count()
    };
    assert_eq!([400, score::DRAW, score::win_in(21)].map(kept), [10, 5, 0]);
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const NUDGE: f32 = 1e-3;
    let random = &mut Random::seed_from_u64(1);
    let mut model = Model::random(random);
    model.doubt.fill(0.1);
    // Without a bias, an empty region sits on the corner of its ReLU, where there is no slope.
    model.region.split().1.fill(0.1);
    let (mut games, mut example) = (TrainingGames::new(), Example::default());
    let sample = games
        .add(&play_game(player(Network::shipped()), 1, 200))
        .unwrap()[2];
    games.describe(sample, 2, &mut example);
    let mut gradient = Model::zeroed();
    let pass = model.forward(&example);
    model.backward(&model.transposed(), &example, &pass, &mut gradient);

    fn group(model: &mut Model, number: usize) -> &mut [f32] {
        model.groups().nth(number).unwrap().0
    }
    for number in 0..model.groups().count() {
        let slopes = group(&mut gradient, number).iter().enumerate();
        let (at, &slope) = slopes
            .max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
            .unwrap();
        let [up, down] = [NUDGE, -NUDGE].map(|nudge| {
            let mut nudged = model.clone();
            group(&mut nudged, number)[at] += nudge;
            nudged.forward(&example).total_loss(&example, &pass) as f32
        });
        let measured = (up - down) / (2.0 * NUDGE);
        assert!(
            (measured / slope - 1.0).abs() < 0.1,
            "group {number}: {measured} against {slope}"
        );
    }
}

#[test]
fn fitting_lowers_the_loss_and_survives_quantising() {
    const EPOCHS: usize = 20;
    let mut trainer = Trainer::new(None, 0.01, 0);
    assert!((0..12).all(|seed| trainer.add(&play_game(player(Network::shipped()), seed, 100))));
    let losses: Vec<_> = (0..EPOCHS)
        .map(|_| trainer.run_epoch(EPOCHS, |_| ()))
        .collect();
    assert!(losses[EPOCHS - 1].policy < losses[0].policy);
    let network = Network::decode(&trainer.weights()).unwrap();
    assert!(trainer.quantising_error(&network) < 0.02);
}

#[test]
fn the_shipped_weights_beat_the_primer() {
    let points: f64 = (0..10)
        .map(|seed| {
            play_pair(
                player(Network::shipped()),
                player(&primer()),
                seed,
                None,
                &Budget::nodes(300),
            )
            .points
        })
        .sum();
    assert!(points >= 15.0, "{points} of 20");
}

#[test]
fn a_fit_can_start_from_a_weights_file() {
    let model = Model::decode(Network::SHIPPED_FILE).unwrap();
    assert_eq!(model.clone().quantised(), Network::SHIPPED_FILE);
    let mut trainer = Trainer::new(Some(model), 0.0, 0);
    assert!(trainer.add(&play_game(player(Network::shipped()), 0, 100)));
    assert!(trainer.quantising_error(Network::shipped()) < 0.02);
}

#[test]
fn the_tuner_moves_a_number_towards_where_it_wins() {
    const PAIRS: u64 = 2_000;
    let distance = |tuning: &Tuning| (tuning.clone().numbers()["surprise_of_four"] - 300).abs();
    let mut tuner = Tuner::new(Tuning::SHIPPED, PAIRS);
    for seed in 0..PAIRS {
        let probe = tuner.probe(seed);
        tuner.learn(
            &probe,
            if distance(&probe.plus) < distance(&probe.minus) {
                2.0
            } else {
                0.0
            },
        );
    }
    assert!(distance(&Tuning::SHIPPED) > 100 && distance(&tuner.tuning()) < 5);
    assert_eq!(Tuning::with(&tuner.tuning().numbers()), Ok(tuner.tuning()));
    assert_eq!(
        Tuning::with(&Numbers::from([("luck".to_owned(), 1)])),
        Err("luck")
    );
}
