//! Bingo's two cards, and the card that a player is writing.

use maud::{Markup, html};

use super::Words;
use super::board::{Use, strikes_over};
use crate::app::play::CardEditor;
use crate::games::bingo::{Card, NumberSet, View};
use crate::games::{AnyMove, Point, Seat};
use crate::text::{Phrase, tr};
use crate::ui::{Scene, labels};
use crate::web::Control;

pub(super) fn both(words: Words, view: &View, scene: &Scene, usage: Use) -> Markup {
    if usage == Use::Sample {
        return card(words, view, scene, scene.home, usage);
    }
    let latest = scene
        .moves
        .last()
        .map(|&call| scene.position.move_name(call));
    html! {
        div.cards {
            (card(words, view, scene, scene.home, usage))
            div.ball aria-hidden="true" { @if let Some(number) = latest { span id={ "ball" (number) } { (number) } } }
            (card(words, view, scene, scene.home.other(), Use::Look))
        }
    }
}

/// The tiles of a card under the letters of BINGO, with a stroke through each full line.
pub(super) fn framed(label: &str, tiles: Markup, lines: &[[Point; 2]]) -> Markup {
    html! {
        div.letters aria-hidden="true" { @for letter in "BINGO".chars() { b { (letter) } } }
        div.tiles {
            div.places role="group" aria-label=(label) data-columns=(Card::SIZE.columns()) { (tiles) }
            (strikes_over(Card::SIZE, lines))
        }
    }
}

fn card(words: Words, view: &View, scene: &Scene, seat: Seat, usage: Use) -> Markup {
    let ends = |card: &Card, line: NumberSet| {
        let mut cells = Card::SIZE
            .points()
            .filter(|&cell| line.contains(card.number_at(cell)));
        Some([cells.next()?, cells.last()?])
    };
    let lines = view.card(seat).into_iter().flat_map(|card| {
        card.full_lines(view.called)
            .filter_map(move |line| ends(card, line))
    });
    let tiles = html! {
        @for cell in Card::SIZE.points() {
            @match view.card(seat) {
                Some(card) => (tile(words, view, scene, (seat, card, cell), usage)),
                None => span.face-down {},
            }
        }
    };
    let name = words.of(&scene.names[seat]);
    html! {
        figure.card.own[seat == scene.home] {
            (framed(&name, tiles, &Vec::from_iter(lines)))
            @if usage != Use::Sample {
                figcaption { b { (name) } " " (words.of(labels::card_progress(view, seat, scene.revealed))) }
            }
        }
    }
}

fn tile(
    words: Words,
    view: &View,
    scene: &Scene,
    (seat, card, cell): (Seat, &Card, Point),
    usage: Use,
) -> Markup {
    let number = card.number_at(cell);
    let (class, says) = match view.called.contains(number) {
        true if scene.is_last(number) => ("called last", tr!("web.last", what = tr!("web.called"))),
        true if scene.is_lit(seat, cell) => ("called lit", tr!("web.called")),
        true => ("called", tr!("web.called")),
        false if scene.hint == Some(AnyMove::from(number)) => ("hint", tr!("web.hinted")),
        false if seat == view.to_move() && scene.warned.contains(&cell) => {
            ("warned", tr!("web.dangerous"))
        }
        false => ("", tr!("web.not_called")),
    };
    let label = format!("{number}, {}", words.of(says));
    html! {
        @match usage {
            Use::Play => button name=(Control::Play) value=(number) class=(class) aria-label=(label) { (number) },
            Use::Look => span role="img" class=(class) aria-label=(label) { (number) },
            Use::Sample => span class=(class) { (number) },
        }
    }
}

pub(super) fn editor(words: Words, editor: &CardEditor) -> Markup {
    let tiles = html! {
        @for (index, cell) in Card::SIZE.points().enumerate() {
            @let number = editor.draft.number_at(cell);
            @let holds = number.map_or_else(|| words.of(tr!("web.empty")), |number| number.to_string());
            @let label = words.of(tr!("web.cell", row = cell.row + 1, column = cell.column + 1, what = holds));
            button.blank[number.is_none()] name=(Control::Write) value=(index) aria-label=(label) aria-pressed=(editor.swap_from == Some(cell)) {
                @if let Some(number) = number { (number) }
            }
        }
    };
    html! { div.cards.single { figure.card.own { (framed(&words.of(tr!("web.your_card")), tiles, &[])) } } }
}

pub(super) fn editor_buttons(words: Words, editor: &CardEditor) -> Markup {
    html! {
        @if editor.draft.card().is_some() { (words.main_button(Control::CardDone, tr!("web.card_done"))) }
        @else { (words.button(Control::Shuffle, tr!("web.shuffle"))) }
        (words.button(Control::Erase, tr!("action.undo")))
    }
}

/// What to do next with a card that is being written.
pub(super) fn editor_advice(editor: &CardEditor) -> Phrase {
    match editor.draft.next_number() {
        _ if editor.swap_from.is_some() => tr!("web.swapping"),
        Some(number) => tr!("card.next", number = number),
        None => tr!("web.card_full"),
    }
}
