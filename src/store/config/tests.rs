use std::fs;

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::games::GameKind;
use crate::games::gomoku::Rule;
use crate::referee::Difficulty;
use crate::referee::First;
use crate::store::settings::{Coordinates, GlyphChoice, Guide};
use crate::testing::proptest_config;
use crate::text::{Language, ToPhrase};

/// A working folder and a user's config folder.
struct Machine(TempDir);

impl Machine {
    fn with_nearby(bytes: impl AsRef<[u8]>) -> Self {
        let machine = Self(tempfile::tempdir().unwrap());
        fs::write(machine.nearby(), bytes).unwrap();
        machine
    }

    fn nearby(&self) -> PathBuf {
        self.0.path().join(FILE_NAME)
    }

    fn user_folder(&self) -> PathBuf {
        self.0.path().join("home/inarow")
    }

    fn load_with(
        &self,
        named: Option<&Path>,
        flags: &Overrides,
    ) -> Result<LoadedConfig, ConfigError> {
        LoadedConfig::load_from(named, self.0.path(), Some(self.user_folder()), flags)
    }

    fn load(&self) -> Result<LoadedConfig, ConfigError> {
        self.load_with(None, &in_english())
    }

    fn write(&self, change: &Change) -> PathBuf {
        let mut config = self.load().unwrap();
        config.write(change).unwrap()
    }

    fn error(&self) -> String {
        let message = self.load().unwrap_err().why.in_english();
        message.replace(&self.nearby().display().to_string(), "FILE")
    }
}

fn in_english() -> Overrides {
    Overrides {
        language: Some(Language::English),
        ..Overrides::default()
    }
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// The same text as different editors save it in UTF-8.
fn in_utf8(text: &str) -> [Vec<u8>; 4] {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{windows}");
    [text.into(), text.replace('\n', "\r"), windows, marked].map(String::into_bytes)
}

fn in_other_encodings(text: &str) -> [Vec<u8>; 3] {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        [b"# \xA4\xAD\xA4\x6C\xB4\xD1 caf\xE9\n", text.as_bytes()].concat(),
    ]
}

fn read(text: &str) -> (Settings, read::ConfigErrors) {
    read::read(text, "FILE", &theme_names(None))
}

fn change(table: &str, name: &str, value: &str) -> Change {
    Change {
        key: keys::find(Some(table), name).unwrap(),
        value: value.to_owned(),
    }
}

fn every_change() -> Vec<Change> {
    let changes = |key: &'static Key| {
        let values = key.offered(&theme_names(None)).into_iter();
        values.map(move |value| Change { key, value })
    };
    KEYS.iter().flat_map(changes).collect()
}

#[test]
fn every_offered_value_is_taken_by_its_key_alone() {
    let defaults = Settings::default();
    for change in every_change() {
        let mut settings = defaults.clone();
        change.apply_to(&mut settings);
        for key in KEYS.iter() {
            let expected = match key == change.key {
                true => change.value.clone(),
                false => key.value(&defaults),
            };
            assert_eq!(key.value(&settings), expected, "{change:?}");
        }
    }
}

#[test]
fn a_file_from_the_first_releases_settings_screen_fills_the_right_fields() {
    let text = include_str!("../../../tests/fixtures/config/0.1.0-changed.toml");
    let settings = read(text).0;
    let games = [GameKind::Bingo, GameKind::TicTacToe, GameKind::Gomoku];
    assert_eq!(
        games.map(|game| settings.difficulty(game).to_string()),
        ["beginner", "6", "expert"]
    );
    assert_eq!(
        games.map(|game| settings.first(game)),
        [First::Computer, First::Human, First::Random]
    );
    assert_eq!((settings.ai.think_ms, settings.ai.threads), (2000, 2));
    assert_eq!((settings.bingo.lines, settings.bingo.hidden), (2, true));
    assert_eq!(settings.gomoku.size.to_string(), "14x15");
    assert_eq!(
        (settings.gomoku.rule, settings.coach.guide),
        (Rule::Renju, Guide::On)
    );
    let display = settings.display;
    assert_eq!(
        (display.theme.as_str(), display.animations),
        ("dark", false)
    );
    assert_eq!(display.glyphs, GlyphChoice::Unicode);
    assert_eq!(display.coordinates, Coordinates::Letters);
}

