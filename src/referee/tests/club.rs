//! Clocks, opening rules, draws and own cards.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::Index;
use strum::VariantArray;

use super::{LEVEL, NOW, gomoku, line, place};
use crate::document::Document;
use crate::formats::save;
use crate::games::bingo::{self, Bingo, Card};
use crate::games::gomoku::{Gomoku, Rule, Setup};
use crate::games::{AnyGame, AnyMove, AnyView, BoardView, Game, Outcome, Point, Seat};
use crate::referee::Participant::Human;
use crate::referee::Player::{Opener, Responder};
use crate::referee::*;
use crate::testing::{any_start, proptest_config};

const TEN: &str = "a1 a2 a3 a4 a5 a6 a7 a8 a9 a10";

fn renju() -> AnyGame {
    Gomoku::new(Setup::new(Setup::DEFAULT_SIZE, Rule::Renju)).into()
}

fn begin(opening: OpeningRule, clock: &str) -> Match {
    let regulations = Regulations {
        opening,
        clock: clock.parse().unwrap(),
        ..Regulations::default()
    };
    Match::begin(
        Record::new(renju(), ByPlayer([Human; 2])).under(regulations),
        NOW,
    )
}

fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

/// Does one act for whoever is due.
fn act(game: &mut Match, word: &str, now: Duration) -> Result<MatchEvent, Refusal> {
    let command = match Choice::named(word) {
        Some(choice) => Command::Choose(choice),
        None => Command::Move(renju().parse_move(word).unwrap()),
    };
    game.apply(game.record().to_act(), command, now)
}

#[test]
fn a_player_of_a_swapped_game_keeps_their_side_on_the_analysis_board() {
    let mut game = begin(OpeningRule::Swap2, "none");
    actors(&mut game, "h8 h9 i9 black");
    let mut record = game.into_record();
    record.names[Responder] = "bob".into();
    let record = record.without_regulations();
    assert_eq!(record.names[record.player_in(Seat::First)], "bob");
}

/// Who did each act: `o` is the opener and `r` the responder.
fn actors(game: &mut Match, words: &str) -> String {
    let actor = |word| match act(game, word, NOW) {
        Ok(MatchEvent::Acted(act)) => {
            if act.by() == Opener {
                'o'
            } else {
                'r'
            }
        }
        other => panic!("{word}: {other:?}"),
    };
    words.split(' ').map(actor).collect()
}

fn faces(game: &Match, now: Duration) -> [String; 2] {
    Player::BOTH.map(|player| game.clocks(now).unwrap().display_time(player))
}

#[test]
fn each_branch_of_an_opening_asks_the_right_player() {
    use OpeningRule::{Swap2, Taraguchi10};
    let ten = format!("h8 white h9 black i9 white g7 ten {TEN} a3 j9 k9");
    for (rule, words, by, black) in [
        (Swap2, "a1 b2 c3 black d4 e5", "oooror", Responder),
        (Swap2, "a1 b2 c3 white d4 e5", "ooorro", Opener),
        (Swap2, "a1 b2 c3 two d4 e5 black f6 g7", "ooorrroro", Opener),
        (
            Swap2,
            "a1 b2 c3 two d4 e5 white f6 g7",
            "ooorrroor",
            Responder,
        ),
        (
            Taraguchi10,
            "h8 white h9 black i9 white g7 black d4 white a1 a2",
            "orroorroorro",
            Opener,
        ),
        (
            Taraguchi10,
            "h8 black h9 white i9 black g7 white d4 black a1 a2",
            "orororororor",
            Responder,
        ),
        (Taraguchi10, &ten, "orroorrooooooooooorro", Opener),
    ] {
        let mut game = begin(rule, "none");
        assert_eq!(actors(&mut game, words), by, "{words}");
        assert_eq!(
            (game.record().player_in(Seat::First), game.record().phase()),
            (black, Phase::Move),
            "{words}"
        );
    }
}

