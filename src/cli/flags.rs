//! The flags that subcommands share. They may stand before or after the subcommand.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::{Arg, Args, Command, ValueHint};

use super::Result;
use super::{Failure, Voice};
use crate::games::bingo::LINES_TO_WIN;
use crate::games::gomoku::Rule;
use crate::games::{GameKind, Size};
use crate::players::PlayerSpec;
use crate::referee::{Difficulty, OpeningRule, TimeControl};
use crate::store::{ConfigError, LoadedConfig, Overrides, Settings};
use crate::text::{Language, LanguageChoice, tr};

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Settings (these beat config.toml)")]
pub(super) struct Flags {
    /// Read this file instead of looking for config.toml
    #[arg(long, global = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) config: Option<PathBuf>,
    /// Repeat the same deals and choices
    #[arg(long, global = true, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// 1 to 10, or beginner, easy, medium, hard, expert
    #[arg(long, global = true, value_name = "D", value_parser = difficulty)]
    pub(super) difficulty: Option<Difficulty>,
    /// The most milliseconds that the Gomoku expert takes for a move
    #[arg(long, global = true, value_name = "N", value_parser = milliseconds)]
    pub(super) think_ms: Option<u32>,
    /// Threads for the Gomoku engine; 0 chooses
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    pub(super) threads: Option<usize>,
    /// The Gomoku board: 15, or rows x columns as in 10x12
    #[arg(long, global = true, value_parser = size)]
    pub(super) size: Option<Size>,
    /// The Gomoku rule: freestyle, standard or renju
    #[arg(long, global = true, value_parser = rule)]
    pub(super) rule: Option<Rule>,
    /// The lines that win at Bingo, 1 to 5
    #[arg(long, global = true, value_name = "N", value_parser = lines)]
    pub(super) lines: Option<u8>,
    /// Keep each Bingo card face down to the other player
    #[arg(long, global = true)]
    pub(super) hidden: bool,
    /// none; 5 or 3+2, minutes and seconds added a move; 30s, 30s+1; 10s/move
    #[arg(long, global = true, value_name = "TIME", value_parser = clock)]
    pub(super) clock: Option<TimeControl>,
    /// For a fair start at Gomoku: none, balanced, swap2 or taraguchi10 (renju on 15x15)
    #[arg(long, global = true, value_name = "RULE", value_parser = opening_rule)]
    pub(super) opening_rule: Option<OpeningRule>,
    /// auto, en, zh-Hant, zh-Hans or th
    #[arg(long, global = true, value_name = "L", value_parser = language)]
    pub(super) language: Option<Language>,
    /// Play line by line, for screen readers, dumb terminals and pipes
    #[arg(long, global = true)]
    pub(super) plain: bool,
}

impl Flags {
    /// The seed that was asked for, or else a fresh one.
    pub(super) fn seed(&self) -> u64 {
        // Short enough to type again, and exact in any reader of JSON.
        self.seed.unwrap_or_else(|| rand::random::<u32>().into())
    }

    fn overrides(&self) -> Overrides {
        Overrides {
            difficulty: self.difficulty,
            think_ms: self.think_ms,
            threads: self.threads,
            size: self.size,
            rule: self.rule,
            lines: self.lines,
            hidden: self.hidden.then_some(true),
            clock: self.clock,
            opening_rule: self.opening_rule,
            language: self.language,
        }
    }

    /// The config file with these flags on top. Its warnings are left to the caller.
    pub(super) fn config(&self) -> Result<LoadedConfig, ConfigError> {
        LoadedConfig::load(self.config.as_deref(), &self.overrides())
    }

    /// Refuses, before anything starts, a `game` that cannot be played as asked, or by these `players`.
    pub(super) fn check_game(
        &self,
        game: GameKind,
        players: &[PlayerSpec],
        settings: &Settings,
    ) -> Result {
        let (opening, start) = (
            settings.regulations(game).opening,
            settings.new_game(game, 0),
        );
        if self.overrides().contradict(opening) {
            return Err(Failure::Usage(tr!(
                "usage.only_renju",
                rule = opening.label()
            )));
        }
        if let Some(player) = players.iter().find(|player| !player.plays(game)) {
            let message = tr!("usage.wrong_game", player = player, game = game.label());
            return Err(Failure::Usage(message));
        }
        players.iter().try_for_each(PlayerSpec::check_installed)?;
        let refusal = players
            .iter()
            .find_map(|player| player.check_opening(opening, &start).err());
        refusal.map_or(Ok(()), |why| Err(Failure::Usage(why)))
    }

    /// The settings in force. The file's warnings go to stderr.
    pub(super) fn settings(&self) -> Result<Settings, ConfigError> {
        let config = self.config()?;
        Voice(config.settings.language()).warn_of_all(&config.warnings);
        Ok(config.settings)
    }

