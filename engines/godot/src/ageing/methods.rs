//! Reading, changing and saving an age.

use clock_host::{CurrentStage, Micros, Timestamp};
use godot::global::Error;
use godot::prelude::*;

use super::AgeingComponent;
use crate::fault::{Fault, Outcome, attempt, error_code, given_span, time_or_none};
use crate::save::Save;
use crate::timeline::ages::Ages;
use crate::timeline::life::Life;

#[godot_api(secondary)]
impl AgeingComponent {
    /// Returns its age in microseconds, which is 0 while it has no clock.
    #[func]
    fn get_age(&mut self) -> i64 {
        self.read(|life, _, now| Some(life.age_at(now).as_micros()))
            .unwrap_or(0)
    }

    /// Returns the name of its stage, or an empty string if it has no stages. Until it has a clock,
    /// it is in the first.
    #[func]
    fn get_stage(&mut self) -> GString {
        let current = self.read(|_, stage, _| Some(GString::from(stage?.name())));
        let first = || {
            Some(
                self.read_stages
                    .as_ref()
                    .ok()?
                    .as_ref()?
                    .names()
                    .next()?
                    .into(),
            )
        };
        current.or_else(first).unwrap_or_default()
    }

    /// Returns the position of its stage in `stages`, from 0, or -1 if it has none.
    #[func]
    fn get_stage_index(&mut self) -> i64 {
        let current = self.read(|_, stage, _| stage?.index().try_into().ok());
        current.unwrap_or(if self.stages.0.is_empty() { -1 } else { 0 })
    }

    /// Returns how much of its stage has passed, from 0 to 1.
    #[func]
    fn get_stage_progress(&mut self) -> f64 {
        self.read(|_, stage, _| Some(stage?.progress()))
            .unwrap_or(0.0)
    }

    /// Returns the timestamp at which its next stage will begin at the present rate, or
    /// `GameClock.NO_TIME` if it is stopped or in a last stage that has no end.
    #[func]
    fn get_next_change(&mut self) -> i64 {
        time_or_none(self.read(|life, stage, _| life.age.when(stage?.next_change()?)))
    }

    /// Makes it exactly `microseconds` old, and emits `stage_changed` if that is in another stage.
    /// It is an error if it has no clock, or the age is negative.
    #[func(gd_self)]
    fn set_age(this: Gd<Self>, microseconds: i64) -> Error {
        error_code("AgeingComponent.set_age", || {
            Self::change_age(this, |_| given_span(microseconds))
        })
    }

    /// Puts it at the start of the stage called `stage`, as when a harvest cuts a plant back, and
    /// emits `stage_changed` if it was in another. It is an error if it has no such stage.
    #[func(gd_self)]
    fn set_stage(this: Gd<Self>, stage: String) -> Error {
        error_code("AgeingComponent.set_stage", || {
            let stages = this.bind().read_stages.clone()?;
            let stages = stages.ok_or_else(|| Fault::argument("it has no stages"))?;
            Self::change_age(this, |ages| Ok(stages.start_of(&stage, ages.units())?))
        })
    }

    /// Returns its age and rate as text, for a spawned node that has no `save_id`. With no clock,
    /// that is an empty string with an error.
    #[func]
    fn save_state(&mut self) -> GString {
        attempt("AgeingComponent.save_state", || {
            Save::AgeingComponentV1(Box::new(self.attached()?.save())).write()
        })
        .unwrap_or_default()
    }

    /// Loads the text from `save_state`, and emits `state_loaded`. Set its clock and load that
    /// first: it has aged by whatever time has passed there since the save. A damaged save is an
    /// error, and changes nothing.
    #[func(gd_self)]
    fn load_state(mut this: Gd<Self>, text: GString) -> Error {
        error_code("AgeingComponent.load_state", || {
            let saved = match Save::read(&text)? {
                Save::AgeingComponentV1(saved) => saved,
                other => return Err(other.misplaced()),
            };
            if !saved.life.began_by(saved.saved_at) {
                return Err(Fault::data("the save's age begins after it was saved"));
            }
            let id = this.instance_id();
            this.bind_mut()
                .attached()?
                .with_ages(|ages, now| ages.load_one(id, now, *saved));
            Self::tell(id, "state_loaded", &[]);
            Ok(())
        })
    }
}

impl AgeingComponent {
    fn read<T>(
        &mut self,
        reading: impl FnOnce(&Life, Option<CurrentStage<'_>>, Timestamp) -> Option<T>,
    ) -> Option<T> {
        let attachment = self.attached().ok()?;
        let id = attachment.id;
        attachment.with_ages(|ages, now| reading(ages.life(id)?, ages.stage(id, now), now))
    }

    fn change_age(mut this: Gd<Self>, new_age: impl FnOnce(&Ages) -> Outcome<Micros>) -> Outcome {
        let id = this.instance_id();
        let news = this.bind_mut().attached()?.with_ages(|ages, now| {
            let age = new_age(ages)?;
            ages.edit(id, now, |growth| growth.life.age.set(now, age))?;
            Outcome::Ok(ages.take_news(id, now))
        })?;
        if let Some(stage) = news {
            Self::tell(id, "stage_changed", vslice![&*stage]);
        }
        Ok(())
    }
}
