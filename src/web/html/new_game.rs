//! The forms for a new game and for a new tournament.

use maud::{Markup, html};

use super::{Words, face, group};
use crate::games::GameKind;
use crate::lobby::MAX_NAME;
use crate::referee::Difficulty;
use crate::text::tr;
use crate::web::Control;
use crate::web::new_game::NewGameForm;

fn game_settings(words: Words, form: &NewGameForm) -> Markup {
    html! {
        @for key in form.keys() {
            @let value = key.value(&form.settings);
            label for=(key.name) { (words.of(&key.label)) }
            select id=(key.name) name=(Control::Setting) {
                @for (choice, label) in form.choices(key) {
                    option value={ (key.name) "=" (choice) } selected[choice == value] { (words.of(label)) }
                }
            }
            @if matches!(key.name, "rule" | "opening_rule") { small { (words.of(&key.about)) } }
        }
    }
}

pub(super) fn tournament_form(words: Words, form: &NewGameForm) -> Markup {
    html! {
        @if let Some((name, rules)) = &form.tournament {
            section.panel.settings {
                label for="title" { (words.of(tr!("contest.name"))) }
                input #title name=(Control::TournamentName) value=(name) maxlength=(MAX_NAME) autocomplete="off" spellcheck="false";
                small { (words.of(tr!("contest.about_name"))) }
                (group::settings(words, &rules.settings()))
            }
        }
        section.panel.settings {
            label for="game" { (words.of(tr!("setup.game"))) }
            select #game name=(Control::Game) {
                @for game in GameKind::all() { option value=(game) selected[game == form.game] { (words.of(game.label())) } }
            }
            (game_settings(words, form))
        }
        div.buttons { (words.main_button(Control::OpenTournament, tr!("contest.open"))) }
    }
}

pub(super) fn form(words: Words, form: &NewGameForm) -> Markup {
    html! {
        section.panel.settings { (game_settings(words, form)) }
        div.buttons { (words.main_button(Control::PlayFriend, tr!("friend.title"))) }
        section.panel {
            h2 { (words.of(tr!("seat.computer"))) }
            div.faces {
                @for level in Difficulty::all() {
                    button name=(Control::Level) value=(level.level()) aria-pressed=(level == form.level) { (face(level)) (words.of(level.name())) }
                }
            }
            p.habits { b aria-hidden="true" { ("★".repeat(form.level.level().into())) } " " (words.of(form.level.habits(form.game))) }
            div.buttons { (words.main_button(Control::PlayComputer, tr!("web.play_level", name = form.level.name()))) }
        }
    }
}
