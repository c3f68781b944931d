//! One thing that can be shown: a calendar, alone or on a clock.

use std::rc::Rc;

use clock_host::{Error, GameCalendar, GameClock, HostSettings, Timestamp};

use crate::diagnostic::Diagnostic;
use crate::pace::Pace;

pub(crate) struct Subject {
    /// What `--list` calls it.
    pub(crate) label: String,
    /// What else `--pick` may call it.
    pub(super) names: Vec<String>,
    pub(crate) calendar: GameCalendar,
    pub(crate) start: Timestamp,
    pub(crate) pace: Option<Pace>,
    /// Those that it comes from, for their stages and routines. They are empty for a lone calendar.
    pub(crate) settings: Rc<HostSettings>,
    /// Shared among the clocks of one import.
    pub(crate) warnings: Rc<[Diagnostic]>,
}

impl Subject {
    pub(super) fn of_calendar(name: &str, calendar: &GameCalendar) -> Self {
        Self {
            label: format!("calendar {name}"),
            names: vec![name.into(), calendar.name().into()],
            calendar: calendar.clone(),
            start: Timestamp::EPOCH,
            pace: None,
            settings: Rc::default(),
            warnings: [].into(),
        }
    }

    /// Each clock, and then each calendar that no clock uses, as a new clock would run it.
    pub(super) fn all_of(settings: &HostSettings) -> Result<Vec<Self>, Error> {
        let host = settings.build()?;
        let shared = Rc::new(settings.clone());
        let mut subjects = Vec::new();
        for (_, name, clock) in host.clocks() {
            subjects.push(Self {
                label: format!("clock {name}"),
                start: clock.now(),
                pace: Some(Pace::new(host.pacing(), clock)),
                settings: Rc::clone(&shared),
                ..Self::of_calendar(name, clock.calendar())
            });
        }
        for (subject, clock) in subjects.iter_mut().zip(settings.clocks()) {
            subject.names.extend(clock.calendar().map(String::from));
        }

        let default = GameCalendar::gregorian();
        let mut unused: Vec<_> = settings
            .calendars()
            .filter(|(_, calendar)| subjects.iter().all(|used| used.calendar != **calendar))
            .collect();
        if subjects.is_empty() && unused.is_empty() {
            unused.push(("gregorian", &default));
        }
        for (name, calendar) in unused {
            let clock = GameClock::new(calendar.clone());
            subjects.push(Self {
                pace: Some(Pace::new(host.pacing(), &clock)),
                settings: Rc::clone(&shared),
                ..Self::of_calendar(name, calendar)
            });
        }
        Ok(subjects)
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        let mut names = self.names.iter().chain([&self.label]);
        names.any(|own| own.trim().to_lowercase() == name)
    }
}
