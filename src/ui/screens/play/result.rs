//! The panel at the end of a game: who won and how, the score, and what to do next.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::score;
use crate::app::Session;
use crate::app::play::Play;
use crate::games::Outcome;
use crate::text::wrap::elide;
use crate::text::{Phrase, tr};
use crate::ui::block_letters::CAPITALS;
use crate::ui::canvas::{Canvas, centre, row, split_bottom, split_left, split_top};
use crate::ui::look::mix;
use crate::ui::pixels::pixels_of;
use crate::ui::widgets::{labels, sidebar};

const CHOICES: u16 = 3;
const CHOICES_WIDTH: u16 = 17;
const WORDS_WIDTH: u16 = 26;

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

pub(super) fn replay_status(play: &Play) -> Option<Phrase> {
    let total = play.view.moves.len();
    Some(tr!("play.replaying", shown = play.replay?, total = total))
}

fn how_it_ended(play: &Play) -> Phrase {
    labels::how_it_ended(&play.view).unwrap_or_default()
}

/// Draws the panel at the top of a column, and gives the room below.
pub(super) fn draw_in_sidebar(
    canvas: &mut Canvas,
    area: Rect,
    play: &Play,
    session: &Session,
) -> Rect {
    const MAX_LINES: usize = 3;
    let is_roomy = area.height >= 26;
    let has_cup = is_roomy && shows_confetti(play) && canvas.look.has_blocks();
    let (air, cup_height) = (u16::from(is_roomy), if has_cup { 6 } else { 0 });
    let mut lines = canvas.lines(how_it_ended(play), area.width.saturating_sub(4));
    if lines.len() > MAX_LINES {
        lines = canvas.lines(how_it_ended(play), area.width.saturating_sub(5));
        lines.truncate(MAX_LINES);
        if let Some(last) = lines.last_mut() {
            last.push('…');
        }
    }
    let height = cup_height + 1 + lines.len() as u16 + 2 + CHOICES + 5 * air + 2;
    let (panel, rest) = split_top(area, height);
    let inside = draw_frame(canvas, panel, play);

    let (cup, inside) = split_top(inside, cup_height);
    if has_cup {
        canvas.bitmap_in(pixels_of(cup), &CUP, 1, canvas.theme.star);
    }
    let (banner, inside) = split_top(inside, 1 + 2 * air);
    draw_banner(canvas, banner, play);
    let mut inside = split_top(inside, air).1;
    for line in lines {
        canvas.text_centred(inside, line, canvas.theme.text);
        inside = split_top(inside, 1).1;
    }
    score::draw_centred(canvas, split_top(inside, air).1, play, session);
    let choices = split_top(split_bottom(inside, CHOICES + air).1, CHOICES).0;
    draw_choices(canvas, choices, play);
    rest
}

/// Draws the panel over the band below Bingo's cards, and as much further down as it needs. It
/// moves up to stay above the row `floor`, where notices begin.
pub(super) fn draw_below_cards(
    canvas: &mut Canvas,
    band: Rect,
    floor: u16,
    play: &Play,
    session: &Session,
) {
    let height = band.height.max(CHOICES + 2) | 1;
    let panel = Rect {
        y: band.y.min(floor.saturating_sub(height)),
        height,
        ..band
    };
    let inside = draw_frame(canvas, panel, play);
    let inside = centre(inside, 120, CHOICES);
    let (rest, choices) = split_left(inside, inside.width.saturating_sub(CHOICES_WIDTH));
    draw_choices(canvas, choices, play);

    let scale = if panel.height > 5 && rest.width > 90 {
        2
    } else {
        1
    };
    let cry = CAPITALS.set("BINGO");
    let cry_width = scale * cry[0].len() as u16;
    let has_cry = canvas.look.has_blocks()
        && play.view.ending.is_none()
        && rest.width > cry_width + WORDS_WIDTH;
    let cry_room = cry_width + 3 * scale - 2;
    let (left, words) = split_left(rest, if has_cry { cry_room } else { 0 });
    if has_cry {
        let (theme, place) = (canvas.theme, pixels_of(left));
        let top = (place.y + place.height / 2).saturating_sub(scale * CAPITALS.height() / 2);
        let blends = canvas.look.has_true_colour();
        canvas.bitmap((place.x, top).into(), &cry, scale, |column| {
            let along = f32::from(column * scale) / f32::from(cry_width);
            mix(theme.accent, theme.guest, if blends { along } else { 0.0 })
        });
    }
    let words = centre(words, words.width.saturating_sub(1).min(44), CHOICES);
    draw_banner(canvas, row(words, 0), play);
    let detail = elide(
        &canvas.translate(replay_status(play).unwrap_or(how_it_ended(play))),
        words.width.into(),
    );
    canvas.text_centred(row(words, 1), detail, canvas.theme.text);
    score::draw_centred(canvas, row(words, 2), play, session);
}

fn draw_choices(canvas: &mut Canvas, area: Rect, play: &Play) {
    if !canvas.animations().is_celebrating() {
        sidebar::choices(canvas, area, &play.next_steps(), play.next_step.row());
    }
}

fn draw_frame(canvas: &mut Canvas, panel: Rect, play: &Play) -> Rect {
    canvas.fill(panel, canvas.theme.background);
    canvas.framed(panel, "", colour(canvas, play), Style::new())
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
