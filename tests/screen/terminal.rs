//! A terminal to run the program in, and a home for its files.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use filedescriptor::FileDescriptor;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_inarow");
/// Only ends a test that would hang. Nothing is expected to take this long.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(40);

pub(crate) const CLEAR: &str = "\x1b[2J";

pub(crate) struct Home(TempDir);

impl Home {
    /// With animations off, and `config` after that.
    pub(crate) fn new(config: &str) -> Self {
        let home = Self(TempDir::new().unwrap());
        home.write(
            "config.toml",
            &format!("display.animations = false\n{config}"),
        );
        home
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Opens a save of a person against `opponent`, after the space-separated `moves`.
    pub(crate) fn open(&self, game: &str, opponent: &str, moves: &str, setup: &str) -> Terminal {
        let moves: Vec<&str> = moves.split_whitespace().collect();
        let head = format!("format = 1\ngame = '{game}'\nplayers = ['human', '{opponent}']");
        self.write(
            "game.toml",
            &format!("{head}\nmoves = {moves:?}\n[setup]\n{setup}"),
        );
        self.run("open game.toml")
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The moves in a save, as the program itself reads them.
    pub(crate) fn moves_in(&self, name: &str) -> Vec<String> {
        let shown = std::process::Command::new(PROGRAM)
            .args(["show", "--json"])
            .arg(self.path(name))
            .current_dir(self.path(""))
            .output()
            .unwrap();
        assert!(shown.status.success(), "{shown:?}");
        let json: serde_json::Value = serde_json::from_slice(&shown.stdout).unwrap();
        serde_json::from_value(json["moves"].clone()).unwrap()
    }

    pub(crate) fn command(&self, program: &str, arguments: &str) -> CommandBuilder {
        let mut command = CommandBuilder::new(program);
        command.args(shlex::split(arguments).unwrap());
        command.cwd(self.0.path());
        command.env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", self.0.path());
        command.env("INAROW_DATA_DIR", self.path("data"));
        command.env("LANG", "en_US.UTF-8");
        command.env("TERM", "xterm-256color");
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Terminal {
        self.run_with(&[], arguments)
    }

    pub(crate) fn run_with(&self, variables: &[(&str, &str)], arguments: &str) -> Terminal {
        let mut command = self.command(PROGRAM, arguments);
        variables
            .iter()
            .for_each(|(name, value)| command.env(name, value));
        Terminal::start(command)
    }
}

/// 80x24, and it answers no query unless the test does.
pub(crate) struct Terminal {
    /// `None` once the terminal has been closed.
    pty: Option<(Box<dyn MasterPty + Send>, File)>,
    child: Box<dyn Child + Send + Sync>,
    emulator: vt100::Parser,
    modes_at_start: String,
    /// Every byte that the program has written.
    pub(crate) output: Vec<u8>,
}

pub(crate) fn emulator() -> vt100::Parser {
    vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0)
}

fn modes(pty: &dyn MasterPty) -> String {
    let termios = pty.get_termios().unwrap();
    format!(
        "{:?}",
        (
            termios.local_flags,
            termios.input_flags,
            termios.output_flags
        )
    )
}

/// The pty as a file that can be polled, and that sends nothing of its own when dropped.
fn as_file(pty: &dyn MasterPty) -> File {
    FileDescriptor::dup(&pty.as_raw_fd().unwrap())
        .unwrap()
        .as_file()
        .unwrap()
}

fn is_readable(file: &File, wait: Duration) -> bool {
    let timeout = Timespec::try_from(wait).unwrap();
    poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&timeout)) == Ok(1)
}

