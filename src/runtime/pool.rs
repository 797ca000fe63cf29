//! The threads that think, for one user or for all the guests of a server.
//!
//! An app has at most one task in each worker slot, and a new task joins the back of its queue. So
//! guests take turns.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use super::{GUEST_THREAD, Mailbox, TaskRunner};
use crate::ai::{Budget, Cancel};
use crate::app::{Event, Task, TaskId};
use crate::players::Lineup;
use crate::text::tr;

/// The guests in a queue divide this time among them, so that nobody waits much longer.
const SHARED_TIME_FOR_MOVES: Duration = Duration::from_millis(1500);
const SHARED_TIME_FOR_ANALYSIS: Duration = Duration::from_secs(20);
const MIN_SHARE: Duration = Duration::from_millis(30);
const SHARED_TABLE_BYTES: usize = 8 << 20;
/// The user's own engine stops after this long on one position, in case they have walked away.
const MAX_EVALUATION_TIME: Duration = Duration::from_secs(120);

struct Job {
    id: TaskId,
    task: Task,
    budget: Budget,
    cancel: Cancel,
    mailbox: Mailbox,
    /// No answer is sent before this, so that each move can be seen by itself.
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
    /// The time that guests divide among them. `None` if the queue serves one user.
    shared_time: Option<Duration>,
}

pub(crate) struct Pool([Arc<Queue>; 2]);

impl Pool {
    /// One thread for each worker slot.
    pub(crate) fn for_one_user() -> Self {
        Self([Queue::with_threads(1, None), Queue::with_threads(1, None)])
    }

    /// This many threads for moves, and as many again for reviews and analysis.
    pub(crate) fn for_guests(threads: usize) -> Self {
        let times = [SHARED_TIME_FOR_MOVES, SHARED_TIME_FOR_ANALYSIS];
        Self(times.map(|time| Queue::with_threads(threads, Some(time))))
    }

    pub(crate) fn submit(
        &self,
        id: TaskId,
        task: Task,
        budget: Budget,
        mailbox: Mailbox,
    ) -> Cancel {
        let queue = match self.0[0].shared_time {
            None => &self.0[id.slot as usize],
            Some(_) => {
                &self.0[usize::from(matches!(task, Task::Review { .. } | Task::Evaluate(_)))]
            }
        };
        let cancel = Cancel::default();
        let mut waiting = queue.waiting.lock();
        waiting.jobs.retain(|job| !job.cancel.is_cancelled());
        waiting.jobs.push_back(Job {
            due: Instant::now() + task.min_delay(),
            cancel: cancel.clone(),
            id,
            task,
            budget,
            mailbox,
        });
        queue.changed.notify_all();
        cancel
    }

    pub(super) fn cancel(&self, task: &Cancel) {
        task.cancel();
        for queue in &self.0 {
            // Take the lock, so that the wake-up cannot come just before a thread starts to wait.
            let _waiting = queue.waiting.lock();
            queue.changed.notify_all();
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        for queue in &self.0 {
            queue.waiting.lock().is_closed = true;
            queue.changed.notify_all();
        }
    }
}

impl Queue {
    fn with_threads(threads: usize, shared_time: Option<Duration>) -> Arc<Self> {
        let queue = Arc::new(Self {
            waiting: Mutex::default(),
            changed: Condvar::new(),
            threads,
            shared_time,
        });
        for _ in 0..threads {
            let queue = Arc::clone(&queue);
            let name = shared_time.map_or("worker", |_| GUEST_THREAD);
            let spawned = thread::Builder::new()
                .name(name.into())
                .spawn(move || queue.work());
            spawned.expect("a program that has just begun can start a thread");
        }
        queue
    }

    fn work(&self) {
        // Lower this thread's priority, so that guests' keys are handled first.
        #[cfg(target_os = "linux")]
        let _ = self.shared_time.map(|_| rustix::process::nice(19));
        let mut runner = TaskRunner::default();
        while let Some(job) = self.next() {
            let reply = |answer| {
                let early = job.due.saturating_duration_since(Instant::now());
                let is_wanted = |_: &mut Waiting| !job.cancel.is_cancelled();
                let mut waiting = self.waiting.lock();
                self.changed.wait_while_for(&mut waiting, is_wanted, early);
                drop(waiting);
                job.mailbox.send(Event::Answer(job.id, answer));
            };
            let run = || runner.run(job.task, &job.budget, &job.cancel, reply);
            if catch_unwind(AssertUnwindSafe(run)).is_err() {
                job.mailbox.close_because(tr!("guest.crashed"));
            }
            if self.shared_time.is_some() {
                runner = TaskRunner::default();
            }
        }
    }

    /// Waits for the oldest job that may start. A shared thread must not sleep before an answer, so
    /// it leaves a job in the queue until that is due.
    fn next(&self) -> Option<Job> {
        let mut waiting = self.waiting.lock();
        while !waiting.is_closed {
            waiting.jobs.retain(|job| !job.cancel.is_cancelled());
            let (now, jobs) = (Instant::now(), waiting.jobs.len());
            let may_start = |job: &Job| self.shared_time.is_none() || job.due <= now;
            if let Some(at) = waiting.jobs.iter().position(may_start) {
                return Some(self.set_budget(waiting.jobs.remove(at)?, jobs));
            }
            let soonest = waiting.jobs.iter().map(|job| job.due - now).min();
            let timeout = soonest.unwrap_or(Duration::MAX);
            self.changed.wait_for(&mut waiting, timeout);
        }
        None
    }

    /// Sets the budget of a job, given how many `jobs` are in the queue.
    fn set_budget(&self, mut job: Job, jobs: usize) -> Job {
        match (self.shared_time, &mut job.task) {
            (None, Task::Evaluate(_)) => job.budget.time = MAX_EVALUATION_TIME,
            (None, _) => {}
            (Some(time), task) => {
                // A shared thread makes a new program for each move. Vary the seeds, or it would
                // repeat its random choices.
                if let Task::Move { lineup, .. } = task {
                    *lineup = Lineup::new(lineup.specs.clone(), &mut rand::make_rng());
                }
                let turns = jobs.div_ceil(self.threads).try_into().unwrap_or(u32::MAX);
                job.budget = Budget::new((time / turns).max(MIN_SHARE), 1);
                job.budget.table_bytes = Some(SHARED_TABLE_BYTES);
            }
        }
        job
    }
}
