//! The panel at the end of a game: who won and how, one thing to learn, and what to do next.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::score;
use crate::app::Session;
use crate::app::play::{Debrief, NextStep, Play};
use crate::coach::{Mistake, Verdict};
use crate::games::{AnyView, BoardView, GameKind, Outcome};
use crate::keys::Action;
use crate::text::wrap::elide;
use crate::text::{Phrase, tr};
use crate::ui::block_letters::CAPITALS;
use crate::ui::boards::{self, Scene};
use crate::ui::canvas::{Canvas, centre, row, split_bottom, split_left, split_top};
use crate::ui::look::mix;
use crate::ui::pixels::pixels_of;
use crate::ui::widgets::labels;
use crate::ui::widgets::list::{self, Line};

/// The rows of a band in a wide window, without and with a frame.
const BAND_ROWS: u16 = 5;
const FRAMED_BAND_ROWS: u16 = BAND_ROWS + 2;

#[rustfmt::skip]
const CUP: [&str; 10] = [
    "   #########   ",
    "###############",
    "#  #########  #",
    "#  #########  #",
    " ## ####### ## ",
    "     #####     ",
    "      ###      ",
    "       #       ",
    "      ###      ",
    "    #######    ",
];

/// Whether the user has won. `None` after a draw, or if they only watch.
fn has_user_won(play: &Play) -> Option<bool> {
    let winner = play.view.player_in(play.view.outcome?.winner()?);
    (!play.view.is_watched()).then_some(play.view.controlled[winner])
}

/// Confetti falls after a win, unless the user is the loser.
pub(super) fn shows_confetti(play: &Play) -> bool {
    matches!(play.view.outcome, Some(Outcome::Win(_))) && has_user_won(play) != Some(false)
}

pub(super) fn colour(canvas: &Canvas, play: &Play) -> Color {
    match has_user_won(play) {
        Some(true) => canvas.theme.good,
        Some(false) => canvas.theme.bad,
        None => canvas.theme.accent,
    }
}

/// The mistake that the board shows in place of the final position, once that has been seen.
pub(super) fn mistake_shown<'a>(canvas: &Canvas, play: &'a Play) -> Option<&'a Mistake> {
    play.mistake()
        .filter(|_| play.shows_mistake && !canvas.animations().is_showing_end())
}

pub(super) fn scene_of_mistake<'a>(
    play: &'a Play,
    mistake: &'a Mistake,
    position: &'a AnyView,
) -> Scene<'a> {
    let line = boards::start_of_line(&mistake.punishment);
    // On a card, a line looks like a hint, so the opponent's winning call is drawn as a danger.
    let is_danger = matches!(position, AnyView::Bingo(_));
    let cell_of = |&mv| position.cell_of(mv, position.to_move());
    Scene {
        mistake: Some(mistake.played),
        warned: line
            .iter()
            .filter(|_| is_danger)
            .filter_map(cell_of)
            .collect(),
        highlights: vec![mistake.highlight()],
        line: if is_danger { &[] } else { line },
        line_starter: mistake.exercise.solver().other(),
        ..Scene::within(&play.view, position, mistake.index())
    }
}

/// Says which position the board shows, if it is not the final one.
pub(super) fn replay_status(canvas: &Canvas, play: &Play) -> Option<Phrase> {
    let Some(mistake) = mistake_shown(canvas, play) else {
        return Some(tr!(
            "play.replaying",
            shown = play.replay?,
            total = play.view.moves.len()
        ));
    };
    let shown = tr!("takeaway.shown", number = mistake.index() + 1);
    let legend = (!mistake.punishment.is_empty()).then(|| tr!("takeaway.numbers"));
    Some(Phrase::list([shown].into_iter().chain(legend), " "))
}

/// The one thing to learn from the game, once the coach has found it.
fn takeaway(canvas: &Canvas, play: &Play) -> Option<Phrase> {
    let Debrief::Ready(takeaway) = &play.debrief else {
        return None;
    };
    let name = |mv| boards::move_label(canvas, &play.view.position, mv);
    let (index, sentence) = match (play.mistake(), takeaway.winning_move) {
        (Some(mistake), _) => (mistake.index(), mistake.describe(name)),
        (None, Some((index, hint))) => (index, hint.reason.describe(&name(hint.mv))),
        (None, None) if play.verdict() == Some(Verdict::Lost) && play.view.ending.is_none() => {
            return Some(tr!("takeaway.none"));
        }
        (None, None) => return None,
    };
    Some(tr!(
        "takeaway.at_move",
        number = index + 1,
        sentence = sentence
    ))
}

