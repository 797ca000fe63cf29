//! What the engine says on the analysis board: a verdict, a bar of chances and the best moves.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::study::Study;
use crate::app::{Input, Session, WorkerSlot};
use crate::coach::{Assessment, Evaluation};
use crate::games::{AnyMove, BoardView, Game, Outcome, Seat};
use crate::keys::Action;
use crate::text::{Phrase, joined, tr};
use crate::ui::boards::{self, Label};
use crate::ui::canvas::{Canvas, row, split_left, split_top};
use crate::ui::look::mix;
use crate::ui::pixels::EIGHTHS;
use crate::ui::widgets::frame;

const CANDIDATE_ROWS: u16 = 3;
/// The letter and the move, with a gap after each.
const MOVE_WIDTH: u16 = 6;

fn mover(study: &Study) -> Seat {
    study.history.position().to_move()
}

fn best(study: &Study) -> Option<&Assessment> {
    study.evaluation.as_ref()?.moves.first()
}

pub(super) fn labels(study: &Study) -> Vec<(AnyMove, Label)> {
    let Some(Evaluation { moves, depth }) = &study.evaluation else {
        return Vec::new();
    };
    let label = |rank, assessment: &Assessment| match assessment.forced.and_then(Outcome::winner) {
        _ if depth.is_some() => Label::Candidate(rank),
        Some(winner) if winner == mover(study) => Label::Wins,
        Some(_) => Label::Loses,
        None => Label::Draws,
    };
    let labelled = |(rank, assessment): (usize, &Assessment)| {
        Some((*assessment.line.first()?, label(rank, assessment)))
    };
    moves.iter().enumerate().filter_map(labelled).collect()
}

/// A chance in per cent. An estimate never shows as 0 or 100.
fn percent(chance: f32) -> u32 {
    ((chance * 100.0).round() as u32).clamp(1, 99)
}

/// Says who is ahead at the right of the title bar.
pub(super) fn draw_verdict(canvas: &mut Canvas, room: Rect, study: &Study, session: &Session) {
    let (Some(best), view) = (best(study), study.view()) else {
        return;
    };
    let depth = study.evaluation.as_ref().and_then(|found| found.depth);
    let leader = if best.chance >= 0.5 {
        Seat::First
    } else {
        Seat::Second
    };
    let side = view.side_name(leader);
    let verdict = match (best.forced, depth) {
        (Some(Outcome::Draw), _) => tr!("study.drawn"),
        (Some(Outcome::Win(_)), None) => tr!("study.wins", side = side),
        (Some(Outcome::Win(_)), Some(_)) => tr!(
            "study.wins_in",
            side = side,
            moves = best.length.div_ceil(2)
        ),
        (None, _) => joined![side, ' ', percent(best.chance_of(leader)), '%'],
    };
    let mut room = room;
    if let Some(depth) = depth.filter(|_| {
        !canvas.is_narrow() && (best.forced.is_none() || session.is_thinking(WorkerSlot::Coach))
    }) {
        room = canvas.text_right(
            room,
            joined!["  ", tr!("study.depth", depth = depth)],
            canvas.theme.muted,
        );
    }
    // The panel says the same, so in a narrow window this can be left out.
    if canvas.width(&verdict) < room.width {
        canvas.text_right(room, verdict, canvas.theme.strong());
    }
}

/// Draws the first seat's chance as a bar that rises, in the gap to the left of `beside`.
pub(super) fn draw_bar(canvas: &mut Canvas, beside: Rect, study: &Study) {
    let (theme, view) = (canvas.theme, study.view());
    let (Some(best), Some(game)) = (
        best(study).filter(|_| canvas.look.can_shade()),
        view.as_gomoku(),
    ) else {
        return;
    };
    // The bar would be invisible on a background of the stone's own colour.
    let shade = |seat| {
        mix(
            boards::stone_colour(&theme, game.stone_of(seat)),
            theme.muted,
            0.4,
        )
    };
    let [lower, upper] = Seat::BOTH.map(shade);
    let height = (best.chance * f32::from(8 * beside.height)).round() as u16;
    for from_bottom in 0..beside.height {
        let (symbol, style) = match height.saturating_sub(8 * from_bottom) {
            8.. => (" ", Style::new().bg(lower)),
            eighths => (
                EIGHTHS[usize::from(eighths)],
                Style::new().fg(lower).bg(upper),
            ),
        };
        canvas.put(
            beside.x.saturating_sub(1),
            beside.bottom() - 1 - from_bottom,
            symbol,
            style,
        );
    }
}

