//! The position in a 1.x save.

use clock_host::{Date, GameCalendar, HoursTime, Timestamp};

use super::years::Years;
use crate::error::Error;
use crate::input::json::Json;
use crate::input::numbers::micros;
use crate::input::origin::Origin;
use crate::place::Place;
use crate::report::Report;

pub(super) const DEFAULT_ID: &str = "time_state_default";

pub(crate) const TELLTALES: &[&str] = &["\"time_state\""];
pub(crate) const SIGNATURE: &[&str] = &["\"time_state\"", "\"date_time\"", "\"game_seconds\""];

#[derive(Debug)]
pub(crate) struct Save {
    pub(super) place: Place,
    /// Its time state's.
    pub(super) id: String,
    date: Date,
    hours: u32,
    minutes: u32,
    seconds: f64,
    game_seconds: Option<f64>,
}

impl Save {
    pub(crate) fn is_recognised(file: &Json<'_>, origin: Origin) -> bool {
        let date_time = file.get("time_state").get("date_time");
        let date = date_time.get("date");
        match origin {
            Origin::Given => date_time.is_set(),
            Origin::Found => ["year", "month", "day"]
                .iter()
                .any(|key| date.get(key).is_number()),
        }
    }

    pub(crate) fn read(file: &Json<'_>, name: &str) -> Result<Self, Error> {
        let state = file.table("time_state")?;
        let (date, time) = (
            state.table("date_time")?.table("date")?,
            state.table("date_time")?.table("time")?,
        );
        let part = |key: &str| date.get(key).required(Json::count);
        let id = state.get("id").text()?;
        Ok(Self {
            place: Place::file(name),
            id: if id.is_empty() { DEFAULT_ID } else { id }.into(),
            date: Date::new(
                date.get("year").required(Json::integer)?,
                part("month")?,
                part("day")?,
            ),
            hours: time.get("hours").count()?.unwrap_or(0),
            minutes: time.get("minutes").count()?.unwrap_or(0),
            seconds: time.get("seconds").number()?.unwrap_or(0.0),
            game_seconds: state.get("game_seconds").number()?,
        })
    }

    /// Sleeping moved `date_time` but not `game_seconds`, so the date is the one to trust.
    pub(super) fn start(
        &self,
        calendar: &GameCalendar,
        years: &Years,
        report: &mut Report,
    ) -> Result<Timestamp, Error> {
        let start = self
            .timestamp(calendar, years)
            .map_err(|error| error.under("time_state.date_time").at(&self.place))?;
        report.change(
            &self.place,
            "time_state.date_time",
            "clocks.start",
            calendar.date_time(start),
        );
        let seconds = start.as_micros() as f64 / 1e6;
        if let Some(counted) = self
            .game_seconds
            .filter(|counted| (counted - seconds).abs() > 1e-3)
        {
            let message =
                format!("is {counted}, but date_time is at second {seconds}; date_time was used");
            report.warn(&self.place, "time_state.game_seconds", message);
        }
        Ok(start)
    }

    fn timestamp(&self, calendar: &GameCalendar, years: &Years) -> Result<Timestamp, Error> {
        let (year, month) = (self.date.year(), self.date.month());
        let month = years
            .position(year, month)
            .ok_or_else(|| Error::invalid(format_args!("year {year} has no month {month}")))?;
        let minute = calendar.units().seconds_per_minute();
        if !(0.0..=minute as f64).contains(&self.seconds) {
            return Err(Error::invalid(format_args!(
                "seconds is {}, but must be from 0 to {minute}",
                self.seconds
            )));
        }
        let start = calendar.timestamp(
            Date::new(year, month, self.date.day()),
            HoursTime::new(self.hours, self.minutes, 0),
        )?;
        Ok(start.saturating_add(micros(self.seconds)))
    }
}
