//! Reading the step in force.

use bevy_ecs::entity::Entity;
use clock_host::{ClockId, FollowedRoutine, RoutineId, TimeHost, Timekeeper, Timestamp};

use super::{Choice, RoutineFollower};
use crate::clocks::Clocks;
use crate::entry::Entry;
use crate::error::ClockError;

/// The step that a [`RoutineFollower`] is in. That has an example.
#[derive(Debug)]
pub struct CurrentStep<'a>(Source<'a>);

#[derive(Debug)]
enum Source<'a> {
    Followed(FollowedRoutine<'a, Entry>),
    /// A timekeeper of its own, for a follower that the clocks have not taken on.
    Own(Box<Timekeeper<Entry>>, RoutineId),
}

impl RoutineFollower {
    /// Returns the clock that it goes by.
    pub fn clock(&self, clocks: &Clocks) -> ClockId {
        self.clock_after(self.link.game().as_ref(), clocks)
    }

    /// Returns the step in force, with its start, its progress and what comes next.
    ///
    /// # Errors
    /// Returns an error if its clock was removed, if the settings lack its routine, or if that does
    /// not fit the clock's calendar.
    pub fn step<'a>(&self, clocks: &'a Clocks) -> Result<CurrentStep<'a>, ClockError> {
        if let Some(followed) = self.followed(clocks) {
            return Ok(CurrentStep(Source::Followed(followed)));
        }
        let mut time = Timekeeper::from(TimeHost::new());
        let clock = time.add_clock("own", clocks.clock(self.clock(clocks))?.clone())?;
        let routine = match &self.routine {
            Choice::Given(routine) => routine,
            Choice::Named(name) => clocks.time.named_routine(name)?,
        };
        let id = time.follow_routine(clock, routine, Entry::Routine(Entity::PLACEHOLDER))?;
        Ok(CurrentStep(Source::Own(Box::new(time), id)))
    }
}

impl CurrentStep<'_> {
    /// Returns the step's name.
    pub fn name(&self) -> &str {
        self.read(FollowedRoutine::step)
    }

    /// Returns when the step began by the routine's plans, even if nobody followed it then. It is
    /// `None` only if that would be before the first timestamp.
    pub fn start(&self) -> Option<Timestamp> {
        self.read(FollowedRoutine::step_start)
    }

    /// Returns how much of the step has passed, from 0 to 1, as for a villager who is on the way.
    #[doc(alias = "fraction")]
    pub fn progress(&self) -> f64 {
        self.read(FollowedRoutine::progress)
    }

    /// Returns when the step ends and the next begins, or `None` if no timestamp reaches that.
    pub fn next_change(&self) -> Option<Timestamp> {
        self.read(FollowedRoutine::next_change)
    }

    /// Returns the name of the step that begins at [`next_change`](Self::next_change).
    pub fn next_step(&self) -> Option<&str> {
        self.read(FollowedRoutine::next_step)
    }

    fn read<'s, T>(&'s self, read: impl FnOnce(&FollowedRoutine<'s, Entry>) -> T) -> T {
        match &self.0 {
            Source::Followed(followed) => read(followed),
            Source::Own(time, id) => read(&time.routine(*id).expect("nothing else can end it")),
        }
    }
}
