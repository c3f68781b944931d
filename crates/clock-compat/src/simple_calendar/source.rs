//! The sections of one calendar, whichever shape of file they came in.

use clock_calendar::limits::LIST_ENTRIES;
use clock_host::{CalendarBuilder, GameCalendar};

use crate::assembly::unread_keys::KnownKeys;
use crate::error::Error;
use crate::input::json::Json;
use crate::input::names::{self, DistinctNames};
use crate::place::Place;
use crate::report::Report;

const KNOWN_KEYS: KnownKeys = KnownKeys {
    wrapper: "calendar",
    lost: &[(
        "pf2eSync",
        "was left out, so dates are those that the module shows outside the Pathfinder 2e system",
    )],
    cosmetic: "restday showWeekdayHeadings updateFrequency unifyGameAndClockPause dateFormat
        noteCategories secondsInCombatRound",
    idle: "numericRepresentation numberOfLeapYearDays intercalaryInclude customMod yearX singleDay
        gameWorldTimeIntegration showClock noteDefaultVisibility postNoteRemindersOnFoundryLoad
        compactViewOptions permissions playersAddNotes",
};

pub(super) struct Source<'a> {
    pub(super) calendar: Json<'a>,
    pub(super) year: Json<'a>,
    pub(super) leap_year: Json<'a>,
    pub(super) time: Json<'a>,
    pub(super) months: Vec<Json<'a>>,
    pub(super) weekdays: Vec<Json<'a>>,
    pub(super) seasons: Vec<Json<'a>>,
    pub(super) moons: Vec<Json<'a>>,
    /// Version 1 states the months and days that players see; later files, positions from 0.
    is_version_1: bool,
}

impl<'a> Source<'a> {
    pub(super) fn new(calendar: Json<'a>) -> Result<Self, Error> {
        Self::with_keys(
            calendar,
            [
                "year", "leapYear", "time", "general", "months", "weekdays", "seasons", "moons",
            ],
            false,
        )
    }

    pub(super) fn version_1(file: Json<'a>) -> Result<Self, Error> {
        let keys = [
            "year", "leapYear", "time", "general", "month", "weekday", "season", "moon",
        ];
        Self::with_keys(file, keys.map(|key| format!("{key}Settings")), true)
    }

    fn with_keys(
        calendar: Json<'a>,
        keys: [impl AsRef<str>; 8],
        is_version_1: bool,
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
        // Nothing in it is converted, but one of its keys can change dates.
        calendar.table(general).ok();
        Ok(Self {
            year: calendar.table(year)?,
            leap_year: calendar.table(leap_year)?,
            time: calendar.table(time)?,
            months: calendar.get(months).tables(LIST_ENTRIES)?,
            weekdays: calendar.get(weekdays).tables(LIST_ENTRIES)?,
            seasons: calendar.get(seasons).tables(LIST_ENTRIES)?,
            moons: calendar.get(moons).tables(LIST_ENTRIES)?,
            calendar,
            is_version_1,
        })
    }

    /// The position, from 0, of the month that `value` refers to. It need not be that of a month:
    /// a number that no month of a version 1 export has gives -1.
    pub(super) fn month_index(&self, value: &Json<'_>) -> Result<i64, Error> {
        let Some(wanted) = value.integer()? else {
            return Ok(0);
        };
        if !self.is_version_1 {
            return Ok(wanted);
        }
        // A month that states no number has the one that the module would give it.
        let (mut ordinary, mut intercalary): (i64, i64) = (0, 0);
        for (index, month) in (0..).zip(&self.months) {
            let counted = if month.get("intercalary").flag()? == Some(true) {
                intercalary -= 1;
                intercalary
            } else {
                ordinary += 1;
                ordinary
            };
            if month.get("numericRepresentation").integer_or(counted)? == wanted {
                return Ok(index);
            }
        }
        Ok(-1)
    }

    /// Whether `value` is a month's number, as in version 1, that no month has.
    pub(super) fn is_unknown_number(&self, value: &Json<'_>) -> Result<bool, Error> {
        Ok(self.is_version_1 && self.month_index(value)? < 0)
    }

    /// The position, from 0, of a day in its month.
    pub(super) fn day_index(&self, value: &Json<'_>) -> Result<i64, Error> {
        let first = i64::from(self.is_version_1);
        Ok(value.integer_or(first)? - first)
    }

    /// The position of the current date's day, which in version 1 includes its month's offset.
    pub(super) fn current_day_index(&self, value: &Json<'_>, month: i64) -> Result<i64, Error> {
        let table = usize::try_from(month)
            .ok()
            .and_then(|index| self.months.get(index));
        let offset = match table {
            Some(table) if self.is_version_1 && value.is_set() => {
                table.get("numericRepresentationOffset").integer_or(0)?
            }
            _ => 0,
        };
        Ok(self.day_index(value)? - offset)
    }

    /// How many entries its lists have together.
    pub(super) fn entry_count(&self) -> usize {
        let phases = self
            .moons
            .iter()
            .map(|moon| moon.get("phases").entry_count());
        let lists = [&self.months, &self.weekdays, &self.seasons, &self.moons].map(Vec::len);
        phases.chain(lists).sum::<usize>() + self.year.get("yearNames").entry_count()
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

    /// Comes last, once all that will be read of the calendar has been. `file` holds it.
    pub(super) fn warn_of_unread(&self, file: &Json<'_>, report: &mut Report) {
        // The other keys of a note are Foundry's, and `globalConfig` has a warning of its own.
        let others = ["notes", "calendars", "globalConfig", "permissions"];
        let passed_over = others.map(|key| file.get(key).path).into();
        let is_in_list = file.get("exportVersion").is_set();
        let roots = [file, &self.calendar];
        KNOWN_KEYS.warn_of_unread(&roots[..1 + usize::from(is_in_list)], &passed_over, report);
    }
}

/// The `name` in `table`, or `fallback`.
pub(super) fn name(table: &Json<'_>, fallback: &str, report: &mut Report) -> Result<String, Error> {
    text_as_name(&table.get("name"), fallback, report)
}

/// The `name` in `table`, or `fallback`, told apart from the others of its list.
pub(super) fn distinct_name(
    table: &Json<'_>,
    fallback: &str,
    names: &mut DistinctNames,
    report: &mut Report,
) -> Result<String, Error> {
    let name = name(table, fallback, report)?;
    Ok(names.claim(&name, &Place::NONE, &table.path, report))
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
