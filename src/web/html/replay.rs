//! Stepping through a finished game, and the list of a player's stored games.

use maud::{Markup, html};

use super::board::{self, Use};
use super::{Words, players};
use crate::referee::GameView;
use crate::text::{Phrase, tr};
use crate::ui::{Scene, labels};
use crate::web::table::Replay;
use crate::web::{Control, Page, Route};

pub(super) fn list(words: Words, games: &[(String, GameView)]) -> Markup {
    html! {
        @if games.is_empty() { p.muted { (words.of(tr!("web.no_games"))) } }
        ul.rows {
            @for (file, game) in games {
                li {
                    div {
                        b { (words.of(labels::pairing(game))) }
                        small { (words.of(Phrase::list([game.kind().label(), labels::verdict(game)], " · "))) }
                    }
                    a.button href=(Route::Game(file.clone())) { (words.of(tr!("web.open"))) }
                }
            }
        }
    }
}

pub(super) fn page(page: &Page, replay: &Replay) -> Markup {
    let (game, position) = (replay.document.record.preview(), replay.position());
    let (words, scene) = (
        page.words().about(game.kind()),
        Scene::within(&game, &position, replay.shown),
    );
    html! {
        (page.bar(game.kind().label(), Phrase::list(labels::options(game.options), " · ")))
        main.table {
            (players::both(words, &game, &scene, &Default::default()))
            p.status { b { (words.of(labels::verdict(&game))) } span { (words.of(labels::how_it_ended(&game).unwrap_or_default())) } }
            (board::board(words, &scene, Use::Look))
            div.side {
                (steps(words, replay))
                (page.notice(words))
                div.buttons {
                    (words.button(Control::Download, tr!("web.download")))
                    details {
                        summary.button { (words.of(tr!("web.delete"))) }
                        div.buttons { (words.button(Control::Delete, tr!("web.really_delete"))) }
                    }
                }
            }
        }
    }
}

pub(super) fn steps(words: Words, replay: &Replay) -> Markup {
    let (shown, total) = (replay.shown, replay.document.record.moves().len());
    let step = |to: usize, symbol: &str, label: Phrase| {
        html! {
            button name=(Control::Step) value=(to) aria-label=(words.of(label)) { (symbol) }
        }
    };
    html! {
        div.steps {
            (step(0, "«", tr!("web.to_start")))
            (step(shown.saturating_sub(1), "‹", tr!("web.step_back")))
            output { (words.of(tr!("play.replaying", shown = shown, total = total))) }
            (step(total.min(shown + 1), "›", tr!("web.step_on")))
            (step(total, "»", tr!("web.to_end")))
        }
    }
}
