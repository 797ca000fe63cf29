//! A party: the latest ball, one's own card, the players, and the host's controls.

use maud::{Markup, html};

use super::{Words, cards, group, table};
use crate::group::party::{Cells, FREE, Hall, PartyCard, Row, Stage, View};
use crate::text::{Phrase, tr};
use crate::web::group::PartyPage;
use crate::web::{Control, Page, Site};

/// Each guest's page is sent at each call, so only the host's lists everybody.
const MAX_ROWS_FOR_A_GUEST: usize = 8;
const MAX_WINNING_CARDS: usize = 4;
const EARLIER_BALLS: usize = 4;
const CONFETTI: usize = 24;

pub(super) fn page(page: &Page, party: &PartyPage) -> Markup {
    let (words, view, hall) = (page.words(), &party.view, &*party.view.hall);
    let is_in_round = matches!(hall.stage, Stage::Calling | Stage::Won);
    let is_festive = matches!(hall.stage, Stage::Won | Stage::Ended);
    let own_card = view
        .card()
        .filter(|_| hall.stage == Stage::Calling || view.may_claim());
    let link = match page.site {
        Site::Club(_) if view.is_host && hall.stage != Stage::Ended => {
            Some(format!("{}{}", page.address, page.route()))
        }
        _ => None,
    };
    // Until the game begins, these two have the stage to themselves.
    let is_gathering = hall.stage == Stage::Gathering;
    let invitation = html! { @if let Some(link) = link { (table::invitation(words, tr!("party.scan"), &link)) } };
    let players = html! { @if !hall.players.is_empty() { (players(words, view)) } };
    html! {
        (page.bar(tr!("party.title"), hall.subtitle()))
        main.party.own-turn[view.is_own_turn()].won[is_festive].no-card[own_card.is_none()] {
            div.stage {
                p.status role="status" { b { (words.of(view.headline())) } " " span { (words.of(detail(party))) } }
                div { @if view.may_join() && !view.is_host { (group::join_form(page, tr!("party.join"), true)) } }
                div { @if is_gathering { (invitation) } }
                div { @if is_gathering { (players) } }
                div { @if hall.stage == Stage::Calling { (balls(hall)) } }
                div { @if view.is_writing() { (cards::editor(words, &party.card_editor)) div.buttons { (cards::editor_buttons(words, &party.card_editor)) } } }
                div { @if let Some((card, marks)) = own_card { (own(words, view, card, marks)) } }
                div.winners { @for winner in hall.winners.iter().take(MAX_WINNING_CARDS) { (winning(words, hall, &winner.name, winner.card, hall.winning_cells(winner))) } }
                div { @if hall.stage == Stage::Calling && own_card.is_none() { (board(words, hall)) } }
            }
            div.aside {
                div.buttons { @if let Some(offer) = view.next_step() { (group::button(words, &offer, true)) } }
                div { @if !view.settings().is_empty() { div.panel.settings { (group::settings(words, &view.settings())) } } }
                div { @if !is_gathering { (invitation) } }
                div { @if view.may_check_cards() { (check_form(words, hall)) } }
                div { @if !is_gathering { (players) } }
                div { @if view.may_join() && view.is_host { (group::join_form(page, tr!("party.play_too"), false)) } }
                div.buttons {
                    @for offer in view.offers() { (group::button(words, &offer, false)) }
                    @if view.removals().next().is_some() { (group::menu(&words.of(tr!("party.remove")), view.removals().map(|offer| (words.of(&offer.label), offer)))) }
                }
                div { @if is_in_round && own_card.is_some() && hall.rules.has_caller() { details.rules { summary { (words.of(tr!("party.all_calls"))) } (board(words, hall)) } } }
            }
            (group::prompt(page, &party.question))
            @if is_festive { div.confetti aria-hidden="true" { @for _ in 0..CONFETTI { i {} } } }
        }
    }
}

fn detail(party: &PartyPage) -> Phrase {
    let (view, hall) = (&party.view, &*party.view.hall);
    match hall.stage {
        _ if view.is_writing() => cards::editor_advice(&party.card_editor),
        Stage::Gathering if view.hand.is_some() && !view.is_host => tr!("party.wait_for_host"),
        Stage::Gathering if !view.is_host => hall.rules.about(),
        Stage::Calling if view.may_claim() && hall.calls.len() <= 1 => tr!("party.how_to_mark"),
        Stage::Calling => tr!("party.goal", pattern = hall.pattern),
        Stage::Won if view.may_claim() => tr!("party.claim_too"),
        _ => hall.champions().unwrap_or_default(),
    }
}

