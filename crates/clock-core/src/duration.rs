//! Conversions between [`Micros`] and [`Duration`], each of which holds spans that the other
//! cannot.

use core::time::Duration;

use crate::error::{Error, check_span};
use crate::micros::Micros;

/// Rounds down to a whole microsecond, and fails past [`Micros::MAX`].
impl TryFrom<Duration> for Micros {
    type Error = Error;
    fn try_from(duration: Duration) -> Result<Self, Error> {
        i64::try_from(duration.as_micros())
            .map(Self::from_micros)
            .map_err(|_| Error::overflow("the span"))
    }
}

/// Fails for a negative span.
impl TryFrom<Micros> for Duration {
    type Error = Error;
    #[inline]
    fn try_from(span: Micros) -> Result<Self, Error> {
        check_span("span", span).map(Self::from_micros)
    }
}