fn suggestion(play: &Play, session: &Session) -> Option<Phrase> {
    let Some(next) = play.next_opponent(session) else {
        let name = play.opponent_to_earn(session)?.name();
        return Some(tr!("takeaway.keep_winning", name = name));
    };
    let is_harder = next > play.view.opponent_level()?;
    Some(if is_harder {
        tr!("takeaway.harder")
    } else {
        tr!("takeaway.easier")
    })
}

/// The panel's sentences. Unless it `is_roomy`, a lesson takes the place of how the game ended.
fn paragraphs(
    canvas: &Canvas,
    play: &Play,
    session: &Session,
    is_roomy: bool,
) -> Vec<(Phrase, Color)> {
    let (theme, takeaway) = (canvas.theme, takeaway(canvas, play));
    let has_status_line = !canvas.is_narrow() && play.view.kind() != GameKind::Bingo;
    let replaying = play
        .replay
        .and(replay_status(canvas, play))
        .filter(|_| !has_status_line);
    let ending = labels::how_it_ended(&play.view)
        .filter(|_| is_roomy || takeaway.is_none() || play.view.ending.is_some());
    let paragraphs = [
        replaying.or(ending).map(|text| (text, theme.text)),
        takeaway
            .filter(|_| has_status_line || play.replay.is_none())
            .map(|text| (text, theme.accent)),
        suggestion(play, session).map(|text| (text, theme.good)),
    ];
    paragraphs.into_iter().flatten().collect()
}

/// The paragraphs as lines. The first may be another program's long message, so it is shortened.
fn lines(canvas: &Canvas, paragraphs: Vec<(Phrase, Color)>, width: u16) -> Vec<(String, Color)> {
    const MAX_ROWS: usize = 5;
    let mut all = Vec::new();
    for (text, colour) in paragraphs {
        let mut lines = canvas.lines(&text, width);
        if lines.len() > MAX_ROWS {
            lines = canvas.lines(&text, width.saturating_sub(1));
            lines.truncate(MAX_ROWS);
            lines[MAX_ROWS - 1].push('…');
        }
        all.extend(lines.into_iter().map(|line| (line, colour)));
    }
    all
}

fn draw_lines(canvas: &mut Canvas, area: Rect, lines: &[(String, Color)]) {
    for (y, (line, colour)) in (0..).zip(lines) {
        canvas.text_centred(row(area, y), line, *colour);
    }
}

fn choices(canvas: &Canvas, play: &Play, session: &Session) -> Vec<Line> {
    let line = |step| match step {
        NextStep::Meet(level) => Line::plain(tr!("lessons.play", name = level.name())),
        NextStep::Rematch(_) | NextStep::Action(Action::NewGame) => {
            Line::plain(tr!("play.play_again"))
        }
        NextStep::Lesson(_) => Line::plain(tr!("takeaway.lesson")),
        NextStep::Action(Action::TryAgain) => Line::noted(
            tr!("takeaway.try_again"),
            canvas.keys.caption(Action::TryAgain),
        ),
        NextStep::Action(action) => Line::plain(play.label(action)),
    };
    play.next_steps(session).into_iter().map(line).collect()
}

fn draw_choices(canvas: &mut Canvas, area: Rect, choices: &[Line], play: &Play) {
    if !canvas.animations().is_celebrating() {
        list::draw(canvas, area, choices, play.next_step.row());
    }
}

