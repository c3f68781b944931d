use std::collections::BTreeSet;

use clock_host::*;

use crate::support::*;

fn every(agenda: &mut Scheduler<char>, period: i64, catch_up: CatchUp, payload: char) -> EventId {
    agenda
        .schedule_every(at(0), Recurrence::every(secs(period)), catch_up, payload)
        .unwrap()
}

fn pop(agenda: &mut Scheduler<char>, until: i64) -> Option<(Timestamp, char, u64)> {
    agenda
        .pop_due(at(until))
        .map(|due| (due.at(), *due.payload(), due.missed()))
}

#[test]
fn an_event_is_due_at_its_moment_and_not_before() {
    let mut agenda = Scheduler::new(harbour());
    assert_eq!((agenda.next_due(), agenda.is_empty()), (None, true));
    let id = agenda.schedule_at(at(5), 'a');
    assert_eq!(
        (agenda.pop_due(at(5) - us(1)), agenda.is_empty()),
        (None, false)
    );
    let due = agenda.pop_due(at(5)).unwrap();
    assert_eq!(
        (due.at(), due.id(), due.missed(), due.into_payload()),
        (at(5), id, 0, 'a')
    );
    assert_eq!(
        (
            agenda.pop_due(Timestamp::MAX),
            agenda.cancel(id),
            agenda.get(id)
        ),
        (None, None, None)
    );
    assert_eq!(kind(agenda.reschedule(id, at(9))), ErrorKind::UnknownEvent);
    assert!(agenda.schedule_at(at(5), 'b') > id);
}

#[test]
fn ties_keep_the_order_of_scheduling_through_repeats_and_reschedules() {
    let mut agenda = Scheduler::new(harbour());
    let moved = agenda.schedule_at(at(99), 'a');
    every(&mut agenda, 10, CatchUp::Each, 'b');
    agenda.schedule_at(at(20), 'c');
    every(&mut agenda, 5, CatchUp::Latest, 'd');
    agenda.schedule_at(at(20), 'e');
    agenda.reschedule(moved, at(20)).unwrap();
    assert_eq!(
        drain(&mut agenda, at(20))
            .into_iter()
            .map(|(_, name)| name)
            .collect::<String>(),
        "babcde"
    );
}

#[test]
fn a_reschedule_to_the_same_moment_delivers_once() {
    let mut agenda = Scheduler::new(harbour());
    for id in [
        agenda.schedule_at(at(10), 'a'),
        every(&mut agenda, 10, CatchUp::Each, 'b'),
    ] {
        [10, 20, 10, 10]
            .into_iter()
            .for_each(|time| agenda.reschedule(id, at(time)).unwrap());
    }
    assert_eq!(
        drain(&mut agenda, at(20)),
        [(at(10), 'a'), (at(10), 'b'), (at(20), 'b')]
    );
}

#[test]
fn a_rescheduled_repeat_goes_on_by_its_rule() {
    let mut agenda = Scheduler::new(harbour());
    let minute = agenda
        .schedule_every(at(0), Recurrence::each_minute(), CatchUp::Each, 'm')
        .unwrap();
    for id in [minute, every(&mut agenda, 40, CatchUp::Each, 'e')] {
        agenda.reschedule(id, at(55)).unwrap();
    }
    assert_eq!(
        drain(&mut agenda, at(100)),
        [(at(55), 'm'), (at(55), 'e'), (at(80), 'm'), (at(95), 'e')]
    );
}

#[test]
fn a_folded_backlog_waits_its_turn() {
    let mut agenda = Scheduler::new(harbour());
    every(&mut agenda, 10, CatchUp::Latest, 'l');
    agenda.schedule_at(at(35), 'a');
    agenda.schedule_at(at(95), 'b');
    assert_eq!(pop(&mut agenda, 99), Some((at(35), 'a', 0)));
    assert_eq!(
        (agenda.next_due(), listed(&agenda)),
        (Some(at(10)), vec![(at(10), 'l'), (at(95), 'b')])
    );
    assert_eq!(
        [(); 3].map(|()| pop(&mut agenda, 99)),
        [Some((at(90), 'l', 8)), Some((at(95), 'b', 0)), None]
    );
    assert_eq!(pop(&mut agenda, 100), Some((at(100), 'l', 0)));
    assert_eq!(pop(&mut agenda, 120), Some((at(120), 'l', 1)));
}

#[test]
fn a_backlog_ends_where_the_next_poll_says() {
    for (until, expected) in [
        (9, None),
        (35, Some((at(30), 'l', 2))),
        (150, Some((at(150), 'l', 14))),
    ] {
        let mut agenda = Scheduler::new(harbour());
        every(&mut agenda, 10, CatchUp::Latest, 'l');
        agenda.schedule_at(at(35), 'a');
        assert_eq!(pop(&mut agenda, 100), Some((at(35), 'a', 0)));
        assert_eq!([(); 2].map(|()| pop(&mut agenda, until)), [expected, None]);
    }
}

