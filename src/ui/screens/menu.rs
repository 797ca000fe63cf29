//! The main menu, with a preview of the selected item.

use ratatui::layout::{Margin, Rect};

use super::{lessons, puzzles};
use crate::app::menu::{Item, Menu, Section};
use crate::app::{AppMode, Session};
use crate::coach::{self, puzzle_of_the_day};
use crate::games::{GameKind, Visibility};
use crate::keys::Action;
use crate::text::{Language, Phrase, ToPhrase, joined, tr};
use crate::ui::boards::{self, BoardRole, Scene};
use crate::ui::canvas::{Canvas, centre, split_bottom, split_top};
use crate::ui::look::Glyphs;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::list::Line;
use crate::ui::widgets::preview::Preview;
use crate::ui::widgets::{face, frame, labels, logo};

const LIST_WIDTH: u16 = 32;
/// A window this tall has room for a larger logo, and for gaps between the items.
const ROOMY_HEIGHT: u16 = 36;

pub(super) fn draw(canvas: &mut Canvas, menu: &Menu, session: &Session) {
    let (area, languages) = split_bottom(split_bottom(canvas.area(), 1).0, 1);
    let is_roomy = area.height >= ROOMY_HEIGHT && area.width >= 100;
    let scale = if is_roomy { 2 } else { 1 };
    let head_height = if canvas.is_narrow() && area.height < 22 {
        2
    } else {
        logo::height(scale) + 2 * scale
    };
    let height = head_height + if is_roomy { 30 } else { 19 };
    let (head, body) = split_top(centre(area, area.width - 2, height), head_height);
    logo::draw(canvas, head, scale);

    let items = menu.items(session);
    let selected = items
        .iter()
        .position(|&item| item == menu.selected)
        .unwrap_or(0);
    let lines = lines(&items, session, is_roomy, canvas.is_narrow());
    let picture =
        preview(menu.selected, session).draw_with_list(canvas, body, LIST_WIDTH, &lines, selected);
    draw_picture(canvas, picture, menu, session, scale);
    if session.mode != AppMode::Friend {
        draw_languages(canvas, languages, session);
    }
    key_bar::draw(canvas, key_hints(menu, session, canvas.is_narrow()));
}

/// Each language in its own script, so that it is found by somebody who can read nothing else here.
fn draw_languages(canvas: &mut Canvas, area: Rect, session: &Session) {
    let name = |language: Language| match canvas.look.glyphs {
        Glyphs::Ascii => language.tag().to_phrase(),
        Glyphs::Unicode | Glyphs::Wide => language.native_name().to_phrase(),
    };
    let (names, key) = (
        Language::ALL.map(name),
        canvas.keys.caption(Action::Focus) + " ",
    );
    let width = names.iter().map(|name| canvas.width(name) + 2).sum::<u16>() + canvas.width(&key);
    let rest = canvas.name(centre(area, width, 1), key, canvas.theme.heading());
    frame::tabs(canvas, rest, &names, session.language() as usize);
}

fn key_hints(menu: &Menu, session: &Session, is_narrow: bool) -> [Option<KeyHint>; 7] {
    let is_game = matches!(menu.selected, Item::Game(_));
    let has_last_game = menu.selected == Item::Custom && session.custom_game.is_some();
    [
        (!is_narrow).then(KeyHint::choose_row),
        Some(KeyHint::new(
            Action::Choose,
            if is_game {
                tr!("keys.play")
            } else {
                tr!("keys.open")
            },
        )),
        is_game.then(|| KeyHint::sideways(tr!("keys.opponent"))),
        has_last_game.then(|| KeyHint::digits("1", tr!("keys.again"))),
        Some(KeyHint::new(Action::Help, tr!("keys.rules"))),
        Some(match menu.selected.section() {
            Some(_) => KeyHint::back(),
            None => KeyHint::new(Action::Back, tr!("keys.more")),
        }),
        Some(KeyHint::new(Action::Quit, tr!("keys.quit"))),
    ]
}

fn label(item: Item) -> Phrase {
    match item {
        Item::Continue => tr!("menu.continue"),
        Item::Game(game) => game.label(),
        Item::Section(Section::Friends) => tr!("menu.friends"),
        Item::Section(Section::Learn) => tr!("menu.learn"),
        Item::Section(Section::MyGames) => tr!("menu.my_games"),
        Item::Settings => Action::Settings.label(),
        Item::Quit => Action::Quit.label(),
        Item::SameKeyboard => tr!("menu.same_keyboard"),
        Item::Friend => tr!("menu.other_device"),
        Item::Lobby => tr!("lobby.title"),
        Item::Party => tr!("party.title"),
        Item::Custom => tr!("setup.title"),
        Item::Lessons => tr!("lessons.title"),
        Item::Puzzles => tr!("puzzles.title"),
        Item::Mistakes => tr!("menu.mistakes"),
        Item::Rules => tr!("menu.rules"),
        Item::Saved => tr!("saved.title"),
        Item::Statistics => tr!("statistics.title"),
        Item::Analysis => Action::Analyse.label(),
    }
}

