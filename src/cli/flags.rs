//! The flags that subcommands share. They may stand before or after the subcommand.

use std::path::PathBuf;

use clap::{Args, ValueHint, value_parser};

use crate::ai::Difficulty;
use crate::games::Size;
use crate::games::gomoku::{FIVE, Rule};
use crate::text::Language;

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
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u64).range(1..=3_600_000))]
    pub(super) think_ms: Option<u64>,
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
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u8).range(1..=5))]
    pub(super) lines: Option<u8>,
    /// Keep each Bingo card face down to the other player
    #[arg(long, global = true)]
    pub(super) hidden: bool,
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
        self.seed.unwrap_or_else(rand::random)
    }
}

fn difficulty(text: &str) -> Result<Difficulty, &'static str> {
    Difficulty::parse(text).ok_or("give 1 to 10, or beginner, easy, medium, hard or expert")
}

fn threads(text: &str) -> Result<usize, String> {
    const MOST: usize = 256;
    let count = text.parse().ok().filter(|&count| count <= MOST);
    count.ok_or_else(|| format!("give 0 to {MOST}"))
}

fn size(text: &str) -> Result<Size, &'static str> {
    let holds_a_five = |size: &Size| usize::from(size.rows().min(size.columns())) >= FIVE;
    let size = text.parse().ok().filter(holds_a_five);
    size.ok_or("give 15 or 10x12 (rows x columns), each side from 5 to 26")
}

fn rule(text: &str) -> Result<Rule, &'static str> {
    Rule::from_key(text).ok_or("give freestyle, standard or renju")
}

fn language(text: &str) -> Result<Language, &'static str> {
    if text.eq_ignore_ascii_case("auto") {
        return Ok(Language::of_system());
    }
    Language::from_tag(text).ok_or("give auto, en, zh-Hant, zh-Hans or th")
}
