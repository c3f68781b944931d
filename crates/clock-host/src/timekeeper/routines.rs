//! Following routines.

use alloc::string::String;
use alloc::sync::Arc;

use clock_calendar::Routine;
use clock_core::Timestamp;

use super::Timekeeper;
use super::events::not_there;
use super::growing::Choice;
use crate::agenda::routines::{Follower, RoutineTable};
use crate::error::Error;
use crate::host::clock_table::ClockId;
use crate::ids::RoutineId;
use crate::scheduler::event::EventId;

/// A routine, or the name of one in the settings, for [`Timekeeper::follow_routine`]. A patch
/// reaches only those that are named.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RoutineRef(Choice<Routine<String>>);

impl From<Routine<String>> for RoutineRef {
    fn from(routine: Routine<String>) -> Self {
        Self(Choice::Given(routine))
    }
}

impl From<&Routine<String>> for RoutineRef {
    fn from(routine: &Routine<String>) -> Self {
        routine.clone().into()
    }
}

impl From<&str> for RoutineRef {
    fn from(name: &str) -> Self {
        Self(Choice::Named(name.into()))
    }
}

/// Routines.
impl<E> Timekeeper<E> {
    /// Has someone follow `routine` on `clock`, until you [`cancel`](Self::cancel) it. `payload` is
    /// delivered as each later step begins, with the step's [name](crate::Fired::name). If a jump or
    /// a patch puts another step in force, that comes at once.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, if the settings have no routine of this name, or
    /// if the routine does not fit the clock's calendar.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::from_toml(
    ///     "routines.baker = [{ steps = [['5:00', 'bakery'], ['15:00', 'home']] }]
    ///      routines.rain = [{ steps = [['0:00', 'tavern']] }]",
    /// )?)?;
    /// let baker = time.follow_routine(time.main_id(), "baker", "Bo")?;
    /// assert_eq!(time.routine(baker)?.step(), "home");
    ///
    /// time.run_for(6.hours())?;
    /// assert_eq!(time.next_event()?.ok_or("no step")?.name(), Some("bakery"));
    /// time.set_routine(baker, "rain")?;
    /// assert_eq!(time.next_event()?.ok_or("no step")?.name(), Some("tavern"));
    /// assert_eq!(time.routines(baker.clock())?.count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn follow_routine(
        &mut self,
        clock: ClockId,
        routine: impl Into<RoutineRef>,
        payload: E,
    ) -> Result<RoutineId, Error> {
        self.add_follower(clock, None, routine.into(), payload)
    }

    /// Follows a routine as [`follow_routine`](Self::follow_routine) does, for something that is not
    /// saved, such as a node of a scene. It leaves no trace in a save, and a [`load`](Self::load)
    /// drops it. Its steps come after the other steps of their moment.
    ///
    /// # Errors
    /// As [`follow_routine`](Self::follow_routine).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan};
    ///
    /// let settings = HostSettings::from_toml("routines.lamp = [{ steps = [['19:00', 'lit']] }]")?;
    /// let mut time = Timekeeper::new(&settings)?;
    /// let lamp = time.watch_routine(time.main_id(), "lamp", ())?;
    /// assert_eq!(time, Timekeeper::new(&settings)?);
    ///
    /// time.run_for(1.days())?;
    /// assert_eq!(time.next_event()?.ok_or("no step")?.routine(), Some(lamp));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn watch_routine(
        &mut self,
        clock: ClockId,
        routine: impl Into<RoutineRef>,
        payload: E,
    ) -> Result<RoutineId, Error> {
        let id = self.new_unsaved_id();
        self.add_follower(clock, Some(id), routine.into(), payload)
    }

    fn add_follower(
        &mut self,
        clock: ClockId,
        unsaved_id: Option<EventId>,
        routine: RoutineRef,
        payload: E,
    ) -> Result<RoutineId, Error> {
        let table = self.routine_table(clock, unsaved_id, routine)?;
        self.edit(clock, |clock, agenda| {
            let id = unsaved_id.unwrap_or_else(|| agenda.events.new_id());
            let follower = Follower {
                next: table.next_after(clock.now),
                table,
                payload,
            };
            agenda.routines_of_mut(id).followers.push(id, follower);
            Ok(RoutineId(agenda.id(id)))
        })
    }

    /// Has someone go on by another routine. If its present step is another, that comes at once.
    ///
    /// # Errors
    /// As [`follow_routine`](Self::follow_routine), or if the routine was ended.
    pub fn set_routine(
        &mut self,
        id: RoutineId,
        routine: impl Into<RoutineRef>,
    ) -> Result<(), Error>
    where
        E: Clone,
    {
        self.routine(id)?;
        let table = self.routine_table(id.clock(), Some(id.event()), routine.into())?;
        let is_due = self.edit(id.clock(), |clock, agenda| {
            let routines = agenda.routines_of_mut(id.event());
            let owed = routines.owed.len();
            routines.change(id.event(), table, clock.now);
            Ok(routines.owed.len() > owed)
        })?;
        if is_due {
            self.note_due_at_once();
        }
        Ok(())
    }

    /// Returns a routine that is followed, to read its step.
    ///
    /// # Errors
    /// Returns an error if the routine was ended, or its clock was removed.
    pub fn routine(&self, id: RoutineId) -> Result<FollowedRoutine<'_, E>, Error> {
        let (clock, agenda) = self.parts(id.clock())?;
        let follower = agenda.routines_of(id.event()).followers.get(id.event());
        Ok(FollowedRoutine {
            id,
            follower: follower.ok_or_else(|| not_there("routine", id.event()))?,
            now: clock.now,
        })
    }

    /// Returns the routines that are followed on `clock`, the oldest first, and then the watched.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    pub fn routines(
        &self,
        clock: ClockId,
    ) -> Result<impl Iterator<Item = FollowedRoutine<'_, E>>, Error> {
        let (clock, agenda) = self.parts(clock)?;
        let followers = (agenda.routines.followers.iter()).chain(agenda.watched.followers.iter());
        Ok(followers.map(|(id, follower)| FollowedRoutine {
            id: RoutineId(agenda.id(id)),
            follower,
            now: clock.now,
        }))
    }

    /// Returns the routine that has this name, in any letter case, in the settings that the game is
    /// played under.
    ///
    /// # Errors
    /// Returns an error if the settings have no such routine.
    ///
    /// # Examples
    /// ```
    /// # use clock_host::*;
    /// let settings = HostSettings::from_toml("routines.cook = [{ steps = [['5:00', 'oven']] }]")?;
    /// let mut time = Timekeeper::new(&settings)?;
    /// let id = time.follow_routine(time.main_id(), "Cook", ())?;
    /// assert_eq!(time.routine(id)?.routine(), time.named_routine("COOK")?);
    /// assert_eq!(time.routine(id)?.routine_name(), Some("cook"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn named_routine(&self, name: &str) -> Result<&Routine<String>, Error> {
        Ok(self.played.names.routines.find(name, "routine")?.1)
    }

    /// The table for the follower `id`, or with none, for a new one that is saved.
    fn routine_table(
        &mut self,
        clock: ClockId,
        id: Option<EventId>,
        routine: RoutineRef,
    ) -> Result<Arc<RoutineTable>, Error> {
        let index = self.index_of(clock)?;
        let (name, routine) = match &routine.0 {
            Choice::Given(routine) => (None, routine),
            Choice::Named(name) => {
                let (name, routine) = self.played.names.routines.find(name, "routine")?;
                (Some(name), routine)
            }
        };
        let agenda = self.lanes[index].agenda_mut(clock)?;
        let calendar = agenda.events.calendar.clone();
        let routines = match id {
            Some(id) => agenda.routines_of_mut(id),
            None => &mut agenda.routines,
        };
        routines.table(name, routine, &calendar, None)
    }
}

