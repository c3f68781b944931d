use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;

use clock_calendar::__private::checks::{Locate, check_count, refusal};
use clock_calendar::{Error as CalendarError, ErrorKind as CalendarErrorKind, HoursTime, limits};
use clock_core::__private::sorting::sort;

use crate::error::Error;

/// How a day's real length is divided among its parts, so that nights can pass faster than days.
///
/// The host's pacing and the clock's speed still set how long a whole day takes. Each part lasts
/// from its time until the next part's, round midnight, and takes its share of that whole. Shares
/// belong to no calendar; they are checked when
/// [`GameClock::set_day_shares`](crate::GameClock::set_day_shares) is given them.
///
/// # Examples
/// ```
/// use clock_host::{ClockPacing, DayShares, GameClock, HoursTime, TimeHost};
/// use std::time::Duration;
///
/// let minutes = |count: u64| Duration::from_secs(60 * count);
/// let mut host = TimeHost::new();
/// let world = host.add_clock("world", GameClock::default())?;
/// host.set_pacing(ClockPacing::from_day_length(minutes(30), host[world].calendar().units())?);
///
/// // Daylight takes 21 of the 30 minutes, and the night takes 9.
/// let (dawn, dusk) = (HoursTime::new(6, 0, 0), HoursTime::new(18, 0, 0));
/// host[world].set_day_shares(Some(DayShares::new([(dawn, 21), (dusk, 9)])?))?;
///
/// host.process(minutes(9) / 2)?;
/// assert_eq!(host[world].date_time().time(), dawn);
/// host.process(minutes(21))?;
/// assert_eq!(host[world].date_time().time(), dusk);
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DayShares(Arc<[(HoursTime, u32)]>);

impl DayShares {
    /// Makes shares from the time at which each part starts and its share, in any order.
    ///
    /// # Errors
    /// Returns an error if there are no parts or over 1,000, if a share is 0, or if two parts start
    /// at the same time.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{DayShares, HoursTime};
    ///
    /// // The night takes a third as long as the day.
    /// let shares = DayShares::new([(HoursTime::new(18, 0, 0), 1), (HoursTime::new(6, 0, 0), 3)])?;
    /// assert_eq!(shares.parts().next(), Some((HoursTime::new(6, 0, 0), 3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(parts: impl IntoIterator<Item = (HoursTime, u32)>) -> Result<Self, Error> {
        Ok(Self::checked(parts.into_iter().collect())?)
    }

    /// Returns the time at which each part starts and its share, in order from midnight.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (HoursTime, u32)> + Clone {
        self.0.iter().copied()
    }

    /// As [`new`](Self::new), with an error that a file can trace to its line.
    #[inline]
    pub(crate) fn checked(mut parts: Vec<(HoursTime, u32)>) -> Result<Self, CalendarError> {
        check_count(parts.len(), limits::LIST_ENTRIES).at("day_shares")?;
        if parts.is_empty() {
            let predicate = "is empty, but a day needs at least one part";
            return Err(refusal(CalendarErrorKind::OutOfRange, predicate).at("day_shares"));
        }
        for (index, &(from, share)) in parts.iter().enumerate() {
            check_part(from, share, &parts[..index]).at_entry("day_shares", index)?;
        }
        sort(&mut parts);
        Ok(Self(parts.into()))
    }
}

fn check_part(
    from: HoursTime,
    share: u32,
    earlier: &[(HoursTime, u32)],
) -> Result<(), CalendarError> {
    if share == 0 {
        let predicate =
            "is 0, but must be at least 1; to pass over a part of the day, advance the clock";
        return Err(refusal(CalendarErrorKind::OutOfRange, predicate).at("share"));
    }
    if earlier.iter().any(|&(other, _)| other == from) {
        let predicate = format!("is {from}, like an earlier part's, but each needs its own");
        return Err(refusal(CalendarErrorKind::Inconsistent, predicate).at("from"));
    }
    Ok(())
}
