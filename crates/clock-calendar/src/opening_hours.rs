use alloc::vec;
use alloc::vec::Vec;

use clock_core::Timestamp;

use crate::error::Locate;
use crate::recurrence::day_rule::DayRule;
use crate::{Error, ErrorKind, GameCalendar, HoursTime, NameRef};

/// A daily window, such as a shop's, on every day or on some weekdays.
///
/// The window includes its opening and not its closing. If it closes no later than it opens, it runs past
/// midnight, and belongs to the day on which it opens. Equal times make a window of one whole day.
///
/// ```
/// use clock_calendar::{Date, GameCalendar, HoursTime, OpeningHours};
///
/// let calendar = GameCalendar::four_seasons();
/// let tavern = OpeningHours::new(&calendar, HoursTime::new(18, 0, 0), HoursTime::new(2, 0, 0))?.only_on(["Friday"])?;
///
/// let saturday = |hour| calendar.timestamp(Date::new(1, 1, 6), HoursTime::new(hour, 0, 0));
/// assert!(tavern.is_open(saturday(1)?));
/// assert_eq!(tavern.next_closing(saturday(1)?), Some(saturday(2)?));
/// assert!(!tavern.is_open(saturday(20)?));
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpeningHours {
    calendar: GameCalendar,
    /// Microseconds after the opening day's midnight.
    opens: u64,
    closes: u64,
    /// `None` for every day.
    open_days: Option<Vec<DayRule>>,
    closed_days: Vec<DayRule>,
}

impl OpeningHours {
    /// A window on every day of `calendar`, those outside the week too.
    ///
    /// # Errors
    /// If the calendar lacks either time.
    pub fn new(calendar: &GameCalendar, opens: HoursTime, closes: HoursTime) -> Result<Self, Error> {
        let units = calendar.units();
        let (opens, closes) = (units.micros_at(opens).at("opens")?, units.micros_at(closes).at("closes")?);
        let closes = if closes <= opens { closes + units.micros_per_day() } else { closes };
        Ok(Self { calendar: calendar.clone(), opens, closes, open_days: None, closed_days: Vec::new() })
    }

    /// The same window, opening only on `weekdays`, and so not on days outside the week.
    ///
    /// # Errors
    /// If a weekday is unknown or ambiguous, or none of them ever comes.
    pub fn only_on(self, weekdays: impl IntoIterator<Item = impl Into<NameRef>>) -> Result<Self, Error> {
        let names = self.calendar.weekday_names();
        let mut is_open: Vec<bool> = vec![false; names.len()];
        for weekday in weekdays {
            is_open[weekday.into().find(names.clone()).at("weekday")?] = true;
        }
        let (mut open_days, mut closed_days) = (Vec::new(), vec![DayRule::OutsideWeek]);
        for (weekday, is_open) in (0..).zip(is_open) {
            if is_open { &mut open_days } else { &mut closed_days }.push(DayRule::Weekly { weekday });
        }
        open_days.retain(|rule| rule.ever_occurs(&self.calendar.model));
        closed_days.retain(|rule| rule.ever_occurs(&self.calendar.model));
        if open_days.is_empty() {
            return Err(Error::new(ErrorKind::NeverOccurs, "it would never open: give a weekday that some day has"));
        }
        Ok(Self { calendar: self.calendar.clone(), open_days: Some(open_days), closed_days, ..self })
    }

    /// Whether it is open at `now`.
    pub fn is_open(&self, now: Timestamp) -> bool {
        let day = self.first_day_reaching(self.closes, now);
        day < self.first_day_reaching(self.opens, now) && self.first_open_day(day) == Some(day)
    }

    /// The first moment after `after` at which it goes from closed to open. `None` if it never does.
    pub fn next_opening(&self, after: Timestamp) -> Option<Timestamp> {
        let mut day = self.first_day_reaching(self.opens, after);
        if self.lasts_all_day() {
            day = self.first_of(&self.closed_days, day - 1)?;
        }
        self.calendar.model.dial.join(self.first_open_day(day)?, self.opens)
    }

    /// The first moment after `after` at which it goes from open to closed. `None` if it never does.
    pub fn next_closing(&self, after: Timestamp) -> Option<Timestamp> {
        let mut day = self.first_open_day(self.first_day_reaching(self.closes, after))?;
        if self.lasts_all_day() {
            day = self.first_of(&self.closed_days, day)? - 1;
        }
        self.calendar.model.dial.join(day, self.closes)
    }

    /// Windows of a whole day join up, with no closing between them.
    fn lasts_all_day(&self) -> bool {
        self.closes - self.opens == self.calendar.units().micros_per_day()
    }

    /// The first day for which `micros` after its midnight is later than `now`.
    fn first_day_reaching(&self, micros: u64, now: Timestamp) -> i64 {
        let (today, micros_today) = self.calendar.model.dial.split(now);
        let day_length = self.calendar.units().micros_per_day();
        today - (micros / day_length) as i64 + i64::from(micros % day_length <= micros_today)
    }

    fn first_open_day(&self, from: i64) -> Option<i64> {
        self.open_days.as_ref().map_or(Some(from), |rules| self.first_of(rules, from))
    }

    fn first_of(&self, rules: &[DayRule], from: i64) -> Option<i64> {
        rules.iter().filter_map(|rule| rule.first_from(&self.calendar.model, from)).min()
    }
}
