//! One game clock.

mod adjustments;
pub(crate) mod day_shares;
mod holding;
pub(crate) mod jump;
pub(crate) mod speed;
pub(crate) mod steering;
pub(crate) mod uneven_day;

use clock_calendar::__private::dates::nearest_moment;
use clock_calendar::{DateTime, GameCalendar};
use clock_core::{Micros, Rate, Timestamp};

use crate::clock::day_shares::DayShares;
use crate::clock::jump::{Jump, Keep, Landing, same_date};
use crate::clock::speed::Speed;
use crate::clock::uneven_day::UnevenDay;
use crate::error::{Error, ErrorKind};
use crate::pauses::Pauses;

/// A timestamp that moves, with the calendar to read it by.
///
/// It has its own speed and pauses, on top of its host's, so a dream or a distant planet can run
/// apart from the world. It starts at the epoch, at its host's speed. It also works, and saves,
/// outside a host.
///
/// # Examples
/// ```
/// use clock_host::{GameCalendar, GameClock, Micros, Rate};
///
/// let mut clock = GameClock::new(GameCalendar::four_seasons());
/// clock.set_speed_multiplier(Rate::from(60));
/// clock.drive(Micros::from_secs(90))?;
/// assert_eq!(clock.date_time().to_string(), "0001-01-01 01:30:00");
/// # Ok::<(), clock_host::Error>(())
/// ```
#[doc(alias = "TimeState")]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct GameClock {
    pub(crate) now: Timestamp,
    /// How far the clock's last step went past `now`. A timekeeper holds that back, so that a
    /// handler reads its event's own moment.
    pub(crate) held: Micros,
    pub(crate) delta: Micros,
    pub(crate) speed: Speed,
    pub(crate) pauses: Pauses,
    pub(crate) calendar: GameCalendar,
}

/// What a step does to a clock's [`delta`](GameClock::delta).
#[derive(Clone, Copy)]
pub(crate) enum DeltaUpdate {
    /// The step is a whole frame.
    Replace,
    /// The step is one of several in a frame.
    Add,
}

impl GameClock {
    /// Creates a clock that reads its dates in `calendar`. It starts at [`Timestamp::EPOCH`], with
    /// a speed multiplier of 1.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameCalendar, GameClock};
    ///
    /// let clock = GameClock::new(GameCalendar::four_seasons());
    /// assert_eq!(clock.date_time().to_string(), "0001-01-01 00:00:00");
    /// ```
    pub fn new(calendar: GameCalendar) -> Self {
        Self {
            now: Timestamp::EPOCH,
            held: Micros::ZERO,
            delta: Micros::ZERO,
            speed: Speed::default(),
            pauses: Pauses::default(),
            calendar,
        }
    }

    /// Returns the clock's current time. Store this in saves and deadlines, and use
    /// [`date_time`](Self::date_time) to show it.
    #[doc(alias = "elapsed")]
    #[inline]
    pub const fn now(&self) -> Timestamp {
        self.now
    }

