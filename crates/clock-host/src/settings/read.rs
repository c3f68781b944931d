//! Reads the settings file. Its keys are a stored format: one may be added with a default, but none
//! may change.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use clock_calendar::__private::checks::{Locate, check_count, refusal};
use clock_calendar::__private::files::{Definition, Int, WrittenTime, read_toml};
use clock_calendar::__private::names::same_name;
use clock_calendar::{
    ClockPacing, Error as CalendarError, ErrorKind as CalendarErrorKind, GameCalendar, NameRef,
};
use clock_core::{Rate, Timestamp};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::named::MOST_NAMED;
use super::routine_calendars::RoutineCalendars;
use super::routine_value::RoutineValue;
use super::shares_value::SharesValue;
use super::stages_value::StagesValue;
use super::{Calendars, ClockSettings, HostSettings, MOST_CALENDARS, MOST_CLOCKS};
use crate::error::Error;
use crate::host::drive_mode::DriveMode;

impl HostSettings {
    /// The longest settings file, in bytes, which is 8 MiB. A loader need read only one byte more
    /// to have a longer file refused.
    pub const MAX_FILE_BYTES: usize = 8 << 20;

    /// Reads a settings file. Every key but a clock's name is optional, and unknown keys are
    /// errors. It tolerates what [`GameCalendar::from_toml`] does.
    ///
    /// # Errors
    /// Returns an error if the text is over 8 MiB or not TOML, or a key or value is wrong. A
    /// routine is wrong if it fits none of the calendars that the settings use or define. The error
    /// names the key and the line.
    ///
    /// # Examples
    /// ```
    /// use clock_host::HostSettings;
    ///
    /// let host = HostSettings::from_toml(r#"
    ///     pacing = { game_seconds = 600, real_seconds = 7 }
    ///
    ///     [[clocks]]
    ///     name = "world"
    ///     calendar = "four_seasons"
    ///     start = { year = 1, month = "Spring", day = 1, time = "6:00" }
    /// "#)?.build()?;
    /// assert_eq!(host.pacing().delta_multiplier().to_string(), "600/7");
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::from_toml_with(text, [])
    }

    /// Reads a settings file whose clocks may also name `calendars`, such as those that have files
    /// of their own.
    ///
    /// # Errors
    /// Returns an error if [`from_toml`](Self::from_toml) refuses the text, or
    /// [`add_calendar`](Self::add_calendar) one of the calendars.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameCalendar, HostSettings};
    ///
    /// let mars = GameCalendar::from_toml("months = [{ name = 'Dust', days = 668 }]")?;
    /// let text = "clocks = [{ name = 'colony', calendar = 'mars', start = { day = 400 } }]";
    /// let host = HostSettings::from_toml_with(text, [("mars", mars)])?.build()?;
    /// assert_eq!(host.clock_id("colony").map(|id| host[id].date_time().day()), Some(400));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn from_toml_with<'a>(
        text: &str,
        calendars: impl IntoIterator<Item = (&'a str, GameCalendar)>,
    ) -> Result<Self, Error> {
        let mut settings = Self::new();
        calendars
            .into_iter()
            .try_for_each(|(name, calendar)| settings.add_calendar(name, calendar))?;
        Ok(read_toml(
            text,
            Self::MAX_FILE_BYTES,
            |file: SettingsFile| file.add_to(settings),
        )?)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SettingsFile {
    pacing: Option<PacingValue>,
    drive_mode: Option<DriveMode>,
    max_delta_ms: Option<CapValue>,
    calendars: BTreeMap<String, Definition>,
    clocks: Vec<ClockTable>,
    stages: BTreeMap<String, StagesValue>,
    routines: BTreeMap<String, RoutineValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a clock, with at least its name")]
struct ClockTable {
    name: String,
    calendar: Option<String>,
    speed_multiplier: Option<Rate>,
    day_shares: Option<SharesValue>,
    start: Option<StartTable>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { year = 1, month = \"Spring\", day = 1, time = \"6:00\" }"
)]
struct StartTable {
    year: Option<Int>,
    month: Option<NameRef>,
    day: Option<Int>,
    time: Option<WrittenTime>,
}

impl SettingsFile {
    fn add_to(self, mut settings: HostSettings) -> Result<HostSettings, CalendarError> {
        check_count(self.calendars.len(), MOST_CALENDARS).at("calendars")?;
        check_count(self.clocks.len(), MOST_CLOCKS).at("clocks")?;
        check_count(self.stages.len(), MOST_NAMED).at("stages")?;
        check_count(self.routines.len(), MOST_NAMED).at("routines")?;
        settings.drive_mode = self.drive_mode;
        settings.pacing = self
            .pacing
            .map(PacingValue::check)
            .transpose()
            .at("pacing")?;
        if let Some(CapValue(cap)) = self.max_delta_ms {
            settings.state_max_delta(cap).at("max_delta_ms")?;
        }
        for (name, definition) in self.calendars {
            settings.define_calendar(&name, definition.build().at(&name).at("calendars")?)?;
        }
        let mut calendars = Calendars::of(&settings);
        for (index, table) in self.clocks.into_iter().enumerate() {
            let clock = table
                .check(&settings, &mut calendars)
                .at_entry("clocks", index)?;
            settings.clocks.push(clock);
        }
        for (name, list) in self.stages {
            settings.define_stages(&name, list.check(&name).at("stages")?)?;
        }
        if !self.routines.is_empty() {
            let calendars = RoutineCalendars::of(&settings, &mut calendars)?;
            for (name, plans) in self.routines {
                settings.define_routine(&name, plans.check(&name, &calendars).at("routines")?)?;
            }
        }
        Ok(settings)
    }
}

impl ClockTable {
    fn check(
        self,
        settings: &HostSettings,
        calendars: &mut Calendars,
    ) -> Result<ClockSettings, CalendarError> {
        let mut clock = ClockSettings::new(self.name);
        if let Some(name) = self.calendar {
            clock = clock.with_calendar(name);
        }
        if let Some(speed) = self.speed_multiplier {
            clock = clock.with_speed_multiplier(speed);
        }
        if let Some(shares) = self.day_shares {
            let (_, calendar) = calendars.find(clock.calendar())?;
            clock = clock.with_day_shares(shares.check(&calendar)?);
        }
        let (clock, calendar) = settings.check_clock(clock, calendars)?;
        Ok(clock.with_start(
            self.start
                .map_or(Ok(Timestamp::EPOCH), |start| start.check(&calendar))
                .at("start")?,
        ))
    }
}

impl StartTable {
    fn check(self, calendar: &GameCalendar) -> Result<Timestamp, CalendarError> {
        let epoch_year = calendar.date_time(Timestamp::EPOCH).year();
        let year = self
            .year
            .map_or(Ok(epoch_year), |year| year.within(i64::MIN..=i64::MAX))?;
        let mut positions = 1..=calendar.month_names().len() as u32;
        let month = self.month.unwrap_or_else(|| {
            let first = positions.find(|&month| calendar.days_in_month(year, month) != Ok(0));
            first.unwrap_or(1).into()
        });
        let day = self
            .day
            .map_or(Ok(1), |day| day.within(1..=u32::MAX.into()))
            .at("day")? as u32;
        let mut time = self.time.unwrap_or(calendar.day_starts().into());
        calendar.timestamp(
            calendar.named_date(year, month, day)?,
            time.settle(calendar.units()).at("time")?,
        )
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ratio {
    game_seconds: Rate,
    real_seconds: Rate,
}

/// A rate, or a table of game and real seconds.
struct PacingValue(Ratio);

impl PacingValue {
    fn check(self) -> Result<ClockPacing, CalendarError> {
        let Ratio {
            game_seconds,
            real_seconds,
        } = self.0;
        let per_real_second = Rate::new(real_seconds.denominator(), real_seconds.numerator())
            .map_err(|_| {
                refusal(CalendarErrorKind::OutOfRange, "is 0, but must be above 0")
                    .at("real_seconds")
            })?;
        let too_fast = || {
            refusal(
                CalendarErrorKind::OutOfRange,
                "is too fast: it must be below 2^64",
            )
        };
        game_seconds
            .checked_mul(per_real_second)
            .map(ClockPacing::new)
            .ok_or_else(too_fast)
    }
}

impl<'de> Deserialize<'de> for PacingValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PacingVisitor)
    }
}

struct PacingVisitor;

impl PacingVisitor {
    fn rate<'de, E: de::Error>(value: impl IntoDeserializer<'de, E>) -> Result<PacingValue, E> {
        let game_seconds = Rate::deserialize(value.into_deserializer())?;
        Ok(PacingValue(Ratio {
            game_seconds,
            real_seconds: Rate::ONE,
        }))
    }
}

