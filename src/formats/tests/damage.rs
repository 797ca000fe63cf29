//! Damaged input, and what every reader owes it.

use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::foreign::{LINK, PLAYOK, RIF, SGF_TREE, library};
use super::{OVERLINE, PSQ, SAVES, SGF, SWAP2, TREE};
use crate::formats::{Format, ReadOptions, read, save, write};
use crate::testing::proptest_config;
use crate::text::{Phrase, ToPhrase};

/// A sound file with some of its bytes replaced, dropped or doubled, and perhaps its end cut.
pub(super) fn damaged<T: AsRef<[u8]>>(samples: &[T]) -> impl Strategy<Value = Vec<u8>> + use<T> {
    let samples = Vec::from_iter(samples.iter().map(|sample| sample.as_ref().to_vec()));
    let byte = prop_oneof![
        any::<u8>(),
        prop::sample::select(b"()[];:,\\\"=-09az \n\x1b<>&/%".to_vec())
    ];
    let edits = prop::collection::vec((any::<Index>(), 0..3usize, byte), 0..4);
    let cut = prop::option::weighted(0.2, any::<Index>());
    (prop::sample::select(samples), edits, cut).prop_map(|(mut bytes, edits, cut)| {
        for (at, copies, byte) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..=at, vec![byte; copies]);
        }
        bytes.truncate(cut.map_or(bytes.len(), |cut| cut.index(bytes.len())));
        bytes
    })
}

/// The file gives a game that can be kept, or an error, and either is safe to print.
fn assert_harmless(bytes: &[u8]) {
    let options = ReadOptions {
        lists: true,
        ..ReadOptions::default()
    };
    let said = match read(bytes, &options) {
        Ok(opened) => {
            let mut record = opened.document.record;
            // A save does not repeat what its board shows.
            record.stated = record.stated_result_only();
            // Any game that is kept gets a date, without which its times are left out.
            record.started.get_or_insert_with(|| "2026".into());
            assert_eq!(
                save::read(&save::write(&record.clone().into())).unwrap(),
                record.clone().into()
            );
            if let Ok(sgf) = write(&record.clone().into(), Format::Sgf) {
                read(&sgf.bytes, &options).unwrap();
            }
            let notes = Phrase::list(&opened.notes, " ").in_english();
            notes + &record.names.0.concat() + &record.details.event
        }
        Err(error) => error.in_english(),
    };
    assert!(!said.contains(char::is_control), "{said:?}");
}

fn samples_by_reader() -> [Vec<Vec<u8>>; 6] {
    let all = |texts: &[&str]| Vec::from_iter(texts.iter().map(|text| text.as_bytes().to_vec()));
    [
        all(&[SAVES[0], SAVES[1], SAVES[2], TREE, SWAP2]),
        all(&[PSQ]),
        all(&[SGF, SGF_TREE]),
        all(&[OVERLINE, PLAYOK, LINK, "h8 i9 j10 1-0\nd4 e5 f4\n"]),
        all(&[RIF]),
        vec![library()],
    ]
}

#[test]
fn each_reader_bears_damage() {
    for samples in samples_by_reader() {
        let harmless = |bytes: Vec<u8>| {
            assert_harmless(&bytes);
            Ok(())
        };
        TestRunner::new(proptest_config(1000))
            .run(&damaged(&samples), harmless)
            .unwrap();
    }
}

/// Damage builds on damage: whatever still opens may become a sample itself.
#[test]
#[ignore = "fuzzes each reader for INAROW_FUZZ_SECONDS"]
fn fuzz_each_reader() {
    const MAX_SAMPLES: usize = 64;
    let seconds = std::env::var("INAROW_FUZZ_SECONDS").map_or(10, |text| text.parse().unwrap());
    std::thread::scope(|scope| {
        for (reader, sound) in samples_by_reader().into_iter().enumerate() {
            scope.spawn(move || {
                let (mut runner, mut samples) = (TestRunner::default(), sound.clone());
                let (started, mut tried, mut slowest) = (Instant::now(), 0, Duration::ZERO);
                while started.elapsed() < Duration::from_secs(seconds) {
                    let bytes = damaged(&samples).new_tree(&mut runner).unwrap().current();
                    let began = Instant::now();
                    let ran = std::panic::catch_unwind(|| assert_harmless(&bytes));
                    assert!(ran.is_ok(), "{}", bytes.escape_ascii());
                    (tried, slowest) = (tried + 1, slowest.max(began.elapsed()));
                    if bytes.len() > 8 && read(&bytes, &ReadOptions::default()).is_ok() {
                        samples.push(bytes);
                    }
                    if samples.len() > MAX_SAMPLES {
                        samples.remove(sound.len());
                    }
                }
                println!("reader {reader}: {tried} files, the slowest in {slowest:.1?}");
            });
        }
    });
}
