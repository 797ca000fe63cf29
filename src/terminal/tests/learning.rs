//! A newcomer's way: the first game, the lessons, and learning from a lost game.

use super::rig::{Rig, opened, save};
use crate::app::attempt::{Attempt, Stage};
use crate::app::{Screen, ScreenRef, Start};
use crate::coach::lessons;
use crate::games::{AnyMove, Game, GameKind};
use crate::text::Language;

/// Black has left a three open at move 7, and loses after the next move.
pub(super) fn nearly_lost() -> Start {
    opened(&save("gomoku", "h8 g7 i9 g8 a1 g9 c3 g10", "size = 15"))
}

fn attempt(rig: &Rig) -> &Attempt {
    match rig.app.front() {
        ScreenRef::Screen(Screen::Lesson(lesson)) => &lesson.attempt,
        ScreenRef::Screen(Screen::Puzzle(puzzle)) => &puzzle.attempt,
        _ => panic!("no exercise is on the screen"),
    }
}

fn try_move(rig: &mut Rig, mv: AnyMove) -> Stage {
    let name = attempt(rig).history.position().move_name(mv);
    attempt(rig.press(&format!(":{name} Enter ~")))
        .stage
        .clone()
}

/// Plays `first`, and then what the hints say, until the exercise is over.
fn solve(rig: &mut Rig, first: AnyMove) -> Stage {
    let mut stage = try_move(rig, first);
    while stage == Stage::Choosing {
        let hint = attempt(rig.press("t ~")).hint.unwrap();
        stage = try_move(rig, hint.mv);
    }
    stage
}

#[track_caller]
fn assert_fits(rig: &mut Rig) {
    for (columns, rows) in [(40, 20), (80, 24)] {
        rig.draw(columns, rows);
        assert_eq!(rig.view.cut_off, [""; 0], "at {columns}x{rows}");
    }
    assert!(!rig.text().contains("course."), "{}", rig.text());
}

#[test]
fn one_enter_begins_a_game_and_the_question_mark_shows_its_rules() {
    let mut rig = Rig::new("", Start::Menu);
    rig.press("Enter").shows("Chick · level 1").shows("? rules");
    assert_eq!(rig.play().view.kind(), GameKind::Bingo);
    rig.press("?").shows("[Bingo]").shows("u undo");
}

#[test]
fn the_way_into_a_first_game_has_no_club_words() {
    const CLUB_WORDS: [&str; 8] = [
        "open three",
        "open four",
        "foul",
        "renju",
        "freestyle",
        "swap2",
        "taraguchi",
        "fork",
    ];
    for game in ["Bingo", "TicTacToe", "Gomoku"] {
        let mut rig = Rig::new("", Start::Menu);
        for keys in [&format!("@{game}"), "Enter", "?", "Escape Escape"] {
            let text = rig.press(keys).text().to_lowercase();
            assert!(!CLUB_WORDS.iter().any(|word| text.contains(word)), "{text}");
        }
    }
}

#[test]
fn every_lesson_is_played_to_its_end_in_every_language() {
    for language in Language::ALL {
        let mut rig = Rig::new(
            &format!("display.language = '{}'", language.tag()),
            Start::Menu,
        );
        rig.press("@Lessons Enter");
        let mut course = lessons()[0].game();
        for lesson in lessons() {
            if std::mem::replace(&mut course, lesson.game()) != course {
                rig.press("Left");
            }
            assert_fits(&mut rig);
            for step in &lesson.steps {
                assert_fits(rig.press("Enter"));
                assert_eq!(attempt(&rig).exercise, step.exercise);
                let mut wrong = step.exercise.position().legal_moves();
                wrong.retain(|mv| !step.answers.contains(mv));
                assert!(matches!(try_move(&mut rig, wrong[0]), Stage::Failed(_)));
                assert_fits(&mut rig);
                assert_eq!(attempt(rig.press("Enter")).history, step.exercise.history);
                assert_eq!(
                    solve(&mut rig, step.answers[0]),
                    Stage::Solved,
                    "{}",
                    lesson.id()
                );
                assert_fits(&mut rig);
            }
            rig.press("End Enter");
        }
        let progress = &rig.restart(Start::Menu).app.session().puzzle_progress;
        assert!(lessons().iter().all(|lesson| progress.has_finished(lesson)));
    }
}

#[test]
fn a_lost_game_shows_its_mistake_which_can_be_tried_again() {
    let mut rig = Rig::new("", nearly_lost());
    rig.press(":g11 Enter ~ ~")
        .shows("Move 7: They had three")
        .shows("A lesson on this");
    rig.press("a :c3 Enter ~");
    assert!(matches!(attempt(&rig).stage, Stage::Failed(_)));
    assert_eq!(attempt(rig.press("a :g10 Enter ~")).stage, Stage::Solved);
    rig.press("Enter")
        .click("A lesson on this")
        .shows("Block an open three");
}

#[test]
fn a_mistake_comes_back_as_a_puzzle_until_it_is_solved() {
    let mut rig = Rig::new("", nearly_lost());
    rig.press(":g11 Enter ~ ~")
        .restart(Start::Menu)
        .press("@Mistakes Enter");
    assert_eq!(attempt(rig.press(":g6 Enter ~")).stage, Stage::Solved);
    assert!(
        rig.restart(Start::Menu)
            .app
            .session()
            .own_puzzles
            .is_empty()
    );
}

#[test]
fn the_mistakes_file_of_format_1_opens() {
    let mut rig = Rig::new("", Start::Menu);
    let folder = rig.folder.path().join("data");
    std::fs::create_dir_all(&folder).unwrap();
    let stored = include_str!("../../../tests/fixtures/store/mistakes-v1.jsonl");
    std::fs::write(folder.join("mistakes.jsonl"), stored).unwrap();
    rig.restart(Start::Menu)
        .press("@Mistakes Enter :g6 Enter ~");
    assert_eq!(attempt(&rig).stage, Stage::Solved);
}
