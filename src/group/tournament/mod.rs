//! A club's tournament: who plays whom in each round, and where everybody stands.
//!
//! It knows nothing of rooms or clocks. Entries and results go in, and pairings come out.

mod export;
mod round_robin;
mod rules;
mod standings;
mod swiss;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

pub(crate) use export::Export;
pub(crate) use rules::{Rules, System};
use serde::{Deserialize, Serialize};
pub(crate) use standings::{Points, Standing};
pub(crate) use view::{BoardRow, Command, OrganiserCommand, Table, View};

use super::Member;
use crate::games::Outcome;
use crate::referee::{ByPlayer, Player, Record};
use crate::text::{Phrase, printable_name, tr};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    /// `None` for somebody whom the organiser has entered, and who plays on a real board.
    pub(crate) member: Option<Member>,
    status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Playing,
    Withdrawn,
    /// Withdrawn for two forfeits in a row. Correcting either of them brings the player back.
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameResult {
    Win(Player),
    Draw,
    /// This player wins because the other did not come.
    WinByForfeit(Player),
    DoubleForfeit,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Pairing {
    /// The indices of the two entrants.
    pub(crate) players: ByPlayer<usize>,
    pub(crate) result: Option<GameResult>,
    /// Who has been at the board.
    pub(crate) has_come: ByPlayer<bool>,
    /// The id of the game that is played for it on the server.
    pub(crate) game_id: Option<String>,
    /// That game as a save, once it has ended.
    pub(crate) save: Option<Arc<str>>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Round {
    pub(crate) pairings: Vec<Pairing>,
    /// The entrant who has no opponent.
    pub(crate) bye: Option<usize>,
    /// The wait for latecomers is over.
    pub(crate) is_wait_over: bool,
}

/// Where a game is played. Both count from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub(crate) struct Board {
    pub(crate) round: usize,
    pub(crate) number: usize,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Tournament {
    pub(crate) title: String,
    pub(crate) organiser: Member,
    pub(crate) rules: Rules,
    /// In the order of seeding, with late entrants last.
    entrants: Vec<Entrant>,
    rounds: Vec<Round>,
    /// The organiser has ended it before its last round.
    is_cut_short: bool,
}

/// Why a round was not paired.
#[derive(Debug, PartialEq)]
pub(crate) enum NotPaired {
    Refused(Phrase),
    /// No pairing keeps every rule. The best one breaks these.
    Breaches(Vec<Phrase>),
}

impl GameResult {
    pub(crate) const ALL: [Self; 6] = [
        Self::Win(Player::Opener),
        Self::Draw,
        Self::Win(Player::Responder),
        Self::WinByForfeit(Player::Opener),
        Self::WinByForfeit(Player::Responder),
        Self::DoubleForfeit,
    ];

    /// The result of a game to which `is_absent` players did not come, if there are any.
    pub(crate) fn of_absence(is_absent: ByPlayer<bool>) -> Option<Self> {
        match is_absent.0 {
            [false, false] => None,
            [false, true] => Some(Self::WinByForfeit(Player::Opener)),
            [true, false] => Some(Self::WinByForfeit(Player::Responder)),
            [true, true] => Some(Self::DoubleForfeit),
        }
    }

    pub(crate) fn of_game(game: &Record) -> Option<Self> {
        game.outcome().map(|outcome| match outcome {
            Outcome::Win(seat) => Self::Win(game.player_in(seat)),
            Outcome::Draw => Self::Draw,
        })
    }

    fn was_played(self) -> bool {
        matches!(self, Self::Win(_) | Self::Draw)
    }

    fn points_of(self, player: Player) -> Points {
        match self {
            Self::Win(winner) | Self::WinByForfeit(winner) if winner == player => Points::WIN,
            Self::Draw => Points::DRAW,
            _ => Points::ZERO,
        }
    }
}

impl Pairing {
    fn between(opener: usize, responder: usize) -> Self {
        Self {
            players: ByPlayer([opener, responder]),
            result: None,
            has_come: ByPlayer::default(),
            game_id: None,
            save: None,
        }
    }

    fn side_of(&self, entrant: usize) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&side| self.players[side] == entrant)
    }
}

