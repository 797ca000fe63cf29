//! The home page: the player's games under way, the three games, and the lobby.

use maud::{Markup, html};

use super::{NAME, Words, board, face};
use crate::games::GameKind;
use crate::lobby::{GroupSummary, Listing, MAX_NAME, Summary};
use crate::referee::Opponent;
use crate::text::{Phrase, ToPhrase, joined, tr};
use crate::ui::{Scene, labels, sprites};
use crate::web::{Control, Page, Route, Site};

/// Longer lists would make every change to the lobby costly, and nobody reads so far.
const MAX_TABLES: usize = 30;
/// So many free seats are shown above the games, where a friend who is looking for one sees them.
const MAX_WAITING_ON_TOP: usize = 3;
const MAX_LADDER_ROWS: usize = 50;

pub(super) fn logo() -> Markup {
    html! { h1.logo lang="en" { (NAME) } }
}

pub(super) fn home(page: &Page) -> Markup {
    let words = page.words();
    let is_own = |table: &&Summary| page.own_rooms.iter().any(|own| own.room == table.room);
    let others = page
        .listing
        .tables
        .iter()
        .filter(|table| !is_own(table))
        .take(MAX_TABLES);
    let (mut waiting, mut others): (Vec<_>, Vec<_>) = others.partition(|table| table.is_open);
    others.splice(
        ..0,
        waiting.split_off(waiting.len().min(MAX_WAITING_ON_TOP)),
    );
    let (finished, running): (Vec<_>, Vec<_>) = page
        .listing
        .groups
        .iter()
        .take(MAX_TABLES)
        .partition(|group| group.is_finished);
    html! {
        main.home {
            (logo())
            form.name {
                label for="name" { (words.of(tr!("web.your_name"))) }
                input #name name=(Control::Rename) value=(page.name) maxlength=(MAX_NAME) required autocomplete="nickname" spellcheck="false";
                button { (words.of(tr!("web.rename"))) }
            }
            (page.notice(words))
            div {
                @if !page.own_rooms.is_empty() {
                    h2 { (words.of(tr!("menu.continue"))) }
                    ul.rows { @for table in &page.own_rooms { (table_row(words, table, true)) } }
                }
            }
            div {
                @if !waiting.is_empty() {
                    h2 { (words.of(tr!("lobby.open_tables"))) }
                    ul.rows { @for table in &waiting { (table_row(words, table, false)) } }
                }
            }
            div {
                @if !running.is_empty() {
                    h2 { (words.of(tr!("lobby.groups"))) }
                    ul.rows { @for group in running { (group_row(words, group)) } }
                }
            }
            div.games { @for game in GameKind::all() { (game_card(page, game)) } }
            div.buttons {
                (words.button(Control::HostParty, tr!("party.host")))
                a.button href=(Route::NewTournament) { (words.of(tr!("contest.new"))) }
            }
            h2 { (words.of(tr!("lobby.title"))) " " small { (words.of(tr!("lobby.guests", count = page.listing.guests))) } }
            @if others.is_empty() && waiting.is_empty() { p.muted { (words.of(tr!("web.no_tables"))) } }
            ul.rows { @for table in others { (table_row(words, table, false)) } }
            ul.rows { @for group in finished { (group_row(words, group)) } }
            nav.buttons {
                a.button href=(Route::Ladder) { (words.of(tr!("web.ladder"))) }
                a.button href=(Route::Games) { (words.of(tr!("saved.title"))) }
            }
        }
    }
}

fn game_card(page: &Page, game: GameKind) -> Markup {
    let (words, level, sample) = (page.words(), page.level(game), sprites::sample(game));
    let rule = match &page.site {
        Site::Club(settings) => settings.variant(game).rule(),
        Site::Hosted(_) => None,
    };
    html! {
        section.game.panel aria-labelledby=(game) {
            div.sample aria-hidden="true" { (board::sample(words, &Scene::of(&sample))) }
            h2 id=(game) { (words.of(game.label())) }
            p.muted { (words.of(labels::goal(game, rule))) }
            div.buttons {
                button.main name=(Control::PlayComputer) value=(game) { (face(level)) (words.of(tr!("web.play_level", name = level.name()))) }
                button name=(Control::PlayFriend) value=(game) { (words.of(tr!("friend.title"))) }
                a.button.quiet href=(Route::NewGame(game)) { (words.of(tr!("setup.more"))) }
            }
        }
    }
}

fn group_row(words: Words, group: &GroupSummary) -> Markup {
    html! {
        li {
            div {
                b { (words.of(joined![group.id.label(), ": ", group.id.name()])) }
                small { (words.of(joined![labels::group_terms(group), " · ", group.progress])) }
            }
            a.button.main[!group.is_finished] href=(Route::Group(group.id.clone())) { (words.of(tr!("web.open"))) }
        }
    }
}

fn table_row(words: Words, table: &Summary, is_own: bool) -> Markup {
    let rated = |(name, rating): &(String, Option<i32>)| {
        joined![
            name,
            rating.map(|it| format!(" ({it})")).unwrap_or_default()
        ]
    };
    let players =
        table
            .players
            .iter()
            .map(rated)
            .chain(table.computer.map(|opponent| match opponent {
                Opponent::Level(level) => level.name(),
                other => other.label(),
            }));
    let watchers = (table.watchers > 0).then(|| tr!("table.watchers", count = table.watchers));
    let name = table
        .computer
        .is_none()
        .then(|| table.room.name.to_phrase());
    let terms = [table.room.game.label()]
        .into_iter()
        .chain(labels::options(table.options))
        .chain(name)
        .chain(watchers);
    html! {
        li {
            div { b { (words.of(Phrase::list(players, " – "))) } small { (words.of(Phrase::list(terms, " · "))) } }
            @if !is_own { a.button href=(Route::Watch(table.room.clone())) { (words.of(tr!("web.watch"))) } }
            @if is_own || table.is_open {
                a.button.main href=(Route::Table(table.room.clone())) { (words.of(if is_own { tr!("menu.continue") } else { tr!("web.play") })) }
            }
        }
    }
}

pub(super) fn ladders(words: Words, listing: &Listing) -> Markup {
    html! {
        p.muted { (words.of(tr!("ladder.about"))) }
        @for game in GameKind::all() {
            section.panel {
                h2 { (words.of(game.label())) }
                @if listing.ladder(game).is_empty() {
                    p.muted { (words.of(tr!("ladder.empty"))) }
                } @else {
                    table {
                        tr { th { "#" } th.wide { (words.of(tr!("setting.name"))) } th { (words.of(tr!("ladder.rating"))) } th { (words.of(tr!("ladder.games"))) } }
                        @for (place, row) in (1..).zip(listing.ladder(game)).take(MAX_LADDER_ROWS) {
                            tr { td { (place) } td.wide { (row.name) } td { (row.rating) } td { (row.games) } }
                        }
                    }
                }
            }
        }
    }
}
