//! Under random patches, nothing that a player is owed is lost or comes twice.
//!
//! Dates are counted as the player lives them: a patch never begins a new one, whatever it calls
//! the present one.

use std::collections::BTreeMap;

use clock_host::*;
use serde::{Deserialize, Serialize};

use crate::dice::{Dice, Tally, for_each_seed};
use crate::real::saved;

const HOUR: i64 = 3_600_000_000;
/// The shortest day has these hours.
const HOURS: i64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Event {
    /// With its hour.
    Rent(u32),
    Crop(usize),
    Baker,
    Woke(usize),
}

/// What the designer can change.
#[derive(Clone, Debug, Default)]
struct Design {
    months: Vec<(String, u32)>,
    hours: u32,
    day_starts: u32,
    /// Each stage's name and hours. The last lasts for ever.
    stages: Vec<(String, i64)>,
    /// Each step's hour and name, by the hour.
    steps: BTreeMap<u32, String>,
}

impl Design {
    const PARTS: usize = 8;

    fn change(&mut self, part: usize, dice: &mut Dice) {
        let month = dice.below(self.months.len().max(1));
        let name = format!("Month {}", dice.below(12));
        let is_new = self.months.iter().all(|month| month.0 != name);
        match part {
            0 if is_new => self.months.insert(month, (name, dice.within(1..7) as u32)),
            1 => self.months[month].1 = dice.within(1..7) as u32,
            2 if is_new => self.months[month].0 = name,
            3 if self.months.len() > 1 => _ = self.months.remove(month),
            4 => self.hours = dice.pick(&[20, 24, 30]),
            5 => self.day_starts = dice.pick(&[0, 3, 6, 19]),
            6 => {
                self.stages.clear();
                for stage in 0..6 {
                    if !dice.one_in(6) || stage == 5 {
                        let hours = dice.within(1..40);
                        self.stages.push((format!("stage {stage}"), hours));
                    }
                }
            }
            7 => {
                let step = |dice: &mut Dice| {
                    let name = dice.pick(&["bed", "oven", "shop", "inn"]);
                    (dice.within(0..HOURS) as u32, name.to_owned())
                };
                self.steps = dice.list(1..5, step).into_iter().collect();
            }
            _ => {}
        }
    }

    fn settings(&self) -> HostSettings {
        let calendar = GameCalendar::builder()
            .units(CalendarUnits::new(60, 60, self.hours).unwrap())
            .day_starts(HoursTime::new(self.day_starts, 0, 0));
        let months = (self.months.iter()).map(|(name, days)| Month::new(name.as_str(), *days));
        let calendar = months.fold(calendar, CalendarBuilder::month).build();
        let (last, timed) = self.stages.split_last().unwrap();
        let timed =
            (timed.iter()).map(|(name, hours)| (name, SpanParts::new(0, *hours as u32, 0, 0)));
        let steps = self.steps.iter();
        let steps = steps.map(|(&hour, name)| (HoursTime::new(hour, 0, 0), name.clone()));

        let mut settings = HostSettings::new();
        settings.set_pacing(ClockPacing::new(Rate::from(3600)));
        settings.set_max_delta(None).unwrap();
        settings.add_calendar("valley", calendar.unwrap()).unwrap();
        let clock = ClockSettings::new("world").with_calendar("valley");
        settings.add_clock(clock).unwrap();
        let wheat = Stages::new(timed, &last.0).unwrap();
        settings.add_stages("wheat", wheat).unwrap();
        let baker = Routine::new().on(DayFilter::new(), steps);
        settings.add_routine("baker", baker).unwrap();
        settings
    }

    fn place_of(&self, stage: &str) -> Option<usize> {
        self.stages.iter().position(|known| known.0 == stage)
    }

    fn place_at(&self, age: i64) -> usize {
        let start = |place: usize| self.stages[..place].iter().map(|it| it.1).sum::<i64>() * HOUR;
        (0..self.stages.len())
            .rfind(|&place| start(place) <= age)
            .unwrap()
    }

