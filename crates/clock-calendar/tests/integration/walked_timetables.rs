//! Random filters, timetables, routines and nested rules, against lists made day by day.

use std::ops::Range;

use clock_calendar::*;
use proptest::collection::{btree_set, vec};
use proptest::option;
use proptest::prelude::*;

use crate::random_world::world;
use crate::support::{at, seeded};
use crate::walker::{Walker, phase_by_age};
use crate::world::World;

/// Each number is taken modulo the length of the calendar's list.
#[derive(Clone, Debug)]
struct Filter {
    weekdays: Option<Vec<u32>>,
    months: Option<Vec<u32>>,
    days: Option<Vec<u32>>,
    seasons: Option<Vec<u32>>,
    /// An empty list is any festival.
    festivals: Option<Vec<u32>>,
    phases: Option<Vec<u32>>,
    except: Vec<Filter>,
}

/// The indices that `picks` stand for in a list of `count`, unless there is nothing to pick.
fn picked(picks: &Option<Vec<u32>>, count: usize) -> Option<Vec<usize>> {
    picks
        .as_ref()
        .filter(|_| count > 0)
        .map(|picks| picks.iter().map(|&pick| pick as usize % count).collect())
}

fn phase_count(world: &World) -> usize {
    world
        .moons
        .first()
        .map_or(0, |moon| moon.phases.as_ref().map_or(8, Vec::len))
}

impl Filter {
    fn build(&self, world: &World) -> DayFilter {
        let positions = |picks, count| {
            picked(picks, count).map(|found| found.into_iter().map(|index| index as u32 + 1))
        };
        let mut filter = DayFilter::new();
        if let Some(weekdays) = positions(&self.weekdays, world.week as usize) {
            filter = filter.weekdays(weekdays);
        }
        if let Some(months) = positions(&self.months, world.months.len()) {
            filter = filter.months(months);
        }
        if let Some(days) = positions(&self.days, 5) {
            filter = filter.days(days);
        }
        if let Some(seasons) = positions(&self.seasons, world.seasons.len()) {
            filter = filter.seasons(seasons);
        }
        if let Some(festivals) = positions(&self.festivals, world.festivals.len()) {
            filter = if festivals.len() == 0 {
                filter.any_festival()
            } else {
                filter.festivals(festivals)
            };
        }
        if let Some(phases) = positions(&self.phases, phase_count(world)) {
            filter = filter.moon_phases(1, phases);
        }
        self.except.iter().fold(filter, |filter, exception| {
            filter.except(exception.build(world))
        })
    }

    /// For each day of the walker's, whether it passes. Only those near its inner days are judged.
    fn passing(&self, walker: &Walker<'_>) -> Vec<bool> {
        let phases = walker
            .world
            .moons
            .first()
            .map(phase_by_age)
            .unwrap_or_default();
        let judged = walker.inner.start - 2..walker.inner.end + 2;
        (0..walker.days.len())
            .map(|index| judged.contains(&index) && self.passes(walker, &phases, index))
            .collect()
    }

    fn passes(&self, walker: &Walker<'_>, phases: &[usize], index: usize) -> bool {
        let (world, day) = (walker.world, walker.days[index]);
        let holds = |picks, count, value: &dyn Fn() -> Option<usize>| {
            picked(picks, count)
                .is_none_or(|found| value().is_some_and(|value| found.contains(&value)))
        };
        let is_festive = |found: Vec<usize>| {
            (0..world.festivals.len()).any(|which| {
                (found.is_empty() || found.contains(&which))
                    && walker.festival_day(index, which).is_some()
            })
        };
        let months = picked(&self.months, world.months.len());
        let takes_in_the_day = |&part: &usize| {
            part == day.month
                || (world.months[part].numbered && world.first_part(part) == day.first_part)
        };
        holds(&self.weekdays, world.week as usize, &|| {
            day.weekday.map(|weekday| weekday as usize)
        }) && months
            .as_ref()
            .is_none_or(|parts| parts.iter().any(takes_in_the_day))
            && holds(&self.days, 5, &|| {
                let is_named = months
                    .as_ref()
                    .is_some_and(|parts| parts.contains(&day.month));
                Some(day.counted.or(is_named.then_some(day.day))? as usize - 1)
            })
            && holds(&self.seasons, world.seasons.len(), &|| walker.season(index))
            && picked(&self.festivals, world.festivals.len()).is_none_or(is_festive)
            && holds(&self.phases, phase_count(world), &|| {
                Some(phases[walker.named_age(index, &world.moons[0]) as usize])
            })
            && !self
                .except
                .iter()
                .any(|exception| exception.passes(walker, phases, index))
    }
}

