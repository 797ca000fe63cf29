//! The opening explorer: which games of a collection reach a position, and how each next move has
//! scored.

mod filter;
mod lines;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

pub(crate) use filter::Filter;
use indexmap::IndexMap;
use lines::Lines;

use crate::formats::Catalogue;
use crate::games::gomoku::{Gomoku, PositionMatcher, Rule, Setup, Stone, Symmetry};
use crate::games::{AnyMove, Outcome, Seat, Size};
use crate::referee::Record;
use crate::text::{Phrase, ToPhrase, printable, tr};

/// A collection, and which of its games count.
pub(crate) struct Explorer {
    catalogue: Arc<Catalogue>,
    filter: Filter,
    /// The games that pass the filter, newest first. They are packed when first searched.
    games: OnceLock<Lines>,
}

/// What a collection says of one position.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Findings {
    /// The indexes in the catalogue of the games that reach it, newest first.
    pub(crate) games: Vec<usize>,
    /// The moves that were played there, most played first.
    pub(crate) next: Vec<NextMove>,
}

/// A move, turned to fit the position. Its mirror images in a symmetrical position count as it.
#[derive(Debug, PartialEq)]
pub(crate) struct NextMove {
    pub(crate) mv: AnyMove,
    pub(crate) games: usize,
    /// The results for the side that plays it. A game may have none.
    pub(crate) wins: usize,
    pub(crate) draws: usize,
    pub(crate) losses: usize,
    /// What a library says of the move: its label and the title of its comment.
    pub(crate) remark: String,
}

impl NextMove {
    /// From 0 to 1, with a draw as a half. `None` if none of its games has a result.
    pub(crate) fn score(&self) -> Option<f64> {
        let finished = self.wins + self.draws + self.losses;
        (finished > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / finished as f64)
    }
}

impl Explorer {
    pub(crate) fn new(catalogue: Arc<Catalogue>, filter: Filter) -> Self {
        Self {
            catalogue,
            filter,
            games: OnceLock::new(),
        }
    }

    fn games(&self) -> &Lines {
        self.games.get_or_init(|| {
            let listings = &self.catalogue.listings;
            let mut games = self.filter.apply(listings);
            games.sort_by_key(|&game| Reverse(&listings[game].date));
            Lines::new(listings, games)
        })
    }

    pub(crate) fn catalogue(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }

    pub(crate) fn filter(&self) -> &Filter {
        &self.filter
    }

    /// How many games pass the filter.
    pub(crate) fn game_count(&self) -> usize {
        self.games().len()
    }

    /// An empty board of the size and rule that most of the games have.
    pub(crate) fn usual_setup(&self) -> Setup {
        let mut counts: IndexMap<_, usize> = IndexMap::new();
        for setup in self.games().setups() {
            *counts.entry((setup.size(), setup.rule())).or_default() += 1;
        }
        let games_on = |size| -> usize {
            counts
                .iter()
                .filter(|(board, _)| board.0 == size)
                .map(|(_, count)| count)
                .sum()
        };
        let usual = counts
            .iter()
            .max_by_key(|&(board, count)| (games_on(board.0), count));
        usual
            .map(|(&(size, rule), _)| Setup::new(size, rule))
            .unwrap_or_default()
    }

    /// The collection's name, and whose games count.
    pub(crate) fn title(&self) -> Phrase {
        let Filter {
            player,
            colour,
            rule,
        } = &self.filter;
        let parts = [
            (!player.is_empty()).then(|| match colour {
                Some(colour) => tr!(
                    "explorer.player_as",
                    name = printable(player),
                    colour = colour.label()
                ),
                None => printable(player).to_phrase(),
            }),
            rule.map(Rule::label),
            Some(self.catalogue.name.clone()),
        ];
        Phrase::list(parts.into_iter().flatten(), " · ")
    }

