//! Colours and glyphs. Screens draw in true colour and Unicode; one last pass over the finished
//! frame brings it down to what the terminal can show.

mod colour;
mod glyphs;
mod theme;

use std::collections::HashMap;

pub(crate) use colour::ColourDepth;
#[cfg(test)]
pub(crate) use colour::contrast;
pub(super) use colour::mix;
pub(super) use glyphs::Glyphs;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use ratatui::style::{Color, Modifier};
pub(super) use theme::Theme;
pub(crate) use theme::Themes;

use crate::store::{Coordinates, DisplaySettings, GlyphChoice};

/// How visible a new screen is in its first frame.
const FADE_FLOOR: f32 = 0.45;

/// What is known of the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Capabilities {
    pub(crate) colours: ColourDepth,
    pub(crate) unicode: bool,
    pub(crate) light_background: bool,
    /// ★, ● and box lines take two columns, as in many Chinese terminals.
    pub(crate) wide_symbols: bool,
    /// Whether ⬤ is drawn whole, over the blank after it. Other terminals cut it in half.
    pub(crate) large_circles: bool,
    /// The pixels of a cell, if pictures can be shown.
    pub(crate) picture_cell: Option<Size>,
}

#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub(super) theme: Theme,
    pub(super) glyphs: Glyphs,
    pub(super) coordinates: Coordinates,
    pub(super) numbers: bool,
    pub(super) large_circles: bool,
    pub(super) picture_cell: Option<Size>,
    fallback: Theme,
    depth: ColourDepth,
    is_on_light: bool,
}

impl Look {
    pub(super) fn choose(
        display: &DisplaySettings,
        terminal: Capabilities,
        themes: &Themes,
    ) -> Self {
        let automatic = if terminal.light_background {
            "light"
        } else {
            "dark"
        };
        let name = if terminal.colours == ColourDepth::None {
            "mono"
        } else {
            &display.theme
        };
        let glyphs = match display.glyphs {
            GlyphChoice::Ascii => Glyphs::Ascii,
            GlyphChoice::Auto if !terminal.unicode => Glyphs::Ascii,
            _ if terminal.wide_symbols => Glyphs::Wide,
            _ => Glyphs::Unicode,
        };
        let theme = themes
            .get(name)
            .or_else(|| themes.get(automatic))
            .expect("dark and light are built in");
        Self {
            theme,
            glyphs,
            coordinates: display.coordinates,
            numbers: display.numbers,
            large_circles: terminal.large_circles,
            picture_cell: terminal.picture_cell.filter(|_| !theme.is_colourless()),
            fallback: themes.get("light").unwrap_or(theme),
            depth: terminal.colours,
            is_on_light: terminal.light_background,
        }
    }

    /// The look of a picture that is written to a file.
    pub(super) fn for_export(display: &DisplaySettings, themes: &Themes) -> Self {
        let paper = Capabilities {
            colours: ColourDepth::True,
            unicode: true,
            light_background: true,
            wide_symbols: false,
            large_circles: false,
            picture_cell: None,
        };
        Self {
            numbers: true,
            ..Self::choose(display, paper, themes).for_pictures()
        }
    }

    /// This look for a picture, with the light theme's colours in place of the terminal's defaults.
    pub(super) fn for_pictures(self) -> Self {
        Self {
            theme: self.theme.or(self.fallback),
            ..self
        }
    }

    pub(super) fn has_blocks(&self) -> bool {
        self.glyphs == Glyphs::Unicode
    }

    /// Whether half blocks can be painted in blended colours.
    pub(super) fn can_shade(&self) -> bool {
        self.has_blocks() && self.depth >= ColourDepth::Palette && !self.theme.is_colourless()
    }

    /// On a terminal without colours, whether its text is darker than its background.
    pub(super) fn plain_ink_is_dark(&self) -> Option<bool> {
        (self.depth == ColourDepth::None).then_some(self.is_on_light)
    }

    pub(super) fn has_true_colour(&self) -> bool {
        self.depth == ColourDepth::True
    }

    /// Adapts a finished frame to the terminal. `fade_in` is how far the screen has faded in.
    pub(super) fn finish(&self, buffer: &mut Buffer, fade_in: f32) {
        let fades = fade_in < 1.0 && self.has_true_colour();
        let faded = |colour: Color| {
            mix(
                self.theme.background,
                colour,
                FADE_FLOOR + (1.0 - FADE_FLOOR) * fade_in,
            )
        };
        // Reducing a pair of colours is slow, and a frame has few pairs, so they are cached.
        let mut reduced = HashMap::new();
        for run in buffer
            .content
            .chunk_by_mut(|one, next| (one.fg, one.bg) == (next.fg, next.bg))
        {
            let (fg, bg) = (run[0].fg, run[0].bg);
            let colours = if fades {
                (faded(fg), faded(bg))
            } else {
                *reduced
                    .entry((fg, bg))
                    .or_insert_with(|| self.depth.reduce(fg, bg))
            };
            for cell in run {
                (cell.fg, cell.bg) = colours;
                // Many terminals brighten bold text, which would turn black into grey.
                if matches!(cell.fg, Color::Indexed(..8)) {
                    cell.modifier.remove(Modifier::BOLD);
                }
            }
        }
        self.glyphs.adapt(buffer);
    }
}
