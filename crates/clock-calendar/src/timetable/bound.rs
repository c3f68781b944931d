//! The questions that a timetable answers.

use core::ops::Range;

use clock_core::{Micros, Timestamp};

use super::Timetable;
use super::compiled_filter::CompiledFilter;
use super::windows::{Edge, Windows};
use crate::calendar::GameCalendar;
use crate::error::{Error, ErrorKind, Locate};
use crate::limits;
use crate::on_demand::on_demand;
use crate::search::budget::{Budget, GaveUp};
use crate::search::period::{Found, Period, TICK, Way};
use crate::search::rhythm::Rhythm;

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
    #[inline]
    pub fn bind(&self, calendar: &GameCalendar) -> Result<BoundTimetable, Error> {
        let (bound, seen) = self.bind_within(calendar, &Budget::default())?;
        seen.map_err(CompiledFilter::not_seen_to_pass).at("days")?;
        Ok(bound)
    }

    /// Binds it, and says whether the search for a day on which it opens gave up.
    #[inline]
    pub(crate) fn bind_within(
        &self,
        calendar: &GameCalendar,
        budget: &Budget,
    ) -> Result<(BoundTimetable, Result<(), GaveUp>), Error> {
        on_demand(|| {
            let days = CompiledFilter::new(&self.0.days, calendar).at("days")?;
            let seen = days.check_ever_passes(calendar, budget).at("days")?;
            let bound = BoundTimetable {
                calendar: calendar.clone(),
                windows: Windows::new(&self.0.hours, days, calendar)?,
            };
            Ok((bound, seen))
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
    #[inline]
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
    #[inline]
    pub fn next_closing(&self, after: Timestamp) -> Option<Timestamp> {
        self.next_edge(Edge::Closing, after)
    }

    /// Returns how long the timetable is open from `from` until `to`, which is zero unless `to` is
    /// later.
    ///
    /// # Errors
    /// Returns an error if the result does not fit, or if working it out would look at more than
    /// [`limits::SEARCH_DAYS`], as it may where the days hardly repeat.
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
    #[inline]
    pub fn open_time(&self, from: Timestamp, to: Timestamp) -> Result<Micros, Error> {
        if to <= from {
            return Ok(Micros::ZERO);
        }
        let dial = &self.calendar.model.dial;
        let (start, end) = (dial.split(from), dial.split(to));
        // Where one look at each day is within the limit, that is all that it takes.
        let is_bounded =
            self.rhythm().repeat.days().is_some() || end.0 - start.0 <= limits::SEARCH_DAYS.into();
        let budget = if is_bounded {
            Budget::unlimited()
        } else {
            Budget::default()
        };
        let micros = self.sum_days([start, end], self.rhythm(), &budget, |day, within| {
            Ok(self.open_within(day, within))
        });
        let micros = micros.map_err(|gave_up| gave_up.looking_for("the open time"))?;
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
    #[inline]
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
            let repeat = self.rhythm().repeat.days();
            let days = repeat.unwrap_or(limits::SEARCH_DAYS.into());
            for day in first_day..first_day + days {
                for piece in self.windows.pieces(&self.calendar, day) {
                    match left.checked_sub(piece.end - piece.start) {
                        Some(more @ 1..) => left = more,
                        _ => return dial.join(day, piece.start + left).ok_or_else(out_of_range),
                    }
                }
            }
            repeat.ok_or_else(|| GaveUp.looking_for("the end of the open time"))?;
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

    #[inline]
    fn next_edge(&self, edge: Edge, after: Timestamp) -> Option<Timestamp> {
        let search = (Period::after(after), Way::Forwards);
        self.find_edge(edge, search, &Budget::unlimited()).ok()?
    }

    /// The microseconds of `day`'s open time that lie `within` some of its offsets.
    #[inline]
    fn open_within(&self, day: i64, within: Range<u64>) -> u64 {
        self.pieces_within(day, within)
            .map(|piece| piece.end - piece.start)
            .sum()
    }
}

/// What rules ask of a timetable.
impl BoundTimetable {
    pub(crate) const fn windows(&self) -> &Windows {
        &self.windows
    }

    pub(crate) const fn rhythm(&self) -> &Rhythm {
        &self.windows.rhythm
    }

    /// What a question about one date costs, in days looked at.
    pub(crate) const fn effort(&self) -> u64 {
        self.windows.effort()
    }

    /// The first such edge that a search of `period` meets.
    #[inline]
    pub(crate) fn find_edge(
        &self,
        edge: Edge,
        (period, way): (Period, Way),
        budget: &Budget,
    ) -> Found {
        if period.is_empty() {
            return Ok(None);
        }
        let dial = &self.calendar.model.dial;
        let [start, end] = [period.after, period.until].map(|moment| dial.split(moment));
        let edges_on = |day: i64| {
            budget.spend(self.effort())?;
            Ok::<_, GaveUp>(self.windows.edges(&self.calendar, day, edge))
        };
        let near = if way == Way::Forwards { start.0 } else { end.0 };
        let edges = edges_on(near).map_err(|_| period.after)?;
        let edges = edges.map(|offset| (near, offset));
        let mut found = way.first_of(edges.filter(|&moment| start < moment && moment <= end));
        if found.is_none() {
            let days = (near + way.sign(), way, end.0.abs_diff(start.0));
            let further =
                (self.rhythm()).find(days, budget, |day| Ok(way.first_of(edges_on(day)?)));
            found = further.map_err(|day| match (way, dial.join(day, 0)) {
                (Way::Forwards, Some(unsearched)) => unsearched - TICK,
                _ => period.after,
            })?;
        }
        let found = found.and_then(|(day, offset)| dial.join(day, offset));
        Ok(found.filter(|&found| period.contains(found)))
    }

    /// How many such edges are in `period`, which is not empty.
    #[inline]
    pub(crate) fn count_edges(
        &self,
        edge: Edge,
        period: Period,
        budget: &Budget,
    ) -> Result<u64, GaveUp> {
        self.sum_days(
            self.ends_of(period),
            self.rhythm(),
            budget,
            |day, within| {
                let edges = self.windows.edges(&self.calendar, day, edge);
                Ok(edges.filter(|offset| within.contains(offset)).count() as u64)
            },
        )
    }

    /// The sum of `count` over the stretches of open time in `period`, which is not empty. The sum
    /// for a day must have this `rhythm`.
    pub(crate) fn sum_while_open(
        &self,
        period: Period,
        rhythm: &Rhythm,
        budget: &Budget,
        mut count: impl FnMut(Period) -> Result<u64, GaveUp>,
    ) -> Result<u64, GaveUp> {
        let dial = &self.calendar.model.dial;
        self.sum_days(self.ends_of(period), rhythm, budget, |day, within| {
            let stretches = self.pieces_within(day, within).filter_map(|piece| {
                let after = dial.join(day, piece.start)?.checked_sub(TICK)?;
                Some(Period::new(after, dial.join(day, piece.end - 1)?))
            });
            stretches.map(&mut count).sum()
        })
    }

    fn pieces_within(&self, day: i64, within: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let pieces = self.windows.pieces(&self.calendar, day).iter();
        pieces
            .map(move |piece| piece.start.max(within.start)..piece.end.min(within.end))
            .filter(|piece| !piece.is_empty())
    }

    /// The day and offset at which `period` starts, and those just past its end.
    #[inline]
    fn ends_of(&self, period: Period) -> [(i64, u64); 2] {
        [period.after, period.until].map(|moment| {
            let (day, offset) = self.calendar.model.dial.split(moment);
            (day, offset + 1)
        })
    }

    /// The sum of `term` over each day from `start` up to `end`, which are days and offsets. It is
    /// given the offsets of that day that are in the range.
    fn sum_days(
        &self,
        [start, end]: [(i64, u64); 2],
        rhythm: &Rhythm,
        budget: &Budget,
        mut term: impl FnMut(i64, Range<u64>) -> Result<u64, GaveUp>,
    ) -> Result<u64, GaveUp> {
        let mut term = |day: i64, within: Range<u64>| {
            budget.spend(self.effort())?;
            term(day, within)
        };
        if start.0 == end.0 {
            return term(start.0, start.1..end.1);
        }
        let day_length = self.calendar.units().micros_per_day();
        let first = term(start.0, start.1..day_length)?;
        let between = rhythm.sum(start.0 + 1..end.0, budget, |day| term(day, 0..day_length))?;
        Ok(first + between + term(end.0, 0..end.1)?)
    }
}
