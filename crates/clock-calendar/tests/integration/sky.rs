//! What a random world's seasons and sun may have beyond dated starts, and how the walker reads it.

use clock_calendar::{
    CalendarBuilder, Days, HoursTime, Micros, Season, SunTimes, TimeOfDay, Timestamp,
};

use crate::support::SECOND;
use crate::walker::Walker;
use crate::world::{Entry, Sky, World, name};

const SIXTHS: i64 = 6;

impl Sky {
    /// Drops or moves what a calendar may not have. The rest of `world` must be valid.
    pub fn make_valid(world: &mut World) {
        let mut sky = world.sky.clone();
        let day_seconds = world.day_micros() / SECOND;
        let yearly: Vec<(usize, u32)> = (0..world.months.len())
            .flat_map(|month| {
                let lengths = (0..world.cycle).map(|year| world.month_days(year.into(), month));
                (1..=lengths.min().unwrap() as u32).map(move |day| (month, day))
            })
            .collect();
        let pick = |(a, b): (usize, u32)| Some(yearly[(a + b as usize).checked_rem(yearly.len())?]);

        sky.lengths.truncate(world.seasons.len());
        for (end, season) in sky.ends.iter_mut().zip(&world.seasons) {
            let starts_on = |day| world.seasons.iter().any(|other| other.starts == day);
            let later = yearly.iter().chain(&yearly).copied();
            let later = later.skip_while(|&day| day != season.starts).skip(1);
            let mut own: Vec<_> = later.take_while(|&day| !starts_on(day)).collect();
            own.push(season.starts);
            *end = end
                .filter(|_| sky.lengths.is_empty())
                .map(|(n, _)| own[n % own.len()]);
        }
        for (day, entry) in std::mem::take(&mut sky.entries) {
            let seconds = |raw: i64| {
                if raw < 0 {
                    -raw * day_seconds / 4
                } else {
                    raw % day_seconds
                }
            };
            let entry = match entry {
                Entry::Times(times) => Entry::Times(times.map(seconds)),
                polar => polar,
            };
            let day = pick(day).filter(|&day| sky.entries.iter().all(|other| other.0 != day));
            sky.entries.extend(day.map(|day| (day, entry)));
        }
        if !sky.entries.is_empty() {
            world
                .seasons
                .iter_mut()
                .for_each(|season| season.sun = [None; 2]);
        }

        // Beside the midnight sun, it takes two days of times to be sure of a real dawn and dusk.
        let has_real_days = sky.entries.iter().any(|&((month, day), entry)| {
            let lasts = yearly.contains(&(month, day + 1))
                && sky.entries.iter().all(|other| other.0 != (month, day + 1));
            matches!(entry, Entry::Times(_))
                && (lasts || sky.entries.iter().all(|other| other.1 != Entry::Up))
        });
        for (which, quarters, transition) in std::mem::take(&mut sky.followers) {
            let by = quarters * world.day_micros() / 4;
            if (has_real_days
                || world
                    .seasons
                    .iter()
                    .any(|season| season.sun[which].is_some()))
                && sky
                    .followers
                    .iter()
                    .all(|other| (other.0, other.1) != (which, by))
            {
                sky.followers
                    .push((which, by, transition % world.day_micros()));
            }
        }
        world.sky = sky;
    }

    pub fn season(&self, index: usize, (month, day): (usize, u32)) -> Season {
        if let Some(&length) = self.lengths.get(index) {
            return Season::lasting(name('S', index), days(length));
        }
        let season = Season::new(name('S', index), name('M', month), day);
        match self.ends[index] {
            Some((month, day)) => season.ends(name('M', month), day),
            None => season,
        }
    }

    /// The world's fixed times of day must have been added.
    pub fn add_to(&self, mut builder: CalendarBuilder, world: &World) -> CalendarBuilder {
        if !self.lengths.is_empty() {
            builder = builder.season_offset_days(days(self.offset));
        }
        let face = |seconds: i64| -> HoursTime { world.after_midnight(seconds * SECOND) };
        for &((month, day), entry) in &self.entries {
            let month = name('M', month);
            builder = builder.sun(match entry {
                Entry::Times([rise, set]) => SunTimes::new(month, day, face(rise), face(set)),
                Entry::Up => SunTimes::always_up(month, day),
                Entry::Down => SunTimes::always_down(month, day),
            });
        }
        for (index, &(which, by, transition)) in (world.times.len()..).zip(&self.followers) {
            let following = [TimeOfDay::from_sunrise, TimeOfDay::from_sunset][which];
            let time = following(name('T', index), Micros::from_micros(by));
            builder = builder.time_of_day(time.transition(world.after_midnight(transition)));
        }
        builder
    }

    /// The transition of each of the world's times of day.
    pub fn transitions(&self, world: &World) -> Vec<i64> {
        let fixed = world.times.iter().map(|time| time.1);
        fixed
            .chain(self.followers.iter().map(|time| time.2))
            .collect()
    }

    /// The days in which the seasons by length are sure to come round.
    pub fn round_days(&self) -> i64 {
        self.lengths.iter().sum::<i64>() / SIXTHS + 1
    }
}

fn days(sixths: i64) -> Days {
    Days::new(sixths, SIXTHS as u64).unwrap()
}

/// The latest day up to `index` that has a mark, and the first after it, each with its mark.
fn between<T>(index: i64, mark: impl Fn(i64) -> Option<T>) -> [(i64, T); 2] {
    let marked = |index: i64| Some((index, mark(index)?));
    [
        (i64::MIN..=index).rev().find_map(marked).unwrap(),
        (index + 1..).find_map(marked).unwrap(),
    ]
}

