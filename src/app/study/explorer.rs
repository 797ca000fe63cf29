//! The panel of the analysis board that shows what a collection's games played here.

use std::sync::Arc;

use super::{Focus, Study};
use crate::app::popup::{Choice, Dialog, Purpose};
use crate::app::selection::Pick;
use crate::app::{AppMode, Input, Selection, Session, Source, Transition};
use crate::document::Document;
use crate::explorer::{Explorer, Filter, Findings, NextMove};
use crate::games::AnyGame;
use crate::games::gomoku::{Gomoku, Setup, Stone, Symmetry};
use crate::keys::{Action, DOWN, RIGHT, UP};
use crate::text::{printable, tr};

/// These reuse `g` and `p`, which have no other use on the analysis board.
pub(crate) const EXPLORE: Action = Action::GiveUp;
pub(crate) const CHOOSE_GAMES: Action = Action::Pause;

#[derive(Default)]
pub(crate) struct ExplorerPanel {
    pub(crate) findings: Findings,
    /// A row for each next move, and then one for each game.
    pub(crate) selection: Selection,
}

impl ExplorerPanel {
    pub(crate) fn selected_move(&self) -> Option<&NextMove> {
        self.findings.next.get(self.selection.row())
    }

    /// The selected game's index in the catalogue.
    pub(crate) fn selected_game(&self) -> Option<usize> {
        let row = self.selection.row().checked_sub(self.findings.next.len())?;
        self.findings.games.get(row).copied()
    }
}

fn current_filter(session: &Session) -> Filter {
    let explorer = session.explorer.as_ref();
    explorer.map(|it| it.filter().clone()).unwrap_or_default()
}

impl Study {
    /// An empty board with the panel open.
    pub(in crate::app) fn exploring(setup: Setup) -> Self {
        Self {
            explorer: Some(ExplorerPanel::default()),
            focus: Focus::Explorer,
            ..Self::from_position(Gomoku::new(setup).into())
        }
    }

    /// Opens a game where it reaches `position`. Only a library is turned to fit, since a game's
    /// comments and reviews name its moves as they were played.
    pub(in crate::app) fn at_position(
        document: Document,
        position: &AnyGame,
        session: &mut Session,
    ) -> Self {
        let mut study = Self::of(document, usize::MAX);
        let found = position
            .as_gomoku()
            .and_then(|game| study.record().find(game).first().copied());
        if let Some(found) = found {
            match study.is_library {
                true => study.orientation = found.symmetry,
                false if found.symmetry != Symmetry::default() => {
                    session.tell(tr!("explorer.turned"))
                }
                false => {}
            }
            study.move_to(found.node);
        }
        study
    }

    /// Searches the collection for the position shown, if the panel is open.
    pub(in crate::app) fn search(&mut self, session: &Session) {
        if let (Some(panel), Some(explorer), Some(game)) = (
            &mut self.explorer,
            &session.explorer,
            self.history.position().as_gomoku(),
        ) {
            let findings = explorer.search(game);
            if findings != panel.findings {
                *panel = ExplorerPanel {
                    findings,
                    selection: Selection::default(),
                };
            }
        }
    }

    pub(super) fn handle_explorer(
        &mut self,
        input: &Input,
        session: &mut Session,
    ) -> Option<Transition> {
        match input {
            Input::Action(EXPLORE | CHOOSE_GAMES)
                if self.history.position().as_gomoku().is_none() =>
            {
                session.warn(tr!("explorer.only_gomoku"))
            }
            Input::Action(EXPLORE) if self.explorer.is_some() => {
                (self.explorer, self.focus) = (None, Focus::Board)
            }
            Input::Action(EXPLORE) => self.open_explorer(session),
            Input::Action(CHOOSE_GAMES) => {
                if self.explorer.is_none() {
                    self.open_explorer(session);
                }
                return Some(self.games_dialog(session).show());
            }
            Input::OwnGames => session.open(Source::OwnGames),
            Input::Typed(Purpose::Collection, path) => {
                session.open(Source::Collection(path.clone()))
            }
            Input::Typed(Purpose::ExploredPlayer, name) => self.set_filter(
                Filter {
                    player: name.clone(),
                    colour: None,
                    ..current_filter(session)
                },
                session,
            ),
            Input::Filter(filter) => self.set_filter(filter.clone(), session),
            Input::Row(_) | Input::Adjust(..) => self.choose_row(input, session),
            // The right arrow follows the games, as the left one steps back.
            Input::Action(
                UP | DOWN | RIGHT | Action::PageUp | Action::PageDown | Action::Choose,
            ) if self.focus == Focus::Explorer => self.choose_row(input, session),
            _ => return None,
        }
        Some(Transition::Stay)
    }

