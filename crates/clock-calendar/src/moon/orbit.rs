//! A moon's arithmetic. Lengths are in ticks: the longest fraction of a day that measures all of
//! them exactly.
//!
//! An age here is the one that a day is named for. With centred phases it runs ahead of the true
//! age, and only `fraction` takes that lead off again.

use alloc::format;
use alloc::vec::Vec;

use super::days::Days;
use crate::calendar::definition::{DateDef, Definition, MonthDef, MoonDef};
use crate::error::{Error, ErrorKind, Locate, check_count};
use crate::limits::{self, MOON_DAYS};
use crate::names::{NameIndex, check_name};
use crate::year::cycle::Cycle;
use crate::year::shape::Anchor;

/// Keeps a tick count for any day that a timestamp reaches, below 2^50, within an `i128`, even
/// after centred phases halve the tick.
const MOST_TICKS_PER_DAY: i128 = 1 << 74;

#[derive(Debug)]
pub(crate) struct Orbit {
    pub(crate) ticks_per_day: i128,
    pub(crate) period: i128,
    /// It includes the lead.
    pub(crate) offset: i128,
    /// How far the named age is ahead of the true one. It is less than the period.
    lead: i128,
    /// The age at which each phase ends.
    pub(crate) phase_ends: Vec<i128>,
    pub(crate) new_on: Anchor,
    /// The day number of `new_on`, for a moon that never resets.
    new_day: i64,
    pub(crate) reset_every: Option<i64>,
}

impl Orbit {
    #[inline]
    pub(crate) fn build_all(
        definition: &mut Definition,
        names: &NameIndex,
        cycle: &Cycle,
    ) -> Result<Vec<Self>, Error> {
        definition
            .moons
            .iter_mut()
            .enumerate()
            .map(|(index, moon)| {
                Self::build(moon, &definition.months, names, cycle).at_entry("moons", index)
            })
            .collect()
    }

    #[inline]
    fn build(
        moon: &mut MoonDef,
        months: &[MonthDef],
        names: &NameIndex,
        cycle: &Cycle,
    ) -> Result<Self, Error> {
        check_name(&moon.name).at("name")?;
        // Eighths of the period are the usual phases.
        let mut ticks_per_day: i128 = 8 * i128::from(moon.period_days.size.denominator());
        let (period, offset) = (moon.period_days, moon.offset_days);
        period.check_length(MOON_DAYS).at("period_days")?;
        offset.check_offset(MOON_DAYS).at("offset_days")?;
        refine(&mut ticks_per_day, offset).at("offset_days")?;
        let phases = moon.phases.as_deref().unwrap_or_default();
        check_count(phases.len(), limits::MOON_PHASES).at("phases")?;
        for (index, phase) in phases.iter().enumerate() {
            check_name(&phase.name)
                .at("name")
                .at_entry("phases", index)?;
            let checked = phase.days.check_length(MOON_DAYS);
            let checked = checked.and_then(|()| refine(&mut ticks_per_day, phase.days));
            checked.at("days").at_entry("phases", index)?;
        }
        if moon.centred_phases {
            if moon.phase_names().len() == 0 {
                let error = Error::about(ErrorKind::Inconsistent, "is set, but phases is empty");
                return Err(error.at("centred_phases"));
            }
            // Half a day and half a phase must be whole ticks too.
            ticks_per_day *= 2;
        }

        let ticks = |days: Days| days.in_ticks(ticks_per_day);
        let period = ticks(period);
        let mut phase_ends: Vec<i128> = match &moon.phases {
            Some(phases) => phases.iter().map(|phase| ticks(phase.days)).collect(),
            None => [period / 8; 8].into(),
        };
        (1..phase_ends.len()).for_each(|index| phase_ends[index] += phase_ends[index - 1]);
        let lead = if moon.centred_phases {
            (ticks_per_day + phase_ends[0]) / 2 % period
        } else {
            0
        };

        let (new_on, new_day) = match &mut moon.new_on {
            Some(date) => check_date(date, months, names, cycle).at("new_on")?,
            None => (Anchor { month: 0, day: 0 }, 0),
        };
        let reset_every = moon
            .reset_every
            .map(|years| years.within(1..=limits::FURTHEST_YEAR))
            .transpose()
            .at("reset_every")?;
        Ok(Self {
            ticks_per_day,
            period,
            offset: ticks(offset) + lead,
            lead,
            phase_ends,
            new_on,
            new_day,
            reset_every,
        })
    }

