use clock_host::*;

use crate::support::*;

fn with_earth_units() -> GameCalendar {
    harbour()
        .to_builder()
        .units(CalendarUnits::EARTH)
        .build()
        .unwrap()
}

#[test]
fn keeping_dates_returns_the_one_shots_passed_in_order() {
    let mut agenda = Scheduler::new(harbour());
    let [_, at_the_target, early, _] = [
        (at(50) + us(1), 'a'),
        (at(50), 'b'),
        (at(20), 'c'),
        (at(70), 'd'),
    ]
    .map(|(at, name)| agenda.schedule_at(at, name));
    let passed = agenda
        .follow(&teleport(at(10), at(50)), Follow::KeepDate)
        .unwrap();
    let passed: Vec<_> = passed
        .iter()
        .map(|due| (due.id(), due.at(), due.missed(), *due.payload()))
        .collect();
    assert_eq!(
        passed,
        [(early, at(20), 0, 'c'), (at_the_target, at(50), 0, 'b')]
    );
    assert_eq!(listed(&agenda), [(at(50) + us(1), 'a'), (at(70), 'd')]);
}

#[test]
fn keeping_the_remaining_time_keeps_even_what_is_overdue() {
    let mut agenda = Scheduler::new(harbour());
    agenda.schedule_at(at(7), 'a');
    agenda.schedule_at(at(25), 'b');
    assert_eq!(
        agenda.follow(&teleport(at(10), at(-100)), Follow::KeepRemaining),
        Ok(Unread::default())
    );
    assert_eq!(listed(&agenda), [(at(-103), 'a'), (at(-85), 'b')]);
}

#[test]
fn a_repeat_keeps_its_beat_or_its_wait_and_a_calendar_rule_keeps_its_time() {
    for (follow, to, beat, minute) in [
        (Follow::KeepDate, 1_000, 1_003, 1_040),
        (Follow::KeepDate, 1_003, 1_103, 1_040),
        (Follow::KeepDate, -250, -197, -240),
        (Follow::KeepRemaining, 1_000, 1_093, 1_040),
        (Follow::KeepRemaining, -250, -157, -240),
    ] {
        let mut agenda = Scheduler::new(harbour());
        let ids = [Recurrence::every(secs(100)), Recurrence::each_minute()].map(|rule| {
            agenda
                .schedule_every(at(3), rule, CatchUp::Each, ())
                .unwrap()
        });
        assert_eq!(
            agenda.follow(&teleport(at(10), at(to)), follow),
            Ok(Unread::default())
        );
        assert_eq!(
            ids.map(|id| agenda.get(id).unwrap().at()),
            [at(beat), at(minute)],
            "{follow:?} to {to}"
        );
    }
}

#[test]
fn a_jump_does_not_start_a_rule_early() {
    for (follow, from, to, first_day) in [
        (Follow::KeepDate, 1, 3, 10),
        (Follow::KeepDate, 1, 20, 20),
        (Follow::KeepRemaining, 1, 3, 12),
        // It has just begun, so it goes back with the clock.
        (Follow::KeepDate, 10, 3, 3),
    ] {
        let mut agenda = Scheduler::new(harbour());
        agenda
            .schedule_every(thaw(10, 0), Recurrence::daily(hour(5)), CatchUp::Each, ())
            .unwrap();
        _ = agenda
            .follow(&teleport(thaw(from, 0), thaw(to, 0)), follow)
            .unwrap();
        assert_eq!(
            agenda.next_due(),
            Some(thaw(first_day, 5)),
            "{follow:?} from {from} to {to}"
        );
    }
}

#[test]
fn a_new_calendar_keeps_dates_and_rebinds_rules() {
    let mut agenda = Scheduler::new(harbour());
    agenda.schedule_at(thaw(13, 12), "wedding");
    agenda
        .schedule_every(
            thaw(2, 0),
            Recurrence::daily(hour(5)),
            CatchUp::Each,
            "bell",
        )
        .unwrap();
    let jump = clock_at(harbour(), thaw(2, 1))
        .set_calendar(with_earth_units(), Keep::Date)
        .unwrap();
    _ = agenda.follow(&jump, Follow::KeepDate).unwrap();

    let earth = |day: i64, hour: i64| at((day - 1) * 86_400 + hour * 3_600);
    assert_eq!(agenda.calendar(), &with_earth_units());
    assert_eq!(
        drain(&mut agenda, earth(3, 6)),
        [(earth(2, 5), "bell"), (earth(3, 5), "bell")]
    );
    assert_eq!(listed(&agenda)[1], (earth(13, 12), "wedding"));
}

