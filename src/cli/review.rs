//! `inarow review`: the screen's review, in words.

use std::num::NonZero;

use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::game_file::GameFile;
use super::plain::Narrator;
use super::{Flags, Printer, Result, output};
use crate::ai::{Budget, Cancel};
use crate::coach::{Coach, Finding, Review, Scope, explain};
use crate::games::{AnyGame, Game, History, Seat};
use crate::referee::Record;
use crate::text::{Language, Phrase, ToPhrase, joined, tr};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The same game always gets the same marks. A review that is kept in a save is printed as it is.

Examples:
  inarow review final.psq
  inarow review final.psq -dd --json")]
pub(super) struct Args {
    #[command(flatten)]
    source: GameFile,
    /// Search four times as long; up to three times over
    #[arg(short, long, action = clap::ArgAction::Count)]
    deeper: u8,
    /// The most positions for any one search, for a quicker and less certain review
    #[arg(long, value_name = "N")]
    nodes: Option<NonZero<u64>>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let settings = flags.settings_or_defaults();
    let printer = Printer(settings.language());
    let opened = args.source.read(flags)?;
    printer.warn_of_all(&opened.notes);
    let mut document = opened.document;
    document.review.take_if(|kept| kept.effort < args.deeper);
    let record = &document.record;
    let history = record.public_history().ok_or(tr!("review.cards_hidden"))?;
    let mut review = Review::of(&document);
    if !review.is_finished() {
        let budget = Budget {
            max_nodes: args.nodes.map(NonZero::get),
            ..settings.budget()
        };
        let spinner = ProgressBar::new_spinner();
        Coach::default().review(
            history,
            Scope {
                effort: args.deeper,
                ..review.scope()
            },
            &budget,
            &Cancel::default(),
            |finding| {
                if let Finding::Checking(count) = finding {
                    spinner.set_message(output::plain(
                        tr!("review.checking", count = count).in_language(printer.0),
                    ));
                }
                review.add_finding(finding);
            },
        );
        spinner.finish_and_clear();
    }
    match args.json {
        true => output::say(to_json(history, &review, printer.0))?,
        false => printer.print(as_text(
            record,
            history,
            &review,
            &Narrator::new(record, &settings),
        ))?,
    }
    Ok(())
}

fn to_json(history: &History<AnyGame>, review: &Review, language: Language) -> Value {
    let name = |mv| history.position().move_name(mv);
    let entry = |(index, &mv)| {
        let bad_move = review.bad_move(index);
        json!({
            "move": name(mv),
            "win_chance": review.chance(Seat::after(index), index + 1).map(output::rounded),
            "mark": bad_move.map(|bad_move| bad_move.severity.to_string()),
            "better": bad_move.map(|bad_move| name(bad_move.better[0])),
            "reason": bad_move.map(|bad_move| output::plain(explain(history, bad_move, name).in_language(language))),
        })
    };
    let summary = |seat| {
        let summary = review.summary(seat);
        json!({ "sound_percent": summary.accuracy, "mistakes": summary.mistakes, "blunders": summary.blunders })
    };
    json!({ "moves": Vec::from_iter(history.moves().iter().enumerate().map(entry)), "summary": Seat::BOTH.map(summary) })
}

fn as_text(
    record: &Record,
    history: &History<AnyGame>,
    review: &Review,
    narrator: &Narrator,
) -> Phrase {
    let name = |mv| history.position().move_name(mv);
    let player = |seat| narrator.player(record.player_in(seat));
    let mut lines = vec![narrator.heading()];
    for bad_move in review.bad_moves() {
        let (mover, number) = (Seat::after(bad_move.index), bad_move.index + 1);
        let [before, after] = [bad_move.index, number]
            .map(|moves| (review.chance(mover, moves).unwrap_or_default() * 100.0).round());
        let chances = tr!(
            "review.chances",
            player = player(mover),
            before = before,
            after = after
        );
        lines.push(joined![
            format!("{number:>3}. {:<2} ", bad_move.severity),
            chances,
            "\n        ",
            explain(history, bad_move, name)
        ]);
    }
    if review.bad_moves().is_empty() {
        lines.push(tr!("review.no_mistakes"));
    }
    lines.push(Phrase::default());
    lines.extend(Seat::BOTH.map(|seat| {
        let summary = review.summary(seat);
        tr!(
            "review.summary_of",
            player = player(seat),
            percent = summary.accuracy,
            mistakes = summary.mistakes,
            blunders = summary.blunders
        )
    }));
    record
        .kind()
        .words(joined![Phrase::list(lines, "\n"), "\n"])
}
