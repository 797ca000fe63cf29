//! The arcade in a browser. Like the terminal's app, a [`Page`] is a state machine: an [`Event`] goes
//! in, and [`Effect`]s come out. It runs on the server, and the browser only shows its HTML.

pub(crate) mod assets;
mod click;
mod group;
mod html;
mod new_game;
pub(crate) mod patch;
mod route;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;

pub(crate) use click::{Click, Control};
use group::{PartyPage, TournamentPage};
pub(crate) use html::{not_found, refusal, shell};
use new_game::NewGameForm;
pub(crate) use route::Route;
use table::{Replay, Table};

use crate::ai::Random;
use crate::app::{Answer, Tone};
use crate::coach::{AutoLevel, Statistics};
use crate::document::Document;
use crate::formats::{self, Format};
use crate::games::GameKind;
use crate::lobby::{ClientMessage, GroupId, Listing, RoomView, ServerMessage, Summary, UNNAMED};
use crate::referee::{Difficulty, GameView, Situation};
use crate::store::Settings;
use crate::text::{Language, Phrase, ToPhrase, tr};

/// What the pages of one server have in common.
#[derive(Clone)]
pub(crate) enum Site {
    /// A club, with the settings of a room that is opened by its address.
    Club(Arc<Settings>),
    /// A host's one room or party, with the message that enters it.
    Hosted(ClientMessage),
}

pub(crate) enum Event {
    Click(Click),
    Lobby(ServerMessage),
    Advice(Answer),
    Statistics(Statistics),
    /// The latest stored games, each with its file's name.
    Games(Vec<(String, GameView)>),
    Game(String, Box<Document>),
    Failed(Phrase),
}

#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    Lobby(ClientMessage),
    Advise(Box<Situation>),
    Store(StoreRequest),
    Download(Download),
}

/// A request about the player's own folder on the server.
#[derive(Debug, PartialEq)]
pub(crate) enum StoreRequest {
    Statistics,
    Games,
    Game(String),
    Delete(String),
}

#[derive(Debug, PartialEq, serde::Serialize)]
pub(crate) struct Download {
    name: String,
    text: String,
}

enum Screen {
    /// Nothing but a notice, while a host's table is not entered.
    Blank,
    Home,
    Ladder,
    NewGame(Box<NewGameForm>),
    Table(Box<Table>),
    Party(Box<PartyPage>),
    Tournament(Box<TournamentPage>),
    Games(Vec<(String, GameView)>),
    Game(String, Box<Replay>),
}

/// What one browser shows.
pub(crate) struct Page {
    site: Site,
    /// The address of the home page, for links that are passed on.
    address: String,
    pub(crate) language: Language,
    name: String,
    screen: Screen,
    notice: Option<(Tone, Phrase)>,
    listing: Arc<Listing>,
    own_rooms: Vec<Summary>,
    statistics: Statistics,
    random: Random,
    now: Duration,
    effects: Vec<Effect>,
}

impl Page {
    pub(crate) fn new(
        site: Site,
        address: String,
        language: Language,
        name: String,
        seed: u64,
    ) -> Self {
        Self {
            site,
            address,
            language,
            name,
            screen: Screen::Blank,
            notice: None,
            listing: Arc::default(),
            own_rooms: Vec::new(),
            statistics: Statistics::default(),
            random: Random::seed_from_u64(seed),
            now: Duration::ZERO,
            effects: Vec::new(),
        }
    }

    /// Handles one event, and returns the effects to carry out.
    pub(crate) fn update(&mut self, event: Event, now: Duration) -> Vec<Effect> {
        self.now = now;
        match (event, &mut self.screen) {
            (
                Event::Click(Click {
                    control: Control::Ping,
                    ..
                }),
                _,
            ) => {}
            (Event::Click(click), _) => {
                self.notice = None;
                self.click(&click);
            }
            (Event::Lobby(message), _) => self.receive(message),
            (Event::Advice(answer), Screen::Table(table)) => table.take_advice(answer),
            (Event::Statistics(statistics), _) => self.statistics = statistics,
            (Event::Games(games), Screen::Games(listed)) => *listed = games,
            (Event::Game(file, document), Screen::Games(_)) => {
                self.screen = Screen::Game(file, Box::new(Replay::of(*document)))
            }
            (Event::Failed(why), _) => self.notice = Some((Tone::Warning, why)),
            (Event::Advice(_) | Event::Games(_) | Event::Game(..), _) => {}
        }
        std::mem::take(&mut self.effects)
    }

