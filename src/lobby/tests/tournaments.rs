//! A tournament's rooms, and what really happens on a club evening.

use proptest::prelude::*;
use proptest::sample::select;

use super::groups::{Club, PEOPLE};
use super::*;
use crate::formats::{self, ReadOptions};
use crate::group::tournament::OrganiserCommand::{self, *};
use crate::group::tournament::{
    Board, Command as Entry, Export, GameResult, Rules, System, Tournament,
};
use crate::testing::proptest_config;
use crate::text::Language;

impl Club {
    /// Ann organises a Swiss with a wait of five minutes, and the first `players` people have entered.
    fn entered(game: GameKind, players: usize) -> Self {
        let (mut club, options) = (Self::new(), crate::store::Settings::default().options(game));
        club.send(
            0,
            ClientMessage::OpenTournament(
                "Cup".into(),
                Rules {
                    system: System::Swiss { rounds: 3 },
                    ..Rules::usual(options)
                },
            ),
        );
        (0..players).for_each(|who| club.ask(who, Entry::Join));
        club
    }

    fn ask(&mut self, who: usize, command: Entry) {
        self.send(who, ClientMessage::EnterTournament("cup".into()));
        self.send(who, ClientMessage::InTournament(command));
    }

    fn organise(&mut self, command: OrganiserCommand) -> &mut Self {
        self.ask(0, command.into());
        self
    }

    fn cup(&self) -> &Tournament {
        &self.lobby.tournaments["cup"].tournament
    }

    /// The latest round, as in `ann 1-0 cy`.
    fn round(&self) -> Vec<String> {
        let table = self.cup().table("cup");
        table
            .rounds
            .last()
            .unwrap()
            .0
            .iter()
            .map(|row| format!("{} {} {}", row.names.0[0], row.score(), row.names.0[1]))
            .collect()
    }
}

const FIRST: Board = Board {
    round: 0,
    number: 0,
};

#[test]
fn players_are_taken_to_their_boards_and_the_result_comes_back() {
    let mut club = Club::entered(GameKind::Gomoku, 5);
    club.organise(Pair);
    assert_eq!(club.round(), ["ann ••• cy", "dee ••• bob"]);
    assert_eq!(
        club.screens.each_ref().map(|it| it
            .room
            .as_ref()
            .map(|room| room.id.name.clone())
            .unwrap_or_default()),
        ["cup-1-1", "cup-1-2", "cup-1-1", "cup-1-2", ""]
    );
    club.ask(4, Entry::GoTo(FIRST));
    club.send(0, stone(0));
    club.send(2, command(Command::Resign));
    assert!(
        club.screens[4]
            .room
            .as_ref()
            .is_some_and(|room| room.game.is_watched() && room.game.is_over())
    );
    assert_eq!(club.round(), ["ann 1-0 cy", "dee ••• bob"]);
    club.send(0, ClientMessage::InRoom(RoomCommand::Rematch));
    assert!(club.screens[0].refusal.contains("cannot be done"));
    assert!(
        club.organise(Pair).screens[0]
            .refusal
            .contains("no result yet")
    );
    club.ask(1, SetResult(FIRST, GameResult::Draw).into());
    assert!(club.screens[1].refusal.starts_with("Only the organiser"));
}

#[test]
fn who_does_not_come_forfeits_and_is_withdrawn_after_two() {
    let mut club = Club::entered(GameKind::Gomoku, 4);
    club.disconnect(1);
    for _ in 0..2 {
        club.organise(Pair).wait(299);
        assert!(club.round().iter().all(|board| board.contains("•••")));
        club.wait(1);
        let (missed, played): (Vec<_>, Vec<_>) = club
            .round()
            .into_iter()
            .partition(|board| board.contains("bob"));
        assert!(
            (missed[0].ends_with("+/- bob") || missed[0].starts_with("bob -/+"))
                && played[0].contains("•••"),
            "{missed:?}"
        );
        club.send(0, command(Command::Resign));
        club.send(2, command(Command::Resign));
    }
    club.organise(PairAnyway);
    assert!(club.round().len() == 1 && !club.round()[0].contains("bob"));
}

