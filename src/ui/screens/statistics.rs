//! Results against each level, and a chart of the recent ones.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::Session;
use crate::app::statistics::StatisticsPage;
use crate::coach::{Statistics, Tally, Verdict};
use crate::games::GameKind;
use crate::keys::{Action, DOWN, UP};
use crate::referee::{Difficulty, Variant};
use crate::text::{ToPhrase, joined, tr};
use crate::ui::canvas::{Canvas, centre, row, split_left, split_top};
use crate::ui::widgets::chart::{self, Column, Mark};
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};

const MAX_WIDTH: u16 = 100;
const MAX_HEIGHT: u16 = 32;
/// A heading, ten levels and their total.
const TABLE_HEIGHT: u16 = 12;
/// Each column of the chart is the score over this many games.
const FORM_GAMES: usize = 10;

pub(super) fn draw(canvas: &mut Canvas, page: &StatisticsPage, session: &Session) {
    let game = page.game();
    let (variant, variants) = (page.variant, session.statistics.variants(game));
    let at = variants
        .iter()
        .position(|&known| known == variant)
        .filter(|_| variants.len() > 1);
    let place = at.map(|at| format!(" {}/{}", at + 1, variants.len()));
    frame::title(
        canvas,
        joined![tr!("statistics.title"), place.unwrap_or_default()],
        variant.label(),
    );
    let (current, suggestion) = (session.level(game), page.suggestion(session));
    let (status, colour) = match suggestion {
        Some(level) if level > current => (
            tr!("statistics.move_up", level = level.name()),
            canvas.theme.accent,
        ),
        Some(level) => (
            tr!("statistics.move_down", level = level.name()),
            canvas.theme.accent,
        ),
        None => (tr!("statistics.counted_apart"), canvas.theme.muted),
    };
    frame::status(canvas, &status, colour);
    let area = centre(frame::body(canvas), MAX_WIDTH, MAX_HEIGHT);
    let air = u16::from(area.height > 24);
    let (tabs, rest) = split_top(area, 1 + air);
    frame::tabs(
        canvas,
        tabs,
        &GameKind::all().map(GameKind::label).collect::<Vec<_>>(),
        page.tab(),
    );
    let (table, recent) = split_top(rest, TABLE_HEIGHT + 1 + air);
    draw_table(canvas, split_top(table, 1).1, variant, session);
    if recent.height > 3 {
        draw_recent(canvas, recent, variant, &session.statistics);
    }

    let play = tr!(
        "keys.play_level",
        level = suggestion.unwrap_or(current).name()
    );
    key_bar::draw(
        canvas,
        [
            Some(KeyHint::sideways(tr!("keys.game"))),
            (variants.len() > 1).then(|| KeyHint::several(&[UP, DOWN], tr!("keys.variant"))),
            Some(KeyHint::new(Action::Choose, play)),
            Some(KeyHint::back()),
        ],
    );
}

fn draw_table(canvas: &mut Canvas, area: Rect, variant: Variant, session: &Session) {
    let theme = canvas.theme;
    let headings = [
        tr!("statistics.won"),
        tr!("statistics.drawn"),
        tr!("statistics.lost"),
        tr!("statistics.streak"),
        tr!("statistics.best"),
        tr!("statistics.helped"),
    ];
    draw_row(canvas, row(area, 0), "", &headings, theme.accent.into());
    let (levels, current) = (
        Difficulty::all().map(Some).chain([None]),
        session.level(variant.game()),
    );
    for (index, level) in (1..).zip(levels) {
        let [own, helped] =
            [false, true].map(|assisted| session.statistics.tally(variant, level, assisted));
        let is_current = level == Some(current);
        let name = level.map_or_else(|| tr!("statistics.all"), Difficulty::numbered_name);
        let style = match level {
            _ if is_current => theme.highlight(theme.text, theme.selection),
            None => theme.strong(),
            Some(_) if own.played() + helped.played() == 0 => theme.muted.into(),
            Some(_) => theme.text.into(),
        };
        canvas.restyle(row(area, index), style);
        let name = joined![if is_current { " ▸ " } else { "   " }, name];
        let figures = figures(&own, &helped);
        draw_row(canvas, row(area, index), name, &figures, style);
    }
}

fn figures(own: &Tally, helped: &Tally) -> [String; 6] {
    let figure = |count: u32| {
        if own.played() == 0 {
            "·".to_owned()
        } else {
            count.to_string()
        }
    };
    let helped = if helped.played() == 0 {
        "·".to_owned()
    } else {
        format!("{}-{}-{}", helped.won, helped.drawn, helped.lost)
    };
    [
        figure(own.won),
        figure(own.drawn),
        figure(own.lost),
        figure(own.streak),
        figure(own.best_streak),
        helped,
    ]
}

/// Draws one row of the table: a name, five narrow columns and a wide one. A narrow window has no
/// room for the two about streaks.
fn draw_row(
    canvas: &mut Canvas,
    area: Rect,
    name: impl ToPhrase,
    cells: &[impl ToPhrase; 6],
    style: Style,
) {
    const NARROW_NAME: u16 = 13;
    let (name_width, unit, columns): (_, _, &[usize]) = match canvas.is_narrow() {
        true => (NARROW_NAME, (area.width - NARROW_NAME) / 5, &[0, 1, 2]),
        false => (2 * (area.width / 9), area.width / 9, &[0, 1, 2, 3, 4]),
    };
    let (first, mut rest) = split_left(area, name_width);
    canvas.name(first, name, style);
    for &column in columns {
        let place;
        (place, rest) = split_left(rest, unit);
        canvas.text_right(place, &cells[column], style);
    }
    let margin = 2 * u16::from(!canvas.is_narrow());
    canvas.text_right(
        split_left(rest, rest.width.saturating_sub(margin)).0,
        &cells[5],
        style,
    );
}

fn draw_recent(canvas: &mut Canvas, area: Rect, variant: Variant, statistics: &Statistics) {
    const MAX_COLUMN_WIDTH: usize = 3;
    let theme = canvas.theme;
    let inside = canvas.panel(area, tr!("statistics.recent"));
    let verdicts: Vec<Verdict> = statistics
        .recent(variant)
        .into_iter()
        .map(|(_, verdict)| verdict)
        .collect();
    if verdicts.is_empty() {
        let rows = canvas.rows_needed(tr!("statistics.none"), inside.width);
        canvas.paragraph_centred(
            centre(inside, inside.width, rows),
            tr!("statistics.none"),
            theme.muted,
        );
        return;
    }
    let look = |verdict| match verdict {
        Verdict::Won => (1.0, "▲", theme.good),
        Verdict::Drawn => (0.5, "=", theme.muted),
        Verdict::Lost => (0.0, "▼", theme.bad),
    };
    let column = |index: usize| {
        let window = &verdicts[(index + 1).saturating_sub(FORM_GAMES)..=index];
        let score =
            window.iter().map(|&verdict| look(verdict).0).sum::<f32>() / window.len() as f32;
        let (_, symbol, colour) = look(verdicts[index]);
        Column {
            value: Some(score),
            colour: theme.home,
            mark: Some(Mark {
                symbol,
                colour,
                weight: 0,
            }),
            on_click: None,
        }
    };
    let columns: Vec<Column> = (verdicts.len().saturating_sub(inside.width.into())..verdicts.len())
        .map(column)
        .collect();
    let plot = split_left(inside, (MAX_COLUMN_WIDTH * columns.len()) as u16).0;
    chart::draw(canvas, plot, &columns);
}
