//! Pages around one lobby, with no network between them.

mod groups;
mod tables;

use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::ai::{Budget, Cancel};
use crate::app::Task;
use crate::games::bingo::Card;
use crate::lobby::{GuestId, Lobby, Output, RoomCommand};
use crate::players::{Lineup, PlayerSpec};
use crate::referee::{ByPlayer, Command};
use crate::runtime::TaskRunner;
use crate::testing::{dealer, proptest_config};

const ANN: usize = 0;
const BOB: usize = 1;
const EVE: usize = 2;

struct Browser {
    guest: GuestId,
    page: Page,
    /// Every page that it has been sent.
    seen: Vec<String>,
    downloads: Vec<Download>,
}

struct Club {
    lobby: Lobby,
    browsers: Vec<Browser>,
    now: Duration,
    /// The computer's turns, if it is not to answer at once.
    held: Option<Vec<crate::lobby::ComputerTurn>>,
}

fn think(task: Task) -> Answer {
    let mut answers = Vec::new();
    TaskRunner::default().run(task, &Budget::nodes(300), &Cancel::default(), |answer| {
        answers.push(answer)
    });
    answers.remove(0)
}

impl Club {
    /// Ann, Bob and Eve, each at the home page.
    fn new() -> Self {
        let mut club = Self {
            lobby: Lobby::new(dealer()),
            browsers: Vec::new(),
            now: Duration::ZERO,
            held: None,
        };
        for who in [ANN, BOB, EVE] {
            let browser = club.connect(who);
            club.browsers.push(browser);
            club.click(who, "go")
                .click(who, &format!("rename {}", ["ann", "bob", "eve"][who]));
        }
        club
    }

    /// Ann and Bob in a room with these settings, and Eve watching.
    fn playing(game: &str, settings: &str) -> Self {
        let mut club = Self::new();
        club.click(ANN, &format!("go {game}"));
        for setting in settings.split_whitespace().chain(["first=human"]) {
            club.click(ANN, &format!("setting {setting}"));
        }
        club.click(ANN, "play-friend")
            .click(BOB, &format!("go {game}/ann"))
            .click(EVE, &format!("go {game}/ann"));
        club
    }

    fn connect(&mut self, who: usize) -> Browser {
        let (guest, member) = self
            .lobby
            .arrive_by_browser(format!("key{who}"), None, self.now);
        let page = Page::new(
            Site::Club(Arc::default()),
            "http://club/".into(),
            Language::English,
            member.name,
            1,
        );
        Browser {
            guest,
            page,
            seen: Vec::new(),
            downloads: Vec::new(),
        }
    }

    /// The connection ends, and after `seconds` the browser comes back to the address that it shows.
    fn reload(&mut self, who: usize, seconds: u64) -> &mut Self {
        let path = self.browsers[who].page.route();
        self.lobby.depart(self.browsers[who].guest, self.now);
        self.now += Duration::from_secs(seconds);
        self.lobby.tick(self.now);
        self.browsers[who] = self.connect(who);
        self.click(who, &format!("go {path}"))
    }

    fn click(&mut self, who: usize, words: &str) -> &mut Self {
        let (control, value) = words.split_once(' ').unwrap_or((words, ""));
        self.send(
            who,
            Event::Click(serde_json::from_value(serde_json::json!([control, value])).unwrap()),
        );
        self.settle()
    }

    fn send(&mut self, who: usize, event: Event) {
        for effect in self.browsers[who].page.update(event, self.now) {
            match effect {
                Effect::Lobby(message) => {
                    self.lobby
                        .receive(self.browsers[who].guest, message, self.now)
                }
                Effect::Advise(situation) => {
                    self.send(who, Event::Advice(think(Task::Advise(*situation))))
                }
                Effect::Download(file) => self.browsers[who].downloads.push(file),
                Effect::Store(_) => {}
            }
        }
        let browser = &mut self.browsers[who];
        browser
            .seen
            .push(browser.page.title() + &browser.page.html());
    }

    fn answer(&mut self, turn: crate::lobby::ComputerTurn) {
        let lineup = Lineup::new(
            ByPlayer::from_fn(|_| PlayerSpec::BuiltIn(turn.opponent)),
            &mut Random::seed_from_u64(turn.number),
        );
        if let Answer::Turn(_, command) = think(Task::Move {
            lineup,
            player: turn.player,
            situation: turn.situation,
            min_delay: Duration::ZERO,
        }) {
            self.lobby
                .computer_acts(&turn.room, turn.number, command, self.now);
        }
    }

    fn settle(&mut self) -> &mut Self {
        while let outputs = self.lobby.take_outputs()
            && !outputs.is_empty()
        {
            for output in outputs {
                match output {
                    Output::Tell(to, message)
                        if let Some(who) = self.browsers.iter().position(|it| it.guest == to) =>
                    {
                        self.send(who, Event::Lobby(message))
                    }
                    Output::Write(write) => self.lobby.written(&write, self.now),
                    Output::Think(turn) if let Some(held) = &mut self.held => held.push(*turn),
                    Output::Think(turn) => self.answer(*turn),
                    Output::Tell(..) | Output::Dismiss(..) => {}
                }
            }
        }
        self
    }

    /// Ann and Bob in turn.
    fn play(&mut self, moves: &str) -> &mut Self {
        for (turn, name) in moves.split(' ').enumerate() {
            self.click(turn % 2, &format!("play {name}"));
        }
        self
    }

    #[track_caller]
    fn shows(&mut self, who: usize, text: &str) -> &mut Self {
        let page = self.browsers[who].seen.last().unwrap();
        assert!(page.contains(text), "no {text:?} in {page}");
        self
    }

    fn game(&self, who: usize) -> &GameView {
        match &self.browsers[who].page.screen {
            Screen::Table(table) => &table.room.game,
            _ => panic!("{}", self.browsers[who].page.html()),
        }
    }
}
