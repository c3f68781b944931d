//! A span in words, as seen from the present.

use core::fmt;

use clock_core::Micros;

use super::span_parts::SpanParts;
use super::units::CalendarUnits;

impl CalendarUnits {
    /// Describes a time that lies `span` ahead, or if that is negative, behind. It gives the
    /// largest whole unit in English, such as `in 2 hours` or `3 days ago`, and under a second,
    /// `now`.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CalendarUnits, Micros};
    ///
    /// let words = |secs| CalendarUnits::EARTH.relative(Micros::from_secs(secs)).to_string();
    /// assert_eq!(words(-3 * 86_400 - 5), "3 days ago");
    /// assert_eq!([7_199, 120, -1, 0].map(words), ["in 1 hour", "in 2 minutes", "1 second ago", "now"]);
    /// ```
    pub fn relative(self, span: Micros) -> impl fmt::Display {
        Relative(self.split(span))
    }
}

struct Relative(SpanParts);

impl fmt::Display for Relative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.0;
        let counts = [
            (parts.days(), "day"),
            (parts.hours().into(), "hour"),
            (parts.minutes().into(), "minute"),
            (parts.seconds().into(), "second"),
        ];
        let Some((count, unit)) = counts.into_iter().find(|&(count, _)| count > 0) else {
            return f.write_str("now");
        };
        let plural = if count == 1 { "" } else { "s" };
        match parts.is_negative() {
            true => write!(f, "{count} {unit}{plural} ago"),
            false => write!(f, "in {count} {unit}{plural}"),
        }
    }
}
