//! A `GameCalendar`, its `TimeScale`, and the times of day that go with it.

use std::collections::{BTreeMap, HashMap};

use clock_calendar::__private::names::quote;
use clock_calendar::limits;
use clock_host::{CalendarBuilder, CalendarUnits, GameCalendar, HoursTime, Micros, TimeOfDay};

use super::class::Class;
use super::object::Object;
use super::text_format::document::ObjectId;
use super::years::Years;
use crate::add_on::scale::{Generation, OldScale, UNIT_KEYS};
use crate::error::Error;
use crate::input::names::DistinctNames;
use crate::input::numbers::micros;
use crate::report::Report;

/// The name that each old time of day has in the new calendar.
pub(super) type TimeNames = HashMap<ObjectId, String>;

pub(super) struct OldCalendar {
    pub(super) calendar: GameCalendar,
    pub(super) years: Years,
    pub(super) scale: OldScale,
    pub(super) time_names: TimeNames,
}

/// The `time_scale` of a host or a calendar.
pub(super) fn scale_of(owner: &Object<'_>, report: &mut Report) -> Result<OldScale, Error> {
    match owner.child("time_scale", Class::TimeScale)? {
        Some(scale) => read_scale(&scale, report),
        None => Ok(OldScale::unstated(owner.place())),
    }
}

pub(super) fn read_scale(object: &Object<'_>, report: &mut Report) -> Result<OldScale, Error> {
    let mut scale = OldScale::unstated(object.place());
    scale.delta_multiplier = object.number("delta_multiplier")?;
    for (unit, key) in scale.units.iter_mut().zip(UNIT_KEYS) {
        *unit = object.count(key)?;
    }
    let keys = [&UNIT_KEYS[..], &["delta_multiplier"]].concat();
    scale.key_places = keys
        .iter()
        .map(|&key| (key, object.place_of(key)))
        .collect();
    object.warn_of_the_rest(&keys, report);
    Ok(scale)
}

pub(super) fn read(
    object: &Object<'_>,
    generation: Generation,
    day_night: Option<&Object<'_>>,
    report: &mut Report,
) -> Result<OldCalendar, Error> {
    let scale = scale_of(object, report)?;
    let units = scale.calendar_units(generation, report)?;
    let mut builder = add_week(GameCalendar::builder().units(units), object, report)?;
    if !object.text("display_name")?.trim().is_empty() {
        builder = builder.name(object.name("display_name", "", report)?);
    }
    let years = Years::read(object, report)?;
    builder = years.add_to(builder, object, report);
    let mut time_names = TimeNames::new();
    if let Some(day_night) = day_night {
        (builder, time_names) = add_times_of_day(builder, day_night, units, report)?;
    }
    object.warn_of_the_rest(
        &[
            "display_name",
            "years",
            "days_per_week",
            "start_day_of_week_index",
            "time_scale",
        ],
        report,
    );
    let calendar = builder.build().map_err(|error| {
        Error::from(error)
            .without_key_path()
            .during("the calendar cannot be converted")
            .at(&object.place())
    })?;
    Ok(OldCalendar {
        calendar,
        years,
        scale,
        time_names,
    })
}

fn add_week(
    builder: CalendarBuilder,
    calendar: &Object<'_>,
    report: &mut Report,
) -> Result<CalendarBuilder, Error> {
    let days = calendar.count("days_per_week")?.unwrap_or(7);
    if days as usize > limits::WEEKDAYS {
        return Err(calendar.must_be(
            "days_per_week",
            format_args!("at most {}", limits::WEEKDAYS),
        ));
    }
    let start = calendar.integer("start_day_of_week_index")?.unwrap_or(0);
    // The add-on wraps an index into the week, so -1 is its last day. A week of 0 days is no week.
    let Some(first) = start.checked_rem_euclid(days.into()) else {
        return Ok(builder);
    };
    let first = first as u32;
    for (key, new_name, message) in [
        (
            "days_per_week",
            "weekdays",
            format!("Day 1 to Day {days}, since they had no names"),
        ),
        (
            "start_day_of_week_index",
            "epoch.weekday",
            format!("Day {}", first + 1),
        ),
    ] {
        report.change(
            &calendar.place_of(key),
            calendar.label(key),
            new_name,
            message,
        );
    }
    Ok(builder
        .weekdays((1..=days).map(|day| format!("Day {day}")))
        .epoch_weekday(first + 1))
}

fn add_times_of_day(
    builder: CalendarBuilder,
    day_night: &Object<'_>,
    units: CalendarUnits,
    report: &mut Report,
) -> Result<(CalendarBuilder, TimeNames), Error> {
    let day = units.days(1)?;
    let mut time_names = TimeNames::new();
    let mut times = BTreeMap::new();
    let mut names = DistinctNames::default();
    for (number, time) in (1..).zip(day_night.children("times_of_day", Class::TimeOfDay, report)?) {
        let name = time.name("display_name", &format!("Time {number}"), report)?;
        let length_key = if time.has("transition_duration") {
            "transition_duration"
        } else {
            "game_time_duration"
        };
        let start = span(&time, "enter_time", Class::HoursTime, units, report)?;
        let mut length = span(&time, length_key, Class::GameTimeDuration, units, report)?;
        time.warn_of_the_rest(&["display_name", "enter_time", length_key], report);
        if start >= day || times.contains_key(&start) {
            let cause = if start >= day {
                "after the day's end"
            } else {
                "together with another"
            };
            time.warn(
                "enter_time",
                format_args!("{} was left out, since it starts {cause}", quote(&name)),
                report,
            );
            continue;
        }
        if length >= day {
            time.warn(
                length_key,
                "was cut to just under a day, the longest that a transition can be",
                report,
            );
            length = day - Micros::from_micros(1);
        }
        let name = names.claim(&name, &time.place(), time.label("display_name"), report);
        let starts = within_day(start, units);
        report.change(
            &time.place(),
            "TimeOfDay",
            "times_of_day",
            format_args!("{} from {starts}", quote(&name)),
        );
        time_names.insert(time.id(), name.clone());
        times.insert(
            start,
            TimeOfDay::new(name, starts).transition(within_day(length, units)),
        );
    }
    day_night.warn_of_the_rest(&["times_of_day", "time_state"], report);
    let builder = times
        .into_values()
        .fold(builder, CalendarBuilder::time_of_day);
    Ok((builder, time_names))
}

/// The length of an `HoursTime` or a `GameTimeDuration`. A part may be larger than the next unit.
fn span(
    owner: &Object<'_>,
    key: &str,
    class: Class,
    units: CalendarUnits,
    report: &mut Report,
) -> Result<Micros, Error> {
    let Some(time) = owner.child(key, class)? else {
        return Ok(Micros::ZERO);
    };
    let seconds = time.number("seconds")?.unwrap_or(0.0);
    if !(0.0..f64::INFINITY).contains(&seconds) {
        return Err(time.must_be("seconds", "0 or more"));
    }
    let mut span = micros(seconds);
    for (part, seconds) in [
        ("days", units.seconds_per_day()),
        ("hours", units.seconds_per_hour()),
        ("minutes", units.seconds_per_minute()),
    ] {
        span = span.saturating_add(
            Micros::from_secs(seconds as i64).saturating_mul(time.count(part)?.unwrap_or(0).into()),
        );
    }
    time.warn_of_the_rest(&["days", "hours", "minutes", "seconds"], report);
    Ok(span)
}

fn within_day(span: Micros, units: CalendarUnits) -> HoursTime {
    let parts = units.split(span);
    HoursTime::new(parts.hours(), parts.minutes(), parts.seconds())
        .with_microsecond(parts.microseconds())
}
