//! The flags that several commands share. Each command takes only the groups that it uses.

use std::ffi::OsString;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use strum::VariantArray;

use super::{Failure, Printer, Result, wrong_usage};
use crate::games::bingo::LINES_TO_WIN;
use crate::games::gomoku::Rule;
use crate::games::{GameKind, Size};
use crate::players::PlayerSpec;
use crate::referee::{DifficultyChoice, OpeningRule, TimeControl};
use crate::store::{ConfigError, LoadedConfig, Overrides, Settings};
use crate::text::{Language, LanguageChoice};

/// One flag, or a few that go together.
#[derive(Clone, Copy, VariantArray)]
pub(super) enum Group {
    /// `--config` and `--language`.
    Config,
    Seed,
    Difficulty,
    ThinkMs,
    Threads,
    Size,
    Rule,
    /// `--lines` and `--hidden`.
    Bingo,
    Clock,
    OpeningRule,
    Plain,
}

impl Group {
    fn args(self) -> Vec<Arg> {
        let flag = |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help);
        let option = |name, value: &'static str, help| flag(name, help).value_name(value);
        match self {
            Self::Config => vec![
                option("config", "FILE", "Read this file instead of looking for config.toml")
                    .value_parser(value_parser!(PathBuf))
                    .value_hint(ValueHint::FilePath),
                option("language", "L", "auto, en, zh-Hant, zh-Hans or th").value_parser(language),
            ],
            Self::Seed => vec![option("seed", "N", "Repeat the same deals and choices").value_parser(value_parser!(u64))],
            Self::Difficulty => vec![option("difficulty", "D", "1 to 10, or auto, beginner, easy, medium, hard, expert").value_parser(difficulty)],
            Self::ThinkMs => vec![option("think-ms", "N", "The most milliseconds that the Gomoku expert takes for a move").value_parser(milliseconds)],
            Self::Threads => vec![option("threads", "N", "Threads for the Gomoku engine; 0 chooses").value_parser(threads)],
            Self::Size => vec![option("size", "SIZE", "The Gomoku board: 15, or rows x columns as in 10x12").value_parser(size)],
            Self::Rule => vec![option("rule", "RULE", "The Gomoku rule: freestyle, standard, renju or caro").value_parser(rule)],
            Self::Bingo => vec![
                option("lines", "N", "The lines that win at Bingo, 1 to 5").value_parser(lines),
                flag("hidden", "Keep each Bingo card face down to the other player").action(ArgAction::SetTrue),
            ],
            Self::Clock => vec![option("clock", "TIME", "none; 5 or 3+2, minutes and seconds added a move; 30s, 30s+1; 10s/move").value_parser(clock)],
            Self::OpeningRule => vec![
                option("opening-rule", "RULE", "For a fair start at Gomoku: none, balanced, swap2 or taraguchi10 (renju on 15x15)").value_parser(opening_rule),
            ],
            Self::Plain => vec![flag("plain", "Play line by line, for screen readers, dumb terminals and pipes").action(ArgAction::SetTrue)],
        }
    }
}

pub(super) fn of(groups: &[Group]) -> impl Iterator<Item = Arg> {
    let args = groups.iter().flat_map(|group| group.args());
    args.map(|arg| arg.help_heading("Settings (these beat config.toml)"))
}

pub(super) fn all() -> impl Iterator<Item = Arg> {
    of(Group::VARIANTS)
}

/// What a shell offers for an argument. The parsers take more spellings, so they do not list these.
pub(super) fn suggestions(arg: &Arg) -> Option<&'static [&'static str]> {
    Some(match arg.get_id().as_str() {
        "difficulty" => &["auto", "beginner", "easy", "medium", "hard", "expert"],
        "language" => &["auto", "en", "zh-Hant", "zh-Hans", "th"],
        "opening-rule" => &["none", "balanced", "swap2", "taraguchi10"],
        "rule" => &["freestyle", "standard", "renju", "caro"],
        _ => return None,
    })
}

/// Moves any flag that comes before the subcommand to after it, where clap checks it.
pub(super) fn move_flags_after_command(mut words: Vec<OsString>) -> Vec<OsString> {
    let any_command = Command::new("inarow")
        .args(all())
        .allow_external_subcommands(true);
    if let Ok(matches) = any_command.try_get_matches_from(&words)
        && let Some((_, rest)) = matches.subcommand()
    {
        let at = words.len() - 1 - rest.get_raw("").map_or(0, Iterator::count);
        words[1..=at].rotate_right(1);
    }
    words
}

