//! Several screens around one lobby, with no thread or network between them.

use std::time::Duration;

use super::rig::Rig;
use crate::ai::gomoku::balanced_stones;
use crate::app::{AppMode, Event, Hosted, Invitation, Start};
use crate::games::GameKind;
use crate::lobby::{ClientMessage, GuestId, Lobby, Output};
use crate::store::Settings;
use crate::testing::{dealer, member, visitor};

pub(super) const ANN: usize = 0;
pub(super) const BOB: usize = 1;
pub(super) const EVE: usize = 2;

pub(super) fn meet(game: GameKind, room: &str) -> ClientMessage {
    ClientMessage::EnterOrOpen(room.to_owned(), Settings::default().options(game))
}

pub(super) struct Club {
    pub(super) lobby: Lobby,
    pub(super) guests: Vec<(GuestId, Rig)>,
    pub(super) now: Duration,
    /// What every guest's `config.toml` holds.
    pub(super) config: String,
}

impl Default for Club {
    fn default() -> Self {
        Self {
            lobby: Lobby::new(dealer()),
            guests: Vec::new(),
            now: Duration::ZERO,
            config: String::new(),
        }
    }
}

impl Club {
    /// Ann and Bob at one table, with Eve watching.
    pub(super) fn playing(game: GameKind, config: &str) -> Self {
        let mut club = Self {
            config: config.to_owned(),
            ..Self::default()
        };
        let settings = Rig::new(config, Start::Menu).app.session().settings.clone();
        for name in ["ann", "bob", "eve"] {
            club.join(
                name,
                ClientMessage::EnterOrOpen("den".into(), settings.options(game)),
            );
        }
        club
    }

    /// A private lobby for `host`, whose app has just asked to listen for guests.
    pub(super) fn hosted_by(mut host: Rig) -> Self {
        host.send(Event::Listening(Invitation {
            code: "abcdefghij".to_owned(),
            addresses: Vec::from(["192.168.100.200", "127.0.0.1"].map(|it| it.parse().unwrap())),
            ssh_port: 2222,
            web_port: 8222,
            fingerprint: format!("SHA256:{}", "x".repeat(43)),
        }));
        let (mut club, hosting) = (Self::default(), host.hosting.take().unwrap());
        let id = club.lobby.arrive(visitor("", "s"), club.now);
        match hosting.what {
            Hosted::Game(game) => club.lobby.host(id, game, club.now),
            Hosted::Party(_) => {
                club.lobby.host_party(visitor("", "s"));
                club.lobby
                    .receive(id, ClientMessage::EnterParty(String::new()), club.now);
            }
        }
        club.guests.push((id, host));
        club.settle();
        club
    }

    pub(super) fn join(&mut self, name: &str, first_message: ClientMessage) -> usize {
        let config = format!("player.name = '{name}'\n{}", self.config);
        let rig = Rig::at(AppMode::Club, &config, Start::Online(first_message));
        let member = member(name, name);
        self.guests.push((self.lobby.arrive(member, self.now), rig));
        self.settle();
        self.guests.len() - 1
    }

    /// Somebody who follows the invitation to a hosted party by `ssh`.
    pub(super) fn follow_invitation(&mut self) -> usize {
        let rig = Rig::at(
            AppMode::Friend,
            &self.config,
            Start::Online(ClientMessage::EnterParty(String::new())),
        );
        let member = visitor("", &self.guests.len().to_string());
        self.guests.push((self.lobby.arrive(member, self.now), rig));
        self.settle();
        self.guests.len() - 1
    }

    pub(super) fn choose(&mut self, guest: usize, label: &str) -> &mut Self {
        self.rig(guest).choose(label);
        self.settle();
        self
    }

    pub(super) fn settle(&mut self) {
        loop {
            for (id, rig) in &mut self.guests {
                for request in rig.requests.drain(..) {
                    self.lobby.receive(*id, request, self.now);
                    if let Some(board) = self.lobby.opening_wanted(*id) {
                        self.lobby
                            .place_opening(*id, &balanced_stones(&board, 1), self.now);
                    }
                }
            }
            let outputs = self.lobby.take_outputs();
            if outputs.is_empty() {
                return;
            }
            for output in outputs {
                if let Output::Write(write) = &output {
                    self.lobby.written(write, self.now);
                }
                if let Output::Tell(to, news) = output
                    && let Some((_, rig)) = self.guests.iter_mut().find(|(id, _)| *id == to)
                {
                    rig.send(Event::Lobby(news));
                }
            }
        }
    }

    pub(super) fn press(&mut self, guest: usize, keys: &str) -> &mut Self {
        for key in keys.split_whitespace() {
            self.guests[guest].1.press(key);
            self.settle();
        }
        self
    }

    /// Ann and Bob in turn.
    pub(super) fn play(&mut self, moves: &str) -> &mut Self {
        for (guest, mv) in [ANN, BOB].into_iter().cycle().zip(moves.split(' ')) {
            self.press(guest, &format!(":{mv} Enter"));
        }
        self
    }

    pub(super) fn wait(&mut self, seconds: u64) -> &mut Self {
        self.now += Duration::from_secs(seconds);
        self.guests
            .iter_mut()
            .for_each(|(_, rig)| _ = rig.wait(seconds as f64));
        self.lobby.tick(self.now);
        self.settle();
        self
    }

    pub(super) fn drop_line(&mut self, guest: usize) -> &mut Self {
        self.lobby.depart(self.guests[guest].0, self.now);
        self.settle();
        self
    }

    pub(super) fn rig(&mut self, guest: usize) -> &mut Rig {
        &mut self.guests[guest].1
    }

    #[track_caller]
    pub(super) fn shows(&mut self, guest: usize, text: &str) -> &mut Self {
        self.rig(guest).shows(text);
        self
    }
}
