//! Random calendars read the same as the walker's, on both sides of the epoch.

use clock_calendar::{Date, DateTime, ErrorKind, MissingDay};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::random_world::world;
use crate::support::{SECOND, at, seeded};
use crate::walker::{Walker, phase_by_age};
use crate::world::{TICKS_PER_DAY, name};

const USUAL_PHASES: [&str; 8] = [
    "New Moon",
    "Waxing Crescent",
    "First Quarter",
    "Waxing Gibbous",
    "Full Moon",
    "Waning Gibbous",
    "Last Quarter",
    "Waning Crescent",
];

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!(
        (actual - expected).abs() < 1e-12,
        "{actual} is not {expected}"
    );
}

/// Checks each day of seven years, at a time of day that moves on by `stride` from one to the next.
fn each_day(
    world: &crate::world::World,
    stride: i64,
    check: impl Fn(&Walker<'_>, usize, i64, DateTime<'_>),
) {
    let (calendar, walker) = (world.calendar(), Walker::new(world, 3));
    for index in walker.inner.clone() {
        let micros = [
            0,
            world.day_micros() - 1,
            index as i64 * stride % world.day_micros(),
        ][index % 3];
        check(
            &walker,
            index,
            micros,
            calendar.date_time(walker.moment(index, micros)),
        );
    }
}

/// The first days of the numbered months, going away from the month of day `index`.
fn numbered_months<'a>(
    walker: &'a Walker<'_>,
    index: usize,
    forwards: bool,
) -> impl Iterator<Item = usize> + 'a {
    let start = walker.whole_month(index).start;
    days_from(walker, start, forwards)
        .filter(|&day| walker.days[day].opens_month && walker.days[day].is_in_numbered_month)
}