/// A routine that someone follows, as it is now. [`Timekeeper::follow_routine`] has an example.
#[derive(Debug)]
pub struct FollowedRoutine<'a, E> {
    id: RoutineId,
    follower: &'a Follower<E>,
    now: Timestamp,
}

impl<'a, E> FollowedRoutine<'a, E> {
    /// Returns its id.
    pub const fn id(&self) -> RoutineId {
        self.id
    }

    /// Returns the step in force. It is empty if that would have begun before the first timestamp.
    pub fn step(&self) -> &'a str {
        self.follower
            .table
            .step_at(self.now)
            .map_or("", |step| step)
    }

    /// Returns when the step in force began by the routine's plans, even if nobody followed it then.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Micros, Timekeeper, Timestamp};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::from_toml(
    ///     "routines.guard = [{ steps = [['6:00', 'bed'], ['22:00', 'gate']] }]",
    /// )?)?;
    /// let id = time.follow_routine(time.main_id(), "guard", ())?;
    /// let hour = |hour: i64| Some(Timestamp::EPOCH + Micros::from_secs(hour * 3_600));
    ///
    /// let guard = time.routine(id)?;
    /// assert_eq!((guard.step_start(), guard.next_change()), (hour(-2), hour(6)));
    /// assert_eq!((guard.step(), guard.progress(), guard.next_step()), ("gate", 0.25, Some("bed")));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn step_start(&self) -> Option<Timestamp> {
        Some(self.follower.table.bound.current_step(self.now)?.starts())
    }

    /// Returns when the next step begins, or `None` if no timestamp reaches it.
    pub fn next_change(&self) -> Option<Timestamp> {
        (self.follower.next.filter(|&next| next > self.now))
            .or_else(|| self.follower.table.next_after(self.now))
    }

    /// Returns the step that begins at [`next_change`](Self::next_change).
    pub fn next_step(&self) -> Option<&'a str> {
        Some(self.follower.table.step_at(self.next_change()?)?)
    }

    /// Returns how much of the step in force has passed, from 0 to 1, for drawing. A step that
    /// lacks a start or an end gives 1.
    pub fn progress(&self) -> f64 {
        let Some((start, end)) = self.step_start().zip(self.next_change()) else {
            return 1.0;
        };
        let since_start = |moment: Timestamp| moment.as_micros().abs_diff(start.as_micros()) as f64;
        since_start(self.now) / since_start(end)
    }

    /// Returns the routine's plans.
    pub fn routine(&self) -> &'a Routine<String> {
        &self.follower.table.routine
    }

    /// Returns the name that its routine has in the settings, if it is followed by that.
    pub fn routine_name(&self) -> Option<&'a str> {
        self.follower.table.name.as_deref()
    }

    /// Returns the value that its events deliver.
    pub const fn payload(&self) -> &'a E {
        &self.follower.payload
    }
}
