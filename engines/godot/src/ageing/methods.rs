//! Reading, changing and saving an age.

use clock_host::CurrentStage;
use godot::global::Error;
use godot::prelude::*;

use super::AgeingComponent;
use crate::dispatch;
use crate::fault::{NO_TIME, Outcome, attempt, error_code};
use crate::growth::{Handle, count};
use crate::save::Save;
use crate::signals::emission::Emission;

#[godot_api(secondary)]
impl AgeingComponent {
    /// Returns its age in microseconds, which is 0 while it has no clock.
    #[func]
    fn get_age(&mut self) -> i64 {
        self.handle().and_then(|it| it.age()).unwrap_or(0)
    }

    /// Returns the name of its stage, or an empty string if it has no stages. Until it has a clock,
    /// it is in the first.
    #[func]
    fn get_stage(&mut self) -> GString {
        let current = self.read(|stage| GString::from(stage.name()));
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
        let current = self.read(|stage| count(stage.index()));
        current.unwrap_or(if self.stages.0.is_empty() { -1 } else { 0 })
    }

    /// Returns how much of its stage has passed, from 0 to 1.
    #[func]
    fn get_stage_progress(&mut self) -> f64 {
        self.read(|stage| stage.progress()).unwrap_or(0.0)
    }

    /// Returns how many times its stages have gone round, as for a bush that fruits again.
    #[func]
    fn get_loops(&mut self) -> i64 {
        self.read(|stage| count(stage.loops())).unwrap_or(0)
    }

    /// Returns the timestamp at which its next stage will begin at the present rate, or
    /// `GameClock.NO_TIME` if it is stopped or in a last stage that has no end.
    #[func]
    fn get_next_change(&mut self) -> i64 {
        (self.handle().and_then(|it| it.next_change())).unwrap_or(NO_TIME)
    }

    /// Makes it exactly `microseconds` old, and emits `stage_changed` if that is in another stage.
    /// It is an error if it has no clock, or the age is negative.
    #[func(gd_self)]
    fn set_age(mut this: Gd<Self>, microseconds: i64) -> Error {
        let handle = this.bind_mut().handle();
        error_code("AgeingComponent.set_age", || handle?.set_age(microseconds))
    }

    /// Puts it at the start of the stage called `stage`, as when a harvest cuts a plant back, and
    /// emits `stage_changed` if it was in another. It is an error if it has no such stage.
    #[func(gd_self)]
    fn set_stage(mut this: Gd<Self>, stage: String) -> Error {
        let handle = this.bind_mut().handle();
        error_code("AgeingComponent.set_stage", || handle?.set_stage(&stage))
    }

    /// Returns its age and rate as text, for a spawned node that has no `save_id`. With no clock,
    /// that is an empty string with an error.
    #[func(gd_self)]
    fn save_state(mut this: Gd<Self>) -> GString {
        attempt("AgeingComponent.save_state", || {
            Save::AgeingComponentV1(Box::new(this.bind_mut().attached()?.save()?)).write()
        })
        .unwrap_or_default()
    }

    /// Loads the text from `save_state`, and emits `state_loaded`. Set its clock and load that
    /// first: it has aged by whatever time has passed there since the save. A damaged save is an
    /// error, and changes nothing.
    #[func(gd_self)]
    fn load_state(mut this: Gd<Self>, text: GString) -> Error {
        error_code("AgeingComponent.load_state", || {
            let saved = Save::read_age(&text)?;
            this.bind_mut().attached()?.load(saved, true)?;
            let loaded = Emission::new(this.instance_id(), "state_loaded", &[]);
            dispatch::announce([loaded], None)
        })
    }
}

impl AgeingComponent {
    fn handle(&mut self) -> Outcome<Handle> {
        Ok(self.attached()?.handle.clone())
    }

    fn read<T>(&mut self, read: impl FnOnce(CurrentStage<'_>) -> T) -> Option<T> {
        self.attached().ok()?.handle.stage(read).ok()?
    }
}
