//! The queue that every write goes through.
//!
//! A thread does the writes in order, so nobody waits for the disk. A write that fails stays in
//! the queue and is tried again. If it never succeeds, the queue can give its content as text.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::StoreError;
use crate::text::Phrase;

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// One thing to write.
pub(crate) trait Write: Send + Sync + 'static {
    /// Whether this write makes `earlier` unnecessary.
    fn supersedes(&self, earlier: &Self) -> bool;

    /// Writes with different keys never supersede each other. It makes a long queue quick to search.
    fn key(&self) -> u64 {
        0
    }

    /// Whether this write must wait while `earlier` is failing.
    fn depends_on(&self, earlier: &Self) -> bool;

    /// The work that would be lost without this write, as text for a person to keep.
    fn rescue(&self) -> Option<Phrase>;
}

/// Does the writes, on the queue's thread.
pub(crate) trait Writer<W>: Send + 'static {
    /// Does one write. It is called again after an error, so it must be safe to repeat.
    fn write(&mut self, write: &W) -> Result<(), StoreError>;

    /// Called when a write fails for the first time.
    fn failed(&mut self, error: StoreError);

    /// Called when everything has been written after a failure.
    fn recovered(&mut self) {}
}

/// Writes in order on a background thread, and retries failures. Clones share one queue.
pub(crate) struct WriteQueue<W>(Arc<Shared<W>>);

struct Shared<W> {
    state: Mutex<State<W>>,
    changed: Condvar,
    writer: Mutex<Box<dyn Writer<W>>>,
}

struct State<W> {
    entries: VecDeque<Entry<W>>,
    has_thread: bool,
    /// A failure has been reported, and the queue has not recovered yet.
    is_failing: bool,
}

struct Entry<W> {
    write: Arc<W>,
    key: u64,
    status: Status,
    has_failed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Waiting,
    Running,
    Failed,
}

impl<W: Write> WriteQueue<W> {
    pub(crate) fn new(writer: impl Writer<W>) -> Self {
        let state = State {
            entries: VecDeque::new(),
            has_thread: false,
            is_failing: false,
        };
        Self(Arc::new(Shared {
            state: Mutex::new(state),
            changed: Condvar::new(),
            writer: Mutex::new(Box::new(writer)),
        }))
    }

    pub(crate) fn push(&self, write: W) {
        let (key, mut state) = (write.key(), self.0.state.lock());
        let is_needed = |entry: &Entry<W>| {
            entry.key != key || entry.status == Status::Running || !write.supersedes(&entry.write)
        };
        state.entries.retain(is_needed);
        state.entries.push_back(Entry {
            write: Arc::new(write),
            key,
            status: Status::Waiting,
            has_failed: false,
        });
        self.wake(&mut state);
    }

    /// How many of the writes that are not done yet pass `test`.
    pub(crate) fn count(&self, test: impl Fn(&W) -> bool) -> usize {
        let entries = &self.0.state.lock().entries;
        entries.iter().filter(|entry| test(&entry.write)).count()
    }

    /// Waits until every write has been done or has failed, or until `timeout`.
    pub(crate) fn wait(&self, timeout: Duration) {
        let is_busy = |state: &mut State<W>| state.next().or(state.running()).is_some();
        let mut state = self.0.state.lock();
        self.0.changed.wait_while_for(&mut state, is_busy, timeout);
    }

    /// Tries every failed write once more, and waits. Gives whether nothing is left to write.
    pub(crate) fn flush(&self, timeout: Duration) -> bool {
        // An attempt that is already running began before this call, so it does not count.
        let deadline = Instant::now() + timeout;
        self.wait(timeout);
        let mut state = self.0.state.lock();
        state.retry();
        self.wake(&mut state);
        drop(state);
        self.wait(deadline.saturating_duration_since(Instant::now()));
        self.0.state.lock().entries.is_empty()
    }

