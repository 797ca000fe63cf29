//! An assistant's routine: from a course site's download to the sheet and the feedback.

use std::io::{Cursor, Write};

use encoding_rs::GBK;
use serde_json::Value;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::grade::{CORRECT, graded, named};
use crate::sandbox::{Sandbox, assert_has};

const AGENT: &str = include_str!("../../docs/examples/centre.py");

pub(crate) fn zip<N: AsRef<str>>(files: &[(N, Vec<u8>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default())
            .unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tar_gz(name: &str, content: &str) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(
        Vec::new(),
        Default::default(),
    ));
    let mut header = tar::Header::new_gnu();
    header.set_size(content.len() as u64);
    tar.append_data(&mut header, name, content.as_bytes())
        .unwrap();
    tar.into_inner().unwrap().finish().unwrap()
}

/// It fails at once, which keeps a test quick.
fn broken() -> Vec<u8> {
    b"def operation(:".to_vec()
}

fn names(class: &[Value]) -> Vec<&str> {
    class
        .iter()
        .map(|it| it["name"].as_str().unwrap())
        .collect()
}

fn row<'a>(sheet: &'a str, name: &str) -> &'a str {
    sheet.lines().find(|line| line.starts_with(name)).unwrap()
}

#[test]
fn one_command_gives_the_sheet_and_the_pages_and_a_regrade_changes_one_row() {
    let sandbox = Sandbox::new();
    let flawed = CORRECT.replace(", (1, -1)", "");
    sandbox.write(
        "download.zip",
        zip(&[
            (
                "Ann Wu_11_assignsubmission_file_/hw.zip",
                zip(&[("hw/inner.tar.gz", tar_gz("stu/simulator.py", &flawed))]),
            ),
            (
                "Bo Lee_12_assignsubmission_file_/work.rar",
                b"Rar!".to_vec(),
            ),
            ("Zed Ray_14_assignsubmission_file_/simulator.py", broken()),
            ("__MACOSX/._simulator.py", broken()),
        ]),
    );
    sandbox.write(
        "roster.csv",
        "Full name;ID number;score\nAnn Wu;2400011;=1+1\nBo Lee;2400012;b\nCy Ito;2400013;c\n",
    );
    sandbox.write(
        "weights.toml",
        "win-rising-diagonal = 73\nrandom_scripts = 0\nwin-at-the-edges = 0\nrectangular-boards = 0\ndraw = 4",
    );
    let flags = "--roster roster.csv --weights weights.toml --csv marks.csv --feedback pages";
    let ran = sandbox.run(&format!("grade download.zip {flags} --json"));
    for warning in [
        "Zed Ray: This submission matches nobody",
        "Bo Lee: download.zip",
        "work.rar was not opened",
        "nothing: Cy Ito",
    ] {
        assert_has(&ran.stderr, warning);
    }
    let class = ran.json()["submissions"].as_array().unwrap().clone();
    assert_eq!(names(&class), ["Ann Wu", "Bo Lee", "Cy Ito", "Zed Ray"]);
    assert_eq!(named(&class, "Ann Wu")["score"], 27.0);
    assert!(named(&class, "Cy Ito")["path"].is_null());
    let sheet = sandbox.read("marks.csv");
    assert_has(
        &sheet,
        "name,ID number,roster score,passed,total,percent,score,board-text",
    );
    assert_has(row(&sheet, "Ann Wu"), "Ann Wu,2400011,'=1+1,");
    assert_has(row(&sheet, "Cy Ito"), "Nothing was handed in.");
    let page = sandbox.read("pages/Ann Wu.txt");
    assert_has(&page, "Score: 27 of 100");
    assert!(
        ["Bo Lee", "Zed", "Cy Ito", "download.zip", "inarow-"]
            .iter()
            .all(|other| !page.contains(other)),
        "{page}"
    );
    assert_eq!(sandbox.path("pages").read_dir().unwrap().count(), 3);

    // The late student's archive goes by number, and not by name as the site's did.
    sandbox.write("2400012.zip", zip(&[("stu/simulator.py", CORRECT.into())]));
    let late = graded(&sandbox, &format!("2400012.zip {flags}"));
    assert_eq!(names(&late), ["Bo Lee", "Cy Ito"]);
    let again = sandbox.read("marks.csv");
    assert_has(row(&again, "Bo Lee"), "Bo Lee,2400012,b,28,28,100,100,");
    assert_eq!(
        again.replace(row(&again, "Bo Lee"), row(&sheet, "Bo Lee")),
        sheet
    );
    assert_has(&sandbox.read("pages/Bo Lee.txt"), "Score: 100 of 100");

    // Grading the download again loses neither that mark nor a teacher's remark.
    sandbox.write("pages/Ann Wu.txt", format!("Well done.\n{page}"));
    assert_has(
        &sandbox
            .run(&format!("grade download.zip {flags}"))
            .succeeded()
            .stderr,
        "has been edited",
    );
    assert_eq!(sandbox.read("marks.csv"), again);
    assert_has(&sandbox.read("pages/Ann Wu.txt"), "Well done.");
}

