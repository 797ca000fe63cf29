//! What outlives any one screen.

use std::collections::HashMap;
use std::time::Duration;

use rand::{RngExt, SeedableRng};

use super::play::Scores;
use super::{Answer, Effect, Errand, Job, Surroundings, Ticket};
use crate::ai::Random;
use crate::coach::{PuzzleProgress, Statistics};
use crate::formats::Record;
use crate::games::GameKind;
use crate::referee::Difficulty;
use crate::store::{Change, Settings};
use crate::text::{Language, Phrase, ToPhrase};

pub(crate) struct Session {
    pub(crate) settings: Settings,
    pub(crate) statistics: Statistics,
    pub(crate) puzzle_progress: PuzzleProgress,
    /// The game that Continue brings back.
    pub(crate) latest: Option<Record>,
    /// That game was opened from elsewhere, and no move has yet put it in its slot.
    latest_is_unsaved: bool,
    pub(crate) scores: Scores,
    pub(crate) themes: Vec<String>,
    pub(crate) today: u64,
    /// Shown above the status line until the next key.
    pub(crate) notices: Vec<(Tone, Phrase)>,
    /// Difficulties chosen on the menu. They last for this run.
    levels: HashMap<GameKind, Difficulty>,
    system_language: Language,
    random: Random,
    last_ticket: Ticket,
    awaiting_answer: bool,
    effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    News,
    Warning,
}

impl Session {
    pub(super) fn new(settings: Settings, surroundings: Surroundings) -> Self {
        let Surroundings {
            seed,
            latest,
            themes,
            today,
            warnings,
            language,
        } = surroundings;
        Self {
            settings,
            statistics: Statistics::default(),
            puzzle_progress: PuzzleProgress::default(),
            latest,
            latest_is_unsaved: false,
            scores: Scores::default(),
            themes,
            today,
            notices: warnings
                .into_iter()
                .map(|warning| (Tone::Warning, warning))
                .collect(),
            levels: HashMap::new(),
            system_language: language,
            random: Random::seed_from_u64(seed),
            last_ticket: Ticket::default(),
            awaiting_answer: false,
            effects: Vec::new(),
        }
    }

    pub(crate) fn language(&self) -> Language {
        self.settings
            .display
            .language
            .unwrap_or(self.system_language)
    }

    pub(crate) fn level(&self, game: GameKind) -> Difficulty {
        self.levels
            .get(&game)
            .copied()
            .unwrap_or(self.settings.difficulty(game))
    }

    pub(super) fn set_level(&mut self, game: GameKind, level: Difficulty) {
        self.levels.insert(game, level);
    }

    /// Puts a change from the settings screen into force, and into the file.
    pub(super) fn change_setting(&mut self, change: Change) {
        change.apply_to(&mut self.settings);
        self.levels
            .retain(|&game, _| !change.key.is_difficulty_of(game));
        self.send(Errand::WriteSetting(change));
    }

    pub(super) fn fresh_seed(&mut self) -> u64 {
        self.random.random()
    }

    /// How long the computer waits, at least, before its move appears.
    pub(super) fn beat(&self) -> Duration {
        Duration::from_millis(if self.settings.display.animations {
            400
        } else {
            120
        })
    }

    pub(super) fn tell(&mut self, news: impl ToPhrase) {
        self.notice(Tone::News, news.to_phrase());
    }

    pub(super) fn warn(&mut self, warning: impl ToPhrase) {
        self.notice(Tone::Warning, warning.to_phrase());
    }

    fn notice(&mut self, tone: Tone, text: Phrase) {
        let notice = (tone, text);
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    pub(super) fn clear_notices(&mut self) {
        self.notices.clear();
    }

    pub(crate) fn is_thinking(&self) -> bool {
        self.awaiting_answer
    }

    pub(super) fn think(&mut self, job: Job) {
        self.last_ticket = self.last_ticket.next();
        self.awaiting_answer = true;
        self.effects.push(Effect::Think(
            self.last_ticket,
            Box::new(job),
            self.settings.budget(),
        ));
    }

    pub(super) fn stop_thinking(&mut self) {
        if std::mem::take(&mut self.awaiting_answer) {
            self.effects.push(Effect::StopThinking);
        }
    }

    /// Whether this answer is still wanted.
    pub(super) fn redeem(&mut self, ticket: Ticket, answer: &Answer) -> bool {
        let wanted = self.awaiting_answer && ticket == self.last_ticket;
        if wanted {
            self.awaiting_answer = matches!(answer, Answer::Assessed { .. });
        }
        wanted
    }

    pub(super) fn send(&mut self, errand: Errand) {
        self.effects.push(Effect::Store(Box::new(errand)));
    }

    /// Lets Continue bring back a game that has only been opened. It is written on quitting, so
    /// that leafing through old games does not copy each of them.
    pub(super) fn offer(&mut self, record: &Record) {
        if self.latest.as_ref() != Some(record) {
            (self.latest, self.latest_is_unsaved) = (Some(record.clone()), true);
        }
    }

    /// Keeps a game for Continue, or among the finished ones.
    pub(super) fn autosave(&mut self, record: &Record) {
        self.send(Errand::Autosave(record.clone()));
        self.latest_is_unsaved = false;
        if record.history.outcome().is_none() {
            self.latest = Some(record.clone());
        } else {
            self.latest = None;
            self.send(Errand::FindLatest);
            self.send(Errand::LoadProgress);
        }
    }

    pub(super) fn quit(&mut self) {
        if let Some(record) = self.latest.clone().filter(|_| self.latest_is_unsaved) {
            self.autosave(&record);
        }
        self.effects.push(Effect::Quit);
    }

    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}
