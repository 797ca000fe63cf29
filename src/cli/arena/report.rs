//! The result of a match, as a table and as JSON.

use std::time::Duration;

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::arena::{Contest, Played, Sprt, Tally, Verdict};
use crate::games::GameKind;
use crate::referee::Ending;
use crate::text::{Language, Phrase, ToPhrase, joined, tr};

const COLUMNS: usize = 7;
const COLUMN_GAP: usize = 2;

pub(super) struct Report<'a> {
    pub(super) game: GameKind,
    pub(super) contest: &'a Contest<'a>,
    pub(super) tally: &'a Tally,
    pub(super) time: Duration,
}

/// Who forfeited this game and why, if anyone did.
pub(super) fn forfeit(contest: &Contest, played: &Played) -> Option<Phrase> {
    let Ending::Forfeit(loser, Some(fault)) = played.record.ending()? else {
        return None;
    };
    let player = contest.entrant(played.index, *loser);
    let number = played.index + 1;
    Some(tr!(
        "arena.forfeit",
        number = number,
        player = player,
        reason = fault
    ))
}

impl Report<'_> {
    fn verdict(&self) -> Option<Verdict> {
        self.contest.sprt?.verdict(self.tally)
    }

    pub(super) fn was_interrupted(&self) -> bool {
        self.tally.games() < self.contest.games && self.verdict().is_none()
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
            "players": contest.players.each_ref().map(ToString::to_string),
            "seed": contest.seed,
            "games": tally.games(),
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
            "score": tally.score(),
            "elo": tally.elo(),
            "elo_margin": tally.elo_margin(),
            "forfeits": tally.forfeits,
            "mean_move_ms": tally.mean_move_ms(),
            "interrupted": self.was_interrupted(),
            "sprt": contest.sprt.map(sprt),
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
            [
                contest.players[side].to_string(),
                wins.to_string(),
                tally.draws.to_string(),
                losses.to_string(),
                format!("{:.1}%", 100.0 * score),
                tally.forfeits[side].to_string(),
                format!("{:.2}", tally.mean_move_ms()[side]),
            ]
        };
        let rows = aligned(&[
            headings.map(|heading| heading.in_language(language).into_owned()),
            row(0, tally.wins, tally.losses, tally.score()),
            row(1, tally.losses, tally.wins, 1.0 - tally.score()),
        ]);
        let elo = tr!(
            "arena.elo",
            first = contest.players[0],
            second = contest.players[1],
            elo = format!("{:+}", tally.elo().round() as i64),
            margin = tally.elo_margin().round(),
        );
        let sprt = contest.sprt.map(|test| joined![self.sprt_line(test), "\n"]);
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
        let player = &self.contest.players[0];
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

/// Names to the left, figures to the right.
fn aligned(rows: &[[String; COLUMNS]]) -> String {
    let widest = |column: usize| {
        rows.iter()
            .map(|row| row[column].width())
            .max()
            .unwrap_or(0)
    };
    let mut text = String::new();
    for row in rows {
        text += &row[0];
        text += &" ".repeat(widest(0) - row[0].width());
        for (column, cell) in row.iter().enumerate().skip(1) {
            text += &" ".repeat(COLUMN_GAP + widest(column) - cell.width());
            text += cell;
        }
        text.push('\n');
    }
    text
}
