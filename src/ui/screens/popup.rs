//! Dialogs and prompts.

use ratatui::layout::{Margin, Rect};

use crate::app::popup::{Choice, Dialog, Popup, Prompt, Purpose};
use crate::app::{AppMode, Input};
use crate::keys::Action;
use crate::text::{Phrase, tr};
use crate::ui::canvas::{Canvas, centre, split_bottom, split_top};
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::list::{self, Line};
use crate::ui::widgets::text_field;

const NARROWEST: u16 = 28;
const TEXT_WIDTH: u16 = 52;
/// What the frame and its padding add.
const FRAME: Margin = Margin::new(4, 2);

pub(super) fn draw(canvas: &mut Canvas, popup: &Popup, mode: AppMode) {
    canvas.target(canvas.area(), Input::Action(Action::Back));
    let confirm = KeyHint::new(Action::Choose, tr!("keys.confirm"));
    let close = KeyHint::new(Action::Back, tr!("keys.close"));
    match popup {
        Popup::Dialog(dialog) => {
            draw_dialog(canvas, dialog);
            key_bar::draw(canvas, [KeyHint::choose_row(), confirm, close]);
        }
        Popup::Prompt(prompt) => {
            draw_prompt(canvas, prompt, mode);
            key_bar::draw(canvas, [confirm, close]);
        }
    }
}

/// Shows how far a long reading has come.
pub(super) fn draw_reading(canvas: &mut Canvas, percent: u8) {
    let area = centre(
        room(canvas),
        NARROWEST + FRAME.horizontal,
        1 + FRAME.vertical,
    );
    let inside = draw_box(canvas, area, &tr!("file.reading", percent = percent));
    let width = usize::from(inside.width);
    let done = width * usize::from(percent) / 100;
    let rest = canvas.name(inside, "█".repeat(done), canvas.theme.accent);
    canvas.name(rest, "─".repeat(width - done), canvas.theme.muted);
    key_bar::draw(canvas, [KeyHint::new(Action::Back, tr!("keys.cancel"))]);
}

/// The room above the key bar.
fn room(canvas: &Canvas) -> Rect {
    split_bottom(canvas.area(), 1).0
}

fn draw_box(canvas: &mut Canvas, area: Rect, title: &Phrase) -> Rect {
    let theme = canvas.theme;
    canvas.fill(area, theme.surface);
    canvas.target(area, None);
    canvas.focused_panel(area, title)
}

fn draw_dialog(canvas: &mut Canvas, dialog: &Dialog) {
    let line = |(index, choice): (usize, &Choice)| {
        let key = match &choice.input {
            _ if dialog.yes_or_no => ["y", "n"][index].to_owned(),
            Some(Input::Action(Action::Digit(digit))) => digit.to_string(),
            Some(Input::Action(action)) => canvas.keys.caption(*action),
            _ => String::new(),
        };
        Line::noted(choice.label.clone(), key)
    };
    let lines: Vec<Line> = dialog.choices.iter().enumerate().map(line).collect();
    let width = canvas
        .width(&dialog.text)
        .min(TEXT_WIDTH)
        .max(list::width(canvas, &lines))
        .max(NARROWEST)
        .min(room(canvas).width - FRAME.horizontal);
    let about_rows = |choice: &Choice| {
        if choice.about == Phrase::default() {
            0
        } else {
            1 + canvas.rows_needed(&choice.about, width)
        }
    };
    let about_height = dialog.choices.iter().map(about_rows).max().unwrap_or(0);
    let text_height = if canvas.width(&dialog.text) == 0 {
        0
    } else {
        canvas.rows_needed(&dialog.text, width).saturating_add(2)
    };
    let list_height = lines
        .len()
        .min(usize::from(room(canvas).height - FRAME.vertical)) as u16;
    let area = centre(
        room(canvas),
        width + FRAME.horizontal,
        text_height.saturating_add(list_height + about_height + FRAME.vertical),
    );
    let (inside, about) = split_bottom(draw_box(canvas, area, &dialog.title), about_height);
    canvas.paragraph(
        split_top(about, 1).1,
        &dialog.choices[dialog.selection.row()].about,
        canvas.theme.muted,
    );
    let (text, choices) = split_bottom(inside, list_height);
    canvas.paragraph(
        text.inner(Margin::new(0, 1)),
        &dialog.text,
        canvas.theme.text,
    );
    list::draw(canvas, choices, &lines, dialog.selection.row());
}

fn draw_prompt(canvas: &mut Canvas, prompt: &Prompt, mode: AppMode) {
    let theme = canvas.theme;
    let (title, advice) = match prompt.purpose {
        Purpose::Move => (Action::TypeMove.label(), tr!("prompt.move")),
        Purpose::SaveName => (Action::SaveAs.label(), tr!("prompt.save_name")),
        Purpose::ExportName => (Action::Export.label(), tr!("prompt.export_name")),
        Purpose::Collection => (tr!("explorer.title"), tr!("prompt.collection")),
        Purpose::ExploredPlayer => (tr!("explorer.title"), tr!("prompt.explored_player")),
        Purpose::NewName => (tr!("saved.rename"), tr!("prompt.new_name")),
        Purpose::Comment => (Action::Comment.label(), tr!("prompt.comment")),
        Purpose::Name => (tr!("setting.name"), tr!("prompt.name")),
        Purpose::Room => (tr!("lobby.by_name"), tr!("lobby.about_by_name")),
        Purpose::PartyName => (tr!("web.your_name"), tr!("party.about_name")),
        Purpose::Number => (tr!("web.your_card"), tr!("party.about_number")),
        Purpose::PrintedCard => (tr!("party.check"), tr!("party.about_check")),
        Purpose::Entrant => (
            tr!("contest.enter_player"),
            tr!("contest.about_enter_player"),
        ),
        Purpose::TournamentName => (tr!("contest.name"), tr!("contest.about_name")),
        Purpose::FileToOpen if mode != AppMode::Home => {
            (Action::Open.label(), tr!("guest.moves_or_link"))
        }
        Purpose::FileToOpen => (Action::Open.label(), tr!("prompt.file")),
    };
    let (advice, advice_colour) = match prompt.error.clone() {
        Some(error) => (error, theme.warning),
        None => (advice, theme.muted),
    };
    let width = room(canvas).width.min(TEXT_WIDTH + FRAME.horizontal);
    let height = 1 + canvas.rows_needed(&advice, width - FRAME.horizontal) + FRAME.vertical;
    // At the foot of the screen, so that the board stays in view.
    let area = centre(split_bottom(room(canvas), height).1, width, height);
    let inside = draw_box(canvas, area, &title);
    let (field, below) = split_top(inside, 1);
    canvas.fill(field, theme.selection);

    let colour = match prompt.suggested {
        true => theme.muted,
        false => theme.text,
    };
    text_field::draw(canvas, field, &prompt.field, colour);
    canvas.paragraph(below, &advice, advice_colour);
}
