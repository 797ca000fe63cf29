//! Games between people at different screens.

use std::time::Instant;

use proptest::prelude::*;

use super::club_rig::{ANN, BOB, Club, EVE, meet};
use super::rig::{Rig, new_game};
use crate::app::{ScreenRef, Start};
use crate::games::GameKind;
use crate::lobby::{ClientMessage, RoomId};
use crate::store::read_save;
use crate::terminal::screen::Screen;
use crate::testing::proptest_config;
use crate::text::Language;
use crate::ui;

#[test]
fn each_reads_the_game_from_their_own_seat() {
    let mut club = Club::playing(GameKind::TicTacToe, "");
    club.shows(ANN, "Your turn").shows(ANN, "1 watching");
    club.press(BOB, "Enter").shows(BOB, "Wait for your turn");
    club.press(EVE, "Enter u g =").shows(EVE, "only watching");
    club.play("a1 a2 b1 b2 c1");
    club.shows(ANN, "You win").shows(ANN, "1500 → 1516");
    club.shows(BOB, "ann wins").shows(EVE, "ann wins");

    club.press(BOB, "Enter")
        .shows(ANN, "bob would like to play again");
    club.press(ANN, "n").shows(BOB, "Your turn");
    club.shows(BOB, "bob 0 – 1 ann").shows(EVE, "bob 0 – 1 ann");
}

#[test]
fn news_of_the_table_hides_none_of_the_choices_after_a_game() {
    for game in GameKind::all() {
        let mut club = Club::playing(game, "");
        let moves = match game {
            GameKind::Bingo => "1 2",
            _ => "a1 a2",
        };
        club.play(moves)
            .press(BOB, "Escape End Up Enter y")
            .wait(10);
        for text in ["1500 → 1516", "bob has left", "Review", "Leave"] {
            club.shows(ANN, text);
        }
    }
}

#[test]
fn an_undo_and_a_draw_need_consent() {
    let mut club = Club::playing(GameKind::Gomoku, "");
    club.play("h8 i9 j10 k11").press(ANN, "u");
    club.shows(ANN, "Waiting for bob")
        .shows(BOB, "ann asks to take a move back");
    club.press(BOB, "u Enter").shows(ANN, "bob declined");
    assert_eq!(club.rig(EVE).moves().len(), 4);
    club.play("a1 a2").press(ANN, "u u").press(BOB, "u y");
    assert_eq!(club.rig(EVE).moves(), ["h8", "i9", "j10", "k11"]);

    club.press(ANN, "= y").shows(BOB, "ann offers a draw");
    club.press(BOB, "= n").shows(ANN, "bob declined");
    club.play("a1 a2")
        .press(ANN, "= y")
        .press(BOB, "= y")
        .shows(EVE, "A draw was agreed");
    club.press(ANN, "u").shows(ANN, "its result stands");
}

#[test]
fn a_question_closes_when_its_request_lapses() {
    let mut club = Club::playing(GameKind::Gomoku, "");
    club.play("h8 i9")
        .press(ANN, "u")
        .press(BOB, "u")
        .shows(BOB, "Accept");
    club.press(ANN, ":j10 Enter");
    assert!(club.rig(BOB).app.popup().is_none());
    assert!(!club.press(BOB, "y").rig(ANN).text().contains("asks"));
    assert_eq!(club.rig(EVE).moves().len(), 3);
}

#[test]
fn after_a_refusal_no_offer_is_made_until_somebody_moves() {
    let mut club = Club::playing(GameKind::Gomoku, "");
    club.play("h8 i9").press(BOB, "= y").press(ANN, "= n");
    assert!(!club.rig(ANN).text().contains("ann declined"));
    for offer in ["=", "u"] {
        club.press(BOB, offer)
            .shows(BOB, "Your last offer was declined");
        assert!(!club.rig(ANN).text().contains("bob offers"));
    }
    club.press(ANN, ":j10 Enter")
        .press(BOB, "= y")
        .shows(ANN, "bob offers a draw");
}

