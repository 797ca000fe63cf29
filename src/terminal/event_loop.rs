//! Waiting for messages, and drawing when they have changed something.

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::disk::Disk;
use super::output::Output;
use super::worker::Workers;
use super::{Message, Sender, capabilities, input};
use crate::app::{App, Effect, Event};
use crate::ui::{self, Themes, View};

/// A burst of input is drawn at least once in this many messages.
const LONGEST_BATCH: usize = 256;

pub(super) struct EventLoop<'a> {
    app: App,
    view: View,
    terminal: Terminal<CrosstermBackend<Output>>,
    /// The screen no longer shows the app.
    is_stale: bool,
    started: Instant,
    workers: Workers,
    disk: &'a Disk,
}

impl<'a> EventLoop<'a> {
    pub(super) fn new(
        app: App,
        themes: Themes,
        disk: &'a Disk,
        sender: Sender,
    ) -> io::Result<Self> {
        let capabilities = capabilities::detect(|name| std::env::var(name).ok());
        input::start(
            capabilities,
            app.session().settings.display.glyphs,
            sender.clone(),
        )?;
        Ok(Self {
            app,
            view: View::new(capabilities, themes),
            terminal: Terminal::new(CrosstermBackend::new(Output::new(capabilities.colours)))?,
            is_stale: true,
            started: Instant::now(),
            workers: Workers::start(sender),
            disk,
        })
    }

    pub(super) fn run(
        mut self,
        first_effects: Vec<Effect>,
        messages: &Receiver<Message>,
    ) -> io::Result<()> {
        self.draw()?;
        if self.carry_out(first_effects).is_break() {
            return Ok(());
        }
        loop {
            let first = match self.view.next_frame() {
                Some(wait) => messages.recv_timeout(wait).ok(),
                None => Some(messages.recv().unwrap_or(Message::Terminate)),
            };
            for message in first
                .into_iter()
                .chain(messages.try_iter())
                .take(LONGEST_BATCH)
            {
                if self.handle(message)?.is_break() {
                    return Ok(());
                }
            }
            self.draw()?;
        }
    }

    fn handle(&mut self, message: Message) -> io::Result<ControlFlow<()>> {
        let mut event = None;
        match message {
            Message::App(received) => event = Some(received),
            Message::Click { column, row } => {
                // A click means what is on the screen after the keys before it.
                if self.is_stale {
                    self.draw()?;
                }
                event = self.view.input_at(column, row).map(Event::Click);
            }
            Message::Resized => {}
            Message::LightBackground(is_light) => {
                self.view.capabilities.light_background = is_light
            }
            #[cfg(unix)]
            Message::WideSymbols => {
                self.view.capabilities.wide_symbols = true;
                self.forget_screen()?;
            }
            #[cfg(unix)]
            Message::Suspend => {
                super::mode::leave();
                super::signals::suspend();
                super::mode::enter()?;
                self.forget_screen()?;
            }
            #[cfg(unix)]
            Message::Continued => {
                super::mode::reenter()?;
                self.forget_screen()?;
            }
            Message::Terminate => return Ok(ControlFlow::Break(())),
        }
        self.is_stale = true;
        let effects = event.map(|event| self.app.update(event, self.started.elapsed()));
        Ok(self.carry_out(effects.unwrap_or_default()))
    }

    fn carry_out(&mut self, effects: Vec<Effect>) -> ControlFlow<()> {
        for effect in effects {
            match effect {
                Effect::Think(ticket, job, budget) => self.workers.think(ticket, *job, budget),
                Effect::StopThinking(lane) => self.workers.stop(lane),
                Effect::Store(errand) => self.disk.send(*errand),
                Effect::Quit => return ControlFlow::Break(()),
            }
        }
        ControlFlow::Continue(())
    }

    /// Only the cells that differ from the last frame are sent.
    fn draw(&mut self) -> io::Result<()> {
        self.terminal.draw(|frame| {
            ui::draw(
                &self.app,
                &mut self.view,
                frame.buffer_mut(),
                Instant::now(),
            )
        })?;
        self.is_stale = false;
        Ok(())
    }

    /// Makes the next frame a whole one. `Terminal::clear` would wait for the cursor's position.
    #[cfg(unix)]
    fn forget_screen(&mut self) -> io::Result<()> {
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }
}
