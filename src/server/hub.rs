//! The thread that runs the lobby, and carries out what it decides.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::Log;
use crate::lobby::{GuestId, Lobby, News, Output, Request, RoomCommand};
use crate::store::{ClubStore, ClubWrite, Member, Store, StoreError, WriteQueue, Writer};
use crate::terminal::{Line, Mailbox};
use crate::text::{Phrase, ToPhrase, tr};

type HubCall = Box<dyn FnOnce(&mut HubState) + Send>;

#[derive(Clone)]
pub(super) struct Hub(mpsc::Sender<HubCall>);

/// How long stopping waits for the disk.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(30);

/// Where a club's games go. A table for two needs none: its host keeps the game.
struct Keeper {
    store: Arc<ClubStore>,
    writes: WriteQueue<ClubWrite>,
}

/// Does a club's writes, and tells the lobby of each that is done.
struct ClubWriter {
    store: Arc<ClubStore>,
    hub: Hub,
    log: Log,
}

struct HubState {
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
    /// Who they turned out to be.
    pub(super) member: Member,
    /// A key's own folder, and how many games it may hold.
    pub(super) allowance: Option<(Store, usize)>,
}

impl Hub {
    pub(super) fn start(lobby: Lobby, club: Option<(Arc<ClubStore>, Log)>) -> Self {
        let (sender, calls) = mpsc::channel();
        let keeper = club.map(|(store, log)| Keeper {
            store: Arc::clone(&store),
            writes: WriteQueue::new(ClubWriter {
                store,
                hub: Self(sender.clone()),
                log,
            }),
        });
        let hub = HubState {
            lobby,
            keeper,
            mailboxes: HashMap::new(),
            started: Instant::now(),
            closed: None,
        };
        thread::spawn(move || hub.serve(&calls));
        Self(sender)
    }

    /// Waits for the answer, so that no guest can have more than one errand in the queue.
    /// `None` if the errand panicked.
    fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(&mut HubState, Duration) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::sync_channel(1);
        let call = move |hub: &mut HubState| {
            let result = call(hub, hub.started.elapsed());
            hub.carry_out();
            let _ = reply.send(result);
        };
        self.0.send(Box::new(call)).ok()?;
        answer.recv().ok()
    }

    pub(super) fn connect(&self, member: Member, mailbox: Mailbox) -> Result<Connection, Phrase> {
        let own = mailbox.clone();
        let arrival = self.call(move |hub, now| {
            let member = match (&hub.closed, &hub.keeper) {
                (Some(why), _) => return Err(why.clone()),
                (None, Some(_)) => hub.lobby.admit(&member).map(|()| member)?,
                (None, None) if member.key.is_none() => hub.lobby.admit_invitee(member),
                (None, None) => member,
            };
            let guest = hub.lobby.arrive(member.clone(), now);
            hub.mailboxes.insert(guest, own);
            Ok((guest, member))
        });
        let (guest, member) = arrival.ok_or(tr!("guest.crashed"))??;
        Ok(Connection {
            hub: self.clone(),
            guest,
            mailbox,
            member,
            allowance: None,
        })
    }

    /// Takes no more moves or guests, and gives the writes a last try. Returns the text of whatever is
    /// not on the disk.
    pub(super) fn close(&self, why: Phrase) -> Option<Phrase> {
        let keeper = self.call(move |hub, now| {
            hub.lobby.close(now);
            hub.carry_out();
            (hub.lobby, hub.closed) = (Lobby::new(0), Some(why));
            hub.keeper.take()
        });
        let writes = keeper.flatten()?.writes;
        writes.flush(FLUSH_TIMEOUT);
        writes.rescue()
    }

    pub(super) fn dismiss_all(&self, why: Phrase) {
        self.call(move |hub, _| {
            hub.mailboxes
                .drain()
                .for_each(|(_, mailbox)| mailbox.dismiss(why.clone()))
        });
    }
}

impl Connection {
    /// Whether a game under way may be waiting for this guest. A lobby that has closed cannot tell.
    pub(super) fn holds_a_seat(&self) -> bool {
        let member = self.member.clone();
        self.hub
            .call(move |hub, _| hub.closed.is_some() || hub.lobby.holds_a_seat(&member))
            == Some(true)
    }
}

impl Line for Connection {
    fn ask(&self, request: Request) {
        let may_begin_a_game = matches!(
            request,
            Request::Enter(_)
                | Request::Meet(..)
                | Request::Open(..)
                | Request::AtTable(RoomCommand::Rematch(_))
        );
        // Counting files is slow, so it is done here on the guest's own thread.
        let allowance = self.allowance.as_ref().filter(|_| may_begin_a_game);
        let full = allowance.and_then(|(store, most)| store.check_room_for_a_game(*most).err());
        let (guest, full) = (self.guest, full.filter(StoreError::is_full));
        let ask = move |hub: &mut HubState, now| {
            hub.lobby
                .set_store_is_full(guest, full.map(|full| full.to_phrase()));
            hub.lobby.ask(guest, request, now);
        };
        if self.hub.call(ask).is_none() {
            self.mailbox.dismiss(tr!("guest.crashed"));
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let guest = self.guest;
        self.hub.call(move |hub, now| {
            hub.mailboxes.remove(&guest);
            hub.lobby.depart(guest, now);
        });
    }
}

impl HubState {
    fn serve(mut self, calls: &Receiver<HubCall>) {
        loop {
            self.lobby.tick(self.started.elapsed());
            self.carry_out();
            let due = self.lobby.deadline().unwrap_or(Duration::MAX);
            match calls.recv_timeout(due.saturating_sub(self.started.elapsed())) {
                Ok(call) => drop(catch_unwind(AssertUnwindSafe(|| call(&mut self)))),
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
                (Output::Write(write), Some(keeper)) => is_kept &= keeper.keep(write),
                (Output::Write(_), None) => {}
            }
        }
    }
}

impl Keeper {
    /// Gives whether a room would already outlast a crash of the server.
    fn keep(&self, write: ClubWrite) -> bool {
        let is_kept = match &write {
            ClubWrite::Room(room) => self.store.copy_room(room).is_ok(),
            _ => true,
        };
        self.writes.push(write);
        is_kept
    }
}

impl Writer<ClubWrite> for ClubWriter {
    fn write(&mut self, write: &ClubWrite) -> Result<(), StoreError> {
        self.store.write(write)?;
        if let ClubWrite::Archive(room) = write {
            let (game, name, moves) = (room.record.kind(), &room.name, room.record.moves().len());
            self.log.note(format_args!(
                "ended game={game} room={name:?} moves={moves}"
            ));
        }
        if let ClubWrite::Result(_) | ClubWrite::Archive(_) = write {
            let write = write.clone();
            // A hub that has stopped has nobody left to tell.
            let _ = self.hub.0.send(Box::new(move |hub| {
                hub.lobby.written(&write, hub.started.elapsed())
            }));
        }
        Ok(())
    }

    fn failed(&mut self, error: StoreError) {
        self.log.failure(error);
    }

    fn recovered(&mut self) {
        self.log.note("recovered");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hub_outlives_an_errand_that_panics() {
        let hub = Hub::start(Lobby::new(0), None);
        assert_eq!(hub.call(|_, _| -> u8 { panic!("planted") }), None);
        assert!(hub.connect(Member::default(), Mailbox::new().0).is_ok());
    }
}
