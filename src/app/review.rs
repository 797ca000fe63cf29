//! Stepping through a game with the coach, and trying its mistakes again.

use std::collections::BTreeSet;

use super::play::Play;
use super::popup::{Choice, Dialog, Prompt, Purpose};
use super::saving::handle_saving;
use super::study::Study;
use super::{
    Answer, AppMode, Controller, Cursor, Input, Screen, Session, StoreRequest, Task, Transition,
    WorkerSlot,
};
use crate::coach::{Finding, Review};
use crate::document::{BadMove, Document};
use crate::games::{AnyGame, AnyMove, AnyView, BoardView, Game, History, Seat, Visibility};
use crate::keys::{Action, DOWN, LEFT, RIGHT, UP};
use crate::referee::{GameView, Opponent, Participant};
use crate::text::tr;

const PAGE_MOVES: usize = 10;
/// Looking deeper reuses the engine key, which has no other use on this screen.
pub(crate) const DEEPER: Action = Action::Engine;

pub(crate) struct ReviewScreen {
    pub(crate) document: Document,
    /// The end of the game, with its players' names.
    pub(crate) game: GameView,
    /// The game's main line, with no card hidden.
    pub(crate) history: History<AnyGame>,
    pub(crate) review: Review,
    /// The number of the selected move. 0 is the starting position.
    pub(crate) at: usize,
    pub(crate) retry: Option<Retry>,
    /// The player has selected a move, so the review no longer jumps to the first mistake.
    has_navigated: bool,
}

/// The player's second try at the selected move, while the answer is hidden.
pub(crate) struct Retry {
    pub(crate) cursor: Cursor,
    pub(crate) stage: Attempt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    Choosing,
    Judging(AnyMove),
    Good(AnyMove),
    Bad(AnyMove),
}

/// The move number that `input` leads to from `at`, in a game of `total` moves.
pub(super) fn step_through(input: &Input, at: usize, total: usize) -> Option<usize> {
    let next = match *input {
        Input::Action(LEFT) => at.saturating_sub(1),
        Input::Action(RIGHT) => at + 1,
        Input::Action(Action::PageUp) => at.saturating_sub(PAGE_MOVES),
        Input::Action(Action::PageDown) => at + PAGE_MOVES,
        Input::Action(Action::ToStart) => 0,
        Input::Action(Action::ToEnd) => total,
        Input::Position(moves) => moves,
        _ => return None,
    };
    Some(next.min(total))
}

impl ReviewScreen {
    /// Opens the review of a game, or says why it cannot be reviewed.
    pub(super) fn open(document: Document, game: GameView, session: &mut Session) -> Transition {
        let record = &document.record;
        let history = match record.public_history() {
            _ if record.moves().is_empty() => Err(tr!("review.no_moves")),
            history => history.cloned().ok_or(tr!("review.cards_hidden")),
        };
        let Ok(history) = history.inspect_err(|why| session.warn(why)) else {
            return Transition::Stay;
        };
        let review = Review::of(&document);
        let at = review
            .most_instructive_move(game.reader.map(|it| game.seats[it]))
            .map_or(history.moves().len(), |index| index + 1);
        Screen::Review(Box::new(Self {
            document,
            game,
            history,
            review,
            at,
            retry: None,
            has_navigated: false,
        }))
        .open()
    }

    /// The coach's finding about the selected move, if it is a bad one.
    pub(crate) fn bad_move(&self) -> Option<&BadMove> {
        self.review.bad_move(self.at.checked_sub(1)?)
    }

    fn add_finding(&mut self, finding: Finding, session: &mut Session) {
        self.review.add_finding(finding);
        let Some(result) = self.review.result(self.history.moves()) else {
            return;
        };
        self.document.review = Some(result);
        // An analysis board writes its own file, and takes the review when this screen closes.
        if !self.document.is_analysis {
            session.send(StoreRequest::SaveReview(self.document.clone()));
        }
        if !self.has_navigated {
            self.at = self
                .review
                .most_instructive_move(self.game.reader.map(|it| self.game.seats[it]))
                .map_or(self.at, |index| index + 1);
        }
    }

