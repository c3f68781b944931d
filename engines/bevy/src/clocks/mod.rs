//! The resource that holds the game's timekeeper. The files beside this add its methods, by subject.

pub(crate) mod clock_mut;
pub(crate) mod game_identity;
pub(crate) mod listening;
mod owners;
mod pace;
mod passing;
pub(crate) mod phase_deltas;
mod scheduling;

use std::ops::Index;
use std::time::Duration;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use clock_host::{ClockId, GameClock, Micros, TimeHost, Timekeeper, Timestamp};
use game_identity::Game;
use listening::Listening;
use owners::Owners;
use phase_deltas::Tracks;

use crate::current_settings::Today;
use crate::entry::Entry;
use crate::error::ClockError;

/// The game's clocks, their pending events and the time that they are owed. It holds a
/// [`Timekeeper`], and has that type's rules.
///
/// Clocks and events are one resource so that an observer can change a speed and schedule with one
/// parameter. The first clock is the main one, which is used wherever no other is named.
///
/// To set a clock's time or calendar, use [`ClockCommandsExt`](crate::ClockCommandsExt), which
/// takes its events and ages along.
///
/// The plugin marks the resource as changed only in a frame in which a clock moves or an event
/// comes.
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
#[component(on_insert = learn_settings)]
pub struct Clocks {
    /// It always has a clock.
    pub(crate) time: Timekeeper<Entry>,
    pub(crate) game: Game,
    pub(crate) owners: Owners,
    pub(crate) tracks: Tracks,
    pub(crate) listening: Listening,
    /// Whether the game is outside the states in which the clocks run.
    pub(crate) is_held: bool,
    /// Whether the plugin has yet to give it the world's growths and today's settings.
    pub(crate) is_new: bool,
    /// Whether an event's observers or their commands are running.
    pub(crate) is_delivering: bool,
    /// Whether it was loaded from a version 1 save, and has kept a pacing that
    /// `apply_clock_settings` is still to replace, as it did in that release.
    pub(crate) awaits_settings: bool,
}

impl Clocks {
    /// Takes the clocks, pacing and pauses of `host`, with no events. If it has no clock, it gets a
    /// Gregorian one named `"world"`.
    ///
    /// [`ClockPlugin`](crate::ClockPlugin) does this for you. For a new game, call
    /// [`restart_clocks`](crate::ClockCommandsExt::restart_clocks). If you insert a `Clocks` of your
    /// own, each [`Growth`](crate::Growth) goes on in it, from the age that it had reached.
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
        Ok(Self::of(host.into()))
    }

    pub(crate) fn of(time: Timekeeper<Entry>) -> Self {
        let mut tracks = Tracks::default();
        tracks.match_clocks(&time);
        Self {
            time,
            game: Game::default(),
            owners: Owners::default(),
            tracks,
            listening: Listening::new(),
            is_held: false,
            is_new: true,
            is_delivering: false,
            awaits_settings: false,
        }
    }

    /// Returns the id of the main clock, which is the first.
    #[inline]
    pub fn main_id(&self) -> ClockId {
        self.time.main_id()
    }

    /// Returns the main clock.
    #[inline]
    pub fn main(&self) -> &GameClock {
        self.time.main()
    }

    /// Returns the id of the clock with exactly this name, if there is one.
    pub fn clock_id(&self, name: &str) -> Option<ClockId> {
        self.time.clock_id(name)
    }

    /// Returns a clock. `clocks[id]` does the same, but panics in place of the error.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    pub fn clock(&self, id: ClockId) -> Result<&GameClock, ClockError> {
        self.get(id).ok_or(ClockError::UnknownClock(id))
    }

    /// Returns a clock, or `None` if it was removed.
    #[inline]
    pub fn get(&self, id: ClockId) -> Option<&GameClock> {
        self.time.clock(id).ok()
    }

    /// Returns each clock with its id and name, in the order in which they were added.
    pub fn clocks(&self) -> impl ExactSizeIterator<Item = (ClockId, &str, &GameClock)> + Clone {
        self.time.clocks()
    }

    /// Adds `clock` under `name`, by which it is found again after a load.
    ///
    /// # Errors
    /// Returns an error if a clock has exactly that name, or the name is blank or over 256 bytes
    /// long.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::default();
    /// let dream = clocks.add_clock("dream", GameClock::new(GameCalendar::four_seasons()))?;
    /// assert_eq!(clocks[dream].date_time().month_name(), "Spring");
    /// assert_eq!(clocks.clocks().len(), 2);
    /// # Ok::<(), clock_bevy::ClockError>(())
    /// ```
    pub fn add_clock(
        &mut self,
        name: &str,
        clock: GameClock,
    ) -> Result<ClockId, clock_host::Error> {
        let id = self.time.add_clock(name, clock)?;
        if self.is_delivering {
            // What it did before it came here is no part of the frame that is being tallied.
            let own = |clock, delta| if clock == id { Micros::ZERO } else { delta };
            self.time.replace_deltas(own);
        }
        self.tracks.add(id, &self.time[id]);
        Ok(id)
    }

    /// Removes a clock with all that is on it, and returns it. Returns `None`, and changes nothing,
    /// if `clock` is unknown or is the main one.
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
        let removed = self.time.remove_clock(clock).ok()?;
        self.owners.remove_clock(clock);
        self.tracks.match_clocks(&self.time);
        Some(removed)
    }

    /// Returns the least frame time that brings `clock` to `at`, if no speed or pause changes. It is
    /// `None` if the clock stands still or was removed.
    ///
    /// # Examples
    /// ```
    /// # use {clock_bevy::prelude::*, std::time::Duration};
    /// let clocks = Clocks::default(); // It runs at 1000×.
    /// let one_o_clock = Timestamp::EPOCH + Micros::from_secs(3_600);
    /// let wait = clocks.real_time_until(clocks.main_id(), one_o_clock);
    /// assert_eq!(wait, Some(Duration::from_millis(3_600)));
    /// ```
    pub fn real_time_until(&self, clock: ClockId, at: Timestamp) -> Option<Duration> {
        self.time.real_time_until(clock, at)
    }
}

/// Lets the code that has inserted new clocks plant the settings' stages at once.
fn learn_settings(mut world: DeferredWorld<'_>, _: HookContext) {
    let today = world.get_resource::<Today>().cloned();
    if let Some((today, mut clocks)) = today.zip(world.get_resource_mut::<Clocks>())
        && clocks.is_new
    {
        // A failure is reported when it is tried again, before they first run.
        _ = today.teach(&mut clocks.time);
    }
}

impl Default for Clocks {
    /// Returns one Gregorian clock named `"world"`, at 1000 game seconds a second.
    fn default() -> Self {
        Self::new(TimeHost::new()).expect("a new host has room for a clock")
    }
}

impl Drop for Clocks {
    /// A game may replace the resource in place, which no hook of Bevy's would see.
    fn drop(&mut self) {
        self.game.end(self.time.clocks());
    }
}

/// Panics if the clock was removed. [`Clocks::clock`] is the checked form.
impl Index<ClockId> for Clocks {
    type Output = GameClock;

    fn index(&self, id: ClockId) -> &GameClock {
        &self.time[id]
    }
}
