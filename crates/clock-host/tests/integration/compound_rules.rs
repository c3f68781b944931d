//! Rules made of timetables and of other rules, in a scheduler.

use clock_host::*;

use crate::support::*;

fn spring(day: i64, hour: i64) -> Timestamp {
    at(((day - 1) * 24 + hour) * 3_600)
}

fn agenda(rule: Recurrence, catch_up: CatchUp) -> Scheduler<()> {
    let mut agenda = Scheduler::new(GameCalendar::four_seasons());
    agenda.schedule_every(at(0), rule, catch_up, ()).unwrap();
    postcard::from_bytes(&postcard::to_allocvec(&agenda).unwrap()).unwrap()
}

fn daytime() -> Timetable {
    Timetable::new().hours(hour(9), hour(18))
}

#[test]
fn latest_folds_and_counts_what_the_whole_rule_gives() {
    for (rule, last, missed) in [
        (Recurrence::each_hour().during(daytime()), spring(4, 17), 35),
        (Recurrence::hourly(0).every_nth(10), spring(4, 18), 8),
        (
            Recurrence::each_day().offset(secs(-3_600)),
            spring(3, 23),
            2,
        ),
        (Recurrence::each_minutes(480), spring(4, 16), 10),
        (Recurrence::opens(daytime()), spring(4, 9), 3),
        (Recurrence::closes(daytime()), spring(4, 18), 3),
    ] {
        let mut agenda = agenda(rule, CatchUp::Latest);
        let due = agenda.pop_due(spring(4, 20)).unwrap();
        assert_eq!((due.at(), due.missed()), (last, missed));
        assert_eq!(agenda.pop_due(spring(4, 20)), None);
    }
}

#[test]
fn no_jump_shifts_a_rule_that_keeps_to_the_calendar() {
    let every_other_tuesday = Recurrence::weekly("Tuesday", hour(9)).every_nth(2);
    for keep in [Follow::KeepDate, Follow::KeepRemaining] {
        for (rule, forwards, backwards) in [
            (every_other_tuesday.clone(), spring(16, 9), spring(-12, 9)),
            (Recurrence::each_minutes(360), spring(5, 6), spring(-20, 6)),
            (
                Recurrence::each_hour().during(daytime()),
                spring(5, 9),
                spring(-20, 9),
            ),
            (
                Recurrence::closes(daytime()).offset(secs(3_600)),
                spring(5, 19),
                spring(-20, 19),
            ),
        ] {
            let (mut agenda, mut clock) = (
                agenda(rule, CatchUp::Each),
                GameClock::new(GameCalendar::four_seasons()),
            );
            for (to, next) in [(spring(5, 1), forwards), (spring(-20, 1), backwards)] {
                assert_eq!(
                    agenda.follow(&clock.set_now(to), keep),
                    Ok(Unread::default())
                );
                assert_eq!(agenda.next_due(), Some(next));
            }
        }
    }
}

#[test]
fn day_shares_and_a_start_follow_the_clock_face_when_the_date_turns_at_six() {
    let text = "pacing = 48
        calendars.farm = { day_starts = '6:00', months = [{ name = 'Spring', days = 28 }] }
        [[clocks]]
        name = 'world'
        calendar = 'farm'
        start = { day = 2 }
        day_shares = [{ from = '6:00', share = 21 }, { from = '18:00', share = 9 }]";
    let settings = HostSettings::from_toml(text).unwrap();
    assert_eq!(
        HostSettings::from_toml(&settings.to_toml().unwrap()).unwrap(),
        settings
    );
    let mut host = settings.build().unwrap();
    let world = host.clock_id("world").unwrap();
    assert_eq!(host[world].now(), spring(2, 0));
    host.process(secs(1_530)).unwrap();
    assert_eq!(host[world].date_time().to_string(), "0001-01-02 00:00:00");
}
