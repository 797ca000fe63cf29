//! The course: short lessons that are played on a board.
//!
//! `assets/lessons.toml` has the positions, and each language's `lessons.toml` the words.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Exercise, Goal, MistakeKind};
use crate::games::bingo::{self, Bingo, Card};
use crate::games::gomoku::{self, Gomoku, Stone};
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::games::{AnyGame, AnyMove, Game, GameKind, History, Point};
use crate::text::Phrase;

pub(crate) struct Lesson {
    name: String,
    pub(crate) steps: Vec<Step>,
}

pub(crate) struct Step {
    pub(crate) text: Phrase,
    pub(crate) exercise: Exercise,
    /// Every right first move.
    pub(crate) answers: Vec<AnyMove>,
    pub(crate) help: Help,
}

/// How much of a step's idea is drawn on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Help {
    #[default]
    None,
    Lines,
    /// The lines, and the places to play.
    Answers,
}

#[derive(Deserialize)]
struct File {
    cards: [Vec<u8>; 2],
    lesson: Vec<LessonEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonEntry {
    name: String,
    game: String,
    step: Vec<StepEntry>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StepEntry {
    goal: String,
    help: Help,
    board: String,
    rule: Option<String>,
    white_to_move: bool,
    lines: Option<u8>,
    moves: String,
    answers: String,
    wrong: String,
}

impl Lesson {
    pub(crate) fn game(&self) -> GameKind {
        self.steps[0].exercise.position().kind()
    }

    /// What the player's progress knows it by.
    pub(crate) fn id(&self) -> String {
        format!("lesson-{}", self.name)
    }

    pub(crate) fn title(&self) -> Phrase {
        message(&self.name, "title")
    }

    /// The idea to remember.
    pub(crate) fn summary(&self) -> Phrase {
        message(&self.name, "summary")
    }

    fn read(entry: LessonEntry, cards: &[Vec<u8>; 2]) -> Option<Self> {
        let read_step = |(number, step): (usize, &StepEntry)| {
            let text = message(&entry.name, &format!("step{number}"));
            step.read(step.start(entry.game.parse().ok()?, cards)?, text)
        };
        let steps = (1..)
            .zip(&entry.step)
            .map(read_step)
            .collect::<Option<_>>()?;
        Some(Self {
            name: entry.name,
            steps,
        })
    }
}

fn message(lesson: &str, part: &str) -> Phrase {
    Phrase::Keyed {
        key: format!("course.{lesson}.{part}").into(),
        arguments: Vec::new(),
    }
}

fn parse_moves(game: &AnyGame, names: &str) -> Option<Vec<AnyMove>> {
    names
        .split_whitespace()
        .map(|name| game.parse_move(name).ok())
        .collect()
}

impl StepEntry {
    fn rows(&self) -> Vec<&str> {
        self.board.split_whitespace().collect()
    }

    fn start(&self, game: GameKind, cards: &[Vec<u8>; 2]) -> Option<AnyGame> {
        Some(match game {
            GameKind::Bingo => {
                let setup =
                    bingo::Setup::new(Card::new(&cards[0]).ok()?, Card::new(&cards[1]).ok()?);
                Bingo::new(setup.with_lines(self.lines.unwrap_or(1)).ok()?).into()
            }
            GameKind::TicTacToe => TicTacToe::new(Mark::X).into(),
            GameKind::Gomoku => {
                let rule = self.rule.as_deref().map(str::parse).transpose().ok()?;
                let first = Stone::BOTH[usize::from(self.white_to_move)];
                Gomoku::new(
                    gomoku::Setup::of_diagram(&self.rows(), rule.unwrap_or_default(), first)
                        .ok()?,
                )
                .into()
            }
        })
    }

    fn read(&self, start: AnyGame, text: Phrase) -> Option<Step> {
        let (moves, mut answers) = (
            parse_moves(&start, &self.moves)?,
            parse_moves(&start, &self.answers)?,
        );
        answers.extend(
            Point::marked_in(&self.rows(), '*')
                .into_iter()
                .map(AnyMove::from),
        );
        let mut history = History::new(start);
        moves.into_iter().try_for_each(|mv| history.play(mv)).ok()?;
        if let wrong @ [_, ..] = &parse_moves(history.position(), &self.wrong)?[..] {
            answers = history.position().legal_moves();
            answers.retain(|mv| !wrong.contains(mv));
        }
        let goal = match self.goal.as_str() {
            "defend" => Goal::defend(history.position().kind()),
            "make a four" => Goal::MakeFour,
            "make an open three" => Goal::MakeOpenThree,
            other => Goal::WinWithin(2 * other.strip_prefix("win in ")?.parse::<u32>().ok()? - 1),
        };
        let exercise = Exercise {
            history,
            goal,
            line: vec![*answers.first()?],
        };
        Some(Step {
            text,
            exercise,
            answers,
            help: self.help,
        })
    }
}

/// Every lesson, in the order of the course.
pub(crate) fn lessons() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        let file: File = toml::from_str(include_str!("../../assets/lessons.toml"))
            .expect("the tests read the course");
        let read = |entry| Lesson::read(entry, &file.cards).expect("the tests read every lesson");
        file.lesson.into_iter().map(read).collect()
    });
    &LESSONS
}

