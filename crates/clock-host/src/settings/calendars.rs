//! Finding a clock's calendar by name, among the settings' own and the presets.

use alloc::string::String;
use alloc::vec::Vec;

use clock_calendar::__private::checks::Locate;
use clock_calendar::__private::maps::SortedMap;
use clock_calendar::__private::names::{find_name, same_name};
use clock_calendar::{Error as CalendarError, GameCalendar};

/// The calendar of a clock that names none.
pub(super) const DEFAULT_CALENDAR: &str = "gregorian";

type Preset = fn() -> GameCalendar;

const PRESETS: [(&str, Preset); 2] = [
    (DEFAULT_CALENDAR, GameCalendar::gregorian),
    ("four_seasons", GameCalendar::four_seasons),
];

/// For each preset whose name a defined calendar has taken, how that one spells it.
///
/// It is noted when the calendar is defined, so that starting a game needs no tables of letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct TakenPresets([Option<String>; PRESETS.len()]);

impl TakenPresets {
    pub(super) fn note(&mut self, defined: &str) {
        for (taken, (preset, _)) in self.0.iter_mut().zip(PRESETS) {
            if same_name(defined, preset) {
                *taken = Some(defined.into());
            }
        }
    }

    /// The name of the defined calendar that is the default, if there is one.
    pub(super) fn default_calendar(&self) -> Option<&str> {
        self.0[0].as_deref()
    }
}

/// The calendars that clocks can name. A preset is compiled once, when it is first named.
pub(super) struct Calendars(Vec<(String, Source)>);

enum Source {
    Ready(GameCalendar),
    Preset(Preset),
}

impl Calendars {
    /// The `defined` calendars, and then each preset whose name they have not taken.
    pub(super) fn with_presets(
        defined: &SortedMap<String, GameCalendar>,
        taken: &TakenPresets,
    ) -> Self {
        let mut sources = Vec::with_capacity(defined.len() + PRESETS.len());
        for (name, calendar) in defined.iter() {
            sources.push((name.clone(), Source::Ready(calendar.clone())));
        }
        for (&(preset, make), taken) in PRESETS.iter().zip(&taken.0) {
            if taken.is_none() {
                sources.push((preset.into(), Source::Preset(make)));
            }
        }
        Self(sources)
    }

    /// The calendar with this name, or else the default, and its name in the standard spelling.
    #[inline]
    pub(super) fn find(
        &mut self,
        name: Option<&str>,
    ) -> Result<(&str, GameCalendar), CalendarError> {
        let names = self.0.iter().map(|(name, _)| name.as_str());
        let index = find_name(name.unwrap_or(DEFAULT_CALENDAR), names).at("calendar")?;
        Ok(self.get(index))
    }

    /// As `find`, for a name that the settings hold, and so have given its calendar's spelling.
    pub(super) fn find_again(&mut self, wanted: &str) -> (&str, GameCalendar) {
        let index = self.0.iter().position(|(name, _)| name == wanted);
        self.get(index.expect("a calendar that a clock names is never removed"))
    }

    fn get(&mut self, index: usize) -> (&str, GameCalendar) {
        let (name, source) = &mut self.0[index];
        let calendar = match source {
            Source::Ready(calendar) => calendar.clone(),
            Source::Preset(make) => make(),
        };
        *source = Source::Ready(calendar.clone());
        (name, calendar)
    }
}
