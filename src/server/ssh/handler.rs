//! SSH authentication, and the requests that a client may make: one terminal, and nothing else.
//!
//! Russh refuses whatever is not granted here, forwarding of every kind among it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::{Certificate, PrivateKey, PublicKey};
use russh::server::{
    Auth, ChannelOpenHandle, Config, Handle, Handler, Msg, PublicKeyOffer, Response, Session,
    VerifiedPublicKey,
};
use russh::{Channel, ChannelId, Disconnect, Error, MethodKind, Pty, SshId};
use tokio::sync::oneshot;

use super::authorized_keys::Attempt;
use super::keys;
use crate::server::log::quoted;
use crate::server::{Admission, ServerState, secret};
use crate::text::{Phrase, ToPhrase, printable_name, tr};

pub(super) fn config(key: PrivateKey) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-inarow".into());
    config.keys = vec![key];
    config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
    // No delay after a rejected key, since an agent may offer many. Codes have their own.
    config.auth_rejection_time = Duration::ZERO;
    config.max_auth_attempts = 20;
    config.max_channels = 1;
    config.window_size = 64 << 10;
    config.inactivity_timeout = None;
    // Russh would send its keepalives during the login too, and OpenSSH gives up on getting one then.
    config.keepalive_interval = None;
    config
}

/// Disconnects with a reason in English, because `ssh` prints only ASCII from this message.
pub(super) async fn disconnect(handle: &Handle, why: &Phrase) -> Result<(), Error> {
    let language = "en".to_owned();
    (handle.disconnect(Disconnect::ByApplication, why.in_english(), language)).await
}

/// Somebody who has been let in.
#[derive(Clone)]
pub(super) struct Login {
    /// The login name as it was typed, including any secret.
    pub(super) name: String,
    pub(super) key: Option<String>,
}

pub(super) struct SshHandler {
    state: Arc<ServerState>,
    from: SocketAddr,
    admitted: Option<Login>,
    /// The last wrong code. `ssh` tries one name by several methods, which counts as one guess.
    wrong_guess: Option<String>,
    /// The name and key that were last refused, for the log.
    refused: String,
    opened: Option<oneshot::Sender<(Login, Channel<Msg>)>>,
}

impl SshHandler {
    pub(super) fn new(
        state: Arc<ServerState>,
        from: SocketAddr,
        opened: oneshot::Sender<(Login, Channel<Msg>)>,
    ) -> Self {
        Self {
            state,
            from,
            admitted: None,
            wrong_guess: None,
            refused: String::new(),
            opened: Some(opened),
        }
    }

    fn admit(&mut self, name: &str, key: Option<String>) -> Auth {
        let name = name.to_owned();
        self.admitted = Some(Login { name, key });
        Auth::Accept
    }

    async fn try_code(&mut self, name: &str) -> Auth {
        let Admission::Code(code) = &self.state.admission else {
            return Auth::reject();
        };
        if self.wrong_guess.as_deref() != Some(name) && code.is(secret::split(name).0).await {
            return self.admit(name, None);
        }
        self.wrong_guess = Some(name.to_owned());
        Auth::reject()
    }

    fn attempt(&self) -> Attempt {
        Attempt {
            address: self.from.ip(),
            time: chrono::Utc::now(),
        }
    }

    fn accepts(&self, key: &PublicKey) -> bool {
        match &self.state.admission {
            Admission::Anybody => true,
            Admission::Listed(keys) => keys.admits_key(key, self.attempt()),
            Admission::Code(_) => false,
        }
    }
}

impl Drop for SshHandler {
    fn drop(&mut self) {
        if self.admitted.is_none() {
            let (from, who) = (self.from, &self.refused);
            self.state
                .log
                .note(format_args!("not_admitted from={from}{who}"));
        }
    }
}

impl Handler for SshHandler {
    type Error = Error;

    /// Every client tries this first, so a club rejects it in order to see their keys.
    async fn auth_none(&mut self, name: &str) -> Result<Auth, Error> {
        Ok(self.try_code(name).await)
    }

    async fn auth_publickey_offered(
        &mut self,
        name: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        self.refused = format!(
            " name={} key={}",
            quoted(&printable_name(secret::split(name).0)),
            keys::id(offer.public_key)
        );
        // Russh does not say whether an offer comes with a certificate, which is checked later.
        let may_be_certified =
            matches!(&self.state.admission, Admission::Listed(keys) if keys.has_authority());
        Ok(match may_be_certified || self.accepts(offer.public_key) {
            true => Auth::Accept,
            false => Auth::reject(),
        })
    }

    async fn auth_publickey(
        &mut self,
        name: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        Ok(match self.accepts(key.public_key) {
            true => self.admit(name, Some(keys::id(key.public_key))),
            false => Auth::reject(),
        })
    }

    async fn auth_openssh_certificate(
        &mut self,
        name: &str,
        certificate: &Certificate,
    ) -> Result<Auth, Error> {
        Ok(match &self.state.admission {
            Admission::Listed(listed)
                if listed.admits_certificate(certificate, name, self.attempt()) =>
            {
                self.admit(
                    name,
                    Some(keys::id(&certificate.public_key().clone().into())),
                )
            }
            _ => Auth::reject(),
        })
    }

    /// The fallback for a client without a key. It asks no question. It is also the only method
    /// that can show the reason for a refusal.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        name: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        if self.try_code(name).await == Auth::Accept {
            return Ok(Auth::Accept);
        }
        let why = match self.state.admission {
            Admission::Anybody => return Ok(self.admit(name, None)),
            Admission::Listed(_) => tr!("door.not_listed"),
            Admission::Code(_) => tr!("door.wrong_code"),
        };
        Ok(match response {
            None => Auth::Partial {
                name: "".into(),
                instructions: why.plain_text(self.state.language).into(),
                prompts: Vec::new().into(),
            },
            Some(_) => Auth::Reject {
                proceed_with_methods: Some([MethodKind::PublicKey][..].into()),
                partial_success: false,
            },
        })
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if let Some((opened, member)) = self.opened.take().zip(self.admitted.clone()) {
            reply.accept().await;
            let _ = opened.send((member, channel));
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(channel)
    }

    /// A shell request starts the arcade.
    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(channel)
    }

    /// The command is never run. It is only read as a [`Request`](super::request::Request).
    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(channel)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }
}

#[cfg(test)]
mod tests {
    use russh::keys::ssh_key::private::Ed25519Keypair;

    /// Either would end a login while somebody reads a fingerprint or types a passphrase.
    #[test]
    fn russh_neither_probes_nor_times_out_a_silent_client() {
        let config = super::config(Ed25519Keypair::from_seed(&[0; 32]).into());
        assert_eq!(
            (config.keepalive_interval, config.inactivity_timeout),
            (None, None)
        );
    }
}
