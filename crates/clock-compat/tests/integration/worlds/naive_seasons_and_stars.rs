//! Seasons & Stars, as the description of its format has it, less its quirks.

use serde_json::Value;

use super::cells::{Cells, joined};
use super::naive::{DAY, Model, Slot, Today, exact, int, is_gregorian_leap, list, text};

pub struct SeasonsAndStars<'a>(pub &'a Value);

/// A month or an intercalary entry.
struct Entry<'a> {
    table: &'a Value,
    /// The number of the month that it is, or adjoins.
    number: i64,
    /// `before`, `after`, or empty for the month itself.
    side: &'static str,
}

/// The calendar with a variant's changes made to its text.
pub fn with_variant(calendar: &Value, variant: &Value) -> Value {
    let (mut file, overrides) = (calendar.clone(), &variant["overrides"]);
    if let Some(epoch) = variant["config"]["yearOffset"].as_i64() {
        let moved = epoch - int(&file["year"]["epoch"], 0);
        for (table, key) in [("year", "epoch"), ("worldTime", "epochYear")] {
            file[table][key] = epoch.into();
            file[table]["currentYear"] = (int(&file[table]["currentYear"], 0) + moved).into();
        }
    }
    for (key, value) in overrides["year"].as_object().into_iter().flatten() {
        file["year"][key] = value.clone();
    }
    for key in ["months", "weekdays"] {
        for entry in file[key].as_array_mut().unwrap() {
            entry["shown"] = overrides[key][text(&entry["name"])]["name"].clone();
        }
    }
    if overrides["moons"].is_array() {
        file["moons"] = overrides["moons"].clone();
    }
    file
}

fn name(table: &Value) -> &str {
    table["shown"].as_str().unwrap_or(text(&table["name"]))
}

impl SeasonsAndStars<'_> {
    fn is_leap(&self, year: i64) -> bool {
        let rule = &self.0["leapYear"];
        match text(&rule["rule"]) {
            "gregorian" => is_gregorian_leap(year),
            "custom" => (year - int(&rule["offset"], 0)) % int(&rule["interval"], 0) == 0,
            _ => false,
        }
    }

    fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries: Vec<Entry<'_>> = Vec::new();
        for (number, month) in (1..).zip(list(&self.0["months"])) {
            let beside = |side: &'static str| {
                let tables = list(&self.0["intercalary"])
                    .iter()
                    .filter(move |table| table[side] == month["name"]);
                tables.map(move |table| Entry {
                    table,
                    number,
                    side,
                })
            };
            entries.extend(
                beside("before")
                    .chain([Entry {
                        table: month,
                        number,
                        side: "",
                    }])
                    .chain(beside("after")),
            );
        }
        entries
    }

    fn days(&self, entry: &Entry<'_>, is_leap: bool) -> i64 {
        let (days, rule) = (int(&entry.table["days"], 1), &self.0["leapYear"]);
        let grows = entry.side.is_empty()
            && entry.table["name"] == rule["month"].as_str().unwrap_or("February");
        match is_leap {
            true if grows => (days + int(&rule["extraDays"], 1)).max(1),
            false if entry.table["leapYearOnly"] == true => 0,
            _ => days,
        }
    }

    fn season(&self, entries: &[Entry<'_>], slot: &Slot) -> String {
        let entry = &entries[slot.month as usize];
        let month = entries
            .iter()
            .find(|month| month.number == entry.number && month.side.is_empty())
            .unwrap();
        let has_leap_years = (0..400).any(|year| self.is_leap(year));
        let kinds = |entry| [self.days(entry, false), self.days(entry, has_leap_years)];
        let day = match entry.side {
            "before" => 1,
            "after" => kinds(month).into_iter().max().unwrap(),
            _ => slot.day + 1,
        };
        let covers = |season: &&Value| {
            let first = int(&season["startMonth"], 0);
            let (start, end) = (
                (first, int(&season["startDay"], 1)),
                (
                    int(&season["endMonth"], first),
                    int(&season["endDay"], 9_999),
                ),
            );
            let (has_begun, goes_on) = (start <= (entry.number, day), (entry.number, day) <= end);
            if start.0 > end.0 {
                has_begun || goes_on
            } else {
                has_begun && goes_on
            }
        };
        match list(&self.0["seasons"]).iter().find(covers) {
            // A gap of leap days alone joins the season before it.
            None if kinds(entry).iter().any(|&days| slot.day >= days) => "?".into(),
            found => joined(found.map(name)),
        }
    }

    fn phase<'v>(&self, entries: &[Entry<'_>], moon: &'v Value, today: &Today<'_>) -> &'v str {
        let [year, month, day] =
            ["year", "month", "day"].map(|key| int(&moon["firstNewMoon"][key], 1));
        let earlier = entries
            .iter()
            .take_while(|entry| entry.number != month || !entry.side.is_empty());
        let in_year: i64 = earlier
            .map(|entry| self.days(entry, self.is_leap(year)))
            .sum();
        let days = today.number - today.walk.days_before(year) - in_year - (day - 1);
        let mut age = (i128::from(days) * DAY).rem_euclid(exact(&moon["cycleLength"]));
        let phases = list(&moon["phases"]);
        let found = phases.iter().find(|phase| {
            age -= exact(&phase["length"]);
            age <= -DAY / 1_000_000
        });
        found.or(phases.last()).map_or("", name)
    }

    fn is_held(&self, event: &Value, entry: &Entry<'_>, today: &Today<'_>, weekday: i64) -> bool {
        let (rule, day) = (&event["recurrence"], today.slots[today.index].day);
        let (week, days) = (
            list(&self.0["weekdays"]).len() as i64,
            self.days(entry, self.is_leap(today.year)),
        );
        let is_its_day = match text(&rule["type"]) {
            "ordinal" => {
                rule["weekday"] == weekday
                    && [day / week + 1, -((days - 1 - day) / week + 1)]
                        .contains(&int(&rule["occurrence"], 0))
            }
            _ if rule["ifDayNotExists"] == "lastDay" => int(&rule["day"], 0).min(days) == day + 1,
            _ => rule["day"] == day + 1,
        };
        let is_its_year =
            (today.year - int(&rule["anchorYear"], 0)) % int(&rule["intervalYears"], 1) == 0;
        let repeats = event["endYear"].is_null() || event["endYear"] != event["startYear"];
        entry.side.is_empty()
            && rule["month"] == entry.number
            && is_its_day
            && is_its_year
            && repeats
    }
}

