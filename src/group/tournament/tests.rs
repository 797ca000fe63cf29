use std::collections::{HashMap, HashSet};

use rand::{RngExt, SeedableRng};

use super::*;
use crate::ai::Random;
use crate::games::GameKind;
use crate::store::Settings;
use crate::text::{Language, ToPhrase};

const OPENER_WINS: GameResult = GameResult::Win(Player::Opener);

fn among(players: usize, system: System) -> Tournament {
    let rules = Rules {
        system,
        ..Rules::usual(Settings::default().options(GameKind::Gomoku))
    };
    let mut tournament = Tournament::new(String::new(), Member::default(), rules);
    (0..players).for_each(|number| tournament.enter(format!("p{number}"), None).unwrap());
    tournament
}

fn decide(tournament: &mut Tournament, mut result: impl FnMut(&Pairing) -> GameResult) {
    for (board, result) in Vec::from_iter(
        tournament
            .undecided()
            .map(|(board, pairing)| (board, result(pairing))),
    ) {
        tournament.set_result(board, result);
    }
}

/// What the rules need to know before a round, worked out plainly.
struct Past {
    /// Those who are left, the highest first.
    field: Vec<usize>,
    halves: HashMap<usize, u32>,
    met: HashSet<[usize; 2]>,
    had_bye: HashSet<usize>,
    /// For each game that a player has played, whether they opened it.
    opened: HashMap<usize, Vec<bool>>,
}

impl Past {
    fn of(tournament: &Tournament) -> Self {
        let standings = tournament.standings();
        let mut opened = HashMap::<usize, Vec<bool>>::new();
        for (_, pairing) in tournament
            .boards()
            .filter(|(_, it)| it.result.unwrap().was_played())
        {
            Player::BOTH.into_iter().for_each(|side| {
                opened
                    .entry(pairing.players[side])
                    .or_default()
                    .push(side == Player::Opener)
            });
        }
        Self {
            field: standings
                .iter()
                .map(|it| it.entrant)
                .filter(|&it| tournament.entrants[it].status == Status::Playing)
                .collect(),
            halves: standings
                .iter()
                .map(|it| (it.entrant, it.points.halves()))
                .collect(),
            met: tournament
                .boards()
                .map(|(_, it)| it.players.0)
                .flat_map(|[one, other]| [[one, other], [other, one]])
                .collect(),
            had_bye: tournament
                .rounds
                .iter()
                .filter_map(|round| round.bye)
                .collect(),
            opened,
        }
    }

    fn may_play(&self, [opener, responder]: [usize; 2]) -> bool {
        let opened = self.opened.get(&opener).map_or(&[][..], Vec::as_slice);
        let lead = opened
            .iter()
            .map(|&it| if it { 1 } else { -1 })
            .sum::<i32>();
        !self.met.contains(&[opener, responder]) && !opened.ends_with(&[true, true]) && lead < 2
    }

    /// Who should have the bye. `None` if nobody may.
    fn bye(&self) -> Option<Option<usize>> {
        match self.field.len() % 2 {
            0 => Some(None),
            _ => self
                .field
                .iter()
                .rfind(|it| !self.had_bye.contains(it))
                .map(|&it| Some(it)),
        }
    }

    fn gap(&self, [one, other]: [usize; 2]) -> u32 {
        self.halves[&one].abs_diff(self.halves[&other]).pow(2)
    }

    /// The least sum of squared gaps of any pairing of `left` that keeps the rules, by trying all.
    fn least_gap(&self, left: &[usize]) -> Option<u32> {
        let Some((&one, rest)) = left.split_first() else {
            return Some(0);
        };
        let with = |&other: &usize| {
            Some(
                self.gap([one, other])
                    + self.least_gap(&Vec::from_iter(
                        rest.iter().copied().filter(|&it| it != other),
                    ))?,
            )
        };
        rest.iter()
            .filter(|&&other| self.may_play([one, other]) || self.may_play([other, one]))
            .filter_map(with)
            .min()
    }

    fn best(&self) -> Option<u32> {
        let bye = self.bye()?;
        self.least_gap(&Vec::from_iter(
            self.field.iter().copied().filter(|&it| Some(it) != bye),
        ))
    }
}

