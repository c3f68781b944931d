//! Turns a repeating list of years, each with its own months, into one list of months and leap
//! rules.

use std::collections::{BTreeMap, BTreeSet};

use clock_calendar::__private::names::quote;
use clock_calendar::limits;
use clock_host::{CalendarBuilder, Festival, LeapRule, Month, YearPattern};

use super::class::Class;
use super::object::Object;
use crate::error::{Error, ErrorKind};
use crate::input::names::DistinctNames;
use crate::report::Report;

const MOST_YEARS: usize = 1_000;

/// A month, across all the years.
struct Slot {
    name: String,
    /// In each year that has it.
    days: BTreeMap<usize, u32>,
    /// By day and name, the years that hold each event.
    events: BTreeMap<(u32, String), BTreeSet<usize>>,
}

pub(super) struct Years {
    count: usize,
    slots: Vec<Slot>,
}

impl Years {
    pub(super) fn read(calendar: &Object<'_>, report: &mut Report) -> Result<Self, Error> {
        let too_many = |limit: usize, what: &str| {
            let message = format!("the calendar is over the limit of {limit} {what}");
            Error::new(ErrorKind::LimitExceeded, message).at(&calendar.place_of("years"))
        };
        let list = calendar.children("years", Class::GameYear, report)?;
        if list.is_empty() {
            return Err(calendar.must_be("years", "a list of at least one year"));
        } else if list.len() > MOST_YEARS {
            return Err(too_many(MOST_YEARS, "repeating years"));
        }
        let mut years = Self {
            count: list.len(),
            slots: Vec::new(),
        };
        for (index, year) in list.iter().enumerate() {
            let mut next_slot: usize = 0;
            for (number, month) in (1..).zip(year.children("months", Class::GameMonth, report)?) {
                let slot = years.slot_for(
                    month.name("display_name", &format!("Month {number}"), report)?,
                    next_slot,
                );
                if years.slots.len() > limits::LIST_ENTRIES {
                    return Err(too_many(limits::LIST_ENTRIES, "different months"));
                }
                years.slots[slot].add_year(index, &month, report)?;
                next_slot = slot + 1;
            }
            year.warn_of_the_rest(&["months"], report);
        }
        if years.slots.iter().any(|slot| slot.days.len() < years.count) {
            let message = "they list different months, so a month's position now counts those that its year lacks too";
            calendar.warn("years", message, report);
        }
        Ok(years)
    }

    /// The new position of the month that had `number` in `year`.
    pub(super) fn position(&self, year: i64, number: u32) -> Option<u32> {
        let index = (year - 1).rem_euclid(self.count as i64) as usize;
        let mut listed = (1..)
            .zip(&self.slots)
            .filter(|(_, slot)| slot.days.contains_key(&index));
        listed
            .nth(number.checked_sub(1)? as usize)
            .map(|(position, _)| position)
    }

    pub(super) fn add_to(
        &self,
        mut builder: CalendarBuilder,
        calendar: &Object<'_>,
        report: &mut Report,
    ) -> CalendarBuilder {
        let (place, key) = (calendar.place_of("years"), calendar.label("years"));
        report.change(
            &place,
            &key,
            "months",
            format_args!("{} in all", self.slots.len()),
        );
        let (mut months, mut festivals) = (DistinctNames::default(), DistinctNames::default());
        for (position, slot) in (1..).zip(&self.slots) {
            let days_in = |year: usize| slot.days.get(&year).copied().unwrap_or(0);
            let years_with = |wanted: &dyn Fn(u32) -> bool| {
                (0..self.count)
                    .filter(|&year| wanted(days_in(year)))
                    .collect()
            };
            let mut lengths = (0..self.count)
                .map(days_in)
                .collect::<BTreeSet<u32>>()
                .into_iter();
            // A month has its shortest length, and a leap rule adds the days of each longer one.
            let shortest = lengths.next().unwrap_or(0);
            let name = months.claim(&slot.name, &place, &key, report);
            builder = builder.month(Month::new(name, shortest));
            for length in lengths {
                let years: BTreeSet<usize> = years_with(&|days| days == length);
                let added = i32::try_from(length - shortest).unwrap_or(i32::MAX);
                builder = builder.leap_rule(LeapRule::new(position, added, self.pattern(&years)));
                let message = format!(
                    "{} has {length} days in {} of {} years",
                    quote(&slot.name),
                    years.len(),
                    self.count
                );
                report.change(&place, &key, "leap_rules", message);
            }
            for ((day, name), years) in &slot.events {
                let name = festivals.claim(name, &place, &key, report);
                // A festival is held anyway in just the years that have its day.
                let (festival, is_always) = (
                    Festival::new(name, position, *day),
                    *years == years_with(&|days| days >= *day),
                );
                builder = builder.festival(if is_always {
                    festival
                } else {
                    festival.years(self.pattern(years))
                });
            }
        }
        builder
    }

    /// The first month of this name from `next_slot` on, or else a new one there.
    fn slot_for(&mut self, name: String, next_slot: usize) -> usize {
        let found = self.slots[next_slot..]
            .iter()
            .position(|slot| slot.name == name);
        if found.is_none() {
            self.slots.insert(
                next_slot,
                Slot {
                    name,
                    days: BTreeMap::new(),
                    events: BTreeMap::new(),
                },
            );
        }
        next_slot + found.unwrap_or(0)
    }

    /// Year 1 is the first of the list.
    fn pattern(&self, years: &BTreeSet<usize>) -> YearPattern {
        YearPattern::new().every_at(
            self.count as u32,
            years.iter().map(|index| ((index + 1) % self.count) as u32),
        )
    }
}

impl Slot {
    fn add_year(
        &mut self,
        year: usize,
        month: &Object<'_>,
        report: &mut Report,
    ) -> Result<(), Error> {
        let days = month.count("days")?.unwrap_or(30);
        self.days.insert(year, days);
        for (day, event) in month.numbered("event_days", Class::EventDay, report)? {
            let name = event.name("display_name", "Event", report)?;
            let on_day = format!("{} on day {day} of {}", quote(&name), quote(&self.name));
            if (1..=days.into()).contains(&day) {
                report.change(
                    &month.place_of("event_days"),
                    month.label("event_days"),
                    "festivals",
                    on_day,
                );
                self.events
                    .entry((day as u32, name))
                    .or_default()
                    .insert(year);
            } else {
                month.warn(
                    "event_days",
                    format_args!("{on_day} is left out where the month has {days} days"),
                    report,
                );
            }
            event.warn_of_the_rest(&["display_name"], report);
        }
        month.warn_of_the_rest(&["display_name", "days", "event_days"], report);
        Ok(())
    }
}
