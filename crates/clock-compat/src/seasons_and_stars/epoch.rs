//! The year of timestamp 0, which `worldTime` and a variant may each move.

use super::months::Months;
use super::source::Source;
use crate::assembly::draft::Draft;
use crate::error::Error;

pub(super) struct Epoch {
    pub(super) year: i64,
    /// That of the year's first day, from 0. It is not yet wrapped.
    pub(super) weekday: i64,
    /// Where a game begins.
    pub(super) current_year: i64,
}

impl Epoch {
    pub(super) fn read(
        draft: &mut Draft,
        source: &Source<'_>,
        months: &Months,
    ) -> Result<Self, Error> {
        let unmoved = source.setting("year", "epoch").integer_or(0)?;
        let moved_by = source.year_offset.map_or(0, |offset| offset - unmoved);
        let stated = source
            .year_override("epoch")
            .integer_or(unmoved + moved_by)?;
        let current_year = source.setting("year", "currentYear").integer_or(0)? + moved_by;

        let mut year = stated;
        let world = source.calendar.get("worldTime");
        let meanings = ["epoch-based", "real-time-based"];
        if world.get("interpretation").choice(&meanings)? == "real-time-based" {
            let from = world.get("epochYear").integer_or(unmoved)?;
            let from = source.year_offset.unwrap_or(from);
            let to = world.get("currentYear").integer()?;
            year += to.map_or(current_year, |to| to + moved_by) - from;
            if from != stated {
                let message = format!(
                    "is not year.epoch; timestamp 0 is now the start of year {year}, which leap days may put apart from the module's"
                );
                draft.warn(&world.get("epochYear").path, message);
            }
        }
        // `startDay` belongs to the stated epoch, wherever timestamp 0 is.
        let week_days = months.week_days_before(year) - months.week_days_before(stated);
        Ok(Self {
            year,
            weekday: source.year("startDay").integer_or(0)? + week_days,
            current_year: source
                .year_override("currentYear")
                .integer_or(current_year)?,
        })
    }
}
