//! What a designer decides about time, apart from any game in progress.

pub(crate) mod apply;
mod calendars;
mod checks;
mod clock;
pub(crate) mod named;
mod overlay;
mod own_calendars;
#[cfg(feature = "toml")]
mod read;
#[cfg(feature = "toml")]
mod routine_calendars;
#[cfg(feature = "toml")]
mod routine_value;
#[cfg(feature = "toml")]
mod shares_value;
#[cfg(feature = "toml")]
mod stages_value;
#[cfg(feature = "toml")]
mod write;

use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use calendars::{Calendars, TakenPresets};
pub use clock::ClockSettings;
use clock_calendar::__private::building::on_demand;
use clock_calendar::__private::checks::{Locate, check_count};
use clock_calendar::__private::maps::SortedMap;
use clock_calendar::{
    ClockPacing, Error as CalendarError, ErrorKind as CalendarErrorKind, GameCalendar, Routine,
};
use named::Named;

use crate::error::{Error, ErrorKind};
use crate::host::drive_mode::DriveMode;
use crate::stages::Stages;

const MOST_CALENDARS: usize = 64;
const MOST_CLOCKS: usize = 10_000;

/// What a designer decides about time: pacing, drive mode, calendars, clocks, stages and routines.
///
/// Settings ship with the game, and a save belongs to the player. [`build`](Self::build) starts a
/// new game from them, and [`apply`](Self::apply) brings a patch to a loaded one. With the `toml`
/// feature they are a file.
///
/// # Examples
/// ```
/// use clock_host::{ClockPacing, ClockSettings, HostSettings, Rate};
///
/// let mut settings = HostSettings::new();
/// settings.set_pacing(ClockPacing::new(Rate::new(600, 7)?));
/// settings.add_clock(ClockSettings::new("world").with_calendar("four_seasons"))?;
/// let host = settings.build()?;
/// assert!(host.clock_id("world").is_some());
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct HostSettings {
    pacing: Option<ClockPacing>,
    drive_mode: Option<DriveMode>,
    /// The inner `None` says that there is no cap, and the outer says nothing.
    max_delta: Option<Option<Duration>>,
    calendars: SortedMap<String, GameCalendar>,
    taken_presets: TakenPresets,
    clocks: Vec<ClockSettings>,
    pub(crate) stages: Named<Stages>,
    pub(crate) routines: Named<Routine<String>>,
}

impl HostSettings {
    /// Creates settings that state nothing, and so build a new [`TimeHost`](crate::TimeHost).
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the pacing, if it is stated.
    pub const fn pacing(&self) -> Option<ClockPacing> {
        self.pacing
    }

