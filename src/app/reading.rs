//! A file or a folder that is being read, which the player can watch and cancel.

use std::time::Duration;

use super::{Session, Source, StoreRequest};
use crate::formats::ReadProgress;

pub(super) struct Reading {
    pub(super) progress: ReadProgress,
    started: Duration,
}

impl Session {
    pub(super) fn open(&mut self, source: Source) {
        let progress = ReadProgress::default();
        self.send(StoreRequest::Open(source, progress.clone()));
        self.readings.push(Reading {
            progress,
            started: self.now,
        });
    }

    /// How far a long reading has come, in per cent.
    pub(crate) fn reading_percent(&self) -> Option<u8> {
        let reading = self.readings.first()?;
        (self.now >= reading.started + ReadProgress::UNNOTICED).then(|| reading.progress.percent())
    }

    pub(super) fn cancel_reading(&mut self) {
        self.readings
            .drain(..)
            .for_each(|reading| reading.progress.cancel());
    }
}
