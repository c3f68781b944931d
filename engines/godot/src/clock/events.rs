//! Scheduling and waiting.

use clock_host::{EventId, Recurrence, ScheduledId, When};
use godot::global::Error;
use godot::prelude::*;

use super::GameClock;
use crate::clock_watch;
use crate::fault::{Fault, Outcome, attempt, error_code, given_span, given_time, time_or_none};
use crate::keeper::clock_state::Seated;
use crate::keeper::file_rules::FileRule;
use crate::keeper::signal_cues::{Cue, Event};
use crate::keeper::waits::{End, WaitSignal};
use crate::values::data;
use crate::values::enums::CatchUpNumber;
use crate::values::payload::{AnyValue, Payload};

/// What scheduling gives when it fails. Every id is positive.
const NO_EVENT: i64 = 0;
/// serde describes a misshapen rule in Rust's terms, so the message shows the shapes too.
const THE_RULE: &str = r#"the rule (such as "each_day", {"daily": "6:00"} or {"monthly": {"day": 1, "time": "9:00"}})"#;

#[godot_api(secondary)]
impl GameClock {
    /// Schedules `event_due` for the time `at`, and returns the event's id, or 0 if it fails. An
    /// event for a time that has passed comes with the next frame or advance. If a patch changes
    /// the calendar, the event keeps its date.
    ///
    /// The payload is copied, and is saved with the clock. So it may be null or any plain data,
    /// but may not hold an object, a callable, a signal or an RID.
    #[func]
    fn schedule_at(
        &self,
        at: i64,
        name: GString,
        #[opt(default = AnyValue::default())] payload: AnyValue,
    ) -> i64 {
        let when = given_time(at).map(When::at);
        self.schedule("GameClock.schedule_at", when, name, &payload)
    }

    /// Schedules `event_due` for `microseconds` from now, as `schedule_at` does. Make the span
    /// with `GameCalendar.span`. If a patch changes the calendar, the event keeps the time that it
    /// has left.
    #[func]
    fn schedule_in(
        &self,
        microseconds: i64,
        name: GString,
        #[opt(default = AnyValue::default())] payload: AnyValue,
    ) -> i64 {
        let when = given_span(microseconds).map(When::after);
        self.schedule("GameClock.schedule_in", when, name, &payload)
    }

    /// Schedules `event_due` for each occurrence of `rule` after now, and returns the event's id,
    /// or 0 if it fails. The payload is as for `schedule_at`.
    ///
    /// A rule is such as `"each_hour"`, `"sunset"`, `{"daily": "6:00"}` or
    /// `{"weekly": {"weekday": "Friday", "time": "9:00"}}`.
    ///
    /// The rule takes a copy of a `Timetable` in it. If that has a file of its own in the project,
    /// and a patch changes the file, a load gives the event the new timetable.
    ///
    /// After a skip, `CatchUp.EACH` emits every occurrence. `CatchUp.LATEST` emits the last one
    /// before each other signal and before the skip's end, and counts the rest as `missed`.
    #[func]
    fn schedule_every(
        &self,
        rule: Variant,
        name: GString,
        #[opt(default = AnyValue::default())] payload: AnyValue,
        #[opt(default = 0)] catch_up: i64,
    ) -> i64 {
        let read = data::read::<Recurrence>(&rule).map_err(|fault| fault.within(THE_RULE));
        let catch_up = CatchUpNumber(catch_up).meaning();
        let is_latest = catch_up == Ok(clock_host::CatchUp::Latest);
        let when = read.and_then(|read| match catch_up? {
            clock_host::CatchUp::Latest => Ok(When::latest(read)),
            _ => Ok(When::each(read)),
        });
        let id = self.schedule("GameClock.schedule_every", when, name, &payload);
        if let Some(event) = EventId::from_i64(id)
            && let Some(rule) = FileRule::of(&rule, is_latest)
        {
            (self.bare_place()).with(|clock| clock.seat.file_rules.0.insert(event, rule));
        }
        id
    }

    /// Makes the event with this id next due at `at`. It keeps its id, and a repeating one goes on
    /// by its rule from there. It is an error if the event has been emitted or cancelled.
    #[func]
    fn reschedule(&self, id: i64, at: i64) -> Error {
        error_code("GameClock.reschedule", || {
            let at = given_time(at)?;
            self.place().with(|clock| {
                let event = pending(clock, id).ok_or_else(|| {
                    let message = format_args!("no pending event has the id {id}");
                    Fault::new(Error::ERR_DOES_NOT_EXIST, message)
                })?;
                Ok(clock.time.reschedule(event, at)?)
            })
        })
    }

