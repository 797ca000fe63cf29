//! The keys, and an illustrated page for each game and for Gomoku's shapes, rules and openings.

use ratatui::layout::{Margin, Rect, Size};

use crate::app::help::{Help, Page};
use crate::games::gomoku::Rule;
use crate::games::{AnyView, GameKind, Visibility};
use crate::keys::{Action, BINDINGS, DOWN, Key, Keymap, LEFT, RIGHT, UP};
use crate::text::{Phrase, ToPhrase, joined, tr};
use crate::ui::boards::samples::{Diagram, diagram};
use crate::ui::boards::{self, BoardRole, Scene};
use crate::ui::canvas::{Canvas, centre, row, split_bottom, split_left, split_top};
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::labels;

const MAX_WIDTH: u16 = 108;
const MAX_HEIGHT: u16 = 36;
const MAX_TEXT_WIDTH: u16 = 76;

pub(super) fn draw(canvas: &mut Canvas, help: &Help) {
    let title_room = frame::title(canvas, Action::Help.label(), "");
    let footnote = match help.page() {
        Page::Keys => tr!("help.mouse"),
        Page::Shapes => tr!("help.shapes_note"),
        Page::Renju => tr!("help.renju_note"),
        Page::Caro => tr!("help.caro_note"),
        Page::Swap2 => tr!("help.swap2_note"),
        Page::Taraguchi => tr!("help.taraguchi_note"),
        Page::Game(_) if !canvas.is_narrow() => tr!("help.lessons_note"),
        Page::Game(_) | Page::Balanced => Phrase::default(),
    };
    frame::status(canvas, &footnote, canvas.theme.muted);
    let area = centre(frame::body(canvas), MAX_WIDTH, MAX_HEIGHT);
    draw_tabs(canvas, area, help.tab.row());
    let area = split_top(area, 2 - u16::from(canvas.is_narrow())).1;
    let screens = match help.page() {
        Page::Keys => draw_keys(canvas, area, help),
        Page::Game(game) => draw_rules(canvas, area, game, help.rule),
        Page::Shapes => draw_figures(canvas, area, shapes(), help),
        Page::Renju => draw_figures(canvas, area, fouls(), help),
        Page::Caro => draw_figures(canvas, area, caro(), help),
        Page::Swap2 => draw_figures(canvas, area, swap2(), help),
        Page::Taraguchi => draw_figures(canvas, area, taraguchi(), help),
        Page::Balanced => draw_illustrated(canvas, area, &balanced(), &tr!("help.about_balanced")),
    };
    if screens > 1 {
        canvas.text_right(
            title_room,
            joined![screen_shown(help, screens) + 1, '/', screens],
            canvas.theme.muted,
        );
    }
    let more = (screens > 1).then(|| KeyHint::several(&[UP, DOWN], tr!("keys.more")));
    key_bar::draw(
        canvas,
        [
            more,
            Some(KeyHint::sideways(tr!("keys.page"))),
            Some(KeyHint::back()),
        ],
    );
}

/// Which of a page's `screens` the player has scrolled to.
fn screen_shown(help: &Help, screens: usize) -> usize {
    help.scroll.rem_euclid(screens as isize) as usize
}

/// The pages for club players are behind one tab, since their names mean nothing to a beginner.
fn draw_tabs(canvas: &mut Canvas, area: Rect, selected: usize) {
    let mut names = Vec::from_iter(Page::all().into_iter().map(page_name));
    let basic = Page::all()
        .iter()
        .take_while(|&&page| page != Page::Shapes)
        .count();
    if selected < basic {
        names.truncate(basic);
        names.push(tr!("dialog.more"));
        frame::tabs(canvas, area, &names, selected);
    } else {
        frame::tabs_from(
            canvas,
            area,
            &names[basic - 1..],
            selected + 1 - basic,
            basic - 1,
        );
    }
}

fn page_name(page: Page) -> Phrase {
    match page {
        Page::Keys => tr!("help.keys"),
        Page::Game(game) => game.label(),
        Page::Shapes => tr!("help.shapes"),
        Page::Renju => tr!("help.renju"),
        Page::Caro => Rule::Caro.label(),
        Page::Swap2 => tr!("opening.swap2"),
        Page::Taraguchi => tr!("help.taraguchi"),
        Page::Balanced => tr!("help.balanced"),
    }
}

/// The rows of the key help. Neighbouring bindings with the same label share a row.
fn key_lines(keymap: &Keymap) -> Vec<(Phrase, Phrase)> {
    let mut lines = Vec::new();
    for group in BINDINGS.chunk_by(|one, next| one.action.label() == next.action.label()) {
        let keys = Vec::from_iter(group.iter().map(|binding| keymap.keys(binding.action)));
        let most = keys.iter().map(Vec::len).max().unwrap_or(0);
        let in_turn =
            (0..most).flat_map(|nth| keys.iter().filter_map(move |own| own.get(nth).copied()));
        if most > 0 {
            lines.push((
                Phrase::list(in_turn.map(Key::caption), " "),
                group[0].action.label(),
            ));
        }
        if group[0].action == Action::TypeMove {
            lines.push(("0-9".to_phrase(), Action::Digit(0).label()));
        }
    }
    lines
}

