//! The starts of the times of day, in a calendar where some follow the sun.
//!
//! Their order may change from day to day, so each question is put to all of them. Of those that
//! start at the same moment, the one that is later in the definition is in force.

use core::cmp::Reverse;
use core::ops::Range;

use super::parts::{DayPart, SunPart};
use crate::calendar::compiled::Model;
use crate::calendar::repeat::Repeat;
use crate::limits;
use crate::season::sun_event::SunEvent;
use crate::season::sun_track::{SunMoment, SunTrack};

/// One start of a time of day. The greater of two is the one that is in force after both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Start {
    pub(crate) moment: SunMoment,
    /// In the definition.
    pub(crate) index: usize,
    /// In microseconds.
    pub(crate) transition: u64,
}

impl Start {
    const fn new<T>(moment: SunMoment, part: &DayPart<T>) -> Self {
        Self {
            moment,
            index: part.index,
            transition: part.transition,
        }
    }
}

/// The start of the time of day that is in force at `now`.
pub(crate) fn last_start(model: &Model, now: SunMoment) -> Option<Start> {
    let (offset, started) = fixed_started(model, now);
    let fixed = &model.day_parts[..started];
    let fixed = fixed.last().or(model.day_parts.last()).map(|part| {
        let day = model.units.micros_per_day();
        let ago = (offset + day - part.starts) % day;
        Start::new(SunMoment(now.0 - i128::from(ago)), part)
    });
    let following = model.sun_parts.iter();
    let following = following.map(|part| Start::new(tracked(part).last(model, now), part));
    following.chain(fixed).max()
}

/// The first start after `now`, of the time of day that is in force from then.
pub(crate) fn next_start(model: &Model, now: SunMoment) -> Option<Start> {
    let (offset, started) = fixed_started(model, now);
    let fixed = &model.day_parts;
    let fixed = fixed.get(started).or(fixed.first()).map(|part| {
        let day = model.units.micros_per_day();
        let wait = (part.starts + day - offset - 1) % day + 1;
        Start::new(SunMoment(now.0 + i128::from(wait)), part)
    });
    let following = model.sun_parts.iter();
    let following = following.map(|part| Start::new(tracked(part).next(model, now), part));
    let starts = following.chain(fixed);
    starts.min_by_key(|start| (start.moment, Reverse(start.index)))
}

/// At how many moments in `(after, until]` a time of day that follows the sun starts, and no fixed
/// one does. Starts can meet on any day, so it takes a step a day, over at most one repeat.
#[inline]
pub(crate) fn count_sun_starts(model: &Model, after: SunMoment, until: SunMoment) -> u64 {
    let ((first_day, after), (last_day, until)) = (after.split(model), until.split(model));
    let whole_day = 0..model.units.micros_per_day();
    let mut counter = DayCounter {
        model,
        day: None,
        events: [[None; 2]; 4],
    };
    if first_day == last_day {
        return counter.count(first_day, after + 1..until + 1);
    }
    counter.count(first_day, after + 1..whole_day.end)
        + Repeat::of_sun(model).sum(first_day + 1..last_day, |day| {
            counter.count(day, whole_day.clone())
        })
        + counter.count(last_day, 0..until + 1)
}

/// Counts starts day after day, working out each day's sunrise and sunset once.
struct DayCounter<'a> {
    model: &'a Model,
    /// The day that was counted last.
    day: Option<i64>,
    /// Sunrise and sunset, from two days before that until the day after. An event is under two
    /// days after its midnight and a start under a day from its event, so no other day reaches it.
    events: [[Option<i64>; 2]; 4],
}

impl DayCounter<'_> {
    /// The starts `within` these microseconds after the midnight of `day`.
    #[inline]
    fn count(&mut self, day: i64, within: Range<u64>) -> u64 {
        let model = self.model;
        let is_next_day = self.day.replace(day) == Some(day - 1);
        for new_day in if is_next_day { day + 1 } else { day - 2 }..=day + 1 {
            self.events.rotate_left(1);
            self.events[3] = SunEvent::BOTH
                .map(|event| SunTrack::of_time_of_day(event, 0).micros_on(model, new_day));
        }

        let day_length = model.units.micros_per_day() as i64;
        let (mut seen, mut count) = ([0; 4 * limits::SUN_TIMES_OF_DAY], 0);
        for (days_later, events) in (-2..).zip(self.events) {
            for part in &model.sun_parts {
                let (event, offset) = part.starts;
                let start = events[event as usize].map(|at| days_later * day_length + at + offset);
                if let Some(start) = start.and_then(|start| u64::try_from(start).ok())
                    && within.contains(&start)
                    && !seen[..count].contains(&start)
                    && !is_fixed_start(model, start)
                {
                    seen[count] = start;
                    count += 1;
                }
            }
        }
        count as u64
    }
}

pub(crate) const fn tracked(part: &SunPart) -> SunTrack {
    SunTrack::of_time_of_day(part.starts.0, part.starts.1)
}

fn is_fixed_start(model: &Model, after_midnight: u64) -> bool {
    let offset = model.dial.offset_after_midnight(after_midnight);
    let parts = &model.day_parts;
    parts
        .binary_search_by_key(&offset, |part| part.starts)
        .is_ok()
}

/// The offset of `now` into its date, and how many fixed times of day have started on that date.
fn fixed_started(model: &Model, now: SunMoment) -> (u64, usize) {
    let offset = model.dial.offset_after_midnight(now.split(model).1);
    let parts = &model.day_parts;
    (offset, parts.partition_point(|part| part.starts <= offset))
}
