//! The status line of a game: what has just happened, and what the player should do.

use ratatui::style::Color;

use super::{opening, result};
use crate::app::play::Play;
use crate::app::{Session, WorkerSlot};
use crate::coach::Warning;
use crate::games::GameKind;
use crate::keys::Action;
use crate::referee::Phase;
use crate::text::{Phrase, ToPhrase, joined, tr};
use crate::ui::boards;
use crate::ui::canvas::Canvas;
use crate::ui::widgets::labels::after_void_row;
use crate::ui::widgets::{frame, labels};

pub(super) fn of(
    canvas: &Canvas,
    play: &Play,
    warning: Option<&Warning>,
    session: &Session,
) -> (Phrase, Color) {
    let (theme, view) = (canvas.theme, &play.view);
    if let Some(replaying) = result::replay_status(canvas, play) {
        return (replaying, theme.text);
    }
    if view.is_over() {
        return (
            labels::ending_and_verdict(view),
            result::colour(canvas, play),
        );
    }
    let mover = view.name(view.to_act);
    let with_spinner = |text| (frame::with_spinner(canvas, text), theme.muted);
    let turn = match mover.is_you {
        true => tr!("play.your_turn"),
        false if view.phase == Phase::Fill => tr!("waiting.fill", name = mover.short),
        false => tr!("play.turn_of", name = mover.short),
    };
    let after_last_turn = |text: Phrase| {
        labels::after_last_turn(view, text, |mv| {
            boards::move_label(canvas, &view.position, mv).to_phrase()
        })
    };
    match (&play.hint, warning) {
        _ if view.awaits_opening => with_spinner(tr!("play.finding_opening")),
        _ if view.is_handing_over() => (tr!("play.hand_over", name = mover.short), theme.accent),
        _ if !play.cursor.digits.is_empty() => (
            tr!("play.typing", digits = play.cursor.digits),
            theme.accent,
        ),
        _ if session.is_thinking(WorkerSlot::Coach) => with_spinner(tr!("play.finding_hint")),
        _ if session.is_thinking(WorkerSlot::Opponent) => with_spinner(after_void_row(
            view,
            tr!("play.thinking", name = mover.short),
        )),
        _ if view.is_paused => (joined![tr!("play.paused"), ' ', turn], theme.accent),
        (Some(hint), _) => {
            let mv = boards::move_label(canvas, &view.position, hint.mv);
            (
                tr!("play.hint", reason = hint.reason.describe(&mv)),
                theme.good,
            )
        }
        (None, _) if let Some(asked) = view.asked_for_draw() => {
            let offered = tr!("draw.offered", name = view.name(asked.other()).short);
            (
                joined![
                    offered,
                    ' ',
                    tr!(
                        "draw.how_to_answer",
                        key = canvas.keys.caption(Action::Draw)
                    )
                ],
                theme.accent,
            )
        }
        (None, _) if let Some(prompt) = opening::prompt(play) => {
            let is_news = view.acts.last().is_some_and(|act| act.by() != view.to_act);
            match is_news && !matches!(view.phase, Phase::Pick(_)) {
                true => (after_last_turn(prompt), theme.accent),
                false => (prompt, theme.accent),
            }
        }
        // The panel beside a board gives the advice.
        (None, Some(warning)) if !canvas.is_narrow() && view.kind() != GameKind::Bingo => {
            (after_void_row(view, warning.message.clone()), theme.warning)
        }
        (None, Some(warning)) => (
            after_void_row(view, joined![warning.message, ' ', warning.remedy.advice()]),
            theme.warning,
        ),
        (None, None) => (after_void_row(view, after_last_turn(turn)), theme.text),
    }
}
