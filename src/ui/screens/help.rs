//! The keys, and an illustrated page for each game and for Gomoku's shapes, fouls and openings.

use ratatui::layout::{Margin, Rect, Size};

use crate::app::help::{Help, Page};
use crate::app::keys::{Action, BINDINGS};
use crate::app::{Key, Session};
use crate::games::gomoku::Rule;
use crate::games::{AnyView, Visibility};
use crate::text::{Phrase, ToPhrase, tr};
use crate::ui::boards::samples::{Diagram, diagram};
use crate::ui::boards::{self, BoardRole, Scene};
use crate::ui::canvas::{Canvas, centre, row, split_left, split_top};
use crate::ui::widgets::frame::{self, KeyHint};

const MAX_WIDTH: u16 = 108;
const MAX_HEIGHT: u16 = 36;
const MAX_TEXT_WIDTH: u16 = 76;

pub(super) fn draw(canvas: &mut Canvas, help: &Help, session: &Session) {
    frame::title(canvas, Action::Help.label(), "");
    let area = centre(frame::body(canvas), MAX_WIDTH, MAX_HEIGHT);
    let names: Vec<_> = Page::all().into_iter().map(page_name).collect();
    frame::tabs(canvas, area, &names, help.tab.row());
    let page = split_top(area, 2).1;
    match help.page() {
        Page::Keys => draw_keys(canvas, page),
        Page::Game(game) => draw_illustrated(
            canvas,
            page,
            &boards::won_sample(game),
            &game.profile().rules,
        ),
        Page::Shapes => draw_figures(canvas, page, shapes()),
        Page::Renju => draw_figures(canvas, page, fouls()),
        Page::Swap2 => draw_figures(canvas, page, swap2()),
        Page::Taraguchi => draw_figures(canvas, page, taraguchi()),
        Page::Balanced => draw_illustrated(canvas, page, &balanced(), &tr!("help.about_balanced")),
    }
    let footnote = match help.page() {
        Page::Keys => tr!("help.mouse"),
        Page::Shapes => tr!("help.shapes_note"),
        Page::Renju => tr!("help.renju_note"),
        Page::Swap2 => tr!("help.swap2_note"),
        Page::Taraguchi => tr!("help.taraguchi_note"),
        Page::Game(_) | Page::Balanced => Phrase::default(),
    };
    frame::status(canvas, session, &footnote, canvas.theme.muted);
    frame::keys(
        canvas,
        [KeyHint::sideways(tr!("keys.page")), KeyHint::back()],
    );
}

fn page_name(page: Page) -> Phrase {
    match page {
        Page::Keys => tr!("help.keys"),
        Page::Game(game) => game.label(),
        Page::Shapes => tr!("help.shapes"),
        Page::Renju => tr!("help.renju"),
        Page::Swap2 => tr!("opening.swap2"),
        Page::Taraguchi => tr!("help.taraguchi"),
        Page::Balanced => tr!("help.balanced"),
    }
}

/// The rows of the key help. Neighbouring bindings with the same label share a row.
fn key_lines() -> Vec<(Phrase, Phrase)> {
    let mut lines = Vec::new();
    for group in BINDINGS.chunk_by(|(one, _), (next, _)| one.label() == next.label()) {
        let nth_keys = |nth: usize| {
            group
                .iter()
                .filter_map(move |(_, keys)| keys.get(nth).copied())
        };
        let captions: Vec<String> = nth_keys(0).chain(nth_keys(1)).map(Key::caption).collect();
        lines.push((Phrase::list(captions, " "), group[0].0.label()));
        if group[0].0 == Action::TypeMove {
            lines.push(("0-9".to_phrase(), Action::Digit(0).label()));
        }
    }
    lines
}

fn draw_keys(canvas: &mut Canvas, area: Rect) {
    let lines = key_lines();
    let per_column = lines.len().div_ceil(2);
    let spacing = if usize::from(area.height) >= 2 * per_column {
        2
    } else {
        1
    };
    let mut rest = centre(area, MAX_TEXT_WIDTH, per_column as u16 * spacing);
    for column in lines.chunks(per_column) {
        let widest = |text: fn(&(Phrase, Phrase)) -> &Phrase| {
            column
                .iter()
                .map(|line| canvas.width(text(line)))
                .max()
                .unwrap_or(0)
        };
        let (keys_width, labels_width) = (widest(|line| &line.0), widest(|line| &line.1));
        for (index, (keys, label)) in (0..).zip(column) {
            let (left, right) = split_left(row(rest, index * spacing), keys_width);
            canvas.text_right(left, keys, canvas.theme.heading());
            canvas.text(split_left(right, 2).1, label, canvas.theme.text);
        }
        rest = split_left(rest, keys_width + labels_width + 6).1;
    }
}

