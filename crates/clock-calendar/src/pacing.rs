use core::time::Duration;

use clock_core::__private::arithmetic::narrow;
use clock_core::{Micros, Rate};

use crate::day::units::CalendarUnits;
use crate::error::{Error, ErrorKind, Locate};

/// How fast real time turns into game time.
///
/// It knows nothing of hours or days, so no calendar setting can change a clock's speed. The
/// default is 1000×, at which an Earth day takes 86.4 real seconds: fast enough to see a new
/// project's days go by.
///
/// # Examples
/// ```
/// use clock_calendar::{CalendarUnits, ClockPacing, Micros, Rate};
/// use std::time::Duration;
///
/// // Ten game minutes every seven real seconds.
/// let pacing = ClockPacing::from_ratio(Micros::from_secs(600), Duration::from_secs(7))?;
/// assert_eq!(pacing.delta_multiplier(), Rate::new(600, 7)?);
/// assert_eq!(pacing.day_length(CalendarUnits::EARTH), Some(Duration::from_secs(1_008)));
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[doc(alias = "TimeScale")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub struct ClockPacing(Rate);

impl ClockPacing {
    /// Creates the pacing at which `rate` game seconds pass in each real second.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{ClockPacing, Micros, Rate};
    ///
    /// let minute_a_second = ClockPacing::new(Rate::from(60));
    /// assert_eq!(
    ///     minute_a_second.real_time(Micros::from_secs(3_600)).map(|real| real.as_secs()),
    ///     Some(60)
    /// );
    /// ```
    #[inline]
    pub const fn new(rate: Rate) -> Self {
        Self(rate)
    }

    /// Returns the pacing at which `game` passes in `real`. It is exact unless the fraction needs
    /// more than 64 bits.
    ///
    /// # Errors
    /// Returns an error if `game` is negative, `real` is zero, or the rate is 2⁶⁴ or more.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CalendarUnits, ClockPacing, Rate};
    /// use core::time::Duration;
    ///
    /// let pacing =
    ///     ClockPacing::from_ratio(CalendarUnits::EARTH.hours(1)?, Duration::from_secs(50))?;
    /// assert_eq!(pacing.delta_multiplier(), Rate::from(72));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn from_ratio(game: Micros, real: Duration) -> Result<Self, Error> {
        let game_time = Duration::try_from(game).map_err(|_| {
            Error::about(
                ErrorKind::Negative,
                format_args!("is {game}, but must not be negative"),
            )
            .at("game time")
        })?;
        if real.is_zero() {
            return Err(Error::out_of_range("0s", "must be positive").at("real time"));
        }
        let (numerator, denominator) =
            narrow((game_time.as_nanos(), real.as_nanos())).ok_or_else(|| {
                Error::out_of_range(game, "must be under 2^64 times the real time").at("game time")
            })?;
        Ok(Self(Rate::new(numerator, denominator)?))
    }

    /// Returns the pacing at which one day of `units` takes `real`.
    ///
    /// # Errors
    /// Returns an error if `real` is zero.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CalendarUnits, ClockPacing, Rate};
    /// use core::time::Duration;
    ///
    /// let twenty_minutes = Duration::from_secs(20 * 60);
    /// let pacing = ClockPacing::from_day_length(twenty_minutes, CalendarUnits::EARTH)?;
    /// assert_eq!(pacing.delta_multiplier(), Rate::from(72));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn from_day_length(real: Duration, units: CalendarUnits) -> Result<Self, Error> {
        Self::from_ratio(units.days(1)?, real)
    }

    /// Returns how many game seconds pass in each real second.
    #[inline]
    pub const fn delta_multiplier(self) -> Rate {
        self.0
    }

    /// Returns the real time that one day of `units` takes, rounded up to a nanosecond, or `None`
    /// if a day never passes.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CalendarUnits, ClockPacing, Rate};
    /// use core::time::Duration;
    ///
    /// let day = ClockPacing::new(Rate::from(60)).day_length(CalendarUnits::EARTH);
    /// assert_eq!(day, Some(Duration::from_secs(24 * 60)));
    /// ```
    #[inline]
    pub fn day_length(self, units: CalendarUnits) -> Option<Duration> {
        self.real_time(units.days(1).ok()?)
    }

    /// Returns the game time that passes in `real`, rounded down to a microsecond. Use it for a wait
    /// that you know in real seconds.
    ///
    /// # Errors
    /// Returns an error if that passes 2⁶³ microseconds. It may also if `real` is over 584 years.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{ClockPacing, Micros, Rate};
    /// use core::time::Duration;
    ///
    /// let pacing = ClockPacing::new(Rate::new(200, 3)?);
    /// assert_eq!(pacing.game_time(Duration::from_secs(3))?, Micros::from_secs(200));
    /// assert_eq!(pacing.game_time(Duration::from_nanos(100))?, Micros::from_micros(6));
    /// assert!(pacing.game_time(Duration::MAX).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn game_time(self, real: Duration) -> Result<Micros, Error> {
        let scaled = real.as_nanos().checked_mul(self.0.numerator().into());
        let micros = scaled.map(|nanos| nanos / (u128::from(self.0.denominator()) * 1_000));
        let micros = micros.and_then(|micros| i64::try_from(micros).ok());
        micros.map(Micros::from_micros).ok_or_else(|| {
            let rule = "must make less than 2^63 microseconds of game time";
            Error::out_of_range(format_args!("{real:?}"), rule).at("real time")
        })
    }

    /// Returns the real time that `game` takes, rounded up to a nanosecond so that waiting that
    /// long is enough.
    ///
    /// The result is `None` if the span never passes: `game` is negative, the rate is zero, or the
    /// wait is too long for a `Duration`.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CalendarUnits, ClockPacing, Rate};
    /// use core::time::Duration;
    ///
    /// let wait = ClockPacing::new(Rate::from(72)).real_time(CalendarUnits::EARTH.hours(2)?);
    /// assert_eq!(wait, Some(Duration::from_secs(100)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn real_time(self, game: Micros) -> Option<Duration> {
        let numerator = u128::from(self.0.numerator());
        let scaled = u128::try_from(game.as_micros()).ok()? * u128::from(self.0.denominator());
        let micros = scaled.checked_div(numerator)?;
        let nanos = (micros % 1_000_000) * 1_000 + (scaled % numerator * 1_000).div_ceil(numerator);
        Duration::from_secs((micros / 1_000_000).try_into().ok()?)
            .checked_add(Duration::from_nanos(nanos as u64))
    }
}

impl Default for ClockPacing {
    fn default() -> Self {
        Self(Rate::from(1_000))
    }
}
