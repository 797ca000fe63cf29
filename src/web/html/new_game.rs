//! The form for a new game.

use maud::{Markup, html};

use super::{Words, face};
use crate::referee::Difficulty;
use crate::text::tr;
use crate::web::Control;
use crate::web::new_game::NewGameForm;

pub(super) fn form(words: Words, form: &NewGameForm) -> Markup {
    html! {
        section.panel.settings {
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
