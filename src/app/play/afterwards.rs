//! After a game: what there is to learn from it, and what to do next.

use super::Play;
use crate::app::lesson::LessonScreen;
use crate::app::puzzle::PuzzleScreen;
use crate::app::selection::Pick;
use crate::app::{Controller, Input, Selection, Session, StoreRequest, Task, Transition, review};
use crate::coach::{Mistake, OwnPuzzle, Takeaway, Verdict, lesson_for, lessons};
use crate::games::Seat;
use crate::keys::Action;
use crate::referee::Difficulty;

const MAX_STEPS: usize = 4;
/// A player who has asked for an opponent this far above their own level is not sent back down.
const MAX_DROP: u8 = 3;

/// A row of the result panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NextStep {
    /// A game against another level than this one's.
    Meet(Difficulty),
    /// The same level again, although the menu has moved on.
    Rematch(Difficulty),
    /// The lesson at this index in [`lessons`].
    Lesson(usize),
    Action(Action),
}

/// How far the coach has got with a game that ended on this screen.
#[derive(Default)]
pub(crate) enum Debrief {
    #[default]
    None,
    Wanted,
    Ready(Takeaway),
}

impl Play {
    /// Whose game the coach looks at: the user's, or of two people at one keyboard, the loser's.
    fn learner(&self) -> Option<Seat> {
        let view = &self.view;
        let loser = view.outcome?.winner().map(Seat::other);
        let seat = view.reader.map(|reader| view.seats[reader]).or(loser)?;
        view.controlled[view.player_in(seat)].then_some(seat)
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        Some(Verdict::of(self.view.outcome?, self.learner()?))
    }

    fn is_winner_here(&self) -> bool {
        let winner = self.view.outcome.and_then(|outcome| outcome.winner());
        winner.is_some_and(|seat| self.view.controlled[self.view.player_in(seat)])
    }

    pub(super) fn ask_for_takeaway(&self, session: &mut Session) {
        if let (Debrief::Wanted, Some(seat), Some(document)) =
            (&self.debrief, self.learner(), self.document())
            && let Some(history) = document.record.public_history().cloned()
        {
            session.think(Task::Takeaway {
                history,
                seat,
                opening: document.record.opening_length(),
            });
        }
    }

    pub(super) fn take_takeaway(&mut self, takeaway: Takeaway, session: &mut Session) {
        let id = self.view.id.clone().unwrap_or_default();
        let puzzle = |mistake: &Mistake| OwnPuzzle {
            id: format!("{id}-{}", mistake.index() + 1),
            exercise: mistake.exercise.clone(),
        };
        if !takeaway.mistakes.is_empty() {
            session.send(StoreRequest::AddOwnPuzzles(
                takeaway.mistakes.iter().map(puzzle).collect(),
            ));
            session.send(StoreRequest::LoadProgress);
        }
        let selected = self.next_steps(session).get(self.next_step.row()).copied();
        self.debrief = Debrief::Ready(takeaway);
        // A winner is left to enjoy the final position.
        self.shows_mistake = self.replay.is_none() && !self.is_winner_here();
        // The rows change, but the selection stays on what the user chose.
        self.next_step = Selection::of(
            &Vec::from_iter(self.next_steps(session).into_iter().map(Some)),
            &selected,
        );
    }

    pub(crate) fn mistake(&self) -> Option<&Mistake> {
        match &self.debrief {
            Debrief::Ready(takeaway) => takeaway.mistakes.first(),
            Debrief::None | Debrief::Wanted => None,
        }
    }

    /// The level to play next, if the results point to another one.
    pub(crate) fn next_opponent(&self, session: &Session) -> Option<Difficulty> {
        let played = self
            .view
            .opponent_level()
            .filter(|_| self.allows(Action::ChangePlayers))?;
        let variant = self.view.options.variant;
        let next = match session.level(variant.game()) {
            level if level == played => session.suggested_level(variant)?,
            level => level,
        };
        let fits_result = match self.verdict()? {
            Verdict::Won | Verdict::Drawn => next > played,
            Verdict::Lost => next < played && played.level() - next.level() <= MAX_DROP,
        };
        (fits_result && !matches!(self.debrief, Debrief::None)).then_some(next)
    }

