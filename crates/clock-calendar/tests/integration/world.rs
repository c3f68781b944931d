//! Random calendars as plain data, which both the library and the walker are given.

use clock_calendar::{
    CalendarUnits, CycleCount, Days, Festival, GameCalendar, HoursTime, LeapRule, Month, Moon,
    TimeOfDay, WeekRestart, Weekday, YearPattern,
};

use crate::support::SECOND;

/// A moon's lengths are in ticks, and in multiples of 8 so that the usual phases are whole ticks.
pub const TICKS_PER_DAY: i64 = 96;

/// Lists are indexed from 0, and days count from 1.
#[derive(Clone, Debug)]
pub struct World {
    pub units: [u32; 3],
    /// Microseconds from midnight to the start of a date.
    pub day_starts: i64,
    pub epoch_year: i64,
    /// A multiple of every clause's `every`.
    pub cycle: u32,
    pub week: u32,
    pub first_weekday: u32,
    pub restart: WeekRestart,
    pub months: Vec<WorldMonth>,
    pub leaps: Vec<(usize, i32, Vec<Clause>)>,
    pub seasons: Vec<WorldSeason>,
    pub sky: Sky,
    pub moons: Vec<WorldMoon>,
    /// Start and transition, in microseconds.
    pub times: Vec<(i64, i64)>,
    pub festivals: Vec<WorldFestival>,
    pub reckoning: Reckoning,
    /// The first year, and how many names.
    pub year_names: Option<(i64, usize)>,
}

#[derive(Clone, Debug)]
pub struct WorldMonth {
    pub days: u32,
    pub intercalary: bool,
    pub in_week: bool,
    pub starts_on: Option<u32>,
    pub day_offset: i32,
    pub continues: bool,
    pub numbered: bool,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub every: u32,
    pub at: Vec<u32>,
    pub leap: bool,
}

#[derive(Clone, Debug)]
pub struct WorldSeason {
    pub starts: (usize, u32),
    /// Sunrise and sunset, in seconds.
    pub sun: [Option<i64>; 2],
}

#[derive(Clone, Debug)]
pub struct WorldMoon {
    pub period: i64,
    pub offset: i64,
    pub new_on: Option<(i64, usize, u32)>,
    pub reset_every: Option<u32>,
    pub phases: Option<Vec<i64>>,
    pub is_centred: bool,
}

#[derive(Clone, Debug)]
pub struct WorldFestival {
    pub starts: (usize, u32),
    /// The weekday and `nth`, which take the place of the day in `starts`.
    pub on_weekday: Option<(u32, i32)>,
    pub days: u32,
    pub years: Option<Vec<Clause>>,
}

#[derive(Clone, Debug)]
pub struct Sky {
    /// Each season's length in sixths of a day. If there are any, seasons' starts are ignored.
    pub lengths: Vec<i64>,
    pub offset: i64,
    /// Each dated season's last day.
    pub ends: Vec<Option<(usize, u32)>>,
    pub entries: Vec<((usize, u32), Entry)>,
    /// Times of day, after the world's fixed ones: sunrise (0) or sunset (1), the microseconds from
    /// that, and the transition.
    pub followers: Vec<(usize, i64, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    /// Sunrise and sunset on the clock face, in seconds.
    Times([i64; 2]),
    Up,
    Down,
}

#[derive(Clone, Debug)]
pub struct Reckoning {
    pub year_zero: bool,
    pub eras: Vec<WorldEra>,
    pub cycles: Vec<WorldCycle>,
}

#[derive(Clone, Copy, Debug)]
pub struct WorldEra {
    pub start_year: Option<i64>,
    pub starts: Option<(usize, u32)>,
    pub count: Count,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    Plain,
    Restarts,
    From(i64),
    Down,
}

#[derive(Clone, Debug)]
pub struct WorldCycle {
    pub counts: CycleCount,
    pub stages: usize,
    pub length: u32,
    pub offset: i64,
    pub holds_last: bool,
}

pub fn matches(clauses: &[Clause], year: i64) -> bool {
    let deciding = clauses.iter().find(|clause| {
        clause
            .at
            .contains(&(year.rem_euclid(clause.every.into()) as u32))
    });
    deciding.is_some_and(|clause| clause.leap)
}

/// A name whose first three characters are its own, in two scripts.
pub fn name(kind: char, index: usize) -> String {
    format!("{kind}{}ж name", char::from(b'a' + index as u8))
}

impl World {
    pub fn day_micros(&self) -> i64 {
        self.units
            .iter()
            .map(|&count| i64::from(count))
            .product::<i64>()
            * SECOND
    }

