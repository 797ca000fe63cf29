//! The event loop's part, played step by step.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use crate::ai::{Budget, Cancel};
use crate::app::menu::{Item, Menu};
use crate::app::play::Play;
use crate::app::{
    App, AppMode, Effect, Environment, Event, Hosting, ScreenRef, Start, StoreRequest, Task,
    TaskId, WorkerSlot,
};
use crate::document::Document;
use crate::formats::{ReadOptions, read};
use crate::games::GameKind;
use crate::keys::Key;
use crate::lobby::ClientMessage;
use crate::players::PlayerSpec;
use crate::referee::ByPlayer;
use crate::runtime::{Delivery, Mailbox, StoreWorker, TaskRunner};
use crate::store::{LoadedConfig, Overrides, Store, WriteQueue};
use crate::text::Language;
use crate::ui::{self, Capabilities, ColourDepth, Drawing, Themes, View};

pub(super) const TRUE_COLOUR: Capabilities = Capabilities {
    colours: ColourDepth::True,
    unicode: true,
    light_background: false,
    wide_symbols: false,
    large_circles: false,
    picture_cell: None,
};

pub(super) struct Rig {
    pub(super) app: App,
    pub(super) view: View,
    pub(super) store: Store,
    /// What the workers would be working on, the newest last.
    pub(super) tasks: Vec<(TaskId, Task)>,
    pub(super) folder: TempDir,
    pub(super) clipboard: String,
    /// What the lobby has yet to hear.
    pub(super) requests: Vec<ClientMessage>,
    pub(super) hosting: Option<Box<Hosting>>,
    pub(super) now: Duration,
    /// Tests wait for it after each request.
    writes: WriteQueue<StoreRequest>,
    replies: Receiver<Delivery>,
    runner: TaskRunner,
}

pub(super) fn new_game(game: GameKind, players: [&str; 2]) -> Start {
    let spec = |name: &str| {
        name.parse::<crate::referee::Opponent>()
            .ok()
            .map_or(PlayerSpec::Human, PlayerSpec::BuiltIn)
    };
    Start::New {
        game,
        players: Some(ByPlayer(players.map(spec))),
    }
}

pub(super) fn opened(text: &str) -> Start {
    Start::Open(read(text.as_bytes(), &ReadOptions::default()).unwrap())
}

/// A save of `game` between a person and the medium level.
pub(super) fn save(game: &str, moves: &str, setup: &str) -> String {
    let moves: Vec<&str> = moves.split_whitespace().collect();
    format!(
        "format = 1\ngame = {game:?}\nplayers = ['human', 'medium']\nmoves = {moves:?}\n[setup]\n{setup}"
    )
}

fn load_config(folder: &Path) -> LoadedConfig {
    let file = folder.join("config.toml");
    let mut config = LoadedConfig::load(Some(&file), &Overrides::default()).unwrap();
    let language = &mut config.settings.display.language.0;
    language.get_or_insert(Language::English);
    config
}

impl Rig {
    /// Without animations, under the settings in `config`.
    pub(super) fn new(config: &str, start: Start) -> Self {
        Self::at(AppMode::Home, config, start)
    }

