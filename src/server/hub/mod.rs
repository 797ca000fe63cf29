//! The hub: the thread that owns the lobby, and carries out its writes and messages.

mod computer;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use computer::Computer;
use tokio::sync::oneshot;

use super::log::{Log, quoted};
use crate::ai::gomoku::balanced_stones;
use crate::app::Event;
use crate::games::AnyMove;
use crate::group::Member;
use crate::group::tournament::Export;
use crate::lobby::{
    ClientMessage, Dealer, GuestId, Lobby, NewGame, Output, RoomCommand, ServerMessage,
};
use crate::referee::Command;
use crate::runtime::{Autosave, LobbyConnection, Mailbox, Pool};
use crate::store::{ClubStore, ClubWrite, Store, StoreError, WriteQueue, Writer, new_identity};
use crate::text::{Language, Phrase, ToPhrase, tr};

type HubCall = Box<dyn FnOnce(&mut HubState) + Send>;

#[derive(Clone)]
pub(super) struct Hub(mpsc::Sender<HubCall>);

/// How long stopping waits for the disk.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(30);

/// Where the lobby's games are stored.
enum Storage {
    Club(Arc<ClubStore>, WriteQueue<ClubWrite>),
    /// The game is stored with the host's own, through their autosave.
    Host(Autosave),
}

pub(super) fn new_dealer() -> Dealer {
    Dealer::new(rand::random(), new_identity)
}

/// Does a club's writes, and tells the lobby of each that is done.
struct ClubWriter {
    store: Arc<ClubStore>,
    hub: Hub,
    log: Log,
}

struct HubState {
    lobby: Lobby,
    storage: Storage,
    mailboxes: BTreeMap<GuestId, Mailbox>,
    /// It plays the computer's side in rooms. A host's table has none.
    computer: Option<Computer>,
    started: Instant,
    /// The reason to give new guests once the server is closing.
    closed: Option<Phrase>,
}

pub(super) struct Connection {
    hub: Hub,
    guest: GuestId,
    mailbox: Mailbox,
    /// The member as the lobby admitted them, which may differ from their login.
    pub(super) member: Member,
    /// The guest's own store, and how many games it may hold. `None` for a visitor.
    pub(super) allowance: Option<(Store, usize)>,
}

impl Hub {
    pub(super) fn for_club(lobby: Lobby, store: Arc<ClubStore>, pool: Arc<Pool>, log: Log) -> Self {
        Self::start(lobby, |hub| {
            let writer = ClubWriter {
                store: store.clone(),
                hub: hub.clone(),
                log,
            };
            (
                Storage::Club(store, WriteQueue::new(writer)),
                Some(Computer::new(pool, hub)),
            )
        })
    }

    pub(super) fn for_host(autosave: Autosave) -> Self {
        Self::start(Lobby::new(new_dealer()), |_| {
            (Storage::Host(autosave), None)
        })
    }

    fn start(lobby: Lobby, helpers: impl FnOnce(Self) -> (Storage, Option<Computer>)) -> Self {
        let (sender, calls) = mpsc::channel();
        let (storage, computer) = helpers(Self(sender.clone()));
        let hub = HubState {
            lobby,
            storage,
            computer,
            mailboxes: BTreeMap::new(),
            started: Instant::now(),
            closed: None,
        };
        thread::spawn(move || hub.serve(&calls));
        Self(sender)
    }

    /// Runs a closure on the hub's thread and waits, so each guest has at most one call queued.
    /// Returns `None` if the closure panicked.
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

    /// Runs a closure on the hub's thread, and does not wait for it.
    fn post(&self, call: impl FnOnce(&mut HubState, Duration) + Send + 'static) {
        // Sending fails only if the hub has stopped.
        let _ = self
            .0
            .send(Box::new(|hub| call(hub, hub.started.elapsed())));
    }

