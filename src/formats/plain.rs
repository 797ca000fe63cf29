//! Games as plain lines of text, for agents and for people. All that differs there between the
//! games is here.

use super::lettered;
use crate::games::bingo::{self, Card, Number};
use crate::games::gomoku::Gomoku;
use crate::games::tictactoe::{self, Mark};
use crate::games::{AnyMove, AnyView, BoardView, BySeat, Game, Point, Seat, Size};
use crate::text::{Phrase, ToPhrase, joined, tr};

/// What an agent's `next_move` is given.
pub(crate) fn for_agent(view: &AnyView) -> String {
    let me = view.to_move();
    match view {
        AnyView::Gomoku(game) => lettered::board(game),
        AnyView::TicTacToe(game) => squares(|square| {
            let mark = |owner| if owner == me { Mark::X } else { Mark::O };
            game.owner(square).map(mark)
        }),
        AnyView::Bingo(view) => {
            let cards = [me, me.other()]
                .into_iter()
                .filter_map(|seat| view.card(seat));
            let text = |card: &Card| {
                grid(Card::SIZE, |cell| {
                    number_with_star(view, card.number_at(cell), '*')
                })
            };
            let cards: Vec<_> = cards.map(text).collect();
            format!("lines {}\n{}", view.lines, cards.join("\n"))
        }
    }
}

/// The move that an agent's answer names. It may still be illegal.
pub(crate) fn from_agent(view: &AnyView, answer: &str) -> Result<AnyMove, Phrase> {
    let Some(game) = view.as_gomoku() else {
        return view.parse_move(answer).map_err(|error| error.to_phrase());
    };
    let due = game.stone_to_move();
    let colour = lettered::stone_letter(due);
    match lettered::read_move(answer) {
        Some((stone, point)) if stone == due => Ok(point.into()),
        Some(_) => Err(tr!("fault.wrong_colour", colour = colour)),
        None => Err(tr!("fault.not_a_command", colour = colour)),
    }
}

/// What is being played.
pub(crate) fn title(view: &AnyView) -> Phrase {
    match view {
        AnyView::Bingo(view) => tr!("plain.bingo", count = view.lines),
        AnyView::TicTacToe(game) => game.kind().label(),
        AnyView::Gomoku(game) => tr!(
            "plain.gomoku",
            size = game.size(),
            rule = game.rule().label()
        ),
    }
}

/// A side, in a form that can begin a line.
pub(crate) fn side(view: &AnyView, seat: Seat) -> Phrase {
    match view {
        AnyView::Bingo(_) => tr!("plain.seat", number = seat as u8 + 1),
        AnyView::TicTacToe(_) | AnyView::Gomoku(_) => view.side_name(seat),
    }
}

/// The position for a person. `star` marks a called number.
pub(crate) fn position(view: &AnyView, players: &BySeat<Phrase>, star: char) -> Phrase {
    match view {
        AnyView::Bingo(view) => {
            let cards = Seat::BOTH.map(|seat| card(view, seat, &players[seat], star));
            Phrase::list(cards, "\n")
        }
        AnyView::TicTacToe(game) => squares(|square| game.mark_at(square)).to_phrase(),
        AnyView::Gomoku(game) => stones(game).to_phrase(),
    }
}

/// The move in the words that would make it.
pub(crate) fn move_text(view: &AnyView, mv: AnyMove) -> String {
    let name = view.move_name(mv);
    let AnyMove::Place(point) = mv else {
        return name;
    };
    match view {
        AnyView::Bingo(_) => name,
        AnyView::TicTacToe(_) => format!("{} {}", point.row + 1, point.column + 1),
        AnyView::Gomoku(_) => format!("{name} ({})", lettered::point_name(point)),
    }
}

/// A Tic-Tac-Toe board in lines such as `X - O`.
fn squares(mark_at: impl Fn(Point) -> Option<Mark>) -> String {
    grid(tictactoe::SIZE, |square| {
        mark_at(square).map_or_else(|| "-".to_owned(), |mark| mark.to_string())
    })
}

fn card(view: &bingo::View, seat: Seat, player: &Phrase, star: char) -> Phrase {
    let Some(card) = view.card(seat) else {
        return joined![tr!("plain.face_down", player = player), "\n"];
    };
    let title = tr!(
        "plain.card",
        player = player,
        count = card.full_lines(view.called).count()
    );
    let cell = |cell| format!("{:>3}", number_with_star(view, card.number_at(cell), star));
    joined![title, "\n", grid(Card::SIZE, cell)]
}

fn number_with_star(view: &bingo::View, number: Number, star: char) -> String {
    match view.called.contains(number) {
        true => format!("{star}{number}"),
        false => number.to_string(),
    }
}

/// A Gomoku board labelled for both notations: row letters on the left, numbers on the right.
pub(crate) fn stones(game: &Gomoku) -> String {
    let size = game.size();
    let points = grid(size, |point| {
        let stone = game.stone_at(point);
        stone.map_or('.', lettered::stone_letter).to_string()
    });
    let letters = (b'a'..).take(size.columns().into()).map(char::from);
    let header: String = letters.flat_map(|letter| [' ', letter]).collect();
    let labels = ('A'..).zip((1..=size.rows()).rev());
    let rows = labels.zip(points.lines());
    let rows = rows.map(|((letter, number), row)| format!("{letter} {row} {number}\n"));
    format!(" {header}\n{}", rows.collect::<String>())
}

fn grid(size: Size, cell: impl Fn(Point) -> String) -> String {
    let separator = |point: Point| match point.column + 1 == size.columns() {
        true => "\n",
        false => " ",
    };
    size.points()
        .map(|point| cell(point) + separator(point))
        .collect()
}
