//! The state machine: an [`Event`] goes in, the state changes, and [`Effect`]s come out.
//!
//! Nothing here draws, waits or touches the disk, so every screen can be tested as plain data.

mod cursor;
mod effect;
mod event;
pub(crate) mod help;
mod keyboard;
pub(crate) mod keys;
mod launch;
pub(crate) mod menu;
pub(crate) mod play;
pub(crate) mod popup;
pub(crate) mod puzzles;
pub(crate) mod review;
pub(crate) mod saved;
mod screen;
mod selection;
mod session;
pub(crate) mod settings;
pub(crate) mod setup;
pub(crate) mod solving;
pub(crate) mod statistics;
mod stored;

pub(crate) use cursor::Cursor;
pub(crate) use effect::{Effect, Errand, Job, Seating, Ticket};
pub(crate) use event::{Answer, Event, Input, Key, Stored};
use keyboard::Keyboard;
use keys::Action;
pub(crate) use launch::{Launch, Start, Surroundings};
use menu::Menu;
use play::Play;
use popup::{Popup, Reaction};
pub(crate) use screen::Screen;
use screen::{Controller, Next};
pub(crate) use selection::Selection;
pub(crate) use session::{Session, Tone};

use crate::store::Settings;
use crate::text::tr;

pub(crate) struct App {
    screen: Screen,
    /// The screens that Esc returns to, the nearest last.
    beneath: Vec<Screen>,
    popup: Option<Popup>,
    keyboard: Keyboard,
    session: Session,
}

impl App {
    /// The app at its first screen, and the effects that this screen needs.
    pub(crate) fn new(
        settings: Settings,
        surroundings: Surroundings,
        start: Start,
    ) -> (Self, Vec<Effect>) {
        let session = Session::new(settings, surroundings);
        let mut app = Self {
            screen: Screen::Menu(Menu::new(&session)),
            beneath: Vec::new(),
            popup: None,
            keyboard: Keyboard::default(),
            session,
        };
        let session = &mut app.session;
        let first = match start {
            Start::Menu => Next::Menu,
            Start::New {
                game,
                players: None,
            } => Play::from_settings(game, session).begin(),
            Start::New {
                game,
                players: Some(players),
            } => Play::between(game, players, session).begin(),
            Start::Open { file, opened } => stored::open(&file, opened, true, session),
        };
        app.go(first);
        app.session.send(Errand::LoadProgress);
        let effects = app.session.take_effects();
        (app, effects)
    }

    pub(crate) fn screen(&self) -> &Screen {
        &self.screen
    }

    pub(crate) fn popup(&self) -> Option<&Popup> {
        self.popup.as_ref()
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    pub(crate) fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Key(key) => self.press(key),
            Event::Paste(text) => self.paste(&text),
            Event::Click(input) => {
                self.session.clear_notices();
                self.deliver(input);
            }
            Event::Answer(ticket, answer) => {
                if self.session.redeem(ticket, &answer) {
                    self.screen.controller().answer(answer, &mut self.session);
                }
            }
            Event::Stored(news) => {
                let next = stored::receive(news, &mut self.screen, &mut self.session);
                self.go(next);
            }
        }
        self.session.take_effects()
    }

    fn press(&mut self, key: Key) {
        self.session.clear_notices();
        let latin = self.keyboard.translate(key, self.session.language());
        let claimed = self
            .popup
            .as_ref()
            .and_then(|popup| popup.claim(key, latin));
        if let Some(input) = claimed.or_else(|| keys::action_for(latin).map(Input::Action)) {
            self.deliver(input);
        }
    }

    /// Pasted text is only ever text: as keys it could resign or quit.
    fn paste(&mut self, text: &str) {
        self.session.clear_notices();
        match &mut self.popup {
            Some(Popup::Prompt(prompt)) => prompt.paste(text),
            Some(Popup::Dialog(_)) | None => self.session.warn(tr!("frame.paste_ignored")),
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
        let session = &mut self.session;
        let opened = match input {
            Input::Action(Action::Quit) => {
                session.quit();
                return Next::Stay;
            }
            Input::Action(Action::MainMenu) => return Next::Menu,
            Input::Errand(errand) => {
                session.send(*errand);
                return Next::Stay;
            }
            Input::Action(Action::Help) => Screen::Help(help::Help::default()),
            Input::Action(Action::Open) => Screen::Saved(saved::SavedGames::default()),
            Input::Action(Action::Settings) => Screen::Settings(settings::SettingsForm::default()),
            input => return self.screen.controller().handle(input, session),
        };
        let is_open =
            |screen: &Screen| std::mem::discriminant(screen) == std::mem::discriminant(&opened);
        if is_open(&self.screen) {
            Next::Stay
        } else if self.beneath.last().is_some_and(is_open) {
            Next::Back
        } else {
            Next::Open(Box::new(opened))
        }
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Stay => return,
            Next::Popup(popup) => {
                self.popup = Some(popup);
                return;
            }
            Next::Open(screen) => self
                .beneath
                .push(std::mem::replace(&mut self.screen, *screen)),
            Next::Back if let Some(screen) = self.beneath.pop() => self.screen = screen,
            Next::Back | Next::Menu => {
                self.beneath.clear();
                self.screen = Screen::Menu(Menu::new(&self.session));
            }
            Next::Begin(screen) => {
                self.beneath.clear();
                self.screen = *screen;
            }
        }
        self.popup = None;
        self.session.stop_thinking();
        self.screen.controller().show(&mut self.session);
    }
}
