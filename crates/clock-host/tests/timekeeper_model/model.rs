//! A naive timekeeper, from the rules alone: plain lists, linear scans and exact integers.

use crate::dice::Tally;
use crate::script::{Action, CLOCKS, DAY, Fraction, Game, Heard, Tag};

/// Every rate of a script is a whole number of these parts of one.
const PARTS: i64 = 84;

fn parts((over, under): Fraction) -> i64 {
    over * PARTS / under
}

fn div_ceil(over: i64, under: i64) -> i64 {
    (over + under - 1).div_euclid(under)
}

/// The first moment after `now` that is `time` into its day.
fn next_daily(now: i64, time: i64) -> i64 {
    now + 1 + (time - now - 1).rem_euclid(DAY)
}

#[derive(Clone, Copy, Default)]
struct Clock {
    now: i64,
    /// The parts of a microsecond that it has earned beyond `now` and `held`.
    fraction: i64,
    /// What it has still to move in the present microsecond of the host.
    held: i64,
    speed: i64,
    is_paused: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    At,
    After,
    Every(i64),
    Daily(i64),
}

struct Crop {
    lengths: Vec<i64>,
    then: Option<usize>,
    /// In parts of a microsecond.
    age: i64,
    rate: i64,
    /// The stage that it was last put in or told of, and the next to be told. They count on
    /// through the loops.
    entered: usize,
    next: usize,
}

impl Crop {
    /// The place in the list, the loops before, and the age at the start of the `nth` stage.
    fn stage(&self, nth: usize) -> Option<(usize, u64, i64)> {
        let (mut index, mut loops, mut start) = (0, 0, 0);
        for _ in 0..nth {
            start += self.lengths.get(index)? * PARTS;
            index += 1;
            if let Some(then) = self.then.filter(|_| index == self.lengths.len()) {
                (index, loops) = (then, loops + 1);
            }
        }
        Some((index, loops, start))
    }

    fn set_age(&mut self, age: i64) {
        self.age = age;
        let has_begun = |nth: &usize| self.stage(*nth).is_some_and(|stage| stage.2 <= age);
        let nth = (0..).take_while(has_begun).last().unwrap();
        if nth != self.entered {
            (self.entered, self.next) = (nth, nth);
        }
    }
}

struct Routine {
    times: Vec<i64>,
    at: i64,
}

impl Routine {
    fn step_at(&self, now: i64) -> usize {
        let begun = self.times.iter().rposition(|&t| t <= now.rem_euclid(DAY));
        begun.unwrap_or(self.times.len() - 1)
    }

    fn next_after(&self, now: i64) -> i64 {
        let starts = self.times.iter().map(|&time| next_daily(now, time));
        starts.min().unwrap()
    }
}

enum What {
    Event(i64, Rule),
    Crop(Crop),
    Routine(Routine),
    /// A sleep that was cut short, and is still to be told.
    Woke(i64, bool),
    Over,
}

struct Thing {
    clock: usize,
    what: What,
}

/// What a rule or a routine was due when its clock jumped, or a step that the jump has brought.
#[derive(Clone, Copy)]
struct Owed {
    number: usize,
    at: i64,
    step: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Run {
    Turn { left: i64 },
    Sleep { clock: usize, until: i64 },
    Skip { clock: usize, until: i64 },
}

#[derive(Default)]
pub(crate) struct Model {
    clocks: [Clock; CLOCKS],
    /// All that was ever made. Sleeps, skips and turns take a place too, which is their number.
    things: Vec<Thing>,
    owed: Vec<Owed>,
    /// In the order of spending. Frame time comes after them all.
    runs: Vec<(usize, Run)>,
    /// The `runs` that this moment's handlers have asked for.
    asked: Vec<usize>,
    handler: Option<usize>,
    nanos: i64,
    /// Game time that frames have earned beyond the last whole microsecond.
    carry: i64,
    pacing: Fraction,
    fast_forward: i64,
    is_paused: bool,
    pub(crate) tally: Tally,
}

impl Model {
    pub(crate) fn new(pacing: Fraction) -> Self {
        let clock = Clock {
            speed: PARTS,
            ..Clock::default()
        };
        Self {
            clocks: [clock; CLOCKS],
            pacing,
            fast_forward: PARTS,
            ..Self::default()
        }
    }

