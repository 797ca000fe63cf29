//! The state that all screens share: settings, notices and pending effects.

use std::time::Duration;

use rand::SeedableRng;

use super::play::Scores;
use super::popup::Typed;
use super::reading::Reading;
use super::{
    Answer, AppMode, Effect, Environment, Invitation, StoreRequest, Task, TaskId, WorkerSlot,
};
use crate::ai::Random;
use crate::coach::{OwnPuzzle, PuzzleProgress, Statistics};
use crate::document::Document;
use crate::explorer::Explorer;
use crate::games::GameKind;
use crate::lobby::{ClientMessage, GroupId};
use crate::referee::{Difficulty, Variant};
use crate::store::{Change, ChosenLevel, CustomGame, MenuChange, MenuState, Settings};
use crate::text::{Language, Phrase, ToPhrase, tr};

pub(crate) struct Session {
    pub(crate) settings: Settings,
    pub(crate) statistics: Statistics,
    pub(crate) puzzle_progress: PuzzleProgress,
    /// The player's own mistakes that are still to be solved, the latest first.
    pub(crate) own_puzzles: Vec<OwnPuzzle>,
    /// The game that Continue brings back.
    pub(crate) latest: Option<Document>,
    /// The latest autosave failed, so no message may claim that the game is saved.
    pub(crate) cannot_autosave: bool,
    /// The custom game that was started last.
    pub(crate) custom_game: Option<CustomGame>,
    pub(crate) scores: Scores,
    pub(crate) themes: Vec<String>,
    pub(crate) today: u64,
    pub(crate) mode: AppMode,
    /// The login name, with its secret, that gets a visitor their seat back.
    pub(crate) return_name: Option<String>,
    /// The address of the server's home page, if it has one.
    page_address: Option<String>,
    /// The message to show if a guest has no space to begin another game.
    pub(super) store_is_full: Option<Phrase>,
    is_visitor: bool,
    /// The invitation, while this program is hosting a friend or a party.
    pub(crate) invitation: Option<Invitation>,
    /// Shown above the status line until the next key.
    pub(crate) notices: Vec<(Tone, Phrase)>,
    /// The collection that the analysis board searches.
    pub(crate) explorer: Option<Explorer>,
    /// What has been sent off to be read, oldest first.
    pub(super) readings: Vec<Reading>,
    /// A name that was taken. It is offered again at the next prompt of its kind.
    pub(super) taken_name: Option<Typed>,
    pub(super) menu: MenuState,
    system_language: Language,
    pub(super) random: Random,
    /// When the current event arrived.
    pub(crate) now: Duration,
    tasks_started: u64,
    /// The tasks whose answers are still wanted: at most one for each worker slot.
    awaited: Vec<TaskId>,
    effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    News,
    Warning,
}

impl Session {
    pub(super) fn new(settings: Settings, environment: Environment) -> Self {
        let warnings = environment.warnings.into_iter();
        Self {
            settings,
            statistics: environment.statistics,
            own_puzzles: Vec::new(),
            puzzle_progress: PuzzleProgress::default(),
            latest: environment.latest,
            cannot_autosave: false,
            custom_game: None,
            scores: Scores::default(),
            themes: environment.themes,
            today: environment.today,
            mode: environment.mode,
            return_name: environment.return_name,
            page_address: environment.page_address,
            store_is_full: environment.store_is_full,
            is_visitor: environment.is_visitor,
            invitation: None,
            notices: warnings.map(|warning| (Tone::Warning, warning)).collect(),
            explorer: None,
            readings: Vec::new(),
            taken_name: None,
            menu: environment.menu,
            system_language: environment.language,
            random: Random::seed_from_u64(environment.seed),
            now: Duration::ZERO,
            tasks_started: 0,
            awaited: Vec::new(),
            effects: Vec::new(),
        }
    }

    pub(crate) fn language(&self) -> Language {
        self.settings
            .display
            .language
            .0
            .unwrap_or(self.system_language)
    }

    /// The link that takes a browser to a party or a tournament on this server.
    pub(crate) fn link_to(&self, group: &GroupId) -> Option<String> {
        Some(format!("{}{}", self.page_address.as_ref()?, group.path()))
    }

    pub(crate) fn level(&self, game: GameKind) -> Difficulty {
        self.menu.level(game, &self.settings, &self.statistics)
    }

    /// Another level that the latest results point to. An automatic level goes there by itself.
    pub(crate) fn suggested_level(&self, variant: Variant) -> Option<Difficulty> {
        self.settings.difficulty(variant.game()).0?;
        self.statistics
            .suggestion(variant, self.level(variant.game()))
    }