/// Windows open and close on twelfths of the date, so that they often touch. The 12th is its end.
#[derive(Clone, Debug)]
struct Hours(Vec<(i64, i64)>, Filter);

fn twelfths(world: &World, count: i64) -> i64 {
    world.day_micros() * count / 12
}

fn time(world: &World, count: i64) -> HoursTime {
    if count == 12 {
        world.after_midnight(world.day_starts + world.day_micros())
    } else {
        world.time(twelfths(world, count))
    }
}

impl Hours {
    fn build(&self, world: &World) -> Timetable {
        let on_days = Timetable::new().days(self.1.build(world));
        self.0.iter().fold(on_days, |timetable, &(opens, closes)| {
            timetable.hours(time(world, opens), time(world, closes))
        })
    }

    /// The stretches of open time, joined up.
    fn stretches(&self, walker: &Walker<'_>) -> Vec<Range<Timestamp>> {
        let windows = if self.0.is_empty() {
            &[(0, 0)]
        } else {
            &self.0[..]
        };
        let mut all = Vec::new();
        for (index, _) in self
            .1
            .passing(walker)
            .iter()
            .enumerate()
            .filter(|day| *day.1)
        {
            for &(opens, closes) in windows {
                let closes = (opens + 1..)
                    .find(|later| later % 12 == closes % 12)
                    .unwrap();
                let moment = |count| walker.moment(index, twelfths(walker.world, count));
                all.push(moment(opens)..moment(closes));
            }
        }
        all.sort_by_key(|stretch| stretch.start);
        all.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            if touches {
                earlier.end = earlier.end.max(later.end);
            }
            touches
        });
        all
    }
}

fn is_within(stretches: &[Range<Timestamp>], moment: Timestamp) -> bool {
    stretches
        .get(stretches.partition_point(|stretch| stretch.end <= moment))
        .is_some_and(|stretch| stretch.contains(&moment))
}

#[derive(Clone, Debug)]
enum Rule {
    Daily(i64),
    Weekly(i64),
    Opens(Hours),
    Closes(Hours),
    /// By so many twelfths of a day, and a microsecond.
    Offset(Box<Rule>, i64),
    /// From so many twelfths after the epoch.
    EveryNth(Box<Rule>, u32, i64),
    During(Box<Rule>, Hours),
}

impl Rule {
    fn build(&self, world: &World) -> Recurrence {
        match self {
            Self::Weekly(count) if world.week > 0 => Recurrence::weekly(1, time(world, *count)),
            Self::Daily(count) | Self::Weekly(count) => Recurrence::daily(time(world, *count)),
            Self::Opens(hours) => Recurrence::opens(hours.build(world)),
            Self::Closes(hours) => Recurrence::closes(hours.build(world)),
            Self::Offset(rule, by) => rule
                .build(world)
                .offset(Micros::from_micros(twelfths(world, *by) + by % 2)),
            Self::EveryNth(rule, n, from) => rule
                .build(world)
                .every_nth_from(*n, at(twelfths(world, *from))),
            Self::During(rule, hours) => rule.build(world).during(hours.build(world)),
        }
    }

    /// Its occurrences, which are whole but for a few days at either end.
    fn list(&self, walker: &Walker<'_>) -> Vec<Timestamp> {
        let world = walker.world;
        let on_days = |count: i64, is_picked: &dyn Fn(usize) -> bool| {
            walker
                .inner
                .clone()
                .filter(|&index| is_picked(index))
                .map(|index| walker.moment(index, twelfths(world, count)))
                .collect()
        };
        match self {
            Self::Weekly(count) if world.week > 0 => {
                on_days(*count, &|index| walker.days[index].weekday == Some(0))
            }
            Self::Daily(count) | Self::Weekly(count) => on_days(*count, &|_| true),
            Self::Opens(hours) => hours
                .stretches(walker)
                .iter()
                .map(|stretch| stretch.start)
                .collect(),
            Self::Closes(hours) => hours
                .stretches(walker)
                .iter()
                .map(|stretch| stretch.end)
                .collect(),
            Self::Offset(rule, by) => rule
                .list(walker)
                .iter()
                .map(|&moment| moment + Micros::from_micros(twelfths(world, *by) + by % 2))
                .collect(),
            Self::EveryNth(rule, n, from) => {
                let all = rule.list(walker);
                let first = all.partition_point(|&moment| moment < at(twelfths(world, *from)));
                all.into_iter()
                    .skip(first % *n as usize)
                    .step_by(*n as usize)
                    .collect()
            }
            Self::During(rule, hours) => {
                let stretches = hours.stretches(walker);
                rule.list(walker)
                    .into_iter()
                    .filter(|&moment| is_within(&stretches, moment))
                    .collect()
            }
        }
    }
}