    /// The work that is not on the disk, as text. `None` if there is none.
    pub(crate) fn rescue(&self) -> Option<Phrase> {
        let state = self.0.state.lock();
        let writes = Vec::from_iter(state.entries.iter().map(|entry| Arc::clone(&entry.write)));
        drop(state);
        let is_latest = |&(at, write): &(usize, &Arc<W>)| {
            !writes[at + 1..].iter().any(|later| later.supersedes(write))
        };
        let latest = writes.iter().enumerate().filter(is_latest);
        let texts = Vec::from_iter(latest.filter_map(|(_, write)| write.rescue()));
        (!texts.is_empty()).then(|| Phrase::list(texts, "\n"))
    }

    /// Drops every write that has not begun.
    pub(crate) fn clear(&self) {
        let mut state = self.0.state.lock();
        state
            .entries
            .retain(|entry| entry.status == Status::Running);
        self.wake(&mut state);
    }

    /// Whether a thread or another clone still has this queue.
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    fn wake(&self, state: &mut State<W>) {
        self.0.changed.notify_all();
        if !state.has_thread && !state.entries.is_empty() {
            let shared = Arc::clone(&self.0);
            // Inherit the thread's name, because the panic hook recognises a guest's threads by it.
            let name = thread::current().name().unwrap_or_default().to_owned();
            // If no thread can be started, the writes stay queued and the next call tries again.
            state.has_thread = thread::Builder::new()
                .name(name)
                .spawn(move || shared.work())
                .is_ok();
        }
    }
}

impl<W> Clone for WriteQueue<W> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<W: Write> Shared<W> {
    fn work(&self) {
        let mut state = self.state.lock();
        while !state.entries.is_empty() {
            if let Some(at) = state.next() {
                state = self.run(state, at);
            } else if (self.changed.wait_for(&mut state, RETRY_INTERVAL)).timed_out() {
                state.retry();
            }
        }
        state.has_thread = false;
    }

    /// The state is not locked while the writer works, so `push` never waits.
    fn run<'a>(
        &'a self,
        mut state: MutexGuard<'a, State<W>>,
        at: usize,
    ) -> MutexGuard<'a, State<W>> {
        let entry = &mut state.entries[at];
        entry.status = Status::Running;
        let (write, is_retry) = (Arc::clone(&entry.write), entry.has_failed);
        drop(state);

        let mut writer = self.writer.lock();
        let result = catch_unwind(AssertUnwindSafe(|| writer.write(&write)));
        let mut state = self.state.lock();
        match result.unwrap_or(Err(StoreError::Crashed)) {
            Ok(()) => {
                state
                    .entries
                    .retain(|entry| entry.status != Status::Running);
                if state.is_failing && state.entries.is_empty() {
                    state.is_failing = false;
                    writer.recovered();
                }
            }
            Err(error) => {
                state.fail(&write);
                if !is_retry {
                    writer.failed(error);
                }
            }
        }
        self.changed.notify_all();
        state
    }
}

impl<W: Write> State<W> {
    /// The first write that may be tried now.
    fn next(&self) -> Option<usize> {
        let mut held: Vec<&W> = Vec::new();
        self.entries.iter().position(|entry| {
            let may_run = entry.status == Status::Waiting
                && !held.iter().any(|earlier| entry.write.depends_on(earlier));
            held.push(&entry.write);
            may_run
        })
    }

    fn retry(&mut self) {
        let has_failed = |entry: &&mut Entry<W>| entry.status == Status::Failed;
        for entry in self.entries.iter_mut().filter(has_failed) {
            entry.status = Status::Waiting;
        }
    }

    fn running(&self) -> Option<usize> {
        let mut statuses = self.entries.iter().map(|entry| entry.status);
        statuses.position(|status| status == Status::Running)
    }

    /// Marks the running write as failed, or drops it if a later one has superseded it meanwhile.
    fn fail(&mut self, write: &W) {
        self.is_failing = true;
        let Some(at) = self.running() else { return };
        let mut later = self.entries.range(at + 1..);
        if later.any(|entry| entry.write.supersedes(write)) {
            self.entries.remove(at);
        } else {
            (self.entries[at].status, self.entries[at].has_failed) = (Status::Failed, true);
        }
    }
}
