//! The state machine: an [`Event`] goes in, the state changes, and [`Effect`]s come out.
//!
//! Nothing here draws, waits or touches the disk, so every screen can be tested as plain data.

pub(crate) mod collection;
mod cursor;
mod effect;
mod event;
pub(crate) mod help;
pub(crate) mod invitation;
mod keyboard;
pub(crate) mod keys;
mod launch;
pub(crate) mod lobby;
pub(crate) mod menu;
mod online;
mod opening;
pub(crate) mod play;
pub(crate) mod popup;
pub(crate) mod puzzles;
mod replies;
pub(crate) mod review;
pub(crate) mod saved;
mod screen;
mod selection;
mod session;
pub(crate) mod settings;
pub(crate) mod setup;
pub(crate) mod solving;
pub(crate) mod statistics;
pub(crate) mod study;

use std::mem::discriminant;
use std::time::Duration;

pub(crate) use cursor::Cursor;
pub(crate) use effect::{Effect, Hosting, Source, StoreRequest, Task, TaskId, WorkerSlot};
pub(crate) use event::{Answer, Event, Input, Key, StoreReply};
pub(crate) use invitation::Invitation;
use keyboard::Keyboard;
use keys::Action;
pub(crate) use launch::{AppMode, Environment, Launch, Start};
use menu::Menu;
use play::{Play, SourceEvent};
use popup::{Popup, Reaction};
use screen::{Controller, Next};
pub(crate) use screen::{Front, Place, Screen};
pub(crate) use selection::Selection;
pub(crate) use session::{Session, Tone};

use crate::formats::Opened;
use crate::games::GameKind;
use crate::store::Settings;

pub(crate) struct App {
    menu: Menu,
    /// The game is no screen of the stack: it goes on whichever of those is in front.
    game: Option<Box<Play>>,
    /// What lies over the game, or over the menu where there is none; the nearest last.
    screens: Vec<Screen>,
    popup: Option<Popup>,
    /// A pasted game that waits for leave to interrupt the one being played.
    pasted: Option<Box<Opened>>,
    keyboard: Keyboard,
    session: Session,
}

impl App {
    /// The app at its first screen, and the effects that this screen needs.
    pub(crate) fn new(
        settings: Settings,
        environment: Environment,
        start: Start,
    ) -> (Self, Vec<Effect>) {
        let session = Session::new(settings, environment);
        let mut app = Self {
            menu: Menu::new(&session),
            game: None,
            screens: Vec::new(),
            popup: None,
            pasted: None,
            keyboard: Keyboard::default(),
            session,
        };
        let session = &mut app.session;
        let first = match start {
            Start::Menu => Next::Menu,
            Start::Online(message) => {
                session.send_to_lobby(message);
                Next::Menu
            }
            Start::New {
                game,
                players: None,
            } => Play::from_settings(game, session).begin(),
            Start::New {
                game,
                players: Some(players),
            } => Play::between(game, players, session).begin(),
            Start::Open(opened) => app.admit(opened, false),
            Start::Pasted(opened) => app.admit(opened, true),
        };
        app.go(first);
        app.session.send(StoreRequest::LoadProgress);
        app.session.send(StoreRequest::LoadCustomGame);
        app.session.send(StoreRequest::Tidy);
        let effects = app.session.take_effects();
        (app, effects)
    }

