//! Where a server's clock goes if nothing changes. Both sides work it out alike.

use clock_calendar::GameCalendar;
use clock_core::{Micros, Rate, Timestamp};

use super::message::{ClockState, State};
use crate::clock::GameClock;
use crate::error::Error;

#[derive(Clone, Debug)]
pub(crate) struct Course {
    /// As the message describes it. It never moves.
    clock: GameClock,
    /// Zero during a pause.
    pace: Rate,
    read: Micros,
}

impl Course {
    pub(crate) fn new(
        state: &State,
        described: &ClockState,
        calendar: &GameCalendar,
    ) -> Result<Self, Error> {
        let mut clock = GameClock::new(calendar.clone());
        clock.put_at(described.now);
        clock.set_speed_multiplier(described.multiplier);
        clock.set_day_shares(described.day_shares.clone())?;
        let pace = match state.is_paused || described.is_paused {
            true => Rate::ZERO,
            false => state.pace,
        };
        let read = state.read;
        Ok(Self { clock, pace, read })
    }

    /// The reading when the server's real time is `at`, unless that overflows.
    #[inline]
    pub(crate) fn reading_at(&self, at: Micros) -> Option<Timestamp> {
        let age = at.saturating_sub(self.read).max(Micros::ZERO);
        self.clock.driven_after(self.pace.scale_floor(age)?)
    }

    /// The even time from one reading to another. Only in even time does a gap keep its size while
    /// two clocks run through an uneven day.
    #[inline]
    pub(crate) fn gap(&self, from: Timestamp, to: Timestamp) -> i128 {
        match (self.clock.speed.uneven_day(), to.checked_since(from)) {
            (Some(day), Some(_)) => day.clone().even_time_between(from, to),
            _ => i128::from(to.as_micros()) - i128::from(from.as_micros()),
        }
    }

    /// The even time that passes in `real_time`, and what rounding can add to it. It is zero only
    /// if the clock stands still.
    pub(crate) fn allowance(&self, real_time: Micros) -> i128 {
        let multiplier = self.clock.speed_multiplier();
        let speed = self.pace.saturating_mul(multiplier);
        let even = speed.scale_floor(real_time).unwrap_or(Micros::MAX);
        let step = multiplier.numerator().div_ceil(multiplier.denominator());
        match speed == Rate::ZERO {
            true => 0,
            false => i128::from(even.as_micros()) + i128::from(step) + 1,
        }
    }
}
