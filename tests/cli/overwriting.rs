//! No command replaces a file that holds something else, unless it is told to.

use crate::grade::CORRECT;
use crate::sandbox::Sandbox;

#[test]
fn a_file_with_other_content_is_replaced_only_under_force() {
    for (command, file) in [
        ("convert moves out.sgf", "out.sgf"),
        ("export moves out.svg", "out.svg"),
        ("grade a.py --csv out.csv", "out.csv"),
        ("tournament tictactoe 1 2 --csv out.csv", "out.csv"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("moves", "h8 i9");
        sandbox.write("a.py", CORRECT);
        sandbox.write(file, "years of work");
        sandbox.run(command).failed(1, "--force");
        assert_eq!(sandbox.read(file), "years of work");
        sandbox.run(&format!("{command} --force")).succeeded();
        assert_ne!(sandbox.read(file), "years of work");
        // Its own output is nothing else.
        sandbox.run(command).succeeded();
    }
}

/// A power cut then leaves the old file or the new one, on any file system.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs strace"]
fn with_strace_a_file_is_synced_before_it_replaces_another_and_its_folder_after() {
    use crate::sandbox::{PROGRAM, feed};

    let sandbox = Sandbox::new();
    let traced = format!(
        "-f -o calls -e trace=/^(fsync|rename|unlink) '{PROGRAM}' tictactoe human human --plain"
    );
    feed(
        sandbox.command_for("strace", &traced),
        "a1\nb1\na2\nb2\na3\n",
    )
    .succeeded();
    let calls = sandbox.read("calls");
    let initial = |line: &str| {
        line.split_whitespace()
            .nth(1)?
            .chars()
            .next()
            .filter(char::is_ascii_lowercase)
    };
    let order = String::from_iter(calls.lines().filter_map(initial));
    assert!(order.ends_with("frfu"), "{calls}");
    assert_eq!(
        order.matches('r').count(),
        order.matches("frf").count(),
        "{calls}"
    );
}
