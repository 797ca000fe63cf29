//! What the protocol promises, whatever the cards hold and whatever clients send.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rand::SeedableRng;
use strum::VariantArray;

use super::*;
use crate::ai::Random;
use crate::games::bingo::{self, Bingo, CardDraft, Number};
use crate::games::gomoku::Rule;
use crate::games::{AnyView, Size};
use crate::referee::ByPlayer;
use crate::referee::{Cards, Choice, Ending, OpeningRule, Participant, Phase, Record, Regulations};
use crate::testing::proptest_config;

const PEOPLE: [&str; 4] = ["ann", "bob", "cy", "dee"];
const ROOMS: [&str; 3] = ["den", "Nook", "a\x1bb"];

fn card(seed: u64) -> Card {
    Card::shuffled(&mut Random::seed_from_u64(seed))
}

/// A card that is written up to `count`.
fn draft(seed: u64, count: usize) -> CardDraft {
    CardDraft::starting_with(&card(seed).numbers()[..count]).unwrap()
}

fn any_options() -> impl Strategy<Value = GameOptions> {
    let bingo = (
        0..7u8,
        any::<bool>(),
        select(&[Cards::Dealt, Cards::Own][..]),
    )
        .prop_map(|(lines, hidden, cards)| Variant::Bingo {
            lines,
            hidden,
            cards,
        });
    let gomoku = (
        3..8usize,
        select(Rule::VARIANTS),
        select(OpeningRule::VARIANTS),
    )
        .prop_map(|(side, rule, opening)| Variant::Gomoku {
            size: Size::new(side, side + 1).unwrap(),
            rule,
            opening,
        });
    let variant = prop_oneof![bingo, Just(Variant::TicTacToe), gomoku];
    (variant, select(&["none", "1", "2s/move"][..])).prop_map(|(variant, clock)| GameOptions {
        variant,
        clock: clock.parse().unwrap(),
    })
}

fn any_room_command() -> impl Strategy<Value = RoomCommand> {
    use Command::*;
    let point = prop_oneof![(0..15u8, 0..15u8), any::<(u8, u8)>()]
        .prop_map(|(row, column)| Point::new(row, column));
    let choices = [
        Choice::BLACK,
        Choice::WHITE,
        Choice::AddTwo,
        Choice::OfferTen,
    ];
    let play = prop_oneof![
        point.clone().prop_map(|point| Move(point.into())),
        point.prop_map(|point| Choose(Choice::Offer(point))),
        (1..=25u8).prop_map(|number| Move(Number::new(number).unwrap().into())),
        select(choices.to_vec()).prop_map(Choose),
        (any::<u64>(), 0..25usize).prop_map(|(seed, count)| Draft(draft(seed, count))),
        any::<u64>().prop_map(|seed| Fill(Box::new(card(seed)))),
        select(vec![Move(AnyMove::Pass), Undo, Redo, Resign, TakeAdvice]),
        select(vec![OfferDraw, AcceptDraw, DeclineDraw]),
    ];
    use RoomCommand::*;
    let others = vec![
        AllowUndo,
        Rematch,
        Decline,
        Say(ChatPhrase::Oops),
        ClaimWin,
        CallOff,
        HandOver,
    ];
    prop_oneof![3 => play.prop_map(Play), 2 => select(others)]
}

fn any_message() -> impl Strategy<Value = ClientMessage> {
    use ClientMessage::*;
    let id = (select(GameKind::VARIANTS), select(&ROOMS[..]))
        .prop_map(|(game, name)| RoomId::new(game, name));
    let name = select(&ROOMS[..]).prop_map(str::to_owned);
    prop_oneof![
        1 => select(vec![Browse, StopBrowsing, Return, Leave]),
        2 => id.clone().prop_map(Enter),
        1 => id.prop_map(Watch),
        1 => (name.clone(), any_options()).prop_map(|(name, options)| EnterOrOpen(name, options)),
        1 => (name, any_options()).prop_map(|(name, options)| Open(name, options, First::Random)),
        12 => any_room_command().prop_map(InRoom),
    ]
}

#[derive(Clone, Debug)]
enum Step {
    Send(ClientMessage),
    /// One of the moves or choices that the sender's room would accept from its player to act.
    PlayWell(Index),
    Reconnect,
    Wait(u64),
}

/// Each with the place in `PEOPLE` of the person who takes it.
fn any_steps(people: usize) -> impl Strategy<Value = Vec<(usize, Step)>> {
    let step = prop_oneof![
        10 => any_message().prop_map(Step::Send),
        12 => any::<Index>().prop_map(Step::PlayWell),
        1 => Just(Step::Reconnect),
        1 => select(&[1, 3, 400][..]).prop_map(Step::Wait),
    ];
    prop::collection::vec((0..people, step), 50..250)
}

