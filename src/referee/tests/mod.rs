mod club;

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::Index;

use super::Participant::{Computer, External, Human};
use super::Player::{Opener, Responder};
use super::*;
use crate::games::bingo::{Bingo, Setup};
use crate::games::gomoku::Gomoku;
use crate::games::{AnyGame, AnyView, Game, IllegalMove, Outcome, Seat};
use crate::testing::{any_start, played, proptest_config};
use crate::text::Phrase;

const LEVEL: Participant = Computer(Opponent::Level(Difficulty::EASY));
const BLACK_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8";
const NOW: Duration = Duration::ZERO;

fn gomoku(players: [Participant; 2], moves: &str) -> Record {
    Record::of(&played(Gomoku::default().into(), moves), ByPlayer(players))
}

fn resumed(record: Record, players: [Participant; 2]) -> Match {
    let identity = Identity {
        id: "new".into(),
        started: "today".into(),
    };
    let mut game = Match::restore(record, TurnState::default(), NOW);
    game.take_over(ByPlayer(players), identity);
    game
}

fn place(name: &str) -> Command {
    Command::Move(Gomoku::default().parse_move(name).unwrap().into())
}

fn line(game: &Match) -> String {
    game.record().move_names().join(" ")
}

#[test]
fn a_player_may_resign_at_any_time_but_move_only_in_turn() {
    let mut game = Match::begin(gomoku([Human; 2], "h8"), NOW);
    assert_eq!(game.waiting_for(), Some(Responder));
    assert_eq!(
        game.apply(Opener, place("a1"), NOW),
        Err(Refusal::NotYourTurn)
    );
    assert_eq!(
        game.apply(Opener, Command::Resign, NOW),
        Ok(MatchEvent::Ended)
    );
    assert_eq!(game.record().outcome(), Some(Outcome::Win(Seat::Second)));
    assert_eq!(game.waiting_for(), None);
    for command in [place("a1"), Command::Resign, Command::TakeAdvice] {
        assert_eq!(
            game.apply(Responder, command, NOW),
            Err(IllegalMove::GameOver.into())
        );
    }
}

#[test]
fn each_step_says_who_took_how_long_and_redo_keeps_that() {
    let at = Duration::from_millis;
    let mut game = Match::begin(gomoku([Human; 2], ""), at(1000));
    game.apply(Opener, place("h8"), at(1300)).unwrap();
    game.apply(Responder, place("h8"), at(1400)).unwrap_err();
    game.apply(Responder, Command::TakeAdvice, at(1500))
        .unwrap();
    game.apply(Responder, place("i9"), at(2000)).unwrap();
    game.apply(Opener, Command::Undo, at(5000)).unwrap();
    game.apply(Opener, Command::Redo, at(9000)).unwrap();
    let steps = game.record().tree().main_line();
    let steps: Vec<_> = steps.map(|step| (step.by, step.milliseconds)).collect();
    assert_eq!(steps, [(Opener, 300), (Responder, 700)]);
}

#[test]
fn undo_rests_where_a_person_is_to_move() {
    for (players, moves, left) in [
        ([Human, Human], "h8 i9", Some("h8")),
        ([Human, LEVEL], "h8 i9", Some("")),
        ([Human, LEVEL], "h8 i9 a1", Some("h8 i9")),
        ([LEVEL, Human], "h8", None),
        ([LEVEL, External], "h8 i9", Some("h8")),
    ] {
        let mut game = Match::begin(gomoku(players, moves), NOW);
        let undone = game.apply(Opener, Command::Undo, NOW);
        assert_eq!(
            undone.ok().map(|_| line(&game)).as_deref(),
            left,
            "{players:?} {moves}"
        );
        assert_eq!(game.record().assisted, left.is_some());
    }
}

#[test]
fn undo_lifts_a_resignation_alone_but_a_forfeit_with_the_move_before() {
    let forfeit = Command::Forfeit(Phrase::default());
    for (player, ending, left) in [(Opener, Command::Resign, "h8"), (Responder, forfeit, "")] {
        let mut game = Match::begin(gomoku([Human, External], "h8"), NOW);
        game.apply(player, ending, NOW).unwrap();
        game.apply(Opener, Command::Undo, NOW).unwrap();
        assert_eq!(
            (line(&game).as_str(), game.record().outcome()),
            (left, None)
        );
    }
}