    pub(super) fn at(mode: AppMode, config: &str, start: Start) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("config.toml");
        std::fs::write(&file, format!("display.animations = false\n{config}")).unwrap();
        let config = load_config(folder.path());
        let themes = Themes::built_in();
        let environment = Environment {
            seed: 1,
            themes: themes.names(),
            mode,
            ..Environment::default()
        };
        let (app, effects) = App::new(config.settings.clone(), environment, start);
        let view = View::new(TRUE_COLOUR, themes);
        let store = Store::at(folder.path().join("data"));
        let (sender, replies) = mpsc::channel();
        let mailbox = Mailbox::new(sender);
        let mut rig = Self {
            app,
            view,
            writes: WriteQueue::new(
                StoreWorker::new(store.clone(), config, mailbox)
                    .with_exporter(crate::terminal::export),
            ),
            replies,
            store,
            tasks: Vec::new(),
            folder,
            clipboard: String::new(),
            requests: Vec::new(),
            hosting: None,
            now: Duration::ZERO,
            runner: TaskRunner::default(),
        };
        rig.carry_out(effects);
        rig
    }

    pub(super) fn send(&mut self, event: Event) {
        let effects = self.app.update(event, self.now);
        self.carry_out(effects);
    }

    pub(super) fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Think(task_id, task, _) => {
                    self.stop(task_id.slot);
                    self.tasks.push((task_id, *task));
                }
                Effect::StopThinking(slot) => self.stop(slot),
                Effect::Store(request) => {
                    self.writes.push(*request);
                    self.writes.flush(Duration::from_mins(1));
                    while let Ok(Delivery::Event(reply)) = self.replies.try_recv() {
                        self.send(reply);
                    }
                }
                Effect::Copy(text) => self.clipboard = text,
                Effect::Lobby(request) => self.requests.push(request),
                Effect::Host(hosting) => self.hosting = Some(hosting),
                Effect::StopHosting => {}
                Effect::Quit => _ = self.writes.flush(Duration::from_mins(1)),
            }
        }
    }

    fn stop(&mut self, slot: WorkerSlot) {
        self.tasks.retain(|(task_id, _)| task_id.slot != slot);
    }

    /// Quits, and starts again on the same data folder and `config.toml`.
    pub(super) fn restart(&mut self, start: Start) -> &mut Self {
        self.send(Event::Key(Key::INTERRUPT));
        let settings = load_config(self.folder.path()).settings;
        let environment = Environment {
            latest: self.store.latest_autosave().unwrap(),
            menu: self.store.menu_state(&settings),
            statistics: self.store.statistics().unwrap(),
            ..Environment::default()
        };
        let (app, effects) = App::new(settings, environment, start);
        (self.app, self.tasks) = (app, Vec::new());
        self.carry_out(effects);
        self
    }

    /// Presses keys by name, types any other word, and lets the worker answer at each `~`.
    /// A word such as `@Puzzles` or `@Gomoku` walks to that item of the menu, in whichever section.
    pub(super) fn press(&mut self, keys: &str) -> &mut Self {
        let named = [
            Key::Up,
            Key::Down,
            Key::Left,
            Key::Right,
            Key::Enter,
            Key::Escape,
            Key::Backspace,
            Key::Tab,
            Key::Home,
            Key::End,
        ];
        for word in keys.split_whitespace() {
            match named.into_iter().find(|key| format!("{key:?}") == word) {
                Some(key) => self.send(Event::Key(key)),
                None if word == "~" => self.think(),
                None if let Some(item) = word.strip_prefix('@') => self.walk_to(item),
                None => word
                    .chars()
                    .for_each(|c| self.send(Event::Key(Key::Char(c)))),
            }
        }
        self
    }

    fn walk_to(&mut self, name: &str) {
        let ScreenRef::Menu(menu) = self.app.front() else {
            panic!("no menu is on\n{}", self.text());
        };
        if menu.selected.section().is_some() {
            self.press("Escape");
        }
        let is_named = |item: &Item| match item {
            Item::Game(game) => format!("{game:?}") == name,
            Item::Section(section) => format!("{section:?}") == name,
            other => format!("{other:?}") == name,
        };
        let main = Menu::items_of(None, self.app.session());
        let row_inside = |(row, item): (usize, &Item)| match *item {
            Item::Section(section) => {
                let items = Menu::items_of(Some(section), self.app.session());
                Some(format!(
                    "{}Enter {}",
                    "Down ".repeat(row),
                    "Down ".repeat(items.iter().position(is_named)?)
                ))
            }
            _ => None,
        };
        let keys = match main.iter().position(is_named) {
            Some(row) => "Down ".repeat(row),
            None => main.iter().enumerate().find_map(row_inside).expect(name),
        };
        self.press("Home").press(&keys);
    }

    /// Lets so many seconds pass.
    pub(super) fn wait(&mut self, seconds: f64) -> &mut Self {
        self.now += Duration::from_secs_f64(seconds);
        self.send(Event::Tick);
        self
    }

    pub(super) fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Event::Paste(text.to_owned()));
        self
    }

    fn think(&mut self) {
        let (task_id, task) = self.tasks.pop().expect("the app asked for no thinking");
        let mut answers = Vec::new();
        self.runner
            .run(task, &Budget::nodes(20_000), &Cancel::default(), |answer| {
                answers.push(answer)
            });
        for answer in answers {
            self.send(Event::Answer(task_id, answer));
        }
    }

    /// Clicks the first place where `text` stands at 80x24.
    pub(super) fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        let place = screen
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((line[..line.find(text)?].width() as u16, row)));
        let (column, row) = place.unwrap_or_else(|| panic!("no {text:?} on\n{screen}"));
        let input = self
            .view
            .input_at(column, row)
            .unwrap_or_else(|| panic!("{text:?} takes no click"));
        self.send(Event::Click(input));
        self
    }

    /// Chooses an action from the Esc menu, however far in it is.
    pub(super) fn choose(&mut self, label: &str) -> &mut Self {
        self.press("Escape");
        while !self.text().contains(label) {
            self.click("More…");
        }
        self.click(label)
    }

    pub(super) fn draw(&mut self, columns: u16, rows: u16) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        ui::draw(&self.app, &mut self.view, &mut buffer, Instant::now());
        buffer
    }

    /// What a terminal with pictures would be sent at 120x40.
    pub(super) fn drawing(&mut self) -> Option<Drawing> {
        self.view.capabilities.picture_cell = Some((9, 18).into());
        let mut buffer = Buffer::empty(Rect::new(0, 0, 120, 40));
        Some(ui::draw(&self.app, &mut self.view, &mut buffer, Instant::now())?.drawing)
    }

    pub(super) fn text(&mut self) -> String {
        text_of(&self.draw(80, 24))
    }

    #[track_caller]
    pub(super) fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.text();
        assert!(screen.contains(text), "no {text:?} on\n{screen}");
        self
    }

    pub(super) fn play(&self) -> &Play {
        match self.app.front() {
            ScreenRef::Game(play) => play,
            _ => panic!("no game is on the screen"),
        }
    }

    pub(super) fn moves(&self) -> Vec<String> {
        let view = &self.play().view;
        Vec::from_iter(view.moves.iter().map(|&mv| view.position.move_name(mv)))
    }

    pub(super) fn document(&self) -> Document {
        self.play()
            .document()
            .expect("a live room sends no whole game")
    }
}

pub(super) fn text_of(buffer: &Buffer) -> String {
    let mut text = String::new();
    for row in buffer.content.chunks(usize::from(buffer.area.width)) {
        let (mut line, mut column) = (String::new(), 0);
        while let Some(cell) = row.get(column) {
            line += cell.symbol();
            column += cell.symbol().width().max(1);
        }
        text = text + line.trim_end() + "\n";
    }
    text
}
