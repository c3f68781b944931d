//! The arithmetic of day shares.
//!
//! *Even time* is what a clock with no shares would show. The reading is a piecewise-linear
//! function of it, rounded down, and both go round once a day. The state is an *anchor*, the
//! reading at which the clock was last put, and the whole microseconds of even time since. The
//! anchor's own even time is kept as an exact fraction. So no rounding is ever fed back, and any
//! span costs the same.
//!
//! A *place* is a reading's microseconds after the start of the first part, within one day.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;

use clock_calendar::__private::checks::{Locate, refusal};
use clock_calendar::{
    Error as CalendarError, ErrorKind as CalendarErrorKind, GameCalendar, HoursTime,
};
use clock_core::__private::sorting::sort;
use clock_core::Timestamp;

use super::day_shares::DayShares;

/// Day shares laid out in one calendar's day, and how far a clock has come through them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UnevenDay {
    shares: DayShares,
    /// In order of place.
    parts: Arc<[Part]>,
    /// In microseconds; below 2^52.
    day: u64,
    /// The sum of the shares; below 2^42.
    total_shares: u64,
    /// The timestamp, within the first day, at which the first part starts.
    first_start: u64,
    anchor: u64,
    anchor_even: EvenTime,
    progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Part {
    start: u64,
    length: u64,
    /// In the units of [`EvenTime`], in which both are whole.
    even_start: u128,
    even_length: u128,
}

/// Even time since the start of the first part: `whole + over / under` units, of which
/// `total_shares` make a microsecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct EvenTime {
    whole: u128,
    over: u64,
    under: u64,
}

/// The time since the anchor, without its whole days, which are the same by either measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Progress {
    even: u64,
    shown: u64,
}

impl UnevenDay {
    /// Lays `shares` out in `calendar`, for a clock that reads `now`.
    pub(crate) fn new(
        shares: DayShares,
        calendar: &GameCalendar,
        now: Timestamp,
    ) -> Result<Self, CalendarError> {
        let day = calendar.units().days(1)?.as_micros() as u64;
        let mut starts: Vec<(u64, u32)> = Vec::new();
        for (index, (from, share)) in shares.parts().enumerate() {
            let start = check_start(from, calendar, day, &starts).at_entry("day_shares", index)?;
            starts.push((start, share));
        }
        sort(&mut starts);

        let first_start = starts[0].0;
        let ends = starts
            .iter()
            .skip(1)
            .map(|&(start, _)| start)
            .chain([first_start + day]);
        let mut parts: Vec<Part> = Vec::new();
        let mut total_shares: u64 = 0;
        for (&(start, share), end) in starts.iter().zip(ends) {
            parts.push(Part {
                start: start - first_start,
                length: end - start,
                even_start: u128::from(day) * u128::from(total_shares),
                even_length: u128::from(day) * u128::from(share),
            });
            total_shares += u64::from(share);
        }
        let mut uneven = Self {
            shares,
            anchor: 0,
            anchor_even: even_time_at(&parts, 0),
            parts: parts.into(),
            day,
            total_shares,
            first_start,
            progress: Progress::default(),
        };
        uneven.anchor_at(now);
        Ok(uneven)
    }

    pub(crate) const fn shares(&self) -> &DayShares {
        &self.shares
    }

    /// Puts the clock exactly at `now`, with no part of a microsecond over.
    pub(super) fn anchor_at(&mut self, now: Timestamp) {
        self.anchor = self.place_of(now);
        self.anchor_even = even_time_at(&self.parts, self.anchor);
        self.progress = Progress::default();
    }

    /// How far `even` microseconds of even time move the reading, and the progress after them.
    #[inline(never)]
    pub(super) fn plan(&self, even: u64) -> (u64, Progress) {
        let total = self.progress.even + even;
        let (days, even) = (total / self.day, total % self.day);
        let shown = self.shown_after(even);
        (
            days * self.day + shown - self.progress.shown,
            Progress { even, shown },
        )
    }

    pub(super) const fn commit(&mut self, progress: Progress) {
        self.progress = progress;
    }

    /// The inverse of [`plan`](Self::plan): the least even time that moves the reading by at least
    /// `distance`, which is from 1 to 2^63.
    pub(super) fn even_time_for(&self, distance: u64) -> u64 {
        let total = self.progress.shown + distance;
        let (days, shown) = (total / self.day, total % self.day);
        let (from, to) = (
            self.anchor_even,
            even_time_at(&self.parts, (self.anchor + shown) % self.day),
        );
        let wrap = if self.anchor + shown >= self.day {
            self.even_day()
        } else {
            0
        };
        // The two fractions differ by less than a unit, so they only decide the rounding up.
        let has_more_over = u128::from(to.over) * u128::from(from.under)
            > u128::from(from.over) * u128::from(to.under);
        let units = wrap + to.whole - from.whole + u128::from(has_more_over);
        days * self.day + units.div_ceil(self.total_shares.into()) as u64 - self.progress.even
    }

