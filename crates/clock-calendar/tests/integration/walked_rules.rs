//! Recurrences and opening hours in random calendars, against the days that the walker picks.

use std::collections::BTreeSet;

use clock_calendar::{ErrorKind, GameCalendar, Micros, MissingDay, Recurrence, Timestamp};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::random_world::world;
use crate::support::{SECOND, at, seeded, window};
use crate::walker::{Day, Walker, phase_by_age};
use crate::world::{TICKS_PER_DAY, World, WorldMoon, name};

struct Judge<'a> {
    calendar: GameCalendar,
    walker: Walker<'a>,
    picks: &'a [(Index, Index)],
}

impl<'a> Judge<'a> {
    fn new(walker: Walker<'a>, picks: &'a [(Index, Index)]) -> Self {
        Self {
            calendar: walker.world.calendar(),
            walker,
            picks,
        }
    }

    fn on_days(&self, rule: Recurrence, micros: i64, is_picked: impl Fn(usize, &Day) -> bool) {
        let days = self
            .walker
            .inner
            .clone()
            .filter(|&index| is_picked(index, &self.walker.days[index]));
        self.check(
            rule,
            days.map(|index| self.walker.moment(index, micros))
                .collect(),
        );
    }

    fn each_day<I: IntoIterator<Item = i64>>(&self, rule: Recurrence, times: impl Fn(usize) -> I) {
        let on_day = |index: usize| {
            times(index)
                .into_iter()
                .map(move |micros| self.walker.moment(index, micros))
        };
        // The sun's times may fall outside their date, so the days beside the range reach into it.
        let days = self.walker.inner.clone();
        let range = self.walker.moment(days.start, 0)..self.walker.moment(days.end, 0);
        let all: BTreeSet<_> = (days.start - 2..days.end + 2).flat_map(on_day).collect();
        self.check(rule, all.range(range).copied().collect());
    }

    /// `all` is every occurrence on the walked days. With none, the rule must be refused.
    fn check(&self, rule: Recurrence, all: Vec<Timestamp>) {
        let start = self.walker.moment(self.walker.inner.start, -1);
        let end = self.walker.moment(self.walker.inner.end, -1);
        if all.is_empty() {
            let refusal = self
                .calendar
                .occurrences(&rule, start, end)
                .expect_err(&format!("{rule:?}"));
            assert!(
                matches!(
                    refusal.kind(),
                    ErrorKind::NeverOccurs | ErrorKind::OutOfRange
                ),
                "{rule:?}: {refusal}"
            );
            return;
        }
        let anywhere = |pick: &Index| {
            start + Micros::from_micros(pick.index((end - start).as_micros() as usize) as i64)
        };
        let just_before = |moment: Timestamp| at(moment.as_micros() - 1);
        let mut ranges = vec![(start, end)];
        for (first, second) in self.picks {
            let (one, other) = (*first.get(&all), *second.get(&all));
            ranges.extend([
                (anywhere(first), anywhere(second)),
                (one.min(other), one.max(other)),
            ]);
            ranges.extend([
                (just_before(one), one),
                (just_before(one.min(other)), just_before(one.max(other))),
            ]);
        }
        for (after, until) in ranges {
            let later = &all[all.partition_point(|&moment| moment <= after)..];
            let expected = &later[..later.partition_point(|&moment| moment <= until)];
            let found = self
                .calendar
                .occurrences(&rule, after, until)
                .unwrap_or_else(|error| panic!("{rule:?}: {error}"));
            let listed: Vec<Timestamp> = found.clone().take(12).collect();
            assert_eq!(
                (&listed[..], found.remaining(), found.last()),
                (
                    &expected[..expected.len().min(12)],
                    expected.len() as u64,
                    expected.last().copied()
                ),
                "{rule:?} in ({after:?}, {until:?}]",
            );
        }
    }
}

/// For each age at midnight, a bit for each phase that the moon entered during the day before.
fn phases_entered(moon: &WorldMoon, phases: &[usize]) -> Vec<u32> {
    // A moon that only ever shows one phase enters it anew with each period.
    let never_changes = phases.iter().all(|&phase| phase == 0);
    let phase = |age: i64| phases[age.rem_euclid(moon.period) as usize];
    let enters =
        |age: &i64| phase(*age) != phase(age - 1) || (never_changes && age % moon.period == 0);
    let mut entered = vec![0; phases.len()];
    for entry in (0..moon.period).filter(enters) {
        (entry..entry + TICKS_PER_DAY)
            .for_each(|age| entered[(age % moon.period) as usize] |= 1 << phase(entry));
    }
    entered
}

fn picks() -> impl Strategy<Value = Vec<(Index, Index)>> {
    vec(any::<(Index, Index)>(), 2)
}