    /// The address that leads back to what is shown, as after a reload.
    pub(crate) fn route(&self) -> Route {
        match (&self.site, &self.screen) {
            (Site::Hosted(_), _) | (_, Screen::Blank | Screen::Home) => Route::Home,
            (_, Screen::Ladder) => Route::Ladder,
            (_, Screen::NewGame(form)) if form.tournament.is_some() => Route::NewTournament,
            (_, Screen::NewGame(form)) => Route::NewGame(form.game),
            (_, Screen::Party(party)) => Route::Group(GroupId::Party(party.view.name.clone())),
            (_, Screen::Tournament(it)) => {
                Route::Group(GroupId::Tournament(it.view.table.name.clone()))
            }
            (_, Screen::Table(table)) => table.route(),
            (_, Screen::Games(_)) => Route::Games,
            (_, Screen::Game(file, _)) => Route::Game(file.clone()),
        }
    }

    pub(crate) fn is_in_group(&self) -> bool {
        matches!(self.screen, Screen::Party(_) | Screen::Tournament(_))
    }

    /// The opponent that this player's results point to.
    fn level(&self, game: GameKind) -> Difficulty {
        let mut results = self.statistics.results_of(game).peekable();
        // The level of the first game is one that the player chose, unless it is the lowest.
        let chosen = results
            .peek()
            .map(|first| first.level)
            .filter(|&level| level != Difficulty::BEGINNER);
        AutoLevel::level_after(chosen, results)
    }

    fn send(&mut self, message: ClientMessage) {
        self.effects.push(Effect::Lobby(message));
    }

    fn go_to(&mut self, route: Route) {
        let settings = match &self.site {
            Site::Hosted(way_in) => return self.send(way_in.clone()),
            Site::Club(settings) => Arc::clone(settings),
        };
        match &self.screen {
            Screen::Table(table) => self.send(table.way_out()),
            Screen::Party(_) | Screen::Tournament(_) => self.send(ClientMessage::StepAway),
            Screen::Home | Screen::Ladder => self.send(ClientMessage::StopBrowsing),
            _ => {}
        }
        // Until the lobby's answer leads into a room. If that is a refusal, the home page follows.
        self.screen = Screen::Blank;
        match route {
            Route::Home | Route::Ladder => {
                self.screen = if route == Route::Home {
                    Screen::Home
                } else {
                    Screen::Ladder
                };
                self.send(ClientMessage::Browse);
                self.effects.push(Effect::Store(StoreRequest::Statistics));
            }
            Route::NewGame(game) => {
                self.screen = Screen::NewGame(Box::new(NewGameForm::new(
                    game,
                    self.level(game),
                    &settings,
                )))
            }
            Route::Room(room) => self.send(ClientMessage::EnterOrOpen(
                room.name,
                settings.options(room.game),
            )),
            Route::NewTournament => {
                let title = match self.name.starts_with(UNNAMED) {
                    true => tr!("contest.title").plain_text(self.language),
                    false => self.name.clone(),
                };
                self.screen =
                    Screen::NewGame(Box::new(NewGameForm::of_tournament(title, &settings)))
            }
            Route::Group(group) => self.send(group.way_in()),
            Route::Table(room) => self.send(ClientMessage::Enter(room)),
            Route::Watch(room) => self.send(ClientMessage::Watch(room)),
            Route::Games => self.list_games(StoreRequest::Games),
            Route::Game(file) => self.list_games(StoreRequest::Game(file)),
        }
    }

    fn list_games(&mut self, request: StoreRequest) {
        self.screen = Screen::Games(Vec::new());
        self.effects.push(Effect::Store(request));
    }

