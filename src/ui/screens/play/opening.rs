//! The panel that leads a player through an opening rule.

use ratatui::layout::Rect;

use crate::app::play::Play;
use crate::games::BoardView;
use crate::referee::{GameView, Phase};
use crate::text::{Phrase, joined, tr};
use crate::ui::canvas::{Canvas, split_top};
use crate::ui::widgets::list::{self, Line};

fn instructions(view: &GameView) -> Option<Phrase> {
    match view.is_own_turn() {
        _ if view.is_over() => None,
        true => view.instructions(),
        false => view.waiting_message(),
    }
}

/// The rows that the panel needs without a frame, below a board.
pub(super) fn rows_needed(canvas: &Canvas, view: &GameView, width: u16) -> u16 {
    let choices = match view.own_phase() {
        Some(Phase::Choose(choices)) => choices.len() as u16,
        _ => 0,
    };
    instructions(view).map_or(0, |text| canvas.rows_needed(text, width) + choices)
}

/// Fills `area`, unless the opening is over.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, play: &Play) -> Option<()> {
    let (view, theme) = (&play.view, canvas.theme);
    let text = instructions(view)?;
    let inside = if canvas.is_narrow() {
        area
    } else {
        canvas.focused_panel(area, view.options.opening().label())
    };
    let rest = canvas.paragraph(inside, text, theme.text);
    if let Some(Phase::Choose(choices)) = view.own_phase() {
        let line = |&choice| Line::plain(view.describe_choice(choice).0);
        let lines = Vec::from_iter(choices.iter().map(line));
        let gap = u16::from(rest.height > lines.len() as u16);
        list::draw(canvas, split_top(rest, gap).1, &lines, play.choice.row());
    }
    Some(())
}

/// The status line during an opening: what to do now, or what the selected choice means.
pub(super) fn prompt(play: &Play) -> Option<Phrase> {
    let (view, name) = (&play.view, play.view.name(play.view.to_act));
    let prompt = match view.own_phase()? {
        Phase::Move | Phase::Fill => return None,
        Phase::Choose(choices) => {
            let (label, meaning) = view.describe_choice(choices[play.choice.row()]);
            if play.is_choice_advised {
                tr!("play.hint", reason = joined![label, " · ", meaning])
            } else {
                meaning
            }
        }
        Phase::Propose(_) | Phase::PlaceWithin(_) => tr!(
            "briefing.now_stone",
            number = view.moves.len() + 1,
            side = view.position.side_name(view.position.to_move())
        ),
        Phase::Offer(offers) => tr!("briefing.now_offer", number = offers.len() + 1),
        Phase::Pick(_) => tr!("briefing.now_pick"),
    };
    Some(if name.is_you {
        prompt
    } else {
        tr!("briefing.for", name = name.short, prompt = prompt)
    })
}
