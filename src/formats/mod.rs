//! Text to game and back. Nothing here touches the disk.

mod record;

pub(crate) use record::{Participant, Record};