#[test]
fn undo_makes_a_new_game_of_one_that_was_opened_finished() {
    let mut finished = gomoku([Human, External], BLACK_WINS);
    finished.id = Some("old".into());
    finished.names[Responder] = "mine.py".into();
    let mut game = resumed(finished, [Human, LEVEL]);
    assert_eq!(game.record().name_or_kind(Responder), "mine.py");
    game.apply(Opener, Command::Undo, NOW).unwrap();
    let record = game.record();
    assert_eq!(record.id.as_deref(), Some("new"));
    assert_eq!(record.name_or_kind(Responder), "easy");
}

#[test]
fn a_view_holds_only_the_cards_that_its_viewer_may_see() {
    let cards = |record: &Record, viewer| match record.position_for(viewer) {
        AnyView::Bingo(view) => view.cards.0.map(|card| card.is_some()),
        other => panic!("{other:?}"),
    };
    let hidden = AnyGame::from(Bingo::new(Setup::deal(1).with_hidden(true)));
    for (players, onlooker) in [
        ([Human, Human], false),
        ([Human, LEVEL], false),
        ([LEVEL; 2], true),
    ] {
        let mut record = Record::new(hidden.clone(), ByPlayer(players));
        assert_eq!(cards(&record, Some(Opener)), [true, false]);
        assert_eq!(cards(&record, Some(Responder)), [false, true]);
        assert_eq!(cards(&record, None), [onlooker; 2]);
        assert_eq!(record.public_history().is_some(), onlooker);
        record.end(Ending::Resignation(Opener)).unwrap();
        assert_eq!(cards(&record, Some(Opener)), [true; 2]);
    }
}

#[test]
fn undo_forgets_a_bare_move_but_keeps_one_with_a_comment_as_a_variation() {
    let mut record = gomoku([Human; 2], "h8 i9 j10");
    let second = record.tree().lines()[0].nodes[1];
    record.set_comment(second, "good".into());
    let before = record.clone();
    let mut game = Match::begin(record, NOW);
    (0..2).for_each(|_| drop(game.apply(Opener, Command::Undo, NOW)));
    let follows = |game: &Match| game.turn().redo_all(game.record()).covers(&before);
    assert!(follows(&game) && !game.record().covers(&before));
    game.apply(Responder, place("g7"), NOW).unwrap();
    let tree = game.record().tree();
    assert_eq!((line(&game).as_str(), tree.moves()), ("h8 g7", 3));
    assert_eq!(tree.comment(tree.lines()[1].nodes[0]), Some("good"));
    assert!(!follows(&game));
}

#[test]
fn a_record_covers_only_what_it_holds_of_the_same_game() {
    let with_id = |id: &str, moves| {
        let mut record = gomoku([Human; 2], moves);
        record.id = Some(id.into());
        record
    };
    let long = with_id("a", "h8 i9");
    assert!(long.covers(&with_id("a", "h8")) && long.covers(&gomoku([Human; 2], "h8")));
    for other in [
        with_id("a", "h8 i9 a1"),
        with_id("a", "h8 a1"),
        with_id("b", "h8"),
    ] {
        assert!(!long.covers(&other), "{other:?}");
    }
    let mut branched = with_id("a", "a1");
    branched.add_variation(NodeId::START, long.moves()).unwrap();
    assert!(
        !branched.covers(&long),
        "the main line would be lost among the variations"
    );
}

proptest! {
    #![proptest_config(proptest_config(300))]

    #[test]
    fn any_commands_from_either_player_equal_a_fresh_replay(
        start in any_start(),
        players in prop::array::uniform2(prop::sample::select(vec![Human, LEVEL])),
        commands in prop::collection::vec((any::<bool>(), 0..12u8, any::<Index>()), 0..120),
    ) {
        let mut game = Match::begin(Record::new(start.clone(), ByPlayer(players)), NOW);
        let all_moves = start.legal_moves();
        for (is_opener, kind, pick) in commands {
            let command = match kind {
                0 | 1 => Command::Undo,
                2 => Command::Redo,
                3 => Command::Resign,
                _ => Command::Move(*pick.get(&all_moves)),
            };
            let before = game.clone();
            if game.apply(if is_opener { Opener } else { Responder }, command, NOW).is_err() {
                prop_assert_eq!(&game, &before);
            }
            let (record, mut fresh) = (game.record(), start.clone());
            for step in record.tree().main_line() {
                prop_assert_eq!(record.seat_of(step.by), fresh.to_move());
                fresh.play(step.mv).unwrap();
            }
            prop_assert_eq!(record.secret_history().position(), &fresh);
            prop_assert_eq!(record.tree().moves(), record.moves().len());
            prop_assert_eq!(game.waiting_for().is_some(), fresh.outcome().is_none() && record.ending().is_none());
        }
    }
}
