//! What a patched calendar does to a running game.

use clock_host::*;

use crate::support::*;

fn with_months(names: &[&str]) -> GameCalendar {
    names
        .iter()
        .fold(GameCalendar::builder(), |builder, name| {
            builder.month(Month::new(*name, 20))
        })
        .build()
        .unwrap()
}

fn on(calendar: &GameCalendar, month: u32, day: u32) -> Timestamp {
    calendar
        .timestamp(Date::new(1, month, day), HoursTime::MIDNIGHT)
        .unwrap()
}

#[test]
fn a_kept_date_goes_by_the_months_name_where_that_is_clear() {
    for (old, new, month) in [
        (["Sun", "Ice"], ["Dust", "Sun", " ICE"], 3),
        (["Sun", "Ice"], ["Sun", "Snow", "Dust"], 2),
        (["Ice", "Ice"], ["Ice", "Sun", "Dust"], 2),
        (["Sun", "Ice"], ["Ice", "Sun", "Ice"], 2),
    ] {
        let (old, new) = (with_months(&old), with_months(&new));
        let mut clock = clock_at(old.clone(), on(&old, 2, 3));
        let mut agenda = Scheduler::new(old.clone());
        agenda.schedule_at(on(&old, 2, 13), "wedding");
        _ = agenda
            .follow(
                &clock.set_calendar(new.clone(), Keep::Date).unwrap(),
                Follow::KeepDate,
            )
            .unwrap();
        assert_eq!(
            (clock.now(), agenda.next_due()),
            (on(&new, month, 3), Some(on(&new, month, 13)))
        );
    }
}

#[test]
fn rent_that_was_due_before_a_patch_is_handed_back() {
    let old = with_months(&["Sun"]);
    for keep in [Follow::KeepDate, Follow::KeepRemaining] {
        let mut clock = clock_at(old.clone(), on(&old, 1, 4));
        let mut agenda = Scheduler::new(old.clone());
        let rent = agenda
            .schedule_every(
                Timestamp::EPOCH,
                Recurrence::daily(hour(9)),
                CatchUp::Each,
                (),
            )
            .unwrap();
        let jump = clock
            .set_calendar(with_months(&["Sol"]), Keep::Date)
            .unwrap();
        let unpaid = agenda.follow(&jump, keep).unwrap();
        let unpaid: Vec<_> = unpaid
            .iter()
            .map(|due| (due.id(), due.at(), 1 + due.missed()))
            .collect();
        let on_day = |day| (rent, on(&old, 1, day) + secs(9 * 3_600), 1);
        assert_eq!(unpaid, [1, 2, 3].map(on_day));
        assert_eq!(agenda.next_due(), Some(on(&old, 1, 4) + secs(9 * 3_600)));
    }
}

#[test]
fn the_error_names_the_event_that_cannot_follow() {
    let mut clock = GameClock::new(with_months(&["Sun"]));
    let mut agenda = Scheduler::new(clock.calendar().clone());
    agenda.schedule_at(at(5), "bread");
    let fair = agenda
        .schedule_every(
            at(0),
            Recurrence::yearly("Sun", 2, hour(9)),
            CatchUp::Each,
            "fair",
        )
        .unwrap();
    let jump = clock
        .set_calendar(with_months(&["Sol"]), Keep::Date)
        .unwrap();
    assert_eq!(
        agenda.follow(&jump, Follow::KeepDate).unwrap_err().event(),
        Some(fair)
    );
    agenda.cancel(fair);
    assert_eq!(
        agenda.follow(&jump, Follow::KeepDate),
        Ok(Unread::default())
    );
}

#[test]
fn a_calendar_that_replaces_the_default_reaches_a_loaded_clock() {
    let mut host = HostSettings::from_toml("clocks = [{ name = 'world' }]")
        .unwrap()
        .build()
        .unwrap();
    let calendars = [("Gregorian", with_months(&["Sun"]))];
    let patch = HostSettings::from_toml_with("clocks = [{ name = 'world' }]", calendars).unwrap();
    assert_eq!(patch.apply(&mut host, Keep::Timestamp).unwrap().len(), 1);
    assert_eq!(host, patch.build().unwrap());
}
