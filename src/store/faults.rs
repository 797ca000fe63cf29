//! Fault injection for tests: makes one step of a write fail, or stops it there like a kill.

use std::cell::Cell;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use proptest::prelude::*;

/// What goes wrong, and after how many successful steps.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    None,
    Error(u8),
    Kill(u8),
}

struct Killed;

thread_local! {
    static FAULT: Cell<Fault> = const { Cell::new(Fault::None) };
}

impl Fault {
    pub(crate) fn any() -> impl Strategy<Value = Self> {
        prop_oneof![
            6 => Just(Self::None),
            2 => (0..5u8).prop_map(Self::Error),
            1 => (0..5u8).prop_map(Self::Kill),
        ]
    }

    /// Runs `write` on this thread with the fault in it. `None` if it was killed.
    pub(crate) fn during<T>(self, write: impl FnOnce() -> T) -> Option<T> {
        FAULT.set(self);
        let result = catch_unwind(AssertUnwindSafe(write));
        FAULT.set(Self::None);
        match result {
            Err(panic) if !panic.is::<Killed>() => resume_unwind(panic),
            result => result.ok(),
        }
    }
}

pub(super) fn before_step() -> io::Result<()> {
    match FAULT.get() {
        Fault::None => {}
        Fault::Error(0) => return Err(io::ErrorKind::StorageFull.into()),
        Fault::Kill(0) => resume_unwind(Box::new(Killed)),
        Fault::Error(steps) => FAULT.set(Fault::Error(steps - 1)),
        Fault::Kill(steps) => FAULT.set(Fault::Kill(steps - 1)),
    }
    Ok(())
}
