//! Adding to dates, their differences, and reading them from text.

use anyhow::{Result, ensure};
use clock_host::{DateTime, GameCalendar, MissingDay, Timestamp};
use jiff::tz::Offset;
use jiff::{ToSpan, Unit, civil};

use crate::dates::instants;
use crate::runner::Runner;

const ISO: &str = "%Y-%m-%d %H:%M:%S";

pub(crate) fn run(runner: &mut Runner) -> Result<()> {
    let calendar = GameCalendar::gregorian();
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for seconds in instants().into_iter().map(|micros| micros / 1_000_000) {
        ours.push(calendar.date_time(Timestamp::from_micros(seconds * 1_000_000)));
        theirs.push(Offset::UTC.to_datetime(jiff::Timestamp::from_second(seconds)?));
    }
    let texts: Vec<String> = (theirs.iter().map(|it| it.strftime(ISO).to_string())).collect();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();

    let our_sum = |date: DateTime<'_>| Some(date.add_months(7, MissingDay::Clamp).ok()?.day());
    let their_sum = |date: civil::DateTime| Some(date.checked_add(7.months()).ok()?.day() as u32);
    let (our_end, their_end) = (Timestamp::EPOCH, civil::date(1970, 1, 1).at(0, 0, 0, 0));
    let our_months = |date: DateTime<'_>| date.months_until(our_end);
    let their_months = |date: civil::DateTime| {
        let span = date.until((Unit::Month, their_end)).ok()?;
        Some(i64::from(span.get_months()))
    };
    for ((&our_date, &their_date), text) in ours.iter().zip(&theirs).zip(&texts).take(100) {
        ensure!(
            our_sum(our_date) == their_sum(their_date)
                && Some(our_months(our_date)) == their_months(their_date)
                && calendar.parse(ISO, text)? == our_date.timestamp(),
            "jiff disagrees about {text}"
        );
    }

    runner.time("months_ours", &mut (), &ours, |(), it| our_sum(it))?;
    runner.time("months_jiff", &mut (), &theirs, |(), it| their_sum(it))?;
    runner.time("between_ours", &mut (), &ours, |(), it| our_months(it))?;
    runner.time("between_jiff", &mut (), &theirs, |(), it| their_months(it))?;
    let mut pattern = ISO;
    runner.time("parse_ours", &mut pattern, &texts, |pattern, text| {
        calendar.parse(pattern, text).ok()
    })?;
    runner.time("parse_jiff", &mut pattern, &texts, |pattern, text| {
        civil::DateTime::strptime(*pattern, text).ok()
    })
}
