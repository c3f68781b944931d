use clock_host::*;

use crate::support::*;

#[test]
fn time_does_not_stall_in_a_long_run() {
    let (mut host, world) = host_at(Rate::ONE);
    host.process(secs(691_200)).unwrap();
    for _ in 0..50 {
        host.process(0.02).unwrap();
    }
    assert_eq!(host[world].now(), at(691_201));
}

#[test]
fn an_hour_of_float_frames_is_exact_at_any_frame_rate() {
    for hz in [30, 60, 144, 240] {
        let (mut host, world) = host_at(rate(1_000, 1));
        for _ in 0..3_600 * hz {
            host.process(1.0 / f64::from(hz)).unwrap();
        }
        assert_eq!(host[world].now(), at(3_600_000), "{hz} Hz");
    }
}

#[test]
fn an_overflow_in_one_clock_moves_none() {
    let (mut host, _) = host_at(Rate::ONE);
    let late = host
        .add_clock("late", clock_at(harbour(), Timestamp::MAX - us(2)))
        .unwrap();
    host.add_clock("after", GameClock::default()).unwrap();
    let before = host.clone();
    assert_eq!(kind(host.process(us(5))), ErrorKind::Overflow);
    assert_eq!(
        kind(host.drive_engine_delta(5.0001e-6)),
        ErrorKind::Overflow
    );
    assert_eq!(kind(host.drive_microseconds(3)), ErrorKind::Overflow);
    assert_eq!(kind(host[late].drive(us(3))), ErrorKind::Overflow);
    assert_eq!(kind(host[late].advance(us(5))), ErrorKind::Overflow);
    assert_eq!(
        kind(host[late].advance_microseconds(3)),
        ErrorKind::Overflow
    );
    assert_eq!(host, before);

    host.process(us(2)).unwrap();
    assert_eq!(host[late].now(), Timestamp::MAX);
    host[late].pause("at the end");
    assert_eq!(host.process(us(5)).unwrap().delta(), us(5));
}

#[test]
fn a_carry_that_would_overflow_is_refused() {
    let mut clock = clock_at(harbour(), Timestamp::MAX);
    clock.set_speed_multiplier(rate(1, 3));
    assert_eq!(clock.drive(us(2)), Ok(Micros::ZERO));
    assert_eq!(kind(clock.drive(us(1))), ErrorKind::Overflow);
}

#[test]
fn a_skip_can_cross_the_whole_range_but_never_goes_back() {
    let mut clock = clock_at(harbour(), Timestamp::MIN);
    clock.advance_microseconds(u64::MAX).unwrap();
    clock.advance_to(at(5)).unwrap();
    assert_eq!(kind(clock.advance(us(-1))), ErrorKind::Negative);
    assert_eq!(kind(clock.drive(us(-1))), ErrorKind::Negative);
    assert_eq!(clock.now(), Timestamp::MAX);
}

#[test]
fn time_does_not_creep_at_speed_zero() {
    for (pacing, speed) in [(Rate::ZERO, Rate::ONE), (Rate::ONE, Rate::ZERO)] {
        let (mut host, world) = host_at(pacing);
        host[world].set_speed_multiplier(speed);
        let mut fixed = FixedStep::default();
        for _ in 0..500 {
            host.process(0.01).unwrap();
            assert_eq!(fixed.advance(host[world].delta()).unwrap().len(), 0);
        }
        assert_eq!(host[world].now(), Timestamp::EPOCH);
    }
}

#[test]
fn resuming_keeps_the_speed() {
    let (mut host, world) = host_at(rate(1, 2));
    host.process(ms(8)).unwrap();
    host.pause("menu");
    host.process(ms(20)).unwrap();
    assert_eq!(
        (host[world].delta(), host.pacing().delta_multiplier()),
        (Micros::ZERO, rate(1, 2))
    );
    host.resume("menu");
    host.process(ms(20)).unwrap();
    assert_eq!(
        (host[world].delta(), host[world].now()),
        (ms(10), Timestamp::EPOCH + ms(14))
    );

    let mut clock = GameClock::default();
    clock.set_speed_multiplier(rate(1, 2));
    clock.pause("menu");
    assert_eq!(
        (clock.drive(ms(20)), clock.speed_multiplier()),
        (Ok(Micros::ZERO), rate(1, 2))
    );
    clock.resume("menu");
    assert_eq!(clock.drive(ms(20)), Ok(ms(10)));
}

#[test]
fn closing_one_menu_does_not_resume_the_game() {
    macro_rules! check {
        ($subject:expr) => {
            let mut subject = $subject;
            ["menu", "dialogue", "menu", "photo"]
                .iter()
                .for_each(|name| subject.pause(name));
            assert!(subject.pauses().eq(["dialogue", "menu", "photo"]));
            ["menu", "never held"]
                .iter()
                .for_each(|name| subject.resume(name));
            assert!(subject.is_paused() && subject.pauses().eq(["dialogue", "photo"]));
            subject.resume_all();
            assert!(!subject.is_paused());
        };
    }
    check!(TimeHost::new());
    check!(GameClock::default());
}

#[test]
fn resuming_the_host_leaves_a_clocks_own_pause() {
    let (mut host, world) = host_at(Rate::ONE);
    host[world].pause("menu");
    host.resume("menu");
    host.resume_all();
    assert!(host[world].is_paused() && !host.is_paused());
}

