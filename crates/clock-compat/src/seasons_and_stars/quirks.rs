//! Where the module miscalculates intercalary days. An import follows the file, and says so, since
//! players have seen the module's dates.

use clock_calendar::__private::names::quote;
use clock_calendar::limits::LIST_ENTRIES;

use super::months::{Intercalary, Months};
use super::source::Source;
use crate::assembly::draft::Draft;
use crate::assembly::layout::Layout;
use crate::error::Error;

pub(super) fn warn(
    draft: &mut Draft,
    layout: &Layout,
    months: &Months,
    source: &Source<'_>,
) -> Result<(), Error> {
    // The months in which a season starts or ends on some other day than the first or last.
    let mut divided: Vec<i64> = Vec::new();
    for season in source.calendar.get("seasons").tables(LIST_ENTRIES)? {
        let first = season.get("startMonth").integer_or(0)?;
        let last = season.get("endMonth").integer_or(first)?;
        if season.get("startDay").integer_or(1)? > 1 {
            divided.push(first);
        }
        let days = layout.most_days(months.place(last).own).into();
        if season.get("endDay").integer_or(days)? < days {
            divided.push(last);
        }
    }
    let has_moons = source.list("moons").has_content();
    let last_month = months.own_places().count() as i64;
    let key = source.calendar.get("intercalary").path;
    let mut warn = |applies: &dyn Fn(&Intercalary<'_>) -> bool, what: &str| {
        if let Some(entry) = months.intercalary().find(applies) {
            let name = quote(entry.name);
            draft.warn(
                &key,
                format!("the module {what}, such as {name}; the import follows the file"),
            );
        }
    };
    warn(
        &|entry| entry.is_in_week,
        "gives the first weekday to each intercalary day that takes a weekday",
    );
    warn(
        &|entry| entry.is_in_week && entry.distance < 0,
        "shows other weekdays all through a month that follows an entry which is before it",
    );
    warn(
        &|entry| has_moons && entry.distance > i64::from(entry.month != last_month),
        "shows an earlier moon on an entry that ends the year or follows another",
    );
    warn(
        &|entry| divided.contains(&entry.month),
        "may show another season on an entry beside a month in which the season changes",
    );
    Ok(())
}
