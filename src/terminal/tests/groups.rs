//! A party and a tournament, played by key.

use super::club_rig::{ANN, BOB, Club, EVE};
use super::rig::Rig;
use crate::app::Start;
use crate::games::GameKind;
use crate::lobby::ClientMessage;

const HOST: usize = 0;

/// A party on the host's machine, with one guest who has given a name.
fn party(config: &str) -> Club {
    let mut club = Club::hosted_by(Rig::new(config, Start::Party(None)));
    club.config = config.to_owned();
    club.follow_invitation();
    club.press(1, "mei Enter");
    club
}

/// Ann has opened a Swiss of two rounds from the lobby, which Bob and Eve are looking at.
fn tournament(config: &str, mut visit: impl FnMut(&str, &mut Rig)) -> Club {
    let mut club = Club {
        config: config.to_owned(),
        ..Club::default()
    };
    club.join("ann", ClientMessage::Return);
    club.press(ANN, "@Lobby Enter Up Enter");
    visit("tournament_form", club.rig(ANN));
    club.press(ANN, "Down Down Left Left Left Enter");
    for name in ["bob", "eve"] {
        club.join(name, ClientMessage::EnterTournament("ann".into()));
    }
    club
}

/// Calls `visit` with each screen of a party and of a tournament.
pub(super) fn tour(config: &str, visit: &mut impl FnMut(&str, &mut Rig)) {
    let mut club = party(config);
    let mut walk = |club: &mut Club, stops: &[(usize, &str, &str)]| {
        for &(who, keys, name) in stops {
            club.press(who, keys);
            if !name.is_empty() {
                visit(name, club.rig(who));
            }
        }
    };
    walk(
        &mut club,
        &[
            (HOST, "Up Up Enter", "party_gathering"),
            (1, "", "party_waiting"),
            (HOST, "Tab", "party_code"),
            (HOST, "Tab n n n n n n n n n n n n", "party_calling"),
            (1, "Up Enter b", "party_card"),
            (HOST, "Escape", "party_menu"),
            (HOST, "Escape 7", "party_check"),
            (1, "a", ""),
            (HOST, "Escape", ""),
        ],
    );
    while !is_won(&mut club) {
        club.press(HOST, "n");
    }
    walk(&mut club, &[(HOST, "", "party_won")]);
    let mut club = party(config);
    walk(
        &mut club,
        &[
            (HOST, "Right Down Down Right n", "party_cards_written"),
            (1, "Enter", "party_writing"),
            (1, "r Enter :7 Enter", "party_turns"),
            (HOST, "Escape Up Up Enter y", "party_over"),
        ],
    );

    let mut club = tournament(config, &mut *visit);
    let stops = [
        (BOB, "Enter", ""),
        (EVE, "Enter", ""),
        (ANN, "a Grandpa Enter", "tournament_entries"),
        (ANN, "Enter", "tournament_round"),
        (BOB, "", "tournament_board"),
        (ANN, "Down Enter", "tournament_result"),
        (BOB, "g y", "tournament_game_over"),
        (ANN, "Escape Escape Up Up Up Enter", "tournament_over"),
        (ANN, "s", "tournament_files"),
    ];
    for (who, keys, name) in stops {
        club.press(who, keys);
        if !name.is_empty() {
            visit(name, club.rig(who));
        }
    }
}

fn is_won(club: &mut Club) -> bool {
    matches!(club.rig(HOST).app.front(), crate::app::ScreenRef::Screen(crate::app::Screen::Party(party)) if !party.view.hall.winners.is_empty())
}

#[test]
fn a_guest_marks_claims_too_early_and_is_removed() {
    let mut club = party("");
    club.shows(HOST, "1 has joined")
        .press(HOST, "n")
        .press(1, "b")
        .shows(1, "Not yet");
    club.press(1, ":99 Enter")
        .shows(1, "99 is not on your card")
        .press(1, "Up Enter Up")
        .shows(1, "★ ");
    club.press(HOST, "d Enter y")
        .shows(1, "Get a card")
        .press(1, "Enter mei Enter")
        .shows(HOST, "mei");
    club.press(HOST, "o").shows(HOST, "cannot be done now");
}

#[test]
fn a_player_goes_from_a_finished_game_to_the_standings_and_on_to_the_next_board() {
    let mut club = tournament("", |_, _| ());
    club.press(BOB, "Enter")
        .press(EVE, "Enter")
        .press(ANN, "Down Down Enter")
        .press(ANN, "n");
    club.shows(ANN, "You have a bye").shows(BOB, "Round 1");
    club.choose(BOB, "To the standings")
        .shows(BOB, "Go to my board")
        .press(BOB, "Enter g y");
    club.press(EVE, "Enter")
        .shows(EVE, "Round 1 of 2 is over")
        .press(ANN, "Enter");
    club.shows(ANN, "Round 2")
        .shows(EVE, "Round 2 of ann has begun");
}

#[test]
fn a_guest_with_a_game_under_way_reaches_the_menu_and_comes_back() {
    let mut club = Club::playing(GameKind::Gomoku, "");
    club.play("h8 i9")
        .choose(ANN, "Main menu")
        .shows(ANN, "Your seat is kept")
        .shows(BOB, "ann is away");
    club.press(ANN, "@Lobby Enter")
        .shows(ANN, "Continue")
        .press(ANN, "Enter :j10 Enter")
        .shows(BOB, "played j10");
}
