//! The main menu, with a preview of the selected item.

use ratatui::layout::{Margin, Rect};

use super::{draw_list, preview_panel, puzzles};
use crate::app::keys::Action;
use crate::app::menu::{Item, Menu};
use crate::app::{Input, Session};
use crate::coach::puzzle_of_the_day;
use crate::games::GameKind;
use crate::referee::Variant;
use crate::text::{Phrase, joined, tr};
use crate::ui::boards;
use crate::ui::canvas::{Canvas, centre, split_bottom, split_left, split_top};
use crate::ui::widgets::frame::{self, KeyHint};
use crate::ui::widgets::list::Line;
use crate::ui::widgets::{labels, logo};

const LIST_WIDTH: u16 = 28;
/// A window this tall has room for a larger logo, and for gaps between the items.
const ROOMY_HEIGHT: u16 = 36;

pub(super) fn draw(canvas: &mut Canvas, menu: &Menu, session: &Session) {
    let area = split_bottom(canvas.area(), 2).0;
    let is_roomy = area.height >= ROOMY_HEIGHT && area.width >= 100;
    let scale = if is_roomy { 2 } else { 1 };
    let head_height = logo::height(scale) + 2 * scale;
    let height = head_height + if is_roomy { 30 } else { 19 };
    let (head, body) = split_top(centre(area, area.width - 2, height), head_height);
    logo::draw(canvas, head, scale);

    let items = Menu::items(session);
    let lines = lines(&items, session, is_roomy);

    let selected = items
        .iter()
        .position(|&item| item == menu.selected)
        .unwrap_or(0);
    let preview = draw_list(canvas, body, LIST_WIDTH, &lines, selected);
    draw_preview(canvas, preview, menu.selected, session);

    frame::status(canvas, session, "", canvas.theme.text);
    let is_game = matches!(menu.selected, Item::Game(_));
    let hints = [
        Some(KeyHint::choose_row()),
        is_game.then(|| KeyHint::sideways(tr!("keys.difficulty"))),
        is_game.then(|| KeyHint::new(Action::Choose, tr!("keys.play"))),
        (!is_game).then(|| KeyHint::new(Action::Choose, tr!("keys.open"))),
        is_game.then(|| KeyHint::new(Action::NewGame, tr!("keys.players"))),
        Some(KeyHint::new(Action::Help, tr!("keys.help"))),
        match shortcuts(menu.selected, session).len() {
            0 => None,
            1 => Some(KeyHint::digits("1", tr!("keys.again"))),
            count => Some(KeyHint::digits(&format!("1-{count}"), tr!("keys.presets"))),
        },
        Some(KeyHint::new(Action::Quit, tr!("keys.quit"))),
    ];
    frame::keys(canvas, hints);
}

fn label(item: Item) -> Phrase {
    match item {
        Item::Continue => tr!("menu.continue"),
        Item::Game(game) => game.label(),
        Item::Custom => tr!("setup.title"),
        Item::Friend => tr!("friend.title"),
        Item::Lobby => tr!("lobby.title"),
        Item::Puzzles => tr!("puzzles.title"),
        Item::Analysis => Action::Analyse.label(),
        Item::Saved => tr!("saved.title"),
        Item::Statistics => tr!("statistics.title"),
        Item::Settings => Action::Settings.label(),
        Item::Help => Action::Help.label(),
        Item::Quit => Action::Quit.label(),
    }
}

fn lines(items: &[Item], session: &Session, is_roomy: bool) -> Vec<Line> {
    let mut lines = Vec::new();
    for (at, &item) in items.iter().enumerate() {
        lines.push(match (item, &session.latest) {
            (Item::Continue, Some(record)) => Line::noted(label(item), record.kind().label()),
            (Item::Game(game), _) => Line::adjustable(label(item), session.level(game).label()),
            _ => Line::plain(label(item)),
        });
        let ends_group = item == Item::Continue || items.get(at + 1) == Some(&Item::Puzzles);
        let gaps = usize::from(ends_group) + usize::from(is_roomy && item != Item::Quit);
        lines.extend(std::iter::repeat_with(|| Line::Gap).take(gaps));
    }
    lines
}

