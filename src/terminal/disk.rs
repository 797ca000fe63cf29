//! The disk's two threads. One writes, in order. The other reads games, which may be large or
//! on a slow disk, and must never keep an autosave waiting.

use std::collections::VecDeque;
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
const HEALTHY_WRITE: Duration = Duration::from_millis(200);

pub(super) struct Disk {
    to_writer: mpsc::Sender<StoreRequest>,
    to_reader: mpsc::Sender<StoreRequest>,
    rescuer: Rescuer,
}

/// Knows which games are not on the disk yet.
#[derive(Clone, Default)]
pub(super) struct Rescuer {
    backlog: Arc<Mutex<Backlog>>,
    changed: Arc<Condvar>,
}

#[derive(Default)]
struct Backlog {
    /// When each unfinished request was made, the oldest first.
    requests: VecDeque<Instant>,
    /// Another program held the folder when the latest was begun.
    is_locked_out: bool,
    /// How many are finished.
    finished: usize,
    /// Each with the number of its request, from 0.
    unsaved: Vec<(usize, Record)>,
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
        }
    }

    pub(super) fn send(&self, request: StoreRequest) {
        // If a thread has panicked, the loop is about to hear of it.
        if matches!(request, StoreRequest::Preview(_) | StoreRequest::Open(_)) {
            return drop(self.to_reader.send(request));
        }
        if let StoreRequest::Autosave(record) = &request {
            self.keep_pace();
            let mut backlog = self.rescuer.backlog();
            let number = backlog.finished + backlog.requests.len();
            backlog.unsaved.retain(|(_, older)| !record.follows(older));
            backlog.unsaved.push((number, record.clone()));
        }
        self.rescuer.backlog().requests.push_back(Instant::now());
        let _ = self.to_writer.send(request);
    }

    /// Keeps a burst of keys within one move of a healthy disk, so that a killed process loses
    /// that move at most. A slow or locked disk is not waited for.
    fn keep_pace(&self) {
        let oldest = self.rescuer.backlog().requests.front().copied();
        let patience = oldest.map(|made| HEALTHY_WRITE.saturating_sub(made.elapsed()));
        self.rescuer.wait(patience.unwrap_or_default(), |backlog| {
            backlog.is_locked_out
        });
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
        let is_locked_out = clerk.is_locked_out();
        progress.change(|backlog| backlog.is_locked_out = is_locked_out);
        clerk.run(request, &reply);
        progress.change(|backlog| {
            backlog.requests.pop_front();
            backlog.finished += 1;
            let waiting = backlog.finished;
            backlog
                .unsaved
                .retain(|(number, record)| *number >= waiting || clerk.failed.contains(record));
        });
    }
}

impl Rescuer {
    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Backlog)) {
        change(&mut self.backlog());
        self.changed.notify_all();
    }

    /// Waits until the disk has caught up, `patience` is spent, or the wait `is_vain`.
    fn wait(&self, patience: Duration, is_vain: impl Fn(&Backlog) -> bool) {
        let goes_on = |backlog: &mut Backlog| !backlog.requests.is_empty() && !is_vain(backlog);
        drop(
            self.changed
                .wait_timeout_while(self.backlog(), patience, goes_on),
        );
    }

    /// Waits this long for the disk, then gives the text of every game that is not on it.
    pub(super) fn finish(&self, patience: Duration) -> Option<Phrase> {
        self.wait(patience, |_| false);
        let unsaved = std::mem::take(&mut self.backlog().unsaved);
        (!unsaved.is_empty())
            .then(|| Phrase::list(unsaved.iter().map(|(_, record)| rescue(record)), "\n"))
    }
}
