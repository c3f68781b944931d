//! Ages that are worked out when asked for, and never ticked.

use crate::error::{Error, ErrorKind, Given, check_span};
use crate::micros::Micros;
use crate::rate::Rate;
use crate::rate::scaler::{Scaler, ScalerSteps};
use crate::timestamp::Timestamp;

/// How old something is on one clock, at a rate that may change: a crop, a wound or a cheese.
///
/// An age holds only its last change, and works out any later moment from that. It is never ticked,
/// so a million of them cost nothing in a frame, and each takes 64 bytes. Readings are rounded down
/// to a microsecond, and a change of rate carries the fraction on, as a [`Scaler`] does.
///
/// # Examples
/// ```
/// use clock_core::{Age, Micros, Rate, Timestamp};
///
/// let days = |count: i64| Micros::from_secs(count * 86_400);
/// let planted = Timestamp::EPOCH;
/// let mut crop = Age::new(planted);
/// crop.set_rate(planted + days(1), Rate::ZERO)?; // The soil dries out.
/// assert_eq!(crop.when(days(4)), None);
///
/// crop.set_rate(planted + days(3), Rate::new(3, 2)?)?; // It is watered and fed.
/// assert_eq!(crop.at(planted + days(3))?, days(1));
/// assert_eq!(crop.when(days(4)), Some(planted + days(5)));
/// # Ok::<(), clock_core::Error>(())
/// ```
#[doc(alias("AgeingComponent", "Stopwatch"))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Age {
    pub(crate) last_change: Timestamp,
    /// The age at `last_change`, but for the scaler's carry. It is never negative.
    pub(crate) grown: Micros,
    pub(crate) scaler: Scaler,
}