fn lines(items: &[Item], session: &Session, is_roomy: bool, is_narrow: bool) -> Vec<Line> {
    let heading = items[0]
        .section()
        .map(|section| Line::Heading(label(Item::Section(section))));
    let mut lines = Vec::from_iter(heading);
    for &item in items {
        let starts_group = matches!(item, Item::Section(Section::Friends))
            || lines.len() == 1 && items[0] != Item::Game(GameKind::Bingo);
        let gaps =
            usize::from(starts_group && !is_narrow) + usize::from(is_roomy && !lines.is_empty());
        lines.extend(std::iter::repeat_with(|| Line::Gap).take(gaps));
        lines.push(match (item, &session.latest) {
            (Item::Continue, Some(latest)) => Line::noted(label(item), latest.kind().label()),
            (Item::Game(game), _) => Line::adjustable(label(item), session.level(game).name()),
            (Item::Lessons, _) => Line::noted(
                label(item),
                joined![lessons::finished(session), '/', coach::lessons().len()],
            ),
            (Item::Section(Section::Friends), _) if session.mode == AppMode::Club => {
                Line::noted(label(item), label(Item::Lobby))
            }
            (Item::Mistakes, _) => Line::noted(label(item), session.own_puzzles.len()),
            _ => Line::plain(label(item)),
        });
    }
    lines
}

fn preview(item: Item, session: &Session) -> Preview {
    let caption = match (item, &session.latest) {
        (Item::Quit | Item::Continue, _) if session.cannot_autosave => {
            tr!("menu.about_quit_unsaved")
        }
        (Item::Continue, Some(document)) => {
            let game = document.record.preview();
            return Preview::new(
                game.kind().label(),
                joined![labels::pairing(&game), "\n", labels::verdict(&game)],
            );
        }
        (Item::Puzzles, _) => {
            return Preview {
                title: tr!("puzzles.of_the_day"),
                ..puzzles::preview(puzzle_of_the_day(session.today))
            };
        }
        (Item::Game(game), _) => game_caption(game, session),
        (Item::Section(Section::Friends), _) => tr!("menu.about_friends"),
        (Item::Section(Section::Learn), _) => tr!("menu.about_learn"),
        (Item::Section(Section::MyGames), _) => tr!("menu.about_my_games"),
        (Item::SameKeyboard, _) => tr!("menu.about_same_keyboard"),
        (Item::Custom, _) => match &session.custom_game {
            Some(last) => joined![
                tr!("menu.about_custom"),
                "\n1 ",
                tr!("preset.again"),
                " · ",
                labels::custom_game(last)
            ],
            None => tr!("menu.about_custom"),
        },
        (Item::Friend, _) => tr!("friend.about"),
        (Item::Lobby, _) => tr!("lobby.about"),
        (Item::Party, _) => tr!("party.about"),
        (Item::Lessons, _) => tr!("menu.about_lessons"),
        (Item::Mistakes, _) => tr!("menu.about_mistakes"),
        (Item::Rules, _) => tr!("menu.about_help"),
        (Item::Analysis, _) => tr!("menu.about_analysis"),
        (Item::Saved, _) => tr!("menu.about_saved"),
        (Item::Statistics, _) => tr!("menu.about_statistics"),
        (Item::Settings, _) => tr!("menu.about_settings"),
        (Item::Quit | Item::Continue, _) => tr!("menu.about_quit"),
    };
    Preview::new(label(item), caption)
}

fn draw_picture(canvas: &mut Canvas, area: Rect, menu: &Menu, session: &Session, scale: u16) {
    /// The smallest sample of a board needs this many rows.
    const MIN_BOARD_ROWS: u16 = 7;
    let area = match menu.selected {
        Item::Game(game) if area.height >= face::HEIGHT => {
            let inside = area.inner(Margin::new(u16::from(!canvas.is_narrow()), 0));
            let below = face::draw_card(canvas, inside, session.level(game), game, scale);
            split_top(
                area,
                below.y - area.y + u16::from(below.height > MIN_BOARD_ROWS),
            )
            .1
        }
        _ => area,
    };
    match (menu.selected, &session.latest, session.own_puzzles.first()) {
        _ if area.height < MIN_BOARD_ROWS => {}
        (Item::Continue, Some(document), _) => {
            boards::draw_preview(canvas, area, &document.record.preview())
        }
        (Item::Puzzles, ..) => {
            puzzles::draw_position(canvas, area, puzzle_of_the_day(session.today))
        }
        (Item::Section(Section::Learn) | Item::Lessons, ..) => {
            lessons::draw_position(canvas, area, 0)
        }
        (Item::Mistakes, _, Some(own)) => {
            let view = own.exercise.position().view(Visibility::Everything);
            boards::draw(canvas, area, &Scene::of(&view).shown(BoardRole::Bare));
        }
        _ => boards::draw_opening(
            canvas,
            area,
            &session.settings.new_game(menu.pictured_game(session), 0),
            false,
        ),
    }
}

fn game_caption(game: GameKind, session: &Session) -> Phrase {
    let (level, variant) = (session.level(game), session.settings.variant(game));
    let tally = session.statistics.tally(variant, Some(level), false);
    let suggestion = session
        .suggested_level(variant)
        .map(|level| tr!("menu.suggestion", level = level.name()));
    let lines = [
        Some(labels::goal(game, variant.rule())),
        (tally.played() > 0).then(|| labels::tally(&tally)),
        suggestion,
    ];
    Phrase::list(lines.into_iter().flatten(), "\n")
}
