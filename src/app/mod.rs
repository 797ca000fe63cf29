//! The state machine: an [`Event`] goes in, the state changes, and [`Effect`]s come out.
//!
//! Nothing here draws, waits or touches the disk, so every screen can be tested as plain data.

pub(crate) mod attempt;
pub(crate) mod collection;
mod cursor;
mod effect;
mod event;
pub(crate) mod help;
pub(crate) mod invitation;
mod keyboard;
mod launch;
pub(crate) mod lesson;
pub(crate) mod lessons;
pub(crate) mod lobby;
pub(crate) mod menu;
mod online;
mod opening;
pub(crate) mod party;
pub(crate) mod play;
pub(crate) mod popup;
pub(crate) mod puzzle;
pub(crate) mod puzzles;
mod reading;
mod replies;
pub(crate) mod review;
pub(crate) mod saved;
mod saving;
mod screen;
mod selection;
mod session;
pub(crate) mod settings;
pub(crate) mod setup;
pub(crate) mod statistics;
pub(crate) mod study;
mod text_field;
pub(crate) mod tournament;

use std::mem::discriminant;
use std::time::Duration;

pub(crate) use cursor::Cursor;
pub(crate) use effect::{
    Effect, Hosted, Hosting, SaveAs, Source, StoreRequest, Task, TaskId, WorkerSlot,
};
pub(crate) use event::{Answer, Event, Input, StoreReply};
pub(crate) use invitation::Invitation;
use keyboard::Keyboard;
pub(crate) use launch::{AppMode, Environment, Launch, Start};
use menu::Menu;
use play::{Play, SourceEvent};
use popup::{Popup, Reaction};
use screen::{Controller, Transition};
pub(crate) use screen::{Screen, ScreenKind, ScreenRef};
pub(crate) use selection::Selection;
pub(crate) use session::{Session, Tone};
pub(crate) use text_field::TextField;

use crate::formats::{Opened, ReadProgress};
use crate::games::GameKind;
use crate::games::gomoku::Rule;
use crate::keys::{Action, Key};
use crate::store::Settings;
use crate::text::tr;

