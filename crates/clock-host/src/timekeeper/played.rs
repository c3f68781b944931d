//! The settings that a game has been played under, by which a patch tells what the designer changed.

use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use clock_calendar::__private::maps::SortedMap;
use clock_calendar::{ClockPacing, GameCalendar};
use clock_core::Rate;

use crate::agenda::following::Names;
use crate::clock::day_shares::DayShares;
use crate::host::drive_mode::DriveMode;
use crate::settings::HostSettings;
use crate::settings::apply::ResolvedClock;

const USUAL_CAP: Duration = Duration::from_millis(250);

/// Defaults are filled in. What is missing is not known, as in a game from an older save.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Played {
    pub(crate) host: Option<HostKeys>,
    pub(crate) clocks: SortedMap<String, ClockKeys>,
    pub(crate) names: Names,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HostKeys {
    pub(crate) pacing: ClockPacing,
    pub(crate) drive_mode: DriveMode,
    pub(crate) max_delta: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClockKeys {
    pub(crate) calendar: GameCalendar,
    pub(crate) speed: Rate,
    pub(crate) day_shares: Option<DayShares>,
}

impl HostKeys {
    pub(super) fn of(settings: &HostSettings) -> Self {
        Self {
            pacing: settings.pacing().unwrap_or_default(),
            drive_mode: settings.drive_mode().unwrap_or_default(),
            max_delta: settings.max_delta().unwrap_or(Some(USUAL_CAP)),
        }
    }
}

impl ClockKeys {
    pub(super) fn of(clock: &ResolvedClock<'_>) -> Self {
        Self {
            calendar: clock.calendar.clone(),
            speed: clock.settings.speed_multiplier().unwrap_or(Rate::ONE),
            day_shares: clock.settings.day_shares().flatten().cloned(),
        }
    }
}

impl Played {
    pub(super) fn of(settings: &HostSettings) -> Self {
        let stated = settings.stated_clocks();
        let clocks: Vec<ResolvedClock<'_>> = settings.resolve(&stated).collect();
        Self::with_clocks(settings, &clocks)
    }

    /// `resolved` are the clocks that `settings` state.
    pub(super) fn with_clocks(settings: &HostSettings, resolved: &[ResolvedClock<'_>]) -> Self {
        let mut clocks: SortedMap<String, ClockKeys> = SortedMap::new();
        for clock in resolved {
            clocks.insert(clock.settings.name().into(), ClockKeys::of(clock));
        }
        Self {
            host: Some(HostKeys::of(settings)),
            clocks,
            names: Names {
                stages: settings.stages.clone(),
                routines: settings.routines.clone(),
            },
        }
    }
}

/// Today's value of a key, if it wins: it differs from the one `played` under, or that is not known
/// and today's is stated.
pub(super) fn winner<'a, T: PartialEq>(
    played: Option<&T>,
    today: &'a T,
    is_stated: bool,
) -> Option<&'a T> {
    (played.map_or(is_stated, |played| played != today)).then_some(today)
}