    fn click(&mut self, click: &Click) {
        match (click.control, &mut self.screen, &self.site) {
            (Control::Go, ..) => self.go_to(Route::parse(&click.value).unwrap_or(Route::Home)),
            (Control::Language, ..) => {
                self.language = Language::from_tag(&click.value).unwrap_or(self.language)
            }
            (Control::Rename, ..) => self.send(ClientMessage::Rename(click.value.clone())),
            (Control::Download, Screen::Table(table), _) => self
                .effects
                .extend(table.replay.as_ref().and_then(download)),
            (Control::Download, Screen::Game(_, replay), _) => {
                self.effects.extend(download(replay))
            }
            (Control::Step, Screen::Game(_, replay), _) => replay.step(click),
            (Control::Delete, Screen::Game(file, _), _) => {
                let request = StoreRequest::Delete(file.clone());
                self.list_games(request);
            }
            (Control::PlayComputer | Control::PlayFriend, Screen::Home, Site::Club(settings))
                if let Some(game) = click.parsed() =>
            {
                let form = NewGameForm::new(game, self.level(game), settings);
                self.send(form.request(click.control, &self.name));
            }
            (Control::HostParty, Screen::Home, _) => self.send(ClientMessage::OpenParty),
            (_, Screen::Party(party), _) => self
                .effects
                .extend(party.click(click, &mut self.random).map(Effect::Lobby)),
            (_, Screen::Tournament(it), _) => self
                .effects
                .extend(it.click(click, self.language).map(Effect::Lobby)),
            (
                Control::PlayComputer | Control::PlayFriend | Control::OpenTournament,
                Screen::NewGame(form),
                _,
            ) => {
                let request = form.request(click.control, &self.name);
                self.send(request);
            }
            (_, Screen::NewGame(form), _) => form.click(click),
            (_, Screen::Table(table), _) => match table.click(click, &mut self.random, self.now) {
                Ok(effects) => self.effects.extend(effects),
                Err(why) => self.notice = Some((Tone::Warning, why)),
            },
            _ => {}
        }
    }

    fn receive(&mut self, message: ServerMessage) {
        let news = match (message, &mut self.screen) {
            (ServerMessage::Entered(room), _) => return self.enter(*room),
            (ServerMessage::EnteredParty(view), screen) => {
                return *screen = Screen::Party(Box::new(PartyPage::new(view)));
            }
            (ServerMessage::EnteredTournament(view), screen) => {
                return *screen = Screen::Tournament(Box::new(TournamentPage::new(view)));
            }
            (ServerMessage::Party(view), Screen::Party(party)) if party.view.name == view.name => {
                if party.update(view) {
                    self.notice = None;
                }
                return;
            }
            (ServerMessage::Tournament(view), Screen::Tournament(it))
                if it.view.table.name == view.table.name =>
            {
                return it.update(view);
            }
            (ServerMessage::File(name, text), _) => {
                return self.effects.push(Effect::Download(Download { name, text }));
            }
            (ServerMessage::Room(room), Screen::Table(table)) if table.room.id == room.id => {
                if table.update(*room, self.now) {
                    self.notice = None;
                }
                return;
            }
            (ServerMessage::Said(player, phrase), Screen::Table(table)) => tr!(
                "table.says",
                name = table.room.game.name(player).short,
                words = phrase.words()
            ),
            (ServerMessage::Declined(player), Screen::Table(table)) => {
                tr!("table.declined", name = table.room.game.name(player).short)
            }
            (ServerMessage::Notice(notice), _) => notice,
            (ServerMessage::Listing(listing), _) => return self.listing = listing,
            (ServerMessage::OwnRooms(rooms), _) => return self.own_rooms = rooms,
            (ServerMessage::Renamed(name), Screen::Party(_) | Screen::Tournament(_)) => {
                return self.name = name;
            }
            (ServerMessage::Renamed(name), _) => {
                self.name = name;
                tr!("web.renamed", name = self.name)
            }
            (ServerMessage::Closed(why), _) => {
                self.screen = Screen::Blank;
                self.fall_back();
                why
            }
            (ServerMessage::Refusal(why), _) => {
                self.fall_back();
                return self.notice = Some((Tone::Warning, why));
            }
            // These are about a place that has been left meanwhile.
            (
                ServerMessage::Room(_)
                | ServerMessage::Said(..)
                | ServerMessage::Declined(_)
                | ServerMessage::Party(_)
                | ServerMessage::Tournament(_),
                _,
            ) => return,
        };
        self.notice = Some((Tone::News, news));
    }

    fn enter(&mut self, room: RoomView) {
        self.screen = Screen::Table(Box::new(Table::new(room, self.now)));
    }

    /// Goes to the home page if there is nothing else to show.
    fn fall_back(&mut self) {
        if let (Screen::Blank, Site::Club(_)) = (&self.screen, &self.site) {
            self.go_to(Route::Home);
        }
    }
}

fn download(replay: &Replay) -> Option<Effect> {
    let record = &replay.document.record;
    let format = Format::for_sharing(record.kind());
    let extension = format.extension();
    Some(Effect::Download(Download {
        name: format!(
            "{}-{}.{extension}",
            record.kind(),
            record.id.as_deref().unwrap_or("game")
        ),
        text: formats::write(&replay.document, format).ok()?.text(),
    }))
}
