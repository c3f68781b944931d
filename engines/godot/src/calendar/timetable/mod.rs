//! The class `Timetable`.

mod lists;

use std::sync::Mutex;

use clock_host::{BoundTimetable, GameCalendar, Timestamp};
use godot::classes::{IResource, Resource};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::moment::GameMoment;
use crate::fault::{Outcome, attempt, given_span, given_time, span_or_none, time_or_none};
use crate::lists::editing::Editing;
use crate::lists::plain::Plain;
use crate::lists::properties::listed_by;
use crate::values::containers::{List, Table};
use crate::values::{data, locked};

/// When a shop, a gate or a shift is open: which hours of which days.
///
/// It belongs to no calendar, and is checked against that of the moment that you ask about. If it
/// is faulty, each call reports the cause, and gives false or `GameClock.NO_TIME`. It can also
/// stand in a rule, as in `{"opens": timetable}`.
///
/// The Inspector's fields are properties too: `window_count`, `window_0/opens`, `only_on/weekday`
/// and so on.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct Timetable {
    /// The windows in which it is open, each as `"9:00-17:00"` or `["9:00", "17:00"]`. One that
    /// closes no later than it opens runs into the next day. With none, it is open all day.
    #[export_group(name = "Stored Data")]
    #[var(hint = TYPE_STRING, hint_string = "4/20:9:00-17:00", usage_flags = [DEFAULT])]
    hours: List,
    /// The days on which it opens, as in `{"weekday": ["Saturday", "Sunday"]}` or
    /// `{"except": {"festival": true}}`. The other keys are `month`, `season`, `day` and `moon`. If
    /// this is empty, it opens every day.
    #[export]
    days: Table,

    editing: Editing<Plain>,
    last_bound: Mutex<Option<Bound>>,
    base: Base<Resource>,
}

/// Binding is slow, so it is done again only when the calendar or the properties differ.
struct Bound {
    calendar: GameCalendar,
    /// Copies, since a script may edit the properties in place.
    hours: List,
    days: Table,
    timetable: BoundTimetable,
}

#[godot_api]
impl IResource for Timetable {
    #[func(gd_self)]
    fn on_get_property_list(this: Gd<Self>) -> Vec<PropertyInfo> {
        listed_by(this, Self::list_properties)
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        self.get_field(&property)
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        self.set_field(&property, &value)
    }
}

#[godot_api]
impl Timetable {
    /// Returns whether it is open at `moment`. It is open at an opening, and not at a closing.
    #[func]
    fn is_open(&self, moment: Option<Gd<GameMoment>>) -> bool {
        self.ask("Timetable.is_open", moment, |it, now| Ok(it.is_open(now)))
            .unwrap_or(false)
    }

    /// Returns the timestamp of its first opening after `moment`, or `GameClock.NO_TIME` if it
    /// never opens again.
    #[func]
    fn next_opening(&self, moment: Option<Gd<GameMoment>>) -> i64 {
        let next = self.ask("Timetable.next_opening", moment, |it, now| {
            Ok(it.next_opening(now))
        });
        time_or_none(next.flatten())
    }

    /// Returns the timestamp of its first closing after `moment`, or `GameClock.NO_TIME` if it
    /// never closes again.
    #[func]
    fn next_closing(&self, moment: Option<Gd<GameMoment>>) -> i64 {
        let next = self.ask("Timetable.next_closing", moment, |it, now| {
            Ok(it.next_closing(now))
        });
        time_or_none(next.flatten())
    }

    /// Returns the timestamp at which it will have been open for `microseconds` from `moment` on,
    /// as for a smith who needs ten working hours. If that never comes, the result is
    /// `GameClock.NO_TIME` with an error.
    #[func]
    fn add_open_time(&self, moment: Option<Gd<GameMoment>>, microseconds: i64) -> i64 {
        time_or_none(
            self.ask("Timetable.add_open_time", moment, |timetable, now| {
                Ok(timetable.add_open_time(now, given_span(microseconds)?)?)
            }),
        )
    }

    /// Returns for how many microseconds it is open between `moment` and the timestamp `until`.
    #[func]
    fn open_time(&self, moment: Option<Gd<GameMoment>>, until: i64) -> i64 {
        span_or_none(self.ask("Timetable.open_time", moment, |timetable, now| {
            Ok(timetable.open_time(now, given_time(until)?)?)
        }))
    }
}

impl Timetable {
    pub(crate) fn unbound(&self) -> Outcome<clock_host::Timetable> {
        data::read(&data::timetable(&self.hours, &self.days).to_variant())
    }

    fn ask<T>(
        &self,
        call: &str,
        moment: Option<Gd<GameMoment>>,
        query: impl FnOnce(&BoundTimetable, Timestamp) -> Outcome<T>,
    ) -> Option<T> {
        attempt(call, || {
            let (calendar, now) = GameMoment::given(moment)?;
            let mut last = locked(&self.last_bound);
            last.take_if(|it| {
                it.calendar != calendar || it.hours.0 != self.hours.0 || it.days.0 != self.days.0
            });
            let bound = match &mut *last {
                Some(bound) => bound,
                stale => stale.insert(Bound {
                    timetable: self.unbound()?.bind(&calendar)?,
                    calendar,
                    hours: self.hours.deep_copy(),
                    days: Table(self.days.0.duplicate_deep()),
                }),
            };
            query(&bound.timetable, now)
        })
    }
}
