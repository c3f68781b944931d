//! A calendar's keys, as a variant changes them and as the module fills them in.

use std::sync::LazyLock;

use clock_calendar::limits::WEEKDAYS;

use crate::error::{Error, ErrorKind};
use crate::input::json::Json;
use crate::input::parse::parse_json;
use crate::input::tree::Tree;

/// What the module takes from its Gregorian calendar where a file is silent.
static DEFAULTS: LazyLock<Tree> =
    LazyLock::new(|| parse_json(include_str!("defaults.json")).expect("the file is JSON"));

/// Whether a file has any of the sections that make a calendar.
pub(super) fn has_sections(file: &Json<'_>) -> bool {
    let sections = ["months", "year", "leapYear", "weekdays", "time"];
    sections.iter().any(|key| file.get(key).is_set())
}

pub(super) struct Source<'a> {
    pub(super) calendar: Json<'a>,
    pub(super) variant: Json<'a>,
    /// A variant's new epoch.
    pub(super) year_offset: Option<i64>,
    overrides: Json<'a>,
}

impl<'a> Source<'a> {
    /// For the calendar itself, `variant` is absent.
    pub(super) fn new(calendar: &Json<'a>, variant: &Json<'a>) -> Result<Self, Error> {
        if !has_sections(calendar) {
            let message = "not a Seasons & Stars calendar: it has no months";
            return Err(Error::new(ErrorKind::Parse, message));
        }
        let overrides = variant.table("overrides")?;
        for key in ["year", "leapYear", "time", "worldTime"] {
            calendar.table(key)?;
        }
        for key in ["year", "months", "weekdays"] {
            overrides.table(key)?;
        }
        Ok(Self {
            calendar: calendar.clone(),
            variant: variant.clone(),
            year_offset: variant.table("config")?.get("yearOffset").integer()?,
            overrides,
        })
    }

    /// A key of one of the calendar's own tables.
    pub(super) fn setting(&self, table: &str, key: &str) -> Json<'a> {
        let default = Json::root(&DEFAULTS).get(table).get(key);
        self.calendar.get(table).get(key).or(default)
    }

    /// A key of `year`, if the variant sets it.
    pub(super) fn year_override(&self, key: &str) -> Json<'a> {
        self.overrides.get("year").get(key)
    }

    pub(super) fn year(&self, key: &str) -> Json<'a> {
        self.year_override(key).or(self.setting("year", key))
    }

    /// A list that a variant replaces as a whole.
    pub(super) fn list(&self, key: &str) -> Json<'a> {
        self.overrides.get(key).or(self.calendar.get(key))
    }

    /// The calendar's own lists that the variant replaces.
    pub(super) fn replaced_lists(&self) -> impl Iterator<Item = Json<'a>> {
        let keys = ["moons", "canonicalHours"].into_iter();
        let replaced = keys.filter(|key| self.overrides.get(key).is_set());
        replaced.map(|key| self.calendar.get(key))
    }

    /// The entries of `months` or `weekdays`.
    pub(super) fn entries(&self, list: &str, limit: usize) -> Result<Vec<Json<'a>>, Error> {
        let default = Json::root(&DEFAULTS).get(list);
        self.calendar.get(list).or(default).tables(limit)
    }

    /// A key of an entry of `months` or `weekdays`, which a variant finds by its old name.
    pub(super) fn of_entry(
        &self,
        list: &str,
        entry: &Json<'a>,
        key: &str,
    ) -> Result<Json<'a>, Error> {
        let changes = self.overrides.get(list).get(&entry.get("name").wording()?);
        let own = entry.get(key);
        // The old abbreviation is of the old name.
        if key == "abbreviation" && changes.get("name").is_set() {
            return Ok(changes.get(key));
        }
        Ok(changes.get(key).or(own))
    }

    /// The name and the abbreviation of each.
    pub(super) fn weekdays(&self) -> Result<Vec<[Json<'a>; 2]>, Error> {
        let tables = self.entries("weekdays", WEEKDAYS)?;
        let names = |table: &Json<'a>| {
            let of_entry = |key: &str| self.of_entry("weekdays", table, key);
            Ok([of_entry("name")?, of_entry("abbreviation")?])
        };
        tables.iter().map(names).collect()
    }
}
