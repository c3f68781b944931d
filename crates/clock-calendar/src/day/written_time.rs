use alloc::format;
use core::fmt;
use core::str::FromStr;

use super::hours_time::{HoursTime, split_half_day};
use super::units::CalendarUnits;
use crate::error::Error;

/// A time as a file may give it: `18:00`, or `6 pm`. What the second means depends on the length of
/// the calendar's day, so it is settled once the units are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WrittenTime {
    time: HoursTime,
    /// `None` for a time that counts its hours from midnight.
    is_after_noon: Option<bool>,
}

impl WrittenTime {
    /// Returns the time counted from midnight, and from then on holds that, so that calendars which
    /// mean the same are equal.
    ///
    /// # Errors
    /// Returns an error if the hour is not one of a half day of `units`.
    #[inline]
    pub fn settle(&mut self, units: CalendarUnits) -> Result<HoursTime, Error> {
        if let Some(is_after_noon) = self.is_after_noon {
            let hour = units
                .hour_of_day(self.time.hour().into(), is_after_noon)
                .ok_or_else(|| {
                    let rule = format!(
                        "the hour of a half day must be from 1 to {}",
                        units.morning_hours()
                    );
                    Error::out_of_range(*self, rule)
                })?;
            *self = self.time.with_hour(hour).into();
        }
        Ok(self.time)
    }

    /// The time counted from midnight. Those of a compiled calendar are all settled.
    #[cfg(feature = "serde")]
    pub(crate) const fn settled(self) -> HoursTime {
        self.time
    }
}

#[doc(hidden)]
impl From<HoursTime> for WrittenTime {
    fn from(time: HoursTime) -> Self {
        Self {
            time,
            is_after_noon: None,
        }
    }
}

impl fmt::Display for WrittenTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_after_noon {
            None => self.time.fmt(f),
            Some(false) => write!(f, "{} AM", self.time),
            Some(true) => write!(f, "{} PM", self.time),
        }
    }
}

impl FromStr for WrittenTime {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        match split_half_day(text) {
            Some((time, is_after_noon)) => Ok(Self {
                time,
                is_after_noon: Some(is_after_noon),
            }),
            None => text.parse::<HoursTime>().map(Self::from),
        }
    }
}
