//! Real files of other programs, from the folder that `INAROW_CORPUS` names.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::sandbox::Sandbox;

pub(crate) fn corpus(path: &str) -> PathBuf {
    let folder = std::env::var_os("INAROW_CORPUS").expect("INAROW_CORPUS names the folder");
    fs::canonicalize(folder).unwrap().join(path)
}

pub(crate) fn quoted(path: &Path) -> String {
    shlex::try_quote(path.to_str().unwrap())
        .unwrap()
        .into_owned()
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(corpus(folder)).unwrap();
    let files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    files
}

fn assert_reads_back(sandbox: &Sandbox, file: &str, shown: &Value, extensions: &[&str]) {
    let [size, rule] = ["size", "rule"].map(|key| shown[key].as_str().unwrap());
    for extension in extensions {
        let copy = format!("copy.{extension}");
        sandbox
            .run(&format!("convert {file} {copy} --rule {rule} --force"))
            .succeeded();
        let flags = match *extension {
            "txt" => format!("--size {size} --rule {rule}"),
            _ => String::new(),
        };
        let again = sandbox.run(&format!("show {copy} --json {flags}")).json();
        for key in ["moves", "result", "size", "rule"] {
            assert_eq!(again[key], shown[key], "{key} of {file} as {copy}");
        }
    }
}

#[test]
#[ignore = "reads INAROW_CORPUS"]
fn corpus_games_give_their_listed_moves_and_results() {
    let sandbox = Sandbox::new();
    let table = fs::read_to_string(corpus("games.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let [name, rule, moves, result, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a short row: {row}");
        };
        let file = quoted(&corpus("games").join(name));
        let [unaided, told] = [String::new(), format!("--rule {rule}")]
            .map(|flag| sandbox.run(&format!("show {file} --json {flag}")).json());
        for shown in [&unaided, &told] {
            let count = shown["moves"].as_array().unwrap().len().to_string();
            assert_eq!(
                (count.as_str(), shown["result"].as_str()),
                (moves, Some(result)),
                "{name}"
            );
        }
        assert_reads_back(&sandbox, &file, &told, &["toml", "psq", "sgf", "txt"]);
    }
}

#[test]
#[ignore = "reads INAROW_CORPUS"]
fn corpus_sgf_files_open_unless_they_are_go() {
    let sandbox = Sandbox::new();
    for file in files_in("sgf").iter().map(|path| quoted(path)) {
        let ran = sandbox.run(&format!("show {file} --json"));
        if file.contains("19-illegal-repeats") {
            ran.failed(1, "looks like a game of Go");
        } else {
            assert!(!ran.stderr.contains("stops"), "{file}: {}", ran.stderr);
            assert_reads_back(&sandbox, &file, &ran.json(), &["toml", "sgf"]);
        }
    }
}

#[test]
#[ignore = "reads INAROW_CORPUS"]
fn corpus_openings_are_legal_under_their_rules() {
    for file in files_in("openings") {
        let stem = file.file_stem().unwrap().to_str().unwrap();
        let [size, rule, ..] = stem.rsplit('-').collect::<Vec<_>>()[..] else {
            panic!("{stem} names no rule and size");
        };
        let flags = format!("--size {size} --rule {rule} --openings {}", quoted(&file));
        Sandbox::new()
            .run(&format!("arena gomoku random random --games 2 {flags}"))
            .succeeded();
    }
}

#[test]
#[ignore = "reads INAROW_CORPUS"]
fn corpus_games_state_the_results_in_their_names() {
    let (sandbox, mut stated) = (Sandbox::new(), 0);
    for file in files_in("games") {
        let result = match file.file_stem().unwrap().to_str().unwrap().rsplit_once('_') {
            Some((_, "0")) => "draw",
            Some((_, "1")) => "first",
            Some((_, "2")) => "second",
            _ => continue,
        };
        let shown = sandbox
            .run(&format!("show {} --json", quoted(&file)))
            .json();
        if let Some(found) = shown["stated_result"].as_str() {
            assert_eq!(found, result, "{file:?}");
            stated += 1;
        }
    }
    assert!(stated >= 160, "{stated}");
}

#[test]
#[ignore = "reads INAROW_CORPUS"]
fn corpus_libraries_give_their_listed_trees() {
    let sandbox = Sandbox::new();
    let table = fs::read_to_string(corpus("libraries.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let [name, moves, lines, main_line] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a short row: {row}");
        };
        let file = quoted(&corpus("lib").join(name));
        sandbox
            .run(&format!("convert {file} copy.sgf --force"))
            .succeeded();
        sandbox
            .run(&format!("convert {file} copy.lib --force"))
            .succeeded();
        let [original, copy] = [corpus("lib").join(name), sandbox.path("copy.lib")]
            .map(|file| fs::read(file).unwrap());
        assert!(original == copy, "{name} is not written back as it was");
        for file in [&file, "copy.sgf"] {
            let shown = sandbox.run(&format!("show {file} --json")).json();
            let played: Vec<String> = serde_json::from_value(shown["moves"].clone()).unwrap();
            let found = [
                shown["tree_moves"].to_string(),
                shown["tree_lines"].to_string(),
                played.concat(),
            ];
            assert_eq!(found, [moves, lines, main_line], "{name}");
        }
    }
}
