//! The next few events are the first of all of them, which are found by sorting.

use clock_host::{CatchUp, HostSettings, Micros, Recurrence, Timekeeper, ToSpan, When};

use crate::valley::{add, daily, game};

fn check(time: &Timekeeper<i64>) {
    let clock = time.main_id();
    let all: Vec<_> = time.events(clock).unwrap().collect();
    for count in [0, 1, 20, 300, usize::MAX] {
        let first = time.upcoming(clock, count).unwrap();
        assert!(first.eq(time.events(clock).unwrap().take(count)), "{count}");
    }
    assert!(all.len() > 1_000);
}

#[test]
fn they_are_the_first_of_all_events_in_a_skip_and_after_a_jump() {
    let mut time = Timekeeper::new(&HostSettings::new()).unwrap();
    let clock = time.main_id();
    for index in 0..2_400 {
        // These are scattered over a week, and many fall together.
        let span = Micros::from_secs(600 + index * 7_919 % 1_009 * 600);
        let when = match index % 4 {
            0 => When::each(Recurrence::every(span)),
            1 => When::latest(Recurrence::every(span)),
            _ => When::after(span),
        };
        time.schedule(when, index).unwrap();
    }
    check(&time);

    time.skip_by(clock, 1.days()).unwrap();
    for _ in 0..3 {
        for _ in 0..200 {
            assert!(time.next_event().unwrap().is_some());
        }
        check(&time);
    }
    for hours in [30, -40] {
        let to = time.main().now() + Micros::from_secs(hours * 3_600);
        _ = time.jump(clock, to).unwrap();
        check(&time);
    }
}

#[test]
fn events_are_counted_and_tell_how_they_catch_up() {
    let mut time = game();
    let whens = [
        When::after(1.hours()),
        daily(6),
        When::latest(Recurrence::each_day()),
    ];
    let ids = whens.map(|when| add(&mut time, when, ""));
    assert_eq!(
        ids.map(|id| time.event(id).unwrap().catch_up()),
        [None, Some(CatchUp::Each), Some(CatchUp::Latest)]
    );
    assert_eq!(time.count(time.main_id()), Ok(3));
}
