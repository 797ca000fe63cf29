//! Who may come in, by SSH or in a browser.

use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

use super::ssh::AuthorizedKeys;

const BETWEEN_GUESSES: Duration = Duration::from_secs(1);

pub(super) enum Admission {
    Anybody,
    /// These SSH keys, and the browsers that have been invited.
    Listed(AuthorizedKeys),
    /// Anybody who gives this code, as their login name or at the start of the address.
    Code(Code),
}

pub(super) struct Code {
    secret: String,
    next_guess: Mutex<Instant>,
}

impl Code {
    pub(super) fn new(secret: String) -> Self {
        Self {
            secret,
            next_guess: Mutex::new(Instant::now()),
        }
    }

    /// Checks a guess. After a wrong one every guess is delayed, so that timing reveals nothing.
    pub(super) async fn is(&self, guess: &str) -> bool {
        let mut next_guess = self.next_guess.lock().await;
        sleep_until(*next_guess).await;
        let is_right = guess.eq_ignore_ascii_case(&self.secret);
        if !is_right {
            *next_guess = Instant::now() + BETWEEN_GUESSES;
        }
        is_right
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_wrong_guess_puts_off_the_next_and_a_right_one_does_not() {
        let (code, before) = (Code::new(crate::server::secret::random()), Instant::now());
        assert!(code.is(&code.secret.to_uppercase()).await);
        assert!(*code.next_guess.lock().await <= before);
        assert!(!code.is("guess").await);
        assert!(*code.next_guess.lock().await >= before + BETWEEN_GUESSES);
    }
}
