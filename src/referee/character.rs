//! Each level as a character: its name, and what a player can expect of it.

use super::Difficulty;
use crate::games::GameKind;
use crate::text::{Phrase, joined, tr};

impl Difficulty {
    pub(crate) fn name(self) -> Phrase {
        match self.level() {
            1 => tr!("character.chick"),
            2 => tr!("character.rabbit"),
            3 => tr!("character.turtle"),
            4 => tr!("character.panda"),
            5 => tr!("character.fox"),
            6 => tr!("character.bear"),
            7 => tr!("character.wolf"),
            8 => tr!("character.owl"),
            9 => tr!("character.tiger"),
            _ => tr!("character.dragon"),
        }
    }

    /// The number and the name, for a list of levels.
    pub(crate) fn numbered_name(self) -> Phrase {
        joined![self.level(), ' ', self.name()]
    }

    /// How it plays `game`, in a sentence. The `ai` module has to keep these true.
    pub(crate) fn habits(self, game: GameKind) -> Phrase {
        match (game, self.level()) {
            (GameKind::Gomoku, 1) => tr!("habits.chick"),
            (GameKind::Gomoku, 2) => tr!("habits.rabbit"),
            (GameKind::Gomoku, 3) => tr!("habits.turtle"),
            (GameKind::Gomoku, 4) => tr!("habits.panda"),
            (GameKind::Gomoku, 5) => tr!("habits.fox"),
            (GameKind::Gomoku, 6) => tr!("habits.bear"),
            (GameKind::Gomoku, 7) => tr!("habits.wolf"),
            (GameKind::Gomoku, 8) => tr!("habits.owl"),
            (GameKind::Gomoku, 9) => tr!("habits.tiger"),
            (GameKind::Gomoku, _) => tr!("habits.dragon"),
            (GameKind::TicTacToe, 1) => tr!("habits.forgets_to_block"),
            (GameKind::TicTacToe, 2..=3) => tr!("habits.blocks_sometimes"),
            (GameKind::TicTacToe, 4..=6) => tr!("habits.misses_forks"),
            (GameKind::Bingo, 1) => tr!("habits.ignores_your_card"),
            (GameKind::Bingo, 2..=3) => tr!("habits.glances_at_your_card"),
            (GameKind::Bingo, 4..=6) => tr!("habits.watches_your_card"),
            (_, 7..=9) => tr!("habits.plans_ahead"),
            _ => tr!("habits.perfect"),
        }
    }
}
