//! Timestamps to dates, back, and to the next occurrence of a rule.

use anyhow::{Result, ensure};
use chrono::{Datelike, Timelike};
use clock_host::{
    Date, DayFilter, Festival, GameCalendar, HoursTime, Recurrence, Timestamp, Timetable,
};
use jiff::tz::Offset;

use crate::runner::{Runner, inputs};
use crate::states::HORIZON;

const FANTASY: &str = r#"
weekdays = ["Ash", "Birch", "Cedar", "Dogwood", "Elm", "Fir"]
units = { seconds_per_minute = 40, minutes_per_hour = 90, hours_per_day = 22 }
months = [
    { name = "Thaw", days = 47 }, { name = "Bloom", days = 52 },
    { name = "Lantern", days = 1, intercalary = true, in_week = false }, { name = "Blaze", days = 61 },
    { name = "Second Blaze", days = 0 }, { name = "Harvest", days = 49 }, { name = "Mist", days = 38 },
    { name = "Hollow", days = 3, intercalary = true }, { name = "Frost", days = 66 },
]
leap_rules = [
    { month = "Second Blaze", days = 29, years = [{ every = 19, at = [0, 3, 6, 8, 11, 14, 17] }] },
    { month = "Frost", days = -1, years = [{ every = 24, leap = false }, { every = 6 }] },
]
"#;

/// Year, month, day, hour, minute, second.
type Parts = (i64, [u32; 5]);

/// Microseconds within 200 years of 1970.
pub(crate) fn instants() -> Vec<i64> {
    inputs(|random| random.i64(-200 * HORIZON..200 * HORIZON))
}

pub(crate) fn run(runner: &mut Runner) -> Result<()> {
    let instants = instants();
    to_dates(runner, &instants)?;
    to_timestamps(runner, &instants)?;
    to_opening_hours(runner, &instants)?;
    to_next_occurrences(runner, &instants)
}

#[inline]
fn our_parts(calendar: &mut GameCalendar, micros: i64) -> Parts {
    let now = calendar.date_time(Timestamp::from_micros(micros));
    (
        now.year(),
        [
            now.month(),
            now.day(),
            now.hour(),
            now.minute(),
            now.second(),
        ],
    )
}

#[inline]
fn jiff_parts(_: &mut (), instant: jiff::Timestamp) -> Parts {
    let now = Offset::UTC.to_datetime(instant);
    (
        now.year().into(),
        [
            now.month(),
            now.day(),
            now.hour(),
            now.minute(),
            now.second(),
        ]
        .map(|part| part as u32),
    )
}

fn jiff_instants(instants: &[i64]) -> Result<Vec<jiff::Timestamp>> {
    instants
        .iter()
        .map(|&micros| Ok(jiff::Timestamp::from_microsecond(micros)?))
        .collect()
}

fn to_dates(runner: &mut Runner, instants: &[i64]) -> Result<()> {
    let mut calendar = GameCalendar::gregorian();
    let theirs = jiff_instants(instants)?;
    let agree = |(&ours, &theirs): (&i64, &jiff::Timestamp)| {
        our_parts(&mut calendar, ours) == jiff_parts(&mut (), theirs)
    };
    ensure!(
        instants.iter().zip(&theirs).all(agree),
        "jiff gives other dates"
    );

    runner.time("date_jiff", &mut (), &theirs, jiff_parts)?;
    runner.time("date_ours", &mut calendar, instants, our_parts)?;
    runner.time(
        "date_fantasy",
        &mut GameCalendar::from_toml(FANTASY)?,
        instants,
        our_parts,
    )?;
    let far: Vec<i64> = instants
        .iter()
        .map(|micros| micros + 198_160 * HORIZON)
        .collect();
    runner.time("date_far", &mut calendar, &far, our_parts)?;

    // These two store dates, so they start from whole seconds: their cheapest way in.
    let seconds: Vec<i64> = instants
        .iter()
        .map(|micros| micros.div_euclid(1_000_000))
        .collect();
    runner.time(
        "date_time_crate",
        &mut (),
        &seconds,
        |(), seconds| -> Option<Parts> {
            let now = time::UtcDateTime::from_unix_timestamp(seconds).ok()?;
            let (year, month, day) = now.to_calendar_date();
            Some((
                year.into(),
                [month.into(), day, now.hour(), now.minute(), now.second()].map(u32::from),
            ))
        },
    )?;
    runner.time(
        "date_chrono",
        &mut (),
        &seconds,
        |(), seconds| -> Option<Parts> {
            let now = chrono::DateTime::from_timestamp(seconds, 0)?.naive_utc();
            Some((
                now.year().into(),
                [
                    now.month(),
                    now.day(),
                    now.hour(),
                    now.minute(),
                    now.second(),
                ],
            ))
        },
    )
}