fn filter() -> impl Strategy<Value = Filter> {
    let picks = |weight, least| option::weighted(weight, vec(0..840u32, least..4));
    let keys = || {
        (
            picks(0.4, 1),
            picks(0.2, 1),
            picks(0.15, 1),
            picks(0.2, 1),
            picks(0.2, 0),
            picks(0.2, 1),
        )
    };
    let flat = || {
        keys().prop_map(
            |(weekdays, months, days, seasons, festivals, phases)| Filter {
                weekdays,
                months,
                days,
                seasons,
                festivals,
                phases,
                except: Vec::new(),
            },
        )
    };
    (flat(), prop_oneof![Just(Vec::new()), vec(flat(), 1..3)]).prop_map(|(filter, mut except)| {
        except.retain(|exception| exception.weekdays.is_some() || exception.festivals.is_some());
        Filter { except, ..filter }
    })
}

fn hours() -> impl Strategy<Value = Hours> {
    (vec((0..=12i64, 0..=12i64), 0..4), filter()).prop_map(|(windows, days)| Hours(windows, days))
}

fn rule() -> impl Strategy<Value = Rule> {
    let base = prop_oneof![
        (0..=12i64).prop_map(Rule::Daily),
        (0..=12i64).prop_map(Rule::Weekly),
        hours().prop_map(Rule::Opens),
        hours().prop_map(Rule::Closes)
    ];
    base.prop_recursive(3, 4, 1, |inner| {
        let inner = || inner.clone().prop_map(Box::new);
        prop_oneof![
            (inner(), -20..20i64).prop_map(|(rule, by)| Rule::Offset(rule, by)),
            (inner(), 1..6u32, -30..30i64)
                .prop_map(|(rule, n, from)| Rule::EveryNth(rule, n, from)),
            (inner(), hours()).prop_map(|(rule, hours)| Rule::During(rule, hours)),
        ]
    })
}

/// A world that repeats soon enough for a search to end quickly in a test.
fn small_world() -> impl Strategy<Value = World> {
    world().prop_filter("it repeats too slowly", |world| world.cycle <= 6)
}

/// Walks at least 150 days to each side of the epoch. The range is well inside them.
fn walk(world: &World) -> (Walker<'_>, Range<Timestamp>) {
    let shortest = (0..world.cycle)
        .map(|year| world.year_days(year.into()))
        .min()
        .unwrap();
    let walker = Walker::new(world, i64::from(150 / shortest) + 1);
    let range = walker.moment(walker.inner.start + 12, 0)..walker.moment(walker.inner.end - 12, 0);
    (walker, range)
}

/// Moments on twelfths of days, or a microsecond to either side.
fn moments(world: &World, range: &Range<Timestamp>, picks: &[(i64, i64)]) -> Vec<Timestamp> {
    let count = (range.end - range.start).as_micros() / world.day_micros() * 12 - 1;
    picks
        .iter()
        .map(|&(pick, nudge)| {
            range.start + Micros::from_micros(twelfths(world, 1 + pick % count) + nudge)
        })
        .collect()
}

