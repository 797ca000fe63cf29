//! The screen on which a player writes their Bingo card.

use crate::app::Session;
use crate::app::play::{CardEditor, Play};
use crate::keys::Action;
use crate::text::tr;
use crate::ui::boards;
use crate::ui::canvas::Canvas;
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};

pub(super) fn draw(canvas: &mut Canvas, play: &Play, session: &Session) {
    let card_editor = &play.card_editor;
    let name = play.view.name(play.view.acting_player()).short;
    let (status, enter) = match card_editor.draft.next_number() {
        _ if play.view.is_handing_over() => {
            (tr!("play.hand_over", name = name), tr!("keys.confirm"))
        }
        _ if card_editor.swap_from.is_some() => (tr!("card.swapping"), tr!("keys.swap")),
        Some(number) => (tr!("card.next", number = number), tr!("keys.write")),
        None => (tr!("card.full"), tr!("keys.play")),
    };
    super::draw_status(canvas, play, session, status, canvas.theme.accent);
    let words = boards::draw_card_editor(canvas, frame::body(canvas), card_editor, &name);
    if !canvas.is_narrow() {
        let [shuffle, swap] =
            [CardEditor::SHUFFLE, CardEditor::SWAP].map(|action| canvas.keys.caption(action));
        canvas.paragraph(
            words,
            tr!("card.how", shuffle = shuffle, swap = swap),
            canvas.theme.text,
        );
    }
    let hints = [
        KeyHint::move_cursor(),
        KeyHint::new(Action::Choose, enter),
        KeyHint::new(CardEditor::SHUFFLE, tr!("keys.shuffle")),
        KeyHint::new(Action::Undo, tr!("keys.undo")),
        KeyHint::new(CardEditor::SWAP, tr!("keys.swap")),
        KeyHint::menu(),
    ];
    key_bar::draw(canvas, hints);
}
