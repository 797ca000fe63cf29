//! The app on somebody else's terminal, which it knows only as bytes in and bytes out.

use std::collections::HashMap;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::decoder::Decoder;
use super::disk::{self, Disk};
use super::event_loop::{EventLoop, Stop};
use super::pictures::GraphicsProbe;
use super::requests::StoreWorker;
use super::screen::Screen;
use super::services::Services;
use super::{Inbox, Line, Mailbox, Message, Pool, capabilities, today};
use crate::ai::{Budget, Cancel};
use crate::app::{App, Destination, Environment, WorkerSlot, Start, StoreRequest, Task, TaskId, AppMode};
use crate::lobby::{News, Request};
use crate::store::{LoadedConfig, PictureChoice, Settings, Store, StoreError, WriteQueue};
use crate::text::{Language, Phrase, ToPhrase, WORD_END, tr};
use crate::ui::{Themes, View};

/// Of every thread that works for a guest.
pub(crate) const THREAD_NAME: &str = "guest";

/// Each cell costs memory, and time in every frame.
const LARGEST_WINDOW: Size = Size::new(400, 120);
/// For a client that has no window to measure.
const USUAL_WINDOW: Size = Size::new(80, 24);

/// The alternate screen, no cursor, the mouse, and marked pastes.
const TAKE_SCREEN: &str = "\x1b[?1049h\x1b[?25l\x1b[?1000h\x1b[?1006h\x1b[?2004h";
const GIVE_SCREEN_BACK: &str =
    "\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[0m\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h";

pub(crate) struct Visit {
    pub(crate) mode: AppMode,
    pub(crate) destination: Destination,
    pub(crate) name: String,
    /// For their games and their `config.toml`. They can reach no other.
    pub(crate) folder: PathBuf,
    pub(crate) most_games: usize,
    /// The folder goes when they do, and they must know.
    pub(crate) is_visitor: bool,
    /// `TERM`, and what else their `ssh` has passed on.
    pub(crate) variables: HashMap<String, String>,
    /// Unless their settings name another.
    pub(crate) language: Language,
    /// Columns and rows.
    pub(crate) window: (u32, u32),
    /// The name under which somebody without a key gets their seat back.
    pub(crate) return_name: Option<String>,
    /// Where the guest's writes go on after they have left. A visitor's do not.
    pub(crate) writes: Option<GuestWrites>,
}

/// The queues of all guests who are here, or whose writes are not done yet.
#[derive(Clone, Default)]
pub(crate) struct GuestWrites(Arc<Mutex<Vec<WriteQueue<StoreRequest>>>>);

impl GuestWrites {
    fn add(&self, queue: WriteQueue<StoreRequest>) {
        let mut queues = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        queues.retain(WriteQueue::is_shared);
        queues.push(queue);
    }

    /// Gives the writes a last try, and then the text of whatever is not on the disk.
    pub(crate) fn finish(&self) -> Vec<Phrase> {
        let queues = self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        let deadline = Instant::now() + disk::PATIENCE;
        let finish =
            |queue| disk::finish(queue, deadline.saturating_duration_since(Instant::now()));
        queues.iter().filter_map(finish).collect()
    }
}

/// Turns what the guest sends into messages for their loop.
pub(crate) struct Keyboard {
    decoder: Decoder,
    mailbox: Mailbox,
}

impl Keyboard {
    pub(crate) fn new(mailbox: Mailbox, longest_paste: usize) -> Self {
        let decoder = Decoder::with_pastes_up_to(longest_paste);
        Self { decoder, mailbox }
    }

    pub(crate) fn feed(&mut self, bytes: &[u8]) {
        let messages = self.decoder.feed(bytes);
        self.pass_on(messages);
    }

    /// How long a silence may last before [`Self::time_out`] is due.
    pub(crate) fn patience(&self) -> Option<Duration> {
        self.decoder.patience()
    }

    pub(crate) fn time_out(&mut self) {
        let messages = self.decoder.time_out();
        self.pass_on(messages);
    }

    fn pass_on(&self, messages: Vec<Message>) {
        // A guest has no shell here to be suspended to.
        let wanted = |message: &Message| !matches!(message, Message::Suspend);
        let messages = messages.into_iter().filter(wanted);
        messages.for_each(|message| self.mailbox.send(message));
    }

    pub(crate) fn resize(&self, window: (u32, u32)) {
        let (size, warning) = usable(window);
        self.mailbox.send(Message::Resized(size.into()));
        warning
            .into_iter()
            .for_each(|it| self.mailbox.deliver(News::Refusal(it)));
    }
}

/// The part of a window that is drawn, and a warning if that is not all of it.
fn usable((columns, rows): (u32, u32)) -> (Size, Option<Phrase>) {
    let Size { width, height } = LARGEST_WINDOW;
    let side = |asked: u32, most: u16| asked.min(most.into()) as u16;
    let size = match (columns, rows) {
        (0, _) | (_, 0) => USUAL_WINDOW,
        _ => Size::new(side(columns, width), side(rows, height)),
    };
    let is_cut = columns > width.into() || rows > height.into();
    let warning = tr!("guest.window_too_large", columns = width, rows = height);
    (size, is_cut.then_some(warning))
}

