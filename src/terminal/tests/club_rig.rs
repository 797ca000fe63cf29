//! Several screens around one lobby, with no thread or network between them.

use std::time::Duration;

use super::rig::Rig;
use crate::app::{Destination, Event, Start, AppMode};
use crate::games::GameKind;
use crate::lobby::{GuestId, Lobby, Output};
use crate::testing::member;

pub(super) const ANN: usize = 0;
pub(super) const BOB: usize = 1;
pub(super) const EVE: usize = 2;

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
            lobby: Lobby::new(1),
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
                Destination::Room(game, "den".into(), Box::new(settings.clone())),
            );
        }
        club
    }

    pub(super) fn join(&mut self, name: &str, destination: Destination) -> usize {
        let config = format!("player.name = '{name}'\n{}", self.config);
        let mut rig = Rig::at(AppMode::Club, &config, Start::Menu);
        let member = member(name, name);
        let effects = rig.app.enter(destination);
        rig.carry_out(effects);
        self.guests.push((self.lobby.arrive(member, self.now), rig));
        self.settle();
        self.guests.len() - 1
    }

    pub(super) fn settle(&mut self) {
        loop {
            for (id, rig) in &mut self.guests {
                for request in rig.requests.drain(..) {
                    self.lobby.ask(*id, request, self.now);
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