#[test]
fn a_game_with_a_silent_opponent_can_be_called_off_unrated() {
    for (config, moves, seconds) in [("gomoku.clock = '1+1'", "h8", 60), ("", "h8 i9 j10", 300)] {
        let mut club = Club::playing(GameKind::Gomoku, config);
        club.play(moves).wait(seconds - 1);
        assert!(!club.rig(ANN).text().contains("call the game off"));
        club.wait(1)
            .shows(ANN, "bob is not moving")
            .press(ANN, "Escape");
        club.rig(ANN).click("Call the game off");
        club.settle();
        club.shows(BOB, "called off, and is not rated");
    }
}

#[test]
fn one_can_come_to_watch_sit_down_and_get_up_again() {
    let mut club = Club::default();
    club.join("ann", meet(GameKind::Gomoku, "den"));
    club.join(
        "bob",
        ClientMessage::Watch(RoomId::new(GameKind::Gomoku, "den")),
    );
    club.shows(BOB, "A seat is free").press(BOB, "Escape");
    club.rig(BOB).click("Take the free seat");
    club.settle();
    club.press(ANN, "Enter").shows(BOB, "Your turn");
    club.press(BOB, "Escape End Up Enter")
        .shows(ANN, "Waiting for an opponent");
    assert!(!club.rig(ANN).play().view.is_over());
}

#[test]
fn a_card_that_is_half_written_outlasts_a_dropped_line() {
    let mut club = Club::playing(GameKind::Bingo, "bingo.cards = 'own'");
    club.press(BOB, "Enter Right Enter Down Enter");
    let written = club.rig(BOB).play().card_editor.draft;
    assert_ne!(written, Default::default());
    let back = club.drop_line(BOB).join("bob", ClientMessage::Return);
    assert_eq!(club.rig(back).play().card_editor.draft, written);
}

#[test]
fn nothing_thinks_or_opens_while_the_game_is_live() {
    let mut club = Club::playing(GameKind::Gomoku, "coach.guide = true");
    club.play("h8 a1 i8 a3 j8");
    assert_eq!(
        club.guests[BOB]
            .1
            .play()
            .warning(club.guests[BOB].1.app.session()),
        None
    );
    for guest in [ANN, BOB, EVE] {
        for key in ["t", "v", "b", "o", "s", "S"] {
            club.press(guest, key)
                .shows(guest, "Not while a game between people");
        }
        let rig = club.rig(guest).paste("h8i9j10");
        assert!(rig.tasks.is_empty() && rig.app.popup().is_none());
        assert_eq!(rig.moves().len(), 5);
    }
    club.press(BOB, "g y v");
    assert_eq!(club.rig(BOB).tasks.len(), 1);
}

#[test]
fn a_phrase_is_read_in_the_readers_language() {
    let mut club = Club::playing(GameKind::Bingo, "");
    club.config = "display.language = 'zh-Hans'".to_owned();
    let room = meet(GameKind::Bingo, "DEN");
    let wen = club.join("wen", room);
    club.press(ANN, "c Enter")
        .shows(BOB, "ann: Hello!")
        .shows(wen, "ann：你好！");
    club.press(ANN, "c Down Enter").shows(BOB, "ann: Hello!");
    club.wait(1)
        .press(ANN, "c Down Enter")
        .shows(BOB, "ann: Good luck!");
}

#[test]
fn the_lobby_lets_the_flag_fall_even_on_a_player_who_has_dropped() {
    let mut club = Club::playing(GameKind::Gomoku, "gomoku.clock = '1'");
    club.play("h8 i9").wait(20).drop_line(ANN);
    club.shows(BOB, "ann is away").wait(10);
    let back = club.join("ann", ClientMessage::Return);
    club.shows(back, "0:30")
        .shows(back, "Your turn")
        .press(back, "p");
    club.drop_line(back)
        .wait(30)
        .shows(BOB, "ann ran out of time");
}

#[test]
fn a_long_absence_can_be_claimed_and_leaving_gives_up() {
    let mut club = Club::playing(GameKind::Gomoku, "");
    club.play("h8 i9")
        .drop_line(ANN)
        .wait(299)
        .press(BOB, "Escape");
    assert!(!club.rig(BOB).text().contains("Claim"));
    club.press(BOB, "Escape")
        .wait(1)
        .press(BOB, "Escape Down Enter");
    club.shows(BOB, "You win").shows(EVE, "ann forfeited");

    let back = club.join("ann", ClientMessage::Return);
    club.shows(back, "ended while you were away");

    let mut club = Club::playing(GameKind::Gomoku, "");
    club.play("h8")
        .press(ANN, "Escape End Up Enter y")
        .shows(BOB, "ann gave up");
    assert!(matches!(club.rig(ANN).app.front(), ScreenRef::Menu(_)));
}