/// Draws the panel at the top of a column, and gives the room below.
pub(super) fn draw_in_sidebar(
    canvas: &mut Canvas,
    area: Rect,
    play: &Play,
    session: &Session,
) -> Rect {
    const ROOMY_HEIGHT: u16 = 26;
    const HEIGHT_FOR_CUP: u16 = 30;
    let is_roomy = area.height >= ROOMY_HEIGHT;
    let has_cup = area.height >= HEIGHT_FOR_CUP && shows_confetti(play) && canvas.look.has_blocks();
    let (air, cup_height) = (u16::from(is_roomy), if has_cup { 6 } else { 0 });
    let lines = lines(
        canvas,
        paragraphs(canvas, play, session, true),
        area.width.saturating_sub(4),
    );
    let choices = choices(canvas, play, session);
    let (panel, rest) = split_top(
        area,
        cup_height + 1 + lines.len() as u16 + 1 + choices.len() as u16 + 6 * air + 2,
    );
    let inside = canvas.framed(panel, "", colour(canvas, play), Style::new());

    let (cup, inside) = split_top(inside, cup_height);
    if has_cup {
        canvas.bitmap_in(pixels_of(cup), &CUP, 1, canvas.theme.star);
    }
    let (banner, inside) = split_top(inside, 1 + 2 * air);
    draw_banner(canvas, banner, play);
    if is_roomy {
        score::draw_centred(canvas, inside, play, session);
    }
    let (words, below) = split_bottom(split_top(inside, 2 * air).1, choices.len() as u16 + air);
    draw_lines(canvas, words, &lines);
    draw_choices(canvas, below, &choices, play);
    rest
}

/// The rows that [`draw_below`] needs.
pub(super) fn rows_below(canvas: &Canvas, width: u16, play: &Play, session: &Session) -> u16 {
    const HEIGHT_FOR_FRAME: u16 = 27;
    match canvas.is_narrow() {
        true => {
            1 + (lines(canvas, paragraphs(canvas, play, session, false), width).len()
                + play.next_steps(session).len()) as u16
        }
        false if canvas.area().height < HEIGHT_FOR_FRAME => BAND_ROWS,
        false => FRAMED_BAND_ROWS,
    }
}

/// Draws the panel below Bingo's cards, or below any board in a narrow window.
pub(super) fn draw_below(canvas: &mut Canvas, band: Rect, play: &Play, session: &Session) {
    const MAX_WIDTH: u16 = 124;
    const WORDS_WIDTH: u16 = 50;
    let choices = choices(canvas, play, session);
    let (words, place) = match canvas.is_narrow() {
        true => split_bottom(band, choices.len() as u16),
        false => {
            let mut inside = centre(band, MAX_WIDTH, band.height);
            if band.height >= FRAMED_BAND_ROWS {
                inside = canvas.framed(inside, "", colour(canvas, play), Style::new());
            }
            let (left, place) = split_left(
                inside,
                inside
                    .width
                    .saturating_sub(list::width(canvas, &choices) + 1),
            );
            let (cry, words) = split_left(left, left.width.saturating_sub(WORDS_WIDTH + 1));
            let has_cry = draw_cry(canvas, cry, play).is_some();
            let words = if has_cry { words } else { left };
            (
                split_left(words, words.width.saturating_sub(1)).0,
                centre(place, place.width, choices.len() as u16),
            )
        }
    };
    let (banner, words) = split_top(words, 1);
    draw_banner(canvas, banner, play);
    let mut lines = lines(
        canvas,
        paragraphs(canvas, play, session, false),
        words.width,
    );
    lines.truncate(words.height.into());
    draw_lines(canvas, words, &lines);
    draw_choices(canvas, place, &choices, play);
}

/// Draws BINGO in large letters, if a card was finished and there is room.
fn draw_cry(canvas: &mut Canvas, area: Rect, play: &Play) -> Option<()> {
    let cry = CAPITALS.set("BINGO");
    let columns = cry[0].len() as u16;
    let scale = [2, 1]
        .into_iter()
        .find(|scale| scale * columns < area.width)?;
    (canvas.look.has_blocks() && play.view.ending.is_none()).then_some(())?;
    let (theme, blends) = (canvas.theme, canvas.look.has_true_colour());
    let place = centre(pixels_of(area), scale * columns, scale * CAPITALS.height());
    canvas.bitmap(place.as_position(), &cry, scale, |column| {
        let along = f32::from(column) / f32::from(columns);
        mix(theme.accent, theme.guest, if blends { along } else { 0.0 })
    });
    Some(())
}

fn draw_banner(canvas: &mut Canvas, area: Rect, play: &Play) {
    let (theme, colour) = (canvas.theme, colour(canvas, play));
    let middle = row(area, area.height / 2);
    let style = theme.highlight(theme.background, colour).bold();
    if area.height > 1 && canvas.look.can_shade() {
        canvas.fill_pixels(pixels_of(area).inner(Margin::new(0, 1)), colour);
    }
    canvas.restyle(middle, style);
    let verdict = canvas.translate(labels::verdict(&play.view));
    canvas.text_centred(middle, elide(&verdict, middle.width.into()), style);
}
