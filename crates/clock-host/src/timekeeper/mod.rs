//! The one value that holds a game's time. The files beside this add its methods, by subject.

mod adopting;
mod catching_up;
pub(crate) mod clock_mut;
mod clocks;
mod deltas;
pub(crate) mod events;
mod from_parts;
pub(crate) mod growing;
mod jumping;
mod keeping_up;
mod lane_access;
mod lanes;
mod leading;
mod listening;
mod mapping;
pub(crate) mod owed;
mod own_values;
mod patching;
pub(crate) mod played;
mod present;
mod pulling;
mod real_time;
mod replacing;
pub(crate) mod routines;
mod runaway;
mod server;
mod server_overrides;
mod sleeping;
mod spending;
pub(crate) mod standstill;
mod synchronizing;
mod unfinished_moment;
mod upcoming;
mod way;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::num::NonZeroU64;
use core::time::Duration;

use clock_calendar::ClockPacing;
use clock_core::Rate;

use self::lanes::{Indexes, Lane, lanes_for};
use self::owed::{Owed, Time};
use self::own_values::Led;
use self::played::Played;
use self::standstill::Standstill;
use crate::agenda::{Agenda, FIRST_UNSAVED};
use crate::error::Error;
use crate::host::TimeHost;
use crate::host::clock_table::ClockId;
use crate::host::drive_mode::DriveMode;
use crate::host::last_seen::LastSeen;
use crate::settings::HostSettings;
use crate::sync::hand_driving::HandDrive;

/// A game's clocks, their events, what grows on them and the time still owed, as one value with one
/// loop, one save and one way to be patched.
///
/// `E` is your own type for events, usually an enum. Give the timekeeper each frame's delta with
/// [`process`](Self::process), and pull what happens with [`next_event`](Self::next_event).
///
/// A clone is a rollback snapshot. With the `serde` feature it is its own save, which a player's
/// [`load`](Self::load) brings up to today's settings. A call that fails changes nothing.
///
/// # Examples
/// ```
/// use clock_host::{HostSettings, HoursTime, Recurrence, Stages, Timekeeper, ToSpan, When};
///
/// let mut time = Timekeeper::new(&HostSettings::new())?; // 1000 game seconds a second
/// time.schedule(When::each(Recurrence::daily(HoursTime::new(6, 0, 0))), "rooster")?;
/// time.grow(time.main_id(), Stages::new([("seed", 1.days())], "ripe")?, "wheat")?;
///
/// let mut log = Vec::new();
/// for _frame in 0..60 * 120 {
///     time.process(1.0 / 60.0)?;
///     while let Some(fired) = time.next_event()? {
///         log.push(*fired.payload());
///     }
/// }
/// assert_eq!(log, ["rooster", "wheat", "rooster"]);
/// assert_eq!(time.main().date_time().to_string(), "1970-01-02 09:20:00");
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Timekeeper<E> {
    /// Its own pacing is the pace of frame time: ours times the fast-forward, unless it is led.
    pub(crate) host: TimeHost,
    pub(crate) pacing: ClockPacing,
    pub(crate) fast_forward: Rate,
    pub(crate) owed: Owed,
    /// The clock of the event that is being handled.
    pub(crate) handler: Option<ClockId>,
    /// Whether the clocks stand at a fold, so that other backlogs are not due yet.
    pub(crate) is_folding: bool,
    pub(crate) standstill: Standstill,
    pub(crate) last_seen: Option<LastSeen>,
    pub(crate) played: Played,
    led: Option<Box<Led>>,
    hand_drive: HandDrive,
    lanes: Vec<Lane<E>>,
    /// No other lanes have anything due.
    unsettled: Indexes,
    /// The id of the next listener or wait. No saved id is this high.
    next_unsaved: NonZeroU64,
}

/// Starting, pacing and pauses.
impl<E> Timekeeper<E> {
    /// Starts a new game from `settings`. Their first clock is the main one, and if they have none,
    /// there is one named `"world"`.
    ///
    /// A frame counts for at most 250 ms unless the settings state another cap, or `"off"`, so that
    /// a closed laptop does not cost the player a year.
    ///
    /// # Errors
    /// This cannot fail at present, since settings are checked as they are made.
    pub fn new(settings: &HostSettings) -> Result<Self, Error> {
        let mut host = settings.build_with(&settings.clocks_or_world())?;
        let played = Played::of(settings);
        host.max_delta = played.host.as_ref().and_then(|keys| keys.max_delta);
        Ok(Self {
            played,
            ..Self::from(host)
        })
    }

    /// A timekeeper that owes nothing and remembers no settings, with an agenda for each clock.
    #[inline]
    pub(crate) fn with_agendas(host: TimeHost, agendas: Vec<Agenda<E>>) -> Self {
        let lanes = lanes_for(&host, agendas);
        Self {
            pacing: host.pacing(),
            fast_forward: Rate::ONE,
            owed: Owed::new(),
            handler: None,
            is_folding: false,
            standstill: Standstill::default(),
            last_seen: None,
            played: Played::default(),
            led: None,
            hand_drive: HandDrive::default(),
            unsettled: Indexes::all(&lanes),
            next_unsaved: FIRST_UNSAVED,
            host,
            lanes,
        }
    }

