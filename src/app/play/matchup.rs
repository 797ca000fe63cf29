//! The two sides of a run of games: who they are, what they are called, and their score.

use std::collections::HashMap;

use crate::formats::{Participant, Record};
use crate::games::{AnyGame, BySeat, Game, GameKind, Outcome, Seat};
use crate::players::PlayerSpec;
use crate::store::First;
use crate::text::{Phrase, ToPhrase, joined, tr};

/// Seats may change from game to game; sides do not. A lone person is always the home side.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matchup {
    pub(crate) home: PlayerSpec,
    pub(crate) guest: PlayerSpec,
    /// `Human` stands for the home side and `Computer` for the guest.
    pub(crate) first: First,
}

impl Matchup {
    /// The matchup that keeps these players in these seats, and the seat of its home side.
    pub(super) fn seated(players: &BySeat<PlayerSpec>) -> (Self, Seat) {
        let is_person = |seat| players[seat] == PlayerSpec::Human;
        let (home, first) = if is_person(Seat::Second) && !is_person(Seat::First) {
            (Seat::Second, First::Computer)
        } else {
            (Seat::First, First::Human)
        };
        (
            Self {
                home: players[home].clone(),
                guest: players[home.other()].clone(),
                first,
            },
            home,
        )
    }

    pub(super) fn players(&self, home: Seat) -> BySeat<PlayerSpec> {
        BySeat::from_fn(|seat| {
            if seat == home {
                self.home.clone()
            } else {
                self.guest.clone()
            }
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub(crate) home: usize,
    pub(crate) guest: usize,
    pub(crate) drawn: usize,
}

/// This run's results, by game id, so that undoing a finished game takes its result back.
#[derive(Default)]
pub(crate) struct Scores(HashMap<Option<String>, Entry>);

struct Entry {
    game: GameKind,
    sides: [PlayerSpec; 2],
    home: Seat,
    outcome: Option<Outcome>,
}

impl Scores {
    pub(super) fn note(&mut self, record: &Record, matchup: &Matchup, home: Seat) {
        let entry = Entry {
            game: record.history.position().kind(),
            sides: [matchup.home.clone(), matchup.guest.clone()],
            home,
            outcome: record.history.outcome(),
        };
        self.0.insert(record.id.clone(), entry);
    }

    pub(super) fn of(&self, game: GameKind, matchup: &Matchup) -> Score {
        let sides = [&matchup.home, &matchup.guest];
        let mut score = Score::default();
        for entry in self
            .0
            .values()
            .filter(|entry| entry.game == game && entry.sides.each_ref() == sides)
        {
            match entry.outcome {
                Some(Outcome::Win(seat)) if seat == entry.home => score.home += 1,
                Some(Outcome::Win(_)) => score.guest += 1,
                Some(Outcome::Draw) => score.drawn += 1,
                None => {}
            }
        }
        score
    }
}

/// What the screen calls a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SeatName {
    pub(crate) short: Phrase,
    /// With the computer's level.
    pub(crate) full: Phrase,
    /// The one person in the game, who is spoken to as "you".
    pub(crate) is_you: bool,
}

pub(crate) fn seat_names(record: &Record, home: Seat) -> BySeat<SeatName> {
    BySeat::from_fn(|seat| {
        let (player, other) = (record.players[seat], record.players[seat.other()]);
        let number = if seat == home { 1 } else { 2 };
        let is_you = player == Participant::Human && other != Participant::Human;
        let short = match (player, other) {
            _ if !record.names[seat].is_empty() => record.names[seat].to_phrase(),
            _ if is_you => tr!("seat.you"),
            (Participant::Computer(_), Participant::Computer(_)) => {
                tr!("seat.computer_number", number = number)
            }
            (Participant::Computer(_), _) => tr!("seat.computer"),
            _ => tr!("seat.player_number", number = number),
        };
        let full = match player {
            Participant::Computer(opponent) => joined![short, " · ", opponent.label()],
            _ => short.clone(),
        };
        SeatName {
            short,
            full,
            is_you,
        }
    })
}

/// A seat named by what it plays, whoever sits there.
pub(crate) fn side_name(position: &AnyGame, seat: Seat) -> Phrase {
    match (position, seat) {
        (AnyGame::Gomoku(game), _) => game.stone_of(seat).label(),
        (AnyGame::TicTacToe(game), _) => game.mark_of(seat).to_phrase(),
        (AnyGame::Bingo(_), Seat::First) => tr!("seat.first_caller"),
        (AnyGame::Bingo(_), Seat::Second) => tr!("seat.second_caller"),
    }
}
