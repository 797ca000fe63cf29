//! A seeded monkey at the keyboard and the mouse, with a worker whose answers come late.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::gallery::SEVERAL_GAMES;
use super::rig::TRUE_COLOUR;
use crate::ai::{Budget, Cancel, Random};
use crate::app::{
    Answer, App, Effect, Environment, Event, Input, Source, Start, StoreReply, StoreRequest, Task,
    TaskId,
};
use crate::coach::{Assessment, Evaluation, Finding, Hint, Judgement, Reason};
use crate::document::{BadMove, FileId, GameFolder};
use crate::formats::{ReadOptions, read, save};
use crate::games::{AnyMove, Game, GameKind};
use crate::keys::{Action, Key};
use crate::referee::Severity;
use crate::referee::{Command, Phase, Record};
use crate::runtime::TaskRunner;
use crate::store::{GameFile, Settings};
use crate::text::{Language, ToPhrase};
use crate::ui::{self, Themes, View};

const STEPS: usize = 100_000;
const SCREENS: usize = 14;

struct Monkey {
    app: App,
    view: View,
    random: Random,
    /// Requests old and new; any of them may be answered at any time.
    tasks: Vec<(TaskId, Task)>,
    saved: Vec<Record>,
    finished: HashSet<GameKind>,
    now: Duration,
}

impl Monkey {
    fn key(&mut self) -> Key {
        use Key::*;
        let common = [Enter, Enter, Enter, Up, Down, Down, Left, Right];
        let rare = [
            Escape,
            Escape,
            Backspace,
            Tab,
            Home,
            End,
            PageUp,
            PageDown,
            Key::INTERRUPT,
        ];
        let typed: Vec<char> = "=-bcefxdurtvapsSongy?:h8 12390ｕห\u{e35}五\u{1b}/."
            .chars()
            .collect();
        match self.random.random_range(0..20) {
            0 => *rare.choose(&mut self.random).unwrap(),
            1..=3 => Char(*typed.choose(&mut self.random).unwrap()),
            _ => *common.choose(&mut self.random).unwrap(),
        }
    }

    /// Chance alone seldom reaches the screens that are two menus in.
    fn start_from_the_menu(&mut self) {
        self.send(Event::Click(Input::Action(Action::MainMenu)));
        for _ in 0..self.random.random_range(0..=2) {
            for _ in 0..self.random.random_range(0..8) {
                self.send(Event::Key(Key::Down));
            }
            self.send(Event::Key(Key::Enter));
        }
    }

    fn resize_and_click(&mut self) {
        let (columns, rows) = match self.random.random_range(0..20) {
            0 => (
                self.random.random_range(0..=250),
                self.random.random_range(0..=70),
            ),
            _ => (
                self.random.random_range(38..=84),
                self.random.random_range(19..=25),
            ),
        };
        self.view.capabilities.wide_symbols = self.random.random_bool(0.1);
        ui::draw(
            &self.app,
            &mut self.view,
            &mut Buffer::empty(Rect::new(0, 0, columns, rows)),
            Instant::now(),
        );
        for _ in 0..2 {
            // The second click lands on a frame that is out of date.
            let column = self.random.random_range(0..=columns);
            let row = self.random.random_range(0..=rows);
            if let Some(input) = self.view.input_at(column, row) {
                self.send(Event::Click(input));
            }
        }
    }

    fn answer(&mut self) {
        let is_late = self.random.random_bool(0.2);
        let Some((task_id, task)) = (if is_late && !self.tasks.is_empty() {
            Some(self.tasks.remove(0))
        } else {
            self.tasks.pop()
        }) else {
            return;
        };
        let random = &mut self.random;
        let answers = match task {
            Task::Move {
                player, situation, ..
            } => {
                let (view, phase) = (&situation.view, &situation.phase);
                let is_due = |&mv: &AnyMove| {
                    view.as_gomoku()
                        .zip(mv.try_into().ok())
                        .is_none_or(|(game, point)| phase.check_placement(game, point).is_ok())
                };
                let command = match phase {
                    _ if situation.is_offered_draw => Command::AcceptDraw,
                    Phase::Choose(choices) => Command::Choose(*choices.choose(random).unwrap()),
                    _ => Command::Move(
                        view.legal_moves()
                            .into_iter()
                            .filter(is_due)
                            .choose(random)
                            .unwrap(),
                    ),
                };
                vec![Answer::Turn(player, command)]
            }
            Task::Opening(board, _) => vec![Answer::Opening(board.legal_moves()[..4].to_vec())],
            Task::Advise(situation) => match situation.phase {
                Phase::Choose(choices) => vec![Answer::Choice(choices[0])],
                _ => {
                    let mv = situation.view.legal_moves().choose(random).copied();
                    vec![Answer::Hint(mv.map(|mv| Hint {
                        mv,
                        reason: Reason::BestFound,
                    }))]
                }
            },
            Task::Hint(position) if position.kind() == GameKind::Bingo => vec![Answer::Hint(None)],
            task @ (Task::Hint(_) | Task::Takeaway { .. }) => {
                let mut answers = Vec::new();
                TaskRunner::default().run(task, &Budget::nodes(1), &Cancel::default(), |answer| {
                    answers.push(answer)
                });
                answers
            }
            Task::Review { history, .. } => {
                let chance = |moves| Finding::Chance {
                    moves,
                    chance: random.random(),
                };
                let chances = Vec::from_iter((0..=history.moves().len()).map(chance));
                let bad_moves = (0..history.moves().len()).step_by(3).map(|index| {
                    let better = history.position_after(index).legal_moves()[..1].to_vec();
                    BadMove {
                        index,
                        severity: Severity::Blunder,
                        better,
                        missed_win: false,
                        punishment: Vec::new(),
                    }
                });
                let findings = chances
                    .into_iter()
                    .chain([Finding::BadMoves(bad_moves.collect()), Finding::Finished]);
                findings
                    .map(Answer::Reviewed)
                    .chain([Answer::Done])
                    .collect()
            }
            Task::Evaluate(position) => {
                let candidate = |mv| Assessment {
                    chance: random.random(),
                    line: vec![mv],
                    forced: None,
                    length: 0,
                };
                let moves = position
                    .legal_moves()
                    .into_iter()
                    .take(3)
                    .map(candidate)
                    .collect();
                vec![Answer::Evaluated(Evaluation {
                    moves,
                    depth: Some(3),
                })]
            }
            Task::Retry { .. } => vec![Answer::Retry(random.random())],
            Task::Judge { mut attempt, .. } => {
                attempt.before.play(attempt.mv).unwrap();
                vec![Answer::Judged(
                    match attempt.before.legal_moves().choose(random) {
                        Some(&defence) if random.random() => Judgement::Continue {
                            line: vec![defence],
                            win_in: 3,
                        },
                        Some(&defence) if random.random() => Judgement::Wrong {
                            refutation: vec![defence],
                        },
                        _ => Judgement::Solved,
                    },
                )]
            }
        };
        for answer in answers {
            self.send(Event::Answer(task_id, answer));
        }
    }

