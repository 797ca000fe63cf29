mod crashes;
mod groups;
mod parties;
mod protocol;
mod seats;
mod tournaments;

use super::*;
use crate::games::{AnyMove, GameKind, Point};
use crate::referee::{Command, GameOptions, Player, Variant};
use crate::testing::{dealer, member, visitor};
use crate::text::ToPhrase;

const NOW: Duration = Duration::ZERO;

fn one_minute() -> GameOptions {
    GameOptions {
        variant: Variant::usual(GameKind::Gomoku),
        clock: "1".parse().unwrap(),
    }
}

fn meet(room: &str) -> ClientMessage {
    ClientMessage::EnterOrOpen(room.to_owned(), one_minute())
}

fn command(command: Command) -> ClientMessage {
    ClientMessage::InRoom(RoomCommand::Play(command))
}

fn stone(column: u8) -> ClientMessage {
    command(Command::Move(AnyMove::Place(Point::new(0, column))))
}

/// Two players in a room, with a move each behind them.
fn playing(players: [Member; 2]) -> (Lobby, [GuestId; 2]) {
    let mut lobby = Lobby::new(dealer());
    let guests = players.map(|member| lobby.arrive(member, NOW));
    for (guest, column) in guests.into_iter().zip(0..) {
        lobby.receive(guest, meet("den"), NOW);
        lobby.receive(guest, stone(column), NOW);
    }
    lobby.take_outputs();
    (lobby, guests)
}

fn ann_and_bob() -> [Member; 2] {
    [member("ann", "a"), member("bob", "b")]
}

fn refusal(lobby: &mut Lobby, guest: GuestId, request: ClientMessage) -> String {
    lobby.take_outputs();
    lobby.receive(guest, request, NOW);
    match &lobby.take_outputs()[..] {
        [Output::Tell(_, ServerMessage::Refusal(why))] => why.in_english(),
        other => panic!("{other:?}"),
    }
}

/// Does what a disk and its server would, and gives the room as it was last written.
fn kept_room(lobby: &mut Lobby) -> StoredRoom {
    let mut stored = None;
    for output in lobby.take_outputs() {
        if let Output::Write(write) = output {
            lobby.written(&write, NOW);
            if let ClubWrite::Room(room) = write {
                stored = Some(*room);
            }
        }
    }
    stored.unwrap()
}

#[test]
fn a_move_is_kept_before_anybody_is_told() {
    let (mut lobby, [ann, _]) = playing(ann_and_bob());
    lobby.receive(ann, stone(2), NOW);
    let outputs = lobby.take_outputs();
    assert!(matches!(
        outputs[..],
        [
            Output::Write(ClubWrite::Room(_)),
            Output::Tell(..),
            Output::Tell(..)
        ]
    ));
}

#[test]
fn only_what_a_person_may_ask_reaches_the_referee() {
    let (mut lobby, [ann, bob]) = playing(ann_and_bob());
    for forbidden in [
        Command::Redo,
        Command::TakeAdvice,
        Command::Forfeit(Phrase::default()),
    ] {
        assert!(refusal(&mut lobby, ann, command(forbidden)).contains("cannot be done"));
    }
    assert!(refusal(&mut lobby, bob, stone(5)).contains("your turn"));
    assert!(
        refusal(
            &mut lobby,
            bob,
            ClientMessage::InRoom(RoomCommand::ClaimWin)
        )
        .contains("long enough")
    );
    let eve = lobby.arrive(member("eve", "e"), NOW);
    lobby.receive(eve, meet("den"), NOW);
    assert!(refusal(&mut lobby, eve, stone(5)).contains("only watching"));
}

#[test]
fn a_name_belongs_to_the_first_key_and_a_visitors_while_they_need_it() {
    let (mut lobby, [_, vic]) = playing([member("ann", "a"), visitor("vic", "s")]);
    let mut admits = |member| lobby.admit(&member).is_ok();
    assert!(admits(member("Ann", "a")) && admits(member("ann", "a")));
    assert!(!admits(member("ANN", "b")) && !admits(visitor("ann", "s")));
    assert!(!admits(member("vic", "b")) && !admits(visitor("Vic", "other")));
    lobby.depart(vic, NOW);
    assert!(lobby.admit(&visitor("Vic", "other")).is_err());
    assert!(lobby.admit(&member("vic", "b")).is_err());
    assert!(lobby.admit(&visitor("vic", "s")).is_ok());
}

