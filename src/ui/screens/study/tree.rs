//! The move tree, laid out as in a book: each variation has its own row, after the move that it
//! replaces. In a large tree only the variations on the way to the current position are expanded,
//! so a huge library is as quick to draw as a game.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::Input;
use crate::app::study::{Focus, Study};
use crate::games::{AnyView, Seat};
use crate::referee::{NodeId, Tree};
use crate::text::tr;
use crate::text::wrap::elide;
use crate::ui::boards;
use crate::ui::canvas::{Canvas, row, split_left};

/// The indent of each level of variations, and the deepest level that is indented.
const INDENT: u16 = 2;
const DEEPEST_INDENT: u16 = 4;
/// A tree of no more moves than this is shown whole.
const SMALL_TREE: usize = 150;
/// Before a comment is quoted on a variation's row, it must have this much room.
const MIN_QUOTE: u16 = 8;
const MAX_LABEL: usize = 8;

struct Move {
    node: NodeId,
    number: usize,
    text: String,
}

#[derive(Default)]
struct Row {
    level: u16,
    starts_variation: bool,
    moves: Vec<Move>,
    /// The text after the moves of a variation, such as the start of a comment.
    remark: String,
}

struct TreeLayout<'a, 'c> {
    canvas: &'a Canvas<'c>,
    study: &'a Study,
    tree: &'a Tree,
    position: &'a AnyView,
    path: &'a [NodeId],
    width: u16,
    rows: Vec<Row>,
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, study: &Study, position: &AnyView) {
    let inside = match study.focus {
        Focus::Moves => canvas.focused_panel(area, tr!("sidebar.moves")),
        Focus::Board | Focus::Explorer => canvas.panel(area, tr!("sidebar.moves")),
    };
    let mut layout = TreeLayout {
        canvas,
        study,
        tree: study.record().tree(),
        position,
        path: study.path(),
        width: inside.width,
        rows: Vec::new(),
    };
    layout.lay_out_line(NodeId::START, 0, 0);
    let (rows, height) = (layout.rows, usize::from(inside.height));
    let current = rows
        .iter()
        .position(|row| row.moves.iter().any(|mv| mv.node == study.node()));
    let first = current
        .unwrap_or(0)
        .saturating_sub(height / 2)
        .min(rows.len().saturating_sub(height));
    for (y, line) in (0..inside.height).zip(&rows[first..]) {
        draw_row(canvas, row(inside, y), line, study);
    }
}

fn draw_row(canvas: &mut Canvas, area: Rect, line: &Row, study: &Study) {
    let theme = canvas.theme;
    let (margin, mut rest) = split_left(area, line.margin());
    if line.starts_variation {
        canvas.name(
            split_left(margin, margin.width.saturating_sub(INDENT)).1,
            "└",
            theme.muted,
        );
    }
    for mv in &line.moves {
        let place = split_left(rest, canvas.width(&mv.text)).0;
        let mut style = Style::from(boards::seat_colour(
            canvas,
            Seat::after(mv.number - 1),
            Seat::First,
        ));
        let (number, name) = mv.text.split_once(' ').unwrap_or_default();
        let mut number_style = Style::from(theme.muted);
        if mv.node == study.node() {
            style = theme.highlight(theme.background, theme.accent).bold();
            number_style = style;
        }
        let after_number = canvas.name(place, format!("{number} "), number_style);
        canvas.name(after_number, name, style);
        canvas.target(place, Input::Node(mv.node));
        rest = split_left(rest, place.width + 1).1;
    }
    canvas.name(rest, &line.remark, theme.muted);
}

impl Row {
    fn margin(&self) -> u16 {
        INDENT * self.level.min(DEEPEST_INDENT)
    }
}

