//! How far the reading of a large file or folder has come, and the way to cancel it.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;

use super::ReadError;
use crate::ai::Cancel;

/// The reader reports to this, and whoever waits for it looks at a clone.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadProgress {
    percent: Arc<AtomicU8>,
    cancel: Cancel,
}

impl ReadProgress {
    /// A reading that takes less time is never shown.
    pub(crate) const UNNOTICED: Duration = Duration::from_millis(300);
    pub(crate) const REDRAW_EVERY: Duration = Duration::from_millis(100);

    pub(crate) fn percent(&self) -> u8 {
        self.percent.load(Ordering::Relaxed)
    }

    pub(crate) fn cancel(&self) {
        self.cancel.cancel();
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// A progress for one file of a folder. It is cancelled with this one, but counts by itself.
    pub(crate) fn for_part(&self) -> Self {
        Self {
            percent: Arc::default(),
            cancel: self.cancel.clone(),
        }
    }

    /// Reports that `done` of `total` steps are over, in a `stage` that spans these percentages.
    /// It is an error if the reading has been cancelled.
    pub(crate) fn report(
        &self,
        stage: Range<u8>,
        done: usize,
        total: usize,
    ) -> Result<(), ReadError> {
        let within = stage.len() * done.min(total) / total.max(1);
        self.percent
            .store(stage.start + within as u8, Ordering::Relaxed);
        match self.is_cancelled() {
            true => Err(ReadError::Cancelled),
            false => Ok(()),
        }
    }
}

/// Two are equal if they are about the same reading.
impl PartialEq for ReadProgress {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.percent, &other.percent)
    }
}
