//! One guest's SSH session, from their request for a terminal to its closing message.

use std::collections::HashMap;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::rc::Rc;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use super::handler::Login;
use super::request::Request;
use crate::app::AppMode;
use crate::group::Member;
use crate::lobby::validate_name;
use crate::runtime::{GUEST_THREAD, Mailbox};
use crate::server::limits::{InputAllowance, MAX_STALL};
use crate::server::log::quoted;
use crate::server::{GOODBYE_TIMEOUT, ServerKind, ServerState, secret};
use crate::store::Store;
use crate::terminal::guest::{self, Inbox, Keyboard, Visit};
use crate::text::{Language, Phrase, ToPhrase, WORD_END, tr};

/// The only environment variables that are taken from `ssh`. The strongest locale comes first.
const LOCALE_VARIABLES: [&str; 4] = ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"];
const OTHER_VARIABLES: [&str; 4] = ["LC_CTYPE", "COLORTERM", "COLORFGBG", "NO_COLOR"];
const MAX_VARIABLE: usize = 100;
/// A new size costs a whole frame, so it counts as this many bytes of input.
const RESIZE_COST: usize = 32;
const STDERR: u32 = 1;

pub(super) struct Session {
    channel: Channel<Msg>,
    requests: ClientRequests,
}

/// What the client has asked for.
struct ClientRequests {
    login: Login,
    variables: HashMap<String, String>,
    /// The window's size, or `None` if the client asked for no terminal.
    window: Option<(u32, u32)>,
    command: String,
}

/// Collects the client's requests until it asks for a shell or a command, and then runs the app.
pub(super) async fn begin(opening: oneshot::Receiver<(Login, Channel<Msg>)>) -> Option<Session> {
    let (login, mut channel) = opening.await.ok()?;
    let (mut variables, mut window) = (HashMap::new(), None);
    let mut keep = |name, value: String| {
        variables.insert(name, value.chars().take(MAX_VARIABLE).collect());
    };
    let command = loop {
        match channel.wait().await? {
            ChannelMsg::RequestPty {
                term,
                col_width,
                row_height,
                ..
            } => {
                keep("TERM".to_owned(), term);
                window = Some((col_width, row_height));
            }
            ChannelMsg::SetEnv {
                variable_name: name,
                variable_value: value,
                ..
            } if [LOCALE_VARIABLES, OTHER_VARIABLES]
                .concat()
                .contains(&&*name) =>
            {
                keep(name, value)
            }
            ChannelMsg::RequestShell { .. } => break String::new(),
            ChannelMsg::Exec { command, .. } => break String::from_utf8_lossy(&command).into(),
            _ => {}
        }
    };
    let requests = ClientRequests {
        login,
        variables,
        window,
        command,
    };
    Some(Session { channel, requests })
}

impl Session {
    pub(super) async fn run(self, from: SocketAddr, state: &Arc<ServerState>) {
        let (mut input, output) = self.channel.split();
        let [list, locales @ ..] = LOCALE_VARIABLES.map(|name| self.requests.variables.get(name));
        let strongest = locales.into_iter().flatten().find(|it| !it.is_empty());
        let locales = list
            .into_iter()
            .chain(strongest)
            .flat_map(|it| it.split(':'));
        let language = Language::first_of(locales).unwrap_or(state.language);
        let (keyboard, mailbox, inbox) = guest::channel(InputAllowance::BURST);
        let _ends_the_thread = CloseOnDrop(mailbox.clone());
        let (wire, frames) = mpsc::channel(1);
        let (ended, ending) = oneshot::channel();

        let visit = {
            let (state, mailbox) = (Arc::clone(state), mailbox.clone());
            move || {
                let terminal = (FrameWriter(wire), &mailbox, inbox);
                let visited = self.requests.visit(from, language, &state, terminal);
                let _ = ended.send(visited.unwrap_or_else(|why| {
                    state.log.refusal(from, &why);
                    mailbox.close_because(why);
                    (language, None)
                }));
            }
        };
        let thread = thread::Builder::new().name(GUEST_THREAD.into());
        if thread.spawn(visit).is_err() {
            mailbox.close_because(tr!("door.busy"));
        }

        let (started, start) = oneshot::channel();
        let listening = async {
            // Keys that were typed ahead are meant for the first screen.
            if start.await.is_ok() {
                forward_input(&mut input, keyboard, &mailbox, state.limits.idle).await;
            }
            // Keep reading, or the channel would block the connection's closing message.
            while input.wait().await.is_some() {}
        };
        let speaking = async {
            forward_frames(frames, &output, started).await?;
            let (language, advice) = ending.await.unwrap_or((language, None));
            let words = mailbox.close_reason().into_iter().chain(&advice);
            let words = Vec::from_iter(words.map(|it| it.in_language(language).into_owned()));
            timeout(
                GOODBYE_TIMEOUT,
                say_goodbye(&output, &words, mailbox.close_reason().is_some()),
            )
            .await
            .ok()
        };
        tokio::select! {
            () = listening => {}
            _ = speaking => {}
        }
    }
}