impl Age {
    /// Starts an age that is zero at `now`, and grows as fast as its clock runs.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Age, Micros, Timestamp};
    ///
    /// let born = Timestamp::EPOCH + Micros::from_secs(40);
    /// let age = Age::new(born);
    /// assert_eq!(age.at(born + Micros::from_secs(5))?, Micros::from_secs(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn new(now: Timestamp) -> Self {
        Self {
            last_change: now,
            grown: Micros::ZERO,
            scaler: Scaler::new(Rate::ONE),
        }
    }

    /// Returns how fast the age grows, as a multiple of its clock's time.
    pub const fn rate(&self) -> Rate {
        self.scaler.rate()
    }

    /// Returns when the age was started or last changed. It cannot be read at an earlier moment.
    pub const fn last_change(&self) -> Timestamp {
        self.last_change
    }

    /// Returns the age at `now`, rounded down to a microsecond. For a moment still to come, that is
    /// the age if nothing changes until then.
    ///
    /// # Errors
    /// Returns an error if `now` is before the last change, or the age does not fit a span.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Age, Micros, Timestamp};
    ///
    /// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
    /// let wound = Age::new(at(10));
    /// assert_eq!(wound.at(at(70))?, Micros::from_secs(60));
    /// assert!(wound.at(at(9)).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn at(&self, now: Timestamp) -> Result<Micros, Error> {
        let step = self.scaler.plan(self.unchanged_for(now)?);
        step.and_then(|step| self.grown.checked_add(step.span()))
            .ok_or_else(|| Error::overflow("the age"))
    }

    /// Returns the first moment, from the last change on, at which the age is at least `span`. This
    /// is the exact inverse of [`at`](Self::at), so it is the time for which to schedule an event.
    ///
    /// An age that was that old already gives its last change. The result is `None` if the age is
    /// stopped short of `span`, or would reach it only after the last timestamp.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Age, Micros, Rate, Timestamp};
    ///
    /// let mut age = Age::new(Timestamp::EPOCH);
    /// age.set_rate(Timestamp::EPOCH, Rate::new(2, 3)?)?;
    /// assert_eq!(age.when(Micros::from_micros(3)), Some(Timestamp::from_micros(5)));
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    pub fn when(&self, span: Micros) -> Option<Timestamp> {
        let to_grow = span.saturating_sub(self.grown).as_micros();
        let wait = self.scaler.least_for(to_grow.try_into().unwrap_or(0))?;
        let start = self.last_change.as_micros();
        start
            .checked_add_unsigned(wait.try_into().ok()?)
            .map(Timestamp::from_micros)
    }

    /// Makes the age grow at `rate` from `now` on. [`Rate::ZERO`] stops it, as for a dry crop or
    /// cryosleep. The fraction of a microsecond that it has grown is kept.
    ///
    /// # Errors
    /// Returns an error if `now` is before the last change, or the age does not fit a span.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Age, Micros, Rate, Timestamp};
    ///
    /// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
    /// let mut milk = Age::new(at(0));
    /// milk.set_rate(at(100), Rate::new(1, 10)?)?; // It goes into the fridge.
    /// assert_eq!(milk.at(at(200))?, Micros::from_secs(110));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_rate(&mut self, now: Timestamp, rate: Rate) -> Result<(), Error> {
        *self = self.restated_at(now)?;
        self.scaler.set_rate(rate);
        Ok(())
    }

    /// Adds `span` to the age at `now`, as fertiliser does. A negative span sets it back.
    ///
    /// # Errors
    /// Returns an error if `now` is before the last change, or the age would be below zero or not
    /// fit a span.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Age, Micros, Timestamp};
    ///
    /// let now = Timestamp::EPOCH + Micros::from_secs(10);
    /// let mut age = Age::new(Timestamp::EPOCH);
    /// age.add(now, Micros::from_secs(60))?;
    /// assert_eq!(age.at(now)?, Micros::from_secs(70));
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    pub fn add(&mut self, now: Timestamp, span: Micros) -> Result<(), Error> {
        let restated = self.restated_at(now)?;
        let sum = restated.grown.checked_add(span);
        let grown = sum.ok_or_else(|| Error::overflow("the age"))?;
        check_span("the new age", grown)?;
        *self = Self { grown, ..restated };
        Ok(())
    }

    /// Makes the age exactly `age` at `now`, as when a harvest cuts a plant back. Its rate stays.
    ///
    /// # Errors
    /// Returns an error if `now` is before the last change, or `age` is negative.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Age, Micros, Timestamp};
    ///
    /// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
    /// let mut bush = Age::new(at(0));
    /// bush.set(at(500), Micros::from_secs(60))?;
    /// assert_eq!(bush.at(at(510))?, Micros::from_secs(70));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set(&mut self, now: Timestamp, age: Micros) -> Result<(), Error> {
        self.unchanged_for(now)?;
        check_span("the new age", age)?;
        *self = Self {
            last_change: now,
            grown: age,
            scaler: Scaler::new(self.rate()),
        };
        Ok(())
    }

    /// Takes the age along when its clock jumps from `before` to `after`, in either direction, so
    /// that the jump does not age it. Its last change moves as far as the clock did.
    ///
    /// # Errors
    /// Returns an error if `before` is before the last change, or if that would move out of the
    /// range of a timestamp.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Age, Micros, Timestamp};
    ///
    /// let at = |secs| Timestamp::EPOCH + Micros::from_secs(secs);
    /// let mut age = Age::new(at(100));
    /// age.shift(at(130), at(5))?;
    /// assert_eq!(age.at(at(5))?, Micros::from_secs(30));
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    pub fn shift(&mut self, before: Timestamp, after: Timestamp) -> Result<(), Error> {
        let unchanged_for = self.unchanged_for(before)?;
        let moved = after.as_micros().checked_sub_unsigned(unchanged_for);
        let moved = moved.ok_or_else(|| Error::overflow("the age's last change"))?;
        self.last_change = Timestamp::from_micros(moved);
        Ok(())
    }

    /// The microseconds from the last change to `now`, which may be more than a span holds.
    #[inline]
    fn unchanged_for(&self, now: Timestamp) -> Result<u64, Error> {
        if now < self.last_change {
            return Err(Error::new(
                ErrorKind::OutOfRange,
                "the moment",
                Given::Span(Micros::from_micros(now.as_micros())),
                "must not be before the age's last change; if its clock went back, shift it first",
            ));
        }
        Ok(now.as_micros().abs_diff(self.last_change.as_micros()))
    }

    /// The same age, with `now` as its last change.
    fn restated_at(&self, now: Timestamp) -> Result<Self, Error> {
        let mut scaler = self.scaler.clone();
        let step = scaler.plan(self.unchanged_for(now)?);
        let grown = step.and_then(|step| self.grown.checked_add(scaler.commit(step)));
        Ok(Self {
            last_change: now,
            grown: grown.ok_or_else(|| Error::overflow("the age"))?,
            scaler,
        })
    }
}
