//! A file's months as a calendar's parts, and the kinds of year that they make.

use std::collections::{BTreeMap, HashSet};

use clock_host::{GameCalendar, LeapRule, Month};

use super::draft::Draft;
use super::shape::{Anchor, Day, Shape};
use super::years::{Years, common_period};
use crate::error::Error;

/// A whole month, or a stretch of one that differs from the rest.
#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) name: String,
    pub(crate) abbreviation: Option<String>,
    pub(crate) days: u32,
    pub(crate) is_intercalary: bool,
    pub(crate) is_in_week: bool,
    pub(crate) is_numbered: bool,
    /// A weekday, from 0.
    pub(crate) starts_on: Option<u32>,
    leaps: Vec<(i32, Years)>,
}

impl Part {
    pub(crate) fn new(name: &str, days: u32) -> Self {
        Self {
            name: name.into(),
            abbreviation: None,
            days,
            is_intercalary: false,
            is_in_week: true,
            is_numbered: true,
            starts_on: None,
            leaps: Vec::new(),
        }
    }

    /// Adds `days`, which may be negative, in `years`.
    pub(crate) fn add(&mut self, days: i64, years: &Years) {
        // Whatever this cuts short is still far past the limit of a year.
        let days = days.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        if days == 0 {
            return;
        }
        match years.constant() {
            Some(true) => self.days = self.days.saturating_add_signed(days),
            Some(false) => {}
            None => self.leaps.push((days, years.clone())),
        }
    }

    /// Whether no year has a day of it.
    pub(crate) fn is_empty(&self) -> bool {
        self.days == 0 && self.leaps.is_empty()
    }

    fn month(&self, continues: bool) -> Month {
        let mut month = Month::new(&self.name, self.days);
        if let Some(short) = &self.abbreviation {
            month = month.abbreviation(short);
        }
        if let Some(weekday) = self.starts_on {
            month = month.starts_on(weekday + 1);
        }
        if continues {
            month = month.continues();
        }
        if self.is_intercalary {
            month = month.intercalary();
        }
        if !self.is_in_week {
            month = month.outside_week();
        }
        if !self.is_numbered {
            month = month.unnumbered();
        }
        month
    }
}

pub(crate) struct Layout {
    /// With its units, months and weeks alone.
    pub(crate) calendar: GameCalendar,
    /// The shortest first.
    pub(crate) shapes: Vec<Shape>,
    /// The index of each year's shape, from year 0 until they repeat.
    pub(super) shape_indices: Vec<usize>,
    /// How many different lists of years the leap rules have.
    pub(super) leap_rules: usize,
    /// The first part of each of the file's months.
    first_parts: Vec<usize>,
    /// The days of each part that every year has.
    steady_days: Vec<u32>,
}

impl Layout {
    /// Adds the parts of each month in the list under `key` to a draft that has its units, its
    /// epoch and its week. Each month has at least one part.
    pub(crate) fn new(draft: &mut Draft, key: &str, months: &[Vec<Part>]) -> Result<Self, Error> {
        let mut first_parts: Vec<usize> = Vec::new();
        let mut rules: HashSet<&Years> = HashSet::new();
        let mut count: usize = 0;
        for parts in months {
            first_parts.push(count);
            for (index, part) in parts.iter().enumerate() {
                count += 1;
                draft.edit(|builder| builder.month(part.month(index > 0)));
                for (days, years) in &part.leaps {
                    let rule = LeapRule::new(count as u32, *days, years.pattern());
                    draft.edit(|builder| builder.leap_rule(rule));
                    rules.insert(years);
                }
            }
        }
        // From here on the calendar's limits hold, so there are at most 64 rules.
        let calendar = draft.build()?;
        let in_parts = if count > months.len() {
            format!(", in {count} parts")
        } else {
            String::new()
        };
        draft.change(
            key,
            "months",
            format_args!("{} in all{in_parts}", months.len()),
        );

        let (lengths, shape_indices) = kinds_of_year(&calendar, &rules)?;
        let shape = |lengths: &Vec<u32>| {
            let mut parts = vec![0];
            for (index, days) in lengths.iter().enumerate() {
                parts.push(parts[index] + days);
            }
            let months = first_parts
                .iter()
                .chain([&count])
                .map(|&part| parts[part])
                .collect();
            Shape { parts, months }
        };
        let fewest = |part: usize| lengths.iter().map(|days| days[part]).min().unwrap_or(0);
        Ok(Self {
            shapes: lengths.iter().map(shape).collect(),
            steady_days: (0..count).map(fewest).collect(),
            leap_rules: rules.len(),
            calendar,
            shape_indices,
            first_parts,
        })
    }

