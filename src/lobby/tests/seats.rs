//! Whose a seat is, and what is kept of a room before its game is under way.

use super::*;

fn seat_of(lobby: &Lobby, guest: GuestId) -> Option<Player> {
    lobby.rooms.values().next().unwrap().player(guest)
}

#[test]
fn a_move_before_the_opponent_comes_outlasts_a_restart() {
    let mut lobby = Lobby::new(dealer());
    let ann = lobby.arrive(member("ann", "a"), NOW);
    lobby.receive(ann, meet("den"), NOW);
    lobby.receive(ann, stone(0), NOW);
    let mut lobby = restarted(&mut lobby);
    let ann = lobby.arrive(member("ann", "a"), NOW);
    lobby.receive(ann, ClientMessage::Return, NOW);
    assert_eq!(seat_of(&lobby, ann), Some(Player::Opener));
    assert_eq!(
        lobby.rooms.values().next().unwrap().record().moves().len(),
        1
    );
}

#[test]
fn a_game_that_could_not_be_stored_is_refused_before_it_starts() {
    let mut lobby = Lobby::new(dealer());
    let ann = lobby.arrive(member("ann", "a"), NOW);
    lobby.set_store_is_full(ann, Some("full".to_phrase()));
    assert_eq!(refusal(&mut lobby, ann, meet("den")), "full");
    assert!(lobby.rooms.is_empty());
}

#[test]
fn the_second_person_with_an_invitation_watches_and_the_first_gets_back() {
    let mut lobby = Lobby::new(dealer());
    let host = lobby.arrive(member("host", "h"), NOW);
    lobby.host(host, NewGame::Dealt(one_minute(), First::Human), NOW);
    let come = |lobby: &mut Lobby, secret: &str| {
        let who = lobby.admit_invitee(visitor("", secret));
        let guest = lobby.arrive(who, NOW);
        lobby.receive(
            guest,
            ClientMessage::Enter(RoomId::new(GameKind::Gomoku, "")),
            NOW,
        );
        guest
    };
    // The friend comes back by the plain invitation, so they have had two secrets.
    for secret in ["first", "later"] {
        let friend = come(&mut lobby, secret);
        lobby.depart(friend, NOW);
    }
    let [friend, second] = ["first", "second"].map(|secret| come(&mut lobby, secret));
    assert_eq!(
        [friend, second].map(|it| seat_of(&lobby, it)),
        [Some(Player::Responder), None]
    );

    lobby.depart(friend, NOW);
    lobby.depart(second, NOW);
    let stranger = come(&mut lobby, "third");
    let friend = come(&mut lobby, "first");
    assert_eq!(
        [friend, stranger].map(|it| seat_of(&lobby, it)),
        [Some(Player::Responder), None]
    );
}