    /// How far `even` microseconds of even time, below 2^63, would move the reading.
    pub(crate) fn distance_in(&self, even: u64) -> u64 {
        self.plan(even).0
    }

    /// The even time from one reading to another, at most 2^63 away; negative if `to` is earlier.
    pub(crate) fn even_time_between(mut self, from: Timestamp, to: Timestamp) -> i128 {
        if from == to {
            return 0;
        }
        self.anchor_at(from.min(to));
        let even = i128::from(self.even_time_for(from.as_micros().abs_diff(to.as_micros())));
        if from < to { even } else { -even }
    }

    /// How far the reading is past the anchor after `even`, which is under a day, of even time.
    fn shown_after(&self, even: u64) -> u64 {
        let EvenTime { whole, over, under } = self.anchor_even;
        let whole = whole + u128::from(even) * u128::from(self.total_shares);
        let (whole, wrap) = match whole.checked_sub(self.even_day()) {
            Some(next_day) => (next_day, self.day),
            None => (whole, 0),
        };
        // Parts start on whole units, so the fraction cannot change which one this is.
        let part = &self.parts[self.parts.partition_point(|part| part.even_start <= whole) - 1];
        // Rounding this term down first cannot change the floor of a sum with a whole number.
        let from_fraction = u128::from(over) * u128::from(part.length) / u128::from(under);
        let (into_part, _) = multiply_divide(
            whole - part.even_start,
            part.length,
            from_fraction,
            part.even_length,
        );
        wrap + part.start + into_part as u64 - self.anchor
    }

    fn even_day(&self) -> u128 {
        u128::from(self.day) * u128::from(self.total_shares)
    }

    fn place_of(&self, reading: Timestamp) -> u64 {
        let within_day = reading.as_micros().rem_euclid(self.day as i64) as u64;
        (within_day + self.day - self.first_start) % self.day
    }
}

/// What a save needs, beside the shares and the reading.
#[cfg(feature = "serde")]
impl UnevenDay {
    /// The microseconds since the anchor, by the reading and in even time, without whole days.
    pub(crate) const fn since_anchor(&self) -> (u64, u64) {
        (self.progress.shown, self.progress.even)
    }

    /// Takes on what `since_anchor` gave for a clock at the reading that this one is anchored at.
    /// `None` if the two do not belong together.
    pub(crate) fn resumed(mut self, shown: u64, even: u64) -> Option<Self> {
        if shown >= self.day || even >= self.day {
            return None;
        }
        self.anchor = (self.anchor + self.day - shown) % self.day;
        self.anchor_even = even_time_at(&self.parts, self.anchor);
        self.progress = Progress { even, shown };
        (self.shown_after(even) == shown).then_some(self)
    }
}

/// The timestamp, within the first day, at which the clock face shows `from`.
fn check_start(
    from: HoursTime,
    calendar: &GameCalendar,
    day: u64,
    earlier: &[(u64, u32)],
) -> Result<u64, CalendarError> {
    let start = calendar
        .date_time(Timestamp::EPOCH)
        .next_time(from)?
        .as_micros() as u64
        % day;
    if earlier.iter().any(|&(other, _)| other == start) {
        let predicate = format!("is {from}, when an earlier part starts, but each needs its own");
        return Err(refusal(CalendarErrorKind::Inconsistent, predicate).at("from"));
    }
    Ok(start)
}

/// The even time at which the reading is exactly at `place`.
fn even_time_at(parts: &[Part], place: u64) -> EvenTime {
    let part = &parts[parts.partition_point(|part| part.start <= place) - 1];
    let (whole, over) =
        multiply_divide(part.even_length, place - part.start, 0, part.length.into());
    EvenTime {
        whole: part.even_start + whole,
        over: over as u64,
        under: part.length,
    }
}

/// The quotient and remainder of `(a × b + plus) / divisor`, where `b` is below 2^52 and the others
/// are below 2^84. The product may pass 128 bits, so it is divided in two halves.
fn multiply_divide(a: u128, b: u64, plus: u128, divisor: u128) -> (u128, u128) {
    const HALF: u32 = 26;
    let high = a * u128::from(b >> HALF);
    let low = ((high % divisor) << HALF) + a * u128::from(b % (1 << HALF)) + plus;
    (((high / divisor) << HALF) + low / divisor, low % divisor)
}
