//! A program written against release a1cf222, which uses each of its public items. It must go on
//! compiling and passing as it is: add to it, but change nothing.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::process::ExitCode;

use inarow::games::bingo::{self, Bingo, Card, Number};
use inarow::games::gomoku::{self, Foul, Gomoku, Rule, Stone};
use inarow::games::tictactoe::{Mark, TicTacToe};
use inarow::games::{
    Game, GameKind, History, IllegalMove, Outcome, ParseMoveError, Point, Seat, SetupError, Size,
};

const _: fn() -> ExitCode = inarow::run;

const fn is_value<T: Clone + Debug + Eq + Hash + Send + Sync>() {}
const fn is_copy<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
const fn is_ordered<T: Copy + Debug + Ord + Hash + Send + Sync>() {}
const fn is_error<T: Clone + Eq + Error + Send + Sync + 'static>() {}

const _: () = {
    is_ordered::<(GameKind, Point, Number)>();
    is_copy::<(Seat, Outcome, Size, Mark, Stone, Rule, Foul)>();
    is_value::<(Card, bingo::Setup, Bingo, TicTacToe, gomoku::Setup, Gomoku)>();
    is_error::<IllegalMove>();
    is_error::<ParseMoveError>();
    is_error::<SetupError>();
};

fn played<G: Game>(start: G, moves: &str) -> History<G> {
    let mut history = History::new(start);
    for name in moves.split_whitespace() {
        let mv: G::Move = history.position().parse_move(name).unwrap();
        assert!(history.position().legal_moves().contains(&mv));
        assert_eq!(history.position().check(mv), Ok(()));
        assert_eq!(history.position().move_name(mv), name);
        history.play(mv).unwrap();
    }
    history
}

#[test]
fn tictactoe_and_history() {
    const CENTRE: Point = Point::new(1, 1);
    let mut history = played(TicTacToe::new(Mark::O), "b2 a1 a2 a3 c2");
    let won = history.clone();
    assert_eq!(history.outcome(), Some(Outcome::Win(Seat::First)));
    assert_eq!(history.play(CENTRE), Err(IllegalMove::GameOver));
    assert!(history.undo() && history.redo() && !history.redo());
    assert_eq!(history, won);
    assert_eq!(history.moves()[0], Point { row: 1, column: 1 });
    let game = history.position();
    assert_eq!(
        (game.kind(), game.to_move()),
        (GameKind::TicTacToe, Seat::First.other())
    );
    assert_eq!(
        (game.mark_at(CENTRE), game.mark_of(Seat::Second)),
        (Some(Mark::O), Mark::X)
    );
    assert_eq!(format!("{:>2}", Mark::X), " X");
    assert_eq!(
        game.parse_move("2"),
        Err(ParseMoveError::NotASquare("2".into()))
    );
}

#[test]
fn bingo() {
    let values: Vec<u8> = (1..=25).collect();
    let card = Card::new(&values).unwrap();
    let setup = bingo::Setup::new(card.clone(), card.clone());
    let setup = setup.with_lines(1).unwrap().with_hidden(true);
    let mut game = played(Bingo::new(setup), "1 2 3 4").position().clone();
    let [one, five] = [1, 5].map(|value| Number::new(value).unwrap());
    let repeated = game.play(one).unwrap_err();
    assert_eq!(repeated, IllegalMove::AlreadyCalled(one));
    assert_eq!(repeated.to_string(), "1 has already been called.");
    game.play(five).unwrap();
    assert_eq!(
        (game.kind(), game.outcome()),
        (GameKind::Bingo, Some(Outcome::Draw))
    );
    assert_eq!((game.setup().lines(), game.setup().hidden()), (1, true));
    assert_eq!(
        (game.card(Seat::Second), game.full_lines(Seat::First)),
        (&card, 1)
    );
    assert!(game.is_called(five) && five.get() == 5 && five.to_string() == "5");
    assert_eq!(
        game.parse_move("x"),
        Err(ParseMoveError::NotANumber("x".into()))
    );
    assert_eq!(
        game.parse_move("26"),
        Err(ParseMoveError::OutOfRange("26".into()))
    );
    assert_eq!(Card::new(&[1]), Err(SetupError::Card));
    assert_eq!(bingo::Setup::deal(1).with_lines(6), Err(SetupError::Lines));
    let dealt = Bingo::new(bingo::Setup::deal(7));
    let top_row = dealt.card(Seat::First).numbers()[..5]
        .iter()
        .map(|number| number.get());
    assert_eq!(top_row.collect::<Vec<_>>(), [7, 14, 19, 2, 21]);
}

#[test]
fn gomoku() {
    let size: Size = "10x12".parse().unwrap();
    assert_eq!(
        (size.rows(), size.columns(), size.to_string()),
        (10, 12, "10x12".into())
    );
    assert_eq!(Size::new(0, 5), Err(SetupError::Size));
    let (corner, outside) = (Point::new(0, 0), Point::new(10, 0));
    let empty = || gomoku::Setup::new(size, Rule::Standard);
    let refused = |white: Point| {
        empty()
            .with_stones(&[corner], &[white], Stone::Black)
            .unwrap_err()
    };
    assert_eq!(refused(outside), SetupError::StoneOffBoard);
    assert_eq!(refused(corner), SetupError::StoneRepeated("a10".into()));
    let game = Gomoku::new(empty().with_stones(&[corner], &[], Stone::White).unwrap());
    assert_eq!(
        (game.setup().size(), game.setup().rule()),
        (size, Rule::Standard)
    );
    assert_eq!(
        game.stone_at(corner),
        Some(game.stone_of(Seat::First).other())
    );
    assert_eq!(game.check(corner), Err(IllegalMove::Taken));
    assert_eq!(game.check(outside), Err(IllegalMove::OffBoard));
    assert_eq!(
        game.parse_move("8h"),
        Err(ParseMoveError::NotAPoint("8h".into()))
    );
    assert_eq!(
        game.parse_move("m1"),
        Err(ParseMoveError::OffBoard("m1".into(), size))
    );
    assert_eq!(Gomoku::default().setup(), &gomoku::Setup::default());
    assert_eq!(
        (Gomoku::default().kind(), Rule::default()),
        (GameKind::Gomoku, Rule::Freestyle)
    );
    assert!(IllegalMove::WrongGame.to_string().ends_with('.'));
}

#[test]
fn renju() {
    for (moves, foul) in [
        ("f8 a1 g8 a3 h9 a5 h10 a7", Foul::DoubleThree),
        ("e8 a1 f8 a3 g8 a5 h9 a7 h10 a9 h11 a11", Foul::DoubleFour),
        ("e8 a1 f8 a3 g8 a5 i8 a7 j8 a9", Foul::Overline),
    ] {
        let start = Gomoku::new(gomoku::Setup::new(Size::new(15, 15).unwrap(), Rule::Renju));
        let refusal = played(start, moves).play(Point::new(7, 7));
        assert_eq!(refusal, Err(IllegalMove::Forbidden(foul)));
    }
}
