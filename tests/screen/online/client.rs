//! A server to test, and guests for it.

use std::fs::File;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use russh::client::{self, Handle, KeyboardInteractiveAuthResponse, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg};
use russh::{Channel, ChannelMsg};
use rustix::process::{Pid, Signal, kill_process};
use tokio::runtime::Runtime;

use crate::terminal::{Home, PROGRAM, TIMEOUT, emulator, typed};

pub(super) static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// The same for the same word.
pub(super) fn key(owner: &str) -> PrivateKey {
    let mut seed = [0; 32];
    seed[..owner.len()].copy_from_slice(owner.as_bytes());
    Ed25519Keypair::from_seed(&seed).into()
}

pub(super) struct Server {
    pub(super) process: Child,
    pub(super) port: u16,
}

impl Server {
    /// Its stderr goes to `log` in the home.
    pub(super) fn command(home: &Home, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(["serve", "--listen", "127.0.0.1:0"])
            .args(arguments.split_whitespace())
            .current_dir(home.path(""))
            .env_clear()
            .env("HOME", home.path(""))
            .env("LANG", "en_US.UTF-8")
            .env("INAROW_DATA_DIR", home.path("data"))
            .stdin(Stdio::null())
            .stderr(File::create(home.path("log")).unwrap());
        command
    }

    pub(super) fn start(home: &Home, arguments: &str) -> Self {
        let process = Self::command(home, arguments).spawn().unwrap();
        let mut server = Self { process, port: 0 };
        wait_for("the server", || home.read("log").contains("SHA256:"));
        server.port = port_in(&home.read("log"));
        server
    }

    /// Gives whether it ended well.
    pub(super) fn signal(&mut self, signal: Signal) -> bool {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
        self.process.wait().unwrap().success()
    }

    /// With the key of their own name.
    pub(super) fn guest(&self, name: &str, command: &str) -> Guest {
        let login = RUNTIME.block_on(log_in(self.port, name, Some(name)));
        Guest::start(login.unwrap(), command)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// That of the first `ssh` command in `text`.
pub(super) fn port_in(text: &str) -> u16 {
    let (_, rest) = text.split_once("ssh -p ").unwrap();
    rest.split(' ').next().unwrap().parse().unwrap()
}

#[track_caller]
pub(super) fn wait_for(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + TIMEOUT;
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub(super) struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        _: &russh::keys::PublicKeyOrCertificate,
    ) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

pub(super) type Login = Handle<Trusting>;

pub(super) async fn connect(port: u16) -> Login {
    let mut config = client::Config::default();
    // Small, so that a guest who does not read soon stalls.
    (config.window_size, config.nodelay) = (32 << 10, true);
    let connected = client::connect(Arc::new(config), ("127.0.0.1", port), Trusting);
    connected.await.unwrap()
}

/// Tries what OpenSSH tries, in its order. `None` if all of it is refused.
pub(super) async fn log_in(port: u16, name: &str, key_owner: Option<&str>) -> Option<Login> {
    let mut login = connect(port).await;
    if login.authenticate_none(name).await.ok()?.success() {
        return Some(login);
    }
    if let Some(owner) = key_owner {
        let key = PrivateKeyWithHashAlg::new(Arc::new(key(owner)), None);
        if login
            .authenticate_publickey(name, key)
            .await
            .ok()?
            .success()
        {
            return Some(login);
        }
    }
    let answer = login
        .authenticate_keyboard_interactive_start(name, None)
        .await;
    matches!(answer, Ok(KeyboardInteractiveAuthResponse::Success)).then_some(login)
}

/// At 80x24, unless resized.
pub(super) struct Guest {
    _login: Login,
    pub(super) channel: Channel<Msg>,
    pub(super) emulator: vt100::Parser,
    pub(super) stderr: String,
    status: Option<u32>,
}

impl Guest {
    pub(super) fn start(login: Login, command: &str) -> Self {
        RUNTIME.block_on(Self::open(login, Some("en_US.UTF-8"), command))
    }

    /// With no terminal, unless it has a locale.
    pub(super) async fn open(login: Login, locale: Option<&str>, command: &str) -> Self {
        let channel = login.channel_open_session().await.unwrap();
        if let Some(locale) = locale {
            let terminal = channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]);
            terminal.await.unwrap();
            channel.set_env(false, "LANG", locale).await.unwrap();
        }
        match command {
            "" => channel.request_shell(false).await.unwrap(),
            command => channel.exec(false, command).await.unwrap(),
        }
        Self {
            _login: login,
            channel,
            emulator: emulator(),
            stderr: String::new(),
            status: None,
        }
    }

    /// Takes in one message, and gives whether the channel is still open.
    pub(super) async fn read(&mut self) -> bool {
        match self.channel.wait().await {
            Some(ChannelMsg::Data { data }) => self.emulator.process(&data),
            Some(ChannelMsg::ExtendedData { data, .. }) => {
                self.stderr += str::from_utf8(&data).unwrap()
            }
            Some(ChannelMsg::ExitStatus { exit_status }) => self.status = Some(exit_status),
            Some(ChannelMsg::Close) | None => return false,
            Some(_) => {}
        }
        true
    }

    pub(super) fn text(&self) -> String {
        Vec::from_iter(self.emulator.screen().rows(0, u16::MAX)).join("\n")
    }

    /// Reads until the screen `holds`, and gives whether it came to that.
    pub(super) async fn comes_to(&mut self, holds: impl Fn(&str) -> bool) -> bool {
        let looking = async { while !holds(&self.text()) && self.read().await {} };
        tokio::time::timeout(TIMEOUT, looking).await.is_ok() && holds(&self.text())
    }

    pub(super) async fn sees(&mut self, text: &str) -> bool {
        self.comes_to(|screen| screen.contains(text)).await
    }

    #[track_caller]
    pub(super) fn see(&mut self, text: &str) -> &mut Self {
        let is_seen = RUNTIME.block_on(self.sees(text));
        assert!(is_seen, "no {text:?} on\n{}\n{}", self.text(), self.stderr);
        self
    }

    pub(super) fn send(&mut self, bytes: &str) -> &mut Self {
        // The server may hang up half way.
        let _ = RUNTIME.block_on(self.channel.data(bytes.as_bytes()));
        self
    }

    pub(super) fn press(&mut self, keys: &str) -> &mut Self {
        self.send(&typed(keys))
    }

    pub(super) fn play(&mut self, mv: &str) -> &mut Self {
        self.see("Your turn")
            .send(&format!(":{mv}\r"))
            .see(&format!("played {mv}."))
    }

    pub(super) fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        let side = |cells: u16| cells.min(500).try_into().unwrap();
        self.emulator
            .screen_mut()
            .set_size(side(rows), side(columns));
        let changed = self
            .channel
            .window_change(columns.into(), rows.into(), 0, 0);
        RUNTIME.block_on(changed).unwrap();
        self
    }

    /// Reads to the end, and gives the exit status.
    pub(super) fn ended(&mut self) -> Option<u32> {
        let reading =
            async { tokio::time::timeout(TIMEOUT, async { while self.read().await {} }).await };
        RUNTIME.block_on(reading).unwrap();
        self.status
    }

    /// The visit ends in failure, with these words and a terminal that is as it was.
    #[track_caller]
    pub(super) fn is_told(&mut self, why: &str) {
        assert_eq!(self.ended(), Some(1), "{}", self.stderr);
        assert!(self.stderr.contains(why), "{}", self.stderr);
        assert!(!self.emulator.screen().alternate_screen());
    }
}
