//! Inviting a friend: who may reach the table, and the line to send them.

use super::keys::Action;
use super::popup::{Choice, Dialog};
use super::{Controller, Hosting, Input, Next, Selection, Session};
use crate::referee::{Player, Record};
use crate::text::tr;

/// Nothing listens until this is answered, and a hasty Enter opens nothing to the network.
pub(super) fn ask_who_may_come(record: Record, seat: Player, session: &Session) -> Next {
    let choice = |label, is_on_network| {
        let hosting = Hosting {
            record: record.clone(),
            seat,
            name: session.settings.player.name.clone(),
            is_on_network,
        };
        Choice::new(label, Input::Host(Box::new(hosting)))
    };
    let choices = vec![
        choice(tr!("friend.on_network"), true),
        choice(tr!("friend.only_here"), false),
    ];
    Dialog {
        text: tr!("friend.ask_reach"),
        yes_or_no: true,
        ..Dialog::menu(tr!("friend.title"), choices).selecting(1)
    }
    .show()
}

pub(crate) struct InvitationPage {
    /// Among this machine's addresses.
    pub(crate) selection: Selection,
    /// The friend has not been here yet, so going back calls the game off.
    pub(crate) is_first: bool,
}

impl InvitationPage {
    pub(super) fn new(is_first: bool) -> Self {
        Self {
            selection: Selection::default(),
            is_first,
        }
    }
}

impl Controller for InvitationPage {
    fn handle(&mut self, input: Input, session: &mut Session) -> Next {
        let Some(invitation) = &session.invitation else {
            return Next::Back;
        };
        self.selection
            .handle_tabs(&input, invitation.addresses.len());
        match input {
            Input::Action(Action::Choose | Action::Copy) => {
                session.copy(invitation.command(invitation.addresses[self.selection.row()]));
                session.tell(tr!("friend.copied"));
                Next::Stay
            }
            Input::Action(Action::Back) if self.is_first => Next::Menu,
            Input::Action(Action::Back) => Next::Back,
            _ => Next::Stay,
        }
    }
}