#[derive(Clone, Debug, Default)]
pub(super) struct Flags {
    pub(super) config: Option<PathBuf>,
    pub(super) seed: Option<u64>,
    pub(super) overrides: Overrides,
    pub(super) plain: bool,
}

impl Flags {
    /// A flag that the command does not take counts as not given.
    pub(super) fn from_matches(matches: &ArgMatches) -> Self {
        fn get<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
            matches.try_get_one(name).ok()?.cloned()
        }
        let overrides = Overrides {
            difficulty: get(matches, "difficulty"),
            think_ms: get(matches, "think-ms"),
            threads: get(matches, "threads"),
            size: get(matches, "size"),
            rule: get(matches, "rule"),
            lines: get(matches, "lines"),
            hidden: get(matches, "hidden").filter(|&is_given| is_given),
            clock: get(matches, "clock"),
            opening_rule: get(matches, "opening-rule"),
            language: get(matches, "language"),
        };
        Self {
            config: get(matches, "config"),
            seed: get(matches, "seed"),
            overrides,
            plain: get(matches, "plain") == Some(true),
        }
    }

    /// Refuses flags that belong to another game than `game`, such as `--lines` for Gomoku.
    pub(super) fn check_used_in(&self, game: GameKind) -> Result {
        use GameKind::{Bingo, Gomoku};
        let given = &self.overrides;
        for (flag, is_given, owner) in [
            ("--size", given.size.is_some(), Gomoku),
            ("--rule", given.rule.is_some(), Gomoku),
            ("--opening-rule", given.opening_rule.is_some(), Gomoku),
            ("--lines", given.lines.is_some(), Bingo),
            ("--hidden", given.hidden.is_some(), Bingo),
        ] {
            if is_given && owner != game {
                return wrong_usage!("usage.other_games_flag", flag = flag, game = owner.label());
            }
        }
        Ok(())
    }

    /// The seed that was asked for, or else a fresh one.
    pub(super) fn seed(&self) -> u64 {
        // A fresh seed has 32 bits, so that it is easy to type and exact in JSON.
        self.seed.unwrap_or_else(|| rand::random::<u32>().into())
    }

    /// Loads the config file and applies these flags to it. The caller prints its warnings.
    pub(super) fn config(&self) -> Result<LoadedConfig, ConfigError> {
        LoadedConfig::load(self.config.as_deref(), &self.overrides)
    }

    /// Refuses, before anything starts, a `game` that cannot be played as asked, or by these `players`.
    pub(super) fn check_game(
        &self,
        game: GameKind,
        players: &[PlayerSpec],
        settings: &Settings,
    ) -> Result {
        let (opening, start) = (settings.options(game).opening(), settings.new_game(game, 0));
        if self.overrides.conflict_with(opening) {
            return wrong_usage!("usage.only_renju", rule = opening.label());
        }
        if let Some(player) = players.iter().find(|player| !player.plays(game)) {
            return wrong_usage!("usage.wrong_game", player = player, game = game.label());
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
        Printer(config.settings.language()).warn_of_all(&config.warnings);
        Ok(config.settings)
    }

    /// The settings, or the defaults if the config file is broken. It is for commands that use only
    /// its display settings.
    pub(super) fn settings_or_defaults(&self) -> Settings {
        self.settings().unwrap_or_else(|error| {
            let mut defaults = Settings::default();
            defaults.display.language.0 = Some(self.language());
            Printer(defaults.language()).warn(error.why);
            defaults
        })
    }

    /// The user's language. It is taken from the config file even if the rest of that is broken.
    pub(super) fn language(&self) -> Language {
        let chosen = match self.config() {
            Ok(config) => config.settings.display.language.0,
            Err(error) => error.language,
        };
        chosen.unwrap_or_else(Language::of_system)
    }
}

fn difficulty(text: &str) -> Result<DifficultyChoice, &'static str> {
    text.parse::<DifficultyChoice>()
        .map_err(|_| "give 1 to 10, or auto, beginner, easy, medium, hard or expert")
}

pub(super) fn milliseconds(text: &str) -> Result<u32, String> {
    number_in(Settings::THINK_MS, text)
}

fn threads(text: &str) -> Result<usize, String> {
    number_in(Settings::THREADS, text)
}

/// Parses `--jobs`, in which 0 means one for each core.
pub(super) fn jobs(text: &str) -> Result<usize, String> {
    const MAX_JOBS: usize = 256;
    number_in(0..=MAX_JOBS, text)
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
        .map_err(|_| "give freestyle, standard, renju or caro")
}

fn language(text: &str) -> Result<Language, &'static str> {
    let LanguageChoice(chosen) = text.parse()?;
    Ok(chosen.unwrap_or_else(Language::of_system))
}
