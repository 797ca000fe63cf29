//! The bar of keys at the foot of every screen.

use ratatui::layout::{Margin, Rect};

use crate::app::Input;
use crate::keys::{Action, DOWN, LEFT, RIGHT, UP};
use crate::text::{Phrase, joined, tr};
use crate::ui::canvas::{Canvas, split_bottom, split_left};

const BETWEEN_KEYS: u16 = 3;
const TIGHT_BETWEEN_KEYS: u16 = 2;

/// One entry of the key bar.
pub(crate) struct KeyHint {
    keys: Keys,
    label: Phrase,
}

enum Keys {
    Of(Vec<Action>),
    /// A range of digits, such as `1-3`.
    Digits(String),
}

impl KeyHint {
    pub(crate) fn new(action: Action, label: Phrase) -> Self {
        Self::several(&[action], label)
    }

    pub(crate) fn several(actions: &[Action], label: Phrase) -> Self {
        Self {
            keys: Keys::Of(actions.to_vec()),
            label,
        }
    }

    pub(crate) fn digits(range: &str, label: Phrase) -> Self {
        Self {
            keys: Keys::Digits(range.to_owned()),
            label,
        }
    }

    pub(crate) fn move_cursor() -> Self {
        Self::several(&[LEFT, UP, DOWN, RIGHT], tr!("keys.move"))
    }

    pub(crate) fn choose_row() -> Self {
        Self::several(&[UP, DOWN], tr!("keys.choose"))
    }

    pub(crate) fn sideways(label: Phrase) -> Self {
        Self::several(&[LEFT, RIGHT], label)
    }

    pub(crate) fn back() -> Self {
        Self::new(Action::Back, tr!("keys.back"))
    }

    pub(crate) fn menu() -> Self {
        Self::new(Action::Back, tr!("keys.menu"))
    }

    /// The caption of each key, with the action that a click on it sends.
    fn captions(&self, canvas: &Canvas) -> Vec<(String, Option<Action>)> {
        let mut captions = match &self.keys {
            Keys::Of(actions) => Vec::from_iter(
                actions
                    .iter()
                    .map(|&action| (canvas.keys.caption(action), Some(action))),
            ),
            Keys::Digits(range) => vec![(range.clone(), None)],
        };
        // Names of several letters would run together.
        let are_words = captions.iter().any(|(key, _)| key.chars().count() > 1);
        captions
            .iter_mut()
            .rev()
            .skip(1)
            .filter(|_| are_words)
            .for_each(|(key, _)| key.push('/'));
        captions
    }

    fn is_bound(&self, canvas: &Canvas) -> bool {
        self.captions(canvas).iter().any(|(key, _)| !key.is_empty())
    }

    pub(crate) fn width(&self, canvas: &Canvas) -> u16 {
        let keys = self
            .captions(canvas)
            .into_iter()
            .map(|(key, _)| canvas.width(key));
        keys.sum::<u16>() + 1 + canvas.width(&self.label)
    }

    /// Draws the hint at the left of `area`, and gives the rest.
    pub(crate) fn draw(&self, canvas: &mut Canvas, mut area: Rect) -> Rect {
        for (key, _) in self.captions(canvas) {
            area = canvas.text(area, key, canvas.theme.heading());
        }
        canvas.text(area, joined![' ', self.label], canvas.theme.muted)
    }

    fn take_clicks(&self, canvas: &mut Canvas, mut area: Rect) {
        let captions = self.captions(canvas);
        if let [(_, Some(action))] = captions[..] {
            return canvas.target(
                split_left(area, self.width(canvas)).0,
                Input::Action(action),
            );
        }
        for (key, action) in captions {
            let own;
            (own, area) = split_left(area, canvas.width(key));
            canvas.target(own, action.map(Input::Action));
        }
    }
}

/// Draws the key bar. Where room is short, hints drop out from the end, but never the last one.
pub(crate) fn draw(canvas: &mut Canvas, hints: impl IntoIterator<Item: Into<Option<KeyHint>>>) {
    let bar = split_bottom(canvas.area(), 1).1;
    canvas.fill(bar, canvas.theme.surface);
    let mut rest = bar.inner(Margin::new(1, 0));
    let mut hints: Vec<KeyHint> = hints.into_iter().filter_map(Into::into).collect();
    hints.retain(|hint| hint.is_bound(canvas));
    let mut widths = Vec::from_iter(hints.iter().map(|hint| hint.width(canvas)));
    let fits = |widths: &[u16], gap| {
        widths.iter().map(|width| width + gap).sum::<u16>() <= rest.width + gap
    };
    while hints.len() > 1 && !fits(&widths, TIGHT_BETWEEN_KEYS) {
        hints.remove(hints.len() - 2);
        widths.remove(widths.len() - 2);
    }
    let gap = if fits(&widths, BETWEEN_KEYS) {
        BETWEEN_KEYS
    } else {
        TIGHT_BETWEEN_KEYS
    };
    for hint in hints {
        hint.take_clicks(canvas, rest);
        rest = split_left(hint.draw(canvas, rest), gap).1;
    }
}