fn draw_preview(canvas: &mut Canvas, area: Rect, item: Item, session: &Session) {
    let (caption, pictured) = match (item, &session.latest) {
        (Item::Continue, Some(document)) => {
            let game = document.record.preview();
            let caption = joined![labels::pairing(&game), "\n", labels::verdict(&game)];
            let picture = preview_panel(canvas, area, game.kind().label(), &caption);
            return boards::draw_preview(canvas, picture, &game);
        }
        (Item::Puzzles, _) => {
            return puzzles::draw_preview(
                canvas,
                area,
                &tr!("puzzles.of_the_day"),
                puzzle_of_the_day(session.today),
            );
        }
        (Item::Game(game), _) => (game_caption(game, session), game),
        (Item::Custom, _) => (tr!("menu.about_custom"), GameKind::TicTacToe),
        (Item::Friend, _) => (tr!("friend.about"), GameKind::Gomoku),
        (Item::Lobby, _) => (tr!("lobby.about"), GameKind::Gomoku),
        (Item::Analysis, _) => (tr!("menu.about_analysis"), GameKind::Gomoku),
        (Item::Saved, _) => (tr!("menu.about_saved"), GameKind::Gomoku),
        (Item::Statistics, _) => (tr!("menu.about_statistics"), GameKind::Bingo),
        (Item::Settings, _) => (tr!("menu.about_settings"), GameKind::Gomoku),
        (Item::Help, _) => (tr!("menu.about_help"), GameKind::TicTacToe),
        (Item::Quit, _) if session.cannot_autosave => {
            (tr!("menu.about_quit_unsaved"), GameKind::Gomoku)
        }
        (Item::Quit | Item::Continue, _) => (tr!("menu.about_quit"), GameKind::Gomoku),
    };
    let picture = preview_panel(canvas, area, label(item), &caption);
    let picture = draw_shortcuts(canvas, picture, &shortcuts(item, session));
    boards::draw_opening(
        canvas,
        picture,
        &session.settings.new_game(pictured, 0),
        false,
    );
}

/// The presets that the digit keys start from `item`, each with its name and description.
fn shortcuts(item: Item, session: &Session) -> Vec<(Phrase, Phrase)> {
    match (item, &session.custom_game) {
        (Item::Game(game), _) => Variant::presets(game)
            .into_iter()
            .map(|preset| (preset.name, preset.about))
            .collect(),
        (Item::Custom, Some(last)) => vec![(tr!("preset.again"), labels::custom_game(last))],
        _ => Vec::new(),
    }
}

/// Draws the presets at the bottom of `area`, and returns the room above.
fn draw_shortcuts(canvas: &mut Canvas, area: Rect, shortcuts: &[(Phrase, Phrase)]) -> Rect {
    const KEY_WIDTH: u16 = 2;
    let (theme, inside) = (canvas.theme, area.inner(Margin::new(1, 0)));
    let names = KEY_WIDTH
        + shortcuts
            .iter()
            .map(|(name, _)| canvas.width(name) + 2)
            .max()
            .unwrap_or(0);
    let height: u16 = shortcuts
        .iter()
        .map(|(_, about)| canvas.rows_needed(about, inside.width.saturating_sub(names)))
        .sum();
    let mut rest = split_bottom(inside, height).1;
    for (digit, (name, about)) in (1..).zip(shortcuts) {
        let (left, right) = split_left(rest, names);
        let after_key = canvas.text(left, format!("{digit} "), theme.heading());
        canvas.text(after_key, name, theme.strong());
        let below = canvas.paragraph(right, about, theme.muted);
        let (own, below) = split_top(rest, below.y - rest.y);
        canvas.target(own, Input::Action(Action::Digit(digit)));
        rest = below;
    }
    split_bottom(area, height).0
}

fn game_caption(game: GameKind, session: &Session) -> Phrase {
    let (level, variant) = (session.level(game), session.settings.variant(game));
    let tally = session.statistics.tally(variant, Some(level), false);
    let mut caption = game.profile().goal.clone();
    if tally.played() > 0 {
        caption = joined![caption, "\n", labels::tally(&tally)];
    }
    match session.statistics.suggestion(variant, level) {
        Some(suggested) => joined![
            caption,
            "\n",
            tr!("menu.suggestion", level = suggested.label())
        ],
        None => caption,
    }
}