    fn step_at(&self, hour: u32) -> &str {
        let today = self.steps.range(..=hour).next_back();
        today.or(self.steps.last_key_value()).unwrap().1
    }
}

struct Crop {
    id: GrowthId,
    age: i64,
    stage: String,
    is_told: bool,
}

struct Farm {
    time: Timekeeper<Event>,
    design: Design,
    /// What to add to the calendar's number of a date, for the count of dates lived.
    date_offset: i64,
    last_reading: Timestamp,
    rents: BTreeMap<u32, Vec<i64>>,
    crops: Vec<Crop>,
    step: String,
    /// The date on which each sleep is to end, until it has.
    sleeps: Vec<Option<i64>>,
    story: Vec<String>,
    tally: Tally,
}

impl Farm {
    fn new(dice: &mut Dice) -> Self {
        let mut design = Design::default();
        for part in [0, 0, 0, 4, 5, 6, 7] {
            design.change(part, dice);
        }
        let mut time = Timekeeper::new(&design.settings()).unwrap();
        let hours = dice.list(1..5, |dice| dice.within(0..HOURS) as u32);
        let rents: BTreeMap<_, _> = hours.into_iter().map(|hour| (hour, Vec::new())).collect();
        for &hour in rents.keys() {
            let rule = Recurrence::daily(HoursTime::new(hour, 0, 0));
            time.schedule(When::each(rule), Event::Rent(hour)).unwrap();
        }
        let baker = time.follow_routine(time.main_id(), "baker", Event::Baker);
        Self {
            step: time.routine(baker.unwrap()).unwrap().step().to_owned(),
            date_offset: -time.main().date_time().day_number(),
            last_reading: time.main().now(),
            story: vec![format!("{design:?}")],
            time,
            design,
            rents,
            crops: Vec::new(),
            sleeps: Vec::new(),
            tally: Tally::default(),
        }
    }

    fn date(&self) -> i64 {
        self.time.main().date_time().day_number() + self.date_offset
    }

    #[track_caller]
    fn check(&self, holds: bool, law: &str) {
        assert!(holds, "{law}\n{}", self.story.join("\n"));
    }

    fn note(&mut self, what: String) {
        let (date, now) = (self.date(), self.time.main().date_time());
        self.story.push(format!("date {date}, {now}: {what}"));
    }

    fn patch(&mut self, dice: &mut Dice) {
        for part in dice.list(1..4, |dice| dice.below(Design::PARTS)) {
            self.design.change(part, dice);
        }
        let (settings, date) = (self.design.settings(), self.date());
        let report = if dice.one_in(3) {
            self.tally.count("load");
            self.time.load(saved(&self.time, dice), &settings)
        } else {
            self.tally.count("patch");
            self.time.patch(&settings)
        };
        let report = report.unwrap();
        self.date_offset += date - self.date();
        self.last_reading = self.time.main().now();
        self.note(format!("{:?}", self.design));
        self.check(report.called_off().is_empty(), "nothing is called off");
        if report.moved_dates().iter().any(|it| it.id().is_none()) {
            self.tally.count("clock moved");
        }
        if self.sleeps.iter().any(Option::is_some) {
            self.tally.count("patch in a sleep");
        }
        for crop in &mut self.crops {
            if self.design.place_of(&crop.stage).is_none() {
                crop.stage = self.design.stages[self.design.place_at(crop.age)].0.clone();
                crop.is_told = false;
                self.tally.count("stage gone");
            }
        }

        let before = self.time.clone();
        let again = self.time.patch(&settings).unwrap();
        let is_quiet = again.moved_dates().is_empty() && again.jumps().is_empty();
        let is_same = is_quiet && self.time == before;
        self.check(is_same, "the same settings change nothing");
    }

