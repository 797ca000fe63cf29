//! The review of a game: the board, a graph of winning chances, and the moves with their marks.

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::app::review::{Attempt, DEEPER, ReviewScreen};
use crate::app::{AppMode, Input, Session};
use crate::coach::Highlight;
use crate::games::{AnyMove, AnyView, GameKind, Seat};
use crate::keys::{Action, DOWN, UP};
use crate::referee::Severity;
use crate::text::wrap::elide;
use crate::text::{Phrase, joined, tr};
use crate::ui::boards::{self, Scene};
use crate::ui::canvas::{Canvas, row, split_bottom, split_top};
use crate::ui::widgets::chart::{self, Column, Mark};
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::labels;
use crate::ui::widgets::sidebar::{self, MoveList, severity_colour};

const SUMMARY_HEIGHT: u16 = 4;

pub(super) fn draw(canvas: &mut Canvas, screen: &ReviewScreen, session: &Session) {
    let position = screen.view();
    let room = frame::title(canvas, Action::Review.label(), position.kind().label());
    // When the status line explains a mark, the review's progress is shown in the title bar.
    let beside_title = match progress_message(screen).filter(|_| screen.bad_move().is_some()) {
        Some(progress_message) => frame::with_spinner(canvas, progress_message),
        None if canvas.is_narrow() => joined![screen.at, '/', screen.game.moves.len()],
        None => labels::pairing(&screen.game),
    };
    let pairing = elide(
        &canvas.translate(beside_title),
        usize::from(room.width).saturating_sub(2),
    );
    canvas.text_right(room, &pairing, canvas.theme.muted);

    let (status, colour) = status(canvas, screen, &position);
    frame::status(canvas, &status, colour);
    key_bar::draw(canvas, key_hints(screen, session));
    let beside = sidebar::draw_board_and_split(canvas, &scene(screen, &position), 0);
    if canvas.is_narrow() {
        return;
    }
    let (graph, rest) = split_top(beside, (beside.height / 3).max(7));
    draw_graph(canvas, graph, screen);
    let summary_height = SUMMARY_HEIGHT * u16::from(screen.review.is_finished());
    let (moves, summary) = split_bottom(rest, summary_height);
    draw_summary(canvas, summary, screen, &position);
    let severity = |index| Some(screen.review.bad_move(index)?.severity);
    MoveList {
        view: &screen.game,
        current: Some(screen.at),
        severity: &severity,
    }
    .draw(canvas, moves);
}

fn discussed_move(screen: &ReviewScreen) -> Option<AnyMove> {
    screen.game.moves[..screen.at].last().copied()
}

/// The forced win that the selected move missed or allowed, and the side that has it.
fn win_at_stake(screen: &ReviewScreen) -> Option<(&[AnyMove], Seat)> {
    let bad_move = screen.bad_move()?;
    let ((line, is_own), mover) = (bad_move.win_at_stake()?, Seat::after(bad_move.index));
    Some((
        boards::start_of_line(line),
        if is_own { mover } else { mover.other() },
    ))
}

fn scene<'a>(screen: &'a ReviewScreen, position: &'a AnyView) -> Scene<'a> {
    let plain = Scene::within(&screen.game, position, screen.shown_moves());
    match (&screen.retry, screen.bad_move()) {
        (Some(retry), _) => {
            let (hint, mistake) = match retry.stage {
                Attempt::Good(tried) => (Some(tried), None),
                Attempt::Bad(tried) => (None, Some(tried)),
                Attempt::Choosing | Attempt::Judging(_) => (None, discussed_move(screen)),
            };
            Scene {
                cursor: Some((retry.cursor.point, position.to_move())),
                hint,
                mistake,
                ..plain
            }
        }
        (None, Some(bad_move)) => {
            let marked = Scene {
                mistake: discussed_move(screen),
                hint: bad_move.better.first().copied(),
                ..plain
            };
            match win_at_stake(screen) {
                Some((line, line_starter)) => Scene {
                    line,
                    line_starter,
                    highlights: vec![Highlight::of_lines(position, line_starter, line[0])],
                    ..marked
                },
                None => marked,
            }
        }
        (None, None) => plain,
    }
}

fn chance(screen: &ReviewScreen, moves: usize) -> Option<f32> {
    screen.review.chance(screen.game.home, moves)
}

fn draw_graph(canvas: &mut Canvas, area: Rect, screen: &ReviewScreen) {
    let theme = canvas.theme;
    let name = screen.game.name_in(screen.game.home);
    let title = if name.is_you {
        tr!("review.your_chances")
    } else {
        tr!("review.chances_of", name = name.short)
    };
    let (inside, turning_point) = (canvas.panel(area, &title), screen.review.turning_point());
    let column = |moves: usize| {
        let mark = match moves
            .checked_sub(1)
            .and_then(|index| Some(screen.review.bad_move(index)?.severity))
        {
            _ if moves == screen.at => Some(Mark {
                symbol: "▲",
                colour: theme.accent,
                weight: 3,
            }),
            _ if moves
                .checked_sub(1)
                .is_some_and(|index| turning_point == Some(index)) =>
            {
                Some(Mark {
                    symbol: "×",
                    colour: theme.bad,
                    weight: 2,
                })
            }
            Some(Severity::Blunder) => Some(Mark {
                symbol: "?",
                colour: theme.bad,
                weight: 2,
            }),
            Some(Severity::Mistake) => Some(Mark {
                symbol: "?",
                colour: theme.warning,
                weight: 1,
            }),
            None => None,
        };
        let colour = if moves == screen.at {
            theme.accent
        } else {
            theme.home
        };
        Column {
            value: chance(screen, moves),
            colour,
            mark,
            on_click: Some(Input::Position(moves)),
        }
    };
    let columns = Vec::from_iter((0..=screen.game.moves.len()).map(column));
    chart::draw(canvas, inside, &columns);
    if let Some(chance) = chance(screen, screen.at) {
        let foot = Rect {
            y: area.bottom() - 1,
            width: area.width - 1,
            ..area
        };
        canvas.text_right(foot, format!(" {:.0}% ", chance * 100.0), theme.strong());
    }
}

