//! The class `GameMoment`.

use clock_host::{CalendarError, DateTime, GameCalendar, HoursTime, MissingDay, Timestamp};
use godot::prelude::*;

use crate::fault::{attempt, given_time, given_whole, time_or_none};
use crate::language;
use crate::values::text_list;

/// One moment in one calendar: its date, time, season and all else that the calendar knows of it.
///
/// It cannot be changed. Get one from `GameClock.moment` or `GameCalendar.moment`, and keep its
/// `timestamp` in saves and payloads. Its fields hold the calendar's own names in every locale.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct GameMoment {
    /// The time, in microseconds since the calendar's epoch.
    #[var(no_set)]
    timestamp: i64,
    /// The year, as `GameCalendar.timestamp` takes it.
    #[var(no_set)]
    year: i64,
    /// The month's position among the calendar's months, from 1.
    #[var(no_set)]
    month: i64,
    /// The day of the month, from 1.
    #[var(no_set)]
    day: i64,
    /// The hour on the clock's face, from 0.
    #[var(no_set)]
    hour: i64,
    /// The minute of the hour, from 0.
    #[var(no_set)]
    minute: i64,
    /// The second of the minute, from 0.
    #[var(no_set)]
    second: i64,
    /// The microsecond of the second, from 0.
    #[var(no_set)]
    microsecond: i64,
    /// The hour, counted on past midnight until the date turns, as in 26:00.
    #[var(no_set)]
    extended_hour: i64,
    /// The year as players see it, which differs from `year` in a calendar that has no year 0.
    #[var(no_set)]
    displayed_year: i64,
    /// The day as players see it, which differs from `day` in a month that is in parts or has a
    /// `day_offset`.
    #[var(no_set)]
    displayed_day: i64,
    /// The month's number for players, from 1, or 0 in a month that has none.
    #[var(no_set)]
    month_number: i64,
    /// The month's name.
    #[var(no_set)]
    month_name: GString,
    /// The month's short name.
    #[var(no_set)]
    month_abbreviation: GString,
    /// The day of the week, from 1, or 0 on a day outside the week.
    #[var(no_set)]
    weekday: i64,
    /// The weekday's name, or an empty string on a day outside the week.
    #[var(no_set)]
    weekday_name: GString,
    /// The weekday's short name, or an empty string on a day outside the week.
    #[var(no_set)]
    weekday_abbreviation: GString,
    /// The day of the year, from 1.
    #[var(no_set)]
    day_of_year: i64,
    /// The days since the epoch. Two moments of one date have the same number.
    #[var(no_set)]
    day_number: i64,
    /// How far the clock's face has come since midnight, from 0 up to 1.
    #[var(no_set)]
    day_fraction: f64,
    /// How much of the year has passed, from 0 up to 1.
    #[var(no_set)]
    year_fraction: f64,
    /// The year's name, or an empty string.
    #[var(no_set)]
    year_name: GString,
    /// The era's name, or an empty string.
    #[var(no_set)]
    era: GString,
    /// The era's short name, or an empty string.
    #[var(no_set)]
    era_abbreviation: GString,
    /// The year as its era numbers it, or `displayed_year` if there is no era.
    #[var(no_set)]
    era_year: i64,
    /// The season's name, or an empty string.
    #[var(no_set)]
    season: GString,
    /// The day of the season, from 1, or 0 if there is no season.
    #[var(no_set)]
    season_day: i64,
    /// The days in the season, or 0 if there is no season.
    #[var(no_set)]
    season_days: i64,
    /// How much of the season has passed, from 0 up to 1.
    #[var(no_set)]
    season_progress: f64,
    /// The name of the time of day, or an empty string if the calendar has none.
    #[var(no_set)]
    time_of_day: GString,
    /// The name of the time of day before this one.
    #[var(no_set)]
    previous_time_of_day: GString,
    /// The name of the time of day after this one.
    #[var(no_set)]
    next_time_of_day: GString,
    /// How far the time of day has come from the previous one: 0 at its start, and 1 from the end
    /// of its transition on.
    #[var(no_set)]
    transition_progress: f64,
    /// Today's sunrise as text for `next_time`, or an empty string if there is none.
    #[var(no_set)]
    sunrise: GString,
    /// Today's sunset as text for `next_time`, or an empty string if there is none.
    #[var(no_set)]
    sunset: GString,
    /// The sun's angle above the horizon, in radians. It is negative at night.
    #[var(no_set)]
    sun_elevation: f64,
    /// The sun's compass bearing in radians: north is 0, and east is π/2.
    #[var(no_set)]
    sun_azimuth: f64,
    /// The names of the festivals that are on.
    #[var(get = get_festivals, no_set)]
    festivals: PhantomVar<PackedStringArray>,
    /// A dictionary for each moon, with its `name`, the name of its `phase`, and the `fraction` of
    /// its period that has passed, which is 0 at new and 0.5 at full. Its `elevation` and `azimuth`
    /// are as the sun's. `illumination` is the share of its disc that is lit, and `brightness` is
    /// the light that it gives, from 0 to 1.
    #[var(get = get_moons, no_set)]
    moons: PhantomVar<Array<VarDictionary>>,
    /// The name of the stage of each of the calendar's cycles, under the cycle's name.
    #[var(get = get_cycles, no_set)]
    cycles: PhantomVar<VarDictionary>,

    calendar: GameCalendar,
}

