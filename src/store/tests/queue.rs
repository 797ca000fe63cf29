//! The queue of writes.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use crate::store::{StoreError, Write, WriteQueue, Writer};
use crate::text::{Phrase, ToPhrase};

/// Only ends a test that would hang.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A write to the file of this letter. A number of 0 replaces all that came before.
struct Line(char, u8);

impl Write for Line {
    fn supersedes(&self, earlier: &Self) -> bool {
        self.0 == earlier.0 && self.1 == 0
    }

    fn depends_on(&self, earlier: &Self) -> bool {
        self.0 == earlier.0
    }

    fn rescue(&self) -> Option<Phrase> {
        Some(format!("{}{}", self.0, self.1).to_phrase())
    }
}

#[derive(Default)]
struct Disk {
    broken_file: Option<char>,
    events: Vec<String>,
}

impl Writer<Line> for Arc<Mutex<Disk>> {
    fn write(&mut self, &Line(file, number): &Line) -> Result<(), StoreError> {
        let mut disk = self.lock();
        if disk.broken_file == Some(file) {
            return Err(StoreError::Busy);
        }
        disk.events.push(format!("{file}{number}"));
        Ok(())
    }

    fn failed(&mut self, _: StoreError) {
        self.lock().events.push("failed".to_owned());
    }

    fn recovered(&mut self) {
        self.lock().events.push("recovered".to_owned());
    }
}

fn with_broken_a(lines: impl IntoIterator<Item = Line>) -> (Arc<Mutex<Disk>>, WriteQueue<Line>) {
    let disk = Arc::new(Mutex::new(Disk {
        broken_file: Some('a'),
        ..Disk::default()
    }));
    let queue = WriteQueue::new(Arc::clone(&disk));
    lines.into_iter().for_each(|line| queue.push(line));
    assert!(!queue.flush(TIMEOUT));
    (disk, queue)
}

#[test]
fn failed_writes_are_done_later_in_order_and_hold_up_no_others() {
    let (disk, queue) = with_broken_a([Line('a', 1), Line('b', 1), Line('a', 2)]);
    disk.lock().broken_file = None;
    assert!(queue.flush(TIMEOUT));
    assert_eq!(
        disk.lock().events,
        ["failed", "b1", "a1", "a2", "recovered"]
    );
    assert_eq!(queue.rescue(), None);
}

#[test]
fn what_cannot_be_written_is_given_as_text_in_its_latest_state() {
    let (_, queue) = with_broken_a([Line('a', 1), Line('a', 0), Line('b', 1), Line('a', 2)]);
    assert_eq!(queue.rescue().unwrap().in_english(), "a0\na2");
}