struct Harness {
    lobby: Lobby,
    guests: [GuestId; 4],
    now: Duration,
}

impl Harness {
    fn new(mut lobby: Lobby) -> Self {
        let guests = PEOPLE.map(|name| lobby.arrive(member(name, name), NOW));
        Self {
            lobby,
            guests,
            now: NOW,
        }
    }

    fn room_of(&self, who: usize) -> Option<&Room> {
        let id = self.lobby.guests[&self.guests[who]].room.as_ref()?;
        self.lobby.rooms.get(id)
    }

    /// Gives what each person was sent, as it would go over a wire.
    fn take(&mut self, who: usize, step: &Step) -> Vec<(usize, String)> {
        let message = match step {
            Step::Send(message) => Some(message.clone()),
            Step::PlayWell(pick) => self
                .room_of(who)
                .and_then(|room| good_command(room, pick))
                .map(command),
            Step::Reconnect => {
                self.guests[who] = self
                    .lobby
                    .arrive(member(PEOPLE[who], PEOPLE[who]), self.now);
                Some(ClientMessage::Return)
            }
            Step::Wait(seconds) => {
                self.now += Duration::from_secs(*seconds);
                self.lobby.tick(self.now);
                None
            }
        };
        if let Some(message) = message {
            let received = serde_json::from_str(&serde_json::to_string(&message).unwrap()).unwrap();
            assert_eq!(message, received);
            self.lobby.receive(self.guests[who], received, self.now);
        }
        if self.lobby.opening_wanted(self.guests[who]).is_some() {
            let stones =
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| Point::new(row, column));
            self.lobby
                .place_opening(self.guests[who], &stones, self.now);
        }
        let sent = self.lobby.take_outputs().into_iter().filter_map(|output| {
            let Output::Tell(guest, message) = output else {
                return None;
            };
            let json = serde_json::to_string(&message).unwrap();
            serde_json::from_str::<ServerMessage>(&json).unwrap();
            Some((self.guests.iter().position(|&it| it == guest)?, json))
        });
        sent.collect()
    }
}

fn good_command(room: &Room, pick: &Index) -> Option<Command> {
    let (record, view) = (room.record(), room.record().view(None));
    let moves = view.position.legal_moves().into_iter();
    let commands = match view.phase {
        Phase::Choose(choices) => Vec::from_iter(choices.into_iter().map(Command::Choose)),
        Phase::Fill => vec![Command::Fill(Box::new(card(pick.index(1000) as u64)))],
        _ => Vec::from_iter(
            moves
                .filter(|&mv| record.check(mv).is_ok())
                .map(Command::Move),
        ),
    };
    (!commands.is_empty()).then(|| pick.get(&commands).clone())
}

/// Ann and Bob play hidden-card Bingo, and the other two watch. Ann's card comes from `secret`.
fn hidden_game(secret: u64, lines: u8, cards: Cards) -> Harness {
    let setup = bingo::Setup::new(card(secret), card(0)).with_hidden(true);
    let start = Bingo::new(setup.with_lines(lines).unwrap());
    let regulations = Regulations {
        cards,
        ..one_minute().regulations()
    };
    let record = Record::new(start.into(), ByPlayer([Participant::Human; 2]));
    let room = StoredRoom {
        name: "den".into(),
        players: ByPlayer(["ann", "bob"].map(|name| Some(member(name, name)))),
        document: record.under(regulations).into(),
        revision: 1,
    };
    Harness::new(Lobby::restore(
        Vec::new(),
        &[],
        vec![room],
        Vec::new(),
        dealer(),
    ))
}

/// Ann's step, with every card that she writes made from `secret`.
fn with_secret(step: &Step, secret: u64, is_filling: bool) -> Step {
    let play = |it| Step::Send(command(it));
    match step {
        Step::PlayWell(_) if is_filling => play(Command::Fill(Box::new(card(!secret)))),
        Step::Send(ClientMessage::InRoom(RoomCommand::Play(Command::Fill(_)))) => {
            play(Command::Fill(Box::new(card(!secret))))
        }
        Step::Send(ClientMessage::InRoom(RoomCommand::Play(Command::Draft(_)))) => {
            play(Command::Draft(draft(!secret, 7)))
        }
        other => other.clone(),
    }
}

