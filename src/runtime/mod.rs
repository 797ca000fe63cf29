//! Carries out the app's effects: thinking, the disk and the lobby. It knows no terminal.
//!
//! The work runs on other threads, and each result goes to the app's [`Mailbox`] as an event.

mod disk;
mod mailbox;
mod pool;
mod store_worker;
mod tasks;

use std::rc::Rc;
use std::sync::Arc;

pub(crate) use disk::{Disk, FLUSH_TIMEOUT, HEALTHY_WRITE, finish_writes};
pub(crate) use mailbox::{Delivery, Mailbox};
pub(crate) use pool::Pool;
pub(crate) use store_worker::StoreWorker;
pub(crate) use tasks::TaskRunner;

use crate::ai::Cancel;
use crate::app::{Effect, Event, Hosted, Hosting, StoreRequest};
use crate::document::Document;
use crate::lobby::{ClientMessage, NewGame};
use crate::text::Phrase;

/// The name of every thread that works for a guest. A panic in one of them ends only that visit.
pub(crate) const GUEST_THREAD: &str = "guest";

/// An app's connection to a lobby. Dropping it disconnects.
pub(crate) trait LobbyConnection {
    /// Returns once any answer is in the app's mailbox.
    fn send(&self, message: ClientMessage);
}

/// Stores a hosted game each time that it changes.
pub(crate) type Autosave = Box<dyn Fn(Document) + Send>;

/// Starts a server for one friend or for a party. It listens until the host's connection is dropped.
pub(crate) type Host = fn(Hosting, Mailbox, Autosave) -> Result<Rc<dyn LobbyConnection>, Phrase>;

pub(crate) struct Runtime {
    pub(crate) disk: Disk,
    pub(crate) lobby: Option<Rc<dyn LobbyConnection>>,
    pub(crate) host: Option<Host>,
    pool: Arc<Pool>,
    /// The cancellation flag of the latest task in each worker slot.
    tasks: [Cancel; 2],
    mailbox: Mailbox,
}

impl Runtime {
    pub(crate) fn new(disk: Disk, pool: Arc<Pool>, mailbox: Mailbox) -> Self {
        Self {
            disk,
            lobby: None,
            host: None,
            pool,
            tasks: Default::default(),
            mailbox,
        }
    }

    pub(crate) fn run(&mut self, effect: Effect) {
        match effect {
            Effect::Think(id, task, budget) => {
                let latest = &mut self.tasks[id.slot as usize];
                self.pool.cancel(latest);
                *latest = self.pool.submit(id, *task, budget, self.mailbox.clone());
            }
            Effect::StopThinking(slot) => self.pool.cancel(&self.tasks[slot as usize]),
            Effect::Store(request) => self.disk.send(*request),
            Effect::Lobby(message) if let Some(lobby) = &self.lobby => lobby.send(message),
            Effect::Host(hosting) if let Some(host) = self.host => {
                let autosave = self.autosave_for(&hosting.what);
                match host(*hosting, self.mailbox.clone(), autosave) {
                    Ok(connection) => self.lobby = Some(connection),
                    Err(why) => self.mailbox.send(Event::Warning(why)),
                }
            }
            Effect::StopHosting => self.lobby = None,
            Effect::Lobby(_) | Effect::Host(_) => {}
            Effect::Copy(_) | Effect::Quit => unreachable!("the front end handles these"),
        }
    }

    /// The host's app is only a client and never holds the friend's card. So the room's game goes
    /// straight to the queue of writes.
    fn autosave_for(&self, what: &Hosted) -> Autosave {
        let writes = self.disk.writes.clone();
        let (id, file) = match what {
            Hosted::Game(NewGame::Stored(stored, _)) => {
                (stored.record.id.clone(), stored.file.clone())
            }
            Hosted::Game(_) | Hosted::Party(_) => (None, None),
        };
        Box::new(move |mut game| {
            game.file = file.clone().filter(|_| game.record.id == id);
            writes.push(StoreRequest::Autosave(game));
        })
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        self.tasks.iter().for_each(|task| self.pool.cancel(task));
    }
}
