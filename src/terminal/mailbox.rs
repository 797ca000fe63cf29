//! How others reach an event loop.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};

use super::{Message, Sender};
use crate::app::Event;
use crate::lobby::News;
use crate::text::Phrase;

#[derive(Clone)]
pub(crate) struct Mailbox {
    sender: Sender,
    farewell: Arc<OnceLock<Phrase>>,
}

/// The loop's own end.
pub(crate) struct Inbox(pub(super) Receiver<Message>);

impl Mailbox {
    pub(crate) fn new() -> (Self, Inbox) {
        let (sender, messages) = mpsc::channel();
        (Self::of(sender), Inbox(messages))
    }

    pub(super) fn of(sender: Sender) -> Self {
        Self {
            sender,
            farewell: Arc::default(),
        }
    }

    /// A loop that has ended misses nothing.
    pub(super) fn send(&self, message: Message) {
        let _ = self.sender.send(message);
    }

    pub(crate) fn deliver(&self, news: News) {
        self.send(Message::App(Event::Lobby(news)));
    }

    pub(crate) fn close(&self) {
        self.send(Message::Terminate);
    }

    /// Ends the loop. The first reason given is the one that its player reads.
    pub(crate) fn dismiss(&self, why: Phrase) {
        let _ = self.farewell.set(why);
        self.close();
    }

    pub(crate) fn farewell(&self) -> Option<&Phrase> {
        self.farewell.get()
    }
}
