mod clock;
#[cfg(feature = "toml")]
mod read;
#[cfg(feature = "toml")]
mod write;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

pub use clock::ClockSettings;
use clock_calendar::__private::checks::{Locate, check_count, check_name, refusal};
use clock_calendar::__private::names::{find_name, quote, same_name};
use clock_calendar::{
    ClockPacing, Error as CalendarError, ErrorKind as CalendarErrorKind, GameCalendar,
};

use crate::clock::GameClock;
use crate::clock::jump::{Jump, Keep};
use crate::error::{Error, ErrorKind};
use crate::host::TimeHost;
use crate::host::clock_table::ClockId;
use crate::host::drive::DriveMode;

const MOST_CALENDARS: usize = 64;
const MOST_CLOCKS: usize = 10_000;
/// Short enough that the file's milliseconds, as a float, still tell nanoseconds apart.
const LONGEST_CAP: Duration = Duration::from_secs(86_400);

type Preset = fn() -> GameCalendar;

/// The first is the default.
const PRESETS: [(&str, Preset); 2] = [
    ("gregorian", GameCalendar::gregorian),
    ("four_seasons", GameCalendar::four_seasons),
];

/// What a designer decides about time: pacing, drive mode, calendars and clocks.
///
/// Settings ship with the game, and a save belongs to the player. [`build`](Self::build) starts a
/// new game from them, and [`apply`](Self::apply) brings a patch to a loaded one. With the `toml`
/// feature they are a file.
///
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
    calendars: BTreeMap<String, GameCalendar>,
    clocks: Vec<ClockSettings>,
}

impl HostSettings {
    /// Settings that say nothing, and so build a new [`TimeHost`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the host for a new game.
    ///
    /// # Errors
    /// None at present, since settings are checked as they are made.
    pub fn build(&self) -> Result<TimeHost, Error> {
        let mut host = TimeHost::new();
        self.apply(&mut host, Keep::Timestamp)?;
        Ok(host)
    }

    /// Brings `host` in line with what these settings state, and leaves the rest as it is.
    ///
    /// Clocks are matched by name. Missing ones are added, at their start; the others keep their
    /// time and pauses. It returns a [`Jump`] for each clock whose calendar changed: pass it to
    /// that clock's scheduler.
    ///
    /// # Errors
    /// With [`Keep::Date`], if a new calendar lacks its clock's date. Nothing changes then.
    pub fn apply(&self, host: &mut TimeHost, keep: Keep) -> Result<Vec<(ClockId, Jump)>, Error> {
        let mut patched = host.clone();
        patched.set_pacing(self.pacing.unwrap_or(host.pacing()));
        patched.set_drive_mode(self.drive_mode.unwrap_or(host.drive_mode()));
        patched.set_max_delta(self.max_delta.unwrap_or(host.max_delta()));

        let mut calendars = Calendars::of(self);
        let mut jumps: Vec<(ClockId, Jump)> = Vec::new();
        for settings in &self.clocks {
            let (name, calendar) = calendars.find(settings.calendar())?;
            let is_stated = settings.calendar().is_some() || self.calendars.contains_key(name);
            let id = match patched.clock_id(settings.name()) {
                Some(id) if !is_stated || *patched[id].calendar() == calendar => id,
                Some(id) => {
                    let jump = patched[id].set_calendar(calendar, keep);
                    jumps.push((
                        id,
                        jump.map_err(|error| {
                            error.during(format_args!("clock {}", quote(settings.name())))
                        })?,
                    ));
                    id
                }
                None => {
                    let mut clock = GameClock::new(calendar);
                    clock.set_now(settings.start());
                    patched.add_clock(settings.name(), clock)?
                }
            };
            if let Some(speed) = settings.speed_multiplier() {
                patched[id].set_speed_multiplier(speed);
            }
        }
        *host = patched;
        Ok(jumps)
    }

    /// The pacing, if it is stated.
    pub const fn pacing(&self) -> Option<ClockPacing> {
        self.pacing
    }

    /// States the pacing.
    pub const fn set_pacing(&mut self, pacing: ClockPacing) {
        self.pacing = Some(pacing);
    }

    /// The drive mode, if it is stated.
    pub const fn drive_mode(&self) -> Option<DriveMode> {
        self.drive_mode
    }

    /// States the drive mode.
    pub const fn set_drive_mode(&mut self, mode: DriveMode) {
        self.drive_mode = Some(mode);
    }

    /// The hitch cap, if it is stated. `Some(None)` states that there is none.
    pub const fn max_delta(&self) -> Option<Option<Duration>> {
        self.max_delta
    }

    /// States the hitch cap, or that there is none.
    ///
    /// # Errors
    /// If the cap is zero, which would stop time, or longer than 24 hours.
    pub fn set_max_delta(&mut self, cap: Option<Duration>) -> Result<(), Error> {
        Ok(self.state_max_delta(cap).at("max_delta")?)
    }

    /// The calendars that are defined here, by name in alphabetical order.
    pub fn calendars(&self) -> impl ExactSizeIterator<Item = (&str, &GameCalendar)> + Clone {
        self.calendars
            .iter()
            .map(|(name, calendar)| (name.as_str(), calendar))
    }

