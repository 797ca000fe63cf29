//! What a party's guests are sent, and what outlasts the server.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use super::groups::{Club, PEOPLE};
use super::*;
use crate::group::party::tests::any_command;
use crate::group::party::{Command, HostCommand, Pattern, Rules};
use crate::testing::proptest_config;

/// Ann hosts, and all but Eve have a card.
fn party(rules: Rules) -> Club {
    let mut club = Club::new();
    club.send(0, ClientMessage::OpenParty);
    for (who, name) in PEOPLE.into_iter().enumerate() {
        club.send(who, ClientMessage::EnterParty("Ann".into()));
        if name != "eve" {
            club.send(who, ClientMessage::InParty(Command::Join(name.into())));
        }
    }
    for command in [HostCommand::SetRules(rules), HostCommand::Deal] {
        club.send(0, ClientMessage::InParty(command.into()));
    }
    club
}

/// Every list of numbers anywhere in a message.
fn lists_in(value: &Value) -> Vec<Vec<u8>> {
    match value {
        Value::Array(items) => serde_json::from_value(value.clone()).map_or_else(
            |_| items.iter().flat_map(lists_in).collect(),
            |list| vec![list],
        ),
        Value::Object(fields) => fields.values().flat_map(lists_in).collect(),
        _ => Vec::new(),
    }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    select(vec![
        Rules::Caller {
            pattern: Pattern::Lines(1),
            seconds: 0,
        },
        Rules::Turns {
            lines: 1,
            own_cards: false,
        },
        Rules::Turns {
            lines: 2,
            own_cards: true,
        },
    ])
}

proptest! {
    #![proptest_config(proptest_config(40))]

    #[test]
    fn nobody_is_sent_a_number_that_is_not_called_or_on_their_own_card_or_a_winners(
        rules in any_rules(),
        steps in prop::collection::vec((select(vec![0, 0, 0, 1, 2, 3, 4]), any_command()), 200),
    ) {
        let mut club = party(rules);
        for (who, command) in steps {
            club.wait(1);
            for (to, message) in club.send(who, ClientMessage::InParty(command)) {
                let party = &club.lobby.parties["ann"].party;
                let (hall, own) = (party.hall(), party.view("", &party.hall(), &member(PEOPLE[to], PEOPLE[to])).card());
                let cards = Vec::from_iter(hall.winners.iter().map(|it| it.card).chain(own.map(|it| it.0)));
                let is_allowed = |list: &Vec<u8>| *list == hall.calls || list.iter().all(|&it| it == 0) || cards.iter().any(|card| card.0[..] == list[..]);
                prop_assert!(lists_in(&message).iter().all(is_allowed), "{message}");
                prop_assert!(hall.winners.iter().all(|it| hall.pattern.to_go(it.card.called(&hall.calls)) == 0));
            }
        }
    }

    #[test]
    fn after_a_restart_everybody_has_what_they_were_last_shown(
        rules in any_rules(),
        steps in prop::collection::vec((select(vec![0, 0, 1, 2, 3]), any_command()), 0..80),
    ) {
        let mut club = party(rules);
        for (who, command) in steps {
            club.send(who, ClientMessage::InParty(command));
        }
        let kept = |club: &Club| club.screens.each_ref().map(|it| it.party.clone().map(|view| (view.hall.calls.clone(), view.hall.stage, view.hall.turn.clone(), view.has_won(), view.hand)));
        let before = kept(&club);
        club.restart_after(usize::MAX);
        (0..PEOPLE.len()).for_each(|who| _ = club.send(who, ClientMessage::EnterParty("ann".into())));
        prop_assert_eq!(kept(&club), before);
    }
}

#[test]
fn a_mark_goes_only_to_its_owner_and_the_host() {
    let mut club = party(Rules::Caller {
        pattern: Pattern::Full,
        seconds: 0,
    });
    let told = club.send(2, ClientMessage::InParty(Command::Mark(1)));
    assert_eq!(Vec::from_iter(told.into_iter().map(|(to, _)| to)), [0, 2]);
}

#[test]
fn after_a_restart_the_caller_waits_for_the_host() {
    let mut club = party(Rules::Caller {
        pattern: Pattern::Full,
        seconds: 2,
    });
    club.wait(2);
    club.restart_after(usize::MAX);
    club.send(1, ClientMessage::Return);
    club.wait(60);
    let hall = &club.screens[1].party.as_ref().unwrap().hall;
    assert_eq!((hall.calls.len(), hall.is_paused), (1, true));
}

#[test]
fn a_party_ends_when_its_host_says_so_or_after_a_day_with_nobody_there() {
    for is_abandoned in [false, true] {
        let mut club = party(Rules::Turns {
            lines: 1,
            own_cards: false,
        });
        if is_abandoned {
            (0..PEOPLE.len()).for_each(|who| club.disconnect(who));
            club.wait(24 * 3600 - 1);
            assert_eq!(club.groups.len(), 1);
            club.wait(1);
        } else {
            club.send(0, ClientMessage::InParty(HostCommand::End.into()));
        }
        assert!(club.groups.is_empty() && club.lobby.listing().groups.is_empty());
    }
}
