//! The resource that holds the clocks and their events.

pub(crate) mod agenda;
pub(crate) mod frames;
mod scheduling;

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};

use agenda::Agenda;
use bevy_ecs::prelude::*;
use clock_host::{ClockId, GameClock, TimeHost, Timestamp};
use frames::{Delivering, OwedFrame};

use crate::error::ClockError;

/// The game's clocks and all their pending events. It dereferences to a [`TimeHost`], which has the
/// pacing, the pauses and each clock by id.
///
/// Clocks and events are one resource so that an observer can change a speed and schedule with one
/// parameter. The first clock is the main one, which is used wherever no other is named.
///
/// Change speeds and pauses, and skip ahead, directly. To set a clock's time or calendar, use
/// [`ClockCommandsExt`](crate::ClockCommandsExt), which takes its events and ages along.
///
/// # Examples
/// ```
/// use clock_bevy::prelude::*;
///
/// let mut clocks = Clocks::default();
/// clocks.main_mut().set_speed_multiplier(Rate::from(3));
/// clocks.pause("menu");
/// assert_eq!(clocks.clock_id("world"), Some(clocks.main_id()));
/// assert!(clocks.is_paused());
/// ```
#[doc(alias("Time", "Virtual"))]
#[derive(Resource, Debug)]
pub struct Clocks {
    pub(crate) host: TimeHost,
    pub(crate) agenda: Agenda,
    /// The frames still to be run, first to last. They are state, and not locals of the loop that
    /// runs them, so that a save made by an observer holds the rest of its frame.
    pub(crate) frames: VecDeque<OwedFrame>,
    pub(crate) delivering: Option<Delivering>,
}

impl Clocks {
    /// Wraps `host`, with no events. If it has no clock, it gets a Gregorian one named `"world"`.
    ///
    /// [`ClockPlugin`](crate::ClockPlugin) does this for you. To start a new game in a running app,
    /// despawn what grows and insert a new `Clocks`.
    ///
    /// # Errors
    /// Returns an error if `host` has no clock and has used up its ids, as only an edited save can.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut host = clock_bevy::TimeHost::new();
    /// let farm = host.add_clock("farm", GameClock::new(GameCalendar::four_seasons()))?;
    /// assert_eq!(Clocks::new(host)?.main_id(), farm);
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub fn new(mut host: TimeHost) -> Result<Self, ClockError> {
        if host.clocks().len() == 0 {
            host.add_clock("world", GameClock::default())?;
        }
        let mut agenda = Agenda::default();
        agenda.match_clocks(&host);
        Ok(Self {
            host,
            agenda,
            frames: VecDeque::new(),
            delivering: None,
        })
    }

    /// Returns the id of the main clock, which is the first.
    ///
    /// # Panics
    /// Panics if every clock was removed through the inner [`TimeHost`].
    /// [`remove_clock`](Self::remove_clock) never does that.
    pub fn main_id(&self) -> ClockId {
        let (id, ..) = self
            .host
            .clocks()
            .next()
            .expect("the main clock was removed");
        id
    }

    /// Returns the main clock.
    pub fn main(&self) -> &GameClock {
        &self.host[self.main_id()]
    }

    /// Returns the main clock, to change its speed, pause it or skip ahead.
    pub fn main_mut(&mut self) -> &mut GameClock {
        let id = self.main_id();
        &mut self.host[id]
    }

    /// Removes a clock with its events, and returns it. Returns `None`, and changes nothing, if
    /// `clock` is unknown or is the main one.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::default();
    /// let (world, dream) = (clocks.main_id(), clocks.add_clock("dream", GameClock::default())?);
    /// assert!(clocks.remove_clock(dream).is_some());
    /// assert!(clocks.remove_clock(world).is_none());
    /// # Ok::<(), clock_bevy::ClockError>(())
    /// ```
    pub fn remove_clock(&mut self, clock: ClockId) -> Option<GameClock> {
        if clock == self.main_id() {
            return None;
        }
        let removed = self.host.remove_clock(clock);
        self.agenda.match_clocks(&self.host);
        removed
    }

    /// Returns the time as of which the game acts on `clock`: scheduled spans count from it, and
    /// ages are read and changed at it.
    ///
    /// That is the clock's reading, except in an observer of one of that clock's events. There it
    /// is the event's own time, which after a skip may be long ago, until the observer moves the
    /// clock itself. An event that a jump passed over acts as of the clock's reading.
    ///
    /// # Errors
    /// Returns an error if `clock` was removed.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
    /// fn ring(bell: On<Fired<&'static str>>, clocks: Res<Clocks>) -> Result {
    ///     assert_eq!(clocks.moment(clocks.main_id())?, bell.at());
    ///     assert!(clocks.main().now() > bell.at());
    ///     Ok(())
    /// }
    ///
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// app.add_observer(ring);
    /// let bell = app
    ///     .world_mut()
    ///     .resource_mut::<Clocks>()
    ///     .schedule(When::after(Micros::from_secs(60)), "bell")?;
    /// app.world_mut().resource_mut::<Clocks>().main_mut().advance(Micros::from_secs(600))?;
    /// app.update();
    /// assert_eq!(app.world().resource::<Clocks>().due_at(bell), None);
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub fn moment(&self, clock: ClockId) -> Result<Timestamp, ClockError> {
        let now = self.clock(clock)?.now();
        let event = self.delivering.as_ref().and_then(|state| state.event);
        let event = event.filter(|event| event.clock == clock && event.reading == now);
        Ok(event.map_or(now, |event| event.at))
    }

    pub(crate) fn clock(&self, id: ClockId) -> Result<&GameClock, ClockError> {
        self.host.get(id).ok_or(ClockError::UnknownClock(id))
    }
}

impl Default for Clocks {
    /// Returns one Gregorian clock named `"world"`, at 1000 game seconds a second.
    fn default() -> Self {
        Self::new(TimeHost::new()).expect("a new host has room for a clock")
    }
}

impl Deref for Clocks {
    type Target = TimeHost;

    fn deref(&self) -> &TimeHost {
        &self.host
    }
}

impl DerefMut for Clocks {
    fn deref_mut(&mut self) -> &mut TimeHost {
        &mut self.host
    }
}
