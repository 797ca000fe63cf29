//! Runs the app for a remote guest, whose terminal is only a stream of bytes each way.

use std::collections::HashMap;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use ratatui::layout::Size;

use super::decoder::Decoder;
use super::event_loop::{EventLoop, Stop};
use super::pictures::GraphicsProbe;
use super::screen::Screen;
use super::{Message, Sender, capabilities, today};
use crate::app::{App, AppMode, Environment, Event, Start, StoreRequest};
use crate::lobby::ClientMessage;
use crate::runtime::{
    Disk, FLUSH_TIMEOUT, LobbyConnection, Mailbox, Pool, Runtime, StoreWorker, finish_writes,
};
use crate::store::{LoadedConfig, PictureChoice, Settings, Store, StoreError, WriteQueue};
use crate::text::{Language, Phrase, ToPhrase, tr};
use crate::ui::{Themes, View};

/// Each frame is sent over the network, so animations get fewer of them.
const MIN_FRAME_TIME: Duration = Duration::from_millis(90);
/// The largest window that is drawn. Each cell costs memory, and time in every frame.
const MAX_WINDOW: Size = Size::new(400, 120);
/// The size for a client that reports none.
const DEFAULT_WINDOW: Size = Size::new(80, 24);

/// Turns on the alternate screen, the mouse and bracketed paste, and hides the cursor.
const ENTER_SCREEN: &str = "\x1b[?1049h\x1b[?25l\x1b[?1000h\x1b[?1006h\x1b[?2004h";
const LEAVE_SCREEN: &str =
    "\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[0m\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h";

pub(crate) struct Visit {
    pub(crate) mode: AppMode,
    /// The first message to the lobby, which leads to the room that the guest asked for.
    pub(crate) first_message: ClientMessage,
    /// The address of the server's home page, if it has one.
    pub(crate) page_address: Option<String>,
    pub(crate) name: String,
    /// The folder for the guest's games and `config.toml`. They can reach no other.
    pub(crate) folder: PathBuf,
    pub(crate) max_games: usize,
    /// The guest has no key, so the folder is deleted when they leave.
    pub(crate) is_visitor: bool,
    /// `TERM`, and what else their `ssh` has passed on.
    pub(crate) variables: HashMap<String, String>,
    /// The language to use unless the guest's settings name another.
    pub(crate) language: Language,
    /// The window's columns and rows.
    pub(crate) window: (u32, u32),
    /// The login name, with its secret, that gets a visitor their seat back.
    pub(crate) return_name: Option<String>,
    /// Keeps retrying the guest's writes after they have left. `None` for a visitor.
    pub(crate) writes: Option<GuestWrites>,
}

/// The queues of all guests who are here, or whose writes are not done yet.
#[derive(Clone, Default)]
pub(crate) struct GuestWrites(Arc<Mutex<Vec<WriteQueue<StoreRequest>>>>);

impl GuestWrites {
    fn add(&self, queue: WriteQueue<StoreRequest>) {
        let mut queues = self.0.lock();
        queues.retain(WriteQueue::is_shared);
        queues.push(queue);
    }

    /// Tries the failed writes once more. Returns the text of any game that is still unsaved.
    pub(crate) fn finish(&self) -> Vec<Phrase> {
        let queues = Vec::clone(&self.0.lock());
        let deadline = Instant::now() + FLUSH_TIMEOUT;
        let time_left = || deadline.saturating_duration_since(Instant::now());
        Vec::from_iter(
            queues
                .iter()
                .filter_map(|it| finish_writes(it, time_left())),
        )
    }
}

/// The receiving end of a guest's keys and mailbox.
pub(crate) struct Inbox(Receiver<Message>);

/// Turns the bytes that a guest sends into messages for their event loop.
pub(crate) struct Keyboard {
    decoder: Decoder,
    sender: Sender,
}

pub(crate) fn channel(max_paste_bytes: usize) -> (Keyboard, Mailbox, Inbox) {
    let (sender, messages) = mpsc::channel();
    let decoder = Decoder::with_pastes_up_to(max_paste_bytes);
    let mailbox = Mailbox::new(sender.clone());
    (Keyboard { decoder, sender }, mailbox, Inbox(messages))
}

impl Keyboard {
    pub(crate) fn feed(&mut self, bytes: &[u8]) {
        let messages = self.decoder.feed(bytes);
        self.pass_on(messages);
    }

    /// How long a silence may last before [`Self::time_out`] is due.
    pub(crate) fn timeout(&self) -> Option<Duration> {
        self.decoder.timeout()
    }

    pub(crate) fn time_out(&mut self) {
        let messages = self.decoder.time_out();
        self.pass_on(messages);
    }

    fn pass_on(&self, messages: Vec<Message>) {
        // Drop Ctrl-Z, since a guest has no shell here.
        for message in messages
            .into_iter()
            .filter(|it| !matches!(it, Message::Suspend))
        {
            let _ = self.sender.send(message);
        }
    }

    pub(crate) fn resize(&self, window: (u32, u32)) {
        let (size, warning) = usable_window(window);
        self.pass_on(vec![Message::Resized(size.into())]);
        self.pass_on(Vec::from_iter(
            warning.map(Event::Warning).map(Message::App),
        ));
    }
}