#[test]
fn an_old_download_does_not_undo_a_correction() {
    let sandbox = Sandbox::new();
    sandbox.write("class/ann/simulator.py", broken());
    sandbox.write("class/bo/simulator.py", broken());
    sandbox.write("late/ann/simulator.py", CORRECT);
    let grade = |path: &str| {
        let ran = sandbox.run(&format!("grade {path} --csv marks.csv --feedback pages"));
        (ran.succeeded().stderr, sandbox.read("marks.csv"))
    };
    let (_, first) = grade("class");
    let (_, corrected) = grade("late/ann");
    assert_has(row(&corrected, "ann"), "ann,28,");

    let (warnings, again) = grade("class");
    assert_has(&warnings, "ann has been corrected since");
    assert_eq!(again, corrected);
    assert_has(&sandbox.read("pages/ann.txt"), "Score: 100 of 100");

    sandbox.write("weights.toml", "draw = 4");
    let (_, weighted) = grade("class --weights weights.toml");
    assert!(row(&weighted, "ann").ends_with(",100"), "{weighted}");

    sandbox.write("marks.csv", &corrected);
    assert_eq!(grade("class/ann").1, first);
}

#[test]
fn the_first_format_of_the_versions_file_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("class/ann/simulator.py", "# early");
    sandbox.write("class/bo/simulator.py", "# only");
    sandbox.bring("tests/fixtures/grade-1/marks.csv");
    sandbox.bring("tests/fixtures/grade-1/.marks.csv.versions");
    let ran = sandbox.run("grade class --csv marks.csv").succeeded();
    assert_has(&ran.stderr, "ann has been corrected since");
    assert_has(row(&sandbox.read("marks.csv"), "ann"), "ann,28,");
}

#[test]
fn work_under_a_shared_name_never_lands_in_either_students_row() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "roster.csv",
        "First,Last,Number\nBo,Lee,2400011\nBo,Lee,2400012\nCy,Ito,2400013\n",
    );
    sandbox.write(
        "download.zip",
        zip(&["Bo Lee_1", "Bo Lee_2", "Cy Ito_3"].map(|who| {
            (
                format!("{who}_assignsubmission_file_/simulator.py"),
                broken(),
            )
        })),
    );
    sandbox.write("2400011/simulator.py", CORRECT);
    sandbox.write("Bo Lee/simulator.py", broken());
    let grade = |path| {
        sandbox
            .run(&format!(
                "grade {path} --roster roster.csv --csv marks.csv --feedback pages"
            ))
            .succeeded()
    };
    assert_has(
        &grade("download.zip").stderr,
        "any of these: Bo Lee 2400011; Bo Lee 2400012",
    );
    grade("2400011");
    let before = sandbox.read("marks.csv");
    assert_has(row(&before, "Bo Lee 2400011"), ",28,28,");
    assert_has(row(&before, "Bo Lee 2400012"), "2400012,,,");
    grade("'Bo Lee'");
    assert_eq!(
        sandbox
            .read("marks.csv")
            .strip_prefix(&before)
            .unwrap()
            .lines()
            .count(),
        1
    );
    assert_has(&sandbox.read("pages/Bo Lee 2400011.txt"), "Score: 100");
    assert!(!sandbox.read("pages/Bo Lee.txt").contains("2400011"));
}

