//! Seasons, checked and placed in the year.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use super::by_length::SeasonsByLength;
use super::sun::{SeasonStarts, Sun};
use super::sun_list::{check_entries, check_time, inconsistent};
use super::yearly_day::YearlyDays;
use crate::calendar::definition::{Definition, SeasonDef};
use crate::day::units::CalendarUnits;
use crate::error::{Error, Locate};
use crate::moon::days::Days;
use crate::names::{NameIndex, check_name};
use crate::year::cycle::Cycle;
use crate::year::marks::YearMarks;
use crate::year::shape::{Anchor, YearShape};

#[derive(Debug)]
pub(crate) struct Seasons {
    /// Each dated season's index in the definition.
    pub(crate) starts: YearMarks<usize>,
    /// The first and last days of each season that has an end, by its index.
    ends: Vec<Option<[Anchor; 2]>>,
    /// Seasons by length. A calendar that has them has no dated ones.
    pub(crate) round: Option<SeasonsByLength>,
    pub(crate) sun: Sun,
}

/// The season that some day is in.
pub(super) struct SeasonDay {
    /// In the definition.
    pub(super) index: usize,
    pub(super) days_passed: u32,
    pub(super) days: u32,
}

impl Seasons {
    /// Seasons that start with the first `count` months, in order, and give no times for the sun.
    pub(crate) fn one_a_month(count: usize, units: CalendarUnits) -> Self {
        let starts = (0..count).map(|month| (Anchor { month, day: 0 }, month));
        Self {
            starts: YearMarks(starts.collect()),
            ends: vec![None; count],
            round: None,
            sun: Sun::from_entries(YearMarks(Vec::new()), units),
        }
    }

    #[inline]
    pub(crate) fn build(
        definition: &mut Definition,
        names: &NameIndex,
        units: CalendarUnits,
        cycle: &Cycle,
    ) -> Result<Self, Error> {
        let days = YearlyDays {
            months: &definition.months,
            names,
            cycle,
        };
        let mut checked = Checked::default();
        for (index, season) in definition.seasons.iter_mut().enumerate() {
            checked
                .add(index, season, &days, units)
                .at_entry("seasons", index)?;
        }
        checked.check_ends()?;
        let round = checked.round(definition.season_offset_days)?;
        let sun = if definition.sun.is_empty() {
            let starts = SeasonStarts {
                marks: &checked.starts,
                round: round.as_ref(),
            };
            Sun::from_seasons(starts, checked.sun_times, units, cycle)
        } else {
            let entries = check_entries(&mut definition.sun, &definition.seasons, &days, units)?;
            Sun::from_entries(entries, units)
        };
        Ok(Self {
            starts: checked.starts,
            ends: checked.ends,
            round,
            sun,
        })
    }

    /// The season of `day`, unless it is in none.
    #[inline]
    pub(super) fn on(&self, cycle: &Cycle, day: i64) -> Option<SeasonDay> {
        if let Some(round) = &self.round {
            let (index, days) = round.in_force(day);
            return Some(SeasonDay {
                index,
                days_passed: (day - days.start) as u32,
                days: (days.end - days.start) as u32,
            });
        }
        let stretch = self.starts.around(cycle, day)?;
        let days = match self.ends[stretch.from] {
            None => stretch.days,
            Some([first, last]) => {
                let first_day = day - i64::from(stretch.days_passed);
                let last_year = cycle.year_of(first_day).0.number + i64::from(last < first);
                (cycle.year(last_year).day_number(last.month, last.day) - first_day + 1) as u32
            }
        };
        (stretch.days_passed < days).then_some(SeasonDay {
            index: stretch.from,
            days_passed: stretch.days_passed,
            days,
        })
    }

