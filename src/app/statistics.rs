//! Results against each level, for one variant of one game at a time.

use strum::VariantArray;

use super::play::Play;
use super::selection::cycle;
use super::{Controller, Input, Selection, Session, StoreRequest, Transition};
use crate::games::GameKind;
use crate::keys::{Action, DOWN, UP};
use crate::referee::{Difficulty, Variant};

pub(crate) struct StatisticsPage {
    pub(crate) variant: Variant,
}

impl StatisticsPage {
    pub(super) fn new(session: &Session) -> Self {
        Self::most_played(GameKind::all(), session)
    }

    fn most_played(games: impl Iterator<Item = GameKind>, session: &Session) -> Self {
        let statistics = &session.statistics;
        let played = |&variant: &Variant| {
            [false, true]
                .map(|assisted| statistics.tally(variant, None, assisted).played())
                .iter()
                .sum::<u32>()
        };
        let variants = Vec::from_iter(games.flat_map(|game| statistics.variants(game)));
        Self {
            variant: variants
                .into_iter()
                .rev()
                .max_by_key(played)
                .unwrap_or(Variant::TicTacToe),
        }
    }

    pub(crate) fn game(&self) -> GameKind {
        self.variant.game()
    }

    pub(crate) fn tab(&self) -> usize {
        Selection::of(GameKind::VARIANTS, &self.game()).row()
    }

    pub(crate) fn suggestion(&self, session: &Session) -> Option<Difficulty> {
        session.suggested_level(self.variant)
    }
}

impl Controller for StatisticsPage {
    fn show(&mut self, session: &mut Session) {
        // Another copy of the program may have finished games meanwhile.
        session.send(StoreRequest::LoadProgress);
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        let variants = session.statistics.variants(self.game());
        match input {
            Input::Action(Action::Back) => return Transition::Back,
            Input::Action(Action::Choose) => {
                if let Some(level) = self.suggestion(session) {
                    session.set_level(self.game(), level);
                }
                return Play::of_variant(self.variant, session).begin();
            }
            Input::Action(UP) => self.variant = cycle(&variants, &self.variant, -1),
            Input::Action(DOWN) => self.variant = cycle(&variants, &self.variant, 1),
            input => {
                let mut tab = Selection::at(self.tab());
                tab.handle_tabs(&input, GameKind::VARIANTS.len());
                if tab.row() != self.tab() {
                    *self =
                        Self::most_played(std::iter::once(GameKind::VARIANTS[tab.row()]), session);
                }
            }
        }
        Transition::Stay
    }
}