#[test]
fn an_opening_refuses_what_is_out_of_order() {
    let symmetric = "h8 white h9 black h7 white h6 ten g8";
    let offered = format!("h8 white h9 black i9 white g7 ten {TEN}");
    for (words, next, refusal) in [
        ("h8", "h9", Refusal::MustChoose),
        ("h8", "two", Refusal::NoSuchChoice),
        ("h8 white", "h10", Refusal::OutsideSquare(3)),
        ("h8 white", "pass", Refusal::NoPass),
        (
            "h8 white h9 black i9 white g7 black",
            "c8",
            Refusal::OutsideSquare(9),
        ),
        (symmetric, "g8", Refusal::OfferedAlready),
        (symmetric, "i8", Refusal::MirrorsAnOffer),
        (&offered, "b1", Refusal::NotOffered),
    ] {
        let mut game = begin(OpeningRule::Taraguchi10, "none");
        actors(&mut game, words);
        assert_eq!(act(&mut game, next, NOW), Err(refusal), "{words}");
    }
}

#[test]
fn undo_takes_back_a_choice_with_the_colours() {
    let mut game = begin(OpeningRule::Swap2, "none");
    actors(&mut game, "a1 b2 c3 black");
    assert_eq!(
        game.apply(Opener, Command::Undo, NOW),
        Ok(MatchEvent::Undone { acts: 1 })
    );
    assert_eq!(
        (game.record().has_sides(), line(&game).as_str()),
        (false, "a1 b2 c3")
    );
    game.apply(Opener, Command::Redo, NOW).unwrap();
    assert_eq!(game.record().seat_of(Responder), Seat::First);
}

#[test]
fn the_stones_of_a_balanced_opening_cannot_be_undone() {
    let mut game = begin(OpeningRule::Balanced, "none");
    game.place_opening(&[0, 1, 2, 3].map(|at| Point::new(at, at)));
    actors(&mut game, "e5");
    game.apply(Opener, Command::Undo, NOW).unwrap();
    assert_eq!(
        game.apply(Opener, Command::Undo, NOW),
        Err(Refusal::NothingToUndo)
    );
}

#[test]
fn a_time_control_reads_as_it_is_written() {
    for text in [
        "none", "5", "3+2", "30s", "30s+1", "10s+0.1", "10s/move", "90s",
    ] {
        assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
    }
    for (text, same) in [
        ("0.5", "30s"),
        ("3 + 2s", "3+2"),
        ("1/MOVE", "60s/move"),
        ("5min", "5"),
    ] {
        assert_eq!(text.parse::<TimeControl>(), same.parse());
    }
    for text in [
        "", "0", "-5", "5+-1", "5+", "1e9", "nan", "5h", "3+2/move", "五",
    ] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}

#[test]
fn clocks_start_once_both_have_acted_and_undo_gives_time_back() {
    let mut game = begin(OpeningRule::None, "1+2");
    act(&mut game, "h8", seconds(100.0)).unwrap();
    act(&mut game, "i9", seconds(200.0)).unwrap();
    assert_eq!(faces(&game, seconds(210.5)), ["0:50", "1:00"]);
    assert_eq!(
        game.clocks(seconds(210.25)).unwrap().next_change(),
        Some(seconds(0.75))
    );
    act(&mut game, "j10", seconds(230.0)).unwrap();
    assert_eq!(faces(&game, seconds(235.0)), ["0:32", "0:55"]);
    game.apply(Opener, Command::Undo, seconds(240.0)).unwrap();
    assert_eq!(faces(&game, seconds(240.0)), ["1:00", "1:00"]);
}

#[test]
fn a_flag_loses_even_to_a_late_move_and_time_a_move_starts_afresh() {
    let mut game = begin(OpeningRule::None, "10s/move");
    for (at, word) in [(0.0, "h8"), (0.0, "i9"), (9.0, "a1"), (18.0, "a2")] {
        act(&mut game, word, seconds(at)).unwrap();
    }
    assert!(!game.tick(seconds(27.999)));
    assert_eq!(act(&mut game, "a3", seconds(28.0)), Ok(MatchEvent::Ended));
    assert_eq!(
        (game.record().ending(), line(&game).len()),
        (Some(&Ending::Time(Opener)), 11)
    );
    assert_eq!(faces(&game, seconds(99.0)), ["0:00", "0:10"]);
}

