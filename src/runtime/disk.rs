//! An app's two queues to the disk. One writes, in order. The other reads games, which may be large
//! or on a slow disk, and must never keep an autosave waiting.

use std::time::{Duration, Instant};

use super::StoreWorker;
use crate::app::StoreRequest;
use crate::document::Document;
use crate::store::{Write, WriteQueue, rescue};
use crate::text::Phrase;

/// How long quitting waits for the disk.
pub(crate) const FLUSH_TIMEOUT: Duration = Duration::from_secs(4);
/// How long a write may take on a healthy disk. It is still shorter than a person takes to move.
pub(crate) const HEALTHY_WRITE: Duration = Duration::from_millis(200);
/// Beyond this many requests, the app is slowed to the pace of the disk.
const MAX_WAITING: usize = 256;

pub(crate) struct Disk {
    pub(crate) writes: WriteQueue<StoreRequest>,
    reads: WriteQueue<StoreRequest>,
    /// The changes that were sent since the disk was last idle, and when the first of them was.
    unwritten_changes: usize,
    busy_since: Instant,
}

impl Disk {
    pub(crate) fn new(worker: StoreWorker) -> Self {
        Self {
            reads: WriteQueue::new(worker.clone()),
            writes: WriteQueue::new(worker),
            unwritten_changes: 0,
            busy_since: Instant::now(),
        }
    }

    pub(crate) fn send(&mut self, request: StoreRequest) {
        if self.writes.count(|_| true) == 0 {
            (self.unwritten_changes, self.busy_since) = (0, Instant::now());
        }
        self.unwritten_changes += usize::from(matches!(
            request,
            StoreRequest::Autosave(_) | StoreRequest::AutosaveAnalysis(_)
        ));
        let queue = match request {
            StoreRequest::Preview(_) | StoreRequest::Open(..) => &self.reads,
            _ => &self.writes,
        };
        if queue.count(|_| true) > MAX_WAITING {
            queue.wait(FLUSH_TIMEOUT);
        }
        queue.push(request);
    }

    /// After a burst of keys, waits briefly for the disk before drawing. So a killed process loses
    /// at most one move that was shown. A single key never waits.
    pub(crate) fn before_frame(&mut self) {
        if self.unwritten_changes > 1 {
            self.writes
                .wait(HEALTHY_WRITE.saturating_sub(self.busy_since.elapsed()));
        }
    }
}

/// Tries the failed writes once more. Returns the text of any game that is still not on the disk.
pub(crate) fn finish_writes(
    writes: &WriteQueue<StoreRequest>,
    timeout: Duration,
) -> Option<Phrase> {
    // A large opening library takes much longer to write than a game.
    let is_library = |game: &Document| game.record.tree().moves() > 100_000;
    let has_library = writes.count(|request| request.document().is_some_and(is_library)) > 0;
    writes.flush(timeout * if has_library { 15 } else { 1 });
    writes.rescue()
}

impl Write for StoreRequest {
    fn supersedes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            // Do not skip a state after an undo, or the store would see the next one as a different
            // branch.
            (Self::Autosave(new), Self::Autosave(old)) => {
                old.turn.undone.is_empty() && !old.record.is_over() && new.follows(old)
            }
            (Self::AutosaveAnalysis(new), Self::AutosaveAnalysis(old)) => new.board == old.board,
            _ => false,
        }
    }

    fn depends_on(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Autosave(new), Self::Autosave(old)) => new.kind() == old.kind(),
            (Self::RecordPuzzle { .. }, Self::RecordPuzzle { .. }) => true,
            _ => false,
        }
    }

    fn rescue(&self) -> Option<Phrase> {
        match self {
            Self::Autosave(document) | Self::AutosaveAnalysis(document) => Some(rescue(document)),
            _ => None,
        }
    }
}
