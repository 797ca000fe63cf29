//! Keys that `config.toml` has rebound.

use super::rig::{Rig, new_game};
use crate::games::GameKind::Gomoku;

const OWN_KEYS: &str = "[keys]\nundo = 'z'\nhint = ['u', 'f5']\nup = 'w'";

#[test]
fn the_game_the_key_bar_the_menu_and_the_help_all_follow() {
    let mut rig = Rig::new(OWN_KEYS, new_game(Gomoku, ["human", "human"]));
    assert_eq!(
        rig.press("Enter w Enter Up Enter").moves(),
        ["h8", "h9", "h10"]
    );
    assert_eq!(rig.press("z").moves(), ["h8", "h9"]);
    assert_eq!(rig.press("u ~").shows("Hint:").moves().len(), 2);
    rig.shows("z undo").shows("u hint");
    let words = |rig: &mut Rig| Vec::from_iter(rig.text().split_whitespace()).join(" ");
    assert!(words(rig.press("Escape")).contains("Undo z"));
    assert!(words(rig.press("Escape ?")).contains("z undo u hint"));
    assert!(words(rig.press("Right")).contains("u F5"), "{}", rig.text());
}

#[test]
fn a_rebound_letter_is_still_typed_into_a_prompt() {
    let mut rig = Rig::new("keys.undo = 'z'", new_game(Gomoku, ["human", "human"]));
    rig.press("Enter S zoe Enter").shows("zoe.toml");
    assert_eq!(rig.moves(), ["h8"]);
}
