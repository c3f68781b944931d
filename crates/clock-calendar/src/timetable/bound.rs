//! The questions that a timetable answers. Each takes a step a day, over at most one repeat.

use alloc::format;
use core::ops::Range;

use clock_core::{Micros, Timestamp};

use super::day_test::DayTest;
use super::hours::Timetable;
use super::windows::{Edge, Windows};
use crate::calendar::GameCalendar;
use crate::calendar::repeat::Repeat;
use crate::error::{Error, ErrorKind, Locate};
use crate::limits;

/// A [`Timetable`] that has been checked against a calendar, from [`Timetable::bind`].
///
/// None of its methods allocates, unless it fails. It holds its own copy of the calendar and is not
/// saved, so bind the timetable anew after a patch.
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, HoursTime, Timestamp, Timetable};
///
/// let calendar = GameCalendar::four_seasons();
/// let daylight = Timetable::new().hours(HoursTime::new(6, 0, 0), HoursTime::new(18, 0, 0));
/// let daylight = daylight.bind(&calendar)?;
///
/// // A crop that needs 30 hours of light.
/// let (planted, needed) = (Timestamp::EPOCH, calendar.units().hours(30)?);
/// let ripe = daylight.add_open_time(planted, needed)?;
/// assert_eq!(calendar.date_time(ripe).to_string(), "0001-01-03 12:00:00");
/// assert_eq!(daylight.open_time(planted, ripe)?, needed);
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoundTimetable {
    calendar: GameCalendar,
    windows: Windows,
}

impl Timetable {
    /// Checks the timetable against `calendar`, so that it can be asked about moments.
    ///
    /// # Errors
    /// Returns an error if it has a time or a name that the calendar lacks, if it never opens, or
    /// if it is past one of the [`limits`].
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar, Timetable};
    ///
    /// let shop = Timetable::new().days(DayFilter::new().seasons(["Summer"]));
    /// assert!(shop.bind(&GameCalendar::four_seasons()).is_ok());
    /// assert!(shop.bind(&GameCalendar::gregorian()).is_err()); // It has no seasons.
    /// ```
    pub fn bind(&self, calendar: &GameCalendar) -> Result<BoundTimetable, Error> {
        let days = DayTest::new(&self.0.days, calendar).at("days")?;
        days.check_ever_passes(calendar).at("days")?;
        Ok(BoundTimetable {
            calendar: calendar.clone(),
            windows: Windows::new(&self.0.hours, days, calendar)?,
        })
    }
}