    pub(super) fn connect(&self, member: Member, mailbox: Mailbox) -> Result<Connection, Phrase> {
        self.arrive(mailbox, move |hub, now| {
            let member = match &hub.storage {
                Storage::Club(..) if !hub.lobby.is_private() => {
                    hub.lobby.admit(&member).map(|()| member)?
                }
                Storage::Host(_) if member.key.is_none() => hub.lobby.admit_invitee(member),
                Storage::Club(..) | Storage::Host(_) => member,
            };
            Ok((hub.lobby.arrive(member.clone(), now), member))
        })
    }

    pub(super) fn connect_browser(
        &self,
        key: String,
        invited_as: Option<String>,
        mailbox: Mailbox,
    ) -> Result<Connection, Phrase> {
        self.arrive(mailbox, |hub, now| {
            Ok(hub.lobby.arrive_by_browser(key, invited_as, now))
        })
    }

    fn arrive(
        &self,
        mailbox: Mailbox,
        admit: impl FnOnce(&mut HubState, Duration) -> Result<(GuestId, Member), Phrase>
        + Send
        + 'static,
    ) -> Result<Connection, Phrase> {
        let own = mailbox.clone();
        let arrival = self.call(move |hub, now| {
            hub.closed.clone().map_or(Ok(()), Err)?;
            let (guest, member) = admit(hub, now)?;
            hub.mailboxes.insert(guest, own);
            Ok::<_, Phrase>((guest, member))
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

    /// The text of one of a tournament's files. Nobody needs to arrive for that.
    pub(super) fn export(
        &self,
        name: String,
        what: Export,
        language: Language,
    ) -> Result<String, Phrase> {
        let file = self.call(move |hub, _| hub.lobby.export(&name, what, language));
        Ok(file.ok_or(tr!("guest.crashed"))??.1)
    }

    /// Stops taking moves and guests, and flushes the writes. Returns the text of any unsaved game.
    pub(super) fn close(&self, why: Phrase) -> Option<Phrase> {
        let writes = self.call(move |hub, now| {
            hub.lobby.close(now);
            hub.carry_out();
            (hub.lobby, hub.closed) = (Lobby::new(new_dealer()), Some(why));
            // These two hold senders to the hub, so the hub must drop them in order to end.
            hub.computer = None;
            match std::mem::replace(&mut hub.storage, Storage::Host(Box::new(drop))) {
                Storage::Club(_, writes) => Some(writes),
                Storage::Host(_) => None,
            }
        })??;
        writes.flush(FLUSH_TIMEOUT);
        writes.rescue()
    }

    pub(super) fn close_all(&self, why: Phrase) {
        self.call(move |hub, _| {
            for mailbox in std::mem::take(&mut hub.mailboxes).into_values() {
                mailbox.close_because(why.clone());
            }
        });
    }
}

impl Connection {
    /// Opens the one room of a private lobby.
    pub(super) fn host(&self, game: NewGame) {
        self.call(|lobby, guest, now| lobby.host(guest, game, now));
    }

    /// Runs `change` on the hub's thread. If the guest's game then needs a balanced opening, the
    /// search runs on this thread, where it holds up nobody else.
    fn call(&self, change: impl FnOnce(&mut Lobby, GuestId, Duration) + Send + 'static) {
        let guest = self.guest;
        let opening_wanted = self.hub.call(move |hub, now| {
            change(&mut hub.lobby, guest, now);
            hub.lobby.opening_wanted(guest)
        });
        match opening_wanted {
            None => self.mailbox.close_because(tr!("guest.crashed")),
            Some(None) => {}
            Some(Some(board)) => {
                let stones = balanced_stones(&board, rand::random());
                self.hub
                    .call(move |hub, now| hub.lobby.place_opening(guest, &stones, now));
            }
        }
    }
    /// Sends a move without blocking the thread. Moves are most of the traffic, and they begin no game.
    pub(super) async fn play(&self, mv: AnyMove) {
        let (guest, (reply, answer)) = (self.guest, oneshot::channel());
        self.hub.post(move |hub, now| {
            let message = ClientMessage::InRoom(RoomCommand::Play(Command::Move(mv)));
            hub.lobby.receive(guest, message, now);
            hub.carry_out();
            let _ = reply.send(());
        });
        if answer.await.is_err() {
            self.mailbox.close_because(tr!("guest.crashed"));
        }
    }

    /// Whether this guest has a seat in a game under way. It is true if the lobby has closed.
    pub(super) fn holds_a_seat(&self) -> bool {
        let member = self.member.clone();
        self.hub
            .call(move |hub, _| hub.closed.is_some() || hub.lobby.holds_a_seat(&member))
            == Some(true)
    }
}

impl LobbyConnection for Connection {
    fn send(&self, message: ClientMessage) {
        use ClientMessage::*;
        let may_begin_a_game = matches!(
            message,
            Enter(_) | EnterOrOpen(..) | Open(..) | Challenge(..) | InRoom(RoomCommand::Rematch)
        );
        // Counting files is slow, so it is done here on the guest's own thread.
        let allowance = self.allowance.as_ref().filter(|_| may_begin_a_game);
        let full = allowance.and_then(|(store, most)| store.check_room_for_a_game(*most).err());
        let full = full.filter(StoreError::is_full).map(|it| it.to_phrase());
        self.call(|lobby, guest, now| {
            lobby.set_store_is_full(guest, full);
            lobby.receive(guest, message, now);
        });
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let guest = self.guest;
        self.hub.post(move |hub, now| {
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
            match output {
                Output::Tell(guest, message) if let Some(mailbox) = self.mailboxes.get(&guest) => {
                    mailbox.send(Event::Lobby(message));
                    if !is_kept {
                        mailbox.send(Event::Lobby(ServerMessage::Refusal(tr!("table.not_kept"))));
                    }
                }
                Output::Dismiss(guest, why)
                    if let Some(mailbox) = self.mailboxes.remove(&guest) =>
                {
                    mailbox.close_because(why)
                }
                Output::Write(write) => is_kept &= self.storage.write(write),
                Output::Think(turn) if let Some(computer) = &mut self.computer => {
                    computer.think(*turn)
                }
                Output::Tell(..) | Output::Dismiss(..) | Output::Think(_) => {}
            }
        }
    }
}

impl Storage {
    /// Queues a write. Returns false if its quick copy could not be written.
    fn write(&self, write: ClubWrite) -> bool {
        match (self, write) {
            (Self::Club(store, writes), write) => {
                let is_copied = store.copy(&write).is_ok();
                writes.push(write);
                return is_copied;
            }
            // A game with no moves must not replace another under Continue.
            (Self::Host(autosave), ClubWrite::Room(room))
                if room.document.record.has_work() || room.document.record.is_over() =>
            {
                autosave(room.document)
            }
            (Self::Host(_), _) => {}
        }
        true
    }
}

impl Writer<ClubWrite> for ClubWriter {
    fn write(&mut self, write: &ClubWrite) -> Result<(), StoreError> {
        self.store.write(write)?;
        if let ClubWrite::Name(Member {
            name,
            key: Some(key),
            ..
        }) = write
        {
            self.log
                .note(format_args!("named name={} key={key}", quoted(name)));
        }
        if let ClubWrite::Archive(room) = write {
            let (record, name) = (&room.document.record, quoted(&room.name));
            let (game, moves) = (record.kind(), record.moves().len());
            self.log
                .note(format_args!("ended game={game} room={name} moves={moves}"));
        }
        if let ClubWrite::Result(_) | ClubWrite::Archive(_) = write {
            let write = write.clone();
            self.hub
                .post(move |hub, now| hub.lobby.written(&write, now));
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
    fn the_hub_outlives_a_call_that_panics() {
        let hub = Hub::for_host(Box::new(drop));
        assert_eq!(hub.call(|_, _| -> u8 { panic!("planted") }), None);
        let mailbox = Mailbox::new(mpsc::channel::<crate::runtime::Delivery>().0);
        assert!(hub.connect(Member::default(), mailbox).is_ok());
    }
}