#[test]
fn leaving_a_board_keeps_the_seat_and_withdrawing_forfeits_it() {
    let mut club = Club::entered(GameKind::Gomoku, 2);
    club.organise(Pair).send(1, ClientMessage::Leave);
    assert_eq!(club.round(), ["ann ••• bob"]);
    club.ask(1, Entry::Withdraw);
    assert_eq!(club.round(), ["ann +/- bob"]);
    assert!(club.screens[0].room.is_none() && club.lobby.rooms.is_empty());
    assert!(club.screens[0].notice.ends_with("bob did not come"));
}

#[test]
fn nobody_is_left_at_an_old_board_and_the_winner_is_announced() {
    let mut club = Club::entered(GameKind::Gomoku, 3);
    club.organise(Pair).send(1, command(Command::Resign));
    club.organise(Pair).organise(Finish);
    let view = club.screens[1].tournament.clone().unwrap();
    assert!(club.screens[1].room.is_none() && view.detail().in_english().contains("a bye"));
    club.ask(0, Entry::GoTo(Board { round: 1, ..FIRST }));
    club.send(2, command(Command::Resign));
    assert_eq!(club.screens[2].notice, "ann wins the tournament!");
}

#[test]
fn a_game_whose_result_was_corrected_says_so() {
    let mut club = Club::entered(GameKind::Gomoku, 2);
    club.organise(Pair).send(1, command(Command::Resign));
    let games = |club: &Club| {
        club.lobby
            .export("cup", Export::Games, Language::English)
            .unwrap()
            .1
    };
    assert!(!games(&club).contains("GC["));
    club.organise(SetResult(FIRST, GameResult::Draw));
    assert!(games(&club).contains("½-½") && games(&club).contains("RE[B+R]"));
}

#[test]
fn a_game_on_a_real_board_gets_no_room_and_waits_for_the_organiser() {
    let mut club = Club::entered(GameKind::Gomoku, 1);
    club.organise(Enter("Grandpa".into()))
        .organise(Pair)
        .wait(3600);
    assert!(club.round() == ["ann ? Grandpa"] && club.lobby.rooms.is_empty());
    for result in GameResult::ALL {
        assert_eq!(
            club.organise(SetResult(FIRST, result)).round(),
            [format!("ann {} Grandpa", result.score())]
        );
    }
    let view = club.organise(Pair).screens[0].tournament.clone().unwrap();
    assert!(
        view.detail().in_english().contains("meet again")
            && view.next_step().unwrap().command == PairAnyway.into()
    );
}

#[test]
fn all_the_games_of_any_kind_read_back_from_one_file() {
    for game in GameKind::all() {
        let mut club = Club::entered(game, 4);
        club.organise(Pair);
        (0..2).for_each(|who| _ = club.send(who, command(Command::Resign)));
        let (name, text) = club
            .lobby
            .export("CUP", Export::Games, Language::English)
            .unwrap();
        let opened = formats::read(
            text.replace('\n', "\r\n").as_bytes(),
            &ReadOptions {
                lists: true,
                ..Default::default()
            },
        )
        .unwrap();
        let catalogue = opened.catalogue.unwrap();
        let rows = Vec::from_iter(
            catalogue
                .listings
                .iter()
                .map(|it| format!("{} {} {}", it.event, it.names.join("-"), it.score())),
        );
        assert_eq!(
            rows,
            ["Cup 1.1 ann-cy 0-1", "Cup 1.2 dee-bob 1-0"],
            "{name}"
        );
        assert_eq!(
            crate::store::Store::at("")
                .open_listed(&catalogue, 1)
                .unwrap()
                .document
                .record
                .names
                .0,
            ["dee", "bob"]
        );
    }
}

