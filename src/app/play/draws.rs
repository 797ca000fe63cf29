//! Offering a draw, and answering an offer.

use super::{Play, PlayerName, player_names};
use crate::app::keys::Action;
use crate::app::popup::{Choice, Dialog};
use crate::app::{Input, Next, Session};
use crate::referee::{Command, Player};
use crate::text::{Phrase, tr};

impl Play {
    pub(crate) fn name_of(&self, player: Player) -> PlayerName {
        player_names(self.record(), self.home())[self.record().seat_of(player)].clone()
    }

    /// The person at this keyboard who has an offer to answer.
    pub(crate) fn asked_for_draw(&self) -> Option<Player> {
        self.record()
            .draw_offer
            .map(Player::other)
            .filter(|&asked| self.is_person(asked))
    }

    pub(super) fn talk_of_draw(&mut self, session: &mut Session) -> Next {
        let player = self.at_keyboard();
        // The question to the other person is confirmation enough.
        if self.is_person(player.other()) && self.record().draw_offer.is_none() {
            self.act(Command::OfferDraw, session);
        }
        let Some(asked) = self.asked_for_draw() else {
            return Dialog::question(
                Action::Draw.label(),
                tr!("draw.ask"),
                Input::Command(player, Command::OfferDraw),
            )
            .show();
        };
        ask_consent(
            Action::Draw.label(),
            tr!("draw.offered", name = self.name_of(asked.other()).short),
            [Command::AcceptDraw, Command::DeclineDraw].map(|answer| Input::Command(asked, answer)),
        )
    }
}

/// A hasty Enter declines.
pub(super) fn ask_consent(title: Phrase, text: Phrase, [accept, decline]: [Input; 2]) -> Next {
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
