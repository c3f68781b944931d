//! Yearly events become festivals.

use std::collections::HashSet;
use std::mem;

use clock_calendar::__private::names::quote;
use clock_calendar::limits;
use clock_host::{CalendarBuilder, CalendarError, Festival};

use super::draft::Draft;
use super::layout::Layout;
use super::shape::{Anchor, Day, Shape};
use super::years::{Years, common_period};
use crate::input::names::DistinctNames;

/// Of one file, with those that are left out.
pub(crate) const MOST_EVENTS: usize = 100_000;

/// How many festivals the calendar may refuse one by one. Each costs a build, so after that all
/// that could be refused are left out together.
const MOST_REFUSALS: usize = 16;

const TOO_MANY_MOVE: &str = "leap days move it and too many others";
pub(crate) const NEVER_HELD: &str = "no year has its day";
pub(crate) const HELD_ONCE: &str = "it does not repeat; schedule it with Scheduler::schedule_at";
pub(crate) const NOT_YEARLY: &str =
    "it is not on one day of the year; schedule it with a Recurrence";

#[derive(Clone)]
pub(crate) struct Event {
    pub(crate) key: String,
    pub(crate) name: String,
    pub(crate) days: i64,
    pub(crate) years: Years,
    pub(crate) single_years: SingleYears,
}

impl Event {
    pub(crate) fn new(key: &str, name: &str, days: i64, years: Years) -> Self {
        Self {
            key: key.into(),
            name: name.into(),
            days,
            years,
            single_years: SingleYears::None,
        }
    }
}

/// Years in which an event departs from its rule. A calendar repeats, so they come round again,
/// as seldom as its limit allows.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum SingleYears {
    None,
    /// It is not held in these.
    Except(Vec<i64>),
    /// It is held in these alone.
    Only(Vec<i64>),
}

struct Entry {
    event: Event,
    start: Start,
}

#[derive(Clone, Copy)]
enum Start {
    On(Anchor),
    /// Positions from 1.
    Weekday {
        month: u32,
        weekday: u32,
        nth: i32,
    },
}

/// Gathers festivals, and then adds those that the calendar accepts.
pub(crate) struct Festivals<'a> {
    layout: &'a Layout,
    entries: Vec<Entry>,
    /// How many lists of years have been worked out, each at the cost of a step a year.
    lists: usize,
}

