use std::fs;

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::games::GameKind;
use crate::games::gomoku::Rule;
use crate::referee::Difficulty;
use crate::store::settings::{Coordinates, First, GlyphChoice, Guide};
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

    fn places(&self) -> Places {
        Places {
            named: None,
            working_folder: self.0.path().to_owned(),
            user_folder: Some(self.user_folder()),
        }
    }

    fn load(&self) -> Result<LoadedConfig, ConfigError> {
        LoadedConfig::load_from(&self.places(), &in_english())
    }

    fn write(&self, change: &Change) -> PathBuf {
        let mut config = self.load().unwrap();
        config
            .write_with(change, Some(&self.user_folder()))
            .unwrap()
    }

    fn error(&self) -> String {
        let message = self.load().unwrap_err().in_english();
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

/// The same text as different editors save it.
fn variants(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{windows}");
    vec![
        text.into(),
        text.replace('\n', "\r").into(),
        windows.clone().into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&windows, u16::to_le_bytes),
        [b"# \xA4\xAD\xA4\x6C\xB4\xD1 caf\xE9\n", text.as_bytes()].concat(),
    ]
}

fn every_change() -> Vec<Change> {
    let mut changes = vec![
        Change::Difficulty(Difficulty::new(4).unwrap()),
        Change::ThinkMs(250),
        Change::Threads(3),
        Change::Lines(4),
        Change::Hidden(true),
        Change::Size("10x12".parse().unwrap()),
        Change::Rule(Rule::Renju),
        Change::Language(Some(Language::Thai)),
        Change::Theme("mono".to_owned()),
        Change::Glyphs(GlyphChoice::Ascii),
        Change::Coordinates(Coordinates::Letters),
        Change::Animations(false),
        Change::Guide(Guide::Off),
    ];
    for game in GameKind::all() {
        changes.push(Change::First(game, First::Computer));
        changes.push(Change::GameDifficulty(game, Some(Difficulty::EXPERT)));
        changes.push(Change::GameDifficulty(game, None));
    }
    changes
}

#[test]
fn the_template_holds_every_key_at_its_default() {
    let reading = parse::read(TEMPLATE, &theme_names(None));
    assert_eq!((reading.settings, reading.mistakes), Default::default());
    let uncommented = TEMPLATE.replace("# difficulty =", "difficulty =");
    let in_force = LoadedConfig::default().in_force();
    assert_eq!(uncommented.parse::<toml::Table>(), in_force.parse());
}

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    for value in ["\"Hard\"", "7", "\"7\"", "' hard '", "7.0"] {
        for place in ["[ai]\n", "ai.", ""] {
            for bytes in variants(&format!("{place}difficulty = {value}\n")) {
                let config = Machine::with_nearby(&bytes).load().unwrap();
                assert_eq!(config.settings.difficulty, Difficulty::HARD, "{bytes:?}");
                assert!(config.warnings.is_empty());
            }
        }
    }
}

#[test]
fn a_wrong_value_names_the_file_line_key_and_choices() {
    let machine = Machine::with_nearby("# mine\n[gomoku]\nrule = \"pente\"\nsize = 4\n");
    assert_eq!(
        machine.error(),
        "FILE, line 3: gomoku.rule cannot be \"pente\". Allowed: \"freestyle\", \"standard\", \"renju\".\n\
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
    ] {
        let error = Machine::with_nearby(format!("[ai]\n{entry}\n")).error();
        assert!(error.starts_with("FILE, line 2: ai.difficulty "), "{error}");
        assert!(error.contains("1 to 10, \"beginner\""), "{error}");
    }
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
    ] {
        assert!(outline::is_ours(ours), "{ours}");
    }
    for foreign in [
        "baseURL = \"x\"\n[params]\ndifficulty = 3",
        "[params]\ndifficulty = oops",
        "display = \"wide\"",
        "text = '''\n[ai]\n'''",
        "[tool.ai]\nx = ",
        "# [ai]",
    ] {
        assert!(!outline::is_ours(foreign), "{foreign}");
    }
}

#[test]
fn the_first_change_writes_the_template_and_spares_a_foreign_file() {
    let machine = Machine::with_nearby("baseURL = \"x\"\n");
    assert_eq!(machine.load().unwrap().path, None);
    let path = machine.write(&Change::Lines(3));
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
    let mut places = machine.places();
    let named = machine.0.path().join("other.toml");
    places.named = Some(named.clone());
    let load = || LoadedConfig::load_from(&places, &in_english());
    assert_eq!(
        load(),
        Err(ConfigError::Unreadable(StoreError::reading(
            &named,
            Cause::Missing
        )))
    );
    fs::write(&named, "difficulty = 10").unwrap();
    assert_eq!(load().unwrap().settings.difficulty, Difficulty::EXPERT);
}