    fn act(&mut self, dice: &mut Dice) {
        let world = self.time.main_id();
        match dice.below(12) {
            0 | 1 => (0..dice.within(1..4)).for_each(|_| self.patch(dice)),
            2 if self.sleeps.len() < 6 => {
                let clock = self.time.main();
                let until = clock.now() + Micros::from_micros(dice.within(0..50) * HOUR);
                let date = clock.calendar().date_time(until).day_number() + self.date_offset;
                let woke = Event::Woke(self.sleeps.len());
                self.time.sleep_until(world, until, woke).unwrap();
                self.sleeps.push(Some(date));
                self.note(format!("sleep for {woke:?} on date {date}"));
            }
            3 if self.crops.len() < 4 => {
                let id = self
                    .time
                    .grow(world, "wheat", Event::Crop(self.crops.len()));
                self.crops.push(Crop {
                    id: id.unwrap(),
                    age: 0,
                    stage: self.design.stages[0].0.clone(),
                    is_told: true,
                });
            }
            _ => {}
        }
    }

    /// Returns whether there was an event.
    fn pull(&mut self) -> bool {
        let fired = self.time.next_event().unwrap();
        let now = self.time.main().now();
        let passed = (now - std::mem::replace(&mut self.last_reading, now)).as_micros();
        self.crops.iter_mut().for_each(|crop| crop.age += passed);
        let Some(fired) = fired else { return false };
        let (date, name) = (self.date(), fired.name().unwrap_or_default());
        self.note(format!("{:?} {name}", fired.payload()));
        match *fired.payload() {
            Event::Rent(hour) => self.rents.get_mut(&hour).unwrap().push(date),
            Event::Baker => self.step = name.to_owned(),
            Event::Woke(sleep) => {
                let is_due = self.sleeps[sleep].take() == Some(date) && !fired.is_early();
                self.check(is_due, "a sleep ends once, on its date");
            }
            Event::Crop(plot) => {
                let crop = &self.crops[plot];
                let place = self.design.place_of(&crop.stage).unwrap() + usize::from(crop.is_told);
                self.check(
                    self.design.place_of(name) == Some(place),
                    "stages are in order",
                );
                let is_old_enough = !crop.is_told || place <= self.design.place_at(crop.age);
                self.check(is_old_enough, "no stage is early");
                (self.crops[plot].stage, self.crops[plot].is_told) = (name.to_owned(), true);
                self.tally.count("stage");
            }
        }
        true
    }

    fn check_at_rest(&self) {
        let step = self.design.step_at(self.time.main().date_time().hour());
        self.check(self.step == step, "the last step told is in force");
        self.check(self.sleeps.iter().all(Option::is_none), "sleeps end");
        for crop in &self.crops {
            let growth = self.time.growth(crop.id).unwrap();
            self.check(growth.age().as_micros() == crop.age, "an age is kept");
            let is_told = crop.is_told && growth.stage().name() == crop.stage;
            let is_on_time = growth.stage().index() >= self.design.place_at(crop.age);
            self.check(is_told && is_on_time, "no stage is lost");
        }
        // The game began part of the way through its first date, and is so through this one.
        let today = self.date();
        for (hour, dates) in &self.rents {
            let whole = dates
                .iter()
                .copied()
                .filter(|date| (1..today).contains(date));
            let is_once = whole.eq(1..today) && dates.is_sorted_by(|one, next| one < next);
            self.check(is_once, &format!("one rent at {hour} a date: {dates:?}"));
        }
    }
}

#[test]
fn no_rent_stage_step_or_waking_is_lost_or_comes_twice_under_random_patches() {
    let mut reached = Tally::default();
    for_each_seed(80, |dice| {
        let mut farm = Farm::new(dice);
        for _ in 0..12 {
            farm.act(dice);
            // A second is an hour.
            let frame = Micros::from_millis(dice.within(0..60) * 500);
            farm.time.process(frame).unwrap();
            while farm.pull() {
                if dice.one_in(2) {
                    farm.act(dice);
                }
            }
            farm.note("at rest".to_owned());
            farm.check_at_rest();
        }
        reached.add(&farm.tally);
    });
    reached.assert_reached("patch, load, clock moved, patch in a sleep, stage, stage gone");
}