    /// The time, the rank of its kind and the number of what comes next on `clock`.
    fn first_on(&self, clock: usize) -> Option<(i64, u8, usize)> {
        let now = self.clocks[clock].now;
        let things = self.things.iter().enumerate();
        let things = things.filter(|(_, thing)| thing.clock == clock);
        let things = things.filter_map(|(number, thing)| match &thing.what {
            What::Event(at, _) => Some((*at, 0, number)),
            What::Crop(crop) => match crop.stage(crop.next)?.2 - crop.age {
                ..=0 => Some((now, 1, number)),
                _ if crop.rate == 0 => None,
                lacking => Some((now + div_ceil(lacking, crop.rate), 1, number)),
            },
            What::Routine(routine) => Some((routine.at, 3, number)),
            What::Woke(at, _) => Some((*at, 4, number)),
            What::Over => None,
        });
        let ends = self.runs.iter().filter_map(|&(number, run)| match run {
            Run::Sleep { clock: on, until } | Run::Skip { clock: on, until } if on == clock => {
                Some((until, 4, number))
            }
            _ => None,
        });
        let owed = self.owed.iter();
        let owed = owed.filter(|owed| self.things[owed.number].clock == clock);
        let step = owed.clone().find(|owed| owed.step.is_some());
        let step = step.map(|owed| (now, 2, owed.number));
        let rents = owed.filter(|owed| owed.step.is_none());
        let rents = rents.map(|owed| (owed.at.min(now), 0, owed.number));
        things.chain(ends).chain(step).chain(rents).min()
    }

    /// Moves `clock` through what it is held back from, as far as the first thing on it.
    fn release(&mut self, clock: usize) {
        let Clock { now, held, .. } = self.clocks[clock];
        let room = self.first_on(clock).map_or(held, |first| first.0 - now);
        let span = room.clamp(0, held);
        self.clocks[clock].now += span;
        self.clocks[clock].held -= span;
        for thing in self.things.iter_mut().filter(|thing| thing.clock == clock) {
            if let What::Crop(crop) = &mut thing.what {
                crop.age += span * crop.rate;
            }
        }
    }

    fn drop_rest_of_step(&mut self, clock: usize) {
        if std::mem::take(&mut self.clocks[clock].held) > 0 {
            self.tally.count("rest of a step dropped");
        }
    }

    fn deliver(&mut self, clock: usize, at: i64, number: usize) -> Option<Heard> {
        let readings = self.readings();
        let mut heard = Heard {
            tag: Tag::Woke(number),
            clock,
            at,
            name: None,
            loops: 0,
            missed: 0,
            is_early: false,
            readings,
        };
        if let Some(place) = self.runs.iter().position(|run| run.0 == number) {
            let was_running = self.running() == Some(number);
            let is_sleep = matches!(self.runs.remove(place).1, Run::Sleep { .. });
            if was_running {
                self.drop_rest_of_step(clock);
            } else {
                self.tally.count("end inside other time");
            }
            self.tally.count(if is_sleep { "woke" } else { "skipped" });
            return is_sleep.then_some(heard);
        }
        if let Some(place) = self.owed.iter().position(|owed| owed.number == number) {
            let owed = self.owed.remove(place);
            self.tally.count("owed through a jump");
            match owed.step {
                Some(step) => {
                    (heard.tag, heard.name) = (Tag::Routine(number), Some(format!("step {step}")));
                }
                None => (heard.tag, heard.at) = (Tag::Daily(number), owed.at),
            }
            return Some(heard);
        }
        let what = &mut self.things[number].what;
        match what {
            What::Event(due, rule) => {
                heard.tag = Tag::Event(number);
                let is_late = at < readings[clock];
                self.tally.count(if is_late { "late" } else { "event" });
                match *rule {
                    Rule::At | Rule::After => *what = What::Over,
                    Rule::Every(span) => *due += span,
                    Rule::Daily(time) => {
                        (heard.tag, *due) = (Tag::Daily(number), next_daily(at, time))
                    }
                }
            }
            What::Crop(crop) => {
                let (index, loops, _) = crop.stage(crop.next).unwrap();
                (crop.entered, crop.next) = (crop.next, crop.next + 1);
                (heard.tag, heard.loops) = (Tag::Crop(number), loops);
                heard.name = Some(format!("stage {index}"));
                self.tally.count(if loops > 0 { "loop" } else { "stage" });
            }
            What::Routine(routine) => {
                routine.at = routine.next_after(at);
                heard.tag = Tag::Routine(number);
                heard.name = Some(format!("step {}", routine.step_at(at)));
                self.tally.count("step");
            }
            What::Woke(_, is_early) => {
                heard.is_early = *is_early;
                *what = What::Over;
                self.tally.count("woke early");
            }
            What::Over => unreachable!(),
        }
        Some(heard)
    }

