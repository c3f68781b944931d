//! Results that hold events or time. Each `expect` is an error unless the compiler warns.

#![deny(unfulfilled_lint_expectations)]

use std::time::Duration;

use clock_host::*;

use crate::support::*;

#[test]
fn jumps_and_what_they_pass_are_warned_of() -> Result<(), Error> {
    let (mut host, world) = host_at(Rate::ONE);
    let (mut agenda, settings) = (Scheduler::<()>::new(harbour()), HostSettings::new());
    #[expect(unused_must_use)]
    host[world].set_now(at(5));
    #[expect(unused_must_use)]
    host[world].set_calendar(months_of(10), Keep::Timestamp)?;
    #[expect(unused_must_use)]
    settings.apply(&mut host, Keep::Date)?;
    #[expect(unused_must_use)]
    settings.apply_on_load(&mut host)?;

    let jump = host[world].set_now(at(9));
    #[expect(unused_must_use)]
    agenda.follow(&jump, Follow::KeepDate)?;
    #[expect(unused_must_use)]
    agenda.follow(&jump, Follow::KeepDate).unwrap();
    #[expect(unused_must_use)]
    agenda.follow_or_drop(&jump, Follow::KeepDate);
    assert_eq!(agenda.calendar(), &months_of(10));
    Ok(())
}

#[test]
fn frames_are_warned_of() -> Result<(), Error> {
    let (mut host, world) = host_at(Rate::ONE);
    let (mut last_seen, hour) = (LastSeen::new(Duration::ZERO), Duration::from_secs(3_600));
    #[expect(unused_must_use)]
    host.begin_process(1.0)?;
    #[expect(unused_must_use)]
    host.begin_until(world, at(9)).unwrap();
    #[expect(unused_must_use)]
    host.begin_time_away(&mut last_seen, hour, hour);
    assert_eq!(host[world].now(), at(0));
    Ok(())
}

#[test]
fn events_and_reports_are_warned_of() -> Result<(), Error> {
    let mut agenda = Scheduler::new(harbour());
    let _ids = [1, 2].map(|second| agenda.schedule_at(at(second), ()));
    #[expect(unused_must_use)]
    agenda.pop_due(at(2));
    #[expect(unused_must_use)]
    agenda.pop_due(at(2)).unwrap();

    let mut time = Timekeeper::new(&HostSettings::new())?;
    time.schedule(When::at(at(1)), ())?;
    #[expect(unused_must_use)]
    time.jump(time.main_id(), at(2))?;
    #[expect(unused_must_use)]
    time.next_event()?.unwrap();
    assert!(agenda.is_empty() && time.next_event()?.is_none());
    Ok(())
}
