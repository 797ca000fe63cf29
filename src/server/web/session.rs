//! One open page: clicks come in, and the changes to its HTML go out.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket};
use serde::Serialize;
use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

use super::guard::Client;
use super::{WebState, storage};
use crate::ai::{Budget, Cancel};
use crate::app::{self, Task, TaskId, WorkerSlot};
use crate::lobby::{ClientMessage, RoomCommand};
use crate::referee::Command;
use crate::runtime::{Delivery, LobbyConnection, Mailbox};
use crate::server::hub::Connection;
use crate::server::limits::{InputAllowance, MAX_STALL};
use crate::server::log::quoted;
use crate::server::{Admission, GOODBYE_TIMEOUT, ServerKind, ServerState};
use crate::store::Store;
use crate::text::{Language, Phrase, ToPhrase, tr};
use crate::web::{self, Click, Control, Download, Effect, Event, Page, Site, assets, patch};

/// A page that hears nothing for much longer than this connects again.
const HEARTBEAT: Duration = Duration::from_secs(10);
/// Each message makes the page be drawn, so it counts as this many bytes more than it has.
const MESSAGE_COST: usize = 64;

/// One message to the browser. `page.js` reads it.
#[derive(Default, Serialize)]
struct Frame {
    patch: Vec<patch::Part>,
    #[serde(skip_serializing_if = "Option::is_none")]
    head: Option<Head>,
    #[serde(skip_serializing_if = "Option::is_none")]
    download: Option<Download>,
    /// The browser must not connect again until its user asks.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_final: bool,
}

/// What the browser shows outside the page's body. It is sent when it changes.
#[derive(Clone, PartialEq, Serialize)]
struct Head {
    title: String,
    path: String,
    language: &'static str,
    version: &'static str,
}

/// The socket, and what the browser at its other end shows.
struct Wire {
    socket: WebSocket,
    shown: patch::ShownPage,
    head: Option<Head>,
    language: Language,
}

/// The browser has gone, or with a reason, is sent away.
type Ending = Option<Phrase>;

struct Session<'a> {
    server: &'a ServerState,
    page: Page,
    connection: Arc<Connection>,
    mailbox: Mailbox,
    inbox: UnboundedReceiver<Delivery>,
    advice: Cancel,
    download: Option<Download>,
    started: Instant,
}

pub(super) async fn run(
    socket: WebSocket,
    state: Arc<WebState>,
    client: Client,
    key: Option<String>,
    path: String,
) {
    let (server, from) = (&*state.server, client.address);
    let mut wire = Wire {
        socket,
        shown: patch::ShownPage::blank(rand::random()),
        head: None,
        language: client.language,
    };
    let slot = server.connections.admit(Some(from.ip()));
    let session = match &slot {
        Ok(_) => Session::begin(&state, client, key).await,
        Err(why) => Err(why.clone()),
    };
    let ending = match session {
        Ok(mut session) => {
            let member = &session.connection.member;
            let who = format!(
                "from={from} name={} browser={}",
                quoted(&member.name),
                member.key.as_deref().unwrap_or_default()
            );
            server.log.note(format_args!("arrived {who}"));
            let Err(ending) = session.serve(&mut wire, path).await;
            let why = ending
                .as_ref()
                .map(|it| format!(" why={}", quoted(&it.in_english())));
            server
                .log
                .note(format_args!("left {who}{}", why.unwrap_or_default()));
            ending
        }
        Err(why) => {
            server.log.refusal(from, &why);
            Some(why)
        }
    };
    if let Some(why) = ending {
        // A club or a party that is stopping or full is worth trying again. Nothing else mends by itself.
        let is_stopping = server.is_stopping.load(Ordering::Relaxed);
        let is_link_dead = is_stopping && matches!(server.purpose, ServerKind::Table(_));
        let is_restarting = is_stopping && !is_link_dead;
        let html = web::refusal(&why, is_link_dead, wire.language);
        let frame = Frame {
            is_final: slot.is_ok() && !is_restarting,
            ..Frame::default()
        };
        let _ = timeout(GOODBYE_TIMEOUT, wire.say_goodbye(html, frame)).await;
    }
}

