use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has};

fn counts(report: &Value) -> [u64; 4] {
    ["games", "wins", "draws", "losses"].map(|key| report[key].as_u64().unwrap())
}

#[test]
fn a_seed_repeats_a_match_on_any_number_of_jobs() {
    let sandbox = Sandbox::new();
    let play = |flags: &str| {
        sandbox
            .run(&format!(
                "arena bingo greedy random --games 2001 --json {flags}"
            ))
            .json()
    };
    let report = play("--seed 1 --jobs 1");
    assert_eq!(counts(&report), counts(&play("--seed 1 --jobs 3")));
    assert_ne!(counts(&report), counts(&play("--seed 2")));
    assert_eq!(counts(&report)[0], 2001);
    assert!(
        (0.89..0.94).contains(&report["score"].as_f64().unwrap()),
        "{report}"
    );
    assert_eq!(report["forfeits"], json!([0, 0]));
}

#[test]
fn a_pair_shares_its_deal_with_the_seats_swapped_and_no_save_is_overwritten() {
    let sandbox = Sandbox::new();
    let command = "arena bingo greedy random --games 4 --lines 2 --save-games out";
    assert_has(
        &sandbox.run(command).succeeded().stdout,
        "Elo of greedy against random",
    );
    let saves = [1, 2, 3].map(|n| sandbox.read(&format!("out/bingo-000{n}.toml")));
    let setups = saves
        .each_ref()
        .map(|save| save.split_once("[setup]").unwrap().1);
    assert!(setups[0] == setups[1] && setups[1] != setups[2]);
    assert_has(setups[0], "lines = 2");
    assert_has(&saves[0], r#"players = ["greedy", "random"]"#);
    assert_has(&saves[1], r#"players = ["random", "greedy"]"#);

    sandbox.run(command).succeeded();
    assert_eq!(sandbox.read("out/bingo-0001.toml"), saves[0]);
    assert_eq!(sandbox.path("out").read_dir().unwrap().count(), 8);
}

#[test]
fn openings_are_read_as_moves_or_offsets() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "openings.txt",
        "# two of them\r\nH8 i9\r\n\r\n0,0, 1,-2, -7,7\r\n",
    );
    let command = "arena gomoku random random --games 4 --openings openings.txt --save-games out";
    sandbox.run(command).succeeded();
    assert_has(
        &sandbox.read("out/gomoku-0002.toml"),
        r#"moves = ["h8", "i9", "#,
    );
    assert_has(
        &sandbox.read("out/gomoku-0003.toml"),
        r#"moves = ["h8", "i10", "a1", "#,
    );

    sandbox.write("openings.txt", "h8\n0,0, 9,0\n");
    sandbox
        .run(command)
        .failed(1, "line 2 cannot be used. It does not fit the 15x15 board");
}

#[test]
fn sprt_stops_a_lopsided_match_early_either_way() {
    let sandbox = Sandbox::new();
    for (players, verdict) in [
        ("greedy random", "stronger"),
        ("random greedy", "not_stronger"),
    ] {
        let report = sandbox
            .run(&format!("arena bingo {players} --sprt --seed 1 --json"))
            .json();
        assert_eq!(report["sprt"]["verdict"], verdict);
        assert_eq!(report["interrupted"], false);
        assert!(counts(&report)[0] < 200, "{report}");
    }
}