    /// What the clock face shows so many microseconds into a date.
    pub fn time(&self, micros: i64) -> HoursTime {
        self.after_midnight((self.day_starts + micros) % self.day_micros())
    }

    /// The hours may go on past a day's.
    pub fn after_midnight(&self, micros: i64) -> HoursTime {
        let ([per_minute, per_hour, _], seconds) = (self.units, (micros / SECOND) as u32);
        HoursTime::new(
            seconds / per_minute / per_hour,
            seconds / per_minute % per_hour,
            seconds % per_minute,
        )
        .with_microsecond((micros % SECOND) as u32)
    }

    pub fn month_days(&self, year: i64, month: usize) -> i32 {
        let leaps = self
            .leaps
            .iter()
            .filter(|(leap_month, _, years)| *leap_month == month && matches(years, year));
        self.months[month].days as i32 + leaps.map(|(_, days, _)| days).sum::<i32>()
    }

    pub fn year_days(&self, year: i64) -> i32 {
        (0..self.months.len())
            .map(|month| self.month_days(year, month))
            .sum()
    }

    pub fn calendar(&self) -> GameCalendar {
        let [per_minute, per_hour, per_day] = self.units;
        let weekday = |index: usize| match Weekday::new(name('W', index)) {
            weekday if index == 4 => weekday.abbreviation("Fifth"),
            weekday => weekday,
        };
        let mut builder = GameCalendar::builder()
            .units(CalendarUnits::new(per_minute, per_hour, per_day).unwrap())
            .day_starts(self.time(0))
            .epoch_year(self.epoch_year)
            .weekdays((0..self.week as usize).map(weekday))
            .week_restarts(self.restart);
        if self.week > 0 {
            builder = builder.epoch_weekday(self.first_weekday + 1);
        }
        for (index, month) in self.months.iter().enumerate() {
            let mut built = Month::new(name('M', index), month.days).day_offset(month.day_offset);
            built = if month.intercalary {
                built.intercalary().abbreviation(format!("i{index}."))
            } else {
                built
            };
            if month.continues {
                built = built.continues();
            }
            if !month.numbered {
                built = built.unnumbered();
            }
            built = if month.in_week {
                built
            } else {
                built.outside_week()
            };
            builder = builder.month(
                month
                    .starts_on
                    .iter()
                    .fold(built, |built, weekday| built.starts_on(weekday + 1)),
            );
        }
        for (month, days, years) in &self.leaps {
            builder = builder.leap_rule(LeapRule::new(
                name('M', *month).to_uppercase(),
                *days,
                pattern(years),
            ));
        }
        for (
            index,
            WorldSeason {
                starts: (month, day),
                sun,
            },
        ) in self.seasons.iter().enumerate()
        {
            let season = self.sky.season(index, (*month, *day));
            let season = sun[0].iter().fold(season, |season, time| {
                season.sunrise(self.after_midnight(time * SECOND))
            });
            builder = builder.season(sun[1].iter().fold(season, |season, time| {
                season.sunset(self.after_midnight(time * SECOND))
            }));
        }
        for (index, moon) in self.moons.iter().enumerate() {
            builder = builder.moon(moon.build(index));
        }
        for (index, &(starts, transition)) in self.times.iter().enumerate() {
            let time = TimeOfDay::new(name('T', index), self.time(starts));
            builder = builder.time_of_day(time.transition(self.after_midnight(transition)));
        }
        builder = self.sky.add_to(builder, self);
        for (
            index,
            WorldFestival {
                starts: (month, day),
                on_weekday,
                days,
                years,
            },
        ) in self.festivals.iter().enumerate()
        {
            let (called, month) = (name('F', index), *month as u32 + 1);
            let festival = match *on_weekday {
                Some((weekday, nth)) => Festival::on_weekday(called, month, weekday + 1, nth),
                None => Festival::new(called, month, *day),
            };
            let festival = festival.days(*days);
            builder = builder.festival(
                years
                    .iter()
                    .fold(festival, |festival, years| festival.years(pattern(years))),
            );
        }
        builder = self.reckoning.add_to(builder);
        if let Some((first, count)) = self.year_names {
            builder = builder.year_names(first, (0..count).map(|index| name('Y', index)));
        }
        builder.build().unwrap()
    }