#[test]
fn one_students_work_is_not_taken_for_a_class() {
    let sandbox = Sandbox::new();
    sandbox.write("2400011/hw.zip", zip(&[("simulator.py", broken())]));
    sandbox.write(
        "2400012.zip",
        zip(&["old/simulator.py", "new/simulator.py"].map(|name| (name, broken()))),
    );
    sandbox.write(
        "2400013.zip",
        zip(&["simulator.py", "IMG_2030_0102_a.png"].map(|name| (name, broken()))),
    );
    sandbox.write("late.zip", zip(&[("2400014/stu/simulator.py", broken())]));
    for (path, name) in [
        ("2400011", "2400011"),
        ("2400012.zip", "2400012"),
        ("2400013.zip", "2400013"),
        ("late.zip", "2400014"),
    ] {
        assert_eq!(names(&graded(&sandbox, path)), [name]);
    }
    let sections = ["a_1_2_simulator.py", "b_3_4_simulator.py"].map(|name| (name, broken()));
    sandbox.write("downloads/section.zip", zip(&sections));
    assert_eq!(names(&graded(&sandbox, "downloads")), ["a", "b"]);
}

#[test]
fn canvas_and_blackboard_downloads_read_alike_zipped_or_not() {
    let sandbox = Sandbox::new();
    let canvas = [
        "wuann_11_501_simulator-1.py",
        "leebo_LATE_12_502_simulator.py",
        "leebo_LATE_12_503_notes.txt",
    ];
    let blackboard = [
        "HW_1_wu_ann_attempt_2030-01-02-09-00-00_old.py",
        "HW_1_wu_ann_attempt_2030-01-03-09-00-00_simulator.py",
        "HW_1_leebo_attempt_2030-01-02-10-00-00_simulator.py",
        "HW_1_leebo_attempt_2030-01-02-10-00-00.txt",
    ];
    for (site, files, ann) in [
        ("canvas", &canvas[..], "wuann"),
        ("blackboard", &blackboard, "wu_ann"),
    ] {
        sandbox.write(
            &format!("{site}.zip"),
            zip(&Vec::from_iter(files.iter().map(|name| (name, broken())))),
        );
        files
            .iter()
            .for_each(|name| sandbox.write(&format!("{site}/{name}"), broken()));
        for path in [format!("{site}.zip"), site.to_owned()] {
            let class = graded(&sandbox, &path);
            assert_eq!(names(&class), ["leebo", ann]);
            assert_has(class[1]["path"].as_str().unwrap(), "_simulator");
        }
        assert_eq!(sandbox.path(site).read_dir().unwrap().count(), files.len());
    }
}

#[test]
fn names_from_chinese_windows_are_read_and_a_tournament_takes_the_download() {
    let sandbox = Sandbox::new();
    let students = ["2400011王小明", "2400012李大华"];
    // The library writes only Unicode, so each name is put in afterwards, in place of a stand-in.
    let stand_ins = ["2400011AAAAAA", "2400012BBBBBB"];
    let mut bytes =
        zip(&stand_ins.map(|name| (format!("class\\{name}\\stu\\agent.py"), AGENT.into())));
    for (stand_in, name) in stand_ins.iter().zip(students) {
        while let Some(at) = bytes
            .windows(stand_in.len())
            .position(|it| it == stand_in.as_bytes())
        {
            bytes[at..at + stand_in.len()].copy_from_slice(&GBK.encode(name).0);
        }
    }
    sandbox.write("class.zip", bytes);
    let command = "tournament gomoku class.zip --seed 1 --save-games games --json";
    let report = sandbox.run(command).json();
    let mut entered = names(report["standings"].as_array().unwrap());
    entered.sort();
    assert_eq!(entered, students);
    assert_has(
        &sandbox.run(command).stderr,
        "2 games in games are not played again",
    );
}

