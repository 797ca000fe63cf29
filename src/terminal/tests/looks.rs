//! What must hold of every screen: in each language, theme, glyph set and size.

use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::gallery::{bingo, tour};
use super::rig::{Rig, new_game, text_of};
use crate::games::GameKind;
use crate::text::{Language, ToPhrase};
use crate::ui::{ColourDepth, contrast};

/// Dates and times differ from run to run.
fn steady(rig: &mut Rig) -> String {
    let mask = |word: &str| match word.replace(|c: char| c.is_ascii_digit(), "0").as_str() {
        "0000-00-00" => "YYYY-MM-DD".to_owned(),
        "00:00" => "hh:mm".to_owned(),
        _ => word.to_owned(),
    };
    let masked = |line: &str| line.split(' ').map(mask).collect::<Vec<_>>().join(" ");
    rig.text()
        .lines()
        .map(masked)
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn each_screen_looks_as_it_did() {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path("../../../tests/snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    // Without colour the text alone shows everything, which is also a promise worth holding.
    settings.bind(|| {
        tour("display.theme = 'mono'", |name, rig| {
            insta::assert_snapshot!(name, steady(rig))
        })
    });
}

fn nothing_is_cut_off_and_no_size_panics(language: Language) {
    const WIDTHS: [u16; 11] = [0, 1, 39, 40, 41, 71, 72, 80, 101, 139, 250];
    const HEIGHTS: [u16; 10] = [0, 1, 3, 19, 20, 21, 24, 29, 45, 70];
    let (mut turn, mut faults) = (language as usize, Vec::new());
    let config = format!(
        "coach.guide = true\ndisplay.language = '{}'",
        language.tag()
    );
    tour(&config, |name, rig| {
        for (columns, rows, wide_symbols) in [
            (40, 20, false),
            (80, 24, false),
            (80, 24, true),
            (140, 45, false),
        ] {
            rig.view.capabilities.wide_symbols = wide_symbols;
            rig.draw(columns, rows);
            faults.extend(
                rig.view
                    .cut_off
                    .iter()
                    .map(|text| format!("{name} at {columns}x{rows}: {text}")),
            );
        }
        // Names are shortened without complaint, but no name here is a long one.
        let shortened = rig.text().lines().any(|line| {
            line.split('…')
                .skip(1)
                .any(|rest| !rest.is_empty() && !rest.starts_with(' '))
        });
        faults.extend(shortened.then(|| format!("{name}:\n{}", rig.text())));
        // Each screen meets every width and height, in other pairs for each language.
        turn += 1;
        for (index, columns) in WIDTHS.into_iter().enumerate() {
            rig.draw(columns, HEIGHTS[(index + turn) % HEIGHTS.len()]);
        }
        rig.draw(60, 20);
        rig.draw(250, 70);
    });
    assert!(faults.is_empty(), "cut off:\n{}", faults.join("\n"));
}

#[test]
fn text_that_is_cut_off_is_noticed() {
    let mut rig = Rig::new("", crate::app::Start::Menu);
    rig.send(crate::app::Event::Store(
        crate::app::StoreReply::Unreadable("word ".repeat(400).to_phrase()),
    ));
    rig.draw(40, 20);
    assert!(!rig.view.cut_off.is_empty());
}

#[test]
fn english_fits() {
    nothing_is_cut_off_and_no_size_panics(Language::English);
}

#[test]
fn traditional_chinese_fits() {
    nothing_is_cut_off_and_no_size_panics(Language::TraditionalChinese);
}

#[test]
fn simplified_chinese_fits() {
    nothing_is_cut_off_and_no_size_panics(Language::SimplifiedChinese);
}

#[test]
fn thai_fits() {
    nothing_is_cut_off_and_no_size_panics(Language::Thai);
}

#[test]
fn all_text_has_a_contrast_of_four_and_a_half_at_every_colour_depth() {
    let is_text = |c: char| c.is_alphanumeric() || "?![]()×★".contains(c);
    let mut faults = std::collections::BTreeSet::new();
    for theme in ["dark", "light", "contrast"] {
        let config = format!("display.theme = '{theme}'\ncoach.guide = true");
        tour(&config, |name, rig| {
            for depth in [
                ColourDepth::Sixteen,
                ColourDepth::Palette,
                ColourDepth::True,
            ] {
                rig.view.capabilities.colours = depth;
                let cells = [rig.draw(80, 24).content, rig.draw(120, 40).content].concat();
                for cell in cells
                    .iter()
                    .filter(|cell| cell.symbol().starts_with(is_text))
                {
                    let (ink, paper) = match cell.fg {
                        Color::Indexed(dim @ ..8) if cell.modifier.contains(Modifier::BOLD) => {
                            (Color::Indexed(dim + 8), cell.bg)
                        }
                        ink => (ink, cell.bg),
                    };
                    let ratio = contrast(ink, paper).expect("a colour of the theme");
                    if ratio < 4.5 {
                        faults.insert(format!(
                            "{theme} {name} {depth:?}: {ink} on {paper} is {ratio:.2}"
                        ));
                    }
                }
            }
        });
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn ascii_glyphs_draw_english_in_ascii_alone() {
    tour("display.glyphs = 'ascii'", |name, rig| {
        for text in [rig.text(), text_of(&rig.draw(200, 60))] {
            assert!(text.is_ascii(), "{name}:\n{text}");
        }
    });
}

#[test]
fn where_symbols_are_wide_each_has_two_columns_or_a_stand_in() {
    tour("", |name, rig| {
        rig.view.capabilities.wide_symbols = true;
        for buffer in [rig.draw(80, 24), rig.draw(140, 45)] {
            for pair in buffer
                .content
                .windows(2)
                .filter(|pair| pair[0].symbol().width_cjk() > pair[0].symbol().width())
            {
                assert_eq!(
                    pair[1].diff_option,
                    ratatui::buffer::CellDiffOption::Skip,
                    "{name}: {}",
                    pair[0].symbol()
                );
            }
        }
    });
}

#[test]
fn stones_stay_apart_from_the_wood_at_every_colour_depth() {
    for colours in [
        ColourDepth::True,
        ColourDepth::Palette,
        ColourDepth::Sixteen,
    ] {
        let mut rig = Rig::new("", new_game(GameKind::Gomoku, ["human", "human"]));
        rig.view.capabilities.colours = colours;
        let buffer = rig.press("Enter Right Enter Down Enter Down").draw(80, 24);
        // The last move lies on a colour of its own.
        let stones = buffer
            .content
            .iter()
            .filter(|cell| cell.symbol() == "●")
            .take(4);
        let seen: std::collections::HashSet<Color> =
            stones.flat_map(|cell| [cell.fg, cell.bg]).collect();
        assert_eq!(
            seen.len(),
            3,
            "black, white and wood in {colours:?}: {seen:?}"
        );
    }
}

#[test]
fn a_popup_over_chinese_text_keeps_its_left_border() {
    let mut rig = Rig::new("display.language = 'zh-Hant'", crate::app::Start::Menu);
    rig.press("? Right Right Right");
    rig.send(crate::app::Event::Store(
        crate::app::StoreReply::Unreadable("x\n".repeat(14).to_phrase()),
    ));
    // One of two neighbouring widths puts the border on the second half of a character.
    for columns in [80, 82] {
        let text = text_of(&rig.draw(columns, 24));
        assert!(
            text.lines()
                .filter(|line| line.contains(" x "))
                .all(|line| line.contains("│ x ")),
            "{text}"
        );
        assert_eq!(text.matches("│ x ").count(), 14, "{text}");
    }
}

#[test]
fn bingo_has_no_board_and_no_moves_in_any_language() {
    const FOREIGN: [&str; 12] = [
        "move",
        "Move",
        "board",
        "棋",
        "走",
        "座標",
        "坐标",
        "落子",
        "步",
        "เดิน",
        "หมาก",
        "พิกัด",
    ];
    let steps = [
        "",
        "t ~",
        ":",
        "Escape Escape",
        "Escape u u u u u",
        "r r r r S",
        "Escape 25 Enter",
        "Left",
        "v ~",
        "Up",
        "Enter",
        "Escape a",
        "Escape Escape s o",
    ];
    for language in Language::ALL {
        let config = format!("display.language = '{}'", language.tag());
        let mut rig = Rig::new(&config, bingo("13 9 7 22 1 4 19 8", "lines = 1"));
        for keys in steps {
            let text = rig.press(keys).text();
            let found = FOREIGN.iter().find(|word| text.contains(**word));
            assert_eq!(found, None, "after {keys}:\n{text}");
        }
    }
}

#[test]
fn chinese_has_no_space_between_its_own_characters() {
    let mut rig = Rig::new(
        "display.language = 'zh-Hant'",
        new_game(GameKind::TicTacToe, ["human", "easy"]),
    );
    rig.press("Enter ~ g y").shows("烏龜獲勝。");
}

#[test]
fn the_cursor_the_last_move_and_both_colours_differ_without_colour_at_every_size() {
    let mut rig = Rig::new(
        "display.theme = 'mono'",
        new_game(GameKind::Gomoku, ["human", "human"]),
    );
    rig.press("Enter Right Right Enter Down Down");
    for (columns, rows) in [(80, 24), (120, 40), (200, 55)] {
        let text = text_of(&rig.draw(columns, rows));
        for mark in [" ● ", "(○)", "["] {
            assert!(text.contains(mark), "no {mark} on\n{text}");
        }
    }
}