fn to_timestamps(runner: &mut Runner, instants: &[i64]) -> Result<()> {
    let mut calendar = GameCalendar::gregorian();
    let dates: Vec<Parts> = instants
        .iter()
        .map(|&micros| our_parts(&mut calendar, micros))
        .collect();
    runner.time("timestamp_jiff", &mut (), &dates, |(), (year, parts)| {
        let [month, day, hour, minute, second] = parts.map(|part| part as i8);
        Offset::UTC
            .to_timestamp(
                jiff::civil::DateTime::new(year as i16, month, day, hour, minute, second, 0)
                    .ok()?,
            )
            .ok()
    })?;
    runner.time(
        "timestamp_ours",
        &mut calendar,
        &dates,
        |calendar, (year, [month, day, hour, minute, second])| {
            calendar
                .timestamp(
                    Date::new(year, month, day),
                    HoursTime::new(hour, minute, second),
                )
                .ok()
        },
    )
}

/// A shop that shuts for lunch, on Wednesdays and at Christmas. Every instant is within its hours,
/// since the others need no date.
fn to_opening_hours(runner: &mut Runner, instants: &[i64]) -> Result<()> {
    const HOUR: i64 = 3_600_000_000;
    let christmas = Festival::new("Christmas", "December", 25);
    let calendar = GameCalendar::gregorian()
        .to_builder()
        .festival(christmas)
        .build()?;
    let hour = |hour: u32| HoursTime::new(hour, 0, 0);
    let days = DayFilter::new()
        .except(DayFilter::new().weekdays(["Wednesday"]))
        .except(DayFilter::new().any_festival());
    let mut shop = Timetable::new()
        .hours(hour(9), hour(12))
        .hours(hour(13), hour(17))
        .days(days)
        .bind(&calendar)?;
    let by_hand = |instant: jiff::Timestamp| {
        let now = Offset::UTC.to_datetime(instant);
        matches!(now.hour(), 9..=11 | 13..=16)
            && now.weekday() != jiff::civil::Weekday::Wednesday
            && (now.month(), now.day()) != (12, 25)
    };

    let afternoons = instants
        .iter()
        .map(|micros| micros - micros.rem_euclid(24 * HOUR) + 14 * HOUR);
    let ours: Vec<Timestamp> = afternoons.clone().map(Timestamp::from_micros).collect();
    let theirs: Vec<jiff::Timestamp> = afternoons
        .map(jiff::Timestamp::from_microsecond)
        .collect::<Result<_, _>>()?;
    ensure!(
        ours.iter()
            .zip(&theirs)
            .all(|(&now, &instant)| shop.is_open(now) == by_hand(instant)),
        "jiff disagrees"
    );
    runner.time("is_open_jiff", &mut (), &theirs, |(), instant| {
        by_hand(instant)
    })?;
    runner.time("is_open_ours", &mut shop, &ours, |shop, now| {
        shop.is_open(now)
    })
}

fn to_next_occurrences(runner: &mut Runner, instants: &[i64]) -> Result<()> {
    let nine = HoursTime::new(9, 0, 0);
    let theirs: Vec<_> = instants
        .iter()
        .filter_map(|&micros| chrono::DateTime::from_timestamp_micros(micros))
        .collect();
    for (name, rule, pattern) in [
        ("weekly", Recurrence::weekly("Friday", nine), "0 9 * * FRI"),
        ("monthly", Recurrence::monthly(15, nine), "0 9 15 * *"),
        (
            "nth_weekday",
            Recurrence::nth_weekday(2, "Friday", nine),
            "0 9 * * FRI#2",
        ),
    ] {
        let mut cron: croner::Cron = pattern.parse()?;
        let calendar = GameCalendar::gregorian();
        for (&micros, after) in instants.iter().zip(&theirs).take(100) {
            let ours = calendar.next_occurrence(&rule, Timestamp::from_micros(micros))?;
            let expected = cron.find_next_occurrence(after, false)?.timestamp_micros();
            ensure!(
                ours.map(Timestamp::as_micros) == Some(expected),
                "croner disagrees"
            );
        }
        runner.time(
            &format!("{name}_croner"),
            &mut cron,
            &theirs,
            |cron, after| cron.find_next_occurrence(&after, false).ok(),
        )?;
        runner.time(
            &format!("{name}_ours"),
            &mut (calendar, rule),
            instants,
            |(calendar, rule), after| {
                calendar
                    .next_occurrence(rule, Timestamp::from_micros(after))
                    .ok()
            },
        )?;
    }
    Ok(())
}