fn micros_in(world: &World, raw: i64) -> i64 {
    if raw % 3 == 0 {
        0
    } else {
        raw % world.day_micros()
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn weekday_rules_pick_the_walkers_days(world in world(), picks in picks(), raw in 0..1i64 << 40, nth in 1..5u32) {
        let judge = Judge::new(Walker::past_the_repeat(&world), &picks);
        let (micros, weekday) = (micros_in(&world, raw), raw as u32 % world.week.max(1));
        let time = world.time(micros);
        let is_one = |day: &Day| day.weekday == Some(weekday);
        let count_in = |days: std::ops::Range<usize>| judge.walker.days[days].iter().filter(|day| is_one(day)).count();

        judge.on_days(Recurrence::each_week(), 0, |_, day| day.weekday == Some(0));
        judge.on_days(Recurrence::weekly(weekday + 1, time), micros, |_, day| is_one(day));
        let at_its_end = Recurrence::weekly(weekday + 1, world.after_midnight(world.day_starts + world.day_micros()));
        judge.on_days(at_its_end, 0, |index, _| is_one(&judge.walker.days[index - 1]));
        judge.on_days(Recurrence::nth_weekday(nth, weekday + 1, time), micros, |index, day| {
            is_one(day)
                && day.is_in_numbered_month
                && count_in(judge.walker.whole_month(index).start..index + 1) == nth as usize
        });
        judge.on_days(Recurrence::last_weekday(weekday + 1, time), micros, |index, day| {
            is_one(day)
                && day.is_in_numbered_month
                && count_in(index..judge.walker.whole_month(index).end) == 1
        });
    }

    #[test]
    fn month_and_year_rules_pick_the_walkers_days(
        world in world(),
        picks in picks(),
        raw in 0..1i64 << 40,
        wanted in 1..14u32,
    ) {
        let judge = Judge::new(Walker::new(&world, i64::from(world.cycle) + 2), &picks);
        let (micros, month) = (micros_in(&world, raw), raw as usize % world.months.len());
        let (monthly, yearly) = (
            Recurrence::monthly(wanted, world.time(micros)),
            Recurrence::yearly(name('M', month), wanted, world.time(micros)),
        );
        let is_clamped = |part: usize, day: &Day| world.day_under(part, day).is_some_and(|(day, last)| day == wanted.min(last));
        let is_exact = |part: usize, day: &Day| world.day_under(part, day).is_some_and(|(day, _)| day == wanted);
        let some_year_has_it = judge.walker.days.iter().any(|day| is_exact(month, day));

        judge.on_days(Recurrence::each_month(), 0, |_, day| day.is_in_numbered_month && day.opens_month);
        judge.on_days(Recurrence::each_year(), 0, |_, day| day.day_of_year == 1);
        judge.on_days(monthly.clone(), micros, |_, day| day.month_number.is_some() && is_clamped(day.month, day));
        judge.on_days(monthly.on_missing_day(MissingDay::Skip), micros, |_, day| {
            day.month_number.is_some() && is_exact(day.month, day)
        });
        judge.on_days(yearly.clone(), micros, |_, day| some_year_has_it && is_clamped(month, day));
        judge
            .on_days(yearly.on_missing_day(MissingDay::Skip), micros, |_, day| is_exact(month, day));
    }

    #[test]
    fn season_and_festival_rules_pick_the_walkers_days(world in world(), picks in picks()) {
        let judge = Judge::new(Walker::new(&world, i64::from(world.cycle * world.week.max(1)) + 2 + world.sky.round_days()), &picks);
        let walker = &judge.walker;
        judge.on_days(Recurrence::any_season(), 0, |index, _| !walker.seasons_starting(index as i64).is_empty());
        for season in 0..world.seasons.len() {
            judge.on_days(Recurrence::season(name('S', season)), 0, |index, _| {
                walker.seasons_starting(index as i64).contains(&season)
            });
        }
        let festivals = 0..world.festivals.len();
        judge.on_days(Recurrence::any_festival(), 0, |index, _| {
            festivals.clone().any(|which| walker.festival_starts(index, which))
        });
        for festival in festivals {
            judge.on_days(Recurrence::festival(name('F', festival)), 0, |index, _| {
                walker.festival_starts(index, festival)
            });
        }
    }

    #[test]
    fn moon_rules_pick_the_walkers_days(world in world(), picks in picks()) {
        // Past the repeat of the resets, and past the longest period even if a year is one day.
        let judge = Judge::new(Walker::new(&world, i64::from(world.cycle) * 3 + 21), &picks);
        for (which, moon) in world.moons.iter().enumerate().filter(|(_, moon)| moon.phases != Some(vec![])) {
            let phases = phase_by_age(moon);
            let entered = phases_entered(moon, &phases);
            let first = judge.walker.inner.start - 1;
            let ages: Vec<i64> =
                (first..judge.walker.inner.end).map(|index| judge.walker.named_age(index, moon)).collect();
            for phase in (0..moon.phases.as_ref().map_or(8, Vec::len)).filter(|phase| *phase < 5) {
                judge.on_days(Recurrence::moon_phase(name('L', which), phase as u32 + 1), 0, |index, _| {
                    let (yesterday, today) = (ages[index - first - 1], ages[index - first]);
                    let has_entered = entered[today as usize] & 1 << phase != 0;
                    if (yesterday + TICKS_PER_DAY) % moon.period == today {
                        return has_entered;
                    }
                    // A reset made it jump, which counts only if it comes from outside the phase.
                    phases[yesterday as usize] != phase && (has_entered || phases[today as usize] == phase)
                });
            }
        }
    }

    #[test]
    fn rules_within_the_day_occur_on_every_day(world in world(), picks in picks(), raw in 0..1i64 << 40) {
        let judge = Judge::new(Walker::new(&world, 3), &picks);
        let micros = micros_in(&world, raw);
        judge.each_day(Recurrence::each_day(), |_| [0]);
        judge.each_day(Recurrence::daily(world.time(micros)), |_| [micros]);
        judge.each_day(Recurrence::sunrise(), |index| Some(judge.walker.sun(index, 0)? - world.day_starts));
        judge.each_day(Recurrence::sunset(), |index| Some(judge.walker.sun(index, 1)? - world.day_starts));
        let (walker, times) = (&judge.walker, 0..world.sky.transitions(&world).len());
        for which in times.clone() {
            judge.each_day(Recurrence::time_of_day(name('T', which)), |index| walker.time_of_day_start(index, which));
        }
        judge.each_day(Recurrence::any_time_of_day(), |index| {
            times.clone().filter_map(move |which| walker.time_of_day_start(index, which))
        });

        let mut judge = judge;
        judge.walker.inner = judge.walker.epoch - 1..judge.walker.epoch + 1;
        let every_from = |start: i64, seconds: u32| {
            (start - world.day_starts..world.day_micros() - world.day_starts).step_by(seconds as usize * SECOND as usize)
        };
        let every = |seconds: u32| every_from(0, seconds);
        let [per_minute, per_hour, per_day] = world.units;
        let (minute, minutes) = (raw as u32 % per_hour, (1..=1 + raw as u32 % 50).rfind(|n| per_hour * per_day % n == 0).unwrap());
        judge.each_day(Recurrence::hourly(minute), |_| every_from(i64::from(minute * per_minute) * SECOND, per_minute * per_hour));
        judge.each_day(Recurrence::each_minutes(minutes), |_| every(minutes * per_minute));
        judge.each_day(Recurrence::each_minute(), |_| every(world.units[0]));
        judge.each_day(Recurrence::each_hour(), |_| every(world.units[0] * world.units[1]));
    }

    #[test]
    fn every_counts_from_the_start_of_the_range(after in -500..500i64, until in -500..500i64, span in 1..90i64) {
        let expected: Vec<Timestamp> =
            (after + 1..=until).filter(|moment| (moment - after) % span == 0).map(at).collect();
        let calendar = GameCalendar::four_seasons();
        let found = calendar.occurrences(&Recurrence::every(Micros::from_micros(span)), at(after), at(until)).unwrap();
        assert_eq!((found.clone().count(), found.clone().last()), (expected.len(), expected.last().copied()));
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn opening_hours_are_the_walkers_windows_joined_up(
        world in world(),
        (opens, closes, all_day) in (0..1i64 << 40, 0..1i64 << 40, any::<bool>()),
        weekday_bits in prop::option::weighted(0.9, any::<u8>()),
    ) {
        let (calendar, walker) = (world.calendar(), Walker::past_the_repeat(&world));
        let opens = micros_in(&world, opens);
        let closes = if all_day { opens } else { micros_in(&world, closes) };
        let opens_on =
            |weekday: Option<u32>| weekday_bits.is_none_or(|bits| weekday.is_some_and(|day| bits >> day & 1 == 1));

        let mut windows: Vec<(Timestamp, Timestamp)> = Vec::new();
        for index in (0..walker.days.len()).filter(|&index| opens_on(walker.days[index].weekday)) {
            let (start, end) =
                (walker.moment(index, opens), walker.moment(index + usize::from(closes <= opens), closes));
            match windows.last_mut() {
                Some(last) if last.1 == start => last.1 = end,
                _ => windows.push((start, end)),
            }
        }
        let weekdays = weekday_bits.map(|_| (1..=world.week).filter(|&day| opens_on(Some(day - 1))).collect());
        let hours = window(world.time(opens), world.time(closes), weekdays).bind(&calendar);
        if windows.is_empty() {
            assert_eq!(hours.unwrap_err().kind(), ErrorKind::NeverOccurs);
            return Ok(());
        }
        let (hours, end_of_the_walk) = (hours.unwrap(), walker.moment(walker.days.len(), 0));
        for index in walker.month_start(world.epoch_year - 1, 0)..walker.month_start(world.epoch_year + 1, 0) {
            for now in [opens - 1, opens, closes - 1, closes].map(|micros| walker.moment(index, micros)) {
                let later = &windows[windows.partition_point(|window| window.1 <= now)..];
                assert_eq!(hours.is_open(now), later[0].0 <= now);
                assert_eq!(hours.next_opening(now), later.iter().map(|window| window.0).find(|&start| start > now));
                assert_eq!(hours.next_closing(now), Some(later[0].1).filter(|&end| end < end_of_the_walk));
            }
        }
    }
}