/// Plays a Swiss with late entries, withdrawals and forfeits. `check` gets each round and whether it was said to break a rule.
pub(super) fn play_swiss(seed: u64, mut check: impl FnMut(&Tournament, &Round, bool)) {
    let mut random = Random::seed_from_u64(seed);
    let (players, rounds) = (3 + (seed % 62) as usize, random.random_range(3..=9));
    let mut tournament = among(players, System::Swiss { rounds });
    for round in 0..rounds {
        if round > 0 && random.random_bool(0.3) && tournament.entrants.len() < 64 {
            tournament.enter(format!("late{round}"), None).unwrap();
        }
        if round > 0 && random.random_bool(0.3) {
            tournament.withdraw(random.random_range(0..tournament.entrants.len()));
        }
        let before = tournament.clone();
        let is_told = match tournament.pair(false) {
            Ok(()) => false,
            Err(NotPaired::Refused(_)) => return,
            Err(NotPaired::Breaches(breaches)) => {
                assert!(!breaches.is_empty() && tournament == before);
                tournament.pair(true).is_ok()
            }
        };
        check(&before, tournament.rounds.last().unwrap(), is_told);
        decide(&mut tournament, |_| {
            GameResult::ALL[[
                0, 2, 0, 2, 0, 2, 0, 2, 0, 2, 0, 2, 0, 2, 0, 2, 1, 1, 1, 1, 3, 4, 5,
            ][random.random_range(0..23)]]
        });
    }
}

#[test]
fn a_thousand_swiss_tournaments_keep_every_rule_or_say_that_no_pairing_does() {
    const MAX_TO_TRY_ALL: usize = 11;
    let (mut rounds, mut told) = (0, 0);
    for seed in 0..1000 {
        play_swiss(seed, |before, round, is_told| {
            let (past, pairs) = (
                Past::of(before),
                Vec::from_iter(round.pairings.iter().map(|it| it.players.0)),
            );
            let mut placed = Vec::from_iter(pairs.concat().into_iter().chain(round.bye));
            placed.sort_by_key(|entrant| past.field.iter().position(|it| it == entrant));
            assert_eq!(placed, past.field, "seed {seed}");
            let keeps_rules =
                past.bye() == Some(round.bye) && pairs.iter().all(|&pair| past.may_play(pair));
            assert_eq!(keeps_rules, !is_told, "seed {seed}");
            if is_told || past.field.len() <= MAX_TO_TRY_ALL {
                assert_eq!(
                    past.best(),
                    keeps_rules.then(|| pairs.iter().map(|&pair| past.gap(pair)).sum()),
                    "seed {seed}"
                );
            }
            (rounds, told) = (rounds + 1, told + usize::from(is_told));
        });
    }
    assert!(
        rounds > 5000 && told > 50,
        "{rounds} rounds, {told} without a pairing"
    );
}

#[test]
fn in_a_round_robin_all_meet_once_on_each_side_and_openings_are_shared_out() {
    for players in 2..=32 {
        let mut tournament = among(players, System::RoundRobin { cycles: 2 });
        while !tournament.is_finished() {
            tournament.pair(false).unwrap();
            decide(&mut tournament, |_| GameResult::Draw);
        }
        let games = Vec::from_iter(tournament.boards().map(|(_, it)| it.players.0));
        assert_eq!(
            [games.len(), HashSet::<&[usize; 2]>::from_iter(&games).len()],
            [players * (players - 1); 2]
        );
        let first_cycle = &games[..games.len() / 2];
        let count = |entrant, side: usize| {
            first_cycle
                .iter()
                .filter(|pair| pair[side] == entrant)
                .count()
        };
        assert!(
            (0..players).all(|it| count(it, 0) + count(it, 1) == players - 1
                && count(it, 0).abs_diff(count(it, 1)) <= 1)
        );
    }
}

#[test]
fn the_rounds_are_those_of_bergers_tables() {
    let round = |number| {
        Vec::from_iter(
            round_robin::berger(6, number).map(|[one, other]| format!("{}-{}", one + 1, other + 1)),
        )
        .join(" ")
    };
    assert_eq!(
        [0, 1, 4].map(round),
        ["1-6 2-5 3-4", "6-4 5-3 1-2", "3-6 4-2 5-1"]
    );
}