/// Each of the functions that draw a page returns how many screens the page needs.
fn draw_keys(canvas: &mut Canvas, area: Rect, help: &Help) -> usize {
    const MAX_KEYS_WIDTH: u16 = 15;
    let (lines, columns) = (key_lines(canvas.keys), 2 - usize::from(canvas.is_narrow()));
    let screens = lines
        .len()
        .div_ceil(columns * usize::from(area.height.max(1)));
    let per_column = lines.len().div_ceil(columns * screens);
    let spacing = 1 + u16::from(usize::from(area.height) >= 2 * per_column);
    let mut rest = centre(area, MAX_TEXT_WIDTH, per_column as u16 * spacing);
    for column in lines
        .chunks(per_column)
        .skip(columns * screen_shown(help, screens))
        .take(columns)
    {
        let widest = |text: fn(&(Phrase, Phrase)) -> &Phrase| {
            column
                .iter()
                .map(|line| canvas.width(text(line)))
                .max()
                .unwrap_or(0)
        };
        let (keys_width, labels_width) = (
            widest(|line| &line.0).min(MAX_KEYS_WIDTH),
            widest(|line| &line.1),
        );
        for (index, (keys, label)) in (0..).zip(column) {
            let (left, right) = split_left(row(rest, index * spacing), keys_width);
            canvas.name(
                split_left(left, keys_width.saturating_sub(canvas.width(keys))).1,
                keys,
                canvas.theme.heading(),
            );
            canvas.text(split_left(right, 2).1, label, canvas.theme.text);
        }
        rest = split_left(rest, keys_width + labels_width + 6).1;
    }
    screens
}

/// A game's rules, and below them the five keys that matter.
fn draw_rules(canvas: &mut Canvas, area: Rect, game: GameKind, rule: Rule) -> usize {
    const GAP: u16 = 3;
    let words = |text| game.words(text);
    let keys = [
        KeyHint::several(&[LEFT, UP, DOWN, RIGHT], words(tr!("keys.move"))),
        KeyHint::new(Action::Choose, words(tr!("keys.place"))),
        KeyHint::new(Action::Undo, tr!("keys.undo")),
        KeyHint::new(Action::Hint, tr!("keys.hint")),
        KeyHint::new(Action::Save, tr!("keys.save")),
    ];
    let rows = if canvas.is_narrow() {
        vec![&keys[..2], &keys[2..]]
    } else {
        vec![&keys[..]]
    };
    let (above, below) = split_bottom(area, rows.len() as u16 + 1);
    for (y, keys) in (1..).zip(rows) {
        let width = keys.iter().map(|key| key.width(canvas) + GAP).sum::<u16>() - GAP;
        keys.iter()
            .fold(centre(row(below, y), width, 1), |rest, key| {
                split_left(key.draw(canvas, rest), GAP).1
            });
    }
    draw_illustrated(
        canvas,
        above,
        &boards::won_sample(game),
        &labels::rules(game, rule),
    )
}

/// Draws `text`, and above it `position` if there is room for all of that.
fn draw_illustrated(canvas: &mut Canvas, area: Rect, position: &AnyView, text: &Phrase) -> usize {
    const MIN_PICTURE_ROWS: u16 = 7;
    let text_width = area.width.min(MAX_TEXT_WIDTH);
    let text_height = canvas.rows_needed(text, text_width);
    let (scene, room) = (
        Scene::of(position).shown(BoardRole::Bare),
        area.height.saturating_sub(text_height + 1),
    );
    let picture_height = match room {
        MIN_PICTURE_ROWS.. => {
            boards::measure(canvas, &scene, Size::new(area.width, room)).height + 1
        }
        _ => 0,
    };
    let (picture, below) = split_top(
        centre(area, area.width, picture_height + text_height),
        picture_height,
    );
    boards::draw(canvas, split_bottom(picture, 1).0, &scene);
    canvas.paragraph(
        centre(below, text_width, text_height),
        text,
        canvas.theme.text,
    );
    1
}

/// A diagram, its name and its explanation.
type Figure = (Diagram, Phrase, Phrase);

fn draw_figures(canvas: &mut Canvas, area: Rect, figures: [Figure; 3], help: &Help) -> usize {
    let screens = if canvas.is_narrow() { figures.len() } else { 1 };
    let side_by_side = figures.len() / screens;
    let width = area.width / side_by_side as u16;
    let shown = figures
        .into_iter()
        .skip(screen_shown(help, screens))
        .take(side_by_side);
    for (index, (diagram, name, text)) in (0..).zip(shown) {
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
        let size = boards::measure(
            canvas,
            &scene,
            Size::new(column.width, column.height.div_ceil(2)),
        );
        let (picture, below) = split_top(column, size.height);
        boards::draw(canvas, picture, &scene);
        canvas.text_centred(row(below, 1), &name, canvas.theme.heading());
        canvas.paragraph(
            split_top(below, 3 - u16::from(canvas.is_narrow())).1,
            &text,
            canvas.theme.text,
        );
    }
    screens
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
fn caro() -> [Figure; 3] {
    let blocked = [".......", ".......", "..O.O..", "OXXXXXO", "...O...", ".......", "......."];
    let four = [".......", ".......", "..O.O..", "OXXXX!!", "...O...", ".......", "......."];
    let edge = [".......", ".......", "..O.O..", "XXXXXO.", "...O...", ".......", "......."];
    [
        (diagram(Rule::Caro, &blocked), tr!("help.blocked_five"), tr!("help.about_blocked_five")),
        (diagram(Rule::Caro, &four), tr!("help.two_replies"), tr!("help.about_two_replies")),
        (diagram(Rule::Caro, &edge), tr!("help.edge"), tr!("help.about_edge")),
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
