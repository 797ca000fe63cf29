//! Offering a draw, and answering an offer.

use super::Play;
use crate::app::popup::{Choice, Dialog};
use crate::app::{Input, Session, Transition};
use crate::keys::Action;
use crate::lobby::{RoomCommand, RoomView};
use crate::referee::Command;
use crate::text::{Phrase, tr};

impl Play {
    /// Whether `input` would accept an offer that no longer stands.
    pub(in crate::app) fn has_lapsed(&self, input: &Input) -> bool {
        match input {
            Input::Room(RoomCommand::AllowUndo) => {
                self.room().and_then(RoomView::undo_asked_by).is_none()
            }
            Input::Command(_, Command::AcceptDraw) => self.view.asked_for_draw().is_none(),
            _ => false,
        }
    }

    pub(super) fn offer_or_answer_draw(&mut self, session: &mut Session) -> Transition {
        let player = self.view.acting_player();
        // Two people at one keyboard need no confirmation, since the other one is asked anyway.
        if self.view.controlled[player.other()] && self.view.draw_offer.is_none() {
            self.act(Command::OfferDraw, session);
        }
        let Some(asked) = self.view.asked_for_draw() else {
            let offer = Input::Command(player, Command::OfferDraw);
            return Dialog::question(Action::Draw.label(), tr!("draw.ask"), offer).show();
        };
        ask_consent(
            Action::Draw.label(),
            tr!("draw.offered", name = self.view.name(asked.other()).short),
            [Command::AcceptDraw, Command::DeclineDraw].map(|answer| Input::Command(asked, answer)),
        )
    }
}

/// Asks whether to accept. Decline is selected, so that pressing Enter by accident does no harm.
pub(super) fn ask_consent(
    title: Phrase,
    text: Phrase,
    [accept, decline]: [Input; 2],
) -> Transition {
    let answers = vec![
        Choice::new(tr!("draw.accept"), accept),
        Choice::new(tr!("draw.decline"), decline),
    ];
    Dialog {
        text,
        yes_or_no: true,
        ..Dialog::menu(title, answers).selecting(1)
    }
    .show()
}
