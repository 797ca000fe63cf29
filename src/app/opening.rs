//! Handling pasted text, and choosing the screen for a game that has been opened.

use super::collection::Collection;
use super::play::Play;
use super::popup::{Popup, Purpose, ask};
use super::study::Study;
use super::{App, Screen, ScreenRef, Source, Transition};
use crate::formats::{Format, Opened};
use crate::games::GameKind;
use crate::keys::Action;
use crate::referee::Variant;
use crate::text::tr;

impl App {
    /// Treats a paste as text or as a game, never as keys, which could resign or quit.
    pub(super) fn paste(&mut self, text: &str) {
        self.session.clear_notices();
        let pasted = Source::Pasted(text.to_owned());
        let takes_games = self.takes_pasted_games() && self.reason_to_stay().is_none();
        match (&mut self.popup, self.screens.last_mut()) {
            (Some(Popup::Prompt(prompt)), _)
                if prompt.purpose == Purpose::FileToOpen && !prompt.has_room_for(text) =>
            {
                self.popup = None;
                self.session.open(pasted);
            }
            (Some(Popup::Prompt(prompt)), _) => prompt.paste(text),
            (None, Some(Screen::Collection(list))) => {
                list.edit_search(|search| search.insert(text.trim()))
            }
            (None, Some(Screen::Study(study))) if study.document.kind() != GameKind::Gomoku => {
                if !study.take_moves(text, &mut self.session) {
                    self.session.open(pasted);
                }
            }
            (None, _) if takes_games => self.session.open(pasted),
            _ => self.session.warn(tr!("frame.paste_ignored")),
        }
    }

    fn takes_pasted_games(&self) -> bool {
        matches!(
            self.screens.last(),
            None | Some(Screen::Saved(_) | Screen::Study(_) | Screen::Review(_))
        )
    }

    /// Shows a game that has been read, unless the player has left the screen that asked for it.
    pub(super) fn show_opened(&mut self, source: &Source, opened: Box<Opened>) -> Transition {
        if let (Source::Pasted(_), Some(Screen::Study(study))) = (source, self.screens.last_mut())
            && study.look_up(&opened, &mut self.session)
        {
            return Transition::Stay;
        }
        match (source, self.front()) {
            (Source::Listed(..), ScreenRef::Screen(Screen::Study(study))) => {
                let position = study.history.position().clone();
                Study::at_position(opened.document, &position, &mut self.session).open()
            }
            (Source::Stored(_) | Source::Typed(_), ScreenRef::Screen(Screen::Saved(_)))
            | (Source::Listed(..), ScreenRef::Screen(Screen::Collection(_))) => {
                self.route_opened(*opened, false)
            }
            (Source::Pasted(_), _) if self.popup.is_some() || !self.takes_pasted_games() => {
                Transition::Stay
            }
            (Source::Pasted(_), ScreenRef::Game(play)) if !play.view.is_over() => {
                let count = opened.document.record.moves().len();
                self.pasted = Some(opened);
                ask(Action::Open, tr!("file.ask_open_pasted", count = count))
            }
            (Source::Pasted(_), _) => self.route_opened(*opened, true),
            _ => Transition::Stay,
        }
    }

    /// Chooses the screen for an opened game. Several games open as a list. A game with variations,
    /// or from a website or a list, opens for analysis. Any other is continued or replayed.
    pub(super) fn route_opened(&mut self, mut opened: Opened, is_pasted: bool) -> Transition {
        let board = match self.screens.last() {
            Some(Screen::Study(study)) => Some((study.record().variant(), study.engine_is_on)),
            _ => None,
        };
        // A plain list of moves names no rule, so assume the one that the player is using.
        let usual = self.session.settings.variant(GameKind::Gomoku);
        if let Variant::Gomoku { rule, .. } = board.map_or(usual, |(variant, _)| variant)
            && is_pasted
            && !opened.has_rule
            && opened.notes.is_empty()
            && let Some(record) = opened.document.record.under_rule(rule)
        {
            (opened.document.record, opened.document.review) = (record, None);
        }
        if let Some(catalogue) = opened
            .catalogue
            .clone()
            .filter(|_| opened.games_in_file > 1)
        {
            return Screen::Collection(Collection::new(catalogue, &mut self.session)).open();
        }
        opened.notes.iter().for_each(|note| self.session.warn(note));
        let record = &opened.document.record;
        let is_for_study = opened.document.is_analysis
            || record.tree().is_annotated() && !opened.document.is_live
            || matches!(opened.format, Format::Lib | Format::Diagram)
            || opened.is_problem
            || is_pasted && opened.format != Format::Save
            || matches!(
                self.screens.last(),
                Some(Screen::Study(_) | Screen::Collection(_))
            );
        if !is_for_study || record.public_history().is_none() {
            return Play::resume(opened.document, &mut self.session).begin();
        }
        // The analysis board that this replaces has already been autosaved.
        self.screens
            .pop_if(|front| matches!(front, Screen::Study(_)));
        let starts_at_root = record.is_from_library || opened.is_problem;
        let shown = if starts_at_root {
            0
        } else {
            // A reviewed game opens at its first mark.
            let is_marked = |node| record.tree().marking(node).severity.is_some();
            record
                .tree()
                .main_nodes()
                .into_iter()
                .position(is_marked)
                .unwrap_or(record.moves().len())
        };
        let mut study = Study::of(opened.document, shown);
        // Keep the engine off for a problem, or it would show the solution.
        study.engine_is_on = board.is_none_or(|(_, is_on)| is_on) && !opened.is_problem;
        study.open()
    }
}