    /// Ticks from the new moon that `day` counts from to the start of `day`. It spans many periods.
    pub(crate) fn ticks_since_new(&self, cycle: &Cycle, day: i64) -> i128 {
        let new_day = self.reset_every.map_or(self.new_day, |years| {
            let year = cycle.year_of(day).0.number;
            cycle
                .year(year - year.rem_euclid(years))
                .day_number(self.new_on.month, self.new_on.day)
        });
        i128::from(day - new_day) * self.ticks_per_day + self.offset
    }

    /// The age at the start of `day`.
    pub(crate) fn age(&self, cycle: &Cycle, day: i64) -> i128 {
        self.ticks_since_new(cycle, day).rem_euclid(self.period)
    }

    /// The index of the phase that `day` is named for.
    pub(crate) fn phase_on(&self, cycle: &Cycle, day: i64) -> Option<usize> {
        self.phase_at(self.age(cycle, day))
    }

    pub(crate) fn phase_at(&self, age: i128) -> Option<usize> {
        self.phase_ends
            .partition_point(|&end| end <= age)
            .checked_rem(self.phase_ends.len())
    }

    /// The ages at which it enters or leaves the `chosen` phases.
    pub(crate) fn changes(&self, chosen: &[bool]) -> impl Iterator<Item = i128> {
        let is_chosen = |age: i128| {
            let phase = self.phase_at(age.rem_euclid(self.period));
            phase.is_some_and(|phase| chosen[phase])
        };
        let ages = self.phase_ends.iter().copied().chain([0]);
        ages.filter(move |&age| age < self.period && is_chosen(age) != is_chosen(age - 1))
    }

    pub(crate) fn fraction(&self, age: i128, day_fraction: f64) -> f64 {
        let true_age = if age < self.lead {
            age + self.period - self.lead
        } else {
            age - self.lead
        };
        (true_age as f64 + day_fraction * self.ticks_per_day as f64) / self.period as f64 % 1.0
    }

    /// As `fraction`, but the jump of a reset is spread over the day before it.
    pub(crate) fn gliding_fraction(&self, cycle: &Cycle, day: i64, day_fraction: f64) -> f64 {
        let age = self.age(cycle, day);
        let fraction = self.fraction(age, day_fraction);
        if self.reset_every.is_none() {
            return fraction;
        }
        let jump = (self.age(cycle, day + 1) - age - self.ticks_per_day).rem_euclid(self.period);
        let jump = jump as f64 / self.period as f64;
        let shorter_way = if jump > 0.5 { jump - 1.0 } else { jump };
        (fraction + shorter_way * day_fraction + 1.0) % 1.0
    }
}

/// Shortens the tick until it measures `days` too.
#[inline]
fn refine(ticks_per_day: &mut i128, days: Days) -> Result<(), Error> {
    let refined = days
        .refine(*ticks_per_day)
        .filter(|&ticks| ticks <= MOST_TICKS_PER_DAY);
    *ticks_per_day = refined.ok_or_else(|| {
        let predicate =
            format!("is {days}, which with the moon's other lengths splits a day into over 2^74 parts; round it");
        Error::about(ErrorKind::LimitExceeded, predicate)
    })?;
    Ok(())
}

#[inline]
fn check_date(
    date: &mut DateDef,
    months: &[MonthDef],
    names: &NameIndex,
    cycle: &Cycle,
) -> Result<(Anchor, i64), Error> {
    let year = cycle.year(date.year.as_year().at("year")?);
    let month = names.settle(&mut date.month).at("month")?;
    let day = months[month].check_day(
        date.day.0,
        year.shape.month_days(month),
        format_args!(" in year {}", year.number),
    )?;
    Ok((Anchor { month, day }, year.day_number(month, day)))
}
