use clock_host::*;

use crate::support::*;

#[test]
fn messages_name_the_thing_and_the_cause() {
    let (mut host, world) = host_at(Rate::ONE);
    _ = host[world].set_now(Timestamp::MAX);
    let mut agenda = Scheduler::new(harbour());
    let gone = agenda.schedule_at(at(0), ());
    agenda.cancel(gone);
    agenda.schedule_at(thaw(25, 0), ());
    let patch = GameClock::new(harbour())
        .set_calendar(months_of(10), Keep::Date)
        .unwrap();
    let errors: [Error; _] = [
        host.process(f64::NAN).unwrap_err(),
        host.process(ms(-1)).unwrap_err(),
        host.process(ms(1)).unwrap_err(),
        host.process(1e18).unwrap_err(),
        host.drive_microseconds(u64::MAX).unwrap_err(),
        host[world].advance(ms(-1)).unwrap_err(),
        host[world].advance(ms(1)).unwrap_err(),
        host.add_clock("world", GameClock::default()).unwrap_err(),
        host.add_clock(" ", GameClock::default()).unwrap_err(),
        host.add_clock(&"x".repeat(257), GameClock::default())
            .unwrap_err(),
        clock_at(harbour(), thaw(25, 0))
            .set_calendar(months_of(10), Keep::Date)
            .unwrap_err(),
        agenda.reschedule(gone, at(0)).unwrap_err(),
        agenda
            .schedule_every(at(0), Recurrence::season("Spring"), CatchUp::Each, ())
            .unwrap_err(),
        agenda
            .schedule_every(Timestamp::MAX, Recurrence::each_day(), CatchUp::Each, ())
            .unwrap_err(),
        agenda.follow(&patch, Follow::KeepDate).unwrap_err(),
        agenda
            .follow(
                &GameClock::new(harbour()).set_now(Timestamp::MAX),
                Follow::KeepRemaining,
            )
            .unwrap_err(),
        Rate::new(1, 0).unwrap_err().into(),
        "fast".parse::<Rate>().unwrap_err().into(),
    ];
    assert!(errors.iter().all(|error| error.line().is_none()));
    insta::assert_snapshot!(
        "messages",
        errors
            .map(|error| format!("{:?}: {error}", error.kind()))
            .join("\n")
    );
}