#[test]
fn a_postponed_repeat_keeps_its_date_when_the_units_change() {
    let calendars = [
        (harbour(), with_earth_units()),
        (with_earth_units(), harbour()),
    ];
    for ((old, new), rule) in calendars.iter().flat_map(|pair| {
        [
            Recurrence::every(secs(60)),
            Recurrence::each_minute(),
            Recurrence::daily(hour(6)),
        ]
        .map(|rule| (pair, rule))
    }) {
        let morning =
            |calendar: &GameCalendar| calendar.timestamp(Date::new(1, 1, 9), hour(6)).unwrap();
        let mut agenda = Scheduler::new(old.clone());
        let id = agenda
            .schedule_every(at(0), rule.clone(), CatchUp::Each, ())
            .unwrap();
        agenda.reschedule(id, morning(old)).unwrap();
        let jump = GameClock::new(old.clone())
            .set_calendar(new.clone(), Keep::Date)
            .unwrap();
        _ = agenda.follow(&jump, Follow::KeepDate).unwrap();
        assert_eq!(
            agenda.next_due(),
            Some(morning(new)),
            "{rule:?} to {:?}",
            new.units()
        );
    }
}

#[test]
fn a_snoozed_occurrence_comes_along_unless_it_is_jumped_over() {
    for (follow, to, expected) in [
        (Follow::KeepDate, thaw(1, 6), [thaw(1, 7), thaw(2, 5)]),
        (Follow::KeepDate, thaw(1, 7), [thaw(2, 5), thaw(3, 5)]),
        (
            Follow::KeepRemaining,
            thaw(4, 10),
            [thaw(4, 12), thaw(5, 5)],
        ),
    ] {
        let mut agenda = Scheduler::new(harbour());
        let alarm = agenda
            .schedule_every(at(0), Recurrence::daily(hour(5)), CatchUp::Each, ())
            .unwrap();
        agenda.reschedule(alarm, thaw(1, 7)).unwrap();
        _ = agenda.follow(&teleport(thaw(1, 5), to), follow).unwrap();
        assert_eq!(
            drain(&mut agenda, expected[1]),
            expected.map(|at| (at, ())),
            "{follow:?}"
        );
    }
}

#[test]
fn a_snoozed_occurrence_that_is_already_due_stays_behind() {
    for (from, expected) in [(thaw(2, 7) - us(1), thaw(2, 7)), (thaw(2, 7), thaw(1, 5))] {
        let mut agenda = Scheduler::new(harbour());
        let alarm = agenda
            .schedule_every(at(0), Recurrence::daily(hour(5)), CatchUp::Each, ())
            .unwrap();
        agenda.reschedule(alarm, thaw(2, 7)).unwrap();
        _ = agenda
            .follow(&teleport(from, thaw(1, 0)), Follow::KeepDate)
            .unwrap();
        assert_eq!(agenda.next_due(), Some(expected), "from {from}");
    }
}

#[test]
fn a_follow_that_fails_changes_nothing() {
    let mut agenda = Scheduler::new(harbour());
    agenda.schedule_at(thaw(1, 1), ());
    agenda.schedule_at(thaw(25, 0), ());
    agenda
        .schedule_every(at(0), Recurrence::festival("Regatta"), CatchUp::Each, ())
        .unwrap();
    let before = agenda.clone();
    let patch = GameClock::new(harbour())
        .set_calendar(months_of(10), Keep::Date)
        .unwrap();
    assert_eq!(
        kind(agenda.follow(&patch, Follow::KeepDate)),
        ErrorKind::OutOfRange
    );
    assert_eq!(
        kind(agenda.follow(&patch, Follow::KeepRemaining)),
        ErrorKind::UnknownName
    );
    for follow in [Follow::KeepDate, Follow::KeepRemaining] {
        assert_eq!(
            kind(agenda.follow(&teleport(at(0), Timestamp::MAX), follow)),
            ErrorKind::Overflow
        );
    }
    assert_eq!(agenda, before);
}

#[test]
fn a_jump_can_be_longer_than_any_span() {
    let mut agenda = Scheduler::new(harbour());
    agenda.schedule_at(Timestamp::MIN + us(5), ());
    _ = agenda
        .follow(
            &teleport(Timestamp::MIN, Timestamp::MAX - us(5)),
            Follow::KeepRemaining,
        )
        .unwrap();
    assert_eq!(agenda.next_due(), Some(Timestamp::MAX));
}
