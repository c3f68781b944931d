//! Asking a routine about a moment, with no node.

use std::sync::Arc;

use clock_host::{BoundRoutine, GameCalendar, Timestamp};
use godot::prelude::*;

use super::Routine;
use super::bound::Bound;
use crate::calendar::moment::GameMoment;
use crate::fault::{Fault, Outcome, attempt, time_or_none};
use crate::values::locked;

#[godot_api(secondary)]
impl Routine {
    /// Returns the step in force at `moment`, as for a villager whose scene is not loaded. With no
    /// plans, that is an empty string. So it is, with an error, if they do not fit the moment's
    /// calendar.
    #[func(gd_self)]
    fn step_at(this: Gd<Self>, moment: Option<Gd<GameMoment>>) -> GString {
        Self::ask(this, "Routine.step_at", moment, |routine, now| {
            Some(routine.current_step(now)?.value().into())
        })
        .unwrap_or_default()
    }

    /// Returns the timestamp at which the first step after `moment` begins, or `GameClock.NO_TIME`
    /// if there is none.
    #[func(gd_self)]
    fn next_change(this: Gd<Self>, moment: Option<Gd<GameMoment>>) -> i64 {
        time_or_none(Self::ask(
            this,
            "Routine.next_change",
            moment,
            |routine, now| Some(routine.next_step(now)?.starts()),
        ))
    }
}

impl Routine {
    fn ask<T>(
        mut this: Gd<Self>,
        call: &str,
        moment: Option<Gd<GameMoment>>,
        ask: impl FnOnce(&BoundRoutine<String>, Timestamp) -> Option<T>,
    ) -> Option<T> {
        Self::take_in_edits(&mut this);
        attempt(call, || {
            let moment = moment.ok_or_else(|| Fault::argument("the moment is null"))?;
            let moment = moment.bind();
            let date_time = moment.date_time();
            let ask = |routine: &_| ask(routine, date_time.timestamp());
            Ok(this
                .bind()
                .in_calendar(date_time.calendar(), ask)?
                .flatten())
        })?
    }

    /// Runs `work` on its plans as they are in `calendar`, if it has any.
    pub(super) fn in_calendar<T>(
        &self,
        calendar: &GameCalendar,
        work: impl FnOnce(&BoundRoutine<String>) -> T,
    ) -> Outcome<Option<T>> {
        let Some(plans) = self.unbound()? else {
            return Ok(None);
        };
        let mut last_bound = locked(&self.last_bound);
        let is_current = |it: &Bound| it.calendar == *calendar && Arc::ptr_eq(&it.plans, &plans);
        let bound = match last_bound.take().filter(is_current) {
            Some(bound) => bound,
            None => Bound {
                routine: plans.bind(calendar)?,
                calendar: calendar.clone(),
                plans,
            },
        };
        Ok(Some(work(&last_bound.insert(bound).routine)))
    }
}
