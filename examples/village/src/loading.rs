//! Bringing a saved village up to today's settings and time.

use std::time::Duration;

use anyhow::{Result, ensure};
use clock_host::{HostSettings, Rate, Report};

use crate::event::Event;
use crate::field::{self, CROPS};
use crate::game::Village;
use crate::pace;
use crate::town::{self, SHOP};

/// The most real time that a load credits: five days at the built-in pacing.
pub(crate) const LONGEST_AWAY: Duration = Duration::from_mins(4);

impl Village {
    /// Becomes `saved`, under today's settings and as of `wall_clock`. Returns the real time
    /// credited.
    pub(crate) fn load(
        &mut self,
        mut saved: Self,
        settings: &HostSettings,
        wall_clock: Duration,
    ) -> Result<Duration> {
        // The village saves only between frames.
        ensure!(!saved.time.is_time_owed(), "it still owes time");
        ensure!(
            saved.time.next_due_event()?.is_none(),
            "its clock is ahead of its events"
        );

        // A copy takes the load, so that a failure further down changes nothing.
        let mut time = self.time.clone();
        let report = time.load(saved.time, settings)?;
        let mut loaded = Self { time, ..saved };

        // Time away passes at normal speed, and a new pacing may leave no room for the saved one.
        let speed = loaded.time.fast_forward();
        loaded.time.set_fast_forward(Rate::ONE);
        loaded.check()?;
        pace::change(&mut loaded.time, speed);

        loaded.note_report(&report)?;
        loaded.time.run_time_away(wall_clock, LONGEST_AWAY)?;
        let away = loaded.time.time_away_left();
        loaded.run()?;
        *self = loaded;
        Ok(away)
    }

    /// The library checks that a timekeeper is sound. This checks that it holds a village.
    pub(crate) fn check(&self) -> Result<()> {
        ensure!(
            self.time.clock_id("world") == Some(self.time.main_id()),
            "the village needs its first clock to be named \"world\""
        );
        SHOP.bind(self.clock().calendar())?;
        town::millers_walk(&self.time)?;
        for (crop, _) in CROPS {
            field::ripe_age(&self.time, crop)?;
            let rate = field::growth(&self.time, crop)?.rate();
            ensure!(rate <= Rate::ONE, "its {crop} grow too fast");
        }
        // A day on a copy finds a flood of events before it can stall the game.
        let mut trial = self.clone();
        trial
            .time
            .run_time_away_for(pace::day_length(&self.time)?)?;
        trial.run()
    }

    fn note_report(&mut self, report: &Report<Event>) -> Result<()> {
        for moved in report.moved_dates() {
            let before = moved.before().format("%B %-d %R")?;
            self.note(format!("The new calendar has no {before}."))?;
        }
        for ended in report.called_off() {
            self.note(format!("The new calendar has no {:?}.", ended.payload()))?;
        }
        Ok(())
    }
}
