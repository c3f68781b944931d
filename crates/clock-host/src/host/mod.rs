//! The host, which turns frames into game time for its clocks.

mod beginning;
pub(crate) mod clock_table;
pub(crate) mod drive_mode;
pub(crate) mod drive_report;
mod engine_frame;
pub(crate) mod frame;
pub(crate) mod last_seen;
pub(crate) mod pacer;
pub(crate) mod running;
mod whole_frames;

use core::ops::{Index, IndexMut};
use core::time::Duration;

use clock_calendar::ClockPacing;
use clock_core::__private::driving::DeltaRounder;

use crate::clock::GameClock;
use crate::error::Error;
use crate::host::clock_table::{ClockId, ClockTable};
use crate::host::drive_mode::DriveMode;
use crate::host::pacer::Pacer;
use crate::pauses::Pauses;

/// Turns the engine's frames into game time, and drives its clocks with it.
///
/// A clock reads `floor(floor(engine time × pacing) × speed multiplier)` microseconds, however that
/// engine time was cut into frames. A new host runs at 1000× from [`process`](Self::process), with
/// no hitch cap. A clone is a rollback snapshot.
///
/// | Call | Acts in mode | Hitch cap | Host's pacing and pause | Clocks' speeds and pauses |
/// | --- | --- | --- | --- | --- |
/// | [`process`](Self::process) | `Process` | yes | yes | yes |
/// | [`physics_process`](Self::physics_process) | `PhysicsProcess` | yes | yes | yes |
/// | [`drive_engine_delta`](Self::drive_engine_delta) | any | no | yes | yes |
/// | [`drive_microseconds`](Self::drive_microseconds) | any | no | no | yes |
/// | [`GameClock::advance`] | any | no | no | no |
///
/// The first four have a frame form, such as [`begin_process`](Self::begin_process), which runs
/// from event to event. Use that wherever an event's handler may change a clock.
///
/// # Examples
/// ```
/// use clock_host::{GameCalendar, GameClock, TimeHost};
///
/// let mut host = TimeHost::new();
/// let world = host.add_clock("world", GameClock::new(GameCalendar::gregorian()))?;
/// for _ in 0..144 {
///     host.process(1.0 / 144.0)?;
/// }
/// assert_eq!(host[world].now().as_micros(), 1_000_000_000);
/// # Ok::<(), clock_host::Error>(())
/// ```
#[doc(alias = "GameTimeSystem")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TimeHost {
    pub(crate) mode: DriveMode,
    pub(crate) max_delta: Option<Duration>,
    pub(crate) rounder: DeltaRounder,
    pub(crate) pacer: Pacer,
    pub(crate) pauses: Pauses,
    pub(crate) clocks: ClockTable,
}

/// Settings and pauses.
impl TimeHost {
    /// Creates a host with no clocks, which runs at 1000 game seconds a second in
    /// [`DriveMode::Process`].
    pub fn new() -> Self {
        Self {
            mode: DriveMode::default(),
            max_delta: None,
            rounder: DeltaRounder::NEW,
            pacer: Pacer::new(ClockPacing::default()),
            pauses: Pauses::default(),
            clocks: ClockTable::default(),
        }
    }

    /// Returns how fast engine time turns into game time. Pausing does not change it.
    pub const fn pacing(&self) -> ClockPacing {
        self.pacer.pacing()
    }

    /// Sets how fast engine time turns into game time. No time is lost, however often it changes.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockPacing, Micros, Rate, TimeHost};
    ///
    /// let mut host = TimeHost::new();
    /// host.set_pacing(ClockPacing::new(Rate::from(60))); // A minute a second.
    /// assert_eq!(host.process(2.0)?.delta(), Micros::from_secs(120));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("timeScale", "time_scale", "set_relative_speed"))]
    pub fn set_pacing(&mut self, pacing: ClockPacing) {
        self.pacer.set_pacing(pacing);
    }

    /// Returns which of the engine's callbacks moves the host.
    pub const fn drive_mode(&self) -> DriveMode {
        self.mode
    }

