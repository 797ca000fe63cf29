//! An analysis as JSON and in words.

use serde_json::{Value, json};

use crate::ai::gomoku::{Analysis, Candidate};
use crate::cli::output::rounded;
use crate::cli::table;
use crate::games::gomoku::{Gomoku, Stone};
use crate::games::{Game, Outcome, Point};
use crate::text::{Language, Phrase, ToPhrase, tr};

fn names(game: &Gomoku, points: &[Point]) -> Vec<String> {
    points.iter().map(|&point| game.move_name(point)).collect()
}

pub(super) fn to_json(game: &Gomoku, analysis: &Analysis) -> Value {
    let candidate = |candidate: &Candidate| {
        let line = names(game, &candidate.line);
        json!({
            "move": line.first(),
            "line": line,
            "win_chance": rounded(candidate.win_chance),
            "win_in": candidate.win_in,
            "loss_in": candidate.loss_in,
        })
    };
    let line = names(game, &analysis.best.line);
    json!({
        "to_move": match game.stone_to_move() {
            Stone::Black => "black",
            Stone::White => "white",
        },
        "best": line.first().map(String::as_str).or(game.must_pass().then_some("pass")),
        "line": line,
        "win_chance": rounded(analysis.best.win_chance),
        "win_in": analysis.best.win_in,
        "loss_in": analysis.best.loss_in,
    "candidates": Vec::from_iter(analysis.candidates().map(candidate)),
        "forbidden": names(game, &game.forbidden_points()),
        "depth": analysis.depth,
        "nodes": analysis.nodes,
    })
}

pub(super) fn as_text(game: &Gomoku, analysis: &Analysis, language: Language) -> Vec<Phrase> {
    let Some(&best) = analysis.best.line.first() else {
        return vec![match game.outcome() {
            Some(Outcome::Win(seat)) => tr!("analyze.won", colour = game.stone_of(seat).label()),
            Some(Outcome::Draw) => tr!("analyze.drawn"),
            None => tr!("briefing.must_pass"),
        }];
    };
    let colour = game.stone_to_move().label();
    let percent = analysis.best.percent();
    let mut lines = vec![
        tr!(
            "analyze.best",
            colour = colour,
            point = game.move_name(best)
        ),
        match (analysis.best.win_in, analysis.best.loss_in) {
            (Some(moves), _) => tr!("analyze.win_in", colour = colour, count = moves),
            (_, Some(moves)) => tr!("analyze.loss_in", colour = colour, count = moves),
            _ => tr!("analyze.chance", colour = colour, percent = percent),
        },
        match analysis.other_candidates[..] {
            [] => tr!(
                "analyze.line",
                moves = names(game, &analysis.best.line).join(" ")
            ),
            _ => candidate_table(game, analysis, language),
        },
    ];
    let forbidden = names(game, &game.forbidden_points());
    if !forbidden.is_empty() {
        lines.push(tr!("analyze.forbidden", points = forbidden.join(" ")));
    }
    lines.push(effort(analysis));
    lines
}

pub(super) fn progress_as_text(game: &Gomoku, analysis: &Analysis, language: Language) -> Phrase {
    Phrase::list(
        [effort(analysis), candidate_table(game, analysis, language)],
        "\n",
    )
}

fn effort(analysis: &Analysis) -> Phrase {
    tr!(
        "analyze.effort",
        nodes = analysis.nodes,
        depth = analysis.depth
    )
}

fn candidate_table(game: &Gomoku, analysis: &Analysis, language: Language) -> Phrase {
    let row = |(rank, candidate): (usize, &Candidate)| {
        let verdict = match (candidate.win_in, candidate.loss_in) {
            (Some(moves), _) => tr!("analyze.wins", moves = moves),
            (_, Some(moves)) => tr!("analyze.loses", moves = moves),
            (None, None) => Phrase::Verbatim(format!("{}%", candidate.percent())),
        };
        let line = names(game, &candidate.line);
        vec![
            format!("  {rank}."),
            line[0].clone(),
            verdict.in_language(language).into_owned(),
            line[1..].join(" "),
        ]
    };
    let rows: Vec<_> = (1..).zip(analysis.candidates()).map(row).collect();
    table::aligned(&rows, &[1, 3]).trim_end().to_phrase()
}
