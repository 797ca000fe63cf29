//! What the lobby's screen shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ladder::Ladder;
use super::room::Room;
use super::{GroupId, Lobby, RoomId};
use crate::games::GameKind;
use crate::group::Member;
use crate::referee::{GameOptions, Opponent};
use crate::text::{Phrase, tr};

#[derive(Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Listing {
    /// The rooms, sorted by name, with those that have a free seat first.
    pub(crate) tables: Vec<Summary>,
    /// The parties, and then the tournaments, with the finished ones last.
    pub(crate) groups: Vec<GroupSummary>,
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
pub(crate) struct GroupSummary {
    pub(crate) id: GroupId,
    /// The kind of party, or the tournament's system.
    pub(crate) kind: Phrase,
    /// A tournament's game.
    pub(crate) options: Option<GameOptions>,
    pub(crate) progress: Phrase,
    pub(crate) is_finished: bool,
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

impl Lobby {
    pub(super) fn listing(&self) -> Arc<Listing> {
        let listed = self.rooms.values().filter(|room| room.is_listed());
        let mut tables = Vec::from_iter(listed.map(|room| room.summary(&self.ladder)));
        tables.sort_by_key(|table| !table.is_open);
        let parties = self.parties.iter().map(|(name, it)| GroupSummary {
            id: GroupId::Party(name.clone()),
            kind: it.party.rules().label(),
            options: None,
            progress: tr!("party.joined", count = it.party.player_count()),
            is_finished: false,
        });
        let tournaments = self.tournaments.iter().map(|(name, it)| GroupSummary {
            id: GroupId::Tournament(name.clone()),
            kind: it.tournament.rules.system.label(),
            options: Some(it.tournament.rules.options),
            progress: it.tournament.progress(),
            is_finished: it.tournament.is_finished(),
        });
        let mut groups = Vec::from_iter(parties.chain(tournaments));
        groups.sort_by_key(|group| group.is_finished);
        let ladders = GameKind::all()
            .map(|game| (game, self.ladder.rows(game)))
            .collect();
        Arc::new(Listing {
            tables,
            groups,
            ladders,
            guests: self.guests.len(),
        })
    }
}

impl Listing {
    pub(crate) fn ladder(&self, game: GameKind) -> &[LadderRow] {
        self.ladders.get(&game).map_or(&[], Vec::as_slice)
    }
}