/// The size to draw at, and a warning if the window is larger than that.
fn usable_window((columns, rows): (u32, u32)) -> (Size, Option<Phrase>) {
    let Size { width, height } = MAX_WINDOW;
    let side = |asked: u32, most: u16| asked.min(most.into()) as u16;
    let size = match (columns, rows) {
        (0, _) | (_, 0) => DEFAULT_WINDOW,
        _ => Size::new(side(columns, width), side(rows, height)),
    };
    let is_cut = columns > width.into() || rows > height.into();
    let warning = tr!("guest.window_too_large", columns = width, rows = height);
    (size, is_cut.then_some(warning))
}

/// Runs the guest's app until it ends, and returns their language. A panic ends only this visit.
pub(crate) fn run(
    visit: Visit,
    mut output: impl Write,
    (mailbox, inbox): (&Mailbox, Inbox),
    pool: Arc<Pool>,
    lobby: Rc<dyn LobbyConnection>,
) -> Language {
    let first_language = visit.language;
    let config = LoadedConfig::of_guest(&visit.folder);
    let settings = config.settings.clone();
    let worker = StoreWorker::new(Store::at(&visit.folder), config, mailbox.clone());
    let disk = Disk::new(worker.with_allowance(visit.max_games));
    let (writes, outlasts_visit) = (disk.writes.clone(), visit.writes.is_some());
    if let Some(all) = &visit.writes {
        all.add(writes.clone());
    }
    let mut runtime = Runtime::new(disk, pool, mailbox.clone());
    runtime.lobby = Some(lobby);
    let run_visit = || run_visit(visit, settings, &mut output, inbox, runtime);
    let language = catch_unwind(AssertUnwindSafe(run_visit)).unwrap_or_else(|_| {
        mailbox.close_because(tr!("guest.crashed"));
        first_language
    });
    // If the guest is gone, so is their screen.
    let _ = output.write_all(LEAVE_SCREEN.as_bytes());
    match finish_writes(&writes, FLUSH_TIMEOUT) {
        Some(unsaved) if outlasts_visit => {
            let text = unsaved.plain_text(language).replace('\n', "\r\n");
            let _ = output.write_all(text.as_bytes());
        }
        _ if outlasts_visit => {}
        _ => writes.clear(),
    }
    language
}

fn run_visit(
    visit: Visit,
    mut settings: Settings,
    output: impl Write,
    Inbox(messages): Inbox,
    runtime: Runtime,
) -> Language {
    let store = Store::at(&visit.folder);
    // Guests get no pictures, because one costs a hundred times as much as a frame of text.
    (settings.display.pictures, settings.player.name) = (PictureChoice::Off, visit.name);
    let (themes, (size, warning)) = (Themes::built_in(), usable_window(visit.window));
    let environment = Environment {
        seed: rand::random(),
        latest: store.latest_autosave().unwrap_or_default(),
        menu: store.menu_state(&settings),
        statistics: store.statistics().unwrap_or_default(),
        themes: themes.names(),
        today: today(),
        warnings: warning
            .into_iter()
            .chain(visit.is_visitor.then_some(tr!("guest.visitor")))
            .collect(),
        language: visit.language,
        mode: visit.mode,
        return_name: visit.return_name,
        page_address: visit.page_address,
        is_visitor: visit.is_visitor,
        store_is_full: store
            .check_room_for_a_game(visit.max_games)
            .err()
            .filter(StoreError::is_full)
            .map(|full| full.to_phrase()),
    };
    let capabilities = capabilities::detect(|name| visit.variables.get(name).cloned());
    let queries = capabilities::queries(capabilities, settings.display.glyphs);
    let app = App::new(settings, environment, Start::Online(visit.first_message));

    let terminal = (Screen::new(output, size), GraphicsProbe::default());
    let view = View::new(capabilities, themes);
    let mut event_loop = EventLoop::new(app, view, terminal, runtime);
    event_loop.min_frame_time = MIN_FRAME_TIME;
    let mut play = || -> io::Result<Stop> {
        if let Some(stop) = event_loop.run_first_effects(&messages)? {
            return Ok(stop);
        }
        event_loop.write(&[ENTER_SCREEN, &queries].concat())?;
        event_loop.run(&messages)
    };
    // The only error is that the guest has gone.
    let _ = play();
    event_loop.app().session().language()
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Broken;

    impl LobbyConnection for Broken {
        fn send(&self, _: ClientMessage) {
            panic!("planted");
        }
    }

    #[test]
    fn a_panic_ends_the_visit_with_a_word_and_a_clean_terminal() {
        let folder = tempfile::tempdir().unwrap();
        let visit = Visit {
            mode: AppMode::Club,
            first_message: ClientMessage::Return,
            name: "ann".to_owned(),
            folder: folder.path().to_owned(),
            max_games: 1,
            is_visitor: false,
            variables: HashMap::new(),
            language: Language::Thai,
            window: (80, 24),
            return_name: None,
            page_address: None,
            writes: None,
        };
        let ((_, mailbox, inbox), mut output) = (channel(1), Vec::new());
        let pool = Arc::new(Pool::for_guests(1));
        let language = run(visit, &mut output, (&mailbox, inbox), pool, Rc::new(Broken));
        assert_eq!(
            (language, mailbox.close_reason()),
            (Language::Thai, Some(&tr!("guest.crashed")))
        );
        assert!(output.ends_with(LEAVE_SCREEN.as_bytes()));
    }
}
