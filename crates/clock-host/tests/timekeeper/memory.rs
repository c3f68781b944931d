//! What a timekeeper allocates and holds.

use allocation_counter::measure;
use clock_host::*;

fn farm(count: u64) -> (Timekeeper<u64>, Vec<GrowthId>) {
    let mut time = Timekeeper::new(&HostSettings::new()).unwrap();
    let bush = Stages::looping([("bare", 1.days()), ("berries", 1.days())], "bare").unwrap();
    let plant = |plot| time.grow(time.main_id(), &bush, plot).unwrap();
    let crops = (0..count).map(plant).collect();
    (time, crops)
}

fn frames(time: &mut Timekeeper<u64>, count: u32) -> usize {
    let frame = |_| {
        time.process(1.0 / 60.0).unwrap();
        std::iter::from_fn(|| time.next_event().unwrap()).count()
    };
    (0..count).map(frame).sum()
}

#[test]
fn frames_allocate_nothing_with_or_without_events() {
    let (mut time, _) = farm(1_000);
    let dream = time.add_clock("dream", GameClock::default()).unwrap();
    let shares = DayShares::new([(HoursTime::new(6, 0, 0), 3), (HoursTime::new(18, 0, 0), 1)]);
    time.clock_mut(dream)
        .unwrap()
        .set_day_shares(Some(shares.unwrap()))
        .unwrap();
    time.schedule(When::each(Recurrence::each_hour()), 0)
        .unwrap();
    let routine = Routine::new().on(
        DayFilter::new(),
        [(HoursTime::new(6, 0, 0), "up".to_owned())],
    );
    time.follow_routine(time.main_id(), routine, 0).unwrap();
    for mut time in [time.clone(), time] {
        // 100 seconds are 27 hours and a bit.
        let allocations = measure(|| assert_eq!(frames(&mut time, 6_000), 1_000 + 27 + 1));
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn an_hour_of_frames_that_nobody_pulls_takes_no_memory() {
    let (mut time, _) = farm(0);
    let allocations = measure(|| (0..216_000).for_each(|_| time.process(1.0 / 60.0).unwrap()));
    assert_eq!((allocations.count_total, time.next_event()), (0, Ok(None)));
    assert_eq!(
        time.main().now(),
        Timestamp::EPOCH + Micros::from_secs(3_600_000)
    );
}

#[test]
fn a_growth_takes_at_most_128_bytes_also_after_most_have_ended() {
    let _gregorian = GameCalendar::gregorian();
    for (count, kept_of) in [(16_385, 1), (20_000, 2), (100_000, 10)] {
        let mut kept = None;
        let held = measure(|| {
            let (mut time, crops) = farm(count);
            let ended = (0..).zip(crops).filter(|(plot, _)| plot % kept_of != 0);
            ended.for_each(|(_, crop)| assert!(time.cancel(crop)));
            kept = Some(time);
        });
        let each = held.bytes_current as u64 / (count / kept_of);
        assert!(each <= 128, "{each} bytes for each of {count} / {kept_of}");
    }
}
