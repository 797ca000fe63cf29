//! `inarow cards`: numbered Bingo cards to print.

use std::path::PathBuf;

use clap::ValueHint;
use rand::{RngExt, SeedableRng};

use super::flags::number_in;
use super::{Flags, Printer, Result, wrong_usage};
use crate::ai::Random;
use crate::group::party::printed_numbers;
use crate::store::{self, shown};
use crate::text::tr;
use crate::ui::printed_cards;

const MAX_COUNT: u32 = 1000;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The cards are for a party with a caller. Its host checks a card by the number at its foot.
Open the .html file in a browser and print it: each page has four cards.

Example:
  inarow cards cards.html --count 30")]
pub(super) struct Args {
    /// The file to write: .html or .svg
    #[arg(value_hint = ValueHint::FilePath)]
    out: PathBuf,
    /// How many cards
    #[arg(long, value_name = "N", value_parser = |text: &str| number_in(1..=MAX_COUNT, text))]
    count: u32,
    /// Replace OUT if it holds something else
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let language = flags.settings_or_defaults().language();
    let extension = args
        .out
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase();
    let draw = match extension.to_str() {
        Some("html" | "htm") => printed_cards::html,
        Some("svg") => printed_cards::svg,
        _ => return wrong_usage!("usage.cards_extension", file = shown(&args.out)),
    };
    // Each number stands for one card, so a batch starts at a random one to differ from the last batch.
    let count = args.count as usize;
    let start =
        Random::seed_from_u64(flags.seed()).random_range(0..=printed_numbers().len() - count);
    let numbers = Vec::from_iter(printed_numbers().skip(start).take(count));
    let (first, last) = (numbers[0], numbers[count - 1]);
    store::write_output(&args.out, draw(&numbers, language), args.force)?;
    Ok(Printer(language).say(tr!(
        "party.printed",
        count = args.count,
        first = first,
        last = last,
        file = shown(&args.out)
    ))?)
}