    /// Sets which of the engine's callbacks moves the host. It can change at any time, as when a
    /// fight goes over to turns.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{DriveMode, TimeHost};
    ///
    /// let mut host = TimeHost::new();
    /// host.set_drive_mode(DriveMode::Manual);
    /// assert!(!host.process(0.016)?.advanced());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn set_drive_mode(&mut self, mode: DriveMode) {
        self.mode = mode;
    }

    /// Returns the longest engine delta that a callback passes on, or `None` if there is no hitch
    /// cap.
    pub const fn max_delta(&self) -> Option<Duration> {
        self.max_delta
    }

    /// Caps the engine delta of each callback, so that a stall does not cost the player a game day.
    /// It acts before the pacing, so it never slows a fast clock. A cap of zero drops all time;
    /// `None` is no cap.
    ///
    /// # Examples
    /// ```
    /// use core::time::Duration;
    ///
    /// use clock_host::{Micros, TimeHost};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// host.set_max_delta(Some(Duration::from_millis(100)));
    /// assert_eq!(host.process(90.0)?.delta(), Micros::from_secs(100)); // The game stood at a breakpoint.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "maximumDeltaTime")]
    pub const fn set_max_delta(&mut self, cap: Option<Duration>) {
        self.max_delta = cap;
    }

    /// Holds all clocks still under `name`. They run when no name is held. Holding a name twice is
    /// holding it once.
    ///
    /// # Examples
    /// ```
    /// let mut host = clock_host::TimeHost::new();
    /// host.pause("menu");
    /// host.pause("dialogue");
    /// host.resume("menu");
    /// assert!(host.is_paused());
    /// ```
    pub fn pause(&mut self, name: &str) {
        self.pauses.hold(name);
    }

    /// Releases the pause called `name`, if it is held. The clocks run again once no name is held.
    ///
    /// # Examples
    /// ```
    /// use clock_host::TimeHost;
    ///
    /// let mut host = TimeHost::new();
    /// host.pause("menu");
    /// host.resume("menu");
    /// assert!(host.process(0.016)?.advanced());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "unpause")]
    pub fn resume(&mut self, name: &str) {
        self.pauses.release(name);
    }

    /// Releases every name that the host holds. Each clock keeps its own.
    pub fn resume_all(&mut self) {
        self.pauses.release_all();
    }

    /// Returns whether the host holds any pause.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.pauses.is_held()
    }

    /// Returns the names of the pauses that the host holds, in alphabetical order.
    pub fn pauses(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.pauses.names()
    }
}

/// Clocks.
impl TimeHost {
    /// Adds `clock` under `name`, by which it can be found again after a load.
    ///
    /// # Errors
    /// Returns an error if a clock has exactly that name, or the name is blank or over 256 bytes
    /// long.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameCalendar, GameClock, TimeHost};
    ///
    /// let mut host = TimeHost::new();
    /// let world = host.add_clock("world", GameClock::new(GameCalendar::four_seasons()))?;
    /// assert_eq!(host[world].date_time().month_name(), "Spring");
    /// assert!(host.add_clock("world", GameClock::default()).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_clock(&mut self, name: &str, clock: GameClock) -> Result<ClockId, Error> {
        self.clocks.add(name, clock)
    }

    /// Takes a clock out of the host and returns it, or `None` if it was removed before. Its name
    /// is free again, but its id is not.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, Micros, TimeHost, Timestamp};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let dungeon = host.add_clock("dungeon", GameClock::default())?;
    /// host.process(2.0)?;
    /// let spent = host.remove_clock(dungeon).map(|clock| clock.now() - Timestamp::EPOCH);
    /// assert_eq!(spent, Some(Micros::from_secs(2_000)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn remove_clock(&mut self, id: ClockId) -> Option<GameClock> {
        self.clocks.remove(id)
    }

    /// Returns the id of the clock with exactly this name, if there is one. Use it to find a clock
    /// that settings made, or after a load.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, TimeHost};
    ///
    /// let mut host = TimeHost::new();
    /// let world = host.add_clock("world", GameClock::default())?;
    /// assert_eq!(host.clock_id("world"), Some(world));
    /// assert_eq!(host.clock_id("World"), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clock_id(&self, name: &str) -> Option<ClockId> {
        self.clocks.id_of(name)
    }

    /// Returns the clock with this id, or `None` if it was removed. `host[id]` panics instead.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, TimeHost, Timestamp};
    ///
    /// let mut host = TimeHost::new();
    /// let dream = host.add_clock("dream", GameClock::default())?;
    /// assert_eq!(host.get(dream).map(GameClock::now), Some(Timestamp::EPOCH));
    /// host.remove_clock(dream);
    /// assert!(host.get(dream).is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn get(&self, id: ClockId) -> Option<&GameClock> {
        self.clocks.get(id)
    }

    /// Returns the clock with this id for a change, or `None` if it was removed. `host[id]` panics
    /// instead.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, TimeHost};
    ///
    /// let mut host = TimeHost::new();
    /// let dream = host.add_clock("dream", GameClock::default())?;
    /// if let Some(clock) = host.get_mut(dream) {
    ///     clock.pause("awake");
    /// }
    /// assert!(host[dream].is_paused());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn get_mut(&mut self, id: ClockId) -> Option<&mut GameClock> {
        self.clocks.get_mut(id)
    }

    /// Returns each clock with its id and name, in the order in which they were added.
    pub fn clocks(&self) -> impl ExactSizeIterator<Item = (ClockId, &str, &GameClock)> + Clone {
        self.clocks.iter()
    }

    /// Returns each clock for a change, with its id and name, in the order in which they were
    /// added.
    pub fn clocks_mut(&mut self) -> impl ExactSizeIterator<Item = (ClockId, &str, &mut GameClock)> {
        self.clocks.iter_mut()
    }
}

impl Default for TimeHost {
    fn default() -> Self {
        Self::new()
    }
}

/// Panics if the clock was removed. [`TimeHost::get`] is the checked form.
impl Index<ClockId> for TimeHost {
    type Output = GameClock;
    #[inline]
    fn index(&self, id: ClockId) -> &GameClock {
        self.get(id).expect("this host has no clock with that id")
    }
}

/// Panics if the clock was removed. [`TimeHost::get_mut`] is the checked form.
impl IndexMut<ClockId> for TimeHost {
    #[inline]
    fn index_mut(&mut self, id: ClockId) -> &mut GameClock {
        self.get_mut(id)
            .expect("this host has no clock with that id")
    }
}