impl Terminal {
    pub(crate) fn start(command: CommandBuilder) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let (modes_at_start, file) = (modes(&*pty.master), as_file(&*pty.master));
        Self {
            child: pty.slave.spawn_command(command).unwrap(),
            pty: Some((pty.master, file)),
            emulator: emulator(),
            modes_at_start,
            output: Vec::new(),
        }
    }

    pub(crate) fn send(&mut self, bytes: &str) -> &mut Self {
        self.pty
            .as_mut()
            .unwrap()
            .1
            .write_all(bytes.as_bytes())
            .unwrap();
        self
    }

    /// Presses keys by name, and types any other word.
    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        self.send(&typed(keys))
    }

    /// Clicks a cell, counted from 0.
    pub(crate) fn click(&mut self, column: u16, row: u16) -> &mut Self {
        let (x, y) = (column + 1, row + 1);
        self.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    pub(crate) fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        let side = |cells: u16| cells.max(1).try_into().unwrap();
        self.emulator
            .screen_mut()
            .set_size(side(rows), side(columns));
        self.pty
            .as_ref()
            .unwrap()
            .0
            .resize(PtySize {
                rows,
                cols: columns,
                ..PtySize::default()
            })
            .unwrap();
        self
    }

    /// Takes in what the program writes within `wait`, and tells whether there was any.
    pub(crate) fn read(&mut self, wait: Duration) -> bool {
        let mut bytes = vec![0; 1 << 16];
        let count = match &mut self.pty {
            Some((_, file)) if is_readable(file, wait) => file.read(&mut bytes).unwrap_or(0),
            _ => 0,
        };
        self.emulator.process(&bytes[..count]);
        self.output.extend(&bytes[..count]);
        count > 0
    }

    #[track_caller]
    pub(crate) fn wait_until(
        &mut self,
        what: &str,
        holds: impl Fn(&mut Self) -> bool,
    ) -> &mut Self {
        let deadline = Instant::now() + TIMEOUT;
        while !holds(self) {
            assert!(
                Instant::now() < deadline,
                "waited in vain for {what} on\n{}",
                self.text()
            );
            if !self.read(Duration::from_millis(20)) {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        self
    }

    #[track_caller]
    pub(crate) fn see(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| terminal.text().contains(text))
    }

    /// Waits until the program has read all that was sent to it.
    pub(crate) fn wait_until_input_is_read(&mut self) -> &mut Self {
        let name = self.pty.as_ref().unwrap().0.tty_name().unwrap();
        let flags = OFlags::RDONLY | OFlags::NOCTTY;
        let input = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
        let deadline = Instant::now() + TIMEOUT;
        while is_readable(&input, Duration::ZERO) {
            assert!(Instant::now() < deadline, "waited in vain for a read");
            std::thread::sleep(Duration::from_millis(1));
        }
        self
    }

    /// Resizes the window, and waits until the program has begun to draw it anew.
    pub(crate) fn resize_and_wait(&mut self, columns: u16, rows: u16) -> &mut Self {
        let before = self.output.len();
        self.resize(columns, rows).wait_until("a new frame", |it| {
            String::from_utf8_lossy(&it.output[before..]).contains(CLEAR)
        })
    }

    /// Ends the program, so that a test can be sure that nothing more will be written. The screen
    /// then shows its last frame.
    pub(crate) fn finish(&mut self) -> &mut Self {
        let (before, shown) = (self.output.len(), self.screen().clone());
        assert!(self.send("\x03").ended());
        let rest = &self.output[before..];
        let find = |text: &str| {
            rest.windows(text.len())
                .rposition(|it| it == text.as_bytes())
        };
        let end = [CLEAR, "\x1b[?1049l"].into_iter().filter_map(find).min();
        *self.emulator.screen_mut() = shown;
        self.emulator.process(&rest[..end.unwrap()]);
        self
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub(crate) fn text(&self) -> String {
        self.screen()
            .rows(0, u16::MAX)
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub(crate) fn written(&self) -> String {
        String::from_utf8_lossy(&self.output).into_owned()
    }

    /// The first cell that holds `symbol`.
    #[track_caller]
    pub(crate) fn cell_with(&self, symbol: &str) -> &vt100::Cell {
        let mut cells = (0..24)
            .flat_map(|row| (0..80).filter_map(move |column| self.screen().cell(row, column)));
        cells
            .find(|cell| cell.contents() == symbol)
            .unwrap_or_else(|| panic!("no {symbol} on\n{}", self.text()))
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub(crate) fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.process_id() as i32).unwrap(), signal).unwrap();
        self
    }

    pub(crate) fn close(&mut self) -> &mut Self {
        self.pty = None;
        self
    }

    /// Waits for the program to end, and tells whether it succeeded.
    #[track_caller]
    pub(crate) fn ended(&mut self) -> bool {
        self.wait_until("the end", |terminal| {
            terminal.child.try_wait().unwrap().is_some()
        });
        while self.read(Duration::ZERO) {}
        self.child.wait().unwrap().success()
    }

    /// Like [`Self::ended`], but reads nothing until then.
    #[track_caller]
    pub(crate) fn ended_unread(&mut self) -> bool {
        let deadline = Instant::now() + TIMEOUT;
        while self.child.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "waited in vain for the end");
            std::thread::sleep(Duration::from_millis(10));
        }
        self.ended()
    }

    #[track_caller]
    pub(crate) fn assert_restored(&self) {
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(modes(&*self.pty.as_ref().unwrap().0), self.modes_at_start);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL);
            self.child.wait().ok();
        }
    }
}

/// The bytes of keys by name, and of any other word.
pub(crate) fn typed(keys: &str) -> String {
    let bytes = |word| match word {
        "Up" => "\x1b[A",
        "Down" => "\x1b[B",
        "Right" => "\x1b[C",
        "Left" => "\x1b[D",
        "End" => "\x1b[F",
        "Enter" => "\r",
        "Escape" => "\x1b",
        text => text,
    };
    keys.split_whitespace().map(bytes).collect()
}

/// The keys that walk from `from` to each of `places` (row, column) and press Enter there.
pub(crate) fn walk(
    mut from: (usize, usize),
    places: impl IntoIterator<Item = (usize, usize)>,
) -> String {
    let mut keys = String::new();
    for to in places {
        for (key, times) in [
            ("Up ", from.0.saturating_sub(to.0)),
            ("Down ", to.0.saturating_sub(from.0)),
            ("Left ", from.1.saturating_sub(to.1)),
            ("Right ", to.1.saturating_sub(from.1)),
        ] {
            keys += &key.repeat(times);
        }
        keys += "Enter ";
        from = to;
    }
    keys
}
