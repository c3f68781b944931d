//! What is special about a day: signs for its cell, and notes to go under the month.

use clock_host::DateTime;

use crate::festivals::FestivalNote;
use crate::moon_turns::{turns_full, turns_new};
use crate::year::{Month, Year};

const FESTIVAL: char = '*';
const SEASON: char = '^';
const NEW_MOON: char = '@';
const FULL_MOON: char = 'o';

pub(super) const LEGEND: [(char, &str); 4] = [
    (FESTIVAL, "festival"),
    (SEASON, "season starts"),
    (NEW_MOON, "new moon"),
    (FULL_MOON, "full moon"),
];

#[derive(Default)]
pub(super) struct Marks {
    pub(super) signs: String,
    pub(super) notes: Vec<String>,
}

impl Marks {
    pub(super) fn of(
        day: DateTime<'_>,
        month: &Month<'_>,
        year: &Year<'_>,
        every_phase: bool,
    ) -> Self {
        let mut marks = Self::default();
        let festivals = year.festivals.notes(day, month.opens_with(day));
        let part = month.part_from(day);
        if let Some(part) = part.filter(|part| festivals.iter().all(|it| it.name != *part)) {
            marks.note(' ', part);
        }
        if year.festivals.on(day).next().is_some() {
            marks.sign(FESTIVAL);
        }
        for FestivalNote { name, length } in festivals {
            let length = length.map(|length| format!(", {length}"));
            marks.note(FESTIVAL, &(name + &length.unwrap_or_default()));
        }
        marks.add_season(day);
        if every_phase {
            marks.add_phases(day);
        }
        marks.add_moons(day);
        marks
    }

    fn add_season(&mut self, day: DateTime<'_>) {
        let Some(season) = day.season().filter(|season| season.day() == 1) else {
            return;
        };
        match day.sunrise().zip(day.sunset()) {
            Some((sunrise, sunset)) => self.note(
                SEASON,
                &format!("{}, sun {sunrise}-{sunset}", season.name()),
            ),
            None => self.note(SEASON, season.name()),
        }
    }

    fn add_phases(&mut self, day: DateTime<'_>) {
        let Ok(yesterday) = day.add_days(-1) else {
            return;
        };
        for (before, moon) in yesterday.moons().zip(day.moons()) {
            if let Some(phase) = moon
                .phase_name()
                .filter(|&it| before.phase_name() != Some(it))
            {
                self.note(' ', &format!("{}: {phase}", moon.name()));
            }
        }
    }

    fn add_moons(&mut self, day: DateTime<'_>) {
        for (moon, info) in day.moons().zip(day.calendar().moons()) {
            if turns_new(&moon, &info) {
                self.note(NEW_MOON, &format!("{} is new", moon.name()));
            }
            if turns_full(&moon, &info) {
                self.note(FULL_MOON, &format!("{} is full", moon.name()));
            }
        }
    }

    fn note(&mut self, sign: char, text: &str) {
        self.sign(sign);
        self.notes.push(format!("{sign} {text}"));
    }

    fn sign(&mut self, sign: char) {
        if sign != ' ' && !self.signs.contains(sign) {
            self.signs.push(sign);
        }
    }
}