/// The index of the lesson that teaches how to avoid a kind of mistake.
pub(crate) fn lesson_for(game: GameKind, mistake: MistakeKind) -> Option<usize> {
    use MistakeKind::*;
    let name = match (game, mistake) {
        (GameKind::Bingo, MissedLine | MissedAttack) => "bingo_line",
        (GameKind::Bingo, _) => "bingo_danger",
        (GameKind::TicTacToe, MissedLine) => "three",
        (GameKind::TicTacToe, LeftLastPlace) => "block_two",
        (GameKind::TicTacToe, MissedFork | MissedAttack) => "fork",
        (GameKind::TicTacToe, _) => "stop_fork",
        (GameKind::Gomoku, MissedLine) => "five",
        (GameKind::Gomoku, MissedOpenFour) => "open_four",
        (GameKind::Gomoku, MissedFork) => "double_three",
        (GameKind::Gomoku, MissedAttack) => "by_fours",
        (GameKind::Gomoku, LeftLastPlace) => "block_four",
        (GameKind::Gomoku, LeftOpenThree) => "block_three",
        (GameKind::Gomoku, AllowedFork) => "stop_double",
        (GameKind::Gomoku, _) => "which_end",
    };
    lessons().iter().position(|lesson| lesson.name == name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::{Budget, Cancel};
    use crate::coach::{Coach, Judgement, Try};

    #[test]
    fn the_engine_accepts_exactly_the_listed_answers() {
        let mut disagreements = Vec::new();
        for lesson in lessons() {
            for (
                number,
                Step {
                    exercise, answers, ..
                },
            ) in (1..).zip(&lesson.steps)
            {
                let before = exercise.position();
                let is_right = |&mv: &AnyMove| {
                    let attempt = Try {
                        before: before.clone(),
                        goal: exercise.goal,
                        mv,
                        known: Vec::new(),
                    };
                    let judgement =
                        Coach::default().judge(&attempt, &Budget::nodes(0), &Cancel::default());
                    !matches!(judgement, Judgement::Wrong { .. })
                };
                let right = Vec::from_iter(before.legal_moves().into_iter().filter(is_right));
                if right.len() != answers.len()
                    || answers.iter().any(|mv| !right.contains(mv))
                    || right == before.legal_moves()
                {
                    let names = Vec::from_iter(right.iter().map(|&mv| before.move_name(mv)));
                    disagreements.push(format!("{} {number}: {}", lesson.name, names.join(" ")));
                }
            }
        }
        assert!(disagreements.is_empty(), "{disagreements:#?}");
    }

    #[test]
    fn every_kind_of_mistake_has_a_lesson_in_its_own_game() {
        assert!(lessons().len() >= 20);
        for game in GameKind::all() {
            for &mistake in <MistakeKind as strum::VariantArray>::VARIANTS {
                assert_eq!(lessons()[lesson_for(game, mistake).unwrap()].game(), game);
            }
        }
    }
}