#[test]
fn swap2_hands_the_colours_over_between_two_screens() {
    let mut club = Club::playing(GameKind::Gomoku, "gomoku.opening_rule = 'swap2'");
    club.press(ANN, ":h8 Enter :h9 Enter :i9 Enter");
    club.rig(BOB).click("Play Black");
    club.settle();
    club.shows(ANN, "Your turn")
        .press(ANN, ":a1 Enter")
        .press(BOB, ":a2 Enter");
    assert_eq!(club.rig(EVE).moves().len(), 5);
}

#[test]
fn tables_are_opened_found_and_watched_in_the_lobby() {
    const TO_LOBBY: &str = "@Lobby Enter";
    let mut club = Club::default();
    for name in ["ann", "bob", "eve"] {
        let guest = club.join(name, ClientMessage::Return);
        club.press(guest, TO_LOBBY);
    }
    club.press(ANN, "Enter Enter")
        .shows(ANN, "Waiting for an opponent in room ann");
    club.wait(1)
        .shows(BOB, "3 here")
        .press(BOB, "Down Down Enter");
    club.wait(1)
        .shows(EVE, "Games to watch")
        .press(EVE, "Down Enter ANN Enter");
    club.play("h8 i9").press(BOB, "g y").shows(EVE, "ann wins");
    club.press(EVE, "Up Enter")
        .press(EVE, TO_LOBBY)
        .press(EVE, "Left");
    club.shows(EVE, "1516").shows(EVE, "1484");
}

/// All that is written to Bob's and Eve's terminals, while Ann writes her card and plays.
fn bytes_beside_a_card(card_editor: &str) -> [Vec<u8>; 2] {
    let config = "bingo.hidden = true\nbingo.cards = 'own'\nbingo.lines = 3";
    let mut club = Club::playing(GameKind::Bingo, config);
    let mut sent = [Vec::new(), Vec::new()];
    let mut screens = sent.each_mut().map(|it| Screen::new(it, (120, 40).into()));
    let calls = (1..=12).map(|call| ([BOB, ANN][call % 2], format!(":{call} Enter")));
    let cards = [(ANN, card_editor.to_owned()), (BOB, "r Enter".to_owned())];
    for (guest, keys) in cards.into_iter().chain(calls) {
        for key in keys.split(' ') {
            club.press(guest, key);
            for (reader, screen) in [BOB, EVE].into_iter().zip(&mut screens) {
                let Rig { app, view, .. } = club.rig(reader);
                let paint = |frame: &mut _| ui::draw(app, view, frame, Instant::now()).and(None);
                screen.draw(paint).unwrap();
            }
        }
    }
    assert_eq!(club.rig(EVE).moves().len(), 12);
    assert!(!club.rig(EVE).play().view.is_over());
    drop(screens);
    sent
}

#[test]
fn the_bytes_sent_to_others_do_not_depend_on_a_hidden_card() {
    // The second card has the first numbers in a row, so it completes a line that the first lacks.
    let scattered = bytes_beside_a_card("r Enter");
    let in_a_row = "Left Left Enter Right Enter Right Enter Right Enter Right Enter r Enter";
    assert!(scattered.iter().all(|bytes| bytes.len() > 1000));
    assert!(scattered == bytes_beside_a_card(in_a_row));
}

#[test]
fn a_host_gets_a_link_and_an_ssh_line_and_is_sent_only_a_view() {
    let mut rig = Rig::new("online.network = false", Start::Menu);
    assert_eq!(rig.press("@Friend Enter").hosting, None);
    assert!(!rig.press("Enter").hosting.as_ref().unwrap().is_on_network);

    let mut club = Club::hosted_by(rig);
    assert_eq!(
        club.press(ANN, "Enter").rig(ANN).clipboard,
        "http://192.168.100.200:8222/abcdefghij"
    );
    assert!(!club.rig(ANN).wait(30.0).text().contains("firewall"));
    club.rig(ANN).wait(15.0).shows("firewall");
    club.press(ANN, "Right y");
    assert_eq!(club.rig(ANN).clipboard, "ssh -p 2222 abcdefghij@127.0.0.1");
    club.join(
        "bob",
        ClientMessage::Enter(RoomId::new(GameKind::Gomoku, "")),
    );
    assert_eq!(club.play("h8 i9").rig(ANN).moves(), ["h8", "i9"]);
    assert_eq!(club.rig(ANN).play().document(), None);
}

