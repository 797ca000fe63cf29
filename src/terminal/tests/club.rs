//! Clocks, draws, own cards and presets on the screen. The time is handed in.

use std::time::Duration;

use super::rig::{Rig, new_game, opened, save};
use crate::app::{Event, Start};
use crate::games::GameKind::{Bingo, Gomoku, TicTacToe};
use crate::games::{AnyView, Outcome, Seat};
use crate::referee::{Ending, OpeningRule, Phase, Player, Variant};

const TWO_PEOPLE: [&str; 2] = ["human"; 2];

fn timed() -> Rig {
    let mut rig = Rig::new("gomoku.clock = '1'", new_game(Gomoku, TWO_PEOPLE));
    assert_eq!(rig.app.next_tick(rig.now), None);
    rig.press("Enter Up Enter");
    rig
}

#[test]
fn a_clock_wakes_the_screen_for_each_digit_and_a_hidden_one_only_for_its_flag() {
    let mut rig = timed();
    rig.wait(10.25).shows("0:50");
    assert_eq!(rig.app.next_tick(rig.now), Some(Duration::from_millis(750)));
    rig.press("?");
    assert_eq!(
        rig.app.next_tick(rig.now),
        Some(Duration::from_millis(49_750))
    );
    rig.wait(49.75)
        .press("Escape")
        .shows("Player 1 ran out of time.");
    assert_eq!(rig.app.next_tick(rig.now), None);
    rig.press("u").shows("1:00");
}

#[test]
fn a_pause_covers_the_board_and_takes_no_move() {
    let mut rig = timed();
    rig.wait(5.0)
        .press("p")
        .wait(600.0)
        .press("Left u t v b")
        .shows("Paused.");
    assert!(!rig.text().contains('●') || !rig.text().contains('┼'));
    assert_eq!(rig.press("Enter").shows("0:55").moves(), ["h8", "h9"]);
}

#[test]
fn quitting_the_menu_and_a_suspension_each_stop_the_clocks() {
    let ways: [fn(&mut Rig); 3] = [
        |rig| _ = rig.restart(Start::Menu).press("Enter"),
        |rig| _ = rig.press("Escape End Up Enter").wait(600.0).press("Enter"),
        |rig| rig.send(Event::Away),
    ];
    for leave in ways {
        let mut rig = timed();
        leave(rig.wait(20.0));
        rig.wait(600.0)
            .shows("Paused.")
            .press("Enter")
            .wait(1.0)
            .shows("0:39");
    }
}

#[test]
fn the_computer_takes_a_draw_only_when_it_is_not_better() {
    for (moves, outcome) in [("b2 a3", Some(Outcome::Draw)), ("b3 b2 b1 a3", None)] {
        let mut rig = Rig::new("", opened(&save("tictactoe", moves, "")));
        rig.press("= y ~");
        assert_eq!(rig.document().record.outcome(), outcome, "{moves}");
    }
}

#[test]
fn the_computer_offers_a_draw_once_nobody_can_make_five() {
    let mut rig = Rig::new("", opened(&save("gomoku", "a1 e1", "size = '1x9'")));
    rig.press(": f1 Enter ~ ~")
        .shows("Fox offers a draw.")
        .press("= y");
    assert_eq!(rig.document().record.ending(), Some(&Ending::Agreement));
}

#[test]
fn two_people_write_hidden_cards_in_turn_with_undo_and_swap() {
    let mut rig = Rig::new(
        "bingo.cards = 'own'\nbingo.hidden = true",
        new_game(Bingo, TWO_PEOPLE),
    );
    rig.press("Up Up Left Left Enter Right Enter Right Enter u Left x Left Enter r Enter");
    assert!(
        !rig.shows("Pass the keyboard to Player 2")
            .text()
            .contains("25")
    );
    rig.press("Enter r Enter Enter");
    let AnyView::Bingo(view) = rig.play().view.position.clone() else {
        panic!("not Bingo")
    };
    let numbers = view.card(Seat::First).unwrap().numbers();
    assert_eq!([numbers[0].get(), numbers[1].get()], [2, 1]);
    assert_eq!(
        (
            view.card(Seat::Second),
            rig.play().view.own_phase().cloned()
        ),
        (None, Some(Phase::Move))
    );
}

