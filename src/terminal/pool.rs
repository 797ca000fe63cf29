//! The threads that think for all of a server's guests.
//!
//! A guest has one task in each lane at most, and a new one joins the back of its queue, so the
//! guests take turns. Reviews and analysis have a queue of their own, and never delay a move.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::worker::TaskRunner;
use super::{Mailbox, Message, guest};
use crate::ai::{Budget, Cancel};
use crate::app::{Event, Task, TaskId};
use crate::players::Lineup;
use crate::text::tr;

/// What the guests in a queue share between them, so that nobody waits much longer than this.
const TIME_FOR_MOVES: Duration = Duration::from_millis(1500);
const TIME_FOR_ANALYSIS: Duration = Duration::from_secs(20);
const LEAST_TIME: Duration = Duration::from_millis(30);
const TABLE_BYTES: usize = 8 << 20;

struct Job {
    task_id: TaskId,
    task: Task,
    cancel: Cancel,
    mailbox: Mailbox,
    /// A pause for show is spent in the queue, where it holds no thread.
    due: Instant,
}

#[derive(Default)]
struct Waiting {
    jobs: VecDeque<Job>,
    is_closed: bool,
}

struct Queue {
    waiting: Mutex<Waiting>,
    changed: Condvar,
    threads: usize,
    time: Duration,
}

pub(crate) struct Pool {
    moves: Arc<Queue>,
    studies: Arc<Queue>,
}

impl Pool {
    /// With so many threads for each of the two queues.
    pub(crate) fn start(threads: usize) -> Self {
        Self {
            moves: Queue::start(threads, TIME_FOR_MOVES),
            studies: Queue::start(threads, TIME_FOR_ANALYSIS),
        }
    }

    /// Gives what withdraws the task.
    pub(super) fn think(&self, task_id: TaskId, mut task: Task, mailbox: Mailbox) -> Cancel {
        // No program outlives its move here, and with the old seeds it would repeat its whims.
        if let Task::Move { lineup, .. } = &mut task {
            *lineup = Lineup::new(lineup.specs.clone(), &mut rand::make_rng());
        }
        let queue = match task {
            Task::Review { .. } | Task::Evaluate(_) => &self.studies,
            _ => &self.moves,
        };
        let (cancel, due) = (Cancel::default(), Instant::now() + task.min_delay());
        let mut waiting = queue.waiting();
        waiting.jobs.retain(|job| !job.cancel.is_cancelled());
        waiting.jobs.push_back(Job {
            task_id,
            task,
            cancel: cancel.clone(),
            mailbox,
            due,
        });
        queue.changed.notify_all();
        cancel
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        for queue in [&self.moves, &self.studies] {
            queue.waiting().is_closed = true;
            queue.changed.notify_all();
        }
    }
}

impl Queue {
    fn start(threads: usize, time: Duration) -> Arc<Self> {
        let queue = Arc::new(Self {
            waiting: Mutex::default(),
            changed: Condvar::new(),
            threads,
            time,
        });
        for _ in 0..threads {
            let queue = Arc::clone(&queue);
            let thread = thread::Builder::new().name(guest::THREAD_NAME.into());
            thread
                .spawn(move || queue.work())
                .expect("a program that has just begun can start a thread");
        }
        queue
    }

    fn waiting(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        // People's moves come first. Only Linux gives each thread a priority of its own.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(19);
        while let Some((job, budget)) = self.next() {
            let reply = |answer| {
                job.mailbox
                    .send(Message::App(Event::Answer(job.task_id, answer)))
            };
            let run = || TaskRunner::default().run(job.task, &budget, &job.cancel, reply);
            if catch_unwind(AssertUnwindSafe(run)).is_err() {
                job.mailbox.dismiss(tr!("guest.crashed"));
            }
        }
    }

    /// Waits for the oldest job that is due.
    fn next(&self) -> Option<(Job, Budget)> {
        let mut waiting = self.waiting();
        while !waiting.is_closed {
            waiting.jobs.retain(|job| !job.cancel.is_cancelled());
            let now = Instant::now();
            if let Some(at) = waiting.jobs.iter().position(|job| job.due <= now) {
                let budget = self.share(waiting.jobs.len());
                return Some((waiting.jobs.remove(at)?, budget));
            }
            let soonest = waiting.jobs.iter().map(|job| job.due - now).min();
            let woken = self
                .changed
                .wait_timeout(waiting, soonest.unwrap_or(Duration::MAX));
            waiting = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        None
    }

    fn share(&self, jobs: usize) -> Budget {
        let turns = jobs.div_ceil(self.threads).try_into().unwrap_or(u32::MAX);
        Budget {
            table_bytes: Some(TABLE_BYTES),
            ..Budget::new((self.time / turns).max(LEAST_TIME), 1)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::{App, Effect, Environment, Key, Start};
    use crate::games::GameKind;
    use crate::store::Settings;

    /// What a new game of Gomoku asks for at this key.
    fn asked_by(key: char) -> (TaskId, Task) {
        let (game, players) = (GameKind::Gomoku, None);
        let start = Start::New { game, players };
        let (mut app, _) = App::new(Settings::default(), Environment::default(), start);
        let mut effects = app
            .update(Event::Key(Key::Char(key)), Duration::ZERO)
            .into_iter();
        let thought = effects.find_map(|effect| match effect {
            Effect::Think(task_id, task, _) => Some((task_id, *task)),
            _ => None,
        });
        thought.unwrap()
    }

    #[test]
    fn guests_take_turns_and_share_the_time_while_analysis_waits_elsewhere() {
        let idle = |time| {
            let (waiting, changed) = Default::default();
            Arc::new(Queue {
                waiting,
                changed,
                threads: 1,
                time,
            })
        };
        let pool = Pool {
            moves: idle(TIME_FOR_MOVES),
            studies: idle(TIME_FOR_ANALYSIS),
        };
        let ask = |key| {
            let (task_id, task) = asked_by(key);
            pool.think(task_id, task, Mailbox::new().0)
        };
        let (_analysis, withdrawn, first, _second) = (ask('b'), ask('t'), ask('t'), ask('t'));
        withdrawn.cancel();
        let (job, budget) = pool.moves.next().unwrap();
        first.cancel();
        assert!(job.cancel.is_cancelled());
        assert_eq!(budget.time, TIME_FOR_MOVES / 2);
        assert_eq!(pool.moves.next().unwrap().1.time, TIME_FOR_MOVES);
        assert!(matches!(
            pool.studies.next().unwrap().0.task,
            Task::Evaluate(_)
        ));
    }
}
