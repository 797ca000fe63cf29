//! What keys and clicks do.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::rig::{Rig, new_game, opened, save, text_of};
use crate::app::{Answer, Event, Start};
use crate::document::GameFolder;
use crate::games::GameKind::{Bingo, Gomoku, TicTacToe};
use crate::games::{AnyMove, AnyView, Game, Point, Seat};
use crate::referee::{Command, Player};

const FIFTEEN: &str = "size = '15x15'\nrule = 'freestyle'";

#[test]
fn undo_returns_to_the_persons_turn_and_redo_restores_both_moves() {
    let mut rig = Rig::new("", new_game(Gomoku, ["human", "easy"]));
    let both = rig.press("Enter ~").moves();
    assert_eq!(both.len(), 2);
    assert!(rig.press("u").moves().is_empty());
    assert_eq!(rig.press("r").moves(), both);
    assert!(rig.tasks.is_empty() && rig.document().record.assisted);
}

#[test]
fn undo_takes_one_move_between_two_people_and_never_the_computers_opening() {
    let mut rig = Rig::new("", new_game(Gomoku, ["human", "human"]));
    assert_eq!(rig.press("Enter Up Enter u").moves(), ["h8"]);
    let mut rig = Rig::new("", new_game(TicTacToe, ["easy", "human"]));
    assert_eq!(
        rig.press("~ u")
            .shows("There is nothing to undo.")
            .moves()
            .len(),
        1
    );
}

#[test]
fn a_late_answer_is_dropped_after_undo_a_new_game_or_a_newer_request() {
    for keys in ["u", "n y", "u Up Enter"] {
        let mut rig = Rig::new("", new_game(Gomoku, ["human", "expert"]));
        let (stale, _) = rig.press("Enter").tasks.pop().unwrap();
        let before = rig.press(keys).moves();
        rig.send(Event::Answer(
            stale,
            Answer::Turn(
                Player::Responder,
                Command::Move(AnyMove::Place(Point::new(0, 0))),
            ),
        ));
        assert_eq!(rig.moves(), before, "{keys}");
    }
}

#[test]
fn the_game_goes_on_behind_the_help_and_beside_a_review() {
    let mut rig = Rig::new("", new_game(TicTacToe, ["human", "hard"]));
    rig.press("Enter ? ~").shows("Rules and keys");
    assert_eq!(rig.press("Escape").moves().len(), 2);
    rig.press("u Enter v ~ ~").shows("Review");
    assert_eq!(rig.press("Escape").moves().len(), 2);
    assert!(
        rig.press("u Enter Escape End Up Enter").tasks.is_empty(),
        "the menu puts it away"
    );
}

#[test]
fn the_score_runs_over_games_and_undo_takes_a_result_back() {
    let mut rig = Rig::new("", new_game(TicTacToe, ["human", "human"]));
    let win = "1 Enter 4 Enter 2 Enter 5 Enter 3 Enter";
    rig.press(win)
        .shows("Player 1  1 – 0  Player 2")
        .press("u")
        .shows("0 – 0");
    rig.press("r Enter")
        .press(win)
        .shows("Player 1  2 – 0  Player 2");
    rig.press("Enter g y")
        .shows("Player 1 gave up.")
        .shows("2 – 1");
}

#[test]
fn each_wrong_call_has_its_message_and_costs_no_turn() {
    let mut rig = Rig::new("", new_game(Bingo, ["human", "human"]));
    rig.press("17 Enter 17 Enter")
        .shows("17 has already been called.");
    rig.press("123 Enter").shows("123 is out of range.");
    rig.press(": x Enter").shows("\"x\" is not a number.");
    assert_eq!(rig.press("29 Backspace 5 Enter").moves(), ["17", "25"]);
}

#[test]
fn the_screen_does_not_depend_on_a_hidden_card() {
    let screens = |shift: u8| {
        let card = |shift: u8| {
            (0..25)
                .map(|index| (index + shift) % 25 + 1)
                .collect::<Vec<u8>>()
        };
        let setup = format!("hidden = true\ncards = [{:?}, {:?}]", card(0), card(shift));
        let mut rig = Rig::new(
            "coach.guide = true",
            opened(&save("bingo", "1 2 3 4", &setup)),
        );
        ["", "t ~", "v", "Escape End Up Enter"].map(|keys| rig.press(keys).draw(80, 24))
    };
    assert_eq!(screens(5), screens(7));
}

