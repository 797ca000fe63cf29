//! Pictures: who gets them, how much is sent, and what is left behind.

use std::collections::BTreeSet;

use rustix::process::Signal;

use crate::terminal::{CLEAR, Home, Terminal};

pub(crate) struct Protocol {
    pub(crate) name: &'static str,
    /// What a terminal that has it answers.
    answers: &'static str,
    /// How each picture begins.
    start: &'static str,
}

pub(crate) const PROTOCOLS: [Protocol; 3] = [
    Protocol {
        name: "kitty",
        answers: "\x1b_Gi=1;OK\x1b\\\x1b[?62;c",
        start: "\x1b_Ga=T",
    },
    Protocol {
        name: "sixel",
        answers: "\x1b[?1;0;256S\x1b[?63;1;4c",
        start: "\x1bP0;1q",
    },
    Protocol {
        name: "iterm2",
        answers: "\x1bP>|iTerm2 3.5\x1b\\\x1b[?62;4c",
        start: "\x1b]1337;File",
    },
];
const KITTY: &Protocol = &PROTOCOLS[0];
const SIXEL: &Protocol = &PROTOCOLS[1];
const CELL: &str = "\x1b[6;18;9t";
const LAST_QUESTION: &str = "\x1b[c";
pub(crate) const END_OF_FRAME: &str = "\x1b[?2026l";

fn two_people(home: &Home) -> Terminal {
    let mut terminal = home.run("gomoku human human");
    terminal.see("to play.").resize_and_wait(120, 40);
    terminal
}

/// What the program writes in answer to `action`, up to the end of a frame with a picture.
pub(crate) fn frame_after(
    terminal: &mut Terminal,
    action: impl FnOnce(&mut Terminal) -> &mut Terminal,
) -> String {
    let before = terminal.output.len();
    action(terminal).wait_until("a frame", |terminal| {
        terminal.output[before..].ends_with(END_OF_FRAME.as_bytes())
    });
    String::from_utf8_lossy(&terminal.output[before..]).into_owned()
}

pub(crate) fn with_pictures(mut terminal: Terminal, protocol: &Protocol) -> Terminal {
    let answers = format!("{CELL}{}", protocol.answers);
    assert!(
        frame_after(&mut terminal, |terminal| terminal.send(&answers)).contains(protocol.start)
    );
    // The answers may have led to more than one frame. This one comes after them all.
    let is_closed = |terminal: &mut Terminal| !terminal.text().contains("Type a move");
    terminal.press(":").see("Type a move").press("Enter");
    read_frame(terminal.wait_until("the game", is_closed));
    terminal
}

fn read_frame(terminal: &mut Terminal) {
    terminal.wait_until("the end of a frame", |it| {
        it.output.ends_with(END_OF_FRAME.as_bytes())
    });
}

fn has_picture(written: &str) -> bool {
    PROTOCOLS
        .iter()
        .any(|protocol| written.contains(protocol.start))
}

/// The ids of the pictures that kitty would still hold.
fn held_by_kitty(terminal: &Terminal) -> BTreeSet<String> {
    let mut held = BTreeSet::new();
    for command in terminal.written().split("\x1b_Ga=").skip(1) {
        let id = command
            .split(',')
            .find(|key| key.starts_with("i="))
            .unwrap()
            .to_owned();
        match command.starts_with('T') {
            true => held.insert(id),
            false => held.remove(&id),
        };
    }
    held
}

#[test]
fn a_terminal_that_has_no_pictures_or_never_answers_is_sent_none() {
    let tmux = "\x1b[6;18;9t\x1bP>|tmux 3.4\x1b\\\x1b[?1;2;4c";
    let no_pixels = "\x1b_Gi=1;OK\x1b\\\x1b[?62;4c";
    for answers in ["", "\x1b[6;18;9t\x1b[?62;22c", tmux, no_pixels] {
        let home = Home::new("");
        let mut terminal = two_people(&home);
        assert!(terminal.written().contains(LAST_QUESTION));
        terminal
            .send(answers)
            .press("Enter")
            .see("played h8.")
            .finish();
        assert!(!has_picture(&terminal.written()), "{answers:?}");
    }
}

