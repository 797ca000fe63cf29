//! What `arena` and `tournament` share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use clap::ValueHint;
use serde_json::{Value, json};

use super::{Failure, Flags, Result, flags, output, wrong_usage};
use crate::ai::Budget;
use crate::arena::{self, Contest, Entrant, Openings, PlayedGame};
use crate::formats::{self, MAX_FILE_BYTES};
use crate::games::{AnyGame, Game};
use crate::players::{PlayerSpec, ProgramOptions};
use crate::referee::OpeningRule;
use crate::store::{self, Settings, shown};
use crate::text::{Language, Phrase, ToPhrase, joined, tr};

#[derive(Debug, clap::Args)]
pub(super) struct ContestArgs {
    /// Gomoku openings, one a line, as h8i9j10 or as Gomocup offsets; none for the empty board
    /// [default: three seeded stones]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    openings: Option<PathBuf>,
    /// Games to play at once; 0 uses all cores
    #[arg(long, value_name = "N", default_value = "0", value_parser = flags::jobs)]
    jobs: usize,
    /// Write each game into this folder as a save
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(super) save_games: Option<PathBuf>,
    /// Milliseconds a move for engine: players [default: --think-ms]
    #[arg(long, value_name = "N", value_parser = flags::milliseconds)]
    engine_ms: Option<u32>,
    /// Milliseconds without an answer after which an agent or engine forfeits [default: 5000 for
    /// an agent, 2000 past its time for an engine]
    #[arg(long, value_name = "N", value_parser = flags::milliseconds)]
    forfeit_ms: Option<u32>,
    /// Show on stderr what agents and engines are sent (>), answer (<) and print
    #[arg(long)]
    echo: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    pub(super) json: bool,
}

impl ContestArgs {
    /// Checks the players and options before any game is played, and builds the contest.
    pub(super) fn plan<'a>(
        &self,
        entrants: Vec<Entrant>,
        rounds: u64,
        (settings, flags): (&Settings, &Flags),
        start: &'a (dyn Fn(u64) -> AnyGame + Sync),
        seed: u64,
    ) -> Result<Contest<'a>> {
        let game = start(seed).kind();
        let players = Vec::from_iter(entrants.iter().map(|entrant| entrant.spec.clone()));
        if players.contains(&PlayerSpec::Human) {
            let message = tr!("usage.no_humans", game = game.to_string());
            return Err(Failure::Usage(message));
        }
        flags.check_used_in(game)?;
        flags.check_game(game, &players, settings)?;
        let regulations = settings.options(game).regulations();
        let openings = self.openings(&start(seed), regulations.opening)?;
        if let Some(folder) = &self.save_games {
            fs::create_dir_all(folder).map_err(|error| cannot_save(folder, &error))?;
            store::remove_old_temp_files(folder);
        }
        // The games share the cores, so each search gets one unless it was granted more.
        let threads = settings.ai.threads.max(1);
        // Nobody is waiting for these moves, so under a clock a move has no other limit unless a
        // flag sets one.
        let allowance = regulations
            .clock
            .allowance()
            .filter(|_| flags.overrides.think_ms.is_none());
        let budget = Budget::new(allowance.unwrap_or(settings.budget().time), threads);
        let duration = |milliseconds: u32| Duration::from_millis(milliseconds.into());
        let mut program_options =
            ProgramOptions::new(budget, self.echo.then_some(|line| output::warn(line)));
        program_options.engine_time = self.engine_ms.map(duration);
        program_options.time_limit = self.forfeit_ms.map(duration);
        Ok(Contest {
            entrants,
            program_options,
            start,
            regulations,
            openings,
            rounds,
            jobs: match self.jobs {
                0 => (arena::cores() / threads).max(1),
                jobs => jobs,
            },
            seed,
            tests_idle_winners: false,
        })
    }

    fn openings(&self, start: &AnyGame, rule: OpeningRule) -> Result<Openings> {
        let is_none =
            |file: &&PathBuf| file.as_os_str().eq_ignore_ascii_case("none") && !file.is_file();
        let file = match (self.openings.as_ref().filter(|file| !is_none(file)), rule) {
            (Some(file), OpeningRule::None) => file,
            (Some(_), rule) => {
                return wrong_usage!("usage.openings_and_rule", rule = rule.label());
            }
            (None, OpeningRule::Balanced) => return Ok(Openings::Balanced),
            (None, OpeningRule::None) if self.openings.is_none() => return Ok(Openings::Seeded),
            (None, _) => return Ok(Openings::None),
        };
        let start = start.as_gomoku();
        let start = start.ok_or_else(|| Failure::Usage(tr!("usage.openings")))?;
        let bytes = store::read_bytes(file, MAX_FILE_BYTES as u64)?;
        let listed = formats::openings::read(&bytes, start);
        Ok(Openings::Listed(
            listed.map_err(|error| joined![shown(file), ": ", error])?,
        ))
    }
}

pub(super) fn cannot_save(folder: &Path, error: &io::Error) -> Failure {
    let what = tr!("arena.cannot_save", path = shown(folder));
    joined![what, ": ", error.to_string()].into()
}

/// Writes a game under a new name, so that it never replaces a game of an earlier match.
pub(super) fn save_game(folder: &Path, stem: &str, text: &str) -> Result {
    let written = store::write_with_unique_name(folder, stem, text);
    written.map_err(|error| cannot_save(folder, &error))
}

/// The numbers of the forfeited games, by who forfeited them and why.
#[derive(Default)]
pub(super) struct Forfeits(pub(super) BTreeMap<(usize, String), Vec<u64>>);

impl Forfeits {
    /// Records the forfeits of a game, and returns each entrant who forfeited with the reason.
    pub(super) fn add(&mut self, played: &PlayedGame, language: Language) -> Vec<(usize, String)> {
        let as_text = |(entrant, why): (usize, Phrase)| {
            (entrant, why.in_language(language).trim().to_owned())
        };
        let causes = Vec::from_iter(played.forfeits().into_iter().map(as_text));
        for cause in &causes {
            self.0
                .entry(cause.clone())
                .or_default()
                .push(played.index + 1);
        }
        causes
    }

    pub(super) fn json(&self, name_of: impl Fn(usize) -> String) -> Value {
        let entry = |((entrant, reason), games): (&(usize, String), &Vec<u64>)| json!({"name": name_of(*entrant), "reason": reason, "count": games.len(), "games": games});
        self.0.iter().map(entry).collect()
    }
}