fn crosstable(tournament: &Tournament) -> Vec<String> {
    tournament
        .export("t", Export::Crosstable, Language::English)
        .1
        .lines()
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_crosstable_of_a_swiss_has_byes_forfeits_and_both_tie_breaks() {
    let mut tournament = among(3, System::Swiss { rounds: 2 });
    tournament.entrants[0].name = "=1+1".into();
    let round = |pairs: &[([usize; 2], GameResult)], bye| Round {
        pairings: pairs
            .iter()
            .map(|&([one, other], result)| Pairing {
                result: Some(result),
                ..Pairing::between(one, other)
            })
            .collect(),
        bye,
        is_wait_over: true,
    };
    tournament
        .rounds
        .push(round(&[([0, 1], OPENER_WINS)], Some(2)));
    tournament.enter("late".into(), None).unwrap();
    tournament.rounds.push(round(
        &[
            ([2, 0], GameResult::Draw),
            ([1, 3], GameResult::WinByForfeit(Player::Responder)),
        ],
        None,
    ));
    // p1 forfeited the last round, so their 0 counts as ½ for the one who beat them.
    let rows = [
        "\u{feff}No.,Place,Name,Round 1,Round 2,Points,Buchholz,Sonneborn-Berger",
        "1,1,p2,bye 1,2f½,1.5,3,2.25",
        "2,2,'=1+1,4f1,1s½,1.5,2,1.25",
        "3,3,late,,4s+,1,2,1",
        "4,4,p1,2s0,3f-,0,1.5,0",
    ];
    assert_eq!(crosstable(&tournament), rows);
}

#[test]
fn a_round_robin_is_decided_by_sonneborn_berger_and_then_by_the_game_between_the_two() {
    let mut tournament = among(4, System::RoundRobin { cycles: 1 });
    let wins = [[1, 0], [0, 2], [0, 3], [1, 3], [2, 1], [3, 2]];
    while tournament.pair(false).is_ok() {
        decide(&mut tournament, |it| {
            GameResult::Win(if wins.contains(&it.players.0) {
                Player::Opener
            } else {
                Player::Responder
            })
        });
    }
    let order = |tournament: &Tournament| {
        Vec::from_iter(
            tournament
                .standings()
                .iter()
                .map(|it| format!("p{} {} {}", it.entrant, it.tie_breaks[0], it.tie_breaks[1])),
        )
    };
    assert_eq!(order(&tournament), ["p1 3 0", "p0 2 0", "p2 2 0", "p3 1 0"]);

    // Two players who only beat each other's equals are level on Sonneborn-Berger.
    let mut tournament = among(5, System::RoundRobin { cycles: 1 });
    let wins = [[1, 0], [0, 2], [3, 1], [2, 4], [4, 3]];
    while tournament.pair(false).is_ok() {
        let winner = |it: &Pairing| {
            Player::BOTH
                .into_iter()
                .find(|&side| wins.contains(&[it.players[side], it.players[side.other()]]))
        };
        decide(&mut tournament, |it| {
            winner(it).map_or(GameResult::Draw, GameResult::Win)
        });
    }
    assert!(tournament.standings().iter().all(|it| it.place == 1 && it.tie_breaks.map(|points| points.to_string()) == ["4", "2"]));
}

#[test]
fn two_forfeits_in_a_row_withdraw_a_player_until_one_is_corrected() {
    let mut tournament = among(4, System::Swiss { rounds: 3 });
    for _ in 0..2 {
        tournament.pair(false).unwrap();
        decide(&mut tournament, |it| {
            it.side_of(0).map_or(GameResult::Draw, |side| {
                GameResult::WinByForfeit(side.other())
            })
        });
    }
    assert_eq!(tournament.entrants[0].status, Status::Dropped);
    let number = tournament.rounds[0].place_of(0).unwrap().0;
    tournament.set_result(Board { round: 0, number }, OPENER_WINS);
    assert_eq!(tournament.entrants[0].status, Status::Playing);
}

#[test]
fn the_organiser_is_told_who_would_meet_again() {
    let mut tournament = among(2, System::Swiss { rounds: 2 });
    tournament.pair(false).unwrap();
    assert!(matches!(tournament.pair(false), Err(NotPaired::Refused(_))));
    decide(&mut tournament, |_| OPENER_WINS);
    let Err(NotPaired::Breaches(breaches)) = tournament.pair(false) else {
        panic!()
    };
    assert_eq!(
        Phrase::list(breaches, " ").in_english(),
        "p0 and p1 meet again."
    );
}