/// What a person has done in a game, which nobody else may change. An undo needs both players.
fn own_part(record: &Record, player: Player) -> (usize, Option<Card>, CardDraft, bool) {
    let card = match record.position_for(Some(player)) {
        AnyView::Bingo(view) => view.card(record.seat_of(player)).cloned(),
        _ => None,
    };
    (
        record
            .acts()
            .iter()
            .filter(|act| act.by() == player)
            .count(),
        card,
        record.drafts[player],
        record.ending() == Some(&Ending::Resignation(player)),
    )
}

proptest! {
    #![proptest_config(proptest_config(150))]

    #[test]
    fn others_are_sent_the_same_whatever_a_hidden_card_holds(
        secrets in any::<[u64; 2]>(),
        lines in 1..=5u8,
        cards in select(&[Cards::Dealt, Cards::Own][..]),
        steps in any_steps(4),
    ) {
        let mut games = secrets.map(|secret| hidden_game(secret, lines, cards));
        let den = RoomId::new(GameKind::Bingo, "den");
        let entries = (0..4).map(|who| (who, Step::Send(ClientMessage::Enter(den.clone()))));
        // A new room would get an id that differs between the two runs.
        let opens_a_room = |step: &Step| matches!(step, Step::Send(ClientMessage::Open(..) | ClientMessage::EnterOrOpen(..)));
        let mut compared = 0;
        for (who, step) in entries.chain(steps).filter(|(_, step)| !opens_a_room(step)) {
            let sent = [0, 1].map(|run| {
                let is_filling = games[run].room_of(who).is_some_and(|it| it.record().unfilled[Player::Opener]);
                let step = if who == 0 { with_secret(&step, secrets[run], is_filling) } else { step.clone() };
                games[run].take(who, &step)
            });
            // The end of a game reveals the cards.
            if games.iter().any(|game| game.lobby.rooms.get(&den).is_none_or(Room::is_over)) {
                break;
            }
            let [one, other] = sent.map(|all| Vec::from_iter(all.into_iter().filter(|(to, _)| *to != 0)));
            compared += one.len();
            prop_assert_eq!(one, other);
        }
        prop_assert!(compared >= 3);
    }

    #[test]
    fn no_message_panics_or_acts_for_somebody_else(options in any_options(), steps in any_steps(4)) {
        let mut harness = Harness::new(Lobby::new(dealer()));
        let meetings = (0..3).map(|who| (who, Step::Send(ClientMessage::EnterOrOpen("den".into(), options))));
        for (who, step) in meetings.chain(steps) {
            let sender = member(PEOPLE[who], PEOPLE[who]);
            let before = Vec::from_iter(harness.lobby.rooms.values().map(|room| {
                let holders = room.occupants.map(|it| it.as_ref().map(|it| it.member.clone()));
                (room.id().clone(), room.record().clone(), holders, room.proposal, room.game.turn().draw_offer)
            }));
            harness.take(who, &step);
            for (id, earlier, holders, proposal, draw_offer) in before {
                let Some(room) = harness.lobby.rooms.get(&id) else { continue };
                for player in Player::BOTH {
                    let Some(holder) = holders[player].as_ref().filter(|it| **it != sender) else { continue };
                    if room.record().id != earlier.id {
                        prop_assert_eq!(proposal, Some((player, Proposal::Rematch)));
                        continue;
                    }
                    prop_assert_eq!(room.seat_of(holder), Some(player));
                    let (was, mut is) = (own_part(&earlier, player), own_part(room.record(), player));
                    if is.0 < was.0 && proposal == Some((player, Proposal::Undo)) {
                        is.0 = was.0;
                    }
                    prop_assert_eq!(was, is);
                    prop_assert!(room.game.turn().draw_offer != Some(player) || draw_offer == Some(player));
                    prop_assert!(room.record().ending() != Some(&Ending::Agreement) || earlier.is_over() || draw_offer == Some(player));
                }
            }
        }
    }
}

#[test]
fn a_message_cannot_hold_an_invalid_card_clock_or_forfeit() {
    for json in [
        r#"{"InRoom":{"Play":{"Fill":[1,1,1]}}}"#,
        r#"{"InRoom":{"Play":{"Draft":[3,3]}}}"#,
        r#"{"InRoom":{"Play":{"Move":{"Call":26}}}}"#,
        r#"{"InRoom":{"Play":{"Forfeit":{"Verbatim":"x"}}}}"#,
        r#"{"Open":["den",{"variant":"TicTacToe","clock":"0"},"human"]}"#,
    ] {
        assert!(
            serde_json::from_str::<ClientMessage>(json).is_err(),
            "{json}"
        );
    }
    let valid = r#"{"Open":["den",{"variant":"TicTacToe","clock":"1"},"human"]}"#;
    assert!(serde_json::from_str::<ClientMessage>(valid).is_ok());
}
