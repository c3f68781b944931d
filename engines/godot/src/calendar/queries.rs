//! What scripts ask of a calendar.

use clock_host::{Catalog, GameCalendar as Calendar, HoursTime, Micros, NameKind, NameRef};
use godot::prelude::*;

use super::GameCalendar;
use super::moment::GameMoment;
use crate::fault::{
    Fault, Outcome, given_count, given_time, given_whole, span_or_none, time_or_none,
};
use crate::language::{self, translations::Translations};
use crate::values::{data, text_list, to_utf8};

#[godot_api(secondary)]
impl GameCalendar {
    /// Returns the date and time at the timestamp `at`.
    #[func]
    fn moment(&self, at: i64) -> Option<Gd<GameMoment>> {
        self.ask("moment", |calendar| {
            Ok(GameMoment::new(&calendar.date_time(given_time(at)?)))
        })
    }

    /// Returns the timestamp of a date and a time. `month` is a position from 1, or a name. With no
    /// time, it is the start of the date, which is at the calendar's `day_starts`. If the calendar
    /// lacks that date or time, the result is `GameClock.NO_TIME` with an error.
    #[func]
    fn timestamp(
        &self,
        year: i64,
        month: Variant,
        day: f64,
        #[opt(default = -1.0)] hour: f64,
        #[opt(default = 0.0)] minute: f64,
        #[opt(default = 0.0)] second: f64,
    ) -> i64 {
        time_or_none(self.ask("timestamp", |calendar| {
            let (day, hour) = (given_whole("day", day)?, given_whole("hour", hour)?);
            let minute = given_whole("minute", minute)?;
            let second = given_whole("second", second)?;
            let date = calendar.named_date(year, given_month(&month)?, given_count("day", day)?)?;
            let time = match (hour, minute, second) {
                (-1, 0, 0) => calendar.day_starts(),
                _ => HoursTime::new(
                    given_count("hour", hour)?,
                    given_count("minute", minute)?,
                    given_count("second", second)?,
                ),
            };
            Ok(calendar.timestamp(date, time)?)
        }))
    }

    /// Returns the microseconds in so many of this calendar's days, hours and minutes. Each may be
    /// negative, have a fraction, or be more than fits in the next unit.
    #[func]
    fn span(
        &self,
        days: f64,
        #[opt(default = 0.0)] hours: f64,
        #[opt(default = 0.0)] minutes: f64,
    ) -> i64 {
        span_or_none(self.ask("span", |calendar| {
            let units = calendar.units();
            let parts = [
                (days, units.days(1)?),
                (hours, units.hours(1)?),
                (minutes, units.minutes(1)?),
            ];
            let add = |sum: Micros, (count, unit)| sum.checked_add(times(count, unit)?);
            let sum = parts.into_iter().try_fold(Micros::ZERO, add);
            sum.ok_or_else(|| Fault::argument("the span is too long, or is not a number"))
        }))
    }

    /// Describes a time that lies `microseconds` ahead, or if that is negative, behind. It gives
    /// the largest whole unit, such as `"in 2 hours"` or `"3 days ago"`, in the player's language
    /// unless `translated` is false.
    #[func]
    fn format_relative(
        &self,
        microseconds: i64,
        #[opt(default = true)] translated: bool,
    ) -> String {
        self.ask("format_relative", |calendar| {
            let span = Micros::from_micros(given_time(microseconds)?.as_micros());
            Ok(Translations::if_wanted(translated).relative(calendar.units(), span))
        })
        .unwrap_or_default()
    }

    /// Returns the timestamp that `text` names, by a pattern such as `"%Y-%m-%d %H:%M"`. See
    /// `GameMoment.format` for the codes. Text that does not fit gives `GameClock.NO_TIME` with an
    /// error.
    ///
    /// It reads what `format` gives in the player's language, and also the calendar's own words.
    /// Pass false as `translated` for text that no player wrote, such as a date in a file.
    #[func]
    fn parse(
        &self,
        pattern: GString,
        text: GString,
        #[opt(default = true)] translated: bool,
    ) -> i64 {
        time_or_none(self.ask("parse", |calendar| {
            language::parse(calendar, &pattern, &text, translated)
        }))
    }