fn picks() -> impl Strategy<Value = Vec<(i64, i64)>> {
    vec((0..1i64 << 30, -1..=1i64), 8)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_timetable_is_its_windows_joined_up(world in small_world(), hours in hours(), picks in picks()) {
        let (walker, range) = walk(&world);
        let stretches = hours.stretches(&walker);
        let timetable = match hours.build(&world).bind(&world.calendar()) {
            Ok(timetable) => timetable,
            Err(error) => {
                prop_assert_eq!((error.kind(), stretches), (ErrorKind::NeverOccurs, Vec::new()));
                return Ok(());
            }
        };
        let moments = moments(&world, &range, &picks);
        for (&from, &to) in moments.iter().zip(&moments[1..]) {
            prop_assert_eq!(timetable.is_open(from), is_within(&stretches, from));
            let inside = |moment: &Timestamp| range.contains(moment);
            let next = |edge: fn(&Range<Timestamp>) -> Timestamp| stretches.iter().map(edge).find(|&edge| edge > from).filter(inside);
            prop_assert_eq!(timetable.next_opening(from).filter(inside), next(|stretch| stretch.start));
            prop_assert_eq!(timetable.next_closing(from).filter(inside), next(|stretch| stretch.end));

            let parts = stretches.iter().map(|stretch| stretch.start.max(from)..stretch.end.min(to)).filter(|part| !part.is_empty());
            let open: Micros = parts.clone().map(|part| part.end - part.start).sum();
            prop_assert_eq!(timetable.open_time(from, to), Ok(open));
            prop_assert_eq!(timetable.add_open_time(from, open), Ok(parts.map(|part| part.end).max().unwrap_or(from)));
        }
    }

    #[test]
    fn a_nested_rule_gives_and_counts_what_the_lists_do(world in small_world(), rule in rule(), picks in picks()) {
        let ((walker, range), calendar, built) = (walk(&world), world.calendar(), rule.build(&world));
        let all: Vec<Timestamp> = rule.list(&walker).into_iter().filter(|moment| range.contains(moment)).collect();
        if let Err(error) = calendar.occurrences(&built, range.start, range.end) {
            prop_assert_eq!((error.kind(), all), (ErrorKind::NeverOccurs, Vec::new()));
            return Ok(());
        }
        let moments = moments(&world, &range, &picks);
        for (&one, &other) in moments.iter().zip(&moments[1..]).take(4) {
            let (after, until) = (one.min(other), one.max(other));
            let expected: Vec<Timestamp> = all.iter().copied().filter(|&moment| after < moment && moment <= until).collect();
            let found = calendar.occurrences(&built, after, until)?;
            prop_assert_eq!(found.clone().take(5).collect::<Vec<_>>(), &expected[..expected.len().min(5)]);
            prop_assert_eq!((found.remaining(), found.last()), (expected.len() as u64, expected.last().copied()));
        }
    }

    #[test]
    fn a_routine_is_at_the_last_step_of_the_first_plan_that_matched(
        world in small_world(),
        plans in vec((filter(), btree_set(0..12i64, 0..3)), 1..4),
        picks in picks(),
    ) {
        let (walker, range) = walk(&world);
        // Half of the routines have only plans that apply, so that most are not refused.
        let (mut plans, mut is_taken) = (plans, vec![false; walker.days.len()]);
        if picks[0].0 % 2 == 0 {
            plans.retain(|plan| {
                let days = plan.0.passing(&walker).into_iter().zip(&mut is_taken);
                days.filter(|day| day.0).map(|day| !std::mem::replace(day.1, true)).filter(|&is_new| is_new).count() > 0
            });
        }
        let routine = plans.iter().enumerate().fold(Routine::new(), |routine, (plan, (days, steps))| {
            routine.on(days.build(&world), steps.iter().rev().map(|&step| (time(&world, step), (plan, step))))
        });
        let passing: Vec<Vec<bool>> = plans.iter().map(|plan| plan.0.passing(&walker)).collect();
        let mut steps = Vec::new();
        for index in walker.inner.clone() {
            let Some(plan) = passing.iter().position(|days| days[index]) else { continue };
            steps.extend(plans[plan].1.iter().map(|&step| (walker.moment(index, twelfths(&world, step)), (plan, step))));
        }
        steps.retain(|step| range.contains(&step.0));
        let routine = match routine.bind(&world.calendar()) {
            Ok(routine) => routine,
            Err(error) => {
                prop_assert_eq!(error.kind(), ErrorKind::NeverOccurs);
                match error.key_path() {
                    None => prop_assert_eq!(steps, []),
                    Some(path) => {
                        let taken = walker.inner.clone().filter_map(|index| passing.iter().position(|days| days[index]));
                        let mut keys = taken.map(|plan| format!("routine[{plan}]"));
                        prop_assert!(keys.all(|key| !path.starts_with(&key)));
                    }
                }
                return Ok(());
            }
        };
        let seen = |step: Option<RoutineStep<'_, _>>| step.map(|step| (step.starts(), *step.value())).filter(|step| range.contains(&step.0));
        for now in moments(&world, &range, &picks) {
            prop_assert_eq!(seen(routine.current_step(now)), steps.iter().copied().rfind(|step| step.0 <= now));
            prop_assert_eq!(seen(routine.next_step(now)), steps.iter().copied().find(|step| step.0 > now));
        }
    }
}

#[cfg(feature = "serde")]
proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn rules_and_routines_come_back_from_each_format(world in world(), rule in rule(), days in filter()) {
        let routine = Routine::new().on(days.build(&world), [(time(&world, 3), 7u8)]).on(DayFilter::new(), []);
        let value = std::collections::BTreeMap::from([("it".to_string(), (rule.build(&world), routine))]);
        let is_same = |loaded| value == loaded;
        prop_assert!(is_same(serde_json::from_str(&serde_json::to_string(&value)?)?));
        prop_assert!(is_same(ron::from_str(&ron::to_string(&value)?)?));
        prop_assert!(is_same(toml::from_str(&toml::to_string(&value)?)?));
        prop_assert!(is_same(postcard::from_bytes(&postcard::to_allocvec(&value)?)?));
    }
}
