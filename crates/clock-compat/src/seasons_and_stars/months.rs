//! Months and intercalary entries, in the order of the year.

use std::ops::Range;

use clock_calendar::__private::names::quote;
use clock_calendar::limits::{LIST_ENTRIES, YEAR_DAYS};

use super::source::Source;
use crate::assembly::draft::Draft;
use crate::assembly::layout::{Layout, Part};
use crate::assembly::years::Years;
use crate::error::Error;
use crate::input::json::Json;
use crate::input::names::DistinctNames;

pub(super) struct Months {
    /// Each is one of the layout's months.
    entries: Vec<Entry>,
    /// For each month of the file, in order.
    places: Vec<Place>,
    leap_years: Years,
}

struct Entry {
    /// All of it but its days.
    blank: Part,
    /// In a common year, and in a leap year.
    days: [i64; 2],
}

impl Entry {
    fn is_counted_intercalary(&self) -> bool {
        self.blank.is_intercalary && self.blank.is_in_week
    }
}

pub(super) struct Intercalary<'a> {
    pub(super) name: &'a str,
    pub(super) is_in_week: bool,
    /// The number of the month that it adjoins.
    pub(super) month: i64,
    /// How many entries after that month it is. It is negative before it.
    pub(super) distance: i64,
}

/// Where a month lies among the entries.
#[derive(Clone)]
pub(super) struct Place {
    pub(super) own: i64,
    /// With the intercalary entries that adjoin it.
    pub(super) with_neighbours: Range<i64>,
}

impl Months {
    pub(super) fn read(draft: &mut Draft, source: &Source<'_>) -> Result<Self, Error> {
        let tables = source.entries("months", LIST_ENTRIES)?;
        // Other keys refer to a month by its name in the file, even if a variant renames it.
        let names = tables.iter().map(|table| table.get("name").wording());
        let names: Vec<_> = names.collect::<Result<_, _>>()?;
        let index_of = |name: &Json<'_>| -> Result<Option<usize>, Error> {
            let name = name.wording()?;
            Ok(names
                .iter()
                .position(|own| *own == name && !name.is_empty()))
        };
        let leap_month = index_of(&source.setting("leapYear", "month"))?;
        let extra_days = source.setting("leapYear", "extraDays").integer_or(1)?;

        let leap_years = read_leap_years(source)?;

        let mut taken = DistinctNames::default();
        // What comes before each month, the month itself, and what comes after it.
        let mut groups: Vec<[Vec<Entry>; 3]> = Vec::new();
        for (index, table) in tables.iter().enumerate() {
            let value = |key: &str| source.of_entry("months", table, key);
            let name = draft.name(&value("name")?, &format!("Month {}", index + 1))?;
            let mut blank = Part::new(&draft.claim(&mut taken, &name, &table.path), 0);
            blank.abbreviation = draft.abbreviation(&value("abbreviation")?, &blank.name)?;
            let mut days = [length(&value("days")?, None)?; 2];
            if leap_month == Some(index) {
                days[1] = (days[0] + extra_days).clamp(1, YEAR_DAYS + 1);
                if value("name")?.wording()? != names[index] && leap_years.constant() != Some(false)
                {
                    let message = format!(
                        "{} keeps its leap days, which the module loses when a variant renames the month, so dates drift apart",
                        quote(&name)
                    );
                    draft.warn(&value("name")?.path, message);
                }
            }
            groups.push([Vec::new(), vec![Entry { blank, days }], Vec::new()]);
        }
        let others = source.calendar.get("intercalary").tables(LIST_ENTRIES)?;
        for (table, name) in others.iter().zip(draft.names_in(&others, "Intercalary")?) {
            let entry = read_intercalary(table, &draft.claim(&mut taken, &name, &table.path))?;
            let (month, side) = match (
                index_of(&table.get("after"))?,
                index_of(&table.get("before"))?,
            ) {
                (Some(month), _) => (month, 2),
                (None, Some(month)) => (month, 0),
                // The module counts it in the year's length, so this keeps each New Year right.
                (None, None) => {
                    let message = format!("{} adjoins no month, so it ends the year", quote(&name));
                    draft.warn(&table.path, message);
                    (groups.len().saturating_sub(1), 2)
                }
            };
            if let Some(group) = groups.get_mut(month) {
                group[side].push(entry);
            }
        }