impl<'de> Visitor<'de> for PacingVisitor {
    type Value = PacingValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a rate such as 1000 or \"600/7\", or a table of game_seconds and real_seconds")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<PacingValue, E> {
        Self::rate(number)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<PacingValue, E> {
        Self::rate(number)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<PacingValue, E> {
        Self::rate(number)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<PacingValue, E> {
        Self::rate(text)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<PacingValue, A::Error> {
        Ratio::deserialize(MapAccessDeserializer::new(map)).map(PacingValue)
    }
}

/// Milliseconds, or `"off"`.
struct CapValue(Option<Duration>);

impl<'de> Deserialize<'de> for CapValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CapVisitor)
    }
}

struct CapVisitor;

impl Visitor<'_> for CapVisitor {
    type Value = CapValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("milliseconds above 0 and at most 86400000, or \"off\"")
    }

    fn visit_i64<E: de::Error>(self, millis: i64) -> Result<CapValue, E> {
        let cap = u64::try_from(millis)
            .map_err(|_| E::invalid_value(de::Unexpected::Signed(millis), &self))?;
        Ok(CapValue(Some(Duration::from_millis(cap))))
    }

    fn visit_f64<E: de::Error>(self, millis: f64) -> Result<CapValue, E> {
        let cap = Duration::try_from_secs_f64(millis / 1e3);
        Ok(CapValue(Some(cap.map_err(|_| {
            E::invalid_value(de::Unexpected::Float(millis), &self)
        })?)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<CapValue, E> {
        match text.trim().parse() {
            Ok(millis) => self.visit_f64(millis),
            Err(_) if same_name(text, "off") => Ok(CapValue(None)),
            Err(_) => Err(E::invalid_value(de::Unexpected::Str(text), &self)),
        }
    }
}
