//! Marks that are fair to a student who has made one slip.

use serde_json::json;

use crate::grade::{CORRECT, checks, graded, named};
use crate::sandbox::{Sandbox, assert_has};

#[test]
fn one_slip_costs_one_mark_and_is_told_once() {
    for (right, wrong, check) in [
        ("invalid operation", "Invalid operation", "invalid-command"),
        (
            "def operation(text):",
            "def operation(text):\n    print(answer(text))\n\n\ndef answer(text):",
            "return-types",
        ),
    ] {
        let sandbox = Sandbox::new();
        assert!(CORRECT.contains(right));
        sandbox.write("a.py", CORRECT.replace(right, wrong));
        assert_eq!(checks(&graded(&sandbox, "a.py")[0], "failures"), [check]);
    }
}

#[test]
fn a_file_in_another_encoding_is_told_to_be_saved_as_utf_8() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.py",
        [
            &b"\"\"\"\xCE\xE5\xD7\xD3\xC6\xE5\"\"\"\n"[..],
            CORRECT.as_bytes(),
        ]
        .concat(),
    );
    assert_has(
        &sandbox.run("grade a.py").succeeded().stdout,
        "Save the file as UTF-8",
    );
}

#[test]
fn each_check_starts_from_a_clean_copy() {
    let sandbox = Sandbox::new();
    let beside = "    name, *words = text.split()\n    if words and name in ('save', 'load'):\n        \
        words[0] = __import__('os').path.dirname(__file__) + '/' + words[0]\n";
    let appends = CORRECT.replace(r#"open(words[0], "w")"#, r#"open(words[0], "a")"#);
    sandbox.write(
        "class/here/simulator.py",
        appends.replace("    name, *words = text.split()\n", beside),
    );
    sandbox.write("class/elsewhere/simulator.py", appends);
    let class = graded(&sandbox, "class");
    assert_eq!(checks(&class[0], "failures"), checks(&class[1], "failures"));
    assert_eq!(sandbox.path("class/here").read_dir().unwrap().count(), 1);
}

#[test]
fn a_renamed_file_is_graded_with_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("class/1/stu/simulator.py", CORRECT);
    sandbox.write("class/2/stu/simulator-1.py", CORRECT);
    let class = graded(&sandbox, "class");
    assert_eq!(named(&class, "2")["passed"], 28);
    assert_has(
        &named(&class, "2")["notes"].to_string(),
        "simulator-1.py was taken for it",
    );
}

#[test]
fn two_copies_with_different_marks_need_a_choice() {
    let sandbox = Sandbox::new();
    sandbox.write("class/1/stu/simulator.py", CORRECT);
    sandbox.write("class/2/draft/stu/simulator.py", "# to do");
    sandbox.write("class/2/final/stu/simulator.py", CORRECT);
    let student = named(&graded(&sandbox, "class --csv marks.csv"), "2").clone();
    assert_eq!(student["passed"], json!(null));
    assert_eq!(
        [0, 1].map(|copy| student["copies"][copy]["passed"].clone()),
        [0, 28]
    );
    let text = sandbox.run("grade class").succeeded().stdout;
    for part in ["needs a choice", "draft", "final"] {
        assert_has(&text, part);
    }
    sandbox
        .run("grade class/2/final/stu/simulator.py --csv marks.csv")
        .succeeded();
    assert_has(&sandbox.read("marks.csv"), "\r\n2,28,28,");
}

#[test]
fn grading_one_student_again_updates_their_row_and_keeps_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("class/ann/simulator.py", CORRECT);
    sandbox.write("class/bo/simulator.py", "");
    sandbox.write(
        "marks.csv",
        "name;passed;remark\nbo;0;\"late; excused\"\nann;5;好\n",
    );
    sandbox.write("class/bo/simulator.py", CORRECT);
    sandbox.run("grade class/bo --csv marks.csv").succeeded();
    assert_eq!(
        sandbox.read("marks.csv"),
        "\u{feff}name;passed;remark\r\nbo;28;\"late; excused\"\r\nann;5;好\r\n"
    );
}

#[test]
fn a_second_upload_beside_the_first_needs_a_choice() {
    let sandbox = Sandbox::new();
    sandbox.write("ann/stu/simulator.py", "# to do");
    sandbox.write("ann/stu/simulator (1).py", CORRECT);
    assert_has(
        &sandbox.run("grade ann").succeeded().stdout,
        "needs a choice",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_data_file_that_is_sought_in_the_working_folder_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("stu/rows.txt", "ABC");
    sandbox.write(
        "stu/simulator.py",
        format!("open('stu/rows.txt')\n{CORRECT}"),
    );
    assert_has(
        &sandbox.run("grade stu/simulator.py").succeeded().stdout,
        "Build the path from __file__",
    );
}

#[test]
fn an_agent_that_prints_its_move_is_told_to_return_it() {
    let sandbox = Sandbox::new();
    sandbox.write("agent.py", "def next_move(board): print('1 1')");
    assert_has(
        &sandbox
            .run("tournament tictactoe agent.py random")
            .succeeded()
            .stdout,
        "Printing it is not enough",
    );
}
