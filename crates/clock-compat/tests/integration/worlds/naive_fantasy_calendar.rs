//! Fantasy-Calendar, as the description of its format has it.

use serde_json::Value;

use super::cells::{Cells, joined};
use super::naive::{DAY, Model, Slot, Today, exact, int, list, text};

pub const MAIN_PHASES: [&str; 8] = [
    "New Moon",
    "Waxing Crescent",
    "First Quarter",
    "Waxing Gibbous",
    "Full Moon",
    "Waning Gibbous",
    "Last Quarter",
    "Waning Crescent",
];

pub struct FantasyCalendar<'a>(pub &'a Value);

fn name(table: &Value) -> String {
    text(&table["name"])
        .replace("&#039;", "'")
        .replace("&amp;", "&")
}

fn date(table: &Value) -> (i64, i64) {
    (int(&table["timespan"], 0), int(&table["day"], 1) - 1)
}

impl FantasyCalendar<'_> {
    fn part(&self, key: &str) -> &Value {
        &self.0["static_data"][key]
    }

    fn timespans(&self) -> &[Value] {
        list(&self.part("year_data")["timespans"])
    }

    fn leap_days(&self) -> &[Value] {
        list(&self.part("year_data")["leap_days"])
    }

    fn exists(&self, timespan: &Value, year: i64) -> bool {
        (year - int(&timespan["offset"], 0)) % int(&timespan["interval"], 1) == 0
    }

    fn has_leap_day(&self, leap: &Value, year: i64) -> bool {
        let timespan = &self.timespans()[int(&leap["timespan"], 0) as usize];
        if !self.exists(timespan, year) {
            return false;
        }
        let first = (self.first_year()..)
            .find(|&year| self.exists(timespan, year))
            .unwrap();
        let count = self.first_year() + (year - first) / int(&timespan["interval"], 1);
        let (mut terms, offset) = (text(&leap["interval"]).split(','), int(&leap["offset"], 0));
        if leap["cyclic_interval"] == true {
            return terms.any(|place| (count - place.parse::<i64>().unwrap()) % offset == 0);
        }
        let decisive = terms.find(|term| {
            let every: i64 = term.replace(['!', '+'], "").parse().unwrap();
            (count - if term.contains('+') { 0 } else { offset }) % every == 0
        });
        decisive.is_some_and(|term| !term.contains('!'))
    }

    fn season(&self, today: &Today<'_>) -> Option<usize> {
        let (seasons, settings) = (
            list(&self.part("seasons")["data"]),
            &self.part("seasons")["global_settings"],
        );
        if settings["periodic_seasons"] != true {
            let slot = &today.slots[today.index];
            let begun =
                (0..seasons.len()).filter(|&index| date(&seasons[index]) <= (slot.month, slot.day));
            let latest = |index: &usize| date(&seasons[*index]);
            return begun
                .max_by_key(latest)
                .or((0..seasons.len()).max_by_key(latest));
        }
        let length = |season: &Value| match exact(&season["transition_length"]) {
            0 => exact(&season["duration"]) + 90 * DAY,
            transition => exact(&season["duration"]) + transition,
        };
        let total: i128 = seasons.iter().map(length).sum();
        let place = (i128::from(today.number) * DAY - exact(&settings["season_offset"]))
            .checked_rem_euclid(total)?;
        let mut left = (place + DAY / 2) / DAY * DAY;
        let found = seasons.iter().position(|season| {
            left -= length(season);
            left < 0
        });
        found.or(Some(0))
    }

    fn phase(moon: &Value, day: i64) -> String {
        let count = i128::from(int(&moon["granularity"], 0));
        let phase = if moon["custom_phase"] == true {
            let days: Vec<&str> = text(&moon["custom_cycle"]).split(',').collect();
            days[day.rem_euclid(days.len() as i64) as usize]
                .parse()
                .unwrap()
        } else {
            let cycle = exact(&moon["cycle"]);
            let scaled = (i128::from(day) * DAY - exact(&moon["shift"])).rem_euclid(cycle) * count;
            let goes_up = match text(&moon["cycle_rounding"]) {
                "floor" => false,
                "ceil" => scaled % cycle > 0,
                _ => 2 * (scaled % cycle) >= cycle,
            };
            (scaled / cycle + i128::from(goes_up)) % count
        } as usize;
        match count {
            4 => MAIN_PHASES[2 * phase].into(),
            8 => MAIN_PHASES[phase].into(),
            16 => format!("{}{}", MAIN_PHASES[phase / 2], ["", " Fading"][phase % 2]),
            24 => format!(
                "{}{}",
                MAIN_PHASES[(phase + 1) / 3 % 8],
                ["", " Fading", " Rising"][phase % 3]
            ),
            _ => format!(
                "{}{}",
                MAIN_PHASES[(phase + 2) / 5 % 8],
                ["", " Fading", " Faded", " Rising", " Risen"][phase % 5]
            ),
        }
    }

    /// The era's name and year.
    fn era(&self, today: &Today<'_>, shown_year: i64) -> Option<(String, i64)> {
        let (slot, mut found, mut number) = (&today.slots[today.index], None, shown_year);
        for era in list(self.part("eras")) {
            let stated = int(&era["date"]["year"], 0);
            let year = stated + i64::from(stated < 0) * self.first_year();
            if era["settings"]["starting_era"] == true {
                found = Some(name(era));
            } else if (year, date(&era["date"])) <= (today.year, (slot.month, slot.day)) {
                found = Some(name(era));
                if era["settings"]["restart"] == true {
                    number = today.year - year + self.first_year();
                }
            }
        }
        found.map(|name| (name, number))
    }

    /// Those on a month and a day, those on a season's first day, and numbered leap days.
    fn festivals(&self, today: &Today<'_>) -> Vec<String> {
        let slot = &today.slots[today.index];
        let seasons = self.part("seasons");
        let is_today = |event: &&Value| {
            let [first, joiner, second] = list(&event["data"]["conditions"]) else {
                return false;
            };
            let [one, other] =
                [first, second].map(|test| (text(&test[0]), text(&test[1]), int(&test[2][0], -1)));
            let day = match (one, other) {
                (("Month", "0", month), ("Day", "0", day)) => (month, day - 1),
                (("Season", "0", index), ("Season", "8", 1))
                    if seasons["global_settings"]["periodic_seasons"] != true =>
                {
                    let mut starts: Vec<_> = list(&seasons["data"]).iter().map(date).collect();
                    starts.sort_unstable();
                    starts[index as usize]
                }
                _ => return false,
            };
            joiner[0] == "&&"
                && list(&event["data"]["date"]).is_empty()
                && day == (slot.month, slot.day)
        };
        let leap_day = slot.name.clone().filter(|_| !slot.is_unnumbered);
        let mut names: Vec<String> = list(&self.0["events"])
            .iter()
            .filter(is_today)
            .map(name)
            .chain(leap_day)
            .collect();
        names.sort();
        names
    }
}