    /// States how fast engine time turns into game time, in new and loaded games alike.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockPacing, HostSettings, Micros, Rate};
    ///
    /// let mut settings = HostSettings::new();
    /// settings.set_pacing(ClockPacing::new(Rate::from(72)));
    /// assert_eq!(settings.build()?.process(1.0)?.delta(), Micros::from_secs(72));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn set_pacing(&mut self, pacing: ClockPacing) {
        self.pacing = Some(pacing);
    }

    /// Returns the drive mode, if it is stated.
    pub const fn drive_mode(&self) -> Option<DriveMode> {
        self.drive_mode
    }

    /// States which of the engine's callbacks moves the host.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{DriveMode, HostSettings};
    ///
    /// let mut settings = HostSettings::new();
    /// settings.set_drive_mode(DriveMode::Manual);
    /// assert!(!settings.build()?.process(1.0)?.advanced());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn set_drive_mode(&mut self, mode: DriveMode) {
        self.drive_mode = Some(mode);
    }

    /// Returns the hitch cap, if it is stated. `Some(None)` states that there is none.
    pub const fn max_delta(&self) -> Option<Option<Duration>> {
        self.max_delta
    }

    /// States the hitch cap, or that there is none.
    ///
    /// # Errors
    /// Returns an error if the cap is zero, which would stop time, or longer than 24 hours.
    ///
    /// # Examples
    /// ```
    /// use core::time::Duration;
    ///
    /// use clock_host::HostSettings;
    ///
    /// let mut settings = HostSettings::new();
    /// settings.set_max_delta(Some(Duration::from_millis(250)))?;
    /// assert_eq!(settings.build()?.process(1.0)?.dropped(), Duration::from_millis(750));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_max_delta(&mut self, cap: Option<Duration>) -> Result<(), Error> {
        Ok(self.state_max_delta(cap).at("max_delta")?)
    }

    /// Returns the calendars that are defined here, by name in alphabetical order.
    pub fn calendars(&self) -> impl ExactSizeIterator<Item = (&str, &GameCalendar)> + Clone {
        self.calendars
            .iter()
            .map(|(name, calendar)| (name.as_str(), calendar))
    }

    /// Defines a calendar for the clocks added after it. It may take a preset's name, and then its
    /// place.
    ///
    /// # Errors
    /// Returns an error if the name is blank, over 256 bytes long, or in use in any letter case; or
    /// there are 64 calendars already.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockSettings, GameCalendar, HostSettings, Month};
    ///
    /// let mars = GameCalendar::builder().month(Month::new("Dust", 668)).build()?;
    /// let mut settings = HostSettings::new();
    /// settings.add_calendar("mars", mars.clone())?;
    /// settings.add_clock(ClockSettings::new("colony").with_calendar("mars"))?;
    /// assert!(settings.build()?.clocks().all(|(_, _, clock)| *clock.calendar() == mars));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn add_calendar(&mut self, name: &str, calendar: GameCalendar) -> Result<(), Error> {
        self.define_calendar(name, calendar).map_err(as_duplicate)
    }

    /// Returns the clocks, in order.
    pub fn clocks(&self) -> impl ExactSizeIterator<Item = &ClockSettings> + Clone {
        self.clocks.iter()
    }

    /// Adds a clock after those already there.
    ///
    /// # Errors
    /// Returns an error if its name is blank, over 256 bytes long or taken, if its calendar is
    /// unknown, or if there are 10,000 clocks already.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{ClockSettings, HostSettings};
    ///
    /// let mut settings = HostSettings::new();
    /// settings.add_clock(ClockSettings::new("world"))?;
    /// settings.add_clock(ClockSettings::new("dream"))?;
    /// assert!(settings.build()?.clocks().map(|(_, name, _)| name).eq(["world", "dream"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn add_clock(&mut self, clock: ClockSettings) -> Result<(), Error> {
        on_demand(|| {
            check_count(self.clocks.len() + 1, MOST_CLOCKS).at("clocks")?;
            let mut calendars = Calendars::of(self);
            let checked = self
                .check_clock(clock, &mut calendars)
                .at_entry("clocks", self.clocks.len());
            let (clock, _) = checked.map_err(as_duplicate)?;
            self.clocks.push(clock);
            Ok(())
        })
    }

    /// Returns the lists of stages, by name in alphabetical order, whatever the letter case.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Stages, ToSpan};
    ///
    /// let mut settings = HostSettings::new();
    /// let stages = Stages::new([("seed", 1.days())], "ripe")?;
    /// settings.add_stages("Wheat", stages.clone())?;
    /// settings.add_stages("barley", stages)?;
    /// assert!(settings.stages().map(|(name, _)| name).eq(["barley", "Wheat"]));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn stages(&self) -> impl ExactSizeIterator<Item = (&str, &Stages)> + Clone {
        self.stages.iter()
    }

    /// Gives a list of stages a name, under which the game finds it.
    ///
    /// # Errors
    /// Returns an error if the name is blank, over 256 bytes long, or that of another list in any
    /// letter case; or there are 10,000 lists already.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Stages, ToSpan};
    ///
    /// let milk = Stages::new([("fresh", 12.hours())], "sour")?;
    /// let mut settings = HostSettings::new();
    /// settings.add_stages("milk", milk.clone())?;
    /// assert!(settings.add_stages("MILK", milk).is_err());
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[inline]
    pub fn add_stages(&mut self, name: &str, stages: Stages) -> Result<(), Error> {
        self.define_stages(name, stages).map_err(as_duplicate)
    }

    /// Returns the routines, by name in alphabetical order, whatever the letter case.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{DayFilter, HostSettings, HoursTime, Routine};
    ///
    /// let guard = Routine::new().on(DayFilter::new(), [(HoursTime::new(22, 0, 0), "out".into())]);
    /// let mut settings = HostSettings::new();
    /// settings.add_routine("guard", guard.clone())?;
    /// assert!(settings.routines().eq([("guard", &guard)]));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn routines(&self) -> impl ExactSizeIterator<Item = (&str, &Routine<String>)> + Clone {
        self.routines.iter()
    }

    /// Gives a routine a name, under which the game finds it. A routine belongs to no clock, so
    /// [`follow_routine`](crate::Timekeeper::follow_routine) checks it against a clock's calendar.
    ///
    /// # Errors
    /// Returns an error if the name is blank, over 256 bytes long, or that of another routine in
    /// any letter case; or there are 10,000 routines already.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{DayFilter, HostSettings, HoursTime, Routine};
    ///
    /// let baker = Routine::new().on(DayFilter::new(), [(HoursTime::new(5, 0, 0), "oven".into())]);
    /// let mut settings = HostSettings::new();
    /// settings.add_routine("baker", baker.clone())?;
    /// assert!(settings.add_routine("Baker", baker).is_err());
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[inline]
    pub fn add_routine(&mut self, name: &str, routine: Routine<String>) -> Result<(), Error> {
        self.define_routine(name, routine).map_err(as_duplicate)
    }
}

/// Outside a file, a name that is taken is the only way for settings to be inconsistent.
fn as_duplicate(error: CalendarError) -> Error {
    match error.kind() {
        CalendarErrorKind::Inconsistent => Error::new(ErrorKind::DuplicateName, error),
        _ => error.into(),
    }
}

impl Calendars {
    /// The calendars that the clocks of `settings` can name.
    fn of(settings: &HostSettings) -> Self {
        Self::with_presets(&settings.calendars, &settings.taken_presets)
    }
}