impl TreeLayout<'_, '_> {
    /// Lays out everything after `from`, which is `played` moves into the game.
    fn lay_out_line(&mut self, from: NodeId, mut played: usize, level: u16) {
        let (tree, mut parent) = (self.tree, from);
        let mut needs_new_row = from == NodeId::START;
        for node in tree.continuation(from) {
            let mv = self.lay_out_move(node, played);
            if std::mem::take(&mut needs_new_row) || !self.fits(&mv) {
                self.rows.push(Row {
                    level,
                    ..Row::default()
                });
            }
            self.push(mv);
            for other in tree.children(parent).skip(1) {
                if level > 0 {
                    self.quote();
                }
                self.lay_out_variation(other, played, level + 1);
                self.quote();
                needs_new_row = true;
            }
            (parent, played) = (node, played + 1);
        }
    }

    fn lay_out_variation(&mut self, first: NodeId, played: usize, level: u16) {
        self.rows.push(Row {
            level,
            starts_variation: true,
            ..Row::default()
        });
        self.push(self.lay_out_move(first, played));
        if self.tree.moves() <= SMALL_TREE || self.path.get(played) == Some(&first) {
            return self.lay_out_line(first, played + 1, level);
        }
        let tree = self.tree;
        let mut has_more = tree.children(first).nth(1).is_some();
        for (played, node) in (played + 1..).zip(tree.continuation(first)) {
            let mv = self.lay_out_move(node, played);
            if has_more || !self.fits(&mv) {
                has_more = true;
                break;
            }
            has_more = tree.children(node).nth(1).is_some();
            self.push(mv);
        }
        if let Some(row) = self.rows.last_mut().filter(|_| has_more) {
            row.remark = "…".to_owned();
        }
    }

    /// Quotes the first comment of the last row, as far as there is room.
    fn quote(&mut self) {
        let columns_left = self.columns_left();
        let Some(row) = self
            .rows
            .last_mut()
            .filter(|row| row.remark.is_empty() && columns_left >= MIN_QUOTE)
        else {
            return;
        };
        let comment = row.moves.iter().find_map(|mv| self.tree.comment(mv.node));
        if let Some(line) = comment.and_then(|text| text.trim_start().lines().next()) {
            let quote = format!(
                "“{}”",
                String::from_iter(line.chars().take(columns_left.into()))
            );
            row.remark = match &self.canvas.lines(&quote, columns_left - 1)[..] {
                [start, _, ..] => format!("{start}…"),
                _ => quote,
            };
        }
    }

    /// Lays out one move. After it come its `?`, `+` if it is marked, `*` for a comment, and its label.
    fn lay_out_move(&self, node: NodeId, played: usize) -> Move {
        let name = self
            .study
            .move_into(node)
            .map(|mv| boards::move_label(self.canvas, self.position, mv));
        let (name, marking) = (name.unwrap_or_default(), self.tree.marking(node));
        let signs = [
            marking.severity.map(|severity| severity.to_string()),
            marking.is_marked.then(|| "+".to_owned()),
            self.tree
                .comment(node)
                .filter(|_| marking.severity.is_none())
                .map(|_| "*".to_owned()),
            (!marking.label.is_empty()).then(|| format!("({})", elide(&marking.label, MAX_LABEL))),
        ];
        let signs = String::from_iter(signs.into_iter().flatten());
        let dot = if name.starts_with(|c: char| c.is_ascii_digit()) {
            "."
        } else {
            ""
        };
        Move {
            node,
            number: played + 1,
            text: format!("{}{dot} {name}{signs}", played + 1),
        }
    }

    fn push(&mut self, mv: Move) {
        if let Some(row) = self.rows.last_mut() {
            row.moves.push(mv);
        }
    }

    /// The columns left in the last row.
    fn columns_left(&self) -> u16 {
        let used = |row: &Row| {
            row.margin()
                + row
                    .moves
                    .iter()
                    .map(|mv| self.canvas.width(&mv.text) + 1)
                    .sum::<u16>()
        };
        self.rows
            .last()
            .map_or(0, |row| self.width.saturating_sub(used(row)))
    }

    /// Whether `mv` fits in the last row, with room left to show that more follows.
    fn fits(&self, mv: &Move) -> bool {
        self.canvas.width(&mv.text) + 2 <= self.columns_left()
    }
}
