//! The names that course sites give to the files in a download.

use super::directory::is_number;

/// A file's or a folder's name, taken apart.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct SiteName<'a> {
    pub(super) student: &'a str,
    /// The site's number for the student. Blackboard gives none.
    pub(super) id: &'a str,
    /// Blackboard's time of the attempt, which sorts as text.
    pub(super) attempt: &'a str,
    /// The name that the student gave the file. It is empty for a folder or a receipt.
    pub(super) file: &'a str,
}

impl<'a> SiteName<'a> {
    /// `title` is the assignment's, with its `_`, if that is known.
    pub(super) fn parse(name: &'a str, title: &str) -> Option<Self> {
        Self::moodle(name)
            .or_else(|| Self::blackboard(name, title))
            .or_else(|| Self::canvas(name))
    }

    /// `Bo Lee_1234567_assignsubmission_file_`, which may go on with the file's name.
    fn moodle(name: &'a str) -> Option<Self> {
        let (who, rest) = name.split_once("_assignsubmission_")?;
        let (student, id) = who
            .rsplit_once('_')
            .filter(|(_, id)| is_number(id))
            .unwrap_or((who, ""));
        let file = rest.split_once('_').map_or("", |(_, file)| file);
        Some(Self {
            student,
            id,
            attempt: "",
            file,
        })
    }

    /// `Homework 1_blee_attempt_2030-01-02-09-00-00_simulator.py`.
    fn blackboard(name: &'a str, title: &str) -> Option<Self> {
        let (who, attempt, rest) = split_at_attempt(name)?;
        let student = who
            .strip_prefix(title)
            .filter(|rest| !title.is_empty() && !rest.is_empty());
        let student = student.or(who.rsplit('_').next())?;
        Some(Self {
            student,
            id: "",
            attempt,
            file: rest.strip_prefix('_').unwrap_or(""),
        })
    }

    /// `leebo_LATE_340934_208490284_simulator.py`, with the numbers of the student and of the file.
    fn canvas(name: &'a str) -> Option<Self> {
        let (student, rest) = name.split_once('_')?;
        let rest = rest
            .strip_prefix("LATE_")
            .or(rest.strip_prefix("late_"))
            .unwrap_or(rest);
        let (id, rest) = rest.split_once('_')?;
        let (upload, file) = rest.split_once('_').unwrap_or((rest, ""));
        let is_upload =
            is_number(upload) && !file.is_empty() || ["text.html", "link.html"].contains(&upload);
        (is_number(id) && is_upload && !is_number(student)).then_some(Self {
            student,
            id,
            attempt: "",
            file,
        })
    }
}

/// What stands before Blackboard's `_attempt_`, the time after it, and the rest. The word is
/// translated in other languages, so only the time is looked for.
fn split_at_attempt(name: &str) -> Option<(&str, &str, &str)> {
    const TIME: &str = "0000-00-00-00-00-00";
    name.match_indices('_').find_map(|(at, _)| {
        let (time, rest) = name[at + 1..].split_at_checked(TIME.len())?;
        let fits =
            |(seen, wanted): (u8, u8)| seen == wanted || wanted == b'0' && seen.is_ascii_digit();
        let (who, _) = name[..at]
            .rsplit_once('_')
            .filter(|_| time.bytes().zip(TIME.bytes()).all(fits))?;
        who.contains('_').then_some((who, time, rest))
    })
}

/// Whether Canvas has marked the file of this name as late.
pub(super) fn is_late(name: &str) -> bool {
    let word = name.split('_').nth(1).unwrap_or_default();
    word.eq_ignore_ascii_case("late") && SiteName::canvas(name).is_some()
}

/// The start that Blackboard's `names` share, up to a `_`. Both a title and a user's name may hold
/// that sign, so it takes two students to tell where the title ends.
pub(super) fn shared_title(names: &[String]) -> &str {
    let starts = Vec::from_iter(
        names
            .iter()
            .filter_map(|name| Some(split_at_attempt(name)?.0)),
    );
    let first = starts.first().copied().unwrap_or_default();
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    titles
        .find(|title| starts.iter().all(|start| start.starts_with(title)))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sites_name_gives_the_student_and_the_file() {
        for (name, parts) in [
            ("Bo Lee_123_assignsubmission_file_", "Bo Lee|123|"),
            ("王小明_123_assignsubmission_file", "王小明|123|"),
            (
                "Bo_Lee_123_assignsubmission_file_my_hw.zip",
                "Bo_Lee|123|my_hw.zip",
            ),
            ("leebo_34_2084_simulator-1.py", "leebo|34|simulator-1.py"),
            ("leebo_LATE_34_2084_a_b.zip", "leebo|34|a_b.zip"),
            ("leebo_34_text.html", "leebo|34|"),
            (
                "HW_1_blee_attempt_2030-01-02-09-00-00_hw.zip",
                "blee||hw.zip",
            ),
            ("作业_2400017_尝试_2030-01-02-09-00-00.txt", "2400017||"),
            ("2400017_王小明.zip", ""),
            ("2400017_1_2_hw.zip", ""),
        ] {
            let found = SiteName::parse(name, "").map(|it| [it.student, it.id, it.file].join("|"));
            assert_eq!(found.unwrap_or_default(), parts, "{name}");
        }
    }

    #[test]
    fn a_users_name_may_hold_an_underscore() {
        let names =
            ["HW_1_bo_lee", "HW_1_ann"].map(|who| format!("{who}_attempt_2030-01-02-09-00-00.txt"));
        assert_eq!(
            SiteName::parse(&names[0], shared_title(&names))
                .unwrap()
                .student,
            "bo_lee"
        );
    }
}