    /// Returns how fast real time turns into game time, before the fast-forward.
    pub const fn pacing(&self) -> ClockPacing {
        self.pacing
    }

    /// Sets how fast real time turns into game time, also for the time that is owed. A load or a
    /// patch leaves it, unless the designer has changed the pacing too.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockPacing, HostSettings, Micros, Rate, Timekeeper};
    ///
    /// let mut time = Timekeeper::<()>::new(&HostSettings::new())?;
    /// time.set_pacing(ClockPacing::new(Rate::from(60)));
    /// time.set_fast_forward(Rate::from(6));
    /// time.process(0.125)?;
    /// while time.next_event()?.is_some() {}
    /// assert_eq!(time.main().delta(), Micros::from_secs(45));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn set_pacing(&mut self, pacing: ClockPacing) {
        self.pacing = pacing;
        self.pace_host();
    }

    /// Returns the factor of the player's speed buttons, which is 1 in a new game. While it
    /// [follows a server](Self::synchronize), this is the server's.
    pub const fn fast_forward(&self) -> Rate {
        match &self.led {
            Some(led) => led.fast_forward,
            None => self.fast_forward,
        }
    }

    /// Sets the factor of the player's speed buttons. It speeds up frame time on every clock, and
    /// not a sleep, a turn or time away. It is saved, and settings never touch it.
    pub fn set_fast_forward(&mut self, rate: Rate) {
        self.fast_forward = rate;
        self.pace_host();
    }

    fn pace_host(&mut self) {
        if self.led.is_none() {
            self.host.set_pacing(self.frame_pacing());
        }
    }

    pub(crate) fn frame_pacing(&self) -> ClockPacing {
        let rate = self.pacing.delta_multiplier();
        ClockPacing::new(rate.saturating_mul(self.fast_forward))
    }

    /// Returns which of the engine's callbacks moves the clocks.
    pub const fn drive_mode(&self) -> DriveMode {
        self.host.drive_mode()
    }

    /// Sets which of the engine's callbacks moves the clocks, as when a fight goes over to turns.
    pub const fn set_drive_mode(&mut self, mode: DriveMode) {
        self.host.set_drive_mode(mode);
    }

    /// Returns the most that one frame counts for, or `None` if there is no hitch cap.
    pub const fn max_delta(&self) -> Option<Duration> {
        self.host.max_delta()
    }

    /// Sets the most real time that one frame counts for, or with `None` takes the cap away.
    pub const fn set_max_delta(&mut self, cap: Option<Duration>) {
        self.host.set_max_delta(cap);
    }

    /// Holds frame time still under `name`, until every name has been resumed.
    ///
    /// A handler's pause also discards the rest of the frame, so that the game stops at that event
    /// at any frame rate. Any other pause only holds the frame time that is owed.
    ///
    /// These pauses belong to the running program, so a [`load`](Self::load) keeps the present ones
    /// and drops the saved ones. For a pause that belongs to the world, pause a
    /// [clock](Self::clock_mut).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// time.schedule(When::after(1.minutes()), "raid")?;
    /// time.process(0.25)?;
    /// while let Some(_raid) = time.next_event()? {
    ///     time.pause("alert");
    /// }
    /// assert!(time.is_paused() && time.pauses().eq(["alert"]));
    /// time.resume("alert");
    /// assert_eq!((time.next_event()?, time.main().date_time().minute()), (None, 1));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn pause(&mut self, name: &str) {
        self.host.pause(name);
        if self.handler.is_some() {
            self.end_debts(Time::is_frame_time);
        }
    }

    /// Releases the pause called `name`, if it is held.
    #[doc(alias = "unpause")]
    pub fn resume(&mut self, name: &str) {
        self.host.resume(name);
    }

    /// Releases every pause of the host. Each clock keeps its own.
    pub fn resume_all(&mut self) {
        self.host.resume_all();
    }

    /// Returns whether the host holds any pause.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.host.is_paused()
    }

    /// Returns the names of the pauses that the host holds, in alphabetical order.
    pub fn pauses(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.host.pauses()
    }

    /// What a save holds beside the agendas.
    fn state(&self) -> impl Eq + Hash + '_ {
        let pace = (self.pacing, self.fast_forward);
        let moment = (self.handler, self.is_folding, self.standstill);
        (
            self.own_host(),
            pace,
            self.owed.state(),
            moment,
            &self.last_seen,
            &self.played,
        )
    }
}

/// Two timekeepers are equal if their saves are, so listeners and waits do not count.
impl<E: PartialEq> PartialEq for Timekeeper<E> {
    fn eq(&self, other: &Self) -> bool {
        let mut agendas = self.clocks().zip(self.agendas().zip(other.agendas()));
        self.state() == other.state()
            && agendas.all(|((_, _, clock), (ours, theirs))| ours.saves_as(theirs, clock.now))
    }
}

impl<E: Eq> Eq for Timekeeper<E> {}

impl<E: Hash> Hash for Timekeeper<E> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.state().hash(state);
        for ((_, _, clock), agenda) in self.clocks().zip(self.agendas()) {
            agenda.hash_saved(clock.now, state);
        }
    }
}