#[test]
fn the_template_holds_every_key_at_its_default() {
    let (settings, mistakes) = read(TEMPLATE);
    assert_eq!((settings, mistakes.messages), Default::default());
    let uncommented = TEMPLATE.replace("# difficulty =", "difficulty =");
    let mut in_force: toml::Table = LoadedConfig::default().in_force().parse().unwrap();
    // The template gives only two examples of keys.
    in_force["keys"].as_table_mut().unwrap().clear();
    assert_eq!(uncommented.parse(), Ok(in_force));
}

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    for value in ["\"Hard\"", "7", "\"7\"", "' hard '", "7.0"] {
        for place in ["[ai]\n", "ai.", ""] {
            let text = format!("{place}difficulty = {value}\n");
            for bytes in in_utf8(&text).into_iter().chain(in_other_encodings(&text)) {
                let config = Machine::with_nearby(&bytes).load().unwrap();
                assert_eq!(
                    config.settings.ai.difficulty.0,
                    Some(Difficulty::HARD),
                    "{bytes:?}"
                );
                assert!(config.warnings.is_empty());
            }
        }
    }
}

#[test]
fn switches_and_numbers_read_in_each_spelling_and_no_other() {
    let text = "ai.threads = 'Auto'\nai.think_ms = '２００'\nbingo.hidden = 'YES'\n\
                display.animations = 0\ndisplay.language = 'zh_TW'\ncoach.guide = 'off'";
    let Settings {
        ai,
        bingo,
        display,
        coach,
        ..
    } = read(text).0;
    assert_eq!((ai.threads, ai.think_ms, bingo.hidden), (0, 200, true));
    assert_eq!((display.animations, coach.guide), (false, Guide::Off));
    assert_eq!(display.language.0, Some(Language::TraditionalChinese));
    for wrong in [
        "ai.think_ms = 0",
        "ai.threads = 257",
        "bingo.lines = 'on'",
        "bingo.difficulty = ''",
        "gomoku.size = [9]",
    ] {
        assert!(read(wrong).1.are_fatal, "{wrong}");
    }
}

#[test]
fn a_wrong_value_names_the_file_line_key_and_choices() {
    let machine = Machine::with_nearby("# mine\n[gomoku]\nrule = \"pente\"\nsize = 4\n");
    assert_eq!(
        machine.error(),
        "FILE, line 3: gomoku.rule cannot be \"pente\". Allowed: \"freestyle\", \"standard\", \"renju\", \"caro\".\n\
         FILE, line 4: gomoku.size cannot be 4. Allowed: 5 to 26, or rows by columns as in \"10x12\"."
    );
}

#[test]
fn a_value_that_is_not_even_toml_gets_the_same_help() {
    for entry in [
        "difficulty = hard",
        "difficulty: 7",
        "difficulty = “hard”",
        "difficulty =",
        "difficulty hard",
    ] {
        let error = Machine::with_nearby(format!("[ai]\n{entry}\n")).error();
        assert!(error.starts_with("FILE, line 2: ai.difficulty "), "{error}");
        assert!(error.contains("1 to 10, \"auto\", \"beginner\""), "{error}");
    }
}

#[test]
fn a_clash_of_keys_names_both_actions_but_two_actions_may_swap() {
    let error = |keys: &str| Machine::with_nearby(format!("[keys]\n{keys}")).error();
    assert_eq!(
        error("undo = 's'"),
        "FILE, line 2: The key s is given to both undo and save. Give one of them another key under [keys]."
    );
    assert!(error("hint = 'Enter'").contains("both hint and choose"));
    assert!(error("hint = 5").contains("digits"));
    assert!(error("hint = 'ctrl-alt-h'").contains("keys.hint cannot be 'ctrl-alt-h'"));
    let (settings, mistakes) = read("[keys]\nundo = 's'\nsave = 'u'");
    assert!(mistakes.messages.is_empty());
    assert_eq!(settings.keys.caption(crate::keys::Action::Undo), "s");
}

#[test]
fn a_key_that_stands_twice_is_named() {
    let error = Machine::with_nearby("[bingo]\nlines = 1\nlines = 2\n").error();
    assert!(error.starts_with("FILE, line 3: bingo.lines "), "{error}");
}

