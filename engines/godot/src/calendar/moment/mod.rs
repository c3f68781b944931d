//! The class `GameMoment`, and its fields. It holds the plain numbers, and works the others out when
//! they are read, so that a new one costs little.

mod methods;

use clock_host::{DateTime, GameCalendar, HoursTime, Timestamp};
use godot::prelude::*;

use crate::fault::{Fault, Outcome};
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
    #[var(get = get_month_name, no_set)]
    month_name: PhantomVar<GString>,
    /// The month's short name.
    #[var(get = get_month_abbreviation, no_set)]
    month_abbreviation: PhantomVar<GString>,
    /// The day of the week, from 1, or 0 on a day outside the week.
    #[var(no_set)]
    weekday: i64,
    /// The weekday's name, or an empty string on a day outside the week.
    #[var(get = get_weekday_name, no_set)]
    weekday_name: PhantomVar<GString>,
    /// The weekday's short name, or an empty string on a day outside the week.
    #[var(get = get_weekday_abbreviation, no_set)]
    weekday_abbreviation: PhantomVar<GString>,
    /// The day of the year, from 1.
    #[var(no_set)]
    day_of_year: i64,
    /// The days since the epoch. Two moments of one date have the same number.
    #[var(no_set)]
    day_number: i64,
    /// How far the clock's face has come since midnight, from 0 up to 1.
    #[var(get = get_day_fraction, no_set)]
    day_fraction: PhantomVar<f64>,
    /// How much of the year has passed, from 0 up to 1.
    #[var(get = get_year_fraction, no_set)]
    year_fraction: PhantomVar<f64>,
    /// The year's name, or an empty string.
    #[var(get = get_year_name, no_set)]
    year_name: PhantomVar<GString>,
    /// The era's name, or an empty string.
    #[var(get = get_era, no_set)]
    era: PhantomVar<GString>,
    /// The era's short name, or an empty string.
    #[var(get = get_era_abbreviation, no_set)]
    era_abbreviation: PhantomVar<GString>,
    /// The year as its era numbers it, or `displayed_year` if there is no era.
    #[var(get = get_era_year, no_set)]
    era_year: PhantomVar<i64>,
    /// The season's name, or an empty string.
    #[var(get = get_season, no_set)]
    season: PhantomVar<GString>,
    /// The day of the season, from 1, or 0 if there is no season.
    #[var(get = get_season_day, no_set)]
    season_day: PhantomVar<i64>,
    /// The days in the season, or 0 if there is no season.
    #[var(get = get_season_days, no_set)]
    season_days: PhantomVar<i64>,
    /// How much of the season has passed, from 0 up to 1.
    #[var(get = get_season_progress, no_set)]
    season_progress: PhantomVar<f64>,
    /// The name of the time of day, or an empty string if the calendar has none.
    #[var(get = get_time_of_day, no_set)]
    time_of_day: PhantomVar<GString>,
    /// The name of the time of day before this one.
    #[var(get = get_previous_time_of_day, no_set)]
    previous_time_of_day: PhantomVar<GString>,
    /// The name of the time of day after this one.
    #[var(get = get_next_time_of_day, no_set)]
    next_time_of_day: PhantomVar<GString>,
    /// How far the time of day has come from the previous one: 0 at its start, and 1 from the end
    /// of its transition on.
    #[var(get = get_transition_progress, no_set)]
    transition_progress: PhantomVar<f64>,
    /// Today's sunrise as text for `next_time`, or an empty string if there is none.
    #[var(get = get_sunrise, no_set)]
    sunrise: PhantomVar<GString>,
    /// Today's sunset as text for `next_time`, or an empty string if there is none.
    #[var(get = get_sunset, no_set)]
    sunset: PhantomVar<GString>,
    /// The sun's angle above the horizon, in radians. It is negative at night.
    #[var(get = get_sun_elevation, no_set)]
    sun_elevation: PhantomVar<f64>,
    /// The sun's compass bearing in radians: north is 0, and east is π/2.
    #[var(get = get_sun_azimuth, no_set)]
    sun_azimuth: PhantomVar<f64>,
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
    #[func]
    fn get_month_name(&self) -> GString {
        self.date_time().month_name().into()
    }

    #[func]
    fn get_month_abbreviation(&self) -> GString {
        self.date_time().month_abbreviation().into()
    }

    #[func]
    fn get_weekday_name(&self) -> GString {
        text(self.date_time().weekday_name())
    }

    #[func]
    fn get_weekday_abbreviation(&self) -> GString {
        text(self.date_time().weekday_abbreviation())
    }

    #[func]
    fn get_day_fraction(&self) -> f64 {
        self.date_time().day_fraction()
    }

    #[func]
    fn get_year_fraction(&self) -> f64 {
        self.date_time().year_fraction()
    }

    #[func]
    fn get_year_name(&self) -> GString {
        text(self.date_time().year_name())
    }

    #[func]
    fn get_era(&self) -> GString {
        text(self.date_time().era().map(|era| era.name()))
    }

    #[func]
    fn get_era_abbreviation(&self) -> GString {
        text(self.date_time().era().map(|era| era.abbreviation()))
    }

    #[func]
    fn get_era_year(&self) -> i64 {
        (self.date_time().era()).map_or(self.displayed_year, |era| era.year())
    }

    #[func]
    fn get_season(&self) -> GString {
        text(self.date_time().season().map(|season| season.name()))
    }

    #[func]
    fn get_season_day(&self) -> i64 {
        (self.date_time().season()).map_or(0, |season| season.day().into())
    }

    #[func]
    fn get_season_days(&self) -> i64 {
        (self.date_time().season()).map_or(0, |season| season.days().into())
    }

    #[func]
    fn get_season_progress(&self) -> f64 {
        (self.date_time().season()).map_or(0.0, |season| season.progress())
    }

    #[func]
    fn get_time_of_day(&self) -> GString {
        text(self.date_time().time_of_day().map(|part| part.name()))
    }

    #[func]
    fn get_previous_time_of_day(&self) -> GString {
        text(self.date_time().time_of_day().map(|it| it.previous_name()))
    }

    #[func]
    fn get_next_time_of_day(&self) -> GString {
        text(self.date_time().time_of_day().map(|part| part.next_name()))
    }

    #[func]
    fn get_transition_progress(&self) -> f64 {
        (self.date_time().time_of_day()).map_or(1.0, |part| part.transition_progress())
    }

    #[func]
    fn get_sunrise(&self) -> GString {
        time_text(self.date_time().sunrise())
    }

    #[func]
    fn get_sunset(&self) -> GString {
        time_text(self.date_time().sunset())
    }

    #[func]
    fn get_sun_elevation(&self) -> f64 {
        self.date_time().sun_position().elevation()
    }

    #[func]
    fn get_sun_azimuth(&self) -> f64 {
        self.date_time().sun_position().azimuth()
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
            month_name: PhantomVar::default(),
            month_abbreviation: PhantomVar::default(),
            weekday: moment.weekday().unwrap_or(0).into(),
            weekday_name: PhantomVar::default(),
            weekday_abbreviation: PhantomVar::default(),
            day_of_year: moment.day_of_year().into(),
            day_number: moment.day_number(),
            day_fraction: PhantomVar::default(),
            year_fraction: PhantomVar::default(),
            year_name: PhantomVar::default(),
            era: PhantomVar::default(),
            era_abbreviation: PhantomVar::default(),
            era_year: PhantomVar::default(),
            season: PhantomVar::default(),
            season_day: PhantomVar::default(),
            season_days: PhantomVar::default(),
            season_progress: PhantomVar::default(),
            time_of_day: PhantomVar::default(),
            previous_time_of_day: PhantomVar::default(),
            next_time_of_day: PhantomVar::default(),
            transition_progress: PhantomVar::default(),
            sunrise: PhantomVar::default(),
            sunset: PhantomVar::default(),
            sun_elevation: PhantomVar::default(),
            sun_azimuth: PhantomVar::default(),
            festivals: PhantomVar::default(),
            moons: PhantomVar::default(),
            cycles: PhantomVar::default(),
            calendar: moment.calendar().clone(),
        })
    }

    /// Reads a moment that a script passed.
    pub(crate) fn given(moment: Option<Gd<Self>>) -> Outcome<(GameCalendar, Timestamp)> {
        let moment = moment.ok_or_else(|| Fault::argument("the moment is null"))?;
        let moment = moment.bind();
        Ok((
            moment.calendar.clone(),
            Timestamp::from_micros(moment.timestamp),
        ))
    }

    fn date_time(&self) -> DateTime<'_> {
        self.calendar
            .date_time(Timestamp::from_micros(self.timestamp))
    }
}

fn text(name: Option<&str>) -> GString {
    name.unwrap_or_default().into()
}

fn time_text(time: Option<HoursTime>) -> GString {
    text(time.map(|time| time.to_string()).as_deref())
}