    /// Spends time up to the first microsecond of the host in which something happens. Returns
    /// whether there was any to spend.
    fn spend(&mut self) -> bool {
        let first = self.runs.first().copied();
        let speeds: [i64; CLOCKS] = std::array::from_fn(|index| {
            let clock = self.clocks[index];
            match first {
                Some((_, Run::Skip { clock, .. })) => PARTS * i64::from(clock == index),
                Some((_, Run::Sleep { clock: on, .. })) if on == index => clock.speed,
                _ => clock.speed * i64::from(!clock.is_paused),
            }
        });
        let needs = (0..CLOCKS).filter(|&index| speeds[index] > 0);
        let needs = needs.filter_map(|index| {
            let clock = self.clocks[index];
            let lacking = (self.first_on(index)?.0 - clock.now) * PARTS - clock.fraction;
            Some(div_ceil(lacking, speeds[index]))
        });
        let mut steps = needs.min().unwrap_or(i64::MAX);
        match self.runs.first_mut() {
            Some((_, Run::Turn { left: 0 })) => {
                self.runs.remove(0);
                return true;
            }
            Some((_, Run::Turn { left })) => {
                steps = steps.min(*left);
                *left -= steps;
            }
            Some(_) => {}
            None if self.nanos == 0 || self.is_paused => return false,
            None => {
                let a_nano = self.pacing.0 * self.fast_forward;
                let a_step = self.pacing.1 * PARTS * 1000;
                let most = (self.carry + self.nanos * a_nano) / a_step;
                let nanos = if most < steps {
                    self.nanos
                } else {
                    div_ceil(steps * a_step - self.carry, a_nano)
                };
                steps = steps.min(most);
                self.nanos -= nanos;
                self.carry += nanos * a_nano - steps * a_step;
            }
        }
        for (index, speed) in speeds.into_iter().enumerate() {
            let clock = &mut self.clocks[index];
            let earned = clock.fraction + steps * speed;
            (clock.held, clock.fraction) = (earned / PARTS, earned % PARTS);
            self.release(index);
        }
        true
    }

    fn make(&mut self, clock: usize, what: What) {
        self.things.push(Thing { clock, what });
    }

    fn ask(&mut self, clock: usize, run: Run) {
        let number = self.things.len();
        self.make(clock, What::Over);
        if self.handler.is_some() {
            let earlier = self.runs.iter().filter(|run| self.asked.contains(&run.0));
            let place = earlier.count();
            if place > 0 {
                self.tally.count("asked twice in a moment");
            }
            self.runs.insert(place, (number, run));
            self.asked.push(number);
        } else {
            self.runs.push((number, run));
        }
    }