#[test]
fn unpacking_stays_inside_its_folder_and_within_its_limits() {
    let sandbox = Sandbox::new();
    let outside = sandbox.path("outside.py");
    let nested = (0..4).fold(zip(&[("simulator.py", broken())]), |inner, _| {
        zip(&[("again.zip", inner)])
    });
    let crowded = zip(&Vec::from_iter(
        (0..=10_000).map(|number| (number.to_string(), Vec::new())),
    ));
    sandbox.write(
        "class.zip",
        zip(&[
            (
                "climber.zip",
                zip(&[
                    ("../../../simulator.py", broken()),
                    (outside.to_str().unwrap(), Vec::new()),
                ]),
            ),
            ("crowded.zip", crowded),
            ("cut.zip", zip(&[("simulator.py", broken())])[..40].to_vec()),
            (
                "huge.zip",
                zip(&[("simulator.py", broken()), ("zeros.bin", vec![0; 65 << 20])]),
            ),
            ("nested.zip", nested),
        ]),
    );
    let class = graded(&sandbox, "class.zip");
    assert!(!outside.exists());
    assert!(
        named(&class, "climber")["path"]
            .as_str()
            .unwrap()
            .ends_with("simulator.py")
    );
    for (name, note) in [
        ("crowded", "10000 files"),
        ("cut", "damaged"),
        ("huge", "zeros.bin was left out"),
        ("nested", "inside 3 other"),
    ] {
        assert_has(&named(&class, name)["notes"].to_string(), note);
    }
    sandbox.write("bad.zip", "no archive");
    sandbox
        .run("grade bad.zip")
        .failed(1, "bad.zip was not opened");
}

#[test]
fn a_workbook_is_a_roster_too() {
    let sandbox = Sandbox::new();
    let cell = |place: &str, text: &str| {
        format!("<c r=\"{place}\" t=\"inlineStr\"><is><t>{text}</t></is></c>")
    };
    let rows = format!(
        "<row r=\"1\">{}{}</row><row r=\"2\"><c r=\"A2\"><v>203001234567</v></c>{}</row>",
        cell("A1", "id"),
        cell("B1", "姓名"),
        cell("B2", "王小明")
    );
    let relation = |kind: &str, target: &str| {
        format!("<Relationships><Relationship Id=\"r1\" Type=\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}\" Target=\"{target}\"/></Relationships>").into_bytes()
    };
    sandbox.write("roster.xlsx", zip(&[
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", br#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="a" r:id="r1"/></sheets></workbook>"#.to_vec()),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/a.xml")),
        ("xl/worksheets/a.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").into_bytes()),
    ]));
    sandbox.write("203001234567/simulator.py", broken());
    sandbox
        .run("grade 203001234567 --roster roster.xlsx --csv marks.csv")
        .succeeded();
    assert_has(&sandbox.read("marks.csv"), "203001234567,王小明,0,28");
}

#[test]
fn wrong_weights_and_a_sheet_that_is_the_roster_are_refused_before_grading() {
    let sandbox = Sandbox::new();
    sandbox.write("a/simulator.py", broken());
    for (weights, cause) in [
        ("win-in-row = 2", "win-in-a-row?"),
        ("draw = -1", "from 0"),
        ("draw = nan", "from 0"),
        ("draw 2", "ine 1"),
        ("letter-case = 1", "left open"),
    ] {
        sandbox.write("weights.toml", weights);
        sandbox
            .run("grade a --weights weights.toml")
            .failed(1, cause);
    }
    sandbox.write("roster.csv", "name\na\n");
    sandbox
        .run("grade a --roster roster.csv --csv roster.csv --force")
        .failed(2, "roster.csv");
    assert_eq!(sandbox.read("roster.csv"), "name\na\n");
}
