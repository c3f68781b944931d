use std::hash::Hasher;

use clock_host::{
    Age, CatchUp, ClockId, ClockPacing, DayShares, DriveMode, Due, Effect, EventId, FixedStep,
    GameCalendar, GameClock, HoursTime, Micros, Rate, Recurrence, Scheduler, SpeedEffects, Step,
    TimeHost, Timestamp,
};
use serde::{Deserialize, Serialize};

use crate::{Input, Result};

/// How many steps, which GGRS calls frames, make a second.
pub const STEPS_PER_SECOND: u32 = 60;

const MORNING: HoursTime = HoursTime::new(6, 0, 0);
const EVENING: HoursTime = HoursTime::new(18, 0, 0);
const PAUSE_NAMES: [&str; 2] = ["player 0", "player 1"];

/// Everything that a rollback must restore. A clone is a snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// Numbers the steps and gives their lengths, which differ by a microsecond.
    pub steps: FixedStep,
    /// The step after which the game is over.
    pub last_step: u64,
    /// Holds the world's clock.
    pub host: TimeHost,
    /// The world's clock.
    pub world: ClockId,
    /// The pending events.
    pub agenda: Scheduler<Event>,
    /// The crop in the field.
    pub crop: Age,
    /// The event at which it is ripe.
    pub ripe: EventId,
    /// Slows the action after a howl, while the calendar runs on.
    pub effects: SpeedEffects,
    /// How long the action has run, at the speed of those effects.
    pub action_time: Micros,
    /// How many crops have ripened.
    pub harvests: u32,
}

/// What can happen in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// Each morning, when a trampled crop recovers.
    Dawn,
    /// A crop is harvested, and the next is planted.
    Ripe,
    /// Wakes the sleepers, and tramples the crop.
    Wolf,
}

/// An event that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Logged {
    /// The step that delivered it, counting from 1.
    pub step: u64,
    /// When it was due.
    pub at: Timestamp,
    /// What it was.
    pub event: Event,
}

impl Game {
    /// A game of `last_step` steps, in which ten game minutes take seven seconds on average, and
    /// nights pass faster than days.
    ///
    /// # Errors
    /// If the library refuses one of the settings here.
    pub fn new(last_step: u64) -> Result<Self> {
        let steps = FixedStep::from_hz(STEPS_PER_SECOND)?;
        let calendar = GameCalendar::four_seasons();
        let mut host = TimeHost::new();
        host.set_drive_mode(DriveMode::Manual);
        host.set_pacing(ClockPacing::new(Rate::new(600, 7)?));
        let world = host.add_clock("world", GameClock::new(calendar.clone()))?;

        host[world].set_day_shares(Some(DayShares::new([(MORNING, 7), (EVENING, 3)])?))?;

        let now = host[world].now();
        let mut agenda = Scheduler::new(calendar);
        agenda.schedule_every(now, Recurrence::daily(MORNING), CatchUp::Each, Event::Dawn)?;
        agenda.schedule_every(
            now,
            Recurrence::every(Micros::from_secs(31 * 3600)),
            CatchUp::Each,
            Event::Wolf,
        )?;
        let ripe = agenda.schedule_at(now + growing_time(0), Event::Ripe);
        Ok(Self {
            steps,
            last_step,
            host,
            world,
            agenda,
            crop: Age::new(now),
            ripe,
            effects: SpeedEffects::new(),
            action_time: Micros::ZERO,
            harvests: 0,
        })
    }

    /// Runs one step, unless the game is over, and adds its events to `log`.
    ///
    /// # Errors
    /// If the clock would overflow.
    pub fn step(&mut self, inputs: [Input; 2], log: &mut Vec<Logged>) -> Result<()> {
        if self.steps.step_count() == self.last_step {
            return Ok(());
        }
        let step = self.steps.step()?;

        for (input, name) in inputs.iter().zip(PAUSE_NAMES) {
            if input.pause {
                self.host.pause(name)
            } else {
                self.host.resume(name)
            }
        }
        self.host[self.world].set_speed_multiplier(inputs[0].speed.rate() * inputs[1].speed.rate());
        self.action_time += self.effects.scale(step.delta())?;

        let mut frame = self.host.begin_engine_delta(step.delta())?;
        while let Some(due) = self
            .host
            .next_event(&mut frame, self.world, &mut self.agenda)?
        {
            log.push(self.handle(due, step)?);
        }
        if inputs.iter().any(|input| input.sleep) {
            self.sleep(step, log)?;
        }
        Ok(())
    }

    /// Skips to the morning, or to a howl before it.
    fn sleep(&mut self, step: Step, log: &mut Vec<Logged>) -> Result<()> {
        let mut until = self.host[self.world].date_time().next_time(MORNING)?;
        while let Some(due) = self.agenda.pop_due(until) {
            self.host[self.world].advance_to(due.at())?;
            if *due.payload() == Event::Wolf {
                until = due.at();
            }
            log.push(self.handle(due, step)?);
        }
        Ok(self.host[self.world].advance_to(until)?)
    }

    fn handle(&mut self, due: Due<Event>, step: Step) -> Result<Logged> {
        let (at, event) = (due.at(), due.into_payload());
        match event {
            Event::Dawn => self.crop.set_rate(at, Rate::ONE)?,
            Event::Ripe => {
                self.harvests += 1;
                self.crop.set(at, Micros::ZERO)?;
            }
            Event::Wolf => {
                self.crop.set_rate(at, Rate::new(1, 3)?)?;
                self.effects.clear();
                let fright = Effect::new(Rate::new(1, 5)?).hold(Micros::from_millis(80));
                self.effects
                    .add(fright.ease_out(Micros::from_millis(500)))?;
            }
        }
        self.agenda.cancel(self.ripe);
        if let Some(ripe_at) = self.crop.when(growing_time(self.harvests)) {
            self.ripe = self.agenda.schedule_at(ripe_at, Event::Ripe);
        }
        Ok(Logged {
            step: step.index(),
            at,
            event,
        })
    }

    /// FNV-1a of the save's bytes. `Hash` would not do: what it feeds a hasher varies with platform
    /// and compiler.
    ///
    /// # Errors
    /// If postcard cannot write the game.
    pub fn checksum(&self) -> Result<u64> {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&postcard::to_allocvec(self)?);
        Ok(hasher.finish())
    }
}

/// The age at which the crop after so many harvests is ripe.
fn growing_time(harvests: u32) -> Micros {
    Micros::from_secs(600) * i64::from(1 + harvests % 7)
}