    pub(crate) fn front(&self) -> Front<'_> {
        match (self.screens.last(), &self.game) {
            (Some(screen), _) => Front::Screen(screen),
            (None, Some(play)) => Front::Game(play),
            (None, None) => Front::Menu(&self.menu),
        }
    }

    /// The game that the screen in front is about, if only one.
    pub(crate) fn subject(&self) -> Option<GameKind> {
        match self.screens.last() {
            Some(Screen::Setup(setup)) => Some(setup.game),
            Some(Screen::Review(review)) => Some(review.document.kind()),
            Some(Screen::Study(study)) => Some(study.document.kind()),
            Some(Screen::Statistics(page)) => Some(page.game()),
            None | Some(Screen::Help(_)) => self.game.as_ref().map(|play| play.view.kind()),
            Some(_) => None,
        }
    }

    /// What is in front, and the session beside it.
    fn controller(&mut self) -> (&mut dyn Controller, &mut Session) {
        let front: &mut dyn Controller = match (self.screens.last_mut(), &mut self.game) {
            (Some(screen), _) => screen.controller(),
            (None, Some(play)) => &mut **play,
            (None, None) => &mut self.menu,
        };
        (front, &mut self.session)
    }

    pub(crate) fn popup(&self) -> Option<&Popup> {
        self.popup.as_ref()
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    /// `now` is the time since the app was made.
    pub(crate) fn update(&mut self, event: Event, now: Duration) -> Vec<Effect> {
        self.session.now = now;
        let is_under_way = |app: &Self| app.game.as_ref().is_some_and(|play| !play.view.is_over());
        let was_under_way = is_under_way(self);
        self.notify_game(SourceEvent::TimePassed);
        match event {
            Event::Tick => {}
            Event::Away => _ = self.notify_game(SourceEvent::Leaving),
            Event::Warning(warning) => self.session.warn(warning),
            Event::Listening(invitation) => self.session.invitation = Some(invitation),
            Event::Key(key) => self.press(key),
            Event::Paste(text) => self.paste(&text),
            Event::Click(input) => {
                self.session.clear_notices();
                self.deliver(input);
            }
            Event::Hover(mv) => self.deliver(Input::Aim(mv)),
            Event::Answer(task_id, answer) => {
                if self.session.redeem(task_id, &answer) {
                    self.handle_answer(answer);
                }
            }
            Event::Store(reply) => {
                let next = self.handle_store_reply(reply);
                self.go(next);
            }
            Event::Lobby(message) => {
                let next = self.handle_server_message(message);
                self.go(next);
            }
        }
        // A question about the game, or a menu for it, is stale once it has ended.
        if was_under_way && !is_under_way(self) && self.screens.is_empty() {
            self.popup
                .take_if(|popup| matches!(popup, Popup::Dialog(_)));
        }
        if let (Some(Popup::Dialog(dialog)), Some(play)) = (&self.popup, &self.game)
            && dialog
                .choices
                .iter()
                .filter_map(|choice| choice.input.as_ref())
                .any(|input| play.has_lapsed(input))
        {
            self.popup = None;
        }
        self.session.take_effects()
    }

    /// How soon the app needs an [`Event::Tick`]; never, unless a clock is running.
    pub(crate) fn next_tick(&self, now: Duration) -> Option<Duration> {
        let clocks = self.game.as_ref()?.view.clocks?;
        let clocks = clocks.after(now.saturating_sub(self.session.now));
        let wait = match self.front() {
            Front::Game(_) => clocks.next_change()?,
            Front::Menu(_) | Front::Screen(_) => clocks.left[clocks.running?],
        };
        // At a table it is the lobby that lets the flag fall.
        (!wait.is_zero() || self.room().is_none()).then_some(wait)
    }

    /// Passes `event` to the game, if there is one. Returns whether a new turn has begun.
    fn notify_game(&mut self, event: SourceEvent) -> bool {
        (self.game.as_mut()).is_some_and(|play| play.notify(event, &mut self.session))
    }

    fn handle_answer(&mut self, answer: Answer) {
        match (answer, &mut self.game) {
            (Answer::Turn(player, command), Some(play)) => {
                play.send(player, command, &mut self.session)
            }
            (Answer::Opening(stones), _) => _ = self.notify_game(SourceEvent::OpeningFound(stones)),
            (advice, _) => {
                let (front, session) = self.controller();
                front.answer(advice, session);
            }
        }
    }

    fn press(&mut self, key: Key) {
        self.session.clear_notices();
        let latin = self.keyboard.translate(key, self.session.language());
        let claimed = match (&self.popup, self.screens.last(), key) {
            (Some(popup), ..) => popup.claim(key, latin),
            (None, Some(Screen::Collection(_)), Key::Char(c)) => Some(Input::Character(c)),
            (None, ..) => None,
        };
        if let Some(input) = claimed.or_else(|| keys::action_for(latin).map(Input::Action)) {
            self.deliver(input);
        }
    }

    fn deliver(&mut self, input: Input) {
        let quits = input == Input::Action(Action::Quit);
        let input = match self
            .popup
            .as_mut()
            .filter(|_| !quits)
            .map(|popup| popup.handle(&input))
        {
            None => input,
            Some(Reaction::Stay) => return,
            Some(Reaction::Close(chosen)) => {
                self.popup = None;
                let Some(chosen) = chosen else { return };
                chosen
            }
        };
        let next = self.dispatch(input);
        self.go(next);
    }

    /// Carries out what means the same on every screen, and hands the rest to this one.
    fn dispatch(&mut self, input: Input) -> Next {
        if input == Input::Confirmed(Action::Open)
            && let Some(pasted) = self.pasted.take()
        {
            return self.admit(*pasted, true);
        }
        let view = self.game.as_ref().map(|play| &play.view);
        let opening = view.and_then(|view| view.instructions().map(|_| view.options.opening()));
        let reason_to_stay = self.reason_to_stay();
        let (front, session) = self.controller();
        let opened = match input {
            Input::Action(Action::Quit) => {
                self.notify_game(SourceEvent::Leaving);
                self.session.quit();
                return Next::Stay;
            }
            Input::Action(Action::Numbers) => {
                session.settings.display.numbers ^= true;
                return Next::Stay;
            }
            Input::Action(Action::MainMenu) => return Next::Menu,
            Input::Action(Action::Open) if let Some(why) = reason_to_stay => {
                session.warn(why);
                return Next::Stay;
            }
            Input::Host(hosting) => {
                session.effect(Effect::Host(hosting));
                return Next::Stay;
            }
            Input::Store(request) => {
                session.send(*request);
                return Next::Stay;
            }
            Input::Action(Action::Help) => Screen::Help(help::Help::about(opening)),
            Input::Action(Action::Open) => Screen::Saved(saved::SavedGames::default()),
            Input::Action(Action::Settings) => Screen::Settings(settings::SettingsForm::default()),
            input => return front.handle(input, session),
        };
        let is_open = |screen: &Screen| discriminant(screen) == discriminant(&opened);
        match &self.screens[..] {
            [.., front] if is_open(front) => Next::Stay,
            [.., beneath, _] if is_open(beneath) => Next::Back,
            _ => opened.open(),
        }
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Stay => return,
            Next::Popup(popup) => {
                self.popup = Some(popup);
                return;
            }
            Next::Menu if self.session.mode == AppMode::Friend && self.game.is_some() => {
                return self.session.quit();
            }
            Next::PlayOn(_) if let Some(why) = self.reason_to_stay() => {
                return self.session.warn(why);
            }
            _ if next.begins_new_work() && !self.session.check_room() => return,
            Next::Open(screen) => self.screens.push(*screen),
            Next::Back => {
                if let Some(Screen::Review(closed)) = self.screens.pop()
                    && let Some(review) = closed.document.review
                {
                    let (front, session) = self.controller();
                    front.take_review(review, session);
                }
            }
            Next::PlayOn(mut play) => {
                if let Some(Screen::Study(study)) = self.screens.pop() {
                    play.origin = Some(study);
                }
                self.replace_game(Some(play));
            }
            Next::Return(study) => {
                self.replace_game(None);
                self.screens.push(Screen::Study(study));
            }
            Next::Menu => self.replace_game(None),
            Next::Begin(play) => self.replace_game(Some(play)),
        }
        self.popup = None;
        self.session.stop_thinking(WorkerSlot::Coach);
        let (front, session) = self.controller();
        front.show(session);
    }

    /// Closes every screen, and puts `game` in place of the one that was being played.
    fn replace_game(&mut self, game: Option<Box<Play>>) {
        self.notify_game(SourceEvent::Leaving);
        if game.as_ref().is_none_or(|play| play.room().is_none()) {
            self.leave_lobby();
        }
        self.screens.clear();
        self.menu = Menu::new(&self.session);
        self.session.stop_thinking(WorkerSlot::Opponent);
        self.game = game;
        self.notify_game(SourceEvent::Shown);
    }
}