    /// Says in how many games the position was found.
    pub(crate) fn summary(&self, findings: &Findings) -> Phrase {
        match (&self.catalogue.library, findings.games.len()) {
            (Some(_), 0) => tr!("explorer.not_in_library"),
            (Some(_), _) => tr!("explorer.in_library"),
            (None, _) if self.game_count() == 0 && !self.filter.player.is_empty() => {
                tr!("explorer.no_player")
            }
            (None, _) if self.game_count() == 0 => tr!("explorer.no_games"),
            (None, found) => tr!("explorer.found", found = found, total = self.games().len()),
        }
    }

    pub(crate) fn search(&self, position: &Gomoku) -> Findings {
        let mut counter = MoveCounter::new(position);
        let games = match &self.catalogue.library {
            Some(library) => {
                Vec::from_iter(search_library(library, position, &mut counter).then_some(0))
            }
            None => self.search_games(position, &mut counter),
        };
        counter.moves.sort_by_key(|next| Reverse(next.games));
        Findings {
            games,
            next: counter.moves,
        }
    }

    fn search_games(&self, position: &Gomoku, counter: &mut MoveCounter) -> Vec<usize> {
        let matcher = PositionMatcher::new(position);
        // A listing has Black in the first seat.
        let mover = if position.stone_to_move() == Stone::Black {
            Seat::First
        } else {
            Seat::Second
        };
        let mut found = Vec::new();
        for hit in self.games().find(&matcher) {
            found.push(hit.game);
            if let Some(mv) = hit.next {
                let next = counter.count(mv, hit.symmetry);
                match hit.result {
                    Some(Outcome::Win(winner)) if winner == mover => next.wins += 1,
                    Some(Outcome::Win(_)) => next.losses += 1,
                    Some(Outcome::Draw) => next.draws += 1,
                    None => {}
                }
            }
        }
        found
    }
}

/// Counts the library's moves from `position`, and returns whether it has that position.
fn search_library(library: &Record, position: &Gomoku, counter: &mut MoveCounter) -> bool {
    let (tree, occurrences) = (library.tree(), library.find(position));
    for occurrence in &occurrences {
        for child in tree.children(occurrence.node) {
            let Some(mv) = tree.move_into(child) else {
                continue;
            };
            let next = counter.count(mv, occurrence.symmetry);
            if next.remark.is_empty() {
                let title = tree
                    .comment(child)
                    .and_then(|text| text.trim().lines().next());
                next.remark = format!(
                    "{} {}",
                    tree.marking(child).label,
                    title.unwrap_or_default()
                )
                .trim()
                .to_owned();
            }
        }
    }
    !occurrences.is_empty()
}

struct MoveCounter {
    size: Size,
    /// The position's own symmetries.
    symmetries: Vec<Symmetry>,
    moves: Vec<NextMove>,
    /// For each point, and last for a pass, its place in `moves`.
    places: Vec<Option<usize>>,
}

impl MoveCounter {
    fn new(position: &Gomoku) -> Self {
        Self {
            size: position.size(),
            symmetries: position.symmetries().collect(),
            moves: Vec::new(),
            places: vec![None; position.size().area() + 1],
        }
    }

    /// Counts one more game in which `mv` was played, once that is turned by `symmetry`.
    fn count(&mut self, mv: AnyMove, symmetry: Symmetry) -> &mut NextMove {
        let size = self.size;
        let slot = |mv| match mv {
            AnyMove::Place(point) => size.index(point),
            _ => size.area(),
        };
        let mv = symmetry.apply_to_move(size, mv);
        let place = self.places[slot(mv)].unwrap_or_else(|| {
            for own in &self.symmetries {
                self.places[slot(own.apply_to_move(size, mv))] = Some(self.moves.len());
            }
            self.moves.push(NextMove {
                mv,
                games: 0,
                wins: 0,
                draws: 0,
                losses: 0,
                remark: String::new(),
            });
            self.moves.len() - 1
        });
        self.moves[place].games += 1;
        &mut self.moves[place]
    }
}
