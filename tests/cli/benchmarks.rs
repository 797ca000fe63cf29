//! The classroom's figures in `docs/performance.md`.

use std::time::Instant;

use crate::grade::CORRECT;
use crate::sandbox::Sandbox;

const STUDENTS: usize = 30;

fn time(sandbox: &Sandbox, arguments: &str) {
    let started = Instant::now();
    sandbox.run(arguments).succeeded();
    println!("{:5.1} s  {arguments}", started.elapsed().as_secs_f64());
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_a_class_of_thirty() {
    let sandbox = Sandbox::new();
    let hang = "\n    while True: pass";
    let broken = [
        "def operation(:".to_owned(),
        format!("if True:{hang}"),
        CORRECT.replace("__name__ == \"__main__\"", "True"),
        CORRECT.replace(
            "def operation(text):",
            &format!("def operation(text):{hang}"),
        ),
        CORRECT.replace(", (1, -1)", ""),
    ];
    for student in 0..STUDENTS {
        let simulator = broken.get(student).map_or(CORRECT, String::as_str);
        sandbox.write(&format!("class/{student}/stu/simulator.py"), simulator);
        sandbox.write(
            &format!("class/{student}/stu/agent.py"),
            include_str!("../../docs/examples/centre.py"),
        );
    }
    sandbox.bring("docs/examples/fullest_row.py");
    time(&sandbox, "grade class");
    time(&sandbox, "tournament gomoku class --games 2 --seed 1");
    time(&sandbox, "arena bingo fullest_row.py greedy --games 2000");
}