#[test]
fn a_pause_stops_the_clocks_and_outlives_a_save() {
    let mut game = begin(OpeningRule::None, "1");
    actors(&mut game, "h8 i9");
    game.pause(seconds(15.0));
    assert_eq!(act(&mut game, "a1", seconds(500.0)), Err(Refusal::Paused));
    let document = Document {
        turn: game.turn().clone(),
        ..game.into_record().into()
    };
    let stored = save::read(&save::write(&document)).unwrap();
    let mut game = Match::restore(stored.record, stored.turn, NOW);
    assert!(game.is_paused() && !game.tick(seconds(900.0)));
    game.go_on(seconds(1000.0));
    assert_eq!(faces(&game, seconds(1005.0)), ["0:40", "1:00"]);
}

#[test]
fn an_offer_stands_until_it_is_answered_or_the_other_player_moves() {
    let mut game = Match::begin(gomoku([Human, LEVEL], ""), NOW);
    assert_eq!(
        game.apply(Opener, Command::AcceptDraw, NOW),
        Err(Refusal::NoDrawOffered)
    );
    game.apply(Opener, Command::OfferDraw, NOW).unwrap();
    assert_eq!(game.program_to_ask(), Some(Responder));
    game.apply(Opener, place("h8"), NOW).unwrap();
    assert!(game.situation(Responder, NOW).is_offered_draw);
    let mut accepted = game.clone();
    accepted.apply(Responder, Command::AcceptDraw, NOW).unwrap();
    assert_eq!(accepted.record().outcome(), Some(Outcome::Draw));
    game.apply(Responder, place("i9"), NOW).unwrap();
    assert_eq!(game.turn().draw_offer, None);
}

#[test]
fn only_renju_has_passes_and_two_in_a_row_draw() {
    let mut game = begin(OpeningRule::None, "none");
    actors(&mut game, "h8 pass i9 pass pass");
    assert_eq!(
        (game.record().outcome(), game.waiting_for()),
        (Some(Outcome::Draw), None)
    );
    let mut freestyle = Match::begin(gomoku([Human; 2], "h8"), NOW);
    assert_eq!(act(&mut freestyle, "pass", NOW), Err(Refusal::NoPass));
}

#[test]
fn a_person_writes_their_own_card_before_anybody_calls() {
    let regulations = Regulations {
        cards: Cards::Own,
        ..Regulations::default()
    };
    let record = Record::new(
        Bingo::new(bingo::Setup::deal(1)).into(),
        ByPlayer([LEVEL, Human]),
    );
    let mut game = Match::begin(record.under(regulations), NOW);
    assert_eq!(
        (game.program_to_ask(), game.record().phase()),
        (None, Phase::Fill)
    );
    let card = Box::new(Card::new(&Vec::from_iter(1..=25)).unwrap());
    assert!(
        game.apply(Opener, Command::Fill(card.clone()), NOW)
            .is_err()
    );
    game.apply(Responder, Command::Fill(card.clone()), NOW)
        .unwrap();
    assert!(
        matches!(game.view(Some(Responder), NOW).position, AnyView::Bingo(view) if view.card(Seat::Second) == Some(&card))
    );
    assert_eq!(game.program_to_ask(), Some(Opener));
}

fn any_regulated_record() -> impl Strategy<Value = Record> {
    let clock = prop::sample::select(vec!["none", "30s", "20s+1", "4s/move"]);
    let start = prop_oneof![3 => Just(renju()), 2 => any_start()];
    let players = prop::array::uniform2(prop::sample::select(vec![Human, LEVEL]));
    let opening = prop::sample::select(OpeningRule::VARIANTS.to_vec());
    (start, players, clock, opening, any::<bool>()).prop_map(
        |(start, players, clock, opening, own)| {
            let opening = if opening.suits_board(&start) {
                opening
            } else {
                OpeningRule::None
            };
            let cards = if own { Cards::Own } else { Cards::Dealt };
            let mut record = Record::new(start, ByPlayer(players)).under(Regulations {
                clock: clock.parse().unwrap(),
                opening,
                cards,
            });
            (record.started, record.names[Opener]) = (Some("today".into()), "Ann".into());
            record
        },
    )
}

