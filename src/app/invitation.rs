//! Inviting a friend on another device: the link and the `ssh` line that lead to the table.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use super::{Controller, Effect, Hosted, Hosting, Input, Selection, Session, Transition};
use crate::keys::Action;
use crate::lobby::NewGame;
use crate::text::tr;

/// If nobody has come after this long, something is probably in the way.
const USUAL_WAIT: Duration = Duration::from_secs(40);

/// How guests reach a table or a party on this machine.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Invitation {
    pub(crate) code: String,
    /// There is at least one, and the one most likely to work comes first.
    pub(crate) addresses: Vec<IpAddr>,
    pub(crate) ssh_port: u16,
    pub(crate) web_port: u16,
    pub(crate) fingerprint: String,
}

impl Invitation {
    pub(crate) fn command(&self, address: IpAddr) -> String {
        format!("ssh -p {} {}@{address}", self.ssh_port, self.code)
    }

    pub(crate) fn link(&self, address: IpAddr) -> String {
        format!(
            "http://{}/{}",
            SocketAddr::new(address, self.web_port),
            self.code
        )
    }
}

pub(super) fn invite(game: NewGame, session: &mut Session) -> Transition {
    host(Hosted::Game(game), session)
}

/// Starts listening for guests. Choosing to invite them is the consent to that.
pub(super) fn host(what: Hosted, session: &mut Session) -> Transition {
    let hosting = Hosting {
        what,
        language: session.language(),
        name: session.settings.player.name.clone(),
        is_on_network: session.settings.online.network,
    };
    session.effect(Effect::Host(Box::new(hosting)));
    Transition::Stay
}

pub(crate) struct InvitationPage {
    /// The selected one of this machine's addresses.
    pub(crate) selection: Selection,
    /// The friend has not joined yet, so going back cancels the game.
    pub(crate) is_first: bool,
    /// A narrow window has room for the QR code or for the text, and now shows the code.
    pub(crate) shows_code: bool,
    opened: Duration,
}

impl InvitationPage {
    pub(super) fn new(is_first: bool, session: &Session) -> Self {
        Self {
            selection: Selection::default(),
            is_first,
            shows_code: false,
            opened: session.now,
        }
    }

    /// How long it is until the page says what may be in the way. `None` once it does.
    pub(crate) fn time_to_advice(&self, now: Duration) -> Option<Duration> {
        Some((self.opened + USUAL_WAIT).saturating_sub(now)).filter(|left| !left.is_zero())
    }
}

impl Controller for InvitationPage {
    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        let Some(invitation) = &session.invitation else {
            return Transition::Back;
        };
        self.selection
            .handle_tabs(&input, invitation.addresses.len());
        let address = invitation.addresses[self.selection.row()];
        let text = match input {
            Input::Action(Action::Choose) => invitation.link(address),
            Input::Action(Action::Copy) => invitation.command(address),
            Input::Action(Action::Back) if self.is_first => return Transition::Menu,
            Input::Action(Action::Back) => return Transition::Back,
            other => {
                self.shows_code ^= other == Input::Action(Action::Focus);
                return Transition::Stay;
            }
        };
        session.effect(Effect::Copy(text));
        session.tell(tr!("friend.copied"));
        Transition::Stay
    }
}
