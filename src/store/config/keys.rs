//! The table of keys. Reading, messages, `inarow config`, writing and the settings screen all
//! follow it, so a new key is a row here and a field in `Settings`.

use std::sync::LazyLock;

use super::key::Key;
use super::values;
use crate::games::GameKind;
use crate::games::gomoku::Rule;
use crate::store::settings::{Coordinates, First, GlyphChoice, Guide};
use crate::text::tr;

/// In the order of the file.
pub(crate) static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let difficulties = GameKind::all().map(|game| {
        values::own_level()
            .key(game.into(), "difficulty", move |s| {
                &mut s.game_mut(game).difficulty
            })
            .named(tr!("setting.difficulty"), tr!("about.game_difficulty"))
    });
    let firsts = GameKind::all().map(|game| {
        values::one_of(First::label)
            .key(game.into(), "first", move |s| &mut s.game_mut(game).first)
            .named(tr!("setting.first"), tr!("about.first"))
    });
    let others = [
        values::level()
            .key("ai", "difficulty", |s| &mut s.difficulty)
            .named(tr!("setting.difficulty"), tr!("about.difficulty")),
        values::think_ms()
            .key("ai", "think_ms", |s| &mut s.think_ms)
            .named(tr!("setting.think_time"), tr!("about.think_time")),
        values::threads()
            .key("ai", "threads", |s| &mut s.threads)
            .named(tr!("setting.threads"), tr!("about.threads")),
        values::lines()
            .key("bingo", "lines", |s| &mut s.bingo.lines)
            .named(tr!("setting.lines"), tr!("about.lines")),
        values::switch()
            .key("bingo", "hidden", |s| &mut s.bingo.hidden)
            .named(tr!("setting.hidden"), tr!("about.hidden")),
        values::size()
            .key("gomoku", "size", |s| &mut s.gomoku.size)
            .named(tr!("setting.size"), tr!("about.size")),
        values::one_of(Rule::label)
            .key("gomoku", "rule", |s| &mut s.gomoku.rule)
            .named(tr!("setting.rule"), tr!("about.rule")),
        values::language()
            .key("display", "language", |s| &mut s.display.language)
            .named(tr!("setting.language"), tr!("about.language")),
        values::theme()
            .key("display", "theme", |s| &mut s.display.theme)
            .named(tr!("setting.theme"), tr!("about.theme")),
        values::one_of(GlyphChoice::label)
            .key("display", "glyphs", |s| &mut s.display.glyphs)
            .named(tr!("setting.glyphs"), tr!("about.glyphs")),
        values::one_of(Coordinates::label)
            .key("display", "coordinates", |s| &mut s.display.coordinates)
            .named(tr!("setting.coordinates"), tr!("about.coordinates")),
        values::switch()
            .key("display", "animations", |s| &mut s.display.animations)
            .named(tr!("setting.animations"), tr!("about.animations")),
        values::one_of(Guide::label)
            .key("coach", "guide", |s| &mut s.guide)
            .named(tr!("setting.guide"), tr!("about.guide")),
    ];
    let mut keys: Vec<Key> = difficulties.chain(others).chain(firsts).collect();
    // `[ai]`, then each game, then the rest.
    keys.sort_by_key(|key| (key.table != "ai", key.game().is_none(), key.game()));
    keys
});

/// Above the first header, `difficulty` is the one that all games share.
pub(super) fn find(table: Option<&str>, name: &str) -> Option<&'static Key> {
    let table = table.or((name == "difficulty").then_some("ai"))?;
    KEYS.iter()
        .find(|key| (key.table, key.name) == (table, name))
}

pub(super) fn is_table(name: &str) -> bool {
    KEYS.iter().any(|key| key.table == name)
}