impl ClientRequests {
    /// Runs the guest's app on their own thread. Returns their language and any closing message.
    fn visit(
        self,
        from: SocketAddr,
        language: Language,
        state: &ServerState,
        (mut wire, mailbox, inbox): (FrameWriter, &Mailbox, Inbox),
    ) -> Result<(Language, Option<Phrase>), Phrase> {
        let first_message = match Request::parse(&self.command, &state.purpose)? {
            Request::Visit(message) => message,
            Request::Export(what, name) => {
                // If that fails, the guest is gone.
                let _ = wire.write_all(state.hub.export(name, what, language)?.as_bytes());
                return Ok((language, None));
            }
        };
        let (typed_name, typed_secret) = secret::split(&self.login.name);
        // Somebody who gives a secret returns as that visitor, even if they now have a key.
        let key = self.login.key.filter(|_| typed_secret.is_none());
        let secret = key
            .is_none()
            .then(|| typed_secret.map_or_else(secret::random, str::to_owned));
        let mut member = Member {
            name: String::new(),
            key,
            secret: secret.as_deref().map(secret::hash),
        };
        let window = self.window.ok_or(tr!("door.needs_terminal"))?;
        let (mode, own_folder, scratch) = match &state.purpose {
            ServerKind::Club(store, _) => {
                member.name = validate_name(typed_name)?.to_owned();
                let own = member.key.as_ref().map(|key| store.guest_folder(key));
                (AppMode::Club, own, store.visitors_folder())
            }
            ServerKind::Table(_) | ServerKind::Party => {
                (AppMode::Friend, None, std::env::temp_dir())
            }
        };
        let mut line = state.hub.connect(member.clone(), mailbox.clone())?;
        line.allowance = own_folder
            .clone()
            .map(|folder| (Store::at(folder), state.limits.stored_games));
        let return_name = secret
            .filter(|_| line.member.is(&member))
            .map(|it| secret::login_with_secret(typed_name, &it));
        let scratch = tempfile::tempdir_in(scratch).map_err(|_| tr!("door.busy"))?;
        let (name, key) = (&member.name, member.key.as_deref().unwrap_or("none"));
        let who = format!("from={from} name={} key={key}", quoted(name));
        state.log.note(format_args!("arrived {who}"));
        let visit = Visit {
            mode,
            first_message,
            page_address: state.page_address.clone(),
            is_visitor: mode == AppMode::Club && member.key.is_none(),
            name: member.name,
            return_name: return_name.clone(),
            writes: own_folder.is_some().then(|| state.guest_writes.clone()),
            folder: own_folder.unwrap_or(scratch.path().to_owned()),
            max_games: state.limits.stored_games,
            variables: self.variables,
            language,
            window,
        };
        let (line, pool) = (Rc::new(line), Arc::clone(&state.pool));
        let language = guest::run(visit, wire, (mailbox, inbox), pool, line.clone());
        let why = mailbox
            .close_reason()
            .map(|it| format!(" why={}", quoted(&it.in_english())));
        state
            .log
            .note(format_args!("left {who}{}", why.unwrap_or_default()));
        let way_back = return_name
            .filter(|_| !matches!(state.purpose, ServerKind::Table(_)) && line.holds_a_seat());
        Ok((
            language,
            way_back.map(|name| tr!("table.way_back", name = name)),
        ))
    }
}

/// Forwards input until the guest closes it, sends too much, or is idle for too long.
async fn forward_input(
    input: &mut ChannelReadHalf,
    mut keyboard: Keyboard,
    mailbox: &Mailbox,
    max_idle: Duration,
) {
    let mut last_heard = Instant::now();
    let mut allowance = InputAllowance::new(last_heard);
    loop {
        let escape_timeout = keyboard.timeout();
        let wait = escape_timeout
            .unwrap_or(max_idle)
            .saturating_sub(last_heard.elapsed());
        let message = match timeout(wait, input.wait()).await {
            Ok(None | Some(ChannelMsg::Eof | ChannelMsg::Close)) => return mailbox.close(),
            Ok(Some(message)) => message,
            Err(_) if escape_timeout.is_some() => {
                keyboard.time_out();
                continue;
            }
            Err(_) => {
                return mailbox.close_because(tr!("door.idle", seconds = max_idle.as_secs()));
            }
        };
        let cost = match &message {
            ChannelMsg::Data { data } => data.len(),
            ChannelMsg::WindowAdjusted { .. } => continue,
            _ => RESIZE_COST,
        };
        last_heard = Instant::now();
        if !allowance.spend(cost, last_heard) {
            return mailbox.close_because(InputAllowance::refusal());
        }
        match message {
            ChannelMsg::Data { data } => keyboard.feed(&data),
            ChannelMsg::WindowChange {
                col_width,
                row_height,
                ..
            } => keyboard.resize((col_width, row_height)),
            _ => {}
        }
    }
}

/// Forwards every frame. Returns `None` if the client stops accepting them.
async fn forward_frames(
    mut frames: mpsc::Receiver<Vec<u8>>,
    output: &ChannelWriteHalf<Msg>,
    started: oneshot::Sender<()>,
) -> Option<()> {
    let mut started = Some(started);
    while let Some(frame) = frames.recv().await {
        started.take().map(|started| started.send(()));
        timeout(MAX_STALL, output.data_bytes(frame))
            .await
            .ok()?
            .ok()?;
    }
    Some(())
}

async fn say_goodbye(
    output: &ChannelWriteHalf<Msg>,
    last_words: &[String],
    is_failure: bool,
) -> Result<(), russh::Error> {
    for words in last_words {
        let line = format!("inarow: {}\r\n", words.replace(WORD_END, ""));
        output.extended_data_bytes(STDERR, line).await?;
    }
    output.exit_status(is_failure.into()).await?;
    output.eof().await?;
    output.close().await
}

/// Sends frames to one guest. A slow client blocks only its own thread.
struct FrameWriter(mpsc::Sender<Vec<u8>>);

impl Write for FrameWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.0.blocking_send(bytes.to_vec());
        sent.map(|()| bytes.len())
            .map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Closes the guest's app when dropped, because a task may be cancelled at any await.
struct CloseOnDrop(Mailbox);

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        self.0.close();
    }
}
