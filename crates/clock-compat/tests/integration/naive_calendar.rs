//! Simple Calendar's format, read literally and walked a day at a time. It shares nothing with the
//! importer.

use std::ops::RangeInclusive;

use clock_compat::{DateTime, GameCalendar, HoursTime, Timestamp};
use serde_json::Value;

/// Parts of a day, in which the decimals of the files are whole.
const DAY: i128 = 1_000_000_000;

pub struct Naive<'a> {
    file: &'a Value,
    first_year: i64,
    /// For each year, the days since the epoch, and those of them that had a weekday.
    starts: Vec<(i64, i64)>,
}

fn int(value: &Value) -> i64 {
    value.as_i64().unwrap_or(0)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn decimal(value: &Value) -> i128 {
    (value.as_f64().unwrap_or(0.0) * DAY as f64).round() as i128
}

fn is_in_week(month: &Value) -> bool {
    month["intercalary"] != true || month["intercalaryInclude"] == true
}

impl<'a> Naive<'a> {
    /// `years` must hold the epoch's year and every year that a moon counts from.
    pub fn new(file: &'a Value, years: RangeInclusive<i64>) -> Self {
        let mut naive = Self {
            file,
            first_year: *years.start(),
            starts: Vec::new(),
        };
        let mut passed = (0, 0);
        for year in years {
            naive.starts.push(passed);
            for (month, days) in list(&file["months"]).iter().zip(naive.lengths(year)) {
                passed = (
                    passed.0 + days,
                    passed.1 + if is_in_week(month) { days } else { 0 },
                );
            }
        }
        let epoch = naive.start(int(&file["year"]["yearZero"]));
        naive
            .starts
            .iter_mut()
            .for_each(|start| *start = (start.0 - epoch.0, start.1 - epoch.1));
        naive
    }

    fn start(&self, year: i64) -> (i64, i64) {
        self.starts[(year - self.first_year) as usize]
    }

    fn is_leap(&self, year: i64) -> bool {
        let rule = &self.file["leapYear"];
        let k = year - int(&rule["startingYear"]);
        match rule["rule"].as_str().unwrap() {
            "gregorian" => k % 4 == 0 && (k % 100 != 0 || k % 400 == 0),
            "custom" => int(&rule["customMod"]) > 0 && k % int(&rule["customMod"]) == 0,
            _ => false,
        }
    }

    fn lengths(&self, year: i64) -> Vec<i64> {
        let key = if self.is_leap(year) {
            "numberOfLeapYearDays"
        } else {
            "numberOfDays"
        };
        list(&self.file["months"])
            .iter()
            .map(|month| int(&month[key]))
            .collect()
    }

    fn season(&self, month: i64, day: i64) -> Option<&str> {
        let start = |season: &Value| (int(&season["startingMonth"]), int(&season["startingDay"]));
        let mut seasons: Vec<&Value> = list(&self.file["seasons"]).iter().collect();
        seasons.sort_by_key(|season| start(season));
        seasons
            .iter()
            .rfind(|season| start(season) <= (month, day))
            .or(seasons.last())?["name"]
            .as_str()
    }

    fn phase(&self, moon: &'a Value, year: i64, today: i64) -> Option<&'a str> {
        let first = &moon["firstNewMoon"];
        let year = match first["yearReset"].as_str().unwrap() {
            "leap-year" => (year - 8..=year)
                .rfind(|&year| self.is_leap(year))
                .unwrap_or(int(&first["year"])),
            "x-years" => year - year.rem_euclid(int(&first["yearX"])),
            _ => int(&first["year"]),
        };
        let lengths = self.lengths(year);
        let month = int(&first["month"]).clamp(0, lengths.len() as i64 - 1) as usize;
        let reference =
            self.start(year).0 + lengths[..month].iter().sum::<i64>() + int(&first["day"]).max(0);
        let since = (i128::from(today - reference) * DAY).rem_euclid(decimal(&moon["cycleLength"]));
        let age = since + decimal(&moon["cycleDayAdjust"]);
        let mut end: i128 = 0;
        let phase = list(&moon["phases"]).iter().find(|phase| {
            let start = end;
            end += decimal(&phase["length"]);
            (start..end).contains(&age)
        });
        phase.or(list(&moon["phases"]).first())?["name"].as_str()
    }

    /// Asserts that `calendar` agrees on every day of `year`, and hands each to `also`.
    pub fn check_year(
        &self,
        calendar: &GameCalendar,
        year: i64,
        skips: &[&str],
        mut also: impl FnMut(DateTime<'_>),
    ) {
        let [hours, minutes, seconds] = ["hoursInDay", "minutesInHour", "secondsInMinute"]
            .map(|key| int(&self.file["time"][key]));
        let week = list(&self.file["weekdays"]).len() as i64;
        let (mut today, mut counted) = self.start(year);
        for ((month, table), days) in (0..)
            .zip(list(&self.file["months"]))
            .zip(self.lengths(year))
        {
            for day in 0..days {
                let second = (today * 7_919).rem_euclid(hours * minutes * seconds);
                let now = calendar.date_time(Timestamp::from_micros(
                    (today * hours * minutes * seconds + second) * 1_000_000,
                ));
                assert_eq!(
                    (now.year(), now.month().into(), now.day().into()),
                    (year, month + 1, day + 1)
                );
                let time = [
                    second / seconds / minutes,
                    second / seconds % minutes,
                    second % seconds,
                ]
                .map(|part| part as u32);
                assert_eq!(now.time(), HoursTime::new(time[0], time[1], time[2]));
                let name = table["name"].as_str().unwrap();
                let earlier = &list(&self.file["months"])[..month as usize];
                match earlier.iter().filter(|other| other["name"] == name).count() {
                    0 => assert_eq!(now.month_name(), name),
                    repeats => assert_eq!(now.month_name(), format!("{name} ({})", repeats + 1)),
                }
                assert_eq!(
                    i64::from(now.displayed_day()),
                    day + 1 + int(&table["numericRepresentationOffset"])
                );

                let running = int(&self.file["year"]["firstWeekday"]) + counted;
                let weekday = table["startingWeekday"]
                    .as_i64()
                    .map_or(running, |first| first - 1 + day);
                let weekday = weekday
                    .checked_rem_euclid(week)
                    .filter(|_| is_in_week(table));
                assert_eq!(
                    now.weekday(),
                    weekday.map(|index| index as u32 + 1),
                    "{now}"
                );
                if !skips.contains(&"seasons") {
                    assert_eq!(
                        now.season().map(|season| season.name()),
                        self.season(month, day),
                        "{now}"
                    );
                }
                if !skips.contains(&"moons") {
                    let phases: Vec<_> = list(&self.file["moons"])
                        .iter()
                        .map(|moon| self.phase(moon, year, today))
                        .collect();
                    assert_eq!(
                        now.moons()
                            .map(|moon| moon.phase_name())
                            .collect::<Vec<_>>(),
                        phases,
                        "{now}"
                    );
                }
                also(now);
                today += 1;
                counted += i64::from(is_in_week(table));
            }
        }
    }
}
