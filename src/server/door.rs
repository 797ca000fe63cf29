//! Who may come in, and what they may ask for: one terminal, and nothing else.
//!
//! Russh refuses whatever is not granted here, forwarding of every kind among it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::PrivateKey;
use russh::keys::ssh_key::public::KeyData;
use russh::server::{
    Auth, ChannelOpenHandle, Config, Handle, Handler, Msg, PublicKeyOffer, Response, Session,
    VerifiedPublicKey,
};
use russh::{Channel, ChannelId, Disconnect, Error, MethodKind, Pty, SshId};
use tokio::sync::oneshot;

use super::friend::Code;
use super::{House, keys};
use crate::store::Member;
use crate::text::{Phrase, ToPhrase, WORD_END, printable_name, tr};

pub(super) enum Admission {
    Anybody,
    Listed(Vec<KeyData>),
    /// Whoever gives it as their name.
    Code(Code),
}

pub(super) fn config(key: PrivateKey) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-inarow".into());
    config.keys = vec![key];
    config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
    // An agent may offer many keys, and a key cannot be guessed. The code slows its own guesses.
    config.auth_rejection_time = Duration::ZERO;
    config.max_auth_attempts = 20;
    config.max_channels = 1;
    config.window_size = 64 << 10;
    config.inactivity_timeout = None;
    // A line that has died is noticed within a minute.
    config.keepalive_interval = Some(Duration::from_secs(15));
    config
}

/// In English, since `ssh` prints no other letters from here.
pub(super) async fn disconnect(handle: &Handle, why: &Phrase) -> Result<(), Error> {
    let language = "en".to_owned();
    (handle.disconnect(Disconnect::ByApplication, why.in_english(), language)).await
}

pub(super) struct Doorkeeper {
    house: Arc<House>,
    from: SocketAddr,
    /// With their name as they typed it.
    admitted: Option<Member>,
    /// `ssh` tries one name by several methods, which is still one guess.
    wrong_guess: Option<String>,
    /// For the log: the name and the key that were last turned away.
    refused: String,
    opened: Option<oneshot::Sender<(Member, Channel<Msg>)>>,
}

impl Doorkeeper {
    pub(super) fn new(
        house: Arc<House>,
        from: SocketAddr,
        opened: oneshot::Sender<(Member, Channel<Msg>)>,
    ) -> Self {
        Self {
            house,
            from,
            admitted: None,
            wrong_guess: None,
            refused: String::new(),
            opened: Some(opened),
        }
    }

    fn admit(&mut self, name: &str, key: Option<String>) -> Auth {
        let name = name.to_owned();
        self.admitted = Some(Member { name, key });
        Auth::Accept
    }

    async fn try_code(&mut self, name: &str) -> Auth {
        let Admission::Code(code) = &self.house.admission else {
            return Auth::reject();
        };
        if self.wrong_guess.as_deref() != Some(name) && code.is(name).await {
            return self.admit("", None);
        }
        self.wrong_guess = Some(name.to_owned());
        Auth::reject()
    }

    fn takes(&self, key: &KeyData) -> bool {
        match &self.house.admission {
            Admission::Anybody => true,
            Admission::Listed(keys) => keys.contains(key),
            Admission::Code(_) => false,
        }
    }
}

impl Drop for Doorkeeper {
    fn drop(&mut self) {
        if self.admitted.is_none() {
            let (from, who) = (self.from, &self.refused);
            self.house
                .log
                .note(format_args!("not_admitted from={from}{who}"));
        }
    }
}

impl Handler for Doorkeeper {
    type Error = Error;

    /// Every client tries this first, so a club that accepted it would never see a key.
    async fn auth_none(&mut self, name: &str) -> Result<Auth, Error> {
        Ok(self.try_code(name).await)
    }

    async fn auth_publickey_offered(
        &mut self,
        name: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        self.refused = format!(
            " name={:?} key={}",
            printable_name(name),
            keys::id(offer.public_key)
        );
        Ok(match self.takes(offer.public_key.key_data()) {
            true => Auth::Accept,
            false => Auth::reject(),
        })
    }

    async fn auth_publickey(
        &mut self,
        name: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        Ok(match self.takes(key.public_key.key_data()) {
            true => self.admit(name, Some(keys::id(key.public_key))),
            false => Auth::reject(),
        })
    }

    /// What a client without a key falls back on. It is asked nothing, and it is the one method
    /// by which a refusal can give its reason.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        name: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        if self.try_code(name).await == Auth::Accept {
            return Ok(Auth::Accept);
        }
        let why = match self.house.admission {
            Admission::Anybody => return Ok(self.admit(name, None)),
            Admission::Listed(_) => tr!("door.not_listed"),
            Admission::Code(_) => tr!("door.wrong_code"),
        };
        Ok(match response {
            None => Auth::Partial {
                name: "".into(),
                instructions: why
                    .in_language(self.house.language)
                    .replace(WORD_END, "")
                    .into(),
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

    /// What starts is the arcade.
    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(channel)
    }

    /// The command is only ever read as a game and a room.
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