#[test]
fn unknown_keys_warn_and_suggest() {
    let machine = Machine::with_nearby("[gomoku]\ndificulty = 1\nlines = 2\nzzz = 1\n[dispaly]\n");
    let warnings = machine.load().unwrap().warnings;
    let endings = [
        "line 2: gomoku.dificulty is unknown and is ignored. Did you mean gomoku.difficulty?",
        "Did you mean bingo.lines?",
        "line 4: gomoku.zzz is unknown and is ignored.",
        "line 5: dispaly is unknown and is ignored. Did you mean [display]?",
    ];
    assert_eq!(warnings.len(), endings.len());
    for (warning, ending) in warnings.iter().zip(endings) {
        assert!(warning.in_english().ends_with(ending), "{warning:?}");
    }
}

#[test]
fn a_theme_must_be_built_in_or_the_users_own() {
    let machine = Machine::with_nearby("[display]\ntheme = \"Sea\"\n");
    assert!(machine.error().ends_with("\"contrast\", \"mono\"."));
    fs::create_dir_all(machine.user_folder().join("themes")).unwrap();
    fs::write(machine.user_folder().join("themes/sea.toml"), "").unwrap();
    assert_eq!(machine.load().unwrap().settings.display.theme, "sea");
}

#[test]
fn only_our_own_file_is_taken_from_the_working_folder() {
    for ours in [
        "",
        " \n",
        "[ai",
        "bingo.lines = ",
        "difficulty hard",
        "[ Gomoku ]",
        "ai = {}",
        "// mine\n[ai]",
        "[ai]\n[ai]",
        "gomoku . size = big",
    ] {
        assert!(read::is_ours(ours), "{ours}");
    }
    for foreign in [
        "baseURL = \"x\"\n[params]\ndifficulty = 3",
        "[params]\ndifficulty = oops",
        "display = \"wide\"",
        "text = '''\n[ai]\n'''",
        "[tool.ai]\nx = ",
        "# [ai]",
    ] {
        assert!(!read::is_ours(foreign), "{foreign}");
    }
}

#[test]
fn the_first_change_writes_the_template_and_spares_a_foreign_file() {
    let machine = Machine::with_nearby("baseURL = \"x\"\n");
    assert_eq!(machine.load().unwrap().path, None);
    let path = machine.write(&change("bingo", "lines", "3"));
    assert_eq!(path, machine.user_folder().join(FILE_NAME));
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        TEMPLATE.replace("lines = 1", "lines = 3")
    );
    assert_eq!(fs::read(machine.nearby()).unwrap(), b"baseURL = \"x\"\n");
    assert_eq!(machine.load().unwrap().settings.bingo.lines, 3);
}

#[test]
fn a_named_file_comes_first_and_must_exist() {
    let machine = Machine::with_nearby("difficulty = 1");
    let named = machine.0.path().join("other.toml");
    let load = || machine.load_with(Some(&named), &in_english());
    assert_eq!(
        load().unwrap_err().why,
        StoreError::reading(&named, Cause::Missing).to_phrase()
    );
    fs::write(&named, "difficulty = 10").unwrap();
    assert_eq!(
        load().unwrap().settings.ai.difficulty.0,
        Some(Difficulty::EXPERT)
    );
}

#[test]
fn a_flag_beats_even_a_games_own_difficulty() {
    let machine = Machine::with_nearby("[gomoku]\ndifficulty = 10\n");
    let levels = |config: LoadedConfig| {
        [GameKind::Bingo, GameKind::TicTacToe, GameKind::Gomoku]
            .map(|g| config.settings.difficulty(g).0.map(Difficulty::level))
    };
    assert_eq!(levels(machine.load().unwrap()), [None, None, Some(10)]);
    let flags = Overrides {
        difficulty: Some(crate::referee::DifficultyChoice(Some(Difficulty::EASY))),
        ..in_english()
    };
    assert_eq!(
        levels(machine.load_with(None, &flags).unwrap()),
        [Some(3); 3]
    );
}

#[test]
fn an_edit_keeps_comments_line_ends_and_the_byte_order_mark() {
    let text = |lines| format!("# 我的\n[bingo]\n  lines  =  {lines}   # why\nhidden=true\n");
    for (before, after) in in_utf8(&text(1)).into_iter().zip(in_utf8(&text(5))) {
        let machine = Machine::with_nearby(before);
        let written = machine.write(&change("bingo", "lines", "5"));
        assert_eq!(fs::read(written).unwrap(), after);
    }
}