/// Days are signed here, since seasons by length reach beyond the walk.
impl Walker<'_> {
    fn month_and_day(&self, index: i64) -> (usize, u32) {
        let day = &self.days[index as usize];
        (day.month, day.day)
    }

    /// The seasons that began after the day before did, and by the time that this one did, in
    /// order.
    pub fn seasons_starting(&self, index: i64) -> Vec<usize> {
        let (sky, seasons) = (&self.world.sky, &self.world.seasons);
        if sky.lengths.is_empty() {
            let starts = |&which: &usize| seasons[which].starts == self.month_and_day(index);
            return (0..seasons.len()).filter(starts).collect();
        }
        let (now, total) = (
            (index - self.epoch as i64) * SIXTHS,
            sky.lengths.iter().sum(),
        );
        let starting_at = |sixth: i64| {
            let mut left = (sixth - sky.offset).rem_euclid(total);
            sky.lengths.iter().position(|length| {
                left -= length;
                left == -length
            })
        };
        (now - SIXTHS + 1..=now).filter_map(starting_at).collect()
    }

    /// The season that the day is in, its first day, and the day after its last.
    pub fn season_days(&self, index: usize) -> Option<(usize, i64, i64)> {
        self.world.seasons.first()?;
        let [(start, which), (next, _)] =
            between(index as i64, |day| self.seasons_starting(day).pop());
        let end = match self.world.sky.ends[which] {
            Some(last) => (start..).find(|&day| self.month_and_day(day) == last)? + 1,
            None => next,
        };
        ((index as i64) < end).then_some((which, start, end))
    }

    pub fn season(&self, index: usize) -> Option<usize> {
        Some(self.season_days(index)?.0)
    }

    fn entries_around(&self, index: i64) -> Option<[(i64, Entry); 2]> {
        let entries = &self.world.sky.entries;
        entries.first()?;
        Some(between(index, |day| {
            let found = entries
                .iter()
                .find(|entry| entry.0 == self.month_and_day(day));
            found.map(|entry| entry.1)
        }))
    }

    /// The entry of the sun list that the day is under.
    pub fn sun_entry(&self, index: usize) -> Option<Entry> {
        Some(self.entries_around(index as i64)?[0].1)
    }

    /// Sunrise (0) or sunset (1), in microseconds after the day's midnight.
    pub fn sun(&self, index: usize, which: usize) -> Option<i64> {
        let today = self.even_sun(index as i64, which)? * SECOND;
        let tomorrow = self.even_sun(index as i64 + 1, which);
        Some(tomorrow.map_or(today, |time| {
            today.min((time - 1) * SECOND + self.world.day_micros())
        }))
    }

    fn even_sun(&self, index: i64, which: usize) -> Option<i64> {
        let (seasons, day_seconds) = (&self.world.seasons, self.world.day_micros() / SECOND);
        let [(start, from), (end, to)] = match self.entries_around(index) {
            Some([(start, from), (end, to)]) => {
                let time = |entry: Entry| match entry {
                    Entry::Times([rise, set]) if set < rise => {
                        Some([rise, set + day_seconds][which])
                    }
                    Entry::Times(times) => Some(times[which]),
                    Entry::Up | Entry::Down => None,
                };
                [(start, time(from)?), (end, time(to).or(time(from))?)]
            }
            None => {
                seasons.iter().find_map(|season| season.sun[which])?;
                let timed = |day: i64| {
                    let mut starting = self.seasons_starting(day).into_iter().rev();
                    starting.find_map(|season| Some((season, seasons[season].sun[which]?)))
                };
                between(index, timed).map(|(day, (season, time))| {
                    let is_late = which == 1 && self.sets_past_midnight(season, time);
                    (day, time + i64::from(is_late) * day_seconds)
                })
            }
        };
        // The quotient of two small integers is a float's exact half only if it truly is one.
        let change = ((to - from) * (index - start)) as f64 / (end - start) as f64;
        Some(from + (change + 0.5).floor() as i64)
    }

    fn sets_past_midnight(&self, season: usize, sunset: i64) -> bool {
        let (world, sky) = (self.world, &self.world.sky);
        let first_day = if sky.lengths.is_empty() {
            let (month, day) = world.seasons[season].starts;
            self.month_start(world.epoch_year, month) as i64 + i64::from(day) - 1
        } else {
            let sixths = sky.offset + sky.lengths[..season].iter().sum::<i64>();
            self.epoch as i64 + (sixths as f64 / SIXTHS as f64).ceil() as i64
        };
        let mut sunsets = world.seasons.iter().filter_map(|season| season.sun[1]);
        match self.even_sun(first_day, 0) {
            Some(sunrise) => sunset < sunrise,
            None => sunsets.any(|other| (other - sunset) * SECOND > world.day_micros() / 2),
        }
    }

    /// When time of day `which` starts on the day, in microseconds from the start of its date.
    pub fn time_of_day_start(&self, index: usize, which: usize) -> Option<i64> {
        if let Some(time) = self.world.times.get(which) {
            return Some(time.0);
        }
        let (event, by, _) = self.world.sky.followers[which - self.world.times.len()];
        let night = [index - 1, index + 1][event];
        if self.sun_entry(night) == Some(Entry::Up) {
            return None;
        }
        Some(self.sun(index, event)? + by - self.world.day_starts)
    }

    /// Each moment at which a time of day starts on `days`, in order, with the one then in force.
    pub fn time_of_day_starts(&self, days: std::ops::Range<usize>) -> Vec<(Timestamp, usize)> {
        let mut starts = std::collections::BTreeMap::new();
        for which in 0..self.world.sky.transitions(self.world).len() {
            for index in days.clone() {
                let micros = self.time_of_day_start(index, which);
                starts.extend(micros.map(|micros| (self.moment(index, micros), which)));
            }
        }
        starts.into_iter().collect()
    }
}
