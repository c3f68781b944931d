//! A scheduler beside a clock that has another calendar.

use clock_host::*;

use crate::support::*;

fn monthly(calendar: GameCalendar) -> Scheduler<()> {
    let mut agenda = Scheduler::new(calendar);
    (agenda.schedule_every(at(0), Recurrence::each_month(), CatchUp::Each, ())).unwrap();
    agenda
}

#[test]
fn any_frame_is_refused_and_nothing_changes() {
    let (mut host, world) = host_at(Rate::ONE);
    let mut agenda = monthly(GameCalendar::gregorian());
    for frame in [
        host.begin_process(0.0),
        host.begin_process(1.0 / 60.0),
        host.begin_engine_delta(secs(9_000_000)),
        host.begin_microseconds(1),
        host.begin_until(world, at(9_000_000)),
    ] {
        let mut frame = frame.unwrap();
        let before = (host.clone(), frame.clone(), agenda.clone());
        let error = host.next_event(&mut frame, world, &mut agenda).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Inconsistent);
        assert!(error.to_string().contains("another calendar"), "{error}");
        assert_eq!((host.clone(), frame, agenda.clone()), before);
    }
    let adopted = Timekeeper::from(host).adopt_events(world, &agenda, Follow::KeepDate);
    assert_eq!(kind(adopted), ErrorKind::Inconsistent);
}

#[test]
fn the_frame_goes_on_once_the_scheduler_has_followed() {
    let (mut host, world) = host_at(Rate::ONE);
    let mut agenda = monthly(host[world].calendar().clone());
    let mut frame = host.begin_until(world, at(40 * 86_400)).unwrap();
    let jump = host[world].set_calendar(GameCalendar::gregorian(), Keep::Timestamp);
    assert!(host.next_event(&mut frame, world, &mut agenda).is_err());

    let passed = agenda.follow(&jump.unwrap(), Follow::KeepDate).unwrap();
    assert_eq!(passed, []);
    let due = host.next_event(&mut frame, world, &mut agenda).unwrap();
    assert_eq!(due.map(|due| due.at()), Some(at(31 * 86_400)));
}