    /// For commands that take only their looks from the file, and can do without it.
    pub(super) fn settings_or_defaults(&self) -> Settings {
        self.settings().unwrap_or_else(|error| {
            let mut defaults = Settings::default();
            defaults.display.language.0 = Some(self.language());
            Voice(defaults.language()).warn(error.why);
            defaults
        })
    }

    /// The reader's language, which even a broken config file may name.
    pub(super) fn language(&self) -> Language {
        let chosen = match self.config() {
            Ok(config) => config.settings.display.language.0,
            Err(error) => error.language,
        };
        chosen.unwrap_or_else(Language::of_system)
    }
}

/// The subcommands that heed only some flags, and those flags.
const HEEDED: [(&str, &str); 18] = [
    (
        "bingo",
        "config language plain seed difficulty lines hidden clock",
    ),
    ("tictactoe", "config language plain seed difficulty clock"),
    (
        "gomoku",
        "config language plain seed difficulty think_ms threads size rule clock opening_rule",
    ),
    ("show", "config language size rule"),
    ("review", "config language threads size rule"),
    ("convert", "config language size rule"),
    ("export", "config language size rule"),
    (
        "serve",
        "config language threads size rule lines hidden clock opening_rule",
    ),
    ("simu", ""),
    ("grade", "config language seed"),
    (
        "tournament",
        "config language seed think_ms threads size rule lines hidden clock opening_rule",
    ),
    (
        "arena",
        "config language seed think_ms threads size rule lines hidden clock opening_rule",
    ),
    ("engine", "seed difficulty think_ms threads rule"),
    ("analyze", "config language think_ms threads size rule"),
    ("bench", ""),
    ("train", "seed size rule"),
    ("completions", ""),
    ("man", ""),
];

/// Every subcommand accepts every flag, but its help lists only those that it heeds.
pub(super) fn hide_where_idle(program: Command) -> Command {
    let shared: Vec<Arg> = program.get_arguments().cloned().collect();
    program.mut_subcommands(|command| {
        let Some((_, heeded)) = HEEDED.iter().find(|(name, _)| *name == command.get_name()) else {
            return command;
        };
        let is_idle = |flag: &&Arg| !heeded.split(' ').any(|id| flag.get_id() == id);
        command.args(
            shared
                .iter()
                .filter(is_idle)
                .map(|flag| flag.clone().hide(true)),
        )
    })
}

fn difficulty(text: &str) -> Result<Difficulty, &'static str> {
    text.parse::<Difficulty>()
        .map_err(|_| "give 1 to 10, or beginner, easy, medium, hard or expert")
}

pub(super) fn milliseconds(text: &str) -> Result<u32, String> {
    number_in(Settings::THINK_MS, text)
}

fn threads(text: &str) -> Result<usize, String> {
    number_in(Settings::THREADS, text)
}

/// 0 stands for as many as the cores can carry.
pub(super) fn jobs(text: &str) -> Result<usize, String> {
    const MOST_JOBS: usize = 256;
    number_in(0..=MOST_JOBS, text)
}

pub(super) fn count(text: &str) -> Result<u32, String> {
    number_in(1..=u32::MAX, text)
}

fn lines(text: &str) -> Result<u8, String> {
    number_in(LINES_TO_WIN, text)
}

pub(super) fn number_in<T>(range: RangeInclusive<T>, text: &str) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    let number = text.trim().parse().ok().filter(|n| range.contains(n));
    number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
}

pub(super) fn game(text: &str) -> Result<GameKind, String> {
    text.trim().parse().map_err(|_| {
        let games: Vec<&str> = GameKind::all().map(Into::into).collect();
        format!("give one of {}", games.join(", "))
    })
}

pub(super) fn player(text: &str) -> Result<PlayerSpec, &'static str> {
    PlayerSpec::parse(text).ok_or(
        "give human, 1 to 10, beginner, easy, medium, hard, expert, random, greedy, \
         FILE.py, agent:MODULE or engine:COMMAND",
    )
}

fn clock(text: &str) -> Result<TimeControl, &'static str> {
    text.parse().map_err(|_| "give none, 5, 3+2, 30s, 30s+1 or 10s/move: from 0.1 s to 24 hours, with up to an hour added")
}

fn opening_rule(text: &str) -> Result<OpeningRule, &'static str> {
    text.trim()
        .parse()
        .map_err(|_| "give none, balanced, swap2 or taraguchi10")
}

fn size(text: &str) -> Result<Size, &'static str> {
    let size = text.parse().ok().filter(Settings::offers_size);
    size.ok_or("give 15 or 10x12 (rows x columns), each side from 5 to 26")
}

fn rule(text: &str) -> Result<Rule, &'static str> {
    text.trim()
        .parse::<Rule>()
        .map_err(|_| "give freestyle, standard or renju")
}

fn language(text: &str) -> Result<Language, &'static str> {
    let LanguageChoice(chosen) = text.parse()?;
    Ok(chosen.unwrap_or_else(Language::of_system))
}