    /// The most days that a season can have, give or take leap days across New Year.
    pub(crate) fn longest(&self, cycle: &Cycle) -> u32 {
        if let Some(round) = &self.round {
            return round.longest();
        }
        let longest_in = |shape: &YearShape| {
            let starts = self
                .starts
                .0
                .iter()
                .filter_map(|(anchor, _)| shape.day_of_year(*anchor));
            let next_year = starts
                .clone()
                .take(1)
                .map(|first| first + shape.total().days);
            let ends = starts.clone().skip(1).chain(next_year);
            starts.zip(ends).map(|(start, end)| end - start).max()
        };
        cycle
            .shapes
            .iter()
            .filter_map(longest_in)
            .max()
            .unwrap_or(0)
    }
}

/// The seasons that have been checked so far.
#[derive(Default)]
struct Checked {
    starts: YearMarks<usize>,
    ends: Vec<Option<[Anchor; 2]>>,
    lengths: Vec<Days>,
    /// Each season's sunrise, and each one's sunset.
    sun_times: [Vec<Option<u64>>; 2],
}

impl Checked {
    #[inline]
    fn add(
        &mut self,
        index: usize,
        season: &mut SeasonDef,
        days: &YearlyDays<'_>,
        units: CalendarUnits,
    ) -> Result<(), Error> {
        let mixed = |key: &str, other: &str| {
            let predicate =
                format!("is given, but seasons[0] has {other}, and all seasons take one form");
            Err(inconsistent(predicate).at(key))
        };
        let with_days = |key: &str| {
            Err(inconsistent("cannot be given with days; keep one or the other").at(key))
        };
        match (&mut season.starts, season.days) {
            (None, None) => return Err(inconsistent("needs either starts or days")),
            (Some(_), Some(_)) => return with_days("starts"),
            (None, Some(_)) if season.ends.is_some() => return with_days("ends"),
            (None, Some(_)) if !self.starts.0.is_empty() => return mixed("days", "starts"),
            (Some(_), None) if !self.lengths.is_empty() => return mixed("starts", "days"),
            (None, Some(length)) => self.lengths.push(length),
            (Some(starts), None) => {
                let first = days
                    .check(starts, "a season starts in every year")
                    .at("starts")?;
                if let Some((_, other)) = self.starts.0.iter().find(|(start, _)| *start == first) {
                    let predicate = format!(
                        "is the day on which seasons[{other}] starts, but each needs its own"
                    );
                    return Err(inconsistent(predicate).at("starts"));
                }
                self.starts.insert(first, index);
                let ends = season.ends.as_mut();
                let last = ends.map(|ends| days.check(ends, "a season ends in every year"));
                let last = last.transpose().at("ends")?;
                self.ends.push(last.map(|last| [first, last]));
            }
        }
        check_name(&season.name).at("name")?;
        let [rises, sets] = &mut self.sun_times;
        rises.push(check_time(&mut season.sunrise, units).at("sunrise")?);
        sets.push(check_time(&mut season.sunset, units).at("sunset")?);
        Ok(())
    }

    /// Refuses a season that ends after the next has started.
    #[inline]
    fn check_ends(&self) -> Result<(), Error> {
        let starts = &self.starts.0;
        for (&(_, index), &(next_start, next)) in starts.iter().zip(starts.iter().cycle().skip(1)) {
            let Some([first, last]) = self.ends[index] else {
                continue;
            };
            // Days earlier in the year than the first are those of the next year.
            if next != index && (last < first, last) >= (next_start < first, next_start) {
                let predicate =
                    format!("is not before seasons[{next}].starts, but seasons cannot overlap");
                return Err(inconsistent(predicate)
                    .at("ends")
                    .at_entry("seasons", index));
            }
        }
        Ok(())
    }

    #[inline]
    fn round(&self, offset: Days) -> Result<Option<SeasonsByLength>, Error> {
        if !self.lengths.is_empty() {
            return SeasonsByLength::new(&self.lengths, offset).map(Some);
        }
        if offset != Days::default() {
            let predicate = format!("is {offset}, but it moves only seasons that have days");
            return Err(inconsistent(predicate).at("season_offset_days"));
        }
        Ok(None)
    }
}