/// For each side: the share of its moves that were sound, and its marks.
fn draw_summary(canvas: &mut Canvas, area: Rect, screen: &ReviewScreen, position: &AnyView) {
    if area.is_empty() {
        return;
    }
    let inside = canvas.panel(area, tr!("review.summary"));
    for (index, seat) in (0..).zip(Seat::BOTH) {
        let summary = screen.review.summary(seat);
        let mut line = boards::badge(canvas, row(inside, index), position, seat, screen.game.home);
        for (severity, count) in [
            (Severity::Blunder, summary.blunders),
            (Severity::Mistake, summary.mistakes),
        ] {
            let colour = if count == 0 {
                canvas.theme.muted
            } else {
                severity_colour(canvas, severity)
            };
            line = canvas.text_right(line, format!(" {count:>2} {severity}"), colour);
        }
        canvas.text(
            line,
            tr!("review.sound", percent = summary.accuracy),
            boards::seat_colour(canvas, seat, screen.game.home),
        );
    }
}

/// A message about the review's progress, while it is unfinished.
fn progress_message(screen: &ReviewScreen) -> Option<Phrase> {
    let (done, total) = screen.review.progress();
    match screen.review.suspects() {
        _ if screen.review.is_finished() => None,
        _ if done < total => Some(tr!("review.analysing", done = done, total = total)),
        0 => Some(tr!("review.looking_deeper")),
        count => Some(tr!("review.checking", count = count)),
    }
}

fn status(canvas: &Canvas, screen: &ReviewScreen, position: &AnyView) -> (Phrase, Color) {
    let theme = canvas.theme;
    let label = |mv| boards::move_label(canvas, position, mv);
    let played = discussed_move(screen).map(label).unwrap_or_default();
    if let Some(retry) = &screen.retry {
        return match retry.stage {
            Attempt::Choosing => (tr!("review.find_better", played = played), theme.accent),
            Attempt::Judging(_) => (
                frame::with_spinner(canvas, tr!("review.judging")),
                theme.muted,
            ),
            Attempt::Good(tried) => (tr!("review.good_try", tried = label(tried)), theme.good),
            Attempt::Bad(tried) => (tr!("review.bad_try", tried = label(tried)), theme.warning),
        };
    }
    let comment = screen
        .at
        .checked_sub(1)
        .and_then(|index| screen.review.comment_on(&screen.history, index, label));
    match (comment, progress_message(screen)) {
        (Some(comment), _) => {
            let has_numbers = win_at_stake(screen).is_some() && position.kind() != GameKind::Bingo;
            let legend = has_numbers.then(|| tr!("review.numbers_show_win"));
            let colour = screen
                .bad_move()
                .map_or(theme.warning, |it| severity_colour(canvas, it.severity));
            (
                Phrase::list([comment].into_iter().chain(legend), " "),
                colour,
            )
        }
        (None, Some(progress_message)) => {
            (frame::with_spinner(canvas, progress_message), theme.muted)
        }
        (None, None) if screen.at == 0 => (tr!("review.start"), theme.text),
        (None, None) => (
            tr!("review.move", number = screen.at).with("move", played),
            theme.text,
        ),
    }
}

fn key_hints(screen: &ReviewScreen, session: &Session) -> Vec<KeyHint> {
    let answer = KeyHint::new(Action::Hint, tr!("keys.answer"));
    match screen.retry.as_ref().map(|retry| retry.stage) {
        Some(Attempt::Good(_)) => vec![
            KeyHint::new(Action::Choose, tr!("keys.next_mistake")),
            answer,
            KeyHint::menu(),
        ],
        Some(_) => vec![
            KeyHint::move_cursor(),
            KeyHint::new(Action::Choose, tr!("keys.try")),
            answer,
            KeyHint::menu(),
        ],
        None => {
            let mut hints = vec![
                KeyHint::sideways(tr!("keys.step")),
                KeyHint::several(&[UP, DOWN], tr!("keys.mistakes")),
                KeyHint::new(Action::TryAgain, tr!("keys.try_again")),
                KeyHint::new(Action::Analyse, tr!("keys.analyse")),
            ];
            let may_deepen = session.mode == AppMode::Home;
            hints.extend(may_deepen.then(|| KeyHint::new(DEEPER, tr!("keys.deeper"))));
            hints.extend([
                KeyHint::new(Action::Choose, tr!("keys.play_on")),
                KeyHint::back(),
            ]);
            hints
        }
    }
}
