//! Terminals differ, and so do keyboards.

use vt100::Color;

use crate::terminal::{Home, Terminal, emulator};

const TWO_PEOPLE: &str = "gomoku human human";
const READY: &str = "Player 1 to play.";

fn wait_for_query<'a>(terminal: &'a mut Terminal, query: &'static str) -> &'a mut Terminal {
    terminal.wait_until(query, |terminal| terminal.written().contains(query))
}

#[test]
fn a_burst_of_keys_does_not_stall() {
    let home = Home::new("");
    let mut terminal = home.run(TWO_PEOPLE);
    terminal
        .see(READY)
        .press(&format!("{} Up Enter", "hl".repeat(1500)))
        .see("played h9.");
}

#[test]
fn nothing_is_drawn_when_the_mouse_moves_over_a_board_of_characters() {
    let output_with = |mouse_moves: usize| {
        let home = Home::new("");
        let mut terminal = home.run(TWO_PEOPLE);
        terminal.see(READY).press("Enter").see("played h8.");
        terminal.send(&"\x1b[<35;20;10M".repeat(mouse_moves));
        terminal.press("Up").see("plays h9.").finish().written()
    };
    assert_eq!(output_with(50), output_with(0));
}

#[test]
fn a_tiny_window_says_what_it_needs_and_keeps_the_game() {
    let home = Home::new("");
    let mut terminal = home.run(TWO_PEOPLE);
    terminal.see(READY).press("Enter").see("played h8.");
    terminal.resize(50, 10).see("needs 40 columns and 20 rows");
    for (columns, rows) in [(1, 1), (0, 0), (250, 70)] {
        terminal.resize_and_wait(columns, rows);
    }
    terminal
        .resize_and_wait(80, 24)
        .see("played h8.")
        .press("Up Enter")
        .see("played h9.");
}

#[test]
fn colours_come_down_to_what_the_terminal_has() {
    for (variables, has_rgb, has_palette) in [
        (
            [("TERM", "xterm-256color"), ("COLORTERM", "truecolor")],
            true,
            false,
        ),
        ([("TERM", "xterm-256color"), ("COLORTERM", "")], false, true),
        ([("TERM", "vte-256color"), ("COLORTERM", "")], false, true),
        ([("TERM", "xterm"), ("COLORTERM", "")], false, false),
    ] {
        let home = Home::new("");
        let mut terminal = home.run_with(&variables, TWO_PEOPLE);
        terminal
            .see(READY)
            .press("Enter Down")
            .see("played h8.")
            .finish();
        assert_eq!(
            (
                terminal.written().contains("38;2;"),
                terminal.written().contains("38;5;")
            ),
            (has_rgb, has_palette)
        );
        let stone = terminal.cell_with("●");
        assert!(stone.bgcolor() != Color::Default && stone.bgcolor() != stone.fgcolor());
    }
}

#[test]
fn a_light_terminal_gets_the_light_theme_however_late_it_says_so() {
    let home = Home::new("");
    let mut terminal = home.run_with(&[("COLORTERM", "truecolor")], TWO_PEOPLE);
    let is_light = |terminal: &mut Terminal| {
        matches!(terminal.cell_with("P").bgcolor(), Color::Rgb(200.., _, _))
    };
    wait_for_query(&mut terminal, "\x1b]11;?").see(READY);
    assert!(!is_light(&mut terminal));
    // Taken for keys, the `r` and `g` of this answer would redo and give up.
    terminal
        .send("\x1b]11;rgb:ffff/ffff/ffff\x1b\\\x1b[1;2R")
        .wait_until("a light theme", is_light)
        .finish();
    assert!(!terminal.text().contains("Give up") && !terminal.text().contains("redo."));
}

#[test]
fn no_color_sends_no_colour_and_keeps_the_cursor_visible() {
    let home = Home::new("display.theme = 'dark'");
    let mut terminal = home.run_with(&[("NO_COLOR", "1")], TWO_PEOPLE);
    terminal
        .see(READY)
        .press("Enter Up Enter Left")
        .see("played h9.")
        .see("[·]")
        .see("○")
        .finish();
    assert!(terminal.cell_with("[").inverse() && terminal.cell_with("G").bold());
    assert!(!terminal.written().contains("38;") && !terminal.written().contains("48;"));
}