    fn end_runs(&mut self, ends: impl Fn(usize, Run) -> bool) {
        let running = self.runs.iter().find(|run| Some(run.0) == self.running());
        if running.is_some_and(|run| ends(run.0, run.1)) {
            self.cut_short();
        }
        let ended: Vec<_> = self.runs.extract_if(.., |run| ends(run.0, run.1)).collect();
        for (number, run) in ended {
            if let Run::Sleep { clock, until } = run {
                let now = self.clocks[clock].now;
                self.things[number].what = What::Woke(now, now < until);
            }
        }
    }

    /// The run that the present moment lies in, or `None` for frame time.
    fn running(&self) -> Option<usize> {
        let mut numbers = self.runs.iter().map(|run| run.0);
        numbers.find(|number| !self.asked.contains(number))
    }

    fn cut_short(&mut self) {
        if let Some(clock) = self.handler {
            self.drop_rest_of_step(clock);
        }
    }

    fn stop(&mut self, clock: usize) {
        if self.handler == Some(clock) {
            self.drop_rest_of_step(clock);
        }
    }

    fn jump(&mut self, clock: usize, by: i64) {
        self.end_runs(|_, run| {
            matches!(run, Run::Sleep { clock: on, .. } | Run::Skip { clock: on, .. } if on == clock)
        });
        let from = self.clocks[clock].now;
        let now = from + by;
        (self.clocks[clock].now, self.clocks[clock].held) = (now, 0);
        let things = self.things.iter_mut().enumerate();
        for (number, thing) in things.filter(|(_, thing)| thing.clock == clock) {
            let mut owe = |at, step| self.owed.push(Owed { number, at, step });
            match &mut thing.what {
                What::Event(at, Rule::After | Rule::Every(_)) | What::Woke(at, _) => *at += by,
                What::Event(at, Rule::Daily(time)) => {
                    if *at <= from {
                        owe(*at, None);
                    }
                    *at = next_daily(now, *time);
                }
                What::Routine(routine) => {
                    if routine.at <= from {
                        owe(now, Some(routine.step_at(from)));
                    }
                    if routine.step_at(now) != routine.step_at(from) {
                        owe(now, Some(routine.step_at(now)));
                    }
                    routine.at = routine.next_after(now);
                }
                _ => {}
            }
        }
    }

    /// One of the things that are still there, and that `fits`.
    fn pick(&mut self, choice: usize, fits: fn(&What) -> bool) -> Option<&mut Thing> {
        let count = self.things.iter().filter(|it| fits(&it.what)).count();
        let mut things = self.things.iter_mut().filter(|it| fits(&it.what));
        things.nth(choice.checked_rem(count)?)
    }

    fn crop(&mut self, choice: usize) -> Option<&mut Crop> {
        match &mut self.pick(choice, |it| matches!(it, What::Crop(_)))?.what {
            What::Crop(crop) => Some(crop),
            _ => None,
        }
    }

