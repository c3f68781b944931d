//! Writes the settings file.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::time::Duration;

use clock_calendar::__private::checks::Locate;
use clock_calendar::__private::files::{check_size, toml_key, toml_list, toml_value};
use clock_calendar::__private::names::find_name;
use clock_calendar::DateTime;
use clock_core::{Rate, Timestamp};
use serde::Serialize;

use super::routine_calendars::RoutineCalendars;
use super::shares_value::shares_text;
use super::{Calendars, ClockSettings, HostSettings};
use crate::error::Error;

impl HostSettings {
    /// Writes the settings file, with only the keys that are stated.
    ///
    /// # Errors
    /// Returns an error if the text would not read back: if it is too long, or a routine fits none
    /// of the calendars that the settings use or define.
    pub fn to_toml(&self) -> Result<String, Error> {
        let top = [
            entry(
                "pacing",
                self.pacing
                    .map(|pacing| rate_text(pacing.delta_multiplier())),
            ),
            entry(
                "drive_mode",
                self.drive_mode.as_ref().map(toml_value).transpose()?,
            ),
            entry("max_delta_ms", self.max_delta.map(cap_text)),
        ];
        let mut sections: Vec<String> = [top.concat()].into();
        for (name, calendar) in self.calendars() {
            sections.push(format!(
                "[calendars.{}]\n{}",
                toml_key(name),
                calendar.to_toml()?
            ));
        }
        let mut calendars = Calendars::of(self);
        for clock in &self.clocks {
            sections.push(clock_text(clock, &mut calendars)?);
        }
        if self.routines().len() > 0 {
            let calendars = RoutineCalendars::of(self, &mut calendars)?;
            for (name, routine) in self.routines() {
                calendars.check(routine).at(name).at("routines")?;
            }
        }
        sections.push(lists_text("stages", self.stages())?);
        sections.push(lists_text("routines", self.routines())?);
        sections.retain(|section| !section.is_empty());
        let text = sections.join("\n");
        check_size(&text, Self::MAX_FILE_BYTES)?;
        Ok(text)
    }
}

fn entry(key: &str, value: Option<String>) -> String {
    value
        .map(|value| format!("{key} = {value}\n"))
        .unwrap_or_default()
}

/// A table of named lists, or nothing if there are none.
fn lists_text<'a>(
    header: &str,
    lists: impl ExactSizeIterator<Item = (&'a str, impl Serialize)>,
) -> Result<String, Error> {
    if lists.len() == 0 {
        return Ok(String::new());
    }
    let mut text = format!("[{header}]\n");
    for (name, list) in lists {
        text += &entry(&toml_key(name), Some(toml_list(&list)?));
    }
    Ok(text)
}

fn rate_text(rate: Rate) -> String {
    let is_integer = rate.denominator() == 1 && i64::try_from(rate.numerator()).is_ok();
    if is_integer {
        rate.to_string()
    } else {
        format!("\"{rate}\"")
    }
}

fn cap_text(cap: Option<Duration>) -> String {
    cap.map_or_else(
        || "\"off\"".into(),
        |cap| (cap.as_nanos() as f64 / 1e6).to_string(),
    )
}

fn clock_text(clock: &ClockSettings, calendars: &mut Calendars) -> Result<String, Error> {
    let calendar = calendars.find(clock.calendar())?.1;
    let start =
        (clock.start() != Timestamp::EPOCH).then(|| start_text(calendar.date_time(clock.start())));
    Ok([
        "[[clocks]]\n".into(),
        entry("name", Some(toml_value(&clock.name())?)),
        entry(
            "calendar",
            clock.calendar().as_ref().map(toml_value).transpose()?,
        ),
        entry("speed_multiplier", clock.speed_multiplier().map(rate_text)),
        entry("day_shares", clock.day_shares().map(shares_text)),
        entry("start", start.transpose()?),
    ]
    .concat())
}

fn start_text(start: DateTime<'_>) -> Result<String, Error> {
    // A name that parts share would count the day on, but the day written is the part's own.
    let is_named_alone = find_name(start.month_name(), start.calendar().month_names()).is_ok();
    let month = if is_named_alone {
        toml_value(&start.month_name())?
    } else {
        start.month().to_string()
    };
    let time = if start.time() == start.calendar().day_starts() {
        String::new()
    } else {
        format!(", time = \"{}\"", start.time())
    };
    Ok(format!(
        "{{ year = {}, month = {month}, day = {}{time} }}",
        start.year(),
        start.day()
    ))
}
