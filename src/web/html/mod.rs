//! The page as HTML. Maud escapes every value, so a name is always text.

mod board;
mod cards;
mod group;
mod home;
mod new_game;
mod party;
mod players;
mod replay;
mod table;
mod tournament;

use maud::{DOCTYPE, Markup, Render, html};

use super::{Control, Page, Route, Screen, Site, assets};
use crate::app::Tone;
use crate::games::GameKind;
use crate::referee::Difficulty;
use crate::text::{Language, Phrase, ToPhrase, joined, tr};

const NAME: &str = "In a Row";

/// Puts phrases into the reader's language, and into the terms of the game that is shown.
#[derive(Clone, Copy)]
struct Words {
    language: Language,
    game: Option<GameKind>,
}

impl Words {
    fn of(self, phrase: impl ToPhrase) -> String {
        let phrase = self
            .game
            .map_or_else(|| phrase.to_phrase(), |game| game.words(&phrase));
        // A browser finds the ends of Thai words by itself.
        phrase.plain_text(self.language)
    }

    fn about(self, game: GameKind) -> Self {
        Self {
            game: Some(game),
            ..self
        }
    }

    fn button(self, control: Control, label: impl ToPhrase) -> Markup {
        html! { button name=(control) { (self.of(label)) } }
    }

    /// A question, with its two answers.
    fn question(self, question: &Phrase) -> Markup {
        html! {
            div.panel {
                p { (self.of(question)) }
                div.buttons { (self.main_button(Control::Confirm, tr!("dialog.yes"))) button #cancel name=(Control::Cancel) { (self.of(tr!("dialog.no"))) } }
            }
        }
    }

    /// The button that the player most likely wants.
    fn main_button(self, control: Control, label: impl ToPhrase) -> Markup {
        html! { button.main name=(control) { (self.of(label)) } }
    }
}

impl Render for Control {
    fn render_to(&self, buffer: &mut String) {
        buffer.push_str(self.into());
    }
}

impl Render for Route {
    fn render_to(&self, buffer: &mut String) {
        format!("./{self}").render_to(buffer);
    }
}

impl Page {
    fn words(&self) -> Words {
        Words {
            language: self.language,
            game: None,
        }
    }

    pub(crate) fn title(&self) -> String {
        match &self.screen {
            Screen::Table(table) => self.words().about(table.room.id.game).of(joined![
                table::title(&table.room),
                " · ",
                NAME
            ]),
            Screen::Party(party) => self.words().of(joined![
                if party.view.is_own_turn() { "● " } else { "" },
                party.view.headline(),
                " · ",
                NAME
            ]),
            Screen::Tournament(it) => self.words().of(joined![it.view.table.title, " · ", NAME]),
            _ => NAME.to_owned(),
        }
    }

    pub(crate) fn html(&self) -> String {
        let words = self.words();
        let markup = html! {
            @match &self.screen {
                Screen::Blank => (self.plain(NAME, html! {})),
                Screen::Home => (home::home(self)),
                Screen::Ladder => (self.plain(tr!("web.ladder"), home::ladders(words, &self.listing))),
                Screen::NewGame(form) if form.tournament.is_some() => (self.plain(tr!("contest.new"), new_game::tournament_form(words, form))),
                Screen::NewGame(form) => (self.plain(form.game.label(), new_game::form(words, form))),
                Screen::Party(party) => (party::page(self, party)),
                Screen::Tournament(it) => (tournament::page(self, it)),
                Screen::Table(table) => (table::page(self, table)),
                Screen::Games(games) => (self.plain(tr!("saved.title"), replay::list(words, games))),
                Screen::Game(_, replay) => (replay::page(self, replay)),
            }
            footer {
                @for language in Language::ALL {
                    button name=(Control::Language) value=(language.tag()) lang=(language.tag()) aria-pressed=(language == self.language) {
                        (language.native_name())
                    }
                }
            }
            (offline(words))
        };
        markup.into_string()
    }

    fn plain(&self, title: impl ToPhrase, content: Markup) -> Markup {
        html! {
            (self.bar(title, Phrase::default()))
            main.narrow { (self.notice(self.words())) (content) }
        }
    }

    /// The title, and the way home if there is one.
    fn bar(&self, title: impl ToPhrase, detail: Phrase) -> Markup {
        let words = self.words();
        html! {
            header.bar {
                @if matches!(self.site, Site::Club(_)) {
                    a.back href=(Route::Home) aria-label=(words.of(tr!("action.main_menu"))) { "‹" }
                }
                h1 { (words.of(title)) }
                p { (words.of(detail)) }
            }
        }
    }

    fn notice(&self, words: Words) -> Markup {
        let is_warning = matches!(self.notice, Some((Tone::Warning, _)));
        html! {
            p.notice.warning[is_warning] #notice role="alert" {
                @if let Some((_, text)) = &self.notice { (words.of(text)) }
            }
        }
    }
}

/// The script shows this while it has no connection.
fn offline(words: Words) -> Markup {
    html! { p #offline role="alert" { (words.of(tr!("web.offline"))) } }
}

fn face(level: Difficulty) -> Markup {
    html! { img.face src=(assets::address(&format!("face-{}.png", level.level()))) alt="" width="12" height="10"; }
}

/// The document that every address gives. It takes no seat: only its script connects.
pub(crate) fn shell(base: &str, language: Language) -> String {
    let words = Words {
        language,
        game: None,
    };
    let body = html! {
        main.narrow { (home::logo()) noscript { (words.of(tr!("web.needs_script"))) } }
        (offline(words))
    };
    document(
        base,
        words,
        html! { script type="module" src=(assets::address("page.js")) {} },
        body,
    )
}

pub(crate) fn not_found(base: &str, language: Language) -> String {
    let words = Words {
        language,
        game: None,
    };
    let body = html! {
        main.narrow.refusal {
            (home::logo())
            p { (words.of(tr!("web.no_such_page"))) }
            a.button.main href=(Route::Home) { (words.of(tr!("action.main_menu"))) }
        }
    };
    document(base, words, html! {}, body)
}

fn document(base: &str, words: Words, script: Markup, body: Markup) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang=(words.language.tag()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                meta name="description" property="og:description" content=(words.of(tr!("web.description")));
                base href=(base);
                title { (NAME) }
                link rel="icon" href=(assets::address("icon.svg"));
                link rel="stylesheet" href=(assets::address("page.css"));
                (script)
            }
            body { (body) }
        }
    };
    markup.into_string()
}

/// The last page of a connection that the server has ended, or has not let in.
pub(crate) fn refusal(why: &Phrase, is_link_dead: bool, language: Language) -> String {
    let words = Words {
        language,
        game: None,
    };
    let markup = html! {
        main.narrow.refusal {
            (home::logo())
            p role="alert" { (words.of(why)) }
            @if is_link_dead { p.muted { (words.of(tr!("web.link_is_dead"))) } }
            @else { button.main #again { (words.of(tr!("web.connect_again"))) } }
        }
        (offline(words))
    };
    markup.into_string()
}