fn days_from(walker: &Walker<'_>, index: usize, forwards: bool) -> Box<dyn Iterator<Item = usize>> {
    if forwards {
        Box::new(index + 1..walker.days.len())
    } else {
        Box::new((0..index).rev())
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_day_of_two_cycles_has_the_walkers_date_and_weekday(world in world()) {
        let (calendar, walker) = (world.calendar(), Walker::new(&world, world.cycle.into()));
        for (index, day) in walker.days.iter().enumerate() {
            let now = calendar.date_time(walker.moment(index, 0));
            assert_eq!(
                (now.date(), now.day_of_year(), now.month_number(), now.weekday()),
                (day.date(), day.day_of_year, day.month_number, day.weekday.map(|weekday| weekday + 1)),
            );
            assert_eq!(calendar.timestamp(day.date(), world.time(0)), Ok(now.timestamp()));
        }
    }

    #[test]
    fn names_lengths_and_fractions_follow_the_date(world in world(), stride in 0..1i64 << 40) {
        each_day(&world, stride, |walker, index, micros, now| {
            let (day, calendar, year_days) = (walker.days[index], now.calendar(), world.year_days(now.year()));
            assert_eq!((now.date(), now.time()), (day.date(), world.time(micros)));
            assert_eq!(calendar.timestamp(now.date(), now.time()), Ok(now.timestamp()));
            assert_eq!(now.day_number(), index as i64 - walker.epoch as i64);
            assert_eq!(calendar.days_between(walker.days[walker.epoch].date(), day.date()), Ok(now.day_number()));
            assert_eq!(now.month_name(), name('M', day.month));
            assert_eq!(now.weekday_name().map(String::from), day.weekday.map(|weekday| name('W', weekday as usize)));
            assert_eq!(now.displayed_day() as i32, day.counted.unwrap_or(day.day) as i32 + world.months[day.month].day_offset);
            assert_eq!(calendar.days_in_month(day.year, now.month()), Ok(day.month_days));
            assert_eq!(calendar.days_in_year(day.year), Ok(year_days as u32));
            let share = micros as f64 / world.day_micros() as f64;
            let extended = world.after_midnight(world.day_starts + micros);
            assert_eq!(calendar.timestamp(now.date(), extended), Ok(now.timestamp()));
            assert_eq!(now.extended_hour(), u64::from(extended.hour()));
            assert_close(now.day_fraction(), ((world.day_starts + micros) % world.day_micros()) as f64 / world.day_micros() as f64);
            assert_close(now.year_fraction(), (f64::from(day.day_of_year - 1) + share) / f64::from(year_days));
            for missing in [0, day.month_days + 1] {
                let refusal = calendar.timestamp(Date::new(day.year, now.month(), missing), now.time());
                assert_eq!(refusal.unwrap_err().kind(), ErrorKind::OutOfRange);
            }
        });
    }

    #[test]
    fn seasons_and_the_sun_are_the_walkers(world in world(), stride in 0..1i64 << 40) {
        each_day(&world, stride, |walker, index, micros, now| {
            let expected = walker.season_days(index);
            assert_eq!(now.season().is_some(), expected.is_some());
            if let (Some(season), Some((which, start, end))) = (now.season(), expected) {
                let index = index as i64;
                assert_eq!((season.name(), season.position()), (&*name('S', which), which as u32 + 1));
                assert_eq!((i64::from(season.day()), i64::from(season.days())), (index - start + 1, end - start));
                let passed = (index - start) as f64 + micros as f64 / world.day_micros() as f64;
                assert_close(season.progress(), passed / (end - start) as f64);
            }
            let sun = [0, 1].map(|which| walker.sun(index, which).map(|micros| world.after_midnight(micros % world.day_micros())));
            assert_eq!([now.sunrise(), now.sunset()], sun);
        });
    }

    #[test]
    fn moons_are_the_walkers(world in world(), stride in 0..1i64 << 40) {
        let phases: Vec<Vec<usize>> = world.moons.iter().map(phase_by_age).collect();
        each_day(&world, stride, |walker, index, micros, now| {
            assert_eq!(now.moons().len(), world.moons.len());
            for (which, (seen, moon)) in now.moons().zip(&world.moons).enumerate() {
                let age = walker.moon_age(index, moon);
                let phase = phases[which].get(walker.named_age(index, moon) as usize);
                assert_eq!((seen.position(), seen.phase_position()), (which as u32 + 1, phase.map(|&phase| phase as u32 + 1)));
                let phase = phase.map(|&phase| match moon.phases {
                    Some(_) => name('P', phase),
                    None => USUAL_PHASES[phase].into(),
                });
                assert_eq!((seen.name(), seen.phase_name()), (&*name('L', which), phase.as_deref()));
                let period = moon.period * world.day_micros();
                let passed = (age * world.day_micros() + micros * TICKS_PER_DAY) % period;
                assert_close(seen.fraction(), passed as f64 / period as f64);
            }
        });
    }

    #[test]
    fn festivals_and_year_names_are_the_walkers(world in world()) {
        each_day(&world, 0, |walker, index, _, now| {
            let seen: Vec<_> = now.festivals().map(|on| (on.name().to_string(), on.day(), on.days())).collect();
            let expected: Vec<_> = (world.festivals.iter().enumerate())
                .filter_map(|(which, festival)| {
                    Some((name('F', which), walker.festival_day(index, which)?, festival.days))
                })
                .collect();
            assert_eq!(seen, expected);
            assert!(now.festivals().all(|on| on.name() == name('F', on.position() as usize - 1)));
            let year_name = world.year_names.map(|(first, count)| {
                name('Y', (0..count).find(|&place| (now.year() - first - place as i64) % count as i64 == 0).unwrap())
            });
            assert_eq!(now.year_name(), year_name.as_deref());
        });
    }

    #[test]
    fn the_time_of_day_is_the_last_to_have_started(world in world(), index in 1..4usize, micros in 0..1i64 << 40) {
        let (calendar, walker) = (world.calendar(), Walker::new(&world, 9));
        let index = walker.epoch + 1 - index;
        // Two starts may be a polar night apart.
        let starts = walker.time_of_day_starts(walker.inner.clone());
        let transitions = world.sky.transitions(&world);
        let this_year = walker.moment(index, 0)..walker.moment(walker.month_start(world.epoch_year + 1, 0), 0);
        let edges = starts.iter().filter(|start| this_year.contains(&start.0)).flat_map(|&(start, which)| {
            [-1, 0, transitions[which] / 2].map(|micros| at(start.as_micros() + micros))
        });
        for now in edges.take(90).chain([walker.moment(index, micros % world.day_micros())]) {
            let seen = calendar.date_time(now).time_of_day();
            assert_eq!(seen.is_some(), !starts.is_empty());
            let Some(seen) = seen else { continue };
            let next = starts.iter().position(|start| start.0 > now).unwrap();
            let names = [next - 2, next - 1, next].map(|place| name('T', starts[place].1));
            assert_eq!(names, [seen.previous_name(), seen.name(), seen.next_name()]);
            assert_eq!([next - 2, next - 1].map(|place| starts[place].1 as u32 + 1), [seen.previous_position(), seen.position()]);
            assert_eq!(seen.next_start(), Some(starts[next].0));
            let (passed, length) = ((now - starts[next - 1].0).as_micros(), transitions[starts[next - 1].1]);
            assert_close(
                seen.transition_progress(),
                if length == 0 { 1.0 } else { (passed as f64 / length as f64).min(1.0) },
            );
        }
    }

    #[test]
    fn a_month_grid_puts_each_day_under_its_weekday(world in world(), years in -3..4i64) {
        let (calendar, walker, year) = (world.calendar(), Walker::new(&world, 3), world.epoch_year + years);
        let columns = if world.week == 0 { 7 } else { world.week as usize };
        for month in 0..world.months.len() {
            let cells = walker.grid(year, month, columns);
            let has_weekdays = cells.iter().flatten().any(|&index| walker.days[index].weekday.is_some());
            let expected: Vec<_> = cells.iter().map(|cell| cell.map(|index| walker.moment(index, 0))).collect();

            let grid = calendar.month_grid(year, month as u32 + 1).unwrap();
            assert_eq!((grid.columns(), grid.rows()), (columns, expected.len() / columns));
            assert_eq!(grid.has_weekdays(), has_weekdays);
            assert_eq!(grid.cells().map(|cell| cell.map(|day| day.timestamp())).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn date_arithmetic_lands_where_walking_does(
        world in world(),
        moves in vec((any::<Index>(), -5..6i64, 0..1i64 << 40), 20),
    ) {
        // Far enough for five weeks of a calendar that has one weekday in each cycle.
        let (calendar, walker) = (world.calendar(), Walker::new(&world, (i64::from(world.cycle) * 45).min(160)));
        let walked_enough = world.cycle == 1;
        let near = walker.month_start(world.epoch_year - 2, 0)..walker.month_start(world.epoch_year + 2, 0);
        for (index, count, micros) in moves {
            let (index, micros) = (near.start + index.index(near.len()), micros % world.day_micros());
            let (today, now) = (walker.days[index], calendar.date_time(walker.moment(index, micros)));
            let (steps, forwards) = (count.unsigned_abs() as usize, count > 0);
            let check =
                |moved: Result<DateTime<'_>, clock_calendar::Error>, walked: Option<usize>| match (moved, walked) {
                    (moved, Some(day)) => {
                        assert_eq!(moved.map(|moved| moved.timestamp()), Ok(walker.moment(day, micros)))
                    }
                    (Err(error), None) => assert_eq!(error.kind(), ErrorKind::NeverOccurs),
                    (Ok(moved), None) => {
                        let day = moved.day_number() + walker.epoch as i64;
                        assert!(
                            !walked_enough && !(0..walker.days.len() as i64).contains(&day),
                            "{now:?} to {moved:?}"
                        );
                    }
                };
            check(now.add_days(count), index.checked_add_signed(count as isize));

            let mut in_week = days_from(&walker, index, forwards).filter(|&day| walker.days[day].weekday.is_some());
            let walked = match (steps * world.week as usize).checked_sub(1) {
                Some(skipped) => in_week.nth(skipped),
                None => walker.days.iter().any(|day| day.weekday.is_some()).then_some(index),
            };
            check(now.add_weeks(count), walked);

            for missing in [MissingDay::Clamp, MissingDay::Skip] {
                let so_far = &walker.days[walker.whole_month(index).start..=index];
                let wanted = so_far.iter().rev().find_map(|day| day.counted).unwrap_or(1);
                let fits = |days: u32, wanted: u32| missing == MissingDay::Clamp || days >= wanted;
                let walked = steps.checked_sub(1).map_or(Some(index), |skipped| {
                    let mut months = numbered_months(&walker, index, forwards).skip(skipped);
                    let start = months.find(|&start| fits(walker.days[start].counted_days, wanted))?;
                    walker.whole_month(start).rfind(|&day| walker.days[day].counted.is_some_and(|day| day <= wanted))
                });
                check(now.add_months(count, missing), walked);

                let mut years = (0..).map(|further| today.year + count + further * count.signum());
                let year = years.find(|&year| match today.counted {
                    Some(counted) => fits(world.counted_days(year, today.month), counted),
                    None => fits(world.month_days(year, today.month) as u32, today.day),
                });
                let year = year.unwrap();
                let mut days = walker.month_start(year, 0)..walker.month_start(year + 1, 0);
                let shown = today.counted.unwrap_or(today.day);
                let in_the_month = days.clone().rfind(|&day| {
                    world.day_under(today.month, &walker.days[day]).is_some_and(|(day, _)| day <= shown)
                });
                let not_later = in_the_month.or_else(|| days.rfind(|&day| walker.days[day].month < today.month));
                check(now.add_years(count, missing), not_later.or(Some(walker.month_start(year, 0))));
            }

            for time in [micros, (micros + 1) % world.day_micros(), micros / SECOND * SECOND] {
                let next =
                    [index, index + 1].map(|day| walker.moment(day, time)).into_iter().find(|&at| at > now.timestamp());
                assert_eq!(now.next_time(world.time(time)).ok(), next);
            }
        }
    }
}
