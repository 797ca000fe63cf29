//! The table of keys. Reading, messages, `inarow config`, writing and the settings screen all
//! follow it, so a new key is a row here and a field in `Settings`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use strum::VariantArray;

use super::key::Key;
use crate::games::GameKind;
use crate::games::bingo::LINES_TO_WIN;
use crate::games::gomoku::Rule;
use crate::referee::{BOARD_SIDES, Difficulty, OpeningRule, TimeControl};
use crate::store::settings::Settings;
use crate::text::{AUTO, Language, Phrase, ToPhrase, tr};

/// Every key, in the order of the file.
#[rustfmt::skip]
pub(crate) static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let levels = || Difficulty::all().map(|level| (level, level.numbered_name()));
    let names = [AUTO].into_iter().chain(Difficulty::NAMED.map(|(name, _)| name));
    let names = Phrase::list(names.map(|name| format!("{name:?}")), ", ");
    let any_level = tr!("config.allowed_levels", least = 1, most = 10, names = names);
    let switch = || [(true, tr!("value.on")), (false, tr!("value.off"))];
    let auto = || [(AUTO, tr!("value.auto"))];
    let (least, most) = BOARD_SIDES.into_inner();
    let seconds = |ms: u32| (ms, tr!("value.seconds", seconds = f64::from(ms) / 1000.0));

    let mut keys = vec![
        key("ai", "difficulty", tr!("setting.difficulty"), tr!("about.difficulty"))
            .offers(auto()).offers(levels()).allows(any_level.clone()),
        key("ai", "think_ms", tr!("setting.think_time"), tr!("about.think_time"))
            .offers([100, 200, 500, 1000, 1500, 2000, 3000, 5000, 10_000, 30_000].map(seconds))
            .allows(numbers(Settings::THINK_MS)),
        key("ai", "threads", tr!("setting.threads"), tr!("about.threads"))
            .offers([(0, tr!("value.auto"))]).offers([1, 2, 3, 4, 6, 8, 16].map(|n| (n, n)))
            .allows(numbers(Settings::THREADS)),
        key("bingo", "lines", tr!("setting.lines"), tr!("about.lines"))
            .offers(LINES_TO_WIN.map(|lines| (lines, lines))).allows(numbers(LINES_TO_WIN)),
        key("bingo", "hidden", tr!("setting.hidden"), tr!("about.hidden")).offers(switch()),
        key("bingo", "cards", tr!("setting.cards"), tr!("about.cards"))
            .offers([("dealt", tr!("value.dealt")), ("own", tr!("value.own"))]),
        key("gomoku", "size", tr!("setting.size"), tr!("about.size"))
            .allows(tr!("config.allowed_sizes", least = least, most = most)),
        key("gomoku", "rule", tr!("setting.rule"), tr!("about.rule"))
            .offers(Rule::VARIANTS.iter().map(|rule| (rule, rule.label()))),
        key("gomoku", "opening_rule", tr!("setting.opening_rule"), tr!("about.opening_rule"))
            .offers(OpeningRule::VARIANTS.iter().map(|rule| (rule, rule.label()))),
        key("display", "language", tr!("setting.language"), tr!("about.language"))
            .offers(auto()).offers(Language::ALL.map(|known| (known.tag(), known.native_name()))),
        key("display", "theme", tr!("setting.theme"), tr!("about.theme"))
            .offers(auto()).offers([("dark", tr!("theme.dark")), ("light", tr!("theme.light"))])
            .offers([("contrast", tr!("theme.contrast")), ("mono", tr!("theme.mono"))]),
        key("display", "glyphs", tr!("setting.glyphs"), tr!("about.glyphs"))
            .offers(auto()).offers([("unicode", "Unicode"), ("ascii", "ASCII")]),
        key("display", "pictures", tr!("setting.pictures"), tr!("about.pictures"))
            .offers(auto()).offers([("off", tr!("value.off"))])
            .offers([("kitty", "kitty"), ("sixel", "sixel"), ("iterm2", "iTerm2")]),
        key("display", "coordinates", tr!("setting.coordinates"), tr!("about.coordinates"))
            .offers([("standard", "h8"), ("letters", "H h")]),
        key("display", "numbers", tr!("setting.numbers"), tr!("about.numbers")).offers(switch()),
        key("display", "animations", tr!("setting.animations"), tr!("about.animations"))
            .offers(switch()),
        key("coach", "guide", tr!("setting.guide"), tr!("about.guide"))
            .offers([(AUTO, tr!("value.low_levels"))]).offers(switch()),
        key("player", "name", tr!("setting.name"), tr!("about.name"))
            .offers([("", tr!("value.none"))]).allows(tr!("config.allowed_names")),
        key("online", "network", tr!("setting.network"), tr!("about.network")).offers(switch()),
    ];
    let clocks = ["none", "1+1", "3+2", "5", "5+3", "10", "10+5", "30+10", "5s/move", "10s/move", "30s/move"];
    let clocks = clocks.iter().filter_map(|clock| clock.parse::<TimeControl>().ok());
    for game in GameKind::all().map(<&str>::from) {
        keys.insert(0, key(game, "difficulty", tr!("setting.difficulty"), tr!("about.game_difficulty"))
            .offers([("", tr!("value.shared"))]).offers(auto()).offers(levels()).allows(any_level.clone()));
        keys.push(key(game, "first", tr!("setting.first"), tr!("about.first"))
            .offers([("human", tr!("seat.you")), ("computer", tr!("seat.computer"))])
            .offers([("random", tr!("value.by_lot"))]));
        keys.push(key(game, "clock", tr!("setting.clock"), tr!("about.clock"))
            .offers(clocks.clone().map(|clock| (clock, clock.label()))).allows(tr!("config.allowed_clocks")));
    }
    // `[ai]`, then each game, then the rest.
    keys.sort_by_key(|key| (key.table != "ai", key.game().is_none(), key.game()));
    keys
});

fn key(table: &'static str, name: &'static str, label: Phrase, about: Phrase) -> Key {
    Key {
        table,
        name,
        label,
        about,
        ..Key::default()
    }
}

impl Key {
    fn offers(mut self, choices: impl IntoIterator<Item = (impl Display, impl ToPhrase)>) -> Self {
        for (value, label) in choices {
            self.choices.push((value.to_string(), label.to_phrase()));
        }
        self
    }

    fn allows(mut self, allowed: Phrase) -> Self {
        self.allowed = Some(allowed);
        self
    }
}

fn numbers(range: RangeInclusive<impl ToPhrase>) -> Phrase {
    let (least, most) = range.into_inner();
    tr!("config.allowed_numbers", least = least, most = most)
}

/// Looks up a key. A `difficulty` outside any table means the one that all games share.
pub(super) fn find(table: Option<&str>, name: &str) -> Option<&'static Key> {
    let path = (table.or((name == "difficulty").then_some("ai"))?, name);
    KEYS.iter().find(|key| (key.table, key.name) == path)
}

pub(super) fn is_table(name: &str) -> bool {
    KEYS.iter().any(|key| key.table == name)
}
