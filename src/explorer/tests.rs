//! The explorer against a plain replay of every game under every symmetry.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::formats::{self, Listing, ReadOptions};
use crate::games::{Game, Point};
use crate::store::Store;
use crate::testing::proptest_config;

type Stones = BTreeSet<(Point, bool)>;

/// Turns a point by quarters and perhaps mirrors it. It shares no code with [`Symmetry`].
fn turned(size: Size, mut point: Point, turn: usize) -> Point {
    let last = size.rows() - 1;
    for _ in 0..turn % 4 {
        point = Point::new(point.column, last - point.row);
    }
    if turn < 4 {
        point
    } else {
        Point::new(point.row, last - point.column)
    }
}

fn points(game: &Listing) -> Vec<Point> {
    game.moves
        .iter()
        .map(|&mv| mv.try_into().unwrap())
        .collect()
}

fn stones(size: Size, moves: &[Point], turn: usize) -> Stones {
    (0..)
        .zip(moves)
        .map(|(at, &point)| (turned(size, point, turn), at % 2 == 0))
        .collect()
}

/// The same for all eight images of a position.
fn canonical(size: Size, moves: &[Point]) -> Stones {
    (0..8).map(|turn| stones(size, moves, turn)).min().unwrap()
}

/// Takes the start of one game, turns it, shuffles each side's moves, and searches for that.
fn check(
    catalogue: &Arc<Catalogue>,
    (game, length, turn, swaps): &(Index, usize, usize, Vec<(Index, Index)>),
) {
    let source = game.get(&catalogue.listings);
    let size = source.setup.as_ref().unwrap().size();
    let mut moves = Vec::from_iter(
        points(source)
            .into_iter()
            .take(*length)
            .map(|point| turned(size, point, *turn)),
    );
    for (one, other) in swaps.iter().filter(|_| length > &0) {
        let (one, other) = (one.index(moves.len()), other.index(moves.len()));
        if one % 2 == other % 2 {
            moves.swap(one, other);
        }
    }
    let [black, white] =
        [0, 1].map(|side| Vec::from_iter(moves.iter().copied().skip(side).step_by(2)));
    let (to_move, mover) =
        [(Stone::Black, Seat::First), (Stone::White, Seat::Second)][moves.len() % 2];
    let position = Gomoku::new(
        Setup::new(size, Rule::Standard)
            .with_stones(&black, &white, to_move)
            .unwrap(),
    );

    let (mut games, mut next) = (BTreeSet::new(), BTreeMap::<Stones, [usize; 3]>::new());
    for (index, game) in catalogue.listings.iter().enumerate() {
        let (played, length) = (points(game), moves.len());
        let is_same_board = game.setup.as_ref().unwrap().size() == size && played.len() >= length;
        let Some(turn) = (0..8).find(|&turn| {
            is_same_board && stones(size, &played[..length], turn) == stones(size, &moves, 0)
        }) else {
            continue;
        };
        games.insert(index);
        if let Some(&mv) = played.get(length) {
            let counts = next
                .entry(canonical(
                    size,
                    &[&moves[..], &[turned(size, mv, turn)]].concat(),
                ))
                .or_default();
            counts[0] += 1;
            counts[1] += usize::from(game.result == Some(Outcome::Win(mover)));
            counts[2] += usize::from(game.result == Some(Outcome::Win(mover.other())));
        }
    }

    let findings = Explorer::new(Arc::clone(catalogue), Filter::default()).search(&position);
    assert!(!games.is_empty());
    assert_eq!(BTreeSet::from_iter(findings.games.iter().copied()), games);
    assert_eq!(findings.games.len(), games.len());
    assert!(findings.next.is_sorted_by_key(|next| Reverse(next.games)));
    let mut found = BTreeMap::<Stones, [usize; 3]>::new();
    for NextMove {
        mv,
        games,
        wins,
        losses,
        ..
    } in findings.next
    {
        let counts = found
            .entry(canonical(
                size,
                &[&moves[..], &[mv.try_into().unwrap()]].concat(),
            ))
            .or_default();
        *counts = [counts[0] + games, counts[1] + wins, counts[2] + losses];
    }
    assert_eq!(found, next);
}