#[test]
fn a_preset_is_one_key_and_its_results_count_apart() {
    let mut rig = Rig::new("player.name = 'Ann'", Start::Menu);
    rig.press("Down Down 2").shows("Ann").press("g y");
    let swap2 = rig.document().record.variant();
    let lost = |variant| {
        rig.app
            .session()
            .statistics
            .tally(variant, None, false)
            .lost
    };
    assert_eq!([swap2, Variant::usual(Gomoku)].map(lost), [1, 0]);
    assert_eq!(
        rig.press("Enter").document().record.regulations().opening,
        OpeningRule::Swap2
    );
}

const CARO_GOAL: &str = "Exactly five win, unless";

#[test]
fn caro_is_a_preset_and_its_blocked_five_is_explained_on_the_analysis_board() {
    const BLOCKED: &str = "The five at j8 is blocked at both ends";
    let mut rig = Rig::new("player.name = 'Ann'", Start::Menu);
    rig.press("Down Down 4").shows("Caro").shows(CARO_GOAL);

    let mut rig = Rig::new("gomoku.rule = 'caro'", Start::Menu);
    rig.paste("h8 e8 g8 k8 f8 a1 i8 a3")
        .press(": j8 Enter")
        .shows(BLOCKED);
}

#[test]
fn the_menu_and_its_help_describe_the_rule_that_would_be_played() {
    const CARO_RULE: &str = "blocked at both";
    let mut rig = Rig::new("gomoku.rule = 'caro'", Start::Menu);
    rig.press("Down Down").shows(CARO_GOAL);
    rig.press("?").shows(CARO_RULE);
    rig.press("Escape n").shows(CARO_GOAL);
    rig.press("?").shows(CARO_RULE);
    rig.press("Escape Escape @Rules Enter").shows(CARO_RULE);
}

#[test]
fn the_last_custom_game_starts_again_after_a_restart() {
    let mut rig = Rig::new("", Start::Menu);
    rig.press("Down n Down Right Down Down Enter Bo Enter End Up Right Enter");
    let first = rig.document().record.clone();
    rig.restart(Start::Menu).press("@Custom 1");
    let again = rig.document().record;
    assert_eq!(
        (again.kind(), again.regulations()),
        (TicTacToe, first.regulations())
    );
    assert!(again.names.0.contains(&"Bo".to_owned()) && again.id != first.id);

    let stored = include_str!("../../../tests/fixtures/store/custom-v1.toml");
    std::fs::write(rig.folder.path().join("data/custom.toml"), stored).unwrap();
    rig.restart(Start::Menu)
        .press("@Custom 1")
        .shows("Taraguchi-10")
        .shows("3:00");
}

#[test]
fn hints_and_the_review_work_through_an_opening() {
    let mut rig = Rig::new(
        "gomoku.opening_rule = 'swap2'",
        new_game(Gomoku, TWO_PEOPLE),
    );
    rig.press("t ~").shows("keeps the opening even");
    rig.press(": h8 Enter : a1 Enter : h9 Enter Down t ~")
        .shows("Hint: Play Black")
        .press("Enter");
    assert_eq!(
        rig.document().record.player_in(Seat::First),
        Player::Responder
    );
    assert!(!rig.press("v ~").shows("Summary").text().contains("a1 ?"));
}

#[test]
fn the_clocks_wait_while_the_keyboard_changes_hands() {
    let start = new_game(Bingo, TWO_PEOPLE);
    let mut rig = Rig::new("bingo.hidden = true\nbingo.clock = '1'", start);
    rig.press(":1 Enter Enter :2 Enter")
        .wait(100.0)
        .shows("Pass the keyboard");
    rig.press("Enter").wait(10.0).shows("0:50");
}

#[test]
fn a_question_does_not_outlive_its_game() {
    let mut rig = Rig::new("gomoku.clock = '1'", new_game(Gomoku, ["human", "easy"]));
    rig.press("Enter ~ =").shows("Offer a draw?").wait(61.0);
    assert!(rig.play().view.is_over() && rig.app.popup().is_none());
}

#[test]
fn the_computers_choice_is_told_with_its_stone_and_enter_keeps_the_colour() {
    let config = "gomoku.opening_rule = 'taraguchi10'";
    let mut rig = Rig::new(config, new_game(Gomoku, ["easy", "human"]));
    rig.press("~")
        .shows("Turtle played h8.")
        .shows("▸ Keep White");
    rig.press("Up Enter ~")
        .shows("Turtle played")
        .press("Enter :g7 Enter ~");
    rig.shows("Turtle chose");
}

#[test]
fn between_two_people_the_question_of_a_draw_is_for_the_other() {
    let mut rig = Rig::new("", new_game(Gomoku, TWO_PEOPLE));
    rig.press("=")
        .shows("Player 1 offers a draw.")
        .shows("Accept");
}
