//! A server's limits on connections and input, and their counters.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, watch};

use super::GOODBYE_TIMEOUT;
use crate::text::{Phrase, tr};

/// A client that accepts no output for this long is disconnected.
pub(super) const MAX_STALL: Duration = Duration::from_secs(30);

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
    /// How many connections count as one.
    factor: usize,
    counts: watch::Sender<HashMap<Option<IpAddr>, usize>>,
    refusals: Arc<Semaphore>,
}

/// Counts as one open connection until it is dropped.
pub(super) struct ConnectionSlot(ConnectionCounter, Option<IpAddr>);

impl ConnectionCounter {
    pub(super) fn new(limits: Limits, factor: usize) -> Self {
        const MAX_REFUSALS_AT_ONCE: usize = 64;
        Self {
            limits,
            factor,
            counts: watch::Sender::default(),
            refusals: Arc::new(Semaphore::new(MAX_REFUSALS_AT_ONCE)),
        }
    }

    /// Counts a connection, unless there are too many. One without an `address` counts only in the total.
    pub(super) fn admit(&self, address: Option<IpAddr>) -> Result<ConnectionSlot, Phrase> {
        let address = address.map(|it| it.to_canonical());
        let origin = address.map(|address| match address {
            // Count an IPv6 /64 as one address, because one home has a whole /64.
            IpAddr::V6(full) => Ipv6Addr::from_bits(full.to_bits() >> 64 << 64).into(),
            v4 => v4,
        });
        let usual =
            |address: IpAddr| (!address.is_loopback()).then_some(Limits::DEFAULT_PER_ADDRESS);
        let per_address = address.and_then(|address| self.limits.per_address.or(usual(address)));
        let mut admitted = Ok(());
        self.counts.send_modify(|counts| {
            let [all, own] = [
                counts.values().sum(),
                counts.get(&origin).copied().unwrap_or(0),
            ]
            .map(|count| count / self.factor);
            match per_address {
                _ if all >= self.limits.connections => {
                    admitted = Err(tr!("door.full", count = all))
                }
                Some(most) if own >= most => admitted = Err(tr!("door.address_full", count = most)),
                _ => *counts.entry(origin).or_default() += 1,
            }
        });
        admitted.map(|()| ConnectionSlot(self.clone(), origin))
    }

    pub(super) async fn wait_until_empty(&self) {
        let _ = self.counts.subscribe().wait_for(HashMap::is_empty).await;
    }

    /// Sends `answer` and nothing else, so that a full server spends nothing more on the connection.
    pub(super) fn refuse_connection(&self, mut stream: TcpStream, answer: Vec<u8>) {
        let Ok(turn) = Arc::clone(&self.refusals).try_acquire_owned() else {
            return;
        };
        let refusal = async move {
            let _turn = turn;
            stream.write_all(&answer).await?;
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

    pub(super) fn refusal() -> Phrase {
        tr!(
            "door.too_much_input",
            burst = Self::BURST >> 10,
            rate = Self::PER_SECOND >> 10
        )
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
        let connections = ConnectionCounter::new(Limits::DEFAULT, 1);
        let admitted = |address: fn(u16) -> IpAddr| {
            let places =
                Vec::from_iter((0..300).filter_map(|n| connections.admit(Some(address(n))).ok()));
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
