//! The Gomoku and Tic-Tac-Toe boards: a picture of the empty board, under a grid of buttons.

use maud::{Markup, html};

use super::{Words, cards};
use crate::games::gomoku::{Gomoku, Stone};
use crate::games::tictactoe::{self, TicTacToe};
use crate::games::{AnyView, BoardView, Point, Seat};
use crate::text::{Phrase, ToPhrase, tr};
use crate::ui::sprites::{self, Scheme};
use crate::ui::{Mark, Role, Scene, Sign};
use crate::web::{Control, assets};

/// What one place shows.
struct Place {
    point: Point,
    classes: String,
    /// What a screen reader says of it, after its name.
    says: Phrase,
    number: Option<usize>,
}

/// Whether the places of a board are buttons.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Play,
    Look,
    /// It is only decoration.
    Sample,
}

pub(super) fn sample(words: Words, scene: &Scene) -> Markup {
    board(words, scene, Use::Sample)
}

pub(super) fn board(words: Words, scene: &Scene, usage: Use) -> Markup {
    let position = scene.position;
    let (places, strikes) = match position {
        AnyView::Bingo(view) => return cards::both(words, view, scene, usage),
        AnyView::TicTacToe(game) => (
            squares(game, scene),
            Vec::from_iter(game.winning_lines().map(|[first, _, last]| [first, last])),
        ),
        AnyView::Gomoku(game) => (
            points(game, scene),
            Vec::from_iter(
                game.winning_rows()
                    .iter()
                    .map(|row| [row[0], row[row.len() - 1]]),
            ),
        ),
    };
    let (size, empty) = (position.grid(), words.of(tr!("web.empty")));
    let mut places = places.into_iter().peekable();
    let is_outside_zone = |point: Point| {
        scene
            .zone
            .is_some_and(|reach| point.distance(size.centre()) > reach)
    };
    let picture = |scheme| assets::address(&assets::board_name(position, scheme));
    html! {
        div class={ "board " (position.kind()) " r" (size.rows()) " c" (size.columns()) " next-" (piece(scene, position.to_move())) } {
            picture {
                source media="(prefers-color-scheme: dark)" srcset=(picture(Scheme::Dark));
                img src=(picture(Scheme::Light)) alt="";
            }
            div.places role="group" aria-label=(words.of(tr!("web.board"))) data-columns=(size.columns()) {
                @for point in size.points() {
                    @let (name, place) = (position.move_name(point.into()), places.next_if(|place| place.point == point));
                    @let classes = place.as_ref().map(|it| it.classes.as_str()).or(scene.zone.filter(|_| !is_outside_zone(point)).map(|_| "zone"));
                    @let (says, number) = place.as_ref().map_or((None, None), |it| (Some(words.of(&it.says)), it.number));
                    @let says = says.as_ref().unwrap_or(&empty);
                    @match usage {
                        Use::Play => button name=(Control::Play) value=(name) class=[classes] aria-label={ (name) ", " (says) } data-number=[number] {},
                        Use::Look if place.is_some() => span role="img" class=[classes] aria-label={ (name) ", " (says) } data-number=[number] {},
                        Use::Look | Use::Sample => span class=[classes] {},
                    }
                }
            }
            (strikes_over(size, &strikes))
        }
    }
}

/// A stroke through each of the `lines`, which are given by their ends.
pub(super) fn strikes_over(size: crate::games::Size, lines: &[[Point; 2]]) -> Markup {
    html! {
        svg.strikes aria-hidden="true" viewBox={ "-0.5 -0.5 " (size.columns()) " " (size.rows()) } {
            @for [from, to] in lines {
                @for class in ["outline", "stroke"] {
                    path class=(class) pathLength="1" d={ "M" (from.column) " " (from.row) "L" (to.column) " " (to.row) } {}
                }
            }
        }
    }
}

/// The class that shows the stone, mark or star of `seat`.
pub(super) fn piece(scene: &Scene, seat: Seat) -> &'static str {
    match (scene.position, seat == scene.home) {
        (AnyView::Gomoku(game), _) => stone_class(game.stone_of(seat)),
        (AnyView::TicTacToe(game), is_home) => [["o-guest", "o-home"], ["x-guest", "x-home"]]
            [usize::from(game.mark_of(seat) == tictactoe::Mark::X)][usize::from(is_home)],
        (AnyView::Bingo(_), _) => "star",
    }
}

fn stone_class(stone: Stone) -> &'static str {
    match stone {
        Stone::Black => "black",
        Stone::White => "white",
    }
}

impl Place {
    fn of_piece(
        point: Point,
        class: &str,
        side: Phrase,
        role: Role,
        number: Option<usize>,
    ) -> Self {
        let (role, says) = match role {
            Role::Plain => ("", side),
            Role::Lit => (" lit", side),
            Role::Last => (" last", tr!("web.last", what = side)),
            Role::Winning => (" winning", tr!("web.winning", what = side)),
            Role::Suggested => (" offered", tr!("web.offered")),
        };
        Self {
            point,
            classes: format!("piece {class}{role}"),
            says,
            number,
        }
    }

    fn of_sign(point: Point, sign: Sign) -> Self {
        let (class, says) = match sign {
            Sign::Foul => ("foul", tr!("web.forbidden")),
            Sign::Warning | Sign::Mistake => ("warned", tr!("web.warned")),
            Sign::Hint | Sign::Candidate(_) | Sign::Branch(_) | Sign::Named(..) => {
                ("hint", tr!("web.hinted"))
            }
        };
        Self {
            point,
            classes: class.to_owned(),
            says,
            number: None,
        }
    }
}

fn points(game: &Gomoku, scene: &Scene) -> Vec<Place> {
    let place = |(point, mark)| match mark {
        Mark::Stone {
            stone,
            role,
            number,
        } => Place::of_piece(point, stone_class(stone), stone.label(), role, number),
        Mark::Sign(sign) => Place::of_sign(point, sign),
    };
    sprites::gomoku_marks(game, scene)
        .into_iter()
        .map(place)
        .collect()
}

fn squares(game: &TicTacToe, scene: &Scene) -> Vec<Place> {
    let place = |point: Point| match game.owner(point) {
        Some(seat) => {
            let role = match scene.is_last(point) {
                _ if game.winning_lines().any(|line| line.contains(&point)) => Role::Winning,
                _ if scene.is_lit(seat, point) => Role::Lit,
                true => Role::Last,
                false => Role::Plain,
            };
            Some(Place::of_piece(
                point,
                piece(scene, seat),
                game.mark_of(seat).to_string().to_phrase(),
                role,
                None,
            ))
        }
        None if scene.hint == Some(point.into()) => Some(Place::of_sign(point, Sign::Hint)),
        None => scene
            .warned
            .contains(&point)
            .then(|| Place::of_sign(point, Sign::Warning)),
    };
    tictactoe::SIZE.points().filter_map(place).collect()
}
