//! Animations. They are started by noticing changes in the app, so they never delay a key.

use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};

use crate::ai::Random;
use crate::app::attempt::{Attempt, Stage};
use crate::app::{App, Screen, ScreenKind, ScreenRef, WorkerSlot};
use crate::group::party;

const ARRIVAL: Duration = Duration::from_millis(120);
const LANDING: Duration = Duration::from_millis(180);
const STRIKING: Duration = Duration::from_millis(600);
const CONFETTI: Duration = Duration::from_millis(1800);
const FRAME: Duration = Duration::from_millis(30);
const SPINNER_FRAME: Duration = Duration::from_millis(120);

/// A number from 0 to 1 that looks random, and is the same in every frame.
pub(super) fn fixed_random(index: u16) -> f32 {
    Random::seed_from_u64(index.into()).random()
}

#[derive(Default)]
pub(crate) struct Animations {
    seen: Option<FrameState>,
    arrived: Option<Instant>,
    landed: Option<Instant>,
    ended: Option<Instant>,
    thinking_since: Option<Instant>,
}

#[derive(Clone, Copy)]
struct FrameState {
    at: Instant,
    screen: ScreenKind,
    moves: usize,
    is_over: bool,
}

fn progress_of(attempt: &Attempt) -> (usize, bool) {
    (
        attempt.history.moves().len(),
        attempt.stage == Stage::Solved || attempt.history.outcome().is_some(),
    )
}

impl Animations {
    pub(super) fn observe(&mut self, app: &App, now: Instant) {
        let (moves, is_over) = match app.front() {
            ScreenRef::Game(play) => (play.view.moves.len(), play.view.is_over()),
            ScreenRef::Screen(Screen::Puzzle(puzzle)) => progress_of(&puzzle.attempt),
            ScreenRef::Screen(Screen::Lesson(lesson)) => progress_of(&lesson.attempt),
            ScreenRef::Screen(Screen::Party(party)) => (
                party.view.hall.calls.len(),
                matches!(
                    party.view.hall.stage,
                    party::Stage::Won | party::Stage::Ended
                ),
            ),
            ScreenRef::Screen(Screen::Tournament(screen)) => (0, screen.view.table.is_finished),
            ScreenRef::Menu(_) | ScreenRef::Screen(_) => (0, false),
        };
        let current = FrameState {
            at: now,
            screen: app.front().kind(),
            moves,
            is_over,
        };
        match self.seen {
            _ if !app.session().settings.display.animations => *self = Self::default(),
            Some(before) if before.screen != current.screen => {
                *self = Self {
                    arrived: Some(now),
                    ..Self::default()
                }
            }
            Some(before) if (current.moves, current.is_over) != (before.moves, before.is_over) => {
                self.landed = (current.moves > before.moves).then_some(now);
                self.ended = current.is_over.then_some(now);
            }
            _ => {}
        }
        let session = app.session();
        let shows_thinking = session.is_thinking(WorkerSlot::Coach)
            || session.is_thinking(WorkerSlot::Opponent) && current.screen == ScreenKind::Game;
        let spins = shows_thinking && session.settings.display.animations;
        self.thinking_since = spins.then(|| self.thinking_since.unwrap_or(now));
        self.seen = Some(current);
    }

    pub(super) fn skip(&mut self) {
        (self.arrived, self.landed, self.ended) = (None, None, None);
    }

    /// How far a new screen has faded in, from 0 to 1.
    pub(super) fn fade_in(&self) -> f32 {
        self.progress(self.arrived, ARRIVAL)
    }

    /// The progress of the last move's animation, from 0 to 1.
    pub(super) fn move_progress(&self) -> f32 {
        self.progress(self.landed, LANDING)
    }

    /// How much of a winning line has been struck through.
    pub(super) fn strike_progress(&self) -> f32 {
        self.progress(self.ended, STRIKING)
    }

    /// Whether a game has just ended and its animation is still playing.
    pub(super) fn is_celebrating(&self) -> bool {
        self.strike_progress() < 1.0
            && self
                .seen
                .is_some_and(|seen| seen.screen == ScreenKind::Game)
    }

    /// Whether a game has ended so lately that its final position should still be in view.
    pub(super) fn is_showing_end(&self) -> bool {
        self.confetti() < 1.0
    }

    /// How far the confetti has fallen.
    pub(super) fn confetti(&self) -> f32 {
        self.progress(self.ended, CONFETTI)
    }

    /// Whether the highlight that runs along a winning line has reached stone number `member`.
    pub(super) fn is_highlighted(&self, member: usize, members: usize) -> bool {
        self.strike_progress() * members as f32 >= member as f32
    }

    /// Counts up while the computer thinks.
    pub(super) fn spinner(&self) -> Option<usize> {
        Some(
            self.elapsed(self.thinking_since)?
                .div_duration_f32(SPINNER_FRAME) as usize,
        )
    }

    pub(super) fn next_frame(&self) -> Option<Duration> {
        let moving = self
            .fade_in()
            .min(self.move_progress())
            .min(self.confetti())
            < 1.0;
        if moving {
            Some(FRAME)
        } else {
            self.thinking_since.map(|_| SPINNER_FRAME)
        }
    }

    fn elapsed(&self, since: Option<Instant>) -> Option<Duration> {
        Some(self.seen?.at.saturating_duration_since(since?))
    }

    fn progress(&self, since: Option<Instant>, length: Duration) -> f32 {
        self.elapsed(since)
            .map_or(1.0, |elapsed| elapsed.div_duration_f32(length).min(1.0))
    }
}
