use std::hash::Hasher;

use clock_host::{
    Effect, FixedStep, GrowthId, HostSettings, HoursTime, Micros, Rate, Recurrence, SpeedEffects,
    Stages, Step, Timekeeper, Timestamp, ToSpan, When,
};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::input::Input;

/// How many steps, which GGRS calls frames, make a second.
pub const STEPS_PER_SECOND: u32 = 60;

/// Ten game minutes take seven seconds on average, and nights pass faster than days.
const SETTINGS: &str = r#"
pacing = "600/7"

[[clocks]]
name = "world"
calendar = "four_seasons"
day_shares = [{ from = "6:00", share = 7 }, { from = "18:00", share = 3 }]
"#;
const MORNING: HoursTime = HoursTime::new(6, 0, 0);
const PAUSE_NAMES: [&str; 2] = ["player 0", "player 1"];

/// Everything that a rollback must restore. A clone is a snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// Numbers the steps and gives their lengths, which differ by a microsecond.
    pub steps: FixedStep,
    /// The step after which the game is over.
    pub last_step: u64,
    /// The world's clock, its events and what grows on it.
    pub time: Timekeeper<Event>,
    /// The crop in the field.
    pub crop: GrowthId,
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
    /// A game of `last_step` steps.
    ///
    /// # Errors
    /// If the library refuses one of the settings here.
    pub fn new(last_step: u64) -> Result<Self> {
        let mut time = Timekeeper::new(&HostSettings::from_toml(SETTINGS)?)?;
        time.schedule(When::each(Recurrence::daily(MORNING)), Event::Dawn)?;
        time.schedule(When::every(31.hours()), Event::Wolf)?;
        let crop = plant(&mut time, 0)?;
        Ok(Self {
            steps: FixedStep::from_hz(STEPS_PER_SECOND)?,
            last_step,
            time,
            crop,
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
                self.time.pause(name)
            } else {
                self.time.resume(name)
            }
        }
        let speed = inputs[0].speed.rate() * inputs[1].speed.rate();
        let world = self.time.main_id();
        self.time.clock_mut(world)?.set_speed_multiplier(speed);
        self.action_time += self.effects.scale(step.delta())?;

        self.time.run_engine_delta(step.delta())?;
        self.run(step, log)?;
        if inputs.iter().any(|input| input.sleep) {
            let morning = self.time[world].date_time().next_time(MORNING)?;
            self.time.run_until(world, morning)?;
            self.run(step, log)?;
        }
        Ok(())
    }

    /// Spends the time that is owed, from one event to the next.
    fn run(&mut self, step: Step, log: &mut Vec<Logged>) -> Result<()> {
        while let Some(fired) = self.time.next_event()? {
            let (at, event) = (fired.at(), fired.into_payload());
            self.handle(event)?;
            log.push(Logged {
                step: step.index(),
                at,
                event,
            });
        }
        Ok(())
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Dawn => self.time.growth_mut(self.crop)?.set_rate(Rate::ONE),
            Event::Ripe => {
                // Trampled soil slows the next crop too.
                let rate = self.time.growth(self.crop)?.rate();
                self.time.cancel(self.crop);
                self.harvests += 1;
                self.crop = plant(&mut self.time, self.harvests)?;
                self.time.growth_mut(self.crop)?.set_rate(rate);
            }
            Event::Wolf => {
                self.time.interrupt();
                self.time.growth_mut(self.crop)?.set_rate(Rate::new(1, 3)?);
                self.effects.clear();
                let fright = Effect::new(Rate::new(1, 5)?).hold(Micros::from_millis(80));
                self.effects
                    .add(fright.ease_out(Micros::from_millis(500)))?;
            }
        }
        Ok(())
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

/// Plants the crop that follows so many harvests.
fn plant(time: &mut Timekeeper<Event>, harvests: u32) -> Result<GrowthId> {
    let minutes = 10 * i64::from(1 + harvests % 7);
    let stages = Stages::new([("growing", minutes.minutes())], "ripe")?;
    Ok(time.grow(time.main_id(), stages, Event::Ripe)?)
}
