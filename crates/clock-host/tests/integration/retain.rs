//! Dropping many events at once, and ids as integers.

use std::panic::{AssertUnwindSafe, catch_unwind};

use clock_host::*;
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn retaining_is_cancelling_the_rest(
        events in prop::collection::vec((1..50i64, 0..3u8, any::<bool>()), 0..40),
        delivered in 0..10usize,
        until in 0..150i64,
    ) {
        let mut agenda = Scheduler::new(harbour());
        for (seconds, repeats, is_kept) in events {
            let rule = Recurrence::every(secs(seconds));
            match repeats {
                0 => agenda.schedule_at(at(seconds), is_kept),
                1 => agenda.schedule_every(at(0), rule, CatchUp::Each, is_kept).unwrap(),
                _ => agenda.schedule_every(at(0), rule, CatchUp::Latest, is_kept).unwrap(),
            };
        }
        // Stopping part-way leaves gaps, and backlogs that are folded.
        for _ in 0..delivered {
            _ = agenda.pop_due(at(100));
        }
        let mut cancelled = agenda.clone();
        let mut ids: Vec<EventId> = agenda.pending().map(|event| event.id()).collect();
        ids.sort();
        for event in agenda.pending().filter(|event| !event.payload()) {
            cancelled.cancel(event.id());
        }

        let mut asked = Vec::new();
        agenda.retain(|event| {
            asked.push(event.id());
            *event.payload()
        });
        prop_assert_eq!(asked, ids);
        prop_assert_eq!(&agenda, &cancelled);
        prop_assert_eq!((agenda.len(), agenda.next_due(), agenda.next_stop()), (cancelled.len(), cancelled.next_due(), cancelled.next_stop()));
        for until in [at(until), at(200)] {
            while let Some(due) = cancelled.pop_due(until) {
                prop_assert_eq!(agenda.pop_due(until), Some(due));
            }
            prop_assert_eq!(agenda.pop_due(until), None);
        }
    }
}

#[test]
fn a_test_that_panics_leaves_the_events_it_did_not_drop() {
    let mut agenda = Scheduler::new(harbour());
    for seconds in 1..=3 {
        agenda.schedule_at(at(seconds), seconds);
    }
    let keep = |event: Pending<'_, i64>| *event.payload() != 1 && panic!("a fault in the game");
    assert!(catch_unwind(AssertUnwindSafe(|| agenda.retain(keep))).is_err());
    assert_eq!(agenda.len(), 2);
    assert_eq!(drain(&mut agenda, at(9)), [(at(2), 2), (at(3), 3)]);
}

#[test]
fn an_id_is_a_positive_integer_and_nothing_else_is_an_id() {
    let mut agenda = Scheduler::new(harbour());
    let ids = ["a", "b"].map(|payload| agenda.schedule_at(at(1), payload));
    assert_eq!(ids.map(EventId::as_i64), [1, 2]);
    assert_eq!([1, 2].map(EventId::from_i64), ids.map(Some));
    assert_eq!([0, -1, i64::MIN].map(EventId::from_i64), [None; 3]);
    let never_given = EventId::from_i64(i64::MAX).unwrap();
    assert_eq!(
        (never_given.as_i64(), agenda.cancel(never_given)),
        (i64::MAX, None)
    );
}

#[test]
fn mapping_payloads_keeps_ids_times_and_rules() {
    fn agenda_of<E>([once, hourly]: [E; 2]) -> Scheduler<E> {
        let mut agenda = Scheduler::new(harbour());
        agenda.schedule_at(at(5), once);
        let rule = Recurrence::each_hour();
        agenda
            .schedule_every(at(0), rule, CatchUp::Latest, hourly)
            .unwrap();
        agenda
    }
    let parse = |texts| agenda_of::<&str>(texts).try_map(|event| event.payload().parse::<u8>());
    assert_eq!(parse(["1", "2"]), Ok(agenda_of([1, 2])));
    assert!(parse(["1", "two"]).is_err());
}
