//! The disk thread, which runs the app's errands in order.

use std::cell::Cell;
use std::sync::{Arc, Condvar, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::requests::run_errand;
use super::{Message, Sender};
use crate::app::{Errand, Event};
use crate::formats::{Record, save};
use crate::store::{LoadedConfig, Store};
use crate::text::{Phrase, joined, tr};

/// How long quitting waits for the disk.
pub(super) const PATIENCE: Duration = Duration::from_secs(4);

/// Far longer than writing a game takes, and shorter than anybody takes over a move.
const HEALTHY_WRITE: Duration = Duration::from_millis(50);

pub(super) struct Disk {
    errands: mpsc::Sender<Errand>,
    rescuer: Rescuer,
    last_autosave: Cell<Instant>,
    is_keeping_up: Cell<bool>,
}

/// Knows which games are not on the disk yet.
#[derive(Clone, Default)]
pub(super) struct Rescuer(Arc<(Mutex<Backlog>, Condvar)>);

#[derive(Default)]
struct Backlog {
    errands: usize,
    unsaved: Vec<Record>,
}

impl Disk {
    pub(super) fn start(store: Store, mut config: LoadedConfig, sender: Sender) -> Self {
        let (errands, queue) = mpsc::channel();
        let rescuer = Rescuer::default();
        let progress = rescuer.clone();
        thread::spawn(move || {
            for errand in queue {
                let autosaving = match &errand {
                    Errand::Autosave(record) => Some(record.clone()),
                    _ => None,
                };
                let news = run_errand(errand, &store, &mut config);
                let saved = autosaving.filter(|_| news.is_empty());
                progress.change(|backlog| {
                    backlog.errands -= 1;
                    backlog
                        .unsaved
                        .retain(|record| Some(record) != saved.as_ref());
                });
                for news in news {
                    // Errands are finished even when the loop has ended.
                    let _ = sender.send(Message::App(Event::Stored(news)));
                }
            }
        });
        Self {
            errands,
            rescuer,
            last_autosave: Instant::now().into(),
            is_keeping_up: true.into(),
        }
    }

    /// An autosave waits for a healthy disk to write the one before, so that a killed process
    /// loses one move at most. It never waits for a slow or a locked one.
    pub(super) fn send(&self, errand: Errand) {
        if matches!(errand, Errand::Autosave(_)) {
            let due = self.last_autosave.replace(Instant::now()) + HEALTHY_WRITE;
            if self.is_keeping_up.get() || self.rescuer.wait(Duration::ZERO) {
                let left = due.saturating_duration_since(Instant::now());
                self.is_keeping_up.set(self.rescuer.wait(left));
            }
        }
        self.rescuer.change(|backlog| {
            backlog.errands += 1;
            if let Errand::Autosave(record) = &errand {
                backlog.unsaved.retain(|older| older.id != record.id);
                backlog.unsaved.push(record.clone());
            }
        });
        // If the thread has panicked, the loop is about to hear of it.
        let _ = self.errands.send(errand);
    }

    pub(super) fn rescuer(&self) -> Rescuer {
        self.rescuer.clone()
    }
}

impl Rescuer {
    fn change(&self, change: impl FnOnce(&mut Backlog)) {
        let (backlog, changed) = &*self.0;
        change(&mut backlog.lock().unwrap_or_else(PoisonError::into_inner));
        changed.notify_all();
    }

    /// Whether the disk has caught up within `patience`.
    fn wait(&self, patience: Duration) -> bool {
        let (backlog, changed) = &*self.0;
        let backlog = backlog.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = changed.wait_timeout_while(backlog, patience, |backlog| backlog.errands > 0);
        waited.is_ok_and(|(backlog, _)| backlog.errands == 0)
    }

    /// Waits this long for the disk, then gives the text of every game that is not on it.
    pub(super) fn finish(&self, patience: Duration) -> Option<Phrase> {
        self.wait(patience);
        let mut unsaved = Vec::new();
        self.change(|backlog| unsaved = std::mem::take(&mut backlog.unsaved));
        let text = |record| joined![tr!("file.rescued"), "\n\n", save::write(record)];
        (!unsaved.is_empty()).then(|| Phrase::list(unsaved.iter().map(text), "\n"))
    }
}