/// Draws the panel at the top of `area`, and gives the room below.
pub(super) fn draw_panel(
    canvas: &mut Canvas,
    area: Rect,
    study: &Study,
    session: &Session,
) -> Rect {
    let is_exact = study.history.position().as_gomoku().is_none();
    let groups = if is_exact {
        value_groups(canvas, study, area.width.saturating_sub(6))
    } else {
        Vec::new()
    };
    let (panel, rest) = split_top(area, CANDIDATE_ROWS.max(groups.len() as u16) + 2);
    let is_busy = session.is_thinking(WorkerSlot::Coach);
    let title = if is_busy {
        frame::with_spinner(canvas, tr!("study.engine"))
    } else {
        tr!("study.engine")
    };
    let inside = canvas.panel(panel, title);
    match &study.evaluation {
        None if !study.engine_is_on => {
            _ = canvas.paragraph(
                inside,
                tr!(
                    "study.engine_off",
                    key = canvas.keys.caption(Action::Engine)
                ),
                canvas.theme.muted,
            )
        }
        None => {}
        Some(_) if is_exact => {
            for (y, (label, line)) in (0..).zip(groups) {
                let (sign, words) = split_left(row(inside, y), 2);
                label.into_iter().for_each(|label| {
                    _ = canvas.name(
                        sign,
                        label.symbol(),
                        Style::from(label.colour(&canvas.theme)).bold(),
                    )
                });
                canvas.name(words, line, canvas.theme.text);
            }
        }
        Some(found) => {
            let verdicts: Vec<_> = found
                .moves
                .iter()
                .map(|assessment| describe_value(assessment, mover(study)))
                .collect();
            let width = verdicts
                .iter()
                .map(|verdict| canvas.width(verdict))
                .max()
                .unwrap_or(0);
            for (rank, (assessment, verdict)) in found.moves.iter().zip(verdicts).enumerate() {
                let line = row(inside, rank as u16);
                draw_candidate(canvas, line, study, (rank, assessment), (verdict, width));
            }
        }
    }
    rest
}

/// The moves that win, draw and lose, wrapped to `width`. The first line of each has its label.
fn value_groups(canvas: &Canvas, study: &Study, width: u16) -> Vec<(Option<Label>, String)> {
    let (labels, view) = (labels(study), study.view());
    let mut lines = Vec::new();
    for (label, words) in [
        (Label::Wins, tr!("study.winning")),
        (Label::Draws, tr!("study.drawing")),
        (Label::Loses, tr!("study.losing")),
    ] {
        let mut names: Vec<_> = labels
            .iter()
            .filter(|it| it.1 == label)
            .map(|it| view.move_name(it.0))
            .collect();
        names.sort_by_key(|name| (name.len(), name.clone()));
        if !names.is_empty() {
            let wrapped = canvas.lines(words.with("moves", names.join(" ")), width);
            lines.extend(
                (0..)
                    .zip(wrapped)
                    .map(|(at, line)| ((at == 0).then_some(label), line)),
            );
        }
    }
    lines
}

/// A move's value in words. A win is counted in the winner's own moves, as in the puzzles.
fn describe_value(assessment: &Assessment, mover: Seat) -> Phrase {
    match assessment.forced.and_then(Outcome::winner) {
        Some(winner) if winner == mover => {
            tr!("analyze.wins", moves = assessment.length.div_ceil(2))
        }
        Some(_) => tr!("analyze.loses", moves = assessment.length.div_ceil(2)),
        None => joined![percent(assessment.chance_of(mover)), '%'],
    }
}

fn draw_candidate(
    canvas: &mut Canvas,
    line: Rect,
    study: &Study,
    (rank, assessment): (usize, &Assessment),
    (verdict, width): (Phrase, u16),
) {
    let (theme, view) = (canvas.theme, study.view());
    let names: Vec<_> = assessment
        .line
        .iter()
        .map(|&mv| boards::move_label(canvas, &view, mv))
        .collect();
    canvas.target(line, assessment.line.first().copied().map(Input::Move));
    let (head, rest) = split_left(line, MOVE_WIDTH);
    let head = canvas.name(
        head,
        joined![Label::Candidate(rank).symbol(), ' '],
        theme.heading(),
    );
    canvas.name(
        head,
        names.first().cloned().unwrap_or_default(),
        theme.strong(),
    );
    let (value_area, mut rest) = split_left(rest, width);
    let colour = match assessment.forced.and_then(Outcome::winner) {
        Some(winner) if winner == mover(study) => theme.good,
        Some(_) => theme.bad,
        None => theme.text,
    };
    canvas.text_right(value_area, verdict, colour);
    for name in names.iter().skip(1) {
        if canvas.width(name) >= rest.width {
            break;
        }
        rest = canvas.name(rest, format!(" {name}"), theme.muted);
    }
}
