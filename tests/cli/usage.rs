use std::process::Stdio;

use crate::sandbox::{Ran, Sandbox, assert_has};

#[test]
fn wrong_usage_is_status_2_and_failure_is_1() {
    let sandbox = Sandbox::new();
    for (arguments, status, cause) in [
        ("chess", 2, "chess"),
        ("gomoku human", 2, "<P2>"),
        ("gomoku human wizard", 2, "FILE.py, agent:MODULE"),
        ("gomoku --size 4", 2, "5 to 26"),
        ("--difficulty 11 bingo", 2, "1 to 10"),
        ("bingo --lines 6", 2, "1 to 5"),
        (
            "tictactoe human greedy",
            2,
            "greedy does not play Tic-Tac-Toe",
        ),
        ("arena bingo easy engine:wine", 2, "does not play Bingo"),
        ("arena bingo easy human", 2, "for programs"),
        ("arena bingo 1 2 --games 0", 2, "from 1"),
        ("arena bingo 1 2 --openings x", 2, "Only Gomoku"),
        ("arena bingo 1 2 --sprt --elo0 30", 2, "less than"),
        ("simu --rule renju", 2, "--rule"),
        ("bench --rule renju", 2, "--rule"),
        ("--rule renju bench", 2, "--rule"),
        ("bingo --size 9", 2, "--size"),
        ("arena bingo easy agent:missing.py", 1, "missing.py"),
        (
            "gomoku human engine:./missing",
            1,
            "./missing was not found",
        ),
        ("bingo --config missing.toml", 1, "missing.toml"),
    ] {
        sandbox.run(arguments).failed(status, cause);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new();
    sandbox.write("script", "new 15 15\n");
    sandbox.write("moves", "h8");
    for arguments in [
        "simu -i script",
        "show moves",
        "arena bingo 1 1 --games 2",
        "bingo random random",
        "completions bash",
        "man",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox
            .command(arguments)
            .stdout(writer)
            .stdin(Stdio::null())
            .output();
        assert_eq!(
            Ran::from(output.unwrap()).succeeded().stderr,
            "",
            "{arguments}"
        );
    }
}

#[test]
fn help_completions_and_the_man_page_know_the_commands() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("bingo --help").succeeded().stdout;
    assert!(help.contains("Examples:") && help.contains("--hidden") && !help.contains("--threads"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(
            &sandbox.run(&format!("completions {shell}")).stdout,
            "save-games",
        );
    }
    let page = sandbox.run("man").stdout;
    assert!(page.contains(".TH inarow 1") && page.contains(r"\-\-save\-games"));
}

#[test]
fn every_value_that_a_shell_offers_is_accepted() {
    let sandbox = Sandbox::new();
    let script = sandbox.run("completions zsh").stdout;
    for flag in ["difficulty", "language", "opening-rule", "rule"] {
        let start = format!("'--{flag}=");
        let line = script.lines().find(|line| line.starts_with(&start));
        let (_, rest) = line.unwrap().rsplit_once(":(").unwrap();
        for value in rest.split(')').next().unwrap().split(' ') {
            sandbox.run(&format!("config --{flag} {value}")).succeeded();
        }
    }
}

#[test]
fn a_file_that_is_dropped_on_the_program_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("final.txt", "h8 i9 j10");
    let opened = sandbox.run("open final.txt").succeeded().stdout;
    assert_eq!(sandbox.run("final.txt").succeeded().stdout, opened);
    assert_has(&opened, "White (human), your move");
}
