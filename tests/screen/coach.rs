//! Hints, the review and puzzles.

use inarow::games::gomoku::Gomoku;
use inarow::games::{Game, Point};

use crate::terminal::Home;

#[test]
fn a_hint_marks_and_explains_a_move_in_each_game() {
    let cards = format!(
        "cards = [{:?}, {:?}]",
        (1..=25).collect::<Vec<_>>(),
        (0..25).map(|index| index * 7 % 25 + 1).collect::<Vec<_>>()
    );
    for (game, moves, setup, hint, mark) in [
        (
            "bingo",
            "1 2 3 4",
            cards.as_str(),
            "Hint: 5 wins the game.",
            "» 5«",
        ),
        (
            "tictactoe",
            "a3 b2 c1 b3",
            "first_mark = 'X'",
            "Hint: b1 blocks two in a row.",
            "◎",
        ),
        (
            "gomoku",
            "h5 h6 i5 h7 i7 h8 g7 h9",
            "size = '15x15'",
            "Hint: h10 blocks a four.",
            "◎",
        ),
    ] {
        let home = Home::new("ai.think_ms = 200");
        home.open(game, "hard", moves, setup)
            .see("Your")
            .press("t")
            .see(hint)
            .see(mark)
            .press("S hinted Enter q")
            .ended();
        assert!(
            home.read("data/saves/hinted.toml")
                .contains("assisted = true")
        );
    }
}

#[test]
fn the_review_lands_on_the_blunder_and_lets_it_be_tried_again() {
    // Black blocks a four and stands well, but then its o1 ignores White's open three.
    let setup = "size = 15
        black = ['h8', 'i9', 'j8', 'k10']
        white = ['a1', 'b1', 'c1', 'd1', 'c8', 'c9']";
    let home = Home::new("ai.think_ms = 500");
    let mut terminal = home.open("gomoku", "hard", "e1 c10 o1 c7 c6 c11", setup);
    terminal
        .see("Wolf wins.")
        .press("v")
        .see("o1 is a blunder. It allows an open four at c")
        .see("3 o1 ??");
    let text = terminal.text();
    let before_advice = text.split(" would have won").next().unwrap();
    let better = before_advice.rsplit(' ').next().unwrap();

    terminal.press("a").see("Find a better move.");
    assert!(!terminal.text().contains("would have won"));
    terminal
        .press(": o15 Enter")
        .see("o15 is not it.")
        .press(&format!(": {better} Enter"))
        .see(&format!("Yes, {better} is right!"));
}

/// The points where the side to move would make five.
fn fives(game: &Gomoku) -> Vec<Point> {
    game.legal_moves()
        .into_iter()
        .filter(|&point| after(game, point).outcome().is_some())
        .collect()
}

fn after(game: &Gomoku, point: Point) -> Gomoku {
    let mut next = game.clone();
    next.play(point).unwrap();
    next
}

/// The first two-move puzzle with a second solution: its place in its grade, its position, the
/// main line's first move and the other one.
fn puzzle_with_two_solutions() -> (usize, Gomoku, [Point; 2]) {
    let lines = include_str!("../../assets/puzzles.txt")
        .lines()
        .filter_map(|line| line.split_once(" | "));
    let mut two_movers = lines
        .filter(|(_, line)| line.split(' ').count() == 3)
        .enumerate();
    let found = two_movers.find_map(|(index, (moves, line))| {
        let game = moves.split(' ').fold(Gomoku::default(), |game, name| {
            after(&game, game.parse_move(name).unwrap())
        });
        let main = game.parse_move(line.split(' ').next().unwrap()).unwrap();
        let wins = |&first: &Point| {
            let threatened = after(&game, first);
            let threats = fives(&after(&threatened, threatened.legal_moves()[0]));
            first != main && threats.len() >= 2
        };
        let other = game.legal_moves().into_iter().find(wins)?;
        Some((index, game, [main, other]))
    });
    found.unwrap()
}

#[test]
fn a_puzzle_is_failed_then_solved_by_its_main_line_and_by_another_win() {
    let (index, start, solutions) = puzzle_with_two_solutions();
    let home = Home::new("");
    let mut terminal = home.run("");
    terminal
        .see("Learn")
        .press(&format!(
            "End Up Up Enter Down Enter Down Down Down {} Enter",
            "Right ".repeat(index)
        ))
        .see("win in");
    let corner = start.move_name(start.legal_moves()[0]);
    terminal
        .press(&format!(": {corner} Enter"))
        .see(&format!("After {corner} they win."));

    for first in solutions {
        terminal
            .press("a")
            .see("Find the move")
            .press(&format!(": {} Enter", start.move_name(first)))
            .see("Now finish your line.");
        let defence = terminal
            .text()
            .split("They answer at ")
            .nth(1)
            .unwrap()
            .split('.')
            .next()
            .unwrap()
            .to_owned();
        let game = after(&after(&start, first), start.parse_move(&defence).unwrap());
        terminal
            .press(&format!(": {} Enter", game.move_name(fives(&game)[0])))
            .see("Solved. Well done!");
    }
    terminal.press("q").ended();
    home.run("")
        .see("▸ Learn")
        .press("Enter Down Enter")
        .see("1 of 768 solved");
}
