use encoding_rs::GBK;

use super::*;

/// Each row of the sheet: its name, and the submissions that went to it.
fn matched(roster: &[u8], names: &[&str]) -> Vec<String> {
    let submission = |&name: &&str| Submission {
        name: crate::classroom::site_name::SiteName::parse(name, "")
            .map_or(name, |it| it.student)
            .to_owned(),
        place: Some(name.into()),
        ..Submission::default()
    };
    let mut roster = Roster::read(roster, Language::English).unwrap();
    let class = roster
        .match_up(names.iter().map(submission).collect())
        .unwrap();
    let mark = |it: &Submission| match (it.is_missing(), it.roster_row) {
        (true, _) => "-",
        (_, None) => "?",
        _ => "+",
    };
    class
        .iter()
        .map(|it| format!("{}{}", mark(it), it.name))
        .collect()
}

#[test]
fn a_roster_reads_alike_however_it_was_saved() {
    let plain = "学号,姓名,班级\n0240016,王小明,一班\n0240017,\"Lee, Bo\",二班\n";
    let tabs = "\u{feff}学号\t姓名\t班级\r\n0240016\t王小明\t一班\r\n0240017\tLee, Bo\t二班\r\n";
    let untidy = "sep=;\nAutumn 2030;;;\n;;;\n学号;姓名;班级;\n=\"0240016\"; 王小明 ;一班;\n'0240017;Lee, Bo;二班;\n;;;\n";
    let utf_16 = Vec::from_iter(tabs.encode_utf16().flat_map(u16::to_le_bytes));
    let headless = plain.split_once('\n').unwrap().1;
    for bytes in [
        plain.as_bytes(),
        &GBK.encode(plain).0,
        &utf_16,
        untidy.as_bytes(),
        headless.as_bytes(),
    ] {
        assert_eq!(
            matched(bytes, &["0240017", "999"]),
            ["-0240016", "+0240017", "?999"]
        );
    }
    assert_eq!(
        matched(b"id\n240016.0\n240017\n", &["0240017"]),
        ["-240016", "+0240017"]
    );
}

#[test]
fn a_student_is_found_by_whatever_the_site_calls_them() {
    let roster = "First name,Last name,ID number,Email\nBo,Lee,2400017,blee@example.org\nJosé,Ruiz,2400018,jr@example.org\n".as_bytes();
    for (name, expected) in [
        ("Bo Lee_77_assignsubmission_file_", "+Bo Lee"),
        ("leebo_LATE_55_66_a.py", "+Bo Lee"),
        (
            "HW_blee_attempt_2030-01-02-09-00-00_a.py",
            "+blee@example.org",
        ),
        ("hw1_2400017李波", "+2400017"),
    ] {
        assert_eq!(matched(roster, &[name])[0], expected);
    }
    assert_eq!(matched(roster, &["Jose\u{301} Ruiz"])[1], "+José Ruiz");
    assert_eq!(matched(roster, &["Zed Lee"])[2], "?Zed Lee");
}

#[test]
fn nobody_is_given_a_namesakes_or_a_friends_work() {
    let roster = "id,name\n2400016,张伟\n2400017,张伟\n".as_bytes();
    assert_eq!(
        matched(roster, &["张伟"]),
        ["-2400016", "-2400017", "?张伟"]
    );
    assert_eq!(
        matched(
            "id,name\n2400016,张伟\n2400017,张伟\n2400018,王芳\n".as_bytes(),
            &["王芳"]
        ),
        ["-张伟 2400016", "-张伟 2400017", "+王芳"]
    );
    assert_eq!(
        matched(
            b"Identifier,Full name\nParticipant 502,Bo Lee\nParticipant 503,Bo Lee",
            &["Bo Lee_503_assignsubmission_file_"]
        ),
        ["-Participant 502", "+Participant 503"]
    );
    assert_eq!(
        matched(roster, &["2400016", "copy of 2400016"]),
        ["+2400016", "-2400017", "?copy of 2400016"]
    );
}

#[test]
fn numbers_that_excel_has_rounded_are_refused() {
    let mut roster = Roster::read(b"id\n2.03001E+11\n2.03002E+11\n", Language::English).unwrap();
    assert!(roster.match_up(Vec::new()).is_err());
}
