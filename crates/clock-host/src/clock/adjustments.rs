//! The optional stages between a clock's scaler and its reading.

use clock_core::Micros;

use super::steering::Steering;
use super::uneven_day::{Progress, UnevenDay};

/// What even time passes through, in this order. Few clocks have either, so they are kept out of
/// line, and a plain clock pays one test for both.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Adjustments {
    pub(super) steering: Option<Steering>,
    pub(super) uneven_day: Option<UnevenDay>,
}

impl Adjustments {
    pub(super) const fn is_empty(&self) -> bool {
        self.steering.is_none() && self.uneven_day.is_none()
    }

    /// How far `scaled`, which is not negative, moves the reading, unless that does not fit.
    #[inline(never)]
    pub(super) fn plan(&self, scaled: Micros) -> Option<(Micros, Progress)> {
        let scaled = scaled.as_micros() as u64;
        let even = self
            .steering
            .map_or(scaled, |steering| steering.plan(scaled).0);
        // A gain can take it past what an uneven day accepts.
        i64::try_from(even).ok()?;
        let (moved, progress) = match &self.uneven_day {
            Some(day) => day.plan(even),
            None => (even, Progress::default()),
        };
        Some((Micros::from_micros(moved.try_into().ok()?), progress))
    }

    /// Takes the step that was planned for `scaled`. The steering is worked out again, so that the
    /// plan of a plain clock need not have room for it.
    pub(super) fn commit(&mut self, scaled: Micros, progress: Progress) {
        if let Some(steering) = self.steering {
            self.steering = steering.plan(scaled.as_micros() as u64).1;
        }
        if let Some(day) = &mut self.uneven_day {
            day.commit(progress);
        }
    }

    /// The inverse of [`plan`](Self::plan): the least scaled time that moves the reading by at
    /// least `distance`, which is from 1 to 2^63.
    pub(super) fn least_for(&self, distance: u64) -> u128 {
        let even = match &self.uneven_day {
            Some(day) => day.even_time_for(distance),
            None => distance,
        };
        match self.steering {
            Some(steering) => steering.least_for(even),
            None => even.into(),
        }
    }
}
