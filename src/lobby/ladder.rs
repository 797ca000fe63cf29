//! Elo ratings: one for each key and game.

use std::collections::{HashMap, HashSet};

use super::listing::LadderRow;
use crate::games::{GameKind, Outcome};
use crate::group::Member;
use crate::referee::Player;
use crate::store::{RatedGame, StoredRoom};
use crate::text::{Phrase, tr};

const FIRST_RATING: f64 = 1500.0;
const K_FACTOR: f64 = 32.0;

/// The result to rate, if two different keys played and both took a turn.
pub(super) fn result_of(stored: &StoredRoom) -> Option<RatedGame> {
    let (record, [opener, responder]) = (&stored.document.record, stored.players.0.clone());
    let (opener, responder) = (opener?, responder?);
    let have_both_acted = Player::BOTH.iter().all(|&player| record.has_acted(player));
    if opener.key.as_ref()? == responder.key.as_ref()? || !have_both_acted {
        return None;
    }
    Some(RatedGame {
        id: record.id.clone()?,
        game: record.kind(),
        players: [opener, responder],
        score: match record.outcome()? {
            Outcome::Win(seat) => f64::from(record.player_in(seat) == Player::Opener),
            Outcome::Draw => 0.5,
        },
    })
}

struct Standing {
    /// The name that this key last played under.
    name: String,
    rating: f64,
    games: usize,
}

#[derive(Default)]
pub(super) struct Ladder {
    standings: HashMap<(GameKind, Option<String>), Standing>,
    /// The ids of the rated games. After a crash, a game may be reported a second time.
    counted: HashSet<String>,
}

impl<'a> FromIterator<&'a RatedGame> for Ladder {
    fn from_iter<Results: IntoIterator<Item = &'a RatedGame>>(results: Results) -> Self {
        let mut ladder = Self::default();
        results.into_iter().for_each(|it| drop(ladder.rate(it)));
        ladder
    }
}

impl Ladder {
    pub(super) fn has_counted(&self, result: &RatedGame) -> bool {
        self.counted.contains(&result.id)
    }

    /// Updates both ratings, and returns a message for each player. `None` if already rated.
    pub(super) fn rate(&mut self, result: &RatedGame) -> Option<[Phrase; 2]> {
        self.counted.insert(result.id.clone()).then_some(())?;
        let [first, second] = result.players.each_ref().map(|member| {
            self.standing(result.game, member)
                .map_or(FIRST_RATING, |standing| standing.rating)
        });
        let expected = 1.0 / (1.0 + 10f64.powf((second - first) / 400.0));
        let gain = K_FACTOR * (result.score - expected);
        let changes = [(0, first, first + gain), (1, second, second - gain)];
        Some(changes.map(|(at, before, rating)| {
            let member: &Member = &result.players[at];
            let games = self.standing(result.game, member).map_or(0, |it| it.games);
            let standing = Standing {
                name: member.name.clone(),
                rating,
                games: games + 1,
            };
            self.standings
                .insert((result.game, member.key.clone()), standing);
            tr!(
                "ladder.change",
                before = before.round(),
                after = rating.round()
            )
        }))
    }

    fn standing(&self, game: GameKind, member: &Member) -> Option<&Standing> {
        self.standings.get(&(game, member.key.clone()))
    }

    pub(super) fn rating(&self, game: GameKind, member: &Member) -> Option<i32> {
        Some(self.standing(game, member)?.rating.round() as i32)
    }

    /// The rating by which an entrant is seeded.
    pub(super) fn seeding(&self, game: GameKind, member: Option<&Member>) -> i32 {
        member
            .and_then(|it| self.rating(game, it))
            .unwrap_or(FIRST_RATING as i32)
    }

    /// The ladder of one game, with the highest rating first.
    pub(super) fn rows(&self, game: GameKind) -> Vec<LadderRow> {
        let of_game = self.standings.iter().filter(|((it, _), _)| *it == game);
        let mut rows = Vec::from_iter(of_game.map(|(_, standing)| LadderRow {
            name: standing.name.clone(),
            rating: standing.rating.round() as i32,
            games: standing.games,
        }));
        rows.sort_by(|a, b| (b.rating, &a.name).cmp(&(a.rating, &b.name)));
        rows
    }
}