#[test]
fn a_name_is_short_and_wholly_visible() {
    for proper in ["ann", "น้ำ", "小明", "Ann Lee", &"x".repeat(32)] {
        assert_eq!(validate_name(&format!(" {proper} ")), Ok(proper));
    }
    for improper in [
        "",
        " ",
        "a\x1b[2J",
        "a\u{9b}b",
        "a\nb",
        "an\u{200b}n",
        "a\u{202e}b",
        &"x".repeat(33),
    ] {
        assert!(validate_name(improper).is_err(), "{improper:?}");
    }
}

#[test]
fn a_key_takes_only_so_many_names() {
    let mut lobby = Lobby::new(dealer());
    let taken = (0..1100).filter(|n| lobby.admit(&member(&n.to_string(), "a")).is_ok());
    assert_eq!(taken.count(), 1000);
}

#[test]
fn only_two_different_keys_are_rated_and_only_once() {
    let ladder_after = |players| {
        let (mut lobby, [_, bob]) = playing(players);
        lobby.receive(bob, command(Command::Resign), NOW);
        (kept_room(&mut lobby), lobby.ladder.rows(GameKind::Gomoku))
    };
    assert_eq!(ladder_after([member("ann", "a"), member("bob", "a")]).1, []);
    assert_eq!(
        ladder_after([member("ann", "a"), visitor("vic", "s")]).1,
        []
    );
    let (finished, rows) = ladder_after(ann_and_bob());
    assert_eq!(
        Vec::from_iter(rows.iter().map(|it| it.rating)),
        [1516, 1484]
    );

    // The server died before, and then after, writing the result down.
    for results in [None, ladder::result_of(&finished)] {
        let mut lobby = Lobby::restore(
            Vec::new(),
            results.as_slice(),
            vec![finished.clone()],
            Vec::new(),
            dealer(),
        );
        let archives = |output: &Output| matches!(output, Output::Write(ClubWrite::Archive(_)));
        assert!(lobby.outputs.last().is_some_and(archives));
        kept_room(&mut lobby);
        assert_eq!(lobby.ladder.rows(GameKind::Gomoku), rows);
    }
}

/// A new lobby, with the room that `lobby` stored last.
fn restarted(lobby: &mut Lobby) -> Lobby {
    Lobby::restore(
        Vec::new(),
        &[],
        vec![kept_room(lobby)],
        Vec::new(),
        dealer(),
    )
}

#[test]
fn after_a_restart_the_clocks_wait_for_both_players() {
    let (mut lobby, _) = playing(ann_and_bob());
    lobby.close(Duration::from_secs(20));
    let mut lobby = restarted(&mut lobby);
    let later = Duration::from_secs(200);
    for (member, deadline) in ann_and_bob().into_iter().zip([500, 240]) {
        let guest = lobby.arrive(member, later);
        lobby.receive(guest, ClientMessage::Return, later);
        lobby.tick(later + LISTING_DELAY);
        assert_eq!(lobby.deadline(), Some(Duration::from_secs(deadline)));
    }
}

#[test]
fn a_game_that_nobody_returns_to_is_archived_after_a_week() {
    let (mut lobby, _) = playing(ann_and_bob());
    lobby.close(NOW);
    let mut lobby = restarted(&mut lobby);
    lobby.tick(NOW);
    assert_eq!(lobby.deadline(), Some(Duration::from_hours(7 * 24)));
    lobby.tick(lobby.deadline().unwrap());
    assert!(
        matches!(
            lobby.take_outputs()[..],
            [.., Output::Write(ClubWrite::Archive(_))]
        ) && lobby.rooms.is_empty()
    );
}

#[test]
fn one_person_plays_only_so_many_games_at_once() {
    let (mut lobby, guests) = playing(ann_and_bob());
    for room in 1..seating::MAX_GAMES_AT_ONCE {
        for guest in guests {
            lobby.receive(guest, meet(&room.to_string()), NOW);
        }
    }
    assert!(refusal(&mut lobby, guests[0], meet("more")).contains("10 games under way"));
}
