use rand::SeedableRng;

use super::optimiser::Optimiser;
use super::sample::{Example, Library};
use super::*;
use crate::ai::Random;

fn primer() -> Network {
    Network::decode(&Model::primer().quantised()).unwrap()
}

#[test]
fn a_seed_gives_the_same_game_and_its_line_reads_back() {
    let game = play_game(&primer(), 3, 200);
    assert_eq!(game, play_game(&primer(), 3, 200));
    assert_ne!(game, play_game(&primer(), 4, 200));
    let line = serde_json::to_string(&game).unwrap();
    assert_eq!(serde_json::from_str::<PlayedGame>(&line).unwrap(), game);
}

#[test]
fn games_of_format_1_are_read_and_broken_ones_refused() {
    let line = include_str!("../../../../tests/fixtures/self-play-1.jsonl");
    let accepts = |line: &str| Trainer::new(0).add(&serde_json::from_str(line).unwrap());
    assert!(accepts(line));
    assert!(!accepts(&line.replace("\"format\":1", "\"format\":2")));
    assert!(!accepts(&line.replace("15x15", "3x3")));
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const NUDGE: f32 = 1e-3;
    let random = &mut Random::seed_from_u64(1);
    let mut model = Model::random(random);
    Optimiser::new(&mut model, random);
    let (mut library, mut example) = (Library::new(), Example::default());
    let sample = library.add(&play_game(Network::shipped(), 1, 200)).unwrap()[2];
    library.describe(sample, 2, &mut example);
    let mut gradient = Model::zeroed();
    model.backward(&example, &model.forward(&example), &mut gradient);

    fn group(model: &mut Model, number: usize) -> &mut [f32] {
        match number.checked_sub(1) {
            Some(layer) => model.layers().into_iter().nth(layer).unwrap(),
            None => bytemuck::cast_slice_mut(&mut model.embeddings),
        }
    }
    for number in 0..=model.layers().len() {
        let slopes = group(&mut gradient, number).iter().enumerate();
        let (at, &slope) = slopes
            .max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
            .unwrap();
        let [up, down] = [NUDGE, -NUDGE].map(|nudge| {
            let mut nudged = model.clone();
            group(&mut nudged, number)[at] += nudge;
            nudged.forward(&example).losses(&example).total() as f32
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
    let mut trainer = Trainer::new(0);
    assert!((0..12).all(|seed| trainer.add(&play_game(Network::shipped(), seed, 100))));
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
        .map(|seed| gate_pair(Network::shipped(), &primer(), seed, 300))
        .sum();
    assert!(points >= 15.0, "{points} of 20");
}
