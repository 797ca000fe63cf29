//! Chooses the games of one player, colour or rule.

use crate::formats::Listing;
use crate::games::gomoku::{Rule, Stone};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Filter {
    /// A player's name, or some words of it. It is empty for everybody.
    pub(crate) player: String,
    /// The colour that this player had.
    pub(crate) colour: Option<Stone>,
    /// A game that states no rule passes under any.
    pub(crate) rule: Option<Rule>,
}

/// How well a name fits what was typed, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    PartsOfWords,
    WholeWords,
    WholeName,
}

impl Filter {
    /// The indexes of the Gomoku games that pass. Only the names that fit best count, so that `Li`
    /// does not bring Oliver's games too.
    pub(super) fn apply(&self, listings: &[Listing]) -> Vec<usize> {
        let typed = self.player.to_lowercase();
        let typed = Vec::from_iter(words(&typed));
        let fits = Vec::from_iter(
            listings
                .iter()
                .map(|game| game.names.each_ref().map(|name| fit(name, &typed))),
        );
        let best = fits
            .iter()
            .flatten()
            .copied()
            .fold(Fit::PartsOfWords, Fit::max);
        let passes = |&index: &usize| {
            let game = &listings[index];
            let played = |stone: Stone| {
                self.colour.is_none_or(|colour| colour == stone)
                    && fits[index][stone as usize] == best
            };
            let has_rule = |rule| !game.has_rule || self.rule.is_none_or(|wanted| wanted == rule);
            game.setup
                .as_ref()
                .is_some_and(|setup| has_rule(setup.rule()))
                && Stone::BOTH.into_iter().any(played)
        };
        (0..listings.len()).filter(passes).collect()
    }
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split([' ', ',']).filter(|word| !word.is_empty())
}

fn fit(name: &str, typed: &[&str]) -> Fit {
    if typed.is_empty() {
        return Fit::WholeName;
    }
    let name = name.to_lowercase();
    match () {
        _ if !typed.iter().all(|word| name.contains(word)) => Fit::None,
        _ if !typed
            .iter()
            .all(|&word| words(&name).any(|own| own == word)) =>
        {
            Fit::PartsOfWords
        }
        _ if words(&name).count() > typed.len() => Fit::WholeWords,
        _ => Fit::WholeName,
    }
}