impl Wire {
    async fn show(&mut self, html: String, mut frame: Frame) -> Result<(), Ending> {
        frame.patch = self.shown.change_to(&html);
        drop(html);
        self.send(serde_json::to_string(&frame).expect("JSON has a form for every field"))
            .await
    }

    async fn send(&mut self, text: String) -> Result<(), Ending> {
        let sent = timeout(MAX_STALL, self.socket.send(Message::text(text))).await;
        sent.ok().and_then(Result::ok).ok_or(None)
    }

    async fn say_goodbye(&mut self, html: String, frame: Frame) -> Result<(), Ending> {
        self.show(html, frame).await?;
        self.socket
            .send(Message::Close(None))
            .await
            .map_err(|_| None)?;
        // Closing with input unread would reset the connection, and the reason could be lost.
        while let Some(Ok(_)) = self.socket.recv().await {}
        Ok(())
    }
}

impl<'a> Session<'a> {
    async fn begin(
        state: &'a WebState,
        client: Client,
        key: Option<String>,
    ) -> Result<Self, Phrase> {
        let (server, key) = (&*state.server, key.ok_or(tr!("web.needs_cookies"))?);
        let invited_as = match server.admission {
            Admission::Listed(_) => Some(
                state
                    .invited_name(key.clone())
                    .await
                    .ok_or(tr!("web.not_invited"))?,
            ),
            Admission::Anybody | Admission::Code(_) => None,
        };
        let (site, allowance) = match &server.purpose {
            ServerKind::Club(store, settings) => (
                Site::Club(Arc::clone(settings)),
                Some((
                    Store::at(store.guest_folder(&key)),
                    server.limits.stored_games,
                )),
            ),
            ServerKind::Table(room) => (Site::Hosted(ClientMessage::Enter(room.clone())), None),
            ServerKind::Party => (Site::Hosted(ClientMessage::EnterParty(String::new())), None),
        };
        let (sender, inbox) = mpsc::unbounded_channel();
        let mailbox = Mailbox::calling(move |delivery| _ = sender.send(delivery));
        let (hub, own) = (server.hub.clone(), mailbox.clone());
        let mut connection = blocking(move || hub.connect_browser(key, invited_as, own)).await??;
        connection.allowance = allowance;
        Ok(Self {
            server,
            page: Page::new(
                site,
                client.home,
                client.language,
                connection.member.name.clone(),
                rand::random(),
            ),
            connection: Arc::new(connection),
            mailbox,
            inbox,
            advice: Cancel::default(),
            download: None,
            started: Instant::now(),
        })
    }

    async fn serve(
        &mut self,
        wire: &mut Wire,
        path: String,
    ) -> Result<std::convert::Infallible, Ending> {
        let (mut allowance, mut last_heard) = (InputAllowance::new(self.started), self.started);
        let mut event = Some(Event::Click(Click {
            control: Control::Go,
            value: path,
        }));
        let mut has_changed = false;
        loop {
            if let Some(event) = event {
                self.handle(event).await?;
                has_changed = true;
            }
            // A burst of news is drawn once.
            if self.inbox.is_empty() && std::mem::take(&mut has_changed) {
                self.show(wire).await?;
            }
            event = tokio::select! {
                message = wire.socket.recv() => {
                    last_heard = Instant::now();
                    read(message, &mut allowance)?.map(Event::Click)
                }
                Some(delivery) = self.inbox.recv() => {
                    // People follow a party or a tournament for hours without a touch.
                    if self.page.is_in_group() {
                        last_heard = Instant::now();
                    }
                    self.event_of(delivery)?
                }
                () = sleep(HEARTBEAT.min(self.server.limits.idle)) => {
                    wire.send("{}".to_owned()).await?;
                    None
                }
            };
            if last_heard.elapsed() >= self.server.limits.idle {
                return Err(Some(tr!(
                    "web.idle",
                    seconds = self.server.limits.idle.as_secs()
                )));
            }
        }
    }

