//! The analysis board: the position, the engine's moves, the tree and its comments.

mod engine;
mod tree;

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::app::Session;
use crate::app::study::{Editor, Focus, Study};
use crate::games::{AnyView, BoardView, BySeat, Seat};
use crate::keys::{Action, DOWN, UP};
use crate::referee::NodeId;
use crate::text::{Phrase, joined, tr};
use crate::ui::boards::{self, Label, Scene};
use crate::ui::canvas::{Canvas, row, split_bottom, split_top};
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::{labels, sidebar};

const NARROW_PANEL_ROWS: u16 = 5;

pub(super) fn draw(canvas: &mut Canvas, study: &Study, session: &Session) {
    if let Some(editor) = &study.editor {
        return draw_editor(canvas, study, editor);
    }
    let position = study.view();
    let detail = if canvas.is_narrow() {
        Phrase::default()
    } else {
        position.variant()
    };
    let room = frame::title(canvas, Action::Analyse.label(), detail);
    engine::draw_verdict(canvas, room, study, session);

    let (game, tree) = (study.game(), study.record().tree());
    let branches = tree
        .children(study.node())
        .filter_map(|node| Some((tree.move_into(node)?, Label::Branch)));
    let scene = Scene {
        cursor: (study.focus == Focus::Board).then(|| (study.cursor.point, position.to_move())),
        moves: study.history.moves(),
        labels: engine::labels(study).into_iter().chain(branches).collect(),
        names: BySeat::from_fn(|seat| game.name_in(seat).short),
        revealed: true,
        ..Scene::of(&position)
    };
    let (status, colour) = match session.cannot_autosave {
        true => (tr!("study.not_kept"), canvas.theme.warning),
        false => status(canvas, study, &position),
    };
    frame::status(canvas, status, colour);
    let beside = sidebar::draw_board_and_split(canvas, &scene, NARROW_PANEL_ROWS);
    // A narrow window shows only the panel that goes with the focus.
    match (canvas.is_narrow(), study.focus) {
        (true, Focus::Board) => _ = engine::draw_panel(canvas, beside, study, session),
        (true, Focus::Moves) => tree::draw(canvas, beside, study, &position),
        (false, _) => {
            engine::draw_bar(canvas, beside, study);
            let rest = engine::draw_panel(canvas, beside, study, session);
            let rest = draw_comment(canvas, rest, study);
            tree::draw(canvas, rest, study, &position);
        }
    }
    key_bar::draw(canvas, key_hints(study));
}

/// Draws the comment at the foot of `area`, and gives the room above it.
fn draw_comment(canvas: &mut Canvas, area: Rect, study: &Study) -> Rect {
    let about = Some(study.record().details.about.as_str())
        .filter(|about| !about.is_empty() && study.node() == NodeId::START);
    let Some(comment) = study.record().tree().comment(study.node()).or(about) else {
        return area;
    };
    // Wrapping more than any window shows would only cost time.
    let start: String = comment.chars().take(area.area() as usize).collect();
    let lines = canvas.lines(start, area.width.saturating_sub(5));
    let shown = lines
        .len()
        .min(usize::from(area.height / 2).saturating_sub(1));
    let (rest, panel) = split_bottom(area, shown as u16 + 2);
    let inside = canvas.panel(panel, Action::Comment.label());
    for (y, line) in (0..).zip(&lines[..shown]) {
        let is_cut = usize::from(y) + 1 == shown && shown < lines.len();
        canvas.name(
            row(inside, y),
            joined![line, if is_cut { "…" } else { "" }],
            canvas.theme.text,
        );
    }
    rest
}