fn any_query(longest: usize) -> impl Strategy<Value = (Index, usize, usize, Vec<(Index, Index)>)> {
    (
        any::<Index>(),
        prop_oneof![3 => 0..6usize, 1 => 0..longest],
        0..8usize,
        prop::collection::vec(any::<(Index, Index)>(), 0..12),
    )
}

fn catalogue(text: &str) -> Arc<Catalogue> {
    let options = ReadOptions {
        lists: true,
        ..ReadOptions::default()
    };
    formats::read(text.as_bytes(), &options)
        .unwrap()
        .catalogue
        .unwrap()
}

/// On so small a board, many games meet.
fn any_collection() -> impl Strategy<Value = String> {
    let points = Vec::from_iter("aa ab ac ba bb bc ca cb cc".split(' '));
    let game = (Just(points).prop_shuffle(), 1..9usize, "B\\+|W\\+|0|").prop_map(
        |(points, length, result)| {
            let moves = points.iter().zip(["B", "W"].iter().cycle()).take(length);
            format!(
                "(;GM[4]SZ[3]RE[{result}]{})",
                String::from_iter(moves.map(|(point, side)| format!(";{side}[{point}]")))
            )
        },
    );
    prop::collection::vec(game, 2..40).prop_map(|games| games.concat())
}

proptest! {
    #![proptest_config(proptest_config(200))]

    #[test]
    fn a_search_agrees_with_a_plain_replay(text in any_collection(), query in any_query(9)) {
        check(&catalogue(&text), &query);
    }
}

#[test]
#[ignore = "reads INAROW_CORPUS"]
fn corpus_searches_agree_with_a_plain_replay() {
    let folder = std::path::Path::new(&std::env::var_os("INAROW_CORPUS").unwrap()).join("games");
    let options = ReadOptions {
        lists: true,
        ..ReadOptions::default()
    };
    let games = Store::at("")
        .open_path(&folder, &options)
        .unwrap()
        .catalogue
        .unwrap();
    assert_eq!(games.listings.len(), folder.read_dir().unwrap().count());
    proptest!(proptest_config(1000), |(query in any_query(80))| check(&games, &query));
}

#[test]
fn mirror_images_of_a_move_count_as_one_and_a_game_without_a_result_has_no_score() {
    let explorer = Explorer::new(
        catalogue("h8 i9 1-0\nh8 g7 0-1\nh8 g9 1/2\nh8 i7 0-1\nh8 h9"),
        Filter::default(),
    );
    let mut position = Gomoku::default();
    position.play(position.parse_move("h8").unwrap()).unwrap();
    let next = explorer.search(&position).next;
    let summary = |next: &NextMove| {
        (
            position.move_name(next.mv.try_into().unwrap()),
            next.games,
            next.score(),
        )
    };
    assert_eq!(
        Vec::from_iter(next.iter().map(summary)),
        [
            ("i9".to_owned(), 4, Some(0.625)),
            ("h9".to_owned(), 1, None)
        ]
    );
}

#[test]
fn only_the_names_that_fit_best_count() {
    let game = |(black, white, rule)| format!("(;GM[4]PB[{black}]PW[{white}]RU[{rule}];B[hh])");
    let games = catalogue(
        &[
            ("Wei Li", "Oliver", "renju"),
            ("Oliver", "Li Na", "standard"),
            ("Olivia", "Li", ""),
        ]
        .map(game)
        .concat(),
    );
    let count = |player: &str, colour, rule| {
        Explorer::new(
            Arc::clone(&games),
            Filter {
                player: player.to_owned(),
                colour,
                rule,
            },
        )
        .game_count()
    };
    assert_eq!(
        ["", "li", "LI, wei", "oliv", "oliver", "nobody"].map(|name| count(name, None, None)),
        [3, 1, 1, 3, 2, 0]
    );
    assert_eq!(count("oliver", Some(Stone::White), None), 1);
    assert_eq!(count("", None, Some(Rule::Renju)), 2);
}
