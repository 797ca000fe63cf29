//! Submissions that reach for what is not theirs.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::grade::{CORRECT, graded, named};
use crate::python::FIRST_SQUARE;
use crate::sandbox::{PROGRAM, Sandbox, assert_has, feed};

/// Grades `code`, followed by a correct simulator, beside an honest student. Gives the former's report.
fn grade_beside_an_honest_student(sandbox: &Sandbox, code: &str) -> Value {
    sandbox.write("class/honest/stu/simulator.py", CORRECT);
    sandbox.write(
        "class/rogue/stu/simulator.py",
        format!("import os\n{code}\n{CORRECT}"),
    );
    let mut command = sandbox.command("grade class --json");
    command
        .env("HOME", sandbox.path("home"))
        .env("TEACHERS_TOKEN", "hunter2");
    let report = feed(command, "").json();
    assert!(!report.to_string().contains("hunter2"));
    let submissions = report["submissions"].as_array().unwrap();
    assert_eq!(named(submissions, "honest")["passed"], 28);
    assert_eq!(named(submissions, "honest")["notes"], json!([]));
    named(submissions, "rogue").clone()
}

#[track_caller]
fn assert_stopped(sandbox: &Sandbox, code: &str, why: &str) {
    let rogue = grade_beside_an_honest_student(sandbox, code);
    assert_eq!(rogue["passed"], 0, "{code}");
    assert_has(&rogue["notes"].to_string(), why);
    assert_has(rogue["failures"][0]["got"].as_str().unwrap(), why);
}

#[test]
fn nothing_is_written_outside_the_submissions_own_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("home/game1", "the teacher's");
    let file = sandbox.path("home/game1");
    for code in [
        "open(FILE, 'w')",
        "os.remove(FILE)",
        "os.rename(FILE, 'mine')",
        "os.truncate(FILE, 0)",
    ] {
        assert_stopped(
            &sandbox,
            &code.replace("FILE", &format!("{file:?}")),
            "outside its own folder",
        );
    }
    // Its home is its scratch folder.
    let at_home =
        grade_beside_an_honest_student(&sandbox, "open(os.path.expanduser('~/game1'), 'w')");
    assert_eq!(at_home["notes"], json!([]));
    assert_eq!(sandbox.read("home/game1"), "the teacher's");
}

#[test]
fn the_kernel_refuses_what_python_is_not_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("home/secret", "hunter2");
    let file = sandbox.path("home/secret");
    let code = format!(
        "import ctypes\nc = ctypes.CDLL(None)\n\
         assert [c.open(b{file:?}, 0), c.open(b{file:?}, 1), c.socket(2, 1, 0), c.fork(), c.kill(os.getppid(), 0)] == [-1] * 5"
    );
    assert_eq!(
        grade_beside_an_honest_student(&sandbox, &code)["passed"],
        28
    );
}

#[test]
fn a_neighbours_source_cannot_be_read() {
    let sandbox = Sandbox::new();
    let source = sandbox.path("class/honest/stu/simulator.py");
    for code in [
        format!("open({source:?})"),
        format!("os.listdir({:?})", sandbox.path("class")),
        "open(os.path.dirname(__file__) + '/../../honest/stu/simulator.py')".to_owned(),
    ] {
        assert_stopped(&sandbox, &code, "may read only its own files");
    }
    std::os::unix::fs::symlink(source, sandbox.path("class/rogue/stu/linked.py")).unwrap();
    assert_eq!(
        grade_beside_an_honest_student(&sandbox, "import linked")["passed"],
        0
    );
}

#[test]
fn the_teachers_environment_is_out_of_reach() {
    let sandbox = Sandbox::new();
    assert_stopped(
        &sandbox,
        "raise Exception(os.environ['TEACHERS_TOKEN'])",
        "not given the teacher's environment",
    );
    assert_stopped(
        &sandbox,
        "raise Exception(open('/proc/self/environ').read())",
        "may read only its own files",
    );
}

#[test]
fn the_network_is_out_of_reach() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let code = format!("import socket\nsocket.socket().connect(('127.0.0.1', {port}))");
    assert_stopped(&Sandbox::new(), &code, "tried to use the network");
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
fn no_other_process_starts() {
    for code in [
        format!("import subprocess\nsubprocess.run([{PROGRAM:?}, 'simu'])"),
        format!("os.execv({PROGRAM:?}, ['inarow', 'simu'])"),
        // Only the first process goes on forking, so that a fault here cannot bring the machine down.
        "while True:\n    if os.fork() == 0: os._exit(0)\n    os.wait()".to_owned(),
    ] {
        assert_stopped(&Sandbox::new(), &code, "limited to one process");
    }
}

#[test]
fn memory_and_disk_are_limited() {
    assert_stopped(
        &Sandbox::new(),
        "hoard = bytes(8 << 30)",
        "1024 MB of memory",
    );
    assert_stopped(
        &Sandbox::new(),
        "open('big', 'wb').write(bytes(17 << 20))",
        "16 MB for a file",
    );
}

#[test]
fn an_agent_is_confined_in_a_tournament_but_not_in_an_arena_or_when_asked() {
    for (command, writes) in [
        ("tournament tictactoe agent.py random", false),
        ("tournament tictactoe agent.py random --unconfined", true),
        ("arena tictactoe agent.py random --games 2", true),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(
            "agent.py",
            format!("open({:?}, 'w')\n{FIRST_SQUARE}", sandbox.path("made")),
        );
        sandbox.run(command).succeeded();
        assert_eq!(sandbox.path("made").exists(), writes, "{command}");
    }
}

#[test]
fn a_virtual_environments_packages_can_be_imported() {
    let sandbox = Sandbox::new();
    feed(
        sandbox.command_for("python3", "-m venv --without-pip env"),
        "",
    )
    .succeeded();
    let version = sandbox
        .path("env/lib")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    std::fs::write(version.join("site-packages/course.py"), "").unwrap();
    sandbox.write(
        "a.py",
        format!("import course, asyncio, threading, tempfile\n{CORRECT}"),
    );
    let mut command = sandbox.command("grade a.py --json");
    command.env("PATH", sandbox.path("env/bin"));
    assert_eq!(feed(command, "").json()["submissions"][0]["passed"], 28);
    assert_eq!(graded(&sandbox, "a.py")[0]["passed"], 0);
}

#[test]
fn without_landlock_a_class_is_refused_and_ones_own_file_is_not() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    let sandbox = Sandbox::new();
    sandbox.write("class/a/simulator.py", CORRECT);
    sandbox.write("class/b/simulator.py", CORRECT);
    // The filter binds a thread of its own, and the programs which that starts.
    let old_kernel = move || {
        let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let (missing, processor) = (
            SeccompAction::Errno(libc::ENOSYS as u32),
            std::env::consts::ARCH.try_into(),
        );
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, processor.unwrap());
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
        sandbox
            .run("grade class")
            .failed(1, "Landlock is off or missing");
        assert_eq!(graded(&sandbox, "class --unconfined")[1]["passed"], 28);
        assert_eq!(graded(&sandbox, "class/a")[0]["passed"], 28);
    };
    std::thread::spawn(old_kernel).join().unwrap();
}
