//! What is special about a day: signs for its cell, and notes to go under the month.

use clock_host::DateTime;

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
    pub(super) fn of(day: DateTime<'_>, every_phase: bool) -> Self {
        let mut marks = Self::default();
        marks.add_festivals(day);
        marks.add_season(day);
        marks.add_moons(day, every_phase);
        marks
    }

    fn add_festivals(&mut self, day: DateTime<'_>) {
        for festival in day.festivals() {
            self.sign(FESTIVAL);
            let name = festival.name();
            match (festival.day(), festival.days()) {
                (1, 1) => self.note(FESTIVAL, name),
                (1, days) => self.note(FESTIVAL, &format!("{name}, {days} days")),
                // It started last year, so no earlier note names it.
                (nth, days) if day.day_of_year() == 1 => {
                    self.note(FESTIVAL, &format!("{name}, day {nth} of {days}"))
                }
                _ => {}
            }
        }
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

    /// Moons are read as each day starts, so a mark falls on the first day that starts at or after
    /// the event.
    fn add_moons(&mut self, day: DateTime<'_>, every_phase: bool) {
        let Ok(yesterday) = day.add_days(-1) else {
            return;
        };
        for (before, moon) in yesterday.moons().zip(day.moons()) {
            let turn = if moon.fraction() < before.fraction() {
                Some((NEW_MOON, "new"))
            } else {
                (before.fraction() < 0.5 && moon.fraction() >= 0.5).then_some((FULL_MOON, "full"))
            };
            let phase = moon
                .phase_name()
                .filter(|&phase| every_phase && before.phase_name() != Some(phase));
            match (turn, phase) {
                (_, Some(phase)) => self.note(
                    turn.map_or(' ', |turn| turn.0),
                    &format!("{}: {phase}", moon.name()),
                ),
                (Some((sign, state)), None) => {
                    self.note(sign, &format!("{} is {state}", moon.name()))
                }
                (None, None) => {}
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