    fn send(&mut self, event: Event) {
        self.now += Duration::from_millis(self.random.random_range(0..900));
        for effect in self.app.update(event, self.now) {
            match effect {
                Effect::Think(task_id, task, _) => self.tasks.push((task_id, *task)),
                Effect::Store(request) => self.store(*request),
                Effect::StopThinking(_)
                | Effect::Copy(_)
                | Effect::Lobby(_)
                | Effect::Host(_)
                | Effect::StopHosting
                | Effect::Quit => {}
            }
        }
    }

    fn store(&mut self, request: StoreRequest) {
        let news = match request {
            StoreRequest::Autosave(record)
            | StoreRequest::Save(record)
            | StoreRequest::AutosaveAnalysis(record) => {
                // Reading replays the moves through the rules.
                let read = save::read(&save::write(&record)).expect("only legal games are stored");
                assert_eq!(
                    read.record.secret_history().position(),
                    record.record.secret_history().position()
                );
                if record.record.is_over() {
                    self.finished.insert(record.kind());
                }
                self.saved.truncate(20);
                return self.saved.insert(0, read.record);
            }
            StoreRequest::List => {
                let file = |index: usize| GameFile {
                    id: FileId {
                        subfolder: GameFolder::Saved,
                        file_name: "五\u{e33}".repeat(index).into(),
                    },
                    modified: std::time::UNIX_EPOCH,
                };
                StoreReply::Listed((0..self.saved.len()).map(file).collect())
            }
            StoreRequest::Preview(mut files) => {
                StoreReply::Previewed(files.remove(0), Ok(Box::new(self.saved[0].clone().into())))
            }
            StoreRequest::Open(source @ Source::Pasted(_), _) if self.random.random_bool(0.2) => {
                let options = ReadOptions {
                    lists: true,
                    ..ReadOptions::default()
                };
                StoreReply::Opened(
                    source,
                    Box::new(read(SEVERAL_GAMES.as_bytes(), &options).unwrap()),
                )
            }
            StoreRequest::Open(source, _)
                if let Some(record) = self.saved.choose(&mut self.random) =>
            {
                let opened = read(
                    save::write(&record.clone().into()).as_bytes(),
                    &ReadOptions::default(),
                );
                StoreReply::Opened(source, Box::new(opened.unwrap()))
            }
            _ if self.random.random_bool(0.1) => {
                StoreReply::Failed("The disk is full. ".repeat(9).to_phrase())
            }
            _ => return,
        };
        self.send(Event::Store(news));
    }
}

#[test]
fn a_hundred_thousand_events_leave_no_panic_and_only_legal_games() {
    let themes = Themes::built_in();
    let mut settings = Settings::default();
    settings.display.language.0 = Some(Language::English);
    let environment = Environment {
        themes: themes.names(),
        ..Environment::default()
    };
    let mut monkey = Monkey {
        app: App::new(settings, environment, Start::Menu).0,
        view: View::new(TRUE_COLOUR, themes),
        random: Random::seed_from_u64(6),
        tasks: Vec::new(),
        saved: Vec::new(),
        finished: HashSet::new(),
        now: Duration::ZERO,
    };
    let mut visited = HashSet::new();
    for _ in 0..STEPS {
        match monkey.random.random_range(0..200) {
            0 => monkey.start_from_the_menu(),
            1 => monkey.send(Event::Paste("g\ry\x1b五".repeat(300))),
            2..=20 => monkey.resize_and_click(),
            21..=60 => monkey.answer(),
            _ => {
                let key = monkey.key();
                monkey.send(Event::Key(key));
            }
        }
        visited.insert(monkey.app.front().kind());
    }
    assert_eq!(
        (visited.len(), monkey.finished.len()),
        (SCREENS, GameKind::all().len()),
        "{visited:?}"
    );
}