    /// Defines a calendar for the clocks added after it. It may take a preset's name, and then its
    /// place.
    ///
    /// # Errors
    /// If the name is blank, over 256 bytes long, or in use in any letter case; or there are 64
    /// calendars already.
    pub fn add_calendar(&mut self, name: &str, calendar: GameCalendar) -> Result<(), Error> {
        self.define_calendar(name, calendar).map_err(as_duplicate)
    }

    /// The clocks, in order.
    pub fn clocks(&self) -> impl ExactSizeIterator<Item = &ClockSettings> + Clone {
        self.clocks.iter()
    }

    /// Adds a clock.
    ///
    /// # Errors
    /// If its name is blank, over 256 bytes long or taken; its calendar is unknown; or there are
    /// 10,000 already.
    pub fn add_clock(&mut self, clock: ClockSettings) -> Result<(), Error> {
        check_count(self.clocks.len() + 1, MOST_CLOCKS).at("clocks")?;
        let mut calendars = Calendars::of(self);
        let checked = self
            .check_clock(clock, &mut calendars)
            .at_entry("clocks", self.clocks.len());
        self.clocks.push(checked.map_err(as_duplicate)?.0);
        Ok(())
    }

    fn state_max_delta(&mut self, cap: Option<Duration>) -> Result<(), CalendarError> {
        if let Some(cap) = cap.filter(|&cap| cap.is_zero() || cap > LONGEST_CAP) {
            let predicate =
                format_args!("is {cap:?}, but must be above 0 and at most 24 hours, or else off");
            return Err(refusal(CalendarErrorKind::OutOfRange, predicate));
        }
        self.max_delta = Some(cap);
        Ok(())
    }

    fn define_calendar(&mut self, name: &str, calendar: GameCalendar) -> Result<(), CalendarError> {
        check_count(self.calendars.len() + 1, MOST_CALENDARS).at("calendars")?;
        check_name(name).at(name).at("calendars")?;
        let in_use = self
            .clocks
            .iter()
            .map(|clock| clock.calendar().unwrap_or(PRESETS[0].0));
        if let Some(other) = self
            .calendars
            .keys()
            .map(String::as_str)
            .chain(in_use)
            .find(|other| same_name(name, other))
        {
            let predicate = format_args!(
                "has the name of the calendar {}, but each needs its own",
                quote(other)
            );
            return Err(refusal(CalendarErrorKind::Inconsistent, predicate)
                .at(name)
                .at("calendars"));
        }
        self.calendars.insert(name.into(), calendar);
        Ok(())
    }

    /// `clock` with its calendar's name in the standard spelling, and that calendar.
    fn check_clock(
        &self,
        clock: ClockSettings,
        calendars: &mut Calendars,
    ) -> Result<(ClockSettings, GameCalendar), CalendarError> {
        check_name(clock.name()).at("name")?;
        if self.clocks.iter().any(|other| other.name() == clock.name()) {
            let predicate = format_args!(
                "is {}, like an earlier clock's, but each needs its own",
                quote(clock.name())
            );
            return Err(refusal(CalendarErrorKind::Inconsistent, predicate).at("name"));
        }
        let (name, calendar) = calendars.find(clock.calendar())?;
        Ok((
            if clock.calendar().is_some() {
                clock.with_calendar(name)
            } else {
                clock
            },
            calendar,
        ))
    }
}

/// Outside a file, a name that is taken is the only way for settings to be inconsistent.
fn as_duplicate(error: CalendarError) -> Error {
    match error.kind() {
        CalendarErrorKind::Inconsistent => Error::new(ErrorKind::DuplicateName, error),
        _ => error.into(),
    }
}

/// The calendars that clocks can name. A preset is compiled once, when it is first named.
struct Calendars(Vec<(String, Source)>);

enum Source {
    Ready(GameCalendar),
    Preset(Preset),
}

impl Calendars {
    fn of(settings: &HostSettings) -> Self {
        let defined = settings
            .calendars()
            .map(|(name, calendar)| (name.into(), Source::Ready(calendar.clone())));
        let presets = (PRESETS.into_iter())
            .filter(|(preset, _)| {
                !settings
                    .calendars
                    .keys()
                    .any(|name| same_name(name, preset))
            })
            .map(|(name, make)| (name.into(), Source::Preset(make)));
        Self(defined.chain(presets).collect())
    }

    /// The calendar with this name, or else the default, and its name in the standard spelling.
    fn find(&mut self, name: Option<&str>) -> Result<(&str, GameCalendar), CalendarError> {
        let names = self.0.iter().map(|(name, _)| name.as_str());
        let index = find_name(name.unwrap_or(PRESETS[0].0), names).at("calendar")?;
        let (name, source) = &mut self.0[index];
        let calendar = match source {
            Source::Ready(calendar) => calendar.clone(),
            Source::Preset(make) => make(),
        };
        *source = Source::Ready(calendar.clone());
        Ok((name, calendar))
    }
}
