//! The main menu, with a preview of the selected item.

use ratatui::layout::Rect;

use super::{draw_list, preview_panel, puzzles};
use crate::app::Session;
use crate::app::keys::Action;
use crate::app::menu::{Item, Menu};
use crate::coach::puzzle_of_the_day;
use crate::games::GameKind;
use crate::text::{Phrase, joined, tr};
use crate::ui::boards::{self};
use crate::ui::canvas::{Canvas, centre, split_bottom, split_top};
use crate::ui::widgets::frame::{self, KeyHint};
use crate::ui::widgets::list::Line;
use crate::ui::widgets::{labels, logo};

const LIST_WIDTH: u16 = 28;
/// A window this tall has room for a logo of twice the size, and air between the items.
const ROOMY_HEIGHT: u16 = 36;

pub(super) fn draw(canvas: &mut Canvas, menu: &Menu, session: &Session) {
    let area = split_bottom(canvas.area(), 2).0;
    let is_roomy = area.height >= ROOMY_HEIGHT && area.width >= 100;
    let scale = if is_roomy { 2 } else { 1 };
    let head_height = logo::height(scale) + 2 * scale;
    let (head, body) = split_top(
        centre(
            area,
            area.width - 2,
            head_height + if is_roomy { 30 } else { 19 },
        ),
        head_height,
    );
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
        Some(KeyHint::new(
            Action::Choose,
            if is_game {
                tr!("keys.play")
            } else {
                tr!("keys.open")
            },
        )),
        is_game.then(|| KeyHint::new(Action::NewGame, tr!("keys.players"))),
        Some(KeyHint::new(Action::Help, tr!("keys.help"))),
        Some(KeyHint::new(Action::Quit, tr!("keys.quit"))),
    ];
    frame::keys(canvas, hints.into_iter().flatten());
}

fn label(item: Item) -> Phrase {
    match item {
        Item::Continue => tr!("menu.continue"),
        Item::Game(game) => game.label(),
        Item::Custom => tr!("setup.title"),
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
    for &item in items {
        lines.push(match (item, &session.latest) {
            (Item::Continue, Some(record)) => Line::noted(label(item), record.kind().label()),
            (Item::Game(game), _) => Line::adjustable(label(item), session.level(game).label()),
            _ => Line::plain(label(item)),
        });
        let ends_group = matches!(item, Item::Continue | Item::Custom);
        let gaps = usize::from(ends_group) + usize::from(is_roomy && item != Item::Quit);
        lines.extend(std::iter::repeat_with(|| Line::Gap).take(gaps));
    }
    lines
}

fn draw_preview(canvas: &mut Canvas, area: Rect, item: Item, session: &Session) {
    let (caption, pictured) = match (item, &session.latest) {
        (Item::Continue, Some(record)) => {
            let home = boards::home_of(record);
            let caption = joined![
                labels::pairing(record, home),
                "\n",
                labels::standing(record, home)
            ];
            let picture = preview_panel(canvas, area, record.kind().label(), &caption);
            return boards::draw_preview(canvas, picture, record);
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
    boards::draw_opening(
        canvas,
        picture,
        &session.settings.new_game(pictured, 0),
        false,
    );
}

fn game_caption(game: GameKind, session: &Session) -> Phrase {
    let level = session.level(game);
    let tally = session.statistics.tally(game, Some(level), false);
    let mut caption = game.profile().goal.clone();
    if tally.played() > 0 {
        caption = joined![caption, "\n", labels::tally(&tally)];
    }
    match session.statistics.suggestion(game, level) {
        Some(suggested) => joined![
            caption,
            "\n",
            tr!("menu.suggestion", level = suggested.label())
        ],
        None => caption,
    }
}