impl Round {
    /// The number of the board at which `entrant` plays, and their side.
    fn place_of(&self, entrant: usize) -> Option<(usize, Player)> {
        self.pairings
            .iter()
            .enumerate()
            .find_map(|(number, pairing)| Some((number, pairing.side_of(entrant)?)))
    }

    fn is_forfeited_by(&self, entrant: usize) -> bool {
        let is_forfeit = |result: GameResult, side| {
            !result.was_played() && result.points_of(side) == Points::ZERO
        };
        self.place_of(entrant).is_some_and(|(number, side)| {
            self.pairings[number]
                .result
                .is_some_and(|it| is_forfeit(it, side))
        })
    }
}

impl Tournament {
    pub(crate) fn new(title: String, organiser: Member, rules: Rules) -> Self {
        Self {
            title,
            organiser,
            rules,
            entrants: Vec::new(),
            rounds: Vec::new(),
            is_cut_short: false,
        }
    }

    pub(crate) fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    pub(crate) fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// Whether a tournament that was read from a file makes sense.
    pub(crate) fn is_valid(&self) -> bool {
        let players = self.rounds.iter().flat_map(|round| {
            round
                .pairings
                .iter()
                .flat_map(|it| it.players.0)
                .chain(round.bye)
        });
        self.rules.are_valid()
            && players.max().is_none_or(|last| last < self.entrants.len())
            && self.entrants.len() <= self.rules.system.max_entrants()
            && self
                .entrants
                .iter()
                .map(|entrant| &entrant.name)
                .chain([&self.title, &self.organiser.name])
                .all(|name| printable_name(name) == *name)
    }

    pub(crate) fn index_of(&self, member: &Member) -> Option<usize> {
        self.entrants
            .iter()
            .position(|entrant| entrant.member.as_ref().is_some_and(|it| it.is(member)))
    }

    pub(crate) fn index_of_name(&self, name: &str) -> Option<usize> {
        self.entrants
            .iter()
            .position(|entrant| entrant.name.to_lowercase() == name.to_lowercase())
    }

    /// Follows a change of the name that `member`'s key goes by. Returns whether anything changed.
    pub(crate) fn rename(&mut self, member: &Member) -> bool {
        let is_free = self.index_of_name(&member.name).is_none();
        let mut has_changed = self.organiser.update(member);
        for entrant in &mut self.entrants {
            if entrant
                .member
                .as_mut()
                .is_some_and(|known| known.update(member))
            {
                has_changed = true;
                if is_free {
                    entrant.name = member.name.clone();
                }
            }
        }
        has_changed
    }

    pub(crate) fn pairing(&self, board: Board) -> Option<&Pairing> {
        self.rounds.get(board.round)?.pairings.get(board.number)
    }

    pub(crate) fn pairing_mut(&mut self, board: Board) -> Option<&mut Pairing> {
        self.rounds
            .get_mut(board.round)?
            .pairings
            .get_mut(board.number)
    }

    /// Every pairing, round by round.
    pub(crate) fn boards(&self) -> impl Iterator<Item = (Board, &Pairing)> {
        let of_round = |(round, it): (usize, _)| {
            (0..)
                .zip(it)
                .map(move |(number, pairing)| (Board { round, number }, pairing))
        };
        self.rounds
            .iter()
            .map(|round| &round.pairings)
            .enumerate()
            .flat_map(of_round)
    }

    pub(crate) fn undecided(&self) -> impl Iterator<Item = (Board, &Pairing)> {
        self.boards()
            .filter(|(_, pairing)| pairing.result.is_none())
    }

    /// The board of `entrant`'s game that has no result yet, and their side of it.
    pub(crate) fn board_of(&self, entrant: usize) -> Option<(Board, Player)> {
        self.undecided()
            .find_map(|(board, pairing)| Some((board, pairing.side_of(entrant)?)))
    }

