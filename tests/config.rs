//! `inarow config`, run as a user runs it.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;

fn config_in(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_inarow"));
    command
        .current_dir(folder)
        .env_remove("INAROW_CONFIG")
        .env("XDG_CONFIG_HOME", folder.join("home"))
        .env("APPDATA", folder.join("home"))
        .args(["config", "--language", "en"]);
    command
}

fn difficulty(command: &mut Command) -> String {
    let output = command.assert().success().get_output().stdout.clone();
    let in_force: toml::Table = String::from_utf8(output).unwrap().parse().unwrap();
    in_force["gomoku"]["difficulty"].to_string()
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/config")
        .join(name)
}

/// With `file` as `./config.toml`, the settings are printed as release 0.1.0 printed them.
fn assert_reads_as(file: &Path, printed: &str) {
    let folder = tempfile::tempdir().unwrap();
    let themes = folder.path().join("home/inarow/themes");
    fs::create_dir_all(&themes).unwrap();
    fs::copy(fixture("themes/sea.toml"), themes.join("sea.toml")).unwrap();
    fs::copy(file, folder.path().join("config.toml")).unwrap();
    let assert = config_in(folder.path()).assert().success().stderr("");
    let stdout = String::from_utf8_lossy(&assert.get_output().stdout);
    // Later releases may print more keys, between these.
    let mut lines = stdout.lines();
    for expected in fs::read_to_string(fixture(printed)).unwrap().lines() {
        assert!(
            lines.any(|line| line == expected),
            "{file:?} lacks {expected}:\n{stdout}"
        );
    }
}

#[test]
fn the_first_releases_files_read_the_same() {
    assert_reads_as(&fixture("0.1.0-template.toml"), "0.1.0-template.out");
    assert_reads_as(&fixture("0.1.0-changed.toml"), "0.1.0-changed.out");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for entry in fs::read_dir(fixture("as-saved")).unwrap() {
        assert_reads_as(&entry.unwrap().path(), "as-saved.out");
    }
}

#[test]
fn another_programs_file_is_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let defaults = config_in(folder.path()).output().unwrap().stdout;
    fs::copy(fixture("foreign.toml"), folder.path().join("config.toml")).unwrap();
    config_in(folder.path())
        .assert()
        .success()
        .stderr("")
        .stdout(defaults);
}

#[test]
fn each_source_beats_those_after_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = config_in(folder.path());
    let write = |file: &str, level: u8| {
        fs::write(
            folder.path().join(file),
            format!("[ai]\ndifficulty = {level}"),
        )
        .unwrap();
    };
    assert_eq!(difficulty(&mut command), "\"auto\"");
    fs::create_dir_all(folder.path().join("home/inarow")).unwrap();
    write("home/inarow/config.toml", 2);
    assert_eq!(difficulty(&mut command), "2");
    write("config.toml", 4);
    assert_eq!(difficulty(&mut command), "4");
    write("variable.toml", 6);
    assert_eq!(
        difficulty(command.env("INAROW_CONFIG", "variable.toml")),
        "6"
    );
    write("flag.toml", 8);
    assert_eq!(difficulty(command.args(["--config", "flag.toml"])), "8");
    assert_eq!(difficulty(command.args(["--difficulty", "9"])), "9");
}

#[test]
fn a_broken_file_fails_with_its_line_on_stderr() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("config.toml"), "[bingo]\nlines = 6\n").unwrap();
    let assert = config_in(folder.path()).assert().code(1).stdout("");
    let stderr = String::from_utf8_lossy(&assert.get_output().stderr);
    let expected =
        "config.toml, line 2: bingo.lines cannot be 6. Allowed: a whole number from 1 to 5.\n";
    assert!(stderr.ends_with(expected), "{stderr}");
}
