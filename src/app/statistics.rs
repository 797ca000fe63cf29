//! Results against each level.

use strum::VariantArray;

use super::keys::Action;
use super::play::Play;
use super::{Controller, Input, Next, Selection, Session, StoreRequest};
use crate::coach::Tally;
use crate::games::GameKind;
use crate::referee::Difficulty;

pub(crate) struct StatisticsPage {
    pub(crate) tab: Selection,
}

impl StatisticsPage {
    /// Opens on the game with the most results.
    pub(super) fn new(session: &Session) -> Self {
        let played = |&tab: &usize| {
            let tallies = [false, true].map(|assisted| {
                session
                    .statistics
                    .tally(GameKind::VARIANTS[tab], None, assisted)
            });
            tallies.iter().map(Tally::played).sum::<u32>()
        };
        Self {
            tab: Selection::at(
                (0..GameKind::all().len())
                    .rev()
                    .max_by_key(played)
                    .unwrap_or(0),
            ),
        }
    }

    pub(crate) fn game(&self) -> GameKind {
        GameKind::VARIANTS[self.tab.row()]
    }

    pub(crate) fn suggestion(&self, session: &Session) -> Option<Difficulty> {
        session
            .statistics
            .suggestion(self.game(), session.level(self.game()))
    }
}

impl Controller for StatisticsPage {
    fn show(&mut self, session: &mut Session) {
        // Another copy of the program may have finished games meanwhile.
        session.send(StoreRequest::LoadProgress);
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Next {
        self.tab.handle_tabs(&input, GameKind::all().len());
        match input {
            Input::Action(Action::Back) => Next::Back,
            Input::Action(Action::Choose) => {
                if let Some(level) = self.suggestion(session) {
                    session.set_level(self.game(), level);
                }
                Play::from_settings(self.game(), session).begin()
            }
            _ => Next::Stay,
        }
    }
}
