//! The thinking worker: one job at a time, each of which can be cancelled.

use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Message, Sender};
use crate::ai::{Budget, Cancel};
use crate::app::{Answer, Event, Job, Seating, Ticket};
use crate::coach::Coach;
use crate::games::{BySeat, Game};
use crate::players::{Fault, Player};

struct Request {
    ticket: Ticket,
    job: Job,
    budget: Budget,
    cancel: Cancel,
}

pub(super) struct Worker {
    requests: mpsc::Sender<Request>,
    thread: JoinHandle<()>,
    /// Stops the latest request.
    cancel: Cancel,
}

impl Worker {
    pub(super) fn start(sender: Sender) -> Self {
        let (requests, queue) = mpsc::channel::<Request>();
        let thread = thread::spawn(move || {
            let mut thinker = Thinker::default();
            for Request {
                ticket,
                job,
                budget,
                cancel,
            } in queue
                .iter()
                .filter(|request| !request.cancel.is_cancelled())
            {
                let due = Instant::now() + job.beat();
                thinker.run(job, &budget, &cancel, |answer| {
                    while let Some(left) = due
                        .checked_duration_since(Instant::now())
                        .filter(|_| !cancel.is_cancelled())
                    {
                        thread::park_timeout(left);
                    }
                    // The loop has ended, and so will the process.
                    let _ = sender.send(Message::App(Event::Answer(ticket, answer)));
                });
            }
        });
        Self {
            requests,
            thread,
            cancel: Cancel::default(),
        }
    }

    pub(super) fn think(&mut self, ticket: Ticket, job: Job, budget: Budget) {
        self.stop();
        self.cancel = Cancel::default();
        // If the worker has panicked, the loop is about to hear of it.
        let _ = self.requests.send(Request {
            ticket,
            job,
            budget,
            cancel: self.cancel.clone(),
        });
    }

    pub(super) fn stop(&self) {
        self.cancel.cancel();
        self.thread.thread().unpark();
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Job {
    fn beat(&self) -> Duration {
        match self {
            Self::Move { beat, .. } | Self::Puzzle { beat, .. } => *beat,
            _ => Duration::ZERO,
        }
    }
}

/// Does the jobs, and keeps the players and the coach between them.
#[derive(Default)]
pub(super) struct Thinker {
    coach: Coach,
    seated_for: Option<(Seating, Budget)>,
    players: BySeat<Option<Box<dyn Player>>>,
}

impl Thinker {
    pub(super) fn run(
        &mut self,
        job: Job,
        budget: &Budget,
        cancel: &Cancel,
        mut reply: impl FnMut(Answer),
    ) {
        let answer = match job {
            Job::Move {
                history, seating, ..
            } => {
                self.seat(seating, *budget);
                let player = self.players[history.position().to_move()].as_mut();
                Answer::Move(player.map_or(Err(Fault::Cancelled), |player| {
                    player.choose(&history, cancel)
                }))
            }
            Job::Hint(position) => Answer::Hint(self.coach.hint(&position, budget, cancel)),
            Job::Review(history) => {
                self.coach
                    .review(&history, budget.threads, cancel, |moves, assessment| {
                        reply(Answer::Assessed { moves, assessment })
                    });
                Answer::Reviewed
            }
            Job::Retry { before, tried } => {
                Answer::Retry(self.coach.judge_retry(&before, tried, budget, cancel))
            }
            Job::Puzzle { before, tried, .. } => {
                Answer::Puzzle(self.coach.answer_puzzle(&before, tried, budget, cancel))
            }
        };
        reply(answer);
    }

    fn seat(&mut self, seating: Seating, budget: Budget) {
        let wanted = (seating, budget);
        if self.seated_for.as_ref() != Some(&wanted) {
            let (seating, _) = &wanted;
            self.players =
                BySeat::from_fn(|seat| seating.players[seat].seat(budget, seating.seeds[seat]));
            self.seated_for = Some(wanted);
        }
    }
}
