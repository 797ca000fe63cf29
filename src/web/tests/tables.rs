//! Games of two.

use super::*;
use crate::lobby::RoomId;

#[test]
fn a_game_is_played_rated_stepped_through_downloaded_and_played_again() {
    let mut club = Club::playing("gomoku", "");
    club.shows(ANN, "● Your turn.")
        .shows(ANN, r#"aria-label="h8, empty""#);
    club.play("h8 a1 i8 a2 j8 a3 k8 a4")
        .shows(EVE, r#"aria-label="a4, White, the latest""#);
    club.play("l8")
        .shows(ANN, "You win!")
        .shows(BOB, "ann wins.")
        .shows(ANN, "1500 → 1516");
    club.click(BOB, "step 1")
        .shows(BOB, "Move 1 of 9.")
        .click(BOB, "download");
    assert!(club.browsers[BOB].downloads[0].text.contains("PB[ann]"));
    club.click(BOB, "rematch")
        .shows(ANN, "bob would like to play again.");
    club.click(ANN, "rematch").shows(BOB, "Your turn.");
}

#[test]
fn offers_are_asked_about_and_answered() {
    let mut club = Club::playing("tictactoe", "");
    club.play("b2 a1")
        .click(BOB, "undo")
        .shows(ANN, "bob asks to take a move back.");
    assert_eq!(club.click(ANN, "allow-undo").game(EVE).moves.len(), 1);
    club.click(ANN, "say 1").shows(BOB, "ann: Good luck!");
    club.click(ANN, "hint")
        .shows(ANN, "Not while a game between people");
    assert!(
        !club
            .click(ANN, "give-up")
            .click(ANN, "cancel")
            .click(ANN, "confirm")
            .game(ANN)
            .is_over()
    );
    club.click(ANN, "offer-draw")
        .click(ANN, "confirm")
        .click(BOB, "accept-draw")
        .shows(EVE, "It is a draw.");
}

#[test]
fn taraguchi_is_played_through_its_ten_offers_and_renju_marks_its_fouls() {
    let mut club = Club::playing("gomoku", "opening_rule=taraguchi10");
    for (point, mover) in [("h8", ANN), ("h9", BOB), ("h10", ANN)] {
        let keep = format!("choose {}", 1 - mover);
        club.shows(mover, r#"class="zone""#)
            .click(mover, &format!("play {point}"))
            .click(1 - mover, &keep);
    }
    club.click(BOB, "play g7").click(ANN, "choose 2");
    for point in "j9 j10 g9 i8 i7 g8 i10 f10 j8 h7".split(' ') {
        club.click(ANN, &format!("play {point}"));
    }
    assert_eq!(
        club.shows(BOB, "j9, on offer")
            .click(BOB, "play j9")
            .game(EVE)
            .moves
            .len(),
        5
    );

    let mut club = Club::playing("gomoku", "rule=renju");
    club.play("f8 a1 g8 a3 h9 a5 h10 a7")
        .shows(ANN, "h8, forbidden");
    assert_eq!(club.click(ANN, "play h8").game(ANN).moves.len(), 8);
}

#[test]
fn the_computer_answers_hints_and_lets_moves_be_taken_back() {
    for (game, first) in [("bingo", "13"), ("tictactoe", "b2"), ("gomoku", "h8")] {
        let mut club = Club::new();
        club.click(ANN, &format!("go {game}"))
            .click(ANN, "setting first=human")
            .click(ANN, "level 5")
            .click(ANN, "play-computer");
        assert_eq!(
            club.click(ANN, &format!("play {first}"))
                .game(ANN)
                .moves
                .len(),
            2
        );
        assert_eq!(
            club.click(ANN, "hint")
                .shows(ANN, "Hint: ")
                .click(ANN, "undo")
                .game(ANN)
                .moves
                .len(),
            0
        );
        club.click(ANN, "give-up")
            .click(ANN, "confirm")
            .shows(ANN, "Fox wins.");
        assert_eq!(
            club.click(ANN, "rematch").game(ANN).moves.len(),
            1,
            "it is the computer's turn to start"
        );
        assert!(
            club.click(BOB, "go").browsers[BOB]
                .page
                .listing
                .tables
                .is_empty()
        );
    }
}

#[test]
fn the_computer_waits_for_an_absent_player_and_its_late_answer_is_dropped() {
    let mut club = Club::new();
    club.held = Some(Vec::new());
    club.click(ANN, "go gomoku")
        .click(ANN, "setting clock=1+1")
        .click(ANN, "play-computer");
    club.click(ANN, "play h8")
        .click(ANN, "undo")
        .click(ANN, "play a1");
    let [outdated, current] = club.held.take().unwrap().try_into().unwrap();
    club.answer(outdated);
    assert_eq!(club.settle().game(ANN).moves.len(), 1);
    club.answer(current);
    assert!(
        !club.settle().reload(ANN, 3_600).game(ANN).is_over(),
        "the clock has stood still"
    );
    club.click(ANN, "go").shows(ANN, "ann – Chick");
}

#[test]
fn a_browser_comes_back_to_a_table_that_is_waiting_playing_or_finished() {
    let mut club = Club::new();
    club.click(ANN, "go gomoku")
        .click(ANN, "setting rule=caro")
        .click(ANN, "play-friend");
    club.reload(ANN, 600)
        .shows(ANN, "Caro")
        .shows(ANN, "http://club/gomoku/ann");
    club.click(EVE, "go watch/gomoku/ann")
        .reload(EVE, 1)
        .shows(EVE, "A seat is free.");
    club.click(BOB, "go gomoku/ann")
        .shows(BOB, "unless blocked at both ends")
        .play("h8 i9")
        .reload(BOB, 60)
        .shows(BOB, "i9, White");
    club.click(ANN, "give-up")
        .click(ANN, "confirm")
        .click(ANN, "go");
    club.reload(BOB, 600).shows(BOB, "You win!");
    club.reload(BOB, 3_600).shows(BOB, "That table has closed");
}

#[test]
fn a_new_name_keeps_the_seats_and_cannot_be_somebody_elses() {
    let mut club = Club::playing("gomoku", "");
    club.play("h8 i9")
        .click(ANN, "go")
        .click(ANN, "rename BOB")
        .shows(ANN, "Somebody else has the name");
    club.click(ANN, "rename Anna").shows(BOB, "Anna to play.");
    club.reload(ANN, 1)
        .shows(ANN, r#"value="Anna""#)
        .click(ANN, "go table/gomoku/ann")
        .shows(ANN, "Your turn.");
}

#[test]
fn a_name_stays_text() {
    const NAME: &str = r#"<script>"x='&</script>"#;
    let mut club = Club::new();
    let room = Route::Room(RoomId::new(GameKind::Bingo, NAME));
    club.click(ANN, &format!("rename {NAME}"))
        .click(ANN, &format!("go {room}"))
        .click(BOB, "go")
        .shows(BOB, "&lt;script&gt;&quot;x");
    club.click(BOB, &format!("go {room}")).play("1 2");
    for browser in &club.browsers {
        assert!(!browser.page.html().contains("<script"));
    }
}

#[test]
fn a_move_costs_under_two_kilobytes_in_every_game_and_language() {
    for (game, moves) in [
        ("bingo", "1 2 3"),
        ("tictactoe", "b2 a1 c3"),
        ("gomoku", "h8 i9 j10"),
    ] {
        for language in Language::ALL {
            let mut club = Club::playing(game, "clock=5+3");
            club.click(BOB, &format!("language {}", language.tag()));
            for (turn, name) in moves.split(' ').enumerate() {
                let before = club.browsers[BOB].page.html();
                let after = club.click(turn % 2, &format!("play {name}")).browsers[BOB]
                    .page
                    .html();
                let bytes = serde_json::to_string(&patch_between(&before, &after))
                    .unwrap()
                    .len();
                assert!(bytes < 1_800, "{game} in {language:?}: {bytes}");
            }
        }
    }
}

fn patch_between(old: &str, new: &str) -> Vec<patch::Part> {
    let mut shown = patch::ShownPage::blank(1);
    shown.change_to(old);
    shown.change_to(new)
}

proptest! {
    #![proptest_config(proptest_config(40))]

    #[test]
    fn no_page_of_an_opponent_or_a_watcher_depends_on_a_hidden_card(seeds: [u64; 2], calls in prop::sample::subsequence(Vec::from_iter(1..=25), 0..9).prop_shuffle()) {
        let [one, other] = seeds.map(|seed| {
            let mut club = Club::playing("bingo", "hidden=true cards=own lines=3");
            club.click(ANN, &format!("write {}", seed % 25)).click(BOB, "shuffle").click(BOB, "card-done");
            let fill = Command::Fill(Box::new(Card::shuffled(&mut Random::seed_from_u64(seed))));
            club.lobby.receive(club.browsers[ANN].guest, ClientMessage::InRoom(RoomCommand::Play(fill)), club.now);
            for (turn, number) in calls.iter().enumerate() {
                club.settle().click(turn % 2, &format!("play {number}")).click(BOB, "download").click(EVE, "step 1");
            }
            assert_eq!(club.settle().game(EVE).moves.len(), calls.len());
            club.browsers.drain(BOB..).map(|it| (it.seen, it.downloads)).collect::<Vec<_>>()
        });
        prop_assert!(one == other);
    }

    #[test]
    fn no_click_on_any_screen_panics(clicks in prop::collection::vec((0..3usize, prop::sample::select(Control::VARIANTS), "[0-9]{1,2}|[a-p][0-9]|(table/|watch/)?(bingo|gomoku)(/ann)?|(party|tournament)(/ann)?|pattern=[0-9]|games|ladder|size=[0-9]|cards=own|th|[ <>%/=五ก]{0,3}"), 0..150)) {
        for game in GameKind::all() {
            let mut club = Club::playing(game.into(), "opening_rule=swap2 cards=own");
            for (who, control, value) in &clicks {
                club.click(*who, &format!("{} {value}", <&str>::from(control)));
                // The value of an offer's button is JSON.
                let has_placeholder = club.browsers[*who].page.html().replace("{&quot;", "").contains('{');
                prop_assert!(!has_placeholder);
            }
        }
    }

    #[test]
    fn a_patch_turns_the_old_page_into_the_new(old in "(<[abé]>){0,30}", new in "(ก?<[abé]>){0,30}") {
        let tokens = Vec::from_iter(old.split_inclusive('>'));
        let text = |part| match part {
            patch::Part::Kept(start, count) => tokens[start..start + count].concat(),
            patch::Part::New(text) => text,
        };
        prop_assert_eq!(String::from_iter(patch_between(&old, &new).into_iter().map(text)), new);
    }

    #[test]
    fn any_room_has_an_address(name in "\\PC{1,8}") {
        let room = RoomId::new(GameKind::TicTacToe, &name);
        for route in [Route::Room(room.clone()), Route::Watch(room), Route::Game(name)] {
            prop_assert_eq!(Route::parse(&route.to_string()), Some(route));
        }
    }
}

#[test]
fn a_reload_keeps_a_request_and_a_new_turn_ends_the_news_of_a_refusal() {
    let mut club = Club::playing("tictactoe", "");
    club.play("a1").click(ANN, "undo").reload(ANN, 1);
    club.shows(BOB, "ann asks to take a move back.")
        .click(BOB, "decline");
    club.shows(ANN, "bob declined.")
        .shows(ANN, r#"name="undo" disabled"#);
    club.click(BOB, "play b2");
    assert!(!club.browsers[ANN].page.html().contains("declined"));
}
