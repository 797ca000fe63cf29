use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rand::SeedableRng;

use super::*;
use crate::ai::Random;
use crate::testing::{member, proptest_config};
use crate::text::ToPhrase;

const NAMES: [&str; 4] = ["host", "ann", "bob", "cy"];

struct Table {
    party: Party,
    random: Random,
    now: Duration,
}

impl Table {
    /// Everybody has joined and has a card.
    fn dealt(rules: Rules, seed: u64) -> Self {
        let mut table = Self {
            party: Party::new(person(0)),
            random: Random::seed_from_u64(seed),
            now: Duration::ZERO,
        };
        table.host(HostCommand::SetRules(rules));
        (0..NAMES.len()).for_each(|who| table.send(who, Command::Join(NAMES[who].into())).unwrap());
        table.host(HostCommand::Deal);
        table
    }

    fn send(&mut self, who: usize, command: Command) -> Result<(), String> {
        self.party
            .handle(&person(who), command, &mut self.random, self.now)
            .map_err(|why| why.in_english())
    }

    fn host(&mut self, command: HostCommand) {
        self.send(0, command.into()).unwrap();
    }

    fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.party.tick(&mut self.random, self.now);
    }

    fn view(&self, who: usize) -> View {
        self.party.view("", &self.party.hall(), &person(who))
    }

    fn winners(&self) -> Vec<String> {
        self.party
            .hall()
            .winners
            .iter()
            .map(|it| it.name.clone())
            .collect()
    }
}

fn person(who: usize) -> Member {
    member(NAMES[who], NAMES[who])
}

fn is_valid_75(card: PartyCard) -> bool {
    let is_in_place = |(cell, &number): (usize, &u8)| {
        if cell == 12 {
            number == FREE
        } else {
            (1..=15).contains(&(number - 15 * (cell % 5) as u8))
        }
    };
    card.0.iter().enumerate().all(is_in_place) && HashSet::from(card.0).len() == 25
}

/// The rules, written out plainly.
fn has_been_called(pattern: Pattern, card: PartyCard, calls: &[u8]) -> bool {
    let at = |row: usize, column: usize| {
        card.0[5 * row + column] == FREE || calls.contains(&card.0[5 * row + column])
    };
    let all =
        |cell: &dyn Fn(usize) -> (usize, usize)| (0..5).all(|step| at(cell(step).0, cell(step).1));
    let diagonals = [all(&|step| (step, step)), all(&|step| (step, 4 - step))];
    let straight = (0..5).flat_map(|line| [all(&|step| (line, step)), all(&|step| (step, line))]);
    let lines = straight.chain(diagonals).filter(|&is_full| is_full).count();
    match pattern {
        Pattern::Lines(count) => lines >= count.into(),
        Pattern::Corners => at(0, 0) && at(0, 4) && at(4, 0) && at(4, 4),
        Pattern::Cross => diagonals == [true; 2],
        Pattern::Full => lines == 12,
    }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let patterns = vec![
        Pattern::Lines(1),
        Pattern::Corners,
        Pattern::Cross,
        Pattern::Full,
    ];
    prop_oneof![
        (select(patterns), select(vec![0, 3]))
            .prop_map(|(pattern, seconds)| Rules::Caller { pattern, seconds }),
        (1..=5u8, any::<bool>()).prop_map(|(lines, own_cards)| Rules::Turns { lines, own_cards }),
    ]
}

/// Any command, with the game's own ones much more likely than those that start it afresh.
pub(crate) fn any_command() -> impl Strategy<Value = Command> {
    use HostCommand::*;
    let name = || select(&NAMES[..]).prop_map(str::to_owned);
    let card =
        (0..3u64).prop_map(|seed| Box::new(Card::shuffled(&mut Random::seed_from_u64(seed))));
    let rare = vec![
        Deal,
        Gather,
        AddComputer,
        Skip,
        Pause(true),
        Pause(false),
        GoOn(Pattern::Full),
        GoOn(Pattern::Lines(3)),
        GoOn(Pattern::Lines(200)),
    ];
    prop_oneof![
        60 => Just(Draw.into()),
        60 => (0..=26u8).prop_map(Command::Call),
        20 => Just(Command::Claim),
        10 => any::<u8>().prop_map(Command::Mark),
        6 => name().prop_map(Command::Join),
        4 => card.prop_map(Command::Fill),
        4 => select(rare).prop_map(Command::Host),
        4 => (prop_oneof![select(Vec::from_iter(printed_numbers().take(50))), any::<u32>()], prop::option::of(name())).prop_map(|(number, name)| Check(number, name).into()),
        2 => Just(Begin.into()),
        2 => any::<bool>().prop_map(Command::MarkForMe),
        1 => any_rules().prop_map(|rules| SetRules(rules).into()),
        1 => prop_oneof![name().prop_map(|name| Remove(name).into()), Just(Command::Quit)],
    ]
}