    /// The level above, after a win that has not yet moved the automatic level.
    pub(crate) fn opponent_to_earn(&self, session: &Session) -> Option<Difficulty> {
        let game = self.view.kind();
        let is_on_the_way = self.verdict() == Some(Verdict::Won)
            && self.view.opponent_level() == Some(session.level(game))
            && session.settings.difficulty(game).0.is_none();
        Difficulty::new(session.level(game).level() + 1).filter(|_| is_on_the_way)
    }

    /// The few things that a finished game offers to do next, the likeliest first.
    pub(crate) fn next_steps(&self, session: &Session) -> Vec<NextStep> {
        use Action::*;
        let allowed = |action| self.allows(action).then_some(NextStep::Action(action));
        let next = self.next_opponent(session);
        let again = next
            .and(self.view.opponent_level())
            .map(NextStep::Rematch)
            .or(allowed(NewGame));
        let lesson = self
            .mistake()
            .and_then(|mistake| lesson_for(self.view.kind(), mistake.kind));
        let lesson = lesson.filter(|&index| {
            !session.puzzle_progress.has_finished(&lessons()[index]) && self.allows(MainMenu)
        });
        let retry = self.mistake().map(|_| NextStep::Action(TryAgain));
        let (play, other) =
            next.map_or((again, None), |level| (Some(NextStep::Meet(level)), again));
        let steps = [
            play,
            retry,
            lesson.map(NextStep::Lesson),
            other,
            allowed(Review),
        ];
        let mut steps = Vec::from_iter(steps.into_iter().flatten().take(MAX_STEPS - 1));
        steps.extend(allowed(Analyse).filter(|_| steps.len() < 2));
        let is_in_tournament = self.room().is_some_and(|room| room.tournament.is_some());
        if let Some(way_out) = allowed(MainMenu).or(allowed(LeaveTable)) {
            steps.insert(if is_in_tournament { 0 } else { steps.len() }, way_out);
        }
        steps
    }

    pub(super) fn handle_finished(&mut self, input: &Input, session: &mut Session) -> Transition {
        let total = self.view.moves.len();
        let at_mistake = self
            .mistake()
            .filter(|_| self.shows_mistake)
            .map(Mistake::index);
        if let Some(shown) =
            review::step_through(input, at_mistake.or(self.replay).unwrap_or(total), total)
        {
            (self.replay, self.shows_mistake) = ((shown < total).then_some(shown), false);
            return Transition::Stay;
        }
        if let (Input::Action(Action::TryAgain), Some(mistake)) = (input, self.mistake()) {
            return PuzzleScreen::of_last_game(mistake.exercise.clone()).open();
        }
        let (steps, before) = (self.next_steps(session), self.next_step);
        let pick = self.next_step.handle(input, steps.len());
        let step = steps[self.next_step.row()];
        if self.next_step != before {
            self.shows_mistake = step == NextStep::Action(Action::TryAgain)
                || self.shows_mistake && !self.is_winner_here();
        }
        match (pick, step) {
            (Some(Pick::Chosen), NextStep::Action(Action::MainMenu)) => Transition::Menu,
            (Some(Pick::Chosen), NextStep::Action(action)) => {
                self.handle(Input::Action(action), session)
            }
            (Some(Pick::Chosen), NextStep::Lesson(index)) => LessonScreen::open(index),
            (Some(Pick::Chosen), NextStep::Meet(level) | NextStep::Rematch(level)) => {
                if step == NextStep::Meet(level) && level != session.level(self.view.kind()) {
                    session.set_level(self.view.kind(), level);
                }
                self.handle(Input::PlayAgainst(level), session)
            }
            _ => Transition::Stay,
        }
    }
}
