//! What students' submissions are called.

use std::collections::HashSet;
use std::path::{self, Component, Path};

use super::is_python_file;
use crate::text::printable_name;

/// The folder that holds a student's modules.
pub(crate) const STUDENT_PACKAGE: &str = "stu";
/// What the assignment calls those modules.
pub(crate) const AGENT_FILE: &str = "agent.py";
pub(crate) const SIMULATOR_FILE: &str = "simulator.py";

/// Names each file or folder by the part of its path that differs from the others'.
pub(crate) fn submission_names(paths: &[impl AsRef<Path>]) -> Vec<String> {
    let mut all: Vec<Vec<String>> = paths.iter().map(|path| parts(path.as_ref())).collect();
    // Drop the parts that all paths share, first at the front and then at the back. One part always
    // stays.
    for _ in 0..2 {
        while all
            .iter()
            .all(|parts| parts.len() > 1 && parts[0] == all[0][0])
            && !all.is_empty()
        {
            all.iter_mut().for_each(|parts| drop(parts.remove(0)));
        }
        all.iter_mut().for_each(|parts| parts.reverse());
    }
    let name = |parts: &Vec<String>| printable_name(&parts.join("/"));
    all.iter().map(name).collect()
}

/// The parts of the absolute path, without the `stu/simulator.py` that all students share.
fn parts(path: &Path) -> Vec<String> {
    let mut parts = Vec::new();
    for component in path::absolute(path).as_deref().unwrap_or(path).components() {
        match component {
            Component::Normal(part) => parts.push(part.to_string_lossy().into_owned()),
            Component::ParentDir => drop(parts.pop()),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    for dictated in [&[AGENT_FILE, SIMULATOR_FILE][..], &[STUDENT_PACKAGE]] {
        let is_spare = parts.len() > 1;
        parts.pop_if(|last| is_spare && dictated.contains(&last.as_str()));
    }
    if let Some(last) = parts
        .last_mut()
        .filter(|last| is_python_file(Path::new(last)))
    {
        last.truncate(last.len() - ".py".len());
    }
    parts
}

/// The same names, with `(2)`, `(3)`, ... after those that repeat.
pub(crate) fn numbered_duplicates(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let unique = |name: String| {
        let copies = (2..).map(|copy| format!("{name} ({copy})"));
        let mut candidates = std::iter::once(name.clone()).chain(copies);
        let free = candidates.find(|candidate| taken.insert(candidate.clone()));
        free.expect("the copies never run out")
    };
    names.into_iter().map(unique).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_part_of_the_path_that_differs() {
        for (paths, names) in [
            ("class/17/stu/agent.py class/18/stu/agent.py", "17 18"),
            ("class/17/stu/agent.py", "17"),
            (
                "class/17/stu/../../18/simulator.py ./class/小明/",
                "18 小明",
            ),
            ("a/17/hw/stu/agent.py b/17/hw/stu/agent.py", "a b"),
            (
                "am/17/agent.py am/18/agent.py pm/17/agent.py",
                "am/17 am/18 pm/17",
            ),
            ("bots/old.py bots/new.py", "old new"),
            ("17/bot.py 18/bot.py", "17 18"),
            ("17/agent.py 17/agent.py", "17 17"),
        ] {
            let paths: Vec<&str> = paths.split(' ').collect();
            assert_eq!(submission_names(&paths).join(" "), names);
        }
    }

    #[test]
    fn no_two_names_are_the_same() {
        let names = numbered_duplicates(["a", "a (2)", "a", "b"].map(String::from));
        assert_eq!(names, ["a", "a (2)", "a (3)", "b"]);
    }
}