#[godot_api]
impl GameMoment {
    /// Returns the moment as text, by a pattern such as `"%A %-d %B, %H:%M"`. A faulty pattern
    /// gives an empty string with an error.
    ///
    /// The codes are those of `strftime`: `%Y` is the year, `%m` and `%B` the month, `%d` the day,
    /// `%A` the weekday, `%H` and `%I` the hour, `%M` the minute, and `%p` AM or PM. `%-d` leaves
    /// out the padding. There are also `%{date}`, `%{ordinal_day}`, `%{season}`, `%{season_day}`,
    /// `%{time_of_day}` and `%{year_name}`. What stands between `%[` and `%]` is left out if the
    /// date lacks one of its parts.
    ///
    /// The pattern and its words follow Godot's locale, through the game's own translations. Pass
    /// false as `translated` for text that a program reads, such as a file's name.
    #[func]
    fn format(&self, pattern: String, #[opt(default = true)] translated: bool) -> GString {
        attempt("GameMoment.format", || {
            language::format(&self.date_time(), &pattern, translated)
        })
        .unwrap_or_default()
    }

    /// Returns the first timestamp after this one at which the clock shows `time`, such as
    /// `"6:00"`. A time that the calendar lacks gives `GameClock.NO_TIME` with an error.
    #[func]
    fn next_time(&self, time: String) -> i64 {
        time_or_none(attempt("GameMoment.next_time", || {
            Ok(self.date_time().next_time(time.parse()?)?)
        }))
    }

    /// Returns the same time `days` later, or earlier if that is negative.
    #[func]
    fn add_days(&self, days: f64) -> Option<Gd<Self>> {
        moved("GameMoment.add_days", days, |days| {
            self.date_time().add_days(days)
        })
    }

    /// Returns the same day and time `months` later, or the last day of a month that is too short.
    #[func]
    fn add_months(&self, months: f64) -> Option<Gd<Self>> {
        moved("GameMoment.add_months", months, |months| {
            self.date_time().add_months(months, MissingDay::Clamp)
        })
    }

    /// Returns the same date and time `years` later, or the last day of a month that is too short.
    #[func]
    fn add_years(&self, years: f64) -> Option<Gd<Self>> {
        moved("GameMoment.add_years", years, |years| {
            self.date_time().add_years(years, MissingDay::Clamp)
        })
    }

    /// Returns the whole months from this moment to the timestamp `at`.
    #[func]
    fn months_until(&self, at: i64) -> i64 {
        attempt("GameMoment.months_until", || given_time(at))
            .map_or(0, |end| self.date_time().months_until(end))
    }