    /// Returns `text` in the player's language, as `format` finds its words: by an entry that has
    /// this `context`, or else by one that has none. Use it for the names that fields and signals
    /// give, as in `GameCalendar.translate(festival, "festival")`.
    ///
    /// The contexts of names are `month`, `weekday`, `season`, `era`, `year name`, `time of day`,
    /// `festival`, `moon`, `phase`, `cycle` and `cycle stage`.
    #[func]
    fn translate(text: GString, #[opt(default = "")] context: GString) -> GString {
        let (own, context) = (to_utf8(&text), to_utf8(&context));
        (Translations::if_wanted(true).look_up(&own, &context)).unwrap_or(text)
    }

    /// Returns a month as it is drawn on a wall: an array of rows, each with one cell for each
    /// weekday. A cell is the `GameMoment` at which its day starts, or null for a blank. `month` is
    /// a position from 1, or a name.
    #[func]
    fn month_grid(&self, year: i64, month: Variant) -> Array<VarArray> {
        self.ask("month_grid", |calendar| {
            let first_day = calendar.named_date(year, given_month(&month)?, 1)?;
            let grid = calendar.month_grid(year, first_day.month())?;
            let cells: Vec<Variant> = grid
                .cells()
                .map(|day| day.as_ref().map(GameMoment::new).to_variant())
                .collect();
            Ok(cells
                .chunks(grid.columns().max(1))
                .map(VarArray::from)
                .collect())
        })
        .unwrap_or_default()
    }

    /// Returns the first time after `after` at which `rule` occurs, such as the next `"sunrise"`.
    /// Rules are as for `GameClock.schedule_every`. A faulty one gives `GameClock.NO_TIME` with an
    /// error.
    #[func]
    fn next_occurrence(&self, rule: Variant, after: i64) -> i64 {
        let next = self.ask("next_occurrence", |calendar| {
            let rule = (self.rules.read(&rule)).map_err(|fault| fault.within("the rule"))?;
            Ok(calendar.next_occurrence(&rule, given_time(after)?)?)
        });
        time_or_none(next.flatten())
    }

    /// Returns the names of the months, in order.
    #[func]
    fn get_month_names(&self) -> PackedStringArray {
        self.ask("get_month_names", |calendar| {
            Ok(text_list(calendar.month_names()))
        })
        .unwrap_or_default()
    }

    /// Returns the names of the weekdays, in order.
    #[func]
    fn get_weekday_names(&self) -> PackedStringArray {
        self.ask("get_weekday_names", |calendar| {
            Ok(text_list(calendar.weekday_names()))
        })
        .unwrap_or_default()
    }

    /// Returns the short names of the weekdays, in order, as for the heading of a month. They are
    /// the calendar's own, unless `translated` is true.
    #[func]
    fn get_weekday_abbreviations(
        &self,
        #[opt(default = false)] translated: bool,
    ) -> PackedStringArray {
        self.ask("get_weekday_abbreviations", |calendar| {
            let words =
                Translations::if_wanted(translated).abbreviations(calendar, NameKind::Weekday);
            Ok(text_list(words.iter().map(String::as_str)))
        })
        .unwrap_or_default()
    }
}

impl GameCalendar {
    fn ask<T>(&self, method: &str, query: impl FnOnce(&Calendar) -> Outcome<T>) -> Option<T> {
        self.compiled()
            .and_then(|calendar| query(&calendar))
            .map_err(|fault| fault.report(&format!("GameCalendar.{method}")))
            .ok()
    }
}

/// The whole part of `count` is exact, and its fraction is rounded to a microsecond.
fn times(count: f64, unit: Micros) -> Option<Micros> {
    let whole = count.is_finite().then(|| count.trunc() as i64)?;
    let rest = (count.fract() * unit.as_micros() as f64).round() as i64;
    (unit.checked_mul(whole)?).checked_add(Micros::from_micros(rest))
}

fn given_month(month: &Variant) -> Outcome<NameRef> {
    if month.get_type() == VariantType::INT
        && let Ok(position) = u32::try_from(month.to::<i64>())
    {
        return Ok(position.into());
    }
    data::read(month).map_err(|fault| fault.within("month"))
}