    /// Returns the clock's current date and time, with its season, moons and festivals. This
    /// allocates nothing, so call it in each frame.
    #[inline]
    pub fn date_time(&self) -> DateTime<'_> {
        self.calendar.date_time(self.now)
    }

    /// Returns how far the clock moved when it was last driven, which is zero if a pause held it
    /// then.
    ///
    /// Read it after each call that drives the clock: it stays until the next. In a
    /// [`Frame`](crate::Frame) it grows from zero as the frame is run. Skips and jumps are not part
    /// of it.
    #[inline]
    pub const fn delta(&self) -> Micros {
        self.delta
    }

    /// Returns the calendar in which the clock reads its dates. Clone it for the clock's
    /// [`Scheduler`](crate::Scheduler); that is cheap.
    #[inline]
    pub const fn calendar(&self) -> &GameCalendar {
        &self.calendar
    }

    /// Returns the clock's speed, as a multiple of its host's. Pausing does not change it.
    pub const fn speed_multiplier(&self) -> Rate {
        self.speed.multiplier()
    }

    /// Sets the clock's speed, as a multiple of its host's. No time is lost, however often it
    /// changes.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, Micros, Rate, TimeHost};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// host[world].set_speed_multiplier(Rate::new(1, 10)?);
    /// host.process(1.0)?;
    /// assert_eq!(host[world].delta(), Micros::from_secs(100));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_speed_multiplier(&mut self, rate: Rate) {
        self.speed.set_multiplier(rate);
    }

    /// Returns how the day's real length is divided among its parts, unless it is divided evenly.
    pub fn day_shares(&self) -> Option<&DayShares> {
        self.speed.uneven_day().map(UnevenDay::shares)
    }

    /// Divides the day's real length among its parts by `shares`, or evenly again with `None`.
    ///
    /// The reading stays where it is, and every way of driving the clock obeys from then on.
    /// Setting the shares that it has already changes nothing.
    ///
    /// # Errors
    /// Returns an error if the clock's calendar lacks one of the times.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{DayShares, GameClock, HoursTime, Micros};
    ///
    /// let mut clock = GameClock::default();
    /// clock.set_day_shares(Some(DayShares::new([
    ///     (HoursTime::new(0, 0, 0), 1),
    ///     (HoursTime::new(12, 0, 0), 3),
    /// ])?))?;
    /// clock.drive(Micros::from_secs(6 * 3_600))?; // The first half of the day takes a quarter of its length.
    /// assert_eq!(clock.date_time().hour(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_day_shares(&mut self, shares: Option<DayShares>) -> Result<(), Error> {
        if shares.as_ref() != self.day_shares() {
            self.speed
                .set_uneven_day(lay_out(shares, &self.calendar, self.driven())?);
        }
        Ok(())
    }

    /// Lets `host_time` pass, at this clock's speed and subject to its pauses, and returns how far
    /// it moved. A host does this for its clocks, so call it only on a clock that has none.
    ///
    /// # Errors
    /// Returns an error if `host_time` is negative, or the clock would overflow.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, Micros, Rate};
    ///
    /// let mut clock = GameClock::default();
    /// clock.set_speed_multiplier(Rate::from(3));
    /// assert_eq!(clock.drive(Micros::from_secs(10))?, Micros::from_secs(30));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn drive(&mut self, host_time: Micros) -> Result<Micros, Error> {
        check_forwards(host_time)?;
        self.try_drive(host_time, DeltaUpdate::Replace)
            .ok_or_else(|| Error::overflow("the clock"))
    }

    /// Whether `host_time`, which is not negative, can pass without overflow.
    #[inline]
    pub(crate) fn can_drive(&self, host_time: Micros) -> bool {
        self.speed.surely_fits(self.now, host_time) || self.can_drive_exactly(host_time)
    }

    #[cold]
    fn can_drive_exactly(&self, host_time: Micros) -> bool {
        self.is_paused() || self.speed.plan(self.now, host_time).is_some()
    }

    /// Lets `host_time`, which is not negative, pass, and returns the step. `None` if it overflows.
    #[inline(always)]
    pub(crate) fn try_drive(&mut self, host_time: Micros, update: DeltaUpdate) -> Option<Micros> {
        let moved = if self.is_paused() {
            Micros::ZERO
        } else {
            self.speed.drive(&mut self.now, host_time)?
        };
        self.delta = match update {
            DeltaUpdate::Replace => moved,
            DeltaUpdate::Add => self.delta.saturating_add(moved),
        };
        Some(moved)
    }

    /// Whether the reading is sure to be before `stop` after `host_time`. After `false` it may be.
    #[inline(always)]
    pub(crate) fn surely_stays_before(&self, stop: Timestamp, host_time: Micros) -> bool {
        self.speed.surely_stays_before(self.now, stop, host_time)
    }

    /// Whether the reading, which is before `stop`, would still be so after `host_time`.
    #[inline(always)]
    pub(crate) fn stays_before(&self, stop: Timestamp, host_time: Micros) -> bool {
        self.is_paused()
            || self
                .speed
                .plan(self.now, host_time)
                .is_some_and(|reading| reading < stop)
    }

    /// Returns the least host time that brings the clock to `target`, at its present speed and day
    /// shares. To let that time pass, use [`TimeHost::begin_until`](crate::TimeHost::begin_until).
    ///
    /// It is zero if the clock is there already. It is `None` if the clock is paused or stopped, or
    /// would need 2⁶³ µs or more.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, Micros, Rate};
    ///
    /// let mut clock = GameClock::default();
    /// clock.set_speed_multiplier(Rate::from(2));
    /// let morning = clock.now() + Micros::from_secs(8 * 3_600);
    /// assert_eq!(clock.host_time_until(morning), Some(Micros::from_secs(4 * 3_600)));
    /// ```
    pub fn host_time_until(&self, target: Timestamp) -> Option<Micros> {
        if target <= self.now {
            return Some(Micros::ZERO);
        }
        if self.is_paused() {
            return None;
        }
        self.host_time_to_drive_to(target)
    }

    /// Skips forwards by `span` of this clock's own time, whatever its speed and pauses. The time
    /// counts as passed, so the events in it come due.
    ///
    /// # Errors
    /// Returns an error if `span` is negative, or the clock would overflow.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameCalendar, GameClock};
    ///
    /// let mut clock = GameClock::new(GameCalendar::four_seasons());
    /// clock.pause("map");
    /// clock.advance(clock.calendar().units().hours(5)?)?; // The journey takes five hours.
    /// assert_eq!(clock.date_time().hour(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "skip")]
    #[inline]
    pub fn advance(&mut self, span: Micros) -> Result<(), Error> {
        self.advance_microseconds(check_forwards(span)?)
    }

    /// Skips forwards by `micros` microseconds of this clock's own time, as
    /// [`advance`](Self::advance) does by a span.
    ///
    /// # Errors
    /// Returns an error if the clock would overflow.
    ///
    /// # Examples
    /// ```
    /// use clock_host::GameClock;
    ///
    /// let mut clock = GameClock::default();
    /// clock.advance_microseconds(6_000_000)?; // One round of combat.
    /// assert_eq!(clock.date_time().second(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advance_microseconds(&mut self, micros: u64) -> Result<(), Error> {
        let now = self
            .now
            .as_micros()
            .checked_add_unsigned(micros)
            .ok_or_else(|| Error::overflow("the clock"))?;
        self.put_at(Timestamp::from_micros(now));
        Ok(())
    }

    /// Skips forwards to `target`, whatever the clock's speed and pauses. The time counts as
    /// passed, so the events in it come due. It does nothing if the clock is already there or past
    /// it.
    ///
    /// # Errors
    /// This cannot fail at present. It returns a `Result` as [`advance`](Self::advance) does.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameCalendar, GameClock, HoursTime};
    ///
    /// let mut clock = GameClock::new(GameCalendar::four_seasons());
    /// let morning = clock.date_time().next_time(HoursTime::new(6, 0, 0))?;
    /// clock.advance_to(morning)?;
    /// assert_eq!(clock.date_time().hour(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "sleep")]
    pub fn advance_to(&mut self, target: Timestamp) -> Result<(), Error> {
        self.put_at(self.now.max(target));
        Ok(())
    }

    /// Puts the clock at `now`, forwards or backwards, with no time passing. Give the [`Jump`] to
    /// the clock's scheduler, so that its events follow.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Date, GameCalendar, GameClock, HoursTime, Timestamp};
    ///
    /// let mut clock = GameClock::new(GameCalendar::four_seasons());
    /// let first_morning =
    ///     clock.calendar().timestamp(Date::new(1, 1, 1), HoursTime::new(6, 0, 0))?;
    /// let jump = clock.set_now(first_morning);
    /// assert_eq!((jump.before(), clock.now()), (Timestamp::EPOCH, first_morning));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_now(&mut self, now: Timestamp) -> Jump {
        let from = self.now;
        self.put_at(now);
        Jump {
            from,
            to: now,
            calendar: self.calendar.clone(),
            landing: Landing::Timestamp,
            finds_nearest: false,
        }
    }

    /// Moves the reading without driving it. Staying put keeps the part of a microsecond that day
    /// shares have added, and any correction.
    pub(crate) fn put_at(&mut self, now: Timestamp) {
        if now != self.now {
            (self.now, self.held) = (now, Micros::ZERO);
            self.speed.restart_at(now);
        }
    }

    /// Changes the calendar, as after a patch. Pass the [`Jump`] to the clock's scheduler, which
    /// holds the old one.
    ///
    /// # Errors
    /// Returns an error if the new calendar lacks the time of one of the clock's day shares, or
    /// with [`Keep::Date`] its current date or time.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Date, GameCalendar, GameClock, Keep, Timestamp};
    ///
    /// let mut clock = GameClock::new(GameCalendar::four_seasons());
    /// let _jump = clock.set_calendar(GameCalendar::gregorian(), Keep::Date)?;
    /// assert_eq!(clock.date_time().date(), Date::new(1, 1, 1));
    /// assert!(clock.now() < Timestamp::EPOCH);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[inline]
    pub fn set_calendar(&mut self, calendar: GameCalendar, keep: Keep) -> Result<Jump, Error> {
        match keep {
            Keep::Date => {
                let now = same_date(self.date_time(), &calendar)?;
                self.change_calendar(calendar, now, Landing::SameDate)
            }
            Keep::Timestamp => self.change_calendar(calendar, self.now, Landing::Timestamp),
        }
    }

    /// Changes the calendar as a patch does. With [`Keep::Date`], a day or time that is lacking
    /// becomes the nearest, and so do those of the events that follow the jump.
    #[inline]
    pub(crate) fn patch_calendar(
        &mut self,
        calendar: GameCalendar,
        keep: Keep,
    ) -> Result<Jump, Error> {
        let (now, landing) = match keep {
            Keep::Date => match nearest_moment(&self.date_time(), &calendar)? {
                found if found.is_exact => (found.at, Landing::SameDate),
                found => (found.at, Landing::NearestDate),
            },
            Keep::Timestamp => (self.now, Landing::Timestamp),
        };
        Ok(Jump {
            finds_nearest: true,
            ..self.change_calendar(calendar, now, landing)?
        })
    }

    fn change_calendar(
        &mut self,
        calendar: GameCalendar,
        now: Timestamp,
        landing: Landing,
    ) -> Result<Jump, Error> {
        if calendar != self.calendar {
            let day = lay_out(self.day_shares().cloned(), &calendar, now)?;
            self.speed.set_uneven_day(day);
            self.held = Micros::ZERO;
        }
        self.calendar = calendar;
        Ok(Jump {
            landing,
            ..self.set_now(now)
        })
    }

    /// Holds the clock still under `name`. It runs when no name is held. Holding a name twice is
    /// holding it once.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, TimeHost, Timestamp};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// host[world].pause("cutscene");
    /// host.process(1.0)?;
    /// assert_eq!(host[world].now(), Timestamp::EPOCH);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pause(&mut self, name: &str) {
        self.pauses.hold(name);
    }

    /// Releases the pause called `name`, if it is held. The clock runs again once no name is held.
    ///
    /// # Examples
    /// ```
    /// use clock_host::GameClock;
    ///
    /// let mut clock = GameClock::default();
    /// clock.pause("cutscene");
    /// clock.pause("map");
    /// clock.resume("map");
    /// assert!(clock.pauses().eq(["cutscene"]));
    /// ```
    #[doc(alias = "unpause")]
    pub fn resume(&mut self, name: &str) {
        self.pauses.release(name);
    }

    /// Releases every pause that the clock itself holds. Its host keeps its own.
    pub fn resume_all(&mut self) {
        self.pauses.release_all();
    }

    /// Returns whether the clock itself holds a pause. Its host may hold others.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.pauses.is_held()
    }

    /// Returns the names of the pauses that the clock itself holds, in alphabetical order.
    pub fn pauses(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.pauses.names()
    }
}

fn lay_out(
    shares: Option<DayShares>,
    calendar: &GameCalendar,
    now: Timestamp,
) -> Result<Option<UnevenDay>, Error> {
    match shares {
        Some(shares) => Ok(Some(UnevenDay::new(shares, calendar, now)?)),
        None => Ok(None),
    }
}

fn check_forwards(span: Micros) -> Result<u64, Error> {
    u64::try_from(span.as_micros()).map_err(|_| {
        Error::new(
            ErrorKind::Negative,
            format_args!("span is {span}, but must not be negative; set_now goes back"),
        )
    })
}
