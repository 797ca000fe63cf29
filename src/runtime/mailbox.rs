//! The channel by which other threads send events to an app.

use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock};

use crate::app::Event;
use crate::text::Phrase;

pub(crate) enum Delivery {
    Event(Event),
    /// The app must end.
    Close,
}

#[derive(Clone)]
pub(crate) struct Mailbox {
    deliver: Arc<dyn Fn(Delivery) + Send + Sync>,
    close_reason: Arc<OnceLock<Phrase>>,
}

impl Mailbox {
    /// A front end may use the same channel for messages of its own, such as keys.
    pub(crate) fn new<M: From<Delivery> + Send + 'static>(sender: Sender<M>) -> Self {
        // Sending fails only after the app has ended.
        Self::calling(move |delivery| _ = sender.send(delivery.into()))
    }

    /// A mailbox that passes each delivery to `deliver`, which must not block.
    pub(crate) fn calling(deliver: impl Fn(Delivery) + Send + Sync + 'static) -> Self {
        Self {
            deliver: Arc::new(deliver),
            close_reason: Arc::default(),
        }
    }

    pub(crate) fn send(&self, event: Event) {
        (self.deliver)(Delivery::Event(event));
    }

    pub(crate) fn close(&self) {
        (self.deliver)(Delivery::Close);
    }

    /// Ends the app. Its user is shown the first reason that was given.
    pub(crate) fn close_because(&self, why: Phrase) {
        let _ = self.close_reason.set(why);
        self.close();
    }

    pub(crate) fn close_reason(&self) -> Option<&Phrase> {
        self.close_reason.get()
    }
}