fn draw_illustrated(canvas: &mut Canvas, area: Rect, position: &AnyView, text: &Phrase) {
    let text_width = area.width.min(MAX_TEXT_WIDTH);
    let text_height = canvas.rows_needed(text, text_width);
    let scene = Scene {
        role: BoardRole::Bare,
        ..Scene::of(position)
    };
    let size = boards::measure(
        canvas,
        &scene,
        Size::new(area.width, area.height.saturating_sub(text_height + 1)),
    );
    let (picture, below) = split_top(
        centre(area, area.width, size.height + 1 + text_height),
        size.height,
    );
    boards::draw(canvas, picture, &scene);
    canvas.paragraph(
        centre(split_top(below, 1).1, text_width, text_height),
        text,
        canvas.theme.text,
    );
}

/// A diagram, its name and its explanation.
type Figure = (Diagram, Phrase, Phrase);

fn draw_figures(canvas: &mut Canvas, area: Rect, figures: [Figure; 3]) {
    let width = area.width / 3;
    for (index, (diagram, name, text)) in (0..).zip(figures) {
        let column = Rect {
            x: area.x + index * width,
            width,
            ..area
        }
        .inner(Margin::new(1, 0));
        let position = diagram.position.view(Visibility::Everything);
        let scene = Scene {
            role: BoardRole::Bare,
            warned: diagram.warned,
            offers: diagram.offers,
            zone: diagram.zone,
            ..Scene::of(&position)
        };
        let size = boards::measure(canvas, &scene, Size::new(column.width, column.height / 2));
        let (picture, below) = split_top(column, size.height);
        boards::draw(canvas, picture, &scene);
        canvas.text_centred(row(below, 1), &name, canvas.theme.heading());
        canvas.paragraph(split_top(below, 3).1, &text, canvas.theme.text);
    }
}

#[rustfmt::skip]
fn shapes() -> [Figure; 3] {
    let three = [".......", ".......", "..O.O..", ".!XXX!.", ".......", ".......", "......."];
    let four = [".......", ".......", "..O.O..", "OXXXX!.", "...O...", ".......", "......."];
    let four_three = [".......", "....X..", "..O.X..", "OXXX!..", "..OO...", ".....O.", "......."];
    [
        (diagram(Rule::Freestyle, &three), tr!("help.open_three"), tr!("help.about_open_three")),
        (diagram(Rule::Freestyle, &four), tr!("help.four"), tr!("help.about_four")),
        (diagram(Rule::Freestyle, &four_three), tr!("help.four_three"), tr!("help.about_four_three")),
    ]
}

#[rustfmt::skip]
fn fouls() -> [Figure; 3] {
    let threes = [".......", ".......", "....X..", "...OX..", "..XX...", ".......", "......."];
    let fours = ["....O..", "....X..", "....X..", "....X..", "OXXX...", ".......", "......."];
    let overline = [".......", ".......", ".......", "XXX.XX.", ".......", ".......", "......."];
    [
        (diagram(Rule::Renju, &threes), tr!("help.double_three"), tr!("help.about_double_three")),
        (diagram(Rule::Renju, &fours), tr!("help.double_four"), tr!("help.about_double_four")),
        (diagram(Rule::Renju, &overline), tr!("help.overline"), tr!("help.about_overline")),
    ]
}

#[rustfmt::skip]
fn swap2() -> [Figure; 3] {
    let three = [".......", "....X..", ".......", "...O...", ".......", ".X.....", "......."];
    let four = [".......", "....X..", ".......", "...O...", "....O..", ".X.....", "......."];
    let five = [".......", "....X..", ".......", "...O...", "....O..", ".X...X.", "......."];
    [
        (diagram(Rule::Standard, &three), tr!("help.swap2_place"), tr!("help.about_swap2_place")),
        (diagram(Rule::Standard, &four), tr!("help.swap2_choose"), tr!("help.about_swap2_choose")),
        (diagram(Rule::Standard, &five), tr!("help.swap2_add"), tr!("help.about_swap2_add")),
    ]
}

#[rustfmt::skip]
fn taraguchi() -> [Figure; 3] {
    let two = [".......", ".......", "...O...", "...X...", ".......", ".......", "......."];
    let four = [".......", ".....X.", "...O...", "...XO..", ".......", ".......", "......."];
    let offers = ["..*....", ".*.*.X.", "...O*.*", ".*.XO..", "...*.*.", "..*.*..", "......."];
    let in_square = Diagram { zone: Some(2), ..diagram(Rule::Renju, &two) };
    [
        (in_square, tr!("help.taraguchi_place"), tr!("help.about_taraguchi_place")),
        (diagram(Rule::Renju, &four), tr!("help.taraguchi_swap"), tr!("help.about_taraguchi_swap")),
        (diagram(Rule::Renju, &offers), tr!("help.taraguchi_ten"), tr!("help.about_taraguchi_ten")),
    ]
}

#[rustfmt::skip]
fn balanced() -> AnyView {
    let stones = ["...........", "..X........", "...........", ".....OO....", "...........", "........X..", "..........."];
    diagram(Rule::Freestyle, &stones).position.view(Visibility::Everything)
}
