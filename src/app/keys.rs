//! The one table of key bindings, behind the input handler, the key bar and the help screen.

use super::Key::{self, Char};
use crate::games::{Direction, Seat};
use crate::text::{Phrase, tr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Step(Direction),
    Choose,
    Back,
    Erase,
    ToStart,
    ToEnd,
    PageUp,
    PageDown,
    Digit(u8),
    TypeMove,
    Undo,
    Redo,
    Hint,
    Review,
    Analyse,
    Numbers,
    TryAgain,
    Pause,
    Save,
    SaveAs,
    Open,
    Delete,
    NewGame,
    GiveUp,
    Draw,
    Pass,
    Focus,
    Engine,
    Comment,
    Promote,
    SetUp,
    Copy,
    Help,
    Quit,
    // The actions from here on have no key, and are only offered in menus.
    Resume,
    ReadComment,
    ChangeRule,
    ShowAnswer,
    NextPuzzle,
    PlayOn(Seat),
    ChangePlayers,
    Settings,
    Leave,
    MainMenu,
    Invite,
    SitDown,
    ClaimWin,
    CallOff,
    HandOver,
    LeaveTable,
}

pub(crate) const UP: Action = Action::Step(Direction::UP);
pub(crate) const DOWN: Action = Action::Step(Direction::DOWN);
pub(crate) const LEFT: Action = Action::Step(Direction::LEFT);
pub(crate) const RIGHT: Action = Action::Step(Direction::RIGHT);

/// An action and its keys. The key bar and menus show the first.
pub(crate) const BINDINGS: &[(Action, &[Key])] = &[
    (LEFT, &[Key::Left, Char('h')]),
    (DOWN, &[Key::Down, Char('j')]),
    (UP, &[Key::Up, Char('k')]),
    (RIGHT, &[Key::Right, Char('l')]),
    (Action::Choose, &[Key::Enter, Char(' ')]),
    (Action::Back, &[Key::Escape]),
    (Action::TypeMove, &[Char(':')]),
    (Action::Erase, &[Key::Backspace]),
    (Action::ToStart, &[Key::Home]),
    (Action::ToEnd, &[Key::End]),
    (Action::PageUp, &[Key::PageUp]),
    (Action::PageDown, &[Key::PageDown]),
    (Action::Undo, &[Char('u')]),
    (Action::Redo, &[Char('r')]),
    (Action::Hint, &[Char('t')]),
    (Action::Review, &[Char('v')]),
    (Action::Analyse, &[Char('b')]),
    (Action::Numbers, &[Char('m')]),
    (Action::TryAgain, &[Char('a')]),
    (Action::Pause, &[Char('p')]),
    (Action::Save, &[Char('s')]),
    (Action::SaveAs, &[Char('S')]),
    (Action::Open, &[Char('o')]),
    (Action::Delete, &[Char('d')]),
    (Action::NewGame, &[Char('n')]),
    (Action::GiveUp, &[Char('g')]),
    (Action::Draw, &[Char('=')]),
    (Action::Pass, &[Char('-')]),
    (Action::Focus, &[Key::Tab]),
    (Action::Engine, &[Char('e')]),
    (Action::Comment, &[Char('c')]),
    (Action::Promote, &[Char('f')]),
    (Action::SetUp, &[Char('x')]),
    (Action::Copy, &[Char('y')]),
    (Action::Help, &[Char('?')]),
    (Action::Quit, &[Char('q'), Key::Interrupt]),
];

pub(super) fn action_for(key: Key) -> Option<Action> {
    let bound = |key| {
        BINDINGS
            .iter()
            .find(|(_, keys)| keys.contains(&key))
            .map(|&(action, _)| action)
    };
    match key {
        Char(digit @ '0'..='9') => Some(Action::Digit(digit as u8 - b'0')),
        // Try the other letter case too, so that the keys work with Caps Lock on.
        Char(letter) => bound(key).or_else(|| bound(Char(letter.to_ascii_lowercase()))),
        _ => bound(key),
    }
}

