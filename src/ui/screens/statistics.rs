//! Results against each level, and a chart of the recent ones.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::Session;
use crate::app::keys::{Action, DOWN, UP};
use crate::app::statistics::StatisticsPage;
use crate::coach::{Statistics, Tally, Verdict};
use crate::games::GameKind;
use crate::referee::{Difficulty, Variant};
use crate::text::{ToPhrase, joined, tr};
use crate::ui::canvas::{Canvas, centre, row, split_left, split_top};
use crate::ui::widgets::chart::{self, Column, Mark};
use crate::ui::widgets::frame::{self, KeyHint};

const MAX_WIDTH: u16 = 100;
const MAX_HEIGHT: u16 = 32;
/// A heading, ten levels and their total.
const TABLE_HEIGHT: u16 = 12;
/// Each column of the chart is the score over this many games.
const FORM_GAMES: usize = 10;

pub(super) fn draw(canvas: &mut Canvas, page: &StatisticsPage, session: &Session) {
    let game = page.game();
    let (variant, variants) = (page.variant, session.statistics.variants(game));
    let room = frame::title(canvas, tr!("statistics.title"), variant.label());
    if let Some(at) = variants
        .iter()
        .position(|&known| known == variant)
        .filter(|_| variants.len() > 1)
    {
        canvas.text_right(
            room,
            format!("{}/{}", at + 1, variants.len()),
            canvas.theme.muted,
        );
    }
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

    let (current, suggestion) = (session.level(game), page.suggestion(session));
    let status = match suggestion {
        Some(level) if level > current => tr!("statistics.move_up", level = level.label()),
        Some(level) => tr!("statistics.move_down", level = level.label()),
        None => tr!("statistics.counted_apart"),
    };
    let colour = suggestion.map_or(canvas.theme.muted, |_| canvas.theme.accent);
    frame::status(canvas, session, &status, colour);
    let play = tr!(
        "keys.play_level",
        level = suggestion.unwrap_or(current).label()
    );
    frame::keys(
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
    let levels = Difficulty::all().map(Some).chain([None]);
    for (index, level) in (1..).zip(levels) {
        let [own, helped] =
            [false, true].map(|assisted| session.statistics.tally(variant, level, assisted));
        let is_current = level == Some(session.level(variant.game()));
        let name = level.map_or_else(|| tr!("statistics.all"), Difficulty::label);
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

/// Draws one row of the table: a name, five narrow columns and a wide one.
fn draw_row(
    canvas: &mut Canvas,
    area: Rect,
    name: impl ToPhrase,
    cells: &[impl ToPhrase; 6],
    style: Style,
) {
    let unit = area.width / 9;
    let (first, mut rest) = split_left(area, 2 * unit);
    canvas.text(first, name, style);
    for (index, cell) in cells.iter().enumerate() {
        let (is_last, remaining) = (index + 1 == cells.len(), rest.width.saturating_sub(2));
        let (place, after) = split_left(rest, if is_last { remaining } else { unit });
        canvas.text_right(place, cell, style);
        rest = after;
    }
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
        return canvas.text_centred(
            centre(inside, inside.width, 1),
            tr!("statistics.none"),
            theme.muted,
        );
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
