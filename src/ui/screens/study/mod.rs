//! The analysis board: the position, the engine's moves, the tree and its comments.

mod engine;
mod explorer;
mod tree;

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::app::Session;
use crate::app::study::{CHOOSE_GAMES, EXPLORE, Editor, Focus, Study};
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
/// The explorer leaves these rows to the moves, if it has at least twice as many itself.
const MOVES_UNDER_EXPLORER: u16 = 5;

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
    let branch = |(mv, node)| {
        let letter = tree.marking(node).label.chars().next();
        (
            mv,
            letter.and_then(Label::of_letter).unwrap_or(Label::Branch),
        )
    };
    let branches = study.branches().into_iter().map(branch);
    let explored = study
        .explorer
        .as_ref()
        .filter(|_| study.focus == Focus::Explorer);
    let scene = Scene {
        hint: explored.and_then(|panel| Some(panel.selected_move()?.mv)),
        cursor: (study.focus == Focus::Board).then(|| (study.cursor.point, position.to_move())),
        moves: study.history.moves(),
        labels: engine::labels(study).into_iter().chain(branches).collect(),
        names: BySeat::from_fn(|seat| game.name_in(seat).short),
        revealed: true,
        ..Scene::of(&position)
    };
    let (status, colour) = match session.cannot_autosave {
        true => (tr!("study.not_kept"), canvas.theme.warning),
        false => selected_game(study, session).map_or_else(
            || status(canvas, study, &position),
            |game| (game, canvas.theme.text),
        ),
    };
    frame::status(canvas, status, colour);
    let beside = sidebar::draw_board_and_split(canvas, &scene, NARROW_PANEL_ROWS);
    // A narrow window shows only the panel that goes with the focus.
    match (canvas.is_narrow(), study.focus, &study.explorer) {
        (true, Focus::Explorer, Some(panel)) => {
            explorer::draw(canvas, beside, study, panel, session)
        }
        (true, Focus::Moves, _) => tree::draw(canvas, beside, study, &position),
        (true, ..) => _ = engine::draw_panel(canvas, beside, study, session),
        (false, Focus::Board | Focus::Explorer, Some(panel)) => {
            engine::draw_bar(canvas, beside, study);
            let rest = match study.engine_is_on {
                true => engine::draw_panel(canvas, beside, study, session),
                false => beside,
            };
            let has_room = rest.height > 3 * MOVES_UNDER_EXPLORER;
            let (above, below) = split_bottom(rest, MOVES_UNDER_EXPLORER * u16::from(has_room));
            explorer::draw(canvas, above, study, panel, session);
            if has_room {
                tree::draw(canvas, below, study, &position);
            }
        }
        (false, ..) => {
            engine::draw_bar(canvas, beside, study);
            let rest = engine::draw_panel(canvas, beside, study, session);
            let rest = draw_comment(canvas, rest, study);
            tree::draw(canvas, rest, study, &position);
        }
    }
    key_bar::draw(canvas, key_hints(study));
}

/// The whole of the game that is selected in the explorer, whose row may be cut short.
fn selected_game(study: &Study, session: &Session) -> Option<Phrase> {
    let panel = study
        .explorer
        .as_ref()
        .filter(|_| study.focus == Focus::Explorer)?;
    let game = &session.explorer.as_ref()?.catalogue().listings[panel.selected_game()?];
    let facts = [
        game.names.join(" - "),
        game.score().to_owned(),
        game.event.clone(),
        game.date.clone(),
    ];
    let has_names = game.names.iter().any(|name| !name.is_empty());
    has_names.then(|| Phrase::list(facts.into_iter().filter(|fact| !fact.is_empty()), " · "))
}

/// Draws the comment at the foot of `area`, and gives the room above it.
fn draw_comment(canvas: &mut Canvas, area: Rect, study: &Study) -> Rect {
    let about = Some(study.record().details.about.as_str())
        .filter(|about| !about.is_empty() && study.node() == NodeId::START);
    let tree = study.record().tree();
    // Before a marked move its reason is shown, since the better line starts here.
    let marked = tree
        .children(study.node())
        .take(1)
        .find(|&next| tree.marking(next).severity.is_some());
    let Some(comment) = tree
        .comment(study.node())
        .or(about)
        .or_else(|| tree.comment(marked?))
    else {
        return area;
    };
    // Wrapping more than any window shows would only cost time.
    let start: String = comment
        .trim_start()
        .chars()
        .take(area.area() as usize)
        .collect();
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
    let void_row = position
        .as_gomoku()
        .and_then(|game| game.explain_void_row(*study.history.moves().last()?));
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
        None if let Some(explanation) = void_row => (explanation, theme.text),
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
        Focus::Board => {
            let next_panel = if study.explorer.is_some() {
                tr!("keys.explore")
            } else {
                tr!("keys.moves")
            };
            let mut hints = vec![
                KeyHint::move_cursor(),
                KeyHint::new(Action::Choose, tr!("keys.place")),
                KeyHint::several(&[Action::Undo, Action::Redo], tr!("keys.step")),
                KeyHint::new(Action::Focus, next_panel),
                KeyHint::new(Action::Engine, tr!("keys.engine")),
            ];
            let may_explore = study.explorer.is_none() && study.view().as_gomoku().is_some();
            hints.extend(may_explore.then(|| KeyHint::new(EXPLORE, tr!("keys.explore"))));
            hints.extend([
                KeyHint::new(Action::Hint, tr!("keys.best")),
                comment,
                KeyHint::new(Action::Save, tr!("keys.save")),
                KeyHint::menu(),
            ]);
            hints
        }
        Focus::Explorer => vec![
            KeyHint::choose_row(),
            KeyHint::new(
                Action::Choose,
                match study
                    .explorer
                    .as_ref()
                    .and_then(|panel| panel.selected_game())
                {
                    Some(_) => tr!("keys.open"),
                    None => tr!("keys.place"),
                },
            ),
            KeyHint::sideways(tr!("keys.step")),
            KeyHint::new(CHOOSE_GAMES, tr!("keys.whose_games")),
            KeyHint::new(Action::Focus, tr!("keys.moves")),
            KeyHint::new(EXPLORE, tr!("keys.close")),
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
