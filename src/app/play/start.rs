//! The ways in which a game comes onto the screen.

use super::{Matchup, Play};
use crate::app::{Cursor, Next, Screen, Seating, Selection, Session};
use crate::formats::{Participant, Record};
use crate::games::bingo::{self, Bingo};
use crate::games::gomoku::{self, Gomoku};
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::games::{AnyGame, BySeat, Game, GameKind, History, Seat};
use crate::players::PlayerSpec;
use crate::referee::{Difficulty, Opponent};
use crate::store::{First, Store};
use crate::text::tr;

/// The game that the menu would start, deal aside. When it changes, so does Play again.
#[derive(PartialEq)]
pub(super) struct Offer(Difficulty, First, AnyGame);

impl Offer {
    fn current(game: GameKind, session: &Session) -> Self {
        Self(
            session.level(game),
            session.settings.first(game),
            session.settings.new_game(game, 0),
        )
    }
}

fn computer(level: Difficulty) -> PlayerSpec {
    PlayerSpec::BuiltIn(Opponent::Level(level))
}

impl Play {
    /// A person against the computer, as the menu offers it.
    pub(in crate::app) fn from_settings(game: GameKind, session: &mut Session) -> Self {
        let matchup = Matchup {
            home: PlayerSpec::Human,
            guest: computer(session.level(game)),
            first: session.settings.first(game),
        };
        let seed = session.fresh_seed();
        Self::new(session.settings.new_game(game, seed), matchup, session)
    }

    /// These players in this order.
    pub(in crate::app) fn between(
        game: GameKind,
        players: BySeat<PlayerSpec>,
        session: &mut Session,
    ) -> Self {
        let seed = session.fresh_seed();
        Self::new(
            session.settings.new_game(game, seed),
            Matchup::seated(&players).0,
            session,
        )
    }

    pub(in crate::app) fn new(start: AnyGame, matchup: Matchup, session: &mut Session) -> Self {
        let home = match matchup.first {
            First::Human => Seat::First,
            First::Computer => Seat::Second,
            First::Random => Seat::BOTH[(session.fresh_seed() % 2) as usize],
        };
        let start = match (start, home) {
            // The home side keeps its X whoever starts.
            (AnyGame::TicTacToe(_), Seat::Second) => TicTacToe::new(Mark::O).into(),
            (start, _) => start,
        };
        let players = matchup.players(home);
        let mut record = Record::new(
            History::new(start),
            BySeat::from_fn(|seat| players[seat].participant()),
        );
        record.names = BySeat::from_fn(|seat| players[seat].outside_name().unwrap_or_default());
        Self::seated(record, matchup, home, session)
    }

    /// Goes on with a stored game, or shows a finished one. No file ever starts a command.
    pub(in crate::app) fn resume(mut record: Record, session: &mut Session) -> Self {
        let position = record.history.position();
        let (game, to_move) = (position.kind(), position.to_move());
        let both_outside = record.players.0 == [Participant::External; 2];
        let players = BySeat::from_fn(|seat| match record.players[seat] {
            Participant::Human => PlayerSpec::Human,
            Participant::Computer(opponent) => PlayerSpec::BuiltIn(opponent),
            Participant::External if both_outside && seat == to_move => PlayerSpec::Human,
            Participant::External => computer(session.level(game)),
        });
        let (mut matchup, home) = Matchup::seated(&players);
        if matchup.home != matchup.guest && matchup.home == PlayerSpec::Human {
            matchup.first = session.settings.first(game);
        }
        let archived = record.history.outcome().is_some();
        if !archived {
            replace_outside_players(&mut record, &players, session);
        }
        let mut play = Self::seated(record, matchup, home, session);
        play.archived = archived;
        if !archived {
            session.offer(&play.record);
        }
        play.paused = play.is_watched();
        play.handing_over = play.needs_handover();
        play
    }

    /// A new game from a position of another, with the person in `seat`.
    pub(in crate::app) fn from_position(
        original: &Record,
        moves: usize,
        seat: Seat,
        session: &mut Session,
    ) -> Self {
        let history = original.history.truncated(moves);
        let known = original.players.0.iter().find_map(|player| match player {
            Participant::Computer(opponent) => Some(*opponent),
            _ => None,
        });
        let opponent = known.unwrap_or(Opponent::Level(session.level(history.position().kind())));
        let player = |at| {
            if at == seat {
                Participant::Human
            } else {
                Participant::Computer(opponent)
            }
        };
        Self::resume(
            Record {
                assisted: true,
                ..Record::new(history, BySeat::from_fn(player))
            },
            session,
        )
    }

    /// The same players on a fresh board, unless the settings have been changed meanwhile.
    pub(super) fn again(&self, session: &mut Session) -> Self {
        if self.level().is_some() && self.offered != Offer::current(self.kind(), session) {
            return Self::from_settings(self.kind(), session);
        }
        let start = match self.position() {
            AnyGame::Bingo(game) => {
                let deal =
                    bingo::Setup::deal(session.fresh_seed()).with_hidden(game.setup().hidden());
                Bingo::new(
                    deal.with_lines(game.setup().lines())
                        .expect("these lines were accepted before"),
                )
                .into()
            }
            AnyGame::TicTacToe(_) => TicTacToe::new(Mark::X).into(),
            AnyGame::Gomoku(game) => {
                Gomoku::new(gomoku::Setup::new(game.size(), game.rule())).into()
            }
        };
        Self::new(start, self.matchup.clone(), session)
    }

    /// Makes a game that was opened finished into a new one, before it is changed.
    pub(super) fn leave_archive(&mut self, session: &mut Session) {
        if std::mem::take(&mut self.archived) {
            (self.record.id, self.record.started) = (None, None);
            Store::stamp(&mut self.record);
            replace_outside_players(&mut self.record, &self.seating.players, session);
        }
    }

    pub(in crate::app) fn begin(self) -> Next {
        Next::Begin(Box::new(Screen::Play(Box::new(self))))
    }

    fn seated(mut record: Record, matchup: Matchup, home: Seat, session: &mut Session) -> Self {
        Store::stamp(&mut record);
        let position = record.history.position();
        Self {
            cursor: Cursor::centred(position),
            offered: Offer::current(position.kind(), session),
            seating: Seating {
                players: matchup.players(home),
                seeds: BySeat::from_fn(|_| session.fresh_seed()),
            },
            record,
            home,
            matchup,
            hint: None,
            fault: None,
            paused: false,
            handing_over: false,
            replay: None,
            afterwards: Selection::default(),
            archived: false,
        }
    }
}

fn replace_outside_players(
    record: &mut Record,
    players: &BySeat<PlayerSpec>,
    session: &mut Session,
) {
    for seat in Seat::BOTH {
        if record.players[seat] == Participant::External {
            record.players[seat] = players[seat].participant();
            record.names[seat].clear();
            if let PlayerSpec::BuiltIn(opponent) = players[seat] {
                session.warn(tr!("play.outside_replaced", level = opponent.label()));
            }
        }
    }
}
