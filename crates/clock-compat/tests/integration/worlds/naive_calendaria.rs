//! Calendaria, as the description of its format has it.

use serde_json::Value;

use super::cells::{Cells, joined};
use super::naive::{DAY, Model, Slot, Today, exact, int, is_gregorian_leap, list, text};
use super::naive_fantasy_calendar::MAIN_PHASES;

pub struct Calendaria<'a>(pub &'a Value);

fn name(table: &Value) -> String {
    let name = text(&table["name"]);
    if !name.starts_with("CALENDARIA.") {
        return name.into();
    }
    let letters = name.rsplit('.').next().unwrap().chars();
    let spaced = letters.flat_map(|letter| {
        letter
            .is_uppercase()
            .then_some(' ')
            .into_iter()
            .chain([letter])
    });
    spaced.skip(1).collect()
}

impl Calendaria<'_> {
    fn is_leap(&self, year: i64) -> bool {
        let (config, foundrys) = (&self.0["leapYearConfig"], &self.0["years"]["leapYear"]);
        let since = year - int(&config["start"], 0);
        let vote = |term: &str| {
            let every: i64 = term.replace(['!', '+'], "").parse().unwrap();
            let matches = if term.contains('+') { year } else { since } % every == 0;
            i64::from(matches) * if term.contains('!') { -1 } else { 1 }
        };
        match text(&config["rule"]) {
            "simple" => since % int(&config["interval"], 0) == 0,
            "gregorian" => is_gregorian_leap(since),
            "custom" => text(&config["pattern"]).split(',').map(vote).sum::<i64>() > 0,
            _ => {
                foundrys.is_object()
                    && (year - int(&foundrys["leapStart"], 0)) % int(&foundrys["leapInterval"], 0)
                        == 0
            }
        }
    }

    fn months(&self) -> &[Value] {
        list(&self.0["months"]["values"])
    }

    fn lengths(&self, is_leap: bool) -> Vec<i64> {
        if self.months().is_empty() {
            return vec![int(&self.0["days"]["daysPerYear"], 0) + i64::from(is_leap)];
        }
        let length = |month: &Value| match int(&month["days"], 0) {
            common if is_leap => int(&month["leapDays"], common),
            common => common,
        };
        self.months().iter().map(length).collect()
    }

    /// The day of the year on which a festival starts.
    fn start(&self, festival: &Value, year: i64) -> Option<i64> {
        let lengths = self.lengths(self.is_leap(year));
        let mut tests = list(&festival["conditionTree"]["children"]).iter();
        let is_off_year = tests.any(|test| test["op"] == "%" && year % int(&test["value"], 1) != 0);
        if is_off_year || (festival["leapYearOnly"] == true && !self.is_leap(year)) {
            return None;
        }
        if let Some(day) = festival["dayOfYear"].as_i64() {
            return (day < lengths.iter().sum()).then_some(day);
        }
        let month = festival["month"].as_u64()? as usize;
        let day = int(&festival["dayOfMonth"], 0);
        (day < *lengths.get(month)?).then(|| lengths[..month].iter().sum::<i64>() + day)
    }

    fn season(&self, today: &Today<'_>) -> String {
        let (section, slot) = (&self.0["seasons"], &today.slots[today.index]);
        let (seasons, common) = (list(&section["values"]), self.lengths(false));
        if section["type"] == "periodic" {
            let days: Vec<&Value> = seasons
                .iter()
                .flat_map(|season| vec![season; int(&season["duration"], 0) as usize])
                .collect();
            let place =
                (today.number - int(&section["offset"], 0)).checked_rem_euclid(days.len() as i64);
            return joined(place.map(|place| name(days[place as usize])));
        }
        let covers = |season: &&Value| {
            let (first, last) = (int(&season["dayStart"], 0), int(&season["dayEnd"], 9_999));
            let [start, now, end] = match season["monthStart"].as_i64() {
                Some(month) => [
                    (month, first),
                    (slot.month, slot.day),
                    (int(&season["monthEnd"], 0), last),
                ],
                None => [
                    first,
                    common[..slot.month as usize].iter().sum::<i64>() + slot.day,
                    last,
                ]
                .map(|day| (0, day)),
            };
            if start <= end {
                start <= now && now <= end
            } else {
                start <= now || now <= end
            }
        };
        let is_leap_day =
            slot.day >= common[slot.month as usize].min(self.lengths(true)[slot.month as usize]);
        match seasons.iter().find(covers) {
            // That the module may leave a leap day in no season is one of its quirks.
            None if is_leap_day => "?".into(),
            found => joined(found.map(name)),
        }
    }

    fn phase(&self, moon: &Value, today: &Today<'_>) -> String {
        let mut phases: Vec<(String, i128, i128)> = list(&moon["phases"])
            .iter()
            .map(|phase| (name(phase), exact(&phase["start"]), exact(&phase["end"])))
            .collect();
        if phases.is_empty() {
            phases = (0..8)
                .map(|index| {
                    (
                        MAIN_PHASES[index as usize].into(),
                        index * DAY / 8,
                        (index + 1) * DAY / 8,
                    )
                })
                .collect();
        }
        let (date, cycle) = (&moon["referenceDate"], exact(&moon["cycleLength"]));
        let year = int(&date["year"], 1);
        let in_year: i64 = self.lengths(self.is_leap(year))[..int(&date["month"], 0) as usize]
            .iter()
            .sum();
        let reference = today.walk.days_before(year) + in_year + int(&date["dayOfMonth"], 0);
        let first = phases[int(&moon["referencePhase"], 0) as usize].1 * cycle / DAY;
        let age =
            (i128::from(today.number - reference) * DAY + first + exact(&moon["cycleDayAdjust"]))
                .rem_euclid(cycle);
        let place = if cycle < phases.len() as i128 * DAY {
            age
        } else {
            age / DAY * DAY + DAY / 2
        };
        let holds = |&&(_, start, end): &&(String, i128, i128)| {
            let (has_begun, goes_on) = (start * cycle <= place * DAY, place * DAY < end * cycle);
            if end > start {
                has_begun && goes_on
            } else {
                has_begun || goes_on
            }
        };
        match text(&moon["phaseMode"]) {
            "randomized" => "?".into(),
            _ => phases.iter().find(holds).unwrap_or(&phases[0]).0.clone(),
        }
    }
}

