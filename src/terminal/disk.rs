//! The disk's two threads. One writes, in order. The other reads games, which may be large or
//! on a slow disk, and must never keep an autosave waiting.

use std::cell::Cell;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::requests::Clerk;
use super::{Message, Sender};
use crate::app::{Event, StoreReply, StoreRequest};
use crate::referee::Record;
use crate::store::{LoadedConfig, Store, rescue};
use crate::text::Phrase;

/// How long quitting waits for the disk.
pub(super) const PATIENCE: Duration = Duration::from_secs(4);
/// Far longer than writing a game takes, and shorter than anybody takes over a move.
const HEALTHY_WRITE: Duration = Duration::from_millis(50);

pub(super) struct Disk {
    to_writer: mpsc::Sender<StoreRequest>,
    to_reader: mpsc::Sender<StoreRequest>,
    rescuer: Rescuer,
    /// When the latest autosave should be written; `None` while the disk is known to lag.
    due: Cell<Option<Instant>>,
}

/// Knows which games are not on the disk yet.
#[derive(Clone, Default)]
pub(super) struct Rescuer(Arc<(Mutex<Backlog>, Condvar)>);

#[derive(Default)]
struct Backlog {
    requests: usize,
    unsaved: Vec<Record>,
}

impl Disk {
    pub(super) fn start(store: Store, config: LoadedConfig, sender: Sender) -> Self {
        let ((to_writer, writes), (to_reader, reads)) = (mpsc::channel(), mpsc::channel());
        let (clerk, rescuer) = (Clerk::new(store, config), Rescuer::default());
        // Requests are finished even when the loop has ended.
        let reply = move |reply| drop(sender.send(Message::App(Event::Store(reply))));
        let (mut reader, read_reply, progress) = (clerk.clone(), reply.clone(), rescuer.clone());
        thread::spawn(move || {
            reads
                .iter()
                .for_each(|request| reader.run(request, &read_reply))
        });
        thread::spawn(move || write(clerk, &writes, &progress, reply));
        Self {
            to_writer,
            to_reader,
            rescuer,
            due: Cell::new(None),
        }
    }

    pub(super) fn send(&self, request: StoreRequest) {
        // If a thread has panicked, the loop is about to hear of it.
        if matches!(
            request,
            StoreRequest::Preview(_) | StoreRequest::Open { .. }
        ) {
            return drop(self.to_reader.send(request));
        }
        if let StoreRequest::Autosave(record) = &request {
            self.keep_pace();
            let unsaved = &mut self.rescuer.backlog().unsaved;
            unsaved.retain(|older| !record.follows(older));
            unsaved.push(record.clone());
        }
        self.rescuer.backlog().requests += 1;
        let _ = self.to_writer.send(request);
    }

    /// Keeps a burst of keys within one move of a healthy disk, so that a killed process loses
    /// that move at most. A slow or locked disk is not waited for.
    fn keep_pace(&self) {
        let left = self
            .due
            .get()
            .map(|due| due.saturating_duration_since(Instant::now()));
        let has_caught_up = self.rescuer.wait(left.unwrap_or_default());
        self.due
            .set(has_caught_up.then(|| Instant::now() + HEALTHY_WRITE));
    }

    pub(super) fn rescuer(&self) -> Rescuer {
        self.rescuer.clone()
    }
}

fn write(
    mut clerk: Clerk,
    requests: &Receiver<StoreRequest>,
    progress: &Rescuer,
    reply: impl Fn(StoreReply),
) {
    for request in requests {
        let mut written = match &request {
            StoreRequest::Autosave(record) => Some(record.clone()),
            _ => None,
        };
        clerk.run(request, |news| {
            written.take_if(|_| matches!(news, StoreReply::AutosaveFailed(_)));
            reply(news);
        });
        let mut backlog = progress.backlog();
        backlog.requests -= 1;
        backlog
            .unsaved
            .retain(|record| Some(record) != written.as_ref());
        progress.0.1.notify_all();
    }
}

impl Rescuer {
    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the disk has caught up within `patience`.
    fn wait(&self, patience: Duration) -> bool {
        let (_, progress) = &*self.0;
        let waited =
            progress.wait_timeout_while(self.backlog(), patience, |backlog| backlog.requests > 0);
        waited.is_ok_and(|(backlog, _)| backlog.requests == 0)
    }

    /// Waits this long for the disk, then gives the text of every game that is not on it.
    pub(super) fn finish(&self, patience: Duration) -> Option<Phrase> {
        self.wait(patience);
        let unsaved = std::mem::take(&mut self.backlog().unsaved);
        (!unsaved.is_empty()).then(|| Phrase::list(unsaved.iter().map(rescue), "\n"))
    }
}