    fn planned_rounds(&self) -> usize {
        match self.rules.system {
            _ if self.is_cut_short => self.rounds.len(),
            System::Swiss { rounds } => usize::from(rounds).max(self.rounds.len()),
            System::RoundRobin { cycles } => {
                usize::from(cycles) * round_robin::rounds_for(self.entrants.len())
            }
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        !self.rounds.is_empty()
            && self.rounds.len() >= self.planned_rounds()
            && self.undecided().next().is_none()
    }

    /// Adds an entrant with no points, or brings back one who has withdrawn.
    pub(crate) fn enter(&mut self, name: String, member: Option<Member>) -> Result<(), Phrase> {
        let namesake = self.index_of_name(&name);
        // The organiser may bring back anybody by their name.
        let known = member
            .as_ref()
            .map_or(namesake, |member| self.index_of(member));
        // The tables of a round robin have room for one more only if somebody rests in each round.
        let is_closed = matches!(self.rules.system, System::RoundRobin { .. })
            && !self.rounds.is_empty()
            && self.entrants.len().is_multiple_of(2);
        match known {
            _ if self.is_finished() => return Err(tr!("contest.is_over")),
            Some(known) => self.entrants[known].status = Status::Playing,
            None if namesake.is_some() => return Err(tr!("web.name_taken", name = name)),
            None if is_closed => return Err(tr!("contest.entries_closed")),
            None if self.entrants.len() >= self.rules.system.max_entrants() => {
                return Err(tr!("contest.is_full", count = self.entrants.len()));
            }
            None => self.entrants.push(Entrant {
                name,
                member,
                status: Status::Playing,
            }),
        }
        Ok(())
    }

    /// Leaves an entrant out of later rounds. Before the first round, they are taken off the list.
    pub(crate) fn withdraw(&mut self, entrant: usize) {
        match self.rounds.is_empty() {
            true => _ = self.entrants.remove(entrant),
            false => self.entrants[entrant].status = Status::Withdrawn,
        }
    }

    /// Puts the strongest first. That can be done only before the first round.
    pub(crate) fn seed_by(&mut self, rating: impl Fn(&Entrant) -> i32) {
        if self.rounds.is_empty() {
            self.entrants.sort_by_key(|entrant| -rating(entrant));
        }
    }

    /// Pairs the next round. If no pairing keeps every rule, it takes the best one only if `at_any_cost`.
    pub(crate) fn pair(&mut self, at_any_cost: bool) -> Result<(), NotPaired> {
        let playing = self
            .entrants
            .iter()
            .filter(|entrant| entrant.status == Status::Playing)
            .count();
        let round = match self.rules.system {
            _ if self.undecided().next().is_some() => {
                return Err(NotPaired::Refused(tr!(
                    "contest.games_left",
                    count = self.undecided().count()
                )));
            }
            _ if playing < 2 => return Err(NotPaired::Refused(tr!("contest.too_few"))),
            _ if self.is_finished() && !self.may_be_extended() => {
                return Err(NotPaired::Refused(tr!("contest.is_over")));
            }
            System::Swiss { .. } => match swiss::pair(self) {
                (round, breaches) if at_any_cost || breaches.is_empty() => round,
                (_, breaches) => return Err(NotPaired::Breaches(breaches)),
            },
            System::RoundRobin { .. } => round_robin::pair(self),
        };
        self.rounds.push(round);
        self.is_cut_short = false;
        Ok(())
    }

    /// Whether a finished tournament can have one more round.
    fn may_be_extended(&self) -> bool {
        self.is_cut_short
            || matches!(self.rules.system, System::Swiss { .. })
                && self.rounds.len() < rules::MAX_ROUNDS
    }

    /// Makes the round that was paired last the final one.
    pub(crate) fn cut_short(&mut self) {
        self.is_cut_short |= (1..self.planned_rounds()).contains(&self.rounds.len());
    }

    pub(crate) fn end_wait(&mut self) {
        self.rounds
            .last_mut()
            .into_iter()
            .for_each(|round| round.is_wait_over = true);
    }

    /// Enters or corrects a result. A player who forfeits twice in a row is withdrawn.
    pub(crate) fn set_result(&mut self, board: Board, result: GameResult) {
        let Some(pairing) = self.pairing_mut(board) else {
            return;
        };
        pairing.result = Some(result);
        for entrant in pairing.players.0 {
            let mut paired = self
                .rounds
                .iter()
                .rev()
                .filter(|round| round.place_of(entrant).is_some());
            let has_two = (0..2).all(|_| {
                paired
                    .next()
                    .is_some_and(|round| round.is_forfeited_by(entrant))
            });
            let status = &mut self.entrants[entrant].status;
            *status = match *status {
                Status::Withdrawn => Status::Withdrawn,
                Status::Playing | Status::Dropped if has_two => Status::Dropped,
                Status::Playing | Status::Dropped => Status::Playing,
            };
        }
    }
}
