//! The review of a game: the board, a graph of winning chances, and the moves with their marks.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::app::keys::{Action, DOWN, UP};
use crate::app::play::player_names;
use crate::app::review::{Attempt, Reviewing};
use crate::app::{Input, Session};
use crate::coach::Flaw;
use crate::games::{AnyMove, AnyView};
use crate::text::wrap::elide;
use crate::text::{Phrase, tr};
use crate::ui::boards::{self, Scene};
use crate::ui::canvas::{Canvas, split_top};
use crate::ui::widgets::chart::{self, Column, Mark};
use crate::ui::widgets::frame::{self, KeyHint};
use crate::ui::widgets::labels;
use crate::ui::widgets::sidebar::{self, MoveList, flaw_sign};

/// More of the better line than this would bury the position.
const LONGEST_LINE: usize = 7;

pub(super) fn draw(canvas: &mut Canvas, screen: &Reviewing, session: &Session) {
    let position = screen.view();
    let room = frame::title(canvas, Action::Review.label(), position.kind().label());
    let pairing = elide(
        &canvas.translate(labels::pairing(&screen.record, screen.home)),
        usize::from(room.width).saturating_sub(2),
    );
    canvas.text_right(room, &pairing, canvas.theme.muted);

    let beside = sidebar::beside_board(canvas, &scene(screen, &position));
    let (graph, moves) = split_top(beside, (beside.height / 3).max(8));
    draw_graph(canvas, graph, screen);
    let flaw = |index| screen.review.flaw(index);
    MoveList {
        position: &screen.record.view_for(None),
        moves: screen.record.moves(),
        home: screen.home,
        current: Some(screen.at),
        flaw: &flaw,
    }
    .draw(canvas, moves);

    let (status, colour) = status(canvas, screen, &position);
    frame::status(canvas, session, &status, colour);
    frame::keys(canvas, key_hints(screen));
}

fn discussed_move(screen: &Reviewing) -> Option<AnyMove> {
    screen.record.moves()[..screen.at].last().copied()
}

fn better_line(screen: &Reviewing) -> &[AnyMove] {
    let line = screen
        .at
        .checked_sub(1)
        .map_or(&[][..], |index| screen.review.better_line(index));
    &line[..line.len().min(LONGEST_LINE)]
}

fn scene<'a>(screen: &'a Reviewing, position: &'a AnyView) -> Scene<'a> {
    let plain = Scene::within(&screen.record, screen.home, position, screen.shown_moves());
    match (&screen.retry, screen.flaw()) {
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
        (None, Some(_)) => Scene {
            mistake: discussed_move(screen),
            line: better_line(screen),
            ..plain
        },
        (None, None) => plain,
    }
}

fn chance(screen: &Reviewing, moves: usize) -> Option<f32> {
    Some(screen.review.assessment(moves)?.chance_of(screen.home))
}

fn draw_graph(canvas: &mut Canvas, area: Rect, screen: &Reviewing) {
    let theme = canvas.theme;
    let name = &player_names(&screen.record, screen.home)[screen.home];
    let title = if name.is_you {
        tr!("review.your_chances")
    } else {
        tr!("review.chances_of", name = name.short)
    };
    let inside = canvas.panel(area, &title);
    let column = |moves: usize| {
        let mark = match moves
            .checked_sub(1)
            .and_then(|index| screen.review.flaw(index))
        {
            _ if moves == screen.at => Some(Mark {
                symbol: "▲",
                colour: theme.accent,
                weight: 3,
            }),
            Some(Flaw::Blunder) => Some(Mark {
                symbol: "?",
                colour: theme.bad,
                weight: 2,
            }),
            Some(Flaw::Mistake) => Some(Mark {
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
    chart::draw(
        canvas,
        inside,
        &(0..=screen.record.moves().len())
            .map(column)
            .collect::<Vec<_>>(),
    );
    if let Some(chance) = chance(screen, screen.at) {
        let foot = Rect {
            y: area.bottom() - 1,
            width: area.width - 1,
            ..area
        };
        canvas.text_right(
            foot,
            format!(" {:.0}% ", chance * 100.0),
            Style::from(theme.text).bold(),
        );
    }
}

fn status(canvas: &Canvas, screen: &Reviewing, position: &AnyView) -> (Phrase, Color) {
    let theme = canvas.theme;
    let label = |mv| boards::move_label(canvas, position, mv);
    let played = discussed_move(screen).map(label).unwrap_or_default();
    if let Some(retry) = &screen.retry {
        return match retry.stage {
            Attempt::Choosing => (tr!("review.find_better", played = played), theme.accent),
            Attempt::Judging(_) => (frame::busy(canvas, tr!("review.judging")), theme.muted),
            Attempt::Good(tried) => (tr!("review.good_try", tried = label(tried)), theme.good),
            Attempt::Bad(tried) => (tr!("review.bad_try", tried = label(tried)), theme.warning),
        };
    }
    let (done, total) = screen.review.progress();
    match (
        screen.flaw(),
        better_line(screen).first().copied().map(label),
    ) {
        (Some(flaw @ Flaw::Blunder), Some(better)) => (
            tr!(
                "review.blunder",
                played = played,
                sign = flaw_sign(flaw),
                better = better
            ),
            theme.bad,
        ),
        (Some(flaw), Some(better)) => (
            tr!(
                "review.mistake",
                played = played,
                sign = flaw_sign(flaw),
                better = better
            ),
            theme.warning,
        ),
        _ if !screen.review.is_complete() => (
            frame::busy(canvas, tr!("review.analysing", done = done, total = total)),
            theme.muted,
        ),
        _ if screen.at == 0 => (tr!("review.start"), theme.text),
        (None, Some(better)) if screen.review.costliest() == Some(screen.at - 1) => (
            tr!("review.slip", played = played, better = better),
            theme.text,
        ),
        _ => (
            tr!("review.move", number = screen.at).with("move", played),
            theme.text,
        ),
    }
}

fn key_hints(screen: &Reviewing) -> Vec<KeyHint> {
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
        None => vec![
            KeyHint::sideways(tr!("keys.step")),
            KeyHint::several(&[UP, DOWN], tr!("keys.mistakes")),
            KeyHint::new(Action::TryAgain, tr!("keys.try_again")),
            KeyHint::new(Action::Choose, tr!("keys.play_on")),
            KeyHint::back(),
        ],
    }
}
