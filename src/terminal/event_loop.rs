//! The event loop: it waits for messages, updates the app and draws it.
//!
//! A loop knows its terminal only as a writer and a channel, so one process can run many.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use termina::escape::osc::{Osc, Selection};

use super::Message;
use super::pictures::{GraphicsProbe, PlacedImage};
use super::screen::Screen;
use crate::app::{App, Effect, Event, Input};
use crate::keys::Action;
use crate::runtime::Runtime;
use crate::ui::{self, View};

/// A burst of input is drawn at least once in this many messages.
const MAX_BATCH: usize = 256;

/// Why the loop has returned.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Quit,
    Suspend,
    /// The process was resumed after a stop, so the terminal must be set up again.
    #[cfg(unix)]
    Continued,
}

pub(super) struct EventLoop<W> {
    app: App,
    /// The app's effects that have not been carried out yet.
    effects: VecDeque<Effect>,
    view: View,
    screen: Screen<W>,
    probe: GraphicsProbe,
    /// The place on the board that the mouse was last over.
    hovered: Option<Input>,
    /// The app has changed since the last frame.
    is_stale: bool,
    started: Instant,
    has_measured_symbols: bool,
    /// Animations are drawn no more often than this.
    pub(super) min_frame_time: Duration,
    runtime: Runtime,
}

impl<W: Write> EventLoop<W> {
    /// The `runtime` must send its answers to the channel that [`Self::run`] will read.
    pub(super) fn new(
        (app, first_effects): (App, Vec<Effect>),
        view: View,
        (screen, probe): (Screen<W>, GraphicsProbe),
        runtime: Runtime,
    ) -> Self {
        Self {
            app,
            effects: first_effects.into(),
            view,
            screen,
            probe,
            hovered: None,
            is_stale: true,
            started: Instant::now(),
            has_measured_symbols: false,
            min_frame_time: Duration::ZERO,
            runtime,
        }
    }

    pub(super) fn app(&self) -> &App {
        &self.app
    }

    /// Carries out the app's first effects and handles the immediate answers, without drawing.
    pub(super) fn run_first_effects(
        &mut self,
        messages: &Receiver<Message>,
    ) -> io::Result<Option<Stop>> {
        let mut stop = self.run_effects()?;
        while let (None, Ok(message)) = (&stop, messages.try_recv()) {
            stop = self.handle(message)?;
        }
        Ok(stop)
    }

    pub(super) fn write(&mut self, text: &str) -> io::Result<()> {
        self.screen.write(text.as_bytes())
    }

    /// Runs until something stops it. It starts with a full frame, so it can be called again.
    pub(super) fn run(&mut self, messages: &Receiver<Message>) -> io::Result<Stop> {
        let stop = self.run_until_stopped(messages)?;
        self.screen.remove_picture()?;
        Ok(stop)
    }

    fn run_until_stopped(&mut self, messages: &Receiver<Message>) -> io::Result<Stop> {
        self.screen.shown = None;
        self.draw()?;
        if let Some(stop) = self.run_effects()? {
            return Ok(stop);
        }
        loop {
            let tick = self.app.next_tick(self.started.elapsed());
            let frame = self.view.next_frame().map(|it| it.max(self.min_frame_time));
            let first = match frame.into_iter().chain(tick).min() {
                Some(wait) => messages
                    .recv_timeout(wait)
                    .unwrap_or(Message::App(Event::Tick)),
                None => messages.recv().unwrap_or(Message::Terminate),
            };
            for message in std::iter::once(first)
                .chain(messages.try_iter())
                .take(MAX_BATCH)
            {
                if let Some(stop) = self.handle(message)? {
                    return Ok(stop);
                }
            }
            if self.is_stale {
                self.draw()?;
            }
        }
    }

    fn handle(&mut self, message: Message) -> io::Result<Option<Stop>> {
        match message {
            Message::App(event) => self.update(event),
            Message::Click(column, row) => {
                // Draw first, so that the click applies to the screen as the earlier keys left it.
                if self.is_stale {
                    self.draw()?;
                }
                if let Some(input) = self.view.input_at(column, row) {
                    self.update(Event::Click(input));
                }
            }
            Message::Hover(column, row) => {
                // A picture's points do not line up with the cells, so move the cursor to show the
                // target.
                let target = self.view.input_in_picture_at(column, row);
                match std::mem::replace(&mut self.hovered, target.clone()) {
                    before
                        if before != target
                            && let Some(Input::Move(mv)) = target =>
                    {
                        self.update(Event::Hover(mv))
                    }
                    _ => return Ok(None),
                }
            }
            Message::Reply(reply) => self.probe.handle_reply(reply),
            // xterm remembers only its last few sixels, so a window that was hidden comes back with holes.
            Message::Focused if self.screen.shows_sixel() => self.screen.shown = None,
            Message::Focused => return Ok(None),
            Message::Resized(window) => {
                self.probe.resized(window);
                self.screen.size = window.cells;
                self.screen.shown = None;
            }
            Message::LightBackground(is_light) => {
                self.view.capabilities.light_background = is_light
            }
            // Ignore a second answer: it is F3 with a modifier, which sends the same bytes.
            Message::WideSymbols(_) if self.has_measured_symbols => {}
            Message::WideSymbols(are_wide) => {
                self.has_measured_symbols = true;
                self.view.capabilities.wide_symbols = are_wide;
                if are_wide {
                    self.screen.shown = None;
                }
            }
            Message::Suspend => return self.leave(Stop::Suspend),
            #[cfg(unix)]
            Message::Continued => return Ok(Some(Stop::Continued)),
            Message::Terminate => return self.leave(Stop::Quit),
        }
        self.is_stale = true;
        self.run_effects()
    }

    fn leave(&mut self, stop: Stop) -> io::Result<Option<Stop>> {
        self.update(Event::Away);
        Ok(self.run_effects()?.or(Some(stop)))
    }

    fn update(&mut self, event: Event) {
        if matches!(event, Event::Key(_) | Event::Click(_)) {
            // The first key only ends the celebration, so that a double tap starts no game.
            let is_choosing =
                |key| self.app.session().settings.keys.action_for(key) == Some(Action::Choose);
            let only_skips =
                self.view.is_celebrating() && matches!(event, Event::Key(key) if is_choosing(key));
            self.view.skip_effects();
            if only_skips {
                return;
            }
        }
        self.effects
            .extend(self.app.update(event, self.started.elapsed()));
    }

    fn run_effects(&mut self) -> io::Result<Option<Stop>> {
        while let Some(effect) = self.effects.pop_front() {
            match effect {
                Effect::Copy(text) => {
                    let to_clipboard = Osc::SetSelection(Selection::CLIPBOARD, &text);
                    self.screen.write(to_clipboard.to_string().as_bytes())?;
                }
                Effect::Quit => return Ok(Some(Stop::Quit)),
                other => self.runtime.run(other),
            }
        }
        Ok(None)
    }

    fn draw(&mut self) -> io::Result<()> {
        self.is_stale = false;
        self.runtime.disk.before_frame();
        let choice = self.app.session().settings.display.pictures;
        let queries = self.probe.queries(choice);
        if !queries.is_empty() {
            self.screen.write(queries.as_bytes())?;
            self.screen.shown = None;
        }
        let (protocol, cell) = self.probe.protocol_and_cell(choice).unzip();
        self.view.capabilities.picture_cell = cell;
        self.screen.draw(|frame| {
            let picture = ui::draw(&self.app, &mut self.view, frame, Instant::now())?;
            Some(PlacedImage::new(protocol?, picture, frame))
        })
    }
}
