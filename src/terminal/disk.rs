//! An app's two queues to the disk. One writes, in order. The other reads games, which may be large
//! or on a slow disk, and must never keep an autosave waiting.

use std::time::{Duration, Instant};

use super::requests::StoreWorker;
use crate::app::StoreRequest;
use crate::store::{Write, WriteQueue, rescue};
use crate::text::Phrase;

/// How long quitting waits for the disk.
pub(super) const PATIENCE: Duration = Duration::from_secs(4);
/// Far longer than writing a game takes, and shorter than anybody takes over a move.
const HEALTHY_WRITE: Duration = Duration::from_millis(200);
/// Beyond this many requests, the app is slowed to the pace of the disk.
const MAX_WAITING: usize = 256;

pub(super) struct Disk {
    pub(super) writes: WriteQueue<StoreRequest>,
    reads: WriteQueue<StoreRequest>,
    /// The changes that were sent since the disk was last idle, and when the first of them was.
    unwritten_changes: usize,
    busy_since: Instant,
}

impl Disk {
    pub(super) fn new(clerk: StoreWorker) -> Self {
        Self {
            reads: WriteQueue::new(clerk.clone()),
            writes: WriteQueue::new(clerk),
            unwritten_changes: 0,
            busy_since: Instant::now(),
        }
    }

    pub(super) fn send(&mut self, request: StoreRequest) {
        if self.writes.count(|_| true) == 0 {
            (self.unwritten_changes, self.busy_since) = (0, Instant::now());
        }
        self.unwritten_changes += usize::from(matches!(
            request,
            StoreRequest::Autosave(_) | StoreRequest::KeepAnalysis(_)
        ));
        let queue = match request {
            StoreRequest::Preview(_) | StoreRequest::Open(_) => &self.reads,
            _ => &self.writes,
        };
        if queue.count(|_| true) > MAX_WAITING {
            queue.wait(PATIENCE);
        }
        queue.push(request);
    }

    /// A burst of keys is not shown before a healthy disk has it, so a killed process loses one move
    /// at most. A single key never waits.
    pub(super) fn before_frame(&mut self) {
        if self.unwritten_changes > 1 {
            self.writes
                .wait(HEALTHY_WRITE.saturating_sub(self.busy_since.elapsed()));
        }
    }
}

/// Gives the writes a last try, and then the text of whatever is not on the disk.
pub(super) fn finish(writes: &WriteQueue<StoreRequest>, timeout: Duration) -> Option<Phrase> {
    const MOVES_OF_A_LIBRARY: usize = 100_000;
    const TIME_FOR_A_LIBRARY: u32 = 15;
    let is_library = |request: &StoreRequest| {
        request
            .record()
            .is_some_and(|it| it.tree().moves() > MOVES_OF_A_LIBRARY)
    };
    let factor = if writes.count(is_library) > 0 {
        TIME_FOR_A_LIBRARY
    } else {
        1
    };
    writes.flush(timeout * factor);
    writes.rescue()
}

impl Write for StoreRequest {
    fn supersedes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            // A state after an undo has to be written, or the store would take the next for another branch.
            (Self::Autosave(new), Self::Autosave(old)) => {
                !old.has_undone() && !old.is_over() && new.follows(old)
            }
            (Self::KeepAnalysis(new), Self::KeepAnalysis(old)) => new.board == old.board,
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
            Self::Autosave(record) | Self::KeepAnalysis(record) => Some(rescue(record)),
            _ => None,
        }
    }
}
