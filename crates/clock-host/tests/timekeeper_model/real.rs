//! Plays a script on the real timekeeper, and checks at each call what must always hold.

use std::time::Duration;

use clock_host::*;

use crate::dice::{Dice, Tally};
use crate::script::{Action, CLOCKS, DAY, Fraction, Game, Heard, Tag};

const NAMES: [&str; CLOCKS] = ["world", "dream", "ship"];

fn rate((over, under): Fraction) -> Rate {
    Rate::new(over as u64, under as u64).unwrap()
}

pub(crate) fn time_of_day(micros: i64) -> HoursTime {
    let seconds = (micros / 1_000_000) as u32;
    HoursTime::new(seconds / 2, seconds % 2, 0).with_microsecond((micros % 1_000_000) as u32)
}

fn calendar() -> GameCalendar {
    GameCalendar::builder()
        .units(CalendarUnits::new(1, 2, 4).unwrap())
        .month(Month::new("Thaw", 2))
        .month(Month::new("Frost", 1))
        .season(Season::new("Summer", "Thaw", 2))
        .season(Season::new("Winter", "Frost", 1))
        .festival(Festival::new("Fair", "Thaw", 2))
        .festival(Festival::new("Regatta", "Thaw", 2))
        .time_of_day(TimeOfDay::new("Day", time_of_day(0)))
        .time_of_day(TimeOfDay::new("Night", time_of_day(5_000_000)))
        .build()
        .unwrap()
}

fn settings(pacing: Fraction) -> HostSettings {
    let mut settings = HostSettings::new();
    settings.set_pacing(ClockPacing::new(rate(pacing)));
    settings.set_max_delta(None).unwrap();
    settings.add_calendar("brief", calendar()).unwrap();
    for name in NAMES {
        let clock = ClockSettings::new(name).with_calendar("brief");
        settings.add_clock(clock).unwrap();
    }
    settings
}

/// A copy of `time` that has been through JSON or postcard.
pub(crate) fn saved<E>(time: &Timekeeper<E>, dice: &mut Dice) -> Timekeeper<E>
where
    E: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
{
    let copy: Timekeeper<E> = if dice.one_in(3) {
        let text = serde_json::to_string(time).unwrap();
        serde_json::from_str(&text).unwrap_or_else(|error| panic!("{error}: {text}"))
    } else {
        let bytes = postcard::to_allocvec(time).unwrap();
        postcard::from_bytes(&bytes).unwrap_or_else(|error| {
            let text = serde_json::to_string(time).unwrap();
            let cause = serde_json::from_str::<Timekeeper<E>>(&text).err();
            panic!("{error}, {cause:?}: {text}")
        })
    };
    assert!(copy == *time, "a save differs:\n{copy:?}\n{time:?}");
    copy
}

/// How a save is brought back.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Restore {
    Serde,
    Load,
}

pub(crate) struct Real {
    pub(crate) time: Timekeeper<Tag>,
    settings: HostSettings,
    /// A place for each thing that was made, in order. Time that was asked for has no id.
    things: Vec<Option<ScheduledId>>,
    crops: Vec<GrowthId>,
    last_readings: [i64; CLOCKS],
    has_jumped_back: [bool; CLOCKS],
    is_in_handler: bool,
    pub(crate) saves: Option<(Restore, Dice)>,
    /// Whether to try `next_due_event` before each other pull.
    pub(crate) is_due_first: bool,
    /// Whether to deliver each occurrence of what a script has folded.
    pub(crate) unfolds: bool,
    unheard_listeners: u64,
    unheard_events: Vec<ClockId>,
    pub(crate) tally: Tally,
}

impl Real {
    pub(crate) fn new(pacing: Fraction) -> Self {
        let settings = settings(pacing);
        Self {
            time: Timekeeper::new(&settings).unwrap(),
            settings,
            things: Vec::new(),
            crops: Vec::new(),
            last_readings: [0; CLOCKS],
            has_jumped_back: [false; CLOCKS],
            is_in_handler: false,
            saves: None,
            is_due_first: false,
            unfolds: false,
            unheard_listeners: 0,
            unheard_events: Vec::new(),
            tally: Tally::default(),
        }
    }

    pub(crate) fn id(&self, clock: usize) -> ClockId {
        self.time.clock_id(NAMES[clock]).unwrap()
    }

    fn index(&self, id: ClockId) -> usize {
        self.time.clocks().position(|it| it.0 == id).unwrap()
    }

