//! Who does an app's slow work: threads of its own at home, and shared ones on a server.

use std::time::Duration;

use super::disk::Disk;
use super::worker::Workers;
use super::{Mailbox, Sender};
use crate::ai::Budget;
use crate::app::{Hosting, WorkerSlot, StoreRequest, Task, TaskId};
use crate::lobby::{News, Request};
use crate::text::{Language, Phrase};

pub(super) trait Services {
    /// Animations are drawn no more often than this.
    const SHORTEST_FRAME: Duration = Duration::ZERO;

    fn think(&mut self, task_id: TaskId, task: Task, budget: Budget);
    fn stop_thinking(&mut self, slot: WorkerSlot);
    fn store(&mut self, request: StoreRequest);
    fn before_frame(&mut self);
    fn ask_lobby(&mut self, request: Request);
    fn host(&mut self, _hosting: Hosting, _language: Language) {}
}

/// One screen's line to a lobby. Dropping it hangs up.
pub(crate) trait Line {
    /// Returns once any answer is in the screen's mailbox.
    fn ask(&self, request: Request);
}

/// Listens for a friend until the line is dropped. The friend reads this language, unless their
/// `ssh` names another.
pub(crate) type Host = fn(Hosting, Language, Mailbox) -> Result<Box<dyn Line>, Phrase>;

pub(super) struct OwnServices {
    workers: Workers,
    disk: Disk,
    sender: Sender,
    host: Option<Host>,
    line: Option<Box<dyn Line>>,
}

impl OwnServices {
    pub(super) fn new(disk: Disk, sender: Sender, host: Option<Host>) -> Self {
        Self {
            workers: Workers::start(sender.clone()),
            disk,
            sender,
            host,
            line: None,
        }
    }
}

impl Services for OwnServices {
    fn think(&mut self, task_id: TaskId, task: Task, budget: Budget) {
        self.workers.think(task_id, task, budget);
    }

    fn stop_thinking(&mut self, slot: WorkerSlot) {
        self.workers.stop(slot);
    }

    fn store(&mut self, request: StoreRequest) {
        self.disk.send(request);
    }

    fn before_frame(&mut self) {
        self.disk.before_frame();
    }

    fn ask_lobby(&mut self, request: Request) {
        match (request, &self.line) {
            // The host gives nothing up by leaving: the game waits under Continue.
            (Request::Leave, _) => self.line = None,
            (request, Some(line)) => line.ask(request),
            (_, None) => {}
        }
    }

    fn host(&mut self, hosting: Hosting, language: Language) {
        let (Some(host), mailbox) = (self.host, Mailbox::of(self.sender.clone())) else {
            return;
        };
        match host(hosting, language, mailbox.clone()) {
            Ok(line) => self.line = Some(line),
            Err(why) => mailbox.deliver(News::Refusal(why)),
        }
    }
}
