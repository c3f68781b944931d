//! What the add-on's values mean, whether a scene or a settings file holds them.

use crate::report::Place;
use crate::{
    CalendarUnits, ClockPacing, DriveMode, Error, GameCalendar, HostSettings, Rate, Report,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Generation {
    /// World Time 1.x, in which the calendar's `TimeScale` sets the speed too.
    First,
    /// Calendar Time 2.x, in which the host's sets the speed and the calendar's the units.
    Second,
}

pub(crate) const UNIT_KEYS: [&str; 5] = [
    "seconds_per_minute",
    "minutes_per_hour",
    "hours_per_day",
    "seconds_per_hour",
    "seconds_per_day",
];
const EARTH: [u32; 5] = [60, 60, 24, 3_600, 86_400];

/// A `TimeScale` of either shape, with only the values that its file states.
#[derive(Debug)]
pub(crate) struct OldScale {
    pub(crate) place: Place,
    pub(crate) delta_multiplier: Option<f64>,
    /// In the order of [`UNIT_KEYS`].
    pub(crate) units: [Option<u32>; 5],
}

impl OldScale {
    pub(crate) fn unstated(place: Place) -> Self {
        Self {
            place,
            delta_multiplier: None,
            units: [None; 5],
        }
    }

    /// The generation that its keys give away, if they do.
    pub(crate) fn shape(&self) -> Option<Generation> {
        match self.units.map(|unit| unit.is_some()) {
            [_, false, false, false, false] => None,
            [_, _, _, false, false] => Some(Generation::First),
            [_, false, false, _, _] => Some(Generation::Second),
            _ => None,
        }
    }

    /// Its units. `generation` decides if the keys do not: 30-second minutes halve a 1.x hour, but
    /// not a 2.x one.
    pub(crate) fn calendar_units(
        &self,
        generation: Generation,
        report: &mut Report,
    ) -> Result<CalendarUnits, Error> {
        let [minute, minutes, hours, hour, day] =
            std::array::from_fn(|unit| self.units[unit].unwrap_or(EARTH[unit]));
        let (units, other_shape) = match self.shape().unwrap_or(generation) {
            Generation::First => (CalendarUnits::new(minute, minutes, hours), [3, 4]),
            Generation::Second => (
                CalendarUnits::from_seconds(minute.into(), hour.into(), day.into()),
                [1, 2],
            ),
        };
        let units = units.map_err(|error| Error::from(error).at(&self.place))?;
        for unit in other_shape
            .into_iter()
            .filter(|&unit| self.units[unit].is_some())
        {
            let message = "belongs to the other shape of TimeScale, and was left out";
            report.warn(
                &self.place,
                format_args!("TimeScale.{}", UNIT_KEYS[unit]),
                message,
            );
        }
        let (minutes, hours) = (units.minutes_per_hour(), units.hours_per_day());
        let message = format_args!(
            "{minute} seconds a minute, {minutes} minutes an hour, {hours} hours a day"
        );
        report.change(&self.place, "TimeScale", "units", message);
        Ok(units)
    }

    pub(crate) fn set_pacing(
        &self,
        settings: &mut HostSettings,
        report: &mut Report,
    ) -> Result<(), Error> {
        let key = "TimeScale.delta_multiplier";
        let rate = rate(
            self.delta_multiplier.unwrap_or(1_000.0),
            &self.place,
            key,
            report,
        )?;
        let origin = if self.delta_multiplier.is_some() {
            ""
        } else {
            ", the old default"
        };
        report.change(&self.place, key, "pacing", format_args!("{rate}{origin}"));
        settings.set_pacing(ClockPacing::new(rate));
        Ok(())
    }

    /// For a 2.x host's `TimeScale`.
    pub(crate) fn warn_of_idle_units(&self, report: &mut Report) {
        for (key, value) in self.unusual_units() {
            let message = format_args!(
                "{value} did nothing on a host, so it was left out; units belong to a calendar"
            );
            report.warn(&self.place, format_args!("TimeScale.{key}"), message);
        }
    }

    /// For a 2.x calendar's `TimeScale`.
    pub(crate) fn warn_of_idle_speed(&self, report: &mut Report) {
        if let Some(value) = self.delta_multiplier.filter(|&value| value != 1_000.0) {
            let message = format_args!(
                "{value} did nothing on a 2.x calendar, so it was left out; a host has the pacing"
            );
            report.warn(&self.place, "TimeScale.delta_multiplier", message);
        }
    }

    /// Keeps units whose calendar is not known, in one that no clock uses, so that they change
    /// nothing unasked.
    pub(crate) fn park_units(
        &self,
        generation: Generation,
        settings: &mut HostSettings,
        report: &mut Report,
    ) -> Result<(), Error> {
        if self.unusual_units().next().is_none() {
            return Ok(());
        }
        let units = self.calendar_units(generation, report)?;
        settings.add_calendar(
            "old_units",
            GameCalendar::gregorian()
                .to_builder()
                .units(units)
                .build()?,
        )?;
        let message = "its calendar is not known, so its units are kept in calendars.old_units, which no clock uses";
        report.warn(&self.place, "TimeScale", message);
        Ok(())
    }

    fn unusual_units(&self) -> impl Iterator<Item = (&'static str, u32)> {
        (0..EARTH.len()).filter_map(|unit| {
            Some((
                UNIT_KEYS[unit],
                self.units[unit].filter(|&n| n != EARTH[unit])?,
            ))
        })
    }
}

pub(crate) fn rate(
    value: f64,
    place: &Place,
    key: &str,
    report: &mut Report,
) -> Result<Rate, Error> {
    let rate = Rate::from_f64(value).map_err(|error| Error::from(error).during(key).at(place))?;
    if rate == Rate::ZERO && value != 0.0 {
        report.warn(
            place,
            key,
            format_args!("{value:e} is too small to hold, and became 0"),
        );
    }
    Ok(rate)
}

/// The add-on's drive modes, in the order of its enum, with their names in the settings file.
pub(crate) const DRIVE_MODES: [(DriveMode, &str); 3] = [
    (DriveMode::Process, "process"),
    (DriveMode::PhysicsProcess, "physics_process"),
    (DriveMode::Manual, "manual"),
];

/// `drive_mode` wins where both are stated.
pub(crate) fn set_drive_mode(
    (drive_mode, auto_increment_time): (Option<u32>, Option<bool>),
    place: &Place,
    settings: &mut HostSettings,
    report: &mut Report,
) -> Result<(), Error> {
    let index = drive_mode.unwrap_or(if auto_increment_time == Some(false) {
        2
    } else {
        0
    });
    let (mode, name) = *DRIVE_MODES.get(index as usize).ok_or_else(|| {
        Error::invalid(format_args!(
            "drive_mode is {index}, but must be 0 (process), 1 (physics) or 2 (manual)"
        ))
        .at(place)
    })?;
    report.change(
        place,
        if drive_mode.is_some() {
            "drive_mode"
        } else {
            "auto_increment_time"
        },
        "drive_mode",
        name,
    );
    if let Some(is_automatic) =
        auto_increment_time.filter(|&is_automatic| is_automatic == (mode == DriveMode::Manual))
    {
        report.warn(
            place,
            "auto_increment_time",
            format_args!("{is_automatic} was left out, since drive_mode wins"),
        );
    }
    settings.set_drive_mode(mode);
    Ok(())
}
