//! A QR code. It is dark on light in every theme, because many cameras read no other.

use qrcode::EcLevel;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};

use crate::ui::canvas::{Canvas, centre};

/// The light border that a reader needs, in modules.
const QUIET_ZONE: u16 = 4;
const DARK: Color = Color::Rgb(0, 0, 0);
const LIGHT: Color = Color::Rgb(255, 255, 255);

pub(crate) struct QrCode {
    code: qrcode::QrCode,
}

impl QrCode {
    /// `None` if the text is too long. A screen is never torn or stained, so little error correction is needed.
    pub(crate) fn new(text: &str) -> Option<Self> {
        Some(Self {
            code: qrcode::QrCode::with_error_correction_level(text, EcLevel::L).ok()?,
        })
    }

    /// `None` also if the terminal has no half blocks.
    pub(in crate::ui) fn of(text: &str, canvas: &Canvas) -> Option<Self> {
        Self::new(text).filter(|_| canvas.look.has_blocks())
    }

    /// The modules along one side, with the border.
    pub(crate) fn side(&self) -> u16 {
        self.code.width() as u16 + 2 * QUIET_ZONE
    }

    pub(crate) fn is_dark(&self, x: u16, y: u16) -> bool {
        let inside = |at: u16| {
            at.checked_sub(QUIET_ZONE)
                .map(usize::from)
                .filter(|&at| at < self.code.width())
        };
        inside(x)
            .zip(inside(y))
            .is_some_and(|at| self.code[at] == qrcode::Color::Dark)
    }

    /// The size in cells, with each module `scale` columns wide.
    pub(in crate::ui) fn size(&self, scale: u16) -> Size {
        Size::new(scale * self.side(), (scale * self.side()).div_ceil(2))
    }

    pub(in crate::ui) fn largest_scale(&self, width: u16, height: u16) -> u16 {
        (width.min(2 * height) / self.side()).max(1)
    }

    /// Draws the code in the middle of `room`.
    pub(in crate::ui) fn draw(&self, canvas: &mut Canvas, room: Rect, scale: u16) {
        let area = centre(room, self.size(scale).width, self.size(scale).height);
        for at in area.positions() {
            let (x, y) = (at.x - area.x, 2 * (at.y - area.y));
            let halves = [y, y + 1].map(|y| self.is_dark(x / scale, y / scale));
            let (symbol, style) = match canvas.look.plain_ink_is_dark() {
                // Without colours, only the terminal's own ink can draw one of the two shades.
                Some(is_ink_dark) => {
                    let [upper, lower] = halves.map(|is_dark| usize::from(is_dark == is_ink_dark));
                    ([[" ", "▄"], ["▀", "█"]][upper][lower], Style::new())
                }
                None => {
                    let [upper, lower] = halves.map(|is_dark| if is_dark { DARK } else { LIGHT });
                    (
                        if upper == lower { " " } else { "▄" },
                        Style::new().bg(upper).fg(lower),
                    )
                }
            };
            canvas.put(at.x, at.y, symbol, style);
        }
    }
}