#[test]
fn a_whole_round_begins_with_one_balanced_opening() {
    let mut club = Club::new();
    let Variant::Gomoku { size, rule, .. } = one_minute().variant else {
        panic!()
    };
    let variant = Variant::Gomoku {
        size,
        rule,
        opening: crate::referee::OpeningRule::Balanced,
    };
    club.send(
        0,
        ClientMessage::OpenTournament(
            "cup".into(),
            Rules::usual(GameOptions {
                variant,
                ..one_minute()
            }),
        ),
    );
    (1..5).for_each(|who| club.ask(who, Entry::Join));
    club.organise(Pair);
    assert!(club.lobby.opening_wanted(club.guests[0]).is_some());
    club.lobby.place_opening(
        club.guests[0],
        &[0, 2, 4, 6].map(|column| Point::new(7, column)),
        NOW,
    );
    assert_eq!(
        Vec::from_iter(
            club.lobby
                .rooms
                .values()
                .map(|room| room.record().moves().len())
        ),
        [4, 4]
    );
}

fn any_message() -> impl Strategy<Value = ClientMessage> {
    let board = || (0..4usize, 0..3usize).prop_map(|(round, number)| Board { round, number });
    let name = || select(vec!["bob", "Cy", "paper", ""]).prop_map(str::to_owned);
    let command = prop_oneof![
        6 => select(vec![Pair.into(), PairAnyway.into(), Entry::Join]),
        1 => select(vec![Entry::Withdraw, Finish.into()]),
        3 => board().prop_map(Entry::GoTo),
        3 => (board(), select(&GameResult::ALL[..])).prop_map(|(board, result)| SetResult(board, result).into()),
        1 => prop_oneof![name().prop_map(Enter), name().prop_map(Withdraw)].prop_map(Entry::Organiser),
    ];
    prop_oneof![
        6 => command.prop_map(ClientMessage::InTournament),
        4 => Just(ClientMessage::EnterTournament("cup".into())),
        2 => (0..9u8).prop_map(stone),
        3 => select(vec![self::command(Command::Resign), ClientMessage::Leave, ClientMessage::Return, ClientMessage::InRoom(RoomCommand::ClaimWin)]),
    ]
}

proptest! {
    #![proptest_config(proptest_config(100))]

    #[test]
    fn whenever_the_server_dies_each_open_board_has_its_room_and_no_result_is_lost(
        steps in prop::collection::vec((select(vec![0, 0, 1, 2, 3, 4]), any_message(), select(vec![0, 0, 0, 0, 0, 0, 200]), prop::option::weighted(0.1, 0..5usize)), 150),
    ) {
        let mut club = Club::entered(GameKind::Gomoku, 4);
        for (who, message, seconds, dies_after) in steps {
            club.wait(seconds);
            let decided = Vec::from_iter(club.cup().boards().filter(|(_, it)| it.result.is_some()).map(|(board, it)| (board, it.save.is_some())));
            match dies_after {
                None => _ = club.send(who, message),
                Some(outputs) => {
                    club.lobby.receive(club.guests[who], message, club.now);
                    club.restart_after(outputs);
                }
            }
            let cup = club.cup();
            prop_assert!(cup.is_valid());
            prop_assert!(decided.into_iter().all(|(board, had_game)| cup.pairing(board).is_some_and(|it| it.result.is_some() && it.save.is_some() >= had_game)));
            let is_online = |entrant: &usize| PEOPLE.contains(&&*cup.entrants()[*entrant].name) && cup.entrants()[*entrant].member.is_some();
            let open = Vec::from_iter(cup.undecided().filter(|(_, it)| it.players.0.iter().all(is_online)).map(|(board, _)| board));
            let mut live = Vec::from_iter(club.lobby.rooms.values().filter(|room| !room.is_over()).map(|room| room.tournament.clone().unwrap().1));
            live.sort();
            prop_assert_eq!(&open, &live);
            prop_assert_eq!(open, Vec::from_iter(club.lobby.tournaments["cup"].boards.keys().copied()));
        }
    }
}
