use super::code::Number;
use crate::calendar::definition::Definition;
use crate::day::split::Dial;
use crate::year::cycle::Cycle;

const NUMBERS: usize = Number::UnixSeconds as usize + 1;

/// The digits that each [`Number`] is padded to: strftime's, or more if a calendar's values need
/// them.
#[derive(Debug)]
pub(crate) struct Widths {
    digits: [u8; NUMBERS],
    /// Whether the month, day, hour, minute and second each have two.
    pub(super) are_usual: bool,
}

impl Widths {
    pub(crate) fn new(
        definition: &Definition,
        dial: &Dial,
        cycle: &Cycle,
        longest_season: u32,
    ) -> Self {
        let units = dial.units();
        let last_hour = dial.extended_hour(units.micros_per_day() - 1);
        let longest_year = cycle.shapes.iter().map(|shape| shape.total().days).max();
        let largest_day = definition
            .months
            .iter()
            .enumerate()
            .map(|(index, month)| {
                cycle
                    .most_shown_days(index)
                    .saturating_add_signed(month.day_offset.0 as i32)
            })
            .max();
        let most_weeks = longest_year
            .unwrap_or(0)
            .div_ceil(definition.weekdays.len().max(1) as u32);
        let mut digits = [1; NUMBERS];
        for (number, usual, largest) in [
            (Number::Year, 4, 0),
            (Number::Century, 2, 0),
            (Number::YearOfCentury, 2, 0),
            (Number::EraYear, 2, 0),
            (Number::ShownMonth, 2, definition.months.len() as u32),
            (Number::DayInMonth, 2, largest_day.unwrap_or(0)),
            (Number::SeasonDay, 2, longest_season),
            (Number::Week, 2, most_weeks),
            (Number::WeekFromLast, 2, most_weeks),
            (Number::Month, 2, definition.months.len() as u32),
            (Number::Day, 2, largest_day.unwrap_or(0)),
            (Number::DayOfYear, 3, longest_year.unwrap_or(0)),
            (Number::Weekday, 1, definition.weekdays.len() as u32),
            (Number::WeekdayFromZero, 1, definition.weekdays.len() as u32),
            (Number::Hour, 2, units.hours_per_day() - 1),
            (Number::HalfDayHour, 2, units.morning_hours()),
            (
                Number::ExtendedHour,
                2,
                last_hour.try_into().unwrap_or(u32::MAX),
            ),
            (Number::Minute, 2, units.minutes_per_hour() - 1),
            (Number::Second, 2, units.seconds_per_minute() as u32 - 1),
        ] {
            digits[number as usize] = (largest.checked_ilog10().unwrap_or(0) as u8 + 1).max(usual);
        }
        let shown = [
            Number::Month,
            Number::Day,
            Number::Hour,
            Number::Minute,
            Number::Second,
        ];
        let are_usual = shown.iter().all(|&number| digits[number as usize] == 2);
        Self { digits, are_usual }
    }

    #[inline]
    pub(super) fn of(&self, number: Number) -> u32 {
        self.digits[number as usize].into()
    }
}
