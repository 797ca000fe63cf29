//! The thread that runs the lobby, and carries out what it decides.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Log;
use crate::lobby::{GuestId, Lobby, News, Output, Request};
use crate::store::{ClubStore, KeptRoom, Member, StoreError};
use crate::terminal::{Line, Mailbox};
use crate::text::{Phrase, tr};

type Errand = Box<dyn FnOnce(&mut Desk) + Send>;

#[derive(Clone)]
pub(super) struct Hub(mpsc::Sender<Errand>);

/// Where a club's games go. A table for two needs none: its host keeps the game.
pub(super) struct Keeper {
    store: Arc<ClubStore>,
    log: Log,
    /// Archiving waits for the disk, so it has a thread of its own.
    archive: mpsc::Sender<Box<KeptRoom>>,
    archivist: JoinHandle<()>,
}

struct Desk {
    lobby: Lobby,
    keeper: Option<Keeper>,
    mailboxes: HashMap<GuestId, Mailbox>,
    started: Instant,
    /// Why nobody is let in any more.
    closed: Option<Phrase>,
}

pub(super) struct Connection {
    hub: Hub,
    guest: GuestId,
    mailbox: Mailbox,
}

impl Hub {
    pub(super) fn start(lobby: Lobby, keeper: Option<Keeper>) -> Self {
        let (sender, errands) = mpsc::channel();
        let desk = Desk {
            lobby,
            keeper,
            mailboxes: HashMap::new(),
            started: Instant::now(),
            closed: None,
        };
        thread::spawn(move || desk.serve(&errands));
        Self(sender)
    }

    /// Waits for the answer, so that no guest can have more than one errand in the queue.
    /// `None` if the errand panicked.
    fn call<T: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Desk, Duration) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::sync_channel(1);
        let errand = move |desk: &mut Desk| {
            let result = errand(desk, desk.started.elapsed());
            desk.carry_out();
            let _ = reply.send(result);
        };
        self.0.send(Box::new(errand)).ok()?;
        answer.recv().ok()
    }

    pub(super) fn connect(&self, member: Member, mailbox: Mailbox) -> Result<Connection, Phrase> {
        let own = mailbox.clone();
        let arrival = self.call(move |desk, now| {
            match (&desk.closed, &desk.keeper) {
                (Some(why), _) => return Err(why.clone()),
                (None, Some(_)) => desk.lobby.admit(&member)?,
                (None, None) => {}
            }
            let guest = desk.lobby.arrive(member, now);
            desk.mailboxes.insert(guest, own);
            Ok(guest)
        });
        Ok(Connection {
            hub: self.clone(),
            guest: arrival.ok_or(tr!("guest.crashed"))??,
            mailbox,
        })
    }

    /// Returns once every game is on the disk.
    pub(super) fn close(&self, why: Phrase) {
        let keeper = self.call(move |desk, now| {
            desk.lobby.close(now);
            desk.carry_out();
            for (_, mailbox) in desk.mailboxes.drain() {
                mailbox.dismiss(why.clone());
            }
            // A move that came now would be kept by nobody.
            (desk.lobby, desk.closed) = (Lobby::default(), Some(why));
            desk.keeper.take()
        });
        if let Some(keeper) = keeper.flatten() {
            drop(keeper.archive);
            let _ = keeper.archivist.join();
        }
    }
}

impl Line for Connection {
    fn ask(&self, request: Request) {
        let guest = self.guest;
        let ask = move |desk: &mut Desk, now| desk.lobby.ask(guest, request, now);
        if self.hub.call(ask).is_none() {
            self.mailbox.dismiss(tr!("guest.crashed"));
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let guest = self.guest;
        self.hub.call(move |desk, now| {
            desk.mailboxes.remove(&guest);
            desk.lobby.depart(guest, now);
        });
    }
}

impl Desk {
    fn serve(mut self, errands: &Receiver<Errand>) {
        loop {
            self.lobby.tick(self.started.elapsed());
            self.carry_out();
            let due = self.lobby.deadline().unwrap_or(Duration::MAX);
            match errands.recv_timeout(due.saturating_sub(self.started.elapsed())) {
                Ok(errand) => drop(catch_unwind(AssertUnwindSafe(|| errand(&mut self)))),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn carry_out(&mut self) {
        let mut is_kept = true;
        for output in self.lobby.take_outputs() {
            match (output, &self.keeper) {
                (Output::Tell(guest, news), _) => {
                    let Some(mailbox) = self.mailboxes.get(&guest) else {
                        continue;
                    };
                    mailbox.deliver(news);
                    if !is_kept {
                        mailbox.deliver(News::Refusal(tr!("table.not_kept")));
                    }
                }
                (Output::Dismiss(guest, why), _) => {
                    if let Some(mailbox) = self.mailboxes.remove(&guest) {
                        mailbox.dismiss(why);
                    }
                }
                (Output::KeepName(member), Some(keeper)) => {
                    keeper.check(keeper.store.keep_name(&member));
                }
                (Output::KeepRoom(room), Some(keeper)) => {
                    is_kept = keeper.check(keeper.store.keep_room(&room))
                }
                (Output::KeepResult(result), Some(keeper)) => {
                    keeper.check(keeper.store.keep_result(result));
                }
                (Output::Archive(room), Some(keeper)) => drop(keeper.archive.send(room)),
                (_, None) => {}
            }
        }
    }
}

impl Keeper {
    pub(super) fn start(store: Arc<ClubStore>, most_games: usize, log: Log) -> Self {
        let (archive, rooms) = mpsc::channel::<Box<KeptRoom>>();
        let (own_store, own_log) = (Arc::clone(&store), log.clone());
        let archivist = thread::spawn(move || {
            for room in rooms {
                let (game, moves) = (room.record.kind(), room.record.moves().len());
                let name = &room.name;
                own_log.note(format_args!(
                    "ended game={game} room={name:?} moves={moves}"
                ));
                if let Err(error) = own_store.archive(&room, most_games) {
                    own_log.failure(error);
                }
            }
        });
        Self {
            store,
            log,
            archive,
            archivist,
        }
    }

    /// Gives whether it was written.
    fn check(&self, written: Result<(), StoreError>) -> bool {
        written.map_err(|error| self.log.failure(error)).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hub_outlives_an_errand_that_panics() {
        let hub = Hub::start(Lobby::default(), None);
        assert_eq!(hub.call(|_, _| -> u8 { panic!("planted") }), None);
        assert!(
            hub.connect(Member::visitor("ann"), Mailbox::new().0)
                .is_ok()
        );
    }
}