#[test]
fn a_file_in_another_encoding_is_left_alone_and_the_change_still_holds() {
    for bytes in in_other_encodings("[bingo]\nlines = 2\n") {
        let machine = Machine::with_nearby(&bytes);
        let mut config = machine.load().unwrap();
        let error = config.write(&change("bingo", "lines", "3"));
        assert!(error.unwrap_err().in_english().contains("Save it as UTF-8"));
        assert_eq!(fs::read(machine.nearby()).unwrap(), bytes);
        assert_eq!(config.settings.bingo.lines, 3);
    }
}

#[test]
fn a_key_is_changed_where_it_stands_and_leaves_its_comments_behind() {
    for (before, table, value, after) in [
        ("difficulty = 2 # a\n", "ai", "4", "difficulty = 4 # a\n"),
        (
            "ai = { difficulty = 2 }\n",
            "ai",
            "4",
            "ai = { difficulty = 4 }\n",
        ),
        (
            "[ai] # a\n",
            "bingo",
            "4",
            "[ai] # a\n\n[bingo]\ndifficulty = 4\n",
        ),
        ("[bingo]\ndifficulty = 2\n", "bingo", "", "[bingo]\n"),
        (
            "[bingo]\n# a\ndifficulty = 2\n",
            "bingo",
            "",
            "[bingo]\n# a\n# difficulty = 2\n",
        ),
        (
            "bingo.difficulty = 2 # a\n",
            "bingo",
            "",
            "# bingo.difficulty = 2 # a\n",
        ),
    ] {
        let changed = edit::changed(before, &change(table, "difficulty", value));
        assert_eq!(changed.as_deref(), Some(after));
    }
}

#[test]
fn a_file_over_the_limit_is_refused_with_the_limit() {
    let machine = Machine::with_nearby("#".repeat(MAX_BYTES as usize + 1));
    let error = machine
        .load_with(Some(&machine.nearby()), &in_english())
        .unwrap_err();
    assert!(error.why.in_english().ends_with("it is larger than 1 MB."));
}

#[test]
fn a_file_broken_since_loading_is_not_overwritten() {
    let machine = Machine::with_nearby("[bingo]\n");
    let mut config = machine.load().unwrap();
    for broken in ["[bingo", "[bingo]\nlines = 9"] {
        fs::write(machine.nearby(), broken).unwrap();
        let error = config
            .write(&change("bingo", "hidden", "true"))
            .unwrap_err();
        assert!(error.in_english().contains("left as it is"), "{error:?}");
        assert_eq!(fs::read_to_string(machine.nearby()).unwrap(), broken);
    }
}

proptest! {
    #![proptest_config(proptest_config(2000))]

    #[test]
    fn every_edit_reads_back_whatever_the_layout(
        start in prop::sample::select(vec![
            TEMPLATE,
            "",
            "difficulty = 2 # bare",
            "ai.threads = 1\nbingo.difficulty = 2\n[display]",
            "bingo = { difficulty = 2 }\r\ngomoku = {}\r\n",
            "[gomoku.future]\nx = 1\n",
            "[bingo]\n# a\ndifficulty = '''\nhard'''",
        ]),
        changes in prop::collection::vec(prop::sample::select(every_change()), 1..12),
    ) {
        let mut text = start.to_owned();
        let mut settings = read(&text).0;
        for change in changes {
            change.apply_to(&mut settings);
            text = edit::changed(&text, &change).unwrap();
            let (read_back, mistakes) = read(&text);
            prop_assert!(!mistakes.are_fatal, "{}", text);
            prop_assert_eq!(&read_back, &settings, "{}", text);
        }
    }

    #[test]
    fn any_damage_gives_settings_or_a_printable_message(
        at in 0..TEMPLATE.len(),
        junk in prop::collection::vec(
            prop_oneof![any::<u8>(), prop::sample::select(b"[]{}=.,\"'#\n a".to_vec())],
            0..8,
        ),
    ) {
        let (head, tail) = TEMPLATE.as_bytes().split_at(at);
        let text = decode_text(&[head, &junk, tail].concat());
        prop_assert!(read::is_ours(&text));
        for message in read(&text).1.messages {
            let message = message.in_english();
            prop_assert!(message.starts_with("FILE, line ") && !message.contains(char::is_control));
        }
    }
}