/// Runs the guest's app to its end, and gives the language that they were reading. A panic ends
/// this visit and nothing else.
pub(crate) fn run(
    visit: Visit,
    mut output: impl Write,
    (mailbox, inbox): (&Mailbox, Inbox),
    pool: &Pool,
    line: &dyn Line,
) -> Language {
    let first_language = visit.language;
    let (store, config) = (
        Store::at(&visit.folder),
        LoadedConfig::of_guest(&visit.folder),
    );
    let settings = config.settings.clone();
    let disk =
        Disk::new(StoreWorker::new(store, config, mailbox.clone()).with_allowance(visit.most_games));
    let (writes, outlasts_visit) = (disk.writes.clone(), visit.writes.is_some());
    if let Some(all) = &visit.writes {
        all.add(writes.clone());
    }
    let services = SharedServices {
        disk,
        pool,
        line,
        mailbox,
        is_visitor: visit.is_visitor,
        thinking: Default::default(),
    };
    let attend = || attend(visit, settings, &mut output, inbox, services);
    let language = catch_unwind(AssertUnwindSafe(attend)).unwrap_or_else(|_| {
        mailbox.dismiss(tr!("guest.crashed"));
        first_language
    });
    // If the guest is gone, so is their screen.
    let _ = output.write_all(GIVE_SCREEN_BACK.as_bytes());
    match disk::finish(&writes, disk::PATIENCE) {
        Some(unsaved) if outlasts_visit => {
            let text = unsaved
                .in_language(language)
                .replace(WORD_END, "")
                .replace('\n', "\r\n");
            let _ = output.write_all(text.as_bytes());
        }
        _ if outlasts_visit => {}
        _ => writes.clear(),
    }
    language
}

fn attend(
    visit: Visit,
    mut settings: Settings,
    output: impl Write,
    Inbox(messages): Inbox,
    services: SharedServices,
) -> Language {
    let store = Store::at(&visit.folder);
    // A picture costs a hundred times what a frame of text does.
    (settings.display.pictures, settings.player.name) = (PictureChoice::Off, visit.name);
    let (themes, (size, warning)) = (Themes::built_in(), usable(visit.window));
    let environment = Environment {
        seed: rand::random(),
        latest: store.latest_autosave().unwrap_or_default(),
        themes: themes.names(),
        today: today(),
        warnings: warning
            .into_iter()
            .chain(visit.is_visitor.then_some(tr!("guest.visitor")))
            .collect(),
        language: visit.language,
        mode: visit.mode,
        return_name: visit.return_name,
        store_is_full: store
            .check_room_for_a_game(visit.most_games)
            .err()
            .filter(StoreError::is_full)
            .map(|full| full.to_phrase()),
    };
    let capabilities = capabilities::detect(|name| visit.variables.get(name).cloned());
    let questions = capabilities::questions(capabilities, settings.display.glyphs);
    let (mut app, mut effects) = App::new(settings, environment, Start::Menu);
    effects.extend(app.enter(visit.destination));

    let terminal = (Screen::new(output, size), GraphicsProbe::default());
    let view = View::new(capabilities, themes);
    let mut event_loop = EventLoop::new((app, effects), view, terminal, services);
    let mut play = || -> io::Result<Stop> {
        if let Some(stop) = event_loop.settle(&messages)? {
            return Ok(stop);
        }
        event_loop.write(&[TAKE_SCREEN, &questions].concat())?;
        event_loop.run(&messages)
    };
    // The only error is that the guest has gone.
    let _ = play();
    event_loop.app().session().language()
}

struct SharedServices<'a> {
    disk: Disk,
    pool: &'a Pool,
    line: &'a dyn Line,
    mailbox: &'a Mailbox,
    is_visitor: bool,
    /// For each lane.
    thinking: [Cancel; 2],
}

impl Services for SharedServices<'_> {
    const SHORTEST_FRAME: Duration = Duration::from_millis(90);

    fn think(&mut self, task_id: TaskId, task: Task, _: Budget) {
        self.stop_thinking(task_id.slot);
        self.thinking[task_id.slot as usize] = self.pool.think(task_id, task, self.mailbox.clone());
    }

    fn stop_thinking(&mut self, slot: WorkerSlot) {
        self.thinking[slot as usize].cancel();
    }

    fn store(&mut self, request: StoreRequest) {
        if self.is_visitor && matches!(request, StoreRequest::Save(_) | StoreRequest::SaveAs { .. })
        {
            self.mailbox.deliver(News::Refusal(tr!("guest.visitor")));
        }
        self.disk.send(request);
    }

    fn before_frame(&mut self) {
        self.disk.before_frame();
    }

    fn ask_lobby(&mut self, request: Request) {
        self.line.ask(request);
    }
}

impl Drop for SharedServices<'_> {
    fn drop(&mut self) {
        self.thinking.iter().for_each(Cancel::cancel);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Broken;

    impl Line for Broken {
        fn ask(&self, _: Request) {
            panic!("planted");
        }
    }

    #[test]
    fn a_panic_ends_the_visit_with_a_word_and_a_clean_terminal() {
        let folder = tempfile::tempdir().unwrap();
        let visit = Visit {
            mode: AppMode::Club,
            destination: Destination::Hall,
            name: "ann".to_owned(),
            folder: folder.path().to_owned(),
            most_games: 1,
            is_visitor: false,
            variables: HashMap::new(),
            language: Language::Thai,
            window: (80, 24),
            return_name: None,
            writes: None,
        };
        let ((mailbox, inbox), mut output) = (Mailbox::new(), Vec::new());
        let language = run(
            visit,
            &mut output,
            (&mailbox, inbox),
            &Pool::start(1),
            &Broken,
        );
        assert_eq!(
            (language, mailbox.farewell()),
            (Language::Thai, Some(&tr!("guest.crashed")))
        );
        assert!(output.ends_with(GIVE_SCREEN_BACK.as_bytes()));
    }
}
