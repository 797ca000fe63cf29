//! `inarow review`: the screen's review, in words.

use std::num::NonZero;
use std::path::PathBuf;

use clap::ValueHint;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::game_file::GameFile;
use super::plain::Narrator;
use super::{Flags, Printer, Result, convert, output, wrong_usage};
use crate::ai::{Budget, Cancel};
use crate::coach::{Coach, Finding, Review, Scope};
use crate::formats::Format;
use crate::games::{AnyGame, Game, History, Seat};
use crate::referee::Record;
use crate::store::shown;
use crate::text::{Language, Phrase, ToPhrase, joined, tr};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The same game always gets the same marks. A review that is kept in a save is printed as it is.

Examples:
  inarow review final.psq
  inarow review final.psq --annotate final.sgf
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
    /// Also write the game with its marks, reasons and better lines: .sgf, .toml or .lib
    #[arg(long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    annotate: Option<PathBuf>,
    /// Replace OUT if it holds something else
    #[arg(long, requires = "annotate")]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let settings = flags.settings_or_defaults();
    let printer = Printer(settings.language());
    let out = args
        .annotate
        .as_deref()
        .map(|out| convert::output_format(&args.source, out).map(|format| (out, format)))
        .transpose()?;
    if let Some((out, Format::Psq | Format::MoveString)) = out {
        return wrong_usage!("usage.annotate_extension", file = shown(out));
    }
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
    let printed = match args.json {
        true => output::say(to_json(history, &review, printer.0)),
        false => printer.print(as_text(
            record,
            history,
            &review,
            &Narrator::new(record, &settings),
        )),
    };
    if let Some(out) = out {
        document.review = review.result(record.moves());
        review.annotate(&mut document.record, printer.0);
        convert::write_game(&document, out, args.force, printer)?;
    }
    Ok(printed?)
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
            "reason": bad_move.and(review.comment_on(history, index, name)).map(|reason| reason.plain_text(language)),
        })
    };
    let summary = |seat| {
        let summary = review.summary(seat);
        json!({ "sound_percent": summary.accuracy, "mistakes": summary.mistakes, "blunders": summary.blunders })
    };
    json!({
        "moves": Vec::from_iter(history.moves().iter().enumerate().map(entry)),
        "summary": Seat::BOTH.map(summary),
        "turning_point": review.turning_point().map(|index| index + 1),
    })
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
    for index in 0..history.moves().len() {
        let Some(comment) = review.comment_on(history, index, name) else {
            continue;
        };
        let (mover, number) = (Seat::after(index), index + 1);
        let mark = review
            .bad_move(index)
            .map(|it| it.severity.to_string())
            .unwrap_or_default();
        let [before, after] = [index, number]
            .map(|moves| (review.chance(mover, moves).unwrap_or_default() * 100.0).round());
        let chances = tr!(
            "review.chances",
            player = player(mover),
            before = before,
            after = after
        );
        lines.push(joined![
            format!("{number:>3}. {mark:<2} "),
            chances,
            "\n        ",
            comment
        ]);
    }
    if review.most_instructive_move(None).is_none() {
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