proptest! {
    #![proptest_config(proptest_config(200))]

    #[test]
    fn cards_and_calls_stay_valid_and_a_claim_is_upheld_exactly_when_it_has_been_called(
        rules in any_rules(),
        seed: u64,
        steps in prop::collection::vec((select(vec![0, 0, 0, 1, 2, 3]), any_command(), 0..5u64), 300),
    ) {
        let mut table = Table::dealt(rules, seed);
        let mut last_false_claim = [None; NAMES.len()];
        for (who, command, seconds) in steps {
            table.wait(seconds);
            let before = table.view(who);
            let answer = table.send(who, command.clone());
            let (party, hall) = (&table.party, table.party.hall());
            if let (Command::Claim, Some((card, _)), Stage::Calling | Stage::Won) = (command, before.card(), before.hall.stage)
                && last_false_claim[who].is_none_or(|at| table.now >= at + Duration::from_secs(3))
            {
                prop_assert_eq!(answer.is_ok(), has_been_called(hall.pattern, card, &hall.calls));
                prop_assert_eq!(answer.is_ok(), table.view(who).has_won());
                last_false_claim[who] = answer.is_err().then_some(table.now);
            }
            prop_assert!(hall.winners.iter().all(|it| has_been_called(hall.pattern, it.card, &hall.calls)));
            let cards = Vec::from_iter(party.players.iter().filter_map(|player| player.card));
            prop_assert_eq!(HashSet::<&PartyCard>::from_iter(&cards).len(), cards.len());
            let is_valid = |card: &PartyCard| if hall.rules.has_caller() { is_valid_75(*card) } else { Card::new(&card.0).is_ok() };
            prop_assert!(cards.iter().all(is_valid) && party.is_valid());
            prop_assert_eq!(HashSet::<&u8>::from_iter(&hall.calls).len(), hall.calls.len());
        }
    }

    #[test]
    fn the_count_to_go_is_the_fewest_calls_that_win(seed: u64, pattern in any_rules().prop_map(Rules::pattern), picks: [Index; 25]) {
        let card = PartyCard::from(&Card::shuffled(&mut Random::seed_from_u64(seed)));
        let mut calls = Vec::new();
        for pick in picks {
            let (to_go, left) = (pattern.to_go(card.called(&calls)), Vec::from_iter((1..=25).filter(|it| !calls.contains(it))));
            prop_assert_eq!(to_go == 0, has_been_called(pattern, card, &calls));
            let after = |&number: &u8| pattern.to_go(card.called(&[&calls[..], &[number]].concat()));
            prop_assert_eq!(left.iter().map(after).min(), Some(to_go.saturating_sub(1)));
            calls.push(*pick.get(&left));
        }
    }
}

#[test]
fn every_printed_card_is_valid_and_unlike_any_other() {
    let cards = HashSet::<PartyCard>::from_iter(printed_numbers().filter_map(PartyCard::printed));
    assert_eq!(cards.len(), 81_819);
    assert!(cards.into_iter().all(is_valid_75));
}

#[test]
fn a_slip_in_typing_a_number_never_finds_another_card() {
    for right in printed_numbers()
        .step_by(997)
        .map(|number| number.to_string())
    {
        for at in 0..6 {
            let (before, digit, after) = (&right[..at], &right[at..=at], &right[at + 1..]);
            let (next, rest) = after.split_at(after.len().min(1));
            let wrong_digits = (0..10).map(|wrong| format!("{before}{wrong}{after}"));
            let slips = wrong_digits.chain([
                format!("{before}{after}"),
                format!("{before}{next}{digit}{rest}"),
            ]);
            for slip in slips.filter(|slip| *slip != right) {
                assert_eq!(PartyCard::printed(slip.parse().unwrap()), None, "{right}");
            }
        }
    }
}

#[test]
fn a_card_that_is_on_paper_never_changes() {
    let first_row = |number| PartyCard::printed(number).unwrap().0[..5].to_vec();
    assert_eq!(
        [100_001, 999_999].map(first_row),
        [[13, 30, 38, 46, 61], [8, 30, 37, 47, 61]]
    );
}

