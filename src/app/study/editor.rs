//! Setting up a Gomoku position stone by stone.

use std::collections::BTreeMap;

use strum::VariantArray;

use crate::app::selection::cycle;
use crate::app::{Cursor, Input, Session};
use crate::games::gomoku::{Gomoku, Rule, Setup, Stone};
use crate::games::{AnyMove, AnyView, Point, Seat, Size};
use crate::keys::Action;

#[derive(Clone, PartialEq)]
struct Layout {
    size: Size,
    rule: Rule,
    stones: BTreeMap<Point, Stone>,
    to_move: Stone,
}

pub(crate) struct Editor {
    layout: Layout,
    original: Layout,
}

impl Editor {
    /// These actions reuse keys that have no other use in the editor.
    pub(crate) const CHANGE_TURN: Action = Action::Focus;
    pub(crate) const CHANGE_RULE: Action = Action::Redo;
    pub(crate) const CLEAR: Action = Action::Delete;

    pub(super) fn of(game: &Gomoku) -> Self {
        let layout = Layout {
            size: game.size(),
            rule: game.rule(),
            stones: game.stones().collect(),
            to_move: game.stone_to_move(),
        };
        Self {
            original: layout.clone(),
            layout,
        }
    }

    pub(super) fn is_changed(&self) -> bool {
        self.layout != self.original
    }

    pub(crate) fn game(&self) -> Gomoku {
        let Layout {
            size,
            rule,
            ref stones,
            to_move,
        } = self.layout;
        let [black, white] = Stone::BOTH.map(|colour| {
            Vec::from_iter(
                stones
                    .iter()
                    .filter(|&(_, &stone)| stone == colour)
                    .map(|(&point, _)| point),
            )
        });
        let setup = Setup::new(size, rule).with_stones(&black, &white, to_move);
        Gomoku::new(setup.expect("each stone has a point of the board to itself"))
    }

    pub(super) fn handle(&mut self, input: &Input, cursor: &mut Cursor, session: &mut Session) {
        let view = AnyView::Gomoku(self.game());
        let layout = &mut self.layout;
        match input {
            Input::Action(Self::CHANGE_TURN) => layout.to_move = layout.to_move.other(),
            Input::Action(Self::CHANGE_RULE) => {
                layout.rule = cycle(Rule::VARIANTS, &layout.rule, 1)
            }
            Input::Action(Self::CLEAR) => layout.stones.clear(),
            Input::Action(Action::Undo) => layout.clone_from(&self.original),
            Input::Action(Action::Erase) => _ = layout.stones.remove(&cursor.point),
            _ => match cursor.handle(input, &view, Seat::First) {
                Some(Ok(AnyMove::Place(point))) => {
                    _ = match layout.stones.get(&point) {
                        None => layout.stones.insert(point, Stone::Black),
                        Some(Stone::Black) => layout.stones.insert(point, Stone::White),
                        Some(Stone::White) => layout.stones.remove(&point),
                    }
                }
                Some(Err(unreadable)) => session.warn(unreadable),
                Some(Ok(_)) | None => {}
            },
        }
    }
}