    fn look_deeper(&mut self, session: &mut Session) {
        if self.history.position().as_gomoku().is_none() {
            session.tell(tr!("review.exact"));
        } else if session.mode != AppMode::Home {
            session.tell(tr!("guest.no_deeper"));
        } else if self.review.deepen() {
            self.show(session);
        } else {
            session.tell(tr!("review.deepest"));
        }
    }

    /// The computer that played this game, or else the usual one.
    fn opponent(&self, session: &Session) -> Opponent {
        let computer = |player| match player {
            Participant::Computer(opponent) => Some(opponent),
            Participant::Human | Participant::External => None,
        };
        let played = self.game.players.0.into_iter().find_map(computer);
        played.unwrap_or(Opponent::Level(session.level(self.game.kind())))
    }

    /// How many moves are on the board. A bad move is left off, to show the player's choice.
    pub(crate) fn shown_moves(&self) -> usize {
        if self.bad_move().is_some() || self.retry.is_some() {
            self.at - 1
        } else {
            self.at
        }
    }

    pub(crate) fn view(&self) -> AnyView {
        self.position().view(Visibility::Everything)
    }

    fn position(&self) -> AnyGame {
        self.history.position_after(self.shown_moves())
    }

    /// The numbers of the bad moves.
    fn bad_move_numbers(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.review
            .bad_moves()
            .iter()
            .map(|bad_move| bad_move.index + 1)
    }

    /// The numbers of the bad moves and of the turning point.
    fn notable_moves(&self) -> BTreeSet<usize> {
        self.bad_move_numbers()
            .chain(self.review.turning_point().map(|index| index + 1))
            .collect()
    }

    /// The first bad move from `number` on, wrapping round.
    fn next_bad_move(&self, number: usize) -> Option<usize> {
        self.bad_move_numbers()
            .find(|&flawed| flawed >= number)
            .or(self.bad_move_numbers().next())
    }

    fn go_to(&mut self, number: Option<usize>, session: &mut Session) {
        match number {
            Some(number) => (self.at, self.has_navigated) = (number, true),
            None if self.review.is_finished() => session.tell(tr!("review.no_mistakes")),
            None => session.tell(tr!("review.no_mistakes_yet")),
        }
    }

    fn try_again(&mut self, from: usize, session: &mut Session) {
        let number = self.next_bad_move(from);
        self.go_to(number, session);
        self.retry = number.map(|_| Retry {
            cursor: Cursor::centred(&self.view()),
            stage: Attempt::Choosing,
        });
    }

    fn handle_retry(&mut self, input: &Input, session: &mut Session) -> Transition {
        let (before, view) = (self.position(), self.view());
        let better = self.bad_move().map(|bad_move| bad_move.better[0]);
        let Some(retry) = &mut self.retry else {
            return Transition::Stay;
        };
        match (input, retry.stage) {
            (Input::Action(Action::Hint | Action::ShowAnswer), _) => {
                self.retry = None;
                session.stop_thinking(WorkerSlot::Coach);
                self.show(session);
            }
            (Input::Action(Action::Choose | Action::TryAgain), Attempt::Good(_)) => {
                self.try_again(self.at + 1, session)
            }
            (_, Attempt::Good(_) | Attempt::Judging(_)) => {}
            (Input::Action(Action::TypeMove), _) => {
                return Prompt::show(Purpose::Move, String::new());
            }
            _ => match retry.cursor.handle(input, &view, before.to_move()) {
                Some(Ok(tried)) if let Err(illegal) = before.check(tried) => session.warn(illegal),
                Some(Ok(tried)) => {
                    retry.stage = Attempt::Judging(tried);
                    session.think(Task::Retry {
                        before,
                        tried,
                        better: better.unwrap_or(tried),
                    });
                }
                Some(Err(unreadable)) => session.warn(unreadable),
                None => {}
            },
        }
        Transition::Stay
    }