    /// Returns the whole years from this moment to the timestamp `at`, as for someone's age.
    #[func]
    fn years_until(&self, at: i64) -> i64 {
        attempt("GameMoment.years_until", || given_time(at))
            .map_or(0, |end| self.date_time().years_until(end))
    }

    #[func]
    fn get_festivals(&self) -> PackedStringArray {
        text_list(self.date_time().festivals().map(|festival| festival.name()))
    }

    #[func]
    fn get_moons(&self) -> Array<VarDictionary> {
        crate::day_night::moons::describe(&self.date_time())
    }

    #[func]
    fn get_cycles(&self) -> VarDictionary {
        let mut stages = VarDictionary::new();
        for cycle in self.date_time().cycles() {
            stages.set(cycle.name(), cycle.stage_name());
        }
        stages
    }
}

#[godot_api]
impl IRefCounted for GameMoment {
    fn to_string(&self) -> GString {
        GString::from(&self.date_time().to_string())
    }
}

impl GameMoment {
    pub(crate) fn new(moment: &DateTime<'_>) -> Gd<Self> {
        let text = |name: Option<&str>| GString::from(name.unwrap_or_default());
        let time_text =
            |time: Option<HoursTime>| text(time.map(|time| time.to_string()).as_deref());
        let (era, season) = (moment.era(), moment.season());
        let (part, sun) = (moment.time_of_day(), moment.sun_position());
        Gd::from_object(Self {
            timestamp: moment.timestamp().as_micros(),
            year: moment.year(),
            month: moment.month().into(),
            day: moment.day().into(),
            hour: moment.hour().into(),
            minute: moment.minute().into(),
            second: moment.second().into(),
            microsecond: moment.microsecond().into(),
            extended_hour: moment.extended_hour().cast_signed(),
            displayed_year: moment.displayed_year(),
            displayed_day: moment.displayed_day().into(),
            month_number: moment.month_number().unwrap_or(0).into(),
            month_name: moment.month_name().into(),
            month_abbreviation: moment.month_abbreviation().into(),
            weekday: moment.weekday().unwrap_or(0).into(),
            weekday_name: text(moment.weekday_name()),
            weekday_abbreviation: text(moment.weekday_abbreviation()),
            day_of_year: moment.day_of_year().into(),
            day_number: moment.day_number(),
            day_fraction: moment.day_fraction(),
            year_fraction: moment.year_fraction(),
            year_name: text(moment.year_name()),
            era: text(era.map(|era| era.name())),
            era_abbreviation: text(era.map(|era| era.abbreviation())),
            era_year: era.map_or(moment.displayed_year(), |era| era.year()),
            season: text(season.map(|season| season.name())),
            season_day: season.map_or(0, |season| season.day().into()),
            season_days: season.map_or(0, |season| season.days().into()),
            season_progress: season.map_or(0.0, |season| season.progress()),
            time_of_day: text(part.map(|part| part.name())),
            previous_time_of_day: text(part.map(|part| part.previous_name())),
            next_time_of_day: text(part.map(|part| part.next_name())),
            transition_progress: part.map_or(1.0, |part| part.transition_progress()),
            sunrise: time_text(moment.sunrise()),
            sunset: time_text(moment.sunset()),
            sun_elevation: sun.elevation(),
            sun_azimuth: sun.azimuth(),
            festivals: PhantomVar::default(),
            moons: PhantomVar::default(),
            cycles: PhantomVar::default(),
            calendar: moment.calendar().clone(),
        })
    }

    pub(crate) fn date_time(&self) -> DateTime<'_> {
        self.calendar
            .date_time(Timestamp::from_micros(self.timestamp))
    }
}

fn moved<'a>(
    call: &str,
    count: f64,
    by: impl FnOnce(i64) -> Result<DateTime<'a>, CalendarError>,
) -> Option<Gd<GameMoment>> {
    attempt(call, || {
        Ok(GameMoment::new(&by(given_whole("the count", count)?)?))
    })
}
