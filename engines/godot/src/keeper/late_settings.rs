//! Settings that scripts make after a host is ready and before it first runs, as in another `_ready`.
//!
//! They cannot simply join the values that it was ready with. A game may make them only for a new
//! game and not before a load, and that must not look like a patch that takes them back.

use std::collections::BTreeMap;
use std::time::Duration;

use clock_host::{ClockPacing, DayShares, DriveMode, Rate, Timekeeper};
use serde::{Deserialize, Serialize};

use super::clock_state::{Design, HostDesign};
use super::signal_cues::Cue;

/// Each value is there only if a script has set it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LateSettings {
    pacing: Option<ClockPacing>,
    drive_mode: Option<DriveMode>,
    max_delta: Option<Optional<Duration>>,
    speeds: BTreeMap<String, Rate>,
    day_shares: BTreeMap<String, Option<DayShares>>,
}

/// JSON cannot tell `Some(None)` from `None`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Optional<T> {
    value: Option<T>,
}

impl LateSettings {
    /// Finds what differs in `time` from the values that the host and each named clock were ready with.
    pub(super) fn found<'a>(
        time: &Timekeeper<Cue>,
        host: HostDesign,
        clocks: impl Iterator<Item = (&'a str, &'a Design, Design)>,
    ) -> Self {
        let value = time.max_delta();
        let mut late = Self {
            pacing: Some(time.pacing()).filter(|&it| it != host.pacing),
            drive_mode: Some(time.drive_mode()).filter(|&it| it != host.drive_mode),
            max_delta: (value != host.max_delta).then_some(Optional { value }),
            ..Self::default()
        };
        for (name, ready, now) in clocks {
            if now.speed != ready.speed {
                late.speeds.insert(name.into(), now.speed);
            }
            if now.day_shares != ready.day_shares {
                late.day_shares.insert(name.into(), now.day_shares);
            }
        }
        late
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// These, and those of `base` that these lack.
    pub(super) fn over(&self, mut base: Self) -> Self {
        base.pacing = self.pacing.or(base.pacing);
        base.drive_mode = self.drive_mode.or(base.drive_mode);
        base.max_delta = self.max_delta.or(base.max_delta);
        base.speeds.extend(self.speeds.clone());
        base.day_shares.extend(self.day_shares.clone());
        base
    }

    /// What a load is to make of each of these keys: today's value if it differs from the one that
    /// `saved` was `played` under, and otherwise what the game had made of it.
    pub(super) fn winners(&self, played: &Self, saved: &Timekeeper<Cue>) -> Self {
        let mut winners = self.clone();
        if self.pacing == played.pacing {
            winners.pacing = self.pacing.map(|_| saved.pacing());
        }
        if self.drive_mode == played.drive_mode {
            winners.drive_mode = self.drive_mode.map(|_| saved.drive_mode());
        }
        if self.max_delta == played.max_delta {
            let value = saved.max_delta();
            winners.max_delta = self.max_delta.map(|_| Optional { value });
        }
        for (_, name, clock) in saved.clocks() {
            let speed = winners.speeds.get_mut(name);
            if let Some(speed) = speed.filter(|it| played.speeds.get(name) == Some(it)) {
                *speed = clock.speed_multiplier();
            }
            let shares = winners.day_shares.get_mut(name);
            if let Some(shares) = shares.filter(|it| played.day_shares.get(name) == Some(it)) {
                *shares = clock.day_shares().cloned();
            }
        }
        winners
    }

    pub(super) fn apply(&self, time: &mut Timekeeper<Cue>) {
        (self.pacing).inspect(|&pacing| time.set_pacing(pacing));
        (self.drive_mode).inspect(|&mode| time.set_drive_mode(mode));
        (self.max_delta).inspect(|cap| time.set_max_delta(cap.value));
        for (name, &speed) in &self.speeds {
            if let Some(mut clock) = time.clock_id(name).and_then(|id| time.clock_mut(id).ok()) {
                clock.set_speed_multiplier(speed);
            }
        }
        for (name, shares) in &self.day_shares {
            if let Some(mut clock) = time.clock_id(name).and_then(|id| time.clock_mut(id).ok()) {
                // Shares that no longer fit the calendar leave those that the load has chosen.
                _ = clock.set_day_shares(shares.clone());
            }
        }
    }
}