impl Model for FantasyCalendar<'_> {
    fn first_year(&self) -> i64 {
        i64::from(self.part("settings")["year_zero_exists"] != true)
    }

    fn day_seconds(&self) -> i64 {
        int(&self.part("clock")["hours"], 24) * int(&self.part("clock")["minutes"], 60) * 60
    }

    fn traits(&self, year: i64) -> Vec<bool> {
        let months = self
            .timespans()
            .iter()
            .map(|timespan| self.exists(timespan, year));
        months
            .chain(
                self.leap_days()
                    .iter()
                    .map(|leap| self.has_leap_day(leap, year)),
            )
            .collect()
    }

    fn slots(&self, year: i64) -> Vec<Slot> {
        let mut slots: Vec<Slot> = Vec::new();
        for (month, timespan) in (0..)
            .zip(self.timespans())
            .filter(|(_, timespan)| self.exists(timespan, year))
        {
            let is_in_week = timespan["type"] != "intercalary";
            let leaps = self
                .leap_days()
                .iter()
                .filter(|leap| int(&leap["timespan"], 0) == month && self.has_leap_day(leap, year));
            let (inserted, added): (Vec<&Value>, Vec<&Value>) =
                leaps.partition(|leap| is_in_week && leap["intercalary"] == true);
            let mut days: Vec<Slot> = Vec::new();
            for ordinary in 0..=int(&timespan["length"], 0) + added.len() as i64 {
                if ordinary > 0 {
                    days.push(Slot {
                        is_in_week,
                        ..Slot::default()
                    });
                }
                for leap in inserted
                    .iter()
                    .filter(|leap| int(&leap["day"], 0) == ordinary)
                {
                    days.push(Slot {
                        is_unnumbered: leap["not_numbered"] == true,
                        name: Some(name(leap)),
                        ..Slot::default()
                    });
                }
            }
            slots.extend(
                (0..)
                    .zip(days)
                    .map(|(day, slot)| Slot { month, day, ..slot }),
            );
        }
        slots
    }

    fn cells(&self, today: &Today<'_>) -> Cells {
        let (slot, year_data) = (&today.slots[today.index], self.part("year_data"));
        let earlier = &today.slots[today.index - slot.day as usize..today.index];
        let week = list(&year_data["global_week"]);
        let place = if year_data["overflow"] == true {
            int(&year_data["first_day"], 1) - 1 + today.week_days
        } else {
            earlier.iter().filter(|slot| slot.is_in_week).count() as i64
        };
        let weekday = slot
            .is_in_week
            .then(|| text(&week[place.rem_euclid(week.len() as i64) as usize]));
        let shown_day = earlier.iter().filter(|slot| !slot.is_unnumbered).count() + 1;
        let year = today.year - i64::from(today.year <= 0) * self.first_year();
        let era = self.era(today, year);
        let stage = |cycle: &Value| {
            let value = match text(&cycle["type"]) {
                "epoch" => today.number,
                "timespan_index" => slot.month,
                "day" => slot.day,
                "year_day" => today.index as i64 + 1,
                "era_year" => era.as_ref().map_or(year, |era| era.1),
                _ => today.year - self.first_year(),
            };
            let (length, names) = (int(&cycle["length"], 1), list(&cycle["names"]));
            let index = value.div_euclid(length) + int(&cycle["offset"], 0).div_euclid(length);
            text(&names[index.rem_euclid(names.len() as i64) as usize]).to_owned()
        };
        Cells::from([
            ("year", year.to_string()),
            (
                "shown_day",
                joined((!slot.is_unnumbered).then(|| shown_day.to_string())),
            ),
            ("weekday_name", joined(weekday)),
            (
                "season",
                joined(
                    self.season(today)
                        .map(|index| name(&self.part("seasons")["data"][index])),
                ),
            ),
            (
                "moons",
                joined(
                    list(self.part("moons"))
                        .iter()
                        .map(|moon| Self::phase(moon, today.number)),
                ),
            ),
            (
                "cycles",
                joined(list(&self.part("cycles")["data"]).iter().map(stage)),
            ),
            (
                "era_year",
                joined(era.as_ref().map(|era| era.1.to_string())),
            ),
            ("era", joined(era.map(|era| era.0))),
            ("festivals", joined(self.festivals(today))),
        ])
    }
}
