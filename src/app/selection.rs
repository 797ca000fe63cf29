//! The selected row of a list, and stepping through the values of a row.

use super::Input;
use crate::keys::{Action, DOWN, LEFT, RIGHT, UP};

const PAGE_ROWS: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Selection(usize);

/// What an input did to the selected row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pick {
    Chosen,
    /// The row's value should change by this many steps.
    Adjusted(isize),
}

impl Selection {
    pub(super) fn at(row: usize) -> Self {
        Self(row)
    }

    /// Selects `item`, or else the first row.
    pub(super) fn of<T: PartialEq>(items: &[T], item: &T) -> Self {
        Self(items.iter().position(|it| it == item).unwrap_or(0))
    }

    pub(crate) fn row(self) -> usize {
        self.0
    }

    /// Moves within a list of `rows` rows, wrapping at its ends.
    pub(super) fn handle(&mut self, input: &Input, rows: usize) -> Option<Pick> {
        let last = rows.checked_sub(1)?;
        let (row, pick) = match *input {
            Input::Action(UP) => (self.0.checked_sub(1).unwrap_or(last), None),
            Input::Action(DOWN) => ((self.0 + 1) % rows, None),
            Input::Action(Action::PageUp) => (self.0.saturating_sub(PAGE_ROWS), None),
            Input::Action(Action::PageDown) => (self.0 + PAGE_ROWS, None),
            Input::Action(Action::ToStart) => (0, None),
            Input::Action(Action::ToEnd) => (last, None),
            Input::Action(LEFT) => (self.0, Some(Pick::Adjusted(-1))),
            Input::Action(RIGHT) => (self.0, Some(Pick::Adjusted(1))),
            Input::Action(Action::Choose) => (self.0, Some(Pick::Chosen)),
            Input::Row(row) => (row, Some(Pick::Chosen)),
            Input::Adjust(row, step) => (row, Some(Pick::Adjusted(step))),
            _ => (self.0, None),
        };
        self.0 = row.min(last);
        pick
    }

    /// Moves within a row of `tabs` tabs.
    pub(super) fn handle_tabs(&mut self, input: &Input, tabs: usize) {
        self.0 = match *input {
            Input::Action(LEFT | UP) => (self.0 + tabs - 1) % tabs,
            Input::Action(RIGHT | DOWN) => (self.0 + 1) % tabs,
            Input::Tab(tab) => tab.min(tabs - 1),
            _ => self.0,
        };
    }
}

/// The value `step` places from `current`, wrapping round.
pub(super) fn cycle<T: Clone + PartialEq>(values: &[T], current: &T, step: isize) -> T {
    let index = Selection::of(values, current).row();
    values[(index as isize + step).rem_euclid(values.len() as isize) as usize].clone()
}

/// The nearest of the ascending `values` in the direction of `step`, wrapping round.
pub(super) fn next_in_order<T: Copy + Ord>(
    values: impl IntoIterator<Item = T>,
    current: T,
    step: isize,
) -> T {
    let values: Vec<T> = values.into_iter().collect();
    let next = if step > 0 {
        values
            .iter()
            .find(|&&value| value > current)
            .or(values.first())
    } else {
        values
            .iter()
            .rfind(|&&value| value < current)
            .or(values.last())
    };
    next.copied().unwrap_or(current)
}
