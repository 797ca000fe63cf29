//! The result of a tournament: in words, as JSON and for a spreadsheet.

use std::time::Duration;

use serde_json::{Value, json};

use crate::arena::{Contest, Crosstable, Standing};
use crate::cli::contest::Forfeits;
use crate::cli::spreadsheet::Sheet;
use crate::cli::table;
use crate::games::GameKind;
use crate::text::{Language, Phrase, ToPhrase, joined, tr};

/// The fields of a standing in the JSON, and the columns of the spreadsheet.
pub(super) const FIELDS: [&str; 10] = [
    "rank",
    "name",
    "games",
    "wins",
    "draws",
    "losses",
    "score",
    "elo",
    "elo_margin",
    "forfeits",
];
/// For each cause of forfeits, the text lists at most this many game numbers.
const GAMES_NAMED: usize = 5;

pub(super) struct Report<'a> {
    pub(super) game: GameKind,
    pub(super) contest: &'a Contest<'a>,
    pub(super) games: u64,
    pub(super) standings: Vec<Standing>,
    pub(super) crosstable: Crosstable,
    pub(super) forfeits: Forfeits,
    pub(super) time: Duration,
}

impl Report<'_> {
    pub(super) fn was_interrupted(&self) -> bool {
        self.games < self.contest.games()
    }

    fn name(&self, entrant: usize) -> String {
        self.contest.entrants[entrant].name.clone()
    }

    /// `None` where the two have not met.
    fn points(&self, standing: &Standing, opponent: &Standing) -> Option<f64> {
        let results = self.crosstable.between(standing.entrant, opponent.entrant);
        (results.games() > 0).then(|| results.points())
    }

    fn standing_json(&self, standing: &Standing) -> Value {
        let Standing {
            results, rating, ..
        } = standing;
        // Adding zero turns -0.0 into 0.0.
        let tenths = |elo: f64| (elo * 10.0).round() / 10.0 + 0.0;
        json!({
            "rank": standing.rank,
            "name": self.name(standing.entrant),
            "games": results.games(),
            "wins": results.wins,
            "draws": results.draws,
            "losses": results.losses,
            "score": results.score(),
            "elo": tenths(rating.elo),
            "elo_margin": tenths(rating.margin),
            "forfeits": standing.forfeits,
        })
    }

    pub(super) fn json(&self) -> Value {
        let all = || self.standings.iter();
        let row = |standing| Vec::from_iter(all().map(|opponent| self.points(standing, opponent)));
        json!({
            "game": self.game.to_string(),
            "seed": self.contest.seed,
            "games": self.games,
            "interrupted": self.was_interrupted(),
            "standings": Vec::from_iter(all().map(|standing| self.standing_json(standing))),
            "crosstable": Vec::from_iter(all().map(row)),
            "forfeit_reasons": self.forfeits.json(|entrant| self.name(entrant)),
        })
    }

    /// Updates each player's row or adds one, and puts the rows in the order of the standings.
    pub(super) fn fill(&self, sheet: &mut Sheet) {
        let mut rows = Vec::new();
        for standing in &self.standings {
            let (name, object) = (self.name(standing.entrant), self.standing_json(standing));
            let known = sheet
                .names()
                .find(|(_, known)| *known == name)
                .map(|(row, _)| row);
            let row = known.unwrap_or_else(|| sheet.add_row(&name));
            for field in FIELDS.into_iter().filter(|&field| field != "name") {
                sheet.set(row, field, object[field].to_string());
            }
            rows.push(row);
        }
        sheet.reorder(&rows);
    }

    pub(super) fn text(&self, language: Language) -> Phrase {
        let title = tr!(
            "arena.title",
            game = self.game.label(),
            count = self.games,
            seconds = format!("{:.1}", self.time.as_secs_f64()),
            seed = self.contest.seed,
        );
        let mut parts = vec![joined![title, "\n"]];
        if self.games > 0 {
            parts.push(joined![
                self.standings(language),
                tr!("tournament.ratings"),
                "\n"
            ]);
            parts.push(joined![
                tr!("tournament.crosstable"),
                "\n",
                self.crosstable()
            ]);
        }
        if !self.forfeits.0.is_empty() {
            parts.push(joined![
                tr!("tournament.forfeits"),
                "\n",
                self.forfeit_lines()
            ]);
        }
        Phrase::list(parts, "\n")
    }

    fn standings(&self, language: Language) -> String {
        let headings = [
            "#".to_phrase(),
            tr!("arena.player"),
            tr!("tournament.games"),
            tr!("arena.wins"),
            tr!("arena.draws"),
            tr!("arena.losses"),
            tr!("arena.score"),
            "Elo".to_phrase(),
            Phrase::default(),
            tr!("arena.forfeits"),
        ];
        let row = |standing: &Standing| {
            let Standing {
                results, rating, ..
            } = standing;
            vec![
                standing.rank.to_string(),
                self.name(standing.entrant),
                results.games().to_string(),
                results.wins.to_string(),
                results.draws.to_string(),
                results.losses.to_string(),
                table::percent(results.score()),
                format!("{:+}", rating.elo.round() as i64),
                format!("± {:.0}", rating.margin),
                standing.forfeits.to_string(),
            ]
        };
        let mut rows = vec![table::headings(headings, language)];
        rows.extend(self.standings.iter().map(row));
        table::fitted(&rows, &[1, 8], table::room())
    }

    /// Columns are numbered as the rows are. A table wider than the terminal is cut into blocks.
    fn crosstable(&self) -> String {
        let numbered: Vec<(usize, &Standing)> = (1..).zip(&self.standings).collect();
        let block = |columns: &[(usize, &Standing)]| {
            let numbers = columns.iter().map(|(number, _)| number.to_string());
            let mut rows = vec![
                [String::new(), String::new()]
                    .into_iter()
                    .chain(numbers)
                    .collect(),
            ];
            for &(number, standing) in &numbered {
                let points = columns
                    .iter()
                    .map(|(_, other)| self.points(standing, other));
                let cells = points.map(|points| points.map_or("-".into(), |sum| sum.to_string()));
                let label = [number.to_string(), self.name(standing.entrant)];
                rows.push(label.into_iter().chain(cells).collect());
            }
            table::aligned(&rows, &[1])
        };
        let room = table::room();
        let cut_into = |count: usize| {
            let blocks = numbered.chunks(numbered.len().div_ceil(count)).map(block);
            Vec::from_iter(blocks).join("\n")
        };
        let mut cuts = (1..=numbered.len().div_ceil(4)).map(cut_into);
        cuts.find(|text| table::fits(text, room))
            .unwrap_or_else(|| cut_into(1))
    }

    fn forfeit_lines(&self) -> Phrase {
        let lines = self.forfeits.0.iter().map(|((entrant, reason), games)| {
            let named = games.iter().take(GAMES_NAMED).map(u64::to_string);
            let more = (games.len() > GAMES_NAMED).then(|| "...".to_owned());
            let line = tr!(
                "tournament.forfeit",
                player = self.name(*entrant),
                count = games.len(),
                numbers = Phrase::list(named.chain(more), ", "),
                reason = reason,
            );
            joined!["  ", line, "\n"]
        });
        Phrase::list(lines, "")
    }
}