    fn open_explorer(&mut self, session: &mut Session) {
        (self.explorer, self.focus) = (Some(ExplorerPanel::default()), Focus::Explorer);
        // One's own games are read afresh, since more may have been played.
        if session
            .explorer
            .as_ref()
            .is_none_or(|it| it.catalogue().name == tr!("explorer.own_games"))
        {
            session.open(Source::OwnGames);
        }
        self.search(session);
    }

    fn set_filter(&mut self, filter: Filter, session: &mut Session) {
        if let Some(explorer) = &mut session.explorer {
            *explorer = Explorer::new(Arc::clone(explorer.catalogue()), filter);
        }
        self.search(session);
    }

    fn choose_row(&mut self, input: &Input, session: &mut Session) {
        let Some((panel, explorer)) = self.explorer.as_mut().zip(session.explorer.as_ref()) else {
            return;
        };
        let rows = panel.findings.next.len() + panel.findings.games.len();
        match (
            panel.selection.handle(input, rows),
            panel.selected_move(),
            panel.selected_game(),
        ) {
            (Some(Pick::Chosen | Pick::Adjusted(1)), Some(&NextMove { mv, .. }), _) => {
                self.play(mv, session)
            }
            (Some(Pick::Chosen), _, Some(game)) => {
                session.open(Source::Listed(Arc::clone(explorer.catalogue()), game))
            }
            _ => {}
        }
    }

    /// Offers another player, colour, rule or collection.
    fn games_dialog(&self, session: &Session) -> Dialog {
        let now = current_filter(session);
        let (name, rule) = (
            printable(&now.player),
            self.history.position().as_gomoku().map(Gomoku::rule),
        );
        let mut filters = Vec::new();
        if !now.player.is_empty() {
            filters.extend(Stone::BOTH.map(|stone| {
                (
                    tr!("explorer.player_as", name = name, colour = stone.label()),
                    Filter {
                        colour: Some(stone),
                        ..now.clone()
                    },
                )
            }));
            filters.push((
                tr!("explorer.either_colour", name = name),
                Filter {
                    colour: None,
                    ..now.clone()
                },
            ));
            filters.push((
                tr!("explorer.everybody"),
                Filter {
                    rule: now.rule,
                    ..Filter::default()
                },
            ));
        }
        filters.extend(rule.map(|own| {
            (
                tr!("explorer.only_rule", rule = own.label()),
                Filter {
                    rule,
                    ..now.clone()
                },
            )
        }));
        filters.push((
            tr!("explorer.any_rule"),
            Filter {
                rule: None,
                ..now.clone()
            },
        ));

        let mut choices = vec![Choice::new(
            tr!("explorer.one_player"),
            Input::Ask(Purpose::ExploredPlayer),
        )];
        let changes = filters.into_iter().filter(|(_, filter)| *filter != now);
        choices.extend(changes.map(|(label, filter)| Choice::new(label, Input::Filter(filter))));
        choices.extend((session.mode == AppMode::Home).then(|| {
            Choice::new(
                tr!("explorer.other_collection"),
                Input::Ask(Purpose::Collection),
            )
        }));
        choices.push(Choice::new(tr!("explorer.own_games"), Input::OwnGames));
        Dialog::menu(tr!("explorer.which_games"), choices)
    }
}