    fn perhaps_save(&mut self, after: Option<Tag>) {
        let Some((restore, dice)) = &mut self.saves else {
            return;
        };
        if !dice.one_in(12) {
            return;
        }
        let copy = saved(&self.time, dice);
        if *restore == Restore::Serde {
            self.time = copy;
        } else {
            let report = self.time.load(copy, &self.settings).unwrap();
            assert!(report.called_off().is_empty() && report.moved_dates().is_empty());
        }
        self.tally.count(match after {
            Some(tag) if tag.folds() => "save while folding",
            Some(tag) if tag.is_listener() => "save among listeners",
            _ if self.is_in_handler => "save in a handler",
            _ if self.time.is_time_owed() => "save with time owed",
            _ => "save at rest",
        });
    }

    fn pick(&self, choice: usize, fits: fn(&Tag) -> bool) -> Option<ScheduledId> {
        let ids = self.things.iter().flatten().copied();
        let ids = ids.filter(|&id| self.time.payload(id).is_some_and(fits));
        let ids: Vec<_> = ids.collect();
        Some(ids[choice.checked_rem(ids.len())?])
    }

    fn crop(&mut self, choice: usize) -> Option<GrowthMut<'_, Tag>> {
        self.crops.retain(|&id| self.time.growth(id).is_ok());
        let id = self.crops[choice.checked_rem(self.crops.len())?];
        self.time.growth_mut(id).ok()
    }

    fn clock(&mut self, clock: usize) -> ClockMut<'_, Tag> {
        self.time.clock_mut(self.id(clock)).unwrap()
    }

    fn schedule(&mut self, clock: usize, when: When, tag: fn(usize) -> Tag) {
        let (when, tag) = (when.on(self.id(clock)), tag(self.things.len()));
        let id = match tag {
            Tag::Wait(_) => self.time.wait(when, tag),
            _ => self.time.schedule(when, tag),
        };
        self.things.push(Some(id.unwrap()));
    }

    fn try_act(&mut self, action: &Action) -> Option<()> {
        let us = Micros::from_micros;
        let readings = self.readings();
        let ahead = |clock: usize, span| Timestamp::from_micros(readings[clock] + span);
        let ids: [ClockId; CLOCKS] = std::array::from_fn(|clock| self.id(clock));
        let (time, number) = (&mut self.time, self.things.len());
        match *action {
            Action::Speed(clock, speed) => self.clock(clock).set_speed_multiplier(rate(speed)),
            Action::FastForward(factor) => time.set_fast_forward(rate(factor)),
            Action::PauseClock(clock) => self.clock(clock).pause("spell"),
            Action::ResumeClock(clock) => self.clock(clock).resume("spell"),
            Action::PauseHost => time.pause("menu"),
            Action::ResumeHost => time.resume("menu"),
            Action::Sleep(clock, span) => {
                let until = ahead(clock, span);
                time.sleep_until(ids[clock], until, Tag::Woke(number))
                    .ok()?;
                self.things.push(None);
            }
            Action::Skip(clock, span) => {
                time.skip_to(ids[clock], ahead(clock, span)).ok()?;
                self.things.push(None);
            }
            Action::Turn(span) => {
                time.run_for(us(span)).ok()?;
                self.things.push(None);
            }
            Action::Interrupt => time.interrupt(),
            Action::Jump(clock, by) => {
                let report = time.jump(ids[clock], ahead(clock, by)).unwrap();
                assert!(report.called_off().is_empty());
                self.last_readings[clock] = readings[clock] + by;
                self.has_jumped_back[clock] |= by < 0;
            }
            Action::Grow(clock, ref lengths, then) => {
                let units = time[ids[clock]].calendar().units();
                let name = |index| format!("stage {index}");
                let timed = lengths.iter().enumerate();
                let timed = timed.map(|(index, &span)| (name(index), units.split(us(span))));
                let stages = match then {
                    Some(then) => Stages::looping(timed, &name(then)),
                    None => Stages::new(timed, name(lengths.len())),
                };
                let id = time.grow(ids[clock], stages.unwrap(), Tag::Crop(number));
                let id = id.unwrap();
                self.crops.push(id);
                self.things.push(Some(id.into()));
            }
            Action::Water(choice, speed) => self.crop(choice)?.set_rate(rate(speed)),
            Action::AddAge(choice, span) => self.crop(choice)?.add_age(us(span)).ok()?,
            Action::SetStage(choice, index) => {
                let name = format!("stage {index}");
                self.crop(choice)?.set_stage(&name).ok()?;
            }
            Action::Follow(clock, ref times) => {
                let steps = times.iter().enumerate();
                let steps = steps.map(|(index, &at)| (time_of_day(at), format!("step {index}")));
                let routine = Routine::new().on(DayFilter::new(), steps);
                let id = time.follow_routine(ids[clock], routine, Tag::Routine(number));
                self.things.push(Some(id.unwrap().into()));
            }
            Action::At(clock, span) => {
                self.schedule(clock, When::at(ahead(clock, span)), Tag::Event);
            }
            Action::After(clock, span) => self.schedule(clock, When::after(us(span)), Tag::Event),
            Action::Every(clock, span) => self.schedule(clock, When::every(us(span)), Tag::Event),
            Action::Daily(clock, at) => {
                let rule = Recurrence::daily(time_of_day(at));
                self.schedule(clock, When::each(rule), Tag::Daily);
            }
            Action::Reschedule(choice, span) => {
                let id = self.pick(choice, |tag| matches!(tag, Tag::Event(_)))?;
                let at = ahead(self.index(id.clock()), span);
                self.time.reschedule(id, at).unwrap();
            }
            Action::Cancel(choice) => {
                let id = self.pick(choice, |_| true)?;
                assert!(self.time.cancel(id));
            }
            Action::Latest(clock, span) => {
                let rule = Recurrence::every(us(span));
                let when = if self.unfolds {
                    When::each
                } else {
                    When::latest
                };
                self.schedule(clock, when(rule), Tag::Folded);
            }
            Action::Wait(clock, span) => self.schedule(clock, When::after(us(span)), Tag::Wait),
            Action::Shares(clock, shares) => {
                let starts = [DAY / 8, DAY / 2].map(time_of_day);
                let shares = shares.map(|it| DayShares::new(starts.into_iter().zip(it)).unwrap());
                self.clock(clock).set_day_shares(shares).unwrap();
            }
            Action::Away(nanos) => time.run_time_away_for(Duration::from_nanos(nanos)).unwrap(),
            Action::IgnoreListeners(bits) => self.unheard_listeners = bits,
            Action::IgnoreEvents(clock, is_unheard) => {
                self.unheard_events.retain(|&id| id != ids[clock]);
                self.unheard_events.extend(is_unheard.then_some(ids[clock]));
            }
        }
        Some(())
    }

    fn pull(&mut self) -> Option<Fired<Tag>> {
        if self.is_due_first
            && let Some(fired) = self.time.next_due_event().unwrap()
        {
            self.tally.count("due already");
            return Some(fired);
        }
        if self.unheard_listeners == 0 && self.unheard_events.is_empty() {
            return self.time.next_event().unwrap();
        }
        let fired = self.time.next_heard_event(|clock, topic| match topic {
            Topic::Listener(Tag::Listener(number) | Tag::Minute(number)) => {
                self.unheard_listeners >> number & 1 == 0
            }
            _ => !self.unheard_events.contains(&clock),
        });
        fired.unwrap()
    }
}

