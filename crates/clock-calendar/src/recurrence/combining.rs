//! Making rules from timetables, and from other rules.

use alloc::sync::Arc;

use clock_core::Timestamp;

use super::bound::BoundRule;
use super::rule_offset::RuleOffset;
use super::{Recurrence, Rule};
use crate::incidental::Incidental;
use crate::timetable::Timetable;
use crate::timetable::windows::Edge;

/// Rules made from others. Each keeps to the calendar, so [`every`](Self::every) inside one is an
/// error when it meets a calendar. They may nest [`limits::NESTING`](crate::limits::NESTING) deep.
impl Recurrence {
    #[inline]
    const fn compound(rule: Rule) -> Self {
        Self(rule, Incidental(BoundRule::compound))
    }

    /// Returns a rule for each moment at which `timetable` goes from closed to open.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence, Timestamp, Timetable};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let tavern = Timetable::new().hours(HoursTime::new(18, 0, 0), HoursTime::new(2, 0, 0));
    /// let next = |rule| calendar.next_occurrence(&rule, Timestamp::EPOCH);
    /// assert_eq!(
    ///     next(Recurrence::opens(tavern.clone()))?,
    ///     Some(calendar.parse("%F %R", "1-1-1 18:00")?)
    /// );
    /// assert_eq!(next(Recurrence::closes(tavern))?, Some(calendar.parse("%F %R", "1-1-1 2:00")?));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[inline]
    pub fn opens(timetable: Timetable) -> Self {
        Self::compound(Rule::Edges(Edge::Opening, Arc::new(timetable)))
    }

    /// Returns a rule for each moment at which `timetable` goes from open to closed.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence, Timestamp, Timetable};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let rule = Recurrence::closes(
    ///     Timetable::new().hours(HoursTime::new(9, 0, 0), HoursTime::new(17, 0, 0)),
    /// );
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-1 17:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn closes(timetable: Timetable) -> Self {
        Self::compound(Rule::Edges(Edge::Closing, Arc::new(timetable)))
    }

    /// Returns this rule, with each occurrence moved `by` a span: later if it is positive, and
    /// earlier if not.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Recurrence, Timestamp, ToSpan};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let eve = Recurrence::season("Summer").offset(-6.hours());
    /// let next = calendar.next_occurrence(&eve, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-28 18:00")?));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[must_use]
    pub fn offset(self, by: impl Into<RuleOffset>) -> Self {
        Self::compound(Rule::Offset(Arc::new(self.0), by.into()))
    }

    /// Returns a rule for every `n`th occurrence of this one, counted from the first at or after
    /// timestamp 0.
    ///
    /// It counts the rule's own occurrences, so neither a day outside the week nor a jump can shift
    /// it.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let payday = Recurrence::weekly("Tuesday", HoursTime::new(9, 0, 0)).every_nth(2);
    /// let paydays = calendar.occurrences(&payday, Timestamp::EPOCH, Timestamp::MAX)?;
    /// let days: Vec<u32> = paydays.take(3).map(|at| calendar.date_time(at).day()).collect();
    /// assert_eq!(days, [2, 16, 2]);
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn every_nth(self, n: u32) -> Self {
        self.every_nth_from(n, Timestamp::EPOCH)
    }

    /// Returns a rule for the first occurrence of this one at or after `from`, and each `n`th
    /// before and after that.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let hired = calendar.parse("%F", "1-1-8")?;
    /// let rule = Recurrence::weekly("Friday", HoursTime::new(17, 0, 0)).every_nth_from(2, hired);
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-12 17:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn every_nth_from(self, n: u32, from: Timestamp) -> Self {
        Self::compound(Rule::EveryNth(Arc::new(self.0), n, from))
    }

    /// Returns a rule for those occurrences of this one at which `timetable` is open.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence, Timestamp, Timetable};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let daytime = Timetable::new().hours(HoursTime::new(9, 0, 0), HoursTime::new(18, 0, 0));
    /// let chimes = Recurrence::each_hour().during(daytime);
    /// let until = Timestamp::EPOCH + calendar.units().days(1_000)?;
    /// assert_eq!(calendar.occurrences(&chimes, Timestamp::EPOCH, until)?.remaining(), 9_000);
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn during(self, timetable: Timetable) -> Self {
        Self::compound(Rule::During(Arc::new(self.0), Arc::new(timetable)))
    }
}
