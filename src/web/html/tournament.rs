//! A tournament: its standings, the boards of a round, and the organiser's controls.

use maud::{Markup, html};

use super::{Words, group, table};
use crate::group::tournament::{BoardRow, Command, Export, View};
use crate::lobby::MAX_NAME;
use crate::text::{Phrase, joined, tr};
use crate::ui::labels;
use crate::web::group::TournamentPage;
use crate::web::{Control, Page};

pub(super) fn page(page: &Page, shown: &TournamentPage) -> Markup {
    let (words, view, table) = (page.words(), &shown.view, &*shown.view.table);
    let terms = table
        .rules
        .settings()
        .into_iter()
        .filter(|it| it.name != "system");
    let terms = terms.map(|it| joined![it.label, ": ", it.value()]);
    let terms = Phrase::list(
        [labels::game_and_options(table.rules.options)]
            .into_iter()
            .chain(terms),
        " · ",
    );
    // Joining asks for a name, so it is a form and not a button.
    let (next_step, offers) = (view.next_step(), view.offers());
    let join = next_step
        .iter()
        .chain(&offers)
        .find(|offer| offer.command == Command::Join);
    html! {
        (page.bar(&table.title, table.rules.system.label()))
        main.tournament.won[table.is_finished] {
            div.stage {
                p.status role="status" { b { (words.of(table.headline())) } " " span { (words.of(view.detail())) } }
                div.buttons { @if let Some(offer) = next_step.as_ref().filter(|offer| offer.command != Command::Join) { (group::button(words, offer, true)) } }
                div { @if let Some(offer) = join { (group::join_form(page, offer.label.clone(), !view.is_organiser)) } }
                div { @if shown.round > 0 { (round(words, shown)) } }
                div { @if !table.standings.is_empty() { (standings(words, view)) } }
                small.terms { (words.of(terms)) }
            }
            div.aside {
                div.buttons {
                    @if !table.rounds.is_empty() && (view.is_organiser || table.is_finished) {
                        button.main[table.is_finished] name=(Control::Download) value=(Export::Crosstable) { (words.of(tr!("contest.get_crosstable"))) }
                        button.main[table.is_finished] name=(Control::Download) value=(Export::Games) { (words.of(tr!("contest.get_games"))) }
                    }
                }
                div { @if view.may_enter_others() {
                    (table::invitation(words, tr!("party.scan"), &format!("{}{}", page.address, page.route())))
                } }
                div { @if view.may_enter_others() { (entry_form(words, table.standings.len())) } }
                div { @if view.may_enter_others() { small { (words.of(tr!("contest.keep_to_browser"))) } } }
                div.buttons {
                    @for offer in offers.iter().filter(|offer| offer.command != Command::Join) { (group::button(words, offer, false)) }
                    @if view.may_enter_others() && !table.standings.is_empty() { (players_menu(words, view)) }
                }
            }
            (group::prompt(page, &shown.question))
        }
    }
}

fn standings(words: Words, view: &View) -> Markup {
    let table = &*view.table;
    html! {
        section.panel {
            h2 { (words.of(tr!("contest.standings"))) }
            table {
                tr {
                    th { "#" } th.wide { (words.of(tr!("setting.name"))) } th { (words.of(tr!("contest.points"))) }
                    @for (short, full) in table.tie_breaks() { th { abbr title=(words.of(full)) { (short) } } }
                }
                @for standing in &table.standings {
                    @let name = table.name_of(standing);
                    tr.me[view.is_own(standing)] {
                        td { @if !table.rounds.is_empty() { (standing.place) } }
                        @if table.is_playing(standing) { td.wide { (name) } } @else { td.wide.muted { (words.of(tr!("contest.withdrawn", name = name))) } }
                        td { b { (standing.points) } }
                        @for points in standing.tie_breaks { td.muted { (points) } }
                    }
                }
            }
            small { @for (short, full) in table.tie_breaks() { (short) ": " (words.of(full)) ". " } }
        }
    }
}

fn round(words: Words, shown: &TournamentPage) -> Markup {
    let rounds = &shown.view.table.rounds;
    html! {
        section.panel {
            select name=(Control::Round) aria-label=(words.of(tr!("contest.rounds"))) {
                @for round in 1..=rounds.len() { option value=(round) selected[round == shown.round] { (words.of(tr!("contest.round", round = round))) } }
            }
            ul.boards { @for row in shown.boards() { (board(words, &shown.view, row)) } }
            @if let Some(name) = &rounds[shown.round - 1].1 { small { (words.of(tr!("contest.bye", name = name))) } }
        }
    }
}

fn board(words: Words, view: &View, row: &BoardRow) -> Markup {
    let (visits, results): (Vec<_>, Vec<_>) = view
        .offers_at(row)
        .into_iter()
        .partition(|offer| matches!(offer.command, Command::GoTo(_)));
    let label = words.of(if row.result.is_some() {
        tr!("contest.correct")
    } else {
        tr!("contest.enter_result")
    });
    html! {
        li.me[view.plays_at(row)] {
            small { (row.board.number + 1) } span { (row.names.0[0]) } b { (row.score()) } span { (row.names.0[1]) }
            div.buttons {
                @for offer in &visits { (group::button(words, offer, view.plays_at(row))) }
                @if !results.is_empty() { (group::menu(&label, results.into_iter().map(|offer| (words.of(&offer.label), offer)))) }
            }
        }
    }
}

/// Its id changes with each entrant, which empties the field.
fn entry_form(words: Words, entrants: usize) -> Markup {
    html! {
        form.panel.join id={ "entry" (entrants) } {
            label for="entrant" { (words.of(tr!("contest.about_enter_player"))) }
            input #entrant name=(Control::EnterPlayer) maxlength=(MAX_NAME) required autocomplete="off" spellcheck="false";
            button { (words.of(tr!("contest.enter_player"))) }
        }
    }
}

fn players_menu(words: Words, view: &View) -> Markup {
    let offers = view.table.standings.iter().filter_map(|standing| {
        let offer = view.offer_about(standing)?;
        Some((
            words.of(joined![offer.label, ": ", view.table.name_of(standing)]),
            offer,
        ))
    });
    group::menu(&words.of(tr!("contest.change_players")), offers)
}
