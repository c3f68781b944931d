//! A `TimeScale` of either generation, and the pacing and units that it stands for.

use clock_host::{CalendarUnits, ClockPacing, GameCalendar, HostSettings};

use crate::error::Error;
use crate::input::numbers::rate;
use crate::place::Place;
use crate::report::Report;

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
    /// The line of each key, where its file tells.
    pub(crate) key_places: Vec<(&'static str, Place)>,
    /// The key path of its table, if it came from JSON or TOML.
    pub(crate) key_path: String,
    pub(crate) delta_multiplier: Option<f64>,
    /// In the order of [`UNIT_KEYS`].
    pub(crate) units: [Option<u32>; 5],
}

impl OldScale {
    pub(crate) fn unstated(place: Place) -> Self {
        Self {
            place,
            key_places: Vec::new(),
            key_path: String::new(),
            delta_multiplier: None,
            units: [None; 5],
        }
    }

    fn place_of(&self, key: &str) -> &Place {
        let stated = self.key_places.iter().find(|(other, _)| *other == key);
        stated.map_or(&self.place, |(_, place)| place)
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
        // `other_shape` has the positions in `UNIT_KEYS` of the keys that this shape does not read.
        let (units, other_shape) = match self.shape().unwrap_or(generation) {
            Generation::First => (CalendarUnits::new(minute, minutes, hours), [3, 4]),
            Generation::Second => (
                CalendarUnits::from_seconds(minute.into(), hour.into(), day.into()),
                [1, 2],
            ),
        };
        let units = units.map_err(|error| {
            Error::from(error)
                .without_key_path()
                .under(&self.key_path)
                .at(&self.place)
        })?;
        for unit in other_shape
            .into_iter()
            .filter(|&unit| self.units[unit].is_some())
        {
            let message = "belongs to the other shape of TimeScale, and was left out";
            report.warn(
                self.place_of(UNIT_KEYS[unit]),
                format_args!("TimeScale.{}", UNIT_KEYS[unit]),
                message,
            );
        }
        let (minutes, hours) = (units.minutes_per_hour(), units.hours_per_day());
        let message =
            format!("{minute} seconds a minute, {minutes} minutes an hour, {hours} hours a day");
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
            let message = format!(
                "{value} did nothing on a host, so it was left out; units belong to a calendar"
            );
            report.warn(self.place_of(key), format_args!("TimeScale.{key}"), message);
        }
    }

    /// For a 2.x calendar's `TimeScale`.
    pub(crate) fn warn_of_idle_speed(&self, report: &mut Report) {
        if let Some(value) = self.delta_multiplier.filter(|&value| value != 1_000.0) {
            let message = format!(
                "{value} did nothing on a 2.x calendar, so it was left out; a host has the pacing"
            );
            report.warn(
                self.place_of("delta_multiplier"),
                "TimeScale.delta_multiplier",
                message,
            );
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
        let calendar = GameCalendar::gregorian().to_builder().units(units).build();
        let calendar = calendar.map_err(|error| Error::from(error).without_key_path())?;
        settings.add_calendar("old_units", calendar)?;
        let message = "its calendar is not known, so its units are kept in calendars.old_units, which no clock uses";
        report.warn(&self.place, "TimeScale", message);
        Ok(())
    }

    pub(crate) fn unusual_units(&self) -> impl Iterator<Item = (&'static str, u32)> {
        (0..EARTH.len()).filter_map(|unit| {
            Some((
                UNIT_KEYS[unit],
                self.units[unit].filter(|&n| n != EARTH[unit])?,
            ))
        })
    }
}