impl Game for Real {
    fn frame(&mut self, nanos: u64) {
        self.time.process(Duration::from_nanos(nanos)).unwrap();
        self.is_in_handler = false;
        self.perhaps_save(None);
    }

    fn next(&mut self) -> Option<Heard> {
        let fired = self.pull();
        let readings = self.readings();
        let last = std::mem::replace(&mut self.last_readings, readings);
        let is_forwards = last.iter().zip(readings).all(|(&last, now)| last <= now);
        assert!(is_forwards, "a clock ran back: {last:?} to {readings:?}");
        self.is_in_handler = fired.is_some();
        self.perhaps_save(fired.as_ref().map(|fired| *fired.payload()));
        let fired = fired?;
        let (clock, at) = (self.index(fired.clock()), fired.at().as_micros());
        // Only an event that its clock has not moved to bring may be of another moment: of the
        // past, or one that a rule was owed when the clock jumped back.
        let is_owed = self.has_jumped_back[clock] && matches!(fired.payload(), Tag::Daily(_));
        let is_late = readings[clock] == last[clock] && (at < last[clock] || is_owed);
        assert!(
            at == readings[clock] || is_late,
            "{fired:?} came at {readings:?}, after {last:?}"
        );
        Some(Heard {
            tag: *fired.payload(),
            clock,
            at,
            name: fired.name().map(str::to_owned),
            loops: fired.loops(),
            missed: fired.missed(),
            is_early: fired.is_early(),
            readings,
        })
    }

    fn act(&mut self, action: &Action) -> bool {
        let before = self.time.clone();
        let is_done = self.try_act(action).is_some();
        assert!(is_done || self.time == before, "{action:?} failed half-way");
        self.tally
            .count(if is_done { action.kind() } else { "refused" });
        self.perhaps_save(None);
        is_done
    }

    fn readings(&self) -> [i64; CLOCKS] {
        let mut clocks = self.time.clocks();
        std::array::from_fn(|_| clocks.next().unwrap().2.now().as_micros())
    }
}
