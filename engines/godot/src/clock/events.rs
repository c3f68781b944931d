//! Scheduling and waiting.

use std::collections::HashSet;

use clock_host::{EventId, Recurrence, Timestamp};
use godot::prelude::*;

use super::{GameClock, signals};
use crate::fault::{Outcome, attempt, given_span, given_time, later, time_or_none};
use crate::timeline::notice::Event;
use crate::timeline::waits::Keeps;
use crate::values::data;
use crate::values::enums::CatchUpNumber;
use crate::values::payload::Payload;

/// What scheduling gives when it fails. Every id is positive.
const NO_EVENT: i64 = 0;
/// serde describes a misshapen rule in Rust's terms, so the message shows the shapes too.
const THE_RULE: &str = r#"the rule (such as "each_day", {"daily": "6:00"} or {"monthly": {"day": 1, "time": "9:00"}})"#;

#[godot_api(secondary)]
impl GameClock {
    /// Schedules `event_due` for the time `at`, and returns the event's id, or 0 if it fails. An
    /// event for a time that has passed comes with the next frame or advance.
    ///
    /// The payload is copied, and is saved with the clock. So it may be null or any plain data,
    /// but may not hold an object, a callable, a signal or an RID.
    #[func]
    fn schedule_at(&mut self, at: i64, name: String, payload: Variant) -> i64 {
        attempt("GameClock.schedule_at", || {
            self.schedule_once(given_time(at)?, name, &payload)
        })
        .unwrap_or(NO_EVENT)
    }

    /// Schedules `event_due` for `microseconds` from now, as `schedule_at` does. Make the span
    /// with `GameCalendar.span`.
    #[func]
    fn schedule_in(&mut self, microseconds: i64, name: String, payload: Variant) -> i64 {
        attempt("GameClock.schedule_in", || {
            let at = self.time_in(microseconds)?;
            self.schedule_once(at, name, &payload)
        })
        .unwrap_or(NO_EVENT)
    }

    /// Schedules `event_due` for each occurrence of `rule` after now, and returns the event's id,
    /// or 0 if it fails. The payload is as for `schedule_at`.
    ///
    /// A rule is such as `"each_hour"`, `"sunset"`, `{"daily": "6:00"}` or
    /// `{"weekly": {"weekday": "Friday", "time": "9:00"}}`.
    ///
    /// After a skip, `CatchUp.EACH` emits every occurrence. `CatchUp.LATEST` emits the last one
    /// before each other signal and before the skip's end, and counts the rest as `missed`.
    #[func]
    fn schedule_every(
        &mut self,
        rule: Variant,
        name: String,
        payload: Variant,
        #[opt(default = 0)] catch_up: i64,
    ) -> i64 {
        attempt("GameClock.schedule_every", || {
            let rule: Recurrence = data::read(&rule).map_err(|fault| fault.within(THE_RULE))?;
            let catch_up = CatchUpNumber(catch_up).meaning()?;
            let payload = Payload::new(&payload)?;
            let mut timeline = self.timeline().lock();
            let (now, event) = (timeline.now(), Event { name, payload });
            Ok(timeline
                .agenda
                .schedule_every(now, rule, catch_up, event)?
                .as_i64())
        })
        .unwrap_or(NO_EVENT)
    }

    /// Cancels the event with this id, and returns whether it was still pending.
    #[func]
    fn cancel(&mut self, id: i64) -> bool {
        EventId::from_i64(id).is_some_and(|id| self.timeline.lock().cancel(id))
    }

    /// Returns the ids of the pending events called `name`, or with no name, of all of them. The
    /// earliest comes first. Use it to see whether something is scheduled already, or to cancel by
    /// name. It goes through every event, so it is not for each frame.
    #[func]
    fn find_events(&mut self, #[opt(default = "")] name: GString) -> PackedInt64Array {
        let name = name.to_string();
        let timeline = self.timeline().lock();
        let events = timeline.pending_events();
        let named = events.filter(|(_, event)| name.is_empty() || event.name == name);
        // A repeating event may wait to be emitted, and be pending again too.
        let mut seen: HashSet<EventId> = HashSet::new();
        named
            .filter(|&(id, _)| seen.insert(id))
            .map(|(id, _)| id.as_i64())
            .collect()
    }

    /// Returns when the event with this id is next due, or `NO_TIME` if it has been emitted or
    /// cancelled.
    #[func]
    fn next_due(&mut self, id: i64) -> i64 {
        time_or_none(EventId::from_i64(id).and_then(|id| self.timeline().lock().next_due(id)))
    }

    /// Returns a signal to `await`, which comes after `microseconds` of this clock's time. The code
    /// after the `await` runs as a handler does, at that very time, even in the middle of a skip.
    ///
    /// A wait is not saved, so use `schedule_in` for what must outlast a save. Across a jump or a
    /// load it keeps the time that it had left. A negative span is an error, and never ends.
    #[func]
    fn wait(&mut self, microseconds: i64) -> Signal {
        let end = attempt("GameClock.wait", || self.time_in(microseconds));
        self.begin_wait(end, Keeps::TimeLeft)
    }

    /// Returns a signal to `await`, as `wait` does, which comes when the clock has reached `at`.
    #[func]
    fn wait_until(&mut self, at: i64) -> Signal {
        let end = attempt("GameClock.wait_until", || given_time(at));
        self.begin_wait(end, Keeps::Timestamp)
    }
}

impl GameClock {
    fn time_in(&mut self, microseconds: i64) -> Outcome<Timestamp> {
        later(self.timeline().lock().now(), given_span(microseconds)?)
    }

    fn schedule_once(&mut self, at: Timestamp, name: String, payload: &Variant) -> Outcome<i64> {
        let payload = Payload::new(payload)?;
        let mut timeline = self.timeline().lock();
        Ok(timeline
            .agenda
            .schedule_at(at, Event { name, payload })
            .as_i64())
    }

    /// A wait without an end never ends, since a loop around one that ended at once would hang.
    fn begin_wait(&mut self, end: Option<Timestamp>, keeps: Keeps) -> Signal {
        let id = self.timeline().lock().waits.new_id();
        if let Some(end) = end {
            self.timeline.lock().waits.add(id, end, keeps);
        }
        let name = signals::name_of_wait(id);
        self.base_mut().add_user_signal(&name);
        Signal::from_object_signal(&self.to_gd(), &name)
    }
}