#[test]
fn a_stored_game_is_hosted_from_where_it_stands_and_keeps_its_file() {
    let mut rig = Rig::new("", new_game(GameKind::Gomoku, ["human"; 2]));
    rig.press(":h8 Enter :i9 Enter Smine Enter")
        .choose("Invite a friend");
    assert!(rig.press("Enter").hosting.as_ref().unwrap().is_on_network);
    let mut club = Club::hosted_by(rig);
    club.join(
        "bob",
        ClientMessage::Enter(RoomId::new(GameKind::Gomoku, "")),
    );
    club.play("j10").press(BOB, "g y").press(ANN, "s");
    let saved = club.rig(ANN).folder.path().join("data/saves/mine.toml");
    assert_eq!(
        read_save(&saved).unwrap().record.move_names(),
        ["h8", "i9", "j10"]
    );
}

#[test]
fn a_room_places_a_balanced_opening_by_itself() {
    let mut club = Club::playing(GameKind::Gomoku, "gomoku.opening_rule = 'balanced'");
    assert_eq!(club.shows(ANN, "Your turn").rig(BOB).moves().len(), 4);
}

#[test]
fn every_screen_of_a_table_fits_in_every_language() {
    let fits = |club: &mut Club, keys: &[(usize, &str)]| {
        for (guest, key) in keys
            .iter()
            .flat_map(|&(by, keys)| keys.split(' ').map(move |it| (by, it)))
        {
            club.press(guest, key).wait(1);
            for (_, rig) in &mut club.guests {
                let screen = rig.text();
                assert!(
                    rig.view.cut_off.is_empty(),
                    "{:?}\n{screen}",
                    rig.view.cut_off
                );
            }
        }
    };
    for language in Language::ALL {
        for game in GameKind::all() {
            let config = format!(
                "display.language = '{}'\n{game}.clock = '5'",
                language.tag()
            );
            let mut club = Club::playing(game, &config);
            let ida = club.join("ida", ClientMessage::Return);
            let game = [
                (ANN, "Enter u c Enter Escape Escape"),
                (BOB, "u n = y g y n"),
            ];
            fits(&mut club, &game);
            let lobby = "@Lobby Enter Enter Escape Down Enter Escape Down Left";
            fits(&mut club, &[(ida, lobby), (ANN, "Up Enter")]);
        }
        let mut host = Rig::new(
            &format!("display.language = '{}'", language.tag()),
            Start::Menu,
        );
        host.press("@Friend Enter Enter");
        let mut club = Club::hosted_by(host);
        for seconds in [0, 60] {
            club.wait(seconds);
            fits(&mut club, &[(ANN, "Right Enter Right")]);
            club.rig(ANN).draw(40, 20);
            assert_eq!(club.rig(ANN).view.cut_off, [""; 0], "{language:?}");
        }
    }
}

proptest! {
    #![proptest_config(proptest_config(40))]

    #[test]
    fn whatever_is_pressed_everybody_at_a_table_sees_one_game(
        game in prop::sample::select(Vec::from_iter(GameKind::all())),
        keys in prop::collection::vec((0..3usize, prop::sample::select(vec![
            "Enter", "Enter", "Enter", "Up", "Down", "Left", "Right", "Escape", "End",
            "u", "y", "n", "g", "=", "c", "r", "v", "b", "p", "t",
        ])), 0..150),
    ) {
        let mut club = Club::playing(game, &format!("{game}.clock = '1'"));
        for (guest, key) in keys {
            club.press(guest, key).wait(1).rig(guest).text();
            let tables = club.guests.iter().filter_map(|(_, rig)| match rig.app.front() {
                ScreenRef::Game(play) => Some((&play.room()?.id, &play.view)),
                _ => None,
            });
            let seen = Vec::from_iter(tables.map(|(room, it)| (room, &it.id, &it.moves, it.outcome)));
            for pair in seen.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
                prop_assert_eq!(pair[0], pair[1]);
            }
        }
    }
}