#[test]
fn two_people_with_hidden_cards_hand_over_the_keyboard() {
    let mut rig = Rig::new("bingo.hidden = true", new_game(Bingo, ["human", "human"]));
    assert_eq!(
        rig.press("Enter")
            .shows("Pass the keyboard to Player 2")
            .text()
            .matches("░░")
            .count(),
        50
    );
    assert_eq!(rig.press("t").text().matches("░░").count(), 50);
    assert_eq!(rig.press("Enter").text().matches("░░").count(), 25);
    assert_eq!(rig.moves().len(), 1);
}

#[test]
fn watching_pauses_and_steps() {
    let mut rig = Rig::new("", new_game(TicTacToe, ["easy", "hard"]));
    assert!(rig.press("~ Enter").shows("Paused.").tasks.is_empty());
    assert_eq!(rig.press("Right ~").moves().len(), 2);
    assert!(rig.tasks.is_empty());
    assert_eq!(rig.press("Enter ~").tasks.len(), 1);
}

#[test]
fn the_mouse_alone_plays_saves_and_leaves() {
    let mut rig = Rig::new("", Start::Menu);
    rig.click("Play with friends")
        .click("Custom game")
        .click("you v computer")
        .shows("two people")
        .click("Start");
    assert_eq!(rig.click("╋").moves(), ["d12"]);
    rig.click("Esc menu")
        .click("More…")
        .click("More…")
        .click("Save as")
        .click("Enter confirm")
        .shows("Saved to");
    rig.click("Esc menu").click("Main menu").click("Continue");
    assert_eq!(rig.moves(), ["d12"]);
}

#[test]
fn a_new_game_keeps_the_unfinished_one_under_saved_games() {
    let mut rig = Rig::new("", new_game(Gomoku, ["human", "human"]));
    rig.press("Enter n y Up Enter o Enter");
    assert_eq!(rig.moves(), ["h8"]);
}

#[test]
fn an_export_says_what_it_leaves_out_and_a_dragged_file_opens() {
    let mut rig = Rig::new("", opened(&save("gomoku", "h8 i9", FIFTEEN)));
    rig.press("S it's.txt Enter")
        .shows("does not carry the players");
    let file = rig.folder.path().join("data/saves/it's.txt");
    rig.press(&format!("n y o Home Enter \"{}\" Enter", file.display()));
    assert_eq!(rig.moves(), ["h8", "i9"]);
}

#[test]
fn the_menu_leaves_config_toml_alone_and_settings_write_it() {
    let mut rig = Rig::new("# mine\nai.difficulty = 'easy'\n", Start::Menu);
    let config = rig.folder.path().join("config.toml");
    let before = std::fs::read_to_string(&config).unwrap();
    rig.press("Right Right Enter").shows("Fox · level 5");
    assert_eq!(std::fs::read_to_string(&config).unwrap(), before);
    rig.choose("Settings")
        .press("Down Left Left Escape n")
        .shows("Chick · level 1");
    assert_eq!(
        std::fs::read_to_string(&config).unwrap().replace('"', "'"),
        before.replace("easy", "beginner")
    );
}

#[test]
fn replacing_a_saved_game_asks_first() {
    let mut rig = Rig::new("", new_game(TicTacToe, ["human", "human"]));
    rig.press("Enter S mine Enter n y 1 Enter");
    let file = rig.folder.path().join("data/saves/mine.toml");
    let holds = |name: &str| {
        std::fs::read_to_string(&file)
            .unwrap()
            .contains(&format!("\"{name}\""))
    };
    rig.press("S mine Enter")
        .shows("Replace it?")
        .press("Enter");
    assert!(holds("b2"));
    rig.press("S mine Enter y");
    assert!(holds("a3"));
}

#[test]
fn a_failed_save_says_so_and_the_game_goes_on() {
    let mut rig = Rig::new("", new_game(TicTacToe, ["human", "human"]));
    std::fs::write(
        rig.folder.path().join("data"),
        "a file in the folder's place",
    )
    .unwrap();
    rig.press("Enter");
    assert_eq!(rig.app.session().notices.len(), 1);
    assert_eq!(
        rig.press("1 Enter Escape End Up Enter Enter").moves(),
        ["b2", "a3"]
    );
}