#[test]
fn the_setting_names_a_protocol_or_none_and_nothing_is_asked() {
    for protocol in PROTOCOLS {
        let home = Home::new(&format!("display.pictures = '{}'", protocol.name));
        let written = two_people(&home).finish().written();
        assert!(
            written.contains(protocol.start) && !written.contains("a=q"),
            "{}",
            protocol.name
        );
    }
    let home = Home::new("display.pictures = 'off'");
    let mut terminal = two_people(&home);
    terminal
        .send(CELL)
        .send(KITTY.answers)
        .press("Enter")
        .see("played h8.")
        .finish();
    assert!(!has_picture(&terminal.written()) && !terminal.written().contains("\x1b_G"));
}

#[test]
fn keys_among_the_answers_are_kept() {
    for protocol in PROTOCOLS {
        let home = Home::new("");
        let mut terminal = two_people(&home);
        terminal
            .send(&format!("\r{CELL}\x1b[A{}\r\x1b[D\r", protocol.answers))
            .see("played g9.")
            .finish();
        assert!(terminal.written().contains(protocol.start));
        assert_eq!(
            home.moves_in("data/autosave/gomoku.toml"),
            ["h8", "h9", "g9"]
        );
    }
}

#[test]
fn a_cursor_step_sends_a_patch_and_idling_sends_nothing() {
    for protocol in &PROTOCOLS {
        let home = Home::new("");
        let mut terminal = with_pictures(two_people(&home), protocol);
        terminal
            .press("Enter Right Enter Up Enter Left Enter")
            .see("played h9.");
        read_frame(&mut terminal);
        let step = frame_after(&mut terminal, |terminal| terminal.press("Down"));
        assert!(step.contains(protocol.start) && !step.contains(CLEAR));
        assert!(step.len() <= 20_000, "{}: {}", protocol.name, step.len());
        let before = terminal.output.len();
        let rest = &terminal.finish().output[before..];
        assert!(!has_picture(&String::from_utf8_lossy(rest)));
    }
}

#[test]
fn a_popup_a_resize_and_another_screen_each_start_from_a_clear_screen() {
    for protocol in &PROTOCOLS {
        let home = Home::new("");
        let mut terminal = with_pictures(two_people(&home), protocol);
        for keys in [":", "Enter"] {
            let frame = frame_after(&mut terminal, |terminal| terminal.press(keys));
            assert!(frame.split_once(CLEAR).unwrap().1.contains(protocol.start));
        }
        assert!(frame_after(&mut terminal, |terminal| terminal.resize(100, 30)).contains(CLEAR));
        let help = frame_after(&mut terminal, |terminal| terminal.press("?"));
        assert!(help.contains(CLEAR) && !has_picture(&help));
        assert!(held_by_kitty(&terminal).is_empty());
    }
}

#[test]
fn a_sixel_is_sent_afresh_when_the_window_comes_back() {
    let home = Home::new("");
    let mut terminal = with_pictures(two_people(&home), SIXEL);
    let frame = frame_after(&mut terminal, |terminal| terminal.send("\x1b[O\x1b[I"));
    assert!(frame.contains(CLEAR) && frame.contains(SIXEL.start));
}

#[test]
fn kitty_holds_few_patches_and_none_after_quitting() {
    let home = Home::new("");
    let mut terminal = with_pictures(two_people(&home), KITTY);
    for keys in ["Left", "Right"].repeat(20) {
        frame_after(&mut terminal, |terminal| terminal.press(keys));
    }
    assert!((1..12).contains(&held_by_kitty(&terminal).len()));
    assert!(terminal.press("q").ended());
    assert!(held_by_kitty(&terminal).is_empty());
}

#[test]
fn a_signal_clears_the_screen_after_the_last_picture() {
    for protocol in &PROTOCOLS {
        let home = Home::new("");
        let mut terminal = with_pictures(two_people(&home), protocol);
        terminal.signal(Signal::TERM).ended();
        assert!(!has_picture(
            terminal.written().rsplit(CLEAR).next().unwrap()
        ));
    }
}

#[test]
fn the_mouse_aims_and_plays_on_the_picture() {
    let home = Home::new("");
    let mut terminal = with_pictures(two_people(&home), KITTY);
    terminal.send("\x1b[<35;11;5M").see("Enter plays a15.");
    terminal.click(10, 4).see("played a15.");
}