#[test]
fn events_reach_both_ends_of_time() {
    let mut agenda = Scheduler::new(harbour());
    agenda.schedule_at(Timestamp::MAX, 'z');
    agenda
        .schedule_every(
            Timestamp::MIN,
            Recurrence::every(us(1)),
            CatchUp::Latest,
            'l',
        )
        .unwrap();
    agenda
        .schedule_every(
            Timestamp::MAX - us(3),
            Recurrence::every(us(2)),
            CatchUp::Each,
            'e',
        )
        .unwrap();
    agenda.schedule_at(Timestamp::MIN, 'a');
    let all = std::iter::from_fn(|| agenda.pop_due(Timestamp::MAX));
    assert!(
        all.map(|due| (due.at().as_micros(), *due.payload(), due.missed()))
            .eq([
                (i64::MIN, 'a', 0),
                (i64::MAX - 1, 'e', 0),
                (i64::MAX, 'z', 0),
                (i64::MAX, 'l', u64::MAX - 1),
            ])
    );
    assert!(agenda.is_empty());
}

#[test]
fn a_refused_rule_changes_nothing() {
    let mut agenda = Scheduler::new(harbour());
    for (after, rule, expected) in [
        (
            at(0),
            Recurrence::weekly("Friday", hour(0)),
            ErrorKind::UnknownName,
        ),
        (
            at(0),
            Recurrence::every(Micros::ZERO),
            ErrorKind::OutOfRange,
        ),
        (at(0), Recurrence::sunrise(), ErrorKind::NeverOccurs),
        (Timestamp::MAX, Recurrence::each_day(), ErrorKind::Overflow),
    ] {
        assert_eq!(
            kind(agenda.schedule_every(after, rule, CatchUp::Each, ())),
            expected
        );
    }
    assert_eq!(agenda, Scheduler::new(harbour()));
}

#[test]
fn a_difference_in_any_part_shows_in_equality_and_the_hash() {
    let make =
        |calendar: GameCalendar, spent_ids: usize, time: i64, catch_up: CatchUp, payload: char| {
            let mut agenda = Scheduler::new(calendar);
            agenda
                .schedule_every(at(time), Recurrence::every(secs(9)), catch_up, payload)
                .unwrap();
            for _ in 0..spent_ids {
                let id = agenda.schedule_at(at(0), '-');
                agenda.cancel(id);
            }
            agenda
        };
    let agenda = make(harbour(), 0, 0, CatchUp::Each, 'a');
    for other in [
        make(months_of(9), 0, 0, CatchUp::Each, 'a'),
        make(harbour(), 1, 0, CatchUp::Each, 'a'),
        make(harbour(), 0, 1, CatchUp::Each, 'a'),
        make(harbour(), 0, 0, CatchUp::Latest, 'a'),
        make(harbour(), 0, 0, CatchUp::Each, 'b'),
    ] {
        assert_ne!(other, agenda);
        assert_ne!(hash_of(&other), hash_of(&agenda));
    }
    assert!(format!("{agenda:?}").contains("payload: 'a'"));
}

/// So many that a cancel, a reschedule or an idle poll which looked at every event would not end.
#[test]
fn a_large_scheduler_agrees_with_a_sorted_set() {
    const COUNT: i64 = 100_000;
    let scattered = |seed: i64| at(seed * 7_919 % 30_011 - 15_000);
    let mut agenda = Scheduler::new(harbour());
    let ids: Vec<EventId> = (0..COUNT)
        .map(|index| agenda.schedule_at(scattered(index), index))
        .collect();
    let mut expected = BTreeSet::new();
    for (index, id) in (0..).zip(ids) {
        assert_eq!(agenda.pop_due(at(-15_001)), None);
        if index % 3 == 0 {
            assert_eq!(agenda.cancel(id), Some(index));
            agenda.schedule_at(scattered(index + 1), COUNT + index);
            expected.insert((scattered(index + 1), COUNT + index));
        } else {
            agenda.reschedule(id, scattered(index * 5)).unwrap();
            expected.insert((scattered(index * 5), index));
        }
    }
    assert!(drain(&mut agenda, at(15_011)).into_iter().eq(expected));
}

/// So many that folding every backlog anew for each delivery would not end.
#[test]
fn many_backlogs_are_each_folded_once() {
    const COUNT: i64 = 30_000;
    let mut agenda = Scheduler::new(harbour());
    for index in 0..COUNT {
        agenda
            .schedule_every(
                at(0) + us(index),
                Recurrence::every(secs(1)),
                CatchUp::Latest,
                index,
            )
            .unwrap();
    }
    let all = std::iter::from_fn(|| agenda.pop_due(at(10) + us(COUNT)));
    let expected = (0..COUNT).map(|index| (at(10) + us(index), index, 9));
    assert!(
        all.map(|due| (due.at(), *due.payload(), due.missed()))
            .eq(expected)
    );
}
