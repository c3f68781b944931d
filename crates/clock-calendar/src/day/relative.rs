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
    #[inline]
    pub fn relative(self, span: Micros) -> impl fmt::Display {
        Relative::new(self.split(span))
    }
}

/// What is said of a span under a second.
pub(crate) const NOW: &str = "now";

/// For one and for several of each unit, from the largest: ahead, and then behind.
pub(crate) const WORDINGS: [[[&str; 2]; 2]; 4] = [
    [["in %d day", "in %d days"], ["%d day ago", "%d days ago"]],
    [
        ["in %d hour", "in %d hours"],
        ["%d hour ago", "%d hours ago"],
    ],
    [
        ["in %d minute", "in %d minutes"],
        ["%d minute ago", "%d minutes ago"],
    ],
    [
        ["in %d second", "in %d seconds"],
        ["%d second ago", "%d seconds ago"],
    ],
];

/// The count of the largest whole unit and its wording, if there is one.
pub(crate) struct Relative(pub(crate) Option<(u64, [&'static str; 2])>);

impl Relative {
    #[inline]
    pub(crate) fn new(parts: SpanParts) -> Self {
        let counts = [
            parts.days(),
            parts.hours().into(),
            parts.minutes().into(),
            parts.seconds().into(),
        ];
        let wordings = WORDINGS.map(|unit| unit[usize::from(parts.is_negative())]);
        Self(
            counts
                .into_iter()
                .zip(wordings)
                .find(|&(count, _)| count > 0),
        )
    }
}

impl fmt::Display for Relative {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((count, wording)) = self.0 else {
            return f.write_str(NOW);
        };
        let wording = wording[usize::from(count != 1)];
        let (before, after) = wording.split_once("%d").ok_or(fmt::Error)?;
        write!(f, "{before}{count}{after}")
    }
}
