//! Festivals that pause the week. A month that holds one is divided into parts.

use clock_calendar::__private::names::quote;
use clock_calendar::limits::LIST_ENTRIES;

use super::events::{Stated, When};
use super::months::{Month, year_days};
use crate::assembly::draft::Draft;
use crate::assembly::layout::{Layout, Part};
use crate::assembly::years::Years;
use crate::error::{Error, ErrorKind};

pub(super) fn lay_out(
    draft: &mut Draft,
    months: &[Month],
    events: &[Stated],
    leap_years: &Years,
    week: usize,
) -> Result<Layout, Error> {
    let paused = paused_days(months, events, leap_years)?;
    let mut rest = paused.each_ref().map(Vec::as_slice);
    let mut all_parts: Vec<Vec<Part>> = Vec::new();
    for month in months {
        let own = [0, 1].map(|kind| {
            let days;
            (days, rest[kind]) = rest[kind].split_at(month.days[kind] as usize);
            days
        });
        let stretches = stretches(own, month.part.is_in_week);
        // Checked here too, since each part costs a walk through the leap years.
        if all_parts.iter().map(Vec::len).sum::<usize>() + stretches.len() > LIST_ENTRIES {
            let message = format!(
                "the festivals that pause the week divide the months into over {LIST_ENTRIES} parts"
            );
            return Err(Error::new(ErrorKind::LimitExceeded, message).with_key_path("festivals"));
        }
        // The module takes the year's earlier days outside the week off a month's first weekday.
        if month.part.starts_on.is_some() && month.part.is_in_week {
            let is_shifted = (0..2).any(|kind| {
                let earlier =
                    &paused[kind][..paused[kind].len() - rest[kind].len() - own[kind].len()];
                earlier.iter().filter(|&&is_paused| is_paused).count() % week != 0
            });
            if is_shifted {
                let message = format!(
                    "{} starts on its startingWeekday, but the module moves that back for each earlier day outside the week, so its weekdays differ",
                    quote(&month.part.name)
                );
                draft.warn("months.values", message);
            }
        }
        let mut starts_on = month.part.starts_on;
        let part = |Stretch {
                        is_in_week,
                        days: [common, leap],
                    }| {
            let mut part = month.part.clone();
            (part.is_in_week, part.days) = (is_in_week, common);
            part.starts_on = starts_on.take_if(|_| is_in_week);
            part.add(i64::from(leap) - i64::from(common), leap_years);
            part
        };
        all_parts.push(stretches.into_iter().map(part).collect());
    }
    Layout::new(draft, "months.values", &all_parts)
}

/// Whether each day is outside the week, in a common year and in a leap year.
fn paused_days(
    months: &[Month],
    events: &[Stated],
    leap_years: &Years,
) -> Result<[Vec<bool>; 2], Error> {
    let mut paused = [0, 1].map(|kind| {
        let days =
            |month: &Month| std::iter::repeat_n(!month.part.is_in_week, month.days[kind] as usize);
        months.iter().flat_map(days).collect::<Vec<bool>>()
    });
    let (intercalary, only_kind) = (paused.clone(), leap_years.constant());
    for stated in events.iter().filter(|stated| stated.pauses_week) {
        let mut spills = [0; 2];
        let mut changes_weekdays = !matches!(stated.when, When::Day(_) | When::DayOfYear(_));
        for kind in 0..2 {
            let is_leap = only_kind.unwrap_or(kind == 1);
            let Some(first) = first_day(months, kind, stated.when) else {
                continue;
            };
            let year = paused[kind].len();
            let end = first + stated.days[usize::from(is_leap)].min(year as i64) as usize;
            spills[kind] = end.saturating_sub(year);
            for days in [first..end.min(year), 0..spills[kind]] {
                changes_weekdays |= intercalary[kind][days.clone()].contains(&false);
                paused[kind][days].fill(true);
            }
        }
        // The days after New Year were marked in the kind of year that the festival starts in.
        if changes_weekdays && (!stated.follows_leap_years() || spills[0] != spills[1]) {
            let message = format!(
                "{} pauses the week on days that a year's being common or leap does not settle, so weekdays would be wrong",
                quote(&stated.name)
            );
            return Err(Error::invalid(message).under(&stated.key));
        }
    }
    Ok(paused)
}

/// The day of the year, from 0, on which a festival starts in one kind of year.
fn first_day(months: &[Month], kind: usize, when: When) -> Option<usize> {
    let (before, day, days) = match when {
        When::Day(day) => {
            let index = usize::try_from(day.month).ok()?;
            let days = months.get(index)?.days[kind];
            (year_days(&months[..index], kind), day.day, days)
        }
        When::DayOfYear(day) => (0, day, year_days(months, kind)),
        When::FromMonthEnd(_) | When::Weekday(_) | When::Other => return None,
    };
    (0..days.into())
        .contains(&day)
        .then(|| before as usize + day as usize)
}

struct Stretch {
    is_in_week: bool,
    /// In a common year, and in a leap year.
    days: [u32; 2],
}

/// Divides a month, given which of its days are outside the week in each kind of year.
///
/// Only a stretch's last days may be absent in one kind, so that a day of a part is the same day of
/// the month in every year that has it.
fn stretches(paused: [&[bool]; 2], is_in_week: bool) -> Vec<Stretch> {
    let mut all: Vec<Stretch> = Vec::new();
    for day in 0..paused[0].len().max(paused[1].len()) {
        // The state of the last stretch goes first, since it may be able to grow.
        let first = all.last().is_none_or(|last| last.is_in_week);
        for state in [first, !first] {
            let has_day = paused.map(|days| days.get(day) == Some(&!state));
            if has_day == [false; 2] {
                continue;
            }
            let can_grow = |last: &Stretch| {
                let is_longest = |kind: usize| last.days[kind] >= last.days[1 - kind];
                last.is_in_week == state && (0..2).all(|kind| !has_day[kind] || is_longest(kind))
            };
            if !all.last().is_some_and(can_grow) {
                all.push(Stretch {
                    is_in_week: state,
                    days: [0; 2],
                });
            }
            let last = all.len() - 1;
            (0..2).for_each(|kind| all[last].days[kind] += u32::from(has_day[kind]));
        }
    }
    if all.is_empty() {
        all.push(Stretch {
            is_in_week,
            days: [0; 2],
        });
    }
    all
}