impl<'a> Festivals<'a> {
    pub(crate) fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            entries: Vec::new(),
            lists: 0,
        }
    }

    /// Takes an event that starts on the day of the year, from 0, that `day_in` gives for each kind
    /// of year. If leap days move that day, each of its places becomes a festival, for its years.
    pub(crate) fn on_day(
        &mut self,
        draft: &mut Draft,
        event: Event,
        day_in: impl Fn(&Shape) -> Option<u32>,
    ) {
        let shapes = &self.layout.shapes;
        let places: Vec<Option<Anchor>> = shapes
            .iter()
            .map(|shape| shape.anchor(day_in(shape)?))
            .collect();
        let mut anchors: Vec<Anchor> = places.iter().flatten().copied().collect();
        anchors.sort_unstable();
        anchors.dedup();
        if let [anchor] = anchors[..] {
            let mut pairs = shapes.iter().zip(&places);
            if pairs.all(|(shape, place)| place.is_some() == shape.day_of(anchor).is_some()) {
                return self.push(draft, event, Start::On(anchor));
            }
        }
        self.lists += anchors.len();
        if self.lists > limits::YEAR_PATTERNS && !anchors.is_empty() {
            return draft.leave_out(&event.key, &event.name, TOO_MANY_MOVE);
        }
        let mut is_held = false;
        for anchor in anchors {
            let indices = self.layout.shape_indices.iter();
            let flags: Vec<bool> = indices
                .map(|&index| places[index] == Some(anchor))
                .collect();
            let years = match Years::from_flags(&flags).and(&event.years) {
                Ok(years) if years.constant() == Some(false) => continue,
                Ok(years) => years,
                Err(error) => return draft.leave_out(&event.key, &event.name, error),
            };
            is_held = true;
            self.push(
                draft,
                Event {
                    years,
                    ..event.clone()
                },
                Start::On(anchor),
            );
        }
        if !is_held {
            draft.leave_out(&event.key, &event.name, NEVER_HELD);
        }
    }

    /// Takes an event on `day` of the year after each of its years for which `is_put_off` holds.
    pub(crate) fn in_next_year(
        &mut self,
        draft: &mut Draft,
        mut event: Event,
        day: Day,
        is_put_off: impl Fn(&Shape) -> bool,
    ) {
        self.lists += 1;
        if self.lists > limits::YEAR_PATTERNS {
            return draft.leave_out(&event.key, &event.name, TOO_MANY_MOVE);
        }
        let put_off: Vec<bool> = self.layout.shapes.iter().map(is_put_off).collect();
        let indices = self.layout.shape_indices.iter();
        let flags: Vec<bool> = indices.map(|&index| put_off[index]).collect();
        event.years = match Years::from_flags(&flags).and(&event.years) {
            Ok(years) if years.constant() == Some(false) => return,
            Ok(years) => years.following(),
            Err(error) => return draft.leave_out(&event.key, &event.name, error),
        };
        if let SingleYears::Except(years) | SingleYears::Only(years) = &mut event.single_years {
            years.iter_mut().for_each(|year| *year += 1);
        }
        self.on_day(draft, event, |shape| shape.day_of_year(day));
    }

    /// Takes an event on the `nth` `weekday` of one of the file's months. `nth` counts from 1, or
    /// back from -1, and the others from 0.
    pub(crate) fn on_weekday(
        &mut self,
        draft: &mut Draft,
        event: Event,
        [month, weekday, nth]: [i64; 3],
    ) {
        let has_weekday = (0..self.layout.calendar.weekday_names().len() as i64).contains(&weekday);
        match (self.layout.first_part(month), i32::try_from(nth)) {
            (Some(month), Ok(nth)) if has_weekday && nth != 0 => {
                let weekday = weekday as u32 + 1;
                self.push(
                    draft,
                    event,
                    Start::Weekday {
                        month,
                        weekday,
                        nth,
                    },
                );
            }
            _ => draft.leave_out(&event.key, &event.name, NEVER_HELD),
        }
    }

    /// Takes an event on the first day of the part at `position`, from 1.
    pub(crate) fn on_part(&mut self, draft: &mut Draft, event: Event, position: u32) {
        let part = position as usize - 1;
        self.push(draft, event, Start::On(Anchor { part, index: 0 }));
    }

    fn push(&mut self, draft: &mut Draft, mut event: Event, start: Start) {
        if self.entries.len() == limits::FESTIVALS {
            let reason = format!("a calendar holds {} festivals", limits::FESTIVALS);
            return draft.leave_out(&event.key, &event.name, reason);
        }
        let shortest_year = self.layout.shapes[0].days().into();
        if event.days > shortest_year {
            let message = format!(
                "{} was cut to a year of {shortest_year} days",
                quote(&event.name)
            );
            draft.warn(&event.key, message);
        }
        event.days = event.days.clamp(1, shortest_year);
        if let SingleYears::Except(years) | SingleYears::Only(years) = &mut event.single_years {
            years.retain(|&year| event.years.holds(year));
        }
        match &event.single_years {
            SingleYears::Only(years) if years.is_empty() => return,
            SingleYears::Except(years) if years.is_empty() => {
                event.single_years = SingleYears::None;
            }
            _ => {}
        }
        self.entries.push(Entry { event, start });
    }

    /// Only a build can tell whether an nth weekday ever comes, and whether all the lists of years
    /// are within the limits together. A festival that fails there must not stop the import.
    pub(crate) fn add(mut self, draft: &mut Draft) {
        self.settle_single_years(draft);
        let mut refusals: usize = 0;
        while let Some(last) = self.entries.iter().rposition(Entry::can_be_refused) {
            let (index, reason) = if refusals == MOST_REFUSALS {
                (
                    last,
                    "too many events have years or weekdays that the calendar cannot hold".into(),
                )
            } else {
                let Err(error) = self.try_all() else { break };
                refusals += 1;
                let reason = format!("the calendar cannot hold it: {error}");
                (index_at_fault(&error).unwrap_or(last), reason)
            };
            let Entry { event, .. } = self.entries.remove(index);
            draft.leave_out(&event.key, &event.name, reason);
        }
        let mut taken = DistinctNames::default();
        for entry in &self.entries {
            let name = draft.claim(&mut taken, &entry.event.name, &entry.event.key);
            let mut message = quote(&name);
            if entry.event.single_years != SingleYears::None {
                let period = entry.event.years.period();
                message += &format!(", whose own years come round every {period} years");
            }
            draft.change(&entry.event.key, "festivals", message);
            draft.edit(|builder| builder.festival(entry.festival(&name)));
        }
    }

    /// Puts single years into the lists of years, for as many events as there is room for.
    fn settle_single_years(&mut self, draft: &mut Draft) {
        let mut period = self.layout.shape_indices.len();
        let mut lists: HashSet<Years> = HashSet::new();
        for Entry { event, .. } in &self.entries {
            period = common_period(period, event.years.period()).unwrap_or(period);
            lists.insert(event.years.clone());
        }
        let every = limits::CYCLE_YEARS as usize / period * period;
        let room = limits::YEAR_PATTERNS - self.layout.leap_rules;
        self.entries.retain_mut(|Entry { event, .. }| {
            let years = match &event.single_years {
                SingleYears::None => return true,
                SingleYears::Except(years) => event.years.without(every, years),
                SingleYears::Only(years) => {
                    Years::default().with(every as i64, years.iter().copied(), true)
                }
            };
            match years {
                Ok(years) if lists.len() < room || lists.contains(&years) => {
                    lists.insert(years.clone());
                    event.years = years;
                    true
                }
                _ => {
                    let message = format!(
                        "too many events have years of their own, so those of {} were left out, and in them its day differs or is missing",
                        quote(&event.name)
                    );
                    draft.warn(&event.key, message);
                    let lost = mem::replace(&mut event.single_years, SingleYears::None);
                    matches!(lost, SingleYears::Except(_))
                }
            }
        });
    }

    fn try_all(&self) -> Result<(), CalendarError> {
        let festivals = self
            .entries
            .iter()
            .map(|entry| entry.festival(&entry.event.name));
        let builder = festivals.fold(self.layout.calendar.to_builder(), CalendarBuilder::festival);
        builder.build().map(drop)
    }
}

impl Entry {
    fn can_be_refused(&self) -> bool {
        matches!(self.start, Start::Weekday { .. }) || self.event.years != Years::all()
    }

    fn festival(&self, name: &str) -> Festival {
        let festival = match self.start {
            Start::On(anchor) => Festival::new(name, anchor.month(), anchor.day()),
            Start::Weekday {
                month,
                weekday,
                nth,
            } => Festival::on_weekday(name, month, weekday, nth),
        };
        let festival = festival.days(self.event.days as u32);
        if self.event.years == Years::all() {
            festival
        } else {
            festival.years(self.event.years.pattern())
        }
    }
}

fn index_at_fault(error: &CalendarError) -> Option<usize> {
    let path = error.key_path()?;
    let (index, _) = path.strip_prefix("festivals[")?.split_once(']')?;
    index.parse().ok()
}