fn status(canvas: &Canvas, study: &Study, position: &AnyView) -> (Phrase, Color) {
    let (theme, record) = (canvas.theme, study.record());
    let is_at_end = record.is_over() && study.path() == record.tree().main_nodes();
    let side = position.side_name(position.to_move());
    match position.outcome().map(|outcome| outcome.winner()) {
        _ if !study.cursor.digits.is_empty() => (
            tr!("play.typing", digits = study.cursor.digits),
            theme.accent,
        ),
        Some(Some(winner)) => (
            tr!("result.wins", name = position.side_name(winner)),
            theme.accent,
        ),
        Some(None) => (tr!("result.draw"), theme.accent),
        None if is_at_end => (
            labels::ending_and_verdict(&study.game().for_others()),
            theme.accent,
        ),
        None if record.tree().moves() == 0 && position.as_gomoku().is_some() => (
            tr!(
                "study.begin",
                side = side,
                key = canvas.keys.caption(Action::SetUp)
            ),
            theme.text,
        ),
        None if record.names.0.iter().any(|name| !name.is_empty()) => {
            let facts = [&record.details.event, &record.details.date]
                .into_iter()
                .filter(|fact| !fact.is_empty());
            let facts = std::iter::once(labels::pairing(&study.game()))
                .chain(facts.map(|fact| joined![fact]));
            let to_move = tr!("study.to_move", side = side);
            (
                joined![to_move, ' ', Phrase::list(facts, " · ")],
                theme.text,
            )
        }
        None => (tr!("study.to_move", side = side), theme.text),
    }
}

fn key_hints(study: &Study) -> Vec<KeyHint> {
    let comment = KeyHint::new(Action::Comment, tr!("keys.comment"));
    match study.focus {
        Focus::Board => vec![
            KeyHint::move_cursor(),
            KeyHint::new(Action::Choose, tr!("keys.place")),
            KeyHint::several(&[Action::Undo, Action::Redo], tr!("keys.step")),
            KeyHint::new(Action::Focus, tr!("keys.moves")),
            KeyHint::new(Action::Engine, tr!("keys.engine")),
            KeyHint::new(Action::Hint, tr!("keys.best")),
            comment,
            KeyHint::new(Action::Save, tr!("keys.save")),
            KeyHint::menu(),
        ],
        Focus::Moves => vec![
            KeyHint::sideways(tr!("keys.step")),
            KeyHint::several(&[UP, DOWN], tr!("keys.variation")),
            KeyHint::new(Action::Focus, tr!("keys.board")),
            KeyHint::new(Action::Promote, tr!("keys.promote")),
            KeyHint::new(Action::Delete, tr!("keys.delete")),
            comment,
            KeyHint::menu(),
        ],
    }
}

fn draw_editor(canvas: &mut Canvas, study: &Study, editor: &Editor) {
    let position = AnyView::Gomoku(editor.game());
    frame::title(canvas, Action::SetUp.label(), position.variant());
    let scene = Scene {
        cursor: Some((study.cursor.point, Seat::First)),
        ..Scene::of(&position)
    };
    let to_move = tr!("study.to_move", side = position.side_name(Seat::First));
    if canvas.is_narrow() {
        frame::status(canvas, &to_move, canvas.theme.text);
    }
    let beside = sidebar::draw_board_and_split(canvas, &scene, 0);
    if !canvas.is_narrow() {
        let (turn, rest) = split_top(beside, 3);
        let inside = canvas.panel(turn, "");
        let inside = boards::badge(canvas, inside, &position, Seat::First, Seat::First);
        canvas.text(inside, to_move, canvas.theme.strong());
        let how = tr!(
            "study.how_to_set_up",
            key = canvas.keys.caption(Action::Undo)
        );
        let height = canvas.rows_needed(&how, rest.width.saturating_sub(4)) + 2;
        let inside = canvas.panel(split_top(rest, height).0, "");
        canvas.paragraph(inside, how, canvas.theme.muted);
    }
    let hints = [
        KeyHint::move_cursor(),
        KeyHint::new(Action::Choose, tr!("keys.stone")),
        KeyHint::new(Editor::CHANGE_TURN, tr!("keys.turn")),
        KeyHint::new(Editor::CHANGE_RULE, tr!("keys.rule")),
        KeyHint::new(Editor::CLEAR, tr!("keys.clear")),
        KeyHint::new(Action::Back, tr!("keys.done")),
    ];
    key_bar::draw(canvas, hints);
}