    pub(super) fn set_level(&mut self, game: GameKind, level: Difficulty) {
        let chosen = ChosenLevel {
            level,
            configured: self.settings.difficulty(game),
            after_games: self.statistics.results_of(game).count(),
        };
        self.change_menu(MenuChange::Level(game, Some(chosen)));
    }

    pub(super) fn change_menu(&mut self, change: MenuChange) {
        let before = self.menu.clone();
        self.menu.apply(change.clone());
        let is_for_this_run =
            self.settings.has_difficulty_flag && matches!(change, MenuChange::Level(..));
        if self.menu != before && !is_for_this_run {
            self.send(StoreRequest::ChangeMenu(change));
        }
    }

    /// Records a try at a puzzle or a lesson.
    pub(super) fn record_puzzle(&mut self, id: String, solved: bool) {
        self.puzzle_progress.record(&id, solved);
        self.own_puzzles.retain(|own| own.id != id || !solved);
        self.send(StoreRequest::RecordPuzzle { id, solved });
    }

    /// Applies a change from the settings screen, and writes it to the config file.
    pub(super) fn change_setting(&mut self, change: Change) {
        change.apply_to(&mut self.settings);
        let is_changed = |&game: &GameKind| {
            change.key.name == "difficulty" && change.key.game().is_none_or(|own| own == game)
        };
        for game in GameKind::all().filter(is_changed) {
            self.change_menu(MenuChange::Level(game, None));
        }
        self.send(StoreRequest::WriteSetting(change));
    }

    /// How long the computer waits, at least, before its move appears.
    pub(super) fn min_delay(&self) -> Duration {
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

    pub(super) fn clear_warnings(&mut self) {
        self.notices.retain(|(tone, _)| *tone != Tone::Warning);
    }

    pub(crate) fn is_thinking(&self, slot: WorkerSlot) -> bool {
        self.awaited.iter().any(|task_id| task_id.slot == slot)
    }

    pub(super) fn think(&mut self, task: Task) {
        self.tasks_started += 1;
        let task_id = TaskId {
            slot: task.slot(),
            number: self.tasks_started,
        };
        self.awaited.retain(|older| older.slot != task_id.slot);
        self.awaited.push(task_id);
        self.effects.push(Effect::Think(
            task_id,
            Box::new(task),
            self.settings.budget(),
        ));
    }

    pub(super) fn stop_thinking(&mut self, slot: WorkerSlot) {
        if self.is_thinking(slot) {
            self.awaited.retain(|task_id| task_id.slot != slot);
            self.effects.push(Effect::StopThinking(slot));
        }
    }

    /// Whether this answer is still wanted. A final answer also marks its task as done.
    pub(super) fn accept_answer(&mut self, task_id: TaskId, answer: &Answer) -> bool {
        let wanted = self.awaited.contains(&task_id);
        if !matches!(answer, Answer::Reviewed(_) | Answer::Evaluated(_)) {
            self.awaited.retain(|&awaited| awaited != task_id);
        }
        wanted
    }

    pub(super) fn send(&mut self, request: StoreRequest) {
        if self.is_visitor && matches!(request, StoreRequest::Save(_) | StoreRequest::SaveAs(_)) {
            self.warn(tr!("guest.visitor"));
        }
        self.effects.push(Effect::Store(Box::new(request)));
    }

    /// Autosaves a game. One that has only been looked at is not written.
    pub(super) fn autosave(&mut self, document: Document) {
        if !document.is_live {
            return;
        }
        self.send(StoreRequest::Autosave(document.clone()));
        if document.record.is_over() {
            self.forget_latest();
            self.send(StoreRequest::LoadProgress);
        } else {
            self.latest = Some(document);
        }
    }

    /// Forgets the game under Continue, and asks the disk for the latest one.
    pub(super) fn forget_latest(&mut self) {
        self.latest = None;
        self.send(StoreRequest::FindLatest);
    }

    /// Whether there is space to store another game. If not, the player is told.
    pub(super) fn check_space(&mut self) -> bool {
        self.store_is_full
            .clone()
            .map(|why| self.warn(why))
            .is_none()
    }

    pub(super) fn send_to_lobby(&mut self, request: ClientMessage) {
        self.effects.push(Effect::Lobby(request));
    }

    pub(super) fn effect(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(super) fn quit(&mut self) {
        self.effects.push(Effect::Quit);
    }

    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}
