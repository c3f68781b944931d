//! The sections of one calendar, whichever shape of file they came in.

use clock_calendar::limits::LIST_ENTRIES;
use clock_host::{CalendarBuilder, GameCalendar};

use crate::error::Error;
use crate::input::json::Json;
use crate::input::names;
use crate::place::Place;
use crate::report::Report;

pub(super) struct Source<'a> {
    pub(super) calendar: Json<'a>,
    pub(super) year: Json<'a>,
    pub(super) leap_year: Json<'a>,
    pub(super) time: Json<'a>,
    pub(super) months: Vec<Json<'a>>,
    pub(super) weekdays: Vec<Json<'a>>,
    pub(super) seasons: Vec<Json<'a>>,
    pub(super) moons: Vec<Json<'a>>,
    general: Json<'a>,
    /// What the file calls the first month and the first day.
    first_index: i64,
}

impl<'a> Source<'a> {
    pub(super) fn new(calendar: Json<'a>) -> Result<Self, Error> {
        Self::with_keys(
            calendar,
            [
                "year", "leapYear", "time", "general", "months", "weekdays", "seasons", "moons",
            ],
            0,
        )
    }

    pub(super) fn version_1(file: Json<'a>) -> Result<Self, Error> {
        let keys = [
            "year", "leapYear", "time", "general", "month", "weekday", "season", "moon",
        ];
        Self::with_keys(file, keys.map(|key| format!("{key}Settings")), 1)
    }

    fn with_keys(
        calendar: Json<'a>,
        keys: [impl AsRef<str>; 8],
        first_index: i64,
    ) -> Result<Self, Error> {
        let [
            year,
            leap_year,
            time,
            general,
            months,
            weekdays,
            seasons,
            moons,
        ] = keys.each_ref().map(AsRef::as_ref);
        Ok(Self {
            year: calendar.table(year)?,
            leap_year: calendar.table(leap_year)?,
            time: calendar.table(time)?,
            general: calendar.get(general),
            months: calendar.get(months).tables(LIST_ENTRIES)?,
            weekdays: calendar.get(weekdays).tables(LIST_ENTRIES)?,
            seasons: calendar.get(seasons).tables(LIST_ENTRIES)?,
            moons: calendar.get(moons).tables(LIST_ENTRIES)?,
            calendar,
            first_index,
        })
    }

    /// A month or a day, from 0.
    pub(super) fn index(&self, value: &Json<'_>) -> Result<i64, Error> {
        Ok(value.integer_or(self.first_index)? - self.first_index)
    }

    pub(super) fn build(&self, builder: CalendarBuilder) -> Result<GameCalendar, Error> {
        let subject = if self.calendar.path.is_empty() {
            "the calendar"
        } else {
            &self.calendar.path
        };
        builder.build().map_err(|error| {
            Error::from(error)
                .during(format_args!("{subject} cannot be converted"))
                .with_key_path(&self.calendar.path)
        })
    }

    /// One warning for all that only says how Foundry shows the calendar.
    pub(super) fn warn_of_display_settings(&self, report: &mut Report) {
        let phases: Vec<Json<'_>> = self
            .moons
            .iter()
            .flat_map(|moon| moon.get("phases").items())
            .flatten()
            .collect();
        let one = std::slice::from_ref;
        let sections: [(&str, &[Json<'_>], &[&str]); 9] = [
            ("months.", &self.months, &["description"]),
            ("weekdays.", &self.weekdays, &["description", "restday"]),
            ("seasons.", &self.seasons, &["description", "color", "icon"]),
            ("moons.", &self.moons, &["color"]),
            ("moons.phases.", &phases, &["icon"]),
            ("year.", one(&self.year), &["showWeekdayHeadings"]),
            (
                "time.",
                one(&self.time),
                &["updateFrequency", "unifyGameAndClockPause"],
            ),
            ("general.", one(&self.general), &["dateFormat", "pf2eSync"]),
            ("", one(&self.calendar), &["noteCategories"]),
        ];
        let mut stated: Vec<String> = Vec::new();
        for (prefix, tables, keys) in sections {
            let used = keys
                .iter()
                .filter(|key| tables.iter().any(|table| table.get(key).has_content()));
            stated.extend(used.map(|key| format!("{prefix}{key}")));
        }
        if !stated.is_empty() {
            report.warn(
                &Place::NONE,
                stated.join(", "),
                "settings for display and for Foundry were left out",
            );
        }
    }
}

/// The `name` in `table`, or `fallback`.
pub(super) fn name(table: &Json<'_>, fallback: &str, report: &mut Report) -> Result<String, Error> {
    text_as_name(&table.get("name"), fallback, report)
}

pub(super) fn text_as_name(
    value: &Json<'_>,
    fallback: &str,
    report: &mut Report,
) -> Result<String, Error> {
    Ok(names::usable(
        value.text()?,
        fallback,
        &Place::NONE,
        &value.path,
        report,
    ))
}
