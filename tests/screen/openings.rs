//! Each branch of both opening rules, from both sides. One person meets a scripted engine in Swap2;
//! no protocol has Taraguchi-10, so there two people share the keyboard, and then one meets the computer.

use crate::terminal::{Home, Terminal};

/// Answers each request for a move with its next argument.
const SCRIPTED: &str = "import sys
answers = sys.argv[1:]
for line in sys.stdin:
    word = line.split()[0]
    if word == 'START':
        print('OK', flush=True)
    elif word == 'INFO' and line.split()[1:] == ['timeout_turn', '200']:
        answers = ['0,0 1,1 2,2']
    elif word in ('DONE', 'TURN'):
        print(answers.pop(0).replace('_', ' '), flush=True)
";

fn place<'a>(terminal: &'a mut Terminal, points: &str) -> &'a mut Terminal {
    let keys: String = points
        .split(' ')
        .map(|name| format!(": {name} Enter "))
        .collect();
    terminal.press(&keys)
}

/// The players of the autosave, Black first, and its moves.
fn sides_and_moves(home: &Home, terminal: &mut Terminal) -> (String, String) {
    assert!(terminal.press("q").ended());
    let save = home.read("data/autosave/gomoku.toml");
    let line = |key| {
        save.lines()
            .find(|line| line.starts_with(key))
            .map(str::to_owned)
    };
    (
        line("names").or(line("players")).unwrap(),
        home.moves_in("data/autosave/gomoku.toml").join(" "),
    )
}

fn swap2(players: &str) -> (Home, Terminal) {
    let home = Home::new("");
    home.write("scripted.py", SCRIPTED);
    let terminal = home.run(&format!("gomoku {players} --opening-rule swap2"));
    (home, terminal)
}

#[test]
fn swap2_as_the_opener() {
    for (answers, keys, black, moves) in [
        (
            "SWAP 0,0",
            vec![("chose Black", ": b2 Enter")],
            "python3",
            "b2 a15",
        ),
        ("0,0", vec![], "", "a15"),
        (
            "0,0_1,0 2,0",
            vec![("added two", "Enter")],
            "",
            "a15 b15 c15",
        ),
        (
            "0,0_1,0 2,0",
            vec![("added two", "Down Enter"), ("Your turn", ": b2 Enter")],
            "python3",
            "a15 b15 b2 c15",
        ),
    ] {
        let (home, mut terminal) = swap2(&format!("human 'engine:python3 scripted.py {answers}'"));
        place(terminal.see("Place three stones"), "h8 i9 c3");
        for (text, keys) in keys {
            terminal.see(text).press(keys);
        }
        terminal.see(&format!(
            "played {}. Your turn.",
            moves.rsplit(' ').next().unwrap()
        ));
        let (names, played) = sides_and_moves(&home, &mut terminal);
        assert!(
            names.starts_with(&format!("names = [\"{black}\",")),
            "{names}"
        );
        assert_eq!(played, format!("h8 i9 c3 {moves}"));
    }
}

#[test]
fn swap2_as_the_responder() {
    for (answers, keys, last, black, moves) in [
        ("0,0", "Enter", "played a15.", "", "a15"),
        (
            "0,0",
            "Down Enter : b2 Enter",
            "played a15.",
            "python3",
            "b2 a15",
        ),
        (
            "SWAP",
            "Up Enter : b2 Enter : c2 Enter",
            "chose Black.",
            "python3",
            "b2 c2",
        ),
        (
            "0,0",
            "Up Enter : b2 Enter : c2 Enter",
            "played a15.",
            "",
            "b2 c2 a15",
        ),
    ] {
        let (home, mut terminal) = swap2(&format!(
            "'engine:python3 scripted.py 7,7_8,6_2,12 {answers}' human"
        ));
        terminal
            .see("Add two stones")
            .press(keys)
            .see(&format!("{last} Your turn."));
        let (names, played) = sides_and_moves(&home, &mut terminal);
        assert!(
            names.starts_with(&format!("names = [\"{black}\",")),
            "{names}"
        );
        assert_eq!(played, format!("h8 i9 c3 {moves}"));
    }
}

#[test]
fn taraguchi_between_two_people() {
    const TEN: &str = ": a1 Enter : a2 Enter : a3 Enter : a4 Enter : a5 Enter : a6 Enter : a7 Enter : a8 Enter : a9 Enter : d4 Enter";
    let (keep, swap) = (["Enter", "Enter"], ["Up Enter", "Down Enter"]);
    for (choices, fifth, black) in [
        (keep, "Enter : d4 Enter Enter".to_owned(), "Ann"),
        (keep, "Enter : d4 Enter Up Enter".to_owned(), ""),
        (keep, "Down Enter : d4 Enter Enter".to_owned(), ""),
        (swap, "Down Enter : d4 Enter Up Enter".to_owned(), ""),
        (keep, format!("Up Enter {TEN} : d4 Enter"), "Ann"),
        (swap, format!("Up Enter {TEN} : d4 Enter"), ""),
    ] {
        let home = Home::new("player.name = 'Ann'");
        let mut terminal = home.run("gomoku human human --opening-rule taraguchi10");
        place(terminal.see("centre point"), "a1").see("goes on the centre");
        for (stone, choice) in ["h8", "h9", "i9"]
            .into_iter()
            .zip(choices.into_iter().cycle())
        {
            place(&mut terminal, stone).press(choice);
        }
        place(terminal.see("7×7").see("Kagetsu"), "g7")
            .see("Offer ten stones")
            .press(&fifth);
        place(terminal.see("Move 6"), "o15").see("played o15.");
        let (names, played) = sides_and_moves(&home, &mut terminal);
        assert!(
            names.starts_with(&format!("names = [\"{black}\",")),
            "{fifth}: {names}"
        );
        assert_eq!(played, "h8 h9 i9 g7 d4 o15");
    }
}

#[test]
fn the_computer_plays_either_side_of_both_openings_against_hints() {
    for rule in ["swap2", "taraguchi10"] {
        for players in ["human easy", "easy human"] {
            let home = Home::new("ai.think_ms = 20");
            let mut terminal =
                home.run(&format!("gomoku {players} --opening-rule {rule} --seed 1"));
            loop {
                terminal.wait_until("a turn", |terminal| {
                    let has = |text| terminal.text().contains(text);
                    has("Esc") && has("▸") && !has("thinking") && !has("Hint: ")
                });
                if terminal.text().contains("Your turn.") {
                    break;
                }
                let text = terminal.press("t").see("Hint: ").text();
                let advice = text
                    .split("Hint: ")
                    .nth(1)
                    .unwrap()
                    .split(' ')
                    .next()
                    .unwrap();
                match advice.starts_with(char::is_lowercase) {
                    true => place(&mut terminal, advice),
                    false => terminal.press("Enter"),
                };
            }
            assert!(sides_and_moves(&home, &mut terminal).1.split(' ').count() >= 3);
        }
    }
}