    fn try_act(&mut self, action: &Action) -> Option<()> {
        let now = self.readings();
        match *action {
            Action::Speed(clock, rate) => {
                self.clocks[clock].speed = parts(rate);
                if rate.0 == 0 {
                    self.stop(clock);
                    self.end_runs(
                        |_, run| matches!(run, Run::Sleep { clock: on, .. } if on == clock),
                    );
                }
            }
            Action::FastForward(rate) => self.fast_forward = parts(rate),
            Action::PauseClock(clock) if self.clocks[clock].is_paused => {}
            Action::PauseClock(clock) => {
                self.clocks[clock].is_paused = true;
                self.stop(clock);
            }
            Action::ResumeClock(clock) => self.clocks[clock].is_paused = false,
            Action::PauseHost => {
                self.is_paused = true;
                if self.handler.is_some() {
                    self.nanos = 0;
                    if self.running().is_none() {
                        self.cut_short();
                    }
                }
            }
            Action::ResumeHost => self.is_paused = false,
            Action::Sleep(_, ..0) | Action::Skip(_, ..0) | Action::Turn(..0) => return None,
            Action::Sleep(clock, _) if self.clocks[clock].speed == 0 => return None,
            Action::Sleep(clock, span) => {
                let until = now[clock] + span;
                self.ask(clock, Run::Sleep { clock, until });
            }
            Action::Skip(clock, span) => {
                let until = now[clock] + span;
                self.ask(clock, Run::Skip { clock, until });
            }
            Action::Turn(0) => self.make(0, What::Over),
            Action::Turn(left) => self.ask(0, Run::Turn { left }),
            Action::Interrupt => {
                if let Some(&(first, _)) = self.runs.first() {
                    self.tally.count("interrupted");
                    self.end_runs(|number, _| number == first);
                }
            }
            Action::Jump(_, 0) => {}
            Action::Jump(clock, by) => self.jump(clock, by),
            Action::Grow(clock, ref lengths, then) => {
                let crop = Crop {
                    lengths: lengths.clone(),
                    then,
                    age: 0,
                    rate: PARTS,
                    entered: 0,
                    next: 1,
                };
                self.make(clock, What::Crop(crop));
            }
            Action::Water(choice, rate) => self.crop(choice)?.rate = parts(rate),
            Action::AddAge(choice, span) => {
                let crop = self.crop(choice)?;
                match crop.age + span * PARTS {
                    ..0 => return None,
                    age if span < 0 => crop.set_age(age),
                    age => crop.age = age,
                }
            }
            Action::SetStage(choice, index) => {
                let crop = self.crop(choice)?;
                let stage = crop.stage(index).filter(|stage| stage.1 == 0)?;
                crop.set_age(stage.2);
            }
            Action::Follow(clock, ref times) => {
                let mut routine = Routine {
                    times: times.clone(),
                    at: 0,
                };
                routine.at = routine.next_after(now[clock]);
                self.make(clock, What::Routine(routine));
            }
            Action::At(clock, span) => self.make(clock, What::Event(now[clock] + span, Rule::At)),
            Action::After(clock, span) => {
                self.make(clock, What::Event(now[clock] + span, Rule::After));
            }
            Action::Every(clock, span) => {
                self.make(clock, What::Event(now[clock] + span, Rule::Every(span)));
            }
            Action::Daily(clock, time) => {
                let at = next_daily(now[clock], time);
                self.make(clock, What::Event(at, Rule::Daily(time)));
            }
            Action::Reschedule(choice, span) => {
                let is_movable = |it: &What| {
                    matches!(it, What::Event(_, Rule::At | Rule::After | Rule::Every(_)))
                };
                let thing = self.pick(choice, is_movable)?;
                if let What::Event(at, _) = &mut thing.what {
                    *at = now[thing.clock] + span;
                }
            }
            Action::Cancel(choice) => {
                let is_there = |it: &What| !matches!(it, What::Woke(..) | What::Over);
                self.pick(choice, is_there)?.what = What::Over;
                self.owed
                    .retain(|owed| is_there(&self.things[owed.number].what));
            }
            _ => unreachable!("only the laws are played with {action:?}"),
        }
        Some(())
    }
}

impl Game for Model {
    fn frame(&mut self, nanos: u64) {
        self.handler = None;
        if !self.is_paused {
            self.nanos += nanos as i64;
        }
    }

    fn next(&mut self) -> Option<Heard> {
        self.handler = None;
        'scan: loop {
            for clock in 0..CLOCKS {
                self.release(clock);
                let Clock { now, held, .. } = self.clocks[clock];
                if let Some((at, _, number)) = self.first_on(clock).filter(|it| it.0 <= now) {
                    let Some(heard) = self.deliver(clock, at, number) else {
                        continue 'scan;
                    };
                    if held > 0 {
                        self.tally.count("held back");
                    }
                    self.handler = Some(clock);
                    return Some(heard);
                }
            }
            self.asked.clear();
            if !self.spend() {
                return None;
            }
        }
    }

    fn act(&mut self, action: &Action) -> bool {
        let is_done = self.try_act(action).is_some();
        if self.handler.is_some() {
            let kind = if is_done { action.kind() } else { "refused" };
            self.tally.count(kind);
        }
        is_done
    }

    fn readings(&self) -> [i64; CLOCKS] {
        self.clocks.map(|clock| clock.now)
    }
}
