//! Two event loops in one process share nothing.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ratatui::layout::Size;
use tempfile::TempDir;

use super::rig::{TRUE_COLOUR, new_game};
use crate::app::{App, Environment};
use crate::games::GameKind;
use crate::runtime::{Disk, Mailbox, Pool, Runtime, StoreWorker};
use crate::store::{LoadedConfig, Overrides, Store};
use crate::terminal::decoder::Decoder;
use crate::terminal::event_loop::{EventLoop, Stop};
use crate::terminal::pictures::GraphicsProbe;
use crate::terminal::screen::Screen;
use crate::terminal::{Message, Sender};
use crate::ui::{Themes, View};

/// Only ends a test that would hang.
const TIMEOUT: Duration = Duration::from_secs(40);

struct Wire(mpsc::Sender<Vec<u8>>);

impl Write for Wire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A game of Gomoku on a thread, with a terminal in memory and a folder of its own.
struct Guest {
    keyboard: Sender,
    frames: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    folder: TempDir,
    thread: JoinHandle<io::Result<Stop>>,
}

fn emulator(size: Size) -> vt100::Parser {
    vt100::Parser::new(
        size.height.try_into().unwrap(),
        size.width.try_into().unwrap(),
        0,
    )
}

impl Guest {
    fn join(size: Size, language: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("config.toml");
        std::fs::write(&file, format!("display.language = '{language}'")).unwrap();
        let config = LoadedConfig::load(Some(&file), &Overrides::default()).unwrap();
        let store = Store::at(folder.path().join("data"));
        let ((sender, messages), (wire, frames)) = (mpsc::channel(), mpsc::channel());
        let keyboard = sender.clone();
        let thread = thread::spawn(move || {
            let start = new_game(GameKind::Gomoku, ["human", "human"]);
            let app = App::new(config.settings.clone(), Environment::default(), start);
            let mailbox = Mailbox::new(sender);
            let disk = Disk::new(StoreWorker::new(store, config, mailbox.clone()));
            let writes = disk.writes.clone();
            let view = View::new(TRUE_COLOUR, Themes::built_in());
            let screen = (Screen::new(Wire(wire), size), GraphicsProbe::default());
            let stop = EventLoop::new(
                app,
                view,
                screen,
                Runtime::new(disk, Pool::for_one_user().into(), mailbox),
            )
            .run(&messages);
            assert!(writes.flush(TIMEOUT));
            stop
        });
        Self {
            keyboard,
            frames,
            terminal: emulator(size),
            folder,
            thread,
        }
    }

    fn send(&mut self, bytes: &str) -> &mut Self {
        for message in Decoder::default().feed(bytes.as_bytes()) {
            self.keyboard.send(message).unwrap();
        }
        self
    }

    fn resize(&mut self, size: Size) -> &mut Self {
        self.terminal = emulator(size);
        self.keyboard.send(Message::Resized(size.into())).unwrap();
        self
    }

    #[track_caller]
    fn see(&mut self, text: &str) -> &mut Self {
        while !self.terminal.screen().contents().contains(text) {
            let Ok(frame) = self.frames.recv_timeout(TIMEOUT) else {
                panic!("no {text:?} on\n{}", self.terminal.screen().contents());
            };
            self.terminal.process(&frame);
        }
        self
    }

    fn bottom_row(&self) -> String {
        self.terminal.screen().rows(0, u16::MAX).last().unwrap()
    }

    /// Gives the moves that were left in the folder.
    fn quit(mut self) -> Vec<String> {
        self.send("q");
        assert_eq!(self.thread.join().unwrap().unwrap(), Stop::Quit);
        let latest = Store::at(self.folder.path().join("data")).latest_autosave();
        latest.unwrap().unwrap().record.move_names()
    }
}

#[test]
fn each_loop_has_its_own_size_language_game_and_folder() {
    let mut small = Guest::join(Size::new(80, 24), "en");
    let mut large = Guest::join(Size::new(140, 45), "zh-Hant");
    small.send(":a1\r");
    large.send(":o15\r");
    assert!(small.see("played a1.").bottom_row().contains("undo"));
    assert!(
        large
            .see("1 o15")
            .see("五子棋")
            .bottom_row()
            .contains("Enter")
    );

    small.resize(Size::new(50, 10)).see("needs 40 columns");
    assert_eq!(small.quit(), ["a1"]);
    large.send(":o14\r").see("2 o14");
    assert_eq!(large.quit(), ["o15", "o14"]);
}