    /// Cancels the event with this id, and returns whether it was still pending.
    #[func]
    fn cancel(&self, id: i64) -> bool {
        self.bare_place().with(|clock| {
            pending(clock, id).is_some_and(|id| {
                clock.seat.file_rules.0.remove(&id.event());
                clock.time.cancel(id)
            })
        })
    }

    /// Returns the ids of the pending events called `name`, or with no name, of all of them. The
    /// earliest comes first. Use it to see whether something is scheduled already, or to cancel by
    /// name. It goes through every event, so it is not for each frame.
    #[func]
    fn find_events(&self, #[opt(default = "")] name: GString) -> PackedInt64Array {
        let is_wanted =
            |cue: &Cue| matches!(cue, Cue::Event(event) if name.is_empty() || event.name == name);
        self.place().with(|clock| {
            let events = clock.time.events(clock.id()).into_iter().flatten();
            let named = events.filter(|event| is_wanted(event.payload()));
            let ids = named.map(|event| clock.seat.file_rules.script_id(event.id().event()));
            ids.map(EventId::as_i64).collect()
        })
    }

    /// Returns when the event with this id is next due, or `NO_TIME` if it has been emitted or
    /// cancelled.
    #[func]
    fn next_due(&self, id: i64) -> i64 {
        time_or_none((self.place()).with(|clock| clock.time.due_at(pending(clock, id)?)))
    }

    /// Describes the pending event with this id, as for a journal. The dictionary has its `name`,
    /// its `payload` and the time `at` which it is next due. For a repeating event, it also has the
    /// `rule` and the `catch_up`. It is empty if the event has been emitted or cancelled.
    #[func]
    fn get_event(&self, id: i64) -> VarDictionary {
        let found = self.place().with(|clock| {
            let scheduled = clock.time.event(pending(clock, id)?)?;
            let Cue::Event(event) = scheduled.payload() else {
                return None;
            };
            let mut details = VarDictionary::new();
            details.set("name", &event.name);
            details.set("payload", &event.payload.value());
            details.set("at", scheduled.at().as_micros());
            if let Some((rule, catch_up)) = scheduled.recurrence().zip(scheduled.catch_up()) {
                details.set("rule", &data::write(rule));
                details.set("catch_up", CatchUpNumber::of(catch_up).0);
            }
            Some(details)
        });
        found.unwrap_or_default()
    }

    /// Returns a signal to `await`, which comes after `microseconds` of this clock's time. The code
    /// after the `await` runs as a handler does, at that very time, even in the middle of a skip.
    /// You may keep the signal, and await it at any time before it comes.
    ///
    /// Across a jump it keeps the time that it had left. It is not saved, and after a load or a
    /// restart it never ends, so use `schedule_in` for what must outlast those. A negative span is
    /// an error, and never ends.
    #[func]
    fn wait(&self, microseconds: i64) -> Signal {
        self.begin_wait("GameClock.wait", given_span(microseconds).map(When::after))
    }

    /// Returns a signal to `await`, as `wait` does, which comes when the clock has reached `at`.
    #[func]
    fn wait_until(&self, at: i64) -> Signal {
        self.begin_wait("GameClock.wait_until", given_time(at).map(When::at))
    }
}

impl GameClock {
    fn schedule(&self, call: &str, when: Outcome<When>, name: GString, payload: &AnyValue) -> i64 {
        let id = attempt(call, || {
            let (when, payload) = (when?, Payload::new(&payload.0)?);
            let cue = Cue::Event(Event { name, payload });
            (self.place()).with(|clock| Ok(clock.time.schedule(when.on(clock.id()), cue)?))
        });
        clock_watch::expect_to_move(self.bare_place());
        id.map_or(NO_EVENT, |id| id.event().as_i64())
    }

    /// A wait that is at fault never ends, since a loop around one that ended at once would hang.
    fn begin_wait(&self, call: &str, when: Outcome<When>) -> Signal {
        let place = self.place();
        let (wait, signal) = WaitSignal::new(place.object());
        let cue = Cue::WaitEnded(wait.ticket);
        let id = attempt(call, || {
            place.with(|clock| Ok(clock.time.wait(when?.on(clock.id()), cue)?))
        });
        clock_watch::keep_wait(
            place,
            wait,
            id.map_or_else(End::never, |id| End::Event(id.event())),
        );
        clock_watch::expect_to_move(place);
        signal
    }
}

/// Growths and sleeps take their numbers from the same counter, so not every number is an event's.
fn pending(clock: &Seated<'_>, id: i64) -> Option<ScheduledId> {
    let id = EventId::from_i64(id)?;
    let find = |id| Some(clock.time.event(clock.scheduled(id))?.id());
    find(id).or_else(|| find(clock.seat.file_rules.successor_of(id)?))
}
