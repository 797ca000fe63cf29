//! What only drawing knows: the terminal's abilities, animations, and what lies under each cell.

use std::time::{Duration, Instant};

use ratatui::layout::{Position, Rect};

use super::look::{Capabilities, Look, Themes};
use super::motion::Motion;
use crate::app::{App, Input};

pub(crate) struct View {
    pub(crate) capabilities: Capabilities,
    themes: Themes,
    pub(super) motion: Motion,
    /// Later entries lie on top. `None` is an area that swallows clicks.
    pub(super) targets: Vec<(Rect, Option<Input>)>,
    pub(super) has_picture: bool,
    /// Our own words that the last frame had no room for. Tests hold this empty at 80x24.
    pub(crate) cut_off: Vec<String>,
}

impl View {
    pub(crate) fn new(capabilities: Capabilities, themes: Themes) -> Self {
        Self {
            capabilities,
            themes,
            motion: Motion::default(),
            targets: Vec::new(),
            has_picture: false,
            cut_off: Vec::new(),
        }
    }

    /// What a click on this cell of the last frame asks for.
    pub(crate) fn input_at(&self, column: u16, row: u16) -> Option<Input> {
        let (_, input) = self
            .targets
            .iter()
            .rfind(|(area, _)| area.contains(Position::new(column, row)))?;
        input.clone()
    }

    pub(crate) fn input_in_picture_at(&self, column: u16, row: u16) -> Option<Input> {
        self.input_at(column, row).filter(|_| self.has_picture)
    }

    pub(crate) fn is_celebrating(&self) -> bool {
        self.motion.is_celebrating()
    }

    pub(crate) fn skip_effects(&mut self) {
        self.motion.skip();
    }

    /// How soon the screen must be drawn again if nothing happens; never, when it is still.
    pub(crate) fn next_frame(&self) -> Option<Duration> {
        self.motion.next_frame()
    }

    pub(super) fn begin_frame(&mut self, app: &App, now: Instant) -> Look {
        self.targets.clear();
        self.cut_off.clear();
        self.motion.observe(app, now);
        Look::choose(
            &app.session().settings.display,
            self.capabilities,
            &self.themes,
        )
    }
}
