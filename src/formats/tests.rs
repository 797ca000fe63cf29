use proptest::prelude::*;

use super::*;
use crate::games::{BySeat, ConcessionReason, Seat};
use crate::testing::{any_history, proptest_config};

fn any_record() -> impl Strategy<Value = Record> {
    let player = || {
        let kinds = prop::sample::select(vec!["human", "external", "4", "expert", "random"]);
        kinds.prop_map(|kind| Participant::parse(kind, crate::games::GameKind::Bingo).unwrap())
    };
    let name = || r#"|[A-Z][a-z五\]\\"'( ]{0,8}[a-z]"#;
    let details = (any::<Option<u64>>(), any::<bool>(), any::<bool>());
    (
        any_history(),
        [player(), player()],
        [name(), name()],
        details,
    )
        .prop_map(|(mut history, players, names, (id, assisted, resigns))| {
            if resigns && history.outcome().is_none() {
                let reason = ConcessionReason::Resignation;
                history.concede(Seat::Second, reason).unwrap();
            }
            Record {
                names: BySeat(names),
                id: id.map(|id| format!("{id:x}")),
                started: id.map(|_| "2026-03-14T09:26:53+07:00".to_owned()),
                assisted,
                ..Record::new(history, BySeat(players))
            }
        })
}

proptest! {
    #![proptest_config(proptest_config(300))]

    #[test]
    fn every_save_loads_to_the_same_game(record in any_record()) {
        let opened = read(save::write(&record).as_bytes(), &ReadOptions::default()).unwrap();
        prop_assert_eq!((opened.format, opened.record), (Format::Save, record));
    }
}