impl BoundTimetable {
    /// Returns whether the timetable is open at `now`. A window includes its opening and not its
    /// closing.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Timetable};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let shop = Timetable::new()
    ///     .hours(HoursTime::new(9, 0, 0), HoursTime::new(17, 0, 0))
    ///     .bind(&calendar)?;
    /// assert!(shop.is_open(calendar.parse("%F %R", "1-1-1 9:00")?));
    /// assert!(!shop.is_open(calendar.parse("%F %R", "1-1-1 17:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_open(&self, now: Timestamp) -> bool {
        let (day, offset) = self.calendar.model.dial.split(now);
        self.windows.is_open(&self.calendar, day, offset)
    }

    /// Returns the first moment after `after` at which the timetable goes from closed to open, or
    /// `None` if it never does.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Timetable};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let shop = Timetable::new()
    ///     .hours(HoursTime::new(9, 0, 0), HoursTime::new(17, 0, 0))
    ///     .bind(&calendar)?;
    /// assert_eq!(
    ///     shop.next_opening(calendar.parse("%F %R", "1-1-1 12:00")?),
    ///     Some(calendar.parse("%F %R", "1-1-2 9:00")?)
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_opening(&self, after: Timestamp) -> Option<Timestamp> {
        self.next_edge(Edge::Opening, after)
    }

    /// Returns the first moment after `after` at which the timetable goes from open to closed, or
    /// `None` if it never does.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar, Timetable};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let pass =
    ///     Timetable::new().days(DayFilter::new().seasons(["Summer", "Fall"])).bind(&calendar)?;
    /// assert_eq!(
    ///     pass.next_closing(calendar.parse("%F", "1-2-10")?),
    ///     Some(calendar.parse("%F", "1-4-1")?)
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_closing(&self, after: Timestamp) -> Option<Timestamp> {
        self.next_edge(Edge::Closing, after)
    }

    /// Returns how long the timetable is open from `from` until `to`, which is zero unless `to` is
    /// later.
    ///
    /// # Errors
    /// Returns an error if the result does not fit, or if its days do not repeat and the moments
    /// are over [`limits::SEARCH_DAYS`] apart.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Timetable};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let shift = Timetable::new()
    ///     .hours(HoursTime::new(9, 0, 0), HoursTime::new(17, 0, 0))
    ///     .bind(&calendar)?;
    /// let worked = shift.open_time(
    ///     calendar.parse("%F %R", "1-1-1 15:00")?,
    ///     calendar.parse("%F %R", "1-1-2 12:00")?,
    /// )?;
    /// assert_eq!(worked, calendar.units().hours(5)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn open_time(&self, from: Timestamp, to: Timestamp) -> Result<Micros, Error> {
        if to <= from {
            return Ok(Micros::ZERO);
        }
        let dial = &self.calendar.model.dial;
        let (start, end) = (dial.split(from), dial.split(to));
        if !self.repeat().can_sum(end.0 - start.0) {
            return Err(too_far_to_search());
        }
        let micros = sum_days(
            start,
            end,
            self.calendar.units().micros_per_day(),
            self.repeat(),
            |day, within| self.open_within(day, within),
        );
        i64::try_from(micros)
            .map(Micros::from_micros)
            .map_err(|_| Error::overflow("the open time"))
    }

    /// Returns the first moment at which the timetable has been open for `span` since `from`. If
    /// the span ends with a window, that is the window's closing.
    ///
    /// # Errors
    /// Returns an error if `span` is negative, if no timestamp reaches the result, or if its days
    /// do not repeat and the result is over [`limits::SEARCH_DAYS`] away.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Timetable};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let smithy = Timetable::new()
    ///     .hours(HoursTime::new(9, 0, 0), HoursTime::new(17, 0, 0))
    ///     .bind(&calendar)?;
    /// let ready = smithy
    ///     .add_open_time(calendar.parse("%F %R", "1-1-1 15:00")?, calendar.units().hours(5)?)?;
    /// assert_eq!(ready, calendar.parse("%F %R", "1-1-2 12:00")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_open_time(&self, from: Timestamp, span: Micros) -> Result<Timestamp, Error> {
        let mut left = u64::try_from(span.as_micros()).map_err(|_| {
            Error::about(
                ErrorKind::Negative,
                format_args!("is {span}, but must not be negative"),
            )
            .at("span")
        })?;
        if left == 0 {
            return Ok(from);
        }
        let dial = &self.calendar.model.dial;
        let out_of_range = || Error::overflow("the end of the open time");
        let (mut first_day, offset) = dial.split(from);
        // From here on, the count starts with the date.
        left += self.open_within(first_day, 0..offset);

        // Twice at most: the first pass measures a repeat, so that all the whole ones can be
        // skipped.
        loop {
            let wanted = left;
            let days = self.repeat().search_days();
            for day in first_day..first_day + days {
                for piece in self.windows.pieces(&self.calendar, day) {
                    match left.checked_sub(piece.end - piece.start) {
                        Some(more @ 1..) => left = more,
                        _ => return dial.join(day, piece.start + left).ok_or_else(out_of_range),
                    }
                }
            }
            self.repeat().days().ok_or_else(too_far_to_search)?;
            let per_repeat = wanted - left;
            let skipped = (left - 1) / per_repeat;
            left -= skipped * per_repeat;
            let reached = i128::from(first_day) + i128::from(skipped + 1) * i128::from(days);
            let last_day = dial.split(Timestamp::MAX).0;
            first_day = i64::try_from(reached)
                .ok()
                .filter(|&day| day <= last_day)
                .ok_or_else(out_of_range)?;
        }
    }

    /// The microseconds of `day`'s open time that lie `within` some of its offsets.
    fn open_within(&self, day: i64, within: Range<u64>) -> u64 {
        self.pieces_within(day, within)
            .map(|piece| piece.end - piece.start)
            .sum()
    }
}

