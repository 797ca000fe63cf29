//! The one table of key bindings, behind the input handler, the key bar and the help screen.

use super::Key::{self, Char};
use super::{Action, DOWN, LEFT, RIGHT, UP};

/// An action that has keys.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Binding {
    /// Its name under `[keys]` in `config.toml`.
    pub(crate) name: &'static str,
    pub(crate) action: Action,
    /// The key bar and the menus show the first.
    defaults: &'static [Key],
}

/// These keep their actions whatever else is bound, so that nobody can lock themselves out.
const PERMANENT: [Key; 7] = [
    Key::Left,
    Key::Down,
    Key::Up,
    Key::Right,
    Key::Enter,
    Key::Escape,
    Key::INTERRUPT,
];

const fn bind(name: &'static str, action: Action, defaults: &'static [Key]) -> Binding {
    Binding {
        name,
        action,
        defaults,
    }
}

pub(crate) const BINDINGS: &[Binding] = &[
    bind("left", LEFT, &[Key::Left, Char('h')]),
    bind("down", DOWN, &[Key::Down, Char('j')]),
    bind("up", UP, &[Key::Up, Char('k')]),
    bind("right", RIGHT, &[Key::Right, Char('l')]),
    bind("choose", Action::Choose, &[Key::Enter, Char(' ')]),
    bind("back", Action::Back, &[Key::Escape]),
    bind("type_move", Action::TypeMove, &[Char(':')]),
    bind("erase", Action::Erase, &[Key::Backspace]),
    bind("start", Action::ToStart, &[Key::Home]),
    bind("end", Action::ToEnd, &[Key::End]),
    bind("page_up", Action::PageUp, &[Key::PageUp]),
    bind("page_down", Action::PageDown, &[Key::PageDown]),
    bind("undo", Action::Undo, &[Char('u')]),
    bind("redo", Action::Redo, &[Char('r')]),
    bind("hint", Action::Hint, &[Char('t')]),
    bind("review", Action::Review, &[Char('v')]),
    bind("analyse", Action::Analyse, &[Char('b')]),
    bind("numbers", Action::Numbers, &[Char('m')]),
    bind("try_again", Action::TryAgain, &[Char('a')]),
    bind("pause", Action::Pause, &[Char('p')]),
    bind("save", Action::Save, &[Char('s')]),
    bind("save_as", Action::SaveAs, &[Char('S')]),
    bind("open", Action::Open, &[Char('o')]),
    bind("delete", Action::Delete, &[Char('d')]),
    bind("new_game", Action::NewGame, &[Char('n')]),
    bind("give_up", Action::GiveUp, &[Char('g')]),
    bind("draw", Action::Draw, &[Char('=')]),
    bind("pass", Action::Pass, &[Char('-')]),
    bind("focus", Action::Focus, &[Key::Tab]),
    bind("engine", Action::Engine, &[Char('e')]),
    bind("comment", Action::Comment, &[Char('c')]),
    bind("promote", Action::Promote, &[Char('f')]),
    bind("set_up", Action::SetUp, &[Char('x')]),
    bind("copy", Action::Copy, &[Char('y')]),
    bind("settings", Action::Settings, &[]),
    bind("help", Action::Help, &[Char('?')]),
    bind("quit", Action::Quit, &[Char('q'), Key::INTERRUPT]),
];

impl Binding {
    /// Reads a name in any letter case, with `-` or a space for `_`.
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        let name = name
            .trim()
            .to_ascii_lowercase()
            .replace(['-', ' '], "_")
            .replace("analyze", "analyse");
        BINDINGS.iter().find(|binding| binding.name == name)
    }
}

/// The default keys, and those that the player has put in their place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keymap {
    rebound: Vec<(Action, Vec<Key>)>,
}

/// A key that would stand for two actions.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Clash {
    pub(crate) key: Key,
    /// The name of the other action.
    pub(crate) other: &'static str,
}

impl Keymap {
    pub(crate) fn rebind(&mut self, action: Action, keys: Vec<Key>) {
        self.rebound.retain(|(other, _)| *other != action);
        self.rebound.push((action, keys));
    }

    /// The keys of `action`, the player's own first.
    pub(crate) fn keys(&self, action: Action) -> Vec<Key> {
        let binding = BINDINGS.iter().find(|binding| binding.action == action);
        let defaults = binding.map_or(&[][..], |binding| binding.defaults);
        let Some((_, own)) = self.rebound.iter().find(|(other, _)| *other == action) else {
            return defaults.to_vec();
        };
        let kept = defaults
            .iter()
            .filter(|key| PERMANENT.contains(key) && !own.contains(key));
        own.iter().chain(kept).copied().collect()
    }

    /// The name of the action's main key. It is empty if the action has no key.
    pub(crate) fn caption(&self, action: Action) -> String {
        self.keys(action)
            .first()
            .map(|key| key.caption())
            .unwrap_or_default()
    }

    fn bindings_of(&self, key: Key) -> impl Iterator<Item = &'static Binding> {
        BINDINGS
            .iter()
            .filter(move |binding| self.keys(binding.action).contains(&key))
    }

    pub(crate) fn action_for(&self, key: Key) -> Option<Action> {
        let bound = |key| Some(self.bindings_of(key).next()?.action);
        match key {
            Char(digit @ '0'..='9') => Some(Action::Digit(digit as u8 - b'0')),
            // Try the other letter case too, so that the keys work with Caps Lock on.
            Char(letter) => bound(key).or_else(|| bound(Char(letter.to_ascii_lowercase()))),
            _ => bound(key),
        }
    }

    /// The first key of `action` that stands for something else too.
    pub(crate) fn clash(&self, action: Action) -> Option<Clash> {
        self.keys(action).into_iter().find_map(|key| {
            let other = match key {
                Char('0'..='9') => "digits",
                _ => {
                    self.bindings_of(key)
                        .find(|other| other.action != action)?
                        .name
                }
            };
            Some(Clash { key, other })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_default_key_has_two_actions() {
        let keymap = Keymap::default();
        for binding in BINDINGS {
            assert_eq!(keymap.clash(binding.action), None);
            for &key in binding.defaults {
                assert_eq!(keymap.action_for(key), Some(binding.action));
            }
        }
    }

    #[test]
    fn a_new_key_replaces_the_old_one_but_not_an_arrow() {
        let mut keymap = Keymap::default();
        keymap.rebind(UP, vec![Char('w')]);
        assert_eq!(keymap.keys(UP), [Char('w'), Key::Up]);
        assert_eq!(keymap.action_for(Char('k')), None);
        assert_eq!(keymap.action_for(Char('W')), Some(UP));
    }
}