        let mut months = Self {
            entries: Vec::new(),
            places: Vec::new(),
            leap_years,
        };
        for group in groups {
            let first = months.entries.len() as i64;
            let own = first + group[0].len() as i64;
            months.entries.extend(group.into_iter().flatten());
            let with_neighbours = first..months.entries.len() as i64;
            months.places.push(Place {
                own,
                with_neighbours,
            });
        }
        Ok(months)
    }

    pub(super) fn lay_out(&self, draft: &mut Draft) -> Result<Layout, Error> {
        let parts = |entry: &Entry| {
            let ([common, leap], mut part) = (entry.days, entry.blank.clone());
            part.add(common, &Years::all());
            part.add(leap - common, &self.leap_years);
            vec![part]
        };
        Layout::new(
            draft,
            "months",
            &self.entries.iter().map(parts).collect::<Vec<_>>(),
        )
    }

    /// The place of the month with this number, from 1. A number out of range gives an empty place
    /// at that end of the year.
    pub(super) fn place(&self, number: i64) -> Place {
        let found = usize::try_from(number - 1)
            .ok()
            .and_then(|index| self.places.get(index));
        found.cloned().unwrap_or_else(|| {
            let own = if number < 1 {
                -1
            } else {
                self.entries.len() as i64
            };
            let with_neighbours = own..own;
            Place {
                own,
                with_neighbours,
            }
        })
    }

    /// The index of each month among the entries.
    pub(super) fn own_places(&self) -> impl Iterator<Item = i64> {
        self.places.iter().map(|place| place.own)
    }

    /// Whether the month with this number has more days in a leap year, and there are such years.
    pub(super) fn grows(&self, number: i64) -> bool {
        let entry = self.entries.get(self.place(number).own as usize);
        entry.is_some_and(|entry| entry.days[1] > entry.days[0])
            && self.leap_years != Years::default()
    }

    /// Whether the intercalary entries that take weekdays move those of a month, in some year.
    pub(super) fn moves_weekdays_of(&self, number: i64, week: i64) -> bool {
        let own = self.place(number).own.max(0) as usize;
        let moves = |entries: &[Entry], kind: usize| {
            let counted = entries
                .iter()
                .filter(|entry| entry.is_counted_intercalary());
            counted.map(|entry| entry.days[kind]).sum::<i64>() % week.max(1) != 0
        };
        (0..2).any(|kind| moves(&self.entries[..own], kind) || moves(&self.entries, kind))
    }

    /// The intercalary entries, in the order of the year.
    pub(super) fn intercalary(&self) -> impl Iterator<Item = Intercalary<'_>> {
        (1..).zip(&self.places).flat_map(move |(month, place)| {
            let others = place.with_neighbours.clone().filter(|&at| at != place.own);
            others.map(move |at| Intercalary {
                name: &self.entries[at as usize].blank.name,
                is_in_week: self.entries[at as usize].blank.is_in_week,
                month,
                distance: at - place.own,
            })
        })
    }

    /// The days that have a weekday from the start of year 0 to that of `year`. They are negative
    /// before year 0.
    pub(super) fn week_days_before(&self, year: i64) -> i64 {
        let in_week = self.entries.iter().filter(|entry| entry.blank.is_in_week);
        let [common, leap] =
            [0, 1].map(|kind| in_week.clone().map(|entry| entry.days[kind]).sum::<i64>());
        year * common + self.leap_years.count_before(year) * (leap - common)
    }
}

fn read_intercalary(table: &Json<'_>, name: &str) -> Result<Entry, Error> {
    let mut blank = Part::new(name, 0);
    blank.is_intercalary = true;
    blank.is_in_week = table.get("countsForWeekdays").switch_or(true)?;
    let mut days = [length(&table.get("days"), Some(1))?; 2];
    if table.get("leapYearOnly").is_on()? {
        days[0] = 0;
    }
    Ok(Entry { blank, days })
}

fn length(value: &Json<'_>, default: Option<u32>) -> Result<i64, Error> {
    match value
        .required(|value| Ok(value.count()?.or(default)))?
        .into()
    {
        days @ ..=YEAR_DAYS => Ok(days),
        _ => Err(value.must_be(format_args!("at most {YEAR_DAYS}, the limit of a year"))),
    }
}

fn read_leap_years(source: &Source<'_>) -> Result<Years, Error> {
    let setting = |key: &str| source.setting("leapYear", key);
    let interval = setting("interval");
    match (
        setting("rule").choice(&["none", "gregorian", "custom"])?,
        interval.integer_or(0)?,
    ) {
        ("gregorian", _) => Years::gregorian(0),
        ("custom", years @ 1..) => Years::every(years, setting("offset").integer_or(0)?)
            .map_err(|error| error.under(&interval.path)),
        _ => Ok(Years::default()),
    }
}