/// What rules ask of a timetable.
impl BoundTimetable {
    pub(crate) const fn repeat(&self) -> Repeat {
        self.windows.repeat()
    }

    pub(crate) fn next_edge(&self, edge: Edge, after: Timestamp) -> Option<Timestamp> {
        let dial = &self.calendar.model.dial;
        let now = dial.split(after);
        let (day, offset) = self.repeat().forwards_from(now.0).find_map(|day| {
            let edges = self.windows.edges(&self.calendar, day, edge);
            edges
                .map(|offset| (day, offset))
                .find(|&moment| moment > now)
        })?;
        dial.join(day, offset)
    }

    /// The last such edge up to and including `until`.
    pub(crate) fn last_edge(&self, edge: Edge, until: Timestamp) -> Option<Timestamp> {
        let dial = &self.calendar.model.dial;
        let now = dial.split(until);
        let (day, offset) = self.repeat().backwards_from(now.0).find_map(|day| {
            let edges = self.windows.edges(&self.calendar, day, edge);
            edges
                .map(|offset| (day, offset))
                .rfind(|&moment| moment <= now)
        })?;
        dial.join(day, offset)
    }

    /// How many such edges are in `(after, until]`, which is not empty.
    pub(crate) fn count_edges(&self, edge: Edge, after: Timestamp, until: Timestamp) -> u64 {
        self.sum_after(after, until, self.repeat(), |day, within| {
            let edges = self.windows.edges(&self.calendar, day, edge);
            edges.filter(|offset| within.contains(offset)).count() as u64
        })
    }

    /// The sum of `count` over the stretches of open time in `(after, until]`, which is not empty.
    /// Each is given in the same way, and the sum for a day must have this `repeat`.
    pub(crate) fn sum_while_open(
        &self,
        after: Timestamp,
        until: Timestamp,
        repeat: Repeat,
        mut count: impl FnMut(Timestamp, Timestamp) -> u64,
    ) -> u64 {
        let dial = &self.calendar.model.dial;
        self.sum_after(after, until, repeat, |day, within| {
            let stretches = self.pieces_within(day, within).filter_map(|piece| {
                let first = dial.join(day, piece.start)?;
                Some((
                    first.checked_sub(Micros::from_micros(1))?,
                    dial.join(day, piece.end - 1)?,
                ))
            });
            stretches.map(|(after, until)| count(after, until)).sum()
        })
    }

    fn pieces_within(&self, day: i64, within: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let pieces = self.windows.pieces(&self.calendar, day).iter();
        pieces
            .map(move |piece| piece.start.max(within.start)..piece.end.min(within.end))
            .filter(|piece| !piece.is_empty())
    }

    fn sum_after(
        &self,
        after: Timestamp,
        until: Timestamp,
        repeat: Repeat,
        term: impl FnMut(i64, Range<u64>) -> u64,
    ) -> u64 {
        let [start, end] = [after, until].map(|moment| {
            let (day, offset) = self.calendar.model.dial.split(moment);
            (day, offset + 1)
        });
        sum_days(
            start,
            end,
            self.calendar.units().micros_per_day(),
            repeat,
            term,
        )
    }
}

/// The sum of `term` over each day from `start` up to `end`, which are days and offsets. It is
/// given the offsets of that day that are in the range.
fn sum_days(
    start: (i64, u64),
    end: (i64, u64),
    day_length: u64,
    repeat: Repeat,
    mut term: impl FnMut(i64, Range<u64>) -> u64,
) -> u64 {
    if start.0 == end.0 {
        return term(start.0, start.1..end.1);
    }
    let first = term(start.0, start.1..day_length);
    let between = repeat.sum(start.0 + 1..end.0, |day| term(day, 0..day_length));
    first + between + term(end.0, 0..end.1)
}

fn too_far_to_search() -> Error {
    let message = format!(
        "the timetable's days do not repeat, so it is searched for at most {} days",
        limits::SEARCH_DAYS
    );
    Error::new(ErrorKind::LimitExceeded, message)
}
