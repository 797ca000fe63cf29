//! What only drawing knows: the terminal's abilities, animations, and what lies under each cell.

use std::time::{Duration, Instant};

use ratatui::layout::{Position, Rect};

use super::animation::Animations;
use super::look::{Capabilities, Look, Themes};
use crate::app::{App, Input};

pub(crate) struct View {
    pub(crate) capabilities: Capabilities,
    themes: Themes,
    pub(super) animations: Animations,
    /// The clickable areas of the last frame, topmost last. An area with `None` ignores clicks.
    pub(super) targets: Vec<(Rect, Option<Input>)>,
    pub(super) has_picture: bool,
    /// Messages that did not fit in the last frame. Tests check that there are none at 80x24 or 40x20.
    pub(crate) cut_off: Vec<String>,
}

impl View {
    pub(crate) fn new(capabilities: Capabilities, themes: Themes) -> Self {
        Self {
            capabilities,
            themes,
            animations: Animations::default(),
            targets: Vec::new(),
            has_picture: false,
            cut_off: Vec::new(),
        }
    }

    /// The input that a click on this cell would send.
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
        self.animations.is_celebrating()
    }

    pub(crate) fn skip_effects(&mut self) {
        self.animations.skip();
    }

    /// How soon an animation needs the next frame. `None` if nothing is moving.
    pub(crate) fn next_frame(&self) -> Option<Duration> {
        self.animations.next_frame()
    }

    pub(super) fn begin_frame(&mut self, app: &App, now: Instant) -> Look {
        self.targets.clear();
        self.cut_off.clear();
        self.animations.observe(app, now);
        Look::choose(
            &app.session().settings.display,
            self.capabilities,
            &self.themes,
        )
    }
}