    fn event_of(&self, delivery: Delivery) -> Result<Option<Event>, Ending> {
        Ok(match delivery {
            Delivery::Event(app::Event::Lobby(message)) => Some(Event::Lobby(message)),
            Delivery::Event(app::Event::Answer(_, answer)) => Some(Event::Advice(answer)),
            Delivery::Event(_) => None,
            Delivery::Close => return Err(self.mailbox.close_reason().cloned()),
        })
    }

    /// Handles `first` and all that follows from it, so that one frame shows the whole answer.
    async fn handle(&mut self, first: Event) -> Result<(), Ending> {
        let mut events = vec![first];
        while let Some(event) = events.pop() {
            for effect in self.page.update(event, self.started.elapsed()) {
                events.extend(self.carry_out(effect).await?);
            }
            while events.is_empty()
                && let Ok(delivery) = self.inbox.try_recv()
            {
                events.extend(self.event_of(delivery)?);
            }
        }
        Ok(())
    }

    async fn carry_out(&mut self, effect: Effect) -> Result<Option<Event>, Ending> {
        let connection = Arc::clone(&self.connection);
        match effect {
            Effect::Lobby(ClientMessage::InRoom(RoomCommand::Play(Command::Move(mv)))) => {
                connection.play(mv).await
            }
            Effect::Lobby(message) => blocking(move || connection.send(message)).await?,
            Effect::Store(request) => {
                let answer = move || {
                    connection
                        .allowance
                        .as_ref()
                        .map(|(own, _)| storage::answer(request, own))
                };
                return Ok(blocking(answer).await?);
            }
            Effect::Advise(situation) => {
                self.advice.cancel();
                let id = TaskId {
                    slot: WorkerSlot::Coach,
                    number: 0,
                };
                self.advice = self.server.pool.submit(
                    id,
                    Task::Advise(*situation),
                    Budget::nodes(0),
                    self.mailbox.clone(),
                );
            }
            Effect::Download(download) => self.download = Some(download),
        }
        Ok(None)
    }

    async fn show(&mut self, wire: &mut Wire) -> Result<(), Ending> {
        let page = &self.page;
        let head = Head {
            title: page.title(),
            path: page.route().to_string(),
            language: page.language.tag(),
            version: &assets::VERSION,
        };
        let is_new = wire.head.replace(head.clone()).as_ref() != Some(&head);
        wire.language = page.language;
        wire.show(
            page.html(),
            Frame {
                head: is_new.then_some(head),
                download: self.download.take(),
                ..Frame::default()
            },
        )
        .await
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.advice.cancel();
    }
}

/// The click in a message. The socket's own messages, such as pings, hold none.
fn read(
    message: Option<Result<Message, axum::Error>>,
    allowance: &mut InputAllowance,
) -> Result<Option<Click>, Ending> {
    let message = match message.ok_or(None)? {
        Ok(Message::Close(_)) => return Err(None),
        Ok(message) => message,
        // Axum tells a message that is too large from a broken connection only in words.
        Err(error) => {
            return Err(error
                .to_string()
                .contains("too long")
                .then(InputAllowance::refusal));
        }
    };
    let is_click = matches!(message, Message::Text(_) | Message::Binary(_));
    let bytes = message.into_data();
    match allowance.spend(bytes.len() + MESSAGE_COST, Instant::now()) {
        true if is_click => serde_json::from_slice(&bytes)
            .map(Some)
            .map_err(|_| Some(tr!("web.unreadable"))),
        true => Ok(None),
        false => Err(Some(InputAllowance::refusal())),
    }
}

/// Runs work that waits for the hub or the disk on a thread that may wait.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Phrase> {
    spawn_blocking(work).await.map_err(|_| tr!("guest.crashed"))
}