    pub(crate) fn shape_of(&self, year: i64) -> &Shape {
        let place = year.rem_euclid(self.shape_indices.len() as i64);
        &self.shapes[self.shape_indices[place as usize]]
    }

    /// The position, from 1, of the first part of one of the file's months.
    pub(crate) fn first_part(&self, month: i64) -> Option<u32> {
        let part = self.first_parts.get(usize::try_from(month).ok()?)?;
        Some(*part as u32 + 1)
    }

    /// Whether each part of one of the file's months is in the week.
    pub(crate) fn is_all_in_week(&self, month: i64) -> bool {
        let Some(first) = self.first_part(month) else {
            return true;
        };
        let end = self.first_part(month + 1).unwrap_or(u32::MAX);
        let parts = self.calendar.months().skip(first as usize - 1);
        let mut parts = parts.take((end - first) as usize);
        parts.all(|part| part.is_in_week())
    }

    /// The most days that one of the file's months has in any year.
    pub(crate) fn most_days(&self, month: i64) -> u32 {
        let lengths = self.shapes.iter().map(|shape| shape.month_days(month));
        lengths.max().unwrap_or(0)
    }

    /// The first day that is not before `day` of `year`, and the year that it is in.
    pub(crate) fn first_day_from(&self, year: i64, day: Day) -> (i64, Anchor) {
        let shape = self.shape_of(year);
        match shape.anchor(shape.first_from(day)) {
            Some(anchor) => (year, anchor),
            // Every year has a day, so this goes no further.
            None => self.first_day_from(year + 1, Day::NEW_YEAR),
        }
    }

    /// The first day from `day` to the year's end that every year has.
    pub(crate) fn steady_from(&self, day: Day) -> Option<Anchor> {
        let shape = &self.shapes[0];
        let first = shape.anchor(shape.first_from(day))?;
        let later = (first.part + 1..self.steady_days.len()).map(|part| Anchor { part, index: 0 });
        let mut anchors = [first].into_iter().chain(later);
        anchors.find(|anchor| anchor.index < self.steady_days[anchor.part])
    }

    /// The last day before `day` that every year has. It may be in the year before.
    pub(super) fn steady_before(&self, day: Day) -> Option<Anchor> {
        let shape = &self.shapes[0];
        let last_before = |end: u32| {
            (0..self.steady_days.len()).rev().find_map(|part| {
                let days = self.steady_days[part].min(end.saturating_sub(shape.parts[part]));
                Some(Anchor {
                    part,
                    index: days.checked_sub(1)?,
                })
            })
        };
        last_before(shape.first_from(day)).or_else(|| last_before(shape.days()))
    }
}

/// The days of each part in each kind of year, shortest year first, and the kind of each year.
fn kinds_of_year(
    calendar: &GameCalendar,
    rules: &HashSet<&Years>,
) -> Result<(Vec<Vec<u32>>, Vec<usize>), Error> {
    let mut period: usize = 1;
    for rule in rules {
        period = common_period(period, rule.period())?;
    }
    // Years that match the same rules are alike.
    let mut matches: Vec<u64> = vec![0; period];
    for rule in rules {
        for (bits, flag) in matches.iter_mut().zip(rule.flags(period)) {
            *bits = *bits << 1 | u64::from(flag);
        }
    }
    let mut examples: BTreeMap<u64, i64> = BTreeMap::new();
    for (year, &bits) in (0..).zip(&matches) {
        examples.entry(bits).or_insert(year);
    }
    let mut kinds: Vec<(u32, Vec<u32>, u64)> = Vec::new();
    for (bits, year) in examples {
        let parts = 1..=calendar.month_names().len() as u32;
        let lengths = parts.map(|part| calendar.days_in_month(year, part));
        kinds.push((
            calendar.days_in_year(year)?,
            lengths.collect::<Result<_, _>>()?,
            bits,
        ));
    }
    kinds.sort_unstable();
    let indices: BTreeMap<u64, usize> = kinds.iter().map(|kind| kind.2).zip(0..).collect();
    Ok((
        kinds.into_iter().map(|kind| kind.1).collect(),
        matches.iter().map(|bits| indices[bits]).collect(),
    ))
}
