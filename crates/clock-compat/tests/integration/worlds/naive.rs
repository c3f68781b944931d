//! Walks a naive model of a format through its years, a day at a time, beside an imported calendar.
//!
//! The models are written from the formats' descriptions, and share nothing with the importers.

use std::collections::HashMap;

use clock_compat::{GameCalendar, Timestamp};
use serde_json::Value;

use super::cells::{Cells, agrees, cells, without_number};

/// One day of a year.
#[derive(Clone, Default)]
pub struct Slot {
    /// Both from 0.
    pub month: i64,
    pub day: i64,
    pub is_in_week: bool,
    pub is_unnumbered: bool,
    /// The name of a leap day that is inside its month.
    pub name: Option<String>,
}

/// A day, with all that a walk knows of it.
pub struct Today<'a> {
    pub walk: &'a Walk<'a>,
    pub year: i64,
    /// The year's days, and this one's index among them.
    pub slots: &'a [Slot],
    pub index: usize,
    /// The days since the model's first year began, and those of them that are in the week.
    pub number: i64,
    pub week_days: i64,
}

pub trait Model {
    fn first_year(&self) -> i64;
    fn day_seconds(&self) -> i64;
    /// Years with equal traits have the same days.
    fn traits(&self, year: i64) -> Vec<bool>;
    fn slots(&self, year: i64) -> Vec<Slot>;
    fn cells(&self, today: &Today<'_>) -> Cells;
    /// The year that starts at timestamp 0.
    fn year_at_zero(&self) -> i64 {
        self.first_year()
    }
}

pub struct Walk<'a> {
    model: &'a dyn Model,
    /// For each year, the days and the days of the week before it.
    before: HashMap<i64, [i64; 2]>,
}

impl<'a> Walk<'a> {
    /// Covers the years from `-reach` to `reach`.
    pub fn new(model: &'a dyn Model, reach: i64) -> Self {
        let mut lengths: HashMap<Vec<bool>, [i64; 2]> = HashMap::new();
        let mut before = HashMap::new();
        let mut total = [0, 0];
        for year in -reach..=reach {
            before.insert(year, total);
            let length = lengths.entry(model.traits(year)).or_insert_with(|| {
                let slots = model.slots(year);
                [
                    slots.len(),
                    slots.iter().filter(|slot| slot.is_in_week).count(),
                ]
                .map(|days| days as i64)
            });
            total = [total[0] + length[0], total[1] + length[1]];
        }
        let zero = before[&model.first_year()];
        before
            .values_mut()
            .for_each(|days| *days = [days[0] - zero[0], days[1] - zero[1]]);
        Self { model, before }
    }

    pub fn days_before(&self, year: i64) -> i64 {
        self.before[&year][0]
    }

    /// Compares each day of `years` in all columns but `skipped`. Returns how many days that was.
    pub fn check(
        &self,
        calendar: &GameCalendar,
        years: impl IntoIterator<Item = i64>,
        skipped: &[&str],
    ) -> usize {
        let mut count = 0;
        for year in years {
            let slots = self.model.slots(year);
            let [first, mut week_days] = self.before[&year];
            for (index, slot) in slots.iter().enumerate() {
                let number = first + index as i64;
                let today = Today {
                    walk: self,
                    year,
                    slots: &slots,
                    index,
                    number,
                    week_days,
                };
                let seconds = (number - self.days_before(self.model.year_at_zero()))
                    * self.model.day_seconds();
                let ours = cells(calendar.date_time(Timestamp::from_micros(seconds * 1_000_000)));
                let mut expected = self.model.cells(&today);
                expected.entry("year").or_insert(year.to_string());
                expected.insert("month", (slot.month + 1).to_string());
                expected.insert("day", (slot.day + 1).to_string());
                expected.extend(["hour", "minute", "second"].map(|column| (column, "0".into())));
                for (column, cell) in expected
                    .iter()
                    .filter(|(column, _)| !skipped.contains(column))
                {
                    let same = |ours: &str, expected: &str| {
                        without_number(ours) == without_number(expected)
                    };
                    assert!(
                        agrees(&ours[column], cell, same),
                        "{column}: {ours:?}, but expected {expected:?}"
                    );
                }
                week_days += i64::from(slot.is_in_week);
                count += 1;
            }
        }
        count
    }
}

/// The units of a day in which the models count. No test file has more decimal places.
pub const DAY: i128 = 1_000_000_000;

pub fn exact(value: &Value) -> i128 {
    let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
    (number.unwrap_or(0.0) * DAY as f64).round() as i128
}

pub fn int(value: &Value, default: i64) -> i64 {
    value
        .as_i64()
        .or_else(|| value.as_str()?.parse().ok())
        .unwrap_or(default)
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn is_gregorian_leap(year: i64) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}
