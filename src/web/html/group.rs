//! The controls that a party's page and a tournament's have in common.

use maud::{Markup, html};
use serde::Serialize;

use super::Words;
use crate::group::{Offer, Setting};
use crate::lobby::{MAX_NAME, UNNAMED};
use crate::text::{Phrase, tr};
use crate::web::group::Question;
use crate::web::{Control, Page};

pub(super) fn value_of(offer: &Offer<impl Serialize>) -> String {
    serde_json::to_string(&offer.command).expect("JSON has a form for every command")
}

pub(super) fn button(words: Words, offer: &Offer<impl Serialize>, is_main: bool) -> Markup {
    html! { button.main[is_main] name=(Control::Offer) value=(value_of(offer)) { (words.of(&offer.label)) } }
}

/// A list that does the offer which is chosen from it, and then shows its `label` again.
pub(super) fn menu<C: Serialize>(
    label: &str,
    offers: impl Iterator<Item = (String, Offer<C>)>,
) -> Markup {
    html! {
        select name=(Control::Offer) aria-label=(label) {
            option value="" selected { (label) }
            @for (text, offer) in offers { option value=(value_of(&offer)) { (text) } }
        }
    }
}

pub(super) fn settings<Rules>(words: Words, settings: &[Setting<Rules>]) -> Markup {
    html! {
        @for Setting { name, label, about, choices, chosen } in settings {
            label for=(name) { (words.of(label)) }
            select id=(name) name=(Control::GroupSetting) {
                @for (at, (choice, _)) in choices.iter().enumerate() {
                    option value={ (name) "=" (at) } selected[at == *chosen] { (words.of(choice)) }
                }
            }
            small { (words.of(about)) }
        }
    }
}

/// The form that joins under a name. A name that the server has made up is not suggested.
pub(super) fn join_form(page: &Page, label: Phrase, is_main: bool) -> Markup {
    let (words, name) = (
        page.words(),
        Some(&page.name).filter(|name| !name.starts_with(UNNAMED)),
    );
    html! {
        form.panel.join #join {
            label for="name" { (words.of(tr!("web.your_name"))) }
            input #name name=(Control::Join) value=[name] maxlength=(MAX_NAME) required autocomplete="nickname" spellcheck="false";
            button.main[is_main] { (words.of(label)) }
        }
    }
}

/// The notice and the question, which stay in view on a phone.
pub(super) fn prompt<C>(page: &Page, question: &Question<C>) -> Markup {
    html! {
        div.prompt aria-live="polite" {
            (page.notice(page.words()))
            @if let Some((text, _)) = &question.0 { (page.words().question(text)) }
        }
    }
}
