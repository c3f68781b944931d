use std::hash::Hasher;

use clock_host::{
    CatchUp, ClockId, ClockPacing, DriveMode, FixedStep, GameCalendar, GameClock, HoursTime,
    Micros, Rate, Recurrence, Scheduler, TimeHost, Timestamp,
};
use serde::{Deserialize, Serialize};

use crate::{Input, Result};

/// How many steps, which GGRS calls frames, make a second.
pub const STEPS_PER_SECOND: u32 = 60;

const MORNING: HoursTime = HoursTime::new(6, 0, 0);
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
    /// How many crops have ripened.
    pub harvests: u32,
}

/// What can happen in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// Each morning.
    Dawn,
    /// A crop is harvested, and the next is planted.
    Ripe,
    /// Wakes the sleepers.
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
    /// A game of `last_step` steps, in which ten game minutes take seven seconds.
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

        let now = host[world].now();
        let mut agenda = Scheduler::new(calendar);
        agenda.schedule_every(now, Recurrence::daily(MORNING), CatchUp::Each, Event::Dawn)?;
        agenda.schedule_every(
            now,
            Recurrence::every(Micros::from_secs(31 * 3600)),
            CatchUp::Each,
            Event::Wolf,
        )?;
        agenda.schedule_at(now + Micros::from_secs(60), Event::Ripe);
        Ok(Self {
            steps,
            last_step,
            host,
            world,
            agenda,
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
        self.host.drive_engine_delta(step.delta())?;

        let clock = &mut self.host[self.world];
        let sleeping = inputs.iter().any(|input| input.sleep);
        let mut until = if sleeping {
            clock.date_time().next_time(MORNING)?
        } else {
            clock.now()
        };
        while let Some(due) = self.agenda.pop_due(until) {
            clock.advance_to(due.at())?;
            match due.payload() {
                Event::Dawn => {}
                Event::Ripe => {
                    self.harvests += 1;
                    let growing = Micros::from_secs(600) * i64::from(1 + self.harvests % 7);
                    self.agenda.schedule_at(due.at() + growing, Event::Ripe);
                }
                Event::Wolf => until = clock.now(),
            }
            log.push(Logged {
                step: step.index(),
                at: due.at(),
                event: due.into_payload(),
            });
        }
        Ok(clock.advance_to(until)?)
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
