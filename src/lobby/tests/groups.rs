//! A lobby with people around it, and a disk from which it can be started again.

use std::collections::BTreeMap;

use super::*;
use crate::group::{party, tournament};

pub(super) const PEOPLE: [&str; 5] = ["ann", "bob", "cy", "dee", "eve"];

#[derive(Default)]
pub(super) struct Screen {
    pub(super) party: Option<party::View>,
    pub(super) tournament: Option<tournament::View>,
    pub(super) room: Option<RoomView>,
    pub(super) refusal: String,
    pub(super) notice: String,
}

pub(super) struct Club {
    pub(super) lobby: Lobby,
    pub(super) guests: [GuestId; 5],
    pub(super) screens: [Screen; 5],
    pub(super) now: Duration,
    rooms: BTreeMap<String, StoredRoom>,
    pub(super) groups: BTreeMap<String, StoredGroup>,
}

impl Club {
    pub(super) fn new() -> Self {
        let mut lobby = Lobby::new(dealer());
        let guests = PEOPLE.map(|name| lobby.arrive(member(name, name), NOW));
        Self {
            lobby,
            guests,
            screens: Default::default(),
            now: NOW,
            rooms: BTreeMap::new(),
            groups: BTreeMap::new(),
        }
    }

    /// Gives what each person was sent, as it would go over a wire.
    pub(super) fn send(
        &mut self,
        who: usize,
        message: ClientMessage,
    ) -> Vec<(usize, serde_json::Value)> {
        self.screens[who].refusal.clear();
        self.lobby.receive(self.guests[who], message, self.now);
        self.carry_out(usize::MAX)
    }

    pub(super) fn wait(&mut self, seconds: u64) -> Vec<(usize, serde_json::Value)> {
        self.now += Duration::from_secs(seconds);
        self.lobby.tick(self.now);
        self.carry_out(usize::MAX)
    }

    pub(super) fn disconnect(&mut self, who: usize) {
        self.lobby.depart(self.guests[who], self.now);
        self.carry_out(usize::MAX);
    }

    /// The server dies after `outputs` of its outputs, and starts again.
    pub(super) fn restart_after(&mut self, outputs: usize) {
        self.carry_out(outputs);
        let as_read = |stored: &StoredGroup| StoredGroup {
            id: stored.id.clone(),
            ..serde_json::from_str(&serde_json::to_string(stored).unwrap()).unwrap()
        };
        let (rooms, groups) = (
            self.rooms.values().cloned().collect(),
            self.groups.values().map(as_read).collect(),
        );
        self.lobby = Lobby::restore(Vec::new(), &[], rooms, groups, dealer());
        (self.guests, self.screens, self.now) = (
            PEOPLE.map(|name| self.lobby.arrive(member(name, name), NOW)),
            Default::default(),
            NOW,
        );
        self.carry_out(usize::MAX);
    }

    fn carry_out(&mut self, most: usize) -> Vec<(usize, serde_json::Value)> {
        let mut sent = Vec::new();
        for output in self.lobby.take_outputs().into_iter().take(most) {
            let id = |room: &StoredRoom| room.document.record.id.clone().unwrap();
            match output {
                Output::Write(ClubWrite::Room(room)) => _ = self.rooms.insert(id(&room), *room),
                Output::Write(ClubWrite::Archive(room)) => _ = self.rooms.remove(&id(&room)),
                Output::Write(ClubWrite::Group(stored)) => {
                    _ = self.groups.insert(stored.id.clone(), *stored)
                }
                Output::Write(ClubWrite::EndGroup(id)) => _ = self.groups.remove(&id),
                Output::Tell(guest, message)
                    if let Some(who) = self.guests.iter().position(|&it| it == guest) =>
                {
                    sent.push((who, serde_json::to_value(&message).unwrap()));
                    let screen = &mut self.screens[who];
                    match message {
                        ServerMessage::EnteredParty(view) | ServerMessage::Party(view) => {
                            screen.party = Some(view)
                        }
                        ServerMessage::EnteredTournament(view)
                        | ServerMessage::Tournament(view) => {
                            (screen.tournament, screen.room) = (Some(view), None)
                        }
                        ServerMessage::Entered(view) | ServerMessage::Room(view) => {
                            screen.room = Some(*view)
                        }
                        ServerMessage::Notice(news) => screen.notice = news.in_english(),
                        ServerMessage::Refusal(why) => screen.refusal = why.in_english(),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        sent
    }
}