#[test]
fn where_a_star_is_two_columns_wide_it_stays_and_lines_fall_back() {
    let home = Home::new("");
    let narrow_or_wide = |column: u8| {
        let mut terminal = home.run("bingo human human");
        // However late the answer comes.
        wait_for_query(&mut terminal, "\x1b[6n").see("Player 1 to call.");
        terminal
            .send(&format!("\x1b[1;{column}R"))
            .press("Enter")
            .see("called")
            .finish();
        // The emulator's own star is narrow, so a wide character stands in for it.
        let mut emulator = emulator();
        let written = terminal.written().replace('★', "星");
        let (before_quitting, _) = written.rsplit_once("\x1b[2J").unwrap();
        emulator.process(before_quitting.as_bytes());
        emulator.screen().contents()
    };
    assert!(narrow_or_wide(2).contains('│'));
    let wide = narrow_or_wide(3);
    assert!(
        wide.matches("星").count() == 2 && wide.replace('星', "").is_ascii(),
        "{wide}"
    );
    let rows = wide.lines().filter(|row| row.starts_with(" |"));
    assert!(
        rows.map(|row| row.trim_end().replace('星', "**").len())
            .eq([78; 15]),
        "{wide}"
    );
}

#[test]
fn keys_typed_before_a_silent_terminal_has_answered_are_kept() {
    let home = Home::new("");
    let mut terminal = home.run(TWO_PEOPLE);
    wait_for_query(&mut terminal, "\x1b[6n")
        .press("Up Enter Left Enter")
        .see("1 h9")
        .see("2 g9");
}

#[test]
fn a_resize_after_an_unknown_or_unfinished_key_is_drawn_at_once() {
    const KEYPAD_5: &str = "\x1b[E";
    const ALT_BRACKET: &str = "\x1b[";
    for key in [KEYPAD_5, ALT_BRACKET] {
        let home = Home::new("");
        let mut terminal = home.run(TWO_PEOPLE);
        terminal
            .see(READY)
            .send(key)
            .wait_until_input_is_read()
            .resize(50, 10)
            .see("needs 40 columns");
        assert!(terminal.press("q").ended());
    }
}

#[test]
fn a_split_sequence_is_one_key_and_so_is_a_lone_escape() {
    let home = Home::new("");
    let mut terminal = home.run(TWO_PEOPLE);
    terminal
        .see(READY)
        .send("\x1b[")
        .wait_until_input_is_read()
        .send("A");
    terminal
        .press("Enter")
        .see("played h9.")
        .press("Escape")
        .see("Main menu");
}

#[test]
fn lc_all_beats_lang_even_with_a_language_that_we_lack() {
    let home = Home::new("");
    home.run_with(&[("LC_ALL", "fr_FR.UTF-8"), ("LANG", "th_TH.UTF-8")], "")
        .see("Settings");
}

#[test]
fn hotkeys_work_under_a_russian_layout() {
    let home = Home::new("");
    let mut terminal = home.run(TWO_PEOPLE);
    terminal.see(READY).press("л Enter").see("played h9.");
    assert!(terminal.press("й").ended());
}

#[test]
fn the_screen_is_cleared_before_the_first_frame() {
    let home = Home::new("");
    let written = home.run("").see("Bingo").written();
    assert!(written[..written.find("Bingo").unwrap()].contains("\x1b[2J"));
}

#[test]
fn hotkeys_work_under_a_thai_layout_and_full_width_input() {
    let home = Home::new("");
    let mut terminal = home.run("bingo human human");
    terminal
        .see("Player 1 to call.")
        .press("１７ Enter")
        .see("called 17.")
        .press("ｕ ๅภ Enter")
        .see("Player 1 called 14.");
    assert!(terminal.press("ห").see("Saved to").press("ๆ").ended());
}

#[test]
fn the_language_comes_from_the_locale_the_config_the_flag_or_the_settings() {
    let home = Home::new("");
    home.run_with(&[("LANG", "zh_TW.UTF-8")], "")
        .see("賓果")
        .see("井字棋")
        .see("五子棋");
    home.run_with(&[("LANG", "zh_TW.UTF-8")], "--language zh-Hans")
        .see("宾果");
    home.run("")
        .see("Settings")
        .press("End Enter Left")
        .see("ภาษา")
        .press("q")
        .ended();

    let mut terminal = home.run("");
    terminal
        .see("บิงโก")
        .press("? Right Right Right")
        .see("สามซ้อน")
        .finish();
    let written = terminal.written();
    assert!(written.contains("\u{e4d}") && !written.contains(['ำ', '\u{200b}', '¦']));
}

#[test]
fn a_theme_in_the_config_folder_is_used_and_a_broken_one_is_named() {
    let home = Home::new("display.theme = 'sea'");
    home.write(
        "config/inarow/themes/sea.toml",
        include_str!("../fixtures/config/themes/sea.toml"),
    );
    home.write("config/inarow/themes/odd.toml", "wood = 'teak'");
    let folder = home.path("config");
    let mut terminal = home.run_with(
        &[
            ("COLORTERM", "truecolor"),
            ("XDG_CONFIG_HOME", folder.to_str().unwrap()),
        ],
        TWO_PEOPLE,
    );
    assert_eq!(
        terminal.see("#rrggbb").see(READY).cell_with("┼").bgcolor(),
        Color::Rgb(0x10, 0x20, 0x30)
    );
}