#[test]
fn a_bad_delta_does_not_poison_the_clock() {
    let (mut host, world) = host_at(Rate::ONE);
    assert_eq!(kind(host.process(f64::NAN)), ErrorKind::NotFinite);
    assert_eq!(kind(host.process(f32::INFINITY)), ErrorKind::NotFinite);
    assert_eq!(kind(host.process(-0.01)), ErrorKind::Negative);
    host.process(0.01).unwrap();
    assert_eq!(host[world].now(), Timestamp::EPOCH + ms(10));
}

#[test]
fn new_month_lengths_keep_the_date_or_the_timestamp() {
    let start = at(25 * 86_400 + 77);
    for (keep, month, day_number) in [(Keep::Date, 3, 45), (Keep::Timestamp, 2, 25)] {
        let mut clock = clock_at(months_of(10), start);
        assert_eq!(clock.date_time().date(), Date::new(1, 3, 6));
        let jump = clock.set_calendar(months_of(20), keep).unwrap();
        assert_eq!(
            (clock.date_time().date(), clock.now()),
            (Date::new(1, month, 6), at(day_number * 86_400 + 77))
        );
        assert_eq!(
            (jump.before(), jump.after(), jump.calendar()),
            (start, clock.now(), &months_of(20))
        );
    }
}

#[test]
fn a_date_that_the_new_calendar_lacks_changes_nothing() {
    let mut clock = clock_at(months_of(20), at(15 * 86_400));
    let before = clock.clone();
    assert_eq!(
        kind(clock.set_calendar(months_of(10), Keep::Date)),
        ErrorKind::OutOfRange
    );
    assert_eq!(clock, before);
}

#[test]
fn ids_outlive_other_clocks_and_are_never_reused() {
    let mut host = TimeHost::new();
    let [a, b, c] = [("a", 1), ("b", 2), ("c", 3)]
        .map(|(name, now)| host.add_clock(name, clock_at(harbour(), at(now))).unwrap());
    assert_eq!(
        kind(host.add_clock("b", GameClock::default())),
        ErrorKind::DuplicateName
    );
    assert_eq!(host.remove_clock(a).map(|clock| clock.now()), Some(at(1)));
    assert!(host.remove_clock(a).is_none() && host.get(a).is_none() && host.get_mut(a).is_none());
    assert_eq!((host.clock_id("a"), host.clock_id("c")), (None, Some(c)));

    let new_a = host.add_clock("a", clock_at(harbour(), at(4))).unwrap();
    assert!(new_a > c && host.get(a).is_none());
    assert_eq!(
        [b, c, new_a].map(|id| host[id].now()),
        [at(2), at(3), at(4)]
    );
    host.clocks_mut()
        .filter(|&(id, name, _)| id == b || name == "a")
        .for_each(|(.., clock)| clock.pause("still"));
    host.drive_microseconds(10_000_000).unwrap();
    let seen: Vec<_> = host
        .clocks()
        .map(|(id, name, clock)| (id, name, clock.now()))
        .collect();
    assert_eq!(
        seen,
        [(b, "b", at(2)), (c, "c", at(13)), (new_a, "a", at(4))]
    );
}

#[test]
#[should_panic(expected = "this host has no clock with that id")]
fn indexing_by_a_removed_id_panics() {
    let (mut host, world) = host_at(Rate::ONE);
    host.remove_clock(world);
    host[world].pause("menu");
}

#[test]
fn a_host_is_the_same_in_whatever_order_its_clocks_were_removed() {
    let mut host = TimeHost::new();
    let mut add = |index: i64| host.add_clock(&index.to_string(), clock_at(harbour(), at(index)));
    let ids: Vec<ClockId> = (0..40).map(|index| add(index).unwrap()).collect();
    let mut kept: Vec<usize> = (0..40).collect();
    for (step, index) in (1..).zip((0..40).map(|turn| turn * 7 % 40)) {
        assert!(host.remove_clock(ids[index]).is_some() && host.remove_clock(ids[index]).is_none());
        kept.retain(|&other| other != index);
        host.drive_microseconds(1_000_000).unwrap();

        let seen = host.clocks().map(|(id, _, clock)| (id, clock.now()));
        assert!(
            seen.eq(kept
                .iter()
                .map(|&index| (ids[index], at(index as i64 + step))))
        );
        assert_eq!(host.clocks().len(), kept.len());
        assert_eq!(
            host.clocks_mut().skip(1).len(),
            kept.len().saturating_sub(1)
        );
        // A loaded host has no gaps where clocks were.
        let loaded: TimeHost =
            postcard::from_bytes(&postcard::to_allocvec(&host).unwrap()).unwrap();
        let hasher = std::hash::RandomState::new();
        let hash = |host: &TimeHost| std::hash::BuildHasher::hash_one(&hasher, host);
        assert_eq!((&loaded, hash(&loaded)), (&host, hash(&host)));
    }
}

#[test]
fn hosts_differ_by_their_clocks_and_by_the_ids_that_they_have_used() {
    let (host, world) = host_at(Rate::ONE);
    let (mut later, mut used) = (host.clone(), host.clone());
    later[world].advance(us(1)).unwrap();
    let gone = used.add_clock("gone", GameClock::default()).unwrap();
    used.remove_clock(gone);
    for other in [later, used] {
        assert_ne!(other, host);
        assert_ne!(hash_of(&other), hash_of(&host));
    }
}

#[test]
fn a_month_that_the_new_calendar_lacks_is_named_by_its_position() {
    let mut winter = clock_at(GameCalendar::four_seasons(), at(84 * 86_400));
    let error = winter.set_calendar(months_of(28), Keep::Date).unwrap_err();
    let cause = "month is 4, but must be from 1 to 3";
    assert!(error.to_string().contains(cause), "{error}");
}
