//! A player's clock.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::games::BySeat;
use crate::referee::GameView;
use crate::ui::canvas::Canvas;

#[derive(Clone)]
pub(crate) struct ClockDisplay {
    display_time: String,
    is_running: bool,
    is_low: bool,
}

impl ClockDisplay {
    pub(crate) fn both(view: &GameView) -> Option<BySeat<Self>> {
        let clocks = view.clocks?;
        Some(BySeat::from_fn(|seat| {
            let player = view.player_in(seat);
            Self {
                display_time: clocks.display_time(player),
                is_running: clocks.running == Some(player),
                is_low: clocks.is_low(player),
            }
        }))
    }

    /// Draws the clock at the right of `area`'s first row, and returns the rest of that row.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let theme = canvas.theme;
        let style = match (self.is_running, self.is_low) {
            (true, false) => theme.highlight(theme.background, theme.accent),
            (true, true) => theme.highlight(theme.background, theme.bad),
            (false, false) => Style::from(theme.text),
            (false, true) => Style::from(theme.bad),
        };
        let warning = if self.is_low { '!' } else { ' ' };
        canvas.text_right(
            area,
            format!("{warning}{} ", self.display_time),
            style.bold(),
        )
    }
}