impl Model for Calendaria<'_> {
    fn first_year(&self) -> i64 {
        int(&self.0["years"]["yearZero"], 0)
    }

    fn day_seconds(&self) -> i64 {
        ["hoursPerDay", "minutesPerHour", "secondsPerMinute"]
            .map(|key| int(&self.0["days"][key], 60))
            .iter()
            .product()
    }

    fn traits(&self, year: i64) -> Vec<bool> {
        vec![self.is_leap(year - 1), self.is_leap(year)]
    }

    fn slots(&self, year: i64) -> Vec<Slot> {
        let mut slots: Vec<Slot> = Vec::new();
        for (month, days) in (0..).zip(self.lengths(self.is_leap(year))) {
            let is_in_week = self.0["months"]["values"][month as usize]["type"] != "intercalary";
            slots.extend((0..days).map(|day| Slot {
                month,
                day,
                is_in_week,
                ..Slot::default()
            }));
        }
        let last_year: i64 = self.lengths(self.is_leap(year - 1)).iter().sum();
        for festival in list(&self.0["festivals"])
            .iter()
            .filter(|festival| festival["countsForWeekday"] == false)
        {
            for (year, shift) in [(year - 1, last_year), (year, 0)] {
                let Some(start) = self.start(festival, year) else {
                    continue;
                };
                let usual = int(&festival["duration"], 1);
                let days = if self.is_leap(year) {
                    int(&festival["leapDuration"], usual)
                } else {
                    usual
                };
                let held = (0..)
                    .zip(&mut slots)
                    .filter(|(day, _)| (start..start + days).contains(&(day + shift)));
                held.for_each(|(_, slot)| slot.is_in_week = false);
            }
        }
        slots
    }

    fn cells(&self, today: &Today<'_>) -> Cells {
        let slot = &today.slots[today.index];
        let month = &self.0["months"]["values"][slot.month as usize];
        let week = list(&self.0["days"]["values"]);
        let earlier = &today.slots[today.index - slot.day as usize..today.index];
        let place = match month["startingWeekday"].as_i64() {
            Some(first) => first + earlier.iter().filter(|slot| slot.is_in_week).count() as i64,
            None => int(&self.0["years"]["firstWeekday"], 0) + today.week_days,
        };
        let weekday = slot
            .is_in_week
            .then(|| name(&week[place.rem_euclid(week.len() as i64) as usize]));
        let eras = list(&self.0["eras"]);
        let has_begun = |era: &Value| int(&era["startYear"], 0) <= today.year;
        let covers = |era: &Value, year: i64| {
            (int(&era["startYear"], 0)..=int(&era["endYear"], i64::MAX)).contains(&year)
        };
        let era = eras.iter().find(|era| covers(era, today.year));
        let era_year = era.map(|era| today.year - int(&era["startYear"], 0) + 1);
        let stage = |cycle: &Value| {
            let value = match text(&cycle["basedOn"]) {
                "year" => today.year,
                "day" => today.number,
                "yearDay" => today.index as i64,
                _ => slot.month,
            };
            let (stages, steps) = (
                list(&cycle["stages"]),
                (value + int(&cycle["offset"], 0)).div_euclid(int(&cycle["length"], 1)),
            );
            name(&stages[steps.rem_euclid(stages.len() as i64) as usize])
        };
        let festivals = list(&self.0["festivals"])
            .iter()
            .filter(|festival| self.start(festival, today.year) == Some(today.index as i64));
        let mut festivals: Vec<String> = festivals.map(name).collect();
        festivals.sort();
        let weeks = list(&self.0["weeks"]["names"]);
        let week_name = (!weeks.is_empty() && month["type"] != "intercalary")
            .then(|| slot.day / week.len() as i64)
            .and_then(|passed| {
                let numbered = || {
                    (1..)
                        .zip(weeks)
                        .map(|(place, week)| (int(&week["weekNumber"], place), week))
                };
                let highest = numbered().map(|(number, _)| number).max()?;
                let repeats = self.0["weeks"]["repeat"] == true;
                let wanted = 1 + if repeats { passed % highest } else { passed };
                numbered()
                    .find(|(number, _)| *number == wanted)
                    .map(|(_, week)| name(week))
            });
        let mut cells = Cells::from([
            ("shown_day", (slot.day + 1).to_string()),
            ("weekday_name", joined(weekday)),
            ("season", self.season(today)),
            (
                "moons",
                joined(
                    list(&self.0["moons"])
                        .iter()
                        .map(|moon| self.phase(moon, today)),
                ),
            ),
            ("cycles", joined(list(&self.0["cycles"]).iter().map(stage))),
            ("week", joined(week_name)),
            ("festivals", joined(festivals)),
        ]);
        // A calendar cannot leave a gap after an era, and the import warns of it.
        if era.is_some() || !eras.iter().any(has_begun) {
            cells.extend([
                ("era", joined(era.map(name))),
                ("era_year", joined(era_year.map(|year| year.to_string()))),
            ]);
        }
        cells
    }
}