pub(crate) struct App {
    menu: Menu,
    /// The current game. It is not in `screens`, because it keeps running behind them.
    game: Option<Box<Play>>,
    /// The screens that are open over the game or the menu. The last one is visible.
    screens: Vec<Screen>,
    popup: Option<Popup>,
    /// A pasted game that waits while the user is asked whether to leave the current one.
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
            Start::Menu => Transition::Menu,
            Start::Online(message) => {
                session.send_to_lobby(message);
                Transition::Menu
            }
            Start::Party(address) => invitation::host(Hosted::Party(address), session),
            Start::New {
                game,
                players: None,
            } => Play::from_settings(game, session).begin(),
            Start::New {
                game,
                players: Some(players),
            } => Play::between(game, players, session).begin(),
            Start::Open(opened) => app.route_opened(opened, false),
            Start::Pasted(opened) => app.route_opened(opened, true),
        };
        app.apply_transition(first);
        app.session.send(StoreRequest::LoadProgress);
        app.session.send(StoreRequest::LoadCustomGame);
        app.session.send(StoreRequest::CleanUp);
        let effects = app.session.take_effects();
        (app, effects)
    }

    pub(crate) fn front(&self) -> ScreenRef<'_> {
        match (self.screens.last(), &self.game) {
            (Some(screen), _) => ScreenRef::Screen(screen),
            (None, Some(play)) => ScreenRef::Game(play),
            (None, None) => ScreenRef::Menu(&self.menu),
        }
    }

    /// The kind of game that the visible screen is about, if it is about one.
    pub(crate) fn subject(&self) -> Option<GameKind> {
        match self.screens.last() {
            Some(Screen::Setup(setup)) => Some(setup.game),
            Some(Screen::Review(review)) => Some(review.document.kind()),
            Some(Screen::Study(study)) => Some(study.document.kind()),
            Some(Screen::Statistics(page)) => Some(page.game()),
            Some(Screen::Puzzle(puzzle)) => Some(puzzle.attempt.kind()),
            Some(Screen::Lesson(lesson)) => Some(lesson.attempt.kind()),
            None | Some(Screen::Help(_)) => self.game.as_ref().map(|play| play.view.kind()),
            Some(_) => None,
        }
    }

    /// The game whose rules `?` shows. `None` where the keys are more likely to be wanted.
    fn subject_of_help(&self) -> Option<GameKind> {
        match self.front() {
            ScreenRef::Menu(menu) => Some(menu.pictured_game(&self.session)),
            ScreenRef::Screen(Screen::Review(_) | Screen::Study(_)) => None,
            _ => self.subject(),
        }
    }

    /// The rule of the Gomoku game that is on the screen, or else of the one that would start.
    fn rule_of_help(&self) -> Rule {
        let configured = |settings: &Settings| settings.variant(GameKind::Gomoku).rule();
        let shown = match self.front() {
            ScreenRef::Screen(Screen::Setup(setup)) => configured(&setup.settings),
            ScreenRef::Screen(Screen::Review(review)) => review.document.record.variant().rule(),
            ScreenRef::Screen(Screen::Study(study)) => study.record().variant().rule(),
            ScreenRef::Menu(menu) if menu.selected == menu::Item::Continue => {
                let latest = self.session.latest.as_ref();
                latest.and_then(|document| document.record.variant().rule())
            }
            _ => self
                .game
                .as_ref()
                .and_then(|play| play.view.position.rule()),
        };
        shown
            .or_else(|| configured(&self.session.settings))
            .unwrap_or_default()
    }

    /// The visible screen and the session, borrowed together.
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

    /// Handles one event, and returns the effects to carry out. `now` is the time since the start.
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
                if self.session.accept_answer(task_id, &answer) {
                    self.handle_answer(answer);
                }
            }
            Event::Store(reply) => {
                let next = self.handle_store_reply(reply);
                self.apply_transition(next);
            }
            Event::Lobby(message) => {
                let next = self.handle_server_message(message);
                self.apply_transition(next);
            }
        }
        // Close a dialog about the game if the game has just ended.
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

    /// How soon the app needs an [`Event::Tick`]. `None` unless something waits for a time.
    pub(crate) fn next_tick(&self, now: Duration) -> Option<Duration> {
        if !self.session.readings.is_empty() {
            return Some(ReadProgress::REDRAW_EVERY);
        }
        if let Some(Screen::Invitation(page)) = self.screens.last()
            && page.is_first
        {
            return page
                .time_to_advice(self.session.now)
                .map(|left| left.saturating_sub(now.saturating_sub(self.session.now)));
        }
        let clocks = self.game.as_ref()?.view.clocks?;
        let clocks = clocks.after(now.saturating_sub(self.session.now));
        let wait = match self.front() {
            ScreenRef::Game(_) => clocks.next_change()?,
            ScreenRef::Menu(_) | ScreenRef::Screen(_) => clocks.left[clocks.running?],
        };
        // In a room the lobby decides when time has run out, so do not keep ticking at zero.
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
            (Some(popup), ..) => popup.input_for_key(key, latin),
            (None, Some(Screen::Collection(_)), _) => TextField::input_for_key(key),
            (None, ..) => None,
        };
        // A letter of another script may have a binding of its own.
        let own_script = matches!(key, Key::Char(letter) if !letter.is_ascii()).then_some(key);
        let action = own_script
            .into_iter()
            .chain([latin])
            .find_map(|key| self.session.settings.keys.action_for(key));
        if let Some(input) = claimed.or(action.map(Input::Action)) {
            self.deliver(input);
        }
    }

    fn deliver(&mut self, input: Input) {
        if input == Input::Action(Action::Back) && self.session.reading_percent().is_some() {
            return self.session.cancel_reading();
        }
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
        self.apply_transition(next);
    }

    /// Handles the inputs that mean the same everywhere, and passes the rest to the visible screen.
    fn dispatch(&mut self, input: Input) -> Transition {
        if input == Input::Confirmed(Action::Open)
            && let Some(pasted) = self.pasted.take()
        {
            return self.route_opened(*pasted, true);
        }
        let help = help::Help::about(
            self.subject_of_help(),
            self.game.as_ref().map(|play| &play.view),
            self.rule_of_help(),
        );
        let reason_to_stay = self.reason_to_stay();
        let (front, session) = self.controller();
        let opened = match input {
            Input::Action(Action::Quit) => {
                self.menu.remember(&mut self.session);
                self.notify_game(SourceEvent::Leaving);
                self.session.quit();
                return Transition::Stay;
            }
            Input::Action(Action::Numbers) => {
                session.settings.display.numbers ^= true;
                return Transition::Stay;
            }
            Input::Action(Action::MainMenu) => {
                if self.room().is_some_and(|room| room.allowed.resign) {
                    self.session.tell(tr!("lobby.seat_kept"));
                }
                return Transition::Menu;
            }
            Input::Offer(offer) => return popup::take_offer(*offer, session),
            Input::Action(Action::Open) if let Some(why) = reason_to_stay => {
                session.warn(why);
                return Transition::Stay;
            }
            Input::Store(request) => {
                session.send(*request);
                return Transition::Stay;
            }
            Input::Ask(purpose) => return popup::Prompt::show(purpose, String::new()),
            Input::Action(Action::Help) => Screen::Help(help),
            Input::Action(Action::Open) => Screen::Saved(saved::SavedGames::default()),
            Input::Action(Action::Settings) => Screen::Settings(settings::SettingsForm::default()),
            input => return front.handle(input, session),
        };
        let is_open = |screen: &Screen| discriminant(screen) == discriminant(&opened);
        match &self.screens[..] {
            [.., front] if is_open(front) => Transition::Stay,
            [.., beneath, _] if is_open(beneath) => Transition::Back,
            _ => opened.open(),
        }
    }

    fn apply_transition(&mut self, next: Transition) {
        match next {
            Transition::Stay => return,
            Transition::Popup(popup) => {
                self.popup = Some(popup);
                return;
            }
            Transition::Menu
                if self.session.mode == AppMode::Friend
                    && (self.game.is_some() || self.is_in_group()) =>
            {
                return self.session.quit();
            }
            Transition::PlayOn(_) if let Some(why) = self.reason_to_stay() => {
                return self.session.warn(why);
            }
            _ if next.begins_new_work() && !self.session.check_space() => return,
            Transition::Open(screen) => self.screens.push(*screen),
            Transition::Back => {
                if let Some(Screen::Review(closed)) = self.screens.pop()
                    && let Some(review) = closed.document.review
                {
                    let (front, session) = self.controller();
                    front.take_review(review, session);
                }
            }
            Transition::Annotate(moves) => {
                self.apply_transition(Transition::Back);
                if let Some(Screen::Study(study)) = self.screens.last_mut() {
                    study.add_review(moves, &mut self.session);
                }
            }
            Transition::PlayOn(mut play) => {
                if let Some(Screen::Study(study)) = self.screens.pop() {
                    play.origin = Some(study);
                }
                self.replace_game(Some(play));
            }
            Transition::Return(study) => {
                self.replace_game(None);
                self.screens.push(Screen::Study(study));
            }
            Transition::Enter(screen) => {
                self.close_screens(None);
                self.screens.push(*screen);
            }
            Transition::Menu => self.replace_game(None),
            Transition::Begin(play) => self.replace_game(Some(play)),
        }
        self.popup = None;
        self.session.stop_thinking(WorkerSlot::Coach);
        let (front, session) = self.controller();
        front.show(session);
    }

    /// Like [`Self::close_screens`], and leaves the lobby unless `game` is played there.
    fn replace_game(&mut self, game: Option<Box<Play>>) {
        if game.as_ref().is_none_or(|play| play.room().is_none()) {
            self.leave_lobby();
        }
        self.close_screens(game);
    }

    /// Closes every screen, and puts `game` in place of the one that was being played.
    fn close_screens(&mut self, game: Option<Box<Play>>) {
        self.notify_game(SourceEvent::Leaving);
        self.screens.clear();
        let left = self.game.as_ref().map(|play| play.view.kind());
        self.menu.come_back(left, &mut self.session);
        self.session.stop_thinking(WorkerSlot::Opponent);
        self.game = game;
        self.notify_game(SourceEvent::Shown);
    }
}