#[test]
fn a_flag_beats_even_a_games_own_difficulty() {
    let machine = Machine::with_nearby("[gomoku]\ndifficulty = 10\n");
    let levels = |config: LoadedConfig| {
        [GameKind::Bingo, GameKind::TicTacToe, GameKind::Gomoku]
            .map(|g| config.settings.difficulty(g).level())
    };
    assert_eq!(levels(machine.load().unwrap()), [5, 5, 10]);
    let flags = Overrides {
        difficulty: Some(Difficulty::EASY),
        ..in_english()
    };
    assert_eq!(
        levels(LoadedConfig::load_from(&machine.places(), &flags).unwrap()),
        [3, 3, 3]
    );
}

#[test]
fn an_edit_keeps_comments_line_ends_and_encoding() {
    let text = |lines| format!("# mine\n[bingo]\n  lines  =  {lines}   # why\nhidden=true");
    for (before, after) in variants(&text(1)).into_iter().zip(variants(&text(5))) {
        let machine = Machine::with_nearby(before);
        assert_eq!(fs::read(machine.write(&Change::Lines(5))).unwrap(), after);
    }
}

#[test]
fn a_games_difficulty_is_commented_in_and_out() {
    let machine = Machine::with_nearby("[bingo] # b\n# difficulty = 5 # why\n[gomoku]");
    let write = |game, level| {
        fs::read_to_string(machine.write(&Change::GameDifficulty(game, level))).unwrap()
    };
    assert_eq!(
        write(GameKind::Bingo, Some(Difficulty::HARD)),
        "[bingo] # b\ndifficulty = \"hard\" # why\n[gomoku]"
    );
    write(GameKind::Gomoku, Difficulty::new(2));
    assert_eq!(
        write(GameKind::Bingo, None),
        "[bingo] # b\n# difficulty = \"hard\" # why\n[gomoku]\ndifficulty = 2"
    );
}

#[test]
fn a_file_broken_since_loading_is_not_overwritten() {
    let machine = Machine::with_nearby("[bingo]\n");
    let mut config = machine.load().unwrap();
    for broken in ["[bingo", "[bingo]\nlines = 9"] {
        fs::write(machine.nearby(), broken).unwrap();
        let error = config.write_with(&Change::Hidden(true), None).unwrap_err();
        assert!(error.in_english().contains("left as it is"), "{error:?}");
        assert_eq!(fs::read_to_string(machine.nearby()).unwrap(), broken);
    }
}

proptest! {
    #![proptest_config(proptest_config(200))]

    #[test]
    fn every_edit_reads_back_whatever_the_layout(
        start in prop::sample::select(vec![
            TEMPLATE,
            "",
            "difficulty = 2 # bare",
            "ai.threads = 1\nbingo.difficulty = 2\n[display]",
            "bingo = { difficulty = 2 }\r\ngomoku = {}\r\n",
            "[gomoku.future]\nx = 1\n",
        ]),
        changes in prop::collection::vec(prop::sample::select(every_change()), 1..12),
    ) {
        let themes = theme_names(None);
        let mut text = start.to_owned();
        let mut settings = parse::read(&text, &themes).settings;
        for change in changes {
            settings.apply(&change);
            let key = Key::from(&change);
            text = edit::with_value(&text, key, key.value(&settings)).unwrap();
            let reading = parse::read(&text, &themes);
            prop_assert!(!reading.mistakes.iter().any(Mistake::is_fatal), "{text}");
            prop_assert_eq!(&reading.settings, &settings, "{}", text);
        }
    }

    #[test]
    fn any_damage_gives_settings_or_a_printable_message(
        at in 0..TEMPLATE.len(),
        junk in prop::collection::vec(any::<u8>(), 0..8),
    ) {
        let (head, tail) = TEMPLATE.as_bytes().split_at(at);
        let (text, _) = Stored::decode(&[head, &junk, tail].concat());
        for mistake in parse::read(&text, &[]).mistakes {
            let message = mistake.describe(Path::new("FILE"), &[]).in_english();
            prop_assert!(message.starts_with("FILE, line ") && !message.contains(char::is_control));
        }
    }
}
