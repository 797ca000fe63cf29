//! The result of a match, as a table and as JSON.

use std::time::Duration;

use serde_json::{Value, json};

use crate::arena::{Contest, Sprt, Tally, Verdict};
use crate::cli::contest::Forfeits;
use crate::cli::table;
use crate::games::GameKind;
use crate::text::{Language, Phrase, joined, tr};

pub(super) struct Report<'a> {
    pub(super) game: GameKind,
    pub(super) contest: &'a Contest<'a>,
    pub(super) sprt: Option<Sprt>,
    pub(super) tally: &'a Tally,
    pub(super) forfeits: &'a Forfeits,
    pub(super) time: Duration,
}

impl Report<'_> {
    fn player(&self, side: usize) -> String {
        self.contest.entrants[side].spec.to_string()
    }

    fn verdict(&self) -> Option<Verdict> {
        self.sprt?.verdict(self.tally)
    }

    pub(super) fn was_interrupted(&self) -> bool {
        self.tally.games() < self.contest.games() && self.verdict().is_none()
    }

    pub(super) fn json(&self) -> Value {
        let Self { tally, contest, .. } = self;
        let sprt = |test: Sprt| {
            json!({
                "elo0": test.elo0,
                "elo1": test.elo1,
                "llr": test.log_likelihood_ratio(tally),
                "verdict": match self.verdict() {
                    Some(Verdict::Stronger) => "stronger",
                    Some(Verdict::NotStronger) => "not_stronger",
                    None => "undecided",
                },
            })
        };
        json!({
            "game": self.game.to_string(),
            "players": [self.player(0), self.player(1)],
            "seed": contest.seed,
            "games": tally.games(),
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
            "score": tally.score(),
            "elo": tally.elo(),
            "elo_margin": tally.elo_margin(),
            "forfeits": tally.forfeits,
            "forfeit_reasons": self.forfeits.json(|side| self.player(side)),
            "mean_move_ms": tally.mean_move_ms(),
            "interrupted": self.was_interrupted(),
            "sprt": self.sprt.map(sprt),
        })
    }

    pub(super) fn table(&self, language: Language) -> Phrase {
        let Self { tally, contest, .. } = self;
        let title = tr!(
            "arena.title",
            game = self.game.label(),
            count = tally.games(),
            seconds = format!("{:.1}", self.time.as_secs_f64()),
            seed = contest.seed,
        );
        if tally.games() == 0 {
            return joined![title, "\n"];
        }
        let headings = [
            tr!("arena.player"),
            tr!("arena.wins"),
            tr!("arena.draws"),
            tr!("arena.losses"),
            tr!("arena.score"),
            tr!("arena.forfeits"),
            tr!("arena.move_time"),
        ];
        let row = |side: usize, wins: u64, losses: u64, score: f64| {
            vec![
                self.player(side),
                wins.to_string(),
                tally.draws.to_string(),
                losses.to_string(),
                table::percent(score),
                tally.forfeits[side].to_string(),
                format!("{:.2}", tally.mean_move_ms()[side]),
            ]
        };
        let rows = table::aligned(
            &[
                table::headings(headings, language),
                row(0, tally.wins, tally.losses, tally.score()),
                row(1, tally.losses, tally.wins, 1.0 - tally.score()),
            ],
            &[0],
        );
        let elo = tr!(
            "arena.elo",
            first = self.player(0),
            second = self.player(1),
            elo = format!("{:+}", tally.elo().round() as i64),
            margin = tally.elo_margin().round(),
        );
        let sprt = self.sprt.map(|test| joined![self.sprt_line(test), "\n"]);
        joined![
            title,
            "\n\n",
            rows,
            "\n",
            elo,
            "\n",
            sprt.unwrap_or_default()
        ]
    }

    fn sprt_line(&self, test: Sprt) -> Phrase {
        let Sprt { elo0, elo1 } = test;
        let player = self.player(0);
        match self.verdict() {
            Some(Verdict::Stronger) => tr!("arena.stronger", player = player, elo0 = elo0),
            Some(Verdict::NotStronger) => tr!("arena.not_stronger", player = player, elo1 = elo1),
            None => tr!(
                "arena.undecided",
                ratio = format!("{:.2}", test.log_likelihood_ratio(self.tally)),
                bound = format!("{:.2}", Sprt::bound()),
            ),
        }
    }
}