    fn menu(&self) -> Dialog {
        let position = self.view();
        let first = if self.retry.is_some() {
            Action::ShowAnswer
        } else {
            Action::TryAgain
        };
        let play_on = Seat::BOTH
            .into_iter()
            .filter(|_| position.outcome().is_none())
            .map(|seat| {
                Choice::new(
                    tr!("review.play_on_as", side = position.side_name(seat)),
                    Input::Action(Action::PlayOn(seat)),
                )
            });
        let deeper = Choice::new(tr!("review.look_deeper"), Input::Action(DEEPER));
        let rest = [Action::Analyse, Action::Save, Action::Export, Action::Help].map(Choice::from);
        let choices = std::iter::once(first.into()).chain(play_on);
        let choices = choices.chain(self.retry.is_none().then_some(deeper));
        let exits = [Action::Leave, Action::MainMenu].map(Choice::from);
        Dialog::actions(
            Action::Review.label(),
            choices.chain(rest).collect(),
            exits.into(),
        )
    }
}

impl Controller for ReviewScreen {
    fn show(&mut self, session: &mut Session) {
        if let Some(Retry {
            stage: stage @ Attempt::Judging(_),
            ..
        }) = &mut self.retry
        {
            *stage = Attempt::Choosing;
        }
        if !self.review.is_finished() {
            session.think(Task::Review {
                history: self.history.clone(),
                scope: self.review.scope(),
            });
        }
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        match answer {
            Answer::Reviewed(finding) => self.add_finding(finding, session),
            Answer::Retry(good) => {
                if let Some(retry) = &mut self.retry
                    && let Attempt::Judging(tried) = retry.stage
                {
                    retry.stage = if good {
                        Attempt::Good(tried)
                    } else {
                        Attempt::Bad(tried)
                    };
                }
                self.show(session);
            }
            _ => {}
        }
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        let shown = self.history.truncated(self.shown_moves());
        if let Some(next) = handle_saving(
            &input,
            || Some(self.document.clone()),
            Some(&shown),
            session,
        ) {
            return next;
        }
        if input == Input::Action(Action::Analyse) && !self.review.is_finished() {
            session.warn(tr!("review.not_all_marks"));
        }
        let retrying = self.retry.is_some();
        match input {
            Input::Action(Action::Back) if retrying => return self.menu().show(),
            Input::Action(Action::Back | Action::Leave) => return Transition::Back,

            Input::Action(Action::PlayOn(seat)) => {
                return Play::from_position(&shown, seat, self.opponent(session), session).begin();
            }
            // A second board for the same analysis would overwrite the first one's file.
            Input::Action(Action::Analyse) if self.document.is_analysis => {
                return Transition::Annotate(self.shown_moves());
            }
            Input::Action(Action::Analyse) => {
                return Study::annotated(
                    self.document.clone(),
                    &self.review,
                    self.shown_moves(),
                    session,
                )
                .open();
            }
            input if retrying => return self.handle_retry(&input, session),
            Input::Action(Action::Choose) => return self.menu().show(),
            Input::Action(DEEPER) => self.look_deeper(session),
            Input::Action(Action::TryAgain) => self.try_again(self.at, session),
            Input::Action(DOWN) => {
                let stops = self.notable_moves();
                self.go_to(
                    stops.range(self.at + 1..).next().or(stops.first()).copied(),
                    session,
                );
            }
            Input::Action(UP) => {
                let stops = self.notable_moves();
                self.go_to(
                    stops.range(..self.at).next_back().or(stops.last()).copied(),
                    session,
                );
            }
            input => {
                if let Some(number) = step_through(&input, self.at, self.history.moves().len()) {
                    self.go_to(Some(number), session);
                }
            }
        }
        Transition::Stay
    }
}
