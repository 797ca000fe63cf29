//! What the lobby's screen shows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::RoomId;
use super::ladder::Ladder;
use super::room::Room;
use crate::games::GameKind;
use crate::referee::{GameOptions, Opponent};
use crate::store::Member;

#[derive(Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Listing {
    /// The rooms, sorted by name, with those that have a free seat first.
    pub(crate) tables: Vec<Summary>,
    ladders: BTreeMap<GameKind, Vec<LadderRow>>,
    pub(crate) guests: usize,
}

#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Summary {
    pub(crate) room: RoomId,
    pub(crate) options: GameOptions,
    /// The players' names, each with a rating if they have one.
    pub(crate) players: Vec<(String, Option<i32>)>,
    pub(crate) computer: Option<Opponent>,
    pub(crate) is_open: bool,
    pub(crate) watchers: usize,
}

#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct LadderRow {
    pub(crate) name: String,
    pub(crate) rating: i32,
    pub(crate) games: usize,
}

impl Room {
    pub(super) fn summary(&self, ladder: &Ladder) -> Summary {
        let rated = |member: &Member| (member.name.clone(), ladder.rating(self.id().game, member));
        Summary {
            room: self.id().clone(),
            options: self.record().options(),
            players: self.members().map(rated).collect(),
            computer: self.computer().map(|(_, opponent)| opponent),
            is_open: self.is_open(),
            watchers: self.watchers().len(),
        }
    }
}

impl Listing {
    pub(super) fn new<'a>(
        rooms: impl Iterator<Item = &'a Room>,
        ladder: &Ladder,
        guests: usize,
    ) -> Self {
        let summary = |room: &Room| room.summary(ladder);
        let mut tables = Vec::from_iter(rooms.filter(|room| room.is_listed()).map(summary));
        tables.sort_by_key(|table| !table.is_open);
        let ladders = GameKind::all().map(|game| (game, ladder.rows(game)));
        Self {
            tables,
            ladders: ladders.collect(),
            guests,
        }
    }

    pub(crate) fn ladder(&self, game: GameKind) -> &[LadderRow] {
        self.ladders.get(&game).map_or(&[], Vec::as_slice)
    }
}
