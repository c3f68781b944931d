//! Whether clocks that the game drives by its own calls keep step with real time.

use core::time::Duration;

use clock_core::{Micros, Rate};

use crate::host::clock_table::ClockId;
use crate::server::follower::saturating_micros;

/// Steps are judged over this much real time.
const WINDOW: Micros = Micros::from_millis(200);

/// A game that makes no call for this long has stopped.
const LAPSE: Micros = Micros::from_millis(100);

/// What the game's own calls have given a timekeeper since it was last synchronized.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HandDrive {
    pub(crate) stepped: Duration,
    pub(crate) kept_up: Option<ClockId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct DriveWatch {
    /// The clock that is being kept on a device's time.
    pub(crate) kept_up: Option<ClockId>,
    /// Whether steps come as an engine's frames would, rather than as turns.
    pub(crate) is_steady: bool,
    since_call: Micros,
    window: Micros,
    stepped: Micros,
}

impl DriveWatch {
    #[inline]
    pub(crate) fn see(&mut self, drive: HandDrive, real: Micros, time_scale: Rate) {
        self.since_call = match drive.stepped.is_zero() && drive.kept_up.is_none() {
            true => self.since_call.saturating_add(real),
            false => Micros::ZERO,
        };
        if self.since_call > LAPSE {
            *self = Self {
                since_call: self.since_call,
                ..Self::default()
            };
            return;
        }
        self.kept_up = drive.kept_up.or(self.kept_up);
        self.window = self.window.saturating_add(real);
        self.stepped = self
            .stepped
            .saturating_add(saturating_micros(drive.stepped));
        if self.window >= WINDOW {
            let due = time_scale.scale_floor(self.window).unwrap_or(Micros::MAX);
            let (due, stepped) = (due.as_micros(), self.stepped.as_micros());
            self.is_steady = due.abs_diff(stepped) < due.unsigned_abs() / 4;
            (self.window, self.stepped) = (Micros::ZERO, Micros::ZERO);
        }
    }
}
