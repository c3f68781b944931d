//! Dates to text. Every side starts from a date of its own type, and writes into a buffer that it
//! has used before.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use chrono::format::StrftimeItems;
use clock_host::{DatePattern, DateTime, GameCalendar, Timestamp};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::Offset;
use time::format_description::BorrowedFormatItem;
use time::macros::format_description;

use crate::dates::instants;
use crate::runner::Runner;

/// A name, a pattern, and the same in the time crate's language.
type Form = (
    &'static str,
    &'static str,
    &'static [BorrowedFormatItem<'static>],
);

const FORMS: [Form; 3] = [
    (
        "iso",
        "%Y-%m-%d %H:%M:%S",
        format_description!("[year]-[month]-[day] [hour]:[minute]:[second]"),
    ),
    ("face", "%H:%M", format_description!("[hour]:[minute]")),
    (
        "words",
        "%a %-d %B, year %-Y, %-I:%M %P",
        format_description!(
            "[weekday repr:short] [day padding:none] [month repr:long], year [year padding:none], \
             [hour repr:12 padding:none]:[minute] [period case:lower]"
        ),
    ),
];

/// The same moments in each library.
#[derive(Default)]
struct Dates<'a> {
    ours: Vec<DateTime<'a>>,
    jiff: Vec<jiff::civil::DateTime>,
    chrono: Vec<chrono::NaiveDateTime>,
    time: Vec<time::UtcDateTime>,
}

pub(crate) fn run(runner: &mut Runner) -> Result<()> {
    let calendar = GameCalendar::gregorian();
    let mut dates = Dates::default();
    // In whole seconds, since jiff would also print a fraction.
    for seconds in instants().into_iter().map(|micros| micros / 1_000_000) {
        let chrono = chrono::DateTime::from_timestamp(seconds, 0).context("out of range")?;
        dates
            .ours
            .push(calendar.date_time(Timestamp::from_micros(seconds * 1_000_000)));
        dates
            .jiff
            .push(Offset::UTC.to_datetime(jiff::Timestamp::from_second(seconds)?));
        dates.chrono.push(chrono.naive_utc());
        dates
            .time
            .push(time::UtcDateTime::from_unix_timestamp(seconds)?);
    }

    let text = &mut String::new();
    runner.time("display_jiff", text, &dates.jiff, |text, now| {
        text.clear();
        write!(text, "{now}").is_ok()
    })?;
    runner.time("display_ours", text, &dates.ours, |text, now| {
        text.clear();
        write!(text, "{now}").is_ok()
    })?;
    for form in FORMS {
        check_agreement(&dates, form)?;
        read_each_time(runner, &dates, form)?;
        read_beforehand(runner, &dates, form)?;
    }
    Ok(())
}

fn check_agreement(dates: &Dates<'_>, (_, pattern, description): Form) -> Result<()> {
    let compiled = DatePattern::new(pattern)?;
    for index in 0..100 {
        let texts = [
            dates.ours[index].format(pattern)?.to_string(),
            dates.ours[index].format_with(&compiled).to_string(),
            dates.jiff[index].strftime(pattern).to_string(),
            dates.chrono[index].format(pattern).to_string(),
            dates.time[index].format(description)?,
        ];
        ensure!(
            texts.iter().all(|text| *text == texts[0]),
            "these differ: {texts:?}"
        );
    }
    Ok(())
}

fn read_each_time(runner: &mut Runner, dates: &Dates<'_>, (name, pattern, _): Form) -> Result<()> {
    let state = &mut (String::new(), pattern);
    runner.time(
        &format!("{name}_once_jiff"),
        state,
        &dates.jiff,
        |(text, pattern), now| {
            text.clear();
            write!(text, "{}", now.strftime(pattern)).is_ok()
        },
    )?;
    runner.time(
        &format!("{name}_once_ours"),
        state,
        &dates.ours,
        |(text, pattern), now| {
            text.clear();
            now.format(pattern)
                .is_ok_and(|formatted| write!(text, "{formatted}").is_ok())
        },
    )
}

/// Each library's quickest way. jiff has no form of a pattern but its text.
fn read_beforehand(runner: &mut Runner, dates: &Dates<'_>, form: Form) -> Result<()> {
    let (name, pattern, description) = form;
    let state = &mut (String::new(), pattern);
    runner.time(
        &format!("{name}_jiff"),
        state,
        &dates.jiff,
        |(text, pattern), now| {
            text.clear();
            BrokenDownTime::from(now).format(pattern, text).is_ok()
        },
    )?;
    let state = &mut (String::new(), StrftimeItems::new(pattern).parse()?);
    runner.time(
        &format!("{name}_chrono"),
        state,
        &dates.chrono,
        |(text, items), now| {
            text.clear();
            now.format_with_items(items.iter()).write_to(text).is_ok()
        },
    )?;
    let state = &mut (Vec::<u8>::new(), description);
    runner.time(
        &format!("{name}_time"),
        state,
        &dates.time,
        |(bytes, description), now| {
            bytes.clear();
            now.format_into(bytes, description).is_ok()
        },
    )?;
    let state = &mut (String::new(), DatePattern::new(pattern)?);
    runner.time(
        &format!("{name}_ours"),
        state,
        &dates.ours,
        |(text, pattern), now| {
            text.clear();
            now.format_with(pattern).write_to(text).is_ok()
        },
    )
}
