//! The server's log, with one line on stderr for each event.

use std::fmt::Display;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use chrono::{Local, SecondsFormat};

use crate::text::{Phrase, ToPhrase, printable};

/// Lines beyond these are dropped, since a stderr that nobody reads must stop no game.
const MAX_WAITING: usize = 4096;

/// Writes log lines on a thread. The default log is silent, for a host whose screen is in use.
#[derive(Clone, Default)]
pub(super) struct Log(Option<SyncSender<String>>);

/// `text` in quotes, as in JSON. Rust's own quoting would turn Thai vowels into escapes.
pub(super) fn quoted(text: &str) -> serde_json::Value {
    text.into()
}

impl Log {
    pub(super) fn to_stderr() -> Self {
        let (sender, lines) = mpsc::sync_channel::<String>(MAX_WAITING);
        thread::spawn(move || {
            lines
                .iter()
                .try_for_each(|it| io::stderr().write_all(it.as_bytes()))
        });
        Self(Some(sender))
    }

    pub(super) fn note(&self, event: impl Display) {
        let time = Local::now().to_rfc3339_opts(SecondsFormat::Secs, false);
        if let Some(sender) = &self.0 {
            let _ = sender.try_send(format!("{time} {}\n", printable(&event.to_string())));
        }
    }

    pub(super) fn refusal(&self, from: SocketAddr, why: &Phrase) {
        self.note(format_args!(
            "refused from={from} why={}",
            quoted(&why.in_english())
        ));
    }

    pub(super) fn failure(&self, why: impl ToPhrase) {
        self.note(format_args!("failed why={}", quoted(&why.in_english())));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thai_name_is_logged_as_it_is_and_a_quote_cannot_end_it() {
        assert_eq!(quoted("น้อง \"a\"").to_string(), r#""น้อง \"a\"""#);
    }
}