impl Key {
    /// The key's name as it is printed on a keyboard.
    pub(crate) fn caption(self) -> String {
        match self {
            Self::Up => "↑",
            Self::Down => "↓",
            Self::Left => "←",
            Self::Right => "→",
            Self::Enter => "Enter",
            Self::Escape => "Esc",
            Self::Backspace => "Backspace",
            Self::Tab => "Tab",
            Self::Home => "Home",
            Self::End => "End",
            Self::PageUp => "PgUp",
            Self::PageDown => "PgDn",
            Self::Interrupt => "Ctrl-C",
            Char(' ') => "Space",
            Char(c) => return c.to_string(),
        }
        .to_owned()
    }
}

impl Action {
    pub(crate) fn keys(self) -> &'static [Key] {
        let binding = BINDINGS.iter().find(|&&(action, _)| action == self);
        binding.map_or(&[], |&(_, keys)| keys)
    }

    /// The name of the action's main key. It is empty if the action has no key.
    pub(crate) fn caption(self) -> String {
        self.keys()
            .first()
            .map(|key| key.caption())
            .unwrap_or_default()
    }

    /// The action's name in menus and in the help.
    pub(crate) fn label(self) -> Phrase {
        match self {
            Self::Step(_) => tr!("action.step"),
            Self::Choose => tr!("action.choose"),
            Self::Back => tr!("action.back"),
            Self::Erase => tr!("action.erase"),
            Self::ToStart | Self::ToEnd => tr!("action.to_ends"),
            Self::PageUp | Self::PageDown => tr!("action.page"),
            Self::Digit(_) => tr!("action.digit"),
            Self::TypeMove => tr!("action.type_move"),
            Self::Undo => tr!("action.undo"),
            Self::Redo => tr!("action.redo"),
            Self::Hint => tr!("action.hint"),
            Self::Review => tr!("action.review"),
            Self::Analyse => tr!("action.analyse"),
            Self::Focus => tr!("action.focus"),
            Self::Engine => tr!("action.engine"),
            Self::Comment => tr!("action.comment"),
            Self::ReadComment => tr!("action.read_comment"),
            Self::Promote => tr!("action.promote"),
            Self::SetUp => tr!("action.set_up"),
            Self::Copy => tr!("action.copy"),
            Self::Numbers => tr!("action.numbers"),
            Self::TryAgain => tr!("action.try_again"),
            Self::Pause => tr!("action.pause"),
            Self::Save => tr!("action.save"),
            Self::SaveAs => tr!("action.save_as"),
            Self::Open => tr!("action.open"),
            Self::Delete => tr!("action.delete"),
            Self::NewGame => tr!("action.new_game"),
            Self::GiveUp => tr!("action.give_up"),
            Self::Draw => tr!("action.draw"),
            Self::Pass => tr!("action.pass"),
            Self::ChangeRule => tr!("action.change_rule"),
            Self::Help => tr!("action.help"),
            Self::Quit => tr!("action.quit"),
            Self::Resume => tr!("action.resume"),
            Self::ShowAnswer => tr!("action.show_answer"),
            Self::NextPuzzle => tr!("action.next_puzzle"),
            Self::PlayOn(_) => tr!("action.play_on"),
            Self::ChangePlayers => tr!("action.change_players"),
            Self::Settings => tr!("action.settings"),
            Self::Leave => tr!("action.leave"),
            Self::MainMenu => tr!("action.main_menu"),
            Self::Invite => tr!("friend.invite"),
            Self::SitDown => tr!("table.sit_down"),
            Self::CallOff => tr!("table.call_off"),
            Self::HandOver => tr!("friend.hand_over"),
            Self::ClaimWin => tr!("table.claim"),
            Self::LeaveTable => tr!("table.leave"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice() {
        for &(action, keys) in BINDINGS {
            for &key in keys {
                assert_eq!(action_for(key), Some(action), "{key:?}");
            }
        }
    }

    #[test]
    fn caps_lock_changes_only_the_key_that_has_a_capital() {
        assert_eq!(action_for(Char('U')), Some(Action::Undo));
        assert_eq!(action_for(Char('S')), Some(Action::SaveAs));
    }
}