/// Mostly what is due, so that games get through their openings.
fn command_for(record: &Record, kind: u8, pick: Index) -> Command {
    let view = record.position_for(Some(record.to_act()));
    let mut moves = view.legal_moves();
    moves.retain(|&mv| record.check(mv).is_ok());
    match (kind, record.phase()) {
        (0 | 1, _) => Command::Undo,
        (2, _) => Command::Redo,
        (3, _) => pick
            .get(&[
                Command::OfferDraw,
                Command::DeclineDraw,
                Command::DeclineDraw,
            ])
            .clone(),
        (4, _) => Command::Move(*pick.get(&[
            AnyMove::Pass,
            view.grid().centre().into(),
            Point::new(0, 0).into(),
        ])),
        (_, Phase::Fill) => Command::Fill(Box::new(
            Bingo::new(bingo::Setup::deal(kind.into()))
                .card(Seat::First)
                .clone(),
        )),
        (_, Phase::Choose(choices)) => Command::Choose(*pick.get(&choices)),
        _ if moves.is_empty() => Command::Undo,
        _ => Command::Move(*pick.get(&moves)),
    }
}

/// All that two matches must share to go on alike.
fn state(game: &Match, now: Duration) -> impl PartialEq + std::fmt::Debug + use<> {
    let record = game.record();
    let times = game.clocks(now).map(|clocks| clocks.left);
    let sides = (record.players, record.names.clone(), record.seat_of(Opener));
    (
        record.position_for(Some(Opener)),
        record.acts(),
        record.phase(),
        record.to_act(),
        sides,
        times,
    )
}

proptest! {
    #![proptest_config(proptest_config(200))]

    #[test]
    fn any_run_of_commands_and_ticks_equals_a_replay_and_saves_at_every_step(
        start in any_regulated_record(),
        steps in prop::collection::vec((0..10u8, 0..24u8, any::<Index>(), 0..4500u64), 0..60),
    ) {
        let (mut game, mut now) = (Match::begin(start.clone(), NOW), NOW);
        let mut filled = Match::begin(start, NOW);
        for (who, kind, pick, milliseconds) in steps {
            now += Duration::from_millis(milliseconds);
            game.tick(now);
            let player = if who == 0 { game.record().to_act().other() } else { game.record().to_act() };
            let (before, command) = (game.clone(), command_for(game.record(), kind, pick));
            match game.apply(player, command.clone(), now) {
                Err(_) => prop_assert_eq!(&game, &before),
                Ok(MatchEvent::Filled) => prop_assert!(filled.apply(player, command, NOW).is_ok()),
                Ok(_) => {}
            }

            let mut put_away = game.clone();
            put_away.pause(now);
            let text = save::write(&Document { turn: put_away.turn().clone(), ..put_away.record().clone().into() });
            let read = save::read(&text).unwrap();
            let loaded = Match::restore(read.record, read.turn, NOW);
            let (stored, read) = (put_away.record(), loaded.record());
            prop_assert_eq!((stored.outcome(), put_away.turn().draw_offer), (read.outcome(), loaded.turn().draw_offer), "{}", text);
            prop_assert_eq!(state(&loaded, NOW), state(&put_away, now), "{}", text);

            // A balanced opening's stones belong to no player, so there is nobody to replay them.
            if stored.regulations().opening == OpeningRule::Balanced {
                continue;
            }
            let (mut fresh, mut at) = (filled.clone(), NOW);
            for act in stored.acts() {
                let (command, taken) = match act {
                    Act::Step(step) => (Command::Move(step.mv), step.milliseconds),
                    Act::Decision(Decision { choice: Choice::Offer(point), milliseconds, .. }) => (Command::Move(point.into()), milliseconds),
                    Act::Decision(made) => (Command::Choose(made.choice), made.milliseconds),
                };
                at += Duration::from_millis(taken.into());
                prop_assert_eq!(fresh.apply(act.by(), command, at), Ok(MatchEvent::Acted(act)));
            }
            at += Duration::from_millis(put_away.turn().milliseconds.into());
            prop_assert_eq!(fresh.tick(at), matches!(stored.ending(), Some(Ending::Time(_))));
            if stored.ending().is_none() {
                prop_assert_eq!(state(&fresh, at), state(&put_away, now));
            }
        }
    }
}
