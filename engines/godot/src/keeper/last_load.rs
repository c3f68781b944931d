//! What a patch did to a clock in its last load, kept for scripts to ask about.

use clock_host::{
    CalledOff, Error, EventId, GameCalendar, GameClock, Report, TimeHost, Timekeeper, Timestamp,
};

use super::signal_cues::{Cue, Event};
use crate::fault::Outcome;

/// A script's event whose rule names something that is gone, or can no longer occur.
#[derive(Clone)]
pub(crate) struct CalledOffEvent {
    pub(crate) id: EventId,
    pub(crate) event: Event,
    pub(crate) reason: String,
    /// What the patch has changed.
    changed: &'static str,
}

impl CalledOffEvent {
    pub(super) fn of(ended: &CalledOff<Cue>) -> Option<Self> {
        let Cue::Event(event) = ended.payload() else {
            return None;
        };
        Some(Self {
            id: ended.id().event(),
            event: event.clone(),
            reason: ended.reason().to_string(),
            changed: "the calendar",
        })
    }

    pub(super) fn by_timetable(id: EventId, event: Event, reason: &Error) -> Self {
        Self {
            id,
            event,
            reason: reason.to_string(),
            changed: "its timetable",
        }
    }

    pub(super) fn warning(&self) -> String {
        let (name, changed, reason) = (self.event.name.to_string(), self.changed, &self.reason);
        format!("the event {name:?} was dropped, because {changed} has changed: {reason}")
    }
}

#[derive(Default)]
pub(crate) struct LastLoad {
    pub(crate) called_off: Vec<CalledOffEvent>,
    /// The save's calendar and the one that replaced it, if they differ.
    pub(super) calendars: Option<(GameCalendar, GameCalendar)>,
}

impl LastLoad {
    /// Where the load would have put a clock that was saved at `saved`.
    pub(crate) fn moved(&self, saved: Timestamp) -> Outcome<Timestamp> {
        let Some((old, new)) = self.calendars.clone() else {
            return Ok(saved);
        };
        let mut clock = GameClock::new(old);
        _ = clock.set_now(saved);
        let mut time = Timekeeper::<Cue>::from(TimeHost::new());
        let id = time.add_clock("saved", clock)?;
        _ = time.set_calendar(id, new)?;
        Ok(time[id].now())
    }
}

/// A warning for each date that the new calendar lacks.
pub(super) fn moved_date_warnings(report: &Report<Cue>, time: &Timekeeper<Cue>) -> Vec<String> {
    let warnings = report.moved_dates().iter().map(|moved| {
        let subject = match moved.id().map(|id| time.payload(id)) {
            None => "the clock".to_owned(),
            Some(Some(Cue::Event(event))) => format!("the event {:?}", event.name.to_string()),
            Some(_) => "the end of the sleep".to_owned(),
        };
        format!("the calendar has changed, and lacks the date of {subject}: {moved}")
    });
    warnings.collect()
}
