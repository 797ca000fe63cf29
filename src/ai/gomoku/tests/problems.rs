//! Proving the wins of published problems.

use super::*;

/// The budget is what one core searches in about 100 ms.
#[test]
#[ignore = "reads INAROW_CORPUS"]
fn corpus_renju_wins_by_fours() {
    assert_solves(&renju_wins_by("fours"), 200_000, 99);
}

/// It takes minutes in a test build, so CI leaves it out.
#[test]
#[ignore = "a benchmark, which reads INAROW_CORPUS"]
fn benchmark_proving_renju_wins() {
    assert_solves(&renju_wins_by("threats"), 5_000_000, 80);
    assert_solves(&corpus_rows("renju-long-wins.tsv"), 500_000, 90);
}

fn renju_wins_by(kind: &str) -> Vec<HashMap<String, String>> {
    let mut problems = corpus_rows("renju-wins.tsv");
    problems.retain(|row| row["kind"] == kind);
    problems
}

fn assert_solves(problems: &[HashMap<String, String>], nodes: u64, least_percent: usize) {
    let solved = problems.iter().filter(|row| is_solved(row, nodes)).count();
    println!("{solved} of {} within {nodes} nodes", problems.len());
    assert!(100 * solved >= least_percent * problems.len());
}

fn is_solved(problem: &HashMap<String, String>, nodes: u64) -> bool {
    let to_move = if problem["to_move"] == "B" {
        Stone::Black
    } else {
        Stone::White
    };
    let game = position(Rule::Renju, &problem["black"], &problem["white"], to_move);
    let best = Engine::default()
        .analyze(&game, &Budget::nodes(nodes), &Cancel::default())
        .best;
    if best.win_in == Some(best.line.len() as u32) {
        assert_ends_in_five(&game, &best.line, game.to_move());
    }
    best.win_in.is_some()
}