/// The latest ball, and the few before it. Each has an id, so that a new one rolls in.
fn balls(hall: &Hall) -> Markup {
    html! {
        div.balls aria-hidden="true" {
            @for (age, &number) in hall.calls.iter().rev().take(1 + EARLIER_BALLS).enumerate() {
                div class={ "ball letter-" (hall.rules.column_of(number)) } {
                    span id=[(age == 0).then(|| format!("ball{number}"))] data-letter=[hall.rules.letter_of(number)] { (number) }
                }
            }
            @if hall.calls.is_empty() { div.ball { span { "★" } } }
        }
    }
}

fn board(words: Words, hall: &Hall) -> Markup {
    let calls = Phrase::list(hall.calls.iter(), ", ");
    html! {
        div.called-board.of-25[!hall.rules.has_caller()] role="img" aria-label={ (words.of(tr!("party.all_calls"))) ": " (words.of(calls)) } {
            @for number in 1..=hall.rules.highest_number() {
                @match hall.calls.contains(&number) {
                    true => b class={ "letter-" (hall.rules.column_of(number)) } { (number) },
                    false => span { (number) },
                }
            }
        }
    }
}

fn own(words: Words, view: &View, card: PartyCard, marks: Cells) -> Markup {
    let tiles = html! {
        @for (cell, number) in card.0.into_iter().enumerate() {
            @let is_marked = marks >> cell & 1 == 1;
            @let says = if is_marked { tr!("party.marked") } else { tr!("party.not_marked") };
            @if number == FREE {
                button.free value=(FREE) aria-label=(words.of(tr!("party.free"))) { "★" }
            } @else {
                button.marked[is_marked] name=(Control::Play) value=(number) aria-label={ (number) ", " (words.of(says)) } { (number) }
            }
        }
    };
    html! {
        figure.card.own { (cards::framed(&words.of(tr!("web.your_card")), tiles, &[])) }
        @if view.may_claim() { button.main.claim name=(Control::Claim) { (words.of(tr!("party.bingo"))) } }
    }
}

fn winning(words: Words, hall: &Hall, name: &str, card: PartyCard, pattern: Cells) -> Markup {
    let tiles = html! {
        @for (cell, number) in card.0.into_iter().enumerate() {
            span.called[hall.calls.contains(&number)].last[pattern >> cell & 1 == 1].free[number == FREE] {
                @if number == FREE { "★" } @else { (number) }
            }
        }
    };
    html! { figure.card { (cards::framed(&words.of(tr!("party.wins", count = 1, names = name)), tiles, &[])) figcaption { b { (name) } } } }
}

fn players(words: Words, view: &View) -> Markup {
    let players = &view.hall.players;
    let is_shown = |&(at, row): &(usize, &Row)| {
        view.is_host || at < MAX_ROWS_FOR_A_GUEST || view.is_me(&row.name)
    };
    let shown = Vec::from_iter(players.iter().enumerate().filter(is_shown));
    html! {
        ul.panel.standings aria-label=(words.of(tr!("sidebar.players"))) {
            @for (_, row) in &shown {
                li.me[view.is_me(&row.name)].near[row.to_go.is_some_and(|count| count <= 1)] {
                    b { (row.name) }
                    small { (words.of(row.progress())) }
                    @if row.score > 0 { span.score role="img" aria-label=(words.of(tr!("web.wins", count = row.score))) { "★" (row.score) } }
                }
            }
            @if shown.len() < players.len() { li { small { (words.of(tr!("party.more", count = players.len() - shown.len()))) } } }
        }
    }
}

/// Its id changes with each winner, which empties the field.
fn check_form(words: Words, hall: &Hall) -> Markup {
    html! {
        form.name id={ "check" (hall.round) "-" (hall.winners.len()) } {
            input name=(Control::CheckCard) required autocomplete="off" aria-label=(words.of(tr!("party.about_check"))) placeholder="#";
            button { (words.of(tr!("party.check"))) }
        }
    }
}
