//! A timeline in a save. Loading has two steps, so that a host loads all its clocks or none.

use std::collections::BTreeMap;

use clock_host::{Follow, GameClock, Keep, Scheduler, Timestamp};
use serde::{Deserialize, Serialize};

use super::Timeline;
use super::life::Life;
use super::notice::{Event, Occasion};
use crate::fault::{Fault, Outcome};

/// All but the library's clock, which a host saves with its others.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TimelineV1 {
    now: Timestamp,
    agenda: Scheduler<Event>,
    ready: Vec<Occasion>,
    skip_end: Option<Timestamp>,
    ages: BTreeMap<String, Life>,
}

/// A save that has been checked, and brought to the clock's present calendar.
pub(crate) struct Loadable {
    clock: GameClock,
    saved: TimelineV1,
    /// What the present calendar has no place for.
    pub(crate) warnings: Vec<String>,
}

impl Timeline {
    pub(crate) fn save(&self) -> TimelineV1 {
        TimelineV1 {
            now: self.now,
            agenda: self.agenda.clone(),
            ready: self.ready.iter().cloned().collect(),
            skip_end: self.skip_end,
            ages: self.ages.save(),
        }
    }

    pub(crate) fn check_save(&self, clock: GameClock, saved: TimelineV1) -> Outcome<Loadable> {
        let belong_together = saved.now <= clock.now()
            && saved.agenda.calendar() == clock.calendar()
            && saved.ages.values().all(|life| life.began_by(saved.now));
        if !belong_together {
            return Err(Fault::data(
                "the save's clock, events and ages do not agree",
            ));
        }
        let mut loadable = Loadable {
            clock,
            saved,
            warnings: Vec::new(),
        };
        if loadable.clock.calendar() != self.calendar() {
            loadable.patch(&self.clock)?;
        }
        Ok(loadable)
    }

    pub(crate) fn load(&mut self, Loadable { clock, saved, .. }: Loadable) {
        self.clock = clock;
        self.agenda = saved.agenda;
        self.ready = saved.ready.into();
        self.skip_end = saved.skip_end;
        self.arrive(saved.now);
        self.ages.load(saved.ages, saved.now);
    }
}

impl Loadable {
    /// Takes on the calendar and day shares of `today`, which a patch has changed. The date stays
    /// if the calendar still has it, and otherwise the timestamp does.
    fn patch(&mut self, today: &GameClock) -> Outcome {
        let (clock, saved) = (&mut self.clock, &mut self.saved);
        clock.set_now(saved.now);
        clock.set_day_shares(None)?;
        let jump = clock
            .set_calendar(today.calendar().clone(), Keep::Date)
            .or_else(|_| clock.set_calendar(today.calendar().clone(), Keep::Timestamp))?;
        clock.set_day_shares(today.day_shares().cloned())?;

        let followed = saved.agenda.follow_or_drop(&jump, Follow::KeepRemaining);
        saved
            .ready
            .extend(followed.passed().iter().cloned().map(Occasion::from));
        for event in followed.dropped() {
            self.warnings.push(format!(
                "the event {:?} was dropped, because the calendar has changed: {}",
                event.payload().name,
                event.reason()
            ));
        }
        let (before, after) = (jump.before(), jump.after());
        for life in saved.ages.values_mut() {
            life.follow(before, after);
        }
        saved.skip_end = saved
            .skip_end
            .map(|end| after.saturating_add(end.saturating_since(before)));
        saved.now = after;
        Ok(())
    }
}
