//! The training loop.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::model::{Losses, Model};
use super::optimiser::Optimiser;
use super::sample::{Example, Sample, TrainingGames};
use super::selfplay::PlayedGame;
use crate::ai::Random;
use crate::ai::gomoku::net::features::RECENT_MOVES;
use crate::ai::gomoku::net::{Backend, Evaluator, Network};
use crate::ai::gomoku::score;

const BATCH: usize = 1024;
/// Shuffling keeps this many positions of a game together, so that it is replayed less often.
const POSITIONS_PER_REPLAY: usize = 3;
/// The learning rate rises over this many batches, and then falls linearly to zero.
const WARM_UP_BATCHES: f32 = 100.0;
/// One game in this many is kept out of training, for validation.
const HELD_OUT: u64 = 32;
/// The chance that a sample hides the last moves. At a search's root they are unknown too.
const HIDE_MOVES_CHANCE: f64 = 0.15;

pub(crate) struct Trainer {
    games: TrainingGames,
    training: Vec<Sample>,
    held_out: Vec<Sample>,
    model: Model,
    optimiser: Optimiser,
    peak_rate: f32,
    random: Random,
    batches_done: usize,
}

impl Trainer {
    /// Carries on from `start`, or else begins with random weights.
    pub(crate) fn new(start: Option<Model>, peak_rate: f32, seed: u64) -> Self {
        let mut random = Random::seed_from_u64(seed);
        let model = start.unwrap_or_else(|| Model::random(&mut random));
        Self {
            games: TrainingGames::new(),
            training: Vec::new(),
            held_out: Vec::new(),
            optimiser: Optimiser::new(&model),
            peak_rate,
            model,
            random,
            batches_done: 0,
        }
    }

    /// Adds a game to the training data. Returns false if it cannot be replayed.
    pub(crate) fn add(&mut self, game: &PlayedGame) -> bool {
        let set = if game.seed.is_multiple_of(HELD_OUT) {
            &mut self.held_out
        } else {
            &mut self.training
        };
        self.games
            .add(game)
            .map(|samples| set.extend(samples))
            .is_some()
    }

    /// How many positions an epoch goes through.
    pub(crate) fn positions(&self) -> usize {
        self.training.len()
    }

    /// Runs one of `epochs` passes over the positions. `progress` gets each batch's size.
    pub(crate) fn run_epoch(&mut self, epochs: usize, mut progress: impl FnMut(usize)) -> Losses {
        let order = self.shuffled();
        let all_batches = (epochs * self.training.len().div_ceil(BATCH)) as f32;
        let (mut gradient, mut example) = (Model::zeroed(), Example::default());
        let mut losses = Losses::default();
        for batch in order.chunks(BATCH) {
            // Taking the gradient at the rounded weights lets the others make up for the rounding.
            let rounded = self.model.rounded();
            let transposed = rounded.transposed();
            for &sample in batch {
                let forgets = self.random.random_bool(HIDE_MOVES_CHANCE);
                let known_moves = if forgets {
                    self.random.random_range(0..RECENT_MOVES)
                } else {
                    RECENT_MOVES
                };
                self.games.describe(sample, known_moves, &mut example);
                let pass = rounded.forward(&example);
                rounded.backward(&transposed, &example, &pass, &mut gradient);
                losses.add_share(pass.losses(&example), self.training.len());
            }
            let done = self.batches_done as f32;
            let rate =
                self.peak_rate * ((done + 1.0) / WARM_UP_BATCHES).min(1.0 - done / all_batches);
            self.optimiser
                .step(&mut self.model, &mut gradient, batch.len(), rate);
            self.batches_done += 1;
            progress(batch.len());
        }
        losses
    }

    fn shuffled(&mut self) -> Vec<Sample> {
        let mut groups = Vec::new();
        for game in self.training.chunk_by_mut(Sample::is_of_same_game) {
            game.shuffle(&mut self.random);
            for group in game.chunks_mut(POSITIONS_PER_REPLAY) {
                group.sort_by_key(Sample::stones);
                groups.push(&*group);
            }
        }
        groups.shuffle(&mut self.random);
        groups.concat()
    }

    pub(crate) fn held_out_losses(&mut self) -> Losses {
        let (mut losses, mut example) = (Losses::default(), Example::default());
        let rounded = self.model.rounded();
        for &sample in &self.held_out {
            self.games.describe(sample, RECENT_MOVES, &mut example);
            losses.add_share(
                rounded.forward(&example).losses(&example),
                self.held_out.len(),
            );
        }
        losses
    }

    /// The weights file of the model as it stands.
    pub(crate) fn weights(&self) -> Vec<u8> {
        self.model.clone().quantised()
    }

    /// The mean difference in winning chance from `network`, on the validation games.
    pub(crate) fn quantising_error(&mut self, network: &Network) -> f32 {
        let (mut total, mut example) = (0.0, Example::default());
        let model = self.model.rounded();
        for &sample in &self.held_out {
            self.games.describe(sample, RECENT_MOVES, &mut example);
            let board = self.games.board(sample);
            let rounded = Evaluator::new(network, Backend::fastest(), board)
                .estimate(board)
                .score;
            total += (score::win_chance(rounded) - model.forward(&example).value.expected()).abs();
        }
        total / self.held_out.len().max(1) as f32
    }
}
