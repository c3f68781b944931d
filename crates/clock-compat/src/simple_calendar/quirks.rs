//! Valid settings that the module miscalculates. An import follows the file, and says so, since
//! players have seen the module's dates.

use super::source::Source;
use super::structure::Structure;
use super::years::LeapYears;
use crate::error::Error;
use crate::place::Place;
use crate::report::Report;

pub(super) fn warn(
    source: &Source<'_>,
    structure: &Structure,
    report: &mut Report,
) -> Result<(), Error> {
    let units = structure.calendar.units();
    let year_zero = source.year.get("yearZero");
    let starting_year = source.leap_year.get("startingYear");
    let [common, leap] = &structure.lengths;
    let month_path = |index: usize| &source.months[index].path;
    let has_leap_years = !matches!(structure.leap_years, LeapYears::Never);
    let quirks = [
        (
            units.seconds_per_minute() != 60 || units.minutes_per_hour() != 60,
            &source.time.path,
            "minutes and seconds, unless each counts to 60",
        ),
        (
            year_zero.integer_or(0)? < 0,
            &year_zero.path,
            "the days from a negative yearZero to year 0",
        ),
        (
            has_leap_years && starting_year.integer_or(0)? != 0 && year_zero.integer_or(0)? == 0,
            &starting_year.path,
            "timestamps and weekdays when leap years do not count from 0",
        ),
        (
            structure.fewest_days(0) == 0,
            month_path(0),
            "the first day of a year whose first month has no days",
        ),
        (
            common.last() != leap.last(),
            month_path(structure.month_count() - 1),
            "some days before the epoch when the last month has leap days",
        ),
    ];
    for (applies, path, what) in quirks {
        if applies {
            let message = format!("the module miscalculates {what}; the import follows the file");
            report.warn(&Place::NONE, path, message);
        }
    }
    Ok(())
}