impl Model for SeasonsAndStars<'_> {
    fn first_year(&self) -> i64 {
        int(&self.0["year"]["epoch"], 0)
    }

    fn year_at_zero(&self) -> i64 {
        match text(&self.0["worldTime"]["interpretation"]) {
            "real-time-based" => int(&self.0["worldTime"]["currentYear"], 0),
            _ => self.first_year(),
        }
    }

    fn day_seconds(&self) -> i64 {
        ["hoursInDay", "minutesInHour", "secondsInMinute"]
            .map(|key| int(&self.0["time"][key], 60))
            .iter()
            .product()
    }

    fn traits(&self, year: i64) -> Vec<bool> {
        vec![self.is_leap(year)]
    }

    fn slots(&self, year: i64) -> Vec<Slot> {
        let mut slots: Vec<Slot> = Vec::new();
        for (month, entry) in (0..).zip(self.entries()) {
            let is_in_week = entry.table["countsForWeekdays"] != false;
            slots.extend((0..self.days(&entry, self.is_leap(year))).map(|day| Slot {
                month,
                day,
                is_in_week,
                ..Slot::default()
            }));
        }
        slots
    }

    fn cells(&self, today: &Today<'_>) -> Cells {
        let (slot, entries) = (&today.slots[today.index], self.entries());
        let (entry, week) = (&entries[slot.month as usize], list(&self.0["weekdays"]));
        let weekday =
            (int(&self.0["year"]["startDay"], 0) + today.week_days).rem_euclid(week.len() as i64);
        let weeks = &self.0["weeks"];
        let mut week_index = slot.day / int(&weeks["daysPerWeek"], week.len() as i64);
        if weeks["remainderHandling"] == "extend-last" {
            week_index = week_index.min(int(&weeks["perMonth"], 0) - 1);
        }
        let week_name = list(&weeks["names"])
            .get(week_index as usize)
            .filter(|_| entry.side.is_empty());
        let held = list(&self.0["events"])
            .iter()
            .filter(|event| self.is_held(event, entry, today, weekday));
        let mut festivals: Vec<&str> = held.map(name).collect();
        festivals.sort_unstable();
        Cells::from([
            ("month_name", name(entry.table).into()),
            (
                "weekday_name",
                joined(slot.is_in_week.then(|| name(&week[weekday as usize]))),
            ),
            ("season", self.season(&entries, slot)),
            (
                "moons",
                joined(
                    list(&self.0["moons"])
                        .iter()
                        .map(|moon| self.phase(&entries, moon, today)),
                ),
            ),
            ("week", joined(week_name.map(name))),
            ("festivals", joined(festivals)),
        ])
    }
}
