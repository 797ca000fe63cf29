//! Contests of many games between two programs, and their statistics.
//!
//! Games come in pairs on one deal or opening, with the seats swapped. Each game has a seed of
//! its own and is counted in its turn, so the result does not depend on how many run at once.

mod game;
mod openings;
mod sprt;
mod tally;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

pub(crate) use game::Played;
pub(crate) use sprt::{Sprt, Verdict};
pub(crate) use tally::Tally;

use crate::ai::Cancel;
use crate::games::{AnyGame, Point};
use crate::players::{PlayerSpec, Terms};

pub(crate) struct Contest<'a> {
    /// P1, from whose side everything is counted, then P2. Neither is a person.
    pub(crate) players: [PlayerSpec; 2],
    pub(crate) terms: Terms,
    /// The starting position for a seed.
    pub(crate) start: &'a (dyn Fn(u64) -> AnyGame + Sync),
    /// Legal in that position, and used in order. Without any, Gomoku gets seeded ones.
    pub(crate) openings: Vec<Vec<Point>>,
    pub(crate) games: u64,
    /// How many games run at once.
    pub(crate) jobs: usize,
    pub(crate) seed: u64,
    pub(crate) sprt: Option<Sprt>,
}

impl Contest<'_> {
    /// Plays until the games are done, the test is decided, `on_game` breaks or `stop` is raised.
    /// `on_game` sees each counted game, in order, with the tally that includes it.
    pub(crate) fn play(
        &self,
        stop: &Cancel,
        on_game: impl FnMut(&Played, &Tally) -> ControlFlow<()> + Send,
    ) -> Tally {
        let next_game = AtomicU64::new(0);
        let scorer = Mutex::new(Scorer {
            tally: Tally::default(),
            early: BTreeMap::new(),
            sprt: self.sprt,
            on_game,
            is_closed: false,
        });
        let work = || {
            let indices = std::iter::repeat_with(|| next_game.fetch_add(1, Ordering::Relaxed));
            let games = indices.take_while(|&index| index < self.games);
            for played in games.map_while(|index| self.play_game(index, stop)) {
                let mut scorer = scorer.lock().expect("no scorer has panicked");
                scorer.receive(played);
                if scorer.is_closed {
                    stop.cancel();
                }
            }
        };
        thread::scope(|scope| {
            for _ in (0..self.games).take(self.jobs) {
                scope.spawn(work);
            }
        });
        let mut scorer = scorer.into_inner().expect("no scorer has panicked");
        // An interruption leaves gaps. The games beyond them were played all the same.
        for played in std::mem::take(&mut scorer.early).into_values() {
            scorer.count(&played);
        }
        scorer.tally
    }
}

struct Scorer<F> {
    tally: Tally,
    /// Games that ended before an earlier one did.
    early: BTreeMap<u64, Played>,
    sprt: Option<Sprt>,
    on_game: F,
    is_closed: bool,
}

impl<F: FnMut(&Played, &Tally) -> ControlFlow<()>> Scorer<F> {
    fn receive(&mut self, played: Played) {
        self.early.insert(played.index, played);
        while let Some(due) = self.early.remove(&self.tally.games()) {
            self.count(&due);
        }
    }

    fn count(&mut self, played: &Played) {
        if !self.is_closed {
            self.tally.add(played);
            let is_decided = self
                .sprt
                .and_then(|test| test.verdict(&self.tally))
                .is_some();
            self.is_closed = (self.on_game)(played, &self.tally).is_break() || is_decided;
        }
    }
}
