//! A lobby on a real folder, while writes fail and the server is killed.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;

use super::{NOW, command, meet};
use crate::games::AnyMove;
use crate::lobby::{ClientMessage, GuestId, Lobby, Output, ServerMessage};
use crate::referee::{Command, GameView, Record};
use crate::store::faults::Fault;
use crate::store::{ClubStore, ClubWrite, Store, Write};
use crate::testing::{dealer, member, proptest_config};

const PEOPLE: [&str; 4] = ["ann", "bob", "cy", "dee"];

#[derive(Clone, Debug)]
enum Step {
    /// Somebody moves, or resigns, or sits down to a new game.
    Act {
        who: usize,
        resigns: bool,
        pick: Index,
    },
    /// The disk's thread gets to one of the writes that may run.
    Write(Index),
}

/// What people have been told is kept.
#[derive(Default)]
struct Promises {
    moves: BTreeMap<String, Vec<AnyMove>>,
    results: BTreeSet<String>,
    names: BTreeSet<String>,
}

struct Server {
    store: ClubStore,
    lobby: Lobby,
    guests: [GuestId; 4],
    /// The game that each person last saw.
    seen: [Option<GameView>; 4],
    waiting: Vec<ClubWrite>,
}

impl Server {
    fn start(data: &Store) -> Self {
        let store = data.club().unwrap();
        let rooms = store
            .rooms()
            .unwrap()
            .into_iter()
            .map(Result::unwrap)
            .collect();
        let mut lobby = Lobby::restore(
            store.names().unwrap(),
            &store.results().unwrap(),
            rooms,
            Vec::new(),
            dealer(),
        );
        let guests = PEOPLE.map(|name| {
            lobby.admit(&member(name, name)).unwrap();
            let guest = lobby.arrive(member(name, name), NOW);
            lobby.receive(guest, ClientMessage::Return, NOW);
            guest
        });
        Self {
            store,
            lobby,
            guests,
            seen: Default::default(),
            waiting: Vec::new(),
        }
    }

    fn step(&mut self, step: Step, number: usize, promises: &mut Promises) {
        match step {
            Step::Act { who, resigns, pick } => {
                let request = match self.seen[who]
                    .as_ref()
                    .filter(|it| !it.is_over() && it.reader.is_some())
                {
                    Some(_) if resigns => command(Command::Resign),
                    Some(game) => command(Command::Move(*pick.get(&game.position.legal_moves()))),
                    None => self.join_or_open(number),
                };
                self.lobby.receive(self.guests[who], request, NOW);
            }
            Step::Write(pick) => self.write(pick, promises),
        }
        self.carry_out(promises);
    }

    fn join_or_open(&self, number: usize) -> ClientMessage {
        match self.lobby.rooms.values().find(|room| room.is_open()) {
            Some(room) => ClientMessage::Enter(room.id().clone()),
            None => meet(&format!("room{number}")),
        }
    }

    fn write(&mut self, pick: Index, promises: &mut Promises) {
        let may_run = |&at: &usize| {
            !self.waiting[..at]
                .iter()
                .any(|earlier| self.waiting[at].depends_on(earlier))
        };
        let ready = Vec::from_iter((0..self.waiting.len()).filter(may_run));
        if ready.is_empty() || self.store.write(&self.waiting[*pick.get(&ready)]).is_err() {
            return;
        }
        let write = self.waiting.remove(*pick.get(&ready));
        self.lobby.written(&write, NOW);
        match write {
            ClubWrite::Name(member) => _ = promises.names.insert(member.name),
            ClubWrite::Result(result) => _ = promises.results.insert(result.id),
            _ => {}
        }
    }

    fn carry_out(&mut self, promises: &mut Promises) {
        for output in self.lobby.take_outputs() {
            match output {
                Output::Write(write) => {
                    if let ClubWrite::Room(room) = &write
                        && self.store.copy(&write).is_ok()
                    {
                        promises.moves.insert(
                            room.document.record.id.clone().unwrap(),
                            room.document.record.moves().to_vec(),
                        );
                    }
                    self.waiting.retain(|earlier| !write.supersedes(earlier));
                    self.waiting.push(write);
                }
                Output::Tell(guest, ServerMessage::Entered(view) | ServerMessage::Room(view)) => {
                    self.seen[self.guests.iter().position(|&it| it == guest).unwrap()] =
                        Some(view.game);
                }
                Output::Tell(..) | Output::Dismiss(..) | Output::Think(_) => {}
            }
        }
    }

    fn check(&self, promises: &Promises) -> Result<(), TestCaseError> {
        let rooms = self.store.rooms().unwrap().into_iter();
        let mut games = Vec::from_iter(rooms.map(|room| room.unwrap().document.record));
        let results =
            BTreeSet::from_iter(self.store.results().unwrap().into_iter().map(|it| it.id));
        for game in games.iter().filter(|game| !game.is_over()) {
            prop_assert!(
                !results.contains(game.id.as_ref().unwrap()),
                "a rated game is live again"
            );
        }
        for own in PEOPLE.map(|key| Store::at(self.store.guest_folder(key))) {
            let files = own.list_games().unwrap();
            games.extend(files.iter().map(|file| {
                own.open(&file.id, &Default::default())
                    .unwrap()
                    .document
                    .record
            }));
        }
        for (id, moves) in promises.moves.iter().filter(|(_, moves)| !moves.is_empty()) {
            let holds =
                |game: &Record| game.id.as_ref() == Some(id) && game.moves().starts_with(moves);
            prop_assert!(games.iter().any(holds), "{id} has lost some of {moves:?}");
        }
        let names = BTreeSet::from_iter(self.store.names().unwrap().into_iter().map(|it| it.name));
        prop_assert!(promises.results.is_subset(&results) && promises.names.is_subset(&names));
        Ok(())
    }
}

fn any_step() -> impl Strategy<Value = Step> {
    let act = (0..PEOPLE.len(), prop::bool::weighted(0.12), any::<Index>());
    prop_oneof![
        act.prop_map(|(who, resigns, pick)| Step::Act { who, resigns, pick }),
        any::<Index>().prop_map(Step::Write),
    ]
}

proptest! {
    #![proptest_config(proptest_config(30))]

    #[test]
    fn every_move_rating_and_name_that_was_called_kept_outlasts_the_server(
        steps in prop::collection::vec((any_step(), Fault::any()), 100..200),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let (data, mut promises) = (Store::at(folder.path()), Promises::default());
        let mut server = Server::start(&data);
        for (number, (step, fault)) in steps.into_iter().enumerate() {
            if fault.during(|| server.step(step, number, &mut promises)).is_none() {
                drop(server);
                server = Server::start(&data);
            }
            server.check(&promises)?;
        }
    }
}