    /// Drops or moves what a calendar may not have, judged without the library.
    pub fn made_valid(mut self) -> Self {
        let (years, month_count, day_micros) = (
            0..i64::from(self.cycle),
            self.months.len(),
            self.day_micros(),
        );
        self.day_starts = self.day_starts % day_micros / SECOND * SECOND;
        self.first_weekday %= self.week.max(1);
        if self.week == 0 {
            self.restart = WeekRestart::Never;
        }
        for month in &mut self.months {
            month.starts_on = month
                .starts_on
                .filter(|_| month.in_week)
                .and_then(|day| day.checked_rem(self.week));
        }
        self.make_parts_valid();
        if self.months.iter().all(|month| month.days == 0) {
            self.months[0].days = 1;
        }
        for (month, days, clauses) in std::mem::take(&mut self.leaps) {
            let month = month % month_count;
            let applies = years.clone().any(|year| matches(&clauses, year));
            self.leaps.push((month, days, clauses));
            if !applies
                || years
                    .clone()
                    .any(|year| self.month_days(year, month) < 0 || self.year_days(year) == 0)
            {
                self.leaps.pop();
            }
        }
        for WorldSeason {
            starts: (month, day),
            sun,
        } in std::mem::take(&mut self.seasons)
        {
            let month = month % month_count;
            let fewest = years
                .clone()
                .map(|year| self.month_days(year, month))
                .min()
                .unwrap() as u32;
            let Some(starts) = day.checked_rem(fewest).map(|day| (month, day + 1)) else {
                continue;
            };
            if self.seasons.iter().all(|season| season.starts != starts) {
                self.seasons.push(WorldSeason {
                    starts,
                    sun: sun.map(|time| Some(time? % (day_micros / SECOND))),
                });
            }
        }
        Sky::make_valid(&mut self);
        let shortest_year = years
            .clone()
            .map(|year| self.year_days(year))
            .min()
            .unwrap() as u32;
        for WorldFestival {
            starts: (month, day),
            on_weekday,
            days,
            years: held,
        } in std::mem::take(&mut self.festivals)
        {
            let month = month % month_count;
            let held_in = years
                .clone()
                .filter(|&year| held.as_ref().is_none_or(|held| matches(held, year)));
            let most = held_in
                .map(|year| self.month_days(year, month))
                .max()
                .unwrap_or(0) as u32;
            let Some(from_the_end) = day.checked_rem(most) else {
                continue;
            };
            let (starts, days) = ((month, most - from_the_end), days.min(shortest_year));
            self.festivals.push(WorldFestival {
                starts,
                on_weekday,
                days,
                years: held,
            });
        }
        for mut moon in std::mem::take(&mut self.moons) {
            moon.new_on = moon.new_on.and_then(|(year, month, day)| {
                let (year, month) = (self.epoch_year + year, month % month_count);
                Some((
                    year,
                    month,
                    day.checked_rem(self.month_days(year, month) as u32)? + 1,
                ))
            });
            self.moons.push(moon);
        }
        for (starts, transition) in std::mem::take(&mut self.times) {
            if self.times.iter().all(|time| time.0 != starts % day_micros) {
                self.times
                    .push((starts % day_micros, transition % day_micros));
            }
        }
        self.make_festival_weekdays_valid();
        self.reckoning = self.reckoning.made_valid(&self);
        self
    }
}

impl WorldMoon {
    fn build(&self, index: usize) -> Moon {
        let days = |ticks: i64| Days::new(ticks, TICKS_PER_DAY as u64).unwrap();
        let mut moon = Moon::new(name('L', index), days(self.period)).offset(days(self.offset));
        if let Some((year, month, day)) = self.new_on {
            moon = moon.new_on(year, name('M', month), day);
        }
        if let Some(years) = self.reset_every {
            moon = moon.reset_every(years);
        }
        if let Some(phases) = &self.phases {
            moon = moon.phases(
                phases
                    .iter()
                    .enumerate()
                    .map(|(index, &ticks)| (name('P', index), days(ticks))),
            );
        }
        if self.is_centred {
            moon = moon.centred_phases();
        }
        moon
    }
}

fn pattern(clauses: &[Clause]) -> YearPattern {
    clauses.iter().fold(
        YearPattern::new(),
        |pattern, Clause { every, at, leap }| match leap {
            true => pattern.every_at(*every, at.clone()),
            false => pattern.except_every_at(*every, at.clone()),
        },
    )
}