#[test]
fn nothing_that_is_stored_or_sent_decides_the_next_ball() {
    let mut table = Table::dealt(Rules::CALLER, 1);
    (0..10).for_each(|_| table.host(HostCommand::Draw));
    let next_ball = |seed| {
        let mut party = table.party.clone();
        party
            .draw(&mut Random::seed_from_u64(seed), table.now)
            .unwrap();
        party.calls[10]
    };
    assert_eq!(HashSet::<u8>::from_iter((0..1000).map(next_ball)).len(), 65);
}

#[test]
fn all_who_claim_before_the_host_goes_on_share_the_win() {
    let mut table = Table::dealt(Rules::CALLER, 2);
    assert!(
        table
            .send(1, Command::Claim)
            .unwrap_err()
            .starts_with("Not yet")
    );
    (0..75).for_each(|_| table.host(HostCommand::Draw));
    assert!(
        table
            .send(1, Command::Claim)
            .unwrap_err()
            .starts_with("Wait a moment")
    );
    table.send(2, Command::Claim).unwrap();
    assert!(
        table
            .send(0, HostCommand::Deal.into())
            .unwrap_err()
            .contains("may still claim")
    );
    table.wait(3);
    for who in [1, 1, 2] {
        table.send(who, Command::Claim).unwrap();
    }
    table.host(HostCommand::check(" #１００ 012 "));
    assert_eq!(table.winners(), ["ann", "bob", "#100012"]);
    assert!(
        table
            .send(0, HostCommand::check("100012 Bob").into())
            .is_err()
    );
    table.host(HostCommand::check("100012 Aunt May"));
    assert_eq!(table.winners(), ["ann", "bob", "Aunt May"]);

    let cards = [1, 2].map(|who| table.view(who).card());
    table.host(HostCommand::GoOn(Pattern::Full));
    table.send(1, Command::Claim).unwrap();
    assert_eq!([1, 2].map(|who| table.view(who).card()), cards);
    assert_eq!(
        Vec::from_iter(table.party.hall().players.iter().map(|row| row.score)),
        [2, 1, 1, 0, 0]
    );
}

#[test]
fn a_latecomer_gets_the_calls_so_far_on_a_card_that_has_not_won() {
    let mut table = Table::dealt(Rules::CALLER, 3);
    (0..45).for_each(|_| table.host(HostCommand::Draw));
    for _ in 0..50 {
        table.send(1, Command::Quit).unwrap();
        table.send(1, Command::Join("ann".into())).unwrap();
        let (card, marks) = table.view(1).card().unwrap();
        table.send(1, Command::MarkForMe(true)).unwrap();
        assert_eq!(
            (marks, table.party.stage),
            (card.called(&table.party.calls), Stage::Calling)
        );
    }
}

#[test]
fn turns_skip_the_absent_and_computers_call_by_themselves() {
    let mut table = Table::dealt(
        Rules::Turns {
            lines: 5,
            own_cards: false,
        },
        4,
    );
    table.host(HostCommand::AddComputer);
    assert_eq!(
        table.send(1, Command::Call(1)).unwrap_err(),
        "Wait for your turn."
    );
    table.party.set_present(&person(1), false, table.now);
    table.send(0, Command::Call(1)).unwrap();
    assert!(
        table
            .send(2, Command::Call(1))
            .unwrap_err()
            .contains("already")
    );
    table.party.set_present(&person(2), false, table.now);
    for (seconds, turn, calls) in [
        (4, "bob", 1),
        (1, "cy", 1),
        (60, "CPU 1", 1),
        (2, "host", 2),
    ] {
        table.wait(seconds);
        assert_eq!(
            (table.party.hall().turn.as_deref(), table.party.calls.len()),
            (Some(turn), calls)
        );
    }
}

#[test]
fn the_caller_keeps_its_pace_until_it_is_paused() {
    let mut table = Table::dealt(
        Rules::Caller {
            pattern: Pattern::Full,
            seconds: 3,
        },
        5,
    );
    (0..9).for_each(|_| table.wait(1));
    table.host(HostCommand::Pause(true));
    table.wait(100);
    assert_eq!((table.party.calls.len(), table.party.deadline()), (3, None));
    assert!(
        table
            .send(1, HostCommand::Pause(false).into())
            .unwrap_err()
            .starts_with("Only the host")
    );
}

#[test]
fn starting_twice_deals_once() {
    let mut table = Table::dealt(Rules::CALLER, 1);
    table.host(HostCommand::Draw);
    let before = table.party.clone();
    table.host(HostCommand::Deal);
    assert_eq!(table.party, before);
}
