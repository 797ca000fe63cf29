//! Inviting a friend: who may reach the table, and the line to send them.

use std::net::SocketAddr;

use super::popup::{Choice, Dialog};
use super::{Controller, Effect, Hosting, Input, Selection, Session, Transition};
use crate::keys::Action;
use crate::lobby::NewGame;
use crate::text::tr;

/// How a friend reaches the table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Invitation {
    pub(crate) code: String,
    /// There is at least one, and the one most likely to work comes first.
    pub(crate) addresses: Vec<SocketAddr>,
    pub(crate) fingerprint: String,
}

impl Invitation {
    pub(crate) fn command(&self, address: SocketAddr) -> String {
        format!("ssh -p {} {}@{}", address.port(), self.code, address.ip())
    }
}

/// Asks who may connect. Nothing listens before the answer, and the default is this machine only.
pub(super) fn ask_who_may_come(game: NewGame, session: &Session) -> Transition {
    let choice = |label, is_on_network| {
        let hosting = Hosting {
            game: game.clone(),
            language: session.language(),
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
    /// The selected one of this machine's addresses.
    pub(crate) selection: Selection,
    /// The friend has not joined yet, so going back cancels the game.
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
    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        let Some(invitation) = &session.invitation else {
            return Transition::Back;
        };
        self.selection
            .handle_tabs(&input, invitation.addresses.len());
        match input {
            Input::Action(Action::Choose | Action::Copy) => {
                let command = invitation.command(invitation.addresses[self.selection.row()]);
                session.effect(Effect::Copy(command));
                session.tell(tr!("friend.copied"));
                Transition::Stay
            }
            Input::Action(Action::Back) if self.is_first => Transition::Menu,
            Input::Action(Action::Back) => Transition::Back,
            _ => Transition::Stay,
        }
    }
}
