//! A server's limits on connections and input, and their counters.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, watch};

use super::GOODBYE_TIMEOUT;
use crate::text::{Phrase, ToPhrase, tr};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) connections: usize,
    /// The most connections from one address. `None` uses a default that exempts this machine,
    /// where all the guests of a tunnel come from.
    pub(crate) per_address: Option<usize>,
    pub(crate) login: Duration,
    pub(crate) idle: Duration,
    /// The most games that each guest may store.
    pub(crate) stored_games: usize,
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self {
        connections: 1000,
        per_address: None,
        // Long enough to read a fingerprint and type a passphrase.
        login: Duration::from_mins(2),
        idle: Duration::from_hours(1),
        stored_games: 2000,
    };
    /// Enough for several classes behind one router.
    const DEFAULT_PER_ADDRESS: usize = 200;
}

/// Counts the open connections from each address.
#[derive(Clone)]
pub(super) struct ConnectionCounter {
    limits: Limits,
    counts: watch::Sender<HashMap<IpAddr, usize>>,
    refusals: Arc<Semaphore>,
}

/// Counts as one open connection until it is dropped.
pub(super) struct ConnectionSlot(ConnectionCounter, IpAddr);

impl ConnectionCounter {
    pub(super) fn new(limits: Limits) -> Self {
        const MAX_REFUSALS_AT_ONCE: usize = 64;
        Self {
            limits,
            counts: watch::Sender::default(),
            refusals: Arc::new(Semaphore::new(MAX_REFUSALS_AT_ONCE)),
        }
    }

    pub(super) fn admit(&self, address: IpAddr) -> Result<ConnectionSlot, Phrase> {
        let origin = match address.to_canonical() {
            // Count an IPv6 /64 as one address, because one home has a whole /64.
            IpAddr::V6(full) => Ipv6Addr::from_bits(full.to_bits() >> 64 << 64).into(),
            v4 => v4,
        };
        let usual = (!address.to_canonical().is_loopback()).then_some(Limits::DEFAULT_PER_ADDRESS);
        let (all, own) = {
            let counts = self.counts.borrow();
            (counts.values().sum::<usize>(), counts.get(&origin).copied())
        };
        match self.limits.per_address.or(usual) {
            _ if all >= self.limits.connections => Err(tr!("door.full", count = all)),
            Some(most) if own >= Some(most) => Err(tr!("door.address_full", count = most)),
            _ => {
                self.counts
                    .send_modify(|counts| *counts.entry(origin).or_default() += 1);
                Ok(ConnectionSlot(self.clone(), origin))
            }
        }
    }

    pub(super) async fn wait_until_empty(&self) {
        let _ = self.counts.subscribe().wait_for(HashMap::is_empty).await;
    }

    /// Refuses a connection with a reason, before the key exchange that would load a full server.
    pub(super) fn refuse_connection(&self, mut stream: TcpStream, why: Phrase) {
        let Ok(turn) = Arc::clone(&self.refusals).try_acquire_owned() else {
            return;
        };
        let refusal = async move {
            let _turn = turn;
            stream.write_all(&refusal_in_ssh(&why.in_english())).await?;
            // Closing with the client's greeting unread would reset the connection.
            tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
        };
        tokio::spawn(tokio::time::timeout(GOODBYE_TIMEOUT, refusal));
    }
}

impl Drop for ConnectionSlot {
    fn drop(&mut self) {
        self.0.counts.send_modify(|counts| {
            counts.entry(self.1).and_modify(|count| *count -= 1);
            counts.retain(|_, count| *count > 0);
        });
    }
}

/// A version line and an `SSH_MSG_DISCONNECT`, as in sections 4.2, 6 and 11.1 of RFC 4253.
fn refusal_in_ssh(why: &str) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    const TOO_MANY_CONNECTIONS: u32 = 12;
    const BLOCK: usize = 8;
    let sized = |bytes: &[u8]| [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
    let (reason, no_language) = (TOO_MANY_CONNECTIONS.to_be_bytes(), sized(b""));
    let payload = [
        &[DISCONNECT],
        &reason[..],
        &sized(why.as_bytes()),
        &no_language,
    ]
    .concat();
    // The two length fields take five bytes, and the padding at least four.
    let padding = 2 * BLOCK - (5 + payload.len()) % BLOCK;
    let packet = [&[padding as u8], &payload[..], &vec![0; padding]].concat();
    [b"SSH-2.0-inarow\r\n", &sized(&packet)[..]].concat()
}

/// A token bucket for what one guest sends.
pub(super) struct InputAllowance {
    bytes: f64,
    since: Instant,
}

impl InputAllowance {
    /// The most bytes at once, which is enough for any pasted game.
    pub(super) const BURST: usize = 64 << 10;
    /// The steady rate. A key that is held down sends a twentieth of it.
    pub(super) const PER_SECOND: usize = 2 << 10;

    pub(super) fn new(now: Instant) -> Self {
        Self {
            bytes: Self::BURST as f64,
            since: now,
        }
    }

    /// Takes `bytes` from the bucket. Returns false if it does not hold that many.
    pub(super) fn spend(&mut self, bytes: usize, now: Instant) -> bool {
        let earned = (now - self.since).as_secs_f64() * Self::PER_SECOND as f64;
        self.bytes = (self.bytes + earned).min(Self::BURST as f64) - bytes as f64;
        self.since = now;
        self.bytes >= 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn by_default_a_home_is_one_address_and_this_machine_is_not_counted() {
        let connections = ConnectionCounter::new(Limits::DEFAULT);
        let admitted = |address: fn(u16) -> IpAddr| {
            let places =
                Vec::from_iter((0..300).filter_map(|n| connections.admit(address(n)).ok()));
            places.len()
        };
        assert_eq!(admitted(|_| [192, 0, 2, 1].into()), 200);
        assert_eq!(admitted(|n| [0x2001, 0xdb8, 0, 0, 0, 0, 0, n].into()), 200);
        assert_eq!(admitted(|n| [0x2001, 0xdb8, 0, n, 0, 0, 0, 1].into()), 300);
        assert_eq!(admitted(|_| [127, 0, 0, 1].into()), 300);
        assert!(connections.counts.borrow().is_empty());
    }

    #[test]
    fn input_is_allowed_again_with_time_but_never_saved_up() {
        let start = Instant::now();
        let after = |seconds| start + Duration::from_secs(seconds);
        let mut allowance = InputAllowance::new(start);
        assert!(allowance.spend(InputAllowance::BURST, start));
        assert!(allowance.spend(2 * InputAllowance::PER_SECOND, after(2)));
        assert!(!allowance.spend(InputAllowance::BURST + 1, after(3600)));
    }
}