#[test]
fn an_outside_player_in_a_save_becomes_a_built_in_one() {
    let text = save("gomoku", "h8", FIFTEEN).replace("'medium'", "'external'");
    let mut rig = Rig::new("ai.difficulty = 'easy'", opened(&text));
    assert_eq!(rig.shows("the computer (easy)").press("~").moves().len(), 2);
}

#[test]
fn set_up_stones_can_be_played_on_from() {
    let mut rig = Rig::new(
        "",
        opened("(;GM[4]SZ[15]AB[aa][ba][ca][da]AW[ab][bb][cb][db]PL[W])"),
    );
    rig.press(": e14 Enter");
    let AnyView::Gomoku(game) = rig.play().view.position.clone() else {
        panic!()
    };
    assert_eq!(
        (game.winning_rows().concat().len(), game.to_move()),
        (5, Seat::Second)
    );
}

#[test]
fn a_file_of_several_games_asks_which() {
    let mut rig = Rig::new("", Start::Menu);
    let file = rig.folder.path().join("two.sgf");
    std::fs::write(
        &file,
        "(;GM[4]SZ[15];B[hh];W[ii])(;GM[4]SZ[15];B[aa];W[bb])",
    )
    .unwrap();
    rig.press(&format!("o Enter {} Enter", file.display()))
        .shows("Which game?");
    rig.press("Down Enter").shows("1 a15 2 b14");
}

#[test]
fn playing_on_from_a_review_leaves_the_original_whole() {
    let mut rig = Rig::new("", new_game(TicTacToe, ["human", "human"]));
    rig.press("1 Enter 4 Enter 2 Enter 5 Enter 3 Enter v ~ Home Right Enter")
        .click("Play on as O");
    assert_eq!(rig.press("5 Enter").moves(), ["a3", "b2"]);
    let games = rig.store.list_games().unwrap();
    let finished = games
        .iter()
        .find(|file| file.id.subfolder == GameFolder::Finished)
        .unwrap();
    let original = rig.store.open(&finished.id, &Default::default()).unwrap();
    assert_eq!(
        original.document.record.move_names(),
        ["a3", "a2", "b3", "b2", "c3"]
    );
}

#[test]
fn the_guide_warns_only_at_low_levels_unless_asked() {
    let warns = |config: &str, level: &str| {
        let text = save("gomoku", "a1 g9 a3 h9 a5 i9", FIFTEEN).replace("medium", level);
        Rig::new(config, opened(&text)).text().contains("Block")
    };
    assert!(warns("", "easy") && warns("coach.guide = true", "hard"));
    assert!(!warns("", "4") && !warns("coach.guide = false", "easy"));
}

#[test]
fn effects_end_and_leave_the_screen_still() {
    let mut rig = Rig::new("", Start::Menu);
    rig.press("@Settings Enter")
        .click("Animations")
        .press("Right Escape Home Down Down n Down Right Enter");
    let start = Instant::now();
    let frame_at = |rig: &mut Rig, milliseconds| {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 120, 40));
        crate::ui::draw(
            &rig.app,
            &mut rig.view,
            &mut buffer,
            start + Duration::from_millis(milliseconds),
        );
        (buffer, rig.view.next_frame().is_some())
    };
    frame_at(&mut rig, 1000);
    frame_at(&mut rig, 2000);
    rig.press("Enter Right");
    let (landing, landed) = (frame_at(&mut rig, 3000), frame_at(&mut rig, 4000));
    assert!(landing.0 != landed.0 && landing.1 && !landed.1);
}

#[test]
fn a_win_has_its_moment_before_the_choices_and_a_key_skips_it() {
    let won_next = save("gomoku", "d8 a1 e8 a2 f8 a3 g8 a5", FIFTEEN);
    let mut rig = Rig::new("", opened(&won_next));
    rig.choose("Settings")
        .click("Animations")
        .press("Right Escape")
        .text();
    let now = Instant::now();
    let frame = |rig: &mut Rig| {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        crate::ui::draw(&rig.app, &mut rig.view, &mut buffer, now);
        text_of(&buffer)
    };
    let moment = frame(rig.press("Enter"));
    assert!(
        moment.contains("You win!") && !moment.contains("Main menu"),
        "{moment}"
    );
    assert!(rig.view.is_celebrating());
    rig.view.skip_effects();
    assert!(frame(rig.press("~")).contains("Main menu") && rig.view.next_frame().is_none());
}
